"""From a question file to a workbook with hints: the model's drafts, or blanks for her own."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path

from curriculum.items.bank import Bank
from curriculum.text.language import Text
from curriculum.workbook import write_bank
from tutor_app.authoring.bank_drafting import Drafting
from tutor_app.authoring.bank_wording import READ_THE_DRAFTS, drafts_made
from tutor_app.store.copying import Stage
from tutor_app.store.models import own_model
from tutor_app.ui.teacher.banks import listed, read, which_bank, workbook_beside
from tutor_app.ui.teacher.importing import checking, reviewing
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state
from tutor_app.ui.teacher.models import which_model
from tutor_app.ui.teacher.steps import FINISH, OPEN, WAIT, opener, page, working
from tutor_app.ui.views import Choice, Job, Menu

HINTS = Text("Buat draf petunjuk", "Draft hints")
_ABOUT = Text(
    "Petunjuk menuntun siswa tanpa menyebut jawabannya. Hasilnya berkas Excel baru; berkas asli "
    "tidak diubah. Model AI sering keliru, jadi drafnya baru dipakai setelah Bapak/Ibu terima.",
    "A hint leads the student without telling the answer. The result is a new workbook; your file "
    "is not changed. The AI model often errs, so a draft is used only once you accept it.",
)
_SLOW = Text(
    "Model AI sedang menulis draf. Ini bisa lama. Boleh dihentikan, lalu dilanjutkan lain kali.",
    "The AI model is drafting, which can take long. You may stop it, and go on another time.",
)
_STOPPED = Text(
    "Dihentikan. Draf yang sudah jadi tersimpan: pilih berkas yang sama untuk melanjutkan.",
    "Stopped. The finished drafts are saved: choose the same file to go on.",
)
_WRITE_THEM = Text("Tulis petunjuk di kolom Petunjuk.", "Write the hints in the Hint column.")


def hints() -> Menu:
    return which_bank(HINTS, lambda path: working(HINTS, WAIT, partial(_ways, path)))


def _ways(path: Path, _: Stage) -> Menu:
    with changing_menu_state() as menu_state:
        bank = read(path, menu_state.source(path).filing)
        menu_state.remember(path)
    if not (missing := sum(not item.hint for item in bank.items)):
        lead = Text("Semua soal sudah punya petunjuk atau drafnya.", "Every question has a hint.")
        return _next_steps(path, lead, [path.name])
    drafting, choices = partial(_drafting, path, bank), []
    if model := _usual_model():
        title = Text(f"Buat draf dengan {model.name}", f"Draft with {model.name}")
        choices.append(Choice(title, partial(drafting, model)))
    by_hand = working(HINTS, WAIT, partial(_export, path, bank))
    choices += [
        Choice(Text("Tulis sendiri di Excel", "Write them myself in Excel"), lambda: by_hand),
        Choice(
            Text("Pilih berkas model…", "Choose a model…"), partial(which_model, HINTS, drafting)
        ),
    ]
    lead = Text(f"{missing} soal belum punya petunjuk.", f"Questions without a hint: {missing}.")
    return page(HINTS, f"{path.name}\n{lead}", [_ABOUT], *choices)


def _usual_model() -> Path | None:
    last = load_menu_state().model
    return Path(last) if os.path.isfile(last) else own_model()  # noqa: PTH113 (never raises)


def _drafting(path: Path, bank: Bank, model: Path) -> Job:
    return working(HINTS, _SLOW, partial(_draft, path, bank, model), _STOPPED)


def _draft(path: Path, bank: Bank, model: Path, stage: Stage) -> Menu:
    drafting = Drafting(bank, out := workbook_beside(path), model)
    left = ""

    def show() -> None:
        name = f"{drafting.done}/{drafting.total}{left}"
        stage(Text(name, name), drafting.total)(drafting.done)

    show()
    with closing(drafting.run(show)) as steps:
        for step in steps:
            left = f", {step.time_left}" if step.minutes_left else ""
            show()
    failed = len(drafting.failures)
    lines = [str(READ_THE_DRAFTS), *listed(drafting.failures, path)]
    return _written(path, bank, out, drafts_made(drafting.total - failed, failed), lines)


def _export(path: Path, bank: Bank, _: Stage) -> Menu:
    write_bank(bank, out := workbook_beside(path))
    lead = Text("Berkas Excel sudah siap.", "The workbook is ready.")
    return _written(path, bank, out, lead, [str(_WRITE_THEM)])


def _written(path: Path, bank: Bank, out: Path, lead: Text, lines: list[str]) -> Menu:
    with changing_menu_state() as menu_state:
        # The workbook takes the file's place, and so makes the next version of the same pack.
        menu_state.remember(out, menu_state.source(path))
    where = Text(f"Mulai sekarang, sunting berkas ini: {out}", f"From now on, edit this: {out}")
    left_out = listed((problem for problem in bank.problems if problem.left_out), path)
    return _next_steps(out, lead, [str(where), "", *lines, *left_out])


def _next_steps(path: Path, lead: Text, lines: list[str]) -> Menu:
    open_ = opener(OPEN, path)
    check = Text("Sudah disimpan: periksa dan jadikan paket", "Saved: check it and make the pack")
    review = Choice(Text("Tinjau di sini", "Review it here"), partial(reviewing, path))
    return page(HINTS, lead, lines, open_, Choice(check, partial(checking, path)), review, FINISH)
