"""Which rows of a name list are students whom the teacher has listed already."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from curriculum.readers.name_lists import NameRow
from curriculum.text.class_names import year_of
from tutor_app.authoring.classes.editing import display_name
from tutor_app.store.class_lists import ListedStudent, name_digest

_ALIKE = 80


@dataclass(frozen=True, slots=True)
class Imported:
    """A student as the last name list had them. This never leaves the teacher's computer."""

    name: str
    grade: str
    nis: str = ""
    nisn: str = ""


def match(
    rows: Sequence[NameRow], students: Mapping[str, ListedStudent], last: Mapping[str, Imported]
) -> dict[int, str]:
    """The student's id for each row that has one, by the row's index. Surer rules go first."""
    found: dict[int, str] = {}
    repeated = {nisn for nisn, count in Counter(row.nisn for row in rows).items() if count > 1}

    def pair(
        of_row: Callable[[NameRow], Hashable],
        of_student: Callable[[str], Iterable[Hashable]],
        fits: Callable[[NameRow, str], bool],
    ) -> None:
        taken, waiting = set(found.values()), defaultdict[Hashable, list[str]](list)
        for id_ in students:
            for key in filter(None, of_student(id_)):
                waiting[key].append(id_)
        for at, row in enumerate(rows):
            free = (id_ for id_ in waiting[of_row(row)] if id_ not in taken and fits(row, id_))
            if at not in found and (chosen := next(free, None)):
                found[at] = chosen
                taken.add(chosen)

    def by_name(fits: Callable[[NameRow, str], bool]) -> None:
        def may_be(row: NameRow, id_: str) -> bool:
            differs = row.nisn and last[id_].nisn and row.nisn != last[id_].nisn
            return not differs and fits(row, id_)

        pair(lambda row: name_digest(row.name), lambda id_: [name_digest(last[id_].name)], may_be)
        pair(_short, lambda id_: _names_of(students[id_]), may_be)

    def is_alike(row: NameRow, id_: str) -> bool:
        return fuzz.token_set_ratio(row.name.casefold(), last[id_].name.casefold()) >= _ALIKE

    pair(lambda r: r.nisn, lambda id_: [last[id_].nisn], lambda r, _: r.nisn not in repeated)
    # Some lists put the row's number under NIS, so it does not count without a likeness of names.
    pair(lambda row: row.nis, lambda id_: [last[id_].nis], is_alike)
    # In next year's file, 7A may have a namesake of a child who is now in 8A with their classmates.
    sizes, years = Counter(row.grade for row in rows), _usual_years(rows, students.values())
    present = {id_: _year(student) for id_, student in students.items() if not student.removed}
    by_name(lambda row, id_: present.get(id_) == years.get(row.grade, -1) == _year(row) - 1)
    by_name(lambda row, id_: id_ in present and students[id_].grade == row.grade)

    # A name alone may be another child's. It counts if the rest of the class bears it out.
    names = {name for student in students.values() for name in _names_of(student)}
    names |= {name_digest(display_name(entry.name)) for entry in last.values()}
    known = Counter(row.grade for row in rows if _short(row) in names)
    elsewhere = known - Counter(rows[at].grade for at in found)

    def most(counts: Counter[str], row: NameRow) -> bool:
        return counts[row.grade] > max(1, sizes[row.grade] // 2)

    by_name(lambda r, id_: r.grade in (last[id_].grade, students[id_].grade) and most(known, r))
    by_name(
        lambda row, id_: (
            id_ in present
            and present[id_] <= _year(row)
            and (students[id_].grade in sizes or most(elsewhere, row))
        )
    )
    return found


def _usual_years(rows: Sequence[NameRow], students: Iterable[ListedStudent]) -> dict[str, int]:
    """For each class of the file, the year in which most of its names are listed now, if any."""
    years = defaultdict[str, set[int]](set)
    for student in students:
        for name in () if student.removed else _names_of(student):
            years[name].add(_year(student))
    sizes = Counter(row.grade for row in rows)
    counts = Counter((row.grade, year) for row in rows for year in years[_short(row)])
    return {grade: year for (grade, year), n in counts.items() if n > max(1, sizes[grade] // 2)}


def _year(student: NameRow | ListedStudent) -> int:
    return year_of(student.grade) or 0


def _short(row: NameRow) -> str:
    return name_digest(display_name(row.name))


def _names_of(student: ListedStudent) -> set[str]:
    return {name_digest(re.sub(r" \(\d+\)$", "", student.name)), *student.earlier_names}
