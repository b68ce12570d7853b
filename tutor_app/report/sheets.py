"""The report as a workbook or a CSV file, in which text stays text."""

import csv
import re
from collections.abc import Collection
from io import BytesIO, StringIO
from itertools import chain, count

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from curriculum.text.language import Text
from curriculum.text.numbers import percent
from tutor_app.report.table import Cell, MarkTable, Table

_NARROWEST, _WIDEST = 14, 60
_HEADER_ROW = 1
_LONGEST_TITLE, _A4 = 31, 9
_MARK_WIDTH, _NOTE_HEIGHT, _TITLE_HEIGHT = 8, 45, 150
_MARKS_IN_PORTRAIT = 8
"""With more columns of marks than this, the paper is turned."""


def workbook_of(tables: Collection[Table]) -> bytes:
    """A sheet for each table."""
    buffer = BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        for table in tables:
            sheet = book.add_worksheet(_free_title(table.title, book.sheetnames))
            _fill(book, sheet, table)
            if isinstance(table, MarkTable):
                _dress_marks(book, sheet, table)
    return buffer.getvalue()


def _fill(book: Workbook, sheet: Worksheet, table: Table) -> None:
    head = book.add_format({"bold": True, "text_wrap": True, "bottom": 1, "valign": "top"})
    text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
    number = book.add_format({"valign": "top"})
    share = book.add_format({"valign": "top", "num_format": "0%"})
    sheet.write_string(0, 0, table.note)
    for column, title in enumerate(table.columns):
        cells = [row[column] for row in table.rows]
        longest = max((len(c) for c in cells if isinstance(c, str)), default=0)
        sheet.set_column(column, column, min(max(longest + 2, _NARROWEST), _WIDEST))
        sheet.write_string(_HEADER_ROW, column, title, head)
        for row, cell in enumerate(cells, start=_HEADER_ROW + 1):
            if isinstance(cell, str):
                sheet.write_string(row, column, _as_text(cell), text)
            elif cell is not None:
                sheet.write_number(row, column, cell, number if type(cell) is int else share)
    sheet.freeze_panes(_HEADER_ROW + 1, 1)
    sheet.autofilter(_HEADER_ROW, 0, _HEADER_ROW + len(table.rows), len(table.columns) - 1)


def _free_title(title: str, taken: Collection[str]) -> str:
    """A class or a subject may be called anything, and a sheet may not."""
    title, used = re.sub(r"[][:*?/\\']", "-", title), {name.casefold() for name in taken}
    numbered = (f"{title[: _LONGEST_TITLE - 1 - len(str(n))]} {n}" for n in count(2))
    return next(
        name for name in chain([title[:_LONGEST_TITLE]], numbered) if name.casefold() not in used
    )


def _dress_marks(book: Workbook, sheet: Worksheet, table: MarkTable) -> None:
    """As in a mark book: narrow columns under upright titles, on the width of one page."""
    first, last, bottom = table.marks[0], table.marks[-1], _HEADER_ROW + len(table.rows)
    boxed = {"border": 1, "align": "center"}
    box = book.add_format(boxed)
    upright = book.add_format(boxed | {"bold": True, "text_wrap": True, "rotation": 90})
    sheet.merge_range(0, 0, 0, last + 1, table.note, book.add_format({"text_wrap": True}))
    sheet.set_row(0, _NOTE_HEIGHT)
    sheet.set_row(_HEADER_ROW, _TITLE_HEIGHT)
    sheet.set_column(first, last, _MARK_WIDTH)
    for column in table.marks:
        sheet.write_string(_HEADER_ROW, column, table.columns[column], upright)
        sheet.write_column(_HEADER_ROW + 1, column, [row[column] for row in table.rows], box)
    corner = xl_rowcol_to_cell(_HEADER_ROW + 1, first)
    is_below = f"=AND(ISNUMBER({corner}),{corner}<{table.pass_mark})"
    failing = book.add_format({"bold": True, "bg_color": "#FDE3CC"})
    rule = {"type": "formula", "criteria": is_below, "format": failing}
    sheet.conditional_format(_HEADER_ROW + 1, first, bottom, last, rule)
    sheet.set_paper(_A4)
    if len(table.marks) > _MARKS_IN_PORTRAIT:
        sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.print_area(0, 0, bottom, last + 1)
    sheet.repeat_rows(0, _HEADER_ROW)


def csv_of(tables: Collection[Table]) -> bytes:
    """One rectangle: the first column names each row's table, and a filter picks one out."""
    section = str(Text("Bagian", "Section"))
    columns = dict.fromkeys([section, *(column for table in tables for column in table.columns)])
    text = StringIO()
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for table in tables:
        for row in table.rows:
            cells = dict(zip(table.columns, map(_csv_cell, row), strict=True))
            writer.writerow({section: table.title, **cells})
    # Without the byte-order mark, Excel reads it in the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """XlsxWriter takes a string between <r> and </r> for its own XML, and does not escape it."""
    return f"{cell} " if cell.startswith("<r>") else cell


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return percent(cell)
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
