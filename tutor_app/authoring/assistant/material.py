"""What a teacher hands over for drafting: notes, items, and questions that lack only a key."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from curriculum.items.bank import Bank, Entry, Keyless, NoteEntry
from curriculum.items.chapter import NOWHERE, Chapter
from curriculum.items.note import Note
from curriculum.problems import Problem
from curriculum.readers import read_bank


@dataclass(frozen=True, slots=True)
class Material:
    questions: list[Entry]
    """In the order of her files. Those that have no key are `Keyless`."""
    note_entries: list[NoteEntry]
    """The notes to write questions from."""
    notes: list[Note]
    """Of every chapter, since an item may rest on another chapter's note."""
    problems: list[Problem]

    @classmethod
    def read(cls, sources: Sequence[str], filing: Chapter = NOWHERE) -> Self:
        topic, grade, chapter = filing
        return cls.of(read_bank(sources, topic=topic, grade=grade, chapter=chapter, keyless=True))

    @classmethod
    def of(cls, bank: Bank) -> Self:
        return cls(bank.questions, bank.note_entries, bank.notes, bank.other_problems)

    @property
    def keyless(self) -> int:
        return sum(isinstance(entry, Keyless) for entry in self.questions)

    @property
    def left_out(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.left_out]

    @property
    def chapters(self) -> set[Chapter]:
        of_notes = {Chapter.of(entry.note) for entry in self.note_entries}
        return of_notes | {Chapter.of(entry.item) for entry in self.questions}

    def only(self, chapters: Collection[Chapter]) -> Self:
        return replace(
            self,
            questions=[e for e in self.questions if Chapter.of(e.item) in chapters],
            note_entries=[e for e in self.note_entries if Chapter.of(e.note) in chapters],
        )
