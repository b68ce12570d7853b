"""A text as a row of terms: words, signs, and amounts however they are written."""

import math
import re
from dataclasses import dataclass

from curriculum.text.numbers import FIGURE, NO_CENTS, RAISED_DIGITS, figure_value, on_the_line
from curriculum.text.words import fold


@dataclass(frozen=True, slots=True)
class Amount:
    """0,5 and ½ and setengah are one amount, and so are 2 kg and 2.000 gram."""

    number: float
    unit: str = ""
    """The base unit, such as `g` for kilograms."""
    scale: float = 1
    spelled: bool = False

    @property
    def bare(self) -> bool:
        return not self.unit and self.scale == 1

    def same_number(self, other: "Amount") -> bool:
        return _close(self.number, other.number)

    def same_size(self, other: "Amount") -> bool:
        return self.unit == other.unit and _close(
            self.number * self.scale, other.number * other.scale
        )


type Term = str | Amount

_DIGITS = {
    word: value
    for value, word in enumerate(
        ("nol", "satu", "dua", "tiga", "empat", "lima", "enam", "tujuh", "delapan", "sembilan")
    )
}
_SMALL_STEPS = {"puluh": 10, "ratus": 100}
_LARGE_STEPS = {"ribu": 1e3, "juta": 1e6, "miliar": 1e9, "milyar": 1e9, "triliun": 1e12}
_STEPS = ("belas", *_SMALL_STEPS, *_LARGE_STEPS)
_PARTS = {"dua": 2, "tiga": 3, "empat": 4, "lima": 5, "enam": 6, "delapan": 8, "sepuluh": 10}
_WHOLE_WORDS: dict[str, float] = {
    "pertama": 1,
    "setengah": 0.5,
    "separuh": 0.5,
    **{f"ke{word}": value for word, value in _DIGITS.items() if value > 1},
    **{f"seper{word}": 1 / value for word, value in _PARTS.items()},
    **{"i": 1, "ii": 2, "iii": 3, "iv": 4, "vi": 6, "vii": 7, "viii": 8, "ix": 9},
}
_FIRST_WORDS = frozenset({*_DIGITS, *(f"se{step}" for step in _STEPS)})
NUMBER_WORDS = _FIRST_WORDS | {*_STEPS, *_WHOLE_WORDS}

_METRIC = {
    "m": "meter", "g": "gram", "l": "liter", "n": "newton", "j": "joule", "w": "watt",
    "v": "volt", "a": "ampere", "pa": "pascal", "hz": "hertz", "kal": "kalori", "ω": "ohm",
    "wh": "wattjam",
}  # fmt: skip
_METRIC_PREFIXES = {("", ""): 1, ("k", "kilo"): 1e3, ("c", "senti"): 1e-2, ("m", "mili"): 1e-3}
_UNITS: dict[str, tuple[str, float]] = {
    **{
        name: (symbol, scale)
        for symbol, word in _METRIC.items()
        for (short, long), scale in _METRIC_PREFIXES.items()
        for name in (short + symbol, long + word)
    },
    **{name: (name, 1) for name in ("mol", "atm", "hari", "bulan", "tahun", "kali")},
    **dict.fromkeys(("s", "sekon", "detik"), ("s", 1)),
    **dict.fromkeys(("°", "derajat"), ("°", 1)),
    **dict.fromkeys(("%", "persen"), ("", 0.01)),
    **{"menit": ("s", 60), "jam": ("s", 3600), "ton": ("g", 1e6), "rupiah": ("rp", 1)},
}
_LEAD_WORDS = ("rp", "minus", "negatif")
_POWER_WORDS = {"persegi": 2, "kuadrat": 2, "kubik": 3}
_UNIT_TAILS = {("°", "c"), ("°", "celsius"), ("°", "celcius"), ("kali", "lipat")}
_POWER_SIGNS = {"²": 2, "2": 2, "³": 3, "3": 3}

_FIGURE = re.compile(
    rf"(?P<minus>(?<![\w)])-)?{FIGURE}(?: ?[×x] ?10(?P<tens>⁻?[{RAISED_DIGITS}]{{1,2}}))?"
)
_TOKEN = re.compile(rf"rp(?=\d)|[^\W\d_]\w*|{_FIGURE.pattern}|[-+×÷/=<>≤≥√%°→⁻.,;:?!()\n]")
_JOINER = re.compile(rf"(?<=\brp)\.|(?<=\bke)-|(?<=\d){NO_CENTS}")


def is_unit(word: str) -> bool:
    """For a word in lower case, such as `km`, `jam` or `m³`."""
    return bool(_simple_unit([word], 0)[0])


def terms(text: str) -> list[Term]:
    tokens = [token[0] for token in _TOKEN.finditer(_JOINER.sub(" ", fold(text)))]
    found: list[Term] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        is_word = token.isalpha() and token not in NUMBER_WORDS
        amount, after = (None, at) if is_word else _amount(tokens, at)
        if amount and found and found[-1] in _LEAD_WORDS:
            found.pop()
        found.append(amount or token)
        at = after if amount else at + 1
    return found


def _amount(tokens: list[str], start: int) -> tuple[Amount | None, int]:
    """The amount that begins at `start`, if one does, and the index after it."""
    first, at = tokens[start], start + 1
    if figure := _FIGURE.fullmatch(first):
        number = _figure(figure)
        if step := _LARGE_STEPS.get(_token(tokens, at)):
            number, at = number * step, at + 1
    elif first in _WHOLE_WORDS:
        number = _WHOLE_WORDS[first]
    elif first in _FIRST_WORDS:
        number, at = _spelled(tokens, start)
    else:
        return None, start
    before = tokens[start - 1] if start else ""
    unit, scale, at = ("rp", 1, at) if before == "rp" else _unit(tokens, at)
    sign = -1 if before in ("minus", "negatif") else 1
    return Amount(sign * number, unit, scale, spelled=figure is None), at


def _figure(figure: re.Match[str]) -> float:
    number = float(figure_value(figure))
    if figure["tens"]:
        number *= 10.0 ** int(on_the_line(figure["tens"]))
    return -number if figure["minus"] else number


def _spelled(tokens: list[str], at: int) -> tuple[float, int]:
    """Seratus dua puluh lima, nol koma lima, tiga perempat, dua setengah."""
    number, at = _spelled_whole(tokens, at)
    word, following = _token(tokens, at), _token(tokens, at + 1)
    if word == "setengah":
        return number + 0.5, at + 1
    if word.startswith("per") and word[3:] in _PARTS:
        return number / _PARTS[word[3:]], at + 1
    if word == "per" and following in _PARTS:
        return number / _PARTS[following], at + 2
    place = 0.1
    if word == "koma":
        at += 1
        while (digit := _DIGITS.get(_token(tokens, at))) is not None:
            number, place, at = number + digit * place, place / 10, at + 1
    return number, at


def _spelled_whole(tokens: list[str], at: int) -> tuple[float, int]:
    total, group, digit = 0.0, 0.0, None
    while word := _token(tokens, at):
        if digit is None and word.startswith("se") and word[2:] in _STEPS:
            digit, word = 1, word[2:]
        if digit is None and word in _DIGITS:
            digit = _DIGITS[word]
        elif digit and word == "belas":
            group, digit = group + 10 + digit, None
        elif digit and word in _SMALL_STEPS:
            group, digit = group + digit * _SMALL_STEPS[word], None
        elif word in _LARGE_STEPS:
            total, group, digit = total + (group + (digit or 0)) * _LARGE_STEPS[word], 0, None
        else:
            break
        at += 1
    return total + group + (digit or 0), at


def _unit(tokens: list[str], at: int) -> tuple[str, float, int]:
    unit, scale, after = _simple_unit(tokens, at)
    if unit and _token(tokens, after) in ("/", "per"):
        divisor, divisor_scale, end = _simple_unit(tokens, after + 1)
        if divisor:
            return f"{unit}/{divisor}", scale / divisor_scale, end
    return unit, scale, after


def _simple_unit(tokens: list[str], at: int) -> tuple[str, float, int]:
    name, following = _token(tokens, at), _token(tokens, at + 1)
    power = _POWER_SIGNS.get(name[-1:], 1)
    name = name[:-1] if power > 1 else name.removesuffix("nya")
    if name not in _UNITS:
        return "", 1, at
    unit, scale = _UNITS[name]
    if following in _POWER_WORDS or (unit, following) in _UNIT_TAILS:
        power, at = _POWER_WORDS.get(following, power), at + 1
    if (unit, power) == ("m", 3):
        return "l", 1e3 * scale**3, at + 1
    return unit if power == 1 else f"{unit}{power}", scale**power, at + 1


def _token(tokens: list[str], at: int) -> str:
    return tokens[at] if at < len(tokens) else ""


def _close(first: float, second: float) -> bool:
    """0,33 is as near to a third as a school writes it."""
    rounded = abs(first) >= 0.1 and (round(first, 2) == second or round(second, 2) == first)
    return rounded or math.isclose(first, second)
