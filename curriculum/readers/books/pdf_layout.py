"""From a PDF's rows to paragraphs in reading order, with tables and captions marked as such."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from curriculum.readers.books.hyphens import unwrapped
from curriculum.readers.books.names import (
    CAPTION,
    CHAPTER_WORDS,
    CONTENTS_ENTRY,
    chapter_opening,
    unlabelled,
)
from curriculum.readers.books.paragraph import LABEL, Omission, Paragraph, ends_sentence
from curriculum.readers.books.pdf_pages import Page, Row
from curriculum.readers.books.pdf_survey import Survey
from curriculum.readers.fields import squeezed

_SMALL_PRINT = 0.86
_INDENT = 36
_MOST_TITLES = 10
_MOST_BLOCKS = 400
"""A page with more is a map or a table, and comparing each with each would take long."""
_NO_TITLE = re.compile(r"_|\.\w{3,4}$|^(?:page|halaman|slide|blank|bookmark)\b|^\W*\d*$", re.I)


@dataclass(frozen=True)
class _Block:
    rows: list[Row]

    @cached_property
    def text(self) -> str:
        return unwrapped(row.text for row in self.rows)

    @cached_property
    def left(self) -> float:
        return min(row.left for row in self.rows)

    @cached_property
    def right(self) -> float:
        return max(row.right for row in self.rows)

    @cached_property
    def style(self) -> tuple[float, str]:
        return Counter((row.size, row.font) for row in self.rows).most_common(1)[0][0]

    @property
    def top(self) -> float:
        return self.rows[0].baseline + 0.7 * self.rows[0].size

    @property
    def bottom(self) -> float:
        return self.rows[-1].baseline

    def continues(self, cell: "_Block") -> bool:
        within = abs(self.left - cell.left) < 2 and self.right < cell.right + 2 * self.style[0]
        close = 0 < cell.bottom - self.top < 2 * self.style[0]
        return within and close and self.style == cell.style and len(self.rows) > 1

    def is_beside(self, other: "_Block") -> bool:
        level = self.bottom < other.top and other.bottom < self.top
        return level and (self.right <= other.left or other.right <= self.left)


def pdf_paragraphs(pages: Iterable[Page], survey: Survey, unread: list[int]) -> Iterator[Paragraph]:
    """`unread` is given the place in the file of each page that is scanned or damaged."""
    offset = 0
    for page in pages:
        offset = found if (found := survey.offset(page)) is not None else offset
        number, rows = max(page.number + offset, 1), []
        for row in page.rows:
            if survey.is_furniture(row, page):
                yield Paragraph(row.text, omission=Omission.RUNNING)
            else:
                rows.append(row)
        if _is_unread(page, rows, survey):
            unread.append(page.number)
        elif _lists_contents(rows):
            yield from (Paragraph(row.text, omission=Omission.CONTENTS) for row in rows)
        else:
            for paragraph in _bookmarked(_numbered(_paragraphs(rows, survey)), page.bookmarks):
                yield replace(paragraph, page=number, last_page=number)


def _is_unread(page: Page, rows: list[Row], survey: Survey) -> bool:
    text = "".join(row.text for row in rows)
    titled = any(row.size > 1.3 * survey.size for row in rows)
    scanned = page.pictured and len(text) < 40 and not titled
    return page.damaged or scanned or text.count("\ufffd") > 0.7 * len(text)


def _lists_contents(rows: list[Row]) -> bool:
    entries = sum(bool(CONTENTS_ENTRY.search(row.text[-40:])) for row in rows)
    return entries > 1 and min(entries, 4) * entries > len(rows)


def _paragraphs(rows: list[Row], survey: Survey) -> list[Paragraph]:
    blocks = _blocks(rows)
    if len(blocks) > _MOST_BLOCKS or not blocks:
        return [Paragraph(block.text, omission=Omission.FIGURE) for block in blocks]
    sizes = Counter(row.size for row in rows if len(row.text) > 60)
    # A module pasted together from several files has whole pages in a smaller type.
    ordinary = min([survey.size, *(size for size, count in sizes.most_common(1) if count > 15)])
    small = [b for b in blocks if b.style[0] < _SMALL_PRINT * ordinary or CAPTION.match(b.text)]
    text = [block for block in blocks if block not in small]
    left, right = min(b.left for b in text or blocks), max(b.right for b in text or blocks)
    columns = _in_columns(text, (left + right) / 2)
    found, cells = [], list[_Block]()
    for block in columns or sorted(text, key=lambda block: -block.top):
        last, size = block.rows[-1], block.style[0] / survey.size
        aside = not columns and size < 1.3 and _is_aside(block, text, right - left, survey)
        # The longer cell of a table's row goes on below its neighbour.
        if aside := aside or any(block.continues(cell) for cell in cells[-2:]):
            cells.append(block)
        found.append(
            Paragraph(
                block.text,
                size=round(size, 2),
                bold=all(row.bold for row in block.rows),
                wraps=last.right > (block.right if len(block.rows) > 1 else right) - 4 * last.size,
                omission=Omission.FIGURE if aside or _is_tabular(block) else None,
            )
        )
    return [*found, *(Paragraph(block.text, omission=Omission.FIGURE) for block in small)]


def _blocks(rows: list[Row]) -> list[_Block]:
    groups: list[list[Row]] = []
    margins = defaultdict[int, float](float)
    for row in rows:
        margins[_indent(row)] = max(margins[_indent(row)], row.right)
    for row in rows:
        if groups and _is_initial(groups[-1], row):
            groups[-1] = [replace(row, text=groups[-1][0].text + row.text)]
        elif groups and _goes_on(groups[-1], row) and not _is_short(groups[-1], row, margins):
            groups[-1].append(row)
        else:
            groups.append([row])
    return [_Block(group) for group in groups]


def _indent(row: Row) -> int:
    return round(row.left / _INDENT)


def _is_short(above: list[Row], row: Row, margins: dict[int, float]) -> bool:
    """Verse, or a list whose bullets are pictures: no row nears the margin, and none runs on."""
    last = above[-1]
    if len(above) > 1 or row.bold or row.size > 13 or not row.text[0].isupper():
        return False
    margin = max(margins.get(_indent(last) + step, 0) for step in (-1, 0, 1))
    justified = abs(last.right - row.right) < 2
    return not justified and last.right + row.first_word < margin - 6 * row.size


def _is_initial(above: list[Row], row: Row) -> bool:
    """A paragraph's first letter, printed two or three rows tall."""
    first = above[0]
    letter = len(above) == 1 and len(first.text) == 1 and first.text.isupper()
    return letter and first.size > 1.8 * row.size and row.text[0].islower()


def _goes_on(above: list[Row], row: Row) -> bool:
    last = above[-1]
    step = last.baseline - row.baseline
    usual = above[-2].baseline - last.baseline if len(above) > 1 else 1.75 * last.size
    under = 0 < step < 1.25 * usual and row.left < last.right and last.left < row.right
    if not under or abs(row.size - last.size) > 0.1 * last.size:
        return False
    # The margin moves out below a picture, so the rows above say best where it was.
    margin = max(earlier.right for earlier in (above[-3:] if len(above) > 2 else [*above, row]))
    full = last.right + row.first_word > margin - row.size
    ended = ends_sentence(last.text) or last.text.endswith(":")
    if LABEL.match(row.text):
        # A sentence may wrap just before `2.` or `M. Yamin`, but then it has no hanging indent.
        listed = LABEL.match(above[0].text) or last.text.endswith((";", ",", " dan", " atau"))
        return full and not (ended or listed or row.bold or last.bold or len(above) == 1)
    if row.text[0].islower():
        return True
    if row.bold != last.bold:
        return full and not ended and len(above) > 1 and not above[0].bold
    if CAPTION.match(row.text) and (ended or not full):
        return False
    if ended:
        hanging = len(above) == 1 and LABEL.match(last.text)
        return full and bool(hanging or row.left < last.left + row.size / 2)
    # A title is broken where it looks best, and not only where its row is full.
    return full or (row.bold and row.size > 13 and not chapter_opening(row.text))


def _in_columns(blocks: list[_Block], middle: float) -> list[_Block]:
    """The blocks in reading order, if the page has two columns of prose."""
    sides = [
        [block for block in blocks if block.right < middle + 10],
        [block for block in blocks if block.left > middle - 10],
    ]
    prose = [
        [b for b in side if len(b.rows) > 2 and len(b.text) > 30 * len(b.rows)] for side in sides
    ]
    if min(sum(len(block.rows) for block in side) for side in prose) < 8:
        return []
    if prose[0][0].style != prose[1][0].style:
        return []
    across = [block.top for block in blocks if block not in sides[0] and block not in sides[1]]

    def place(block: _Block) -> tuple[int, bool, float]:
        return sum(top >= block.top for top in across), block in sides[1], -block.top

    return sorted(blocks, key=place)


def _is_aside(block: _Block, blocks: list[_Block], width: float, survey: Survey) -> bool:
    """A table's cell or a side box, and not the running text that makes room for one."""
    share = (block.right - block.left) / (width or 1)
    beside = [other for other in blocks if block.is_beside(other) and len(other.text) > 3]
    if not beside or share > 0.6:
        return False
    ordinary = survey.size, survey.font
    return block.style != ordinary or any(other.style == ordinary for other in beside)


def _is_tabular(block: _Block) -> bool:
    """Justified text has wide gaps too, but only in a few of its rows."""
    gapped = sum("\t" in unlabelled(row.text) for row in block.rows)
    numbered = block.rows[0].bold and re.fullmatch(r"\w\t[^\t]+", block.rows[0].text)
    return 2 * gapped > len(block.rows) and not (chapter_opening(block.text) or numbered)


def _numbered(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """On a chapter's first page, `BAB` and its numeral may stand anywhere around the title."""
    large = [paragraph for paragraph in paragraphs if paragraph.size > 1.3]
    for word, numeral in product(large[:_MOST_TITLES], repeat=2):
        opening = chapter_opening(text := f"{word.text} {numeral.text}")
        if opening and not opening.title and word.text.lower() in CHAPTER_WORDS:
            rest = (paragraph for paragraph in paragraphs if paragraph not in (word, numeral))
            return [replace(word, text=text, omission=None), *rest]
    return paragraphs


def _bookmarked(paragraphs: list[Paragraph], bookmarks: list[tuple[int, str]]) -> list[Paragraph]:
    """A title that the page has only as a picture, or in pieces, is taken from the outline."""
    places = {_bare(paragraph.text): at for at, paragraph in enumerate(paragraphs)}
    unprinted = []
    for level, title in bookmarks:
        if (at := places.get(_bare(title))) is not None:
            paragraphs[at] = replace(paragraphs[at], level=level, omission=None)
        elif (level == 1 or chapter_opening(title)) and not _NO_TITLE.search(title):
            unprinted.append(Paragraph(title, level=level))
    return [*unprinted, *paragraphs]


def _bare(title: str) -> str:
    return squeezed(unlabelled(title))
