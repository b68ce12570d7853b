"""The part of a school's work that a report covers."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime

from curriculum.items.chapter import Chapter
from curriculum.items.subjects import subject_key
from curriculum.problems import Refusal
from curriculum.text.class_names import class_name, class_order, year_of
from curriculum.text.language import Text
from tutor_app.progress.events import Event, Kind, now
from tutor_app.progress.profiles import Profile
from tutor_app.report.marks import is_quiz_answer
from tutor_app.report.options import Options
from tutor_app.report.school import School
from tutor_app.store.assignments import Assignment
from tutor_app.store.chapters import subject

_EARLIEST = date(2025, 1, 1)
"""Pandu did not exist before this, so an earlier date comes from a wrong clock."""
_NOTHING_OWN = Text(
    "Tidak ada paket atau tugas yang ditandatangani dengan kunci komputer ini. Pulihkan kunci "
    "Bapak/Ibu dahulu, atau buat laporan untuk semua paket.",
    "No pack or assignment is signed with this computer's key. Restore your key first, or make "
    "the report for all packs.",
)


class Scope:
    """Refuses a class or a subject that the school does not have."""

    def __init__(self, school: School, options: Options) -> None:
        self._options, self._today = options, now().date()
        self._own = school.own if options.own_packs else None
        if options.own_packs and not school.own:
            raise Refusal(_NOTHING_OWN)
        if options.subject and not any(self._is_subject(name) for name in subjects_in(school)):
            raise _unknown(Text("Mapel", "subject"), options.subject, subjects_in(school))
        profiles = school.profiles()
        classes = _classes_named(options.classes, classes_in(profiles))
        self.students = [profile for profile in profiles if class_name(profile.grade) in classes]
        self.items = {
            id_
            for id_, item in school.items.items()
            if self._is_subject(item.topic) and self._is_own(id_)
        }
        self._chapters = {Chapter.of(school.items[id_]) for id_ in self.items}
        # A quiz draws on all of its chapter, so a chapter is counted whole or not at all.
        self._beside = {i for i, item in school.items.items() if Chapter.of(item) in self._chapters}
        self.assignments = list(filter(self._has_assignment, school.assignments))
        weeks = (release.chapters for release in school.releases)
        is_current = self._today in options.period
        self.week = [c for week in weeks for c in week if is_current and c in self._chapters]
        self.misdated = Counter[Profile]()
        """Answers that were kept in the period because their date cannot be true."""
        self.outside = 0
        """Answers that were left out by their date."""

    def events_of(self, profile: Profile, events: list[Event]) -> list[Event]:
        if self._options.subject or self._options.own_packs:
            events = list(filter(self._is_in_chapter, events))
        if self._options.period:
            events = [event for event in events if self._is_in_period(profile, event)]
        return events

    def _is_subject(self, topic: str) -> bool:
        wanted = subject_key(self._options.subject)
        return not wanted or wanted == subject_key(subject(Chapter(topic, "", "")))

    def _is_own(self, id_: str) -> bool:
        return self._own is None or id_ in self._own

    def _has_assignment(self, assignment: Assignment) -> bool:
        """Its due date is the teacher's own, so no laptop's clock decides its period."""
        is_hers = self._is_own(assignment.id) and self._is_subject(assignment.chapter.topic)
        return is_hers and assignment.due in self._options.period

    def _is_in_chapter(self, event: Event) -> bool:
        if event.item_id in self._beside:
            return True
        # A quiz stays finished when one of its questions has since been removed.
        quiz = event.details["quiz"] if is_quiz_answer(event) else None
        return quiz is not None and Chapter(*quiz["chapter"]) in self._chapters

    def _is_in_period(self, profile: Profile, event: Event) -> bool:
        day, is_answer = datetime.fromisoformat(event.clock).date(), event.kind == Kind.ATTEMPT
        if day in self._options.period:
            return True
        if day < _EARLIEST or (day - self._today).days > 1:
            self.misdated[profile] += is_answer
            return True
        self.outside += is_answer
        return False


def classes_in(profiles: Iterable[Profile]) -> list[str]:
    return sorted({class_name(profile.grade) for profile in profiles}, key=class_order)


def subjects_in(school: School) -> list[str]:
    topics = {item.topic for item in school.items.values()}
    topics |= {assignment.chapter.topic for assignment in school.assignments}
    names = {subject_key(topic): subject(Chapter(topic, "", "")) for topic in sorted(topics)}
    return sorted(names.values(), key=str.casefold)


def _classes_named(names: Iterable[str], known: list[str]) -> set[str]:
    chosen = set[str]()
    for name in map(class_name, names):
        if not (found := {grade for grade in known if name in (grade, str(year_of(grade)))}):
            raise _unknown(Text("Kelas", "class"), name, known)
        chosen |= found
    return chosen or set(known)


def _unknown(what: Text, name: str, known: list[str]) -> Refusal:
    listed = ", ".join(known) or "-"
    return Refusal(
        Text(
            f'{what.id} "{name}" tidak ditemukan. Yang ada: {listed}.',
            f'There is no {what.en} "{name}". Choose from: {listed}.',
        )
    )
