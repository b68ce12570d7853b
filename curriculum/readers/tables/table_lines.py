"""A table with no header as typed lines: a paper laid out in cells, or data within a stem."""

import re
from collections.abc import Iterator, Sequence

from curriculum.readers.fields import Column, meaning
from curriculum.readers.keys import letter_of
from curriculum.readers.labels import opening_label
from curriculum.readers.papers.lines import (
    ASKS,
    Line,
    detail,
    joined,
    numbering,
    opens_something,
    stated_key,
)
from curriculum.readers.raw import Field
from curriculum.readers.tables.table import Row

type Cell = list[Line]

_LABELS = {
    *(Field.STEM, Field.KEY, Field.ANSWER, Field.HINT, Field.EXPLANATION),
    *(Field.TOPIC, Field.GRADE, Field.CHAPTER),
}
_BARE_LETTER = re.compile(r"[A-Ha-h]")
_LONGEST_DATUM = 40


def lines_of(rows: Sequence[Row]) -> Iterator[Line]:
    """A sheet's rows. A row that was empty parts paragraphs, as a blank line does."""
    for above, row in zip([None, *rows], rows, strict=False):
        if above and above.number and row.number != above.number + 1:
            yield Line("")
        yield from row_lines([[Line(t, row.number) for t in c.split("\n")] for c in row.cells])


def table_lines(rows: Sequence[Sequence[Cell]]) -> list[Line]:
    """A Word table. Options that stand beside a question's data or picture come after it."""
    rows = [[cell for cell in map(_trimmed, row) if cell] for row in rows]
    aside: list[Line] = []
    if _has_options_aside(rows):
        aside = [line for row in rows for cell in row if _is_options(cell) for line in cell]
        rows = [[cell for cell in row if not _is_options(cell)] for row in rows]
    return [*(line for row in rows for line in row_lines(row)), *aside]


def _is_options(cell: Cell) -> bool:
    label = opening_label(cell[0].text)
    return label is not None and bool(cell[0].text[label.end :].strip())


def _has_options_aside(rows: Sequence[Sequence[Cell]]) -> bool:
    """The table is one question's, and no row of it is itself an option."""
    lines = [line.text for row in rows for cell in row for line in cell]
    firsts = sum(label.index == 0 for label in map(opening_label, lines) if label)
    if firsts != 1 or any(stated_key(text) is not None or detail(text) for text in lines):
        return False
    if any(meaning(_text(row[0])) == Column(Field.KEY) for row in rows if row):
        return False
    mixed = [row for row in rows if len({_is_options(cell) for cell in row}) == 2]
    return bool(mixed) and all(not _is_options(row[0]) or len(row[0]) > 1 for row in mixed)


def row_lines(row: Sequence[Cell]) -> list[Line]:
    cells = [cell for cell in map(_trimmed, row) if cell and _text(cell) != ":"]
    if not cells:
        return []
    if _are_columns(cells):
        return [joined(list(across), " | ") for across in zip(*cells, strict=True)]
    cells = _with_labels_joined(cells)
    if any(opening_label(cell[0].text) for cell in cells[1:]) or (
        len(cells) <= 2 and any(len(cell) > 1 for cell in cells)
    ):
        return [line for cell in cells for line in cell]
    return [joined([joined(cell, " ") for cell in cells], " | ")]


def _are_columns(cells: list[Cell]) -> bool:
    """Several rows of data typed in one, with a line for each in every cell."""
    if len(cells) < 2 or len(cells[0]) < 2 or len(set(map(len, cells))) > 1:
        return False
    texts = (line.text for cell in cells for line in cell)
    return not any(len(text) > _LONGEST_DATUM or opens_something(text) for text in texts)


def _trimmed(cell: Cell) -> Cell:
    return [line for line in cell if line.text.strip()]


def _text(cell: Cell) -> str:
    return " ".join(line.text for line in cell).strip()


def _with_labels_joined(cells: list[Cell]) -> list[Cell]:
    """`1 | stem`, `A | option` and `Kunci | B` become what they would be if typed."""
    texts = [_text(cell) for cell in cells]
    only_keys = len(texts) > 2 and all(len(text.rstrip(".")) <= 2 for text in texts)
    only_keys &= not texts[0].isalpha() or not any(text.isdecimal() for text in texts)
    result: list[Cell] = []
    index = 0
    while index < len(cells):
        following = texts[index + 1] if index + 1 < len(cells) else ""
        opens = index == 0 or (len(result) * 2 == index and not only_keys)
        label = _label(texts[index], following, len(cells)) if following and opens else None
        if label is None or only_keys:
            result.append(cells[index])
            index += 1
        else:
            first, *rest = cells[index + 1]
            result.append([joined([Line(label, first.number), first], " "), *rest])
            index += 2
    return result


def _label(text: str, following: str, width: int) -> str | None:
    typed = numbering(text) or opening_label(text)
    if typed and typed.end >= len(text):
        return text
    if text.isdecimal():
        sentence = following.count(" ") >= 2 or following.endswith(ASKS)
        return f"{text}." if sentence and len(text) < 7 else None
    if _BARE_LETTER.fullmatch(text):
        return f"{text}."
    column = meaning(text)
    if column and column.field is Field.OPTION and width == 2 and not text.isdecimal():
        return f"{letter_of(column.option)}."
    if column and column.field in _LABELS and width in (2, 4):
        return f"{text.rstrip(': ')}{'' if following.startswith(':') else ':'}"
    return None
