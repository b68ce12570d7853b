"""Everything on a drive that the report is made from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter

from msgspec.json import decode as from_json

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.manifest import Kind, Release, Signer
from curriculum.packs.teacher import own_signer
from curriculum.problems import UnusableFile
from curriculum.text.language import Text
from tutor_app.progress.events import Event
from tutor_app.progress.log import event_of
from tutor_app.progress.profiles import PROFILE_KINDS, Profile, profiles_after
from tutor_app.progress.rows import Row
from tutor_app.store.assignments import Assignment, AssignmentList
from tutor_app.store.class_lists import ClassList, class_lists
from tutor_app.store.documents import documents
from tutor_app.store.inventory import load_inventory
from tutor_app.store.packs import Pack, installed_packs
from tutor_app.sync.batches import ENDING, DamagedBatch, have_read_again, read_batch
from tutor_app.sync.folder import Drive
from tutor_app.sync.laptops import Card
from tutor_app.sync.loading import Stock


@dataclass(frozen=True, slots=True)
class School:
    items: dict[str, Item]
    releases: list[Release]
    cards: list[Card]
    problems: list[Text]
    rows: dict[str, dict[str, Row]]
    """By profile, then by id. As events, half a million would take three times the memory."""
    notes: dict[str, Note] = field(default_factory=dict)
    lists: list[ClassList] = field(default_factory=list)
    assignments: list[Assignment] = field(default_factory=list)
    own: set[str] = field(default_factory=set)
    """The ids of the items and assignments that this computer's key has signed."""

    def profiles(self) -> list[Profile]:
        """Everyone on a class list, and the others who have not been deleted."""
        naming = [r for rows in self.rows.values() for r in rows.values() if r[4] in PROFILE_KINDS]
        return profiles_after(_in_order(naming), self.lists)

    def events_of(self, profile: Profile) -> list[Event]:
        return _in_order([row for id_ in profile.ids for row in self.rows.get(id_, {}).values()])

    def students(self) -> Iterator[tuple[Profile, list[Event]]]:
        return ((profile, self.events_of(profile)) for profile in self.profiles())


def read_school(drive: Drive) -> School:
    stock = Stock(drive)
    rows = defaultdict[str, dict[str, Row]](dict)
    for path in drive.files(drive.progress, ENDING):
        try:
            batch = read_batch(path)
        except UnusableFile as refusal:
            drive.check()
            stock.problems.append(refusal.message)
            if isinstance(refusal, DamagedBatch):
                have_read_again(path)
            continue
        stock.problems += filter(None, [batch.problem])
        for row in batch.rows:
            rows[row[3] or ""][row[0]] = row
    bundles, problems, me = list(stock.bundles.values()), stock.problems, own_signer()
    packs, given = _packs(stock), documents(Kind.ASSIGNMENTS, AssignmentList, bundles, problems)
    own = {item.id for pack, signer in packs if me and signer == me for item in pack.items}
    own |= {a.id for each in given if each.signer == me for a in each.document.assignments}
    return School(
        {item.id: item for pack, _ in packs for item in pack.items},
        [bundle.release for bundle in bundles],
        stock.cards,
        problems,
        rows,
        {note.id: note for pack, _ in packs for note in pack.notes},
        class_lists(bundles, problems),
        [assignment for each in given for assignment in each.document.assignments],
        own,
    )


def _packs(stock: Stock) -> list[tuple[Pack, Signer | None]]:
    """This computer's packs and the drive's, each in its latest version."""
    signers = {release.id: release.signer for release in load_inventory().of_kind(Kind.PACK)}
    packs = {pack.id: pack for pack in installed_packs()}
    for bundle in sorted(stock.bundles.values(), key=lambda bundle: bundle.release.version):
        release, held = bundle.release, packs.get(bundle.release.id)
        is_older = held is not None and release.version < held.version
        if release.kind is not Kind.PACK or release.withdrawn or is_older:
            continue
        try:
            archive = bundle.archive()
            items, notes = tuple(archive.items()), tuple(archive.notes())
        except UnusableFile as refusal:
            stock.problems.append(refusal.message)
            continue
        packs[release.id] = Pack(release.id, release.version, release.text, items, notes=notes)
        signers[release.id] = release.signer
    return [(pack, signers.get(id_)) for id_, pack in packs.items()]


def _in_order(rows: list[Row]) -> list[Event]:
    return [event_of(row, from_json) for row in sorted(rows, key=itemgetter(1, 0))]
