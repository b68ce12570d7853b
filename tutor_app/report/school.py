"""Everything on a drive that the report is made from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from msgspec.json import decode as from_json

from curriculum.items.item import Item
from curriculum.packs.manifest import Kind, Release
from curriculum.problems import UnusableFile
from curriculum.text.language import Text
from tutor_app.progress.events import Event
from tutor_app.progress.log import event_of
from tutor_app.progress.profiles import PROFILE_KINDS, Profile, profiles_after
from tutor_app.progress.rows import Row
from tutor_app.store.packs import installed_packs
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

    def students(self) -> Iterator[tuple[Profile, list[Event]]]:
        """Those who have not been deleted, each with their events in order."""
        every = (row for rows in self.rows.values() for row in rows.values())
        for profile in profiles_after(_in_order([r for r in every if r[4] in PROFILE_KINDS])):
            yield profile, _in_order([r for id_ in profile.ids for r in self.rows[id_].values()])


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
    releases = [bundle.release for bundle in stock.bundles.values()]
    return School(_items(stock), releases, stock.cards, stock.problems, rows)


def _items(stock: Stock) -> dict[str, Item]:
    """This computer's packs and the drive's, each in its latest version."""
    packs = {pack.id: (pack.version, list(pack.items)) for pack in installed_packs()}
    for bundle in sorted(stock.bundles.values(), key=lambda bundle: bundle.release.version):
        release = bundle.release
        if release.kind is Kind.PACK and release.version >= packs.get(release.id, (0,))[0]:
            try:
                if not release.withdrawn:
                    packs[release.id] = release.version, bundle.archive().items()
            except UnusableFile as refusal:
                stock.problems.append(refusal.message)
    return {item.id: item for _, items in packs.values() for item in items}


def _in_order(rows: list[Row]) -> list[Event]:
    return [event_of(row, from_json) for row in sorted(rows, key=itemgetter(1, 0))]
