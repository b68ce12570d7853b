"""Text for students and teachers, in Indonesian and English."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

_student_reads_english: bool | None = None


def choose_language(*, english: bool | None) -> None:
    """For every thread, while one student is signed in. None goes back to the laptop's language."""
    global _student_reads_english
    _student_reads_english = english


@dataclass(frozen=True, slots=True)
class Text:
    """One message in both languages, written side by side so that neither can go missing.

    `str(text)` is Indonesian unless `PANDU_LANG=en` or the student has chosen English.
    The trainer always prints `text.en`.
    """

    id: str
    en: str

    def __str__(self) -> str:
        english = _student_reads_english
        if english is None:
            english = os.environ.get("PANDU_LANG", "").lower().startswith("en")
        return self.en if english else self.id


def joined(separator: str, texts: Sequence[Text]) -> Text:
    return Text(separator.join(t.id for t in texts), separator.join(t.en for t in texts))


def at_most(count: int, lines: Sequence[Text]) -> list[Text]:
    """The first of these lines, and then one that counts the rest."""
    if (more := len(lines) - count) <= 0:
        return list(lines)
    return [*lines[:count], Text(f"… dan {more} lagi.", f"… and {more} more.")]
