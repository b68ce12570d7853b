"""What teachers call things: headers by their meaning, kinds of question, classes and chapters."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from curriculum.items.item import Item
from curriculum.items.options import split_question
from curriculum.readers.raw import DECIMAL, Field, Kind
from curriculum.readers.stem_lists import side_by_side, statements_in
from curriculum.text.written_answers import is_sentence, verdicts_in, words_of

_QUESTION = "(?:soal|pertanyaan|questions?)"
_CHOICE = "(?:pilihan|pil|opsi|options?|opt|choices?|alternatif|jawaban|jawab|jwb|answers?|ans|pg)"
_RIGHT = "(?:yang|yg)?(?:benar|betul|tepat)"
_EXPLAINED = "pembahasan|penjelasan|explanation"
_INDEX = "(?:index|indeks|idx)"
_LONGEST_HEADER = 80

# Each is matched against the whole header, in lower case, with only its letters and digits.
_NAMES = {
    Field.NUMBER: rf"(?:no|nomor|nomer|nmr|number|num)(?:urut|butir)?{_QUESTION}?"
    rf"|{_QUESTION}(?:no|nomor|number|ke)",
    Field.STEM: rf"(?:teks|isi|butir|naskah|rumusan|uraian|deskripsi|pokok|kalimat|bunyi)*"
    rf"{_QUESTION}+(?:te(?:xt|ks)|pg|pilihanganda|ujian|latihan)?|stem",
    Field.PASSAGE: r"(?:teks)?(?:wacana|bacaan|stimulus)(?:soal)?|passage|context|konteks",
    Field.KEY: rf"kunci(?:nya|jawaban|jawab|jwb|soal|pg)?(?:{_RIGHT})?|kj|{_CHOICE}*{_RIGHT}"
    rf"|(?:correct|right)(?:{_CHOICE})?|(?:answer)?key|statusjawaban|iscorrect"
    rf"|(?:correct|kunci|{_CHOICE})+(?:benar)?{_INDEX}|{_INDEX}(?:kunci|jawaban|benar)+",
    Field.ANSWER: r"jawaban(?:nya)?|jawab|jwb|answers?|ans",
    Field.OPTIONS: rf"{_CHOICE}+|pilihanganda",
    Field.DISTRACTOR: r"(?:pengecoh|distraktor|distractor|(?:jawaban|pilihan|opsi)?salah"
    r"|(?:wrong|incorrect)(?:answer)?)[1-9]|distractors|(?:wrong|incorrect)answers",
    Field.KIND: rf"(?:jenis|tipe|bentuk){_QUESTION}?|{_QUESTION}?type",
    Field.TOPIC: r"topic|mapel|(?:nama)?(?:mata)?pelajaran|matpel|bidangstudi|subject",
    Field.GRADE: r"(?:kelas|kls)(?:semester|smt|program|jurusan)?|class|grade",
    Field.CHAPTER: r"bab(?:ke)?|chapter",
    Field.HINT: r"hints?|petunjuk|clue|bantuan",
    Field.DRAFT: r"draft?",
    Field.REASONING: r"reasoning|catatan(?:guru)?",
    Field.EXPLANATION: r"(?:pembahasan|penjelasan|penyelesaian)(?:soal|jawaban)?|solusi|solution"
    r"|(?:answer)?explanation",
    Field.IMAGES: r"(?:file|link|url)?(?:gambar|images?|img|foto|pictures?)(?:soal|link|url)?"
    r"[1-9a-e]?|file[1-9a-e]",
    Field.FAMILY: r"family|keluarga",
    Field.SOURCE: r"source|sumber",
    Field.ID: rf"id{_QUESTION}?|{_QUESTION}id",
    Field.ANSWER_KIND: r"kind|ragam",
    Field.NOTE: r"note(?:id)?|idmateri",
    Field.ACCEPT: r"accept|jawabanlain",
    Field.UNREVIEWED: r"unreviewed|belumdiperiksa",
}
_NUMBERED = {
    Field.EXPLANATION: re.compile(rf"(?:{_EXPLAINED}|alasan){_CHOICE}?([a-h])"),
    Field.FEEDBACK: re.compile(r"(?:feedback|umpanbalik)([a-h])"),
    Field.STEP: re.compile(r"(?:step|langkah)([1-9]\d?)"),
    Field.STEP_ANSWER: re.compile(r"(?:answertostep|jawabanlangkah)([1-9]\d?)"),
}
ANSWER_KINDS = {
    "several": "beberapa",
    "statements": "pernyataan",
    "matching": "menjodohkan",
    "open": "uraian",
    "short": "isian",
}
"""Each `Kind` of a record, with its name in an Indonesian workbook."""
_PATTERNS = {field: re.compile(pattern) for field, pattern in _NAMES.items()}
_ONE_OPTION = re.compile(rf"{_CHOICE}*(?:ganda|ke)?([a-h1-8])")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?:\n|\s[-–]\s(?:max|maks|choose)).*", re.DOTALL)
# Vaguer words, each with what it means if no clearer header has that meaning.
_VAGUE = {
    "topik": (Field.TOPIC, Field.CHAPTER),
    "materi": (Field.CHAPTER,),
    "tingkat": (Field.GRADE,),
    "isi": (Field.STEM,),
    "pernyataan": (Field.STEM,),
}

_LIKE_A_STEM = re.compile(
    r"(?i)^(?!.*(?:\?|\.\.|kode|level|id$))(?:q$|.*(?:soal|tanya|naskah|te(?:xt|ks)|quest|quiz|kuis))"
)

_KINDS = {
    Kind.MULTIPLE: r"kompleks|\b(?:pgk|mcma)\b|check\s*box|multi(?:ple)?.?(?:answer|select|respon)",
    Kind.MATCHING: r"jodoh|cocokkan|pasangkan|\bmatch",
    Kind.SHORT: r"isian|isilah|jawaban\s+singkat|short|fill",
    Kind.ESSAY: r"\bess?a[iy]|\bessey|uraian|open[\s_-]*ended",
    Kind.TRUE_FALSE: r"benar\W*(?:atau\s)?salah|true\W*(?:or\s)?false|^b\W?s$|^tf$",
    Kind.CHOICE: r"pilihan\s*(?:ber)?ganda|pilihlah|tanda\s+silang|\bpg\b|choice|\bmcq?\b",
    Kind.OTHER: r"^(?:poll|draw|survey|angket)$",
}
_KIND_PATTERNS = {kind: re.compile(words, re.IGNORECASE) for kind, words in _KINDS.items()}

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = ["X" * (number // 10) + _UNITS[number % 10] for number in range(1, 31)]
_NUMERAL = r"(\d{1,2}|[ivx]{1,5})(?:[.,]0+)?"
_GRADE = re.compile(
    rf"(?:(?:kelas|kls\.?|class|grade)\s*)?{_NUMERAL}"
    r"(?:[a-h]|[\s/(-]+(?!(?:[ivx]+|dan|atau|sampai|and)\b)[a-z].*)?",
    re.IGNORECASE,
)
_CHAPTER = re.compile(rf"(?:(?:bab|chapter)\s*)?{_NUMERAL}", re.IGNORECASE)
_LETTERHEAD = re.compile(r"([^\W\d][^:\t|]{1,30}?)[\s|]*:[\s|]*([^:\t|]+?)(?=\t|\s\s|\s\||$)")


@dataclass(frozen=True, slots=True)
class Column:
    field: Field
    option: int = 0
    """Which option or step, from 0, in a column that belongs to one."""
    numbered: bool = False
    """It belongs to one: `Pembahasan A` does, and `Pembahasan` does not."""


def squeezed(header: str) -> str:
    return "".join(filter(str.isalnum, header.casefold()))


@lru_cache(maxsize=4096)
def meaning(header: str) -> Column | None:
    """`Pilihan A`, `opsi_a` and `PilA` mean the same; so do `Kunci (A-E)` and `jawaban_benar`."""
    for name in (header, _ASIDE.sub("", header), header.partition("/")[0]):
        if len(name) > _LONGEST_HEADER:
            continue
        name = squeezed(name)
        for field, pattern in _PATTERNS.items():
            if pattern.fullmatch(name):
                return Column(field)
        for field, pattern in ((Field.OPTION, _ONE_OPTION), *_NUMBERED.items()):
            if found := pattern.fullmatch(name):
                label = found[1]
                at = int(label) - 1 if label.isdigit() else ord(label) - ord("a")
                return Column(field, at, numbered=field in _NUMBERED)
    return None


def field_of(header: str) -> Field | None:
    return column.field if (column := meaning(header)) else None


@lru_cache(maxsize=256)
def columns(headers: tuple[str, ...]) -> tuple[Column | None, ...]:
    """The meaning of each header in the light of the others."""
    found = [meaning(header) if header else None for header in headers]
    fields = {column.field for column in found if column}
    for index, header in enumerate(headers):
        free = [field for field in _VAGUE.get(squeezed(header[:20]), ()) if field not in fields]
        if free:
            found[index] = Column(free[0])
            fields.add(free[0])
    keyed = fields & {Field.KEY, Field.ANSWER} and fields & {Field.OPTION, Field.OPTIONS}
    if keyed and Field.STEM not in fields:
        unknown = (i for i, header in enumerate(headers) if not found[i] and len(header) < 30)
        if (
            stem := next((i for i in unknown if _LIKE_A_STEM.search(headers[i])), None)
        ) is not None:
            found[stem] = Column(Field.STEM)
    return tuple(found)


def kind_named(words: str) -> Kind | None:
    return next((kind for kind, name in _KIND_PATTERNS.items() if name.search(words)), None)


def stated_kind(item: Item) -> str:
    """A short answer is named only where a reader could take it for another kind."""
    if item.kind or item.options:
        return item.kind
    stem, key = item.stem, item.answer
    has_parts = len(words_of(key)) > 1 or len(verdicts_in(key)) > 1
    is_list = has_parts and (statements_in(stem)[1] or side_by_side(stem)[1])
    return "short" if is_list or is_sentence(key, stem) or split_question(stem)[1] else ""


def is_dash(cell: str) -> bool:
    """Teachers type a dash in a cell for which they have nothing."""
    return cell.strip() in ("-", "–", "—")


@lru_cache(maxsize=256)
def plain_grade(text: str) -> str:
    """`XII`, `12.0` and `Kelas XII IPA` are all `12`. `PTN` and `4,5,6` stay as they are."""
    return _plain_numeral(_GRADE.fullmatch(text)) or text


@lru_cache(maxsize=256)
def plain_chapter(text: str) -> str:
    text = text.replace(DECIMAL, ".")
    return _plain_numeral(_CHAPTER.fullmatch(text)) or text


def _plain_numeral(match: re.Match[str] | None) -> str:
    numeral = match[1].upper() if match else ""
    if numeral.isdecimal():
        return str(int(numeral))
    return str(_ROMAN.index(numeral) + 1) if numeral in _ROMAN else ""


def letterhead(lines: Iterable[str]) -> dict[Field, str]:
    """The subject, class and chapter in lines such as `Kelas/Semester : XII/Ganjil`."""
    found = {}
    for line in lines:
        for label, value in _LETTERHEAD.findall(line[:300]):
            column = meaning(re.split(r"\s\s", label)[-1])
            if column is None or not any(map(str.isalnum, value)):
                continue
            if column.field is Field.GRADE:
                found[Field.GRADE] = value.partition("/")[0].strip()
            elif column.field in (Field.TOPIC, Field.CHAPTER):
                found[column.field] = value.strip()
    return found
