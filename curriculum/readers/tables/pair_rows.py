"""Garuda CBT's table of matching questions: a row for each left entry, option and pair."""

from collections.abc import Iterator

from curriculum.readers.fields import squeezed
from curriculum.readers.keys import letter_of
from curriculum.readers.labels import LETTERS_AMISS
from curriculum.readers.raw import Field, Kind, RawQuestion
from curriculum.readers.stem_lists import numbered
from curriculum.readers.tables.rows import question_in
from curriculum.readers.tables.table import Row, Table

_WIDTH = 6
"""A code and a text for the left column, the same for the right, and the two codes of a pair."""


def is_paired(table: Table) -> bool:
    names = [squeezed(header) for header in table.headers[-_WIDTH:]]
    return len(names) == _WIDTH and "baris" in names[1] and "kolom" in names[3]


def read_paired(table: Table) -> Iterator[RawQuestion]:
    first, named = len(table.headers) - _WIDTH, table.columns_of(Field.NUMBER, Field.STEM)
    groups: list[list[Row]] = []
    for row in table.rows:
        if not groups or any(row.cell(at) not in ("", groups[-1][0].cell(at)) for at in named):
            groups.append([])
        groups[-1].append(row)
    for rows in groups:
        head = rows[0].cells[:first]
        question = question_in(table.headers[:first], head, table.file, table.sheet, rows[0].number)
        left, right, pairs = (
            [(row.cell(at).strip(), text) for row in rows if (text := row.cell(at + 1).strip())]
            for at in range(first, first + _WIDTH, 2)
        )
        if not (pairs or (question.stem and left)):
            continue
        question.stem = "\n".join([question.stem, *numbered([text for _, text in left])])
        question.options, question.kind = [text for _, text in right], Kind.MATCHING
        question.keys = [", ".join(map("-".join, pairs))] if pairs else []
        if any(code.upper() != letter_of(at) for at, (code, _) in enumerate(right)) or any(
            code != str(at) for at, (code, _) in enumerate(left, start=1)
        ):
            question.fault = LETTERS_AMISS
        yield question
