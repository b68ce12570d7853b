"""A class's name as people write it: 9A, IX-A and "kelas 9 a" are one class."""

import re
import unicodedata
from functools import lru_cache

from curriculum.text.terminal import visible

LAST_YEAR = 12

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_WORDS = (
    *("SATU", "DUA", "TIGA", "EMPAT", "LIMA", "ENAM"),
    *("TUJUH", "DELAPAN", "SEMBILAN", "SEPULUH", "SEBELAS", "DUABELAS"),
)
_YEARS = {
    spelling: year
    for year, spellings in enumerate(zip(_NUMERALS, _WORDS, strict=True), start=1)
    for spelling in (str(year), *spellings)
}
_LABEL = re.compile(r"^\W*(?:KELAS|KLS|ROMBEL|CLASS|GRADE)")
_PART = re.compile(r"\d+|[^\W\d_]+")
# Only the years of secondary school, and a known group: "Ibnu Sina" and "Vega" are no numerals.
_JOINED = re.compile(r"(VIII|VII|IX|XII|XI|X)([A-Z]|M?IPA|IPS|MIA|IIS|TKJ|RPL)")


@lru_cache(maxsize=1024)
def class_name(written: str) -> str:
    """One spelling for each class: 9A, 10 IPA 2, 7.1, or a name that has no year."""
    return _spelt(*_parsed(written)) or visible(written)


def year_of(written: str) -> int | None:
    return _parsed(written)[0]


def next_class(written: str) -> str | None:
    """The same group a year later. None if it has no year, or is in the last."""
    year, group = _parsed(written)
    return _spelt(year + 1, group) if year and year < LAST_YEAR else None


def class_order(written: str) -> tuple[int, list[str]]:
    """9A comes before 10A, and 7.2 before 7.10."""
    year, group = _parsed(written)
    return year or LAST_YEAR + 1, [part.zfill(4) if part.isdigit() else part for part in group]


def _parsed(written: str) -> tuple[int | None, list[str]]:
    text = _LABEL.sub("", unicodedata.normalize("NFKC", visible(written)).upper())
    text = text.replace("DUA BELAS", "DUABELAS")
    parts = [part.lstrip("0") or "0" for part in _PART.findall(text)]
    if parts and parts[0] not in _YEARS and (joined := _JOINED.fullmatch(parts[0])):
        parts[:1] = joined.groups()
    return (_YEARS[parts[0]], parts[1:]) if parts and parts[0] in _YEARS else (None, parts)


def _spelt(year: int | None, group: list[str]) -> str:
    rest = " ".join(group)
    if year is None:
        return rest
    gap = "." if rest[:1].isdigit() else " " if len(rest) > 1 else ""
    return f"{year}{gap}{rest}"
