"""What the events add up to. Marks and mastery are the tutor's own, by today's keys."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import median

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item, revision
from tutor_app.library.skills import Filing, Skill, skill_of
from tutor_app.progress.events import Event, Kind, Mode
from tutor_app.progress.history import (
    History,
    Score,
    credit_today,
    is_right_today,
    is_unmarked_today,
    share_practised,
)
from tutor_app.progress.profiles import Profile
from tutor_app.progress.review import Outcome, Schedule
from tutor_app.report.marks import (
    Entry,
    MarkSheet,
    Task,
    assignment_entries,
    is_quiz_answer,
    mark_sheets,
    quiz_entries,
)
from tutor_app.report.options import Options
from tutor_app.report.school import School
from tutor_app.report.scope import Scope

RECENT, FEWEST_TRIES, STUCK_BELOW = 10, 5, 0.4
FEWEST_TO_DOUBT = 5


@dataclass(slots=True)
class Marks:
    right: int = 0
    total: int = 0

    def add(self, right: bool) -> None:
        self.right += right
        self.total += 1

    @property
    def share(self) -> float | None:
        return self.right / self.total if self.total else None

    @property
    def ease(self) -> float:
        """For ranking: one wrong of one is easier than nine wrong of ten."""
        return (self.right + 2) / (self.total + 4)


@dataclass(slots=True)
class ChapterResult:
    """One student in one chapter."""

    alone: Marks = field(default_factory=Marks)
    helped: Marks = field(default_factory=Marks)
    first_tries: list[bool] = field(default_factory=list)
    practised: float = 0
    quiz: Score | None = None

    @property
    def mastered(self) -> bool:
        return self.quiz is not None and self.quiz.mastered

    @property
    def recent(self) -> Marks:
        latest = self.first_tries[-RECENT:]
        return Marks(sum(latest), len(latest))

    @property
    def stuck(self) -> bool:
        recent = self.recent
        is_failing = recent.total >= FEWEST_TRIES and recent.right < STUCK_BELOW * recent.total
        return is_failing and not self.mastered


@dataclass(slots=True)
class Answers:
    """Each student's first unaided answer to one question."""

    item: Item
    by_student: dict[str, str | None] = field(default_factory=dict)
    """What they chose, or None if it was right."""

    @property
    def marks(self) -> Marks:
        return Marks(sum(c is None for c in self.by_student.values()), len(self.by_student))

    def favourite_mistake(self) -> tuple[str, int] | None:
        mistakes = Counter(c for c in self.by_student.values() if c is not None)
        return min(mistakes.items(), key=lambda pair: (-pair[1], pair[0]), default=None)

    def looks_wrong(self, stronger: set[str]) -> bool:
        """Most agree on another answer. If the stronger students do not, it is only hard."""
        marks, (mistake, count) = self.marks, self.favourite_mistake() or ("", 0)
        if marks.total < FEWEST_TO_DOUBT or 2 * count < marks.total or count < 2 * marks.right:
            return False
        theirs = Counter(c for student, c in self.by_student.items() if student in stronger)
        return theirs[mistake] >= theirs[None]


@dataclass(slots=True)
class Flags:
    """One complaint about one question."""

    students: set[Profile] = field(default_factory=set)
    hints: dict[str, None] = field(default_factory=dict)
    is_current: bool = False
    """It was made of the question as it now reads."""
    questions: dict[str, None] = field(default_factory=dict)
    """Students' own questions, where they chose to send them."""


@dataclass(slots=True)
class Findings:
    results: dict[Profile, dict[Chapter, ChapterResult]] = field(default_factory=dict)
    answers: dict[str, Answers] = field(default_factory=dict)
    flags: dict[tuple[str | None, str, str], Flags] = field(default_factory=dict)
    """By item, part and fault."""
    attempts: int = 0
    unplaced: int = 0
    """Attempts at questions that are in none of the packs at hand."""
    mistakes: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    """The students who gave each wrong answer, by item and answer."""
    sheets: list[MarkSheet] = field(default_factory=list)
    idle: list[Profile] = field(default_factory=list)
    """Students who have answered and read nothing."""
    options: Options = field(default_factory=Options)
    outside: int = 0
    """Attempts that are dated outside the period."""
    misdated: Counter[Profile] = field(default_factory=Counter)
    """Attempts that are counted in the period because their date cannot be true."""

    def hardest(self) -> list[Answers]:
        missed = (answers for answers in self.answers.values() if answers.favourite_mistake())
        return sorted(missed, key=lambda answers: (answers.marks.ease, answers.item.id))

    def doubtful_keys(self) -> list[Answers]:
        marks = defaultdict[str, Marks](Marks)
        for answers in self.answers.values():
            for student, chosen in answers.by_student.items():
                marks[student].add(chosen is None)
        shares = {student: own.share or 0 for student, own in marks.items()}
        middle = median(shares.values()) if shares else 0
        stronger = {student for student, share in shares.items() if share >= middle}
        return [answers for answers in self.hardest() if answers.looks_wrong(stronger)]


@dataclass(slots=True)
class _Tally:
    """One student in one chapter, while their events are being counted."""

    result: ChapterResult = field(default_factory=ChapterResult)
    is_marked: bool = False
    """Open answers alone give no result."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By skill, as in `History`, whose other bookkeeping a report cannot afford."""


class _NoSchedule(Schedule):
    """When reviews fall due is no part of the report, and would take most of its time."""

    def note(self, skill: Skill, first_try: Outcome, day: int) -> None:
        pass


def find(school: School, options: Options | None = None) -> Findings:
    findings, items = Findings(options=options or Options()), school.items
    scope = Scope(school, findings.options)
    filings = _filings(items)
    sizes = Counter(skill.chapter for skill in {filing.skill for filing in filings.values()})

    def credit(attempt: Event) -> float | None:
        return credit_today(attempt, filings.get(attempt.item_id or ""), items.__getitem__)

    entries: dict[Profile, dict[Task, Entry]] = {}
    for profile in scope.students:
        everything = school.events_of(profile)
        events = scope.events_of(profile, everything)
        results = _results(_count(findings, profile, events, filings, items), sizes)
        quiz_answers, history = list(filter(is_quiz_answer, events)), History(_NoSchedule())
        history.take(quiz_answers, filings, items.__getitem__)
        for chapter, score in history.quizzes.items():
            results[chapter].quiz = score
        findings.results[profile] = dict(results)
        entries[profile] = assignment_entries(profile, everything, scope.assignments, credit)
        if not results and not any(entry.begun for entry in entries[profile].values()):
            findings.idle.append(profile)
        entries[profile] |= quiz_entries(quiz_answers, results, credit)
    findings.sheets = mark_sheets(entries, scope.week, findings.options.grading)
    findings.outside, findings.misdated = scope.outside, +scope.misdated
    _drop_questions(findings, items.keys() - scope.items)
    return findings


def _filings(items: Mapping[str, Item]) -> dict[str, Filing]:
    """Equal chapters are one object, which spares a slow comparison at every look-up."""
    chapters, filings = dict[Chapter, Chapter](), {}
    for id_, item in items.items():
        chapter, name = skill_of(item)
        filings[id_] = Filing(
            id_, revision(item), Skill(chapters.setdefault(chapter, chapter), name)
        )
    return filings


def _drop_questions(findings: Findings, ids: set[str]) -> None:
    """Other teachers' questions count in a shared chapter, but are not this teacher's to mend."""
    for id_ in ids & findings.answers.keys():
        del findings.answers[id_]
    findings.flags = {key: flags for key, flags in findings.flags.items() if key[0] not in ids}
    findings.mistakes = {key: who for key, who in findings.mistakes.items() if key[0] not in ids}


def _count(
    findings: Findings,
    profile: Profile,
    events: Iterable[Event],
    filings: Mapping[str, Filing],
    items: Mapping[str, Item],
) -> dict[Chapter, _Tally]:
    tallies, solved, item_of = defaultdict[Chapter, _Tally](_Tally), set[str](), items.__getitem__
    for event in events:
        filing, details = filings.get(event.item_id or ""), event.details
        if event.kind != Kind.ATTEMPT:
            if event.kind == Kind.FLAG:
                _note_flag(findings, profile, event, filing)
            continue
        findings.attempts += 1
        findings.unplaced += bool(event.item_id and not filing)
        # Under a corrected key an early try may be right, and then the later ones mean nothing.
        if filing is None or details["lesson"] in solved:
            continue
        item_id, _, (chapter, skill) = filing
        tally = tallies[chapter]
        if is_unmarked_today(event, filing, item_of):
            tally.outcomes[skill] = Outcome.HELPED
            continue
        if right := is_right_today(event, filing, item_of):
            solved.add(details["lesson"])
        elif items[item_id].feedback:
            findings.mistakes.setdefault((item_id, details["chosen"]), set()).add(profile.id)
        result, tally.is_marked = tally.result, True
        helped, choices = bool(details["help"]), details.get("choices")
        tally.outcomes[skill] = Outcome.of(right, helped=helped, choices=choices)
        # Taking the last option that is left shows nothing.
        if helped and choices != 1:
            result.helped.add(right)
        if details["try"] != 1 or details["mode"] == Mode.CORRECTION:
            continue
        result.first_tries.append(right)
        if not helped:
            result.alone.add(right)
            if item_id not in findings.answers:
                findings.answers[item_id] = Answers(items[item_id])
            chosen = None if right else details["chosen"]
            findings.answers[item_id].by_student.setdefault(profile.id, chosen)
    return tallies


def _results(
    tallies: Mapping[Chapter, _Tally], sizes: Mapping[Chapter, int]
) -> defaultdict[Chapter, ChapterResult]:
    results = defaultdict[Chapter, ChapterResult](ChapterResult)
    for chapter, tally in tallies.items():
        if tally.is_marked:
            tally.result.practised = share_practised(tally.outcomes.values(), sizes[chapter])
            results[chapter] = tally.result
    return results


def _note_flag(findings: Findings, profile: Profile, event: Event, filing: Filing | None) -> None:
    details = event.details
    flags = findings.flags.setdefault((event.item_id, details["part"], details["fault"]), Flags())
    flags.students.add(profile)
    flags.hints |= dict.fromkeys(hint["text"] for hint in details.get("hints", ()))
    flags.questions |= dict.fromkeys(filter(None, [details.get("question")]))
    flags.is_current |= filing is None or filing.revision == event.item_revision
