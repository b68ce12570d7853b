"""What a teacher chooses about a report: what it covers, and how marks are given."""

import re
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from curriculum.items.subjects import subject_name
from curriculum.problems import Refusal
from curriculum.text.class_names import class_name
from curriculum.text.dates import date_text, read_date
from curriculum.text.language import Text


class Counted(StrEnum):
    """Which of a student's tries gives the mark."""

    FIRST = "first"
    BEST = "best"
    LATEST = "latest"


COUNTED = {
    Counted.FIRST: Text("pertama", "first"),
    Counted.BEST: Text("terbaik", "best"),
    Counted.LATEST: Text("terakhir", "latest"),
}


@dataclass(frozen=True, slots=True)
class Grading:
    counted: Counted = Counted.BEST
    pass_mark: int = 75
    """The teacher's KKTP, from 0 to 100."""

    @property
    def text(self) -> Text:
        counted = COUNTED[self.counted]
        return Text(
            f"Nilai 0–100 dari percobaan {counted.id}. KKTP {self.pass_mark}.",
            f"Marks from 0 to 100, by the {counted.en} try. Pass mark {self.pass_mark}.",
        )


@dataclass(frozen=True, slots=True)
class Period:
    """Both ends belong to it, and either may be open."""

    since: date | None = None
    until: date | None = None

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    def __contains__(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)

    def __str__(self) -> str:
        ends = (Text("dari", "from"), self.since), (Text("sampai", "until"), self.until)
        return " ".join(f"{word} {date_text(day)}" for word, day in ends if day)


@dataclass(frozen=True, slots=True)
class Options:
    classes: tuple[str, ...] = ()
    """As people write them. A year alone means all its classes, and none means the school."""
    subject: str = ""
    own_packs: bool = False
    period: Period = field(default_factory=Period)
    grading: Grading = field(default_factory=Grading)
    marks_only: bool = False

    @property
    def limits(self) -> str:
        """Empty for a report of everything."""
        classes = ", ".join(map(class_name, self.classes))
        parts = (
            classes and Text(f"kelas {classes}", f"class {classes}"),
            subject_name(self.subject),
            self.own_packs and Text("paket dan tugas sendiri", "own packs and assignments"),
            self.period,
        )
        limits = "; ".join(str(part) for part in parts if part)
        return limits and str(Text(f"Dibatasi: {limits}.", f"Limited to: {limits}."))


def read_pass_mark(typed: str) -> int:
    if not (found := re.fullmatch(r"\s*(100|[0-9]{1,2})(?:[.,]0+)?\s*%?\s*", typed)):
        raise Refusal(
            Text(
                "Tulis KKTP sebagai bilangan bulat dari 0 sampai 100, misalnya 75.",
                "Write the pass mark as a whole number from 0 to 100, such as 75.",
            )
        )
    return int(found[1])


def read_period(since: str, until: str) -> Period:
    """Either may be blank."""
    period = Period(_day(since), _day(until))
    if period.since and period.until and period.until < period.since:
        raise Refusal(
            Text(
                f"Periode ini berakhir sebelum dimulai: {period}. Periksa tanggal dan tahunnya.",
                f"The period ends before it begins: {period}. Check the dates and their years.",
            )
        )
    return period


def _day(typed: str) -> date | None:
    if (day := read_date(typed, date.today())) or not typed.strip():
        return day
    raise Refusal(
        Text(
            f'"{typed[:40]}" bukan tanggal. Tulis misalnya 13/7/2026, dengan harinya dahulu.',
            f'"{typed[:40]}" is not a date. Write one such as 13/7/2026, with the day first.',
        )
    )
