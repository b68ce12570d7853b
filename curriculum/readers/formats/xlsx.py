"""Excel's .xlsx, streamed from its XML.

No library gives all that a teacher's sheet needs at this speed: calamine drops number formats
(25% becomes 0.25), superscripts and pictures, and openpyxl has those only with every cell in
memory.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from curriculum.readers.formats.cells import BUILT_IN_FORMATS, dated, fill_merged, put, shown
from curriculum.readers.formats.overlays import overlays
from curriculum.readers.formats.package import Element, Package, attribute, local_name, setting
from curriculum.readers.limits import MAX_ROWS, ROWS, refuse_above
from curriculum.readers.notation import lowered, raised
from curriculum.readers.pictures import OVERLAID
from curriculum.readers.raw import SPOILED
from curriculum.readers.source import Source
from curriculum.readers.tables import own_workbook
from curriculum.readers.tables.table import Row, Table, is_header
from curriculum.text.language import Text

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]+)(\d+):[A-Z]+(\d+)")
_SCRIPTS = {"superscript": raised, "subscript": lowered}
_NEWER = Text(
    "dibuat oleh Pandu yang lebih baru. Perbarui Pandu dahulu.",
    "it was written by a newer Pandu. Update Pandu first.",
)


def xlsx_tables(source: Source, package: Package) -> list[Table]:
    properties = package.tree("docProps/custom.xml")
    versions = (p for p in properties if p.get("name") == own_workbook.FORMAT_PROPERTY)
    if any(float("".join(map(str, p.itertext()))) > own_workbook.FORMAT for p in versions):
        raise source.refusal(_NEWER)
    return list(_Workbook(source, package).tables())


class _Workbook:
    def __init__(self, source: Source, package: Package) -> None:
        self._source, self._package = source, package
        self._part = package.linked("", "/officeDocument") or "xl/workbook.xml"
        self._tree = package.tree(self._part)
        self._from_1904 = attribute(self._tree.find("{*}workbookPr"), "date1904") in ("1", "true")
        strings = package.linked(self._part, "/sharedStrings") or ""
        shared = package.stream(strings, "{*}si") if package.has(strings) else ()
        self._strings = [_rich_text(string) for string in shared]
        styles = package.tree(package.linked(self._part, "/styles"))
        codes = BUILT_IN_FORMATS | {
            int(code.get("numFmtId", "0")): code.get("formatCode", "")
            for code in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        self._formats = {
            str(index): codes.get(int(style.get("numFmtId", "0")), "")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }

    def tables(self) -> Iterator[Table]:
        parts = self._package.links(self._part, "/worksheet")
        # Counting the rows that hold a value takes a moment, where parsing them takes a minute.
        pieces = (
            p
            for part in parts.values()
            for chunk in self._package.chunks(part)
            for p in chunk.split(b"row>")
        )
        filled = sum(b"v>" in piece or b"is>" in piece for piece in pieces)
        refuse_above(MAX_ROWS, filled, ROWS, self._source.name)
        for sheet in self._tree.iterfind("{*}sheets/{*}sheet"):
            if part := parts.pop(attribute(sheet, "id"), None):
                yield Table(self._source.name, sheet.get("name", ""), self._rows(part))

    def _rows(self, part: str) -> list[Row]:
        rows, merged, number = list[Row](), [], 0
        for element in self._package.stream(part, "{*}row", "{*}mergeCell"):
            if corners := _RANGE.fullmatch(element.get("ref", "")):
                left, top, bottom = corners.groups()
                merged.append((int(top), int(bottom), _column(left)))
                continue
            number = int(element.get("r") or number + 1)
            if cells := self._cells(element):
                rows.append(Row(number, cells))
        self._place_overlays(part, rows)
        fill_merged(rows, merged)
        return rows

    def _cells(self, row: Element) -> list[str]:
        cells: list[str] = []
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _column(reference.rstrip("0123456789")) if reference else column + 1
            if len(cell):
                put(cells, column, self._text(cell))
        return cells

    def _text(self, cell: Element) -> str:
        kind, last = cell.get("t", "n"), cell[-1]
        if kind == "s":
            return self._strings[int(last.text)] if last.text else ""
        if kind == "inlineStr":
            return _rich_text(last)
        value, formula = cell.findtext("{*}v"), cell.findtext("{*}f") or ""
        if cell.get("vm") or "DISPIMG(" in formula:
            return self._package.picture(None)
        if not value:
            # No spreadsheet has computed it, so a program wrote text that starts with =.
            return f"={formula}" if formula and kind != "str" else ""
        match kind:
            case "n":
                code = self._formats.get(cell.get("s", "0"), "")
                return shown(float(value), code, from_1904=self._from_1904)
            case "b":
                return "TRUE" if value in ("1", "true") else "FALSE"
            case "d":
                return (
                    dated(datetime.fromisoformat(value), "dy") if "-" in value else SPOILED + value
                )
            case "e":
                return SPOILED + value
        return value.strip()

    def _place_overlays(self, part: str, rows: list[Row]) -> None:
        """Each belongs to the cell under its top left corner. Over a header it is decoration."""
        numbers = [row.number or 0 for row in rows]
        for overlay in overlays(self._package, part):
            at = bisect_right(numbers, overlay.row) - 1
            if at < 0 or (not overlay.is_picture and is_header(rows[at])):
                continue
            covers = not overlay.is_picture and rows[at].cell(overlay.column)
            put(rows[at].cells, overlay.column, OVERLAID + overlay.text if covers else overlay.text)


def _rich_text(string: Element) -> str:
    pieces = []
    for part in string:
        name = local_name(part)
        if name == "t":
            pieces.append(part.text or "")
        elif name == "r":
            script = _SCRIPTS.get(setting(part, "rPr/vertAlign"), str)
            pieces.append(script(part.findtext("{*}t") or ""))
    text = "".join(pieces)
    return (_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text).strip()


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(c) - 64) * 26**power for power, c in enumerate(reversed(letters[:3]))) - 1
