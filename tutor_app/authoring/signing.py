"""Naming the teacher's key and backing it up, for the commands and the teacher's menu alike."""

from pathlib import Path

from curriculum.packs.manifest import LONGEST_LABEL
from curriculum.packs.teacher import Teacher, holding_key, load_teacher, save_teacher
from curriculum.text.language import Text
from curriculum.text.terminal import one_line


def name_key(name: str) -> Teacher:
    """Makes the key, if this computer has none yet."""
    with holding_key():
        teacher = load_teacher() or Teacher()
        teacher.name = one_line(name)[:LONGEST_LABEL] or teacher.name
        save_teacher(teacher)
    return teacher


def own_key(teacher: Teacher) -> Text:
    return Text(f"Kunci komputer ini: {teacher.signer}", f"This computer's key: {teacher.signer}")


def backed_up(file: Path) -> Text:
    return Text(
        f"Kunci dan nomor versi dicadangkan ke {file}. Rahasiakan berkas ini; jangan simpan "
        "di flashdisk yang dipakai siswa.",
        f"The key and its version counters are backed up to {file}. Keep it secret, and off "
        "any drive that students use.",
    )
