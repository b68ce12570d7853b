"""The table of events in an open database. Each row is checked as it is read."""

import sqlite3
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import batched
from pathlib import Path
from typing import Any

from tutor_app.progress.rows import Row, checksum_of, is_sound
from tutor_app.progress.schema import Database

COLUMNS = "id, counter, clock, profile, kind, item_id, item_revision, details"
_TYPES = ["TEXT", "INTEGER", *["TEXT"] * 6, "INTEGER"]
_INSERT = f"insert or ignore into events ({COLUMNS}, checksum)"
_IN_A_STATEMENT = 100
"""Rows. A school's are inserted a fifth faster than with a statement for each."""
_AT_ONCE = 5_000
"""Rows in one read of a whole table. A student's answer can be saved between two reads."""


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


def select(db: Database, clauses: str, values: Sequence[object] = ()) -> list[Row]:
    stored = db.execute(f"select {COLUMNS}, checksum from events {clauses}", values).fetchall()
    return [_checked(row[:-1], row[-1]) for row in stored]


def insert(db: Database, rows: Iterable[Row]) -> None:
    for some in batched(rows, _IN_A_STATEMENT):
        values: list[object] = []
        for row in some:
            values += row
            values.append(checksum_of(row))
        places = ",".join(["(?,?,?,?,?,?,?,?,?)"] * len(some))
        db.conn.execute(f"{_INSERT} values {places}", values)


def insert_unless_held(db: Database, rows: Iterable[Row]) -> None:
    """For rows from a damaged file, where an id may have changed and the rest has not."""
    query = f"""
        with given ({COLUMNS}, checksum) as (values (?,?,?,?,?,?,?,?,?))
        {_INSERT} select * from given
        where not exists (select 1 from events where id = given.id) and not exists (
            select 1 from events where counter = given.counter
            and (clock, details, item_id) is (given.clock, given.details, given.item_id)
            and +profile is given.profile and +kind = given.kind
        )
    """
    db.conn.executemany(query, map(_with_checksum, rows))


def make_room(db: Database) -> None:
    """For a large insertion. Ids are random, so it touches all of their index."""
    db.execute("pragma cache_size = -65536")


def last_row(db: Database) -> int:
    return int(db.execute("select coalesce(max(rowid), 0) from events").fetchone()[0])


def check_columns(db: Database) -> None:
    """A column whose type is misspelt would quietly change the values that are put in it."""
    columns = db.execute("select name, upper(type) from pragma_table_info('events')").fetchall()
    if columns != list(zip([*COLUMNS.split(", "), "checksum"], _TYPES, strict=True)):
        raise Damaged


def check_pages(db: Database) -> None:
    """Indexes too, since an entry that has changed would hide its event."""
    if db.execute("pragma integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged


def checksums(db: Database, last: int) -> set[int | None]:
    """Of the rows up to that one. None stands for those that have no checksum yet."""
    found: set[int | None] = set()
    query = f"select {COLUMNS}, checksum from events where rowid > ? and rowid <= ?"
    for start in range(0, last, _AT_ONCE):
        for row in db.execute(query, [start, min(start + _AT_ONCE, last)]).fetchall():
            _checked(row[:-1], row[-1])
            found.add(row[-1])
    return found


def add_checksums(db: Database, only: Container[int] | None = None) -> None:
    """To the rows that have none. With `only`, to those whose checksum is among these."""

    def wanted(*row: Any) -> int | None:
        checksum = checksum_of(row)
        return checksum if only is None or checksum in only else None

    db.conn.create_function("wanted", 8, wanted)
    db.execute(f"update events set checksum = wanted({COLUMNS}) where checksum is null")


def salvage(damaged: Path) -> Iterator[tuple[Row, bool]]:
    """The rows before and after the damage, each with whether its checksum vouches for it."""
    for order in ("asc", "desc"):
        with (
            suppress(sqlite3.DatabaseError, UnicodeError),
            closing(sqlite3.connect(damaged)) as connection,
        ):
            connection.text_factory = lambda text: text.decode(errors="replace")
            for row in connection.execute(f"select * from events order by rowid {order}"):
                yield row[:8], row[8:] == (checksum_of(row[:8]),)
            return


def _with_checksum(row: Row) -> tuple[object, ...]:
    return *row, checksum_of(row)


def _checked(row: Row, checksum: int | None) -> Row:
    if not (is_sound(row) if checksum is None else checksum == checksum_of(row)):
        raise Damaged
    return row
