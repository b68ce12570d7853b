"""A question's pictures on the screen: sharp where the terminal can draw, and else a likeness."""

from typing import TYPE_CHECKING, ClassVar

from rich.color import Color
from rich.style import Style
from rich.text import Text as RichText
from textual import work
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Static
from textual.worker import get_current_worker

from curriculum.problems import Refusal
from curriculum.text.language import Text

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_ROWS = 12
_FEWEST_ROWS = 6
"""A flatter picture is a line of writing, which half blocks turn into a smear."""
_OPEN = Text(
    "Soal ini bergambar. Tekan Ctrl+O untuk membuka gambarnya.",
    "This question has a picture. Press Ctrl+O to open it.",
)


class Pictures(VerticalGroup):
    _terminal_draws: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self._uris: tuple[str, ...] = ()
        self.display = False

    @classmethod
    def ask_the_terminal(cls) -> None:
        """Whether it draws sixel or kitty graphics. Only before Textual reads the keyboard."""
        from textual_image import renderable, widget

        cls._terminal_draws = (
            widget.Image is widget.SixelImage or renderable.Image is renderable.TGPImage
        )

    def draw(self, uris: tuple[str, ...], columns: int | None = None) -> None:
        if uris != self._uris:
            self._uris, self.display = uris, bool(uris)
            self.remove_children()
            self._decode(uris, columns or self.app.size.width - 4)

    @work(thread=True, exclusive=True)
    def _decode(self, uris: tuple[str, ...], columns: int) -> None:
        from tutor_app.ui.pictures import cells, decode

        parts: list[Image | RichText] = [RichText(str(_OPEN), "bold")]
        for uri in uris:
            try:
                if self._terminal_draws:
                    parts.append(decode(uri))
                elif len(lines := cells(uri, columns, _MOST_ROWS)) >= _FEWEST_ROWS:
                    parts += [] if self.app.no_color else [_half_blocks(lines)]
            except Refusal as refusal:
                parts.append(RichText(str(refusal.message)))
        if uris and not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._show, uris, parts, columns)

    def _show(self, uris: tuple[str, ...], parts: "list[Image | RichText]", columns: int) -> None:
        if uris == self._uris and self.is_attached:
            self.mount_all(
                Static(p) if isinstance(p, RichText) else _sharp(p, columns) for p in parts
            )


def _sharp(picture: "Image", columns: int) -> Widget:
    """Near its own size, within the room there is. A cell is about 8 by 16 pixels."""
    from textual_image.widget import Image

    at_full_width = max(1, columns * picture.height // picture.width // 2)
    widget = Image(picture)
    widget.styles.width = "auto"
    widget.styles.height = min(max(3, picture.height // 16), at_full_width, _MOST_ROWS)
    return widget


def _half_blocks(lines: list[list[tuple[tuple[int, int, int], tuple[int, int, int]]]]) -> RichText:
    return RichText("\n").join(
        RichText.assemble(
            *(
                ("▀", Style(color=Color.from_rgb(*upper), bgcolor=Color.from_rgb(*lower)))
                for upper, lower in line
            )
        )
        for line in lines
    )
