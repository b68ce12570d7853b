"""Numbers and notation as Indonesian schools write them, for marking, checks, search and sums."""

import re
import unicodedata
from fractions import Fraction

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SUPERSCRIPTS = dict(
    zip(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyz",
        f"{RAISED_DIGITS}⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)

GROUPED = r"[1-9]\d{0,2}(?:\.\d{3}){1,30}(?!\d)(?:,\d{1,99})?"
"""Digits with points between their thousands: 12.500 and 1.250,75."""
# The lengths are bounded so that every figure fits a float.
FIGURE = rf"""(?x:
    (?:(?P<whole>\d{{1,15}})\ +)?(?P<above>\d{{1,15}})/(?P<below>[1-9]\d{{0,15}})(?![.,]?\d)
  | (?P<decimal>{GROUPED}|(?<!\d,)\d{{1,99}}[.,]\d{{1,99}}(?!,?\d)|\d{{1,99}})
)"""
"""A number without its sign: 7, 0,5, 0.5, 12.500, 3/4 or 2 1/2. In 1,2,3 the commas part a list."""
NO_CENTS = r",-+(?![\d(])"
"""The ending of Rp3.000,-."""
UP_TO = r"(?:[-–—]|s\.?/?d\.?|sampai|hingga|to)"
"""What stands between the ends of a range: 1-5, 1 s.d. 5 or 1 sampai 5."""

_GROUPED = re.compile(GROUPED)
_RAISE = str.maketrans(SUPERSCRIPTS)
_LEVEL = str.maketrans(
    {small: sign for table in (SUPERSCRIPTS, SUBSCRIPTS) for sign, small in reversed(table.items())}
)
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("−–‐‑", "-")
    | dict.fromkeys("*·⋅∙", "×")
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
    | {"⁄": "/"}
    | {small: small.translate(_LEVEL) for small in SUBSCRIPTS.values()}
    | {
        sign: " " + unicodedata.normalize("NFKC", sign).replace("⁄", "/")
        for sign in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
    }
)


def plain_signs(text: str) -> str:
    """One minus, one times sign and one fraction bar. H₂O becomes H2O, and 2½ becomes 2 1/2."""
    return text.replace("*", "×") if text.isascii() else text.translate(_PLAIN_SIGNS)


def superscript(text: str) -> str:
    return text.translate(_RAISE)


def on_the_line(text: str) -> str:
    """Raised and lowered characters as ordinary ones."""
    return text.translate(_LEVEL)


def ungrouped(digits: str) -> str:
    """With no thousands points, and a comma before any decimals: 1.250 is 1250, 1.25 is 1,25."""
    return digits.replace(".", "" if _GROUPED.fullmatch(digits) else ",")


def whole(mark: float) -> int:
    """A half goes up, as at school. Python's own `round` takes 74.5 down."""
    return int(round(mark, 6) + 0.5)


def percent(share: float) -> str:
    """A share of 1, rounded as a mark is: 0.125 is 13%, where the format `.0%` gives 12%."""
    return f"{whole(100 * share)}%"


def decimal_value(digits: str) -> Fraction:
    return Fraction(ungrouped(digits).replace(",", "."))


def figure_value(figure: re.Match[str]) -> Fraction:
    """Of a match of a pattern that holds `FIGURE`."""
    if figure["below"]:
        return int(figure["whole"] or 0) + Fraction(int(figure["above"]), int(figure["below"]))
    return decimal_value(figure["decimal"])
