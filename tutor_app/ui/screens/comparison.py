"""Two panes side by side, with a key for each thing that can be done."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from curriculum.text.language import Text
from tutor_app.ui.screens.cards import highlighted
from tutor_app.ui.screens.page import GUIDE, Key, Page, Scroller, plain, put
from tutor_app.ui.screens.pictures import Pictures
from tutor_app.ui.views import Comparison, Pane, Way
from tutor_app.ui.wording import Card

_KEY_NAMES = {"left": "←", "right": "→"}
_PANE_EDGES = 4


class PaneView(Vertical):
    def __init__(self) -> None:
        self._text, self._pictures, self._cards = Static(), Pictures(), Static()
        self.scroller = Scroller(self._text, self._pictures, self._cards)
        super().__init__(self.scroller, self.scroller.sign)
        self._pane: Pane | None = None

    def draw(self, pane: Pane) -> None:
        if pane != self._pane:
            self._pane, self.scroller.border_title = pane, plain(pane.title)
            put(self._text, plain(pane.text).stylize("bold") if pane.text else "")
            self._pictures.draw(pane.pictures, self.app.size.width // 2 - _PANE_EDGES)
            put(self._cards, _stacked(pane.cards))
            self.scroller.scroll_home(animate=False)


class ComparisonScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown", "scroll(10)"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
    ]

    def __init__(self, way: Way, view: Comparison) -> None:
        super().__init__()
        self._way, self._view = way, view
        self._lead, self._panes = Static(id="standing"), (PaneView(), PaneView())

    def compose_body(self) -> ComposeResult:
        return self._lead, Horizontal(*self._panes)

    def heading(self) -> str | Text:
        return self._view.heading

    def keys(self) -> Iterable[Key]:
        for key, choice in self._view.keyed.items():
            if choice.title:
                name = Text(str(choice.title), str(choice.title))
                yield Key(_KEY_NAMES.get(key, key.title()), name, f"screen.press('{key}')")
        yield from (Key("Esc", Text("Selesai", "Done"), "screen.back"), GUIDE)

    def redraw(self) -> None:
        super().redraw()
        put(self._lead, self._view.lead)
        for view, pane in zip(self._panes, self._view.panes, strict=True):
            view.draw(pane)

    async def come_back(self) -> None:
        if isinstance(view := await asyncio.to_thread(self._way), Comparison):
            self._view = view

    def on_key(self, event: events.Key) -> None:
        self.action_press(event.key.lower())

    def action_press(self, key: str) -> None:
        if choice := self._view.keyed.get(key):
            self.go(choice.way)

    def action_back(self) -> None:
        self.go(self._view.leave, replacing=True)

    def action_scroll(self, lines: int) -> None:
        for view in self._panes:
            view.scroller.scroll_relative(y=lines, animate=False)


def _stacked(cards: Sequence[Card]) -> Content:
    """Without the boxes of a lesson, for which half a screen has no room."""
    parts = []
    for card in cards:
        title = plain(card.title).stylize("bold $text-accent")
        lines = title, highlighted(card.text), plain(card.footnote).stylize("italic")
        parts.append(Content("\n").join(filter(None, lines)))
    return Content("\n\n").join(parts)
