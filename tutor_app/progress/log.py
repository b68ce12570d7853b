"""The log of events on this laptop, which is only ever added to, and mends itself.

Every write also goes to the backup, under the database's lock. Whatever the backup holds beyond
the point that the database knows of is read back in, so a new, empty database restores itself.
Where the two copies differ, a row's checksum says which of them is right.
"""

import json
import os
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Collection, Container
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from curriculum.problems import Refusal
from curriculum.storage.home import home
from curriculum.text.language import Text
from tutor_app.progress import backup, mending, table, wording
from tutor_app.progress.events import Event
from tutor_app.progress.rows import Row
from tutor_app.progress.schema import Database, is_current, is_newer, migrate

_PATIENCE = 30
"""Seconds to wait for another copy of the tutor, which may be restoring the whole log."""
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


class Mark(NamedTuple):
    """A point in the order in which this laptop stored its events: a row, and the event in it."""

    row: int
    id: str


START = Mark(0, "")


class Log:
    """Each call opens the file anew, so any thread, and a second copy of the tutor, may use it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "progress.db"
        self._backup = self.path.with_suffix(".backup.jsonl")
        self._news: list[Text] = []
        self._waiting, self._turn = deque[Event](), threading.Lock()
        self._use(self._prepare)

    def append(self, event: Event) -> Event:
        """The event with its counter. It is on disk when this returns."""

        def write(db: Database) -> Event:
            latest = table.select(db, "order by counter desc limit 1")
            counted = replace(event, counter=latest[0][1] + 1 if latest else 1)
            table.insert(db, [row_of(counted)])
            return counted

        return self._use(lambda db: self._writing(db, write))

    def save(self, *events: Event) -> None:
        """Append them. What the disk refuses waits, and goes first at the next call."""
        with self._turn:
            self._waiting += events
            while self._waiting:
                self.append(self._waiting[0])
                self._waiting.popleft()

    @property
    def unsaved(self) -> int:
        """How many events are waiting."""
        return len(self._waiting)

    def absorb(self, events: Collection[Event]) -> None:
        """Take in another laptop's events: a union, so order and repetition make no difference."""
        self.absorb_rows([row_of(event) for event in events])

    def absorb_rows(self, rows: Collection[Row]) -> int:
        """The same, for events as they are stored. Returns how many were new."""

        def write(db: Database) -> int:
            before = table.last_row(db)
            table.make_room(db)
            table.insert(db, rows)
            return table.last_row(db) - before

        return self._use(lambda db: self._writing(db, write))

    def has(self, mark: Mark) -> bool:
        """Not if the log has since been restored with its rows in another order."""
        query = "select 1 from events where rowid = ? and id = ?"
        return mark == START or self._use(lambda db: bool(db.execute(query, mark).fetchone()))

    def since(self, mark: Mark, *, without: Container[str]) -> tuple[list[Row], Mark]:
        """What was stored after the mark, less these ids, and the mark at its end."""

        def read(db: Database) -> tuple[list[Row], Mark]:
            last = db.execute("select rowid, id from events order by rowid desc limit 1").fetchone()
            end = Mark(*last) if last else START
            query = "select rowid, id from events where rowid > ? and rowid <= ?"
            stored = db.execute(query, [mark.row, end.row])
            wanted = json.dumps([row for row, id_ in stored if id_ not in without])
            rows = table.select(db, "where rowid in (select value from json_each(?))", [wanted])
            return rows, end

        return self._use(read)

    def of_kinds(self, kinds: Collection[str]) -> list[Event]:
        return self._select("kind", kinds, after=0)

    def of_profiles(self, profiles: Collection[str], *, after: int = 0) -> list[Event]:
        """In order. `after` leaves out the events with that counter or a lower one."""
        return self._select("profile", profiles, after)

    def examine(self) -> None:
        """Read all of both copies, and mend either from the other while it is still whole."""
        self._use(table.check_pages)
        if not self._use(self._copies_agree):
            self._use(lambda db: self._writing(db, self._reconcile))

    def news(self) -> list[Text]:
        """What was mended since the last call, for the student to be told."""
        news, self._news = self._news, []
        return news

    def _select(self, column: str, values: Collection[str], after: int) -> list[Event]:
        # With nothing to leave out, the plus sign steers SQLite to the column's own index.
        counter, chosen = ("counter", f"+{column}") if after else ("+counter", column)
        clauses = (
            f"where {counter} > ? and {chosen} in (select value from json_each(?)) "
            "order by +counter, id"
        )
        given = [after, json.dumps(list(values))]
        return [event_of(row) for row in self._use(lambda db: table.select(db, clauses, given))]

    def _prepare(self, db: Database, damaged: Path | None = None) -> None:
        if is_newer(db):
            raise self._refusal(wording.NEWER)
        if damaged or not is_current(db):
            # The lock comes first, or two copies starting together would both migrate.
            db.execute("begin immediate")
            is_empty = not db.table("events").exists()
            migrate(db)
            news = mending.refill(db, self._backup, damaged) if is_empty or damaged else []
            db.commit()
            self._news += news
        table.check_columns(db)

    def _copies_agree(self, db: Database) -> bool:
        last_row, size = mending.backed_up(db)
        if (last_row, size) != (table.last_row(db), backup.size_of(self._backup)):
            return False
        return table.checksums(db, last_row) == backup.checksums(self._backup, size)

    def _reconcile(self, db: Database) -> None:
        """Raises unless the database is whole, and then brings the backup into line with it."""
        if None in table.checksums(db, table.last_row(db)):
            mending.vouch_for_earlier_rows(db, self._backup)
        if mending.mend_backup(db, self._backup):
            self._news.append(wording.BACKUP_REWRITTEN)

    def _writing[T](self, db: Database, write: Callable[[Database], T]) -> T:
        db.execute("begin immediate")
        self._catch_up(db)
        result = write(db)
        mending.add_to_backup(db, self._backup, after=mending.backed_up(db)[0])
        mending.note_backed_up(db, self._backup)
        db.commit()
        return result

    def _catch_up(self, db: Database) -> None:
        """Take in what only the backup has. One that has shrunk is given everything again."""
        last_row, known = mending.backed_up(db)
        size = backup.size_of(self._backup)
        if size < known:
            db.execute("update backup set last_row = 0")
        elif size > known:
            was_whole = table.last_row(db) == last_row
            table.insert(db, backup.read_rows(self._backup, known))
            if was_whole:
                mending.note_backed_up(db, self._backup)

    def _use[T](self, work: Callable[[Database], T]) -> T:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch()
            file = self.path.stat().st_ino
            try:
                return self._opened(work)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not self._is_damage(error):
                    raise
            self._restore(file)
            return self._opened(work)
        except backup.NewerBackup:
            raise self._refusal(wording.NEWER) from None
        except (OSError, sqlite3.DatabaseError) as error:
            raise self._refusal(wording.unwritable(error)) from None

    def _opened[T](self, work: Callable[[Database], T]) -> T:
        with closing(sqlite3.connect(self.path, timeout=_PATIENCE)) as connection:
            db = Database(connection, execute_plugins=False)
            # School power fails: EXTRA also syncs the folder once the journal is gone.
            db.execute("pragma synchronous = extra")
            return work(db)

    def _is_damage(self, error: Exception) -> bool:
        """An error with no code of SQLite's is ours, or about text that could not be decoded."""
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code == sqlite3.SQLITE_READONLY:
            # One byte of the file's header can forbid writing too.
            return os.access(self.path, os.W_OK)
        return code & 0xFF in _DAMAGE

    def _restore(self, damaged_file: int) -> None:
        """Set the damaged file aside, unless another copy of the tutor just has, and start anew."""
        aside = mending.aside_name(self.path)
        with suppress(FileNotFoundError):
            if self.path.stat().st_ino == damaged_file and self.path.stat().st_size:
                self.path.rename(aside)
        self._opened(lambda db: self._prepare(db, aside if aside.exists() else None))

    def _refusal(self, cause: Text) -> Refusal:
        return Refusal(Text(f"{cause.id} ({self.path})", f"{cause.en} ({self.path})"))


def row_of(event: Event) -> Row:
    head = event.id, event.counter, event.clock, event.profile, event.kind
    details = json.dumps(event.details, separators=(",", ":"))
    return *head, event.item_id, event.item_revision, details


def event_of(row: Row, parse: Callable[[str], Any] = json.loads) -> Event:
    id_, counter, clock, profile, kind, item, revision, details = row
    return Event(profile or "", kind, parse(details), item, revision, id_, clock, counter)
