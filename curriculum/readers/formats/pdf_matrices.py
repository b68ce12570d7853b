"""Matrices on a PDF's page, whose rows would otherwise join the text above and below them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from curriculum.readers.formats.pdf_glyphs import Glyph, Level, levels_of, line_of, size_of

_CLOSING = {"(": ")", "[": "]", "|": "|"}
_MOST_ROWS_A_SIDE = 2
# As shares of the font's size.
_ROW_STEP, _CELL_GAP, _WIDEST = 1.7, 0.45, 20


@dataclass(frozen=True, slots=True)
class _Brackets:
    opening: Glyph
    closing: Glyph

    def within(self, level: Level) -> Level:
        return _between(level, self.opening.right - 1, self.closing.left)

    def touch(self, level: Level) -> bool:
        """Ordinary text runs on past the brackets' places, where a matrix's row stops short."""
        reach = self.opening.size / 2
        near = _between(level, self.opening.left - 2 * reach, self.closing.right + reach)
        return len(near) > len(self.within(level))


def with_matrices(glyphs: list[Glyph]) -> list[Glyph]:
    """Each matrix becomes one glyph, written as Word's equations are: `(2, 5; 1, 7)`."""
    if not any(glyph.text in _CLOSING for glyph in glyphs):
        return glyphs
    levels = levels_of(glyphs)
    used, matrices = set[Glyph](), []
    for at, level in enumerate(levels):
        for opening, closing in pairwise(g for g in level if g.text in "()[]|"):
            narrow = closing.left - opening.right < _WIDEST * opening.size
            if _CLOSING.get(opening.text) != closing.text or not narrow or opening in used:
                continue
            brackets = _Brackets(opening, closing)
            rows = _spanned(brackets, levels, at) or _rows(brackets, levels, at)
            cells = [_cells(row) for row in rows]
            if len(rows) > 1 and len(set(map(len, cells))) == 1:
                used.update([opening, closing], *rows)
                text = f"{opening.text}{'; '.join(map(', '.join, cells))}{closing.text}"
                middle = fmean(row[0].baseline for row in rows)
                matrices.append(
                    Glyph(text, opening.left, closing.right, middle, size_of(rows[0]), 0)
                )
    return [glyph for glyph in glyphs if glyph not in used] + matrices


def _spanned(brackets: _Brackets, levels: list[Level], at: int) -> list[Level]:
    """The rows beside brackets that are printed in a type large enough to span them."""
    size, foot = brackets.opening.size, brackets.opening.baseline
    near = levels[max(at - 8, 0) : at + 4]
    beside = (level for level in near if -0.3 < (level[0].baseline - foot) / size < 0.7)
    rows = [row for row in map(brackets.within, beside) if row]
    return rows if all(size_of(row) < size / 1.7 for row in rows) else []


def _rows(brackets: _Brackets, levels: list[Level], at: int) -> list[Level]:
    """As many rows above the brackets' middle as below it."""
    above = _outwards(brackets, levels[max(at - 6, 0) : at][::-1])
    below = _outwards(brackets, levels[at + 1 : at + 7])
    side, middle = min(len(above), len(below), _MOST_ROWS_A_SIDE), brackets.within(levels[at])
    return [*above[:side][::-1], *([middle] if middle else []), *below[:side]]


def _outwards(brackets: _Brackets, levels: list[Level]) -> list[Level]:
    rows: list[Level] = []
    baseline, size = brackets.opening.baseline, brackets.opening.size
    for level in levels:
        if abs(level[0].baseline - baseline) > _ROW_STEP * size or brackets.touch(level):
            break
        # Small glyphs are powers and indices.
        if (row := brackets.within(level)) and max(glyph.size for glyph in row) > 0.8 * size:
            rows.append(row)
            baseline = row[0].baseline
    return rows


def _between(level: Level, left: float, right: float) -> Level:
    start = bisect_left(level, left, key=lambda glyph: glyph.left)
    return level[start : bisect_right(level, right - 0.1, key=lambda glyph: glyph.left)]


def _cells(row: Level) -> list[str]:
    cells = [[row[0]]]
    for before, glyph in pairwise(row):
        if glyph.left - before.right > _CELL_GAP * glyph.size:
            cells.append([])
        cells[-1].append(glyph)
    return [line_of(cell).text for cell in cells]
