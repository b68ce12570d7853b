"""Text to read on a screen: in a titled box, and wrapped so that a quantity stays whole."""

import re
import textwrap

from textual.content import Content
from textual.widgets import Static

from curriculum.text.terminal import printable
from tutor_app.ui.screens.page import plain, put
from tutor_app.ui.wording import Card

_CARD_MARGINS = 8
_UNIT = r"[°%Ω]|(?:[kcmdµ]?[gmL]|[kM]?[JWNVA]|s|K|Hz|Pa|mol|jam)\b"
_TIGHT_SPACE = re.compile(
    rf"(?<=\d) (?={_UNIT}|[:×/] [\d(−]|\d+/\d)|(?<=\d [:×/]) (?=[\d(−])| (?=\.{3})"
)


def wrapped(text: str, width: int) -> str:
    """Keeps "−7 °C" and "3 : 4" on one line. Textual would break even at a no-break space."""
    joined, count = _TIGHT_SPACE.subn("\xa0", printable(text))
    if not count or width < 20:
        return text
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in joined.split("\n"))
    return "\n".join(lines).replace("\xa0", " ")


def highlighted(text: str) -> Content:
    """A note's sentence between » and « stands out."""
    return plain(text).highlight_regex("»[^«]*«", style="bold $text-accent")


class CardView(Static):
    def __init__(self, card: Card | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._card, self.display = card, card is not None
        self._edges = plain(""), plain("")

    def on_resize(self) -> None:
        self.draw(self._card)

    on_mount = on_resize

    def draw(self, card: Card | None) -> None:
        self._card = card
        if not self.is_attached:
            return
        if card and (edges := (plain(card.title), plain(card.footnote))) != self._edges:
            self.border_title, self.border_subtitle = self._edges = edges
        # A hidden card has no size yet. If the estimate is off, its first resize draws it again.
        width = self.size.width or self.app.size.width - _CARD_MARGINS
        text = wrapped(card.text, width) if card else ""
        put(self, highlighted(text))
