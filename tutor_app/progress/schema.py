"""The tables of progress.db, as named migrations."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def _hidden(*modules: str) -> Iterator[None]:
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


# sqlite-utils imports these wherever they are installed, only to learn their number types. That
# would cost the first screen half of its second, and the model some of its memory.
with _hidden("numpy", "pandas"):
    from sqlite_utils import Database, Migrations

__all__ = ["Database", "is_current", "is_newer", "migrate", "migrations"]

migrations = Migrations("progress")


# Released migrations are never edited or renamed. A change to the schema is a new one, below.
@migrations(name="001_events")
def _create_events(db: Database) -> None:
    events = db.table("events")
    columns = {
        "id": str,
        "counter": int,
        "clock": str,
        "profile": str,
        "kind": str,
        "item_id": str,
        "item_revision": str,
        "details": str,
    }
    events.create(columns, pk="id", not_null={"id", "counter", "clock", "kind", "details"})
    events.create_index(["counter"])
    for change in ("update", "delete"):
        db.execute(
            f"create trigger events_no_{change} before {change} on events "
            "begin select raise(abort, 'events are append-only'); end"
        )


@migrations(name="002_profiles")
def _index_profiles(db: Database) -> None:
    db.table("events").create_index(["profile"])
    db.table("events").create_index(["kind"])


@migrations(name="003_backup")
def _track_backup(db: Database) -> None:
    """How far the backup is known to go: the last row that it holds, and its length in bytes."""
    db.table("backup").insert({"last_row": 0, "size": 0})


def migrate(db: Database) -> None:
    if not (applied := _applied(db)) <= _known():
        raise sqlite3.DatabaseError("a migration's name is damaged")
    if applied != _known():
        migrations.apply(db)
    if not _has_checksums(db):
        _add_checksums(db)


def is_current(db: Database) -> bool:
    return _applied(db) == _known() and _has_checksums(db)


def is_newer(db: Database) -> bool:
    """It has every migration that we know, and more. A name in place of ours is only damage."""
    return _known() < _applied(db)


@cache
def _known() -> set[str]:
    return {migration.name for migration in migrations.pending(Database(memory=True))}


def _applied(db: Database) -> set[str]:
    """By SQL, so that a damaged table raises SQLite's error and no other."""
    if not db.table("_sqlite_migrations").exists():
        return set()
    query = "select name from _sqlite_migrations where migration_set = ?"
    return {name for (name,) in db.execute(query, [migrations.name])}


def _has_checksums(db: Database) -> bool:
    return "checksum" in (column.name for column in db.table("events").columns)


def _add_checksums(db: Database) -> None:
    """Not a named migration, which an earlier Pandu would refuse. It can do without the column."""
    fields = ", ".join(f'"{column.name}"' for column in db.table("events").columns)
    db.execute("alter table events add column checksum integer")
    db.execute("drop trigger events_no_update")
    db.execute(
        f"create trigger events_no_update before update of {fields} on events "
        "begin select raise(abort, 'events are append-only'); end"
    )
