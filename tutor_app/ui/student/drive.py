"""Syncing with a drive from inside the tutor: a preview, any questions, the work, the result."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from curriculum.packs.manifest import Kind
from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.session.classroom import Classroom
from tutor_app.store.copying import Stage
from tutor_app.sync.finding import find_drives
from tutor_app.sync.folder import Drive
from tutor_app.ui.views import TO_THE_START, Choice, Done, Job, Menu, Way

if TYPE_CHECKING:
    from tutor_app.store.plan import Plan, Question

DRIVE = Text("Flashdisk", "USB drive")
_NO_DRIVE = Text(
    "Flashdisk Pandu tidak ditemukan. Pasang flashdisk dari guru, buka sekali di pengelola berkas "
    "(Chromebook: pilih Bagikan dengan Linux), lalu coba lagi.",
    "No Pandu drive was found. Plug in the teacher's drive, open it once in the file manager "
    "(on a Chromebook, choose Share with Linux), and try again.",
)
_PROGRESS_TOO = Text(
    "Hasil belajar di laptop ini dan di flashdisk juga digabungkan.",
    "The progress on this laptop and on the drive is merged as well.",
)
KEEP_IT_IN = Text("Tunggu, dan jangan cabut flashdisk.", "Please wait, and leave the drive in.")
_RESTART = Text(
    "Model yang baru dipakai setelah Pandu ditutup dan dibuka lagi.",
    "The new model is used once Pandu has been closed and opened again.",
)


def drive_notice(key: str) -> str:
    text = Text(
        f"Flashdisk Pandu terpasang. Sinkronkan: {key}", f"A Pandu drive is in. Sync: {key}"
    )
    return str(text) if find_drives() else ""


def syncing(classroom: Classroom) -> Menu | Done:
    match find_drives():
        case []:
            return Done(_NO_DRIVE)
        case [only]:
            return _preview(classroom, only)
        case several:
            choices = [Choice(str(path), partial(_preview, classroom, path)) for path in several]
            return Menu(DRIVE, Text("Flashdisk yang mana?", "Which drive?"), choices, passing=True)


def _preview(classroom: Classroom, path: Path) -> Menu:
    # The first screen has no time to load all this.
    from tutor_app.sync.syncing import look, preview

    plan = look(drive := Drive.at(path))
    lines = _lines([*plan.problems, *preview(plan), _PROGRESS_TOO])
    begin = partial(_asking, classroom, drive, plan, plan.questions, [])
    choices = [
        Choice(Text("Mulai", "Begin"), begin, preview=lines),
        Choice(Text("Batal", "Cancel"), Done),
    ]
    return Menu(DRIVE, str(path), choices, passing=True)


def _asking(
    classroom: Classroom, drive: Drive, plan: "Plan", open_: "list[Question]", yes: "list[Question]"
) -> Menu | Job:
    if not open_:
        return Job(DRIVE, KEEP_IT_IN, partial(_work, classroom, drive, plan, yes))
    question, *rest = open_
    # There is nothing more to ask about a signer who is not trusted.
    others = [q for q in rest if question.replacing or q.signer != question.signer]
    go_on = partial(_asking, classroom, drive, plan)
    choices = [
        Choice(Text("Tidak", "No"), partial(go_on, others, yes)),
        Choice(Text("Ya", "Yes"), partial(go_on, rest, [*yes, question])),
    ]
    return Menu(DRIVE, question.text, choices, passing=True)


def _work(
    classroom: Classroom, drive: Drive, plan: "Plan", agreed: "list[Question]", stage: Stage
) -> Way:
    from tutor_app.sync.syncing import SAFE_TO_REMOVE, sync

    classroom.save_answers()
    try:
        visit = sync(drive, plan, agreed, stage=stage)
        has_model = any(release.kind is Kind.MODEL for release in visit.installed)
        lead, lines = SAFE_TO_REMOVE, [*visit.problems, *visit.lines, *[_RESTART] * has_model]
    except Refusal as refusal:
        lead, lines = Text("Sinkron belum selesai.", "The sync did not finish."), [refusal.message]
    classroom.restock(stage)
    end = Choice(Text("Selesai", "Done"), lambda: Done(back=TO_THE_START), preview=_lines(lines))
    return lambda: Menu(DRIVE, lead, [end], passing=True)


def _lines(texts: Iterable[Text]) -> str:
    return "\n".join(map(str, texts))
