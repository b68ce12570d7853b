"""Choosing what the next report covers, and how its marks are given."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home
from curriculum.text.language import Text
from tutor_app.report.options import COUNTED, Grading, Options, read_pass_mark, read_period
from tutor_app.report.writing import Written
from tutor_app.ui.teacher.steps import tick
from tutor_app.ui.views import Blank, Choice, Done, Form, Job, Menu, Way

CHOOSE = Text("Daftar nilai, atau batasi laporan", "Mark sheet, or limit the report")
_ALL = Text("semua", "all")
_CLASSES, _SUBJECT = Text("Kelas", "Classes"), Text("Mapel", "Subject")
_OWN = Text("Hanya paket dan tugas saya", "Only my packs and assignments")
_PERIOD, _PASS_MARK = Text("Periode", "Period"), Text("KKTP", "Pass mark (KKTP)")
_COUNTED = Text("Percobaan yang dinilai", "The try that counts")
_OUTPUTS = {
    Text("Buka daftar nilai, untuk dicetak", "Open the mark sheet, to print"): (True, ".html"),
    Text("Buka daftar nilai di Excel", "Open the mark sheet as a workbook"): (True, ".xlsx"),
    Text("Buka laporan lengkap", "Open the whole report"): (False, ".html"),
}
_LONGEST_DATE = 20


@dataclass(slots=True)
class ReportChooser:
    """The pass mark and the try are remembered. The limits are not, lest they hide a class."""

    last: Written
    options: Options
    write: Callable[[Options, str], Job]
    """Takes the file's ending too."""

    def menu(self) -> Menu:
        options, grading = self.options, load_grading()
        choices = [
            Choice(_CLASSES, self._classes, ", ".join(options.classes) or _ALL),
            Choice(_SUBJECT, self._subjects, options.subject or _ALL),
            Choice(
                _OWN, partial(self._set, own_packs=not options.own_packs), tick(options.own_packs)
            ),
            Choice(_PERIOD, self._period, str(options.period) or _ALL),
            Choice(_COUNTED, _counted, COUNTED[grading.counted]),
            Choice(_PASS_MARK, _pass_mark, str(grading.pass_mark)),
        ]
        for at, (title, (marks_only, suffix)) in enumerate(_OUTPUTS.items()):
            way = partial(self.write, replace(options, marks_only=marks_only), suffix)
            choices.append(Choice(title, way, begins_group=not at))
        lead = Text(
            "Enter mengubah pilihan. Lalu buka daftar nilai atau laporannya.",
            "Enter changes a choice. Then open the mark sheet or the report.",
        )
        return Menu(CHOOSE, lead, choices)

    def _set(self, **changes: Any) -> Done:
        self.options = replace(self.options, **changes)
        return Done()

    def _classes(self) -> Menu:
        chosen, known = self.options.classes, self.last.classes
        choices = [Choice(Text("Selesai", "Done"), partial(Done, back=1), "" if chosen else _ALL)]
        for at, grade in enumerate(known):
            flipped = tuple(each for each in known if (each in chosen) != (each == grade))
            note = tick(is_on=True) if grade in chosen else ""
            way = partial(self._set, classes=flipped)
            choices.append(Choice(grade, way, note, begins_group=not at))
        lead = Text(
            "Enter memilih atau membatalkan kelas. Jika tidak ada yang dipilih, semua ikut.",
            "Enter ticks or unticks a class. With none ticked, all are covered.",
        )
        return Menu(_CLASSES, lead, choices, start=min(1, len(known)))

    def _subjects(self) -> Menu:
        choices = [Choice(Text("Semua mapel", "All subjects"), partial(self._set, subject=""))]
        choices += (Choice(name, partial(self._set, subject=name)) for name in self.last.subjects)
        return Menu(_SUBJECT, Text("Pilih satu.", "Choose one."), choices, passing=True)

    def _period(self) -> Form:
        def submit(since: str, until: str) -> Way:
            self._set(period=read_period(since, until))
            return Done

        period = self.options.period
        blanks = [
            Blank(Text("Dari tanggal", "From"), _LONGEST_DATE, _typed(period.since)),
            Blank(Text("Sampai tanggal", "Until"), _LONGEST_DATE, _typed(period.until)),
        ]
        lead = Text(
            "Tulis misalnya 13/7/2026, atau kosongkan. Tugas ikut menurut tenggatnya.",
            "Write a date such as 13/7/2026, or none. An assignment goes by its due date.",
        )
        return Form(_PERIOD, lead, blanks, submit)


def _typed(day: date | None) -> str:
    return f"{day.day}/{day.month}/{day.year}" if day else ""


def load_grading() -> Grading:
    """Every sheet states its pass mark, so the loss of this file shows, and costs two choices."""
    try:
        return versioned.loads(checksummed.read(_path()), Grading, _path())
    except (OSError, ValueError):
        return Grading()


def _grade_by(**changes: Any) -> Done:
    checksummed.save_twice(versioned.dumps(asdict(replace(load_grading(), **changes))), _path())
    return Done()


def _path() -> Path:
    return home() / "guru" / "grading.json"


def _counted() -> Menu:
    lead = Text(
        "Jika siswa mengulang, percobaan mana yang menjadi nilainya?",
        "When a student tries again, which try gives the mark?",
    )
    choices = [
        Choice(str(name).capitalize(), partial(_grade_by, counted=rule))
        for rule, name in COUNTED.items()
    ]
    start = list(COUNTED).index(load_grading().counted)
    return Menu(_COUNTED, lead, choices, start, passing=True)


def _pass_mark() -> Form:
    def submit(typed: str) -> Way:
        _grade_by(pass_mark=read_pass_mark(typed))
        return Done

    lead = Text(
        "Nilai di bawah KKTP ditandai belum tuntas. Penguasaan bab di laptop siswa tidak berubah.",
        "A mark under it is shown as not passed. Mastery on the students' laptops does not change.",
    )
    blank = Blank(Text("KKTP (0–100)", "Pass mark (0–100)"), 6, str(load_grading().pass_mark))
    return Form(_PASS_MARK, lead, [blank], submit)
