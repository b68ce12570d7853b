"""Changing the teacher's own list: renaming, removing, merging, moving up, and resetting a PIN."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from curriculum.packs.manifest import Kind
from curriculum.packs.teacher import holding_key
from curriculum.problems import Refusal
from curriculum.text.class_names import class_name, class_order, next_class
from curriculum.text.language import Text
from curriculum.text.terminal import one_line, visible
from tutor_app.authoring.assignments.editing import follow_class
from tutor_app.progress.profiles import LONGEST_GRADE, LONGEST_NAME
from tutor_app.store.class_lists import ClassList, ListedStudent, name_digest
from tutor_app.store.documents import own_document, sign_document

ON_ITS_WAY = Text(
    "Perubahan sampai ke laptop siswa setelah flashdisk diisi dan dibawa keliling.",
    "The change reaches the laptops once the drive has been loaded and taken round.",
)
_LONG_NUMBER = re.compile(r"\d{4}")
"""It may be a NIS from the next column, which must not reach the drive."""


class OwnList:
    """Each change returns what to tell the teacher. None is kept outside `changing_list`."""

    def __init__(self) -> None:
        signed = own_document(Kind.CLASSES, ClassList) or ClassList()
        self.students = {student.id: student for student in signed.students}
        self.undone = set(signed.undone)
        self.promoted: list[tuple[str, str]] = []

    def document(self) -> ClassList:
        return ClassList(tuple(self.students.values()), tuple(sorted(self.undone)))

    def classes(self) -> dict[str, list[ListedStudent]]:
        classes: dict[str, list[ListedStudent]] = {}
        present = (student for student in self.students.values() if not student.removed)
        for student in sorted(present, key=lambda s: (class_order(s.grade), s.name.casefold())):
            classes.setdefault(student.grade, []).append(student)
        return classes

    def of_class(self, grade: str) -> list[ListedStudent]:
        if students := (classes := self.classes()).get(grade := class_name(grade)):
            return students
        known = ", ".join(classes) or "-"
        raise Refusal(
            Text(
                f"Kelas {grade} tidak ada di daftar Bapak/Ibu. Yang ada: {known}.",
                f"Class {grade} is not on your list, which has: {known}.",
            )
        )

    def named(self, grade: str, name: str) -> ListedStudent:
        from rapidfuzz import process, utils

        students = self.of_class(grade)
        for wanted in (name, display_name(name)):
            for student in students:
                if name_digest(student.name) == name_digest(wanted):
                    return student
        names = [student.name for student in students]
        near = process.extract(name, names, limit=3, processor=utils.default_process)
        grade, listed = class_name(grade), ", ".join(found for found, _, _ in near)
        raise Refusal(
            Text(
                f"Tidak ada {name} di kelas {grade}. Yang paling mirip: {listed}.",
                f"Class {grade} has no {name}. The nearest are: {listed}.",
            )
        )

    def free_name(self, name: str, grade: str, id_: str = "") -> str:
        """The name, with a number if the class has another of it."""
        others = (s for s in self.students.values() if s.grade == grade and s.id != id_)
        taken = {name_digest(student.name) for student in others if not student.removed}
        numbered = (f"{name[: LONGEST_NAME - 3 - len(str(n))].rstrip()} ({n})" for n in count(2))
        if name_digest(name) not in taken:
            return name
        return next(other for other in numbered if name_digest(other) not in taken)

    def place(self, id_: str, name: str, grade: str) -> ListedStudent:
        """Gives a student a name and a class, and remembers the old ones."""
        was = self.students[id_]
        self.students[id_] = replace(
            was,
            name=name,
            grade=grade,
            earlier_names=was.earlier_names + (name_digest(was.name),) * (name != was.name),
            earlier_grades=was.earlier_grades + (was.grade,) * (grade != was.grade),
        )
        return self.students[id_]

    def rename(self, student: ListedStudent, name: str, grade: str) -> Text:
        name, grade = one_line(visible(name)), checked_class(grade)
        if not any(map(str.isalpha, name)) or _LONG_NUMBER.search(name) or len(name) > LONGEST_NAME:
            raise Refusal(
                Text(
                    f"Tulis nama, paling banyak {LONGEST_NAME} huruf, tanpa nomor induk.",
                    f"Write a name of at most {LONGEST_NAME} letters, with no student number.",
                )
            )
        if self.free_name(name, grade, student.id) != name:
            raise Refusal(
                Text(
                    f"Kelas {grade} sudah punya {name}. Bedakan namanya, atau gabungkan keduanya.",
                    f"Class {grade} already has a {name}. Tell the names apart, or merge the two.",
                )
            )
        return became(student, self.place(student.id, name, grade))

    def remove(self, students: Iterable[ListedStudent]) -> Text:
        who = in_brief([label(self._set_removed(s.id, removed=True)) for s in students])
        return Text(
            f"Dikeluarkan dari daftar, dan masih dapat dipulihkan: {who.id}.",
            f"Removed from the list, and can still be restored: {who.en}.",
        )

    def bring_back(self, id_: str) -> None:
        """A student who was removed, or merged into another."""
        for other in list(self.students.values()):
            merged = tuple(kept for kept in other.merged if kept != id_)
            self.students[other.id] = replace(other, merged=merged)
        student = self._set_removed(id_, removed=False)
        self.place(id_, self.free_name(student.name, student.grade, id_), student.grade)

    def merge(self, student: ListedStudent, into: ListedStudent) -> Text:
        if student.id == into.id:
            raise Refusal(Text("Sebutkan dua siswa yang berbeda.", "Name two different students."))
        self._set_removed(student.id, removed=True)
        kept = self.students[into.id]
        self.students[into.id] = replace(kept, merged=(*kept.merged, student.id))
        return Text(
            f"Hasil belajar {label(student)} kini milik {label(into)}.",
            f"The progress of {label(student)} now belongs to {label(into)}.",
        )

    def promote(self, grade: str, to: str | None = None) -> Text:
        students, grade = self.of_class(grade), class_name(grade)
        if (to := to or next_class(grade)) is None:
            raise Refusal(
                Text(
                    f"Sebutkan kelas sesudah {grade} dengan --to, atau keluarkan jika lulus.",
                    f"Name the class after {grade} with --to, or remove it if it has left school.",
                )
            )
        if (to := checked_class(to)) in self.classes():
            raise Refusal(
                Text(
                    f"Kelas {to} masih berisi siswa. Naikkan atau keluarkan kelas itu dahulu.",
                    f"Class {to} still has students. Move it up or remove it first.",
                )
            )
        for student in students:
            self.place(student.id, student.name, to)
        self.promoted.append((grade, to))
        return Text(
            f"Kelas {grade} menjadi {to}: {len(students)} siswa.",
            f"Class {grade} is now {to}. Students: {len(students)}.",
        )

    def reset_pin(self, student: ListedStudent) -> Text:
        student = self.students[student.id]
        self.students[student.id] = replace(student, pin_resets=student.pin_resets + 1)
        return Text(f"PIN {label(student)} dihapus.", f"The PIN of {label(student)} is cleared.")

    def _set_removed(self, id_: str, *, removed: bool) -> ListedStudent:
        self.students[id_] = replace(self.students[id_], removed=removed)
        return self.students[id_]


@contextmanager
def changing_list() -> Iterator[OwnList]:
    """Signs the next version at the end, if anything has changed."""
    with holding_key():
        before = (own := OwnList()).document()
        yield own
        if (after := own.document()) != before:
            sign_document(Kind.CLASSES, after)
        for grade, to in own.promoted:
            follow_class(grade, to)


def display_name(name: str) -> str:
    """It depends on the name alone, so that two teachers' lists agree."""
    if (name := one_line(name)).isupper() or name.islower():
        name = re.sub(r"[^\s.(-]+", lambda word: word[0].capitalize(), name)
    words = name.split()
    for at in reversed(range(1, len(words))):
        if len(" ".join(words)) > LONGEST_NAME:
            words[at] = f"{words[at][0]}."
    return " ".join(words)[:LONGEST_NAME].rstrip()


def checked_class(written: str) -> str:
    grade = class_name(written)
    if not any(map(str.isalnum, grade)) or _LONG_NUMBER.search(grade) or len(grade) > LONGEST_GRADE:
        raise Refusal(
            Text(
                f'Kelas "{grade[:40]}" tidak dapat dipakai. Tulis misalnya 9A, paling banyak '
                f"{LONGEST_GRADE} huruf.",
                f'The class "{grade[:40]}" cannot be used. Write one such as 9A, of at most '
                f"{LONGEST_GRADE} letters.",
            )
        )
    return grade


def checked_classes(written: str) -> list[str]:
    """One or more, such as "9A, 9B dan 9C"."""
    parts = re.split(r"(?i)[,;&]|\b(?:dan|and)\b", written)
    return [checked_class(part) for part in list(filter(str.strip, parts)) or [""]]


def label(student: ListedStudent) -> str:
    return f"{student.name} ({student.grade})"


def became(was: ListedStudent, now: ListedStudent) -> Text:
    return Text(f"{label(was)} menjadi {label(now)}.", f"{label(was)} is now {label(now)}.")


def in_brief(labels: Sequence[str]) -> Text:
    if len(labels) > 2:
        return Text(f"{len(labels)} siswa", f"{len(labels)} students")
    return Text(", ".join(labels), ", ".join(labels))
