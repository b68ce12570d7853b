"""A paper's keys typed in one go, as `ABCAB`, `a, b, c` or `1.A 2.B`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from curriculum.items.item import Item
from curriculum.problems import Refusal
from curriculum.readers.keys import letter_of, quoted
from curriculum.text.language import Text
from tutor_app.authoring.review.numbers import numbers_of
from tutor_app.authoring.review.rows import Row

_WORDS = re.compile(r"\b(?:kunci|jawaban|answers?|keys?|nomor|no)\b")
_RUN = re.compile(r"(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?|([^\W\d_]+|\?)")
_SKIP = "?"
_NOTHING = Text("Ketik kuncinya dahulu, misalnya ABCAB.", "Type the keys first, such as ABCAB.")


def choices_in(rows: Sequence[Row]) -> list[int]:
    """The places of the rows whose key is one letter."""
    return [
        at
        for at, row in enumerate(rows)
        if isinstance(row.record, Item) and isinstance(row.record.key, int)
    ]


def with_keys(typed: str, rows: Sequence[Row]) -> dict[int, Row]:
    """The rows that the typed keys are for, by their places. Any doubt refuses them all."""
    choices = set(choices_in(rows))
    numbers = {number: at for number, at in numbers_of(rows, Item).items() if at in choices}
    runs = _runs(typed)
    if len(runs) == 1 and runs[0][0] is None:
        keys = _in_order(runs[0][1], numbers, rows)
    else:
        keys = _numbered(runs, numbers)
    return {
        numbers[number]: _keyed(rows[numbers[number]], number, letter)
        for number, letter in keys
        if letter != _SKIP
    }


def _runs(typed: str) -> list[tuple[int | None, str]]:
    """Each stretch of letters, with the number that stands before it."""
    runs: list[tuple[int | None, str]] = []
    lasts: dict[int, int] = {}
    text = _WORDS.sub(" ", unicodedata.normalize("NFKC", typed).casefold())
    for first, last, letters in _RUN.findall(text):
        if first:
            lasts |= {len(runs): int(last)} if last else {}
            runs.append((int(first), ""))
        elif not re.fullmatch(r"[a-e?]+", letters):
            word = quoted(letters.upper())
            raise Refusal(
                Text(
                    f"{word} bukan kunci. Pakai huruf A sampai E.",
                    f"{word} is no key. Use the letters A to E.",
                )
            )
        else:
            number, earlier = runs.pop() if runs else (None, "")
            runs.append((number, earlier + letters))
    if not runs:
        raise Refusal(_NOTHING)
    for at, last in lasts.items():
        first, letters = runs[at]
        if len(letters) != (wanted := last - (first or 0) + 1):
            raise _wrong_count(len(letters), wanted, f" ({first}–{last})")
    return runs


def _in_order(
    letters: str, numbers: Mapping[int, int], rows: Sequence[Row]
) -> list[tuple[int, str]]:
    """One for every question, or one for each that lacks a key."""
    lacking = [number for number, at in numbers.items() if rows[at].lacks_key]
    for wanted in (list(numbers), lacking):
        if len(letters) == len(wanted):
            return list(zip(wanted, letters, strict=True))
    if len(letters) == max(numbers, default=0):
        # Her list also has a key for each question that could not be read.
        return [(number, letters[number - 1]) for number in numbers]
    raise _wrong_count(len(letters), len(numbers), "")


def _numbered(
    runs: Sequence[tuple[int | None, str]], numbers: Mapping[int, int]
) -> list[tuple[int, str]]:
    """`6. ABC` gives the keys of 6, 7 and 8."""
    keys: list[tuple[int, str]] = []
    for first, letters in runs:
        if first is None or not letters:
            raise Refusal(
                Text(
                    f"{quoted(letters.upper() or str(first))} tidak berpasangan. Tulis nomor, lalu "
                    "hurufnya: 1.A 2.B",
                    f"{quoted(letters.upper() or str(first))} has no partner. Write the number, "
                    "then its letter: 1.A 2.B",
                )
            )
        keys += enumerate(letters, start=first)
    for number, times in Counter(number for number, _ in keys).items():
        if times > 1:
            raise Refusal(Text(f"Nomor {number} diberi dua kunci.", f"{number} has two keys."))
        if number not in numbers:
            raise Refusal(
                Text(
                    f"Tidak ada soal pilihan ganda nomor {number} yang terbaca. Hapus kunci itu.",
                    f"No multiple-choice question {number} was read. Take that key out.",
                )
            )
    return keys


def _keyed(row: Row, number: int, letter: str) -> Row:
    item = row.item
    if (index := ord(letter) - ord("a")) < len(item.options):
        return row.keyed(index)
    last = letter_of(len(item.options) - 1)
    raise Refusal(
        Text(
            f"Kunci nomor {number} adalah {letter.upper()}, tetapi pilihannya hanya sampai {last}.",
            f"The key of {number} is {letter.upper()}, but its options end at {last}.",
        )
    )


def _wrong_count(typed: int, wanted: int, where: str) -> Refusal:
    return Refusal(
        Text(
            f"Ada {typed} kunci untuk {wanted} soal{where}. Hitung lagi, atau beri nomor: 1.A 2.B",
            f"There are {typed} keys for {wanted} questions{where}. Count again, or number them: "
            "1.A 2.B",
        )
    )
