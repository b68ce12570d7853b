"""The teacher's question files: picking one, reading it, and naming a workbook made from it."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path

from curriculum.items.bank import Bank
from curriculum.items.chapter import NOWHERE, Chapter
from curriculum.problems import Problem
from curriculum.readers import read_bank
from curriculum.text.language import Text
from curriculum.text.terminal import printable
from tutor_app.authoring.review.files import FileReview, is_under_review
from tutor_app.ui.teacher.menu_state import load_menu_state
from tutor_app.ui.teacher.picker import Picker
from tutor_app.ui.views import Menu, View

# The last three cannot be read. They are shown so that picking one says how to convert it.
_SUFFIXES = (
    *(".docx", ".xlsx", ".xls", ".ods", ".pdf", ".csv", ".tsv", ".txt", ".gift", ".json", ".jsonl"),
    *(".doc", ".rtf", ".odt"),
)
_WITH_HINTS, REVIEWED = "-petunjuk", "-ditinjau"


def which_bank(heading: Text, then: Callable[[Path], View]) -> Menu:
    question = Text(
        "Pilih berkas soal: Word, Excel, PDF, atau teks.",
        "Choose a question file: Word, Excel, PDF or text.",
    )
    recent = [Path(path) for path in reversed(load_menu_state().sources)]
    return Picker(heading, question, then, _SUFFIXES, recent).places()


def read(path: Path, filing: Chapter | None = None) -> Bank:
    """As the teacher's review leaves it."""
    return review_of(path, filing).bank() if is_under_review(path) else _as_saved(path, filing)


def review_of(path: Path, filing: Chapter | None = None) -> FileReview:
    return FileReview(path, _as_saved(path, filing, keyless=True))


def _as_saved(path: Path, filing: Chapter | None, *, keyless: bool = False) -> Bank:
    topic, grade, chapter = filing or NOWHERE
    return read_bank([str(path)], topic=topic, grade=grade, chapter=chapter, keyless=keyless)


def listed(problems: Iterable[Problem], path: Path) -> list[str]:
    """Without the file's path, which would fill half of every line."""
    name = printable(str(path))
    lines = (printable(str(problem.text)).replace(f"{name}, ", "") for problem in problems)
    return [f"- {line.removeprefix(f'{name}: ')}" for line in lines]


def bare_name(path: Path) -> str:
    """The same for a file and for the workbooks that were made from it."""
    return re.sub(rf"({_WITH_HINTS}|{REVIEWED})(-\d+)?$", "", path.stem)


def workbook_beside(path: Path, mark: str = _WITH_HINTS) -> Path:
    return new_workbook(path, f"{bare_name(path)}{mark}")


def new_workbook(beside: Path, stem: str) -> Path:
    """Never one that exists. So it is the same until it is written, and a stopped run resumes."""
    endings = chain([""], (f"-{number}" for number in count(2)))
    names = (beside.with_name(f"{stem}{end}.xlsx") for end in endings)
    return next(name for name in names if not os.path.lexists(name))
