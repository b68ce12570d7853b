"""LibreOffice's .ods, whose cells store the very text that they show.

Read from its XML by hand: odfpy holds the whole document in memory and cannot be held to our
limits, and calamine drops superscripts and pictures.
"""

from collections.abc import Callable
from datetime import datetime

from curriculum.readers.formats.cells import Merge, dated, fill_merged, put, shown
from curriculum.readers.formats.package import Element, Package, attribute, local_name
from curriculum.readers.limits import MAX_COLUMNS, MAX_ROWS, ROWS, refuse_above
from curriculum.readers.notation import lowered, raised
from curriculum.readers.raw import SPOILED
from curriculum.readers.source import Source
from curriculum.readers.tables.table import Row, Table

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_ERROR = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"

type _Scripts = dict[str, Callable[[str], str]]


def ods_tables(source: Source, package: Package) -> list[Table]:
    tables: list[Table] = []
    scripts: _Scripts = {}
    rows: list[Row] = []
    merged: list[Merge] = []
    number = total = 0
    for element in package.stream("content.xml", "{*}style", "{*}table-row", "{*}table"):
        name = local_name(element)
        if name == "style":
            position = attribute(element.find("{*}text-properties"), "text-position", "0")
            if not position.startswith("0"):
                low = position.startswith(("sub", "-"))
                scripts[attribute(element, "name")] = lowered if low else raised
        elif name == "table":
            fill_merged(rows, merged)
            tables.append(Table(source.name, attribute(element, "name"), rows))
            rows, merged, number = [], [], 0
        else:
            times = int(element.get(f"{_TABLE}number-rows-repeated", "1"))
            if cells := _cells(element, number + 1, merged, scripts, package):
                refuse_above(MAX_ROWS, total := total + times, ROWS, source.name)
                rows += (Row(number + 1 + copy, list(cells)) for copy in range(times))
            number += times
    return tables


def has_formula_objects(package: Package) -> bool:
    """LibreOffice keeps each equation as a document of its own within the file."""
    parts = package.tree("META-INF/manifest.xml")
    return any(attribute(part, "media-type").endswith(".formula") for part in parts)


def _cells(
    row: Element,
    number: int,
    merged: list[Merge],
    scripts: _Scripts,
    package: Package,
) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        times = int(cell.get(f"{_TABLE}number-columns-repeated", "1"))
        down = int(cell.get(f"{_TABLE}number-rows-spanned", "1"))
        if down > 1:
            merged.append((number, number + down - 1, column))
        if text := _cell_text(cell, scripts, package):
            for index in range(column, min(column + times, MAX_COLUMNS)):
                put(cells, index, text)
        column += times
    return cells


def _cell_text(cell: Element, scripts: _Scripts, package: Package) -> str:
    parts = []
    for child in cell:
        if local_name(child) == "p":
            parts.append(_text(child, scripts))
        elif (image := child.find("{*}image")) is not None:
            parts.append(package.picture(attribute(image, "href").removeprefix("./")))
    text, kind = "\n".join(parts).strip(), cell.get(f"{_OFFICE}value-type")
    if kind == "date":
        moment = datetime.fromisoformat(cell.get(f"{_OFFICE}date-value", ""))
        spelled = str(moment.year) in text and sum(map(str.isalpha, text)) > 3
        return dated(moment, "d mmmm y" if spelled else "d y" if len(text) > 7 else "d")
    if kind == "time" or cell.get(_ERROR) == "error":
        return SPOILED + text
    value = cell.get(f"{_OFFICE}value")
    if value and (not text or text == value):
        return shown(float(value), "0%" if kind == "percentage" else "")
    return text


def _text(element: Element, scripts: _Scripts) -> str:
    pieces = [element.text or ""]
    for child in element:
        match local_name(child):
            case "s":
                pieces.append(" " * min(int(attribute(child, "c", "1")), 100))
            case "tab":
                pieces.append("\t")
            case "line-break":
                pieces.append("\n")
            case _:
                pieces.append(
                    scripts.get(attribute(child, "style-name"), str)(_text(child, scripts))
                )
        pieces.append(child.tail or "")
    return "".join(pieces)
