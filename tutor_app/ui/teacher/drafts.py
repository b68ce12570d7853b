"""From notes or bare questions to drafts, with a chat assistant and copy and paste."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.text.language import Text
from tutor_app.authoring.assistant import wording
from tutor_app.authoring.assistant.folder import Folder, folder_for
from tutor_app.authoring.assistant.material import Material
from tutor_app.authoring.assistant.orders import PER_NOTE, Order, orders_for
from tutor_app.authoring.assistant.paste import paste_for
from tutor_app.authoring.assistant.pipeline import Outcome, draft
from tutor_app.authoring.assistant.result import write_result
from tutor_app.store.chapters import name_as_filed, natural_order
from tutor_app.store.copying import Stage
from tutor_app.ui.teacher.banks import listed, new_workbook, review_of, which_bank
from tutor_app.ui.teacher.importing import reviewing
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state
from tutor_app.ui.teacher.steps import FINISH, OPEN, WAIT, confirming, opener, page, working
from tutor_app.ui.views import Choice, Job, Menu

DRAFTS = Text("Tulis soal dengan asisten AI", "Write questions with an AI assistant")
ABOUT_DRAFTS = Text(
    "Punya asisten obrolan di ponsel? Ia dapat menulis soal dari materi, atau melengkapi soal "
    "Bapak/Ibu. Pandu menyiapkan pesannya, lalu memeriksa balasannya.",
    "Have a chat assistant on your phone? It can write questions from notes, or complete your "
    "own. Pandu prepares the messages, and checks the replies.",
)
_LATER = Text(
    "Boleh ditinggal: pilih berkas yang sama untuk melanjutkan.",
    "You may leave: choose the same file to go on.",
)
_SKIP = Text("Lewati yang belum dibalas", "Skip those with no reply")
_SURE = Text(
    "Soal dalam permintaan yang belum dibalas tidak akan dibuat. Lewati?",
    "The questions in the unanswered requests will not be made. Skip them?",
)


@dataclass(frozen=True, slots=True)
class _Work:
    path: Path
    material: Material
    orders: list[Order]
    out: Path


def drafts() -> Menu:
    return which_bank(DRAFTS, drafting)


def drafting(path: Path) -> Job:
    return working(DRAFTS, WAIT, partial(_chapters, path))


def _chapters(path: Path, stage: Stage) -> Menu:
    material = Material.of(review_of(path, load_menu_state().source(path).filing).bank())
    with changing_menu_state() as menu_state:
        menu_state.remember(path)
    if len(chapters := sorted(material.chapters, key=natural_order)) == 1:
        return _offer(path, material, None, stage)
    titles: dict[Chapter | None, str | Text] = {one: name_as_filed(one) for one in chapters}
    titles[None] = Text("Semua bab", "All chapters")
    choices = [
        Choice(title, partial(working, DRAFTS, WAIT, partial(_offer, path, material, chapter)))
        for chapter, title in titles.items()
    ]
    return Menu(DRAFTS, Text("Bab yang mana?", "Which chapter?"), choices, passing=True)


def _offer(path: Path, material: Material, chapter: Chapter | None, stage: Stage) -> Menu:
    material = material.only({chapter}) if chapter else material
    if not (orders := orders_for(material, PER_NOTE, propose_keys=True)):
        return page(DRAFTS, wording.NOTHING_TO_DO, listed(material.problems, path))
    work = _Work(path, material, orders, _result_beside(path, chapter))
    if folder_for(work.out).is_dir():
        return _go_on(work, stage)
    new, keyless = sum(not order.item for order in orders), material.keyless
    hers = len(orders) - new - keyless
    lead = Text(
        f"Akan diminta: {new} soal baru, {hers} soal dilengkapi, {keyless} usulan kunci.",
        f"To ask for: new questions, {new}; completions, {hers}; proposed keys, {keyless}.",
    )
    start = Choice(Text("Siapkan pesannya", "Prepare the messages"), partial(_going_on, work))
    return page(DRAFTS, lead, [wording.notice(wording.contents(orders), None)], start, FINISH)


def _going_on(work: _Work, *, skipping: bool = False) -> Job:
    return working(DRAFTS, WAIT, partial(_go_on, work, skipping=skipping))


def _go_on(work: _Work, _: Stage, *, skipping: bool = False) -> Menu:
    folder = Folder(folder_for(work.out), skipping=skipping)
    outcome = draft(work.material, work.orders, paste_for(work.orders, folder.path), folder)
    if not outcome.waiting:
        return _finished(work, outcome)
    left = len(outcome.waiting)
    lead = Text(f"{left} permintaan menunggu balasan.", f"Requests waiting for a reply: {left}.")
    skipping_them = partial(_going_on, work, skipping=True)
    return page(
        DRAFTS,
        f"{lead} {_LATER}",
        [*wording.waiting_lines(outcome), "", str(folder.path)],
        opener(Text("Buka foldernya", "Open the folder"), folder.path),
        Choice(Text("Balasan sudah disimpan", "The replies are saved"), partial(_going_on, work)),
        Choice(_SKIP, partial(confirming, DRAFTS, _SURE, _SKIP, skipping_them)),
        FINISH,
    )


def _finished(work: _Work, outcome: Outcome) -> Menu:
    write_result(outcome.result, out := work.out)
    with changing_menu_state() as menu_state:
        menu_state.remember(out, menu_state.source(work.path)._replace(pack=""))
    problems = listed([*wording.failures(outcome), *work.material.left_out], work.path)
    return page(
        DRAFTS,
        wording.summary(outcome, out.name),
        [wording.UNREVIEWED, *wording.counts(outcome), *problems],
        Choice(Text("Tinjau drafnya", "Review the drafts"), partial(reviewing, out)),
        opener(OPEN, out),
        FINISH,
    )


def _result_beside(path: Path, chapter: Chapter | None) -> Path:
    stem = "-".join([path.stem, *re.findall(r"\w+", " ".join(chapter or ())), "draf"])
    return new_workbook(path, stem)
