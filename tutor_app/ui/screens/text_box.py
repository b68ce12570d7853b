"""Screens with a box for several lines, in which Enter sends and a pasted line break does not."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widgets import Static, TextArea

from curriculum.text.language import Text
from curriculum.text.terminal import printable
from tutor_app.ui.screens.forms import TypingScreen
from tutor_app.ui.screens.page import BACK, GUIDE, Key, Scroller, plain
from tutor_app.ui.views import Writing

NEW_LINE = Key("Ctrl+N", Text("Baris baru", "New line"), "screen.new_line")
_PASTE_PAUSE = 0.15
"""Seconds. The old Windows console pastes by typing, so an Enter with more behind it is no send."""


class TextBoxScreen(TypingScreen):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", priority=True),
        Binding("ctrl+n", "new_line"),
        Binding("ctrl+s", "send"),
        Binding("pageup", "scroll(-10)", priority=True),
        Binding("pagedown", "scroll(10)", priority=True),
    ]

    def __init__(self, scroller: Scroller, text: str = "") -> None:
        """The scroller holds what stands above the box."""
        super().__init__()
        self._scroller, self._box = scroller, TextArea(text, highlight_cursor_line=False)
        self._sending: Timer | None = None

    def compose_body(self) -> ComposeResult:
        return self._scroller, self._scroller.sign

    def compose_foot(self) -> ComposeResult:
        yield self._box

    async def action_send(self) -> None:
        raise NotImplementedError

    def action_scroll(self, lines: int) -> None:
        self._scroller.scroll_relative(y=lines, animate=False)

    def action_new_line(self) -> None:
        self._box.insert("\n")

    def action_enter(self) -> None:
        # Through the box's own queue, so that it comes after the letters that wait there.
        self._box.call_later(self._break_line)

    def _break_line(self) -> None:
        place = self._box.cursor_location
        self._box.insert("\n")
        text = self._box.text

        async def send_unless_pasting() -> None:
            if self._box.text == text:
                self._box.delete(place, self._box.cursor_location)
                await self.action_send()

        if self._sending:
            self._sending.stop()
        self._sending = self.set_timer(_PASTE_PAUSE, send_unless_pasting)


class WritingScreen(TextBoxScreen):
    def __init__(self, writing: Writing) -> None:
        [blank] = writing.blanks
        lead, context = Static(plain(writing.lead), classes="lead"), plain(writing.context)
        super().__init__(Scroller(lead, Static(context, id="preview")), printable(blank.value))
        self._writing, self._box.border_title = writing, plain(blank.label)

    def on_mount(self) -> None:
        self._box.move_cursor(self._box.document.end)

    def heading(self) -> Text:
        return self._writing.heading

    def keys(self) -> Iterable[Key]:
        return Key("Enter", Text("Simpan", "Save"), "screen.send"), NEW_LINE, BACK, GUIDE

    async def action_send(self) -> None:
        text = self._box.text
        await self.submit(lambda: self._writing.submit(text), replacing=True)
