"""The root of an Indonesian word, by Sastrawi's dictionary and rules."""

from collections.abc import Callable
from functools import cache, lru_cache


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """For a word in lower case. One that the dictionary lacks loses only a final -nya."""
    if not (word.isascii() and word.isalpha() and 4 < len(word) < 30):
        return word
    root = _stemmer()(word)
    return root.removesuffix("nya") if root == word and len(word) > 6 else root


def is_root(word: str) -> bool:
    return word in _roots()


@cache
def _roots() -> frozenset[str]:
    from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

    return frozenset(StemmerFactory().get_words())


@cache
def _stemmer() -> Callable[[str], str]:
    from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

    stem_word: Callable[[str], str] = StemmerFactory().create_stemmer().delegatedStemmer.stem_word
    return stem_word
