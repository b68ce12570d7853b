"""What only a whole PDF shows: its ordinary type, its running heads and its page numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from curriculum.readers.books.paragraph import ends_sentence
from curriculum.readers.books.pdf_pages import Page, Row

_MARGIN = 0.11
"""The share of a page's height, at the top and at the bottom, where running heads stand."""
_NUMERAL = re.compile(r"\d+|^[ivxl]+\b|\b[ivxl]+$")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:halaman|hal|page)\W*)?(?:\d{1,4}|[ivxl]{1,6})\W*", re.I)
_EDGE_NUMBER = re.compile(r"^\W*(\d{1,4})\b|\b(\d{1,4})\W*$")
_PAGES_OF_A_STAMP = 5

type _Mark = tuple[str, int, float]


class Survey:
    def __init__(self) -> None:
        self._styles = Counter[tuple[float, str]]()
        self._offsets = Counter[int]()
        self._repeated: set[_Mark] = set()
        self._recent: list[dict[_Mark, int]] = [{}, {}]
        """For the last two pages, on how many pages running each mark has stood."""
        self.size, self.font = 1.0, ""

    def watching(self, pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            self._take(page)
            yield page
        if self._styles:
            (self.size, self.font), _ = self._styles.most_common(1)[0]

    def _take(self, page: Page) -> None:
        # Left and right pages often have different heads.
        earlier, streaks = self._recent[0] | self._recent[1], {}
        for row in page.rows:
            self._styles[row.size, row.font] += sum(map(str.isalpha, row.text))
            mark = _mark(row, page)
            streaks[mark] = earlier.get(mark, 0) + 1
            if streaks[mark] >= (2 if _in_margin(row, page) else _PAGES_OF_A_STAMP):
                self._repeated.add(mark)
        self._recent = [self._recent[1], streaks]
        self._offsets.update(_offsets(page))

    def is_furniture(self, row: Row, page: Page) -> bool:
        repeated = _mark(row, page) in self._repeated
        if not _in_margin(row, page):
            return repeated and self._is_stamp(row, page)
        if row.size > 1.3 * self.size:  # The number of a short chapter repeats in this way too.
            return repeated and row.baseline < page.height / 2
        steps = (abs(other.baseline - row.baseline) for other in page.rows if other is not row)
        apart = row.size != self.size or not any(1 < step < 1.8 * row.size for step in steps)
        numbered = bool(self._known_offsets(page) & _row_offsets(row, page))
        return bool(_PAGE_NUMBER.fullmatch(row.text)) or (apart and (repeated or numbered))

    def _is_stamp(self, row: Row, page: Page) -> bool:
        """A watermark, or a running head that stands well inside the page."""
        heights = [other.baseline for other in page.rows]
        words, outermost = len(row.text.split()), row.baseline in (min(heights), max(heights))
        if row.size != self.size and not row.bold and words <= 6:
            return True
        return outermost and words <= 10 and not ends_sentence(row.text)

    def offset(self, page: Page) -> int | None:
        """How far the number printed on the page is from its place in the file."""
        return max(self._known_offsets(page), key=self._offsets.__getitem__, default=None)

    def _known_offsets(self, page: Page) -> set[int]:
        return {offset for offset in _offsets(page) if self._offsets[offset] >= 3}


def _in_margin(row: Row, page: Page) -> bool:
    return not _MARGIN < row.baseline / page.height < 1 - _MARGIN


def _mark(row: Row, page: Page) -> _Mark:
    text = _NUMERAL.sub("", row.text) if _in_margin(row, page) else row.text
    return " ".join(text.split()), round(row.baseline / 6), row.size


def _offsets(page: Page) -> set[int]:
    return {
        offset for row in page.rows if _in_margin(row, page) for offset in _row_offsets(row, page)
    }


def _row_offsets(row: Row, page: Page) -> set[int]:
    return {int(first or last) - page.number for first, last in _EDGE_NUMBER.findall(row.text)}
