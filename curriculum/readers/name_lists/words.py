"""The words of a school's name list: its headers, its letterhead, and what is a name."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

from curriculum.text.class_names import class_name, year_of


class Column(Enum):
    """Each with its headers, less spaces and punctuation."""

    STUDENT = (
        "(?:nama|nm)(?:lengkap)?(?:siswa|siswi|siswai|siswasiswi|murid|santri|pesertadidik|peserta|pd)"
        "|namalengkap|students?name|fullname"
    )
    NAME = "nama|names?|siswa|murid|pesertadidik|students?"
    GROUP = "(?:nama)?(?:rombel|rombonganbelajar)(?:saatini)?|tingkatrombel|kelasrombel"
    CLASS = "(?:nama)?kelas(?:saatini|sekarang|baru)?|kls|class"
    YEAR = "tingkat(?:kelas|pendidikan)?|grade"
    NISN = "nisn|(?:no|nomor)induksiswanasional|nisnisn|nisnnis"
    NIS = "nis|nipd|nislokal|(?:no|nomor)?induk(?:siswa)?"
    NUMBER = "(?:no|nomor)(?:urut|absen)?|urut|absen"


_HEADERS = [(re.compile(column.value), column) for column in Column]
_LONGEST_CELL = 200
_CLASS_LABEL = re.compile(
    r"(?<!wali )(?<!guru )(?<!ketua )\b(?:kelas|kls|rombel|class)\b\.?(?P<term> ?/ ?se?m\w*)?"
    r" ?(?P<colon>:?)(?P<rest>.*)",
    re.IGNORECASE,
)
_BEFORE_CLASS = re.compile(
    r"^(?:(?:daftar|data|nama|siswa|absen(?:si)?|presensi|hadir|nilai)\W+)+", re.IGNORECASE
)
_AFTER_CLASS = re.compile(
    r"\b(?:semester|smt|ganjil|genap|gasal|tahun|t\.? ?[ap]\b|wali|sm[pak]|mts|sdn?\b|man?\b|\d{4})"
    r"|[,;|]",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"(?:jumlah|jml|total|rekap\w*|mengetahui|keterangan|ket|catatan|laki[- ]*laki|perempuan"
    r"|wali ?kelas|kepala|guru|nip|daftar|absensi|presensi|pemerintah|kementerian|dinas|yayasan"
    r"|sekolah|madrasah|sm[pak]n?|mtsn?|jl|jalan|alamat|tahun|semester|kelas|dicetak|diunduh)\b"
    r"|(?:[LP]|sumber) ?[:=]|[\w ]+, [\d.… ]*\w* ?\d{4}$",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?:jumlah|jml|total)(?: siswa)?\W*", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(r"\d{3}|[@=:/<>\ufdd0-\ufdef]")


def column_of(header: str) -> Column | None:
    bare = re.sub(r"\(.*?\)|[\W_]", "", header[:_LONGEST_CELL].casefold())
    return next((column for pattern, column in _HEADERS if pattern.fullmatch(bare)), None)


def is_name(cell: str) -> bool:
    """A long number is refused, since it may be a NISN, and a name goes on the drive."""
    return 1 < len(cell) < _LONGEST_CELL and cell[0].isalpha() and not _NOT_IN_A_NAME.search(cell)


def is_furniture(cell: str) -> bool:
    """A line of a letterhead, a total, or a part of the signatures below a list."""
    return _FURNITURE.match(cell[:_LONGEST_CELL]) is not None


def is_total(cell: str) -> bool:
    return _TOTAL.fullmatch(cell) is not None


def classes_named(cells: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each class that a line of a letterhead names, with its column: `Kelas : IX-A`."""
    for at, cell in enumerate(cells):
        if (found := _CLASS_LABEL.search(cell[:_LONGEST_CELL])) is None:
            continue
        following = [found["colon"] + found["rest"], *cells[at + 1 : at + 4]]
        written = next(filter(None, (text.strip(": ") for text in following)), "")
        written = _class_alone(written.partition("/")[0] if found["term"] else written)
        is_labelled = "".join(following).lstrip().startswith(":") and not found.start()
        if year_of(written) or (is_labelled and any(map(str.isalpha, written))):
            yield at, class_name(written)


def class_of_sheet(title: str) -> str:
    """`Absen IX-A (2)` is 9A. A low number alone is likelier to be the sheet's own."""
    written = _class_alone(_BEFORE_CLASS.sub("", title.replace("_", " ")))
    if year_of(written) and written.strip() not in "123456":
        return class_name(written)
    return next((grade for _, grade in classes_named([title])), "")


def _class_alone(written: str) -> str:
    return _AFTER_CLASS.split(re.sub(r"\(.*?\)", " ", written[:_LONGEST_CELL]))[0]
