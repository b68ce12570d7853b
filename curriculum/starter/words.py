"""The starter's words that Sastrawi's dictionary lacks: terms, names and English."""

import re
from functools import cache
from pathlib import Path

from curriculum.starter.shipped import starter_bank
from curriculum.text.numbers import on_the_line
from curriculum.text.stems import is_root, stem

WORDS_FILE = Path(__file__).with_name("words.txt")
_WORD = re.compile(r"[^\W\d_]{3,}")
"""Anything shorter may be a symbol or a unit."""


def roots_in(text: str) -> set[str]:
    return set(map(stem, _WORD.findall(on_the_line(text).casefold())))


def is_known(root: str) -> bool:
    return is_root(root) or root in _stored()


def listed_words() -> str:
    """What `make starter` stores in the file. Stemming it all would take a laptop too long."""
    bank = starter_bank()
    texts = [f"{item.question} {item.hint} {item.explanation}" for item in bank.items]
    texts += (f"{note.title} {note.text} {note.cue} {note.example}" for note in bank.notes)
    return "".join(f"{root}\n" for root in sorted(roots_in(" ".join(texts))) if not is_root(root))


@cache
def _stored() -> frozenset[str]:
    return frozenset(WORDS_FILE.read_text(encoding="utf-8").split())
