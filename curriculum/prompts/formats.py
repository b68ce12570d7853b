"""The prompt formats. A GGUF names the one that it was tuned on, and is always asked in that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from curriculum.prompts import format_1, format_2
from curriculum.prompts.format_1 import Vocabulary


class Request(str):
    """What a model is asked: a question, and what else its prompt format may be able to use.

    It is the question's own text, so an engine that knows only questions can still be given one.
    """

    note: str
    unfinished: bool
    """The student is still typing, so nothing that follows the question is worth reading yet."""

    def __new__(cls, question: str, note: str = "", unfinished: bool = False) -> Self:
        request = super().__new__(cls, question)
        request.note, request.unfinished = note, unfinished
        return request

    @classmethod
    def of(cls, asked: str) -> "Request":
        return asked if isinstance(asked, Request) else cls(asked)


@dataclass(frozen=True, slots=True)
class PromptFormat:
    version: int
    prompt_ids: Callable[[Vocabulary, Request], list[int]]
    """Every token up to the point where the reply begins."""
    reply_text: Callable[[str, str], str]
    """From the hint and the answer."""
    chat_template: Callable[..., str] = format_1.chat_template
    reads_notes: bool = False


def _ids_with_note(vocabulary: Vocabulary, request: Request) -> list[int]:
    return format_1.turn_ids(vocabulary, format_2.user_turn(request, request.note))


FORMATS = {
    1: PromptFormat(1, format_1.prompt_ids, format_1.reply_text),
    2: PromptFormat(2, _ids_with_note, format_1.reply_text, format_2.chat_template, True),
}
