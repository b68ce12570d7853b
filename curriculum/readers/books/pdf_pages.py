"""A PDF book, one page at a time, as rows of text in the order in which they were printed."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, BinaryIO

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFTextState
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import Matrix

from curriculum.problems import Refusal
from curriculum.readers.books.pdf_fonts import Fonts
from curriculum.readers.formats.pdf_glyphs import MANY_CURVES, Glyph, baseline_of, line_of, words_of
from curriculum.readers.formats.pdf_streams import LimitedParser
from curriculum.readers.limits import PAGES, refuse_above
from curriculum.readers.source import LOCKED, Source

MAX_BOOK_PAGES = 2000
_MOST_BOOKMARKS = 10_000


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    bold: bool
    first_word: float
    """The width that its first word, and a space, would take."""


@dataclass(slots=True)
class Page:
    number: int
    """Its place in the file, from 1."""
    height: float
    rows: list[Row] = field(default_factory=list)
    pictured: bool = False
    """A picture covers most of it."""
    damaged: bool = False
    bookmarks: list[tuple[int, str]] = field(default_factory=list)
    """The level and title of each entry of the outline that leads here."""


class _Parser(LimitedParser):
    """Reads from the disk, where a paper's parser holds the whole file."""

    def __init__(self, source: Source, file: BinaryIO) -> None:
        super().__init__(source)
        self.fp = file
        self.seek(0)


class _Document(PDFDocument):
    def getobj(self, objid: int) -> object:
        """pdfminer would keep every page's contents and pictures to the end."""
        found = super().getobj(objid)
        self._cached_objs.pop(objid, None)
        return found


class _Printer(PDFTextDevice):
    """Gathers a page's rows. pdfminer's own layout objects take twice as long to make."""

    def __init__(self, fonts: Fonts) -> None:
        super().__init__(fonts)
        self._fonts = fonts
        self.runs: list[list[tuple[Glyph, str]]] = []
        self.covered, self.curves = 0.0, 0
        self._spaced = self._stroked = False

    def render_string(self, textstate: PDFTextState, *rest: Any) -> None:
        # A font with no bold of its own is made bold by drawing its outline too.
        self._stroked = textstate.render == 2
        super().render_string(textstate, *rest)

    def render_char(
        self,
        matrix: Matrix,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        *_: Any,
    ) -> float:
        face = self._fonts.faces[font]
        text, width = face.character(cid)
        advance = width * fontsize * scaling
        across, slant, _shear, up, left, baseline = matrix
        if not text.strip():
            self._spaced = True
        elif abs(slant) < 0.1 * across:  # Slanted text is a watermark.
            right, size = left + advance * across, abs(fontsize * up)
            bold = face.bold or self._stroked
            glyph = Glyph(text, left, right, baseline + rise * up, size, bold, self._spaced)
            if not (self.runs and _follows(self.runs[-1][-1][0], glyph)):
                self.runs.append([])
            self.runs[-1].append((glyph, face.name))
            self._spaced = False
        return advance

    def render_image(self, name: str, stream: PDFStream) -> None:
        a, b, c, d, _, _ = self.ctm or (0,) * 6
        self.covered += abs(a * d - b * c)

    def paint_path(self, *arguments: Any) -> None:
        self.curves += any(segment[0] == "c" for segment in arguments[-1])


def _follows(before: Glyph, glyph: Glyph) -> bool:
    size = min(before.size, glyph.size)
    level = abs(glyph.baseline - before.baseline) < max(0.75 * size, 0.3 * before.size)
    return level and glyph.left > before.left - size


def pdf_pages(
    source: Source, file: BinaryIO, begin: Callable[[int], Callable[[int], None]]
) -> Iterator[Page]:
    """`begin` is told the number of pages, and what it returns is told of each one read."""
    # Its complaints about fonts and colours mean nothing to a teacher.
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    with source.unpacking():
        try:
            document = _Document(_Parser(source, file))
        except PDFEncryptionError:
            raise source.refusal(LOCKED) from None
        count = sum(1 for _ in islice(PDFPage.create_pages(document), MAX_BOOK_PAGES + 1))
    refuse_above(MAX_BOOK_PAGES, count, PAGES, source.name)
    bookmarks, fonts, advance = _bookmarks(document), Fonts(), begin(count)
    for number, printed in enumerate(PDFPage.create_pages(document), start=1):
        page = _page(number, printed, fonts)
        page.bookmarks = bookmarks.get(printed.pageid, [])
        yield page
        advance(1)


def _page(number: int, printed: PDFPage, fonts: Fonts) -> Page:
    left, bottom, right, top = printed.mediabox
    width, height = abs(right - left), abs(top - bottom)
    page = Page(number, (width if printed.rotate % 180 else height) or 1)
    fonts.turn_page()
    printer = _Printer(fonts)
    try:
        PDFPageInterpreter(fonts, printer).process_page(printed)
    except Refusal:
        raise
    except Exception:  # A damaged page makes pdfminer raise almost anything.
        page.damaged = True
        return page
    page.rows = list(dict.fromkeys(map(_row, printer.runs)))  # A shadow repeats its text.
    page.pictured = printer.covered > width * height / 2 or printer.curves > MANY_CURVES
    return page


def _row(run: list[tuple[Glyph, str]]) -> Row:
    glyphs = [glyph for glyph, _ in run]
    letters = [pair for pair in run if pair[0].text.isalpha()] or run
    styles = Counter((round(glyph.size, 1), font) for glyph, font in letters)
    (size, font), _ = styles.most_common(1)[0]
    word = words_of(glyphs)[0]
    return Row(
        text=line_of(glyphs).text,
        left=glyphs[0].left,
        right=glyphs[-1].right,
        baseline=baseline_of(glyphs),
        size=size or 1,
        font=font,
        bold=sum(glyph.stress for glyph, _ in letters) > 0.9 * len(letters),
        first_word=word[-1].right - word[0].left + size / 3,
    )


def _bookmarks(document: PDFDocument) -> dict[object, list[tuple[int, str]]]:
    """By the id of their page. A missing or broken outline leaves the headings to go by."""
    found = defaultdict[object, list[tuple[int, str]]](list)
    with suppress(Exception):
        for level, title, place, action, _ in islice(document.get_outlines(), _MOST_BOOKMARKS):
            with suppress(Exception):
                target = resolve1(place or resolve1(action)["D"])
                if isinstance(target, (bytes, PSLiteral)):
                    name = target.name if isinstance(target, PSLiteral) else target
                    target = resolve1(document.get_dest(name))
                target = resolve1(target["D"]) if isinstance(target, dict) else target
                found[target[0].objid].append((level, " ".join(title.split())))
    return found
