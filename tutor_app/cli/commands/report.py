"""`pandu report`."""

from pathlib import Path
from typing import Annotated

import typer

from curriculum.text.language import Text
from tutor_app.cli.commands.usb import DriveArgument
from tutor_app.cli.console import finish, say
from tutor_app.report.options import Counted, Grading, Options, read_pass_mark, read_period

SUMMARY = Text("Buat laporan kelas dari flashdisk.", "Write the class report from a drive.")
_OUT = Text("Berkas .html, .xlsx, atau .csv.", "An .html, .xlsx or .csv file.")
_MARKS = Text("Hanya daftar nilai.", "Only the mark sheets.")
_COUNT = Text("Percobaan yang menjadi nilai.", "The try that gives the mark.")
_PASS_MARK = Text("KKTP, dari 0 sampai 100.", "The pass mark (KKTP), from 0 to 100.")
_CLASS = Text(
    "Hanya kelas ini (9A) atau angkatan ini (9). Boleh diulang.",
    "Only this class (9A) or year (9). It may be repeated.",
)
_SUBJECT = Text("Hanya mapel ini.", "Only this subject.")
_MINE = Text("Hanya paket dan tugas Bapak/Ibu sendiri.", "Only your own packs and assignments.")
_FROM = Text("Mulai tanggal ini, misalnya 13/7/2026.", "From this date, such as 13/7/2026.")
_UNTIL = Text("Sampai dengan tanggal ini.", "Up to and including this date.")
_USUAL = Grading()


def report(
    drive: DriveArgument,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help=str(_OUT))],
    marks: Annotated[bool, typer.Option("--marks", help=str(_MARKS))] = False,
    count: Annotated[
        Counted, typer.Option("--count", case_sensitive=False, help=str(_COUNT))
    ] = _USUAL.counted,
    pass_mark: Annotated[
        str, typer.Option("--pass-mark", "--kktp", metavar="N", help=str(_PASS_MARK))
    ] = str(_USUAL.pass_mark),
    classes: Annotated[
        list[str] | None, typer.Option("--class", metavar="CLASS", help=str(_CLASS))
    ] = None,
    subject: Annotated[str, typer.Option("--subject", metavar="NAME", help=str(_SUBJECT))] = "",
    mine: Annotated[bool, typer.Option("--mine", help=str(_MINE))] = False,
    since: Annotated[str, typer.Option("--from", metavar="DATE", help=str(_FROM))] = "",
    until: Annotated[str, typer.Option("--until", metavar="DATE", help=str(_UNTIL))] = "",
) -> None:
    from tutor_app.report.writing import write_report
    from tutor_app.sync.folder import Drive

    grading = Grading(count, read_pass_mark(pass_mark))
    options = Options(
        tuple(classes or ()), subject, mine, read_period(since, until), grading, marks
    )
    written = write_report(Drive.at(drive), out, options)
    if old := written.earlier:
        say(
            Text(f"Berkas yang lama disimpan sebagai {old}.", f"The earlier file is kept as {old}.")
        )
    students, attempts = written.students, written.attempts
    done = Text(
        f"Laporan ditulis ke {out}: {students} siswa, {attempts} jawaban.",
        f"The report is in {out}. Students: {students}. Answers: {attempts}.",
    )
    finish(written.problems, done)
