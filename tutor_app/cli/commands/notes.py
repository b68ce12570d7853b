"""`pandu pack notes`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT
from curriculum.text.language import Text
from tutor_app.cli.console import warn
from tutor_app.cli.progress_bar import bar

_FILE = Text(
    "Buku atau modul: PDF, Word, Markdown atau teks.",
    "A book or a module: PDF, Word, Markdown or text.",
)
_TOPIC = Text("Mata pelajarannya.", "Its subject.")
_GRADE = Text("Kelasnya.", "Its class.")
_CHAPTER = Text("Nomor bab, jika berkas tidak menyebutnya.", "The chapter, where none is given.")
_UNFILED = Text(
    "Agar siswa dapat menemukan materi ini, ulangi dengan",
    "So that students can find these notes, run this again with",
)


def notes(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=str(_FILE), readable=False)],
    topic: Annotated[str, typer.Option("--topic", help=str(_TOPIC))] = "",
    grade: Annotated[str, typer.Option("--class", help=str(_GRADE))] = "",
    chapter: Annotated[str, typer.Option("--chapter", help=str(_CHAPTER))] = "",
) -> None:
    from curriculum.readers.books import Book
    from tutor_app.authoring.book_wording import READING, account, notes_made

    book = Book(file, topic, grade, chapter)
    for note in book.notes(partial(bar, READING)):
        print(json.dumps(note.to_record(), ensure_ascii=False))
    warn([*account(book), notes_made(book)])
    given = {"--topic": topic, "--class": grade, "--chapter": all(c.number for c in book.chapters)}
    if flags := ", ".join(flag for flag, value in given.items() if not value):
        warn([f"{_UNFILED} {flags}."])
    if book.problems:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)
