"""A question's lettered options, and the text that holds them after its stem."""

import re

type Options = tuple[str, ...]

LETTERS = "abcde"
ALL_LETTERS = "abcdefgh"
"""An item whose answer has several parts may have more options than one with a single answer."""

MIN_OPTIONS, MAX_OPTIONS = 2, len(LETTERS)


_OPTION_LINE = re.compile(r"\s*\(?([a-z])[.)]\s*(.*)", re.IGNORECASE)


def lettered(index: int, option: str) -> str:
    return f"{ALL_LETTERS[index]}. {option}"


def join_question(stem: str, options: tuple[str, ...]) -> str:
    return "\n".join([stem, *(lettered(index, option) for index, option in enumerate(options))])


def split_question(question: str) -> tuple[str, tuple[str, ...]]:
    """Part a question into its stem and its options, which may be none or too many.

    The options are the last run of lines lettered a, b, c…, so a stem may hold a lettered list of
    its own. A line without the next letter continues the option above it.
    """
    lines = question.strip().split("\n")
    labels = [_OPTION_LINE.fullmatch(line) for line in lines]
    start, options = len(lines), list[str]()
    for row, label in enumerate(labels[1:], start=1):
        letter = label[1].lower() if label else ""
        if label and letter == chr(ord("a") + len(options)):
            start = start if options else row
            options.append(label[2].strip())
        elif label and letter == "a" and _has_second_option(labels, row):
            start, options = row, [label[2].strip()]
        elif options:
            options[-1] = f"{options[-1]} {lines[row].strip()}".strip()
    if len(options) < MIN_OPTIONS:
        return question.strip(), ()
    return "\n".join(lines[:start]).rstrip(), tuple(options)


def _has_second_option(labels: list[re.Match[str] | None], row: int) -> bool:
    later = (labels[index] for index in range(row + 1, len(labels)))
    following = next((label for label in later if label), None)
    return following is not None and following[1].lower() == "b"


def typed_letter(typed: str) -> int | None:
    """The index of the option that a line such as `b`, `B.` or `b)` names."""
    letter = typed.lower().rstrip(".)")
    return LETTERS.index(letter) if len(letter) == 1 and letter in LETTERS else None
