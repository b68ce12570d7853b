"""Putting bundles on a drive, from the teacher's computer or from a laptop that passes them on."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from curriculum.packs.manifest import Kind, Release
from curriculum.packs.teacher import Teacher
from curriculum.problems import Refusal, UnusableFile
from curriculum.storage.files import flush_folder
from curriculum.text.language import Text
from tutor_app.store.bundle import Bundle, deliver, is_outdated_name, lack_of_room
from tutor_app.store.contents import installed_bundle
from tutor_app.store.copying import Meter, Stage, delivered_text, discard, unstaged, writing_to
from tutor_app.store.inventory import load_inventory
from tutor_app.store.rules import Verdict, clash, judge
from tutor_app.sync.folder import Drive
from tutor_app.sync.laptops import read_cards
from tutor_app.sync.syncing import COPYING


class OlderModel(Refusal):
    """The drive or its laptops have a later model. A new version number sends this one anyway."""


class Stock:
    """What a drive holds, and the versions that its laptops have reported."""

    def __init__(self, drive: Drive) -> None:
        self.drive = drive
        self.problems: list[Text] = []
        self.bundles = drive.bundles(self.problems)
        self.cards = read_cards(drive, self.problems)

    def highest(self, series: str) -> int:
        held = (p.release.version for p in self.bundles.values() if p.release.series == series)
        return max((*held, *(card.highest.get(series, 0) for card in self.cards)), default=0)

    def signer_keys(self) -> dict[str, str]:
        """Whose release is in each slot: on the drive, or failing that on a laptop."""
        reported = (series for card in self.cards for series in card.holds)
        held = (bundle.release.series for bundle in self.bundles.values())
        return {slot: key for slot, _, key in (s.rpartition("/") for s in (*reported, *held))}

    def last_version(self, teacher: Teacher, kind: Kind, id_: str) -> int:
        """The drive may know of later ones than the key, if that came from an old backup."""
        series = Release(kind=kind, id=id_, version=0, signer=teacher.signer).series
        return max(teacher.last_version(kind, id_), self.highest(series))

    def objection(self, release: Release, *, replace: bool = False) -> Refusal | None:
        """Why this release must not go on the drive."""
        if release.version < (highest := self.highest(release.series)):
            return _too_old(release, highest)
        for held in (bundle.release for bundle in self._in_slot(release).values()):
            verdict = judge(release, held)
            if verdict is Verdict.CLASH:
                return Refusal(clash(release))
            if verdict is Verdict.OTHER_SIGNER and not replace:
                return _another_signers(release, held)
        return None

    def load(self, bundles: Sequence[Bundle], stage: Stage = unstaged) -> list[Text]:
        """An old version goes only once its successor has been read back whole."""
        drive = self.drive
        with writing_to(drive.root.parent):
            drive.prepare()
            kept = {p.release: self._sound_copy(p.release, stage) for p in bundles}
            missing = [bundle for bundle in bundles if kept[bundle.release] is None]
            if lack := lack_of_room(missing, drive.content):
                raise Refusal(lack)
            meter = stage(COPYING, sum(map(_work, missing)))
            for bundle in bundles:
                path = kept[bundle.release] or self._deliver(bundle, meter)
                self._clear_slot(bundle.release, keeping=path)
            flush_folder(drive.content)
        return [_loaded(bundle.release, is_new=bundle in missing) for bundle in bundles]

    def send_round(self) -> None:
        """A round in which no laptop has taken part yet is still the same round."""
        number = 1 + max((card.round for card in self.cards), default=0)
        if number > self.drive.round():
            with writing_to(self.drive.root.parent):
                self.drive.begin_round(number)

    def _deliver(self, bundle: Bundle, meter: Meter) -> Path:
        try:
            return deliver(bundle, self.drive.content, meter, doubt_disk=True)
        except UnusableFile:
            self.drive.check()
            raise

    def _clear_slot(self, release: Release, *, keeping: Path) -> None:
        unknown = set(self.drive.content.iterdir()) - self.bundles.keys()
        scraps = {path for path in unknown if is_outdated_name(path.name, release)}
        for path in sorted((scraps | self._in_slot(release).keys()) - {keeping}):
            discard(path)

    def _in_slot(self, release: Release) -> Mapping[Path, Bundle]:
        return {path: p for path, p in self.bundles.items() if p.release.slot == release.slot}

    def _sound_copy(self, release: Release, stage: Stage) -> Path | None:
        for path, bundle in self.bundles.items():
            if bundle.release == release:
                with suppress(UnusableFile):
                    bundle.verify(stage(Text("Memeriksa", "Checking"), bundle.size))
                    return path
        return None


def to_pass_on(
    stock: Stock, notes: list[Text], problems: list[Text], *, replace: bool
) -> list[Bundle]:
    """What this laptop holds, less whatever the drive has a better claim to."""
    bundles = []
    for release in load_inventory().current.values():
        try:
            if release.version < (highest := stock.highest(release.series)):
                notes.append(_outdated(release, highest))
            elif objection := stock.objection(release, replace=replace):
                problems.append(objection.message)
            else:
                (bundle := installed_bundle(release)).verify()
                bundles.append(bundle)
        except UnusableFile as refusal:
            problems.append(refusal.message)
    return bundles


def _work(bundle: Bundle) -> int:
    """A model is counted again as it is read back."""
    return bundle.size * (2 if bundle.release.kind is Kind.MODEL else 1)


def _loaded(release: Release, *, is_new: bool) -> Text:
    name = release.text
    if release.withdrawn:
        name = Text(f"penarikan paket {release.id}", f"the withdrawal of pack {release.id}")
    elif release.kind is Kind.WEEK and release.id != release.signer.fingerprint:
        name = Text(
            f"penghapusan bab minggu ini dari kunci {release.id}",
            f"the end of this week's chapters from key {release.id}",
        )
    return delivered_text(name, is_new=is_new)


def _outdated(release: Release, highest: int) -> Text:
    return Text(
        f"Tidak ditulis: {release.text.id}, karena flashdisk atau laptopnya sudah punya versi "
        f"{highest}.",
        f"Not written: {release.text.en}, as the drive or its laptops have version {highest}.",
    )


def _too_old(release: Release, highest: int) -> Refusal:
    cause, is_model = _outdated(release, highest), release.kind is Kind.MODEL
    flag = "--model-version" if is_model else "pandu pack build --version"
    message = Text(
        f"{cause.id} Pakai yang terbaru, atau naikkan versinya: {flag} {highest + 1}",
        f"{cause.en} Use the latest one, or raise this one's version: {flag} {highest + 1}",
    )
    return OlderModel(message) if is_model else Refusal(message)


def _another_signers(release: Release, held: Release) -> Refusal:
    return Refusal(
        Text(
            f"Flashdisk sudah berisi {held.text.id} dari {held.signer}. Tambahkan "
            f"--replace untuk menggantinya dengan milik {release.signer}.",
            f"The drive already has {held.text.en} from {held.signer}. Add --replace to "
            f"put the one from {release.signer} in its place.",
        )
    )
