"""The trainer's terminal. File names and questions pass through it as text, tokens never."""

import os
import sys
from typing import IO, Any, cast

from rich.console import Console
from rich.text import Text

from curriculum.text.terminal import printable
from trainer.credentials import redact


class _StandardError:
    """It dies with the login session of a preempted machine, and that must not stop the save."""

    def __getattr__(self, name: str) -> Any:
        # A live line puts a proxy in its place, which writes to this console.
        return getattr(getattr(sys.stderr, "rich_proxied_file", sys.stderr), name)

    def write(self, text: str) -> None:
        try:
            self.__getattr__("write")(text)
            self.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())


console = Console(file=cast("IO[str]", _StandardError()), soft_wrap=True, highlight=False)


def say(message: str) -> None:
    console.print(Text(printable(redact(message))))


def gibibytes(size: float) -> str:
    return f"{size / 2**30:.1f} GiB"
