"""One passage for several questions: each of them must carry it, since each is asked alone."""

import re
from dataclasses import dataclass

from curriculum.readers.pictures import TOKEN
from curriculum.readers.raw import Found, RawQuestion

_NO = r"(?:(?:nomor|nomer|no\.?|numbers?)\s*)"
_QUESTIONS = rf"(?:(?:soal|pertanyaan|questions?)(?:-soal)?\s+{_NO}?|{_NO})"
_TO = r"\s*(?:[-–—]|s\s?[./]?\s?d\.?|sampai(?:\s+dengan)?|hingga|to|through|(?:un)?till?)\s*"
_AND = r"\s*(?:,\s*(?:dan|and)|,|dan|and|&)\s*"
_NUMBERS = (
    rf"{_QUESTIONS}(?P<first>\d{{1,6}})"
    rf"(?:{_TO}{_NO}?(?P<last>\d{{1,6}})|(?P<more>(?:{_AND}{_NO}?\d{{1,6}})*))"
)
_RANGE = re.compile(
    r"\b(?:(?:untuk|menjawab|mengerjakan|jawablah|for|answer)\s+(?:(?:menjawab|mengerjakan|the)\s+)?"
    # With no such word before them, the numbers must be several and must point at a text.
    rf"|(?:teks|bacaan|wacana|text)\W+(?={_QUESTIONS}\d+(?:{_TO}|{_AND}))"
    rf"|(?={_QUESTIONS}\d+(?:(?:{_TO}|{_AND}){_NO}?\d+){{1,9}}\W+(?:\w+\W+){{0,2}}?"
    r"(?:refer|based|relate|about|berdasar|didasar|mengacu|merujuk|berkait|berhubung|mengguna"
    rf"|gunakan|perhatikan|baca|cermati|read))){_NUMBERS}"
    r"|\b(?:untuk\s+(?:menjawab\s+)?|the\s+(?:next|following)\s+)"
    r"(?P<count>[2-9]|dua|tiga|empat|lima|two|three|four|five)\s+(?:soal|pertanyaan|questions)\b",
    re.IGNORECASE,
)
# `Soal 6–7` or `Teks 2 (no. 6–7)` is a range only at the head of what is known to be a passage.
_BARE_RANGE = re.compile(rf"(?:\W*|.{{1,60}}\(){_NUMBERS}(?=\W*\n)", re.IGNORECASE)
_NAMES_QUESTIONS = re.compile(r"(?:soal|pertanyaan|question|no|number)", re.IGNORECASE)
_BLANK = re.compile(r"\((\d{1,3})\)\s*(?:\.\.|…|__)|(?:\.\.|…|__)\s*\(?(\d{1,3})(?:\)|_)")
_COUNTS = {"dua": 2, "tiga": 3, "empat": 4, "lima": 5, "two": 2, "three": 3, "four": 4, "five": 5}
_CUE = re.compile(
    r"\W*(?:(?:baca|perhatikan|cermati|amati|simak)(?:lah)?|read|look\s+at)\s", re.IGNORECASE
)
_TEXT = r"(?:teks|bacaan|wacana|paragraf|cerita|puisi|pantun|kutipan|dialog|percakapan|tabel|data)"
_REFERS_BACK = re.compile(
    rf"\b{_TEXT}(?:\s\w+)?\s(?:tersebut|di\s?atas|itu|pertama|kedua|ketiga|terakhir)\b"
    r"|\b(?:berdasarkan|menurut|dalam|pada|isi)\s(?:teks|bacaan|wacana|cerita)\s*[,?.…]"
    r"|\bthe\s(?:text|passage|story|dialogue)\b",
    re.IGNORECASE,
)
_READING = re.compile(r"\b(?:teks|baca(?:an|lah)|wacana|cerita|text|passage)\b", re.IGNORECASE)
_ASKING_WORDS = {
    *("adalah", "yang", "untuk", "dengan", "dari", "pada", "dalam", "sebagai", "tersebut"),
    *("berikut", "merupakan", "apakah", "yaitu", "tepat", "benar", "what", "which", "does"),
}
_SHORTEST_PASSAGE = 100
_REACH = 4
"""How many questions may stand between two that use a passage with no stated range."""


@dataclass(slots=True)
class _Shared:
    text: str
    numbers: range | set[int]
    left: int
    """How many more questions get it whatever their numbers."""
    reading: str = ""
    """The text in lower case, if it is prose to be read rather than one question's data."""
    idle: int = 0


def names_its_questions(text: str) -> bool:
    return bool(_NAMES_QUESTIONS.search(text, 0, 400) and _RANGE.search(text[:400]))


def first_named(text: str) -> int | None:
    """The 2 of `untuk soal nomor 2–4`."""
    match = _RANGE.search(text[:400])
    return int(match["first"]) if match and match["first"] else None


def opens_passage(text: str) -> bool:
    return _CUE.match(text) is not None or names_its_questions(text)


def is_passage(text: str) -> bool:
    return len(text) >= _SHORTEST_PASSAGE or opens_passage(text) or bool(_BLANK.search(text))


def share_passages(found: list[Found]) -> list[Found]:
    """Passes on the passage that stands before a question, or within its stem."""
    shared: _Shared | None = None
    sheet = None
    for question in found:
        if not isinstance(question, RawQuestion) or question.verbatim:
            continue
        if question.place.sheet != sheet:
            shared, sheet = None, question.place.sheet
        number = question.place.number or ""
        value = int(number) if number.isdecimal() else None
        opening = question.stem.strip().rpartition("\n")[0]
        if question.passage and shared and _adds_to(shared, question.passage, value):
            question.passage = f"{shared.text}\n{question.passage}"
        elif question.passage:
            shared = _shared(question.passage, value, question.stem)
        elif names_its_questions(opening):
            shared = _shared(_before_own_data(opening), value, question.stem)
        elif shared and _is_named(shared, value):
            question.passage = shared.text
        elif len(opening) >= _SHORTEST_PASSAGE:
            shared = _shared(opening, value, question.stem)
        elif (
            shared
            and not shared.numbers
            and shared.idle < _REACH
            and _is_about(question.stem, shared)
        ):
            question.passage, shared.idle = shared.text, 0
        elif shared:
            shared.idle += 1
            # Past its range it is over, also for a later section that counts from 1 again.
            shared = None if value in (1, None) or _is_past(shared, value) else shared
        if question.passage and question.options and value and not question.stem.strip():
            question.stem = f"({value}) ...."
    return found


def _before_own_data(opening: str) -> str:
    """A second `Perhatikan …`, under the passage, opens what is only this question's."""
    lines = opening.split("\n")
    start = next((at for at, line in enumerate(lines) if names_its_questions(line)), 0)
    end = next((at for at in range(start + 2, len(lines)) if _CUE.search(lines[at], 0, 30)), None)
    return "\n".join(lines[:end])


def _adds_to(shared: _Shared, passage: str, number: int | None) -> bool:
    """A picture or a line above one question of a range does not end the range."""
    return number in shared.numbers and number != 1 and not names_its_questions(passage)


def _is_past(shared: _Shared, number: int | None) -> bool:
    numbers = shared.numbers
    if not numbers or number is None:
        return False
    return number > (numbers[-1] if isinstance(numbers, range) else max(numbers))


def _is_named(shared: _Shared, number: int | None) -> bool:
    if number == 1:
        return False
    shared.left -= 1
    return shared.left >= 0 or number in shared.numbers


def _is_about(stem: str, shared: _Shared) -> bool:
    """A bare question that points at a text, or that asks about a reading in its own words."""
    alone = (
        "\n" not in stem.strip() and len(stem) < 2 * _SHORTEST_PASSAGE and not TOKEN.search(stem)
    )
    # Whatever an earlier sentence of the same stem has introduced is what `tersebut` means.
    if not alone or re.search(r"[\w)][.!:”\"]\s+\w", stem):
        return False
    words = set(re.findall(r"[^\W\d]{4,}", stem.casefold())) - _ASKING_WORDS
    known = sum(word in shared.reading for word in words)
    return bool(_REFERS_BACK.search(stem)) or known >= max(2, len(words) / 2)


def _shared(text: str, number: int | None, stem: str) -> _Shared:
    match = _RANGE.search(text[:400]) or _RANGE.search(text[-400:]) or _BARE_RANGE.match(text[:400])
    if match is None:
        blanks = {int(before or after) for before, after in _BLANK.findall(text[:10_000])}
        if number in blanks:
            return _Shared(text, blanks, 0)
        is_reading = _READING.search(text[:100]) or _READING.search(stem[-200:])
        return _Shared(text, set(), 0, text[:10_000].casefold() if is_reading else "")
    if count := match.groupdict().get("count"):
        return _Shared(text, {0}, (_COUNTS.get(count.lower()) or int(count)) - 1)
    first = int(match["first"])
    others = {int(other) for other in re.findall(r"\d+", match["more"] or "")}
    numbers = range(first, int(match["last"]) + 1) if match["last"] else {first, *others}
    # A passage copied from another paper keeps that paper's numbers, but they still count right.
    return _Shared(text, numbers, 0) if number in numbers else _Shared(text, {0}, len(numbers) - 1)
