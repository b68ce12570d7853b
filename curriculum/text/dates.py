"""A date as people in Indonesia write it, with the day first."""

import re
import unicodedata
from contextlib import suppress
from datetime import date

from curriculum.text.language import Text

MONTHS = (
    *("Januari", "Februari", "Maret", "April", "Mei", "Juni", "Juli"),
    *("Agustus", "September", "Oktober", "November", "Desember"),
)
_IN_ENGLISH = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NUMBERS = {"peb": 2, "agt": 8, "ags": 8, "nop": 11} | {
    name[:3].lower(): number
    for names in (MONTHS, _IN_ENGLISH)
    for number, name in enumerate(names, start=1)
}
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})\W+(?P<month>\d\d?)\W+(?P<day>\d\d?)")
_DAY_FIRST = re.compile(
    r"(?:[a-z']+\W+)?(?P<day>\d\d?)(?:\W+|(?=[a-z]))(?P<month>\d\d?|[a-z]+)"
    r"(?:\W+(?P<year>\d\d|\d{4}))?\.?"
)


def read_date(written: str, today: date) -> date | None:
    """15/1/2027, 2027-01-15 or "Jumat, 15 Januari". Without a year, it is the nearest such day."""
    text = unicodedata.normalize("NFKC", written).strip().lower()
    if not (found := _YEAR_FIRST.fullmatch(text) or _DAY_FIRST.fullmatch(text)):
        return None
    year, month, day = found.group("year", "month", "day")
    number = int(month) if month.isdigit() else _NUMBERS.get(month[:3], 0)
    years = [today.year - 1, today.year, today.year + 1]
    if year:
        years = [int(year) if len(year) == 4 else 2000 + int(year)]
    dates = []
    for each in years:
        with suppress(ValueError):
            dates.append(date(each, number, int(day)))
    return min(dates, key=lambda one: abs(one - today), default=None)


def date_text(day: date) -> Text:
    """15 Jan 2027."""
    return Text(
        *(f"{day.day} {names[day.month - 1][:3]} {day.year}" for names in (MONTHS, _IN_ENGLISH))
    )
