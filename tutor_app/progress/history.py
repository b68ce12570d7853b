"""One student's attempts, marked by today's keys, and what follows from them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from curriculum.items.answers import Open
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from tutor_app.library.skills import Filing, Skill
from tutor_app.progress.days import days_between
from tutor_app.progress.events import Event, Kind, Mode, SelfRating
from tutor_app.progress.review import Outcome, Schedule
from tutor_app.progress.tryouts import Tryout

MASTERY = 0.8

_SELF_RATED = {
    SelfRating.ALL: Outcome.ALONE,
    SelfRating.PART: Outcome.HELPED,
    SelfRating.NONE: Outcome.MISSED,
}


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    size: int

    @property
    def mastered(self) -> bool:
        return self.right >= MASTERY * self.size


@dataclass(frozen=True, slots=True)
class ScoreWithPassMark(Score):
    """Quizzes from before there were pass marks are plain `Score`s, and keep their outcome."""

    pass_mark: int | None

    @property
    def mastered(self) -> bool:
        return self.pass_mark is not None and self.right >= self.pass_mark


@dataclass(slots=True)
class History:
    """Fed a student's events in their order. Two logs that hold the same events agree on it."""

    schedule: Schedule = field(default_factory=Schedule)
    outcomes: dict[Chapter, dict[Skill, Outcome]] = field(default_factory=dict)
    """How each skill went the last time."""
    quizzes: dict[Chapter, Score] = field(default_factory=dict)
    """The latest quiz that was finished, which decides mastery."""
    last_seen: dict[str, int] = field(default_factory=dict)
    """The counter of each item's latest attempt."""
    last_chapter: Chapter | None = None
    _day: int = 0
    _clock: str = ""
    _reviewed: set[Skill] = field(default_factory=set)
    _marks: dict[str, list[bool]] = field(default_factory=dict)
    """Of the quizzes that are not finished."""
    _solved: set[str] = field(default_factory=set)
    misses: Counter[Skill] = field(default_factory=Counter)
    """First tries that were wrong, since the last one that was right."""
    failed_quizzes: Counter[Chapter] = field(default_factory=Counter)
    """Since the last one that was passed."""
    _missed_after_review: dict[Skill, None] = field(default_factory=dict)
    tryout: Tryout | None = None
    """The latest one that was begun."""

    def today(self, now: datetime) -> int:
        if not self._clock:
            return 0
        return self._day + days_between(datetime.fromisoformat(self._clock), now)

    def reviewed_on(self, day: int) -> set[Skill]:
        return self._reviewed if day == self._day else set()

    def due(self, day: int) -> list[Skill]:
        """What is left of the day's review. A mistake made after it comes back on top of that."""
        late = self._missed_after_review if day == self._day else {}
        return list(dict.fromkeys([*self.schedule.queue(day, self.reviewed_on(day)), *late]))

    def mastered(self, chapter: Chapter) -> bool:
        return chapter in self.quizzes and self.quizzes[chapter].mastered

    def practised(self, chapter: Chapter, skills: int) -> float:
        return share_practised(self.outcomes.get(chapter, {}).values(), skills)

    def take(
        self,
        events: Iterable[Event],
        filings: Mapping[str, Filing],
        item_of: Callable[[str], Item],
    ) -> None:
        """An item with no filing has left the packs. Its attempts wait for its return."""
        for event in events:
            filing = filings.get(event.item_id or "")
            if event.kind == Kind.SELF_RATING and filing:
                # It decides when the question returns, and nothing else.
                outcome = _SELF_RATED.get(event.details["rating"], Outcome.HELPED)
                self.schedule.note(filing.skill, outcome, self._day)
            if event.kind == Kind.TRYOUT:
                self._take_tryout(event.details)
            if event.kind != Kind.ATTEMPT:
                continue
            details = event.details
            if details["day"] > self._day:
                self._day, self._reviewed = details["day"], set()
                self._missed_after_review = {}
            self._clock = event.clock
            right = is_right_today(event, filing, item_of)
            if details["mode"] == Mode.QUIZ:
                self._take_quiz_answer(event, right)
            if self.tryout and event.item_id and "tryout" in details:
                credit = credit_today(event, filing, item_of) or 0
                self.tryout.take(details["tryout"], (event.item_id, credit))
            if filing:
                is_open = is_unmarked_today(event, filing, item_of)
                self._take_attempt(event, filing, None if is_open else right)

    def _take_attempt(self, event: Event, filing: Filing, right: bool | None) -> None:
        details, skill = event.details, filing.skill
        self.last_seen[filing.item_id] = event.counter
        if details["mode"] in (Mode.PRACTICE, Mode.QUIZ):
            self.last_chapter = skill.chapter
        elif details["mode"] == Mode.REVIEW:
            self._reviewed.add(skill)
        if right is None:
            self.outcomes.setdefault(skill.chapter, {})[skill] = Outcome.HELPED
            return
        # Under a corrected key an early try may be right, and then the later ones mean nothing.
        if details["lesson"] in self._solved:
            return
        if right and not details["right"]:
            self._solved.add(details["lesson"])
        outcome = Outcome.of(right, helped=bool(details["help"]), choices=details.get("choices"))
        self.outcomes.setdefault(skill.chapter, {})[skill] = outcome
        if details["try"] == 1:
            self.schedule.note(skill, outcome, self._day)
            self.misses[skill] = 0 if right else self.misses[skill] + 1
            self._missed_after_review.pop(skill, None)
            if not right and self._reviewed and details["mode"] != Mode.REVIEW:
                self._missed_after_review[skill] = None

    def _take_tryout(self, details: Mapping[str, Any]) -> None:
        if "items" in details:
            self.tryout = Tryout(details["id"], list(details["items"]), details["limit"])
        elif self.tryout:
            self.tryout.take(details)

    def _take_quiz_answer(self, event: Event, right: bool) -> None:
        quiz = event.details["quiz"]
        marks = self._marks.setdefault(quiz["id"], [])
        marks.append(right)
        if len(marks) == quiz["size"]:
            chapter, score = Chapter(*quiz["chapter"]), Score(sum(marks), len(marks))
            if "pass_mark" in quiz:
                score = ScoreWithPassMark(score.right, score.size, quiz["pass_mark"])
            self.failed_quizzes[chapter] = 0 if score.mastered else self.failed_quizzes[chapter] + 1
            # A quiz that is too short to show mastery does not take away an earlier one's.
            if quiz.get("pass_mark", True) or not self.mastered(chapter):
                self.quizzes[chapter] = score
            del self._marks[quiz["id"]]


def share_practised(latest: Iterable[Outcome], skills: int) -> float:
    """The share of a chapter that went well the last time. With help, it counts half."""
    return sum(latest) / (Outcome.ALONE * skills)


def is_right_today(attempt: Event, filing: Filing | None, item_of: Callable[[str], Item]) -> bool:
    """An option that has since been reworded keeps the mark that it got."""
    if filing is None or filing.revision == attempt.item_revision:
        return bool(attempt.details.get("right"))
    item, chosen = item_of(filing.item_id), attempt.details["chosen"]
    right = item.answer_key.mark_recorded(chosen, item.options)
    return bool(attempt.details["right"] if right is None else right)


def is_unmarked_today(
    attempt: Event, filing: Filing | None, item_of: Callable[[str], Item]
) -> bool:
    """It was an open answer, or its item has since become one."""
    if attempt.details.get("unmarked"):
        return True
    if filing is None or filing.revision == attempt.item_revision:
        return False
    return isinstance(item_of(filing.item_id).key, Open)


def credit_today(
    attempt: Event, filing: Filing | None, item_of: Callable[[str], Item]
) -> float | None:
    """What an attempt adds to a mark, from 0 to 1. None for an open answer, which never counts."""
    details = attempt.details
    if is_unmarked_today(attempt, filing, item_of):
        return None
    if filing is not None and filing.revision != attempt.item_revision:
        item, chosen = item_of(filing.item_id), details["chosen"]
        if item.answer_key.mark_recorded(chosen, item.options) is not None:
            return item.answer_key.credit(chosen, item.options)
    return 1.0 if details.get("right") else float(details.get("credit", 0))
