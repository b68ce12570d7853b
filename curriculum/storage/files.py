"""Writing a file so that a power cut leaves the old one or the new one, never half of either."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.text.language import Text

_RETRIES = 50 if sys.platform == "win32" else 0
"""Of a rename, a tenth of a second apart. Windows' virus scanners hold new files open."""


@contextmanager
def replacing(path: Path, unfinished: Path | None = None) -> Iterator[Path]:
    """Yields a path to write at. The file takes its real name only once it is whole on the disk."""
    unfinished = unfinished or path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        unfinished.unlink(missing_ok=True)
        yield unfinished
        flush(unfinished)
        rename(unfinished, path)
    except BaseException:
        with suppress(OSError):
            unfinished.unlink()
        raise


def save(data: bytes, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as unfinished:
            unfinished.write_bytes(data)
    except OSError as error:
        raise unwritable(path, error) from None


def append(data: bytes, path: Path) -> None:
    """A power cut may leave the last piece cut off, but nothing before it."""
    try:
        with path.open("ab") as file:
            file.write(data)
        flush(path)
    except OSError as error:
        raise unwritable(path, error) from None


def rename(unfinished: Path, path: Path) -> None:
    for retries_left in range(_RETRIES, -1, -1):
        try:
            unfinished.replace(path)
            break
        except PermissionError:
            if not retries_left:
                raise
            time.sleep(0.1)
    flush_folder(path.parent)


def flush(path: Path) -> None:
    # Windows flushes only a file that is open for writing.
    with path.open("r+b" if sys.platform == "win32" else "rb") as file:
        os.fsync(file.fileno())


def flush_folder(folder: Path) -> None:
    """Makes its names survive a power cut. Windows cannot open a folder, and has no need to."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise
    finally:
        os.close(descriptor)


def unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(
        Text(
            f"{path} tidak dapat ditulis ({error.strerror}). Tutup program lain yang memakainya, "
            "lalu periksa foldernya dan ruang disk.",
            f"{path} cannot be written ({error.strerror}). Close any program that is using it, "
            "and check its folder and the disk's space.",
        )
    )
