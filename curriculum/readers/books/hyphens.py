"""Joining a paragraph's rows: `melaku-kan` loses its hyphen, and `undang-undang` keeps it."""

import re
from collections.abc import Iterable

from curriculum.text.stems import is_root, stem

_BROKEN = re.compile(r"(?<![^\W\d])([^\W\d]{1,40}) ?([-‐\xad])(\n| )([^\W_]{1,40})")
_SLASH = re.compile(r"(?<=\w)/\s(?=\w)")


def unwrapped(rows: Iterable[str]) -> str:
    text = _SLASH.sub("/", "\n".join(" ".join(row.split()) for row in rows))
    return " ".join(_BROKEN.sub(_mended, text).replace("\xad", "").split())


def _mended(broken: re.Match[str]) -> str:
    before, hyphen, gap, after = broken.groups()
    first, second = before.lower(), after.lower()
    if _is_doubled(first, second):
        return f"{before}-{after}"
    if hyphen == "\xad":
        return before + after
    if gap == " " or broken[0][len(before)] == " ":
        return broken[0]
    compound = _is_word(first) and _is_word(second) and not _is_word(first + second)
    same_case = after.islower() and not before.isupper()
    return before + after if same_case and not compound else f"{before}-{after}"


def _is_doubled(first: str, second: str) -> bool:
    """As in `sehari-hari`, `tolong-menolong` and `hak-haknya`."""
    if min(len(first), len(second)) < 3:
        return False
    return stem(first) == stem(second) or (len(second) > 3 and first.endswith(second))


def _is_word(word: str) -> bool:
    return len(word) > 2 and is_root(stem(word))
