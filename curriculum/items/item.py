"""The item: one question with its key, and its record in the seven fixed fields."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from curriculum.items.answers import KINDS, AnswerKey, OneOption, ShortAnswer
from curriculum.items.options import (
    ALL_LETTERS,
    MAX_OPTIONS,
    join_question,
    split_question,
)

_TEXTS = {
    "topic": "Topic",
    "grade": "Class",
    "chapter": "Chapter",
    "hint": "Hint",
    "reasoning": "Reasoning",
    "explanation": "Explanation",
    "family": "Family",
    "source": "Source",
    "note": "Note",
    "id": "Id",
}


@dataclass(frozen=True, slots=True)
class Step:
    """A small question on the way to an item's answer."""

    ask: str
    answer: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    stem: str
    options: tuple[str, ...] = ()
    key: int | str | AnswerKey
    """The index of the one right option, the short answer itself, or a key of another kind."""
    topic: str = ""
    grade: str = ""
    chapter: str = ""
    hint: str = ""
    draft: bool = False
    """The hint is a model's, and no teacher has accepted it yet."""
    reasoning: str = ""
    """For teachers only: the item's purpose and its distractors."""
    explanation: str = ""
    family: str = ""
    """Shared by the variants of one generated question."""
    images: tuple[str, ...] = ()
    """Pictures as `data:` URIs, so that they travel wherever the item does."""
    source: str = ""
    feedback: tuple[tuple[str, str], ...] = ()
    """An option's text with a line on that mistake, so that no shuffle can part the two."""
    note: str = ""
    """The id of the note that the item rests on."""
    steps: tuple[Step, ...] = ()
    accept: tuple[str, ...] = ()
    """Other right short answers."""
    unreviewed: bool = False
    """Drafted by a model, and not yet accepted by the teacher: never shown or trained on."""
    id: str = ""
    """Students' history hangs on this. Left empty, it is derived from the question."""

    def __post_init__(self) -> None:
        self.answer_key.check(self.stem, self.options)
        if self.feedback:
            lines = {option: line for option, line in self.feedback if option in self.options}
            object.__setattr__(self, "feedback", tuple(sorted(lines.items())))
        if not self.id:
            object.__setattr__(self, "id", _derive_id(self))

    @property
    def answer_key(self) -> AnswerKey:
        if isinstance(self.key, int):
            return OneOption(self.key)
        return ShortAnswer(self.key, self.accept) if isinstance(self.key, str) else self.key

    @property
    def kind(self) -> str:
        """Empty for one right option and for a short answer."""
        return self.answer_key.KIND

    @property
    def question(self) -> str:
        return join_question(self.stem, self.options)

    @property
    def answer(self) -> str:
        """The answer without letters, such as the right option's text."""
        return self.answer_key.content(self.options)

    @property
    def correct_answer(self) -> str:
        """The answer as students and the model write it: `b. 3 m/s²`."""
        return self.answer_key.written(self.options)

    @property
    def accepted_hint(self) -> str:
        return "" if self.draft else self.hint

    @property
    def fits_format_1(self) -> bool:
        """The first release can read all of it."""
        added = self.kind, self.feedback, self.note, self.steps, self.accept, self.unreviewed
        return not any(added)

    @property
    def pack_format(self) -> int:
        """The lowest that can hold it. A release that knows only format 2 stops at five options."""
        return 1 if self.fits_format_1 else 2 if len(self.options) <= MAX_OPTIONS else 3

    def feedback_on(self, index: int) -> str:
        return dict(self.feedback).get(self.options[index], "")

    def reordered(self, order: Sequence[int]) -> Self:
        """With the options that are now at these places, in this order."""
        options = tuple(self.options[place] for place in order)
        return replace(self, options=options, key=_plain(self.answer_key.reordered(order)))

    def to_record(self, *, exact: bool = False) -> dict[str, object]:
        """The seven fixed fields, then whichever optional ones are set.

        With `exact`, `Options` is added where `Question` alone would be parted wrongly, as when a
        short-answer stem holds a lettered list. Everything that Pandu stores is written so.
        """
        lines = map(self.feedback_on, range(len(self.options))) if self.feedback else ()
        optional = {
            "Explanation": self.explanation,
            "Id": self.id,
            "Family": self.family,
            "Draft": self.draft,
            "Images": list(self.images),
            "Source": self.source,
            "Kind": self.kind,
            "Feedback": {
                letter: line for letter, line in zip(ALL_LETTERS, lines, strict=False) if line
            },
            "Note": self.note,
            "Steps": [{"Ask": step.ask, "Answer": step.answer} for step in self.steps],
            "Accept": list(self.accept),
            "Unreviewed": self.unreviewed,
        }
        record: dict[str, object] = {
            "Topic": self.topic,
            "Class": self.grade,
            "Chapter": self.chapter,
            "Question": (question := self.question),
            "Reasoning": self.reasoning,
            "Hint": self.hint,
            "Correct Answer": self.correct_answer,
            **{name: value for name, value in optional.items() if value},
        }
        if exact and split_question(question) != (self.stem, self.options):
            record["Options"] = list(self.options)
        return record

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Only for records that Pandu wrote. A teacher's need the readers' guesswork."""
        question, answer = record["Question"], record["Correct Answer"]
        kind = KINDS[record["Kind"]] if record.get("Kind") else None
        if "Options" in record or (kind and not kind.HAS_OPTIONS):
            options = tuple(record.get("Options", ()))
            stem = question.removesuffix(join_question("", options))
        else:
            stem, options = split_question(question)
        texts = {field: record.get(name, "") for field, name in _TEXTS.items()}
        feedback, accept = record.get("Feedback", {}), tuple(record.get("Accept", ()))
        steps = [(step["Ask"], step["Answer"]) for step in record.get("Steps", ())]
        # Fails on a field that is not text, and on text that a database could not store.
        added = *feedback.values(), *accept, *(text for step in steps for text in step)
        "".join([stem, answer, *options, *texts.values(), *added]).encode()
        return cls(
            stem=stem,
            options=options,
            key=_plain((kind or (OneOption if options else ShortAnswer)).read(answer, options)),
            draft=bool(record.get("Draft")),
            images=tuple(record.get("Images", ())),
            feedback=tuple((options[ALL_LETTERS.index(at)], line) for at, line in feedback.items()),
            steps=tuple(Step(*step) for step in steps),
            accept=accept,
            unreviewed=bool(record.get("Unreviewed")),
            **texts,
        )

    @classmethod
    def from_format_1_fields(cls, fields: Mapping[str, Any]) -> Self:
        """The first release stored its starter review and a run's exam under these field names."""
        lists = {name: tuple(fields.get(name, ())) for name in ("options", "images")}
        return cls(**{**fields, **lists})


def _plain(key: AnswerKey) -> int | str | AnswerKey:
    """As `Item.key` holds it."""
    if isinstance(key, OneOption):
        return key.index
    return key.text if isinstance(key, ShortAnswer) else key


def _derive_id(item: Item) -> str:
    """Spacing and the order of the options do not change an item's identity."""
    options = sorted(" ".join(option.split()) for option in item.options)
    text = "\n".join([" ".join(item.stem.split()), *options, *item.images])
    return hashlib.sha256(unicodedata.normalize("NFC", text).encode()).hexdigest()[:16]


def revision(item: Item) -> str:
    """Changes with the question or its key, but not with its help or its options' order."""
    asked = [item.stem, sorted(item.options), item.answer, item.images]
    content = json.dumps([*asked, *filter(None, [item.kind]), *sorted(item.accept)])
    return hashlib.sha256(content.encode()).hexdigest()[:16]
