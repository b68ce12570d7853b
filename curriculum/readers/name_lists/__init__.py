"""A list of students as a school keeps it. Only names, classes, NIS and NISN are read."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from curriculum.problems import Place, Problem
from curriculum.readers.formats.sheets import sheets_of
from curriculum.readers.limits import refuse_above
from curriculum.readers.name_lists.words import (
    Column,
    class_of_sheet,
    classes_named,
    column_of,
    is_furniture,
    is_name,
    is_total,
)
from curriculum.readers.pictures import TOKEN, PictureStore
from curriculum.readers.raw import DATED, DECIMAL, SPOILED
from curriculum.readers.source import Source, contents
from curriculum.readers.tables.table import Row, Table
from curriculum.text.class_names import class_name, class_order, year_of
from curriculum.text.language import Text
from curriculum.text.terminal import printable, visible

MOST_STUDENTS = 3_000
_STUDENTS = Text("siswa", "students")
_NUMBERING = re.compile(r"\d{1,3}(?:[.)] ?| )(?=\D)")
_NUMBER = re.compile(r"\d{1,4}[.)]?")
_SHORT_CLASS = re.compile(r"\d\d?(?:[A-Z]|\.\d\d?| [A-Z]{2,4} \d\d?| M?IP[AS])")
_NO_NAMES = Text(
    "tidak ada kolom nama yang dikenali. Beri kolom nama siswa judul Nama",
    "no column of names was recognised. Head the students' names with Nama",
)
_DATE_FOR_CLASS = Text(
    "kelasnya diubah Excel menjadi tanggal. Tulis misalnya VII-1",
    "Excel has turned the class into a date. Write it as VII-1, say",
)


@dataclass(frozen=True, slots=True)
class NameRow:
    name: str
    grade: str
    """As `class_name` spells it. Empty if the file does not say."""
    place: Place
    nis: str = ""
    nisn: str = ""


@dataclass(slots=True)
class NameList:
    rows: list[NameRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_name_list(path: Path) -> NameList:
    name, found = printable(str(path)), NameList()
    source = Source(name, contents(path, name), PictureStore(path.parent))
    sheets = [_Sheet(table) for table in sheets_of(source, column_of) if table.rows]
    # Beside a proper list, a sheet without headers is more likely to hold teachers or notes.
    for sheet in sheets:
        if sheet.has_header or sheet.grade or not any(other.has_header for other in sheets):
            sheet.read(found)
        else:
            found.problems.append(Problem(Place(name, sheet.table.sheet), _NO_NAMES))
    found.rows = _each_once(found.rows)
    return found


def typed_names(names: Iterable[str], grade: str) -> NameList:
    """Commas, semicolons and line ends part one name from the next."""
    found, place = NameList(), Place(class_name(grade))
    for written in filter(None, map(_cleaned, re.split(r"[,;\n]", "\n".join(names)))):
        if is_name(name := _unnumbered(written)):
            found.rows.append(NameRow(name, class_name(grade), place))
        else:
            found.problems.append(Problem(place, _not_a_name(written)))
    return found


@dataclass(frozen=True, slots=True)
class _Block:
    """The columns of one list. A sheet may have several lists side by side."""

    name: int
    others: dict[Column, int]

    def cell(self, row: Row, column: Column) -> str:
        return row.cell(self.others.get(column))


class _Sheet:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._rows = [Row(row.number, list(map(_cleaned, row.cells))) for row in table.rows]
        self.has_header = any(map(_blocks_under, self._rows))
        self.grade = class_of_sheet(table.sheet or "")
        self._named: list[tuple[int, str]] = []
        """The classes in the latest line that named any, by column."""
        self._has_ended = False
        """A total or a signature has come, so only a row with a number is still a student."""

    def read(self, found: NameList) -> None:
        blocks = [] if self.has_header else _blocks_by_contents(self._rows)
        first = last_header = len(found.rows)
        for row in self._rows:
            if headed := _blocks_under(row):
                # Of two rows of headers the fuller counts: Dapodik's second has the parents' Nama.
                is_fuller = not blocks or len(headed[0].others) > len(blocks[0].others)
                if is_fuller or len(found.rows) > last_header:
                    blocks, last_header = headed, len(found.rows)
                self._has_ended = False
                continue
            begun = len(found.rows) > last_header
            if not [block for block in blocks if self._take(row, block, found, begun=begun)]:
                self._note(row, begun=begun)
            refuse_above(MOST_STUDENTS, len(found.rows), _STUDENTS, self.table.file)
        if not blocks:
            found.problems.append(Problem(Place(self.table.file, self.table.sheet), _NO_NAMES))
        self._prefer_own_name(found, first)

    def _take(self, row: Row, block: _Block, found: NameList, *, begun: bool) -> bool:
        """Whether the row is a student's, usable or not."""
        written, place = row.cell(block.name), self.table.place(row)
        name, grade = _unnumbered(written), _class_in(row, block)
        nis, nisn = (_digits(block.cell(row, column)) for column in (Column.NIS, Column.NISN))
        has_number = name != written or _NUMBER.fullmatch(block.cell(row, Column.NUMBER))
        if not begun and not any(map(str.isalpha, "".join(row.cells))):
            return False  # The columns' own numbers, below their headers.
        if is_total(name or row.cell(0)):
            return False
        if not (nis or nisn) and (not name or (is_furniture(name) and not has_number)):
            return False
        if self._has_ended and not (has_number or nis or nisn or year_of(grade)):
            return False
        if not is_name(name):
            found.problems.append(Problem(place, _not_a_name(name)))
        elif grade.startswith((SPOILED, DATED)):
            found.problems.append(Problem(place, _DATE_FOR_CLASS))
        else:
            grade = class_name(grade) if grade else self._class_above(block)
            found.rows.append(NameRow(name, grade, place, nis, nisn))
        return True

    def _note(self, row: Row, *, begun: bool) -> None:
        if named := list(classes_named(row.cells)):
            self._named, self._has_ended = named, False
        elif begun and any(map(is_furniture, row.cells)):
            self._has_ended = True

    def _class_above(self, block: _Block) -> str:
        leftwards = (grade for at, grade in reversed(self._named) if at <= block.name)
        return next(leftwards, self._named[0][1] if self._named else self.grade)

    def _prefer_own_name(self, found: NameList, first: int) -> None:
        """A sheet that was copied for the next class often keeps the old letterhead."""
        grades = {row.grade for row in found.rows[first:]}
        above = {grade for _, grade in self._named}
        if len(grades) == 1 and grades == above != {self.grade} and class_order(self.grade)[1]:
            found.rows[first:] = [replace(row, grade=self.grade) for row in found.rows[first:]]
            cause = Text(
                f"kopnya menyebut kelas {min(above)}; yang dipakai nama lembarnya, {self.grade}",
                f"its letterhead says class {min(above)}; the sheet's name, {self.grade}, is used",
            )
            place = Place(self.table.file, self.table.sheet)
            found.problems.append(Problem(place, cause, left_out=False))


def _blocks_under(row: Row) -> list[_Block]:
    """The lists that this row heads, if it is a row of headers."""
    columns = list(map(column_of, row.cells))
    kind = Column.STUDENT if Column.STUDENT in columns else Column.NAME
    names = [at for at, column in enumerate(columns) if column is kind]
    if not names or row.cell(names[0] + 1).startswith(":"):
        return []
    start = next(at for at, column in enumerate(columns) if column)
    lead = columns[start : names[0] + 1]
    # A later Nama is a parent's, unless the headers before it are repeated too.
    starts = [at + 1 - len(lead) for at in names if columns[at + 1 - len(lead) : at + 1] == lead]
    starts = starts if len(lead) > 1 else [start]
    return [
        _Block(
            left + len(lead) - 1,
            {column: at for at in reversed(range(left, right)) if (column := columns[at])},
        )
        for left, right in zip(starts, [*starts[1:], len(columns)], strict=True)
    ]


def _blocks_by_contents(rows: list[Row]) -> list[_Block]:
    """Without headers, there must be no doubt which column has the students' names."""
    rows = [row for row in rows if not is_furniture(next(filter(None, row.cells), ""))]
    kinds = Counter((_looks_like(cell), at) for row in rows for at, cell in enumerate(row.cells))
    usual = [(kind, at) for (kind, at), count in kinds.items() if kind and 2 * count > len(rows)]
    names = [at for kind, at in usual if kind is Column.NAME]
    return [_Block(names[0], dict(usual))] if len(names) == 1 else []


def _looks_like(cell: str) -> Column | None:
    if _NUMBER.fullmatch(cell):
        return Column.NUMBER
    if _SHORT_CLASS.fullmatch(class_name(cell)):
        return Column.CLASS
    return Column.NAME if is_name(_unnumbered(cell)) else None


def _class_in(row: Row, block: _Block) -> str:
    """Some lists have the year in one column, and the letter in another."""
    columns = Column.GROUP, Column.CLASS, Column.YEAR
    written = [cell for column in columns if (cell := block.cell(row, column)).strip("-")]
    if (
        written
        and not year_of(written[0])
        and (year := next(filter(None, map(year_of, written)), 0))
    ):
        return f"{year} {written[0]}"
    return written[0] if written else ""


def _each_once(rows: list[NameRow]) -> list[NameRow]:
    """A workbook may list a child on the class's sheet, and again on one of the whole school."""
    kept: list[NameRow] = []
    namesakes: dict[tuple[str, str], list[NameRow]] = {}
    for row in rows:
        earlier = namesakes.setdefault((row.name.casefold(), row.grade), [])
        if not any(_is_same(row, other) for other in earlier):
            earlier.append(row)
            kept.append(row)
    return kept


def _is_same(row: NameRow, other: NameRow) -> bool:
    if row.nisn and other.nisn:
        return row.nisn == other.nisn
    return row.nis == other.nis if row.nis and other.nis else row.place.sheet != other.place.sheet


def _cleaned(cell: str) -> str:
    """An apostrophe in front is how a spreadsheet is told to keep a cell as text."""
    return visible(TOKEN.sub("", cell).replace(DECIMAL, ".")).lstrip("'")


def _unnumbered(cell: str) -> str:
    return cell[found.end() :] if (found := _NUMBERING.match(cell)) else cell


def _digits(cell: str) -> str:
    """Less the zeros in front, which a spreadsheet drops. Nothing of 1,23E+09 can be trusted."""
    digits = re.sub(r"[ .,/-]", "", cell.removeprefix("=").strip('"').removesuffix(".0"))
    return digits.lstrip("0") if digits.isdecimal() else ""


def _not_a_name(written: str) -> Text:
    if not written:
        return Text("namanya kosong", "the name is empty")
    shown = written.lstrip(SPOILED + DATED)[:40]
    return Text(
        f'"{shown}" tidak tampak seperti nama. Tulis namanya saja, tanpa nomor induk',
        f'"{shown}" does not look like a name. Write only the name, with no student number',
    )
