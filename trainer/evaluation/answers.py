"""Putting questions to a model, exactly as the tutor does when no pack holds them."""

from contextlib import closing
from dataclasses import dataclass, field, replace

from curriculum.items.item import Item
from curriculum.items.marking import is_right
from curriculum.prompts.format_2 import passage
from curriculum.prompts.formats import Request
from curriculum.prompts.reply import Reply
from trainer.data.notes import Notes
from tutor_app.engine.model import Model
from tutor_app.tutoring.advice import Hint, Query, Source, advise, final_advice


@dataclass(frozen=True, slots=True)
class Answer:
    item: Item
    right: bool
    confidence: float | None = None
    guess: str = ""
    hint: str = ""
    """As a student would see it. Empty where the tutor fell back on its study prompt."""
    unguided: Reply | None = None
    """What the model says with no engine to shape or check it, if that was asked for."""


def answer(model: Model, item: Item, *, unguided_tokens: int = 0, note: str = "") -> Answer:
    """The model never sees the key."""
    query = Query(item.stem, item.options, note=note)
    unguided = model.reply(query.request, limit=unguided_tokens) if unguided_tokens else None
    hint, guess = final_advice(model, query)
    if guess is None:
        return Answer(item, False, hint=_shown(hint), unguided=unguided)
    right = is_right(item, guess.text if guess.choice is None else guess.choice)
    return Answer(item, right, guess.confidence, guess.text, _shown(hint), unguided)


@dataclass(frozen=True, slots=True)
class Examiner:
    """Asks one model in one way: with the note that the tutor's search finds, or with none."""

    model: Model
    notes: Notes
    with_note: bool = True
    _answers: dict[tuple[Item, str], Answer] = field(default_factory=dict)
    """Shared by both ways, which are the same where the search finds nothing."""

    def asking(self, *, with_note: bool) -> "Examiner":
        return replace(self, with_note=with_note)

    def answer(self, item: Item, unguided_tokens: int = 0) -> Answer:
        note = passage(self.notes.found(item)) if self.with_note else ""
        if (item, note) not in self._answers:
            self._answers[item, note] = answer(self.model, item, note=note)
        if not unguided_tokens:
            return self._answers[item, note]
        unguided = self.model.reply(Request(item.question, note), limit=unguided_tokens)
        return replace(self._answers[item, note], unguided=unguided)


def hint_for(model: Model, item: Item, note: str) -> str:
    """That of `answer`, without the work on a guess."""
    with closing(advise(model, Query(item.stem, item.options, note=note))) as steps:
        return next(_shown(step.hint) for step in steps if step.hint and step.hint_done)


def _shown(hint: Hint) -> str:
    return hint.text if hint.source == Source.MODEL else ""
