"""The teacher's signing key: naming it on first use, backing it up, and getting it back."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from curriculum.packs.manifest import LONGEST_LABEL
from curriculum.packs.teacher import Teacher, back_up, key_path, load_teacher, restore
from curriculum.problems import Refusal, UnusableFile
from curriculum.text.language import Text
from curriculum.text.terminal import visible
from tutor_app.authoring.signing import backed_up, name_key, own_key
from tutor_app.sync.finding import is_prepared
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state
from tutor_app.ui.teacher.picker import Picker
from tutor_app.ui.teacher.steps import confirming
from tutor_app.ui.views import TO_THE_START, Blank, Choice, Done, Form, Menu, View, Way

KEY = Text("Kunci tanda tangan", "Signing key")
_BACKUP_PREFIX = "kunci-pandu-"
_WHOSE = Text(
    "Setiap paket diberi tanda tangan digital, agar laptop siswa tahu pengirimnya. Nama apa yang "
    "akan tampil di laptop siswa?",
    "Every pack is signed, so that the students' laptops know who sent it. Which name should they "
    "show?",
)
_NONE_YET = Text("Komputer ini belum punya kunci.", "This computer has no key yet.")
_UNREADABLE = Text(
    f"Kunci di komputer ini rusak, atau dari Pandu yang lebih baru. Pilih {KEY.id} di menu utama, "
    "lalu pulihkan dari cadangan.",
    f"This computer's key is damaged, or from a newer Pandu. Choose {KEY.en} in the main menu, "
    "and restore it from a backup.",
)
_NOT_A_BACKUP = Text(
    "ini bukan cadangan kunci yang utuh, atau berasal dari Pandu yang lebih baru.",
    "this is not a whole backup of a key, or it is from a newer Pandu.",
)
_STUDENTS_DRIVE = Text(
    "Ini flashdisk siswa. Siapa pun yang memegang cadangan dapat mengirim paket atas nama "
    "Bapak/Ibu, jadi pilih tempat lain.",
    "This is the students' drive. Whoever has the backup can send packs in your name, so choose "
    "another place.",
)
_DISPLACE = Text(
    "Komputer ini sudah punya kunci lain. Pakai kunci dari cadangan? Kunci yang sekarang tetap "
    "disimpan, tetapi tidak dipakai lagi.",
    "This computer already has another key. Use the backup's instead? The present one is kept, "
    "but no longer used.",
)


def present_key() -> Teacher | None:
    try:
        return load_teacher()
    except UnusableFile:
        raise Refusal(_UNREADABLE) from None


def with_key(then: Callable[[Teacher], View]) -> View:
    return then(teacher) if (teacher := present_key()) else _naming(then)


def backups_on(drive: Path) -> list[Path]:
    """A drive that held a backup first may be made the students' later."""
    last = Path(load_menu_state().backup)
    known = [last] if last.is_relative_to(drive) else []
    return list(filter(os.path.isfile, [*known, *drive.glob(f"{_BACKUP_PREFIX}*.json")]))


def keys() -> Menu:
    backup = load_menu_state().backup
    question = Text("Pilih berkas cadangannya.", "Choose the backup file.")
    picker = Picker(KEY, question, _restore, [".json"], [Path(backup)])
    restoring = Choice(Text("Pulihkan dari cadangan", "Restore from a backup"), picker.places)
    try:
        teacher = present_key()
    except Refusal as refusal:
        return Menu(KEY, refusal.message, [restoring])
    naming = partial(_naming, lambda _: Done(), teacher.name if teacher else "")
    if teacher is None:
        return Menu(KEY, _NONE_YET, [restoring, Choice(Text("Buat kunci", "Make a key"), naming)])
    last = Text(f"Cadangan terakhir: {backup}", f"Last backup: {backup}") if backup else ""
    renaming = Choice(Text("Ganti nama", "Change the name"), naming)
    return Menu(KEY, f"{own_key(teacher)}\n{last}".strip(), [BACK_UP, renaming, restoring])


def _naming(then: Callable[[Teacher], View], name: str = "") -> Form:
    def submit(name: str) -> Way:
        if not visible(name):
            raise Refusal(Text("Tulis namanya dahulu.", "Write the name first."))
        return partial(then, name_key(name))

    label = Text("Nama (misalnya Guru IPA)", "Name (such as Science teacher)")
    return Form(KEY, _WHOSE, [Blank(label, LONGEST_LABEL, name)], submit)


def _backing_up() -> Menu:
    question = Text(
        "Jika komputer ini rusak, kunci dipulihkan dari cadangan. Simpan di mana? Sebaiknya di "
        "flashdisk pribadi, bukan flashdisk siswa.",
        "If this computer fails, the key is restored from its backup. Where should that go? A "
        "drive of your own is best, and never the students'.",
    )
    return Picker(KEY, question, lambda folder: with_key(partial(_back_up, folder))).places()


BACK_UP = Choice(Text("Cadangkan kunci tanda tangan", "Back up the signing key"), _backing_up)


def _back_up(folder: Path, teacher: Teacher) -> Done:
    if any(map(is_prepared, (folder, *folder.parents))):
        raise Refusal(_STUDENTS_DRIVE)
    back_up(teacher, out := folder / f"{_BACKUP_PREFIX}{teacher.signer.fingerprint}.json")
    with changing_menu_state() as menu_state:
        menu_state.backup = str(out)
    return Done(backed_up(out), TO_THE_START)


def _restore(backup: Path, *, replace: bool = False) -> Menu | Done:
    try:
        teacher = restore(backup, replace=replace)
    except UnusableFile:
        raise UnusableFile(backup, _NOT_A_BACKUP) from None
    except Refusal:
        if replace or not key_path().exists():
            raise
        yes = Text("Ya, pakai kunci dari cadangan", "Yes, use the backup's key")
        return confirming(KEY, _DISPLACE, yes, partial(_restore, backup, replace=True))
    with changing_menu_state() as menu_state:
        menu_state.backup = str(backup)
    return Done(own_key(teacher), TO_THE_START)
