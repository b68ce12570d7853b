"""The kinds of view that a student or a teacher can be in, as data for any front end to draw."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from curriculum.text.language import Text
from tutor_app.store.copying import Stage
from tutor_app.tutoring.lesson import Lesson
from tutor_app.ui.wording import Card

type View = Menu | ProblemSet | Form | Asking | Job | Done
type Way = Callable[[], View]
"""May read the disk, and may refuse. A way to a menu is taken again to bring it up to date."""

TO_THE_START = 1_000


@dataclass(frozen=True, slots=True)
class Choice:
    title: str | Text
    way: Way
    note: str | Text = ""
    preview: str = ""
    """More about it than fits on a line."""
    begins_group: bool = False
    stays: bool = False
    """It comes back to its menu, even to a passing one."""


@dataclass(frozen=True, slots=True)
class Menu:
    heading: str | Text
    lead: str | Text
    choices: Sequence[Choice]
    start: int = 0
    """Where the cursor begins."""
    passing: bool = False
    """Going back from what was chosen skips this menu."""
    syncs: bool = False
    """The key for the drive works here. It does not in the middle of a lesson."""
    leave: Way | None = None
    """Where Esc leads, if not back to the view before."""


@dataclass(frozen=True, slots=True)
class Pane:
    title: Text
    cards: Sequence[Card]
    text: str = ""
    """Stands first, above the pictures and the cards."""
    pictures: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison(Menu):
    """A menu with two panes to read, and a key for each choice in place of a list."""

    panes: tuple[Pane, Pane]
    keyed: Mapping[str, Choice]
    """The key of a choice without a title works, but is not shown."""
    leave: Way


@dataclass(frozen=True, slots=True)
class Blank:
    label: Text
    longest: int
    value: str = ""
    secret: bool = False
    """A screen shows dots for what is typed."""


@dataclass(frozen=True, slots=True)
class Form:
    heading: Text
    lead: Text
    blanks: Sequence[Blank]
    submit: Callable[..., Way]
    """Takes what is in each blank, in their order."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Writing(Form):
    """A form whose one blank takes several lines."""

    context: str
    """To read while writing."""


@dataclass(frozen=True, slots=True)
class Turn:
    message: str
    cards: list[Card] = field(default_factory=list)


@dataclass(slots=True)
class Transcript:
    turns: list[Turn] = field(default_factory=list)
    offers: dict[str, Choice] = field(default_factory=dict)
    """What the student can choose now, by what they type to choose it."""

    def begin(self, message: str) -> None:
        self.turns.append(Turn(message))


@dataclass(frozen=True, slots=True)
class Asking:
    heading: Text
    submit: Callable[[str], Way]
    """Adds to the transcript. A way to `Done` stays in the conversation."""
    transcript: Transcript = field(default_factory=Transcript)
    read_ahead: Callable[[str, Callable[[], bool]], None] = lambda _typed, _cancelled: None
    """Blocks while the model reads what is typed so far, or else the last question."""


@dataclass(frozen=True, slots=True)
class Job:
    """Work that takes a while, shows how far it is, and then leads on."""

    heading: Text
    lead: Text
    work: Callable[[Stage], Way]
    stopped: Text | None = None
    """What to say once it has been stopped. Without this, it cannot be."""


@dataclass(frozen=True, slots=True)
class Done:
    """Nothing to show but a message, after going back so many views."""

    message: str | Text = ""
    back: int = 0


@dataclass(slots=True)
class ProblemSet:
    """Some lessons in a row."""

    heading: str | Text
    lessons: list[Lesson]
    ending: Callable[[list[Lesson]], Menu] | None = None
    again: Callable[[Lesson], Lesson] | None = None
    """Makes the lesson with which a missed one returns, once, at the set's end."""
    quiz: Mapping[str, object] | None = None
    """What each attempt of a quiz records about it."""
    similar: Sequence[Choice] = ()
    _at: int = 0
    _returns: set[str] = field(default_factory=set)
    remedy: Callable[[Lesson], Lesson | None] | None = None
    """Makes an easier lesson to follow a missed one at once, if the student needs it."""
    leaving: Callable[[Lesson], None] | None = None
    """Is told of each lesson that the student goes on from."""

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self._at]

    @lesson.setter
    def lesson(self, lesson: Lesson) -> None:
        self.lessons[self._at] = lesson

    @property
    def title(self) -> str:
        heading, timer = str(self.heading), self.lesson.timer
        if timer and timer.left is not None:
            minutes = math.ceil(timer.left / 60)
            heading += f" · {Text(f'sisa {minutes} menit', f'{minutes} min left')}"
        if len(self.lessons) == 1:
            return heading
        what = Text("Materi", "Note") if self.lesson.reading else Text("Soal", "Question")
        place = f"{self._at + 1}/{len(self.lessons)}"
        return f"{what} {place} · {heading}"

    @property
    def time_is_up(self) -> bool:
        return self.lesson.timer is not None and self.lesson.timer.is_up

    def go_on(self) -> Way | None:
        """Move to the next lesson, or give the way out if that was the last."""
        finished = self.lesson
        if finished.reading and finished.item:
            self.lesson = replace(finished, reading=False)
            return None
        if self.leaving:
            self.leaving(finished)
        if finished.missed and finished.id not in self._returns:
            if self.remedy and (easier := self.remedy(finished)):
                self._add(self._at + 1, easier)
            if self.again:
                self._add(len(self.lessons), self.again(finished))
        if self._at + 1 < len(self.lessons) and not self.time_is_up:
            self._at += 1
            return None
        ending = self.ending
        firsts = [lesson for lesson in self.lessons if lesson.id not in self._returns]
        return lambda: ending(firsts) if ending else Done()

    def _add(self, place: int, lesson: Lesson) -> None:
        self.lessons.insert(place, lesson)
        self._returns.add(lesson.id)
