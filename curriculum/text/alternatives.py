"""A key that offers several words for one answer, as in `isolator / penyekat`."""

import re

from curriculum.text.terms import is_unit

_WORDS = re.compile(r"[^\W\d]\w+(?:(?:\. ?|[ '’-])[^\W\d]\w*)*\.?")
# A slash between two of these divides, as in massa / volume.
_MEASURES = frozenset(
    re.findall(
        r"\w+",
        """
        alas arus beban berat banyak banyaknya daya depan diameter energi frekuensi gaya hambatan
        harga jarak jari jumlah kalor kecepatan kelajuan keliling kuasa lebar luas massa miring
        modal muatan panjang penyebut pembilang percepatan periode perpindahan samping sisi skala
        suhu tegangan tekanan tinggi total usaha volume volum waktu sin cos tan coulomb kelvin
        area distance force mass time work
        """,
    )
)
_RATES = frozenset({"minggu", "orang", "jiwa", "kapita", "unit", "hektar", "second", "hour"})
_ONE_TERM = frozenset({"dan/atau", "and/or", "input/output", "masukan/keluaran", "on/off"})


def alternatives(key: str) -> list[str]:
    """The key's parts, or none where its slash belongs to a number, a unit, a formula or a name."""
    parts = [part.strip() for part in key.split("/")]
    if len(parts) < 2 or not all(map(_WORDS.fullmatch, parts)):
        return []
    words = [re.findall(r"\w+", part.casefold()) for part in parts]
    is_rate = any(is_unit(part[0]) or part[0] in _RATES for part in words[1:])
    is_ratio = all(_MEASURES.intersection(part) for part in words)
    # TCP/IP and mv/qB are typed without spaces.
    is_symbols = " /" not in key and (key.isupper() or min(map(len, parts)) < 3)
    is_one_term = "/".join(parts).casefold() in _ONE_TERM
    return [] if is_rate or is_ratio or is_symbols or is_one_term else parts
