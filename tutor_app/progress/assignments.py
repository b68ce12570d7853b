"""One student's tries at their assignments, worked out from their events."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean

import msgspec

from tutor_app.progress.events import Event, Kind, Mode, new_id
from tutor_app.store.assignments import Assignment

type Credit = Callable[[Event], float | None]
"""What an answer is worth by today's key, from 0 to 1. None if it never counts as a mark."""

_WITH_HELP = 0.5


class Stamp(msgspec.Struct, frozen=True):
    """What an event records of the assignment that it is part of."""

    id: str
    try_id: str
    round_date: date
    """Of the teacher's list, as this laptop held it."""


@dataclass(slots=True)
class AssignmentTry:
    id: str
    credits: dict[str, float | None] = field(default_factory=dict)
    """For each question that has been answered. A note that has been read has None."""
    round_date: date = date.min
    late: bool = False

    @property
    def mark(self) -> float | None:
        """From 0 to 100. None for reading, and for open questions alone."""
        counted = [credit for credit in self.credits.values() if credit is not None]
        return round(100 * fmean(counted), 6) if counted else None


@dataclass(frozen=True, slots=True)
class Work:
    """One student's, on one assignment."""

    tries: tuple[AssignmentTry, ...] = ()
    """The finished ones in order, and no more than the teacher allows."""
    unfinished: AssignmentTry | None = None
    """The one to go on with, if a try is left."""

    @property
    def started(self) -> bool:
        return bool(self.tries or self.unfinished)


def short_id() -> str:
    """For an assignment or a try. Every answer carries both, so they are kept short."""
    return new_id()[:12]


def work_on(
    assignments: Iterable[Assignment], events: Iterable[Event], credit: Credit
) -> dict[str, Work]:
    """By the id of each assignment, from one student's events in their order."""
    stamped = defaultdict[str, list[tuple[Stamp, Event]]](list)
    for event in events:
        if "assignment" in event.details and (stamp := _stamp_of(event)):
            stamped[stamp.id].append((stamp, event))
    untouched = Work()
    return {
        each.id: _work(each, stamped[each.id], credit) if each.id in stamped else untouched
        for each in assignments
    }


def _stamp_of(event: Event) -> Stamp | None:
    try:
        return msgspec.convert(event.details["assignment"], Stamp)
    except msgspec.ValidationError:
        return None


def _work(assignment: Assignment, stamped: list[tuple[Stamp, Event]], credit: Credit) -> Work:
    """Laptops that have not met may each allow a try, or go on with the same one."""
    parts, tries = set(assignment.parts), dict[str, AssignmentTry]()
    first_lessons: dict[tuple[str, str], object] = {}
    for stamp, event in stamped:
        if (part := _part_of(event)) not in parts:
            continue
        lesson = event.details.get("lesson")
        if first_lessons.setdefault((stamp.try_id, part), lesson) != lesson:
            continue
        if (try_ := tries.get(stamp.try_id)) is None:
            try_ = tries[stamp.try_id] = AssignmentTry(stamp.try_id)
        earned = _earned(event, credit)
        if part not in try_.credits:
            try_.credits[part] = earned
            if stamp.round_date > try_.round_date:
                try_.round_date, try_.late = stamp.round_date, stamp.round_date > assignment.due
        elif earned:
            try_.credits[part] = max(try_.credits[part] or 0, earned)
    in_order = sorted(tries.values(), key=lambda try_: try_.round_date)
    finished = [try_ for try_ in in_order if len(try_.credits) == len(parts)]
    if len(finished) >= assignment.tries:
        return Work(tuple(finished[: assignment.tries]))
    return Work(tuple(finished), next((t for t in in_order if len(t.credits) < len(parts)), None))


def _part_of(event: Event) -> str:
    if event.kind == Kind.READ:
        return str(event.details.get("note"))
    is_answer = event.kind == Kind.ATTEMPT and event.details["mode"] != Mode.CORRECTION
    return event.item_id or "" if is_answer else ""


def _earned(event: Event, credit: Credit) -> float | None:
    """As in the rest of the tutor, help halves it, and the last option left shows nothing."""
    if event.kind == Kind.READ or (worth := credit(event)) is None:
        return None
    if event.details["try"] == 1 and not event.details["help"]:
        return worth
    return 0 if event.details.get("choices") == 1 else worth * _WITH_HELP
