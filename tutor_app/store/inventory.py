"""What this laptop holds, in one small file. Replacing that file is what installs anything.

Bundles are copied in beside it first, where they change nothing until it names them. So a cut at
any moment leaves the whole old state or the whole new one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from curriculum.packs.manifest import DOCUMENTS, Kind, Release, Signer, unreadable
from curriculum.problems import Refusal
from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home
from curriculum.text.language import Text
from tutor_app.store.bundle import file_name
from tutor_app.store.copying import UNFINISHED, discard, put, writing_to

_BUSY = Text(
    "Pandu lain sedang memasang sesuatu di laptop ini. Tunggu sampai selesai, lalu ulangi.",
    "Another Pandu is installing on this laptop. Wait until it is done, and run this again.",
)


@dataclass(frozen=True, slots=True)
class Inventory:
    current: Mapping[str, Release] = field(default_factory=dict)
    """By slot."""
    previous: Mapping[str, Release] | None = None
    """What `current` was before the last change."""
    highest: Mapping[str, int] = field(default_factory=dict)
    """By series. It never falls, so a sync undoes neither a removal nor a roll-back."""
    trusted: frozenset[Signer] = frozenset()
    lost: bool = field(default=False, compare=False)
    """The file and its spare were damaged. The tutor goes on, and the next sync starts afresh."""

    def of_kind(self, kind: Kind) -> list[Release]:
        """In the order in which they were last updated."""
        return [r for r in self.current.values() if r.kind is kind and not r.withdrawn]

    def taking(self, releases: list[Release]) -> "Inventory":
        """A signer whose last pack or model is replaced by another's loses their week with it."""
        current, highest = dict(self.current), dict(self.highest)
        displaced = {current[r.slot].signer for r in releases if r.slot in current}
        displaced -= {release.signer for release in releases}
        for release in releases:
            if current.get(release.slot) != release:
                current.pop(release.slot, None)
                current[release.slot] = release
            highest[release.series] = max(highest.get(release.series, 0), release.version)
        remaining = {r.signer for r in current.values() if r.kind in (Kind.PACK, Kind.MODEL)}
        for signer in displaced - remaining:
            current = _less(current, signer, Kind.WEEK)
        previous = self.previous if current == self.current else self.current
        trusted = self.trusted | {release.signer for release in releases}
        return Inventory(current, previous, highest, trusted)

    def distrusting(self, signer: Signer) -> "Inventory":
        """Their week and documents go too, since no later ones of theirs will replace them."""
        current = _less(self.current, signer, Kind.WEEK, *DOCUMENTS)
        return replace(self, current=current, trusted=self.trusted - {signer})

    def without(self, slot: str) -> "Inventory":
        current = {other: release for other, release in self.current.items() if other != slot}
        return replace(self, current=current, previous=self.current)


@dataclass(frozen=True, slots=True)
class _Stored:
    current: list[dict[str, Any]]
    previous: list[dict[str, Any]] | None
    highest: dict[str, int]
    trusted: dict[str, str]


def store() -> Path:
    return home() / "installed"


def inventory_path() -> Path:
    return home() / "installed.json"


def load_inventory() -> Inventory:
    path = inventory_path()
    try:
        stored = versioned.loads(checksummed.read(path), _Stored, path, newest=3)
        return Inventory(
            _by_slot(stored.current),
            None if stored.previous is None else _by_slot(stored.previous),
            stored.highest,
            frozenset(Signer(key, name) for key, name in stored.trusted.items()),
        )
    except (FileNotFoundError, NotADirectoryError):
        return Inventory()
    except OSError as error:
        raise unreadable(path, error) from None
    except (ValueError, LookupError, TypeError):
        return Inventory(lost=True)


@contextmanager
def changing() -> Iterator[Inventory]:
    """Keeps a second Pandu from changing them at the same time."""
    from filelock import FileLock, Timeout

    with writing_to(home()):
        store().mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(home() / "installed.lock", timeout=1).acquire()
        except Timeout:
            raise Refusal(_BUSY) from None
        with lock:
            yield load_inventory()


def commit(inventory: Inventory) -> None:
    """Only while `changing`."""
    previous = inventory.previous
    stored = {
        "current": [release.to_record() for release in inventory.current.values()],
        "previous": None if previous is None else [r.to_record() for r in previous.values()],
        "highest": inventory.highest,
        "trusted": dict(sorted((signer.key, signer.name) for signer in inventory.trusted)),
    }
    releases = (*inventory.current.values(), *(previous or {}).values())
    data = versioned.dumps(stored, version=max(map(_format_for, releases), default=1))
    checksummed.save_twice(data, inventory_path(), put)
    _tidy(inventory)


def mend_inventory() -> bool:
    """From its spare, or the spare from it. Returns whether either was damaged."""
    if not checksummed.needs_mending(inventory_path()):
        return False
    with changing():
        return checksummed.mend(inventory_path())


def _format_for(release: Release) -> int:
    """Format 1 has no count of notes, without which a pack's file cannot be found."""
    return 3 if release.kind in DOCUMENTS else 2 if release.notes else 1


def _tidy(inventory: Inventory) -> None:
    """Half a model stays, for the next sync to finish."""
    releases = (*inventory.current.values(), *(inventory.previous or {}).values())
    needed = {file_name(release) for release in releases}
    # Windows keeps a model that the tutor has open. It goes next time.
    with suppress(OSError):
        for path in list(store().iterdir()):
            is_resumable = path.suffix == UNFINISHED and path.name.startswith(Kind.MODEL)
            if path.name not in needed and not is_resumable:
                discard(path)


def _less(held: Mapping[str, Release], signer: Signer, *kinds: Kind) -> dict[str, Release]:
    return {slot: r for slot, r in held.items() if r.signer != signer or r.kind not in kinds}


def _by_slot(records: list[dict[str, Any]]) -> dict[str, Release]:
    return {release.slot: release for release in map(Release.from_record, records)}
