"""The manifest: what a release is, the hash of each of its members, and who vouches for that."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, Self

from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from curriculum.items.chapter import Chapter
from curriculum.problems import UnusableFile
from curriculum.storage import versioned
from curriculum.text.language import Text

MANIFEST, SIGNATURE = "manifest.json", "manifest.sig"
MAX_MANIFEST_BYTES = 4 << 20
MAX_VERSION = 10**9
LONGEST_LABEL = 120
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,47}")

_FORMAT = 3
"""A release is written in the lowest format that can hold it, so that older laptops take it."""
_HEX = re.compile(r"[0-9a-f]{64}")
# What FAT32 and Windows both accept: no device's name, and no dot at the end.
_SAFE_NAME = re.compile(
    r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w[\w.-]{0,79}(?<!\.)", re.ASCII | re.IGNORECASE
)

DAMAGED = Text(
    "berkas ini rusak, terpotong, atau telah diubah. Salin lagi dari aslinya.",
    "this file is damaged, cut off or altered. Copy it again from the original.",
)
LINK = Text(
    "ini tautan (link), bukan berkas biasa, jadi tidak diikuti. Ganti dengan berkas aslinya.",
    "this is a link, not an ordinary file, so it is not followed. Put the real file there.",
)
_FORGED = Text(
    "tanda tangannya tidak cocok: berkas ini rusak atau telah diubah. Salin lagi dari aslinya.",
    "its signature does not match: the file is damaged or altered. Copy it from the original.",
)


class Kind(StrEnum):
    PACK = "pack"
    MODEL = "model"
    WEEK = "week"
    CLASSES = "classes"
    ASSIGNMENTS = "assignments"


DOCUMENTS = {
    Kind.CLASSES: Text("daftar kelas", "class lists"),
    Kind.ASSIGNMENTS: Text("tugas", "assignments"),
}
"""The kinds that are one small JSON document, of which each teacher has one, and their names."""


@dataclass(frozen=True, slots=True)
class Signer:
    key: str
    name: str = field(compare=False)
    """Anyone can claim any name. Only the key tells two signers apart."""

    @property
    def fingerprint(self) -> str:
        digits = hashlib.sha256(bytes.fromhex(self.key)).hexdigest()[:16].upper()
        return "-".join(digits[at : at + 4] for at in range(0, len(digits), 4))

    def __str__(self) -> str:
        return f"{self.name} ({self.fingerprint})"


class Member(NamedTuple):
    size: int
    sha256: str

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(len(data), hashlib.sha256(data).hexdigest())


@dataclass(frozen=True, slots=True, kw_only=True)
class Release:
    """One version of anything that is signed. Two are equal only if their contents are."""

    kind: Kind
    id: str
    version: int
    signer: Signer
    title: str = ""
    licence: str = ""
    items: int = 0
    chapters: tuple[Chapter, ...] = ()
    contents: str = ""
    """A digest of all the members' hashes."""
    notes: int = 0

    @property
    def slot(self) -> str:
        """A laptop holds one release in each."""
        return f"{self.kind}/{self.id}"

    @property
    def series(self) -> str:
        """Version numbers can be compared only within one."""
        return f"{self.slot}/{self.signer.key}"

    @property
    def withdrawn(self) -> bool:
        """A pack's empty version takes it off the laptops."""
        return self.kind is Kind.PACK and not (self.items or self.notes)

    @property
    def text(self) -> Text:
        if self.kind is Kind.WEEK:
            return Text(
                f"bab minggu ini dari {self.signer.name}",
                f"this week's chapters from {self.signer.name}",
            )
        if name := DOCUMENTS.get(self.kind):
            return Text(f"{name.id} dari {self.signer.name}", f"{name.en} from {self.signer.name}")
        noun = "paket" if self.kind is Kind.PACK else "model"
        return Text(
            f"{noun} {self.id} versi {self.version}",
            f"{self.kind} {self.id} version {self.version}",
        )

    def to_record(self) -> dict[str, Any]:
        """A file's name is a digest of this, so a field that format 1 lacks appears only if set."""
        return {name: value for name, value in asdict(self).items() if value or name != "notes"}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Raises `ValueError`, `LookupError` or `TypeError` unless every field is in order."""
        release = cls(
            kind=Kind(record["kind"]),
            id=_matching(ID, record["id"]),
            version=_whole(record["version"], 1, MAX_VERSION),
            signer=Signer(
                _matching(_HEX, record["signer"]["key"]), _label(record["signer"]["name"])
            ),
            title=_label(record["title"]),
            licence=_label(record["licence"]),
            items=_whole(record["items"], 0, MAX_VERSION),
            chapters=tuple(Chapter(*map(_label, chapter)) for chapter in record["chapters"]),
            contents=record["contents"],
            notes=_whole(record.get("notes", 0), 0, MAX_VERSION),
        )
        _matching(_HEX, release.contents)
        return release


@dataclass(frozen=True, slots=True)
class Manifest:
    release: Release
    members: Mapping[str, Member]
    text: bytes
    """Exactly what was signed, so that passing it on keeps the signature whole."""
    signature: bytes


def sign(
    release: Release, members: Mapping[str, Member], key: SigningKey, format_version: int = 1
) -> Manifest:
    record = release.to_record()
    del record["contents"]
    listed = {name: members[name]._asdict() for name in sorted(members)}
    text = versioned.dumps({**record, "members": listed}, version=format_version)
    return read_manifest(text, key.sign(text).signature.hex().encode(), release.id)


def read_manifest(text: bytes, signature: bytes, source: Path | str) -> Manifest:
    """The signature is checked against the key that it names. Trusting that key is the laptop's."""
    try:
        record = versioned.loads(text, dict[str, Any], source, newest=_FORMAT)
        key = VerifyKey(bytes.fromhex(record["signer"]["key"]))
        key.verify(text, bytes.fromhex(signature.decode()))
        members = {
            name: Member(_whole(member["size"], 0, 1 << 60), _matching(_HEX, member["sha256"]))
            for name, member in record["members"].items()
        }
        release = Release.from_record({**record, "contents": digest_of(members)})
    except CryptoError:
        raise UnusableFile(source, _FORGED) from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UnusableFile(source, DAMAGED) from None
    for name in members:
        check_name(name, source)
    return Manifest(release, members, text, signature)


def digest_of(members: Mapping[str, Member]) -> str:
    return hashlib.sha256(json.dumps(sorted(members.items())).encode()).hexdigest()


def check_name(name: str, source: Path | str) -> None:
    if all(_SAFE_NAME.fullmatch(part) for part in name.split("/")):
        return
    cause = Text(
        f"jalur {name[:80]!r} keluar dari foldernya atau tidak aman. Mintalah paket yang asli.",
        f"the path {name[:80]!r} leaves its folder or is unsafe. Ask for the original.",
    )
    raise UnusableFile(source, cause)


def unreadable(path: Path, error: OSError) -> UnusableFile:
    if isinstance(error, FileNotFoundError):
        return UnusableFile(
            path, Text("berkas tidak ditemukan. Periksa namanya.", "no such file. Check its name.")
        )
    cause = Text(
        f"tidak dapat dibaca ({error.strerror}). Salin lagi dari aslinya.",
        f"cannot be read ({error.strerror}). Copy it again from the original.",
    )
    return UnusableFile(path, cause)


def _matching(pattern: re.Pattern[str], value: str) -> str:
    if not pattern.fullmatch(value):
        raise ValueError(value)
    return value


def _whole(value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(value)
    return value


def _label(value: object) -> str:
    """On one line, so that a signer's name cannot pose as the lines around it."""
    if not isinstance(value, str):
        raise TypeError(value)
    return " ".join(value.split())[:LONGEST_LABEL]
