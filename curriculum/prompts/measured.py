"""What the report card found out about a model. It travels inside the GGUF, to the tutor."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum

from curriculum.storage import versioned

MEASURED_KEY = "pandu.measured"
"""The GGUF's metadata key. Its value is one string of JSON, which may end in spaces."""


class Status(StrEnum):
    MEASURED = "measured"
    UNMEASURED = "unmeasured"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Tally:
    """So many out of so many."""

    count: int = 0
    total: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.count <= self.total:
            raise ValueError(f"{self.count} out of {self.total} is not a tally")

    @property
    def share(self) -> float | None:
        return self.count / self.total if self.total else None


@dataclass(frozen=True, slots=True)
class Measured:
    status: Status = Status.UNMEASURED
    threshold: float | None = None
    """The least confidence at which the model is sure. None: no threshold was shown to hold."""
    sure: Tally = field(default_factory=Tally)
    """How often it was right at or above the threshold, on questions that it never trained on."""
    guesses: Tally = field(default_factory=Tally)
    """How often it was right on the other ones."""
    with_note: bool = True
    """False: it did better without the search's note, so it is given none. True is not stored."""

    def is_sure(self, confidence: float | None) -> bool:
        """A question without options has no confidence, so no model is sure of it."""
        if self.status != Status.MEASURED or self.threshold is None or confidence is None:
            return False
        return confidence >= self.threshold

    def to_metadata(self) -> dict[str, str]:
        stored = {name: value for name, value in asdict(self).items() if value is not True}
        return {MEASURED_KEY: versioned.dumps(stored, indent=None).decode()}

    @classmethod
    def from_metadata(cls, metadata: Mapping[str, object]) -> "Measured":
        """A record that is missing, damaged or newer vouches for nothing: it is unmeasured."""
        try:
            measured = versioned.loads(str(metadata[MEASURED_KEY]), cls, MEASURED_KEY)
        except (KeyError, ValueError, versioned.NewerFormat):
            return cls()
        return measured if measured.threshold is None or 0 < measured.threshold <= 1 else cls()
