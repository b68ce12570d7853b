"""Changing the teacher's own list of assignments. Each change is signed at once."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, count

from curriculum.items.chapter import Chapter
from curriculum.packs.manifest import Kind
from curriculum.packs.teacher import holding_key
from curriculum.problems import Refusal
from curriculum.text.class_names import class_name, year_of
from curriculum.text.dates import date_text, read_date
from curriculum.text.language import Text
from curriculum.text.terminal import one_line, visible
from tutor_app.authoring.assignments.material import Part
from tutor_app.progress import events
from tutor_app.progress.assignments import short_id
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster
from tutor_app.store.assignments import ACTIVITIES, Activity, Assignment, own_assignments
from tutor_app.store.chapters import subject
from tutor_app.store.documents import sign_document

LONGEST_TITLE, MOST_PARTS, MOST_TRIES = 40, 100, 10
_CODE = 4


@dataclass(frozen=True, slots=True)
class Terms:
    """As the teacher typed them. One that is empty stays as it is."""

    due: str = ""
    title: str = ""
    tries: str = ""


def give(
    grades: Sequence[str], activity: Activity, parts: Sequence[Part], terms: Terms
) -> list[Assignment]:
    """One assignment to each of these classes, which are checked already."""
    if not 0 < len(parts) <= MOST_PARTS:
        raise Refusal(
            Text(
                f"Pilih 1 sampai {MOST_PARTS} soal atau materi. Yang terpilih: {len(parts)}.",
                f"Choose 1 to {MOST_PARTS} questions or notes. You have chosen {len(parts)}.",
            )
        )
    chapter, ids, due = Chapter.of(parts[0]), tuple(p.id for p in parts), _due(terms.due)
    given = []
    with _changing() as own:
        for grade in dict.fromkeys(grades):
            title = _free_title(activity, chapter, grade, own.values())
            new = Assignment(_free_id(own.values()), title, grade, activity, chapter, ids, due)
            own[new.id] = _on_terms(new, terms, own.values())
            given.append(own[new.id])
    return given


def change(id_: str, terms: Terms) -> Assignment:
    with _changing() as own:
        own[id_] = _on_terms(own[id_], terms, own.values())
        return own[id_]


def end(assignments: Sequence[Assignment], *, ended: bool = True) -> Text:
    with _changing() as own:
        own |= {each.id: replace(own[each.id], ended=ended) for each in assignments}
    names = _names(assignments)
    if not ended:
        return Text(f"Dibuka lagi: {names}.", f"Open again: {names}.")
    return Text(f"Diakhiri, nilainya tetap ada: {names}.", f"Ended, with marks kept: {names}.")


def remove(assignments: Sequence[Assignment]) -> Text:
    with _changing() as own:
        for each in assignments:
            own.pop(each.id, None)
    names = _names(assignments)
    return Text(f"Dihapus beserta nilainya: {names}.", f"Removed, with their marks: {names}.")


def follow_class(grade: str, to: str) -> None:
    """A class that moves up takes its assignments along, and inherits none from the one before."""
    is_new_year = year_of(grade) != year_of(to)
    with _changing() as own:
        for each in list(own.values()):
            if each.grade == grade:
                own[each.id] = replace(each, grade=to, ended=each.ended or is_new_year)
            elif each.grade == to and is_new_year:
                own[each.id] = replace(each, grade="", ended=True)


def code_of(assignment: Assignment) -> str:
    return assignment.id[:_CODE]


def with_code(code: str) -> Assignment:
    for assignment in own_assignments().assignments:
        if code_of(assignment) == code.strip().lower():
            return assignment
    raise Refusal(
        Text(
            f"Tidak ada tugas berkode {code}. Lihat kodenya dengan `pandu assignment list`.",
            f"No assignment has the code {code}. See the codes with `pandu assignment list`.",
        )
    )


def known_classes() -> set[str]:
    """Those of every class list on this computer, and of the profiles that it has synced."""
    return {class_name(profile.grade) for profile in Roster(Log()).profiles()}


def cautions(assignments: Sequence[Assignment]) -> list[Text]:
    """What may be a slip. It is not refused: this computer may lack the list or the date."""
    today, known, found = events.now().date(), known_classes(), []
    for each in assignments:
        if known and each.grade not in known:
            found.append(
                Text(
                    f"Periksa kelasnya: komputer ini tidak mengenal siswa kelas {each.grade}.",
                    f"Check the class: this computer knows no student of class {each.grade}.",
                )
            )
        if each.due < today:
            now = date_text(today)
            found.append(
                Text(
                    f"Periksa tenggatnya: menurut komputer ini, hari ini sudah {now.id}.",
                    f"Check the due date: by this computer, today is already {now.en}.",
                )
            )
    return list(dict.fromkeys(found))


def describe(assignment: Assignment) -> Text:
    name, due, size = _names([assignment]), date_text(assignment.due), assignment.size
    if assignment.activity is Activity.READ:
        return Text(f"{name}: {size.id}, tenggat {due.id}", f"{name}: {size.en}, due {due.en}")
    return Text(
        f"{name}: {size.id}, {assignment.tries} kesempatan, tenggat {due.id}",
        f"{name}: {size.en}, tries: {assignment.tries}, due {due.en}",
    )


@contextmanager
def _changing() -> Iterator[dict[str, Assignment]]:
    with holding_key():
        before = own_assignments()
        yield (own := {each.id: each for each in before.assignments})
        if (after := replace(before, assignments=tuple(own.values()))) != before:
            sign_document(Kind.ASSIGNMENTS, after)


def _on_terms(assignment: Assignment, terms: Terms, own: Collection[Assignment]) -> Assignment:
    due = _due(terms.due) if terms.due.strip() else assignment.due
    tries = _tries(terms.tries) if terms.tries.strip() else assignment.tries
    title, grade = one_line(visible(terms.title)) or assignment.title, assignment.grade
    if len(title) > LONGEST_TITLE:
        raise Refusal(
            Text(
                f"Judul paling banyak {LONGEST_TITLE} huruf.",
                f"A title has at most {LONGEST_TITLE} letters.",
            )
        )
    others = [other for other in own if other.id != assignment.id and not other.ended]
    if title != assignment.title and title.casefold() in _titles(grade, others):
        raise Refusal(
            Text(
                f'Kelas {grade} sudah punya tugas "{title}". Pakai judul lain.',
                f'Class {grade} already has an assignment "{title}". Use another title.',
            )
        )
    is_reading = assignment.activity is Activity.READ
    return replace(assignment, due=due, title=title, tries=1 if is_reading else tries)


def _due(written: str) -> date:
    if due := read_date(written, events.now().date()):
        return due
    raise Refusal(
        Text(
            f'Tenggat "{written[:30]}" bukan tanggal. Tulis misalnya 15/1/2027 atau 15 Januari.',
            f'The due date "{written[:30]}" is no date. Write one such as 15/1/2027 or 15 January.',
        )
    )


def _tries(written: str) -> int:
    found = re.fullmatch(r"(\d\d?) ?(?:x|kali)?", written.strip().lower())
    if found and 1 <= int(found[1]) <= MOST_TRIES:
        return int(found[1])
    raise Refusal(
        Text(
            f"Tulis banyaknya kesempatan dengan angka 1 sampai {MOST_TRIES}.",
            f"Write the number of tries as a figure from 1 to {MOST_TRIES}.",
        )
    )


def _free_id(own: Collection[Assignment]) -> str:
    taken = set(map(code_of, own))
    return next(id_ for id_ in iter(short_id, "") if id_[:_CODE] not in taken)


def _free_title(
    activity: Activity, chapter: Chapter, grade: str, own: Collection[Assignment]
) -> str:
    """In Indonesian, since it is the students who read it."""
    number = re.sub(r"(?i)^bab +", "", chapter.number)
    title = one_line(f"{ACTIVITIES[activity].id} {subject(chapter)} {number and 'Bab'} {number}")
    title, taken = title[: LONGEST_TITLE - len(" (99)")].rstrip(), _titles(grade, own)
    titles = chain([title], (f"{title} ({n})" for n in count(2)))
    return next(free for free in titles if free.casefold() not in taken)


def _titles(grade: str, own: Collection[Assignment]) -> set[str]:
    return {each.title.casefold() for each in own if each.grade == grade}


def _names(assignments: Sequence[Assignment]) -> str:
    return ", ".join(each.label for each in assignments)
