"""What there is to study: the day's work, then subjects, chapters and single questions."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from statistics import fmean

from curriculum.items.chapter import Chapter
from curriculum.text.language import Text
from curriculum.text.numbers import percent
from tutor_app.library.skills import Skill
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.store.chapters import chapter_name, full_name, subject
from tutor_app.store.contents import this_week
from tutor_app.tutoring.quiz import QUIZ_SIZE
from tutor_app.ui.student import problem_sets
from tutor_app.ui.student.asking import asking
from tutor_app.ui.student.assignments import assignment_choices
from tutor_app.ui.views import Choice, Menu, Way
from tutor_app.ui.wording import ASK, OUTCOMES, bar

_WEAKEST = 2
_PICK = Text("Pilih soal sendiri", "Pick a question")
_NOTES = Text("Daftar materi", "List of notes")


def study_choices(classroom: Classroom, student: Student) -> tuple[list[Choice], int]:
    """The home screen's choices, and the one to suggest."""
    due, onward = len(student.due()), _continuing(classroom, student)
    to_review = Text(f"{due} soal", f"{due} to do") if due else Text("tidak ada", "none")
    choices = [
        *onward,
        Choice(problem_sets.REVIEW, partial(problem_sets.review, classroom, student), to_review),
        Choice(ASK, partial(asking, classroom), Text("materi, soal, hitungan", "ideas, sums")),
        *_weak_skills(classroom, student),
    ]
    start = 0 if onward else len(choices)
    choices += _subjects(classroom, student)
    if given := [*assignment_choices(classroom, student), *_week_choices(classroom, student)]:
        return [*given, replace(choices[0], begins_group=True), *choices[1:]], 0
    return choices, start


def opening_menu(classroom: Classroom, student: Student, chapter: Chapter, home: Way) -> Menu:
    """A chapter that stands in for the home screen, so Tanya and the home screen are on it too."""
    menu = _chapter(classroom, student, chapter)
    others = [
        Choice(ASK, partial(asking, classroom), begins_group=True),
        Choice(Text("Beranda", "Home"), home),
    ]
    return replace(menu, choices=[*menu.choices, *others])


def _continuing(classroom: Classroom, student: Student) -> list[Choice]:
    last = student.history.last_chapter
    if last is None or (step := problem_sets.next_step(classroom, student, last)) is None:
        return []
    if student.history.mastered(last):
        return [replace(step, note=subject(last))]
    return [Choice(f"{Text('Lanjutkan', 'Continue')}: {full_name(last)}", step.way, step.title)]


def _weak_skills(classroom: Classroom, student: Student) -> list[Choice]:
    """Skills that rest on one note have its title, and so share a choice."""
    by_title = defaultdict[tuple[str, Chapter], list[Skill]](list)
    for skill in student.weakest(_WEAKEST):
        item = classroom.library.item(classroom.library.variants(skill)[0])
        note = classroom.library.note(item.note)
        by_title[note.title if note else item.stem, skill.chapter].append(skill)
    return [
        Choice(
            f"{Text('Perkuat', 'Strengthen')}: {title}",
            partial(problem_sets.strengthening, classroom, student, *skills),
            subject(chapter),
        )
        for (title, chapter), skills in by_title.items()
    ]


def _subjects(classroom: Classroom, student: Student) -> list[Choice]:
    """Those of the student's own class, with that class's progress, and then the others."""
    subjects = defaultdict[str, list[Chapter]](list)
    for chapter in classroom.library.chapters:
        subjects[subject(chapter)].append(chapter)
    groups: tuple[list[Choice], list[Choice]] = [], []
    for name, chapters in subjects.items():
        own = _own_class(student, chapters)
        group, way = groups[not own], partial(_subject, classroom, student, chapters)
        group.append(Choice(name, way, _mastery(student, own or chapters), begins_group=not group))
    return [*groups[0], *groups[1]]


def _week_choices(classroom: Classroom, student: Student) -> list[Choice]:
    """If some are for the student's own class, the other classes' are not shown."""
    week = [chapter for chapter in this_week() if chapter in classroom.library.chapters]
    own = _own_class(student, week)
    return [
        Choice(
            f"{Text('Minggu ini', 'This week')}: {full_name(chapter)}",
            partial(_chapter, classroom, student, chapter),
            _progress(student, chapter),
        )
        for chapter in week
        if chapter in own or not own or not chapter.grade
    ]


def _mastery(student: Student, chapters: list[Chapter]) -> Text:
    mastered = f"{sum(map(student.history.mastered, chapters))}/{len(chapters)}".rjust(6)
    span = "–".join(dict.fromkeys(filter(None, (chapters[0].grade, chapters[-1].grade))))
    learnt = bar(fmean(_share(student, chapter) for chapter in chapters))
    return Text(
        f"{span and 'kelas'} {span:5} {learnt}{mastered} bab dikuasai",
        f"{span and 'class'} {span:5} {learnt}{mastered} chapters mastered",
    )


def _subject(classroom: Classroom, student: Student, chapters: list[Chapter]) -> Menu:
    own = _own_class(student, chapters)
    chapters = [*own, *(chapter for chapter in chapters if chapter not in own)]
    choices = [
        Choice(
            chapter_name(chapter),
            partial(_chapter, classroom, student, chapter),
            _progress(student, chapter),
            begins_group=at > 0 and chapter.grade != chapters[at - 1].grade,
        )
        for at, chapter in enumerate(chapters)
    ]
    start = next((at for at, chapter in enumerate(own) if not student.history.mastered(chapter)), 0)
    return Menu(subject(chapters[0]), Text("Pilih bab.", "Choose a chapter."), choices, start)


def _chapter(classroom: Classroom, student: Student, chapter: Chapter) -> Menu:
    library, here = classroom.library, (classroom, student, chapter)
    choices, lists = [], []
    if count := library.note_counts.get(chapter):
        size = Text(f"{count} materi", f"{count} notes")
        choices.append(Choice(problem_sets.LEARN, partial(problem_sets.learning, *here), size))
        lists.append(Choice(_NOTES, partial(_notes, *here), size))
    if count := library.sizes.get(chapter):
        share = percent(student.practised(chapter))
        learnt = Text(f"sudah bisa {share}", f"{share} learnt")
        choices += [
            Choice(problem_sets.PRACTISE, partial(problem_sets.practice, *here), learnt),
            Choice(problem_sets.QUIZ, partial(problem_sets.quiz, *here), _quiz_note(*here)),
        ]
        size = Text(f"{count} soal", f"{count} questions")
        lists.append(Choice(_PICK, partial(_questions, *here), size))
    step = problem_sets.next_step(*here)
    start = next((at for at, c in enumerate(choices) if step and c.title == step.title), 0)
    return Menu(full_name(chapter), _chapter_lead(*here), [*choices, *lists], start)


def _chapter_lead(classroom: Classroom, student: Student, chapter: Chapter) -> Text:
    if student.history.mastered(chapter):
        return Text("√ Bab ini sudah kamu kuasai.", "√ You have mastered this chapter.")
    if chapter not in classroom.library.sizes:
        return Text("Bab ini berisi materi untuk dibaca.", "This chapter has notes to read.")
    if chapter in classroom.library.note_counts:
        return Text(
            "Pelajari materinya, lalu berlatih. Setelah siap, kerjakan kuisnya.",
            "Learn from the notes, then practise. When you are ready, take the quiz.",
        )
    return Text(
        "Berlatihlah dulu. Setelah siap, kerjakan kuis untuk menguasai bab ini.",
        "Practise first. When you are ready, take the quiz to master this chapter.",
    )


def _quiz_note(classroom: Classroom, student: Student, chapter: Chapter) -> Text:
    if score := student.history.quizzes.get(chapter):
        marks = f"{score.right}/{score.size}"
        return Text(f"nilai terakhir {marks}", f"last score {marks}")
    asked = min(classroom.library.markable(chapter), QUIZ_SIZE)
    return Text(f"{asked} soal, tanpa petunjuk", f"{asked} questions, no hints")


def _notes(classroom: Classroom, student: Student, chapter: Chapter) -> Menu:
    choices = [
        Choice(
            note.title,
            partial(problem_sets.learning, classroom, student, chapter, at),
            Text("√ dipelajari", "√ studied") if student.has_studied(note) else "",
        )
        for at, note in enumerate(classroom.library.notes(chapter))
    ]
    return Menu(full_name(chapter), Text("Mulai dari mana?", "Where will you start?"), choices)


def _questions(classroom: Classroom, student: Student, chapter: Chapter) -> Menu:
    skills = classroom.library.skills(chapter)
    outcomes = student.history.outcomes.get(chapter, {})
    items = classroom.library.items(list(skills.values()))
    choices = [
        Choice(
            item.stem,
            partial(problem_sets.single, classroom, student, skill),
            OUTCOMES[outcomes[skill]] if skill in outcomes else "",
        )
        for skill, item in zip(skills, items, strict=True)
    ]
    return Menu(full_name(chapter), Text("Pilih soal.", "Choose a question."), choices)


def _progress(student: Student, chapter: Chapter) -> Text | str:
    if student.history.mastered(chapter):
        return Text("√ dikuasai", "√ mastered")
    if chapter not in student.history.outcomes:
        return ""
    share = student.practised(chapter)
    return f"{bar(share)} {percent(share):>4}"


def _share(student: Student, chapter: Chapter) -> float:
    return 1 if student.history.mastered(chapter) else student.practised(chapter)


def _own_class(student: Student, chapters: list[Chapter]) -> list[Chapter]:
    grade = student.grade
    return [chapter for chapter in chapters if grade and chapter.grade == grade]
