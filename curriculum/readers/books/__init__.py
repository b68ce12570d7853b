"""A textbook or a teaching module in, notes out, with no model and no network.

A format gives paragraphs; `headings` finds the chapters; `sections` leaves out the parts that do
not teach; `passages` does the same for sentences; and `cutting` makes pieces of a note's length.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from curriculum.items.note import Note
from curriculum.problems import Place, Problem, UnusableFile
from curriculum.readers.books.cutting import Piece, pieces_of
from curriculum.readers.books.files import SCAN, Progress, paragraphs_in
from curriculum.readers.books.headings import BookChapter, parts_of, plan_of
from curriculum.readers.books.names import CONTENTS_ENTRY, Opening, chapter_opening
from curriculum.readers.books.paragraph import Omission, Omitted, Paragraph, spooled
from curriculum.readers.books.sections import placed_paragraphs
from curriculum.readers.fields import plain_chapter, plain_grade
from curriculum.readers.notation import LIGATURES
from curriculum.readers.validation.tidy import printable
from curriculum.text.language import Text

__all__ = ["Book"]

_WORDS_IN_AN_ID = 6
_NOTHING_FOUND = Text(
    "tidak ada uraian materi yang ditemukan; sebuah materi memerlukan sedikitnya 25 kata dalam "
    "kalimat utuh, di luar latihan dan rencana pembelajaran. Jika isinya soal, masukkan sebagai "
    "soal (`pandu pack check`). Jika isinya foto halaman, ubah dahulu dengan OCR.",
    "no teaching text was found; a note needs at least 25 words in whole sentences, outside "
    "exercises and lesson plans. If the file holds questions, import it as questions (`pandu pack "
    "check`). If it holds photos of pages, run OCR on it first.",
)


@dataclass(slots=True)
class Book:
    """Its notes come one at a time. The rest is known once they all have."""

    path: Path
    topic: str = ""
    grade: str = ""
    chapter: str = ""
    """For the text that is in no chapter of the book's own, as all of a module's often is."""
    chapters: Counter[BookChapter] = field(default_factory=Counter, init=False)
    """How many notes each gave."""
    omitted: Omitted = field(default_factory=Omitted, init=False)
    problems: list[Problem] = field(default_factory=list, init=False)

    def notes(self, progress: Progress = lambda _: lambda _: None) -> Iterator[Note]:
        name, unread = printable(str(self.path)), list[int]()
        self.chapters, self.omitted = Counter(), Omitted()
        paragraphs = map(_clean, paragraphs_in(self.path, name, progress, unread))
        listed = list[Opening]()
        with spooled(parts_of(_noting_contents(paragraphs, listed), self.omitted)) as parts:
            placed = placed_paragraphs(parts, plan_of(parts, listed), self.omitted)
            yield from self._notes(pieces_of(placed, self.omitted))
        if not self.chapters:
            raise UnusableFile(name, SCAN if unread else _NOTHING_FOUND)
        self.problems = [Problem(Place(name), _unread(pages)) for pages in _ranges(unread)]

    def _notes(self, pieces: Iterable[Piece]) -> Iterator[Note]:
        name = " ".join(printable(self.path.stem).replace("_", " ").split())
        seen, titles = set[str](), Counter[tuple[str, str]]()
        for piece in pieces:
            digest = hashlib.sha256(" ".join(piece.text.casefold().split()).encode()).hexdigest()[
                :10
            ]
            if digest in seen:
                self.omitted.add(Omission.SHORT, piece.text)
                continue
            seen.add(digest)
            chapter = piece.section.chapter
            chapter = replace(
                chapter, number=chapter.number or plain_chapter(printable(self.chapter))
            )
            self.chapters[chapter] += 1
            title = piece.title or name
            titles[chapter.number, title] += 1
            count = titles[chapter.number, title]
            yield Note(
                # From the text alone, so that neither the file's name nor its filing changes it.
                id="-".join(
                    [*re.findall(r"\w+", piece.title.casefold())[:_WORDS_IN_AN_ID], digest]
                ),
                topic=printable(self.topic),
                grade=plain_grade(printable(self.grade)),
                chapter=chapter.number,
                title=title if count == 1 else f"{title} ({count})",
                text=piece.text,
                source=_source(name, chapter, piece),
            )


def _clean(paragraph: Paragraph) -> Paragraph:
    return replace(paragraph, text=printable(paragraph.text.translate(LIGATURES)))


def _noting_contents(paragraphs: Iterable[Paragraph], listed: list[Opening]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        if paragraph.omission is Omission.CONTENTS:
            opening = chapter_opening(CONTENTS_ENTRY.sub("", paragraph.text[:300]).rstrip(" .…"))
            if opening and (not listed or listed[-1].number < opening.number):
                listed.append(opening)
        yield paragraph


def _source(book: str, chapter: BookChapter, piece: Piece) -> str:
    """`IPA 7 · hlm. 45–46 · Bab 2: Zat dan Perubahannya`, less what the book does not have."""
    first, last = piece.sentences[0].page, piece.sentences[-1].last_page
    pages = f"hlm. {first}" + (f"–{last}" if last > first else "")
    return " · ".join(filter(None, [book, pages if first else "", chapter.name]))


def _ranges(pages: list[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (page for _, page in run)
        yield f"{first}–{rest[-1]}" if rest else str(first)


def _unread(pages: str) -> Text:
    return Text(
        f"halaman {pages} dalam berkas hanya berisi gambar, atau teksnya tidak terbaca; jika ada "
        "materi di situ, ubah dahulu dengan OCR",
        f"page {pages} of the file is only a picture, or its text cannot be read; if it teaches "
        "something, run OCR on it first",
    )
