"""Adding a name list to the teacher's own. An import adds nobody twice, and removes nobody."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from curriculum.packs.teacher import holding_key, key_path
from curriculum.problems import Problem, Refusal
from curriculum.readers.name_lists import NameList, NameRow
from curriculum.storage import checksummed, versioned
from curriculum.text.class_names import class_order
from curriculum.text.language import Text, at_most, joined
from tutor_app.authoring.classes.editing import (
    OwnList,
    became,
    changing_list,
    checked_class,
    display_name,
    label,
)
from tutor_app.authoring.classes.matching import Imported, match
from tutor_app.progress.events import new_id
from tutor_app.store.class_lists import ListedStudent, name_digest

_PROBLEMS_IN_A_REFUSAL = 20
_NOBODY = Text("Tidak ada nama siswa yang dapat dipakai.", "There is no usable name of a student.")
_NO_CLASS = Text(
    "kelasnya tidak disebut. Isi kolom Kelas, atau sebutkan kelasnya (--class)",
    "no class is given. Fill in a column Kelas, or name the class (--class)",
)


@dataclass(slots=True)
class Outcome:
    lines: list[Text] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Stored:
    students: dict[str, Imported]


def import_names(names: NameList, grade: str = "", *, dry_run: bool = False) -> Outcome:
    """`grade` is for the rows that name no class."""
    outcome = Outcome(problems=list(names.problems))
    rows = _usable(names.rows, grade and checked_class(grade), outcome.problems)
    if dry_run:
        before = set((own := OwnList()).students)
        _take_in(rows, own, outcome)
        for name, students in own.classes().items():
            if new := ", ".join(student.name for student in students if student.id not in before):
                outcome.lines.append(Text(f"Baru di {name}: {new}", f"New in {name}: {new}"))
        return outcome
    with holding_key():
        with changing_list() as own:
            imported = _take_in(rows, own, outcome)
        stored = {"students": {id_: asdict(entry) for id_, entry in imported.items()}}
        checksummed.save_twice(versioned.dumps(stored), _path())
    return outcome


def _usable(rows: list[NameRow], grade: str, problems: list[Problem]) -> list[NameRow]:
    usable = []
    for row in rows:
        try:
            if not (row.grade or grade):
                raise Refusal(_NO_CLASS)
            usable.append(replace(row, grade=checked_class(row.grade or grade)))
        except Refusal as refusal:
            problems.append(Problem(row.place, refusal.message))
    if not usable:
        lines = at_most(_PROBLEMS_IN_A_REFUSAL, [problem.text for problem in problems])
        raise Refusal(joined("\n", [_NOBODY, *lines]))
    return usable


def _take_in(rows: list[NameRow], own: OwnList, outcome: Outcome) -> dict[str, Imported]:
    last = {id_: Imported(s.name, s.grade) for id_, s in own.students.items()} | _last_imported()
    before = dict(own.students)
    ids = match(rows, before, last)
    new = Counter(row.grade for at, row in enumerate(rows) if at not in ids)
    sizes = Counter(row.grade for row in rows)
    outcome.lines += (_summary(g, sizes[g], new[g]) for g in sorted(sizes, key=class_order))
    merged = {id_ for student in before.values() for id_ in student.merged}
    for at, row in enumerate(rows):
        if (id_ := ids.get(at)) is None:
            id_ = _add(row, own, outcome)
        elif not before[id_].removed:
            outcome.lines += _update(before[id_], last[id_], row, own)
        elif id_ not in merged:
            outcome.lines.append(_stays_removed(before[id_]))
        was = last.get(id_, row)
        last[id_] = Imported(row.name, row.grade, row.nis or was.nis, row.nisn or was.nisn)
    matched = set(ids.values())
    unmatched = [s for id_, s in before.items() if id_ not in matched and not s.removed]
    outcome.lines += _doubts(unmatched, [row for at, row in enumerate(rows) if at not in ids])
    if absent := [s for s in unmatched if s.grade in sizes and rows[0].place.line]:
        outcome.lines.append(_absent(absent))
    return last


def _add(row: NameRow, own: OwnList, outcome: Outcome) -> str:
    name = own.free_name(shown := display_name(row.name), row.grade)
    if name != shown:
        cause = Text(
            f"kelas {row.grade} sudah punya {shown}, jadi siswa ini ditulis {name}",
            f"class {row.grade} already has a {shown}, so this student is shown as {name}",
        )
        outcome.problems.append(Problem(row.place, cause, left_out=False))
    student = ListedStudent(new_id(), name, row.grade)
    own.students[student.id] = student
    return student.id


def _update(student: ListedStudent, last: Imported, row: NameRow, own: OwnList) -> list[Text]:
    """Only what has changed in the file, so that an old file undoes none of the teacher's edits."""
    name, shown = student.name, display_name(row.name)
    known = {name_digest(display_name(last.name)), name_digest(name), *student.earlier_names}
    if name_digest(shown) not in known and not name.startswith(f"{shown} ("):
        name = shown
    grade = student.grade if row.grade == last.grade else row.grade
    if (name, grade) == (student.name, student.grade):
        return []
    return [became(student, own.place(student.id, own.free_name(name, grade, student.id), grade))]


def _summary(grade: str, size: int, new: int) -> Text:
    return Text(
        f"Kelas {grade}: {new} siswa baru, {size - new} sudah terdaftar.",
        f"Class {grade}: {new} new, {size - new} listed already.",
    )


def _stays_removed(student: ListedStudent) -> Text:
    return Text(
        f"{label(student)} pernah dikeluarkan, dan tetap di luar daftar sampai dipulihkan.",
        f"{label(student)} was removed, and stays off the list until restored.",
    )


def _doubts(unmatched: list[ListedStudent], added: list[NameRow]) -> list[Text]:
    namesakes = defaultdict[str, list[ListedStudent]](list)
    for student in unmatched:
        namesakes[name_digest(student.name)].append(student)
    return [
        Text(
            f"Siswa baru di {row.grade} bernama sama dengan {label(other)}. Jika orangnya sama, "
            "gabungkan.",
            f"A new student in {row.grade} has the name of {label(other)}. If they are one child, "
            "merge them.",
        )
        for row in added
        for other in namesakes[name_digest(display_name(row.name))]
    ]


def _absent(students: list[ListedStudent]) -> Text:
    names = ", ".join(map(label, students))
    return Text(
        f"Tidak ada di berkas ini, tetapi tetap terdaftar: {names}.",
        f"Not in this file, but still listed: {names}.",
    )


def _last_imported() -> dict[str, Imported]:
    """Without the file, as on a new computer, students are matched by their display names."""
    try:
        return versioned.loads(checksummed.read(_path()), _Stored, _path()).students
    except (FileNotFoundError, ValueError):
        return {}


def _path() -> Path:
    return key_path().with_name("imported.json")
