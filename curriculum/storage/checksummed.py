"""Small JSON files that show when they have decayed, and the spare copy that then stands in.

The checksum is one more field, which an earlier Pandu ignores, and leaves out when it writes.
"""

import json
import re
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.storage.files import save

_CHECKSUM = re.compile(rb'(.*), "checksum": "(\d+)/(\d+)/([0-9a-f]{8})"\}', re.DOTALL)
"""What it covers; then the format, the length and the CRC-32 of that."""


def stamped(data: bytes) -> bytes:
    """What `versioned.dumps` gave, with its checksum."""
    body, version = data.removesuffix(b"}").rstrip(), json.loads(data)["format"]
    return b'%b, "checksum": "%d/%d/%08x"}' % (body, version, len(body), zlib.crc32(body))


def is_whole(data: bytes) -> bool:
    """Decay flips bits and keeps the length. Any other change is somebody's edit, and stands."""
    try:
        version = int(json.loads(data)["format"])
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return False
    if (found := _CHECKSUM.fullmatch(data)) is None:
        return True
    is_edited = int(found[3]) != len(found[1]) or (int(found[2]) ^ version).bit_count() > 1
    return is_edited or int(found[4], 16) == zlib.crc32(found[1])


def save_twice(data: bytes, path: Path, write: Callable[[bytes, Path], None] = save) -> None:
    """What `versioned.dumps` gave, stamped, and then its spare."""
    write(data := stamped(data), path)
    _keep_spare(data, path)


def read(path: Path) -> bytes:
    """The file, or its spare if only that is whole. A file that was deleted stays so."""
    data = path.read_bytes()
    return data if is_whole(data) else _whole_spare(path) or data


def has_decayed(path: Path) -> bool:
    try:
        return not is_whole(path.read_bytes())
    except OSError:
        return False


def needs_mending(path: Path) -> bool:
    return has_decayed(path) or has_decayed(_spare_of(path))


def mend(path: Path) -> bool:
    """Writes a damaged copy again from the whole one. Returns whether it did."""
    spare = _spare_of(path)
    with suppress(OSError):
        if has_decayed(path) and (whole := _whole_spare(path)):
            save(whole, path)
            shutil.copymode(spare, path)
            return True
        if has_decayed(spare) and is_whole(data := path.read_bytes()):
            _keep_spare(data, path)
            return True
    return False


def _spare_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.spare")


def _keep_spare(data: bytes, path: Path) -> None:
    """A disk with no room for it does without, which is better than one that is out of date."""
    spare = _spare_of(path)
    with suppress(OSError):
        try:
            save(data, spare)
        except Refusal:
            spare.unlink(missing_ok=True)
        shutil.copymode(path, spare)


def _whole_spare(path: Path) -> bytes | None:
    with suppress(OSError):
        if is_whole(data := _spare_of(path).read_bytes()):
            return data
    return None
