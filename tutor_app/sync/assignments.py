"""What loading a drive does for the teacher's assignments."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.manifest import Kind
from curriculum.packs.teacher import holding_key
from curriculum.problems import UnusableFile
from curriculum.text.dates import date_text
from curriculum.text.language import Text
from tutor_app.progress import events
from tutor_app.store.assignments import Assignment, AssignmentList, own_assignments
from tutor_app.store.bundle import Bundle
from tutor_app.store.documents import read_document, sign_document
from tutor_app.store.packs import STARTER, installed_packs
from tutor_app.sync.loading import Stock


def dated(bundle: Bundle) -> tuple[Bundle, list[Text]]:
    """The teacher's own assignments with today's date, if that changes which are overdue."""
    today = events.now().date()
    try:
        if not _changed_by(today, read_document(bundle, AssignmentList)):
            return bundle, []
        with holding_key():
            # Read again under the lock, or signing could undo another Pandu's change.
            own = own_assignments()
            signed = sign_document(Kind.ASSIGNMENTS, replace(own, round_date=today))
    except UnusableFile as refusal:
        # The list goes along unasked, so it must not hold back what was asked for.
        return bundle, [refusal.message]
    names = ", ".join(each.label for each in _changed_by(today, own) if each.due < today)
    now = date_text(today)
    overdue = Text(
        f"Lewat tenggat mulai putaran ini ({now.id}): {names}.",
        f"Overdue from this round on ({now.en}): {names}.",
    )
    return signed, [overdue] if names else []


def _changed_by(today: date, own: AssignmentList) -> list[Assignment]:
    """Those that become overdue on this date, or cease to be."""
    return [each for each in own.assignments if (each.due < own.round_date) != (each.due < today)]


def lacking_material(stock: Stock) -> list[Text]:
    """A warning for each open assignment that a laptop with only this drive could not begin."""
    assignments = []
    # A list or a pack that is damaged has been named already.
    with suppress(UnusableFile):
        assignments = [each for each in own_assignments().assignments if not each.ended]
    if not assignments:
        return []
    packs = {p.id: _ids(p.items, p.notes) for p in installed_packs() if p.id == STARTER}
    for bundle in stock.bundles.values():
        if bundle.release.kind is Kind.PACK and not bundle.release.withdrawn:
            with suppress(UnusableFile):
                archive = bundle.archive()
                packs[bundle.release.id] = _ids(archive.items(), archive.notes())
    ids = set[str]().union(*packs.values())
    return [
        Text(
            f"Tugas {each.label} memakai soal atau materi yang tidak ada di flashdisk. Muat juga "
            "paketnya; jika soalnya sudah dihapus, buat tugas baru.",
            f"The assignment {each.label} has questions or notes that are not on the drive. Load "
            "their pack too; if they have been deleted, give a new assignment.",
        )
        for each in assignments
        if not ids.issuperset(each.parts)
    ]


def _ids(items: Iterable[Item], notes: Iterable[Note]) -> set[str]:
    return {item.id for item in items} | {note.id for note in notes}
