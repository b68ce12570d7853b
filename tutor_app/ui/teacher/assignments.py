"""The teacher's assignments: the list of them, and changing one."""

from functools import partial

from curriculum.text.dates import date_text
from curriculum.text.language import Text
from tutor_app.authoring.assignments import editing
from tutor_app.authoring.classes.editing import ON_ITS_WAY
from tutor_app.store.assignments import Assignment, own_assignments
from tutor_app.ui.teacher.assignments_giving import GIVE, giving, saved, terms_form
from tutor_app.ui.teacher.steps import confirming
from tutor_app.ui.views import Choice, Done, Form, Menu, Way

_LIST = Text("Daftar tugas", "List of assignments")
_CHANGE = Text("Ubah tenggat, kesempatan, atau judul", "Change the date, tries or title")
_END = Text("Akhiri: hilang dari beranda, nilai tetap ada", "End: off the home screen, marks kept")
_END_ALL = Text("Akhiri semua tugas (akhir semester)", "End them all (at the end of term)")
_REOPEN = Text("Buka lagi", "Open it again")
_REMOVE = Text("Hapus beserta nilainya", "Remove, with its marks")


def assignment_choices() -> list[Choice]:
    """For the menu of classes."""
    choices = [Choice(GIVE, giving, begins_group=True)]
    if assignments := own_assignments().assignments:
        count = sum(not each.ended for each in assignments)
        choices.append(Choice(_LIST, _list, Text(f"{count} berjalan", f"open: {count}")))
    return choices


def _list() -> Menu:
    """The latest first, and those that have ended after the rest."""
    assignments = list(reversed(own_assignments().assignments))
    assignments.sort(key=lambda each: each.ended)
    ended = Text("diakhiri", "ended")
    choices = [
        Choice(each.label, partial(_one, each), ended if each.ended else date_text(each.due))
        for each in assignments
    ]
    last = Choice(Text("Kembali", "Back"), partial(Done, back=1))
    if running := [each for each in assignments if not each.ended]:
        last = Choice(_END_ALL, partial(_ending_all, running), begins_group=True)
    lead = Text(
        "Pilih tugas untuk mengubahnya. Nilainya ada di laporan kelas.",
        "Choose an assignment to change. Its marks are in the class report.",
    )
    return Menu(_LIST, lead, [*choices, last])


def _one(assignment: Assignment) -> Menu:
    def flip() -> Done:
        return Done(editing.end([assignment], ended=not assignment.ended))

    choices = [
        Choice(_CHANGE, partial(_changing, assignment)),
        Choice(_REOPEN if assignment.ended else _END, flip),
        Choice(_REMOVE, partial(_removing, assignment)),
    ]
    lead = f"{editing.describe(assignment)}.\n{ON_ITS_WAY}"
    return Menu(assignment.label, lead, choices, passing=True)


def _changing(assignment: Assignment) -> Form:
    def submit(*typed: str) -> Way:
        return partial(Done, saved([editing.change(assignment.id, editing.Terms(*typed))]))

    now = editing.Terms(str(date_text(assignment.due)), assignment.title, str(assignment.tries))
    return terms_form(_CHANGE, assignment.activity, now, submit)


def _ending_all(running: list[Assignment]) -> Menu:
    def end() -> Done:
        editing.end(running)
        return Done(ON_ITS_WAY)

    question = Text(
        f"Akhiri {len(running)} tugas? Semuanya hilang dari beranda siswa. Nilainya tetap ada.",
        f"End all {len(running)}? They leave the students' home screen, and their marks are kept.",
    )
    return confirming(_END_ALL, question, Text("Ya, akhiri", "Yes, end them"), end)


def _removing(assignment: Assignment) -> Menu:
    question = Text(
        f"Hapus {assignment.label}? Nilainya hilang dari laporan, dan tidak dapat dipulihkan.",
        f"Remove {assignment.label}? Its marks leave the report, and cannot be restored.",
    )
    yes = Text("Ya, hapus", "Yes, remove it")
    return confirming(_REMOVE, question, yes, lambda: Done(editing.remove([assignment])))
