"""A line of a typed paper, and the signs by which its role is known."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from curriculum.readers.fields import kind_named
from curriculum.readers.labels import opening_label
from curriculum.readers.pictures import PictureStore
from curriculum.readers.raw import Field, Kind

BOLD, UNDERLINED, COLOURED, HIGHLIGHTED = 1, 2, 4, 8
ASKS = ("?", "…", "..")

_MARKDOWN_OPENER = re.compile(
    r"\A\s*(?:#{1,6} +|[-•+>] +(?:\[ \] +|\[(?P<ticked>[xX])\] +)?(?=(?:\*\*)?\(?[a-eA-E][.)] ))"
)
_MARKDOWN_CODE = re.compile(r"(?<![\w`])`([^`]+)`(?![\w`])|\A\s*(?:```|~~~)\w*\s*\Z")
_MARKDOWN_PICTURE = re.compile(r"!\[[^\[\]]*+\]\(<?([^()<>\"]+?)>?(?: \"[^\"]*\")?\)")
_MARKDOWN_BOLD = re.compile(r"(?<![\w*])\*\*([^\s*][^*]*)\*\*(?!\*)")
_NUMBER = re.compile(
    r"\s*(?:(?P<word>(?:soal|pertanyaan|question|q)\s*:?\s*(?:no(?:mor)?\.?\s*)?|no(?:mor)?\.?\s*)"
    r"(?P<named>\d{1,6})\s*(?:[.):]+(?!\d)|$)"
    r"|(?P<open>[(\[])?(?P<bare>\d{1,6})(?P<close> ?\.\)?(?![\d.])|[)\]]\.?|\t)"
    r"|(?P<label>soal|pertanyaan|question)\s*:)\s*",
    re.IGNORECASE,
)
# Brackets, bullets, and the emoji and quote marks of a chat.
_ORNAMENT = r"[^\w\"“]*+"
_KEY_WORD = (
    r"(?:kunci(?:\s*jawab(?:an)?)?|jawab(?:an)?|jwb|kj|(?:correct\s+)?answer(?:\s+key)?|ans|key)"
    r"(?:nya)?(?:\s+(?:yang\s+)?(?:benar|tepat))?"
)
_KEY = re.compile(
    rf"{_ORNAMENT}{_KEY_WORD}(?:[\s*]*(?:adalah\s*)?[:=][\s*]*(?P<stated>.*)"
    r"|(?:\s*[.;–-]\s*|\s+(?:adalah\s+|is\s+)?)(?P<letter>\(?[a-e](?:[.)].*|\s*\]?)))",
    re.IGNORECASE,
)
_RIGHT_LETTER = re.compile(r"\s*(?:benar|betul|correct|right)\s*[:=]\s*([a-e])\.?", re.IGNORECASE)
_KEY_AT_END = re.compile(
    rf"(?<=\s)[(\[]?{_KEY_WORD}\s*[:=]\s*[a-e](?:\s*,\s*[a-e])*[.)\]]?\s*$", re.IGNORECASE
)
_KEY_LIST = re.compile(
    r"\W*(?:(?:[ivx]+|[a-e])[.)]\s*)?(?:(?:lampiran|daftar|lembar)\W+(?=kunci))?"
    r"(?:kunci\s*jawaban\b(?![^:]*:\s*\w)[^?…]{0,90}|kunci(?:\s+(?:soal|pg|pilihan|dan)\b[^?…:]{0,40})?"
    r"|answer\s*keys?|answers|jawaban(?:\s+(?:dan\s+pembahasan|pilihan\s+ganda))?)[\s:=*_-]*",
    re.IGNORECASE,
)
_DETAIL = re.compile(
    rf"(?!\s*[-–•]){_ORNAMENT}(?:(?P<hint>petunjuk|hint|clue)"
    r"|pembahasan|penjelasan|penyelesaian|explanation|solusi)[\s*]*(?:[:=](?:\*+\s)?\s*|$)",
    re.IGNORECASE,
)
_PICTURE_FILE = re.compile(
    r"\W*(?:file\s*)?(?:gambar|image|img|foto|picture)(?:\s*soal)?\s*[:=]\s*"
    r"(.{1,300}\.(?:png|jpe?g|gif|bmp|webp|svg)|-?)\s*",
    re.IGNORECASE,
)
_VARIANT = re.compile(
    r"\b(?:paket|tipe|kode)(?:\s+soal)?[\s:]+([a-e]|\d{1,2}|i{1,3})\W*$", re.IGNORECASE
)
_SECTION = r"[\s#*]*(?P<label>(?:bagian|part|section)\s+\w+\W*|(?:[ivx]{1,4}|[a-e])\s*[.)]\s*)?"
_NAMED_SECTION = re.compile(
    rf"{_SECTION}(?:soal[\s-]+)*(?:pilihan\s+(?:ber)?ganda(?:\s+kompleks)?|multiple\s+choice"
    r"|ess?a[iy]|essey|uraian|isian|jawaban\s+singkat|menjodohkan|benar\W+(?:atau\s+)?salah)"
    r"(?:\s+(?:singkat|questions?|terstruktur))?\s*(?:[/(].{0,60}|[:.!*]*)",
    re.IGNORECASE,
)
_ORDERED_SECTION = re.compile(
    rf"{_SECTION}(?:pilih(?:lah)?\s+(?:salah\s+)?(?:satu\s+)?jawaban|beri(?:lah)?\s+tanda|silanglah"
    r"|jawab(?:lah)?\s+(?:soal|pertanyaan)|kerjakan(?:lah)?\s+soal|isi(?:lah)?\s+titik|jodohkan"
    r"|choose\s+the\s+(?:best|correct|right)\s+answer|answer\s+the).{0,200}",
    re.IGNORECASE,
)
_INSTRUCTIONS = re.compile(
    rf"{_SECTION}(?:petunjuk(?:\s+(?:umum|khusus|pengerjaan|pengisian|soal)(?:\s+soal)?)?"
    r"|instructions?|perhatian|tata\s+tertib)[\s:!*]*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    number: int | None = None
    """Its line in a text file. A document's lines have none that a teacher could look up."""
    stress: bytes = b""
    """For each character, its emphasis: `BOLD | COLOURED`."""

    def part(self, start: int, end: int | None = None) -> "Line":
        return replace(self, text=self.text[start:end], stress=self.stress[start:end])


@dataclass(frozen=True, slots=True)
class Numbering:
    value: int | None
    """None for the bare label `Soal:`."""
    style: str
    end: int


@dataclass(frozen=True, slots=True)
class Heading:
    """The title of a section, or the order that opens one."""

    kind: Kind | None
    certain: bool
    """False for an order without a label, which may as well be part of a stem."""
    instructions: bool = False


def joined(lines: list[Line], between: str) -> Line:
    gap = bytes(len(between))
    stress = gap.join(line.stress.ljust(len(line.text), b"\0") for line in lines)
    return Line(between.join(line.text for line in lines), lines[0].number, stress)


def typed_line(text: str, number: int) -> Line:
    """Text pasted from a chat is Markdown: `**bold**`, `## Title`, `- A. option`, code."""
    if opener := _MARKDOWN_OPENER.match(text):
        text = ("*" if opener["ticked"] else "") + text[opener.end() :]
    text = _MARKDOWN_CODE.sub(r"\1", text) if "`" in text or "~" in text else text
    if "**" not in text:
        return Line(text, number)
    pieces = enumerate(_MARKDOWN_BOLD.split(text))
    return joined([Line(t, number, bytes([BOLD * (at % 2)]) * len(t)) for at, t in pieces], "")


def typed_lines(text: str, picture_store: PictureStore) -> Iterator[Line]:
    """The lines of a text file, with a token for each picture that its Markdown links to."""
    for number, line in enumerate(text.split("\n"), start=1):
        if "![" in line:
            line = _MARKDOWN_PICTURE.sub(lambda link: picture_store.link(unquote(link[1])), line)
        yield typed_line(line, number)


def numbering(text: str) -> Numbering | None:
    match = _NUMBER.match(text)
    if match is None:
        return None
    if match["label"]:
        return Numbering(None, "word", match.end())
    style = "word" if match["word"] else f"{match['open'] or ''}{match['close'].strip() or '.'}"
    return Numbering(int(match["named"] or match["bare"]), style, match.end())


def stated_key(text: str) -> str | None:
    """What follows `Kunci:`; empty where the line leaves dots for the student to write on."""
    match = _KEY.fullmatch(text.rstrip())
    if match is None:
        return right[1] if (right := _RIGHT_LETTER.fullmatch(text.rstrip())) else None
    key = (match["letter"] or match["stated"]).strip(" *")
    if text.lstrip()[:1] in "([":
        key = key.rstrip(")] ")
    return key if key.strip("._… ") else ""


def key_at_end(text: str) -> int | None:
    """Where `Kunci: A` starts, if it shares its line with a stem or an option."""
    if ":" not in text and "=" not in text:
        return None
    match = _KEY_AT_END.search(text, max(len(text) - 60, 0))
    return match.start() if match and stated_key(text) is None else None


def opens_key_list(text: str) -> bool:
    return _KEY_LIST.fullmatch(text) is not None and not stated_key(text)


def variant_named(text: str) -> str:
    """The `B` of a title that ends in `Paket B`: one of several papers in a file."""
    match = _VARIANT.search(text) if len(text) < 80 else None
    titled = text.isupper() or text.lower().lstrip().startswith(("paket", "kode", "kunci", "soal"))
    return match[1].upper() if match and titled else ""


def detail(text: str) -> tuple[Field, str] | None:
    if picture := _PICTURE_FILE.fullmatch(text):
        return Field.IMAGES, picture[1]
    match = _DETAIL.match(text)
    return match and (Field.HINT if match["hint"] else Field.EXPLANATION, text[match.end() :])


def heading(text: str) -> Heading | None:
    text = text.rstrip()
    if match := _INSTRUCTIONS.fullmatch(text):
        return Heading(None, certain=not detail(text), instructions=True)
    if _NAMED_SECTION.fullmatch(text):
        return Heading(kind_named(text), certain=True)
    if match := _ORDERED_SECTION.fullmatch(text):
        return Heading(kind_named(text), certain=bool(match["label"]))
    return None


def opens_something(text: str) -> bool:
    """The line has a role of its own, so it is not the wrapped end of the line above."""
    signs = (numbering, opening_label, detail, heading, opens_key_list)
    return any(sign(text) for sign in signs) or stated_key(text) is not None
