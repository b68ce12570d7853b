"""A teacher's few questions and notes, and students who do them as assignments."""

import json
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from unittest.mock import patch

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.items.note import Note
from curriculum.problems import Place
from tests.tutor_app.sync.school import question
from tutor_app.session.assignments import assigned_to
from tutor_app.session.classroom import Classroom
from tutor_app.store.packs import Supply
from tutor_app.ui.student.assignments import assignment_choices

CHAPTER = "Hitung/7/1"
ITEMS = [question(number) for number in range(1, 4)]
NOTES = [
    Note(title=title, text=f"Uraian tentang {title}.", topic="Hitung", grade="7", chapter="1")
    for title in ("Menjumlah", "Mengurang")
]
STARTER = Bank([Entry(item, Place("starter")) for item in ITEMS])
STARTER.note_entries = [NoteEntry(note, Place("starter")) for note in NOTES]


def on_day(day, year=2027):
    """Of January, by the clock of whichever computer is used meanwhile."""
    return patch("tutor_app.progress.events.now", lambda: datetime(year, 1, day, 8, tzinfo=UTC))


def give(teacher, activity="quiz", *options, grade="7A"):
    """Its code. It is due on the 8th."""
    with on_day(4):
        command = "assignment", "give", activity, CHAPTER, "--class", grade, "--due", "8/1"
        teacher.pandu(*command, *options)
    return listed(teacher)[-1]["code"]


def listed(teacher):
    return json.loads(teacher.pandu("assignment", "list", "--json"))


@contextmanager
def seated(laptop, name="Sari", items=ITEMS):
    with laptop.on(), closing(Classroom(Supply(lambda: items, notes=lambda: NOTES))) as classroom:
        [profile] = (p for p in classroom.roster.profiles() if p.name == name)
        classroom.sign_in(profile.id)
        yield classroom


def page(classroom):
    """Of the assignment that comes first."""
    menu = assignment_choices(classroom, classroom.student)[0].way()
    return menu if menu.passing else menu.choices[0].way()


def do(classroom, *answers):
    """True is a right answer, and a list is several tries. Returns the page at the end."""
    problem_set = page(classroom).choices[0].way()
    for tries in answers:
        for right in tries if isinstance(tries, list) else [tries]:
            lesson = problem_set.lesson
            if lesson.item:
                used = {lesson.struck, *(each.response for each in lesson.tries)}
                fitting = (n for n in range(3) if (n == lesson.item.key) == right and n not in used)
                problem_set.lesson = lesson.tried(next(fitting))
                classroom.student.record_try(problem_set.lesson, problem_set.quiz)
        if ending := problem_set.go_on():
            return ending()
    return None


def results(classroom):
    """The mark and lateness of each try at the first assignment."""
    tries = assigned_to(classroom.student)[0].work.tries
    return [(each.mark and round(each.mark), each.late) for each in tries]
