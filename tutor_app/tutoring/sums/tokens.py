"""Typed mathematics as a list of numbers, letters and signs."""

import re
from itertools import pairwise

from curriculum.text.numbers import (
    GROUPED,
    NO_CENTS,
    RAISED_DIGITS,
    on_the_line,
    plain_signs,
    ungrouped,
)
from tutor_app.tutoring.sums.sum import NotUnderstood

_INDEXES = {"dua": "2", "tiga": "3", "empat": "4", "lima": "5"}
_SIGNS = str.maketrans("—÷[]{}", "-:()()")

_WORDS = {
    **dict.fromkeys(["tambah", "ditambah", "ditambahkan", "plus"], "+"),
    # Unlike "minus", these cannot begin a sum: "berapa kurang 3" has lost its first number.
    **dict.fromkeys(["kurang", "kurangi", "dikurang", "dikurangi"], "−"),
    **dict.fromkeys(["minus", "negatif"], "-"),
    **dict.fromkeys(["kali", "dikali", "dikalikan"], "×"),
    **dict.fromkeys(["bagi", "dibagi"], ":"),
    **dict.fromkeys(["pangkat", "dipangkatkan"], "^"),
    **dict.fromkeys(["kuadrat", "dikuadratkan"], "^ 2"),
    **dict.fromkeys(["akar", "sqrt"], "√2"),
    **dict.fromkeys(["rp", "rupiah"], ""),
    "persen": "%",
    "per": "/",
    "dari": "dari",
}
SUM_WORDS = frozenset({*_WORDS, *_INDEXES})

# Only these run together as a product, so that "cm" and "di" stay words. e and i are constants.
_LETTERS = re.compile(r"[a-df-hj-np-z]|a?b?c?|x?y?z?|p?q?r?|mn|ba|yx")
_TOKEN = re.compile(rf"#\d+|\d+ \d+/\d+(?![.,]?\d)|{GROUPED}|\d+(?:[.,]\d+)?|[a-z]+|\S", re.ASCII)

_AFTER_A_NUMBER = r"(?<=[\d)%])"
_CROSS = re.compile(rf"{_AFTER_A_NUMBER}(?: ?x ?(?=[\d(#]|rp)| x ?(?=-\d))")
_SPACED_CROSS = re.compile(rf"{_AFTER_A_NUMBER} x (?=[\d(#])")


def tokens(text: str) -> list[str]:
    """For text in lower case. A root is `√` and its index, and a number has a decimal comma."""
    found: list[str] = []
    for token in _TOKEN.findall(_with_crosses(_in_signs(text))):
        if token in _WORDS:
            found += _WORDS[token].split()
        elif re.fullmatch(r"#[2-9]|#[1-9][0-9]+", token):
            found.append("√" + token[1:])
        elif re.match(r"(?!0[0-9])[0-9]", token):
            found.append(ungrouped(token))
        elif _LETTERS.fullmatch(token) or token in "+-×:/^%()":
            found += token
        else:
            raise NotUnderstood
    if any(name in "fgh" and after == "(" for name, after in pairwise(found)):
        raise NotUnderstood
    return found


def _in_signs(text: str) -> str:
    """A root becomes `#` and its index for now, to keep the index apart from the numbers."""
    # Lowered, the 2 of x₂ or 101₂ would pass for a factor or a digit.
    if re.search("[#₀-ₜ]", text):
        raise NotUnderstood
    text = plain_signs(" ".join(text.split()).replace("**", "^")).translate(_SIGNS)
    text = re.sub(r"(?<![\w)])([³⁴⁵⁶⁷⁸⁹]|¹[⁰¹²])√", lambda m: f"#{on_the_line(m[1])} ", text)
    text = re.sub(f"[{RAISED_DIGITS}⁻]+", lambda m: f"^({on_the_line(m[0])})", text)
    text = re.sub(f"(?<=pangkat )(?:{'|'.join(_INDEXES)})", lambda m: _INDEXES[m[0]], text)
    text = re.sub(r"akar pangkat (\d+)(?: dari)?", r"#\1 ", text)
    text = re.sub(r"akar kubik(?: dari)?|∛", "#3 ", text).replace("∜", "#4 ")
    text = re.sub(r"akar(?: kuadrat)?(?: dari)?|√", "#2 ", text)
    text = re.sub(r"(?:(?<=kali)|(?<=bagi)|(?<=tambah)|(?<=kurangi)) (?:dengan|sama)\b", "", text)
    text = " ".join(re.sub(rf"(?<=rp)\.|{NO_CENTS}", "", text).split())
    # Among fractions, a slash with room around it is the main division: 1/2 / 3/4.
    return text.replace(" / ", " : ") if re.search(r"\d/\d", text) else text


def _with_crosses(text: str) -> str:
    """An x between numbers is a times sign, unless the sum has letters elsewhere."""
    crossed = _CROSS.sub(" × ", text)
    if all(word in _WORDS for word in re.findall("[a-z]+", crossed)):
        return crossed
    # Pasting from a paper flattens x² to x2.
    return re.sub(r"(?<![a-z])([a-z])([23])(?![\d.,])", r"\1^\2", _SPACED_CROSS.sub(" × ", text))
