"""From a drive to the report's file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from curriculum.problems import UnusableFile
from curriculum.storage.files import save
from curriculum.text.language import Text
from tutor_app.collector import uncollected
from tutor_app.report.findings import Findings, find
from tutor_app.report.options import Options
from tutor_app.report.page import page_of
from tutor_app.report.school import read_school
from tutor_app.report.scope import classes_in, subjects_in
from tutor_app.report.sheets import csv_of, workbook_of
from tutor_app.report.table import MarkTable, Table
from tutor_app.report.tables import tables_of
from tutor_app.store.copying import writing_to
from tutor_app.sync.folder import Drive


def _csv(tables: Mapping[str, Table], findings: Findings) -> bytes:
    """Beside the other tables, a column for every task would make the one rectangle vast."""
    wanted = findings.options.marks_only
    return csv_of([table for table in tables.values() if isinstance(table, MarkTable) == wanted])


_FORMATS: dict[str, Callable[[Mapping[str, Table], Findings], bytes]] = {
    ".html": page_of,
    ".xlsx": lambda tables, _: workbook_of(tables.values()),
    ".csv": _csv,
}
_WRONG_NAME = Text(
    "beri nama berkas yang berakhiran .html, .xlsx, atau .csv.",
    "name a file that ends in .html, .xlsx or .csv.",
)
_UNUSED = Text(
    "flashdisk ini belum berisi data Pandu. Jalankan `pandu usb sync` di tiap laptop dahulu.",
    "this drive has nothing of Pandu's on it. Run `pandu usb sync` on each laptop first.",
)


@dataclass(frozen=True, slots=True)
class Written:
    students: int
    attempts: int
    problems: list[Text]
    earlier: Path | None
    """Where the file that had the same name now is."""
    classes: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    """With the classes, all that a report of this drive can be limited to."""


@uncollected()
def write_report(drive: Drive, out: Path, options: Options | None = None) -> Written:
    if out.suffix.lower() not in _FORMATS or out.is_dir():
        raise UnusableFile(out, _WRONG_NAME)
    if not drive.was_prepared:
        raise UnusableFile(drive.root.parent, _UNUSED)
    school = read_school(drive)
    findings = find(school, options)
    data = _FORMATS[out.suffix.lower()](tables_of(school, findings), findings)
    earlier = None
    with writing_to(out.parent):
        # The teacher may have written in last week's.
        if out.exists() and (old := out.read_bytes()) != data:
            names = (out.with_stem(f"{out.stem}-{number}") for number in count(1))
            save(old, earlier := next(name for name in names if not name.exists()))
    save(data, out)
    choices = classes_in(school.profiles()), subjects_in(school)
    return Written(len(findings.results), findings.attempts, school.problems, earlier, *choices)
