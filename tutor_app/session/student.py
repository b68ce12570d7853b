"""One student at the laptop: what they should do next, and the record of what they do."""

import random
import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

import msgspec

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item, revision
from curriculum.items.note import Note
from curriculum.items.options import join_question
from curriculum.items.shuffle import shuffled
from curriculum.problems import Refusal
from curriculum.text.class_names import class_name
from tutor_app.library.index import Library
from tutor_app.library.skills import Skill, skill_of
from tutor_app.progress import events
from tutor_app.progress.assignments import Work, work_on
from tutor_app.progress.events import Event, Kind, Mode
from tutor_app.progress.flags import Fault, Part
from tutor_app.progress.history import History, credit_today
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Profile
from tutor_app.progress.review import Outcome
from tutor_app.store.assignments import Assignment
from tutor_app.tutoring.lesson import Lesson
from tutor_app.tutoring.quiz import QUIZ_SIZE

PROBLEM_SET_SIZE = 10
"""Questions in a problem set for practice."""
_ROMAN_GRADES = {"VII": "7", "VIII": "8", "IX": "9", "X": "10", "XI": "11", "XII": "12"}
_KEEPS_FAILING = 2
_URGENCY = {None: 0, Outcome.MISSED: 1, Outcome.HELPED: 2, Outcome.ALONE: 3}


class Student:
    def __init__(self, profile: Profile, log: Log, library: Library) -> None:
        self.profile = profile
        self.history = History()
        self._log, self._library = log, library
        self._counter = 0
        self._for_assignments: list[Event] = []

    @property
    def grade(self) -> str:
        """A student of 7B or VII-B is in class 7."""
        written = re.search(r"\d+|\b[IVX]+", class_name(self.profile.grade))
        return _ROMAN_GRADES.get(written[0], written[0]) if written else ""

    def catch_up(self) -> None:
        """Take in the log's new events, from this copy of the tutor or another."""
        if new := self._log.of_profiles(self.profile.ids, after=self._counter):
            filings = self._library.filings({event.item_id for event in new if event.item_id})
            self.history.take(new, filings, self._library.item)
            self._for_assignments += (event for event in new if "assignment" in event.details)
            self._counter = new[-1].counter

    def work_on(self, assignments: Iterable[Assignment]) -> dict[str, Work]:
        filings = self._library.filings({e.item_id for e in self._for_assignments if e.item_id})

        def credit(attempt: Event) -> float | None:
            return credit_today(attempt, filings.get(attempt.item_id or ""), self._library.item)

        return work_on(assignments, self._for_assignments, credit)

    def practised(self, chapter: Chapter) -> float:
        return self.history.practised(chapter, self._library.sizes.get(chapter, 1))

    def due(self) -> list[Skill]:
        return self.history.due(self.history.today(events.now()))

    def weakest(self, count: int) -> list[Skill]:
        return [skill for skill, misses in self.history.misses.most_common(count) if misses]

    def keeps_failing(self, skill: Skill) -> bool:
        return self.history.misses[skill] >= _KEEPS_FAILING

    def easier_than(self, item: Item) -> Skill | None:
        """The skill before the item's own: on the same note, or else in its chapter."""
        skill = skill_of(item)
        on_note = self._library.skills_on(item.note) if item.note else []
        for skills in (on_note, list(self._library.skills(skill.chapter))):
            if skill in skills[1:]:
                return skills[skills.index(skill) - 1]
        return None

    def has_studied(self, note: Note) -> bool | None:
        """Whether they have tried a question on it. None if it has no question."""
        skills, outcomes = self._library.skills_on(note.id), self.history.outcomes
        return any(s in outcomes.get(s.chapter, ()) for s in skills) if skills else None

    def to_practise(self, chapter: Chapter) -> list[Skill]:
        """New skills in the teacher's order, then those that went worst."""
        outcomes = self.history.outcomes.get(chapter, {})
        skills = list(self._library.skills(chapter))
        if len(outcomes) == len(skills):
            random.shuffle(skills)
        return sorted(skills, key=lambda skill: _URGENCY[outcomes.get(skill)])[:PROBLEM_SET_SIZE]

    def to_quiz(self, chapter: Chapter) -> list[Skill]:
        """Each skill once, the unseen first. Where they are too few, further variants follow."""
        seen, ranked = self.history.last_seen, []
        for skill in self._library.skills(chapter, marked_only=True):
            times = sorted(seen.get(item_id, 0) for item_id in self._library.variants(skill))
            ranked += [((turn, when, random.random()), skill) for turn, when in enumerate(times)]
        skills = [skill for _, skill in sorted(ranked)[:QUIZ_SIZE]]
        return random.sample(skills, len(skills))

    def item_for(self, skill: Skill, taken: Container[str] = ()) -> Item:
        """The variant that the student has gone longest without, its options shuffled."""
        seen = self.history.last_seen
        variants = [id_ for id_ in self._library.variants(skill) if id_ not in taken]
        chosen = min(variants, key=lambda item_id: (seen.get(item_id, 0), random.random()))
        return shuffled(self._library.item(chosen), random.Random())

    def record_try(self, lesson: Lesson, quiz: Mapping[str, object] | None = None) -> None:
        """The lesson's latest try. It is on disk when this returns."""
        latest = lesson.tries[-1]
        details: dict[str, object] = {
            "lesson": lesson.id,
            "mode": lesson.mode,
            "day": self.history.today(events.now()),
            "try": len(lesson.tries),
            "help": latest.help,
        }
        if lesson.assignment:
            details["assignment"] = msgspec.to_builtins(lesson.assignment)
            details["mode"] = Mode.ASSIGNED if lesson.mode is Mode.QUIZ else lesson.mode
        if lesson.timer:
            details |= {"mode": Mode.TRYOUT, "tryout": lesson.timer.details()}
        # What a student types about a question of their own is not ours to keep.
        if lesson.item:
            chosen = lesson.item.answer_key.recorded(latest.response, lesson.item.options)
            details |= {"chosen": chosen, "right": bool(latest.right), "choices": latest.choices}
            credit = lesson.item.answer_key.credit(chosen, lesson.item.options)
            details |= {"credit": round(credit, 4)} if 0 < credit < 1 else {}
            # The first release drops an attempt whose `right` is neither true nor false.
            details |= {"unmarked": True} if latest.right is None else {}
        self._record(Kind.ATTEMPT, lesson, details | ({"quiz": quiz} if quiz else {}))

    def record_tryout(self, details: Mapping[str, object]) -> None:
        """Its beginning, a pause or its end."""
        self._record(Kind.TRYOUT, Lesson(""), details)

    def record_rating(self, lesson: Lesson) -> None:
        self._record(Kind.SELF_RATING, lesson, {"lesson": lesson.id, "rating": lesson.self_rating})

    def record_reading(self, lesson: Lesson) -> None:
        """Of an assigned note. What a full disk refuses waits with the student's answers."""
        assert lesson.note is not None
        details = {"note": lesson.note.id, "assignment": msgspec.to_builtins(lesson.assignment)}
        with suppress(Refusal):
            self._record(Kind.READ, lesson, details)

    def flag(self, lesson: Lesson, part: Part, fault: Fault, *, quoting: bool = False) -> None:
        """With `quoting`, the student has agreed to send the text of their own question."""
        details: dict[str, object] = {"part": part, "fault": fault}
        if quoting:
            details["question"] = join_question(lesson.stem, lesson.options)
        if part is Part.NOTE and lesson.note:
            details["hints"] = [
                {"source": "note", "text": f"{lesson.note.title} ({lesson.note.id})"}
            ]
        if part is Part.HINT:
            # A model's hint is in no pack, so the teacher could not otherwise read it.
            details["hints"] = [{"source": hint.source, "text": hint.text} for hint in lesson.hints]
        self._record(Kind.FLAG, lesson, details)

    def _record(self, kind: Kind, lesson: Lesson, details: Mapping[str, object]) -> None:
        item = lesson.item
        about = (item.id, revision(item)) if item else (None, None)
        self._log.save(Event(self.profile.id, kind, details, *about))
        self.catch_up()
