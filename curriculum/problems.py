"""The two ways in which Pandu says no: to a whole command, or to one item of many."""

from dataclasses import dataclass, field
from pathlib import Path

from curriculum.text.language import Text

EXIT_REFUSED = 2
EXIT_ITEMS_LEFT_OUT = 3
EXIT_INTERRUPTED = 130


class Refusal(Exception):
    """The command cannot go on. The message names the cause and the fix; no traceback follows."""

    def __init__(self, message: Text | str) -> None:
        self.message = Text(message, message) if isinstance(message, str) else message
        super().__init__(self.message)


@dataclass(frozen=True, slots=True)
class Place:
    """Where in a teacher's file something stands."""

    file: str
    sheet: str | None = None
    line: int | None = None
    """A line of a text file, or a row of a sheet, from 1."""
    number: str | None = None
    """The question's number as the file gives it."""
    section: str | None = None
    """The title of a paper's section, since each may count its questions from 1."""
    excerpt: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The lines or cells that stand there, for the teacher to compare with what was understood."""

    @property
    def text(self) -> Text:
        parts = [(self.file, self.file)]
        if self.sheet is not None:
            parts.append((f"lembar {self.sheet}", f"sheet {self.sheet}"))
        if self.line is not None:
            unit = "line" if self.sheet is None else "row"
            parts.append((f"baris {self.line}", f"{unit} {self.line}"))
        if self.section is not None:
            parts.append((f"bagian {self.section}", f"section {self.section}"))
        if self.number is not None:
            parts.append((f"soal {self.number}", f"question {self.number}"))
        return Text(*(", ".join(words) for words in zip(*parts, strict=True)))


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault in one item. Nothing is dropped without one."""

    place: Place
    cause: Text
    left_out: bool = True
    """False for a warning: the item is doubtful, but kept."""

    @property
    def text(self) -> Text:
        place = self.place.text
        kind = Text("dilewati", "left out") if self.left_out else Text("peringatan", "warning")
        return Text(
            f"{place.id}: {kind.id}: {self.cause.id}", f"{place.en}: {kind.en}: {self.cause.en}"
        )


class Duplicate(Problem):
    """The warning that an item is an earlier one over again."""

    __slots__ = ()


class UnusableFile(Refusal):
    """One file cannot be used, which says nothing about the others."""

    def __init__(self, path: Path | str, cause: Text) -> None:
        super().__init__(Text(f"{path}: {cause.id}", f"{path}: {cause.en}"))
