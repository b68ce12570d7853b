"""The teacher's loading of a drive, from start to end. Every refusal comes before any writing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from curriculum.items.item import Item
from curriculum.packs.archive import read_archive
from curriculum.packs.manifest import DOCUMENTS, ID, Kind
from curriculum.packs.teacher import Teacher, holding_key, load_teacher, save_teacher
from curriculum.problems import Refusal, UnusableFile
from curriculum.text.language import Text
from tutor_app.kit.carrying import KitCopy
from tutor_app.store.bundle import Bundle, bundle_of
from tutor_app.store.copying import Stage, unstaged
from tutor_app.store.documents import own_bundle
from tutor_app.store.model_archive import unpacked
from tutor_app.store.packs import installed_supply
from tutor_app.sync.assignments import dated, lacking_material
from tutor_app.sync.folder import Drive
from tutor_app.sync.issuing import end_week, issue_model, issue_week, issue_withdrawal
from tutor_app.sync.loading import Stock


@dataclass(frozen=True, slots=True)
class Order:
    packs: Sequence[Path] = ()
    model: Path | None = None
    model_version: int | None = None
    week: Sequence[str] = ()
    withdraw: Sequence[str] = ()
    replace: bool = False
    kit: Path | None = None
    """A folder that holds one."""


@dataclass(frozen=True, slots=True)
class Sent:
    lines: list[Text]
    warnings: list[Text]
    new_key: Teacher | None


def send(order: Order, drive: Drive, stage: Stage = unstaged) -> Sent:
    stock, warnings, new_key = Stock(drive), list[Text](), None
    bundles = [bundle_of(read_archive(path)) for path in order.packs]
    kit = order.kit and KitCopy.inspected(order.kit, drive.root.parent)
    signs = order.model or order.week or order.withdraw or order.replace
    # Or a second Pandu could sign other contents under the same version.
    with holding_key() if signs else nullcontext():
        teacher = None
        if order.model or order.week or order.withdraw:
            teacher = load_teacher() or (new_key := Teacher())
            bundles += [
                issue_withdrawal(id_, teacher, stock) for id_ in dict.fromkeys(order.withdraw)
            ]
            if order.week:
                items = _items([*bundles, *stock.bundles.values()])
                bundles.append(issue_week(order.week, items, teacher, stock))
            if order.model:
                model, warnings = issue_model(
                    unpacked(order.model), teacher, stock, order.model_version, stage
                )
                bundles.append(model)
        if order.replace and (teacher := teacher or load_teacher()):
            weeks = _replaced_weeks(bundles, teacher, stock)
            bundles += [end_week(id_, teacher, stock) for id_ in weeks]
        documents = _documents(stock, warnings)
        bundles = _distinct([*bundles, *documents.values()])
        for bundle in bundles:
            if objection := stock.objection(bundle.release, replace=order.replace):
                raise objection
        if teacher:
            save_teacher(teacher)
    overdue: list[Text] = []
    if given := documents.get(Kind.ASSIGNMENTS):
        latest, overdue = dated(given)
        bundles = [latest if bundle.release == given.release else bundle for bundle in bundles]
    lines = [*stock.load(bundles, stage), *overdue]
    if kit:
        lines.append(kit.load(stage))
    stock.send_round()
    # What was damaged and has just been written again is no longer worth a warning.
    after = Stock(drive)
    signers = dict.fromkeys(bundle.release.signer for bundle in after.bundles.values())
    lines += (
        Text(f"Sidik jari yang dicocokkan di laptop: {s}", f"Fingerprint for the laptops: {s}")
        for s in signers
    )
    return Sent(lines, [*warnings, *after.problems, *lacking_material(after)], new_key)


def _documents(stock: Stock, warnings: list[Text]) -> dict[Kind, Bundle]:
    """They go along unasked, so trouble with one does not hold back what was asked for."""
    bundles = {}
    for kind in DOCUMENTS:
        try:
            bundle = own_bundle(kind)
        except UnusableFile as refusal:
            warnings.append(refusal.message)
            continue
        if bundle and stock.objection(bundle.release):
            warnings.append(_overtaken(bundle.release.text))
        elif bundle:
            bundles[kind] = bundle
    return bundles


def _overtaken(name: Text) -> Text:
    return Text(
        f"Tidak ditulis: {name.id}, karena komputer lain sudah mengirim yang lebih baru dengan "
        "kunci ini. Ambil dengan `pandu usb sync`, lalu ulangi perubahannya.",
        f"Not written: {name.en}, as another computer has sent later ones with this key. Take "
        "them with `pandu usb sync`, and make your change again.",
    )


def _replaced_weeks(bundles: Sequence[Bundle], teacher: Teacher, stock: Stock) -> list[str]:
    """A week is filed under its signer, so a lost key's would never be followed by another.

    Those end whose signer's pack or model is being replaced. If only a week is, all others' end.
    """
    ours = teacher.signer.key
    slots = {b.release.slot for b in bundles if b.release.signer.key == ours}
    others = {slot: key for slot, key in stock.signer_keys().items() if key != ours}
    replaced = {others[slot] for slot in slots & others.keys()}
    if not replaced and any(bundle.release.kind is Kind.WEEK for bundle in bundles):
        replaced = set(others.values())
    filed = (slot.partition("/") for slot, key in others.items() if key in replaced)
    return [id_ for kind, _, id_ in filed if kind == Kind.WEEK and ID.fullmatch(id_)]


def _distinct(bundles: Iterable[Bundle]) -> list[Bundle]:
    seen: dict[str, Bundle] = {}
    for bundle in bundles:
        release = bundle.release
        if seen.setdefault(release.slot, bundle).release != release:
            raise Refusal(
                Text(
                    f"Paket {release.id} disebut dua kali dengan isi berbeda. Pilih salah satu.",
                    f"Pack {release.id} is named twice, with different contents. Choose one.",
                )
            )
    return list(seen.values())


def _items(bundles: Iterable[Bundle]) -> Iterator[Item]:
    """All that the laptops may have. Of two chapters spelt alike, the later is meant."""
    yield from installed_supply().items()
    for bundle in reversed(list(bundles)):
        if bundle.release.kind is Kind.PACK:
            with suppress(UnusableFile):
                yield from bundle.archive().items()
