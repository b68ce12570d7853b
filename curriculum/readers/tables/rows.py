"""One row of a table, or one JSON record, as a raw question."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from curriculum.problems import Place
from curriculum.readers.fields import ANSWER_KINDS, Column, columns, is_dash, kind_named, squeezed
from curriculum.readers.keys import quoted
from curriculum.readers.labels import LETTERS_AMISS, opening_label
from curriculum.readers.pictures import TOKEN
from curriculum.readers.raw import Field, Kind, RawQuestion, Reading
from curriculum.readers.tables.option_cell import options_in_cell
from curriculum.text.language import Text

# The codes that Indonesian exam apps share. 2 is an essay where it has no options.
_KIND_CODES = {"2": Kind.MULTIPLE, "3": Kind.MATCHING, "4": Kind.SHORT, "5": Kind.ESSAY}
# `Kunci (1-4)`, and Kahoot's `Correct answer(s) - choose at least one`.
_POSITIONS = re.compile(r"\b1\s*[-–]\s*[2-5]\b|choose at least one")
_DASH_IS_EMPTY = {Field.ANSWER_KIND, Field.ACCEPT, Field.NOTE, Field.UNREVIEWED}
_ANSWER_KIND_OF = {
    Kind.CHOICE: "",
    Kind.MULTIPLE: "several",
    Kind.TRUE_FALSE: "statements",
    Kind.MATCHING: "matching",
    Kind.ESSAY: "open",
    Kind.SHORT: "short",
}
_NUMBER = re.compile(r"\W*(\d{1,6})(?:\.0+)?\W*")


class _Imported(RawQuestion):
    """From another app's export. It keeps that app's id, but its text still needs tidying."""

    __slots__ = ()

    @property
    def verbatim(self) -> bool:
        return False


def question_in(
    headers: tuple[str, ...], cells: Sequence[str], file: str, sheet: str | None, line: int | None
) -> RawQuestion:
    values, options, numbered = _sorted_out(columns(headers), cells)
    if Field.ID in values and values[Field.ID][0].isdecimal() and not _keeps_ids(headers):
        values.setdefault(Field.NUMBER, values.pop(Field.ID))
    number = _NUMBER.fullmatch(values.pop(Field.NUMBER, [""])[0])
    question = (RawQuestion if _is_pandus(headers) else _Imported)(
        place=Place(file, sheet, line, number[1] if number else None, excerpt=tuple(cells)),
        stem="\n".join(values.pop(Field.STEM, ())),
        passage="\n".join(values.pop(Field.PASSAGE, ())),
        options=options,
        keys=values.pop(Field.KEY, []),
        reading=Reading.NUMBER if _keys_are_positions(headers) else None,
        numbered=numbered,
    )
    _add_other_options(question, values)
    if Field.ANSWER_KIND in values:
        _take_answer_kind(question, values.pop(Field.ANSWER_KIND)[0])
    kind = values.pop(Field.KIND, [""])[0].removesuffix(".0")
    if kind:
        essay = kind == "2" and not any(question.options)
        question.kind = Kind.ESSAY if essay else _KIND_CODES.get(kind) or kind_named(kind)
    if question.kind is Kind.SHORT and not question.keys and _is_quizizz(headers):
        question.keys, question.options = question.options[:1], []
    question.details = {field: "\n".join(texts) for field, texts in values.items()}
    return question


def _sorted_out(
    meanings: Sequence[Column | None], cells: Sequence[str]
) -> tuple[dict[Field, list[str]], list[str], dict[tuple[Field, int], str]]:
    values: dict[Field, list[str]] = defaultdict(list)
    options: list[str] = []
    numbered: dict[tuple[Field, int], str] = {}
    for column, cell in zip(meanings, cells, strict=False):
        optional = column and (column.numbered or column.field in _DASH_IS_EMPTY)
        if not cell or (optional and is_dash(cell)):
            # Where several columns share a header, an empty one still counts as a letter.
            if column and column.field in (Field.OPTIONS, Field.ANSWER):
                values[column.field].append("")
        elif column is None:
            # A floating picture often hangs over a column of no meaning.
            if pictures := "".join(token[0] for token in TOKEN.finditer(cell)):
                values[Field.IMAGES].append(pictures)
        elif column.field is Field.OPTION:
            options += [""] * (column.option + 1 - len(options))
            options[column.option] = f"{options[column.option]} {cell}".lstrip()
        elif column.numbered:
            numbered[column.field, column.option] = cell
        else:
            values[column.field].append(cell)
    return values, options, numbered


def _take_answer_kind(question: RawQuestion, word: str) -> None:
    """Pandu's own name for a kind, or one that papers and exam apps use."""
    own = next((k for k, name in ANSWER_KINDS.items() if squeezed(word) in (k, name)), "")
    usual = kind_named(word) or kind_named(squeezed(word))
    if usual in (Kind.SHORT, Kind.TRUE_FALSE):
        question.kind = usual
    if own:
        question.answer_kind = own
    elif usual in _ANSWER_KIND_OF:
        question.answer_kind = _ANSWER_KIND_OF[usual]
    else:
        question.fault = Text(
            f"ragam {quoted(word)} tidak dikenal; pilih {', '.join(ANSWER_KINDS.values())}, "
            "atau kosongkan untuk satu jawaban benar",
            f"the kind {quoted(word)} is not known; choose {', '.join(ANSWER_KINDS)}, "
            "or leave it empty for one right answer",
        )


def _add_other_options(question: RawQuestion, values: dict[Field, list[str]]) -> None:
    """Options that share a cell or a header, and those given as one right and several wrong."""
    listed, answers = values.pop(Field.OPTIONS, []), values.pop(Field.ANSWER, [])
    if any(answers) and not any(question.options) and not any(listed):
        in_cell = len(options_in_cell(answers[0], question.keys))
        # Beside a key they can only be the options. Without one, it takes their letters.
        spare = question.keys and (len(answers) > 1 or in_cell > 1) and answers != question.keys
        if spare or (in_cell > 2 and len(answers) == 1 and opening_label(answers[0])):
            listed, answers = answers, []
    question.keys += filter(None, answers)
    if any(listed) and not any(question.options):
        question.options = listed if len(listed) > 1 else options_in_cell(listed[0], question.keys)
    wrong = values.pop(Field.DISTRACTOR, [])
    if wrong and question.keys and not any(question.options):
        # The right option must not always come first, yet the same file must read the same.
        at = zlib.crc32(question.stem.encode(errors="replace")) % (len(wrong) + 1)
        question.options = [*wrong[:at], question.keys.pop(0), *wrong[at:]]
        question.marked = (at,)
    if len(listed) == 1 and listed[0] and not question.options:
        question.fault = LETTERS_AMISS


@lru_cache(maxsize=256)
def _is_pandus(headers: tuple[str, ...]) -> bool:
    names = {header.casefold() for header in headers}
    return "id" in names and not names.isdisjoint(("correct answer", "draft"))


@lru_cache(maxsize=256)
def _keeps_ids(headers: tuple[str, ...]) -> bool:
    """In Pandu's own fields any Id counts. Elsewhere `id` 1, 2, 3 only numbers the rows."""
    return any(squeezed(header) in ("correctanswer", "draft") for header in headers)


@lru_cache(maxsize=256)
def _keys_are_positions(headers: tuple[str, ...]) -> bool:
    return _is_quizizz(headers) or any(
        column and column.field in (Field.KEY, Field.ANSWER) and _POSITIONS.search(header)
        for header, column in zip(headers, columns(headers), strict=True)
    )


@lru_cache(maxsize=256)
def _is_quizizz(headers: tuple[str, ...]) -> bool:
    return {"questiontext", "option1", "correctanswer"} <= set(map(squeezed, headers))
