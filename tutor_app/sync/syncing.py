"""A laptop's visit to the drive: it leaves its progress, then takes what is new."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from curriculum.packs.manifest import Release
from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.progress.log import Log
from tutor_app.store.changes import install
from tutor_app.store.copying import Stage, unmetered, unstaged
from tutor_app.store.inventory import load_inventory, mend_inventory
from tutor_app.store.plan import Plan, Question, make_plan
from tutor_app.sync.exchange import Exchange, exchange
from tutor_app.sync.folder import Drive
from tutor_app.sync.laptops import leave_card

SAFE_TO_REMOVE = Text("Flashdisk aman untuk dicabut.", "The drive is safe to remove.")
COPYING = Text("Menyalin", "Copying")
_MERGING = Text("Menggabungkan hasil belajar", "Merging progress")
_NOTHING_NEW = Text("Tidak ada paket atau model baru.", "There is no new pack or model.")
_NOT_LISTED = Text(
    "Kunjungan ini tidak tercatat di laporan kelas: flashdisk terkunci, atau ada disk yang penuh.",
    "The class report will not show this visit: the drive is read-only, or a disk is full.",
)


@dataclass(frozen=True, slots=True)
class Visit:
    installed: list[Release]
    lines: list[Text]
    problems: list[Text]


def look(drive: Drive) -> Plan:
    """What a sync would install. Changes nothing."""
    problems: list[Text] = []
    plan = make_plan(drive.bundles(problems).values())
    plan.problems[:0] = problems
    drive.check()
    return plan


def preview(plan: Plan) -> list[Text]:
    changes = [change.preview for change in plan.changes]
    return [*plan.notes, *(changes or [_NOTHING_NEW]), *plan.warnings]


def sync(
    drive: Drive,
    plan: Plan,
    agreed: Collection[Question],
    *,
    name: str | None = None,
    stage: Stage = unstaged,
) -> Visit:
    """Progress goes first, in case the drive is pulled early: it is quick, and exists only here."""
    try:
        log = Log()
        traded = exchange(drive, log, lambda batches: stage(_MERGING, batches))
        news = log.news()
    except Refusal as refusal:
        drive.check()
        traded, news = Exchange(problems=[refusal.message]), []
    with suppress(Refusal):
        mend_inventory()
    wanted = (c for c in plan.changes if all(question in agreed for question in c.questions))
    size = sum(change.bundle.size for change in wanted)
    outcome = install(plan, agreed, stage(COPYING, size) if size else unmetered, drive.check)
    lines = [*news, *(installed_text(release) for release in outcome.installed), _traded(traded)]
    try:
        drive.prepare()
        label = leave_card(drive, load_inventory(), name).label
        lines.append(
            Text(f"Nama laptop ini di laporan: {label}", f"In the report, this is {label}")
        )
    except OSError:
        drive.check()
        lines.append(_NOT_LISTED)
    return Visit(outcome.installed, lines, [*plan.problems, *traded.problems, *outcome.problems])


def installed_text(release: Release) -> Text:
    if release.withdrawn:
        return Text(f"Dihapus: paket {release.id}", f"Removed: pack {release.id}")
    return Text(f"Terpasang: {release.text.id}", f"Installed: {release.text.en}")


def _traded(traded: Exchange) -> Text:
    return Text(
        f"Hasil belajar: {traded.left} catatan dikirim, {traded.taken} diterima.",
        f"Progress: events sent {traded.left}, received {traded.taken}.",
    )
