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
# Each is matched against a whole heading, in lower case and without its label.
_ROLES: dict[Role | Omission, str] = {
    Omission.CONTENTS: r"daftar (?:isi|gambar|tabel|lampiran)|(?:table of )?contents",
    Omission.FRONT: r"(?:kata (?:pengantar|sambutan)|prakata|ucapan terima ?kasih|hak cipta"
    r"|pedoman transliterasi|(?:petunjuk|cara|panduan) (?:penggunaan|menggunakan) (?:buku|modul)"
    r"|(?:halaman|lembar) (?:judul|pengesahan)|preface|foreword).*|penyusun|sambutan",
    Omission.BACK: r"daftar (?:pustaka|rujukan|referensi|istilah|indeks|sumber.*|kredit.*)|inde(?:ks|x)"
    r"|glosari(?:um)?|glossary|referen(?:si|ces)|bibliogra(?:fi|phy)|sumber gambar|tentang penulis"
    r"|(?:profil|biodata|biografi) (?:penulis|penelaah|editor|penyunting|ilustrator|pelaku|desainer"
    r"|penata).*",
    Role.LESSON: r"(?:lampiran\W*\d*\W*)?(?:(?:uraian|ringkasan|rangkuman|pendalaman) materi"
    r"|materi(?: (?:pembelajaran|pelajaran|ajar|pokok|esensial|inti))?|bahan (?:ajar|bacaan).*"
    rf"|kegiatan (?:belajar|pembelajaran) (?:\d+|[ivx]+)|pendahuluan|pengantar|pembahasan materi){_NUMBER}",
    Role.SUMMARY: rf"(?:rangkuman|ringkasan|intisari(?: materi)?|summary){_NUMBER}",
    Omission.EXERCISE: r"(?:uji (?:kompetensi|pemahaman|kemampuan|diri)|latihan (?:soal|ulangan|akhir)"
    r"|soal|kunci jawaban|pilihan ganda|tes (?:formatif|sumatif|akhir)|ulangan|asesmen|rubrik"
    r"|(?:instrumen|lembar|pedoman|teknik) (?:penilaian|penskoran|kerja|observasi)|lkpd|lks"
    r"|penilaian (?:diri|sikap|akhir|harian|pengetahuan|keterampilan|hasil|pembelajaran|antar\w*)"
    r"|pro[yj]ek (?:kewarganegaraan|belajar)|praktik belajar|refleksi (?:diri|guru|peserta|siswa)"
    r"|pengayaan dan remedial|answer key)\b.*"
    rf"|(?:latihan|evaluasi|penilaian|refleksi|remedial|esai|essay|uraian|exercises?|quiz){_NUMBER}",
    Omission.PLAN: r"(?:(?:tujuan|(?:elemen )?capaian|indikator|model|metode|moda|media|skenario|pendekatan|alur"
    r"|(?:urutan |langkah\S* )?kegiatan|langkah\S*|persiapan|sumber) (?:pembelajaran|belajar$)"
    r"|kompetensi (?:inti|dasar|awal)|standar kompetensi|indikator pencapaian|informasi umum"
    r"|identitas (?:modul|penulis|sekolah)|profil pelajar|sarana dan prasarana$|target peserta"
    r"|pertanyaan pemantik|peta (?:konsep|materi|pikiran)|kata kunci|alokasi waktu|komponen inti"
    r"|kegiatan (?:awal|inti|penutup|pendahuluan|akhir)|pertemuan (?:ke|\d)|petunjuk (?:belajar|umum)"
    r"|deskripsi singkat|learning objectives).*|indikator",
    Role.ACTIVITY: r"(?:tugas (?:mandiri|kelompok|individu|proyek)|(?:ayo|mari|yuk)\b|let's"
    r"|(?:tugas|kegiatan|aktivitas|aktivitas belajar|latihan|task|activity) (?:\d|[ivx]+\b)).*"
    r"|tugas|penugasan|kegiatan|aktivitas(?: \w+)?|diskusi(?: kelompok)?|pengayaan|renungan"
    r"|contoh soal.*|petunjuk|penyelesaian|pembahasan|jawab(?:an)?",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_NEEDS_ITS_PARENT = re.compile(
    r"(?:pengertian|definisi|contoh|tujuan|fungsi|manfaat|jenis|macam|ciri|sifat|struktur|unsur"
    r"|kedudukan|penyebab|dampak|kesimpulan|simpulan|penutup|latar belakang|catatan|keterangan"
    r"|rangkuman|ringkasan|intisari materi|summary)(?:-\w+)?(?: bab)?[\s\d]*|\w+ \d{1,2}",
    re.IGNORECASE,
)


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


def needs_its_parent(title: str) -> bool:
    """`Pengertian` does not say of what."""
    return bool(_NEEDS_ITS_PARENT.fullmatch(title))


def unlabelled(text: str) -> str:
    return text[label.end() :] if (label := LABEL.match(text)) else text


def is_capitalised(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in _SMALL_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def title_of(heading: str) -> str:
    """Without its label, and not in capitals, but for abbreviations."""
    title = unlabelled(heading).replace("\ufffd", "").strip(" :.")
    if not title.partition("(")[0].isupper():
        return title
    title = re.sub(r"\b[A-ZÀ-Ý]+\b", _recased, title)
    return title[:1].upper() + title[1:]


def _recased(match: re.Match[str]) -> str:
    word = match[0].lower()
    if word in _SMALL_WORDS:
        return word
    return word.capitalize() if len(word) > 5 or is_root(stem(word)) else match[0]
