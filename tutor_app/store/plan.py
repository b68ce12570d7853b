"""What a laptop would take of the bundles on offer, and what it must ask first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from curriculum.items.item import Item
from curriculum.packs.manifest import DOCUMENTS, Kind, Release, Signer
from curriculum.packs.teacher import own_signer
from curriculum.problems import UnusableFile
from curriculum.text.language import Text
from tutor_app.store.bundle import Bundle
from tutor_app.store.chapters import full_name
from tutor_app.store.contents import held_items, is_intact
from tutor_app.store.inventory import Inventory, load_inventory
from tutor_app.store.rules import Verdict, clash, judge

type _Items = Callable[[Release], dict[str, Item]]


@dataclass(frozen=True, slots=True)
class Question:
    """Whether to trust a signer or, with `replacing`, to let them replace another's release."""

    signer: Signer
    replacing: Release | None = None

    @property
    def text(self) -> Text:
        if held := self.replacing:
            return Text(
                f"Laptop ini punya {held.text.id} dari {held.signer}. "
                f"Ganti dengan milik {self.signer}?",
                f"This laptop has {held.text.en} from {held.signer}. "
                f"Replace it with the one from {self.signer}?",
            )
        name, fingerprint = self.signer.name, self.signer.fingerprint
        return Text(
            f"Pengirim baru: {name}, sidik jari {fingerprint}. Cocokkan sidik jari ini dengan "
            "yang diberikan guru. Percayai pengirim ini?",
            f"New signer: {name}, fingerprint {fingerprint}. Compare the fingerprint with the "
            "one that the teacher gave. Trust this signer?",
        )

    def unanswered(self, release: Release) -> Text:
        name = release.text
        if held := self.replacing:
            return Text(
                f"Tidak dipasang: {name.id} dari {self.signer} akan mengganti milik "
                f"{held.signer}. Jika memang begitu, ulangi dengan --replace.",
                f"Not installed: {name.en} from {self.signer} would replace the one from "
                f"{held.signer}. If that is meant, run this again with --replace.",
            )
        return Text(
            f"Tidak dipasang: {name.id}, karena {self.signer} belum dipercaya. Jika sidik jarinya "
            "benar, ulangi dengan --trust.",
            f"Not installed: {name.en}, as {self.signer} is not trusted yet. If the fingerprint "
            "is right, run this again with --trust.",
        )


@dataclass(frozen=True, slots=True)
class Change:
    bundle: Bundle
    preview: Text
    questions: tuple[Question, ...]


@dataclass(slots=True)
class Plan:
    inventory: Inventory
    """Those that it was made for."""
    changes: list[Change] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    """What is passed over, and rightly."""
    warnings: list[Text] = field(default_factory=list)
    problems: list[Text] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return list(dict.fromkeys(q for change in self.changes for q in change.questions))


def make_plan(bundles: Iterable[Bundle], *, by_hand: bool = False) -> Plan:
    """`by_hand`: someone named this very file, so a removal or a roll-back does not bar it."""
    plan = Plan(inventory := load_inventory())
    trusted = inventory.trusted
    offers = {bundle.release: bundle for bundle in bundles}
    if any(offer.signer not in trusted for offer in offers) and (me := own_signer()):
        trusted |= {me}
    numbers = Counter((offer.series, offer.version) for offer in offers)
    held = dict(inventory.current)

    @cache
    def items_of(release: Release) -> dict[str, Item]:
        """From the laptop's own copy if it has one. A damaged one has none."""
        if release in offers and release != inventory.current.get(release.slot):
            return {item.id: item for item in offers[release].archive().items()}
        with suppress(UnusableFile):
            return {item.id: item for item in held_items(release)}
        return {}

    for offer in sorted(offers, key=lambda o: (o.signer not in trusted, o.slot, -o.version)):
        present = held.get(offer.slot)
        verdict = judge(offer, present, 0 if by_hand else inventory.highest.get(offer.series, 0))
        if verdict is Verdict.SAME and is_intact(offer):
            continue
        if verdict in (Verdict.OLDER, Verdict.SET_ASIDE):
            plan.notes.append(_passed_over(offer, present, verdict))
        elif verdict is Verdict.CLASH or (
            verdict is not Verdict.SAME and numbers[offer.series, offer.version] > 1
        ):
            plan.problems += [] if clash(offer) in plan.problems else [clash(offer)]
        else:
            questions = [Question(offer.signer)] * (offer.signer not in trusted)
            questions += [Question(offer.signer, present)] * (verdict is Verdict.OTHER_SIGNER)
            try:
                preview = _preview(offers[offer], inventory.current.get(offer.slot), items_of)
            except UnusableFile as refusal:
                plan.problems.append(refusal.message)
            else:
                plan.changes.append(Change(offers[offer], preview, tuple(questions)))
                plan.warnings += _displacements(offer, held.values(), items_of)
                held[offer.slot] = offer
    return plan


def _passed_over(offer: Release, held: Release | None, verdict: Verdict) -> Text:
    name = offer.text
    if held and verdict is Verdict.OLDER:
        return Text(
            f"Dilewati: {name.id}; laptop ini sudah punya versi {held.version} yang lebih baru.",
            f"Passed over: {name.en} is older than this laptop's version {held.version}.",
        )
    return Text(
        f"Dilewati: {name.id} sudah dihapus, diganti, atau dibatalkan di laptop ini.",
        f"Passed over: {name.en} was removed, replaced or rolled back on this laptop.",
    )


def _preview(bundle: Bundle, held: Release | None, items_of: _Items) -> Text:
    offer, name = bundle.release, bundle.release.text
    items = {} if offer.kind is Kind.MODEL else items_of(offer)
    if offer.withdrawn:
        return Text(f"Ditarik guru: paket {offer.id}", f"Withdrawn by the teacher: pack {offer.id}")
    if held == offer:
        return Text(f"Diperbaiki: {name.id}", f"Repaired: {name.en}")
    if offer.kind is Kind.MODEL:
        detail = Text(*[f"{-(-bundle.size // 10**6)} MB"] * 2)
    elif offer.kind in DOCUMENTS:
        detail = Text(f"versi {offer.version}", f"version {offer.version}")
    elif offer.kind is Kind.WEEK:
        named = "; ".join(map(full_name, offer.chapters))
        detail = Text(named or "tidak ada", named or "none")
    else:
        detail = _difference(items, items_of(held) if held else {})
        if offer.notes:
            bundle.archive().notes()  # Refuses a pack whose notes are faulty.
            detail = Text(
                f"{detail.id}; {offer.notes} materi", f"{detail.en}; notes: {offer.notes}"
            )
    state = Text("Berubah", "Changed") if held and not held.withdrawn else Text("Baru", "New")
    return Text(f"{state.id}: {name.id} ({detail.id})", f"{state.en}: {name.en} ({detail.en})")


def _difference(items: dict[str, Item], before: dict[str, Item]) -> Text:
    if not before:
        return Text(f"{len(items)} soal", f"questions: {len(items)}")
    new, removed = len(items.keys() - before.keys()), len(before.keys() - items.keys())
    changed = sum(before.get(id_, item) != item for id_, item in items.items())
    return Text(
        f"{new} soal baru, {changed} diubah, {removed} dihapus",
        f"questions: {new} new, {changed} changed, {removed} removed",
    )


def _displacements(offer: Release, held: Iterable[Release], items_of: _Items) -> Iterator[Text]:
    """An id names one question on a laptop, so two packs that number theirs from 1 collide."""
    for other in held:
        if not (offer.kind is other.kind is Kind.PACK) or other.slot == offer.slot:
            continue
        ours, theirs = items_of(offer), items_of(other)
        if count := sum(ours[id_].stem != theirs[id_].stem for id_ in ours.keys() & theirs.keys()):
            yield Text(
                f"Peringatan: {count} soal paket {offer.id} ber-Id sama dengan soal lain di paket "
                f"{other.id}, dan menggantikannya. Jika tidak disengaja, ubah kolom Id-nya.",
                f"Warning: questions of pack {offer.id} share an Id with others in {other.id}, and "
                f"take their place: {count}. If that is not meant, change the Id column.",
            )
