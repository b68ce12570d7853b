"""From characters at points on a page to rows of text, in reading order."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from curriculum.readers.formats.pdf_glyphs import (
    Glyph,
    Level,
    baseline_of,
    levels_of,
    line_of,
    size_of,
    words_of,
)
from curriculum.readers.formats.pdf_matrices import with_matrices
from curriculum.readers.labels import opening_label
from curriculum.readers.notation import fraction
from curriculum.readers.papers.lines import Line, numbering, stated_key


@dataclass(frozen=True, slots=True)
class Bar:
    """A short horizontal rule, which may be a fraction's."""

    left: float
    right: float
    height: float


@dataclass(frozen=True, slots=True)
class PrintedRow:
    line: Line
    left: float
    right: float
    baseline: float
    height_share: float
    first_word: float
    """The width that its first word, and a space, would take."""
    column: int
    """0 across the page; else 1 or 2."""
    pictures: str = ""
    """The tokens of those that stand beside its question."""


def rows_of(
    glyphs: list[Glyph], bars: list[Bar], size: tuple[float, float], second_column: float | None
) -> list[PrintedRow]:
    """`second_column` is where the page before began its own, if it had one."""
    width, height = size
    printed = [glyph for glyph in glyphs if glyph.text.strip()]
    levels = levels_of(with_matrices(_with_fractions(printed, bars)))
    return [
        row
        for column, part in _columns(levels, width, second_column)
        for row in _with_pictures(part, column, height)
    ]


def _with_pictures(levels: list[Level], column: int, page_height: float) -> list[PrintedRow]:
    """A picture beside several rows belongs where it begins, not to the row at its foot."""
    text = _with_scripts([t for level in levels if (t := [g for g in level if g.top is None])])
    pictures = [glyph for level in levels for glyph in level if glyph.top is not None]
    baselines = list(map(baseline_of, text)) if pictures else []
    placed: list[Glyph] = []
    aside = defaultdict[Glyph, str](str)  # By the first glyph of the row that they follow.
    for picture in pictures:
        foot, top = picture.baseline, picture.top or 0
        beside = [at for at, baseline in enumerate(baselines) if foot - 3 < baseline < top - 3]
        if all(baselines[at] < foot + 6 for at in beside):
            placed.append(picture)
        elif (label := _label_before(picture, [text[at] for at in beside])) is not None:
            placed.append(replace(picture, baseline=label.baseline))
        else:
            aside[text[_stem_row(text, beside)][0]] += picture.text
    if pictures:
        text = _with_scripts(levels_of([*(glyph for level in text for glyph in level), *placed]))
    return [
        _row(level, column, page_height, "".join(aside.get(g, "") for g in level) if aside else "")
        for level in text
    ]


def _label_before(picture: Glyph, beside: list[Level]) -> Glyph | None:
    """The option's letter that stands just left of the picture, with no text of its own."""
    found = []
    for level in beside:
        before = [glyph for glyph in level if picture.left - 50 < glyph.left < picture.left]
        text = line_of(before).text if before else ""
        if (label := opening_label(text)) and label.end == len(text):
            found.append(before[0])
    return found[0] if len(found) == 1 else None


def _stem_row(text: list[Level], beside: list[int]) -> int:
    """The question that starts beside the picture's upper half, or else is under way there."""
    upper = beside[: len(beside) // 2 + 1]
    at = next((at for at in upper if numbering(line_of(text[at]).text)), beside[0])
    while at > 0 and _is_past_stem(line_of(text[at]).text):
        at -= 1
    return at


def _is_past_stem(text: str) -> bool:
    return opening_label(text) is not None or stated_key(text) is not None


def _with_fractions(glyphs: list[Glyph], bars: list[Bar]) -> list[Glyph]:
    """Stacked digits would otherwise land on the rows above and below."""
    glyphs = sorted(glyphs, key=lambda glyph: glyph.baseline)
    heights = [glyph.baseline for glyph in glyphs]
    used, fractions = set[Glyph](), []
    for bar in bars:
        near = glyphs[bisect_left(heights, bar.height - 14) : bisect_right(heights, bar.height + 9)]
        near = [g for g in near if g.right > bar.left and g.left < bar.right and g not in used]
        above = sorted((g for g in near if g.baseline > bar.height), key=lambda g: g.left)
        below = sorted((g for g in near if g.baseline < bar.height), key=lambda g: g.left)
        if above and below and _is_fraction(bar, above, below):
            used.update(near)
            text = fraction(line_of(above).text, line_of(below).text)
            size = max(glyph.size for glyph in near)
            # The gap on each side keeps two and a half from reading as 21/2.
            fractions.append(Glyph(text, bar.left + 2, bar.right - 2, bar.height - 3, size, 0))
    return [glyph for glyph in glyphs if glyph not in used] + fractions


def _is_fraction(bar: Bar, above: Level, below: Level) -> bool:
    spans = [(part[0].left, part[-1].right) for part in (above, below)]
    centred = all(abs(left + right - bar.left - bar.right) < 3 for left, right in spans)
    spare = bar.right - bar.left - max(right - left for left, right in spans)
    underline = min(glyph.baseline for glyph in above) - bar.height < 1.8
    return centred and -1 < spare < 5 and not underline


def _columns(
    levels: list[Level], width: float, before: float | None
) -> list[tuple[int, list[Level]]]:
    """A second column shows by questions that start near the middle, where little text crosses."""
    starts = [
        level[index].left
        for level in levels
        for index, glyph in enumerate(level)
        if 0.42 * width < glyph.left < 0.62 * width
        and (index == 0 or glyph.left - level[index - 1].right > glyph.size)
        and _starts_question(line_of(level[index : index + 12]).text)
    ]
    # A last page may have only the end of a question on the right, or nothing.
    goes_on = before is not None and sum(_crosses(level, before - 4) for level in levels) <= 2
    starts += [before] if before is not None and goes_on else []
    if not starts:
        return [(0, levels)]
    # A start may be indented from its column's edge, or be only a number in the first column.
    edges = sorted({round(start) for start in starts})
    gutter = min(
        (edge - shift for edge in edges for shift in (4, 16, 28, 40)),
        key=lambda gutter: sum(_crosses(level, gutter) for level in levels),
    )
    crosses = [_crosses(level, gutter) for level in levels]
    parts: list[tuple[int, list[Level]]] = []
    for across, group in groupby(zip(crosses, levels, strict=True), key=lambda pair: pair[0]):
        band = [level for _, level in group]
        glyphs = [glyph for level in band for glyph in level]
        right = levels_of([glyph for glyph in glyphs if glyph.left >= gutter])
        if across or not (goes_on or (len(band) >= 6 and _has_options(right))):
            parts.append((0, band))
        else:
            parts += [
                (1, levels_of([glyph for glyph in glyphs if glyph.left < gutter])),
                (2, right),
            ]
    return parts


def _starts_question(text: str) -> bool:
    label = opening_label(text)
    return numbering(text) is not None or (label is not None and label.index == 0)


def _has_options(levels: list[Level]) -> bool:
    """Options c and d beside a and b, or the right half of a table, are no column."""
    labels = (opening_label(line_of(level[:8]).text) for level in levels)
    return any(label and label.index == 0 for label in labels)


def _crosses(level: Level, gutter: float) -> bool:
    return any(
        a.left < gutter <= b.left and b.left - a.right < 0.8 * b.size for a, b in pairwise(level)
    ) or any(glyph.left < gutter < glyph.right for glyph in level)


def _with_scripts(levels: list[Level]) -> list[Level]:
    """Glyphs just off a longer row's baseline belong to that row."""
    rows: list[Level] = []
    for level in levels:
        if rows:
            host, guest = sorted((rows[-1], level), key=lambda part: (-size_of(part), -len(part)))
            if abs(baseline_of(host) - baseline_of(guest)) < 0.6 * size_of(host):
                rows[-1] = sorted(host + guest, key=lambda glyph: glyph.left)
                continue
        rows.append(level)
    return rows


def _row(level: Level, column: int, page_height: float, pictures: str) -> PrintedRow:
    word, baseline = words_of(level)[0], baseline_of(level)
    first_word = word[-1].right - word[0].left + size_of(level) / 3
    share = baseline / page_height
    return PrintedRow(
        line_of(level),
        level[0].left,
        level[-1].right,
        baseline,
        share,
        first_word,
        column,
        pictures,
    )
