"""A table with no header: the stem, the options and the key, known by what the columns hold."""

import re
from collections import Counter
from itertools import pairwise

from curriculum.items.options import MAX_OPTIONS, MIN_OPTIONS
from curriculum.readers.keys import readings
from curriculum.readers.labels import typed_question
from curriculum.readers.tables.table import Table

SAMPLE_ROWS = 200
_LETTER = re.compile(r"\(?[A-Ea-e][.)]?")
_STEM = re.compile(r"\S \S.{6}|.{6} \S|\S\s*(?:[?=…]|\.\.)$")
_NUMBER = re.compile(r"\d{1,6}(?:\.0|[.)])?")


def guessed_headers(table: Table) -> tuple[str, ...] | None:
    """None unless most rows have a key that points at one of their own options."""
    rows = [row.cells for row in table.rows[:SAMPLE_ROWS] if sum(map(bool, row.cells)) > 1]
    if not rows:
        return None
    width = Counter(map(len, rows)).most_common(1)[0][0] if table.delimited else max(map(len, rows))
    rows = [cells + [""] * (width - len(cells)) for cells in rows]
    by_column = [[cells[index] for cells in rows if cells[index]] for index in range(width)]
    used = [index for index in range(width) if by_column[index]]
    wordy = (i for i in used if _mostly([*map(_STEM.search, by_column[i])], len(rows)))
    stem = next(wordy, None)
    if stem is None:
        return None
    lettered = [i for i in used if _mostly([*map(_LETTER.fullmatch, by_column[i])], len(rows))]
    # Options may be letters themselves, as blood groups are; the key then comes last.
    key = lettered[-1] if lettered and lettered[-1] >= used[-1] - 1 else used[-1]
    if len(lettered) == 1:
        key = lettered[0]
    elif key != used[-1] and _mostly([len(c) < 4 for c in by_column[used[-1]]], len(rows)):
        key = used[-1]
    options = [index for index in used if index > stem and (index < key or key <= stem + 1)]
    options = [index for index in options if index != key]
    if key == stem or len(options) == 1 or len(options) > MAX_OPTIONS:
        return None
    if not _mostly([_points_at_option(cells, stem, options, key) for cells in rows], len(rows)):
        return None
    if _may_be_an_option(rows, options, key):
        return None
    headers = [f"kolom {index + 1}" if index in used else "" for index in range(width)]
    headers[stem], headers[key] = "soal", "kunci"
    for letter, index in zip("abcde", options, strict=False):
        headers[index] = letter
    if used[0] < stem and _mostly([*map(_NUMBER.fullmatch, by_column[used[0]])], len(rows)):
        headers[used[0]] = "no"
    return tuple(headers)


def last_columns(table: Table, guessed: tuple[str, ...] | None) -> list[int]:
    """Where a table may end, if the sheet holds others beside it: at a column of letters, or
    before one of sentences. Where the whole sheet reads as one table, it takes both signs.
    """
    width = max((len(row.cells) for row in table.rows), default=0)
    filled = ([cell for row in table.rows if (cell := row.cell(i))] for i in range(width))
    used = {index: cells for index, cells in enumerate(filled) if cells}
    lettered = {i for i, c in used.items() if _mostly([*map(_LETTER.fullmatch, c)], len(c))}
    wordy = {i for i, c in used.items() if _mostly([*map(_STEM.search, c)], len(c))}
    before_words = {index for index, following in pairwise(used) if following in wordy}
    if guessed:
        return sorted(i for i in lettered & before_words if guessed[i : i + 1] != ("kunci",))
    return sorted(lettered | before_words)


def _may_be_an_option(rows: list[list[str]], options: list[int], key: int) -> bool:
    """After small numbers, one more that differs from them all may be the last option."""
    return bool(options) and all(
        all(re.fullmatch(r"\d?\d?", cells[index]) for index in options)
        and cells[key].isdecimal()
        and cells[key] not in (cells[index] for index in options)
        for cells in rows
    )


def _mostly(checks: list[object], total: int) -> bool:
    return sum(map(bool, checks)) * 2 > total


def _points_at_option(cells: list[str], stem: int, columns: list[int], key: int) -> bool:
    options = [cells[index] for index in columns] or list(typed_question(cells[stem])[1])
    return sum(map(bool, options)) >= MIN_OPTIONS and bool(readings(cells[key], options))
