"""What school books call their parts, in Indonesian and in English."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from curriculum.readers.books.paragraph import LABEL, Omission
from curriculum.readers.fields import plain_chapter
from curriculum.text.stems import is_root, stem

CHAPTER_WORDS = ("bab", "chapter", "pelajaran", "unit", "lesson", "tema", "modul")
"""Where a book has several, the earliest here names its chapters."""
CAPTION = re.compile(
    r"\(?(?:(?i:gambar|tabel|grafik|bagan|diagram|foto|figure|table)\s*\d[\d.]*+:?+\s*+(?![a-z,)])"
    r"|(?i:sumber(?: foto| gambar)?|source)\s*:)"
)
CREDIT = re.compile(
    r"(?:gambar|foto|tabel|no\.?) |(?:karya|oleh|lirik|disusun oleh) ?:", re.IGNORECASE
)
"""Often in bold, but no heading."""
LESSON_PLAN = re.compile(r"(?:contoh )?(?:modul ajar|rencana pelaksanaan|rpp\b)", re.IGNORECASE)
CONTENTS_ENTRY = re.compile(r"(?:[.…_] ?){4}\s*(?:\d{1,4}|[ivxl]{1,6})$|[a-z)]\t\d{1,3}$")

_SPELT = ("satu", "dua", "tiga", "empat", "lima", "enam", "tujuh", "delapan", "sembilan", "sepuluh")
_CHAPTER = re.compile(
    rf"({'|'.join(CHAPTER_WORDS)})\s*(?:ke-?)?(\d{{1,2}}|(?<=\s)(?:[ivx]{{1,5}}|{'|'.join(_SPELT)}))"
    r"\b(?![.,]\d)[\s.:–—|-]*(.*)",
    re.IGNORECASE,
)
_SMALL_WORDS = {
    *("dan", "di", "ke", "dari", "yang", "dalam", "pada", "untuk", "dengan", "atau", "sebagai"),
    *("terhadap", "tentang", "serta", "bagi", "oleh", "and", "of", "the", "in", "to", "a"),
}


class Role(Enum):
    """What a heading says about the text under it, where that is not simply left out."""

    TOPIC = auto()
    LESSON = auto()
    """It teaches, but its name says nothing of what: `Uraian Materi`."""
    SUMMARY = auto()
    """Of the whole chapter, whatever topic it follows."""
    ACTIVITY = auto()
    """Mostly orders, after which the lesson often goes on with no heading of its own."""


_NUMBER = r"(?:\s*(?:bab|ke-?|pelajaran|unit)?\s*(?:[\d.]+|[ivx]+))?"
_APPENDIX = r"(?:lampiran\W*\d*\W*)?"
_LEARNING = r"(?:pembelajaran.*|belajar)"
# Each is matched against a whole heading, in lower case and without its label.
_ROLES: dict[Role | Omission, tuple[str, ...]] = {
    Omission.CONTENTS: (r"daftar (?:isi|gambar|tabel|lampiran)|(?:table of )?contents",),
    Omission.FRONT: (
        r"(?:kata (?:pengantar|sambutan)|prakata|ucapan terima ?kasih|preface|foreword).*",
        r"(?:hak cipta|milik negara|pedoman transliterasi).*|penyusun|sambutan",
        r"(?:petunjuk|cara|panduan) (?:penggunaan|menggunakan) (?:buku|modul).*",
        r"(?:halaman|lembar) (?:judul|pengesahan).*",
    ),
    Omission.BACK: (
        r"daftar (?:pustaka|rujukan|referensi|istilah|indeks|sumber.*|kredit.*)|inde(?:ks|x)",
        r"glosari(?:um)?|glossary|referen(?:si|ces)|bibliogra(?:fi|phy)",
        r"sumber gambar|tentang penulis",
        r"(?:profil|biodata|biografi) (?:pen(?:ulis|elaah|yunting|ata)|editor|ilustrator).*",
        r"(?:profil|biodata) (?:pelaku|desainer).*",
    ),
    Role.LESSON: (
        rf"{_APPENDIX}(?:uraian|ringkasan|rangkuman|pendalaman|pembahasan) materi{_NUMBER}",
        rf"{_APPENDIX}materi(?: (?:pembelajaran|pelajaran|ajar|pokok|esensial|inti))?{_NUMBER}",
        rf"{_APPENDIX}bahan (?:ajar|bacaan).*|pemahaman bermakna",
        rf"(?:kegiatan (?:belajar|pembelajaran) (?:\d+|[ivx]+)|pendahuluan|pengantar){_NUMBER}",
        r"prawacana|apersepsi",
    ),
    Role.SUMMARY: (rf"(?:rangkuman|ringkasan|intisari(?: materi)?|summary){_NUMBER}",),
    Omission.EXERCISE: (
        r"(?:uji (?:kompetensi|pemahaman|kemampuan|diri)|latihan (?:soal|ulangan|akhir))\b.*",
        r"(?:soal|kunci jawaban|pilihan ganda|tes (?:formatif|sumatif|akhir)|answer key)\b.*",
        r"(?:ulangan|asesmen|rubrik|lkpd|lks|praktik belajar|pengayaan dan remedial)\b.*",
        r"(?:instrumen|lembar|pedoman|teknik) (?:penilaian|penskoran|kerja|observasi)\b.*",
        r"penilaian (?:diri|sikap|akhir|harian|pengetahuan|keterampilan|hasil|pembelajaran)\b.*",
        r"(?:penilaian antar\w*|pro[yj]ek (?:kewarganegaraan|belajar))\b.*",
        r"refleksi (?:diri|guru|peserta|siswa)\b.*",
        rf"(?:latihan|evaluasi|penilaian|refleksi|remedial|uraian){_NUMBER}",
        rf"(?:esai|essay|exercises?|quiz){_NUMBER}",
    ),
    Omission.PLAN: (
        rf"(?:tujuan|(?:elemen )?capaian|indikator|model|metode|moda|media) {_LEARNING}",
        rf"(?:skenario|pendekatan|alur|persiapan|sumber|langkah\S*) {_LEARNING}",
        rf"(?:urutan |langkah\S* )?kegiatan {_LEARNING}",
        r"(?:(?:pemetaan )?kompetensi (?:inti|dasar|awal)|standar kompetensi).*",
        r"(?:indikator pencapaian|informasi umum|identitas (?:modul|penulis|sekolah)).*|indikator",
        r"(?:profil pelajar|target peserta|pertanyaan pemantik|alokasi waktu).*",
        r"(?:peta (?:konsep|materi|pikiran)|kata kunci|komponen inti).*|sarana dan prasarana",
        r"(?:kegiatan (?:awal|inti|penutup|pendahuluan|akhir)|pertemuan (?:ke|\d)).*",
        r"(?:petunjuk (?:belajar|umum)|deskripsi singkat|learning objectives).*",
    ),
    Role.ACTIVITY: (
        r"(?:tugas (?:mandiri|kelompok|individu|proyek)|(?:ayo|mari|yuk)\b|let's).*",
        r"(?:tugas|kegiatan|aktivitas(?: belajar)?|latihan|task|activity) (?:\d|[ivx]+\b).*",
        r"tugas|penugasan|kegiatan|aktivitas(?: \w+)?|diskusi(?: kelompok)?|pengayaan|renungan",
        r"contoh soal.*|petunjuk|penyelesaian|pembahasan|jawab(?:an)?",
    ),
}
_PATTERNS = {role: re.compile("|".join(names)) for role, names in _ROLES.items()}
_NAMED_STEP = re.compile(r"kegiatan (?:belajar |pembelajaran )?\d{1,2}[ :–-]+(?=[^\W\d])", re.I)
_LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Opening:
    word: str
    number: int
    title: str


def chapter_opening(text: str) -> Opening | None:
    """`BAB IV: Gaya` opens a chapter. `Bab 4 membahas gaya.` does not."""
    match = _CHAPTER.fullmatch(text) if len(text) < 200 else None
    if match is None or match[3][:1].islower():
        return None
    numeral = match[2].lower()
    number = str(_SPELT.index(numeral) + 1) if numeral in _SPELT else plain_chapter(numeral)
    return Opening(match[1].lower(), int(number), match[3]) if number.isdecimal() else None


def role_of(heading: str) -> Role | Omission:
    name = " ".join(re.sub(r"\(.*|[:!,?]|\.$", " ", unlabelled(heading).lower()).split())
    return next((role for role, known in _PATTERNS.items() if known.fullmatch(name)), Role.TOPIC)


def names_a_topic(heading: str, role: Role | Omission) -> bool:
    """`Kegiatan 2 Menjelaskan Imaji` does, though it is an activity."""
    return role in (Role.TOPIC, Role.SUMMARY) or bool(_NAMED_STEP.match(unlabelled(heading)))


def full_title(title: str, parent: str) -> str:
    """`Pengertian` and `Di Sekolah` do not say of what."""
    words = title.casefold().split()
    slight = len(words) <= 2 or words[0] in ("di", "secara", "menurut")
    if parent.casefold() in title.casefold():
        return title
    if len(parent + title) < _LONGEST_TITLE:
        return f"{parent}: {title}" if slight else title
    # A list on the screen cuts off the end.
    return f"{title} – {parent}" if len(words) == 1 or role_of(title) is Role.SUMMARY else title


def unlabelled(text: str) -> str:
    return text[label.end() :] if (label := LABEL.match(text)) else text


def is_capitalised(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in _SMALL_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def title_of(heading: str) -> str:
    """Without its label, and not in capitals, but for abbreviations."""
    title = unlabelled(heading).replace("\ufffd", "").strip(" :.")
    title = title[step.end() :] if (step := _NAMED_STEP.match(title)) else title
    if not title.partition("(")[0].isupper():
        return title
    title = re.sub(r"\b[A-ZÀ-Ý]+\b", _recased, title)
    return title[:1].upper() + title[1:]


def _recased(match: re.Match[str]) -> str:
    word = match[0].lower()
    if word in _SMALL_WORDS:
        return word
    sayable = len(word) > 5 or (len(word) > 3 and not re.search("[^aeiou]{3}|[^aeiou]{2}$", word))
    return word.capitalize() if sayable or is_root(stem(word)) else match[0]
