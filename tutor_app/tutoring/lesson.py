"""The rules of one question: a try, then help a step at a time, and the answer last of all."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random
from typing import Self

from curriculum.items.answers import Open
from curriculum.items.item import Item, Step
from curriculum.items.marking import is_right
from curriculum.items.note import Note
from curriculum.items.options import typed_letter
from curriculum.prompts.format_2 import passage
from curriculum.prompts.measured import Tally
from tutor_app.progress.assignments import Stamp
from tutor_app.progress.events import Mode, SelfRating, new_id
from tutor_app.progress.tryouts import Timer
from tutor_app.tutoring.advice import Advice, Hint, Query, Source, study_prompt
from tutor_app.tutoring.guessing import Guess

_WRITTEN = (Source.PACK, Source.NOTE)


class Model(Enum):
    """The model's part in one lesson."""

    ABSENT = auto()
    UNASKED = auto()
    THINKING = auto()
    DONE = auto()


@dataclass(frozen=True, slots=True)
class Standing:
    """How far the tutor relies on its model."""

    leads: bool = True
    """Its hint is one of the steps of help. Otherwise it comes only when asked for by name."""
    record: Tally | None = None
    """How many of its rated hints helped. None: nobody has rated them."""


@dataclass(frozen=True, slots=True)
class Try:
    response: int | str
    """The index of an option, or a short answer."""
    right: bool | None
    """None where there is no key to mark it by."""
    help: tuple[str, ...] = ()
    """What the student had been given by then: each hint's source, `note`, `steps`, `strike`."""
    choices: int | None = None
    """How many options were still open."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """Every step gives a new lesson. A step that the rules forbid gives an equal one back."""

    stem: str
    options: tuple[str, ...] = ()
    item: Item | None = None
    """None for a question that no pack holds."""
    mode: Mode = Mode.ASKING
    model: Model = Model.ABSENT
    shows_guesses: bool = True
    """The teacher lets students see a guess that the model is not sure of."""
    hints: tuple[Hint, ...] = ()
    arriving: Hint | None = None
    """The checked part of a hint that the model is still writing."""
    struck: int | None = None
    tries: tuple[Try, ...] = ()
    guess: Guess | None = None
    revealed: bool = False
    id: str = field(default_factory=new_id)
    note: Note | None = None
    reading: bool = False
    """The student is reading the note, and has not seen the question. There may be none."""
    note_shown: bool = False
    step_answers: tuple[str, ...] | None = None
    """What the student answered to each of the item's steps so far. None until they are given."""
    standing: Standing = field(default_factory=Standing)
    self_rating: SelfRating | None = None
    timer: Timer | None = None
    """Of the try-out that it is in."""
    assignment: Stamp | None = None

    @property
    def is_open(self) -> bool:
        """The answer is in the student's own words, and gets no mark."""
        return self.item is not None and isinstance(self.item.key, Open)

    @property
    def takes_essay(self) -> bool:
        """What is typed now is an open answer, which is never stored nor given to the model."""
        return self.is_open and not (self.open_step or self.revealed or self.reading)

    @property
    def credit(self) -> float:
        """How much of the latest try was right, from 0 to 1."""
        if not (self.item and self.tries):
            return 0
        key, options = self.item.answer_key, self.item.options
        return key.credit(key.recorded(self.tries[-1].response, options), options)

    @property
    def open_step(self) -> Step | None:
        if self.item is None or self.step_answers is None or self.revealed:
            return None
        return next(iter(self.item.steps[len(self.step_answers) :]), None)

    @property
    def query(self) -> Query:
        shown, note = tuple(hint.text for hint in self.hints), passage(self.note)
        if self.item:
            return Query.about(self.item, shown, note)
        return Query(self.stem, self.options, None, shown, note)

    @property
    def is_typed(self) -> bool:
        """The answer is typed, not chosen with one key."""
        return not self.options or bool(self.item and self.item.kind)

    def response_in(self, typed: str) -> int | str:
        """A letter typed on a line is that option."""
        index = None if self.is_typed else typed_letter(typed)
        return typed if index is None else index

    @property
    def solved(self) -> bool:
        return any(attempt.right for attempt in self.tries)

    @property
    def missed(self) -> bool:
        return bool(self.tries) and self.tries[0].right is False

    @property
    def may_help(self) -> bool:
        return self.helped() != self

    @property
    def may_consult(self) -> bool:
        return self.model is Model.UNASKED and self._takes_help

    @property
    def may_read_ahead(self) -> bool:
        """The model may yet be asked, so it can read the question while the student does."""
        return self.model is Model.UNASKED and not self.revealed

    @property
    def may_reveal(self) -> bool:
        guess = self.guess
        known = self.item is not None or (guess is not None and (guess.sure or self.shows_guesses))
        return known and bool(self.hints) and bool(self.tries) and not self.revealed

    @property
    def may_rate(self) -> bool:
        """There is a teacher's answer on the screen to compare one's own with."""
        return self.is_open and bool(self.visible_answer) and self.self_rating is None

    @property
    def visible_answer(self) -> str | None:
        """The key or the guess, once the student may see it. Screens show no other."""
        if not self.revealed:
            return None
        if self.item is not None:
            return self.item.correct_answer
        return self.guess.text if self.guess else None

    def tried(self, response: int | str) -> Self:
        """A wrong try brings the next step of help, and the answer only when none is left."""
        if (
            self.open_step
            and isinstance(response, str)
            and response.strip()
            and not self._solves(response)
        ):
            return replace(self, step_answers=(*(self.step_answers or ()), response))
        if self.revealed or self.reading or not self._is_an_answer(response):
            return self
        right = self.item.answer_key.mark(response, self.item.options) if self.item else None
        if self.mode is Mode.QUIZ:
            return replace(
                self,
                tries=(Try(response, right, (), None if self.is_typed else len(self.options)),),
            )
        given = [hint.source.value for hint in self.hints]
        others = {
            "note": self.note_shown,
            "steps": self.step_answers is not None,
            "strike": self.struck is not None,
        }
        given += [name for name, was_given in others.items() if was_given]
        attempt = Try(response, right, tuple(given), len(self._open_options()) or None)
        lesson = replace(self, tries=(*self.tries, attempt))
        if right is None and self.item:
            return lesson.reveal() if self.hints else lesson._hinted() or lesson
        if right is None:
            return lesson
        if right:
            return lesson._ended()
        helped = lesson._hinted() or lesson._stricken(leaving=1)
        return helped or (lesson.reveal() if self.tries else lesson)

    def helped(self) -> Self:
        """The next step of help, on request. It never narrows the options down to the key."""
        if not self._takes_help:
            return self
        if self.open_step:
            return replace(self, step_answers=(*(self.step_answers or ()), ""))
        if self.model is Model.THINKING:
            return self._hinted() or self
        return self._hinted() or self._stricken(leaving=2) or self

    def consulted(self) -> Self:
        """Ask the model by name. The first written hint is there to read while it thinks."""
        if not self.may_consult:
            return self
        thinking = replace(self, model=Model.THINKING)
        return thinking if self.hints else thinking._hinted() or thinking

    def reveal(self) -> Self:
        return self._ended() if self.may_reveal else self

    def advised(self, advice: Advice) -> Self:
        """Take in how far the model has come."""
        if self.model is not Model.THINKING or advice.hint is None:
            return self
        if not advice.hint_done:
            return replace(self, arriving=advice.hint)
        hints = tuple(hint for hint in self.hints if hint.source in _WRITTEN)
        if advice.hint.source is Source.MODEL:
            hints += (advice.hint,)
        hints = hints or (self._cue(),)
        return replace(self, hints=hints, arriving=None, guess=None if self.item else advice.guess)

    def concluded(self) -> Self:
        """The model has finished, or failed. If it gave nothing, the next step takes its place."""
        if self.model is not Model.THINKING:
            return self
        hints = self.hints or (self.arriving or self._cue(),)
        lesson = replace(self, model=Model.DONE, hints=hints, arriving=None)
        return lesson.helped() if hints[-1].source in _WRITTEN else lesson

    def corrected(self) -> Self:
        """A quiz's mistake, to be tried again with help."""
        return replace(self, mode=Mode.CORRECTION).helped()

    @property
    def _takes_help(self) -> bool:
        return not (self.revealed or self.reading or self.mode is Mode.QUIZ)

    def _cue(self) -> Hint:
        return Hint(self.note.cue, Source.NOTE) if self.note and self.note.cue else study_prompt()

    def _solves(self, typed: str) -> bool:
        """A student who sees the answer half way through the steps may go straight to it."""
        item = self.item
        return self.is_typed and bool(item and item.answer_key.mark(typed, item.options))

    def _ended(self) -> Self:
        model = Model.DONE if self.model is Model.THINKING else self.model
        return replace(self, revealed=True, model=model, arriving=None)

    def _hinted(self) -> Self | None:
        if self.item and self.item.accepted_hint and not self.hints:
            return replace(self, hints=(Hint(self.item.accepted_hint, Source.PACK),))
        # A leading model comes first on a student's own question, and second on a pack's.
        is_next = self.hints or not (self.item and self.note)
        if self.model is Model.UNASKED and self.standing.leads and is_next:
            return replace(self, model=Model.THINKING)
        if self.note and not self.hints:
            return replace(self, hints=(self._cue(),))
        if self.note and not self.note_shown:
            return replace(self, note_shown=True)
        if self.item and self.item.steps and self.hints and self.step_answers is None:
            return replace(self, step_answers=())
        if self.model is not Model.THINKING and not self.hints:
            return replace(self, hints=(study_prompt(),))
        return None

    def _stricken(self, *, leaving: int) -> Self | None:
        if self.item is None or self.struck is not None or not self.hints:
            return None
        wrong = [index for index in self._open_options() if not is_right(self.item, index)]
        if len(wrong) < leaving:
            return None
        return replace(self, struck=Random(self.id).choice(wrong))

    def _open_options(self) -> list[int]:
        if self.is_typed:
            return []
        closed = {self.struck, *(attempt.response for attempt in self.tries)}
        return [index for index in range(len(self.options)) if index not in closed]

    def _is_an_answer(self, response: int | str) -> bool:
        """A key held down, or a wrong option chosen again, is not another try."""
        counted = self.tries if self.item else self.tries[-1:]
        if response == self.struck or any(attempt.response == response for attempt in counted):
            return False
        if isinstance(response, int):
            return not self.is_typed and 0 <= response < len(self.options)
        fits = self.item is None or self.item.answer_key.takes(response, self.item.options)
        return self.is_typed and bool(response.strip()) and fits and not self._repeats(response)

    def _repeats(self, typed: str) -> bool:
        """`c a` is `a c` again."""
        if self.item is None or not self.item.kind or self.is_open:
            return False
        key, options = self.item.answer_key, self.item.options
        earlier = {key.recorded(attempt.response, options) for attempt in self.tries}
        return key.recorded(typed, options) in earlier
