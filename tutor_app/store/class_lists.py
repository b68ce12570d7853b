"""Who is in which class, as each teacher has signed it, and as all their lists say together."""

import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from curriculum.packs.manifest import Kind
from curriculum.text.language import Text
from tutor_app.store.bundle import Bundle
from tutor_app.store.documents import documents

_NAMES_IN_COMMON = 3


@dataclass(frozen=True, slots=True)
class ListedStudent:
    id: str
    """Random and never changed. It is also the id of the student's profile."""
    name: str
    grade: str
    """The class, as `class_name` spells it."""
    removed: bool = False
    merged: tuple[str, ...] = ()
    """The profiles that the teacher has said are this student too."""
    pin_resets: int = 0
    earlier_names: tuple[str, ...] = ()
    """As `name_digest`s. With `earlier_grades`, they find the student on another teacher's list."""
    earlier_grades: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ClassList:
    """All the classes of one teacher."""

    students: tuple[ListedStudent, ...] = ()
    undone: tuple[str, ...] = ()
    """The ids of events, deletions and merges, that the teacher has taken back."""


def class_lists(
    offered: Iterable[Bundle] = (), problems: list[Text] | None = None
) -> list[ClassList]:
    """Every teacher's: those on this computer, and those among a drive's bundles."""
    return [signed.document for signed in documents(Kind.CLASSES, ClassList, offered, problems)]


def name_digest(name: str) -> str:
    """Case, accents, spaces and punctuation do not count."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold()))
    return hashlib.sha256("".join(letters).encode()).hexdigest()[:12]


def everyone_listed(lists: Sequence[ClassList]) -> list[ListedStudent]:
    """Each student once, however many teachers list them, with their other ids in `merged`."""
    entries = [(number, s) for number, listed in enumerate(lists) for s in listed.students]
    groups = {student.id: _Group({student.id}) for _, student in entries}
    for number, student in entries:
        groups[student.id].lists.add(number)

    def unite(one: _Group, other: _Group) -> None:
        one.ids |= other.ids
        one.lists |= other.lists
        groups.update(dict.fromkeys(other.ids, one))

    for _, student in entries:
        for id_ in student.merged:
            unite(groups[student.id], groups.get(id_) or _Group({id_}))
    for one, other in _namesakes(entries):
        # Two rows of one teacher's list are two children, whatever they were once called.
        if not groups[one].lists & groups[other].lists:
            unite(groups[one], groups[other])
    rows = defaultdict[str, list[ListedStudent]](list)
    for _, student in entries:
        rows[min(groups[student.id].ids)].append(student)
    return [_agreed(same, groups[id_].ids) for id_, same in rows.items()]


@dataclass(slots=True)
class _Group:
    ids: set[str]
    lists: set[int] = field(default_factory=set)


def _namesakes(entries: Sequence[tuple[int, ListedStudent]]) -> Iterator[tuple[str, str]]:
    """The ids of pairs with one name and class: first as they are now, then as they ever were.

    This year's 7A may have a namesake of last year's. So the past counts only between two lists
    that have more of that class in common.
    """
    now = defaultdict[tuple[str, str], list[str]](list)
    ever = defaultdict[tuple[str, str], list[tuple[int, str]]](list)
    sizes = Counter[tuple[int, str]]()
    for number, student in sorted(entries, key=lambda entry: (entry[1].removed, entry[1].id)):
        name = name_digest(student.name)
        grades = dict.fromkeys([student.grade, *student.earlier_grades])
        sizes.update((number, grade) for grade in grades)
        if not student.removed:
            now[name, student.grade].append(student.id)
        for known_as in product(dict.fromkeys([name, *student.earlier_names]), grades):
            ever[known_as].append((number, student.id))
    for ids in now.values():
        yield from combinations(ids, 2)
    common = defaultdict[tuple[int, int, str], list[tuple[str, str]]](list)
    for (_, grade), rows in ever.items():
        for (one, one_id), (other, other_id) in combinations(rows, 2):
            common[min(one, other), max(one, other), grade].append((one_id, other_id))
    for (one, other, grade), pairs in common.items():
        if len(set(pairs)) >= min(_NAMES_IN_COMMON, sizes[one, grade], sizes[other, grade]):
            yield from pairs


def _agreed(rows: list[ListedStudent], ids: set[str]) -> ListedStudent:
    """A student stays while any teacher lists them. The name or class changed most wins."""
    present = sorted((row for row in rows if not row.removed), key=lambda row: row.id) or rows
    return ListedStudent(
        present[0].id,
        max(present, key=lambda row: len(row.earlier_names)).name,
        max(present, key=lambda row: len(row.earlier_grades)).grade,
        present[0].removed,
        tuple(sorted(ids - {present[0].id})),
        sum(row.pin_resets for row in rows),
    )
