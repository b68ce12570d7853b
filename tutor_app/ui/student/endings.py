"""What is said when a problem set or a quiz is over, and where it leads."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from curriculum.text.language import Text
from curriculum.text.numbers import percent
from tutor_app.library.skills import skill_of
from tutor_app.progress.history import ScoreWithPassMark
from tutor_app.progress.review import Outcome
from tutor_app.session.student import Student
from tutor_app.tutoring.lesson import Lesson
from tutor_app.tutoring.quiz import QUIZ_SIZE
from tutor_app.ui.views import Choice, Done, Menu, ProblemSet
from tutor_app.ui.wording import OUTCOMES, bar

FINISH = Choice(Text("Selesai", "Finish"), lambda: Done(back=1))
WIDE_BAR = 30
_PRAISE = (
    (1.0, Text("Hebat! Semuanya benar.", "Wonderful! All of them right.")),
    (0.7, Text("Bagus! Sebagian besar sudah kamu bisa.", "Well done! You can do most of it.")),
    (
        0.0,
        Text("Selesai! Dari yang keliru, kamu belajar.", "Finished! Mistakes are how you learn."),
    ),
)


def summary(
    heading: str,
    lessons: list[Lesson],
    student: Student,
    progress: tuple[float, float] | None,
    onward: list[Choice],
) -> Menu:
    """`progress` is the chapter's share before the set, and now."""
    asked = [lesson for lesson in lessons if lesson.item]
    written = sum(lesson.is_open for lesson in asked if lesson.tries)
    marked = [lesson for lesson in asked if lesson.tries and not lesson.is_open]
    counts = Counter(_outcome(lesson, student) for lesson in marked)
    share = counts[Outcome.ALONE] / max(len(asked) - written, 1)
    lines = [str(next(praise for least, praise in _PRAISE if share >= least)), ""]
    lines += [f"{counts[outcome]:3}  {OUTCOMES[outcome]}" for outcome in reversed(Outcome)]
    if written:
        lines.append(f"{written:3}  {Text('- uraian, tanpa nilai', '- written, with no mark')}")
    if skipped := len(asked) - written - counts.total():
        lines.append(f"{skipped:3}  {Text('- dilewati', '- skipped')}")
    if not asked:
        lines = [str(Text("Semua materinya sudah kamu baca.", "You have read all the notes."))]
    if progress:
        before, now = progress
        line = f"{Text('Bab ini', 'This chapter')}: {bar(now, WIDE_BAR)} {percent(now)}"
        gain = f", {Text('naik dari', 'up from')} {percent(before)}" if now > before else ""
        lines += ["", line + gain]
    return Menu(heading, "\n".join(lines), [*onward, FINISH], passing=True)


def _outcome(lesson: Lesson, student: Student) -> Outcome:
    """To do again means what it does on the home screen: the latest first try was wrong."""
    if lesson.item and student.history.misses[skill_of(lesson.item)]:
        return Outcome.MISSED
    first = lesson.tries[0]
    return Outcome.ALONE if first.right and not first.help else Outcome.HELPED


def quiz_result(
    heading: str,
    pass_mark: int | None,
    onward: Callable[[], list[Choice]],
    opened: dict[str, ProblemSet],
    lessons: list[Lesson],
) -> Menu:
    mistakes = [lesson for lesson in lessons if not lesson.solved]
    score = ScoreWithPassMark(len(lessons) - len(mistakes), len(lessons), pass_mark)
    lines = [str(_verdict(score)), bar(score.right / score.size, WIDE_BAR)]
    if mistakes:
        look = Text(
            "Buka soal yang salah, lalu coba lagi dengan petunjuk.", "Open a mistake to retry."
        )
        lines.append(str(look))
    choices = mistake_choices(mistakes, opened)
    first, *rest = [*onward(), FINISH]
    choices += [replace(first, begins_group=bool(mistakes)), *rest]
    return Menu(heading, "\n".join(lines), choices, passing=True)


def mistake_choices(mistakes: list[Lesson], opened: dict[str, ProblemSet]) -> list[Choice]:
    """`opened` keeps the mistakes that were opened, so that each goes on where it was left."""

    def go_over(mistake: Lesson) -> ProblemSet:
        title = Text("Pelajari kesalahanmu", "Learn from your mistake")
        return opened.setdefault(mistake.id, ProblemSet(title, [mistake.corrected()]))

    def note(mistake: Lesson) -> Text:
        if mistake.id in opened and opened[mistake.id].lesson.revealed:
            return Text("√ sudah dibahas", "√ gone over")
        return Text("× salah", "× wrong")

    return [Choice(m.stem, partial(go_over, m), note(m), stays=True) for m in mistakes]


def _verdict(score: ScoreWithPassMark) -> Text:
    marks, needed = f"{score.right}/{score.size}", score.pass_mark
    if score.mastered:
        return Text(
            f"√ Nilaimu {marks}. Bab ini sudah kamu kuasai. Selamat!",
            f"√ You scored {marks}. You have mastered this chapter. Congratulations!",
        )
    if needed is None:
        return Text(
            f"Nilaimu {marks}. Soal bab ini kurang dari {QUIZ_SIZE}, jadi belum bisa menentukan "
            "apakah kamu menguasainya.",
            f"You scored {marks}. Fewer than {QUIZ_SIZE} questions cannot show mastery.",
        )
    return Text(
        f"Nilaimu {marks}. Perlu {needed} benar untuk menguasai bab ini. Kamu boleh mengulang.",
        f"You scored {marks}. Mastering this chapter takes {needed}. You may try again.",
    )
