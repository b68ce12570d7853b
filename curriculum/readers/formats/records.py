"""JSONL and JSON: Pandu's own fields, other apps' fields, and fine-tuning data."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sized
from functools import lru_cache
from itertools import compress

from curriculum.items.note import NOTE_KIND
from curriculum.items.options import ALL_LETTERS
from curriculum.problems import Place, Problem
from curriculum.readers.fields import columns, field_of, letterhead, meaning
from curriculum.readers.keys import quoted
from curriculum.readers.limits import MAX_ROWS, ROWS, refuse_above
from curriculum.readers.lists import kept_whole
from curriculum.readers.raw import Field, Found, RawNote, RawQuestion
from curriculum.readers.source import Source
from curriculum.readers.tables.accounting import holds_sentences
from curriculum.readers.tables.notes import note_field, note_in
from curriculum.readers.tables.rows import question_in
from curriculum.readers.tables.tuning import tuning_question
from curriculum.text.language import Text

type Record = dict[str, object]
type _Unread = defaultdict[str, list[str]]
"""The texts of each field that no question took."""

# Also comments, and the fences of text copied from a chat.
_BETWEEN = re.compile(r"(?:[\s,\[\]]+|(?://|#|```).*)*+")
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+(?:"|$))|,(?=\s*+[}\]])', re.MULTILINE)
_MAYBE_TRAILING_COMMA = re.compile(r",\s*+[}\]]")
_INDEX = re.compile(r"index|indeks|idx", re.IGNORECASE)
_TEXT_NAMES = ("text", "teks", "content", "isi", "value", "option", "jawaban", "answer", "label")
_LABEL_NAMES = ("label", "key", "huruf", "letter", "id", "kode")
_COMMENT_NAMES = ("feedback", "explanation", "pembahasan", "penjelasan", "alasan", "rationale")
_PROSE = (Field.EXPLANATION, Field.HINT, Field.REASONING, Field.PASSAGE)
_NOT_A_RECORD = Text(
    'ini bukan objek JSON seperti {"Question": …}', 'this is not a JSON object like {"Question": …}'
)
_NESTED = ("feedback", "steps")
_MOST_BREAKS = 200
_GIVEN_UP = Text(
    "terlalu banyak JSON yang rusak; sisa berkas tidak dibaca",
    "too much of the JSON is broken; the rest of the file was not read",
)
_NO_QUESTION = Text(
    "tidak ada bidang Question (atau soal, instruction, prompt, messages)",
    "there is no Question field (nor soal, instruction, prompt or messages)",
)


class _Repeated(dict[str, object]):
    """A record that gives two values for one field, of which `json` would keep the last."""


def _record(pairs: list[tuple[str, object]]) -> Record:
    record = dict(pairs)
    clash = len(record) < len(pairs) and any(record[name] != value for name, value in pairs)
    return _Repeated(record) if clash else record


# Numbers stay as typed: 0.50 is not retyped as 0.5.
_DECODER = json.JSONDecoder(
    parse_float=str,
    parse_int=str,
    parse_constant=lambda _: None,
    strict=False,
    object_pairs_hook=_record,
)


def read_json(source: Source) -> Iterator[Found | RawNote]:
    """One record a line, an array of records, or an object that holds such an array."""
    text = source.text
    refuse_above(MAX_ROWS, text.count("\n{") + 1, ROWS, source.name)
    if _MAYBE_TRAILING_COMMA.search(text):
        text = _TRAILING_COMMA.sub(lambda match: match[1] or " ", text)
    unread: _Unread = defaultdict(list)
    for count, (line, value) in enumerate(_values(text), start=1):
        refuse_above(MAX_ROWS, count, ROWS, source.name)
        place = Place(source.name, line=line)
        if isinstance(value, Text):
            yield Problem(place, value)
        elif isinstance(value, dict):
            yield from _questions(value, place, unread)
        else:
            yield Problem(place, _NOT_A_RECORD)
    for name, texts in unread.items():
        if holds_sentences(name, texts):
            cause = Text(
                f"bidang {quoted(name)} tidak dikenal dan tidak dibaca",
                f"the field {quoted(name)} is not known and was not read",
            )
            yield Problem(Place(source.name), cause, left_out=False)


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Each value with its line. After a broken one, reading goes on at the next record."""
    lines = text.split("\n")
    filled = [line.strip() for line in lines if line.strip()]
    whole = sum(line.startswith('{"') and line.endswith(("}", "},")) for line in lines)
    if whole * 2 >= len(filled) and not any(line.endswith(("[", "{")) for line in filled[:1]):
        for number, line in enumerate(lines, start=1):
            yield from _values_in(line, number)
    else:
        yield from _values_in(text, 1)


def _values_in(text: str, line: int) -> Iterator[tuple[int, object]]:
    position = counted = breaks = 0
    while gap := _BETWEEN.match(text, position):
        if (start := gap.end()) == len(text):
            return
        line, counted = line + text.count("\n", counted, start), start
        # The next record is the next `{` with this one's indentation.
        indent = text[text.rfind("\n", max(start - 80, 0), start) + 1 : start][:80]
        try:
            value, position = _DECODER.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            at = error.pos if isinstance(error, json.JSONDecodeError) else start
            yield line + text.count("\n", start, at), _broken(text, at)
            position = text.find(f"\n{indent}{{", start)
            if position < 0:
                return
            # Each error costs a pass over the text, so there must be an end to them.
            if (breaks := breaks + 1) == _MOST_BREAKS:
                yield line, _GIVEN_UP
                return
        else:
            yield line, value


def _broken(text: str, position: int) -> Text:
    column = position - text.rfind("\n", 0, position)
    return Text(
        f"JSON rusak di kolom {column}; periksa tanda kutip, koma dan kurungnya",
        f"the JSON is broken at column {column}; check its quotes, commas and brackets",
    )


def _questions(
    record: Record, place: Place, unread: _Unread, heading: tuple[str, ...] = (), passage: str = ""
) -> Iterator[Found | RawNote]:
    if isinstance(record, _Repeated):
        cause = Text("ada bidang yang diisi dua kali", "a field is given twice, differently")
        yield Problem(place, cause)
        return
    if _named(record, ("kind",)).casefold() == NOTE_KIND:
        cells = (cell for name, value in record.items() for cell in _cells(name, value))
        yield note_in(cells, place)
        return
    found = _question(record, place, unread)
    if isinstance(found, RawQuestion) and heading:
        found.letterhead = letterhead(heading)
        found.passage = found.passage or passage
    inner = [] if found else [part for value in record.values() for part in _records_in(value)]
    if not inner:
        yield found or Problem(place, _NO_QUESTION)
        return
    refuse_above(MAX_ROWS, len(inner), ROWS, place.file)
    heading += tuple(f"{name}: {v}" for name, v in record.items() if isinstance(v, str))
    passages = (_prose(v) for name, v in record.items() if field_of(name) is Field.PASSAGE)
    passage = "\n".join(passages) or passage
    for number, part in enumerate(inner, start=1):
        within = Place(place.file, number=str(number))
        if isinstance(part, dict):
            yield from _questions(part, within, unread, heading, passage)
        else:
            yield Problem(within, _NOT_A_RECORD)


def _records_in(value: object) -> list[object]:
    if isinstance(value, list):
        return value if any(isinstance(part, dict) for part in value) else []
    if isinstance(value, dict):
        stem = any(column and column.field is Field.STEM for column in columns(tuple(value)))
        return [value] if stem or any(map(_records_in, value.values())) else []
    return []


def _question(record: Record, place: Place, unread: _Unread) -> Found | None:
    nested = {name: value for name, value in record.items() if isinstance(value, (list, dict))}
    pairs = [(name, _text(value)) for name, value in record.items() if name not in nested]
    pairs += (pair for name, value in nested.items() for pair in _numbered_cells(name, value))
    holder = _options_field(nested)
    options = _lettered(nested.pop(holder)) if holder else []
    pairs += ((label, _text(option)) for label, option in options)
    for letter, (_, option) in zip(ALL_LETTERS, options, strict=False):
        if comment := _named(option, _COMMENT_NAMES):
            pairs.append((f"Explanation {letter}", comment))
    for name, value in nested.items():
        if field_of(name) in _PROSE:
            pairs += _prose_cells(name, value)
        elif isinstance(value, list) and field_of(name) not in (None, Field.STEM):
            pairs += _cells(name, value)
    flagged = tuple(index for index, (_, option) in enumerate(options) if _flagged(option))
    # Beside a key, a vague name such as `text` is known for the stem.
    pairs += [("key", "")] if flagged else []
    names = tuple(name for name, _ in pairs)
    question = question_in(names, [cell for _, cell in pairs], place.file, None, place.line)
    if place.number and not question.place.number:
        question.place = place
    question.marked = flagged or question.marked
    if holder and isinstance(record[holder], list):
        question.first_index = 0 if any(map(_names_an_index, names)) else 1
    if question.stem:
        for name, text in _unread_fields(record, names):
            unread[name].append(text)
        return question
    asked = any(column and column.field is Field.STEM for column in columns(names))
    return tuning_question(record, question) or (question if asked else None)


def _unread_fields(record: Record, headers: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """`headers` are those under which the record's cells were handed on."""
    taken = _known(headers)
    for name, value in record.items():
        is_own = isinstance(value, (list, dict)) and name.casefold() in _NESTED
        if not (name in taken or is_own or meaning(name)) and (text := _prose(value)):
            yield name, text[:200]


@lru_cache(maxsize=256)
def _known(headers: tuple[str, ...]) -> frozenset[str]:
    return frozenset(compress(headers, columns(headers)))


def _numbered_cells(name: str, value: list[object] | Record) -> Iterator[tuple[str, str]]:
    """`Feedback` and `Steps`, under the headers that their columns have in a workbook."""
    if name.casefold() == "feedback":
        lines = value.items() if isinstance(value, dict) else zip(ALL_LETTERS, value, strict=False)
        yield from ((f"Feedback {letter}", _text(line)) for letter, line in lines)
    elif name.casefold() == "steps":
        for number, step in enumerate(_listed(value), start=1):
            yield f"Step {number}", _named(step, ("ask",)) or _text(step)
            yield f"Answer to Step {number}", _named(step, ("answer",))


def _prose_cells(name: str, value: list[object] | Record) -> list[tuple[str, str]]:
    """An explanation may be an object with a line for each option's letter."""
    if not (isinstance(value, dict) and field_of(name) is Field.EXPLANATION):
        return [(name, _prose(value))]
    headers = (f"Explanation {label}" for label in value)
    return [
        (header if meaning(header) else name, _prose(line))
        for header, line in zip(headers, value.values(), strict=True)
    ]


def _prose(value: object, depth: int = 3) -> str:
    """All the text of a value, a line for each part."""
    if not isinstance(value, (list, dict)):
        return _text(value)
    parts = value.values() if isinstance(value, dict) else value
    return "\n".join(filter(None, (_prose(part, depth - 1) for part in parts))) if depth else ""


def _cells(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A cell for each part of a list. Semicolons do not divide such a part any further."""
    whole = isinstance(value, list) and note_field(name) in (Field.ACCEPT, Field.TERMS)
    for text in map(_text, _listed(value)):
        yield name, kept_whole(text) if whole else text


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _names_an_index(name: str) -> bool:
    column = meaning(name)
    return column is not None and column.field is Field.KEY and _INDEX.search(name) is not None


def _options_field(nested: Mapping[str, Sized]) -> str | None:
    """`answers` holds the options, unless another field does."""
    several = {
        column.field: name for name in nested if (column := meaning(name)) and len(nested[name]) > 1
    }
    return several.get(Field.OPTIONS) or several.get(Field.ANSWER)


def _lettered(options: list[object] | Record) -> list[tuple[str, object]]:
    """Each option under a header for it, in the order of its own letter where it has one."""
    parts = options if isinstance(options, list) else list(options.values())
    listed = isinstance(options, list)
    labels = [_named(option, _LABEL_NAMES) if listed else str(option) for option in options]
    found = [
        column.option for c in labels if (column := meaning(c)) and column.field is Field.OPTION
    ]
    if sorted(found) != list(range(len(parts))):
        return [("options", part) for part in parts]
    return [(labels[found.index(at)], parts[found.index(at)]) for at in range(len(parts))]


def _named(value: object, names: tuple[str, ...]) -> str:
    named = {name.lower(): part for name, part in value.items()} if isinstance(value, dict) else {}
    return next((part for name in names if isinstance(part := named.get(name), str)), "").strip()


def _text(value: object) -> str:
    if isinstance(value, dict):
        return _named(value, _TEXT_NAMES)
    if isinstance(value, bool):
        return str(value).lower()
    return value.strip() if isinstance(value, str) else ""


def _flagged(option: object) -> bool:
    return isinstance(option, dict) and any(
        value in (True, "1", "true") and (column := meaning(name)) and column.field is Field.KEY
        for name, value in option.items()
    )
