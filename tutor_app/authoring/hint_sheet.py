"""The hints that a run drew for rating, each beside the written cue for the same question."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path

from curriculum.problems import UnusableFile
from curriculum.storage import versioned
from curriculum.storage.files import save
from curriculum.text.language import Text
from tutor_app.authoring.rating_card import update_card
from tutor_app.store.rating import Counts, Rating, rating_of, save_rating, stamp

SHEET_FILE = "hints.json"
_MAKE_IT = Text(
    "Salin berkas itu dari folder hasil pelatihan, atau buat lagi dengan pandu-train evaluate.",
    "Copy it from the run's folder, or make it again with pandu-train evaluate.",
)
_FAULTS = {
    "missing": Text("contoh petunjuk model ini tidak ada.", "this model's sample is missing."),
    "damaged": Text("berkas ini rusak.", "this file is damaged."),
    "other": Text("ini contoh petunjuk dari model lain.", "this is another model's sample."),
}


class Verdict(StrEnum):
    HELPS = "helps"
    EMPTY = "empty"
    MISLEADS = "misleads"


@dataclass(frozen=True, slots=True)
class Line:
    topic: str
    question: str
    key: str
    hint: str
    """Empty where the student would get none, and then nobody has to rate it."""
    is_cue: bool
    """A rater is never shown this."""
    verdict: Verdict | None = None
    labelled_by: str = ""
    """The large model that gave the verdict, or "" for the teacher."""


@dataclass(frozen=True, slots=True)
class _Stored:
    model: str
    lines: list[Line]


class Sheet:
    """Each verdict is on disk at once, so a sitting can end at any moment."""

    def __init__(self, model: Path, lines: Iterable[Line]) -> None:
        self.model = model
        self.lines = [line if line.hint else replace(line, verdict=Verdict.EMPTY) for line in lines]

    @classmethod
    def beside(cls, model: Path) -> "Sheet":
        path = model.with_name(SHEET_FILE)
        try:
            stored = versioned.loads(path.read_bytes(), _Stored, path)
            if stored.model == stamp(model):
                return cls(model, stored.lines)
            fault = _FAULTS["other"]
        except (OSError, ValueError) as error:
            fault = _FAULTS["missing" if isinstance(error, FileNotFoundError) else "damaged"]
        raise UnusableFile(path, Text(f"{fault.id} {_MAKE_IT.id}", f"{fault.en} {_MAKE_IT.en}"))

    @property
    def asked(self) -> list[int]:
        """The places of the lines that need a rater."""
        return [at for at, line in enumerate(self.lines) if line.hint]

    @property
    def waiting(self) -> list[int]:
        return [at for at, line in enumerate(self.lines) if line.verdict is None]

    def rate(self, at: int, verdict: Verdict | None, labelled_by: str = "") -> None:
        """None takes a verdict back."""
        self.lines[at] = replace(self.lines[at], verdict=verdict, labelled_by=labelled_by)
        self.save()

    def inherit(self, earlier: "Sheet") -> None:
        """The same hint for the same question need not be rated twice."""
        rated = {(old.question, old.key, old.hint): old for old in earlier.lines}
        for at, line in enumerate(self.lines):
            old = rated.get((line.question, line.key, line.hint), line)
            self.lines[at] = replace(line, verdict=old.verdict, labelled_by=old.labelled_by)

    def save(self) -> None:
        """With the rating and the report card, which count only a finished sheet."""
        stored = asdict(_Stored(stamp(self.model), self.lines))
        save(versioned.dumps(stored), self.model.with_name(SHEET_FILE))
        rating = Rating() if self.waiting else _rating(self.lines)
        publish(replace(rating, overruled=rating_of(self.model).overruled), self.model)


def publish(rating: Rating, model: Path) -> None:
    save_rating(rating, model)
    update_card(rating, model)


def _rating(lines: Sequence[Line]) -> Rating:
    labellers = tuple(sorted({line.labelled_by for line in lines} - {""}))
    rating = Rating("", *_counts(lines), labellers)
    return rating if rating.earns_the_lead else replace(rating, weak_subjects=_weak_subjects(lines))


def _counts(lines: Sequence[Line]) -> tuple[Counts, Counts]:
    """The model's, then the cues'."""
    tally = Counter((line.is_cue, line.verdict) for line in lines)
    hints, cues = (Counts(*(tally[is_cue, v] for v in Verdict)) for is_cue in (False, True))
    return hints, cues


def _weak_subjects(lines: Sequence[Line]) -> tuple[str, ...]:
    """More questions are worth a try only if the model does well on half of the sample."""
    weak = set[str]()
    for topic in {line.topic for line in lines}:
        hints, cues = _counts([line for line in lines if line.topic == topic])
        if hints.misleads or hints.helps < max(cues.helps, 1):
            weak.add(topic)
    is_minority = 2 * sum(line.topic in weak for line in lines) <= len(lines)
    return tuple(sorted(weak - {""})) if is_minority else ()
