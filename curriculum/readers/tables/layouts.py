"""The layouts in which teachers keep questions in a table: one entry each in `_LAYOUTS`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from curriculum.problems import Place, Problem
from curriculum.readers.fields import letterhead, meaning
from curriculum.readers.limits import MAX_CHARACTERS
from curriculum.readers.papers.key_list import (
    KeyList,
    ListedKey,
    Part,
    read_key_list,
    with_listed_keys,
)
from curriculum.readers.papers.lines import Line, heading, numbering, stated_key
from curriculum.readers.papers.open_question import ESSAY_ORDER
from curriculum.readers.papers.paper import read_paper
from curriculum.readers.papers.passages import is_passage, names_its_questions, share_passages
from curriculum.readers.raw import Field, Found, Kind, RawQuestion
from curriculum.readers.tables import option_rows, pair_rows
from curriculum.readers.tables.accounting import (
    asks,
    notice_odd_shapes,
    unread_columns,
    unread_rows,
    unread_text,
    without_signatures,
)
from curriculum.readers.tables.headerless import guessed_headers
from curriculum.readers.tables.rows import question_in
from curriculum.readers.tables.side_by_side import blocks
from curriculum.readers.tables.table import Row, Table, sections
from curriculum.readers.tables.table_lines import lines_of
from curriculum.readers.tables.tuning import is_tuning_header, tuning_question
from curriculum.text.language import Text

_ASKS = re.compile(r"\?|…|\.\.\.")
_TEMPLATE_ADVICE = re.compile(r"text of the question|\((?:required|wajib)\b", re.IGNORECASE)
_SLIPPED = Text(
    "jumlah kolomnya tidak sama dengan judul; apit teks yang memuat pemisah dengan tanda kutip",
    "it has not as many columns as the header; put quotes around text that holds the separator",
)
_UNREAD_ROW = Text(
    "baris ini tidak sesuai dengan kolom-kolomnya", "this row does not fit the table's columns"
)
_UNREAD_TABLE = Text(
    "isinya tidak dikenali sebagai soal; beri judul kolom seperti Soal, A, B, C, D, Kunci",
    "it was not recognised as questions; give it headers such as Question, A, B, C, D, Key",
)


@dataclass(frozen=True, slots=True)
class _Layout:
    fits: Callable[[Table], bool]
    read: Callable[[Table], Iterable[Part]]


def read_tables(tables: Iterable[Table]) -> list[Found]:
    """The sheets of one workbook, one of which may hold the keys of the others."""
    parts = [part for table in tables for part in _read_sheet(table)]
    return share_passages(with_listed_keys(parts))


def read_headed(table: Table) -> list[Part] | None:
    """A table within a document, or None if it is only part of the text around it."""
    parts = [part for block in blocks(table) for part in sections(block)]
    if parts and any(part.headers for part in parts):
        above = () if parts[0].headers else unread_rows(table, parts[0].rows)
        return [*above, *(found for part in parts if part.headers for found in _read(part))]
    if _key_columns(table):
        return [_key_table(table)]
    # Three options and a key are too much for a table of data to have by chance.
    return list(_without_header(table)) if "c" in (guessed_headers(table) or ()) else None


def _read_sheet(table: Table) -> Iterator[Part]:
    side_by_side, named = blocks(table), set[Problem]()
    for block in side_by_side:
        for part in _read_block(block, is_alone=len(side_by_side) == 1):
            # Blocks share the rows above their headers.
            if not (isinstance(part, Problem) and part in named):
                yield part
            if isinstance(part, Problem) and len(side_by_side) > 1:
                named.add(part)


def _read_block(table: Table, *, is_alone: bool) -> Iterator[Part]:
    parts = list(sections(table))
    for part in parts:
        found = list(_read(part))
        usable = any(
            isinstance(q, KeyList) or (isinstance(q, RawQuestion) and _whole(q)) for q in found
        )
        if part.headers or usable or (found and len(parts) == 1 and is_alone and _asks(part)):
            yield from found
        elif len(parts) > 1:
            yield from unread_rows(part, part.rows)
        elif not is_alone:
            yield _unread_block(part)
        elif table.sheet is not None:
            yield Problem(Place(table.file, table.sheet), _UNREAD_TABLE, left_out=_asks(part))


def _unread_block(block: Table) -> Problem:
    first = block.column_name(0)
    cause = Text(
        f"mulai kolom {first}, {_UNREAD_TABLE.id}", f"from column {first}, {_UNREAD_TABLE.en}"
    )
    return Problem(Place(block.file, block.sheet), cause, left_out=_asks(block))


def _whole(question: RawQuestion) -> bool:
    return bool(question.stem and (question.options or question.keys))


def _asks(table: Table) -> bool:
    return any(_ASKS.search(cell) for row in table.rows for cell in row.cells)


def _read(table: Table) -> Iterator[Part]:
    layout = next(layout for layout in _LAYOUTS if layout.fits(table))
    parts = list(layout.read(table))
    questions = [part for part in parts if isinstance(part, RawQuestion)]
    for question in questions:
        question.letterhead = table.letterhead | (question.letterhead or {})
    # A paper's reader compares its questions itself, and fine-tuning data has no usual shape.
    if layout.read not in (_typed_in_cells, _tuning_rows):
        notice_odd_shapes(questions)
    yield from parts


def _row_per_question(table: Table) -> Iterator[Found]:
    yield from unread_columns(table)
    found: list[Found] = []
    for row in _questions_in_rows(table):
        above = found[-1] if found else None
        if isinstance(above, RawQuestion) and isinstance(row, RawQuestion) and _goes_on(above, row):
            found[-1] = _as_one(above, row)
        else:
            found.append(row)
    yield from found


def _goes_on(above: RawQuestion, row: RawQuestion) -> bool:
    """A long stem may be typed a line to a row, with the options beside its first or its last."""
    if not above.place.number or row.place.number or not row.stem or above.kind or row.fault:
        return False
    if not any(above.options) and not above.keys:
        return not (ESSAY_ORDER.search(above.stem[:500]) or (asks(above.stem) and asks(row.stem)))
    listing = numbering(row.stem) or numbering(above.stem.rpartition("\n")[2])
    return not any(row.options) and not row.keys and listing is not None


def _as_one(above: RawQuestion, row: RawQuestion) -> RawQuestion:
    stem = f"{above.stem}\n{row.stem}"[: MAX_CHARACTERS + 1]
    answered = row if any(row.options) or row.keys else above
    details = row.details | above.details
    return replace(answered, place=above.place, stem=stem, passage=above.passage, details=details)


def _questions_in_rows(table: Table) -> Iterator[Found]:
    widths = Counter(len(row.cells) for row in table.rows)
    # Some programs end every row, but not the header, with a separator.
    padded = len(table.rows) > 1 and not any(any(r.cells[len(table.headers) :]) for r in table.rows)
    width = widths.most_common(1)[0][0] if padded else 0
    passage, named, previous = "", dict[Field, str](), None
    start = Place(table.file, table.sheet)
    for row in without_signatures(table.rows):
        question = question_in(table.headers, row.cells, table.file, table.sheet, row.number)
        filled = [cell for cell in row.cells if cell and not cell.isdecimal()]
        if table.delimited and len(row.cells) > max(width, len(table.headers)):
            question.fault = _SLIPPED
        elif len(filled) == 1 and not asks(filled[0]) and (found := letterhead(filled)):
            named = named | found
            continue
        elif len(filled) == 1 and _stands_between(filled[0], question):
            if passage and heading(filled[0]):
                yield unread_text(start, passage)
            start = start if passage else table.place(row)
            passage = "" if heading(filled[0]) else f"{passage}\n{filled[0]}".strip()[:100_000]
            continue
        elif not question.stem and filled and _has_slipped(table, row):
            question.fault = _UNREAD_ROW
        elif _is_unused(question) or _repeats(question, previous):
            continue
        question.passage = "\n".join(filter(None, (passage, question.passage)))
        question.letterhead, passage, previous = named, "", question
        yield question
    if passage:
        yield unread_text(start, passage)


def _stands_between(text: str, question: RawQuestion) -> bool:
    """A row with one cell may be a section's title, or a passage for the rows below."""
    unasked = not question.stem and is_passage(text) and not _ASKS.search(text)
    prose = unasked and not re.search(r"\S[,;\t]\S.*\S[,;\t]\S", text[:500])
    return (bool(heading(text)) and not asks(text)) or names_its_questions(text) or prose


def _has_slipped(table: Table, row: Row) -> bool:
    cut_short = table.delimited and len(row.cells) < len(table.headers)
    return (cut_short and len(row.cells[0]) > 0 and len(row.cells) > 1) or any(
        _ASKS.search(cell) or len(cell) > 60 for cell in row.cells
    )


def _is_unused(question: RawQuestion) -> bool:
    """A template's row that holds only a number, or the template's own advice."""
    if question.stem:
        advised = (text for text in (*question.options, *question.keys))
        return bool(_TEMPLATE_ADVICE.search(question.stem[:200])) and any(
            re.search(r"required|optional|wajib", text, re.IGNORECASE) for text in advised
        )
    written = (Field.HINT, Field.EXPLANATION)
    return not (any(question.options) or question.keys or any(map(question.details.get, written)))


def _repeats(question: RawQuestion, previous: RawQuestion | None) -> bool:
    """A matching question fills several rows under one merged stem, and is named once."""
    return (
        previous is not None and question.kind is Kind.MATCHING and question.stem == previous.stem
    )


def _is_tuning_data(table: Table) -> bool:
    return is_tuning_header({header.casefold() for header in table.headers if header})


def _tuning_rows(table: Table) -> Iterator[Found]:
    for row in table.rows:
        question = question_in(table.headers, row.cells, table.file, table.sheet, row.number)
        if table.delimited and any(row.cells[len(table.headers) :]):
            question.fault = _SLIPPED
        yield (
            tuning_question(dict(zip(table.headers, row.cells, strict=False)), question) or question
        )


def _key_columns(table: Table) -> tuple[int, list[tuple[int, list[int]]]] | None:
    """The header row of `No | Kunci | No | Kunci`, and the keys' columns for each number's."""
    for index, row in enumerate(table.rows[:10]):
        groups: list[tuple[int, list[int]]] = []
        for at, column in enumerate(map(meaning, row.cells)):
            if column and column.field is Field.NUMBER:
                groups.append((at, []))
            elif column and column.field in (Field.KEY, Field.ANSWER) and groups:
                groups[-1][1].append(at)
        if groups and all(keys for _, keys in groups):
            return index, groups
    return None


def _key_table(table: Table) -> KeyList:
    listed = KeyList(Place(table.file, table.sheet))
    start, groups = _key_columns(table) or (0, [])
    explained = replace(table, headers=tuple(table.rows[start].cells)).column_of(Field.EXPLANATION)
    for row in table.rows[start + 1 :]:
        for at, key_columns in groups:
            key = " ".join(dict.fromkeys(filter(None, map(row.cell, key_columns))))
            explanation = row.cell(explained) if len(groups) == 1 else ""
            if number := re.fullmatch(r"(\d{1,6})[.)]?", row.cell(at)):
                listed.keys.append(ListedKey(str(int(number[1])), key, explanation))
    return listed


def _holds_only_keys(table: Table) -> bool:
    rows = [[cell for cell in row.cells if cell] for row in table.rows[:200]]
    short = sum(len(row) > 1 and all(len(cell) <= 5 for cell in row) for row in rows)
    return (
        not table.headers and short > 0 and short >= len(rows) - 3 and bool(_bare_keys(table).keys)
    )


def _bare_keys(table: Table) -> KeyList:
    lines = [Line(" | ".join(filter(None, row.cells))) for row in table.rows]
    return KeyList(Place(table.file, table.sheet), read_key_list(lines, 0)[0])


def _without_header(table: Table) -> Iterator[Found]:
    headers = guessed_headers(table) or ()
    widest = sum(map(bool, headers))
    titles = next(i for i, row in enumerate(table.rows) if sum(map(bool, row.cells)) * 2 > widest)
    yield from unread_rows(table, table.rows[:titles])
    yield from _row_per_question(replace(table, headers=headers, rows=table.rows[titles:]))


def _has_key_rows(table: Table) -> bool:
    """Under `No | Soal`, each option and each `Kunci: A` may simply have a row."""
    if table.columns_of(Field.KEY, Field.ANSWER, Field.OPTION, Field.OPTIONS):
        return False
    rows = (": ".join(filter(None, row.cells)) for row in table.rows[:50])
    return any(stated_key(text) for text in rows)


def _typed_in_cells(table: Table) -> list[Part]:
    return read_paper(lines_of(table.rows), table.file, table.sheet)


_LAYOUTS = (
    _Layout(_is_tuning_data, _tuning_rows),
    _Layout(lambda table: bool(table.headers) and _has_key_rows(table), _typed_in_cells),
    _Layout(pair_rows.is_paired, pair_rows.read_paired),
    _Layout(option_rows.is_coded, option_rows.read_coded),
    _Layout(option_rows.is_grouped, option_rows.read_grouped),
    _Layout(lambda table: bool(table.headers), _row_per_question),
    _Layout(lambda table: _key_columns(table) is not None, lambda table: [_key_table(table)]),
    _Layout(_holds_only_keys, lambda table: [_bare_keys(table)]),
    _Layout(lambda table: guessed_headers(table) is not None, _without_header),
    _Layout(lambda table: True, _typed_in_cells),
)
"""The first that fits reads the table."""
