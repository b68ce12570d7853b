"""Any spreadsheet or CSV as plain tables, for a reader that wants something else than questions."""

from collections.abc import Callable

from curriculum.readers.formats.delimited import delimited_table
from curriculum.readers.source import LOCKED, Source
from curriculum.readers.tables.table import Table
from curriculum.text.language import Text

_NO_SHEET = Text(
    "ini bukan berkas Excel atau CSV. Salin tabelnya ke Excel, lalu simpan sebagai .xlsx.",
    "this is not an Excel or CSV file. Copy its table into Excel, and save it as .xlsx.",
)
_OTHER_KINDS = (b"%PDF", b"{", b"<", b"MIME-Version", b"\x89PNG", b"\xff\xd8\xff")


def sheets_of(source: Source, meaning: Callable[[str], object]) -> list[Table]:
    """`meaning` gives what a header stands for, if anything. A CSV's separator is found by it."""
    from curriculum.readers.formats import ods, xls, xlsx
    from curriculum.readers.formats.package import Package

    if source.data.startswith(b"PK\x03\x04"):
        with source.unpacking():
            package = Package(source)
            if (package.linked("", "/officeDocument") or "").startswith("xl/"):
                return xlsx.xlsx_tables(source, package)
            if package.has("mimetype") and b"spreadsheet" in package.read("mimetype"):
                return ods.ods_tables(source, package)
    elif source.data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in source.data:
            raise source.refusal(LOCKED)
        if "WordDocument".encode("utf-16-le") not in source.data:
            with source.unpacking():
                return xls.xls_tables(source)
    elif not source.data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(_OTHER_KINDS):
        return [delimited_table(source, meaning)]
    raise source.refusal(_NO_SHEET)
