"""Characters at points on a PDF's page, and the line of text that those on one baseline make."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from curriculum.readers.notation import lowered, raised
from curriculum.readers.papers.lines import Line

MANY_CURVES = 300
"""So many on one page are letters drawn as outlines."""
_SAME_BASELINE = 1.5
# Gaps, as shares of the font's size.
_NARROW_SPACE, _SPACE, _TAB = 0.04, 0.15, 1.2
_LONGEST_WORD = 30


@dataclass(frozen=True, slots=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    stress: int
    spaced: bool = False
    """The file prints a space before it."""
    top: float | None = None
    """Set for a picture, whose `baseline` is its lower edge."""


type Level = list[Glyph]


def levels_of(glyphs: list[Glyph]) -> list[Level]:
    """Glyphs on one baseline, from the top of the page, each from the left."""
    levels: list[Level] = []
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.baseline):
        if not levels or levels[-1][0].baseline - glyph.baseline > _SAME_BASELINE:
            levels.append([])
        levels[-1].append(glyph)
    return [sorted(level, key=lambda glyph: glyph.left) for level in levels]


def size_of(level: Level) -> float:
    return max(glyph.size for glyph in level)


def baseline_of(level: Level) -> float:
    return max(level, key=lambda glyph: round(glyph.size)).baseline


def line_of(level: Level) -> Line:
    size, baseline = size_of(level), baseline_of(level)

    def lift(glyph: Glyph) -> int:
        rise = glyph.baseline - baseline
        small = glyph.size < 0.9 * size and len(glyph.text) == 1
        return 0 if not small else 1 if rise > 0.15 * size else -1 if rise < -0.05 * size else 0

    pieces: list[Glyph] = []
    for lifted, group in groupby(level, key=lift):
        run = list(group)
        for word in words_of(run) if lifted else ():
            text = (raised if lifted > 0 else lowered)("".join(glyph.text for glyph in word))
            pieces.append(replace(word[0], text=text, right=word[-1].right))
        pieces += () if lifted else run
    text, stress = "", b""
    # A row with no word in it has been set tightly, by a program that prints no spaces.
    tight = len(level) > _LONGEST_WORD and len(words_of(level)) * _LONGEST_WORD < len(level)
    for before, glyph in zip([None, *pieces], pieces, strict=False):
        gap = (glyph.left - before.right) / size if before and size else 0
        # Some programs make bold by printing each letter twice.
        if before and glyph.text == before.text and glyph.left - before.left < 0.08 * size:
            continue
        space = _NARROW_SPACE if tight or glyph.spaced else _SPACE
        piece = ("\t" if gap > _TAB else " " if gap > space else "") + glyph.text
        # Characters stacked in a formula have no order in a line. � has the teacher warned.
        if before and _are_stacked(before, glyph):
            piece = f"\ufffd{piece}"
        text, stress = text + piece, stress + bytes([glyph.stress]) * len(piece)
    return Line(text, None, stress)


def _are_stacked(one: Glyph, other: Glyph) -> bool:
    apart = abs(one.baseline - other.baseline) > 0.7 * one.size
    overlap = other.left < (one.left + one.right) / 2
    return apart and overlap and all(g.text.isalnum() and g.text.isascii() for g in (one, other))


def words_of(level: Level) -> list[Level]:
    words = [[level[0]]]
    for before, glyph in pairwise(level):
        if glyph.left - before.right > (_NARROW_SPACE if glyph.spaced else _SPACE) * glyph.size:
            words.append([])
        words[-1].append(glyph)
    return words
