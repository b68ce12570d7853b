"""From a drive that has been round the laptops to the class report, open in the browser."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from platformdirs import user_documents_path

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.report.mark_tables import MARK_SHEET
from tutor_app.report.options import Options
from tutor_app.report.writing import write_report
from tutor_app.store.copying import Stage
from tutor_app.sync.folder import Drive
from tutor_app.ui.student.drive import KEEP_IT_IN
from tutor_app.ui.teacher.picker import which_drive
from tutor_app.ui.teacher.report_options import CHOOSE, ReportChooser, load_grading
from tutor_app.ui.teacher.steps import FINISH, open_file, page, working
from tutor_app.ui.views import Choice, Job, Menu

REPORT = Text("Buka laporan kelas", "Open the class report")
_UNUSED = Text(
    "Flashdisk ini belum berisi data Pandu. Isi dahulu (langkah 4), lalu bawa keliling laptop.",
    "This drive has nothing of Pandu's on it. Load it (step 4), and take it round the laptops.",
)
_LONGEST_NAME = 60
_OTHER_FORM = {
    ".html": (Text("Buka sebagai Excel", "Open it as a workbook"), ".xlsx"),
    ".xlsx": (Text("Buka di peramban", "Open it in the browser"), ".html"),
}


def report() -> Menu:
    return which_drive(REPORT, lambda path: _reporting(path, Options(), ".html"))


def _reporting(path: Path, options: Options, suffix: str) -> Job:
    if not Drive.at(path).was_prepared:
        raise Refusal(_UNUSED)
    options = replace(options, grading=load_grading())
    return working(REPORT, KEEP_IT_IN, partial(_write, path, options, suffix))


def _write(path: Path, options: Options, suffix: str, _: Stage) -> Menu:
    # Not in the data folder: she could not find it there, and a sandboxed browser may not read it.
    out = user_documents_path() / "Pandu" / f"{_file_name(options)}{suffix}"
    written = write_report(Drive.at(path), out, options)
    students, attempts = written.students, written.attempts
    lead = Text(
        f"Laporan sudah jadi: {students} siswa, {attempts} jawaban.",
        f"The report is ready. Students: {students}. Answers: {attempts}.",
    )
    lines: list[str | Text] = [open_file(out), *filter(None, [options.limits]), *written.problems]
    if old := written.earlier:
        lines.append(Text(f"Laporan sebelumnya: {old.name}", f"The earlier report: {old.name}"))
    title, other = _OTHER_FORM[suffix]
    chooser = ReportChooser(written, options, partial(_reporting, path))
    again = Choice(title, partial(_reporting, path, options, other))
    heading = MARK_SHEET if options.marks_only else REPORT
    return page(heading, lead, lines, FINISH, again, Choice(CHOOSE, chooser.menu))


def _file_name(options: Options) -> str:
    """So that one class's sheet does not take the place of another's."""
    kind = MARK_SHEET if options.marks_only else Text("laporan kelas", "class report")
    words = re.findall(r"\w+", " ".join([str(kind).lower(), *options.classes, options.subject]))
    return "-".join(words)[:_LONGEST_NAME]
