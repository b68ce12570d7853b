"""A paragraph's sentences, and which of them teach nothing when read alone."""

import re

from curriculum.readers.books.names import unlabelled
from curriculum.readers.books.paragraph import LABEL, Omission
from curriculum.text.stems import is_root, stem

_BREAK = re.compile(
    r"[.!?][\"”’')]{0,2}[⁰¹²³⁴-⁹]{0,3}(?: (?=[\"“‘(]?[A-Z])|(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ ))"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|[A-Z]\.[A-Z]\w?|Dr|dr|Drs|Dra|Prof|Ir|Mr|Mrs|Ms|Moh|Muh|No|Jl|Hj|KH|St|Kab|Kec|QS"
    r"|HR|hlm|Rp|Tn|Ny|Sdr|Bpk|Yth|PT|Jend|a\.n|s\.d|r\.a|a\.s|vs)|^\W*\d{1,2})$"
)
_BLANK = re.compile(r"\.{5}|…[….]{2}|_{4}|(?:\. ){4}|(?:\.{3}|…)[ .]{0,3}$")
_COLOPHON = re.compile(r"\bISBN\b|©|Dilindungi Undang|^Diskla?imer|https?://|www\.")
_REFERENCE = re.compile(r"[^.]{3,60}\.(?: ?\w\.)* \(?(?:19|20)\d\d\)?\. .{5,200}\w ?: ?[A-Z]")
_OPENERS = (
    r"(?:(?:nah|sekarang|selanjutnya|kemudian|lalu|setelah itu|oleh karena itu|untuk itu),? )?"
)
_ORDER = re.compile(
    rf"{_OPENERS}(?:coba|ayo|mari|yuk|silakan|silahkan|jelaskan|sebutkan|tuliskan|tulis|uraikan"
    r"|diskusikan|kerjakan|tentukan|bandingkan|presentasikan|lakukan|berikan|kemukakan|identifikasi"
    r"kan|lengkapi|jawab|amati|buat|carikan|cari|hitung|selesaikan|temukan|kumpulkan|laporkan"
    r"|informasikan|sampaikan|tunjukkan|simpulkan|ceritakan|siapkan|persiapkan|tanyakan|catat"
    r"|explain|answer|discuss|write|complete|choose|fill|let's)(?:lah)?\b",
    re.IGNORECASE,
)
_LOOK = re.compile(
    r"(?:^|, |\b(?:coba|kalian|kamu|mari|silakan) )"
    r"(?:perhatikan|simak|cermati|baca|pahami|pelajari|lihat|look at|read)(?:lah)?\b",
    re.IGNORECASE,
)
_WITH_LAH = re.compile(rf"(?:^{_OPENERS}|, )([a-z-]{{3,20}})lah\b", re.IGNORECASE)
_NO_VERBS = {
    *("berkata", "berfirman", "bersabda", "berseru", "berdiri", "berakhir"),
    *(
        "ada",
        "itu",
        "ini",
        "dia",
        "mereka",
        "kita",
        "saya",
        "aku",
        "beliau",
        "sini",
        "situ",
        "sana",
    ),
    *("demikian", "begitu", "begini", "tidak", "bukan", "hanya", "baru", "harus", "maka", "jadi"),
}
_READER = re.compile(r"\b(?:kalian|kamu|anda|ananda|(?:teman|guru|kelompok|buku)\w*mu)\b", re.I)
_STUDYING = re.compile(
    r"belajar|pelajari|\b(?:materi|bab|tugas|diminta|diharapkan|diajak|berlatih|kerjakan|mengerjakan"
    r"|kegiatan|bagian ini|memahami|diskusi\w*|jawab\w*|menjawab|tabel|kolom|uraian|selamat"
    r"|guru\w*|teman\w*)\b",
    re.IGNORECASE,
)
_ABOUT_THE_LESSON = re.compile(
    r"\b(?:(?:sub)?bab|modul|buku|pelajaran|pembelajaran|pertemuan) (?:ini|sebelumnya|berikutnya)\b"
    rf"|^{_OPENERS}(?:guru|pendidik|siswa|pelajar|(?:setiap|tiap|masing-masing) kelompok)"
    r" (?:dan |bersama |secara |dapat |mampu |akan |di[a-z]+|me(?!rupakan|miliki|mpunyai)[a-z]+)"
    r"|\bpeserta didik\b|\bsiswa (?:diharapkan|diminta|dapat|mampu)\b|\bkita akan (?:mem|be)",
    re.IGNORECASE,
)
_POINTS_AT_A_FIGURE = re.compile(
    r"\b(?:gambar|tabel|bagan|grafik|diagram|skema|peta konsep)"
    r" (?:(?:\d[\d.]* )?(?:berikut|tersebut|ini)|(?:\S+ ){0,3}di ?(?:atas|bawah|samping))\b"
    r"|\b(?:gambar|tabel) \d"
    r"|\b(?:dilihat|terlihat|tampak|disajikan|ditunjukkan) (?:pada|dalam|di|oleh) (?:gambar|tabel)",
    re.IGNORECASE,
)
_FIGURE = (
    r"(?:gambar|tabel)(?: \d[\w.]{0,6}(?<!\.))?(?: berikut| di ?(?:atas|bawah|samping))?(?: ini)?"
)
_ASIDE = re.compile(
    rf" \((?:lihat |perhatikan )?{_FIGURE}\.?\)"
    rf"|,? (?:seperti|sebagaimana) (?:\w+ ){{0,3}}{_FIGURE}(?=[.,:]|$)",
    re.IGNORECASE,
)
_WORKED_SUM = re.compile(
    r"(?:^|\? )(?:Penyelesaian|Jawab(?:an)?|Diketahui|Ditanya\w*|Pembahasan|Misal) ?:"
)
_LEANS_BACK = re.compile(
    r"(?:Mereka|Ia|Dia|Beliau|Keduanya|Itulah|Jawabannya|(?:Benar|Ya|Betul),|Tentu saja|Jadi"
    r"|Hal (?:ini|itu)|(?:\w+ ){1,2}tersebut)(?!\w)"
)
_MARKUP = re.compile(r"</\w+>")
_WORD = re.compile(r"[^\W\d]{2}")


def sentences_of(text: str) -> list[str]:
    """A quotation of a few sentences stays in one piece."""
    found, start, text = [], 0, _ASIDE.sub("", text)
    for end in _BREAK.finditer(text, len(text) - len(unlabelled(text))):
        before = text[max(start, end.start() - 400) : end.end()]
        quoting = before.count("“") > before.count("”") or before.count("(") > before.count(")")
        if not (quoting or _ABBREVIATION.search(text[max(start, end.start() - 8) : end.start()])):
            found.append(text[start : end.end()].strip())
            start = end.end()
    return [*found, text[start:]]


def paragraph_fault(text: str) -> Omission | None:
    if _BLANK.search(text):
        return Omission.FORM
    if _WORKED_SUM.search(unlabelled(text)):
        return Omission.EXERCISE
    return Omission.BACK if len(text) < 300 and _REFERENCE.match(text) else None


def sentence_faults(sentences: list[str], *, after_gap: bool) -> list[Omission | None]:
    """`after_gap` says that the paragraph before these sentences was left out."""
    faults = [_fault(sentence) for sentence in sentences]
    for at in range(1, len(sentences) - 1):
        # A story or a verse exclaims and bids too, and would lose its thread without that.
        if faults[at] is Omission.EXERCISE and not (faults[0] or faults[-1]):
            faults[at] = Omission.EXERCISE if _ORDER.match(sentences[at]) else None
    # In a paragraph that talks to its reader about the lesson, every `kalian` is such talk.
    talks = Omission.PLAN in faults or Omission.EXERCISE in faults
    for at in reversed(range(len(sentences))):
        following = sentences[at + 1 : at + 2]
        # A question is worth keeping only just before its answer.
        unanswered = any(faults[at + 1 : at + 2]) or any(s.endswith("?") for s in following)
        idle = sentences[at].endswith("?") and unanswered
        if not faults[at] and (idle or (talks and _READER.search(sentences[at]))):
            faults[at] = Omission.PLAN
    for at, sentence in enumerate(sentences):
        if (faults[at - 1] if at else after_gap) and _LEANS_BACK.match(sentence):
            faults[at] = faults[at] or Omission.FRAGMENT
    return faults


def _fault(sentence: str) -> Omission | None:
    text = unlabelled(sentence)
    words = text.split()
    if (
        "\ufffd" in text
        or _COLOPHON.search(text)
        or not words
        or text.count("=") > 2
        or _MARKUP.search(text)
    ):
        return Omission.FRAGMENT
    if text[0] in '“”"':  # Somebody in the text says it, and not the book to its reader.
        return None
    if _is_order(text):
        return Omission.EXERCISE
    if _LOOK.search(text) or _ABOUT_THE_LESSON.search(text):
        return Omission.PLAN
    if _READER.search(text) and (_STUDYING.search(text) or text.endswith("?")):
        return Omission.PLAN
    if _POINTS_AT_A_FIGURE.search(text):
        return Omission.FIGURE
    wordy = 5 * sum(bool(_WORD.search(word)) for word in words) >= 2 * len(words)
    return None if wordy or LABEL.match(sentence) else Omission.FRAGMENT


def _is_order(text: str) -> bool:
    if _LOOK.search(text):
        return False
    if _ORDER.match(text) or text.endswith("!"):
        return True
    return any(_is_bidding(found[1].lower()) for found in _WITH_LAH.finditer(text))


def _is_bidding(word: str) -> bool:
    """`Buatlah` bids. `Sekolah`, `sejumlah`, `itulah` and `dibentuklah` only end alike."""
    whole = f"{word}lah"
    if word in _NO_VERBS or is_root(whole) or stem(whole).endswith("lah"):
        return False
    return is_root(word) or not word.startswith(("di", "ter", "pe", "ke", "se"))
