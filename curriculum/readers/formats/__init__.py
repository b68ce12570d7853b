"""The file formats: one entry each in `_FORMATS`.

A file is known by its contents before its name, since teachers rename files. The libraries for
spreadsheets, Word and PDF are imported only when such a file is met.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from curriculum.problems import Place, Problem
from curriculum.readers.formats.delimited import is_table, read_delimited
from curriculum.readers.formats.gift import is_gift, read_gift
from curriculum.readers.formats.records import read_json
from curriculum.readers.papers.key_list import with_listed_keys
from curriculum.readers.papers.lines import typed_lines
from curriculum.readers.papers.paper import read_paper
from curriculum.readers.papers.passages import share_passages
from curriculum.readers.raw import Found, RawNote
from curriculum.readers.signatures import (
    OLD_OFFICE,
    RTF,
    WEB_PAGE,
    ZIP,
    has_stream,
    is_pdf,
    is_photo,
)
from curriculum.readers.source import LOCKED, Source
from curriculum.readers.tables.layouts import read_tables
from curriculum.readers.tables.notes import notes_in
from curriculum.readers.tables.own_workbook import NOTE_SHEET, without_own_sheets
from curriculum.readers.tables.table import Table
from curriculum.text.language import Text

_SAVE_AS_DOCX = Text(
    "format dokumen ini (.doc, .rtf atau .odt) tidak dapat dibaca. Buka di Word atau LibreOffice, "
    "lalu Simpan Sebagai .docx.",
    "this kind of document (.doc, .rtf or .odt) cannot be read. Open it in Word or LibreOffice "
    "and Save As .docx.",
)
_SAVE_AS_OFFICE = Text(
    "format berkas ini tidak dapat dibaca. Buka (atau ekstrak, jika arsip), lalu simpan soalnya "
    "sebagai .xlsx atau .docx. Dari Moodle, ekspor sebagai GIFT atau Aiken.",
    "this kind of file cannot be read. Open it (or extract it, if it is an archive) and save the "
    "questions as .xlsx or .docx. From Moodle, export as GIFT or Aiken.",
)
_PHOTO = Text(
    "ini foto atau pindaian, bukan teks. Ubah dahulu dengan OCR, misalnya buka di Google Dokumen, "
    "lalu simpan sebagai .docx.",
    "this is a photo or a scan, not text. Run OCR on it first, for instance by opening it in "
    "Google Docs, and save it as .docx.",
)
_UNSEEN_EQUATIONS = Text(
    "ada persamaan di atas sel yang tidak terbaca dari format ini, jadi soalnya mungkin tidak "
    "utuh; simpan sebagai .xlsx, atau ketik rumusnya di dalam sel",
    "equations lie over some cells and cannot be read from this format, so their questions may be "
    "incomplete; save it as .xlsx, or type the formulas into the cells",
)


@dataclass(frozen=True, slots=True)
class _Format:
    fits: Callable[[Source], object]
    read: Callable[[Source], Iterable[Found | RawNote]] | Text
    """Its reader, or the advice with which it is refused."""


def read_source(source: Source) -> Iterable[Found | RawNote]:
    read = next(format_.read for format_ in _FORMATS if format_.fits(source))
    if isinstance(read, Text):
        raise source.refusal(read)
    return read(source)


def _starts(*signatures: bytes) -> Callable[[Source], bool]:
    return lambda source: source.data.startswith(signatures)


def _old_office(stream: str) -> Callable[[Source], bool]:
    return lambda source: has_stream(source.data, stream)


def _named(*suffixes: str) -> Callable[[Source], bool]:
    return lambda source: source.name.lower().endswith(suffixes)


def _opens(pattern: str) -> Callable[[Source], object]:
    return lambda source: source.opens_with(pattern)


def _read_package(source: Source) -> Iterable[Found | RawNote]:
    from curriculum.readers.formats import ods, word, xlsx
    from curriculum.readers.formats.package import Package

    with source.unpacking():
        package = Package(source)
        main = package.linked("", "/officeDocument") or ""
        kind = package.read("mimetype") if package.has("mimetype") else b""
        if main.startswith("xl/") and main.endswith(".xml"):
            tables = xlsx.xlsx_tables(source, package)
        elif b"spreadsheet" in kind:
            tables = ods.ods_tables(source, package)
        elif not main.startswith("word/"):
            raise source.refusal(_SAVE_AS_DOCX if b".text" in kind else _SAVE_AS_OFFICE)
        lost_equations = b"spreadsheet" in kind and ods.has_formula_objects(package)
    if main.startswith("word/"):
        return word.read_word(source, package)
    return _read_sheets(tables, source, lost_equations=lost_equations)


def _read_xls(source: Source) -> Iterable[Found | RawNote]:
    from curriculum.readers.formats.xls import xls_tables

    with source.unpacking():
        tables = xls_tables(source)
    return _read_sheets(tables, source, lost_equations=has_stream(source.data, "Equation Native"))


def _read_sheets(
    tables: list[Table], source: Source, *, lost_equations: bool
) -> Iterable[Found | RawNote]:
    notes = [note for table in tables if table.sheet == NOTE_SHEET for note in notes_in(table)]
    lost = [Problem(Place(source.name), _UNSEEN_EQUATIONS, left_out=False)] * lost_equations
    return [*lost, *read_tables(without_own_sheets(tables, source.picture_store)), *notes]


def _read_pdf(source: Source) -> Iterable[Found | RawNote]:
    from curriculum.readers.formats.pdf import read_pdf

    return read_pdf(source)


def _read_typed(source: Source) -> Iterable[Found | RawNote]:
    lines = typed_lines(source.text, source.picture_store)
    return share_passages(with_listed_keys(read_paper(lines, source.name)))


_FORMATS = (
    _Format(_starts(*ZIP), _read_package),
    _Format(_old_office("EncryptedPackage"), LOCKED),
    _Format(_old_office("WordDocument"), _SAVE_AS_DOCX),
    _Format(lambda source: _starts(OLD_OFFICE)(source) and _named(".doc")(source), _SAVE_AS_DOCX),
    _Format(_starts(OLD_OFFICE), _read_xls),
    _Format(lambda source: is_pdf(source.data), _read_pdf),
    _Format(_starts(RTF), _SAVE_AS_DOCX),
    _Format(lambda source: is_photo(source.data), _PHOTO),
    _Format(_opens(f"{WEB_PAGE}|<table|<quiz"), _SAVE_AS_OFFICE),
    _Format(_named(".jsonl", ".json", ".ndjson"), read_json),
    _Format(_opens(r'(?:\[\s*)?\{\s*"'), read_json),
    _Format(_named(".csv", ".tsv"), read_delimited),
    _Format(lambda source: _named(".gift")(source) or is_gift(source.text), read_gift),
    _Format(lambda source: is_table(source.text), read_delimited),
    _Format(lambda source: True, _read_typed),
)
"""The first that fits reads the file."""
