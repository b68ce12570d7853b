"""Drawing the hints that a teacher will rate."""

from random import Random

from curriculum.items.item import Item
from curriculum.items.subjects import subject_name
from curriculum.prompts.format_2 import passage
from curriculum.starter import starter_bank
from trainer.evaluation.answers import hint_for
from trainer.evaluation.exam import Exam, is_from_starter, is_readable, unrelated
from tutor_app.authoring.hint_sheet import Line
from tutor_app.engine.model import Model

_SPARE = 5
"""Starter items looked at for each one wanted, since some will prove unfit."""


def draw_hints(model: Model, exam: Exam, count: int, seed: int) -> list[Line]:
    """For each question, the model's hint and the note's cue, in either order."""
    random, lines = Random(seed), list[Line]()
    for item in _questions(model, exam, count, seed):
        note = exam.notes.found(item)
        about = subject_name(item.topic), item.question, item.correct_answer
        hint, cue = hint_for(model, item, passage(note)), note.cue if note else ""
        lines += random.sample([Line(*about, hint, False), Line(*about, cue, True)], 2)
    return lines


def _questions(model: Model, exam: Exam, count: int, seed: int) -> list[Item]:
    """The teacher's own first, and none that the model saw."""
    vocabulary = model.vocabulary
    held_out = [item for item in (*exam.reserved, *exam.watched) if is_readable(item, vocabulary)]
    own = [*exam.outside, *(item for item in held_out if not is_from_starter(item))]
    drawn = unrelated(own, count, seed)
    drawn += unrelated(list(filter(is_from_starter, held_out)), count - len(drawn), seed)
    if missing := count - len(drawn):
        read = {item.note for item in exam.train} - {""}
        others = [item for item in starter_bank().items if item.note not in read]
        spare = Random(seed).sample(others, min(len(others), _SPARE * missing))
        unfit = exam.unfit(spare, vocabulary)
        drawn += unrelated([item for item in spare if item not in unfit], missing, seed)
    return drawn
