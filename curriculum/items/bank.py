"""A bank: the items and notes of some files, with where each came from and what was left out."""

from dataclasses import dataclass, field

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place, Problem


@dataclass(frozen=True, slots=True)
class Entry:
    item: Item
    place: Place


@dataclass(frozen=True, slots=True)
class Keyless(Entry):
    """A question that lacks nothing but its key. The key of its item is only a placeholder."""

    position: int
    """How many of the bank's entries come before it."""
    problem: Problem
    """The one among the bank's problems that names it as left out."""
    warnings: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class NoteEntry:
    note: Note
    place: Place


@dataclass(slots=True)
class Bank:
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    note_entries: list[NoteEntry] = field(default_factory=list)
    keyless: list[Keyless] = field(default_factory=list)
    """These are not among the entries. Each is named by a problem, as left out."""

    @property
    def questions(self) -> list[Entry]:
        """The entries and the keyless questions together, in the order of their files."""
        places = [*((k.position, k) for k in self.keyless), *enumerate(self.entries)]
        return [entry for _, entry in sorted(places, key=lambda pair: pair[0])]

    @property
    def notes(self) -> list[Note]:
        return [entry.note for entry in self.note_entries]

    @property
    def items(self) -> list[Item]:
        return [entry.item for entry in self.entries]

    @property
    def chapters(self) -> set[Chapter]:
        return {*map(Chapter.of, self.items), *map(Chapter.of, self.notes)}

    @property
    def other_problems(self) -> list[Problem]:
        """Without those that name the keyless questions."""
        named = {id(entry.problem) for entry in self.keyless}
        return [problem for problem in self.problems if id(problem) not in named]

    @property
    def left_out(self) -> int:
        return sum(problem.left_out for problem in self.problems)
