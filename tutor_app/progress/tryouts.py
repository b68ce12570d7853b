"""A student's latest try-out, worked out from the log, so that a power cut loses no answer."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Timer:
    """Runs while a try-out's questions are open. It never reads the laptop's own clock."""

    tryout: str
    """The try-out's id."""
    limit: int | None
    used_before: int
    started: float = field(default_factory=lambda: time.monotonic())

    @property
    def seconds(self) -> int:
        return self.used_before + int(time.monotonic() - self.started)

    @property
    def left(self) -> int | None:
        return None if self.limit is None else max(self.limit - self.seconds, 0)

    @property
    def is_up(self) -> bool:
        return self.left == 0

    def details(self) -> dict[str, object]:
        return {"id": self.tryout, "seconds": self.seconds}


@dataclass(slots=True)
class Tryout:
    id: str
    items: list[str]
    limit: int | None
    """In seconds."""
    seconds: int = 0
    credits: dict[str, float] = field(default_factory=dict)
    """Of each item that has been answered."""
    ended: bool = False

    @property
    def unanswered(self) -> list[str]:
        return [item for item in self.items if item not in self.credits]

    @property
    def is_over(self) -> bool:
        return self.ended or not self.unanswered or self.timer().is_up

    def timer(self) -> Timer:
        return Timer(self.id, self.limit, self.seconds)

    def take(self, details: Mapping[str, Any], answer: tuple[str, float] | None = None) -> None:
        """From an event or an attempt. Of two laptops' answers to a question, the first stands."""
        if details["id"] == self.id:
            self.seconds = max(self.seconds, details["seconds"])
            self.ended |= bool(details.get("ended"))
            if answer:
                self.credits.setdefault(*answer)


def is_well_formed(details: Any) -> bool:
    match details:
        case {"id": str(), "seconds": int(), "items": list(items), "limit": int() | None}:
            return all(isinstance(item, str) for item in items)
        case {"id": str(), "seconds": int()}:
            return "items" not in details
    return False
