"""How a lesson looks. One set of widgets serves every question, so the next one comes quickly."""

from collections.abc import Sequence

from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.style import Style
from textual.widgets import Static

from curriculum.items.answers import Matching, Several, Statements
from curriculum.items.item import Item
from curriculum.items.options import ALL_LETTERS
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.tutoring.lesson import Lesson, Model
from tutor_app.ui import wording
from tutor_app.ui.screens.cards import CardView, wrapped
from tutor_app.ui.screens.page import Scroller, plain, put
from tutor_app.ui.screens.pictures import Pictures
from tutor_app.ui.student import picks
from tutor_app.ui.views import Choice

_MARGINS, _MOST_CARDS = 4, 4
_FEWEST_LINES_OF_HELP = 4
"""A question that would leave fewer lines than this scrolls away with the help."""
_SIMILAR = Text("Soal mirip di paket soal", "Similar questions in the packs")


class OptionRow(Horizontal):
    class Clicked(Message):
        def __init__(self, index: int, truth: bool | None = None) -> None:
            """`truth` is the verdict that was clicked, beside a statement."""
            super().__init__()
            self.index, self.truth = index, truth

    def __init__(self, index: int) -> None:
        self._index, self._text = index, Static(classes="option")
        super().__init__(Static(plain(f"{ALL_LETTERS[index]}."), classes="letter"), self._text)

    def on_click(self, event: Click | None = None) -> None:
        truth = event.style.meta.get("truth") if event else None
        self.post_message(self.Clicked(self._index, truth))

    def draw(self, lesson: Lesson, draft: str = "") -> None:
        self.display = self._index < len(lesson.options) and not lesson.reading
        if not self.display:
            return
        right, mark = wording.option_marks(lesson).get(self._index, (None, None))
        width = self.app.size.width - _MARGINS - 3
        box = _box(lesson.item, self._index, draft) if lesson.item else Content()
        option = box + plain(wrapped(lesson.options[self._index], width - len(box)))
        if lesson.struck == self._index:
            option = option.stylize("strike")
        if mark:
            option += f"   {mark}"
        if line := wording.feedback(lesson).get(self._index):
            option += plain(f"\n{wrapped(line, width)}").stylize("italic $text-warning")
        put(self._text, option)
        self.set_class(right is True, "right")
        self.set_class(right is False, "wrong")
        self.set_class(right is None and mark is not None, "chosen")


def _box(item: Item, index: int, draft: str) -> Content:
    """What the answer so far says of this option, where an answer has several parts."""

    def box(inside: str, name: Text | str = "") -> Content:
        text = plain(f"[{inside or ' '}] {name}{name and ' '}")
        return text.stylize("bold $text-accent" if inside.strip() else "$text-muted")

    match item.key:
        case Several():
            return box("x" * (index in picks.letters_in(draft, item)))
        case Matching():
            pairs = enumerate(picks.pairs_in(draft, item), start=1)
            return box(",".join(str(number) for number, at in pairs if at == index))
        case Statements():
            said = picks.truths_in(draft, item)[index]
            boxes = (
                box("x" * (said is truth), name).stylize(Style.from_meta({"truth": truth}))
                for truth, name in picks.TRUTHS.items()
            )
            return Content().join(boxes) + " "
    return Content()


class LessonView(Scroller):
    def __init__(self, similar: Sequence[Choice]) -> None:
        self._stem, self._pictures = Static(id="stem"), Pictures()
        self._rows = [OptionRow(index) for index in range(len(ALL_LETTERS))]
        self._typed, self._thinking = Static(id="typed"), Static(id="thinking")
        self._hints = [CardView() for _ in range(_MOST_CARDS)]
        self._drawn: tuple[Lesson, int, str] | None = None
        self._width = 0
        self._answer, self._similar = CardView(id="answer"), CardView(id="similar")
        titles = "\n".join(f"- {one_line(str(choice.title))}" for choice in similar)
        self._similar.draw(wording.Card(_SIMILAR, titles) if titles else None)
        self._question = VerticalGroup(self._stem, self._pictures, *self._rows, self._typed)
        help_ = *self._hints, self._thinking, self._similar, self._answer
        super().__init__(self._question, Static(" "), *help_)

    def on_mount(self) -> None:
        for widget in (self, self._question):
            self.watch(widget, "virtual_size", self._pin_question, init=False)

    def on_resize(self) -> None:
        self._pin_question()
        if self._drawn and self._width != self.app.size.width - _MARGINS:
            self.draw(*self._drawn)

    @property
    def page(self) -> int:
        """How many lines move when it scrolls."""
        return self.size.height - self._pinned_lines

    @property
    def _pinned_lines(self) -> int:
        """The question stays in sight while help that is too long scrolls under it."""
        lines = self._question.outer_size.height
        has_room = self.size.height - lines >= _FEWEST_LINES_OF_HELP
        return lines if self.max_scroll_y and has_room else 0

    def _pin_question(self) -> None:
        dock = "top" if self._pinned_lines else "none"
        if self._question.styles.dock != dock:
            self._question.styles.dock = dock

    def show_latest(self, *, from_its_start: bool) -> None:
        """The last card's end, or its start where the whole of it does not fit."""

        def scroll() -> None:
            y = self.max_scroll_y
            if from_its_start and (cards := [c for c in self.query(CardView) if c.display]):
                y = cards[-1].virtual_region.y - self._pinned_lines
            self.scroll_to(y=y, animate=False, immediate=True)

        self.call_after_refresh(scroll)

    def show_draft(self) -> None:
        self.call_after_refresh(self.scroll_to_widget, self._typed, animate=False)

    def draw(self, lesson: Lesson, steps: int, draft: str = "") -> None:
        """`steps` is how long the model has been at work, and `draft` an answer not yet sent."""
        self._drawn = lesson, steps, draft
        self._width = self.app.size.width - _MARGINS
        put(self._stem, "" if lesson.reading else wrapped(lesson.stem, self._width))
        self._pictures.draw(lesson.item.images if lesson.item and not lesson.reading else ())
        for row in self._rows:
            row.draw(lesson, draft)
        unplaced = () if lesson.options else wording.feedback(lesson).values()
        # The field has one line, so an essay is shown whole here while it is written.
        essay = [draft] if draft and lesson.is_open else []
        put(self._typed, "\n".join([*wording.typed_answers(lesson), *unplaced, *essay]))
        cards = iter(wording.help_cards(lesson))
        for view in self._hints:
            view.draw(next(cards, None))
        dots = "." * (1 + steps % 3)
        put(self._thinking, f"{wording.THINKING}{dots}" if lesson.model is Model.THINKING else "")
        self._answer.set_class(lesson.item is None, "guess")
        self._answer.draw(wording.answer_card(lesson))
