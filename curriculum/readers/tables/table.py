"""A table of text, whether it was a sheet, a CSV file or part of a Word document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from curriculum.problems import Place
from curriculum.readers.fields import columns, letterhead, meaning, squeezed
from curriculum.readers.papers.lines import ASKS
from curriculum.readers.raw import Field
from curriculum.readers.tables.tuning import is_tuning_header

_STEM_WORD = re.compile(
    r"soal|pertanyaan|pernyataan|question|stem|isi|kunci|instruction|prompt|text"
)
_LONGEST_HEADER = 200


@dataclass(frozen=True, slots=True)
class Row:
    number: int | None
    """From 1, as the teacher sees it. A Word table's rows have none."""
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    file: str
    sheet: str | None
    rows: list[Row]
    """Only those that hold something. A cell merged downwards is repeated in each row."""
    delimited: bool = False
    """Typed with separators, so a row that is too long has slipped out of its columns."""
    headers: tuple[str, ...] = ()
    letterhead: dict[Field, str] = field(default_factory=dict)
    first_column: int = 0
    """Where it starts in its sheet, if other tables stand to its left."""

    def place(self, row: Row) -> Place:
        return Place(self.file, self.sheet, row.number)

    def column_name(self, index: int) -> str:
        """As a spreadsheet shows it: C, or AB."""
        high, low = divmod(self.first_column + index, 26)
        return chr(ord("A") + high - 1) * bool(high) + chr(ord("A") + low)

    def columns_of(self, *fields: Field) -> list[int]:
        found = enumerate(columns(self.headers))
        return [index for index, column in found if column and column.field in fields]

    def column_of(self, *fields: Field) -> int | None:
        return next(iter(self.columns_of(*fields)), None)


def is_header(row: Row) -> bool:
    """It names the questions' column, and at least one other."""
    short = [cell.casefold() for cell in row.cells if len(cell) < _LONGEST_HEADER]
    # Most rows are data, and this spares them the full comparison.
    if not any(_STEM_WORD.search(cell[:24]) for cell in short):
        return False
    if any(cell.endswith(ASKS) and not meaning(cell) for cell in row.cells):
        return False
    if is_tuning_header({cell for cell in short if cell}):
        return True
    found = [column for column in columns(tuple(row.cells)) if column]
    fields = {column.field for column in found}
    lettered = {0, 1, 2} <= {column.option for column in found if column.field is Field.OPTION}
    if Field.STEM not in fields:
        return False
    if any((column := meaning(cell)) and column.field is Field.STEM for cell in short):
        return lettered or bool(fields - {Field.STEM, Field.OPTION})
    # `No | Pernyataan` also heads a table of statements within one question.
    keyed = any(squeezed(cell).startswith(("kunci", "status")) for cell in short)
    return lettered or keyed


def sections(table: Table) -> Iterator[Table]:
    """The table cut at each header. Rows above the first are a section with no headers."""
    starts: list[int] = []
    for index, row in enumerate(table.rows):
        if is_header(row) and not (starts and _is_data_under(table.rows[starts[-1]], row)):
            starts.append(index)
    above = table.rows[: starts[0]] if starts else table.rows
    named = letterhead(" | ".join(filter(None, row.cells)) for row in above[:30])
    if above:
        yield replace(table, rows=above, headers=(), letterhead=named)
    for start, end in zip(starts, [*starts[1:], len(table.rows)], strict=False):
        headers, rows = table.rows[start].cells, table.rows[start + 1 : end]
        if rows and _is_second_header(headers, rows[0]):
            pairs = zip_longest(headers, rows.pop(0).cells, fillvalue="")
            headers = [lower if meaning(lower) else upper for upper, lower in pairs]
        yield replace(table, rows=rows, headers=_spread(headers), letterhead=named)


def _spread(headers: list[str]) -> tuple[str, ...]:
    """One `Pilihan Jawaban`, merged over the options' columns, heads each of them."""
    spread = list(headers)
    last = max(index for index, header in enumerate(headers) if header)
    for index in range(1, last):
        left = meaning(spread[index - 1])
        if not spread[index] and left and left.field in (Field.OPTIONS, Field.ANSWER):
            spread[index] = spread[index - 1]
    return tuple(spread)


def _is_data_under(header: Row, row: Row) -> bool:
    """A question about language may well have `pertanyaan` and `jawaban` for its options."""
    pairs = zip(columns(tuple(header.cells)), columns(tuple(row.cells)), strict=False)
    kinds = {(upper.field, lower.field) for upper, lower in pairs if upper and lower}
    moved = any(lower is Field.STEM for _, lower in kinds) and (Field.STEM, Field.STEM) not in kinds
    return moved and not all(map(meaning, filter(None, row.cells)))


def _is_second_header(headers: list[str], row: Row) -> bool:
    """`A B C D` under one merged `Pilihan Jawaban`."""
    own = [low for up, low in zip_longest(headers, row.cells, fillvalue="") if low and low != up]
    asked = zip(columns(tuple(headers)), headers, row.cells, strict=False)
    has_stem = any(c and c.field is Field.STEM and low not in ("", up) for c, up, low in asked)
    return len(own) > 1 and not has_stem and all(map(meaning, own))
