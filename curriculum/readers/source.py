"""The file being read, and its text in whichever encoding it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from curriculum.problems import Refusal, UnusableFile
from curriculum.readers.limits import BYTES, LINES, MAX_FILE_BYTES, MAX_LINES, refuse_above
from curriculum.readers.pictures import PictureStore
from curriculum.text.language import Text

LOCKED = Text(
    "berkas ini dikunci dengan kata sandi. Buka, lalu simpan tanpa kata sandi.",
    "this file is locked with a password. Open it and save it without one.",
)

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")

_SAMPLE = 1 << 16


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    picture_store: PictureStore

    def refusal(self, cause: Text) -> Refusal:
        return UnusableFile(self.name, cause)

    def opens_with(self, pattern: str) -> bool:
        """Its text does, in any case of letters and after any blank space."""
        return re.match(rf"\s*(?:{pattern})", self.text, re.IGNORECASE) is not None

    @contextmanager
    def unpacking(self) -> Iterator[None]:
        """A damaged file makes a parser raise almost anything. The teacher gets one message."""
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            raise self.refusal(
                Text(
                    "berkas ini rusak atau terpotong. Salin lagi, atau buka lalu simpan ulang.",
                    "this file is damaged or cut off. Copy it again, or open it and save it anew.",
                )
            ) from error

    @cached_property
    def text(self) -> str:
        """The whole file, with `\\n` for every line end."""
        from curriculum.text.decoding import decode

        text = COLOUR_CODE.sub("", decode(self.data).rstrip("\x00\x1a"))
        if text[:_SAMPLE].count("\x00") > 2:
            raise self.refusal(
                Text(
                    "isinya bukan teks atau dokumen yang dikenal. "
                    "Simpan soal sebagai .xlsx, .docx atau .csv.",
                    "this is neither text nor a known kind of document. "
                    "Save the questions as .xlsx, .docx or .csv.",
                )
            )
        text = text.replace("\x00", "").replace("\xa0", " ")
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        refuse_above(MAX_LINES, text.count("\n"), LINES, self.name)
        return text


def opened(path: Path, name: str) -> BinaryIO:
    with _reading(path, name):
        return path.open("rb")


def contents(path: Path, name: str) -> bytes:
    with _reading(path, name):
        refuse_above(MAX_FILE_BYTES, path.stat().st_size, BYTES, name)
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            data = file.read(MAX_FILE_BYTES + 1)
    refuse_above(MAX_FILE_BYTES, len(data), BYTES, name)
    return data


@contextmanager
def _reading(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if path.is_dir():
            cause = Text("ini folder; sebutkan berkas di dalamnya", "a folder; name a file in it")
        elif isinstance(error, FileNotFoundError):
            cause = Text("berkas tidak ditemukan; periksa namanya", "no such file; check its name")
        else:
            cause = Text(
                f"tidak dapat dibuka ({error.strerror}); tutup program lain yang memakainya",
                f"cannot be opened ({error.strerror}); close any program that is using it",
            )
        raise Refusal(Text(f"{name}: {cause.id}.", f"{name}: {cause.en}.")) from error
