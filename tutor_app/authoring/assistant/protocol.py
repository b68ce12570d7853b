"""What Pandu needs of a large model, whether a server or the teacher carries the messages."""

from dataclasses import dataclass
from typing import Protocol

LONGEST_REQUEST = 10_000
"""In characters. The message boxes of some chat assistants take little more."""


@dataclass(frozen=True, slots=True)
class Size:
    """The most that one request should hold."""

    questions: int
    """To write or complete. It is the reply's length that limits these."""
    characters: int


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    number: int
    kind: str


class Assistant(Protocol):
    name: str
    size: Size

    def ask(self, request: Request) -> str | None:
        """The reply, or None if the teacher will bring it later. May refuse."""
