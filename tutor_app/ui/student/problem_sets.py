"""Problem sets for learning, practice, review and a quiz, and which of them comes next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.library.skills import Skill, skill_of
from tutor_app.progress.events import Mode, new_id
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import PROBLEM_SET_SIZE, Student
from tutor_app.store.chapters import chapter_name, full_name
from tutor_app.tutoring.lesson import Lesson
from tutor_app.tutoring.quiz import QUIZ_SIZE, luck, pass_mark
from tutor_app.ui.student.endings import quiz_result, summary
from tutor_app.ui.views import Choice, Done, Menu, ProblemSet

REVIEW = Text("Ulang hari ini", "Today's review")
LEARN = Text("Pelajari", "Learn")
PRACTISE = Text("Latihan", "Practise")
QUIZ = Text("Kuis bab", "Chapter quiz")
_READY_FOR_THE_QUIZ = 0.7
_NO_QUIZ = Text(
    "Bab ini belum punya soal yang dapat dinilai Pandu, jadi tidak ada kuisnya.",
    "This chapter has no questions that Pandu can mark, so it has no quiz.",
)
_NOTHING_DUE = Text(
    "Tidak ada yang perlu diulang sekarang. Soal yang sudah kamu kerjakan akan muncul di sini.",
    "Nothing to review now. Questions that you have done will come back here.",
)


def next_step(classroom: Classroom, student: Student, chapter: Chapter) -> Choice | None:
    """Read, practise, take the quiz, and then the next chapter. None after a subject's last one."""
    library, here = classroom.library, (classroom, student, chapter)
    if student.history.mastered(chapter):
        later = library.chapters[library.chapters.index(chapter) + 1 :]
        open_ = (c for c in later if c.topic == chapter.topic and not student.history.mastered(c))
        if (following := next(open_, None)) is None:
            return None
        step = next_step(classroom, student, following)
        title = f"{Text('Bab berikutnya', 'Next chapter')}: {chapter_name(following)}"
        return step and replace(step, title=title)
    if chapter not in library.sizes or False in map(student.has_studied, library.notes(chapter)):
        return Choice(LEARN, partial(learning, *here))
    is_ready = student.practised(chapter) >= _READY_FOR_THE_QUIZ
    if is_ready and library.markable(chapter) >= QUIZ_SIZE:
        return Choice(QUIZ, partial(quiz, *here))
    return Choice(PRACTISE, partial(practice, *here))


def learning(
    classroom: Classroom, student: Student, chapter: Chapter, start: int | None = None
) -> ProblemSet:
    """The chapter's notes in order, each with a question, from the first that is not studied."""
    notes = classroom.library.notes(chapter)
    if start is None:
        start = next((at for at, note in enumerate(notes) if student.has_studied(note) is False), 0)
        while start and student.has_studied(notes[start - 1]) is None:
            start -= 1

    def lesson_on(note: Note) -> Lesson:
        if not (skills := classroom.library.skills_on(note.id)):
            return Lesson("", note=note, reading=True)
        return replace(classroom.lesson(student.item_for(skills[0]), Mode.PRACTICE), reading=True)

    lessons = [lesson_on(note) for note in notes[start:]]
    return _problem_set(classroom, student, full_name(chapter), lessons, chapter)


def practice(classroom: Classroom, student: Student, chapter: Chapter) -> ProblemSet:
    lessons = _lessons(classroom, student, student.to_practise(chapter), Mode.PRACTICE)
    return _problem_set(classroom, student, full_name(chapter), lessons, chapter)


def review(classroom: Classroom, student: Student) -> ProblemSet | Done:
    if not (skills := student.due()):
        return Done(_NOTHING_DUE)
    lessons = _lessons(classroom, student, skills, Mode.REVIEW)
    return _problem_set(classroom, student, str(REVIEW), lessons, None)


def on_note(classroom: Classroom, student: Student, note: Note) -> ProblemSet:
    skills = classroom.library.skills_on(note.id)[:PROBLEM_SET_SIZE]
    lessons = _lessons(classroom, student, skills, Mode.PRACTICE)
    return _problem_set(classroom, student, note.title, lessons, None)


def strengthening(
    classroom: Classroom, student: Student, skill: Skill, *others: Skill
) -> ProblemSet:
    """Each weak skill's note, and then the skill itself."""
    asked = _lessons(classroom, student, [skill, *others], Mode.PRACTICE)
    lessons = [replace(lesson, reading=lesson.note is not None) for lesson in asked]
    return _problem_set(classroom, student, full_name(skill.chapter), lessons, None)


def single(classroom: Classroom, student: Student, skill: Skill) -> ProblemSet:
    lesson = classroom.lesson(student.item_for(skill), Mode.PRACTICE)
    return ProblemSet(full_name(skill.chapter), [lesson])


def quiz(classroom: Classroom, student: Student, chapter: Chapter) -> ProblemSet:
    items: dict[str, Item] = {}
    for skill in student.to_quiz(chapter):
        item = student.item_for(skill, taken=items)
        items[item.id] = item
    if not items:
        raise Refusal(_NO_QUIZ)
    lessons = [classroom.lesson(item, Mode.QUIZ) for item in items.values()]
    mark = pass_mark(map(luck, items.values()), student.history.failed_quizzes[chapter])
    heading = f"{Text('Kuis', 'Quiz')} {full_name(chapter)}"
    about = {"id": new_id(), "size": len(lessons), "chapter": chapter, "pass_mark": mark}
    onward = partial(_onward, classroom, student, chapter)
    return ProblemSet(heading, lessons, partial(quiz_result, heading, mark, onward, {}), quiz=about)


def _lessons(
    classroom: Classroom, student: Student, skills: Sequence[Skill], mode: Mode
) -> list[Lesson]:
    return [classroom.lesson(student.item_for(skill), mode) for skill in skills]


def _problem_set(
    classroom: Classroom,
    student: Student,
    heading: str,
    lessons: list[Lesson],
    chapter: Chapter | None,
) -> ProblemSet:
    before = student.practised(chapter) if chapter else 0

    def again(missed: Lesson) -> Lesson:
        assert missed.item is not None
        return classroom.lesson(student.item_for(skill_of(missed.item)), missed.mode)

    def remedy(missed: Lesson) -> Lesson | None:
        if not (missed.item and student.keeps_failing(skill_of(missed.item))):
            return None
        lesson = Lesson("") if missed.note else None
        if easier := student.easier_than(missed.item):
            lesson = classroom.lesson(student.item_for(easier), Mode.PRACTICE)
        # The note to read is the failed skill's, whichever note the easier one rests on.
        return replace(lesson, note=missed.note, reading=True) if lesson and missed.note else lesson

    def ending(lessons: list[Lesson]) -> Menu:
        has_items = chapter in classroom.library.sizes
        progress = (before, student.practised(chapter)) if chapter and has_items else None
        onward = _onward(classroom, student, chapter) if chapter and has_items else []
        return summary(heading, lessons, student, progress, onward)

    return ProblemSet(heading, lessons, ending, again, remedy=remedy)


def _onward(classroom: Classroom, student: Student, chapter: Chapter) -> list[Choice]:
    """The next step first, and then the others."""
    here, step = (classroom, student, chapter), next_step(classroom, student, chapter)
    if student.history.mastered(chapter):
        return list(filter(None, [step]))
    others = [Choice(PRACTISE, partial(practice, *here)), Choice(QUIZ, partial(quiz, *here))]
    return [*filter(None, [step]), *(c for c in others if not step or c.title != step.title)]
