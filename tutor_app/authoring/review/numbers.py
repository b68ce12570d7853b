"""The numbers by which a teacher names a review's rows, alone or as a range."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.numbers import UP_TO
from tutor_app.authoring.review.rows import Row

_RANGE = re.compile(rf"(\d{{1,6}})\.?(?:\s*{UP_TO}\s*(\d{{1,6}}))?")
_FILLER = re.compile(r"(?:[\s,;.]|soal|materi|nomor|no|dan|and)*+")
_HOW = Text("Tulis nomornya seperti 1-10, atau 1-5, 8.", "Write numbers like 1-10, or 1-5, 8.")


def numbers_of(rows: Sequence[Row], kind: type[Item | Note]) -> dict[int, int]:
    """Each row's place by its number: the paper's, or where those repeat, a count from 1."""
    places = [at for at, row in enumerate(rows) if isinstance(row.record, kind)]
    printed = [rows[at].place.number or "" for at in places]
    if all(map(str.isdecimal, printed)) and len(set(map(int, printed))) == len(printed):
        return dict(zip(map(int, printed), places, strict=True))
    return dict(enumerate(places, start=1))


def places_in(typed: str, numbers: Mapping[int, int]) -> list[int]:
    """Of the rows that `1-10, 12` names. A range may span a question that could not be read."""
    text = unicodedata.normalize("NFKC", typed).casefold()
    ranges = [(int(first), int(last or first)) for first, last in _RANGE.findall(text)]
    if not ranges or not _FILLER.fullmatch(_RANGE.sub(" ", text)):
        raise Refusal(_HOW)
    places = set[int]()
    for first, last in ranges:
        found = {at for number, at in numbers.items() if first <= number <= last}
        if not found or last > max(numbers):
            named = f"{first}-{last}" if first != last else first
            there = f"{min(numbers)}-{max(numbers)}"
            raise Refusal(
                Text(
                    f"Nomor {named} tidak cocok. Yang terbaca adalah nomor {there}.",
                    f"{named} does not fit. The numbers that were read are {there}.",
                )
            )
        places |= found
    return sorted(places)
