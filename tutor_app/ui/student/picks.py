"""An answer in several parts while it is put together, by typing or by clicks.

The typed line is the only state. A click rewrites it, and the options show what it says so far.
"""

from contextlib import suppress

from curriculum.items.answers import Matching, Several, Statements
from curriculum.items.item import Item
from curriculum.items.options import ALL_LETTERS
from curriculum.text.language import Text
from curriculum.text.written_answers import VERDICTS, verdicts_in, words_of

TRUTHS = {True: Text("Benar", "True"), False: Text("Salah", "False")}
_UNJUDGED = "?"


def letters_in(typed: str, item: Item) -> list[int]:
    """The options that the line names, in its order. Empty if it has any other letter."""
    letters = [letter for letter in "".join(words_of(typed)) if not letter.isdecimal()]
    known = ALL_LETTERS[: len(item.options)]
    return [known.index(letter) for letter in letters] if set(letters) <= set(known) else []


def truths_in(typed: str, item: Item) -> list[bool | None]:
    """A verdict for each statement, or None where there is none yet."""
    truths: list[bool | None] = [*verdicts_in(typed)]
    if _UNJUDGED in typed:
        truths = [VERDICTS.get(word) for word in typed.casefold().split()]
    return [*truths, *[None] * len(item.options)][: len(item.options)]


def pairs_in(typed: str, item: Item) -> list[int]:
    """The option that the line gives to each number, as far as it has come."""
    # The last number may still be waiting for its letter.
    for text in (typed, typed.rstrip("0123456789 -,")):
        with suppress(ValueError):
            return list(Matching.read(text, item.options).indices)
    return []


def clicked(typed: str, item: Item, index: int, truth: bool | None = None) -> str:
    """The line after a click on an option, or on one of a statement's two verdicts."""
    match item.key:
        case Several():
            return " ".join(ALL_LETTERS[at] for at in sorted({*letters_in(typed, item)} ^ {index}))
        case Statements():
            truths = truths_in(typed, item)
            truths[index] = not truths[index] if truth is None else truth
            return " ".join(_UNJUDGED if t is None else str(TRUTHS[t])[0] for t in truths)
        case Matching(indices):
            # Once every number has its option, a click begins again.
            pairs = pairs_in(typed, item)
            pairs = [*pairs, index] if len(pairs) < len(indices) else [index]
            return " ".join(f"{n}{ALL_LETTERS[at]}" for n, at in enumerate(pairs, start=1))
    return typed
