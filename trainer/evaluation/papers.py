"""Asking a model the card's questions, and what its answers decide."""

from collections.abc import Sequence

from rich.progress import track

from curriculum.items.item import Item
from curriculum.prompts.measured import Measured, Status, Tally
from trainer.console import console, say
from trainer.data.rows import example_of
from trainer.evaluation.answers import Answer, Examiner
from trainer.evaluation.card import Card, OpenBook, Paper, accuracy_of, marks_of
from trainer.evaluation.exam import Exam
from trainer.evaluation.threshold import at_least, choose_threshold
from trainer.settings import Report
from tutor_app.engine.model import Model

HELD_OUT, TRAINED, OUTSIDE = "held_out", "trained", "outside"


def examine(
    tuned: Model, base: Model, papers: dict[str, list[Item]], exam: Exam, report: Report
) -> Card:
    examiner, reserved = Examiner(tuned, exam.notes), set(exam.reserved)
    unseen = {name: items for name, items in papers.items() if name != TRAINED}
    open_book = dict[str, OpenBook]()
    if tuned.prompt_format.reads_notes:
        open_book = {name: _both_ways(examiner, name, items) for name, items in unseen.items()}
        # The threshold is fitted on the reserved items, so they have no part in this choice.
        deciding = [item for items in unseen.values() for item in items if item not in reserved]
        examiner = _better_way(examiner, deciding)
    untuned = Examiner(base, exam.notes, examiner.with_note)

    # A reply twice as long as the teachers' longest is running on, and need not be waited for.
    limit = 2 * max(len(example_of(item, tuned.vocabulary).reply) for item in papers[TRAINED])
    pools = {HELD_OUT: exam.reserved + exam.watched, TRAINED: exam.train, OUTSIDE: exam.outside}
    answers, marked = dict[str, list[Answer]](), dict[str, Paper]()
    for name, items in papers.items():
        say(f"Asking {len(items)} of the {len(pools[name])} {name.replace('_', '-')} question(s).")
        unguided = 0 if name == TRAINED else report.sample
        answers[name] = _ask_each(examiner, items, unguided, limit)
        by_base = _ask_each(untuned, items[: report.base_items], unguided, limit)
        marks = marks_of(answers[name]), marks_of(by_base)
        marked[name] = Paper(len(pools[name]), *marks, open_book.get(name))

    held_out, outside = answers.get(HELD_OUT, []), answers.get(OUTSIDE, [])
    threshold = choose_threshold([a for a in held_out if a.item in reserved], outside)
    # What a student types is more like the outside questions than like the bank.
    measured = _measured(threshold.value, outside or held_out, with_note=examiner.with_note)
    version = tuned.prompt_format.version
    return Card(measured=measured, threshold=threshold, papers=marked, prompt_format=version)


def _both_ways(examiner: Examiner, name: str, items: Sequence[Item]) -> OpenBook:
    say(f"Asking {len(items)} {name.replace('_', '-')} question(s) with and without a note.")
    ways = (_ask_each(examiner.asking(with_note=way), items) for way in (True, False))
    with_note, without_note = map(accuracy_of, ways)
    return OpenBook(with_note, without_note, sum(bool(examiner.notes.found(i)) for i in items))


def _better_way(examiner: Examiner, items: Sequence[Item]) -> Examiner:
    """A tie goes to the note, which keeps a hint's words near the lesson's."""
    ways = examiner.asking(with_note=True), examiner.asking(with_note=False)
    return max(ways, key=lambda way: sum(way.answer(item).right for item in items))


def _ask_each(
    examiner: Examiner, items: Sequence[Item], unguided: int = 0, limit: int = 0
) -> list[Answer]:
    shown = track(items, "", console=console, transient=True, disable=not console.is_terminal)
    return [examiner.answer(item, limit if at < unguided else 0) for at, item in enumerate(shown)]


def _measured(threshold: float | None, answers: Sequence[Answer], *, with_note: bool) -> Measured:
    """The tallies are of questions with options, which is where the tutor quotes them."""
    every = at_least(0, answers)
    sure = Tally() if threshold is None else at_least(threshold, answers)
    guesses = Tally(every.count - sure.count, every.total - sure.total)
    return Measured(Status.MEASURED, threshold, sure, guesses, with_note)
