"""A spreadsheet's stored numbers as the text that the teacher saw, and its merged cells."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from datetime import datetime, timedelta
from fractions import Fraction
from functools import lru_cache

from curriculum.readers.limits import MAX_COLUMNS
from curriculum.readers.raw import DATED, DECIMAL, SPOILED
from curriculum.readers.tables.table import Row
from curriculum.text.dates import MONTHS

BUILT_IN_FORMATS = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{12: "# ?/?", 13: "# ??/??", 14: "dd/mm/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"},
    **dict.fromkeys((18, 19, 20, 21, 45, 46, 47), "h:mm"),
    **dict.fromkeys((22, *range(27, 37), *range(50, 59)), "dd/mm/yyyy"),
    **dict.fromkeys((37, 38, 41, 42), "#,##0"),
    **dict.fromkeys((39, 40, 43, 44), "#,##0.00"),
}

type Merge = tuple[int, int, int]
"""A merged cell's first and last row, from 1, and its first column, from 0."""

_PIECE = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]hms]*\]|\[Red\]|[_*].|([0#?][0#?,.]*)|(.)'
)


def shown(value: float, code: str, *, from_1904: bool = False) -> str:
    """`code` is the cell's number format: 0.25 was typed as 25%, 1/4 or 0,25."""
    before, digits, after, bare = _pieces(code)
    if re.search(r"[dmyhs]", bare):
        epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        in_range = 0 <= value < 2_900_000
        return dated(epoch + timedelta(days=value), bare) if in_range else f"{SPOILED}{value}"
    sign, value = "-" if value < 0 else "", abs(value)
    if "/" in bare:
        whole, part = divmod(Fraction(value).limit_denominator(999), 1)
        return sign + " ".join(str(piece) for piece in (whole, part) if piece) or "0"
    if not digits or "e" in bare:
        return f"{sign}{value:.15g}".replace(".", DECIMAL)
    value *= 100 if "%" in bare else 1
    integer, _, decimals = digits.partition(".")
    # A format may hide decimals, and two options that differ must not come to look the same.
    exact = f"{value:.12g}".partition(".")[2]
    places = max(decimals.count("0"), len(exact) if len(exact) <= 4 else len(decimals))
    text = f"{value:{',' if ',' in integer else ''}.{places}f}"
    text = text.zfill(integer.count("0") + (places and places + 1))
    return f"{sign}{before}{text.translate({44: '.', 46: DECIMAL})}{after}".strip()


@lru_cache(maxsize=256)
def _pieces(code: str) -> tuple[str, str, str, str]:
    """The text before and after a format's digits, the digits, and its unquoted signs."""
    before = digits = after = bare = ""
    for quoted, escaped, currency, number, sign in _PIECE.findall(re.sub("(?i)general", "", code)):
        if sign == ";":
            break
        bare += sign.lower()
        literal = quoted or escaped or currency or sign.replace("@", "")
        digits = digits or number
        before, after = (before, after + literal) if digits else (before + literal, after)
    return before, digits, after, bare.replace("rp", "")


def dated(moment: datetime, code: str) -> str:
    """Typing 1/2 or 3-4 gives a date in the present year; 17/8/1945 was meant as one."""
    if "d" not in code and "y" not in code and "mmm" not in code:
        return f"{SPOILED}{moment + timedelta(seconds=30):%H:%M}"
    whole = "d" in code and "y" in code and (moment.year < 2000 or "mmmm" in code)
    return f"{DATED if whole else SPOILED}{moment.day} {MONTHS[moment.month - 1]} {moment.year}"


def put(cells: list[str], column: int, text: str) -> None:
    if text and column < MAX_COLUMNS:
        cells += [""] * (column + 1 - len(cells))
        cells[column] = f"{cells[column]}\n{text}" if cells[column] else text


def fill_merged(rows: list[Row], merged: Iterable[Merge]) -> None:
    """A cell merged downwards is repeated in each of its rows."""
    numbers = [row.number or 0 for row in rows]
    filled_to: dict[int, int] = {}
    for top, bottom, left in sorted(merged):
        first = bisect_left(numbers, top)
        # Ranges cannot overlap, and a file in which they do must not take quadratic time.
        if numbers[first : first + 1] != [top] or top <= filled_to.get(left, 0):
            continue
        filled_to[left], text = bottom, rows[first].cell(left)
        for row in rows[first + 1 : bisect_right(numbers, bottom)]:
            put(row.cells, left, "" if row.cell(left) else text)
