"""How often a model's hints helped. The record lies beside the model, and is signed with it."""

import hashlib
from dataclasses import asdict, dataclass, field
from pathlib import Path

from curriculum.prompts.measured import Tally
from curriculum.storage import versioned
from curriculum.storage.files import save

RATING_FILE = "rating.json"
HINTS_RATED, MOST_MISLEADING = 40, 4
_END = 4096


@dataclass(frozen=True, slots=True)
class Counts:
    helps: int = 0
    empty: int = 0
    misleads: int = 0

    @property
    def total(self) -> int:
        return self.helps + self.empty + self.misleads


@dataclass(frozen=True, slots=True)
class Rating:
    model: str = ""
    """The `stamp` of the file that was rated."""
    hints: Counts = field(default_factory=Counts)
    cues: Counts = field(default_factory=Counts)
    """The notes' written cues for the same questions: the mark to beat."""
    labelled_by: tuple[str, ...] = ()
    """The large models that gave verdicts. Empty where the teacher gave them all."""
    weak_subjects: tuple[str, ...] = ()
    """Those that alone keep the model from leading. Empty if it leads, or fails in most."""
    overruled: bool | None = None
    """The teacher's decision that it leads, or does not, whatever the counts say."""

    @property
    def earns_the_lead(self) -> bool:
        hints = self.hints
        is_safe = hints.misleads * HINTS_RATED <= MOST_MISLEADING * hints.total
        return hints.total >= HINTS_RATED and is_safe and hints.helps >= max(self.cues.helps, 1)

    @property
    def leads(self) -> bool:
        return self.earns_the_lead if self.overruled is None else self.overruled

    @property
    def record(self) -> Tally | None:
        return Tally(self.hints.helps, self.hints.total) if self.hints.total else None


def stamp(model: Path) -> str:
    """Tells exports apart without reading them: a file's head names its adapter and its type."""
    with model.open("rb") as file:
        head = file.read(_END)
        file.seek(max(model.stat().st_size - _END, 0))
        return hashlib.sha256(head + file.read()).hexdigest()[:16]


def rating_of(model: Path) -> Rating:
    """A record that is missing, damaged, newer or another model's vouches for nothing."""
    path = model.with_name(RATING_FILE)
    try:
        rating = versioned.loads(path.read_bytes(), Rating, path)
        counts = (*asdict(rating.hints).values(), *asdict(rating.cues).values())
        return rating if rating.model == stamp(model) and min(counts) >= 0 else Rating()
    except (OSError, ValueError, versioned.NewerFormat):
        return Rating()


def save_rating(rating: Rating, model: Path) -> None:
    save(versioned.dumps(asdict(rating) | {"model": stamp(model)}), model.with_name(RATING_FILE))
