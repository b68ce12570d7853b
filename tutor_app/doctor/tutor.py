"""The check-up of what Pandu has on the machine: the app, the packs, the progress and the model."""

import importlib.metadata
import platform
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from curriculum.text.language import Text
from tutor_app.doctor.finding import Finding
from tutor_app.kit.app import App
from tutor_app.kit.carrying import version_on
from tutor_app.library.index import mend_index
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster
from tutor_app.progress.wording import MAY_BE_LOST
from tutor_app.store.class_lists import class_lists, everyone_listed
from tutor_app.store.contents import hash_again
from tutor_app.store.models import ModelProcess, choose_model
from tutor_app.store.packs import installed_packs, installed_supply
from tutor_app.sync.finding import find_drives
from tutor_app.tutoring.advice import Query, advise

_TRIAL = Query(
    "Mengapa baju yang dijemur lebih cepat kering pada siang hari yang berangin?",
    ("Air membeku", "Air lebih cepat menguap", "Kain menyusut", "Udara mengembun"),
)
_TOO_SLOW = 60
_SLOW = Text(
    "Ini terlalu lama. Pasang pengisi daya, tutup program lain, dan mintalah model Q4_0 kepada "
    "guru. Petunjuk dari paket tetap muncul seketika.",
    "That is too long. Plug in the charger, close other programs, and ask the teacher for a Q4_0 "
    "model. The packs' hints still come at once.",
)
_NO_MODEL = Text(
    "Model: belum ada. Soal dari paket tetap dapat dipakai. Model datang dengan flashdisk guru.",
    "Model: none yet. The packs' questions work without one. A model comes on the teacher's drive.",
)
_APP_DAMAGED = Text(
    'Ada berkas aplikasi yang rusak. Buka "Hapus Pandu", lalu MULAI di flashdisk. '
    "Hasil belajar tetap tersimpan.",
    'One of the app\'s files is damaged. Open "Hapus Pandu", then MULAI on the drive. '
    "Progress is kept.",
)
_INDEX_MENDED = Text(
    "Indeks soal rusak, dan sudah dibuat ulang dari paket.",
    "The index of questions was damaged, and has been built again from the packs.",
)
_APP_OUTDATED = Text(
    "Flashdisk berisi Pandu yang lebih baru. Buka MULAI di flashdisk untuk memasangnya.",
    "The drive has a newer Pandu. Open MULAI on the drive to install it.",
)


def app() -> Iterator[Finding]:
    problem, system = None, platform.system()
    if kit := App.running():
        listing = kit.listing()
        version = f"kit {listing.version}"
        if listing.first_damaged(kit.folder):
            problem = _APP_DAMAGED
        elif any(version_on(drive) > listing.version for drive in find_drives()):
            problem = _APP_OUTDATED
    else:
        version = importlib.metadata.version("pandu-tutor")
    yield Finding(
        Text(f"Pandu: {version}, di {system}.", f"Pandu: {version}, on {system}."), problem
    )


def packs() -> Iterator[Finding]:
    for pack in installed_packs():
        version, count = pack.version, len(pack.items)
        yield Finding(
            Text(
                f"Paket: {pack.title.id}, versi {version}, {count} soal.",
                f"Pack: {pack.title.en}, version {version}, {count} questions.",
            ),
            pack.problems[0].cause if pack.problems else None,
        )


def classes() -> Iterator[Finding]:
    problems: list[Text] = []
    count = sum(not student.removed for student in everyone_listed(class_lists(problems=problems)))
    if count or problems:
        fact = Text(f"Daftar kelas: {count} siswa.", f"Class lists: {count} student(s).")
        yield Finding(fact, next(iter(problems), None))


def index() -> Iterator[Finding]:
    if mend_index(installed_supply()):
        yield Finding(_INDEX_MENDED)


def progress() -> Iterator[Finding]:
    (log := Log()).examine()
    count, news = len(Roster(log).profiles()), log.news()
    yield from (Finding(told) for told in news if told != MAY_BE_LOST)
    if MAY_BE_LOST in news:
        fact = Text(f"Hasil belajar: {count} siswa.", f"Progress: {count} student(s).")
        yield Finding(fact, MAY_BE_LOST)
    else:
        yield Finding(
            Text(f"Hasil belajar: utuh, {count} siswa.", f"Progress: sound, {count} student(s).")
        )


def model(named: Path | None) -> Iterator[Finding]:
    if (path := choose_model(named)) is None:
        yield Finding(_NO_MODEL)
        return
    hash_again(path)
    start = time.monotonic()
    with ModelProcess(path) as engine:
        engine.load()
        loading, size = _seconds_since(start), round(path.stat().st_size / 1e6)
        yield Finding(
            Text(
                f"Model: {size} MB, siap dalam {loading} detik.",
                f"Model: {size} MB, ready in {loading} second(s).",
            )
        )
        start = time.monotonic()
        with closing(advise(engine, _TRIAL)) as steps:
            next(advice for advice in steps if advice.hint_done)
        wait = _seconds_since(start)
    yield Finding(
        Text(
            f"Kecepatan: satu petunjuk dalam {wait} detik.", f"Speed: a hint in {wait} second(s)."
        ),
        _SLOW if wait > _TOO_SLOW else None,
    )


def _seconds_since(start: float) -> int:
    return max(1, round(time.monotonic() - start))
