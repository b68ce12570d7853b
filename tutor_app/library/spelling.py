"""A question as a row of tokens, and the rules that tell a typing slip from another word."""

import re
import unicodedata
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from curriculum.text.comparison import without_case
from curriculum.text.numbers import RAISED_DIGITS, plain_signs, ungrouped
from curriculum.text.terms import NUMBER_WORDS
from curriculum.text.words import FUNCTION_WORDS, NEGATIONS

_NUMBERING = re.compile(r"^\s*(?:(?:soal|no\.?|nomor)\s*)*\d{1,3}[.)]\s+(?=\D)", re.IGNORECASE)
_SIGNS = str.maketrans({"—": " ", "×": " x ", "÷": "/", "’": "'"})
_RAISED = re.compile(f"[⁻⁺]?[{RAISED_DIGITS}]+")
# A keyboard has no ², so cm², cm^2 and cm2 are one. But 10² is not 102.
_POWER_OF_A_LETTER = re.compile(r"(?<=[^\W\d])\^")
_PROSE_BRACKETS = re.compile(r"\(([^()+\-/^=]*)\)")
_TOKEN = re.compile(
    r"""
      \d+(?:[.,]\d+)*
    | [^\W\d_]+
    | (?<![^\W\d]{2})-+(?!\s*$) | -(?=\s*\d)    # a minus, but not the hyphen of kupu-kupu
    | (?<=\d)\s?:(?=\s*\d) | (?<=\d)! | (?<=\b[^\W\d])'+(?![^\W\d])    # 2 : 3, 5!, f'
    | [^\w\s.,;:!?'"“”‘`…-]
    """,
    re.VERBOSE,
)

_ROMAN = re.compile("[ivx]+")
_VOWELS = set("aeiou")
_KEYS = {
    letter: (row, column + row / 2)
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, letter in enumerate(letters)
}
_SHORT, _LONG = 3, 6
_OPPOSED_STARTS = ({"makr", "mikr"}, {"inte", "intr"}, {"imig", "emig"}, {"afer", "efer"})
# One letter in front makes abiotik, ilegal and metana.
_TELLING_START = re.compile(r"a[^a]\w{2,}(?:i[kslfn]?|a[lr]|ob)$|i[lmr]\w{4,}|met[aeiou]")
# Chemistry names a different substance by one letter: nitrat, nitrit; etanol, etanal; fero, feri.
_TELLING_END = re.compile(r"(?:[aeu]na|[ai]t|[ao]l|on|[ao]s[ae]|[aio])$")


def tokens(text: str) -> list[str]:
    """Words, numbers and signs. Case and punctuation go, except where they carry the meaning."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", plain_signs(_RAISED.sub(r"^\g<0>", text)))
    text = _POWER_OF_A_LETTER.sub("", plain_signs(without_case(text)).translate(_SIGNS))
    found = _TOKEN.findall(_PROSE_BRACKETS.sub(r" \1 ", text))
    return [_number(token) if token[0].isdigit() else token.strip() for token in found]


def stem_tokens(stem: str) -> list[str]:
    """Without the number that the question had on its page."""
    return tokens(_NUMBERING.sub("", stem))


def _number(token: str) -> str:
    return ungrouped(token).replace(",", ".")


def is_slip(typed: str, word: str) -> bool:
    """Whether fingers that meant `word` could have typed this, as far as its letters tell.

    The caller must also know that `typed` is no word of the packs. These rules are for the real
    words that the packs lack.
    """
    distance = OSA.distance(typed, word, score_cutoff=2)
    if distance > 2 or not (typed.isalpha() and word.isalpha() and word.islower()):
        return False
    if word in FUNCTION_WORDS and distance == 1:
        return True
    if _ROMAN.fullmatch(word) or len(word) < _SHORT or _is_another_term(typed, word):
        return False
    if len(word) == _SHORT:
        return len(typed) >= _SHORT and typed in _fumbles(word)
    return distance == 1 or (len(word) >= _LONG and _is_fumbled_twice(typed, word))


def is_fumbled_function_word(typed: str, word: str) -> bool:
    """The one slip that may land on a real word: "alam" for "dalam" leaves no other question."""
    decisive = typed in NEGATIONS or typed in NUMBER_WORDS
    is_near = len(word) > _SHORT and OSA.distance(typed, word) == 1
    return word in FUNCTION_WORDS and is_near and not decisive


def _is_another_term(typed: str, word: str) -> bool:
    shorter, longer = sorted((typed, word), key=len)
    if longer.endswith(shorter) and _TELLING_START.match(longer):
        return True
    if {typed[:4], word[:4]} in _OPPOSED_STARTS:
        return True
    if len(typed) != len(word):
        return False
    changed = [at for at in range(len(word)) if typed[at] != word[at]]
    if len(changed) != 1 or not {typed[changed[0]], word[changed[0]]} <= _VOWELS:
        return False
    ends = [_TELLING_END.search(spelling) for spelling in (typed, word)]
    return all(end and end.start() <= changed[0] for end in ends)


def _is_fumbled_twice(typed: str, word: str) -> bool:
    """Two letters gone together are an affix, as in aerob and anaerob, and no accident."""
    if any(typed == word[:at] + word[at + 2 :] for at in range(len(word))):
        return False
    halfway = (once for once in _fumbles(word) if OSA.distance(once, typed) == 1)
    return any(typed in _fumbles(once) for once in halfway)


def _fumbles(word: str) -> Iterator[str]:
    """A key missed, struck twice, struck out of turn, or taken for the one beside it."""
    for at, letter in enumerate(word):
        before, after = word[:at], word[at + 1 :]
        yield from (before + after, before + letter * 2 + after)
        yield before + after[:1] + letter + after[1:]
        yield from (before + other + after for other in _KEYS if _are_neighbours(letter, other))


def _are_neighbours(first: str, second: str) -> bool:
    return first in _KEYS and all(
        abs(ours - theirs) <= 1 for ours, theirs in zip(_KEYS[first], _KEYS[second], strict=True)
    )


def one_slip_away(typed: str) -> set[str]:
    """Every string that `typed` may have been meant as."""
    cuts = [(typed[:at], typed[at:]) for at in range(len(typed) + 1)]
    return {
        *(head + tail[1:] for head, tail in cuts),
        *(head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts),
        *(head + key + tail[skip:] for head, tail in cuts for key in _KEYS for skip in (0, 1)),
    }
