"""The work that each teacher has given to their classes, as they have signed it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from curriculum.items.chapter import Chapter
from curriculum.packs.manifest import Kind
from curriculum.text.class_names import class_name
from curriculum.text.language import Text
from tutor_app.store.bundle import Bundle
from tutor_app.store.documents import documents, own_document


class Activity(StrEnum):
    READ = "read"
    PRACTICE = "practice"
    QUIZ = "quiz"


ACTIVITIES = {
    Activity.READ: Text("Bacaan", "Reading"),
    Activity.PRACTICE: Text("Latihan", "Practice"),
    Activity.QUIZ: Text("Kuis", "Quiz"),
}


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    """Random and never changed."""
    title: str
    grade: str
    """The class, as `class_name` spells it. Empty once another class has taken that name."""
    activity: Activity
    chapter: Chapter
    parts: tuple[str, ...]
    """The ids of its notes or its questions, in order."""
    due: date
    tries: int = 1
    ended: bool = False
    """It has left the students' home screen, and its marks are kept."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def label(self) -> str:
        return f"{self.title} ({self.grade or '-'})"

    @property
    def size(self) -> Text:
        count = len(self.parts)
        if self.activity is Activity.READ:
            return Text(f"{count} materi", f"notes: {count}")
        return Text(f"{count} soal", f"questions: {count}")

    def is_for(self, grade: str) -> bool:
        return self.grade == class_name(grade)


@dataclass(frozen=True, slots=True)
class AssignmentList:
    """All the assignments of one teacher, in the order in which they were given."""

    assignments: tuple[Assignment, ...] = ()
    round_date: date = date.min
    """The teacher's date when a round of the drive began. It stands in for the laptops' clocks."""


def own_assignments() -> AssignmentList:
    return own_document(Kind.ASSIGNMENTS, AssignmentList) or AssignmentList()


def assignment_lists(
    offered: Iterable[Bundle] = (), problems: list[Text] | None = None
) -> list[AssignmentList]:
    """Every teacher's: those on this computer, and those among a drive's bundles."""
    signed = documents(Kind.ASSIGNMENTS, AssignmentList, offered, problems)
    return [each.document for each in signed]
