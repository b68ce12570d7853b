"""Opening a book, whichever of the four formats it is in.

A format's libraries are imported only when a book in it is met.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from curriculum.readers.books.paragraph import Paragraph, spooled
from curriculum.readers.pictures import PictureStore
from curriculum.readers.signatures import (
    OLD_OFFICE,
    PDF_WITHIN,
    RTF,
    WEB_PAGE,
    ZIP,
    is_pdf,
    is_photo,
)
from curriculum.readers.source import Source, contents, opened
from curriculum.text.language import Text

type Progress = Callable[[int], Callable[[int], None]]
"""Told how many pages there are. What it returns is told of each further number that are read."""

SCAN = Text(
    "buku ini hasil pindaian atau foto, atau teksnya tidak terbaca. Cari PDF aslinya, yang teksnya "
    "dapat disalin, atau ubah dahulu dengan OCR, misalnya buka di Google Dokumen, lalu simpan "
    "sebagai .docx.",
    "this book is a scan or a photo, with no text that can be read. Find the original PDF, whose "
    "text can be copied, or run OCR on it first, for instance by opening it in Google Docs, and "
    "save it as .docx.",
)
_NO_BOOK = Text(
    "format ini tidak dapat dibaca sebagai buku. Buka, lalu simpan tanpa kata sandi sebagai .docx "
    "atau PDF. Untuk berkas soal, pakai `pandu pack check`.",
    "this kind of file cannot be read as a book. Open it and save it, without a password, as .docx "
    "or PDF. For a question file, use `pandu pack check`.",
)
_OTHER_FORMATS = (OLD_OFFICE, RTF, b"Rar!")


class _NoPictures(PictureStore):
    """A note carries none."""

    def add(self, data: bytes | None) -> str:
        return ""


def paragraphs_in(
    path: Path, name: str, progress: Progress, unread: list[int]
) -> Iterator[Paragraph]:
    """`unread` is given the pages that are scanned or damaged."""
    source = Source(name, b"", _NoPictures(path.parent))
    with opened(path, name) as file:
        head = file.read(PDF_WITHIN)
        if is_pdf(head):
            yield from _pdf(source, file, progress, unread)
        elif is_photo(head):
            raise source.refusal(SCAN)
        elif head.startswith(_OTHER_FORMATS):
            raise source.refusal(_NO_BOOK)
        else:
            source = replace(source, data=contents(path, name))
            yield from _word(source) if head.startswith(ZIP) else _typed(source)


def _pdf(
    source: Source, file: BinaryIO, progress: Progress, unread: list[int]
) -> Iterator[Paragraph]:
    from curriculum.readers.books.pdf_layout import pdf_paragraphs
    from curriculum.readers.books.pdf_pages import pdf_pages
    from curriculum.readers.books.pdf_survey import Survey

    survey = Survey()
    with spooled(survey.watching(pdf_pages(source, file, progress))) as pages:
        yield from pdf_paragraphs(pages, survey, unread)
        if len(unread) == len(pages):
            raise source.refusal(SCAN)
        if len(pages) > 10:  # Its covers are pictures, and no loss.
            unread[:] = [number for number in unread if 2 < number < len(pages) - 1]


def _word(source: Source) -> Iterator[Paragraph]:
    from curriculum.readers.books.word import word_paragraphs
    from curriculum.readers.formats.package import Package

    with source.unpacking():
        package = Package(source)
        main = package.linked("", "/officeDocument") or ""
    if not main.startswith("word/"):
        raise source.refusal(_NO_BOOK)
    return word_paragraphs(source, package)


def _typed(source: Source) -> Iterator[Paragraph]:
    from curriculum.readers.books.typed import typed_paragraphs

    if source.opens_with(rf'{WEB_PAGE}|\{{"'):
        raise source.refusal(_NO_BOOK)
    return typed_paragraphs(source.text, source.name)
