"""A student's assignments: on the home screen, in a list, and being done."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

from curriculum.items.shuffle import shuffled
from curriculum.problems import Refusal
from curriculum.text.dates import date_text
from curriculum.text.language import Text
from curriculum.text.numbers import whole
from tutor_app.progress.assignments import AssignmentTry
from tutor_app.progress.events import Mode
from tutor_app.session.assignments import Assigned, assigned_to
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.store.assignments import Activity, Assignment
from tutor_app.store.chapters import full_name
from tutor_app.tutoring.lesson import Lesson
from tutor_app.ui.student.endings import mistake_choices
from tutor_app.ui.views import Choice, Done, Menu, ProblemSet

_ON_THE_HOME_SCREEN = 3
_ALL = Text("Semua tugas", "All assignments")
_UNREADABLE = Text("Ada tugas yang tidak terbaca", "Some assignments cannot be read")
_OVERDUE = Text("lewat tenggat", "overdue")
_MAY_RETAKE = Text("boleh diulang", "you may try again")
_GONE = Text("Tugas ini sudah diakhiri guru.", "Your teacher has ended this assignment.")
_USED_UP = Text("Kesempatanmu sudah habis.", "You have no tries left.")
_NOT_HERE = Text(
    "Soal atau materi tugas ini belum ada di laptop ini. Minta flashdisk guru, lalu tekan F5 di "
    "beranda.",
    "This laptop lacks this assignment's questions or notes. Ask for your teacher's drive, and "
    "press F5 on the home screen.",
)
_RULES = {
    Activity.READ: Text("Baca semuanya sampai selesai.", "Read them all to the end."),
    Activity.PRACTICE: Text(
        "Boleh memakai petunjuk. Benar setelah dibantu bernilai setengah.",
        "You may use hints. A right answer after help counts half.",
    ),
    Activity.QUIZ: Text(
        "Tanpa petunjuk. Jawaban yang sudah dikirim tidak bisa diubah.",
        "There are no hints, and an answer that is handed in cannot be changed.",
    ),
}


def assignment_choices(classroom: Classroom, student: Student) -> list[Choice]:
    """For the head of the home screen. A school without assignments gets none."""
    problems: list[Text] = []
    assigned = assigned_to(student, problems)
    waiting = [each for each in assigned if each.is_waiting]
    retakes = [each for each in assigned if each.is_worth_retaking]
    choices = [
        _choice(classroom, student, each, f"{Text('Tugas', 'Assignment')}: ")
        for each in [*waiting, *retakes][:_ON_THE_HOME_SCREEN]
    ]
    if len(assigned) > len(choices):
        done = f"{len(assigned) - len(waiting)}/{len(assigned)}"
        note = Text(f"{done} selesai", f"{done} done")
        choices.append(Choice(_ALL, partial(_all, classroom, student), note))
    if problems:
        choices.append(Choice(_UNREADABLE, partial(Done, "\n".join(map(str, problems)))))
    return choices


def _all(classroom: Classroom, student: Student) -> Menu | Done:
    choices = [_choice(classroom, student, each) for each in assigned_to(student)]
    lead = Text("Pilih tugas.", "Choose an assignment.")
    return Menu(_ALL, lead, choices) if choices else Done(_GONE)


def _choice(classroom: Classroom, student: Student, assigned: Assigned, prefix: str = "") -> Choice:
    assignment, due = assigned.assignment, date_text(assigned.assignment.due)
    note: Text | str = Text(f"tenggat {due.id}", f"due {due.en}")
    if assigned.is_worth_retaking:
        note = f"{_result(assigned.work.tries[-1])}, {_MAY_RETAKE}"
    elif not assigned.is_waiting:
        note = _result(assigned.work.tries[-1])
    elif assigned.is_overdue:
        note = _OVERDUE
    return Choice(prefix + assignment.title, partial(_page, classroom, student, assignment), note)


def _page(
    classroom: Classroom,
    student: Student,
    assignment: Assignment,
    opened: dict[str, ProblemSet] | None = None,
    just_done: Sequence[Lesson] = (),
) -> Menu:
    """Before a try, and after it. A quiz shows its mistakes only once no retake could use them."""
    assigned, choices = _now(student, assignment), list[Choice]()
    if assigned.tries_left:
        begin = partial(_problem_set, classroom, student, assignment)
        choices.append(Choice(_how_to_begin(assigned), begin))
    elif assignment.activity is Activity.QUIZ and opened is not None:
        choices += mistake_choices([lesson for lesson in just_done if not lesson.solved], opened)
    choices.append(Choice(Text("Kembali", "Back"), partial(Done, back=1)))
    # After a try, one more Enter must not spend the next.
    start = len(choices) - 1 if just_done and assigned.tries_left else 0
    return Menu(assignment.title, _about(assigned), choices, start, passing=True)


def _how_to_begin(assigned: Assigned) -> Text:
    if assigned.work.unfinished:
        left = len(assigned.parts_left)
        return Text(f"Lanjutkan, tinggal {left} lagi", f"Go on, with {left} to do")
    return Text("Kerjakan lagi", "Try again") if assigned.work.tries else Text("Mulai", "Begin")


def _about(assigned: Assigned) -> str:
    assignment, due = assigned.assignment, date_text(assigned.assignment.due)
    lines = [
        full_name(assignment.chapter),
        f"{assignment.size}. {_RULES[assignment.activity]}",
        Text(f"Tenggat {due.id}.", f"Due {due.en}."),
    ]
    if assigned.is_overdue and assigned.tries_left:
        lines[-1] = Text(
            f"Tenggat {due.id} sudah lewat. Masih boleh dikerjakan, dan dicatat terlambat.",
            f"It was due on {due.en}. You can still do it, and it is recorded as late.",
        )
    if assignment.activity is not Activity.READ:
        left, of = assigned.tries_left, assignment.tries
        tries = Text(f"Sisa kesempatan: {left} dari {of}.", f"Tries left: {left} of {of}.")
        lines.append(tries if left else _USED_UP)
    if assigned.work.tries:
        results = "; ".join(map(_result, assigned.work.tries))
        lines += ["", Text(f"Hasilmu: {results}", f"Your result: {results}")]
    return "\n".join(map(str, lines))


def _result(try_: AssignmentTry) -> str:
    """With no tick, which beside a mark would be read as a pass."""
    mark = None if try_.mark is None else whole(try_.mark)
    result = Text("selesai", "done") if mark is None else Text(f"nilai {mark}", f"mark {mark}")
    return f"{result} ({Text('terlambat', 'late')})" if try_.late else str(result)


def _problem_set(classroom: Classroom, student: Student, assignment: Assignment) -> ProblemSet:
    if not (assigned := _now(student, assignment)).tries_left:
        raise Refusal(_USED_UP)
    stamp = assigned.stamp()
    lessons = [replace(lesson, assignment=stamp) for lesson in _lessons(classroom, assigned)]
    ending = partial(_page, classroom, student, assignment, {})
    read = student.record_reading if assignment.activity is Activity.READ else None
    return ProblemSet(assignment.title, lessons, ending, leaving=read)


def _lessons(classroom: Classroom, assigned: Assigned) -> list[Lesson]:
    library, ids, activity = classroom.library, assigned.parts_left, assigned.assignment.activity
    if activity is Activity.READ:
        notes = list(filter(None, map(library.note, ids)))
        lessons = [Lesson("", note=note, reading=True) for note in notes]
    else:
        mode = Mode.QUIZ if activity is Activity.QUIZ else Mode.PRACTICE
        held = library.filings(ids)
        items = [shuffled(item, Random()) for item in library.items([i for i in ids if i in held])]
        # With its options, as the teacher chose it, where a chapter's quiz would have it typed.
        lessons = [replace(classroom.lesson(item, mode), options=item.options) for item in items]
    if len(lessons) < len(ids):
        raise Refusal(_NOT_HERE)
    return lessons


def _now(student: Student, assignment: Assignment) -> Assigned:
    for assigned in assigned_to(student):
        if assigned.assignment.id == assignment.id:
            return assigned
    raise Refusal(_GONE)
