"""Keys kept apart from their questions: a list at the end of a paper, or a sheet of their own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from curriculum.problems import Place, Problem
from curriculum.readers.labels import opening_label
from curriculum.readers.papers.lines import (
    ASKS,
    Line,
    detail,
    heading,
    numbering,
    stated_key,
    variant_named,
)
from curriculum.readers.raw import Field, Found, Kind, RawQuestion
from curriculum.text.language import Text

_GAP = r"[\s|,;]"
_PAIR = rf"(\d{{1,6}})[\s|.):=–-]*+\(?([A-Ea-e](?:\s*[,/&]\s*[A-Ea-e]\b)*)[.)]?(?={_GAP}|$)"
_PAIRS = re.compile(rf"(?:{_GAP}*+(?:{_PAIR}|\d+[.)]?(?={_GAP}*$)))+{_GAP}*")
_RUN = re.compile(r"(\d{1,6})\s*[-–]\s*(\d{1,6})[\s|.):=]+((?:[A-Ea-e][\s|,]*+)+)")
_ROW_TITLE = re.compile(
    r"^\W*(?:no(?:mor)?|kunci|jawaban|soal)\b[^\d|\t]*?[\s|:.]+(?=\w\b|\d)", re.I
)
_LETTER_KEY = re.compile(r"\(?[A-Ea-e](?:[.)\s,]|$)")
_BARE_KEY = re.compile(r"\(?[A-Ea-e](?:[.)]|$|\s+(?:[(\d]|pembahasan|karena))", re.IGNORECASE)
_EXPLAINED = re.compile(r"[\s.,|(-]*\b(?:pembahasan|penjelasan|alasan)\s*:\s*", re.IGNORECASE)

_PAIRED = re.compile(
    r"(?:\(?\d\d?[\s.):=–→>-]*+\(?[A-Ha-hS]\b[\s,;.)]*+){2,}|(?:[A-Ha-h][=–→>-]+\d\d?[\s,;.]*+){2,}"
)

_VARIANT = attrgetter("variant")

_CANNOT_MATCH = Text(
    "nomor soal berulang atau tidak sejalan dengan daftar kunci, jadi kuncinya ambigu; "
    "rapikan penomorannya",
    "the question numbers repeat or are out of step with the key list, so its key is ambiguous; "
    "mend the numbering",
)


@dataclass(slots=True)
class ListedKey:
    number: str
    key: str
    explanation: str = ""
    variant: str = ""


@dataclass(slots=True)
class KeyList:
    place: Place
    keys: list[ListedKey] = field(default_factory=list)


type Part = Found | KeyList


def pairs_in(text: str) -> list[ListedKey]:
    """The keys of a line that holds nothing else: `1. A  2. C`, or `1-5: ACBDA`."""
    if _PAIRS.fullmatch(text):
        return [ListedKey(str(int(number)), key) for number, key in re.findall(_PAIR, text)]
    keys: list[ListedKey] = []
    for first, last, run in _RUN.findall(text) if not _RUN.sub("", text).strip() else ():
        numbers, letters = range(int(first), int(last) + 1), re.findall(r"\w", run)
        if len(numbers) == len(letters):
            keys += map(ListedKey, map(str, numbers), letters)
    return keys


def pairs_things(key: str) -> bool:
    """`1-C, 2-A`, as one question's key. `2a` and `2a 3b` may be algebra."""
    return _PAIRED.fullmatch(key) is not None and re.search(r"\d[a-h]", key) is None


def read_key_list(lines: Sequence[Line], start: int) -> tuple[list[ListedKey], int]:
    """The keys from `start` on, and the line at which questions begin again."""
    keys: list[ListedKey] = []
    ends = [start]
    variant = variant_named(lines[start - 1].text) if start else ""
    step = 0
    for row in range(start, len(lines)):
        text = lines[row].text.strip()
        if not text:
            continue
        following = lines[row + 1].text if row + 1 < len(lines) else ""
        if keys and (step := _step(keys[-1], text, step)):
            _extend(keys[-1], text)
            ends[-1] = row + 1
        elif found := pairs_in(text) or _across(text, following):
            keys += (replace(listed, variant=variant) for listed in found)
            ends.append(row + 1)
        elif number := numbering(text):
            key, _, explanation = _EXPLAINED.sub("\n", text[number.end :], 1).partition("\n")
            keys.append(ListedKey(str(number.value), stated_key(key) or key, explanation, variant))
            ends.append(row + 1)
        elif named := variant_named(text):
            variant = named
        elif keys and _opens_options(text, following) and not _LETTER_KEY.match(keys[-1].key):
            # The last numbered line was no key, but the stem of the next paper's first question.
            return keys[:-1], ends[-2]
        elif keys and _opens_options(text, following) and _is_next_question(keys, lines, row):
            return keys, ends[-1]
        elif keys and not heading(text) and _extend(keys[-1], text):
            ends[-1] = row + 1
    return keys, len(lines)


def _step(listed: ListedKey, text: str, before: int) -> int:
    """The line's number if it is a step in the key's explanation, or else 0."""
    number = numbering(text) if listed.explanation else None
    if number is None or number.value != before + 1:
        return 0
    rest, written = text[number.end :], listed.explanation.strip()
    announced = before or not written or written.endswith(":")
    is_key = not rest or stated_key(rest) or _BARE_KEY.match(rest)
    return before + 1 if announced and not is_key else 0


def _across(text: str, following: str) -> list[ListedKey]:
    """A row of numbers above a row of letters."""
    numbers, letters = (re.findall(r"\w+", _ROW_TITLE.sub("", t[:1000])) for t in (text, following))
    fits = len(numbers) == len(letters) > 1 and all(map(str.isdecimal, numbers))
    if fits and all(len(letter) == 1 and letter.isalpha() for letter in letters):
        return [ListedKey(str(int(n)), letter) for n, letter in zip(numbers, letters, strict=True)]
    return []


def _opens_options(text: str, following: str) -> bool:
    label = opening_label(text)
    return label is not None and label.index == 0 and not heading(text) and not pairs_in(following)


def _is_next_question(keys: list[ListedKey], lines: Sequence[Line], row: int) -> bool:
    """Options under a line that asks, where no explanation is going through them."""
    above = lines[row - 1].text.rstrip()
    return not keys[-1].explanation and above.endswith(ASKS) and not numbering(above)


def _extend(listed: ListedKey, text: str) -> bool:
    if (key := stated_key(text)) and not _LETTER_KEY.match(listed.key):
        listed.key = key
    elif (explained := detail(text)) and explained[0] is not Field.IMAGES:
        listed.explanation = f"{explained[1]} "
    elif listed.explanation:
        listed.explanation = f"{listed.explanation.strip()}\n{text}"[:100_000]
    elif _is_unfinished(listed.key, text):
        listed.key = f"{listed.key}\n{text}"[:100_000]
    else:
        return False
    return True


def _is_unfinished(key: str, text: str) -> bool:
    """An essay's sample answer may take several lines."""
    goes_on = key.endswith((":", ",")) or text[0].islower() or text[0] in "-•"
    return goes_on and key.count(" ") > 2 and not _LETTER_KEY.match(key)


def with_listed_keys(parts: Iterable[Part]) -> list[Found]:
    """Each list answers the questions since the list before it, or else those that follow it."""
    found: list[Found] = []
    papers: list[tuple[list[RawQuestion], list[KeyList]]] = [([], [])]
    keys_first = False
    for part in parts:
        questions, lists = papers[-1]
        if isinstance(part, KeyList):
            if part.keys and keys_first and questions:
                papers.append(([], [part]))
            elif part.keys:
                keys_first |= not questions
                lists.append(part)
            continue
        found.append(part)
        if isinstance(part, RawQuestion) and lists and not keys_first:
            papers.append(([part], []))
        elif isinstance(part, RawQuestion):
            questions.append(part)
    for questions, lists in papers:
        found += _hand_out(lists, questions) if lists else []
    return found


def _hand_out(lists: list[KeyList], questions: list[RawQuestion]) -> list[Problem]:
    asked, listed = _by_number(questions), defaultdict[str, list[ListedKey]](list)
    for key in (key for part in lists for key in part.keys if key.key.strip()):
        listed[key.number].append(key)
    # Sheets may stand in any order, so their order cannot say which list is for which.
    in_order = len({part.place.sheet for part in lists}) == 1
    matched = [_match(asked[n], listed[n], in_order=in_order) for n in asked if n in listed]
    spare = [number for number in listed if number not in asked]
    keyless = any(q.options and not q.keys and not q.marked for q in questions)
    if spare and (keyless or not all(matched)):
        _distrust_after_slip(questions)
    if not spare:
        return []
    numbers = ", ".join(spare[:20])
    cause = Text(
        f"daftar kunci memuat nomor {numbers}, tetapi soalnya tidak ditemukan",
        f"the key list has number {numbers}, but no such question was found",
    )
    return [Problem(lists[0].place, cause, left_out=False)]


def _by_number(questions: list[RawQuestion]) -> dict[str, list[RawQuestion]]:
    numbered = any((question.place.number or "").isdecimal() for question in questions)
    asked = defaultdict(list)
    for position, question in enumerate(questions, start=1):
        asked[(question.place.number or "") if numbered else str(position)].append(question)
    return asked


def _match(questions: list[RawQuestion], keys: list[ListedKey], *, in_order: bool) -> bool:
    """Sections restart their numbers, so one number may have several questions and keys."""
    if len(questions) != len(keys):
        choices = [q for q in questions if q.options and q.kind is None] or questions
        questions, keys = choices, [key for key in keys if _LETTER_KEY.match(key.key)] or keys
    variants = [key.variant for key in keys]
    if len(set(variants)) > 1 and sorted(variants) == sorted(q.variant for q in questions):
        questions, keys = (sorted(questions, key=_VARIANT), sorted(keys, key=_VARIANT))
    elif len(questions) != len(keys) or (
        len(keys) > 1 and (not in_order or variants != sorted(variants))
    ):
        for question in questions:
            if not question.keys and not question.marked:
                question.fault = question.fault or _CANNOT_MATCH
        return False
    for question, listed in zip(questions, keys, strict=True):
        question.keys.append(listed.key)
        question.kind = Kind.MATCHING if pairs_things(listed.key) else question.kind
        if listed.explanation.strip():
            question.details.setdefault(Field.EXPLANATION, listed.explanation)
    return True


def _distrust_after_slip(questions: list[RawQuestion]) -> None:
    """With keys 1, 2, 3, 4 for questions 1, 2, 4, 5, key 4 may well be the fourth question's."""
    slipped, previous = False, 0
    for question in questions:
        number = question.place.number or ""
        value = int(number) if number.isdecimal() else -1
        slipped |= value != previous + 1 and not (value == 1 and previous > 1)
        previous = value
        if slipped and question.options and len(question.keys) == 1 and not question.marked:
            question.fault = question.fault or _CANNOT_MATCH
