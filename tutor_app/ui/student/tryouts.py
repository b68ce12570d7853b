"""The try-out: choosing its subjects, taking it up again, and what to study afterwards."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache, partial
from random import Random
from statistics import fmean

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.shuffle import shuffled
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.numbers import whole
from tutor_app.library.skills import skill_of
from tutor_app.progress.events import Mode, new_id
from tutor_app.progress.tryouts import Tryout
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.store.chapters import full_name, subject
from tutor_app.tutoring.tryout import SECONDS_A_QUESTION, SIZES, mixed
from tutor_app.ui.student import problem_sets
from tutor_app.ui.student.endings import FINISH, WIDE_BAR
from tutor_app.ui.views import Choice, Done, Menu, ProblemSet
from tutor_app.ui.wording import bar

TRYOUT = Text("Try-out", "Try-out")
_NO_SUBJECT = Text("Pilih dulu satu mata pelajaran atau lebih.", "Choose a subject or more first.")
_NO_QUESTIONS = Text(
    "Pilihan ini belum punya soal yang dapat dinilai Pandu.",
    "This choice has no questions that Pandu can mark.",
)
_LEVELS = (("7", "8", "9"), ("10", "11", "12"))


@dataclass(slots=True)
class _Plan:
    subjects: set[str] = field(default_factory=set)
    size: int = SIZES[1]
    timed: bool = False
    earlier_classes: bool = False


def tryout_choices(classroom: Classroom, student: Student) -> list[Choice]:
    """For the home screen."""
    if not classroom.library.sizes:
        return []
    note = Text("soal campuran, seperti ujian", "mixed questions, as in an exam")
    if (tryout := student.history.tryout) and not tryout.is_over:
        count = len(tryout.unanswered)
        note = Text(f"belum selesai: {count} soal lagi", f"unfinished: {count} to go")
    way = partial(_entrance, classroom, student, _Plan())
    return [Choice(TRYOUT, way, note, begins_group=True)]


def _entrance(classroom: Classroom, student: Student, plan: _Plan) -> Menu:
    tryout = student.history.tryout
    if tryout and not tryout.is_over:
        return _unfinished(classroom, student, tryout)
    return _planning(classroom, student, plan)


def _planning(classroom: Classroom, student: Student, plan: _Plan) -> Menu:
    def change(name: str, value: object) -> Done:
        setattr(plan, name, value)
        return Done()

    def setting(title: Text, note: Text | str, name: str, value: object) -> Choice:
        return Choice(title, partial(change, name, value), note, stays=True)

    minutes, classes = plan.size * SECONDS_A_QUESTION // 60, _classes(student, plan)
    timed = Text(f"{minutes} menit", f"{minutes} minutes")
    begin = partial(_begin, classroom, student, plan)
    choices = [
        Choice(Text("Mulai", "Start"), begin, stays=not plan.subjects),
        setting(
            Text("Jumlah soal", "Questions"),
            str(plan.size),
            "size",
            SIZES[(SIZES.index(plan.size) + 1) % len(SIZES)],
        ),
        setting(
            Text("Batas waktu", "Time limit"),
            timed if plan.timed else Text("tidak ada", "none"),
            "timed",
            not plan.timed,
        ),
    ]
    if len(_classes(student, _Plan(earlier_classes=True))) > 1:
        title, wider = Text("Bab dari kelas", "Chapters of class"), not plan.earlier_classes
        choices.append(setting(title, ", ".join(classes), "earlier_classes", wider))
    start = len(choices)
    for name in _chapters(classroom, student, plan):
        note = Text("[x] dipilih", "[x] chosen") if name in plan.subjects else "[ ]"
        toggle = partial(change, "subjects", plan.subjects ^ {name})
        choices.append(Choice(name, toggle, note, begins_group=len(choices) == start, stays=True))
    if last := student.history.tryout:
        title = Text("Hasil try-out terakhir", "The last try-out's result")
        choices.append(Choice(title, partial(_result, classroom, student, last), begins_group=True))
    lead = Text(
        "Pilih satu mata pelajaran atau lebih, lalu Mulai. Ini bukan nilai rapor.",
        "Choose one subject or more, and then Start. This is not a school mark.",
    )
    return Menu(TRYOUT, lead, choices, start, passing=True)


def _classes(student: Student, plan: _Plan) -> tuple[str, ...]:
    """A national test also asks about the level's earlier years."""
    level = next((level for level in _LEVELS if student.grade in level), None)
    if level and plan.earlier_classes:
        return level[: level.index(student.grade) + 1]
    return (student.grade,)


def _chapters(classroom: Classroom, student: Student, plan: _Plan) -> dict[str, list[Chapter]]:
    """By subject, those of the student's classes. If there are none, all of them."""
    every, classes = classroom.library.sizes, (*_classes(student, plan), "")
    subjects = defaultdict[str, list[Chapter]](list)
    for chapter in [chapter for chapter in every if chapter.grade in classes] or every:
        subjects[subject(chapter)].append(chapter)
    return subjects


def _begin(classroom: Classroom, student: Student, plan: _Plan) -> ProblemSet:
    subjects = [
        {chapter: list(classroom.library.skills(chapter, marked_only=True)) for chapter in chapters}
        for name, chapters in _chapters(classroom, student, plan).items()
        if name in plan.subjects
    ]
    if not (skills := mixed(subjects, plan.size, Random())):
        raise Refusal(_NO_QUESTIONS if subjects else _NO_SUBJECT)
    items = [student.item_for(skill).id for skill in skills]
    limit = len(items) * SECONDS_A_QUESTION if plan.timed else None
    student.record_tryout({"id": (id_ := new_id()), "seconds": 0, "items": items, "limit": limit})
    return _questions(classroom, student, Tryout(id_, items, limit))


def _questions(classroom: Classroom, student: Student, tryout: Tryout) -> ProblemSet:
    timer = tryout.timer()
    lessons = [
        replace(classroom.lesson(shuffled(item, Random()), Mode.QUIZ), timer=timer)
        for item in _items(classroom, tryout.unanswered)
    ]
    # The ending is made again whenever the student comes back to it.
    stop = cache(lambda: student.record_tryout(timer.details()))

    def ending(_: object) -> Menu:
        stop()
        latest = student.history.tryout or tryout
        return (_result if latest.is_over else _unfinished)(classroom, student, latest)

    return ProblemSet(TRYOUT, lessons, ending)


def _items(classroom: Classroom, ids: list[str]) -> list[Item]:
    """Less any that have left the packs since the try-out began."""
    filed = classroom.library.filings(ids)
    return classroom.library.items([id_ for id_ in ids if id_ in filed])


def _unfinished(classroom: Classroom, student: Student, tryout: Tryout) -> Menu:
    def hand_in() -> Menu:
        if not tryout.ended:
            student.record_tryout(tryout.timer().details() | {"ended": True})
        return _result(classroom, student, tryout)

    count = len(_items(classroom, tryout.unanswered))
    lead = f"{Text(f'{count} soal belum dijawab.', f'Not yet answered: {count}.')}"
    if left := tryout.timer().left:
        minutes = math.ceil(left / 60)
        lead += f" {Text(f'Sisa waktumu {minutes} menit.', f'You have {minutes} minutes left.')}"
    go_on = Choice(Text("Lanjutkan", "Go on"), partial(_questions, classroom, student, tryout))
    end = Choice(Text("Akhiri dan lihat hasil", "End it and see the result"), hand_in)
    return Menu(TRYOUT, lead, [go_on, end] if count else [end], passing=True)


def _result(classroom: Classroom, student: Student, tryout: Tryout) -> Menu:
    """The chapters that lost the most come first. An unanswered question earns nothing."""
    by_subject, missed = defaultdict[str, list[float]](list), defaultdict[Chapter, list[Item]](list)
    for item in _items(classroom, tryout.items):
        chapter, credit = Chapter.of(item), tryout.credits.get(item.id, 0)
        by_subject[subject(chapter)].append(credit)
        if credit < 1:
            missed[chapter].append(item)
    every = [credit for credits in by_subject.values() for credit in credits]
    score, right = whole(100 * fmean(every or [0])), every.count(1)
    lines = [
        Text("Waktunya habis.", "Time is up.") if tryout.timer().is_up else "",
        Text(
            f"Skormu {score} dari 100: {right} dari {len(every)} soal benar sepenuhnya.",
            f"You scored {score} of 100, with {right} of {len(every)} questions wholly right.",
        ),
        " · ".join(f"{name} {whole(100 * fmean(credits))}" for name, credits in by_subject.items()),
        bar(score / 100, WIDE_BAR),
        Text("Pelajari lagi bab-bab ini:", "Study these chapters again:") if missed else "",
    ]
    choices = [
        Choice(
            full_name(chapter),
            partial(problem_sets.strengthening, classroom, student, *map(skill_of, items)),
            Text(f"{len(items)} soal", f"{len(items)} missed"),
            stays=True,
        )
        for chapter, items in sorted(missed.items(), key=lambda pair: -len(pair[1]))
    ]
    finish = replace(FINISH, begins_group=bool(choices))
    return Menu(TRYOUT, "\n".join(map(str, filter(None, lines))), [*choices, finish], passing=True)
