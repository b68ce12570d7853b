"""Tanya's screen: the conversation so far, above a box to type in."""

from collections.abc import Iterable, Iterator

from textual import work
from textual.content import Content
from textual.style import Style
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static
from textual.worker import get_current_worker

from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.ui.screens.cards import CardView
from tutor_app.ui.screens.page import BACK, GUIDE, Key, Scroller, plain, put
from tutor_app.ui.screens.text_box import NEW_LINE, TextBoxScreen
from tutor_app.ui.views import Asking, Turn

_PROMPT = Text(
    "Ketik atau tempel soalmu, lalu tekan Enter.", "Type or paste your question, then press Enter."
)
_EXAMPLES = Text(
    "Misalnya:\n  apa itu fotosintesis\n  3/4 + 1/6\n  2x + 5 = 17\n"
    "  soal dari buku, dengan satu pilihan jawaban per baris\n"
    'Sesudahnya, kamu bisa bertanya "kenapa?", "contohnya?", atau bilang "ga ngerti".',
    "For example:\n  apa itu fotosintesis\n  3/4 + 1/6\n  2x + 5 = 17\n"
    "  a question from a book, with each option on its own line\n"
    'After that you can ask "why?" or "example?", or say "I don\'t understand".',
)
_TYPING_PAUSE = 0.2
"""Seconds without a key, after which the model reads what is new in the box."""
_TURNS_KEPT = 12


class AskingScreen(TextBoxScreen):
    def __init__(self, asking: Asking) -> None:
        self._asking, self._offers = asking, Static(id="offers")
        self._offers.auto_links = False
        opening = Static(plain(_PROMPT), classes="lead"), Static(plain(_EXAMPLES), classes="aside")
        super().__init__(Scroller(*opening, self._offers))
        self._shown: list[list[Widget]] = []
        """The widgets of each turn."""
        self._pause: Timer | None = None

    def heading(self) -> Text:
        return self._asking.heading

    def keys(self) -> Iterable[Key]:
        yield Key("Enter", Text("Kirim", "Send"), "screen.send")
        yield from (NEW_LINE, BACK, GUIDE)

    async def come_back(self) -> None:
        """The latest turn is drawn afresh, since it may have grown."""
        turns = self._asking.transcript.turns
        start = max(len(self._shown) - 1, 0)
        stale = [*self._shown[start:], *self._shown[: max(len(turns) - _TURNS_KEPT, 0)]]
        await self._scroller.remove_children([w for turn in stale for w in turn if w.is_attached])
        self._shown[start:] = [list(_widgets(turn)) for turn in turns[start:]]
        for widgets in self._shown[start:]:
            await self._scroller.mount_all(widgets, before=self._offers)
        put(self._offers, Content("\n").join(self._offer_lines()))
        if self._shown:
            latest = self._shown[-1][0]
            self.call_after_refresh(
                self._scroller.scroll_to_widget, latest, animate=False, top=True
            )

    def on_text_area_changed(self) -> None:
        if self._pause:
            self._pause.stop()
        self._pause = self.set_timer(_TYPING_PAUSE, self._after_typing)

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "model")

    def _after_typing(self) -> None:
        if self.is_active:
            self._read_ahead(self._box.text)

    @work(thread=True, group="model", exclusive=True)
    def _read_ahead(self, typed: str) -> None:
        worker = get_current_worker()
        self._asking.read_ahead(typed, lambda: worker.is_cancelled)

    async def action_send(self) -> None:
        text = self._box.text
        if await self.submit(lambda: self._asking.submit(text), replacing=False):
            self._box.load_text(self._box.text.removeprefix(text))

    async def action_choose(self, key: str) -> None:
        await self.submit(lambda: self._asking.submit(key), replacing=False)

    def _offer_lines(self) -> Iterator[Content]:
        if offers := self._asking.transcript.offers:
            yield plain(
                Text("Ketik nomornya, atau bertanyalah lagi:", "Type a number, or ask again:")
            )
        for key, offer in offers.items():
            line = Content.assemble(
                (key, "bold $text-accent"), " ", plain(one_line(str(offer.title)))
            )
            yield line.stylize(Style.from_meta({"@click": f"screen.choose('{key}')"}))


def _widgets(turn: Turn) -> Iterator[Widget]:
    yield Static(plain(turn.message and f"> {turn.message}"), classes="message")
    yield from map(CardView, turn.cards)
