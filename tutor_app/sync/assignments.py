"""What loading a drive does for the teacher's assignments."""

from collections.abc import Iterable, Sequence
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
from tutor_app.store.assignments import own_assignments
from tutor_app.store.bundle import Bundle
from tutor_app.store.documents import own_bundle, sign_document
from tutor_app.store.packs import STARTER, installed_packs
from tutor_app.sync.loading import Stock


def dated(bundles: Sequence[Bundle]) -> tuple[list[Bundle], list[Text]]:
    """What is about to be loaded, with today's date on the teacher's list of assignments."""
    others = [bundle for bundle in bundles if bundle.release.kind is not Kind.ASSIGNMENTS]
    if len(others) == len(bundles):
        return others, []
    try:
        with holding_key():
            lines = _date_the_list(events.now().date())
            return [*others, *filter(None, [own_bundle(Kind.ASSIGNMENTS)])], lines
    except UnusableFile as refusal:
        # The list goes along unasked, so it must not hold back what was asked for.
        return list(bundles), [refusal.message]


def _date_the_list(today: date) -> list[Text]:
    """It is signed again only if that changes which assignments are overdue."""
    own = own_assignments()
    changed = [a for a in own.assignments if (a.due < own.round_date) != (a.due < today)]
    if changed:
        sign_document(Kind.ASSIGNMENTS, replace(own, round_date=today))
    names, now = ", ".join(a.label for a in changed if a.due < today), date_text(today)
    overdue = Text(
        f"Lewat tenggat mulai putaran ini ({now.id}): {names}.",
        f"Overdue from this round on ({now.en}): {names}.",
    )
    return [overdue] if names else []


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
