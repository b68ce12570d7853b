"""What a paper holds besides its questions: the letterhead, rules, titles and signatures."""

import re

from curriculum.readers.papers.passages import opens_passage
from curriculum.readers.pictures import TOKEN

_FURNITURE = re.compile(
    r"\W*(?:nama|hari|tanggal|waktu|alokasi|pukul|tahun|semester|satuan|jumlah\s+soal|alamat|skor"
    r"|tingkat\s+kesu\w+|indikator|kompetensi|kategori|ranah|materi"
    r"|poin|points?|bobot|level|tipe|type|kd|nip|no\.?\s+(?:absen|peserta))\b[^:]{0,25}:.{0,120}"
    r"|\W*(?:selamat\s+(?:mengerjakan|bekerja|ujian)|good\s+luck|(?:halaman|hal\.?|page)\s+\d).{0,40}"
    r"|\s*(?:jl|jalan)\b\.?\s.*\b(?:no|telp|kec|km)\b.*|[\s_=*~#-]{3,}"
    r"|(?-i:TS|KD|ABS)(?:\s\|.{0,20})?",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"berdoa|lembar\s+jawab|tulis(?:lah|kan)?\s+(?:\w+\s+){0,2}(?:nama|identitas)|pengawas"
    r"|(?:kerjakan|dahulukan).{0,30}\bmudah|periksa(?:lah)?\s+kembali|tanda\s+silang"
    r"|pensil\s+2\s?b|men[cy]ontek|(?:dilarang|tidak\s+di\w+).{0,30}(?:kalkulator|kamus|\bhp\b)"
    r"|(?:baca|periksa)(?:lah)?\s+(?:\w+\s+){0,3}soal\b|laporkan\s+kepada",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"\W*(?:mengetahui|kepala\s+(?:sekolah|madrasah)|guru\s+(?:mata|mapel|kelas|bidang)|nip\b"
    r"|semoga|selamat|terima\s*kasih|selesai|(?:pedoman|rubrik)\s+pen|\w+,\s+\d\d?\s+\w+\s+\d{4})",
    re.IGNORECASE,
)


def is_furniture(text: str) -> bool:
    return _FURNITURE.fullmatch(text) is not None


def is_rule(text: str) -> bool:
    """It tells candidates how to sit the exam."""
    return _RULE.search(text) is not None


def is_closing(text: str) -> bool:
    """It opens the good wishes, the signatures or the scoring under the last question."""
    return _CLOSING.match(text) is not None


def is_title(text: str) -> bool:
    words = re.findall(r"\w+", text)
    plain = not re.search(r"[=:|.!?]|\n", text) and not TOKEN.search(text)
    return plain and not opens_passage(text) and (len(words) <= 4 or text.isupper())
