"""Format 1's prompt, with a note to read after the question. The reply is the same.

The question comes first, so that the model can read it before the search has chosen a note.
"""

from itertools import accumulate

from curriculum.items.note import Note
from curriculum.prompts import format_1
from curriculum.prompts.format_1 import Turns
from curriculum.prompts.reply import sentences

NOTE_OPEN, NOTE_CLOSE = "<Note>", "</Note>"
_REPLACEMENTS = format_1.REPLACEMENTS | {NOTE_OPEN: "‹Note›", NOTE_CLOSE: "‹/Note›"}
_LONGEST_NOTE = 1500
"""Characters, or about 200 words. A student waits while the model reads them."""


def passage(note: Note | None) -> str:
    """What the model is given of a note. Not the example, whose numbers are another sum's."""
    if note is None:
        return ""
    ends = accumulate(map(len, sentences(text := f"{note.title}\n{note.text}")))
    return text[: max((end for end in ends if end <= _LONGEST_NOTE), default=0)]


def user_turn(question: str, note: str = "") -> str:
    question, note = (format_1.disarmed(text, _REPLACEMENTS) for text in (question, note))
    return format_1.user_turn(question) + (note and f"\n{NOTE_OPEN}\n{note}\n{NOTE_CLOSE}")


def chat_template(turns: Turns, *, bos: bool) -> str:
    return format_1.chat_template(turns, bos=bos, replacements=_REPLACEMENTS)
