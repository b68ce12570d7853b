"""Keeping the database and its backup in step, and making either whole again from the other."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from curriculum.storage.files import replacing
from curriculum.text.language import Text
from tutor_app.progress import backup, table, wording
from tutor_app.progress.rows import Row, is_readable, is_sound
from tutor_app.progress.schema import Database

_LINES_AT_ONCE = 1_000


def refill(db: Database, copy: Path, damaged: Path | None) -> list[Text]:
    """Fills a new database, and returns what there is to tell.

    Each event comes from the best that is left of it: a row of the damaged file that its checksum
    vouches for, then a line of the backup, then any row that can still be read.
    """
    if not (damaged or backup.size_of(copy)):
        return []
    table.make_room(db)
    table.insert(db, _salvaged(damaged, vouched=True))
    held = {id_ for (id_,) in db.execute("select id from events")}
    ids, spoilt, odd = set[str](), 0, list[Row]()

    def sound_lines() -> Iterator[Row]:
        nonlocal spoilt
        for row in backup.read_lines(copy):
            if row is None:
                spoilt += 1
                continue
            ids.add(row[0])
            if row[0] in held:
                continue
            if is_sound(row):
                yield row
            else:
                odd.append(row)

    (table.insert_unless_held if held else table.insert)(db, sound_lines())
    table.insert_unless_held(db, filter(is_readable, _salvaged(damaged, vouched=False)))
    table.insert_unless_held(db, odd)
    mend_backup(db, copy)
    outcome = wording.RESTORED if ids else wording.NO_BACKUP
    is_short = not ids or (spoilt > 0 and table.last_row(db) < len(ids) + spoilt)
    told = wording.set_aside(damaged, outcome) if damaged else outcome
    return [told, *[wording.MAY_BE_LOST] * is_short]


def mend_backup(db: Database, copy: Path) -> bool:
    """Writes it again if it differs from the database, which is whole. Returns whether it did."""
    held = backup.checksums(copy, backup.size_of(copy))
    differs = held != {checksum for (checksum,) in db.execute("select checksum from events")}
    if differs:
        table.insert_unless_held(db, backup.read_rows(copy, 0))
        with replacing(copy) as unfinished:
            add_to_backup(db, unfinished, after=0)
            with suppress(FileNotFoundError):
                copy.rename(aside_name(copy))
    note_backed_up(db, copy)
    return differs


def vouch_for_earlier_rows(db: Database, copy: Path) -> None:
    """Gives a checksum to the rows of an earlier release, unless the backup's look more right."""
    held = backup.checksums(copy, backup.size_of(copy))
    table.add_checksums(db, only=held)
    if unsettled := {row[0]: row for row in table.select(db, "where checksum is null")}:
        lines = (line for line in backup.read_rows(copy, 0) if line[0] in unsettled)
        rivals = [(_words(unsettled[line[0]]), _words(line)) for line in lines]
        if rivals and _backup_is_likelier(rivals, copy):
            raise table.Damaged
        table.add_checksums(db)


def add_to_backup(db: Database, copy: Path, *, after: int) -> None:
    lines = f"coalesce(group_concat({backup.line_in_sql(table.COLUMNS)}, ''), '')"
    query = f"select {lines} from events where rowid > ? and rowid <= ?"
    spans = ((at, at + _LINES_AT_ONCE) for at in range(after, table.last_row(db), _LINES_AT_ONCE))
    backup.add_lines(copy, (db.execute(query, span).fetchall()[0][0] for span in spans))


def backed_up(db: Database) -> tuple[int, int]:
    """The last row that the backup is known to hold, and its length in bytes."""
    match db.execute("select last_row, size from backup").fetchall():
        case [(int(last_row), int(size))] if 0 <= last_row <= table.last_row(db) and size >= 0:
            return last_row, size
    raise table.Damaged


def note_backed_up(db: Database, copy: Path) -> None:
    marks = [table.last_row(db), backup.size_of(copy)]
    db.execute("update backup set last_row = ?, size = ?", marks)


def aside_name(path: Path) -> Path:
    names = (path.with_suffix(f".damaged-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def _backup_is_likelier(rivals: list[tuple[Counter[str], Counter[str]]], copy: Path) -> bool:
    """Ids and names recur from event to event, and a flipped bit makes a word that does not."""
    ours, theirs = Counter[str](), Counter[str]()
    for row, line in rivals:
        ours += row - line
        theirs += line - row
    disputed = {*ours, *theirs}
    words = (word for line in backup.read_rows(copy, 0) for word in _words(line))
    seen = Counter(word for word in words if word in disputed)
    seen.subtract(theirs.keys())
    return min((seen[w] for w in theirs), default=0) > min((seen[w] for w in ours), default=0)


def _words(row: Row) -> Counter[str]:
    return Counter(re.findall(r"\w+", " ".join(map(str, row))))


def _salvaged(damaged: Path | None, *, vouched: bool) -> Iterator[Row]:
    rows = table.salvage(damaged) if damaged else ()
    return (row for row, is_vouched in rows if is_vouched is vouched)
