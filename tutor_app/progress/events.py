"""The event: one thing that a student did. docs/progress.md has the format."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    CREATE = "create"
    RENAME = "rename"
    DELETE = "delete"
    MERGE = "merge"
    PREFER = "prefer"
    PIN = "pin"
    ATTEMPT = "attempt"
    FLAG = "flag"
    READ = "read"
    SELF_RATING = "self_rating"
    TRYOUT = "tryout"


def new_id() -> str:
    """Random, so that even laptops cloned from one disk never make the same one."""
    return uuid.uuid4().hex


def now() -> datetime:
    """With the laptop's own time zone, since a school day ends at its own midnight."""
    return datetime.now().astimezone()


@dataclass(frozen=True, slots=True)
class Event:
    profile: str
    kind: str
    """A `Kind`, or one from a newer Pandu, which is kept and otherwise ignored."""
    details: Mapping[str, Any] = field(default_factory=dict)
    item_id: str | None = None
    item_revision: str | None = None
    id: str = field(default_factory=new_id)
    clock: str = field(default_factory=lambda: now().isoformat(timespec="seconds"))
    counter: int = 0
    """Given by the log: one more than any that it holds. Order is by counter, then by id."""


class Mode(StrEnum):
    PRACTICE = "practice"
    REVIEW = "review"
    ASKING = "asking"
    QUIZ = "quiz"
    """No help and no feedback. The choice can be changed until it is handed in."""
    ASSIGNED = "assigned"
    """What a quiz's answer is recorded as in an assignment, where it does not decide mastery."""
    CORRECTION = "correction"
    """Going over a quiz's mistakes."""
    TRYOUT = "tryout"
    """Asked as in a quiz, but across chapters, and for the student's own use: it gives no mark."""


class SelfRating(StrEnum):
    """How much of the teacher's answer a student finds in their own open answer."""

    ALL = "all"
    PART = "part"
    NONE = "none"
