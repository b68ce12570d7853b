"""The assignments of the student at the laptop, and where they stand with each."""

from dataclasses import dataclass
from datetime import date

from curriculum.text.language import Text
from tutor_app.progress.assignments import Stamp, Work, short_id
from tutor_app.progress.history import MASTERY
from tutor_app.session.student import Student
from tutor_app.store.assignments import Assignment, assignment_lists


@dataclass(frozen=True, slots=True)
class Assigned:
    assignment: Assignment
    work: Work
    round_date: date

    @property
    def is_overdue(self) -> bool:
        return self.round_date > self.assignment.due

    @property
    def is_waiting(self) -> bool:
        """It has not been done yet, or a further try has been begun."""
        return not self.work.tries or self.work.unfinished is not None

    @property
    def is_worth_retaking(self) -> bool:
        """A laptop does not know the teacher's pass mark, so it goes by that of a chapter."""
        mark = None if self.is_waiting else self.work.tries[-1].mark
        return mark is not None and mark < 100 * MASTERY and self.tries_left > 0

    @property
    def tries_left(self) -> int:
        return self.assignment.tries - len(self.work.tries)

    @property
    def parts_left(self) -> list[str]:
        """Of the unfinished try, or all of them for a new one."""
        done = self.work.unfinished.credits if self.work.unfinished else {}
        return [part for part in self.assignment.parts if part not in done]

    def stamp(self) -> Stamp:
        try_id = self.work.unfinished.id if self.work.unfinished else short_id()
        return Stamp(self.assignment.id, try_id, self.round_date)


def assigned_to(student: Student, problems: list[Text] | None = None) -> list[Assigned]:
    """Those that are waiting come first, and among them those that can still be on time."""
    student.catch_up()
    round_dates = {
        assignment: listed.round_date
        for listed in assignment_lists(problems=problems)
        for assignment in listed.assignments
        if assignment.is_for(student.profile.grade) and not assignment.ended
    }
    work = student.work_on(round_dates)
    assigned = (Assigned(each, work[each.id], day) for each, day in round_dates.items())
    return sorted(assigned, key=lambda a: (not a.is_waiting, a.is_overdue, a.assignment.due))
