"""An app that goes from view to view, with a screen for each. The first is a menu."""

import asyncio
import sys
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import printable
from tutor_app.ui.screens.asking import AskingScreen
from tutor_app.ui.screens.comparison import ComparisonScreen
from tutor_app.ui.screens.forms import FormScreen
from tutor_app.ui.screens.guide import GuideScreen
from tutor_app.ui.screens.job import JobScreen
from tutor_app.ui.screens.menu import MenuScreen
from tutor_app.ui.screens.page import Go, Host, Page
from tutor_app.ui.screens.text_box import WritingScreen
from tutor_app.ui.views import Asking, Comparison, Done, Form, Job, Menu, ProblemSet, Way, Writing

_PASTES_BY_KEY = sys.platform == "win32"
"""Windows 10's console hands over Ctrl+V itself, where other terminals hand over the text."""


def _clipboard() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste())
    except pyperclip.PyperclipException:  # Another program holds it open.
        return ""


class NavigationApp(Host):
    TITLE = "Pandu"
    CSS_PATH = Path(__file__).with_name("tutor.tcss")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", "quit"),
        Binding("f1,question_mark", "guide"),
    ]

    def __init__(self, start: Way, guide: Text, sync: Way | None = None) -> None:
        super().__init__()
        # Animations cost a slow laptop the time that its model needs.
        self.animation_level = "none"
        self._start, self._guide, self._sync = start, guide, sync
        # Made here, so that a refusal reaches the terminal before any screen hides it.
        first = start()
        assert isinstance(first, Menu)
        self._first_menu = first

    def on_mount(self) -> None:
        self.push_screen(MenuScreen(self._start, self._first_menu, self._sync, first=True))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key == "ctrl+v" and _PASTES_BY_KEY:
            event = events.Paste(_clipboard())
        # Text fields draw what is pasted into them as it is, escape sequences included.
        if isinstance(event, events.Paste):
            event.text = printable(event.text)
        await super().on_event(event)

    async def action_guide(self) -> None:
        if isinstance(self.screen, GuideScreen):
            await self.pop_screen()
        else:
            await self.push_screen(GuideScreen(self._guide))

    async def on_go(self, event: Go) -> None:
        """Keys pressed meanwhile wait behind this, and so reach the new screen."""
        if event.origin is not self.screen:
            return
        try:
            view = await asyncio.to_thread(event.way)
        except Refusal as refusal:
            event.origin.tell(refusal.message)
            return
        event.origin.notice = event.origin.news = ""
        if isinstance(view, Done):
            await self._go_back(max(view.back, event.replacing), view.message)
            return
        self.set_colours()
        show = self.switch_screen if event.replacing else self.push_screen
        await show(self.screen_for(view, event.way))

    async def _go_back(self, steps: int, message: str | Text) -> None:
        # Under the first screen lies Textual's own empty one.
        page = self.screen_stack[max(len(self.screen_stack) - 1 - steps, 1)]
        assert isinstance(page, Page)
        page.notice = str(message)
        await page.come_back()
        self.set_colours()
        page.redraw()
        while self.screen is not page:
            await self.pop_screen()

    def screen_for(self, view: Menu | ProblemSet | Form | Asking | Job, way: Way) -> Page:
        match view:
            case Comparison():
                return ComparisonScreen(way, view)
            case Writing():
                return WritingScreen(view)
            case Menu():
                return MenuScreen(way, view, self._sync)
            case Form():
                return FormScreen(view)
            case Asking():
                return AskingScreen(view)
            case Job():
                return JobScreen(view)
            case ProblemSet():
                raise TypeError("only the tutor has a student to give lessons to")

    def set_colours(self) -> None:
        """Called at every step, since a step may change whose colours they are."""
