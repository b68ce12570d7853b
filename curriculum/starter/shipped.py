"""The starter bank as it comes in the package."""

import csv
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place

MODEL_WRITTEN = "model-written, not yet checked by a teacher"

_FOLDER = Path(__file__).parent
_ITEM_FOLDERS, _NOTE_FOLDER = ("written", "generated"), "notes"
_EDITION = ContextVar("edition", default=_FOLDER)


def starter_bank() -> Bank:
    folder = _EDITION.get()
    return Bank(list(_entries(folder)), note_entries=list(_notes(folder)))


@contextmanager
def earlier_edition(archive: Path) -> Iterator[None]:
    """Within it, `starter_bank` is an earlier release's, from a zip of that release's folders."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(archive, folder)
        token = _EDITION.set(Path(folder))
        try:
            yield
        finally:
            _EDITION.reset(token)


def shipped_stamp() -> str:
    """Changes when an upgrade brings other files, and takes no reading of them."""
    stats = (path.stat() for path in _files(_FOLDER, *_ITEM_FOLDERS, _NOTE_FOLDER))
    return " ".join(f"{stat.st_size}:{stat.st_mtime_ns}" for stat in stats)


def chapter_title(topic: str, grade: str, chapter: str) -> str:
    """The title of one of the starter's chapters, or "" for any other."""
    return _titles().get((topic.casefold(), grade, chapter), "")


def shipped_notes() -> tuple[NoteEntry, ...]:
    return _notes(_FOLDER)


@cache
def shipped_records() -> dict[str, Item | Note]:
    """By their ids."""
    items = {entry.item.id: entry.item for entry in _entries(_FOLDER)}
    return items | {entry.note.id: entry.note for entry in shipped_notes()}


@cache
def _entries(root: Path) -> tuple[Entry, ...]:
    return tuple(Entry(Item.from_record(r), place) for r, place in _records(root, *_ITEM_FOLDERS))


@cache
def _notes(root: Path) -> tuple[NoteEntry, ...]:
    return tuple(NoteEntry(Note.from_record(r), place) for r, place in _records(root, _NOTE_FOLDER))


def _records(root: Path, *folders: str) -> Iterator[tuple[Any, Place]]:
    """These files skip the readers, whose guesswork the tutor's first screen would wait for."""
    for path in _files(root, *folders):
        for row, line in enumerate(path.read_bytes().splitlines(), start=1):
            yield json.loads(line), Place(f"starter/{path.parent.name}/{path.name}", line=row)


def _files(root: Path, *folders: str) -> list[Path]:
    return [path for folder in folders for path in sorted((root / folder).glob("[!.]*.jsonl"))]


@cache
def _titles() -> dict[tuple[str, str, str], str]:
    return {(t.casefold(), grade, number): title for t, grade, number, title in _chapter_rows()}


@cache
def _chapter_rows() -> list[list[str]]:
    with (_FOLDER / "chapters.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]
