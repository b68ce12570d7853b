"""Loading the drive. Where the command would refuse and name a flag, the menu asks instead."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.packs.archive import peek, read_archive
from curriculum.packs.building import build_pack
from curriculum.packs.manifest import Kind, Release
from curriculum.packs.teacher import Teacher
from curriculum.problems import Place
from curriculum.text.language import Text
from tutor_app.store.bundle import MODEL_ID
from tutor_app.store.chapters import exact_name, full_name
from tutor_app.store.copying import Stage
from tutor_app.sync.folder import Drive
from tutor_app.sync.loading import OlderModel, Stock
from tutor_app.sync.sending import Order, send
from tutor_app.sync.syncing import SAFE_TO_REMOVE
from tutor_app.ui.student.drive import KEEP_IT_IN
from tutor_app.ui.teacher.keys import present_key, with_key
from tutor_app.ui.teacher.menu_state import load_menu_state
from tutor_app.ui.teacher.steps import WAIT, confirming, page, working
from tutor_app.ui.teacher.week import chapters_in, installed_chapters
from tutor_app.ui.views import Job, Menu

LOAD = Text("Isi flashdisk", "Load a drive")
_REPLACE = Text("Ya, ganti", "Yes, replace it")
_OLDER_MODEL = Text(
    "Flashdisk atau laptop siswa sudah punya model yang lebih baru. Ganti dengan model ini?",
    "The drive or the laptops already have a later model. Replace it with this one?",
)
_NEXT = Text(
    "Di tiap laptop: pasang flashdisk, lalu buka MULAI, atau tekan F5 di Pandu. Catat sidik jari "
    "di bawah; laptop menanyakannya satu kali.",
    "At each laptop, plug it in and open MULAI, or press F5 in Pandu. Write down the fingerprint "
    "below: a laptop asks about it once.",
)


def sending(drive: Path, order: Order) -> Job:
    return working(LOAD, KEEP_IT_IN, partial(_send, drive, order))


def _send(path: Path, order: Order, stage: Stage) -> Menu:
    stock = Stock(drive := Drive.at(path))
    if question := _question(path, order, stock):
        return question
    week, notes = _week(order, stock)
    try:
        sent = send(replace(order, week=week), drive, stage)
    except OlderModel:
        # Which version a model is shows only once it has been hashed, so this cannot be foreseen.
        if order.model_version:
            raise
        version = stock.last_version(present_key() or Teacher(), Kind.MODEL, MODEL_ID) + 1
        newer = replace(order, model_version=version)
        return confirming(LOAD, _OLDER_MODEL, _REPLACE, partial(sending, path, newer))
    return page(LOAD, SAFE_TO_REMOVE, [_NEXT, "", *sent.lines, *notes, *sent.warnings])


def _question(path: Path, order: Order, stock: Stock) -> Menu | None:
    releases = {pack: peek(pack).release for pack in order.packs}
    signers = {release.slot: release.signer for release in releases.values()}
    if order.model and (teacher := present_key()):
        signers[f"{Kind.MODEL}/{MODEL_ID}"] = teacher.signer
    held = (bundle.release for bundle in stock.bundles.values())
    rivals = [other for other in held if signers.get(other.slot, other.signer) != other.signer]
    if rivals and not order.replace:
        names = "".join(f"- {rival.text}: {rival.signer}\n" for rival in rivals)
        question = Text(
            f"Flashdisk sudah berisi kiriman guru lain dengan nama yang sama:\n{names}"
            "Ganti dengan milik Bapak/Ibu?",
            f"The drive already has another teacher's, under the same name:\n{names}"
            "Replace it with yours?",
        )
        return confirming(
            LOAD, question, _REPLACE, partial(sending, path, replace(order, replace=True))
        )
    for pack, release in releases.items():
        if stock.objection(release, replace=True):
            renew = partial(_renumbering, path, order, pack)
            return confirming(LOAD, _outdated(release), _REPLACE, partial(with_key, renew))
    return None


def _outdated(release: Release) -> Text:
    return Text(
        f"Flashdisk atau laptop siswa punya paket {release.id} yang lebih baru atau berbeda, "
        "mungkin dari komputer lain. Ganti dengan yang ada di komputer ini?",
        f"The drive or the laptops have a later or different pack {release.id}, perhaps from "
        "another computer. Replace it with this computer's?",
    )


def _renumbering(path: Path, order: Order, pack: Path, teacher: Teacher) -> Job:
    """The same questions as a later version: a key from an old backup has counted too few."""

    def renumber(_: Stage) -> Job:
        archive = read_archive(pack)
        id_ = archive.manifest.release.id
        bank = Bank([Entry(item, Place(id_)) for item in archive.items()])
        bank.note_entries = [NoteEntry(note, Place(id_)) for note in archive.notes()]
        last = Stock(Drive.at(path)).last_version(teacher, Kind.PACK, id_)
        version = max(last, archive.manifest.release.version) + 1
        build_pack(bank, teacher, pack, id_=id_, version=version)
        return sending(path, order)

    return working(LOAD, WAIT, renumber)


def _week(order: Order, stock: Stock) -> tuple[list[str], list[Text]]:
    """The chapters' names, less those that no pack has any more, which are told of."""
    if (chosen := load_menu_state().week) is None:
        return [], []
    on_drive = (path for path, p in stock.bundles.items() if p.release.kind is Kind.PACK)
    known = {*chapters_in([*order.packs, *on_drive]), *installed_chapters()}
    notes = [
        Text(
            f"Tidak menjadi bab minggu ini, karena soalnya tidak dibawa: {name}",
            f"Not one of this week's, as its questions are not on the drive: {name}",
        )
        for name in (full_name(chapter) for chapter in chosen if chapter not in known)
    ]
    # An empty name is how a week is cleared.
    return [exact_name(chapter) for chapter in chosen if chapter in known] or [""], notes
