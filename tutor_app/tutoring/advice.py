"""Asking the model about a question, and letting through only what a student should see.

| The question has | The hint is checked against | and is shown |
|---|---|---|
| a key | every option, or the key | whole, once the model has gone on to choose the key |
| only options | every option | a sentence at a time |
| neither | the model's own answer | whole, after that answer |
"""

import re
from collections import Counter, deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from enum import StrEnum

from rapidfuzz import fuzz

from curriculum.checks.leak import leaks
from curriculum.items.item import Item
from curriculum.items.marking import is_right
from curriculum.items.options import join_question
from curriculum.prompts.formats import Request
from curriculum.prompts.reply import ReplyParser, sentences
from curriculum.text.language import Text
from tutor_app.engine import Engine
from tutor_app.tutoring.guessing import Guess, guess_option, leads_to_key

_ATTEMPTS = 3
_TEMPERATURE = 0.7
_LONGEST = 600
"""Characters. A good hint has two sentences."""
_NEARLY_THE_SAME = 85
_STUTTER = re.compile(r"([^\W\d].{1,30}?)\1{4}|([^\d\s._])\2{11}", re.DOTALL)
_MARKUP = re.compile(
    r"""
      <[/!|]?[a-z][\w|-]* (?:\s+[\w-]+=(?:"[^"<>]*"|[^\s"<>]+))* \s*/?>    # but not a<b dan c>d
    | (?:</|(?<![\w)])(?<![\w)]\s)<) [a-z]*\s*$    # a tag that was cut off, but not x <y
    | &\#?\w+;
    """,
    re.IGNORECASE | re.VERBOSE,
)
_WORD_OR_FORMULA = re.compile(r"[^\W_]\s*[-+×÷/<>=≤≥]\s*[^\W_]|[^\W_]{2}")
_STUDY_PROMPT = Text(
    "Baca soalnya pelan-pelan. Tulis apa yang diketahui dan apa yang ditanyakan, "
    "lalu cari bagian di bukumu yang menghubungkan keduanya.",
    "Read the question slowly. Write down what is given and what is asked, "
    "then find the part of your book that joins the two.",
)


class Source(StrEnum):
    PACK = "pack"
    NOTE = "note"
    """The cue of the item's note."""
    MODEL = "model"
    GENERAL = "general"
    """A study prompt that fits any question, for when there is no real hint."""


@dataclass(frozen=True, slots=True)
class Hint:
    text: str
    source: Source
    unsure: bool = False
    """A model's hint that neither a key nor a sure guess stands behind. It may lead astray."""


@dataclass(frozen=True, slots=True)
class Query:
    stem: str
    options: tuple[str, ...] = ()
    key: int | str | None = None
    """As in `Item`: the index of the right option, or the short answer."""
    shown: tuple[str, ...] = ()
    """The hints that the student already has."""
    note: str = ""
    """The passage of the question's note, for a model that reads one."""

    @classmethod
    def about(cls, item: Item, shown: tuple[str, ...] = (), note: str = "") -> "Query":
        """The model knows only one right option or a short answer, and is given no other key."""
        key = item.key if isinstance(item.key, int | str) else None
        return cls(item.stem, item.options, key, shown, note)

    @property
    def question(self) -> str:
        return join_question(self.stem, self.options)

    @property
    def request(self) -> Request:
        return Request(self.question, self.note)


@dataclass(frozen=True, slots=True)
class Advice:
    """How far the model has come. The last one is the result, and always has a hint."""

    hint: Hint | None = None
    """Safe to show. Its text only ever grows, and it is unsure until a sure guess has come."""
    guess: Guess | None = None
    """Only in the result, and never beside a key."""
    steps: int = 0
    """Grows while the model works, for a sign of life."""
    hint_done: bool = False
    """The hint's text is whole. The student can try while the model works on its guess."""


def study_prompt() -> Hint:
    return Hint(str(_STUDY_PROMPT), Source.GENERAL)


def head_start(engine: Engine, query: Query) -> Generator[None]:
    """Read the question while the student does. `advise` goes on from wherever this was closed."""
    return engine.read(query.request)


def advise(engine: Engine, query: Query, *, seed: int = 0) -> Generator[Advice]:
    """Yields after every token or batch, so that closing the generator cancels it promptly."""
    advice = Advice()
    with closing(_work(engine, query, seed)) as work:
        for steps, news in enumerate(work, start=1):
            advice = replace(news or advice, steps=steps)
            yield advice


def final_advice(engine: Engine, query: Query, *, seed: int = 0) -> tuple[Hint, Guess | None]:
    """What `advise` ends with."""
    [advice] = deque(advise(engine, query, seed=seed), maxlen=1)
    assert advice.hint is not None
    return advice.hint, advice.guess


def gives_away(hint: str, stem: str, answers: tuple[str, ...]) -> bool:
    """Any of the answers: a hint that names a wrong option misleads."""
    return any(
        leaks(hint, answer, question=stem, distractors=answers[:at] + answers[at + 1 :])
        for at, answer in enumerate(answers)
    )


def says_nothing(text: str) -> bool:
    """Punctuation alone, or tags with no more than stray letters between them."""
    rest, tags = _MARKUP.subn(" ", text)
    return not (_WORD_OR_FORMULA.search(rest) if tags else any(map(str.isalnum, rest)))


def _work(engine: Engine, query: Query, seed: int) -> Generator[Advice | None]:
    """None is a pause with nothing new."""
    drafts: list[_Draft] = []
    for attempt in range(_ATTEMPTS):
        # The likeliest reply to a trained question is the hint that the student already has.
        temperature = _TEMPERATURE if attempt or query.shown else 0.0
        drafts.append(draft := _Draft(query))
        pieces = engine.stream(query.request, seed=seed + attempt, temperature=temperature)
        yield from draft.write(pieces)
        if draft.passed and (yield from _agrees_with_key(engine, query, draft)):
            hint = Hint(draft.passed, Source.MODEL, unsure=query.key is None)
            break
    else:
        hint, draft = study_prompt(), next((d for d in drafts if d.answer), drafts[0])
    yield Advice(hint, hint_done=True)

    if query.key is None and query.options:
        guess = yield from guess_option(engine, query.stem, query.options, draft.passed, query.note)
        yield Advice(replace(hint, unsure=hint.unsure and not guess.sure), guess, hint_done=True)
    elif query.key is None and draft.answer:
        yield Advice(hint, Guess(draft.answer), hint_done=True)


def _agrees_with_key(engine: Engine, query: Query, draft: "_Draft") -> Generator[None, None, bool]:
    if query.key is None:
        return True
    item = Item(stem=query.stem, options=query.options, key=query.key, hint=draft.passed)
    if query.options:
        return (yield from leads_to_key(engine, item, draft.passed, query.note))
    return is_right(item, draft.answer)


class _Draft:
    """One reply on its way in."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._parser = ReplyParser()
        self._answers = query.options or (() if query.key is None else (str(query.key),))
        self._streams = bool(query.options) and query.key is None
        self._cut = False
        self.passed = ""
        """As much of the hint as has passed the checks."""
        self.answer = ""
        """The model's short answer, if the question has no options."""

    def write(self, pieces: Generator[bytes]) -> Generator[Advice | None]:
        with closing(pieces):
            for piece in pieces:
                self._check(self._parser.feed(piece))
                shows = self._streams and self.passed
                yield Advice(Hint(self.passed, Source.MODEL, unsure=True)) if shows else None
                if self._is_enough():
                    break
        self._finish()

    def _is_enough(self) -> bool:
        """Nothing more that the model could write would be used."""
        reply = self._parser.reply
        self._cut |= _runs_on(reply.hint)
        if self._query.options:
            return self._cut or self._parser.hint_ended
        return self._cut or reply.well_formed or _runs_on(reply.answer)

    def _finish(self) -> None:
        rest, ended = self._parser.finish(), self._parser.hint_ended
        # A hint that never came to its end may have stopped in the middle of the answer.
        self._check([sentence for sentence in rest if ended or sentence.endswith((".", "?", "!"))])
        answer = self._parser.reply.answer
        if ended and not self._query.options and not _runs_on(answer):
            self.answer = answer.partition("\n")[0].strip()
        if not self._answers:
            self._cut |= not self.answer or any(
                gives_away(self.passed, self._query.stem, (said,)) for said in (self.answer, answer)
            )
        # Sentences that are on the screen stay there. Any other faulty hint is dropped whole.
        if not self._streams and (self._cut or not ended):
            self.passed = ""

    def _check(self, new_sentences: list[str]) -> None:
        # It brings the dictionary, which the first screen should not wait for.
        from tutor_app.tutoring.grounding import is_grounded

        given = f"{self._query.question}\n{self._query.note}"
        for sentence in new_sentences:
            hint = (self.passed + sentence).strip()
            garbled = _runs_on(hint) or "\ufffd" in sentence
            self._cut |= garbled or gives_away(hint, self._query.stem, self._answers)
            if not (self._cut or says_nothing(sentence) or self._was_said(sentence)):
                self._cut = not is_grounded(sentence, given)
                self.passed = self.passed if self._cut else hint

    def _was_said(self, sentence: str) -> bool:
        return any(
            fuzz.ratio(sentence.strip().casefold(), old.strip().casefold()) >= _NEARLY_THE_SAME
            for text in (self._query.stem, *self._query.shown)
            for old in sentences(text)
        )


def _runs_on(text: str) -> bool:
    """Too long, or going round in circles."""
    words = text.casefold().split()
    phrases = Counter(zip(words, words[1:], words[2:], words[3:], strict=False))
    said = Counter(sentence.strip() for sentence in sentences(text) if " " in sentence.strip())
    return (
        len(text) > _LONGEST
        or max(phrases.values(), default=0) > 2
        or max(said.values(), default=0) > 1
        or bool(_STUTTER.search(text))
    )
