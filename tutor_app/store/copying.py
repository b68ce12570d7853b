"""Copying a file that may be large, from or to a drive that may be pulled out at any moment.

Trouble with the file being read raises `UnusableFile`, and with the one being written, `OSError`.
"""

import errno
import hashlib
import os
import shutil
import stat
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO

from curriculum.packs.manifest import DAMAGED, LINK, Member, unreadable
from curriculum.problems import Refusal, UnusableFile
from curriculum.storage.files import replacing
from curriculum.text.language import Text

type Meter = Callable[[int], None]
"""Told of each further number of bytes that is done."""
type Stage = Callable[[Text, int], Meter]
"""Told the name and the size of each part of the work as it begins."""

UNFINISHED = ".part"
_CHUNK, _CHUNKS_AHEAD = 2 << 20, 4
_SPARE_BYTES = 8 << 20
"""Left free, since students' progress must still fit."""


def unmetered(_: int) -> None:
    pass


def unstaged(_name: Text, _size: int) -> Meter:
    return unmetered


def size_of(path: Path) -> int:
    """Only an ordinary file has one: a link may lead off the drive, and a pipe never ends."""
    try:
        status = path.lstat()
    except OSError as error:
        raise unreadable(path, error) from None
    if not stat.S_ISREG(status.st_mode):
        raise UnusableFile(path, LINK)
    return status.st_size


def read_small(path: Path, limit: int) -> bytes:
    if size_of(path) > limit:
        raise UnusableFile(path, DAMAGED)
    return b"".join(_chunks(path))


def measure(path: Path, meter: Meter = unmetered) -> Member:
    with closing(_chunks(path)) as chunks:
        return _hashed(chunks, meter)


def put(data: bytes, path: Path) -> None:
    """The file gets its name only once the disk has given the same bytes back."""
    unfinished = path.with_name(path.name + UNFINISHED)
    discard(unfinished)
    with replacing(path, unfinished):
        with unfinished.open("xb") as file:
            file.write(data)
            _flush(file)
        read_back(unfinished, Member.of(data))


def copy_member(source: Path, target: Path, member: Member, meter: Meter) -> None:
    """Goes on from whatever the target holds already, and checks the whole as it does."""
    if size_of(source) != member.size:
        raise UnusableFile(source, DAMAGED)
    if target.is_symlink() or (target.exists() and target.stat().st_size > member.size):
        target.unlink()
    with target.open("ab") as file:
        done = target.stat().st_size
        # Left open by a failed write, the source would keep Windows from ejecting its drive.
        with closing(_chunks(source, done)) as rest:
            copied = _hashed(chain(_chunks(target), _written(rest, file)), meter)
        _flush(file)
    if copied.size < member.size:
        raise UnusableFile(source, DAMAGED)
    if copied != member:
        target.unlink()
        if not done:
            raise UnusableFile(source, DAMAGED)
        # A power cut can leave rubbish in the part that was there.
        copy_member(source, target, member, meter)


def read_back(path: Path, member: Member, meter: Meter = unmetered) -> None:
    """A worn or counterfeit drive accepts writes that it does not keep."""
    with suppress(UnusableFile):
        if measure(path, meter) == member:
            return
    path.unlink()
    reason = Text("isinya berbeda saat dibaca ulang", "it read back differently")
    raise OSError(errno.EIO, str(reason))


def discard(path: Path) -> None:
    """A folder loses its name first, so that half of one is never seen."""
    if path.is_dir() and not path.is_symlink():
        if path.suffix != UNFINISHED:
            doomed = path.with_name(path.name + UNFINISHED)
            discard(doomed)
            path = path.rename(doomed)
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(unwritable(folder, error)) from None


def unwritable(folder: Path, error: OSError) -> Text:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Text(
            f"{folder}: disk penuh. Kosongkan sebagian, lalu ulangi; tidak ada yang hilang.",
            f"{folder}: the disk is full. Free some space and run this again; nothing is lost.",
        )
    return Text(
        f"{folder} tidak dapat ditulisi ({error.strerror}). Pastikan disknya terpasang, sehat, dan "
        "tidak terkunci, lalu ulangi; tidak ada yang hilang.",
        f"{folder} cannot be written to ({error.strerror}). Check that its disk is plugged in, "
        "sound and not read-only, and run this again; nothing is lost.",
    )


def free_space(folder: Path) -> int | None:
    """None if the disk reports no size, as some shared folders and FUSE drives do."""
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return None
    return usage.free if usage.free or usage.total else None


def lack_of_space(folder: Path, size: int) -> Text | None:
    """Why so many more bytes must not be written there."""
    needed, free = size + _SPARE_BYTES, free_space(folder)
    return None if free is None or needed <= free else too_little_room(folder, needed, free)


def delivered_text(name: Text, *, is_new: bool) -> Text:
    if is_new:
        return Text(f"Ditulis dan dibaca ulang: {name.id}", f"Written and read back: {name.en}")
    return Text(f"Sudah ada dan utuh: {name.id}", f"Already there, and sound: {name.en}")


def too_little_room(folder: Path, needed: int, free: int) -> Text:
    needed, free = -(-needed // 10**6), free // 10**6
    return Text(
        f"{folder}: ruang tidak cukup; perlu {needed} MB, tersisa {free} MB. Kosongkan sebagian.",
        f"{folder}: not enough space; {needed} MB are needed and {free} MB are free. Free some.",
    )


def _chunks(path: Path, start: int = 0) -> Generator[bytes]:
    try:
        with path.open("rb") as file:
            file.seek(start)
            while chunk := file.read(_CHUNK):
                yield chunk
    except OSError as error:
        raise unreadable(path, error) from None


def _written(chunks: Iterable[bytes], file: IO[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        file.write(chunk)
        _release(file, file.tell() - len(chunk))
        yield chunk


def _hashed(chunks: Iterable[bytes], meter: Meter) -> Member:
    """The second core hashes one chunk while the next is being copied."""
    digest, size = hashlib.sha256(), 0
    with ThreadPoolExecutor(1) as hasher:
        waiting = deque[Future[None]]()
        for chunk in chunks:
            if waiting or len(chunk) == _CHUNK:
                waiting.append(hasher.submit(digest.update, chunk))
            else:  # A small file is not worth a thread.
                digest.update(chunk)
            if len(waiting) > _CHUNKS_AHEAD:
                waiting.popleft().result()
            size += len(chunk)
            meter(len(chunk))
    return Member(size, digest.hexdigest())


def _flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    _release(file, 0)


def _release(file: IO[bytes], start: int) -> None:
    """Linux starts writing these pages out, and forgets those that it has written.

    So the disk works during the copy and not after it, and a read-back reaches the disk itself.
    """
    if hasattr(os, "posix_fadvise"):
        with suppress(OSError):
            os.posix_fadvise(file.fileno(), start, 0, os.POSIX_FADV_DONTNEED)
