"""Making the laptop's events and the drive's the same set, by adding to each.

Reading the whole drive would always do. A memo of the last visit only saves that time: it says
which batches the log holds, and up to which row the log is in those batches. Whenever it does not
fit both the drive and the log, it is not used.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from curriculum.problems import Refusal, UnusableFile
from curriculum.storage import versioned
from curriculum.storage.home import home
from curriculum.text.language import Text
from tutor_app.collector import uncollected
from tutor_app.progress.log import START, Log, Mark
from tutor_app.progress.rows import Row
from tutor_app.store.copying import Meter, put, size_of, unmetered, unwritable
from tutor_app.sync.batches import (
    BATCH,
    ENDING,
    DamagedBatch,
    is_unchanged,
    look_of,
    read_batch,
    write_batch,
)
from tutor_app.sync.folder import Drive

_DRIVES_REMEMBERED = 6
_AT_ONCE = 100_000
"""Events in one transaction. It bounds the memory that a new laptop's first sync takes."""
_SPOT_CHECK, _COST_OF_A_FILE = 4 << 20, 16 << 10
"""Bytes of remembered batches that one visit hashes again, and the least that a file counts for."""
_NOT_LEFT = Text(
    "Hasil belajar dari laptop ini belum tersalin ke flashdisk.",
    "This laptop's progress has not been copied to the drive.",
)


@dataclass(slots=True)
class Exchange:
    taken: int = 0
    left: int = 0
    problems: list[Text] = field(default_factory=list)


class _Memo(NamedTuple):
    batches: frozenset[str]
    mark: Mark


@dataclass(frozen=True, slots=True)
class _Stored:
    memos: list[_Memo]


def exchange(drive: Drive, log: Log, begin: Callable[[int], Meter] | None = None) -> Exchange:
    """Trouble on one side does not stop the other. `begin` is told how many batches there are."""
    result, memos = Exchange(), _load_memos()
    present = {look_of(path): path for path in drive.files(drive.progress, ENDING)}
    remembered = present.keys() & {look for memo in memos for look in memo.batches}
    unchanged = present.keys() - _spoilt({look: present[look] for look in remembered})
    fitting = (memo for memo in memos if memo.batches <= unchanged and log.has(memo.mark))
    memo = max(fitting, key=lambda memo: len(memo.batches), default=_Memo(frozenset(), START))
    unread = {look: path for look, path in present.items() if look not in memo.batches}
    meter = begin(len(unread)) if begin and unread else unmetered
    read, on_drive = _take(unread, drive, log, result, meter)
    outgoing, mark = log.since(memo.mark, without=on_drive)
    if not log.has(memo.mark):
        # The log has just mended itself, so the memo no longer fits it.
        again = exchange(drive, log, begin)
        problems = list(dict.fromkeys([*result.problems, *again.problems]))
        return Exchange(result.taken + again.taken, again.left, problems)
    written = set()
    try:
        for rows in batched(outgoing, BATCH):
            drive.prepare()
            written.add(look_of(write_batch(rows, drive.progress)))
            result.left += len(rows)
    except OSError as error:
        drive.check()
        cause = unwritable(drive.root.parent, error)
        result.problems.append(Text(f"{_NOT_LEFT.id} {cause.id}", f"{_NOT_LEFT.en} {cause.en}"))
    else:
        if read is not None and (new := _Memo(memo.batches | read | written, mark)) != memo:
            _save_memos([new, *(other for other in memos if other != memo)])
    return result


def _spoilt(batches: dict[str, Path]) -> set[str]:
    """Those that have decayed without a change of look.

    A school's whole drive would take seconds through a USB port, so each visit draws a share by
    lot. The class report reads them all, and has the laptops read any damaged one again.
    """
    spoilt, allowance = set(), _SPOT_CHECK
    for look, path in random.sample(list(batches.items()), len(batches)):
        if allowance <= 0:
            break
        if is_unchanged(path):
            allowance -= max(size_of(path), _COST_OF_A_FILE)
        else:
            spoilt.add(look)
    return spoilt


@uncollected()
def _take(
    unread: dict[str, Path], drive: Drive, log: Log, result: Exchange, meter: Meter
) -> tuple[set[str] | None, set[str]]:
    """The batches that the log now holds, or None if it refused them, and their events' ids."""
    read, ids, rows = set[str](), set[str](), list[Row]()
    refusal = None
    for number, (look, path) in enumerate(unread.items(), start=1):
        if (fresh := _rows_of(path, drive, result.problems)) is not None:
            read.add(look)
            ids.update(row[0] for row in fresh)
            rows += fresh
        if rows and (len(rows) >= _AT_ONCE or number == len(unread)):
            try:
                result.taken += log.absorb_rows(rows)
            except Refusal as error:
                refusal = error
            rows = []
        meter(1)
    if refusal:
        result.problems.append(refusal.message)
    return (None if refusal else read), ids


def _rows_of(path: Path, drive: Drive, problems: list[Text]) -> list[Row] | None:
    try:
        batch = read_batch(path)
    except UnusableFile as refusal:
        drive.check()
        problems.append(refusal.message)
        # Whoever holds its events will miss it, and write them again.
        if isinstance(refusal, DamagedBatch):
            with suppress(OSError):
                path.replace(path.with_name(f"{path.name}.damaged"))
        return None
    problems += filter(None, [batch.problem])
    return batch.rows


def _memo_path() -> Path:
    return home() / "drives.json"


def _load_memos() -> list[_Memo]:
    with suppress(OSError, ValueError, versioned.NewerFormat):
        return versioned.loads(_memo_path().read_bytes(), _Stored, _memo_path()).memos
    return []


def _save_memos(memos: list[_Memo]) -> None:
    stored = [(sorted(memo.batches), memo.mark) for memo in memos[:_DRIVES_REMEMBERED]]
    with suppress(OSError):
        put(versioned.dumps({"memos": stored}, indent=None), _memo_path())
