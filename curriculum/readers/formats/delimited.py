"""CSV and TSV, with whichever separator the computer that saved them prefers."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from curriculum.readers.fields import meaning
from curriculum.readers.labels import opening_label
from curriculum.readers.limits import MAX_FILE_BYTES, MAX_ROWS, ROWS, refuse_above
from curriculum.readers.raw import Found
from curriculum.readers.source import Source
from curriculum.readers.tables.layouts import read_tables
from curriculum.readers.tables.table import Row, Table, is_header

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_SAMPLE_LINES = 200

type _Meaning = Callable[[str], object]
"""What a header stands for, if anything."""


def read_delimited(source: Source) -> list[Found]:
    return read_tables([delimited_table(source)])


def delimited_table(source: Source, meaning: _Meaning = meaning) -> Table:
    lines = [f"{line}\n" for line in source.text.split("\n")]
    if declared := _DECLARED.fullmatch(lines[0]):
        lines[0] = "\n"
    separator = declared[1] if declared and declared[1] != '"' else _separator(lines, meaning)
    rows = []
    for row in _rows(lines, separator):
        rows.append(row)
        refuse_above(MAX_ROWS, len(rows), ROWS, source.name)
    return Table(source.name, None, rows, delimited=True)


def is_table(text: str) -> bool:
    """Excel saves tab-separated tables as .txt, the same as a typed paper."""
    lines = [f"{line}\n" for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    filled = [line for line in lines if line.strip()]
    tabbed = [line for line in filled if line.strip().count("\t") > 2 and not opening_label(line)]
    rows = _rows(lines, _separator(lines))
    return len(tabbed) > 0.8 * len(filled) or any(map(is_header, islice(rows, 20)))


def _separator(lines: list[str], meaning: _Meaning = meaning) -> str:
    return max(_SEPARATORS, key=lambda separator: _fit(lines[:_SAMPLE_LINES], separator, meaning))


def _fit(lines: list[str], separator: str, meaning: _Meaning) -> tuple[int, int]:
    """How many different headers are recognised, then how many rows share one width."""
    rows = [row.cells for row in _rows(lines, separator) if len(row.cells) > 1]
    known = (
        len({column for cell in cells if len(cell) > 2 and (column := meaning(cell))})
        for cells in rows[:40]
    )
    headers = max(known, default=0)
    return headers if headers > 1 else 0, max(Counter(map(len, rows)).values(), default=0)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    """A stray quotation mark spoils only its own line, where `csv` would swallow the next ones."""
    csv.field_size_limit(MAX_FILE_BYTES)
    start = 0
    while start < len(lines):
        first = start
        rest = (lines[index] for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                if any(stripped := [cell.strip() for cell in cells]):
                    yield Row(start + 1, stripped)
                start = first + reader.line_num
        except csv.Error:
            yield Row(start + 1, _by_hand(lines[start], separator))
            start += 1


def _by_hand(line: str, separator: str) -> list[str]:
    """Quotation marks count only where they enclose a whole cell."""
    between = re.escape(separator)
    cell = re.compile(rf'(?:^|{between})(?: *"((?:[^"]|"")*+)" *(?={between}|$)|([^{between}]*))')
    found = cell.findall(line.rstrip("\n"))
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in found]
