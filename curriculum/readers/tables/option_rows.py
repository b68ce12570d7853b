"""Layouts in which each option has a row of its own."""

import re
from collections.abc import Iterator
from itertools import pairwise

from curriculum.readers.fields import columns
from curriculum.readers.keys import letter_of
from curriculum.readers.labels import LETTERS_AMISS, opening_label
from curriculum.readers.raw import Field, Found, Kind, RawQuestion, Reading
from curriculum.readers.tables.accounting import unread_columns
from curriculum.readers.tables.rows import question_in
from curriculum.readers.tables.table import Row, Table

_QUESTION_CODES, _OPTION_CODES = {"q", "soal", "pertanyaan"}, {"a", "jawaban"}
_BARE_LABEL = re.compile(r"\(?([A-Ha-h])[.)]?")
_YES = re.compile(r"[v√✓✔☑✅*ü]\ufe0f?|1(?:\.0)?|benar|betul|true|ya?|yes|kunci", re.IGNORECASE)
_NO = re.compile(r"|0(?:\.0)?|salah|false|tidak|no?|s|-", re.IGNORECASE)
_PROSE = (Field.HINT, Field.EXPLANATION, Field.REASONING, Field.PASSAGE)


def _code_column(table: Table) -> int | None:
    for index in range(len(table.headers)):
        codes = [row.cell(index).casefold() for row in table.rows[:200] if row.cell(index)]
        known = sum(code in _QUESTION_CODES | _OPTION_CODES for code in codes)
        if _QUESTION_CODES.intersection(codes) and known > 0.8 * len(codes):
            return index
    return None


def is_coded(table: Table) -> bool:
    """ZYA CBT: a code in each row says whether it is a question or one of its options."""
    return not table.columns_of(Field.OPTION) and _code_column(table) is not None


def read_coded(table: Table) -> Iterator[Found]:
    code, text = _code_column(table), table.column_of(Field.STEM)
    status = table.column_of(Field.KEY)
    groups: list[list[Row]] = []
    for row in table.rows:
        if not groups or row.cell(code).casefold() in _QUESTION_CODES:
            groups.append([])
        groups[-1].append(row)
    yield from unread_columns(table)
    for first, *options in groups:
        question = _question(table, [first, *options], without=[code, status])
        question.options = [row.cell(text) for row in options]
        question.marked = tuple(
            i for i, row in enumerate(options) if _YES.fullmatch(row.cell(status))
        )
        if question.stem or any(question.options):
            yield question


def is_grouped(table: Table) -> bool:
    """A question's first row holds its stem, often merged over the rows of its options."""
    stem = table.column_of(Field.STEM)
    if stem is None or table.columns_of(Field.OPTION):
        return False
    sources = table.columns_of(Field.OPTIONS, Field.ANSWER)
    sample = table.rows[:400]
    continuing = sum(
        _is_labelled(row, table)
        or (any(map(row.cell, sources)) and row.cell(stem) in ("", above.cell(stem)))
        for above, row in pairwise(sample)
    )
    return continuing > 0 and continuing * 2 >= sum(
        any(map(r.cell, [stem, *sources])) for r in sample
    )


def _is_labelled(row: Row, table: Table) -> bool:
    """An option typed under its stem, in the same column."""
    stem = table.column_of(Field.STEM) or 0
    before = row.cell(stem - 1) if stem and stem - 1 not in table.columns_of(Field.KEY) else ""
    text = row.cell(stem)
    numbered = row.cell(table.column_of(Field.NUMBER)).rstrip(".").isdecimal()
    return not numbered and bool(_BARE_LABEL.fullmatch(before) or opening_label(text))


def read_grouped(table: Table) -> Iterator[Found]:
    label, text, key = _option_columns(table)
    stem = table.column_of(Field.STEM)
    yield from unread_columns(table, read=[label, text, key])
    for rows in _groups(table, label):
        question = _question(table, rows, without=[label, text, key])
        rows = [row for row in rows if row.cell(label) or row.cell(text) or row.cell(key)]
        options = [row for row in rows if text != stem or _is_labelled(row, table)]
        if text == stem:
            question.stem = "\n".join(row.cell(stem) for row in rows if row not in options[:9])
        options = [row for row in options if row.cell(label) or row.cell(text)]
        question.options = [row.cell(text) for row in options]
        letters = [_BARE_LABEL.fullmatch(row.cell(label)) for row in options]
        letters_in_text = [opening_label(option) for option in question.options]
        if any(m and m[1].upper() != letter_of(i) for i, m in enumerate(letters)) or (
            all(letters_in_text) and any(m and m.index != i for i, m in enumerate(letters_in_text))
        ):
            question.fault = LETTERS_AMISS
        question.keys = [row.cell(key) for row in rows if row not in options[:9] and row.cell(key)]
        _read_key_cells([row.cell(key) for row in options], question)
        if question.kind is Kind.ESSAY and sum(map(bool, question.options)) > 1:
            # Type 2 is an essay in some apps, and a multi-answer question in others.
            question.kind = Kind.MULTIPLE
        if question.stem or any(question.options):
            yield question


def _option_columns(table: Table) -> tuple[int | None, int | None, int | None]:
    """The columns of an option's letter, its text and its key."""
    stem, key = table.column_of(Field.STEM) or 0, table.column_of(Field.KEY)
    sample = table.rows[:400]
    sources = table.columns_of(Field.OPTIONS, Field.ANSWER)

    def letters(index: int) -> list[str]:
        return [row.cell(index).strip("().").upper() for row in sample if row.cell(index)]

    if sum(_is_labelled(row, table) for row in sample) * 2 >= len(sample):
        key = key if key is not None else table.column_of(Field.ANSWER)
        return (stem - 1 if stem and "B" in letters(stem - 1) else None), stem, key
    candidates = (i for i in range(len(table.headers)) if i != key and letters(i)[:2] == ["A", "B"])
    label = next((i for i in candidates if all(len(letter) == 1 for letter in letters(i))), None)
    others = [index for index in sources if index != label]
    text = label + 1 if label is not None and label + 1 != key else next(iter(others), label)
    label = None if label == text else label
    return label, text, key if key is not None else next((i for i in others if i != text), None)


def _groups(table: Table, label: int | None) -> list[list[Row]]:
    stem, number = table.column_of(Field.STEM), table.column_of(Field.NUMBER)
    groups: list[list[Row]] = []
    for row in table.rows:
        first = groups[-1][0] if groups else None
        if first is None:
            groups.append([])
        elif not _is_labelled(row, table):
            new_stem = row.cell(stem) not in ("", first.cell(stem))
            new_number = row.cell(number) not in ("", first.cell(number))
            relettered = row.cell(label).strip("().").upper() == "A" and groups[-1][-1].cell(label)
            if new_stem or new_number or relettered:
                groups.append([])
        groups[-1].append(row)
    return groups


def _read_key_cells(cells: list[str], question: RawQuestion) -> None:
    """One key for the whole question, or a mark in the right option's row."""
    said = {cell.casefold() for cell in cells if cell}
    merged = len(said) == 1 and len(cells) > 1 and all(cells)
    if said in ({"x"}, {"b", "s"}) and not merged:
        question.marked = tuple(i for i, cell in enumerate(cells) if cell.casefold() in ("x", "b"))
        return
    for index, cell in enumerate(cells):
        if _YES.fullmatch(cell) and not merged:
            question.marked += (index,)
        elif not _NO.fullmatch(cell) and cell.casefold() != "x" and cell not in question.keys:
            question.keys.append(cell)
            # Beside another option than the first, a lone B may mean "benar".
            question.marked += (index,) if index and not merged and cell in "Bb" else ()


def _question(table: Table, rows: list[Row], *, without: list[int | None]) -> RawQuestion:
    """From its first row, with any hint or explanation that stands beside one of its options."""
    row, stem = rows[0], table.column_of(Field.STEM)
    cells = [
        "\n".join(dict.fromkeys(filter(None, (other.cell(at) for other in rows))))
        if column and column.field in _PROSE
        else row.cell(at)
        for at, column in enumerate(columns(table.headers))
    ] + row.cells[len(table.headers) :]
    cells = ["" if at in without and at != stem else cell for at, cell in enumerate(cells)]
    question = question_in(table.headers, cells, table.file, table.sheet, row.number)
    question.reading = Reading.LETTER
    return question
