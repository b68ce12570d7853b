"""The names that teachers give to one school subject."""

import re
from functools import lru_cache

# The starter's subjects as it spells them, each with its other names.
_NAMES = {
    "Bahasa Indonesia": "B. Indonesia, Bhs. Indonesia, B. Indo, Bhs. Indo, Bahasa Indo, B. Ind",
    "Bahasa Inggris": "B. Inggris, Bhs. Inggris, B. Ing, Bhs. Ing, Inggris, English",
    "biologi": "Bio, Biology",
    "ekonomi": "Eko, Economics",
    "fisika": "Fis, Physics",
    "geografi": "Geo, Geography",
    "informatika": "Informatics",
    "IPA": "Ilmu Pengetahuan Alam, IPA Terpadu",
    "IPS": "Ilmu Pengetahuan Sosial, IPS Terpadu",
    "kimia": "Kim, Chemistry",
    "matematika": "MTK, Mat, Mate, Matematika Wajib, Matematika Umum, Math, Maths, Mathematics",
    "Pendidikan Pancasila": "PPKn, PKn, Pancasila, Pend. Pancasila, Pendidikan Kewarganegaraan, "
    "Pendidikan Pancasila dan Kewarganegaraan",
    "sejarah": "Sej, Sejarah Indonesia, History",
    "sosiologi": "Sosio, Sociology",
}


def _letters(name: str) -> str:
    return re.sub(r"[\s._()-]", "", name.casefold())


_SUBJECTS = {
    _letters(name): subject
    for subject, others in _NAMES.items()
    for name in (subject, *others.split(","))
}


def subject_name(topic: str) -> str:
    """As the starter spells it, if it is any name of one of the starter's subjects."""
    return _known(topic) or topic


@lru_cache(maxsize=1024)
def subject_key(topic: str) -> str:
    """Equal for all the names of a subject. Case, spaces and points never make another subject."""
    return _known(topic) or _letters(topic)


def _known(topic: str) -> str | None:
    """A name may have another in brackets: `Ilmu Pengetahuan Alam (IPA)`."""
    named = {_SUBJECTS.get(_letters(part)) for part in topic.split("(")}
    return _SUBJECTS.get(_letters(topic)) or (named.pop() if len(named) == 1 else None)
