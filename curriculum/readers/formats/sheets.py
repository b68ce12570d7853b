"""Any spreadsheet or CSV as plain tables, for a reader that wants something else than questions."""

from collections.abc import Callable

from curriculum.readers.formats.delimited import delimited_table
from curriculum.readers.signatures import OLD_OFFICE, WEB_PAGE, ZIP, has_stream, is_pdf, is_photo
from curriculum.readers.source import LOCKED, Source
from curriculum.readers.tables.table import Table
from curriculum.text.language import Text

_NO_SHEET = Text(
    "ini bukan berkas Excel atau CSV. Salin tabelnya ke Excel, lalu simpan sebagai .xlsx.",
    "this is not an Excel or CSV file. Copy its table into Excel, and save it as .xlsx.",
)
_MARKUP = f"[{{<]|{WEB_PAGE}"
"""JSON, RTF, XML or a saved web page."""


def sheets_of(source: Source, meaning: Callable[[str], object]) -> list[Table]:
    """`meaning` gives what a header stands for, if anything. A CSV's separator is found by it."""
    from curriculum.readers.formats import ods, xls, xlsx
    from curriculum.readers.formats.package import Package

    if source.data.startswith(ZIP):
        with source.unpacking():
            package = Package(source)
            if (package.linked("", "/officeDocument") or "").startswith("xl/"):
                return xlsx.xlsx_tables(source, package)
            if package.has("mimetype") and b"spreadsheet" in package.read("mimetype"):
                return ods.ods_tables(source, package)
    elif source.data.startswith(OLD_OFFICE):
        if has_stream(source.data, "EncryptedPackage"):
            raise source.refusal(LOCKED)
        if not has_stream(source.data, "WordDocument"):
            with source.unpacking():
                return xls.xls_tables(source)
    elif not (is_pdf(source.data) or is_photo(source.data) or source.opens_with(_MARKUP)):
        return [delimited_table(source, meaning)]
    raise source.refusal(_NO_SHEET)
