"""One class in the teacher's menu, and one of its students."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from curriculum.text.class_names import next_class
from curriculum.text.language import Text
from tutor_app.authoring.classes.editing import ON_ITS_WAY, OwnList, changing_list, label
from tutor_app.progress.profiles import LONGEST_NAME
from tutor_app.store.class_lists import ListedStudent
from tutor_app.ui.teacher.steps import confirming
from tutor_app.ui.views import Blank, Choice, Done, Form, Menu, Way

CLASS_BLANK = Blank(Text("Kelas (misalnya 9A)", "Class (such as 9A)"), 24)
_PROMOTE = Text("Naikkan kelas ini", "Move this class up a year")
_REMOVE_ALL = Text("Keluarkan seluruh kelas", "Remove the whole class")
_RENAME = Text("Ganti nama atau kelas", "Change name or class")
_RESET = Text("Hapus PIN", "Clear the PIN")
_MERGE = Text("Gabungkan ke siswa lain", "Merge into another student")
_REMOVE = Text("Keluarkan dari daftar", "Remove from the list")


def one_class(grade: str) -> Menu:
    name = Text(f"Kelas {grade}", f"Class {grade}")
    if not (students := OwnList().classes().get(grade)):
        empty = Text("Kelas ini sudah kosong.", "This class is empty now.")
        return Menu(name, empty, [Choice(Text("Kembali", "Back"), Done)], passing=True)
    choices = [
        Choice(_PROMOTE, partial(_promoting, grade)),
        Choice(_REMOVE_ALL, partial(_removing, students, str(name))),
    ]
    choices += [
        Choice(student.name, partial(_one_student, student), begins_group=not at, stays=True)
        for at, student in enumerate(students)
    ]
    lead = Text("Pilih siswa untuk mengubahnya.", "Choose a student to change.")
    return Menu(name, lead, choices, start=2, passing=True)


def _one_student(student: ListedStudent) -> Menu:
    choices = [
        Choice(_RENAME, partial(_renaming, student)),
        Choice(_RESET, lambda: _changed(lambda own: own.reset_pin(student))),
        Choice(_MERGE, partial(_merging, student)),
        Choice(_REMOVE, partial(_removing, [student], label(student))),
    ]
    return Menu(label(student), ON_ITS_WAY, choices, passing=True)


def _changed(change: Callable[[OwnList], Text]) -> Done:
    with changing_list() as own:
        return Done(change(own))


def _submitted(change: Callable[[OwnList], Text]) -> Way:
    """The change is made at once, so that a refusal leaves the form open."""
    done = _changed(change)
    return lambda: done


def _renaming(student: ListedStudent) -> Form:
    def submit(name: str, grade: str) -> Way:
        return _submitted(lambda own: own.rename(student, name, grade))

    blanks = [
        Blank(Text("Nama", "Name"), LONGEST_NAME, student.name),
        replace(CLASS_BLANK, value=student.grade),
    ]
    return Form(_RENAME, ON_ITS_WAY, blanks, submit)


def _promoting(grade: str) -> Form:
    lead = Text(
        f"Kelas {grade} menjadi kelas apa? Hasil belajar siswa ikut pindah.",
        f"Which class does {grade} become? The students keep their progress.",
    )
    blank = replace(CLASS_BLANK, value=next_class(grade) or "")
    return Form(
        _PROMOTE, lead, [blank], lambda to: _submitted(lambda own: own.promote(grade, to or " "))
    )


def _removing(students: list[ListedStudent], whom: str) -> Menu:
    question = Text(
        f"Keluarkan {whom}? Hasil belajarnya disembunyikan, dan masih dapat dipulihkan.",
        f"Remove {whom}? Their progress is hidden, and can still be restored.",
    )
    yes = Text("Ya, keluarkan", "Yes, remove")
    return confirming(_REMOVE, question, yes, lambda: _changed(lambda own: own.remove(students)))


def _merging(student: ListedStudent) -> Menu | Done:
    def confirm(into: ListedStudent) -> Menu:
        question = Text(
            f"{label(student)} hilang dari daftar, dan hasil belajarnya pindah ke {label(into)}.",
            f"{label(student)} leaves the list, and their progress goes to {label(into)}.",
        )
        merge = partial(_changed, lambda own: own.merge(student, into))
        return confirming(_MERGE, question, Text("Ya, gabungkan", "Yes, merge them"), merge)

    others = [
        s for students in OwnList().classes().values() for s in students if s.id != student.id
    ]
    if not others:
        return Done(Text("Tidak ada siswa lain.", "There is no other student."))
    others.sort(key=lambda other: other.grade != student.grade)
    choices = [Choice(other.name, partial(confirm, other), other.grade) for other in others]
    lead = Text(f"{student.name} sama dengan siapa?", f"Who is {student.name} the same as?")
    return Menu(_MERGE, lead, choices, passing=True)
