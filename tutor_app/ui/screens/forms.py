"""A form, and what it shares with the other screen that is typed into."""

import asyncio
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.ui.screens.page import BACK, GUIDE, QUIT, Key, Page, plain
from tutor_app.ui.views import Form, Way


class TypingScreen(Page):
    async def submit(self, submit: Callable[[], Way], *, replacing: bool) -> bool:
        """False if it was refused."""
        try:
            self.go(await asyncio.to_thread(submit), replacing=replacing)
        except Refusal as refusal:
            self.tell(refusal.message)
            return False
        return True


class FormScreen(TypingScreen):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        # With priority, or on a slow laptop a blank's first letters would land in the one before.
        Binding("enter", "next_blank", priority=True),
    ]

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self._boxes = [
            Input(blank.value, max_length=blank.longest, password=blank.secret)
            for blank in form.blanks
        ]
        for box, blank in zip(self._boxes, form.blanks, strict=True):
            box.border_title = plain(blank.label)

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._form.lead), classes="lead")
        yield Vertical(*self._boxes, id="list")

    def heading(self) -> Text:
        return self._form.heading

    def keys(self) -> Iterable[Key]:
        return Key("Enter", Text("Lanjut", "Next"), "screen.submit"), BACK, GUIDE, QUIT

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_blank" or self.focused in self._boxes[:-1]

    def action_next_blank(self) -> None:
        self.focus_next()

    async def on_input_submitted(self) -> None:
        await self.action_submit()

    async def action_submit(self) -> None:
        values = [box.value for box in self._boxes]
        self.set_focus(next((box for box in self._boxes if not box.value.strip()), self._boxes[0]))
        if not await self.submit(lambda: self._form.submit(*values), replacing=True):
            # What cannot be seen cannot be corrected.
            for box in filter(attrgetter("password"), self._boxes):
                box.clear()
