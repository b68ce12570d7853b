"""Rating a model's hints, one at a time, and deciding whether the model leads."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from curriculum.problems import UnusableFile
from curriculum.text.language import Text
from tutor_app.authoring.hint_sheet import Sheet, Verdict, publish
from tutor_app.authoring.rating_card import REPORT_HTML, headline, next_step, place
from tutor_app.store.rating import rating_of
from tutor_app.ui.teacher.models import which_model
from tutor_app.ui.teacher.steps import FINISH, opener
from tutor_app.ui.views import Choice, Done, Menu

RATE = Text("Nilai petunjuk model AI", "Rate the AI model's hints")
_VERDICTS = {
    Verdict.HELPS: (
        Text("1. Membantu", "1. Helps"),
        Text("benar, dan mendekatkan siswa ke kunci", "true, and a step towards the key"),
    ),
    Verdict.EMPTY: (
        Text("2. Kosong", "2. Empty"),
        Text("tidak salah, tetapi tidak menolong", "not wrong, but of no use"),
    ),
    Verdict.MISLEADS: (
        Text("3. Menyesatkan", "3. Misleads"),
        Text("salah, kacau, atau menjauhkan dari kunci", "false, garbled, or leads away"),
    ),
}
_DECISIONS = {
    None: Text("Ikuti hasil penilaian", "Go by the rating"),
    True: Text("Selalu dahulukan model ini", "Always let this model lead"),
    False: Text("Tampilkan hanya jika siswa meminta", "Show it only when a student asks"),
}
_BLIND = Text(
    "Sebagian petunjuk ditulis model, sebagian diambil dari materi; sumbernya dirahasiakan.",
    "Some hints are the model's, and some are the notes'. You are not told which.",
)
_SEND_AGAIN = Text(
    "Hasil ini sampai ke laptop siswa saat model dibawa lagi dengan flashdisk.",
    "This reaches the laptops when you next load the model on a drive.",
)


def rating() -> Menu:
    return which_model(RATE, _overview)


def _overview(model: Path) -> Menu:
    found = rating_of(model)
    lines: list[Text | str] = [next_step(found), place(found), _SEND_AGAIN]
    try:
        choices = [_sitting_choice(Sheet.beside(model))]
    except UnusableFile as refusal:
        choices, lines[0] = [], refusal.message
    for decision, title in _DECISIONS.items():
        mark = "√" if decision is found.overruled else ""
        way = partial(_decide, model, decision)
        choices.append(Choice(title, way, mark, begins_group=decision is None and bool(choices)))
    if (card := model.with_name(REPORT_HTML)).is_file():
        choices.append(opener(Text("Buka rapor model", "Open the report card"), card))
    text = "\n".join(map(str, lines))
    return Menu(RATE, headline(found), [replace(c, preview=text) for c in (*choices, FINISH)])


def _sitting_choice(sheet: Sheet) -> Choice:
    total, left = len(sheet.asked), len(sheet.waiting)
    title = Text("Nilai petunjuknya", "Rate the hints")
    return Choice(title, partial(_sitting, sheet), f"{total - left}/{total}")


def _sitting(sheet: Sheet) -> Menu:
    """Coming back to a menu draws it afresh, so each verdict brings the next hint."""
    rated = [at for at in sheet.asked if at not in sheet.waiting]
    undo = Text("Ulangi penilaian sebelumnya", "Take back the last verdict")
    back = (
        [Choice(undo, partial(_rate, sheet, rated[-1], None), begins_group=True)] if rated else []
    )
    if not sheet.waiting:
        done = Choice(Text("Lihat hasilnya", "See the result"), lambda: Done(back=1))
        return Menu(RATE, Text("Semua petunjuk sudah dinilai.", "All are rated."), [done, *back])
    line = sheet.lines[at := sheet.waiting[0]]
    key, hint = Text("Kunci", "Key"), Text("Petunjuk", "Hint")
    shown = f"{line.question}\n\n{key}: {line.key}\n\n{hint}: {line.hint}"
    choices = [
        Choice(title, partial(_rate, sheet, at, verdict), meaning)
        for verdict, (title, meaning) in _VERDICTS.items()
    ]
    count = f"{len(rated) + 1}/{len(sheet.asked)}"
    heading = Text(f"Petunjuk {count} · tersimpan otomatis", f"Hint {count} · saved as you go")
    return Menu(heading, _BLIND, [replace(c, preview=shown) for c in (*choices, *back)])


def _rate(sheet: Sheet, at: int, verdict: Verdict | None) -> Done:
    sheet.rate(at, verdict)
    return Done()


def _decide(model: Path, decision: bool | None) -> Done:
    publish(replace(rating_of(model), overruled=decision), model)
    return Done()
