"""A chat assistant on the teacher's phone, to which she carries each request herself."""

from collections.abc import Sized
from dataclasses import dataclass
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.storage.files import append, save
from curriculum.text.language import Text
from tutor_app.authoring.assistant.folder import files_of
from tutor_app.authoring.assistant.instructions import NEW_CHAT
from tutor_app.authoring.assistant.protocol import LONGEST_REQUEST, Request, Size
from tutor_app.authoring.assistant.tasks import SOLVE

_SIZE = Size(questions=12, characters=LONGEST_REQUEST - len(NEW_CHAT))
_MOST_QUESTIONS = 300


def paste_for(orders: Sized, folder: Path, name: str = "") -> "Paste":
    """Refuses a whole book, whose hundreds of files nobody would carry."""
    if len(orders) > _MOST_QUESTIONS:
        raise Refusal(
            Text(
                f"{len(orders)} soal terlalu banyak untuk disalin dan ditempel; paling banyak "
                f"{_MOST_QUESTIONS}. Kerjakan satu bab dahulu (--only), atau bagi berkasnya.",
                f"{len(orders)} questions are too many to copy and paste; the most is "
                f"{_MOST_QUESTIONS}. Take one chapter at a time (--only), or split the file.",
            )
        )
    return Paste(folder, name)


@dataclass
class Paste:
    folder: Path
    name: str = ""
    size: Size = _SIZE

    def ask(self, request: Request) -> None:
        """Leaves the request, and an empty file for its reply."""
        ours, hers = files_of(self.folder, request.number, request.kind)
        text = NEW_CHAT + request.text if request.kind == SOLVE.name else request.text
        # Without the mark, some viewers take the file for Latin-1.
        save(text.encode("utf-8-sig"), ours)
        append(b"", hers)
