"""The card that each laptop leaves on a drive: which round it last saw, and what it holds."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from curriculum.packs.manifest import MAX_VERSION
from curriculum.problems import UnusableFile
from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.progress.events import new_id, now
from tutor_app.store.copying import put, read_small
from tutor_app.store.inventory import Inventory
from tutor_app.sync.folder import Drive

_MAX_BYTES = 1 << 20
_LONGEST_NAME = 40
_DAMAGED = Text(
    "catatan kunjungan ini rusak. Laptopnya akan menulisnya lagi saat sinkron berikutnya.",
    "this record of a visit is damaged. Its laptop will write it again at its next sync.",
)


@dataclass(frozen=True, slots=True)
class Card:
    laptop: str
    name: str
    round: int
    date: str
    """By the laptop's own clock, so it is shown and never relied on."""
    holds: Mapping[str, int]
    """The version in use of each series."""
    highest: Mapping[str, int]
    token: str = field(compare=False)
    """New at each writing."""

    @property
    def label(self) -> str:
        return self.name or f"Laptop {self.laptop[:4].upper()}"


@dataclass(slots=True)
class _Identity:
    laptop: str = field(default_factory=new_id)
    name: str = ""
    tokens: list[str] = field(default_factory=list)


def read_cards(drive: Drive, problems: list[Text]) -> list[Card]:
    cards = []
    for path in drive.files(drive.laptops, ".json"):
        try:
            cards.append(_read_card(path))
        except UnusableFile as refusal:
            problems.append(refusal.message)
    return cards


def leave_card(drive: Drive, inventory: Inventory, name: str | None = None) -> Card:
    """Laptops cloned from one disk share an id. The token shows when another laptop wrote the card
    under that id, and this laptop then takes a new one.
    """
    identity, old = _load_identity(), None
    with suppress(UnusableFile):
        old = _read_card(drive.laptops / f"{identity.laptop}.json")
    if old and old.token not in identity.tokens:
        identity, old = _Identity(), None
    if name is not None:
        identity.name = one_line(name)[:_LONGEST_NAME]
    holds = {release.series: release.version for release in inventory.current.values()}
    today = now().date().isoformat()
    card = Card(identity.laptop, identity.name, drive.round(), today, holds, inventory.highest, "")
    if card == old:
        return old
    card = replace(card, token=new_id()[:8])
    identity.tokens.append(card.token)
    checksummed.save_twice(versioned.dumps(asdict(identity)), identity_path(), put)
    put(checksummed.stamped(versioned.dumps(asdict(card))), drive.laptops / f"{card.laptop}.json")
    return card


def _read_card(path: Path) -> Card:
    if not checksummed.is_whole(data := read_small(path, _MAX_BYTES)):
        raise UnusableFile(path, _DAMAGED)
    try:
        card = versioned.loads(data, Card, path)
    except ValueError:
        raise UnusableFile(path, _DAMAGED) from None
    holds, highest = (
        {series: min(version, MAX_VERSION) for series, version in versions.items()}
        for versions in (card.holds, card.highest)
    )
    name, date = (one_line(text)[:_LONGEST_NAME] for text in (card.name, card.date))
    return Card(path.stem, name, card.round, date, holds, highest, card.token)


def identity_path() -> Path:
    return home() / "laptop.json"


def _load_identity() -> _Identity:
    """Losing it costs only a second line in the report."""
    with suppress(FileNotFoundError, ValueError):
        identity = versioned.loads(checksummed.read(identity_path()), _Identity, identity_path())
        if re.fullmatch(r"[0-9a-f]{32}", identity.laptop):
            return identity
    return _Identity()
