"""Text from a pack, a student or a model, made safe to put on a terminal."""

import re
import unicodedata

# Control characters start escape sequences, direction marks reorder a line, and a lone surrogate
# (a file name that is not UTF-8) cannot be encoded at all.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")
# Letters and signs by their category, which fonts nevertheless leave blank.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_WITHOUT_WIDTH = ("Cc", "Cf", "Me", "Mn")
_BAR = 30


def printable(text: str) -> str:
    """The same text, with anything that a terminal would obey shown as `�`."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub("\ufffd", _LINE_BREAK.sub("\n", text).replace("\t", " "))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def visible(text: str) -> str:
    """The characters that take up room and can be seen, with one space between words."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", text)
        if letter.isspace()
        or (letter not in _BLANKS and unicodedata.category(letter) not in _WITHOUT_WIDTH)
    )
    return " ".join("".join(kept).split())


def progress_line(name: str, done: int, size: int) -> str:
    share = min(done / max(size, 1), 1)
    return f"{name} [{'#' * round(share * _BAR):.<{_BAR}}] {share:4.0%}"
