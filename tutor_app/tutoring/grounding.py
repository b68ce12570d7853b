"""Whether a model's sentence is made of real words, and of the numbers that it was given."""

import re

from curriculum.starter.words import is_known, roots_in
from curriculum.text.numbers import on_the_line, ungrouped

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_EVERYDAY_NUMBERS = {"0", "1", "2"}
"""Formulas halve, double and square, whatever the question's numbers are."""
_TAG_NAMES = roots_in("hint hints petunjuk question note correct answer jawaban")


def is_grounded(sentence: str, given: str) -> bool:
    """`given` is the question with its note. A tag's name by itself is no sentence."""
    roots, numbers = roots_in(sentence), _numbers_in(sentence)
    if roots and roots <= _TAG_NAMES:
        return False
    strangers = {root for root in roots if not is_known(root)}
    return numbers <= _numbers_in(given) | _EVERYDAY_NUMBERS and (
        not strangers or strangers <= roots_in(given)
    )


def _numbers_in(text: str) -> set[str]:
    return set(map(ungrouped, _NUMBER.findall(on_the_line(text))))
