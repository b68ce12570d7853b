"""A sheet that holds several tables beside one another, such as one for each level."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace

from curriculum.readers.fields import field_of, meaning
from curriculum.readers.limits import MAX_COLUMNS
from curriculum.readers.raw import Field
from curriculum.readers.tables.headerless import SAMPLE_ROWS, guessed_headers, last_columns
from curriculum.readers.tables.table import Row, Table, is_header

_HEADER_WITHIN = 30
_WIDEST = 8
"""Of a table with no header: a number, a stem, five options, a key and a column to spare."""
_SHARED = (Field.TOPIC, Field.GRADE, Field.CHAPTER, Field.NUMBER, Field.KIND)
_WORD = re.compile(r"[^\W\d_]+|\d+")


def blocks(table: Table) -> list[Table]:
    """From left to right. Most sheets are one block."""
    for at, row in enumerate(table.rows[:_HEADER_WITHIN]):
        if headed := _headed_blocks(table, at):
            return headed
        if is_header(row):
            return [table]
    if any(map(is_header, table.rows)):
        return [table]
    return _headerless_blocks(table)


def _headed_blocks(table: Table, at: int) -> list[Table]:
    """Each keeps the sheet's width, with the other blocks' cells emptied."""
    headers = table.rows[at].cells
    levels = {i: level for i, cell in enumerate(headers) if (level := _level(cell)) is not None}
    # Beside a plain `Soal`, `Kode Soal` is no second stem.
    levels = {i: level for i, level in levels.items() if not level} or levels
    if len(levels) < 2 or len(headers) > MAX_COLUMNS:
        return []
    owners, names = zip(*(_owner(headers, i, levels) for i in range(len(headers))), strict=True)
    found = []
    for stem in levels:
        own = {index for index, owner in enumerate(owners) if owner == stem}
        if not any(field_of(names[index]) in (Field.KEY, Field.ANSWER) for index in own):
            return []
        others = {index for index, owner in enumerate(owners) if owner not in (stem, None)}
        # An empty header would be taken for part of a merged one.
        header = Row(table.rows[at].number, _emptied(names, others, "-"))
        rows = [row for row in table.rows[at + 1 :] if any(map(row.cell, own))]
        rows = [Row(row.number, _emptied(row.cells, others)) for row in rows]
        found.append(replace(table, rows=[*table.rows[:at], header, *rows]))
    return found


def _owner(
    headers: Sequence[str], index: int, levels: dict[int, list[str]]
) -> tuple[int | None, str]:
    """The stems' column that this one goes with, or None for all, and its header in that block."""
    header = headers[index]
    if headers.count(header) == 1:
        for stem, level in levels.items():
            if name := _without(level, header):
                return stem, name
        if field_of(header) in _SHARED:
            return None, header
    # A column of numbers stands before its stems, and all the others after them.
    reach = index + (field_of(header) is Field.NUMBER)
    return max((stem for stem in levels if stem <= reach), default=None), header


def _emptied(cells: Sequence[str], columns: Container[int], filler: str = "") -> list[str]:
    return [filler if index in columns else cell for index, cell in enumerate(cells)]


def _level(header: str) -> list[str] | None:
    """For a header of stems, its other words: `mudah` in `Mudah_Pertanyaan`, `2` in `Soal 2`."""
    if field_of(header):
        return [] if field_of(header) is Field.STEM else None
    words = _WORD.findall(header.casefold()) if len(header) < 40 and "?" not in header else []
    others = [word for word in words if field_of(word) is not Field.STEM]
    return others if len(others) == len(words) - 1 <= 2 else None


def _without(level: list[str], header: str) -> str:
    """The known header that is left when the level's words are taken out, if there is one."""
    words = Counter(_WORD.findall(header.casefold()))
    name = " ".join((words - Counter(level)).elements())
    return name if level and words >= Counter(level) and meaning(name) else ""


def _headerless_blocks(table: Table) -> list[Table]:
    """Each block ends at its column of keys. What lies between blocks is a block too."""
    sample = replace(table, rows=table.rows[:SAMPLE_ROWS])
    whole = guessed_headers(sample)
    edges = [0]
    for key in last_columns(sample, whole):
        starts = range(max(edges[-1], key + 1 - _WIDEST), key - 2)
        start = next((s for s in starts if guessed_headers(_cut(sample, s, key + 1))), None)
        edges += [] if start is None else [start, key + 1]
    if len(edges) == 1:
        return [table]
    cuts = (_cut(table, start, end) for start, end in zip(edges, [*edges[1:], None], strict=True))
    return [block for block in cuts if block.rows]


def _cut(table: Table, start: int, end: int | None) -> Table:
    rows = [Row(row.number, cells) for row in table.rows if any(cells := row.cells[start:end])]
    return replace(table, rows=rows, first_column=start)
