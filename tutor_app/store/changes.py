"""Installing, removing and rolling back. Each is all or nothing."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace

from curriculum.packs.manifest import Kind, Release, Signer
from curriculum.problems import Refusal, UnusableFile
from curriculum.text.language import Text
from tutor_app.engine.model_file import accept_model_file
from tutor_app.store.bundle import (
    MODEL_FILE,
    Bundle,
    deliver,
    file_name,
    lack_of_room,
    unfinished_folder,
)
from tutor_app.store.contents import installed_bundle, is_intact, seal
from tutor_app.store.copying import Meter, unmetered
from tutor_app.store.inventory import Inventory, changing, commit, store
from tutor_app.store.plan import Plan, Question

_OVERTAKEN = Text(
    "Paket di laptop ini baru saja diubah oleh Pandu lain. Ulangi perintah ini.",
    "Another Pandu has just changed this laptop's packs. Run this again.",
)
_NO_UPDATE = Text("Tidak ada pembaruan yang dapat dibatalkan.", "There is no update to roll back.")


@dataclass(slots=True)
class InstallResult:
    installed: list[Release] = field(default_factory=list)
    problems: list[Text] = field(default_factory=list)


def install(
    plan: Plan,
    agreed: Collection[Question],
    meter: Meter = unmetered,
    check_source: Callable[[], None] = lambda: None,
) -> InstallResult:
    """A bundle that is unusable or unwanted is left out. Any other trouble stops them all.

    `check_source` raises if the fault was not one bundle's, because the whole drive has gone.
    """
    outcome = InstallResult()
    if not plan.changes:
        return outcome
    with changing() as inventory:
        if inventory != plan.inventory:
            raise Refusal(_OVERTAKEN)
        # The model comes last, so that it never takes the room that the packs need.
        for change in sorted(plan.changes, key=lambda c: c.bundle.release.kind is Kind.MODEL):
            release = change.bundle.release
            if refused := [question for question in change.questions if question not in agreed]:
                outcome.problems.append(refused[0].unanswered(release))
                continue
            try:
                _bring_in(change.bundle, inventory, meter)
            except Refusal as refusal:
                check_source()
                outcome.problems.append(refusal.message)
            else:
                outcome.installed.append(release)
        if outcome.installed:
            commit(inventory.taking(outcome.installed))
    return outcome


def remove(id_: str, kind: Kind = Kind.PACK) -> Release:
    """Students' attempts stay in the log, and count again if the questions return."""
    with changing() as inventory:
        held = {release.id: release for release in inventory.of_kind(kind)}
        if id_ not in held:
            raise Refusal(
                Text(
                    f"{id_} tidak pernah dipasang di laptop ini. Lihat `pandu pack list`. Soal "
                    "bawaan disembunyikan dengan `pandu starter hide`.",
                    f"{id_} has not been installed on this laptop. See `pandu pack list`. Starter "
                    "questions are hidden with `pandu starter hide`.",
                )
            )
        commit(inventory.without(held[id_].slot))
    return held[id_]


def roll_back() -> tuple[list[Release], list[Release]]:
    """Undo the last install, sync or removal. Returns what has gone and what is back."""
    with changing() as inventory:
        if inventory.previous is None:
            raise Refusal(_NO_UPDATE)
        now, before = inventory.current.values(), inventory.previous.values()
        back = [release for release in before if release not in now]
        for release in back:
            installed_bundle(release).verify()
        commit(replace(inventory, current=inventory.previous, previous=None))
    return [release for release in now if release not in before], back


def distrust(fingerprint: str) -> Signer:
    """Their packs and model stay. Anything new of theirs is asked about again."""
    with changing() as inventory:
        for signer in inventory.trusted:
            if signer.fingerprint == fingerprint.upper():
                commit(inventory.distrusting(signer))
                return signer
    raise Refusal(
        Text(
            f"Tidak ada pengirim bersidik jari {fingerprint}. Lihat `pandu key show`.",
            f"No trusted signer has the fingerprint {fingerprint}. See `pandu key show`.",
        )
    )


def _bring_in(bundle: Bundle, inventory: Inventory, meter: Meter) -> None:
    release = bundle.release
    model = store() / file_name(release) / MODEL_FILE
    # It is here already if the last run was cut just before its end.
    if not is_intact(release):
        if release.kind is Kind.MODEL:
            _reuse_weights(bundle, inventory.current.get(release.slot))
        if lack := lack_of_room([bundle], store()):
            raise Refusal(lack)
        deliver(bundle, store(), meter)
    if release.kind is Kind.MODEL:
        seal(model)
        accept_model_file(model)


def _reuse_weights(bundle: Bundle, held: Release | None) -> None:
    """A version that only adds a licence file needs no second copy of the model."""
    if held is None or held == bundle.release:
        return
    with suppress(UnusableFile, OSError):
        old = installed_bundle(held)
        if old.manifest.members[MODEL_FILE] == bundle.manifest.members[MODEL_FILE]:
            folder = unfinished_folder(bundle.release, store())
            folder.mkdir(exist_ok=True)
            (folder / MODEL_FILE).hardlink_to(old.files[MODEL_FILE])
