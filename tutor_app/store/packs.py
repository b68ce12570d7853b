"""The packs of questions on this laptop."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.manifest import Kind, Release
from curriculum.problems import Place, Problem, UnusableFile
from curriculum.starter import current_starter, starter_stamp
from curriculum.storage.checksummed import has_decayed
from curriculum.text.language import Text
from tutor_app.store.contents import installed_bundle, packs_stamp
from tutor_app.store.inventory import inventory_path, load_inventory

STARTER = "starter"
_STARTER_VERSION = 2
_DAMAGED = Text(
    "paket di laptop ini rusak. Sinkronkan lagi dengan flashdisk guru untuk memperbaikinya.",
    "this laptop's copy is damaged. Sync with the teacher's drive again to repair it.",
)
_SPARE_IN_USE = Text(
    "berkas ini rusak, jadi salinannya yang dipakai. Sinkron berikutnya memperbaikinya.",
    "this file is damaged, so its spare is in use. The next sync repairs it.",
)


@dataclass(frozen=True, slots=True)
class Pack:
    id: str
    version: int
    title: Text
    items: tuple[Item, ...]
    problems: tuple[Problem, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True, slots=True)
class Supply:
    """The one way by which items and notes reach the tutor."""

    items: Callable[[], Iterable[Item]]
    """Slow, so called only when the stamp is new."""
    stamp: str | None = None
    """Changes whenever the items do. With None, they are read at every start."""
    problems: Sequence[Problem] = ()
    """What the last reading of the items had to leave out."""
    notes: Callable[[], Iterable[Note]] = tuple
    """Those of the packs that `items` last read."""


def installed_packs() -> list[Pack]:
    """The starter, then the rest as they were updated. A teacher's `starter` replaces ours."""
    packs = [_read(release) for release in load_inventory().of_kind(Kind.PACK)]
    if not any(pack.id == STARTER and (pack.items or pack.notes) for pack in packs):
        bank = current_starter()
        title = Text("Soal bawaan Pandu", "Pandu's starter questions")
        packs.insert(
            0,
            Pack(
                STARTER,
                _STARTER_VERSION,
                title,
                tuple(bank.items),
                _record_problems(),
                tuple(bank.notes),
            ),
        )
    return sorted(packs, key=lambda pack: pack.id != STARTER)


def installed_supply() -> Supply:
    problems: list[Problem] = []
    notes: list[Note] = []

    def items() -> Iterable[Item]:
        packs = installed_packs()
        problems[:] = [problem for pack in packs for problem in pack.problems]
        notes[:] = [note for pack in packs for note in pack.notes]
        return (item for pack in packs for item in pack.items)

    def take_notes() -> list[Note]:
        """The supply lives as long as the tutor, and must not keep them in memory."""
        taken, notes[:] = notes[:], []
        return taken

    return Supply(items, f"{starter_stamp()} {packs_stamp()}", problems, take_notes)


def _read(release: Release) -> Pack:
    title = Text(release.title, release.title)
    try:
        archive = installed_bundle(release).archive()
        items, notes = tuple(archive.items()), tuple(archive.notes())
        return Pack(release.id, release.version, title, items, notes=notes)
    except UnusableFile:
        return Pack(release.id, release.version, title, (), (Problem(Place(release.id), _DAMAGED),))


def _record_problems() -> tuple[Problem, ...]:
    place = Place(str(inventory_path()))
    if load_inventory().lost:
        return (Problem(place, _DAMAGED),)
    return (Problem(place, _SPARE_IN_USE, left_out=False),) if has_decayed(inventory_path()) else ()
