"""The .pandu file: a ZIP archive of a manifest, its signature, items, notes and pictures.

It is never unpacked to a disk. Members are read into memory, no further than their signed sizes.
"""

import base64
import hashlib
import json
import re
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.manifest import (
    DAMAGED,
    MANIFEST,
    MAX_MANIFEST_BYTES,
    SIGNATURE,
    Kind,
    Manifest,
    Member,
    check_name,
    read_manifest,
    unreadable,
)
from curriculum.problems import UnusableFile
from curriculum.text.language import Text

SUFFIX = ".pandu"
DOCUMENT = "document.json"

_MAX_BYTES = 200 << 20
"""Packed or unpacked. A laptop holds a pack in memory while it reads it."""
_MAX_MEMBERS = 20_000
_ITEMS, _NOTES = "items.jsonl", "notes.jsonl"
_PICTURE_TYPE = "(png|jpe?g|gif|bmp|webp|tiff|emf|wmf)"
_PICTURE_URI = re.compile(rf"data:image/{_PICTURE_TYPE};base64,(.+)")
_PICTURE_NAME = re.compile(rf"pictures/\w+\.{_PICTURE_TYPE}")
_CHECKSUM_LENGTH = 64

_TOO_LARGE = Text(
    "terlalu besar: batas sebuah paket 200 MB setelah dibuka dan 20.000 gambar. Bagi paketnya.",
    "too large: the limit for a pack is 200 MB unpacked and 20,000 pictures. Split the pack.",
)
_NOT_A_PACK = Text(
    "ini bukan paket Pandu yang utuh: berkasnya terpotong, rusak, atau berjenis lain. "
    "Salin lagi, atau buat dengan `pandu pack build`.",
    "this is not a whole Pandu pack: it is cut off, damaged or another kind of file. "
    "Copy it again, or make it with `pandu pack build`.",
)


@dataclass(frozen=True, slots=True)
class Archive:
    """One whose every byte has been checked."""

    source: Path
    manifest: Manifest
    data: bytes
    members: Mapping[str, bytes]

    def items(self) -> list[Item]:
        pictures = {
            name: f"data:image/{found[1]};base64,{base64.b64encode(data).decode()}"
            for name, data in self.members.items()
            if (found := _PICTURE_NAME.fullmatch(name))
        }
        return self._records(_ITEMS, lambda r: _item(r, pictures), self.manifest.release.items)

    def notes(self) -> list[Note]:
        return self._records(_NOTES, Note.from_record, self.manifest.release.notes)

    def _records[T: (Item, Note)](self, name: str, read: Callable[[Any], T], count: int) -> list[T]:
        try:
            records = [read(json.loads(line)) for line in self.members.get(name, b"").splitlines()]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise UnusableFile(self.source, _faulty(name)) from None
        if not len({record.id for record in records}) == len(records) == count:
            raise UnusableFile(self.source, _faulty(name))
        return records


def picture_member(uri: str) -> tuple[str, bytes] | None:
    """None for what a pack does not carry, such as SVG, which can hold scripts."""
    if (found := _PICTURE_URI.fullmatch(uri)) is None:
        return None
    try:
        data = base64.b64decode(found[2], validate=True)
    except ValueError:
        return None
    return f"pictures/{hashlib.sha256(data).hexdigest()[:32]}.{found[1]}", data


def members_of(items: Iterable[Item], notes: Iterable[Note] = ()) -> dict[str, bytes]:
    members, records = dict[str, bytes](), []
    for item in items:
        records.append(record := item.to_record(exact=True))
        if pictures := [member for uri in item.images if (member := picture_member(uri))]:
            record["Images"] = [name for name, _ in pictures]
            members.update(pictures)
    if note_lines := _lines(note.to_record() for note in notes):
        members[_NOTES] = note_lines
    return {_ITEMS: _lines(records), **members}


def _lines(records: Iterable[object]) -> bytes:
    return "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records).encode(
        errors="replace"
    )


def archive_bytes(manifest: Manifest, members: Mapping[str, bytes]) -> bytes:
    """The same release always gives the same bytes: no time goes into them."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        files = {MANIFEST: manifest.text, SIGNATURE: manifest.signature, **members}
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
        archive.comment = bytes(_CHECKSUM_LENGTH)
    body = buffer.getvalue()[:-_CHECKSUM_LENGTH]
    return body + _checksum(body)


def peek(path: Path) -> Manifest:
    """Only the signed manifest, which is enough to tell whether the rest is wanted."""
    with _opened(path) as file, _unzipped(file, path) as archive:
        return _manifest(archive, path)


def read_archive(path: Path) -> Archive:
    with _opened(path) as file:
        return parse_archive(file.read(), path)


def parse_archive(data: bytes, source: Path) -> Archive:
    with _unzipped(BytesIO(data), source) as archive:
        manifest = _manifest(archive, source)
        members = {name: _member(archive, name, manifest, source) for name in manifest.members}
    # The comment's checksum covers ZIP's own headers, which no signature does. An archive that
    # was zipped again by another program ends in an empty comment, and is as sound as its members.
    body, checksum = data[:-_CHECKSUM_LENGTH], data[-_CHECKSUM_LENGTH:]
    if not data.endswith(b"\0\0") and _checksum(body) != checksum:
        raise UnusableFile(source, DAMAGED)
    return Archive(source, manifest, data, members)


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnusableFile(path, _NOT_A_PACK)
        if status.st_size > _MAX_BYTES + 2 * MAX_MANIFEST_BYTES:
            raise UnusableFile(path, _TOO_LARGE)
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise unreadable(path, error) from None


@contextmanager
def _unzipped(file: IO[bytes], source: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(file) as archive:
            yield archive
    # zipfile raises RuntimeError for a password, and its subclass for a feature that it lacks.
    except (BadZipFile, KeyError, ValueError, EOFError, RuntimeError, OverflowError, zlib.error):
        raise UnusableFile(source, _NOT_A_PACK) from None


def _manifest(archive: ZipFile, source: Path) -> Manifest:
    entries = [entry for entry in archive.infolist() if entry.filename != "pictures/"]
    for entry in entries:
        _check_entry(entry, source)
    if len(entries) > _MAX_MEMBERS + 3 or sum(entry.file_size for entry in entries) > _MAX_BYTES:
        raise UnusableFile(source, _TOO_LARGE)
    with archive.open(MANIFEST) as text, archive.open(SIGNATURE) as signature:
        manifest = read_manifest(text.read(MAX_MANIFEST_BYTES), signature.read(256), source)
    if manifest.release.kind is Kind.MODEL:
        raise UnusableFile(source, _NOT_A_PACK)
    expected = {MANIFEST, SIGNATURE, *filter(_is_allowed, manifest.members)}
    for entry in entries:
        if entry.filename not in expected:
            raise UnusableFile(source, _stray(entry.filename))
        expected.remove(entry.filename)
    return manifest


def _check_entry(entry: ZipInfo, source: Path) -> None:
    check_name(entry.orig_filename, source)
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        cause = Text(
            f"{entry.filename} di dalamnya adalah tautan (link). Mintalah paket yang asli.",
            f"{entry.filename} in it is a link. Ask for the original.",
        )
        raise UnusableFile(source, cause)
    # Only these two can be read a little at a time.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnusableFile(source, _NOT_A_PACK)


def _member(archive: ZipFile, name: str, manifest: Manifest, source: Path) -> bytes:
    signed = manifest.members[name]
    if archive.getinfo(name).file_size > signed.size:
        cause = Text(
            f"{name} lebih besar daripada batas di manifesnya: paket ini telah diubah. "
            "Mintalah paket yang asli.",
            f"{name} unpacks past the limit that its manifest states: the pack was altered. "
            "Ask for the original.",
        )
        raise UnusableFile(source, cause)
    with archive.open(name) as file:
        data = file.read(min(signed.size, _MAX_BYTES))
    if Member.of(data) != signed:
        raise UnusableFile(source, _faulty(name))
    return data


def _is_allowed(name: str) -> bool:
    return name in (_ITEMS, _NOTES, DOCUMENT) or _PICTURE_NAME.fullmatch(name) is not None


def _item(record: dict[str, Any], pictures: Mapping[str, str]) -> Item:
    images = [pictures[name] for name in record.get("Images", ())]
    return Item.from_record(record | {"Images": images})


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def _faulty(name: str) -> Text:
    return Text(
        f"{name} di dalamnya rusak atau telah diubah. Salin lagi dari aslinya.",
        f"{name} in it is damaged or altered. Copy it again from the original.",
    )


def _stray(name: str) -> Text:
    return Text(
        f"{name} tidak semestinya ada di dalam paket. Mintalah paket yang asli.",
        f"{name} does not belong in a pack. Ask for the original.",
    )
