"""The lessons that Tanya opens: on a pack's question, or with the model on the student's own."""

from collections.abc import Callable
from functools import partial

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.text.language import Text
from tutor_app.library.search import Findings
from tutor_app.progress.events import Mode
from tutor_app.session.classroom import Classroom
from tutor_app.store.chapters import subject
from tutor_app.ui.views import Choice, Menu, ProblemSet, Way
from tutor_app.ui.wording import ASK

_MOST_OFFERED = 6


def from_packs(classroom: Classroom, findings: Findings, otherwise: Callable[[], Way]) -> Way:
    """Unless the match is exact, the student is asked whether it is their question."""

    def open_(item: Item) -> ProblemSet:
        heading = Text("Soalmu ada di paket soal", "Your question is in a pack")
        return ProblemSet(heading, [classroom.lesson(item, Mode.ASKING).helped()])

    items = [match.item for match in findings.matches[:_MOST_OFFERED]]
    if findings.only and findings.only.exact:
        return partial(open_, items[0])
    if findings.only:
        lead = Text("Apakah ini soal yang kamu maksud?", "Is this the question that you mean?")
        yes = Text("Ya, ini soalku", "Yes, that is it")
        choices = [Choice(yes, partial(open_, items[0]), preview=items[0].question)]
    else:
        lead = Text("Mana soal yang kamu maksud?", "Which question do you mean?")
        choices = [_offer(item, partial(open_, item)) for item in items]
    no = Text("Bukan, soalku berbeda", "No, mine is different")
    return lambda: Menu(ASK, lead, [*choices, Choice(no, lambda: otherwise()())], passing=True)


def own_question(
    classroom: Classroom, findings: Findings, note: Note | None = None, *, consults: bool = False
) -> ProblemSet:
    """With `consults`, the student has asked for the model."""
    lesson = classroom.own_lesson(findings.stem, findings.options, note)
    lesson = lesson.consulted() if consults and lesson.may_consult else lesson.helped()
    heading = Text("Soalmu sendiri", "Your own question")
    return ProblemSet(heading, [lesson], similar=similar_choices(classroom, findings))


def similar_choices(classroom: Classroom, findings: Findings) -> list[Choice]:
    def open_(item: Item) -> ProblemSet:
        heading = Text("Soal mirip dari paket soal", "A similar question from a pack")
        return ProblemSet(heading, [classroom.lesson(item, Mode.PRACTICE)])

    return [_offer(item, partial(open_, item)) for item in findings.similar]


def _offer(item: Item, way: Way) -> Choice:
    return Choice(item.stem, way, subject(Chapter.of(item)), item.question)
