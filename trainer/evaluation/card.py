"""The report card. These types are report.json, field for field, so a field is never renamed.

The file's `rating` is added by `tutor_app.authoring.rating_card`, whenever a verdict changes.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean

from curriculum.checks.leak import leaks_key
from curriculum.prompts.measured import Measured, Tally
from curriculum.text.language import Text
from trainer.evaluation.answers import Answer
from trainer.evaluation.losses import Agreement
from trainer.evaluation.threshold import CANDIDATES, Threshold, at_least, lower_bound

FORMAT = 1
_LEVELS = (0.0, 0.3, 0.4, 0.5, *CANDIDATES)
_SAMPLES = 4


@dataclass(frozen=True, slots=True)
class Share:
    """A tally with its exact 95% interval."""

    count: int
    total: int
    low: float
    high: float

    @classmethod
    def of(cls, tally: Tally) -> "Share":
        others = Tally(tally.total - tally.count, tally.total)
        low, high = lower_bound(tally, 0.025), 1 - lower_bound(others, 0.025)
        return cls(tally.count, tally.total, low, high)


@dataclass(frozen=True, slots=True)
class Accuracy:
    right: Share
    chance: float


@dataclass(frozen=True, slots=True)
class Level:
    """If the model answered only from this confidence up."""

    confidence: float
    answered: float
    right: Share


@dataclass(frozen=True, slots=True)
class Sample:
    question: str
    key: str
    hint: str
    guess: str
    right: bool
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Marks:
    """Of one model on one set of questions."""

    accuracy: Accuracy
    subjects: dict[str, Accuracy]
    levels: list[Level]
    well_formed: Share
    """Of its unguided replies."""
    leaking: Share
    """Of its unguided replies."""
    leaking_shown: Share
    without_hint: Share
    samples: list[Sample]
    """The first of a random order, good or bad."""


@dataclass(frozen=True, slots=True)
class OpenBook:
    """The same questions, asked both ways."""

    with_note: Accuracy
    without_note: Accuracy
    found: int
    """Questions for which the search found a note. The others were the same both ways."""


@dataclass(frozen=True, slots=True)
class Paper:
    available: int
    """Items that the sample was drawn from."""
    tuned: Marks
    """Like the base's, in the way in which the tutor will ask."""
    base: Marks
    open_book: OpenBook | None = None


@dataclass(frozen=True, slots=True)
class Fidelity:
    items: int
    held_out: bool
    """False where nothing was held out, so that trained items had to do."""
    exported: float
    """Like the next two, a loss in bits for each byte of the teachers' replies."""
    unquantized: float
    base: float
    agreement: Agreement
    checked_against_training: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    measured: Measured
    reasons: list[Text] = field(default_factory=list)
    """For a rejection."""
    base: str = ""
    quantization: str = ""
    size: int = 0
    sha256: str = ""
    fidelity: Fidelity | None = None
    threshold: Threshold | None = None
    papers: dict[str, Paper] = field(default_factory=dict)
    """Those of `held_out`, `trained` and `outside` that have any items."""
    curves: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    """`loss` and `held_out_loss`, by step."""
    prompt_format: int = 1

    def to_json(self) -> str:
        record = {"format": FORMAT, "status": self.measured.status, **asdict(self)}
        return json.dumps(record, indent=1, allow_nan=False)


def marks_of(answers: Sequence[Answer]) -> Marks:
    subjects = defaultdict[str, list[Answer]](list)
    for answer in answers:
        subjects[answer.item.topic.casefold()].append(answer)
    unguided = [(a.unguided, a.item) for a in answers if a.unguided]
    levels = [(level, at_least(level, answers)) for level in _LEVELS]
    return Marks(
        accuracy=accuracy_of(answers),
        subjects={name: accuracy_of(subjects[name]) for name in sorted(subjects)},
        levels=[Level(c, t.total / len(answers), Share.of(t)) for c, t in levels if t.total],
        well_formed=_share(reply.well_formed for reply, _ in unguided),
        leaking=_share(leaks_key(reply.hint, item) for reply, item in unguided),
        leaking_shown=_share(leaks_key(a.hint, a.item) for a in answers),
        without_hint=_share(not a.hint for a in answers),
        samples=[
            Sample(a.item.question, a.item.correct_answer, a.hint, a.guess, a.right, a.confidence)
            for a in answers[:_SAMPLES]
        ],
    )


def accuracy_of(answers: Sequence[Answer]) -> Accuracy:
    chance = fmean(1 / len(a.item.options) if a.item.options else 0 for a in answers)
    return Accuracy(_share(answer.right for answer in answers), chance)


def _share(outcomes: Iterable[bool]) -> Share:
    listed = list(outcomes)
    return Share.of(Tally(sum(listed), len(listed)))
