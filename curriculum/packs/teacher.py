"""The teacher's signing key, and the count of every version that it has signed.

They share one file, and so one backup: a key without its counters would sign a second, different
version 1, which no laptop would take.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from nacl.signing import SigningKey

from curriculum.packs.lineage import Lineage
from curriculum.packs.manifest import Kind, Manifest, Member, Release, Signer, sign, unreadable
from curriculum.problems import Refusal, UnusableFile
from curriculum.storage import checksummed, versioned
from curriculum.storage.files import save, unwritable
from curriculum.storage.home import home
from curriculum.text.language import Text

_NOT_A_KEY = Text(
    "ini bukan berkas kunci Pandu, atau berkasnya rusak. Pulihkan cadangan yang utuh dengan "
    "`pandu key restore`.",
    "this is not a Pandu key file, or it is damaged. Restore a whole backup with "
    "`pandu key restore`.",
)


@dataclass(slots=True)
class Teacher:
    key: SigningKey = field(default_factory=SigningKey.generate)
    name: str = "Guru"
    versions: dict[str, int] = field(default_factory=dict)
    """The last one signed in each slot."""
    models: dict[str, int] = field(default_factory=dict)
    """The version that each model's contents were given, so that every drive agrees on it."""
    lineages: dict[str, Lineage] = field(default_factory=dict)

    @property
    def signer(self) -> Signer:
        return Signer(self.key.verify_key.encode().hex(), self.name)

    def last_version(self, kind: Kind, id_: str) -> int:
        return self.versions.get(f"{kind}/{id_}", 0)

    def sign(
        self, release: Release, members: Mapping[str, Member], format_version: int = 1
    ) -> Manifest:
        """Save the teacher before the release leaves the computer, or its number may be reused."""
        self.versions[release.slot] = max(self.versions.get(release.slot, 0), release.version)
        return sign(release, members, self.key, format_version)


@dataclass(frozen=True, slots=True)
class _Stored:
    name: str
    public: str
    secret: str
    versions: dict[str, int]
    models: dict[str, int]
    lineages: dict[str, Lineage]


def key_path() -> Path:
    return home() / "teacher" / "key.json"


def load_teacher() -> Teacher | None:
    """None until this computer has signed something."""
    return _read(key_path()) if key_path().exists() else None


def own_signer() -> Signer | None:
    """None if this computer has no key, or a damaged one."""
    try:
        return teacher.signer if (teacher := load_teacher()) else None
    except UnusableFile:
        return None


@contextmanager
def holding_key() -> Iterator[None]:
    """Another Pandu that wants to change the key's file waits until the block ends."""
    from filelock import FileLock

    folder = key_path().parent
    try:
        home().mkdir(parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        # As a singleton, the lock can be taken again by the thread that holds it.
        lock = FileLock(home() / "key.lock", is_singleton=True).acquire()
    except OSError as error:
        raise unwritable(key_path(), error) from None
    with lock:
        yield


def refresh(teacher: Teacher) -> None:
    """Takes in what this key has signed in another run since the teacher was loaded."""
    with suppress(UnusableFile):
        if (saved := load_teacher()) and saved.signer.key == teacher.signer.key:
            _catch_up(teacher, saved)


def save_teacher(teacher: Teacher) -> None:
    with holding_key():
        refresh(teacher)
        checksummed.save_twice(_stored(teacher), key_path(), _save_private)


def back_up(teacher: Teacher, out: Path) -> None:
    """An earlier backup of the same key is brought up to date. Any other file is left alone."""
    if os.path.lexists(out):
        earlier = None
        with suppress(UnusableFile):
            earlier = _read(out)
        if earlier is None or earlier.signer != teacher.signer:
            cause = Text(
                "berkas ini sudah ada. Pilih nama lain.", "it exists. Choose another name."
            )
            raise UnusableFile(out, cause)
        _catch_up(teacher, earlier)
    _save_private(_stored(teacher), out)


def restore(backup: Path, *, replace: bool = False) -> Teacher:
    """No counter ever goes down, and no key is ever destroyed."""
    restored = _read(backup)
    try:
        present = load_teacher()
    except UnusableFile:
        if not replace:
            raise _occupied("?") from None
        present = None
    if present and present.signer == restored.signer:
        _catch_up(restored, present)
    elif present and not replace:
        raise _occupied(str(present.signer))
    elif key_path().exists():
        names = (key_path().with_name(f"replaced-{number}.json") for number in count(1))
        save(checksummed.read(key_path()), next(name for name in names if not name.exists()))
    save_teacher(restored)
    return restored


def _catch_up(teacher: Teacher, other: Teacher) -> None:
    for id_, lineage in other.lineages.items():
        if other.last_version(Kind.PACK, id_) > teacher.last_version(Kind.PACK, id_):
            teacher.lineages[id_] = lineage
    for ours, theirs in ((teacher.versions, other.versions), (teacher.models, other.models)):
        ours |= {name: max(version, ours.get(name, 0)) for name, version in theirs.items()}


def _stored(teacher: Teacher) -> bytes:
    stored = {
        "name": teacher.name,
        "public": teacher.signer.key,
        "secret": teacher.key.encode().hex(),
        "versions": teacher.versions,
        "models": teacher.models,
        "lineages": {
            id_: {
                "last": lineage.last,
                "inherited": lineage.inherited,
                "chapters": lineage.chapters,
            }
            for id_, lineage in teacher.lineages.items()
        },
    }
    return versioned.dumps(stored, indent=None)


def _save_private(data: bytes, path: Path) -> None:
    save(data, path)
    # FAT has no permissions to set.
    with suppress(OSError):
        path.chmod(0o600)


def _read(path: Path) -> Teacher:
    try:
        stored = versioned.loads(checksummed.read(path), _Stored, path)
        key = SigningKey(bytes.fromhex(stored.secret))
        teacher = Teacher(key, stored.name, stored.versions, stored.models, stored.lineages)
        # Any 32 bytes are a key, so only this shows that a digit has not changed.
        if teacher.signer.key != stored.public:
            raise UnusableFile(path, _NOT_A_KEY)
    except OSError as error:
        raise unreadable(path, error) from None
    except ValueError:
        raise UnusableFile(path, _NOT_A_KEY) from None
    return teacher


def _occupied(signer: str) -> Refusal:
    return Refusal(
        Text(
            f"Komputer ini sudah punya kunci lain: {signer}. Tambahkan --replace untuk "
            f"menggantinya; kunci itu tetap disimpan di {key_path().parent}.",
            f"This computer already has another key: {signer}. Add --replace to use the backup "
            f"instead; that key is then kept in {key_path().parent}.",
        )
    )
