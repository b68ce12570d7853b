"""Choosing the tokens to keep. Gemma 3 1B spends 30% of its weights on 262,144 of them.

A token is kept together with every merge on the way to it, so a text whose tokens are all kept is
cut exactly as before. Any other text falls back to shorter pieces, and at last to bytes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import wordfreq
from gguf import TokenType

from trainer.base.tokenizer import Tokenizer

_SYMBOL_RANGES = (
    (0x0020, 0x024F),  # Latin, with its accents
    (0x02B0, 0x03FF),  # modifier letters, combining marks, Greek
    (0x0600, 0x06FF),  # Arabic, for religious studies
    (0x1D2C, 0x1D6A),  # raised and lowered letters
    (0x1E00, 0x1EFF),  # letters with dots below, as in transliteration
    (0x2000, 0x23FF),  # punctuation, sub- and superscripts, units, arrows, mathematics
    (0x2460, 0x27FF),  # circled numbers, shapes, ticks
)
_WORDS_PER_LANGUAGE = 40_000


@dataclass(frozen=True, slots=True)
class _WordLists:
    languages: dict[str, float]
    """How much a word's frequency counts. Malay's list stands in for Indonesian's rarer words."""
    share: float
    """They may fill this much. The rest goes to Gemma's commonest pieces, for unlisted words."""


# Format 1 keeps its own, or an unfinished run would get other tokens and could not resume.
_WORD_LISTS = {
    1: _WordLists({"id": 1.0, "ms": 0.1, "en": 0.02}, 0.75),
    2: _WordLists({"id": 1.0, "ms": 0.1, "en": 0.5}, 0.83),
}


def trim(tokenizer: Tokenizer, texts: list[str], size: int, prompt_format: int = 1) -> Tokenizer:
    """Keep about `size` tokens, and whatever `texts` need however many that is."""
    if len(tokenizer.tokens) <= size:
        return tokenizer
    keeper, lists = _Keeper(tokenizer), _WORD_LISTS[prompt_format]
    used = {tokenizer.tokens[index] for ids in tokenizer.encode_all(texts) for index in ids}
    keeper.add(chain(_structural(tokenizer), used))
    if len(keeper.kept) < (room_for_words := int(size * lists.share)):
        keeper.add(_by_word_frequency(tokenizer, lists.languages), limit=room_for_words)
    keeper.add(_plain_pieces(tokenizer), limit=size)
    return tokenizer.keeping(keeper.kept)


class _Keeper:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.kept = set[str]()
        self._tokenizer = tokenizer
        self._ranks = {(a, b): rank for rank, (a, b) in enumerate(tokenizer.merges)}

    def add(self, tokens: Iterable[str], limit: int | None = None) -> None:
        for token in tokens:
            if limit is not None and len(self.kept) >= limit:
                return
            if token not in self.kept and self._tokenizer.kind(token) == TokenType.NORMAL:
                self.kept.update(self._way_to(token))
            self.kept.add(token)

    def _way_to(self, token: str) -> Iterator[str]:
        """The characters of a token, and each piece that merging them passes through."""
        pieces = list(token)
        yield from (piece for piece in pieces if piece in self._tokenizer.ids)
        while ranked := [
            (self._ranks[pair], at)
            for at, pair in enumerate(pairwise(pieces))
            if pair in self._ranks
        ]:
            _, at = min(ranked)
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
            yield pieces[at]


def _structural(tokenizer: Tokenizer) -> Iterator[str]:
    """Control tokens, bytes, whitespace and single symbols.

    All that stands before the last byte token is kept, so control tokens keep their numbers.
    """
    last_byte = tokenizer.ids["<0xFF>"]
    for index, token in enumerate(tokenizer.tokens):
        is_symbol = len(token) == 1 and any(a <= ord(token) <= b for a, b in _SYMBOL_RANGES)
        if index <= last_byte or is_symbol or not token.replace("▁", " ").strip():
            yield token


def _by_word_frequency(tokenizer: Tokenizer, languages: dict[str, float]) -> list[str]:
    """Tokens of listed words in their usual cases, the most often met first."""
    forms = defaultdict[str, float](float)
    for language, share in languages.items():
        frequencies = wordfreq.get_frequency_dict(language, "small")
        for word in wordfreq.top_n_list(language, _WORDS_PER_LANGUAGE, "small"):
            for form, usage in ((word, 1.0), (word.capitalize(), 0.2), (word.upper(), 0.01)):
                forms[f" {form}"] += share * usage * frequencies[word]
                forms[form] += share * usage * frequencies[word] * 0.1
    weights = defaultdict[int, float](float)
    for ids, weight in zip(tokenizer.encode_all(list(forms)), forms.values(), strict=True):
        for index in ids:
            weights[index] += weight
    return [tokenizer.tokens[index] for index in sorted(weights, key=lambda i: (-weights[i], i))]


def _plain_pieces(tokenizer: Tokenizer) -> Iterator[str]:
    """Short ASCII pieces, in Gemma's own order of frequency.

    They spell names, terms and regional languages. Long ones are mostly English and code.
    """
    for token in tokenizer.tokens:
        piece = token.removeprefix("▁")
        if piece.isascii() and len(piece) <= 4 and tokenizer.kind(token) == TokenType.NORMAL:
            yield token
