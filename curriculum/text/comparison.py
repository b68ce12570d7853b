"""Whether two short texts say the same, however their case, spacing and numbers are typed."""

import re
import unicodedata
from fractions import Fraction

from curriculum.text.numbers import (
    FIGURE,
    NO_CENTS,
    SUPERSCRIPTS,
    figure_value,
    on_the_line,
    plain_signs,
    ungrouped,
)

_QUANTITY = re.compile(rf"(?:rp\.?\s*)?(?P<sign>[-+]?)\s*{FIGURE}\s*(?P<unit>(?:[^\W\d]|[%°]).*)?")
_ENDING = re.compile(rf"(?<=\d){NO_CENTS}|\.$")
_FRACTION_BAR = re.compile(r"(?<=\d)\s*/\s*(?=\d)")

# A student may leave out a unit, but not the x of 2x, the π of 2π or the juta of 2 juta.
_UNIT = re.compile(
    r"(?!ribu|juta|mil[iy]ar|triliun|(?:[xyz]+|a?b?c?|p?q?r?)[23]?$)(?:[a-z][a-z/ ]+[23]?|[ms][23])"
    r"|[msglnjwv]|°[cf]?"
)
_SURD_AND_UNIT = re.compile(r"([-\d ,./×()]*[√π^][-\d ,./×()√π^]*) (\D.*)")

_QUOTES = str.maketrans(dict.fromkeys("‘’ʼʻʾʿ′`´", "'") | dict.fromkeys("“”″", '"'))
_RAISED = re.compile(f"[{''.join(SUPERSCRIPTS.values())}]+")
_ACCENTED = re.compile("[À-žḀ-ỿ]")
# What a keyboard lacks, from each way in which it is typed to one spelling, in this order.
_TYPED_AS = [
    (re.compile(typed, re.IGNORECASE), sign)
    for typed, sign in (
        (r" ?(?:\^|××|\bpangkat\b) ?", "^"),
        (r"\^[({](-?(?:\d+|[a-z])|\d?[-+])[)}]", r"^\1"),
        (r"(?<=[a-z\d)])[ ^](\d?[-+])$", r"\1"),  # an ion's charge
        (r"(?<![a-z])([kcdm]?m|s)\^([23])(?!\d)", r"\1\2"),
        (r"(?<=[a-z])_(?=\d)", ""),
        (r"(?<![a-z])(?:akar|sqrt) ?(?=[\d(])", "√"),
        (r"√\((\d+|[a-z])\)", r"√\1"),
        (r"(?<=\d) ?x ?(?=\d)", "×"),
        (r"(?<![a-z])pi(?![a-z])", "π"),
        (r"(?<=\d) ?(?:derajat\b|[º˚]) ?", "°"),
        (r"(?<=\d) ?°? ?c(?:el[cs]ius)$|(?<=\d) c$", "°C"),
        (r"(?<=\d) ?persen$", "%"),
        (r"^(?:rp\.? ?)?([\d.,]+) ?rupiah$", r"Rp\1"),
        ("<=", "≤"),
        (">=", "≥"),
        ("->", "→"),
        ("÷", ":"),
    )
]
_DIGITS = re.compile(r"\d+(?:[.,]\d+)+")

_CAPITALISED = re.compile(r"(?<![^\W\d])[a-z]*+[^\W\d]+")


def same_answer(given: str, key: str) -> bool:
    """Case, spacing, the way a number is written (0,5 or 1/2) and a keyboard's limits (H2O for
    H₂O, x^2 for x², e for é) do not count.
    """
    if not _ACCENTED.search(given := unicodedata.normalize("NFC", given)):
        key = _ACCENTED.sub(_without_accent, unicodedata.normalize("NFC", key))
    given, key = _as_typed(given), _as_typed(key)
    given_quantity, key_quantity = quantity(given), quantity(key)
    if given_quantity is None or key_quantity is None:
        measured = _SURD_AND_UNIT.fullmatch(key)
        keys = [key, measured[1]] if measured and _UNIT.fullmatch(measured[2].lower()) else [key]
        return _spelling(given) in map(_spelling, keys)
    (given_number, given_unit), (number, unit) = given_quantity, key_quantity
    unit_left_out = not given_unit and bool(_UNIT.fullmatch(unit))
    return given_number == number and (unit_left_out or _unit(given_unit) == _unit(unit))


def comparable(text: str) -> str:
    """The text without its case and spacing, except where either of them carries the meaning.

    A space between digits does (2 1/2 is not 21/2), and so does the case of a genotype (Aa, aa).
    """
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(without_case(text).split()))


def without_case(text: str) -> str:
    """A word whose letters come in pairs is taken for a genotype, and keeps its capitals."""
    return _CAPITALISED.sub(_folded, unicodedata.normalize("NFC", text))


def _folded(word: re.Match[str]) -> str:
    folded = word[0].casefold()
    return word[0] if folded[::2] == folded[1::2] else folded


def quantity(answer: str) -> tuple[Fraction, str] | None:
    """The number and its unit in lower case, if that is all that the text is."""
    found = _QUANTITY.fullmatch(_FRACTION_BAR.sub("/", _tidy(answer)).casefold())
    if found is None:
        return None
    number = figure_value(found)
    return -number if found["sign"] == "-" else number, found["unit"] or ""


def _tidy(answer: str) -> str:
    return _ENDING.sub("", " ".join(plain_signs(answer).split())).strip()


def _as_typed(answer: str) -> str:
    text = _RAISED.sub(lambda power: f"^({on_the_line(power[0])})", _tidy(answer))
    text = text.translate(_QUOTES)
    for typed, sign in _TYPED_AS:
        text = typed.sub(sign, text)
    return text


def _without_accent(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFD", letter[0])[0]


def _spelling(text: str) -> str:
    """Within brackets a comma may part coordinates, so there it is not the same as a point."""
    return comparable(text if "(" in text else _DIGITS.sub(lambda n: ungrouped(n[0]), text))


def _unit(unit: str) -> str:
    return re.sub(r"[\s^]", "", unicodedata.normalize("NFKC", unit))
