"""The tables of marks: each class's sheet, every try, and who has not begun."""

from collections import defaultdict
from collections.abc import Iterator

from curriculum.items.chapter import Chapter
from curriculum.text.class_names import class_name, class_order
from curriculum.text.dates import date_text
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.report.findings import Findings
from tutor_app.report.marks import Entry, MarkSheet, Task, Try, task_name
from tutor_app.report.options import COUNTED, Counted, Options
from tutor_app.report.table import CLASS, STATE, STUDENT, MarkTable, Table, cells, table
from tutor_app.store.assignments import ACTIVITIES, Assignment

MARK_SHEET = Text("Daftar nilai", "Mark sheet")
AVERAGE_RULE = Text(
    "Rata-rata dari semua nilai yang sudah ada.", "The average is of all the marks given so far."
)
UNLISTED = Text("tidak ada di daftar kelas", "not on the class list")
_LATE = Text("terlambat", "late")
_TASK, _SUBJECT = Text("Tugas atau bab", "Assignment or chapter"), Text("Mapel", "Subject")
_TRIES = Text("Percobaan", "Tries")


def labelled(sheet: MarkSheet) -> list[tuple[str, Task]]:
    """Each task with a short name for its column: T1 and T2 are assignments, and K1 a quiz."""
    given = [task for task in sheet.tasks if isinstance(task, Assignment)]
    codes = [f"{Text('T', 'A')}{number + 1}" for number in range(len(given))]
    codes += (f"{Text('K', 'Q')}{number + 1}" for number in range(len(sheet.tasks) - len(given)))
    return list(zip(codes, sheet.tasks, strict=True))


def task_kind(task: Task) -> Text:
    if isinstance(task, Chapter):
        return Text("Kuis bab", "Chapter quiz")
    name, due = ACTIVITIES[task.activity], date_text(task.due)
    return Text(f"{name.id}, tenggat {due.id}", f"{name.en}, due {due.en}")


def sheet_tables(findings: Findings) -> dict[str, Table]:
    tables = (_sheet(sheet, findings.options) for sheet in findings.sheets)
    return {f"marks-{number}": each for number, each in enumerate(tables, start=1)}


def _sheet(sheet: MarkSheet, options: Options) -> MarkTable:
    """The marks stand side by side, as plain numbers, to be pasted into the rapor in one go."""
    tasks, grading = labelled(sheet), options.grading
    columns = [
        STUDENT,
        *(f"{code} {task_name(task)}" for code, task in tasks),
        Text("Rata-rata", "Average"),
        STATE,
        *(f"{_TRIES} {code}" for code, _ in tasks),
    ]
    rows = [
        cells(
            [
                line.student.name,
                *(entry and _shown(entry.counted(grading.counted)) for entry in line.entries),
                line.average,
                f"{line.state}; {UNLISTED}" if sheet.is_guest(line.student) else line.state,
                *(entry and (_each_try(entry) or entry.state(grading)) for entry in line.entries),
            ]
        )
        for line in sheet.lines
    ]
    title = one_line(f"{Text('Nilai', 'Marks')} {sheet.title}")
    note = one_line(f"{MARK_SHEET} {sheet.title}. {grading.text} {AVERAGE_RULE} {options.limits}")
    headings = [one_line(str(column)) for column in columns]
    return MarkTable(title, note, headings, rows, range(1, len(tasks) + 2), grading.pass_mark)


def _shown(try_: Try | None) -> int | str | None:
    if try_ is None:
        return None
    return "✓" if try_.mark is None else try_.mark


def _each_try(entry: Entry) -> str:
    return " → ".join(f"{_shown(t)} ({_LATE})" if t.late else f"{_shown(t)}" for t in entry.tries)


def tries(findings: Findings) -> Table:
    grading, text = findings.options.grading, findings.options.grading.text
    note = Text(
        f"Satu baris untuk tiap siswa dan tugas, dan tiap kuis bab yang dikerjakan. {text.id}",
        f"A row for each student and assignment, and each chapter's quiz that was taken. {text.en}",
    )
    rows: list[list[object]] = [
        [
            *(line.student.name, sheet.grade, sheet.subject, task_name(task), task_kind(task)),
            *(entry.mark(grading.counted), entry.state(grading), len(entry.tries)),
            *map(entry.mark, Counted),
            _each_try(entry),
        ]
        for sheet in findings.sheets
        for line in sheet.lines
        for task, entry in zip(sheet.tasks, line.entries, strict=True)
        if entry and (entry.tries or isinstance(task, Assignment))
    ]
    columns = (
        *(STUDENT, CLASS, _SUBJECT, _TASK, Text("Jenis", "Kind"), Text("Nilai", "Mark")),
        *(STATE, _TRIES),
        *(Text(name.id.capitalize(), name.en.capitalize()) for name in COUNTED.values()),
        Text("Semua percobaan", "Every try"),
    )
    return table(Text("Rincian nilai", "Marks in detail"), note, columns, rows)


def not_begun(findings: Findings) -> Table:
    note = Text(
        "Hasil yang masih ada di laptop yang absen belum terhitung.",
        "Work that is still on a laptop which missed a round is not counted yet.",
    )
    rows: list[list[object]] = [
        [grade, what, len(names), ", ".join(names)]
        for grade, what, names in sorted(_waiting(findings), key=lambda row: class_order(row[0]))
        if names
    ]
    columns = CLASS, _TASK, Text("Jumlah siswa", "Students"), Text("Nama", "Names")
    return table(Text("Belum mulai", "Not begun"), note, columns, rows)


def _waiting(findings: Findings) -> Iterator[tuple[str, object, list[str]]]:
    idle = defaultdict[str, list[str]](list)
    for student in findings.idle:
        idle[class_name(student.grade)].append(student.name)
    nothing = Text("Belum mengerjakan apa pun", "Has done nothing yet")
    yield from ((grade, nothing, names) for grade, names in idle.items())
    for sheet in findings.sheets:
        for at, task in enumerate(sheet.tasks):
            if isinstance(task, Assignment) and not task.ended:
                lines = (line for line in sheet.lines if line.entries[at] == Entry())
                yield sheet.grade, task.title, [line.student.name for line in lines]
