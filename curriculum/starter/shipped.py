"""The starter bank as it comes in the package."""

import csv
import json
from collections.abc import Iterator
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


def starter_bank() -> Bank:
    return Bank(list(_entries()), note_entries=list(shipped_notes()))


def shipped_stamp() -> str:
    """Changes when an upgrade brings other files, and takes no reading of them."""
    stats = (path.stat() for path in _files(*_ITEM_FOLDERS, _NOTE_FOLDER))
    return " ".join(f"{stat.st_size}:{stat.st_mtime_ns}" for stat in stats)


def chapter_title(topic: str, grade: str, chapter: str) -> str:
    """The title of one of the starter's chapters, or "" for any other."""
    return _titles().get((topic.casefold(), grade, chapter), "")


@cache
def shipped_notes() -> tuple[NoteEntry, ...]:
    return tuple(NoteEntry(Note.from_record(r), place) for r, place in _records(_NOTE_FOLDER))


@cache
def shipped_records() -> dict[str, Item | Note]:
    """By their ids."""
    return {e.item.id: e.item for e in _entries()} | {e.note.id: e.note for e in shipped_notes()}


@cache
def _entries() -> tuple[Entry, ...]:
    return tuple(Entry(Item.from_record(r), place) for r, place in _records(*_ITEM_FOLDERS))


def _records(*folders: str) -> Iterator[tuple[Any, Place]]:
    """These files skip the readers, whose guesswork the tutor's first screen would wait for."""
    for path in _files(*folders):
        for row, line in enumerate(path.read_bytes().splitlines(), start=1):
            yield json.loads(line), Place(f"starter/{path.parent.name}/{path.name}", line=row)


def _files(*folders: str) -> list[Path]:
    return [path for folder in folders for path in sorted((_FOLDER / folder).glob("[!.]*.jsonl"))]


@cache
def _titles() -> dict[tuple[str, str, str], str]:
    return {(t.casefold(), grade, number): title for t, grade, number, title in _chapter_rows()}


@cache
def _chapter_rows() -> list[list[str]]:
    with (_FOLDER / "chapters.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]
