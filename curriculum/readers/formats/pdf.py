"""A PDF's text layer as the lines that were typed: unwrapped, and without page furniture."""

import logging
import re
import struct
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTFigure, LTImage, LTItem, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import Matrix, translate_matrix

from curriculum.problems import Place, Problem, Refusal
from curriculum.readers.formats.pdf_glyphs import MANY_CURVES, Glyph
from curriculum.readers.formats.pdf_rows import Bar, PrintedRow, rows_of
from curriculum.readers.formats.pdf_streams import LimitedParser
from curriculum.readers.formats.symbol_fonts import in_unicode
from curriculum.readers.labels import opening_label
from curriculum.readers.limits import MAX_PAGES, PAGES, refuse_above
from curriculum.readers.notation import LIGATURES
from curriculum.readers.papers.key_list import pairs_in, with_listed_keys
from curriculum.readers.papers.lines import BOLD, COLOURED, Line, joined, opens_something
from curriculum.readers.papers.paper import read_paper
from curriculum.readers.papers.passages import opens_passage, share_passages
from curriculum.readers.pictures import TOKEN, PictureStore
from curriculum.readers.raw import Found
from curriculum.readers.source import LOCKED, Source
from curriculum.text.language import Text

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:halaman|hal\.?|page)\W*)?\d{1,3}(?:\s*(?:/|dari|of)\s*\d{1,3})?"
    r"[\s|–-]*(?:p ?a ?g ?e)?",
    re.IGNORECASE,
)
_BARE_LABEL = re.compile(r"(?:(?:Q:)?\d{1,3}|[A-Ea-e]):?(?=\s)")
_LABEL_END = re.compile(r":?[.)](?:\s+|$)")
_MARGIN = 0.2
"""The share of a page's height, at the top and at the bottom, where furniture stands."""
_LONGEST_STAMP = 300
"""Characters: more than a scanner app's stamp or a watermark has."""
_WATERMARKED = 150
"""A picture with this many characters printed over it is their background."""
_SCAN = Text(
    "PDF ini hasil pindaian, atau teksnya tidak terbaca. Ubah dahulu dengan OCR, misalnya buka di "
    "Google Dokumen, lalu simpan sebagai .docx.",
    "this PDF is a scan, with no text layer that can be read. Run OCR on it first, for instance "
    "by opening it in Google Docs, and save it as .docx.",
)


class _Page(PDFPageAggregator):
    def render_char(
        self,
        matrix: Matrix,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        *rest: Any,
    ) -> float:
        """A superscript's rise moves into its matrix, the only place that keeps the baseline."""
        risen = translate_matrix(matrix, (0, rise))
        return super().render_char(risen, font, fontsize, scaling, 0, *rest)


def read_pdf(source: Source) -> list[Found]:
    # Its complaints about fonts and colours mean nothing to a teacher.
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    pages: list[list[PrintedRow]] = []
    scanned = []
    with source.unpacking():
        parser = LimitedParser(source)
        for number, page in enumerate(_pages(source, parser), start=1):
            items = list(_flattened(page))
            images = [item for item in items if isinstance(item, LTImage)]
            for image in images:
                image.stream = parser.limited(image.stream)
            rows = _rows(page, items, source.picture_store, pages[-1] if pages else [])
            if _is_in_private_glyphs(items) or (_is_pictured(page, items) and _is_stamp(rows)):
                scanned.append(number)
            else:
                pages.append(rows)
    body = _without_furniture(pages)
    pictured = scanned or any(TOKEN.search(row.line.text) for row in body)
    parts = read_paper(_unwrapped(_with_whole_labels(body)), source.name)
    if not parts and (not body or (pictured and _is_stamp(body))):
        raise source.refusal(_SCAN)
    unread = [Problem(Place(source.name), _scanned_page(number)) for number in scanned]
    return [*share_passages(with_listed_keys(parts)), *unread]


def _scanned_page(number: int) -> Text:
    return Text(
        f"halaman {number} hasil pindaian tanpa teks; ubah dahulu dengan OCR",
        f"page {number} is a scan with no text; run OCR on it first",
    )


def _pages(source: Source, parser: LimitedParser) -> Iterator[LTPage]:
    try:
        pages = list(islice(PDFPage.create_pages(PDFDocument(parser)), MAX_PAGES + 1))
    except PDFEncryptionError:
        raise source.refusal(LOCKED) from None
    refuse_above(MAX_PAGES, len(pages), PAGES, source.name)
    resources = PDFResourceManager()
    device = _Page(resources)
    for page in pages:
        PDFPageInterpreter(resources, device).process_page(page)
        yield device.get_result()


def _flattened(container: Iterable[LTItem]) -> Iterator[LTItem]:
    for item in container:
        yield from _flattened(item) if isinstance(item, LTFigure) else (item,)


def _is_pictured(page: LTPage, items: list[LTItem]) -> bool:
    covered = sum(item.width * item.height for item in items if isinstance(item, LTImage))
    curves = sum(type(item) is LTCurve for item in items)  # Not its kinds, the line and the box.
    return covered > page.width * page.height / 2 or curves > MANY_CURVES


def _is_stamp(rows: list[PrintedRow]) -> bool:
    """The text is a few phrases, however often repeated, and none is part of a question."""
    texts = {TOKEN.sub("", row.line.text) for row in rows}
    words = {word for text in texts for word in text.split()}
    asks = (opens_something(text) or opens_passage(text) or pairs_in(text) for text in texts)
    return sum(map(len, words)) < _LONGEST_STAMP and not any(asks)


def _is_in_private_glyphs(items: list[LTItem]) -> bool:
    """Most of its characters are known only to a font, which does not say what they mean."""
    texts = [item.get_text() for item in items if isinstance(item, LTChar)]
    printed = [text for text in texts if text.strip()]
    unknown = sum(t.startswith(("(cid:", "\ufffd")) or not t.isprintable() for t in printed)
    return 2 * unknown > len(printed)


def _rows(
    page: LTPage, items: list[LTItem], picture_store: PictureStore, before: list[PrintedRow]
) -> list[PrintedRow]:
    glyphs: list[Glyph] = []
    bars, images = [], []
    for item in items:
        # Slanted text is a watermark.
        if isinstance(item, LTChar) and abs(item.matrix[1]) < 0.1 * abs(item.matrix[0]):
            glyphs.append(_glyph(item, spaced=bool(glyphs) and glyphs[-1].text == " "))
        elif isinstance(item, LTImage) and item.height < 0.7 * page.height:
            images.append(item)
        elif isinstance(item, LTCurve) and item.height < 1.5 and 2 < item.width < 120:
            bars.append(Bar(item.x0, item.x1, item.y0))
    for image in images:
        if not _is_background(image, glyphs):
            token = picture_store.add(_picture(image))
            glyphs.append(Glyph(token, image.x0, image.x1, image.y0, 10, 0, top=image.y1))
    second_column = min((row.left for row in before if row.column == 2), default=None)
    return rows_of(glyphs, bars, (page.width, page.height), second_column)


def _is_background(image: LTImage, glyphs: list[Glyph]) -> bool:
    if image.height < 100:
        return False
    over = (image.x0 < g.left < image.x1 and image.y0 < g.baseline < image.y1 for g in glyphs)
    return sum(over) > _WATERMARKED


def _glyph(character: LTChar, *, spaced: bool) -> Glyph:
    text = character.get_text().translate(LIGATURES).replace("\xa0", " ")
    font = str(character.fontname)
    if text.startswith("(cid:"):
        text = "\ufffd"
    elif "\uf000" <= text <= "\uf0ff":
        text = in_unicode(text, "Wingdings" if "Wingdings" in font else "Symbol")
    colour = character.graphicstate.ncolor
    rgb = colour if isinstance(colour, tuple) and len(colour) == 3 else (0,)
    tinted = len({round(part, 1) for part in rgb if isinstance(part, (int, float))}) > 1
    stress = BOLD * ("bold" in font.lower()) | COLOURED * tinted
    baseline = character.matrix[5]
    return Glyph(text, character.x0, character.x1, baseline, character.size, stress, spaced)


def _picture(image: LTImage) -> bytes | None:
    """A JPEG as it is, plain grey or RGB pixels as a PNG, and None for anything else.

    An item's id is a digest of its pictures, so these bytes must not change with Pillow's version.
    """
    width, height = image.srcsize
    try:
        data = image.stream.get_data()
        channels, spare = divmod(len(data), width * height)
    except Refusal:
        raise
    except Exception:
        return None
    if data.startswith(b"\xff\xd8"):
        return data
    if channels not in (1, 3) or spare or "Indexed" in str(image.colorspace):
        return None
    step = width * channels
    pixels = b"".join(b"\0" + data[at : at + step] for at in range(0, len(data), step))
    header = struct.pack(">IIBBBBB", width, height, 8, channels - 1, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(pixels), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _without_furniture(pages: list[list[PrintedRow]]) -> list[PrintedRow]:
    """Headers and footers repeat, but for a number, above or below where questions ever stand."""
    body = [
        row.height_share
        for page in pages
        for row in page
        # A footer may be a page number, a tab and a title, which looks like a question.
        if opens_something(row.line.text.replace("\t", " "))
    ]
    low = min([_MARGIN, *body]) - 0.002
    high = max([1 - _MARGIN, *body]) + 0.002

    def signature(row: PrintedRow) -> tuple[str, int] | None:
        if low < row.height_share < high or opens_passage(row.line.text):
            return None
        return re.sub(r"\d+", "#", row.line.text), round(row.height_share * 100)

    seen = Counter(mark for page in pages for mark in {signature(row) for row in page} if mark)
    often = max(2, len(pages) // 3)
    return [
        row
        for page in pages
        for row in page
        if (mark := signature(row)) is None
        or not (seen[mark] >= often or _PAGE_NUMBER.fullmatch(row.line.text))
    ]


def _with_whole_labels(rows: list[PrintedRow]) -> list[PrintedRow]:
    """In a table's narrow first column, the stop of `A.` or `10)` wraps onto the next row."""
    whole = rows[:1]
    for row in rows[1:]:
        above = whole[-1]
        label, end = _BARE_LABEL.match(above.line.text), _LABEL_END.match(row.line.text)
        if not (label and end and abs(row.left - above.left) < 30):
            whole.append(row)
            continue
        pieces = [Line(label[0] + end[0].strip()), above.line.part(label.end())]
        whole[-1] = replace(above, line=joined(pieces, ""))
        if (rest := row.line.part(end.end())).text:
            whole.append(replace(row, line=rest, first_word=row.right - row.left))
        else:
            pictures = above.pictures + row.pictures
            whole[-1] = replace(whole[-1], baseline=row.baseline, pictures=pictures)
    return whole


def _unwrapped(rows: list[PrintedRow]) -> list[Line]:
    """A row is the rest of the one above if its first word would not have fitted there."""
    margins: dict[int, float] = {}
    for row in rows:
        margins[row.column] = max(margins.get(row.column, 0), row.right)
    steps = Counter(round(above.baseline - row.baseline) for above, row in pairwise(rows))
    usual = next((step for step, _ in steps.most_common() if step > 0), 0)
    typed = [[row.line] for row in rows[:1]]
    pictures = defaultdict[int, str](str, {0: rows[0].pictures} if rows else {})
    for above, row in pairwise(rows):
        text, last = row.line.text, typed[-1][0].text
        # Justified text has wide gaps too, but it ends on the margin.
        gapped = ((row, text), (above, above.line.text[6:]))
        in_cells = any("\t" in t and r.right < margins[r.column] - 1 for r, t in gapped)
        if above.baseline - row.baseline > 1.4 * usual + 1:
            typed += [[Line("")], [row.line]]
        elif opens_something(text) or opens_passage(text) or pairs_in(text):
            typed.append([row.line])
        elif opening_label(last) and "\t" in last[4:]:
            # Under options in columns, the indentation says which of them goes on.
            typed.append([Line("\t\t" if row.left > above.left + 80 else " "), row.line])
        elif above.right + row.first_word > margins[above.column] and not in_cells:
            typed[-1] += [Line("" if re.search(r"\w-$", above.line.text) else " "), row.line]
        else:
            typed.append([row.line])
        pictures[len(typed) - 1] += row.pictures
    return [
        line
        for at, pieces in enumerate(typed)
        for line in (joined(pieces, ""), *([Line(pictures[at])] if pictures[at] else []))
    ]
