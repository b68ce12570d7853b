"""One table of the report, as the page, the workbook and the CSV file all take it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from curriculum.text.language import Text
from curriculum.text.terminal import printable

type Cell = str | int | float | None
"""A float is a share of 1."""

STUDENT, CLASS, CHAPTER = Text("Siswa", "Student"), Text("Kelas", "Class"), Text("Bab", "Chapter")
QUESTION, STATE = Text("Soal", "Question"), Text("Keadaan", "State")


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    note: str
    columns: list[str]
    rows: list[list[Cell]]


@dataclass(frozen=True, slots=True)
class MarkTable(Table):
    marks: range
    """The columns that hold marks."""
    pass_mark: int


def table(title: Text, note: Text, columns: Sequence[Text], rows: Iterable[list[object]]) -> Table:
    return Table(str(title), str(note), [str(column) for column in columns], list(map(cells, rows)))


def cells(row: Iterable[object]) -> list[Cell]:
    return [v if v is None or isinstance(v, int | float) else printable(str(v)) for v in row]
