"""The mark sheet: a class's students against the assignments and chapters of one subject."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from curriculum.items.chapter import Chapter
from curriculum.items.subjects import subject_key
from curriculum.text.class_names import class_name, class_order, year_of
from curriculum.text.language import Text
from curriculum.text.numbers import whole
from tutor_app.progress.assignments import Credit, work_on
from tutor_app.progress.events import Event, Kind, Mode
from tutor_app.progress.profiles import Profile
from tutor_app.report.options import Counted, Grading
from tutor_app.store.assignments import Assignment
from tutor_app.store.chapters import chapter_name, natural_order, subject

type Task = Assignment | Chapter
"""A column of the sheet. A chapter's marks are those of its quiz."""

NOT_BEGUN, UNFINISHED = Text("belum mulai", "not begun"), Text("belum selesai", "unfinished")
DONE, INCOMPLETE = Text("selesai", "done"), Text("belum lengkap", "incomplete")
PASSED, BELOW = Text("tuntas", "passed"), Text("belum tuntas", "not passed")


class Try(NamedTuple):
    mark: int | None
    """None for reading, and for open questions alone."""
    late: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """One student's work on one task."""

    tries: tuple[Try, ...] = ()
    """The finished ones, in order."""
    begun: bool = False

    def counted(self, rule: Counted) -> Try | None:
        if not self.tries:
            return None
        if rule is Counted.BEST:
            return max(self.tries, key=lambda try_: try_.mark or 0)
        return self.tries[0 if rule is Counted.FIRST else -1]

    def mark(self, rule: Counted) -> int | None:
        return try_.mark if (try_ := self.counted(rule)) else None

    def state(self, grading: Grading) -> Text:
        if (mark := self.mark(grading.counted)) is not None:
            return PASSED if mark >= grading.pass_mark else BELOW
        return DONE if self.tries else UNFINISHED if self.begun else NOT_BEGUN


@dataclass(frozen=True, slots=True)
class Line:
    student: Profile
    entries: list[Entry | None]
    """None under an assignment that was given to another class."""
    average: int | None
    state: Text


@dataclass(frozen=True, slots=True)
class MarkSheet:
    grade: str
    subject: str
    tasks: list[Task]
    lines: list[Line]

    @property
    def title(self) -> str:
        return f"{self.grade} {self.subject}".strip()

    def is_guest(self, student: Profile) -> bool:
        """The class has a list, and this profile is not on it."""
        return not student.listed and self.lines[0].student.listed


def task_name(task: Task) -> str:
    return chapter_name(task) if isinstance(task, Chapter) else task.title


def is_quiz_answer(event: Event) -> bool:
    return event.kind == Kind.ATTEMPT and event.details["mode"] == Mode.QUIZ


def quiz_entries(
    events: Iterable[Event], begun: Iterable[Chapter], credit: Credit
) -> dict[Task, Entry]:
    """One student's, for each chapter that they have begun."""
    answers = defaultdict[str, list[float | None]](list)
    tries: dict[Chapter, list[Try]] = {chapter: [] for chapter in begun}
    for event in filter(is_quiz_answer, events):
        quiz = event.details["quiz"]
        (credits := answers[quiz["id"]]).append(credit(event))
        if len(credits) == quiz["size"]:
            counted = [each for each in credits if each is not None]
            mark = whole(100 * fmean(counted)) if counted else None
            tries.setdefault(Chapter(*quiz["chapter"]), []).append(Try(mark))
    return {chapter: Entry(tuple(own), begun=True) for chapter, own in tries.items()}


def assignment_entries(
    student: Profile, events: Iterable[Event], assignments: Sequence[Assignment], credit: Credit
) -> dict[Task, Entry]:
    """A student who has changed class keeps the work that they did in the old one."""
    works, entries = work_on(assignments, events, credit), dict[Task, Entry]()
    for assignment in assignments:
        if (work := works[assignment.id]).started or assignment.is_for(student.grade):
            tries = (Try(None if t.mark is None else whole(t.mark), t.late) for t in work.tries)
            entries[assignment] = Entry(tuple(tries), work.started)
    return entries


def mark_sheets(
    entries: Mapping[Profile, Mapping[Task, Entry]], week: Sequence[Chapter], grading: Grading
) -> list[MarkSheet]:
    classes = defaultdict[str, dict[Profile, Mapping[Task, Entry]]](dict)
    for student in sorted(entries, key=lambda student: not student.listed):
        classes[class_name(student.grade)][student] = entries[student]
    sheets = []
    for grade in sorted(classes, key=class_order):
        students, subjects = classes[grade], defaultdict[str, list[Task]](list)
        for task in _tasks(grade, students.values(), week):
            subjects[subject_key(_chapter(task).topic)].append(task)
        named = {subject(_chapter(tasks[0])): tasks for tasks in subjects.values()}
        if not named and any(student.listed for student in students):
            named = {"": []}
        for name, tasks in sorted(named.items(), key=lambda pair: pair[0]):
            lines = [_line(student, own, tasks, grading) for student, own in students.items()]
            sheets.append(MarkSheet(grade, name, tasks, lines))
    return sheets


def _tasks(
    grade: str, students: Iterable[Mapping[Task, Entry]], week: Sequence[Chapter]
) -> list[Task]:
    """Assignments by their due dates, then the chapters that were quizzed or are this week's.

    An assignment that was ended before anyone began it is held against nobody.
    """
    chapters = {chapter for chapter in week if year_of(chapter.grade) in (None, year_of(grade))}
    assignments = dict[Assignment, None]()
    for entries in students:
        for task, entry in entries.items():
            if isinstance(task, Chapter):
                chapters.update([task] if entry.tries else ())
            elif entry.begun or not task.ended:
                assignments[task] = None
    by_date = sorted(assignments, key=lambda assignment: assignment.due)
    return [*by_date, *sorted(chapters, key=natural_order)]


def _chapter(task: Task) -> Chapter:
    return task if isinstance(task, Chapter) else task.chapter


def _line(student: Profile, own: Mapping[Task, Entry], tasks: list[Task], grading: Grading) -> Line:
    entries = [own.get(task, Entry() if isinstance(task, Chapter) else None) for task in tasks]
    given = [(task, entry) for task, entry in zip(tasks, entries, strict=True) if entry]
    marks = [mark for _, entry in given if (mark := entry.mark(grading.counted)) is not None]
    average = whole(fmean(marks)) if marks else None
    if not any(entry.begun for _, entry in given):
        state = NOT_BEGUN
    elif average is None or any(isinstance(t, Assignment) and not e.tries for t, e in given):
        state = DONE if all(entry.tries for _, entry in given) else INCOMPLETE
    else:
        state = PASSED if average >= grading.pass_mark else BELOW
    return Line(student, entries, average, state)
