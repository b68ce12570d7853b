"""A list to choose from."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Static

from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line, printable
from tutor_app.ui.screens.page import BACK, GUIDE, QUIT, Key, Page, Scroller, plain, put
from tutor_app.ui.student.drive import DRIVE, drive_notice
from tutor_app.ui.views import Choice, Menu, Way

_SECONDS_BETWEEN_LOOKS = 3
_MOST_BESIDE_A_PREVIEW = 12


class Choices(ScrollView, can_focus=True):
    """Draws only the lines in view, so a chapter of any length opens at once."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"choices--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("home", "jump(-1000000)"),
        Binding("end", "jump(1000000)"),
        Binding("enter", "choose"),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(self, cursor: int) -> None:
        super().__init__()
        self.cursor = cursor
        self._choices: Sequence[Choice] = ()
        self._lines: list[int | None] = []
        """The choice on each line. None is the gap before a group."""

    def fill(self, choices: Sequence[Choice]) -> None:
        self._choices, self._lines = choices, []
        for index, choice in enumerate(choices):
            self._lines += [None, index] if choice.begins_group else [index]
        self.virtual_size = Size(0, len(self._lines))
        self.styles.height = len(self._lines) + 2
        self.action_jump(0)

    def action_step(self, step: int) -> None:
        self._move_to((self.cursor + step) % len(self._choices))

    def action_jump(self, steps: int) -> None:
        self._move_to(min(max(self.cursor + steps, 0), len(self._choices) - 1))

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def on_resize(self) -> None:
        self.action_jump(0)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (index := self._at(offset.y)) is not None:
            self._move_to(index)
            self.action_choose()

    def on_key(self, event: events.Key) -> None:
        """A letter goes to the next choice that begins with it."""
        if (letter := event.character) and letter.isalnum():
            count = len(self._choices)
            for index in ((self.cursor + step) % count for step in range(1, count + 1)):
                if str(self._choices[index].title).casefold().startswith(letter.casefold()):
                    self._move_to(index)
                    return

    def render_line(self, y: int) -> Strip:
        width, style = self.size.width, self.rich_style
        if (index := self._at(y)) is None:
            return Strip.blank(width, style)
        choice = self._choices[index]
        # The pointer, so that the chosen row does not stand out by colour alone.
        pointer = ">" if index == self.cursor else " "
        title = f"{pointer} {one_line(str(choice.title))}"
        note = printable(f"  {choice.note} ").replace("\n", " ")
        room = max(width - cell_len(note), 1)
        if cell_len(title) > room:
            title = set_cell_size(title, room - 1) + "…"
        if index == self.cursor:
            style = self.get_component_rich_style("choices--cursor")
        return Strip([Segment(set_cell_size(title, room) + note, style)])

    def _at(self, y: int) -> int | None:
        line = y + self.scroll_offset.y
        return self._lines[line] if line < len(self._lines) else None

    def _move_to(self, index: int) -> None:
        self.cursor = index
        line = Region(0, self._lines.index(index), 1, 1)
        # Before it has a size, this would push the choices above the cursor out of sight.
        if self.size.height:
            self.scroll_to_region(line, animate=False, force=True, immediate=True)
        hidden = 0 < self.size.height < len(self._lines)
        self.border_subtitle = plain(f"↑↓ {index + 1}/{len(self._choices)}" if hidden else "")
        self.refresh()
        self.post_message(self.Moved())


class MenuScreen(Page):
    AUTO_FOCUS = "Choices"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("f5,ctrl+u", "sync"),
    ]

    def __init__(self, way: Way, menu: Menu, sync: Way | None, *, first: bool = False) -> None:
        """`sync` is where the key for the drive leads, in an app that has one."""
        super().__init__()
        self._way, self._menu, self._sync, self._first = way, menu, sync, first
        self._lead, self._preview = Static(classes="lead"), Static(id="preview")
        self._choices, self._scroller = Choices(menu.start), Scroller(self._preview)
        self._drive_notice = ""
        self._has_previews = any(choice.preview for choice in menu.choices)
        self.set_class(self._has_previews, "previews")

    def compose_body(self) -> ComposeResult:
        yield self._lead
        if self._has_previews:
            yield from (self._scroller, self._scroller.sign, self._choices)
        else:
            yield Vertical(self._choices, id="list")

    def on_mount(self) -> None:
        if self._first and self._sync:
            self._look_for_drive()
            self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_for_drive)

    @work(exclusive=True)
    async def _look_for_drive(self) -> None:
        """Says so once each time that one is plugged in."""
        if not self.is_active:
            return
        notice = await asyncio.to_thread(drive_notice, "F5")
        if notice != self._drive_notice and (notice or self.notice == self._drive_notice):
            self.tell(notice)
        self._drive_notice = notice

    def heading(self) -> str | Text:
        return self._menu.heading

    def keys(self) -> Iterable[Key]:
        yield Key("↑↓", Text("Pilih", "Choose"))
        yield Key("Enter", Text("Buka", "Open"), "screen.open")
        if self._menu.syncs:
            yield Key("F5", DRIVE, "screen.sync")
        yield from [GUIDE, QUIT] if self._first else [BACK, GUIDE, QUIT]

    def redraw(self) -> None:
        super().redraw()
        put(self._lead, self._menu.lead)
        self.set_class(len(self._menu.choices) > _MOST_BESIDE_A_PREVIEW, "long")
        self._choices.fill(self._menu.choices)

    async def come_back(self) -> None:
        """The cursor stays on its choice, even if others have come before it."""
        title = self._choice.title
        try:
            menu = await asyncio.to_thread(self._way)
        except Refusal as refusal:
            self.notice = str(refusal.message)
            return
        if isinstance(menu, Menu):
            same = (at for at, choice in enumerate(menu.choices) if choice.title == title)
            if len(menu.choices) != len(self._menu.choices):
                self._choices.cursor = next(same, menu.start)
            self._menu = menu

    def action_back(self) -> None:
        if self._menu.leave:
            self.go(self._menu.leave)
        elif not self._first:
            super().action_back()

    def action_sync(self) -> None:
        if self._menu.syncs and self._sync:
            self.go(self._sync)

    def action_open(self) -> None:
        self.go(self._choice.way, replacing=self._menu.passing and not self._choice.stays)

    def action_page(self, direction: int) -> None:
        if self._has_previews:
            self._scroller.scroll_relative(y=direction * (self._scroller.size.height - 1))
        else:
            self._choices.action_jump(direction * self._choices.size.height)

    def on_choices_chosen(self) -> None:
        self.action_open()

    def on_choices_moved(self) -> None:
        if self._has_previews and self._choice.preview:
            put(self._preview, self._choice.preview)

    @property
    def _choice(self) -> Choice:
        return self._menu.choices[self._choices.cursor]
