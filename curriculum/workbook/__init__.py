"""A bank as a workbook that a teacher can edit, and that reads back unchanged."""

import base64
import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.image import Image
from xlsxwriter.worksheet import Worksheet

from curriculum.items.bank import Bank
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import MAX_OPTIONS
from curriculum.problems import Refusal
from curriculum.readers.keys import letter_of
from curriculum.readers.limits import MAX_CHARACTERS
from curriculum.readers.tables.own_workbook import (
    FORMAT,
    FORMAT_PROPERTY,
    GUIDE_SHEET,
    NOTE_SHEET,
    PICTURE_SHEET,
)
from curriculum.storage.files import save
from curriculum.text.language import Text
from curriculum.workbook.columns import DRAFT, IMAGES, NOTE_COLUMNS, Column, item_columns

_FEWEST_STEPS = 3
_LINE_HEIGHT = 15
_TALLEST_ROW = 400
_PREVIEW_PIXELS = 240


def write_workbook(items: Iterable[Item], path: Path, notes: Iterable[Note] = ()) -> None:
    """Replaces `path`, all at once. Without items, it is the blank workbook to start from."""
    _write(list(items), list(notes), path, lambda _: False)


def write_bank(bank: Bank, path: Path) -> None:
    """As `write_workbook`, with each keyless question in its place and its key's cell empty."""
    # By identity, since a placeholder may be equal to a twin that has a key.
    keyless = {id(entry.item) for entry in bank.keyless}
    _write([entry.item for entry in bank.questions], bank.notes, path, lambda i: id(i) in keyless)


def _write(
    items: list[Item], notes: list[Note], path: Path, lacks_key: Callable[[Item], bool]
) -> None:
    uris = dict.fromkeys(uri for item in items for uri in item.images)
    names = {uri: f"gambar-{number}" for number, uri in enumerate(uris, start=1)}
    steps = max([_FEWEST_STEPS, *(len(item.steps) for item in items)])
    options = max([MAX_OPTIONS, *(len(item.options) for item in items)])
    columns = item_columns(steps, lacks_key, options)
    named = replace(IMAGES, value=lambda item: "\n".join(names[uri] for uri in item.images))
    columns[columns.index(IMAGES)] = named
    buffer = BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        book.set_custom_property(FORMAT_PROPERTY, FORMAT)
        sheet = _write_sheet(book, str(Text("Soal", "Questions")), columns, items)
        _point_out_drafts(book, sheet, columns.index(DRAFT), max(len(items), 1))
        _write_guide(book, [*columns, *NOTE_COLUMNS])
        _write_sheet(book, NOTE_SHEET, NOTE_COLUMNS, notes)
        if names:
            _write_pictures(book, names)
    save(buffer.getvalue(), path)


def _write_sheet[T: (Item, Note)](
    book: Workbook, name: str, columns: Sequence[Column[T]], records: Sequence[T]
) -> Worksheet:
    sheet = book.add_worksheet(name)
    # Every cell is text, also the empty ones, so that 1/2 and 007 stay as the teacher types them.
    text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
    header = book.add_format({"num_format": "@", "bold": True, "bg_color": "#DDEBF7", "bottom": 1})
    for index, column in enumerate(columns):
        sheet.set_column(index, index, column.width, text)
        sheet.write_string(0, index, str(column.header), header)
    for row, record in enumerate(records, start=1):
        lines = 1
        for index, column in enumerate(columns):
            if value := column.value(record):
                sheet.write_string(row, index, _storable(value, record), text)
                wrapped = (math.ceil(len(line) / column.width) or 1 for line in value.split("\n"))
                lines = max(lines, sum(wrapped))
        sheet.set_row(row, min(lines * _LINE_HEIGHT + 3, _TALLEST_ROW))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(records), len(columns) - 1)
    return sheet


def _storable(value: str, item: Item | Note) -> str:
    if len(value) > MAX_CHARACTERS:
        raise Refusal(
            Text(
                f"Soal {item.id} terlalu panjang untuk satu sel ({MAX_CHARACTERS} karakter).",
                f"Item {item.id} is too long for a cell ({MAX_CHARACTERS} characters).",
            )
        )
    # XlsxWriter takes such a string for its own markup. Reading strips the space again.
    return f" {value}" if value.startswith("<r>") else value


def _point_out_drafts(book: Workbook, sheet: Worksheet, column: int, last_row: int) -> None:
    """A draft and its hint are yellow until the cell is cleared, and the cell says so."""
    sheet.conditional_format(
        *(1, column - 1, last_row, column),
        {
            "type": "formula",
            "criteria": f'=${letter_of(column)}2="draft"',
            "format": book.add_format({"bg_color": "#FFF2CC"}),
        },
    )
    sheet.data_validation(
        *(1, column, last_row, column),
        {
            "validate": "list",
            "source": ["draft", "ok"],
            "input_message": str(DRAFT.advice),
            "show_error": False,
        },
    )


def _write_guide(book: Workbook, columns: Iterable[Column[Any]]) -> None:
    sheet = book.add_worksheet(GUIDE_SHEET)
    sheet.set_column(0, 0, 18, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
    headers: dict[Text, list[str]] = {}
    for column in columns:
        if column.advice:
            headers.setdefault(column.advice, []).append(str(column.header))
    for row, (advice, names) in enumerate(headers.items()):
        sheet.write_string(row, 0, ", ".join(names))
        sheet.write_string(row, 1, str(advice))


def _write_pictures(book: Workbook, names: dict[str, str]) -> None:
    """The picture itself is kept as text, which no spreadsheet recompresses or lets drift."""
    sheet = book.add_worksheet(PICTURE_SHEET)
    sheet.set_column(0, 0, 14, book.add_format({"valign": "top"}))
    sheet.set_column_pixels(1, 1, 2 * _PREVIEW_PIXELS)
    sheet.set_column(2, 2, None, None, {"hidden": True})
    row = 0
    for uri, name in names.items():
        sheet.set_row_pixels(row, _PREVIEW_PIXELS + 10)
        _preview(sheet, row, uri)
        for start in range(0, len(uri), MAX_CHARACTERS):
            sheet.write_string(row, 0, name)
            sheet.write_string(row, 2, uri[start : start + MAX_CHARACTERS])
            if start:
                sheet.set_row(row, None, None, {"hidden": True})
            row += 1


def _preview(sheet: Worksheet, row: int, uri: str) -> None:
    """A picture that XlsxWriter cannot measure goes without a preview, and is still kept."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        image = Image(BytesIO(base64.b64decode(uri.partition(",")[2])))
        width, height = image.width * 96 / image.x_dpi, image.height * 96 / image.y_dpi
        scale = min(1, 2 * _PREVIEW_PIXELS / width, _PREVIEW_PIXELS / height)
        sheet.insert_image(row, 1, image, {"x_scale": scale, "y_scale": scale})
