"""Choosing a drive, and what goes on it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.kit.carrying import find_kit, version_on
from tutor_app.store.copying import Stage
from tutor_app.sync.folder import Drive
from tutor_app.sync.sending import Order
from tutor_app.ui.teacher.keys import backups_on, with_key
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state
from tutor_app.ui.teacher.models import which_model
from tutor_app.ui.teacher.packs import built_packs
from tutor_app.ui.teacher.picker import which_drive
from tutor_app.ui.teacher.review_starter import has_unpacked_review
from tutor_app.ui.teacher.sending import LOAD, sending
from tutor_app.ui.teacher.steps import WAIT, tick
from tutor_app.ui.teacher.week import count_of, week
from tutor_app.ui.views import Choice, Done, Job, Menu, View, Way

_UNPACKED = Text(
    "Tinjauan bab bawaan belum ikut. Jadikan paket dahulu di Tinjau soal dan materi.",
    "Your review of the starter is not included. Make its pack under Review first.",
)
_NO_KIT = Text(
    "Untuk menyalin aplikasi, tutup menu ini, lalu buka GURU dari flashdisk yang sudah memuatnya.",
    "To copy the app, close this menu, and open GURU from a drive that already has it.",
)


@dataclass(slots=True)
class _Extras:
    """Large and seldom needed, so they are chosen afresh for each drive."""

    kit: Path | None
    model: Path | None = None


def loading() -> Menu:
    return which_drive(LOAD, _chosen)


def _chosen(path: Path) -> Job:
    def look(_: Stage) -> Way:
        drive, kit = Drive.at(path).root.parent, find_kit()
        is_newer = kit and version_on(kit) > version_on(drive)
        return partial(_contents, drive, _Extras(kit if is_newer else None))

    return Job(LOAD, WAIT, look)


def _contents(drive: Path, extras: _Extras) -> Menu:
    menu_state, problems = load_menu_state(), list[Text]()
    packs = built_packs(problems)
    going = [path for path, release in packs.items() if release.id not in menu_state.left_behind]
    order = Order(going, extras.model, kit=extras.kit)
    model = extras.model.name[-30:] if extras.model else ""
    choices = [
        Choice(Text("Mulai mengisi", "Begin loading"), partial(_begin, drive, order)),
        Choice(
            Text("Bab minggu ini", "This week's chapters"),
            week,
            count_of(menu_state.week or []),
            begins_group=True,
        ),
        Choice(
            Text("Aplikasi Pandu, untuk laptop baru", "The Pandu app, for new laptops"),
            partial(_flip_kit, extras),
            tick(bool(extras.kit)),
        ),
        Choice(
            Text("Model AI", "AI model"),
            partial(_flip_model, extras),
            f"{model} {tick(bool(model))}",
        ),
    ]
    for path, release in packs.items():
        name = str(release.text)
        title = name[0].upper() + name[1:]
        choices.append(Choice(title, partial(_flip_pack, release.id), tick(path in going)))
    lead = Text(
        f"Apa yang dibawa ke {drive}?\nEnter mengubah pilihan. Berkas lain di sana tidak disentuh.",
        f"What goes on {drive}?\nEnter changes a choice. Other files there are left alone.",
    )
    try:
        problems += [_UNPACKED] if has_unpacked_review() else []
    except Refusal as refusal:
        problems.append(refusal.message)
    return Menu(LOAD, "\n".join(map(str, [lead, *problems])), choices)


def _flip_pack(id_: str) -> Done:
    with changing_menu_state() as menu_state:
        menu_state.left_behind = sorted(set(menu_state.left_behind) ^ {id_})
    return Done()


def _flip_kit(extras: _Extras) -> Done:
    was, extras.kit = extras.kit, None if extras.kit else find_kit()
    return Done("" if was or extras.kit else _NO_KIT)


def _flip_model(extras: _Extras) -> Menu | Done:
    def take(model: Path | None) -> Done:
        extras.model = model
        return Done()

    return take(None) if extras.model else which_model(LOAD, take)


def _begin(drive: Path, order: Order) -> View:
    if backups := backups_on(drive):
        raise Refusal(
            Text(
                f"Cadangan kunci tidak boleh ikut ke siswa. Pindahkan dahulu: {backups[0]}",
                f"The key's backup must not go to the students. Move it first: {backups[0]}",
            )
        )
    if order.model or load_menu_state().week is not None:
        return with_key(lambda _: sending(drive, order))
    return sending(drive, order)
