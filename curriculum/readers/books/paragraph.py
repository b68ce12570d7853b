"""What every format of book is read into, and the account of what does not become a note."""

import pickle
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from tempfile import TemporaryFile
from typing import IO

from curriculum.text.language import Text

LABEL = re.compile(
    r"(?:(?P<bullet>[•●○◦▪■□◆❖➢➤⮚►✓✔√→·*–\ufffd-])\s|[•●▪]"
    r"|(?P<dotted>(?:\d{1,2}|[A-H])(?:\.\d{1,2}){1,3})\.?\s(?=\s*[A-Z])"
    r"|\(?(?:(?P<digit>\d{1,2})|(?P<capital>[A-L])|(?P<roman>[IVX]{1,4})|(?P<small>[a-z]))"
    r"(?P<close>\.\)|\)\.|[.)])(?:\s|(?=[A-Z][a-z])))\s*"
)
"""What opens a list's item or a numbered heading."""
_SENTENCE_END = re.compile(r"[.!?][\"”’')\]]{0,2}[⁰¹²³⁴-⁹]{0,3}$")


def numbering(text: str) -> str:
    """The same for `B.` and `C.`, different for `b.` and `B)`, and empty without a label."""
    if (label := LABEL.match(text)) is None:
        return ""
    if label["dotted"]:
        return "dotted" + "." * label["dotted"].count(".")
    kinds = (kind for kind in ("digit", "capital", "roman", "small") if label[kind])
    return next(kinds, "bullet") + (label["close"] or "")


def opens_list(text: str) -> bool:
    return bool(re.match(r"\(?[1aAI][.)]", text))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


class Omission(Enum):
    FRONT = Text("bagian awal buku", "front matter")
    CONTENTS = Text("daftar isi", "contents")
    RUNNING = Text("kepala dan kaki halaman", "running heads and page numbers")
    PLAN = Text("tujuan, rencana, dan pengantar pelajaran", "aims, lesson plans and lead-ins")
    EXERCISE = Text("latihan, tugas, dan penilaian", "exercises, tasks and assessments")
    FORM = Text("isian kosong", "blank forms")
    FIGURE = Text("tabel, kotak samping, dan keterangan", "tables, side boxes and captions")
    FRAGMENT = Text("rumus dan teks yang bukan kalimat utuh", "formulas and broken sentences")
    SHORT = Text("bagian yang terlalu pendek atau berulang", "passages too short, or repeated")
    BACK = Text("indeks, glosarium, dan pustaka", "index, glossary and references")


class Omitted(Counter[Omission]):
    """Words left out, by the reason."""

    def add(self, reason: Omission, text: str) -> None:
        self[reason] += len(text.split())


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    page: int = 0
    """As the book prints it. 0 where the file has no pages."""
    last_page: int = 0
    size: float = 1
    """As a multiple of the size of the book's ordinary text."""
    bold: bool = False
    level: int = 0
    """From 1, if an outline, a style or a `#` says that it is a heading."""
    wraps: bool = False
    """Its last row is full, so its sentence may go on in the next paragraph."""
    omission: Omission | None = None
    """Set where the layout alone shows that it is not the book's running text."""

    @property
    def words(self) -> int:
        return len(self.text.split())


class Spool[T]:
    """Values parked on disk, so that a book can be gone through twice without being held."""

    def __init__(self, file: IO[bytes], count: int) -> None:
        self._file, self._count = file, count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))


@contextmanager
def spooled[T](values: Iterable[T]) -> Iterator[Spool[T]]:
    with TemporaryFile() as file:
        count = 0
        for value in values:
            pickle.dump(value, file)
            count += 1
        yield Spool(file, count)
