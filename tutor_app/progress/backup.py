"""The log's second copy: a text file with one event to a line, only ever added to.

Damage to it costs the lines that it touches, where damage to a database can cost all of it.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import msgspec

from tutor_app.progress.rows import Row as Row
from tutor_app.progress.rows import checksum_of, is_readable

_FORMAT = 1
_ONE_BIT_OFF = (3, 5, 9)
"""What one flipped bit makes of the format's digit."""
_CLAIM = re.compile(rb"\[ *(\d{1,9}) *,")
# Quotes inside an event are escaped, so this is found only where a line begins, or should have.
_START = re.compile(rb'.?\[\w*\W?, ?(?=")', re.DOTALL)
_LINE = msgspec.json.Decoder(
    tuple[Literal[1], str, int, str, str | None, str, str | None, str | None, str]
)


class NewerBackup(Exception):
    pass


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def line_in_sql(columns: str) -> str:
    """SQLite makes a line several times faster than Python does, which a school's merge feels.

    The break comes first, so that a line cut off by a power failure spoils no other.
    """
    return f"char(10) || json_array({_FORMAT}, {columns})"


def add_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("a", encoding="utf-8", newline="") as file:
        file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())


def read_rows(path: Path, start: int) -> Iterator[Row]:
    """The whole events from that byte on."""
    return filter(None, read_lines(path, start))


def read_lines(path: Path, start: int = 0) -> Iterator[Row | None]:
    """Each line's event, or None where it has been spoilt.

    A newer Pandu's lines would end the file. A higher format anywhere else is damage, and so is
    one on the last line alone that a flipped bit explains.
    """
    format_, is_newer = _FORMAT, False
    for line in _lines(path, start):
        rows = _rows_in(line)
        if claim := _CLAIM.match(line):
            before, format_ = format_, int(claim[1])
            is_slip = before == _FORMAT and format_ in _ONE_BIT_OFF and all(rows)
            is_newer = format_ > _FORMAT and not is_slip
        yield from rows
    if is_newer:
        raise NewerBackup


def checksums(path: Path, end: int) -> set[int]:
    """Of the events before that byte whose lines are in good form."""
    found = set()
    for line in _lines(path, 0, end):
        try:
            found.add(checksum_of(_LINE.decode(line)[1:]))
        except ValueError:
            continue
    return found


def is_whole(row: Iterable[object]) -> bool:
    return is_readable(tuple(row))


def _lines(path: Path, start: int, end: float = float("inf")) -> Iterator[bytes]:
    if not path.exists():
        return
    with path.open("rb") as file:
        file.seek(start)
        for line in file:
            if start >= end:
                return
            start += len(line)
            if line.strip():
                yield line


def _rows_in(line: bytes) -> list[Row | None]:
    """An event outlives damage to its format, and to the break that parts it from the next."""
    try:
        return [_if_readable(_LINE.decode(line)[1:])]
    except ValueError:
        return [_row_of(fields) for fields in _START.split(line) if fields]


def _row_of(fields: bytes) -> Row | None:
    try:
        return _if_readable(_LINE.decode(b"[%d,%b" % (_FORMAT, fields))[1:])
    except ValueError:
        return None


def _if_readable(row: Row) -> Row | None:
    return row if is_readable(row) else None
