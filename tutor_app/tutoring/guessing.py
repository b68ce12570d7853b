"""The model's own answer, and how far to trust it.

A small model has a favourite letter, so one reading's probabilities are mostly about letters. The
question is therefore read once with each option in each place, and the probabilities are averaged.
A liking for a letter then adds the same to every option.
"""

from collections.abc import Generator
from dataclasses import dataclass
from statistics import fmean

from curriculum.items.item import Item
from curriculum.items.options import join_question, lettered
from curriculum.items.shuffle import may_shuffle
from curriculum.prompts.formats import Request
from curriculum.prompts.measured import Status, Tally
from tutor_app.engine import Engine


@dataclass(frozen=True, slots=True)
class Guess:
    """It never marks a student."""

    text: str
    """Lettered, if there are options: `b. 3 m/s²`."""
    confidence: float | None = None
    """The option's mean probability. None without options."""
    choice: int | None = None
    sure: bool = False
    record: Tally | None = None
    """How often guesses that were as sure, or as unsure, were right. None: nobody measured."""


def guess_option(
    engine: Engine, stem: str, options: tuple[str, ...], hint: str, note: str = ""
) -> Generator[None, None, Guess]:
    readings = []
    for turn in range(len(options)):
        readings.append((yield from _reading(engine, stem, options, hint, note, turn)))
    chances = _mean(readings)
    # Moving "a dan b benar" changes what it says. That may lower the confidence, but not choose.
    movable = may_shuffle(Item(stem=stem, options=options, key=0, hint=hint))
    choice = _likeliest(chances if movable else readings[0], readings[0])
    measured = engine.measured
    sure = measured.is_sure(chances[choice])
    record = measured.sure if sure else measured.guesses
    known = measured.status == Status.MEASURED and record.total > 0
    return Guess(
        lettered(choice, options[choice]), chances[choice], choice, sure, record if known else None
    )


def leads_to_key(
    engine: Engine, item: Item, hint: str, note: str = ""
) -> Generator[None, None, bool]:
    """The student waits for this, so a wrong reading ends it, and a second confirms a right one."""
    first = yield from _reading(engine, item.stem, item.options, hint, note, 0)
    if _likeliest(first, first) != item.key:
        return False
    if not may_shuffle(item):
        return True
    second = yield from _reading(engine, item.stem, item.options, hint, note, 1)
    return _likeliest(_mean([first, second]), first) == item.key


def _reading(
    engine: Engine, stem: str, options: tuple[str, ...], hint: str, note: str, turn: int
) -> Generator[None, None, list[float]]:
    """Each option's probability when the first `turn` of them are moved to the end."""
    request = Request(join_question(stem, options[turn:] + options[:turn]), note)
    yield from engine.read(request, hint)
    chances = engine.option_probabilities(request, hint, len(options))
    return [chances[at - turn] for at in range(len(options))]


def _mean(readings: list[list[float]]) -> list[float]:
    return [fmean(chances) for chances in zip(*readings, strict=True)]


def _likeliest(chances: list[float], tie_break: list[float]) -> int:
    return max(range(len(chances)), key=lambda at: (chances[at], tie_break[at]))
