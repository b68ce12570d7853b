"""A sheet that holds several tables beside one another, such as one for each level."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from curriculum.readers.fields import field_of, meaning
from curriculum.readers.raw import Field
from curriculum.readers.tables.headerless import guessed_headers, key_columns
from curriculum.readers.tables.table import Row, Table, is_header

_HEADER_WITHIN = 30
_WIDEST = 8
"""Of a table with no header: a number, a stem, five options, a key and a column to spare."""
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
    headers = table.rows[at].cells
    stems = [(i, level) for i, cell in enumerate(headers) if (level := _level(cell)) is not None]
    if len(stems) < 2:
        return []
    starts = [index - _lead(headers, index, level) for index, level in stems]
    # Columns such as Mapel, to the left of the first block, speak for all of them.
    shared = range(starts[0])
    found = []
    for (start, end), (_, level) in zip(pairwise([*starts, len(headers)]), stems, strict=True):
        own = [_without(level, header) for header in headers[start:end]]
        if not any(field_of(header) in (Field.KEY, Field.ANSWER) for header in own):
            return []
        header = Row(table.rows[at].number, [*headers[: starts[0]], *own])
        stop = end if end < len(headers) else None
        rows = [
            Row(row.number, [*map(row.cell, shared), *row.cells[start:stop]])
            for row in table.rows[at + 1 :]
            if any(row.cells[start:stop])
        ]
        found.append(replace(table, rows=[*table.rows[:at], header, *rows]))
    return found


def _level(header: str) -> list[str] | None:
    """For a header of stems, its other words: `mudah` in `Mudah_Pertanyaan`, `2` in `Soal 2`."""
    if field_of(header):
        return [] if field_of(header) is Field.STEM else None
    words = _WORD.findall(header.casefold()) if len(header) < 40 and "?" not in header else []
    others = [word for word in words if field_of(word) is not Field.STEM]
    return others if len(others) == len(words) - 1 <= 2 else None


def _without(level: list[str], header: str) -> str:
    words = _WORD.findall(header.casefold())
    for word in reversed(level):
        if word in words and len(words) > 1:
            words.reverse()
            words.remove(word)
            words.reverse()
    return " ".join(words) if level and meaning(" ".join(words)) else header


def _lead(headers: Sequence[str], stem: int, level: list[str]) -> int:
    """1 if the block has a column of numbers before its stems."""
    return int(stem > 0 and field_of(_without(level, headers[stem - 1])) is Field.NUMBER)


def _headerless_blocks(table: Table) -> list[Table]:
    """Each block ends at its column of keys. What lies between blocks is a block too."""
    if guessed_headers(table):
        return [table]
    edges = [0]
    for key in key_columns(table):
        starts = range(max(edges[-1], key + 1 - _WIDEST), key - 2)
        start = next((s for s in starts if guessed_headers(_cut(table, s, key + 1))), None)
        edges += [] if start is None else [start, key + 1]
    if len(edges) == 1:
        return [table]
    cuts = (_cut(table, start, end) for start, end in zip(edges, [*edges[1:], None], strict=True))
    return [block for block in cuts if block.rows]


def _cut(table: Table, start: int, end: int | None) -> Table:
    rows = [Row(row.number, cells) for row in table.rows if any(cells := row.cells[start:end])]
    return replace(table, rows=rows, first_column=start)
