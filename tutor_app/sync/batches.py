"""A batch: some events in one file on the drive, named by its hash and never changed.

No file belongs to a laptop, so laptops that were cloned from one disk cannot overwrite each other.
"""

import gzip
import hashlib
import json
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from curriculum.problems import UnusableFile
from curriculum.storage import versioned
from curriculum.text.language import Text
from tutor_app.progress.rows import Row, has_sound_values, is_row
from tutor_app.store.copying import put, read_small

ENDING = ".json.gz"
BATCH = 10_000
"""The most events in one file, and so the most that one bad sector can hold up."""

_FORMAT = 1
_MAX_BYTES = 64 << 20
_DAMAGED = Text(
    "berkas hasil belajar ini rusak, jadi dilewati. Laptop asalnya akan menulisnya lagi saat "
    "sinkron berikutnya.",
    "this progress file is damaged, and is passed over. The laptop that it came from will write "
    "it again at its next sync.",
)


class DamagedBatch(UnusableFile):
    pass


@dataclass(frozen=True, slots=True)
class Batch:
    rows: list[Row]
    problem: Text | None
    """About the events that made no sense, which are not among the rows."""


@dataclass(frozen=True, slots=True)
class _Stored:
    events: list[Any]
    """Each is checked alone, so that one bad event costs no other."""


class _Typed(msgspec.Struct):
    format: Literal[1]
    events: list[Row]


def write_batch(rows: Sequence[Row], folder: Path) -> Path:
    text = json.dumps({"format": _FORMAT, "events": rows}, separators=(",", ":"))
    data = gzip.compress(text.encode(), compresslevel=3, mtime=0)
    put(data, path := folder / _name(data))
    return path


def read_batch(path: Path) -> Batch:
    data = read_small(path, _MAX_BYTES)
    try:
        events = _events_in(zlib.decompressobj(wbits=31).decompress(data, _MAX_BYTES), path)
    except (zlib.error, ValueError, RecursionError):
        raise DamagedBatch(path, _DAMAGED) from None
    if path.name != _name(data):
        raise DamagedBatch(path, _DAMAGED)
    rows = [row for row in events if row and has_sound_values(row)]
    if not (odd := len(events) - len(rows)):
        return Batch(rows, None)
    cause = Text(f"{odd} catatan tidak sah dilewati.", f"malformed events passed over: {odd}.")
    return Batch(rows, UnusableFile(path, cause).message)


def is_unchanged(path: Path) -> bool:
    """It still has the hash that it is named by. This is far quicker than reading its events."""
    try:
        return path.name == _name(read_small(path, _MAX_BYTES))
    except UnusableFile:
        return False


def look_of(path: Path) -> str:
    """A file's time decides nothing, except that a batch is worth reading again."""
    try:
        status = path.lstat()
    except OSError:
        return path.name
    # FAT keeps times to two seconds.
    return f"{path.name} {status.st_size} {int(status.st_mtime) // 2}"


def have_read_again(path: Path) -> None:
    """Changes its look, which laptops of every release heed. A locked drive stays as it is."""
    with suppress(OSError):
        status = path.lstat()
        os.utime(path, (status.st_atime, status.st_mtime + 4))


def _events_in(text: bytes, path: Path) -> Sequence[Row | None]:
    """None stands for one that is no row. Most batches have none, and are typed in one step."""
    try:
        return msgspec.json.decode(text, type=_Typed).events
    except msgspec.ValidationError:
        stored = versioned.checked(msgspec.json.decode(text), _Stored, path, newest=_FORMAT)
        return [tuple(event) if is_row(event) else None for event in stored.events]


def _name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24] + ENDING
