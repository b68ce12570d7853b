"""Giving each question the paper's own lines, for a teacher to compare with what was understood."""

from curriculum.readers.papers.blocks import Block, Numbered, Options
from curriculum.readers.papers.open_question import OpenQuestion


class Excerpts:
    def __init__(self) -> None:
        self._waiting: list[str] = []

    def take(
        self, block: Block, question: OpenQuestion | None, *, loose: bool, first: bool
    ) -> None:
        """Loose lines wait until it is known whose they are. The letterhead is nobody's."""
        lines = block.role.lines if isinstance(block.role, Options) else [block.line]
        self._waiting += (line.text for line in lines)
        if loose:
            return
        if question:
            opens_paper = first and not (question.excerpt or question.passage)
            start = -len(lines) if opens_paper and isinstance(block.role, Numbered) else 0
            question.excerpt += self._waiting[start:]
        self._waiting = []
