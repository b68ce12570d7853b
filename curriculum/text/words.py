"""Indonesian text as words: one spelling for each, their roots, and which of them say nothing."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Indel

from curriculum.text.numbers import plain_signs, superscript

NEGATIONS = frozenset(
    {"tidak", "tak", "bukan", "bukanlah", "tidaklah", "belum", "tanpa", "kecuali", "jangan"}
    | {"not", "no", "never", "except"}
)
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\S+",
        """
        ada adalah adanya agar akan antara apa apabila apakah atau bagaimana bagi bahwa berapa
        berapakah berikut berupa bila bisa buah dalam dan dapat dari daripada demikian dengan di
        dia disebut hal hingga ia ialah ini itu itulah inilah jika juga kalau kamu karena ke
        kemudian kepada ketika kita lalu maka mana manakah melalui memiliki mempunyai menjadi
        mereka merupakan namun nya oleh pada para pun saat saja sambil sang sangat sebab sebagai
        sebesar sebuah secara sedangkan sehingga seorang serta si siapa siapakah suatu sudah supaya
        telah terhadap terjadi termasuk tersebut tetapi untuk yaitu yakni yang
        an and are by for from in is it its of on or that the this to was what which with
        """,
    )
)

_POWER = re.compile(r"\^[({]?([-+]?\d+)[)}]?")

_MIN_ROOT = 3
_LONG_WORD = 8
_ENDINGS = (("lah", "kah", "pun"), ("nya", "mu", "ku"), ("kan", "an", "i"))
# A nasal prefix may have swallowed the root's first letter: menyublim is me + sublim.
_NASALS = {"ng": ("", "k"), "nge": ("",), "ny": ("s",), "m": ("", "p"), "n": ("", "t"), "": ("",)}
_PREFIXES = {
    **{start + nasal: lost for start in ("me", "pe") for nasal, lost in _NASALS.items()},
    **dict.fromkeys(("di", "ter", "ber", "be", "per", "ke", "memper", "diper", "keber"), ("",)),
}


def fold(text: str) -> str:
    """Lower case, with one spelling for what people type in several: H₂O and H2O, x² and x^2."""
    text = plain_signs(unicodedata.normalize("NFC", text.casefold()))
    return _POWER.sub(lambda power: superscript(power[1]), text)


def same_root(first: str, second: str) -> bool:
    """Menguap and penguapan are forms of one word; kecepatan and percepatan are not."""
    if first == second:
        return True
    if _roots(first).isdisjoint(_roots(second)):
        return _misspelt(first, second)
    return len({_noun_prefix(first), _noun_prefix(second)} - {""}) < 2


def _misspelt(first: str, second: str) -> bool:
    """One letter more inside a long word. One at its start makes abiotik of biotik."""
    return (
        len(first) >= _LONG_WORD
        and first[:3] == second[:3]
        and first[-1] == second[-1]
        and Indel.distance(first, second) == 1
    )


def _noun_prefix(word: str) -> str:
    """Ke-…-an and pe-…-an make different terms of one root."""
    return word[:2] if word[:2] in ("ke", "pe") and word.endswith(("an", "annya")) else ""


@lru_cache(maxsize=1 << 16)
def _roots(word: str) -> frozenset[str]:
    """Every root that the word may have.

    Only a dictionary could tell that mengukur is of ukur and mengirim of kirim. Keeping both
    readings needs none, and a made-up root seldom meets another word's.
    """
    forms = {word}
    for endings in _ENDINGS:
        forms |= {
            form.removesuffix(ending)
            for form in forms
            for ending in endings
            if len(form) - len(ending) >= _MIN_ROOT + (ending == "i")
        }
    forms |= {
        letter + form.removeprefix(prefix)
        for form in forms
        for prefix, lost in _PREFIXES.items()
        if form.startswith(prefix)
        for letter in lost
        if len(letter) + len(form) - len(prefix) >= _MIN_ROOT
    }
    return frozenset(forms)
