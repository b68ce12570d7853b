"""`pandu class`: the teacher's class lists."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT, Refusal
from curriculum.text.language import Text
from tutor_app.cli.commands.packs import AsJson
from tutor_app.cli.console import finish, introduce_key, say, warn

if TYPE_CHECKING:
    from curriculum.readers.name_lists import NameList
    from tutor_app.authoring.classes.editing import OwnList

_ABOUT = Text("Kelola daftar nama siswa tiap kelas.", "Keep the list of each class's students.")
_FOR_ROWS = Text("Kelas untuk nama yang tidak menyebutnya.", "The class of names that give none.")
_DRY_RUN = Text("Hanya tampilkan apa yang akan berubah.", "Only show what would change.")
_NEW_CLASS = Text("Pindahkan ke kelas ini.", "Move the student to this class.")
_ITS_CLASS = Text("Kelas siswa kedua, jika berbeda.", "The second student's class, if another.")
_TO = Text("Nama kelas yang baru.", "The class's new name.")
_ALL = Text("Seluruh kelas.", "The whole class.")
_DRIVE = Text("Cari juga di flashdisk ini.", "Look on this drive too.")
_NAME_OR_ALL = Text("Sebutkan nama siswa, atau --all saja.", "Name a student, or give only --all.")
_NO_LIST = Text(
    "Tidak ada siswa yang terdaftar. Masukkan dengan `pandu class import daftar.xlsx`.",
    "No students are listed. Import them with `pandu class import list.xlsx`.",
)
_NONE_TO_RESTORE = Text(
    "Tidak ada profil terhapus yang ditemukan.", "No deleted profile was found."
)
_NONE_LOST = Text(
    "Tidak ada profil seperti itu yang dapat dipulihkan. Lihat `pandu class restore --drive E:`.",
    "There is no such profile to restore. See `pandu class restore --drive E:`.",
)

_Class = Annotated[str, typer.Argument(metavar="CLASS")]
_Name = Annotated[str, typer.Argument(metavar="NAME")]
_AnyClass = Annotated[str | None, typer.Argument(metavar="[CLASS]")]
_AnyName = Annotated[str | None, typer.Argument(metavar="[NAME]")]
_All = Annotated[bool, typer.Option("--all", help=str(_ALL))]

app = typer.Typer(no_args_is_help=True, help=str(_ABOUT))


@app.command("import", help=str(Text("Masukkan daftar Excel atau CSV.", "Import Excel or CSV.")))
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)],
    grade: Annotated[str, typer.Option("--class", metavar="CLASS", help=str(_FOR_ROWS))] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help=str(_DRY_RUN))] = False,
) -> None:
    from curriculum.readers.name_lists import read_name_list

    _import(read_name_list(file), grade, dry_run=dry_run)


@app.command(help=str(Text("Ketik nama siswa.", "Type students' names.")))
def add(grade: _Class, names: Annotated[list[str], typer.Argument(metavar="NAME...")]) -> None:
    from curriculum.readers.name_lists import typed_names

    _import(typed_names(names, grade), grade)


@app.command(
    "list", help=str(Text("Tampilkan siswa semua guru.", "Show every teacher's students."))
)
def list_(grade: _AnyClass = None, as_json: AsJson = False) -> None:
    from curriculum.text.class_names import class_name, class_order
    from tutor_app.store.class_lists import class_lists, everyone_listed

    problems: list[Text] = []
    listed = everyone_listed(class_lists(problems=problems))
    students = [s for s in listed if not s.removed and s.grade == class_name(grade or s.grade)]
    students.sort(key=lambda student: (class_order(student.grade), student.name.casefold()))
    if grade and listed and not students and not as_json:
        known = ", ".join(sorted({s.grade for s in listed if not s.removed}, key=class_order))
        raise Refusal(Text(f"Kelas yang ada: {known or '-'}.", f"The classes are: {known or '-'}."))
    if as_json:
        print(json.dumps([{"id": s.id, "name": s.name, "class": s.grade} for s in students]))
    else:
        say(*[f"{s.grade:<12}  {s.name}" for s in students] or [str(_NO_LIST)])
    finish(problems)


@app.command(help=str(Text("Ganti nama atau kelas siswa.", "Change a student's name or class.")))
def rename(
    grade: _Class,
    name: _Name,
    new_name: Annotated[str | None, typer.Argument(metavar="[NEW_NAME]")] = None,
    new_grade: Annotated[str, typer.Option("--class", metavar="CLASS", help=str(_NEW_CLASS))] = "",
) -> None:
    def change(own: "OwnList") -> Text:
        student = own.named(grade, name)
        return own.rename(student, new_name or student.name, new_grade or grade)

    _change(change)


@app.command(help=str(Text("Keluarkan siswa dari daftar.", "Take a student off the list.")))
def remove(grade: _Class, name: _AnyName = None, whole: _All = False) -> None:
    if bool(name) == whole:
        raise Refusal(_NAME_OR_ALL)
    _change(lambda own: own.remove([own.named(grade, name)] if name else own.of_class(grade)))


@app.command(help=str(Text("Gabungkan NAME ke dalam INTO.", "Merge NAME into INTO.")))
def merge(
    grade: _Class,
    name: _Name,
    into: Annotated[str, typer.Argument(metavar="INTO")],
    its_grade: Annotated[str, typer.Option("--class", metavar="CLASS", help=str(_ITS_CLASS))] = "",
) -> None:
    _change(lambda own: own.merge(own.named(grade, name), own.named(its_grade or grade, into)))


@app.command(help=str(Text("Naikkan satu kelas setahun.", "Move a class up a year.")))
def promote(
    grade: _Class,
    to: Annotated[str | None, typer.Option("--to", metavar="CLASS", help=str(_TO))] = None,
) -> None:
    _change(lambda own: own.promote(grade, to))


@app.command(help=str(Text("Hapus PIN seorang siswa.", "Clear a student's PIN.")))
def reset_pin(grade: _Class, name: _Name) -> None:
    _change(lambda own: own.reset_pin(own.named(grade, name)))


@app.command(
    help=str(Text("Lihat atau pulihkan profil terhapus.", "List or restore lost profiles."))
)
def restore(
    grade: _AnyClass = None,
    name: _AnyName = None,
    whole: _All = False,
    drive: Annotated[Path | None, typer.Option("--drive", help=str(_DRIVE), readable=False)] = None,
) -> None:
    from curriculum.text.class_names import class_name
    from tutor_app.authoring.classes import restoring
    from tutor_app.store.class_lists import name_digest
    from tutor_app.sync.folder import Drive

    if whole and (name or not grade):
        raise Refusal(_NAME_OR_ALL)
    problems: list[Text] = []
    lost = [
        one
        for one in restoring.lost_profiles([Drive.at(drive)] if drive else [], problems)
        if one.grade == class_name(grade or one.grade)
        and name_digest(one.name) == name_digest(name or one.name)
        and not (whole and one.merged_into)
    ]
    if not (name or whole):
        nothing = _NONE_TO_RESTORE if drive else _NONE_LOST
        say(*[f"{one.grade:<12}  {one.name} ({one.how})" for one in lost] or [str(nothing)])
    elif lost:
        with signing():
            say(restoring.restore(lost))
    else:
        raise Refusal(_NONE_LOST)
    finish(problems)


def _import(names: "NameList", grade: str, *, dry_run: bool = False) -> None:
    from tutor_app.authoring.classes.importing import import_names

    with nullcontext() if dry_run else signing():
        outcome = import_names(names, grade, dry_run=dry_run)
        warn(problem.text for problem in outcome.problems)
        say(*outcome.lines)
    if any(problem.left_out for problem in outcome.problems):
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


def _change(change: Callable[["OwnList"], Text]) -> None:
    from tutor_app.authoring.classes.editing import changing_list

    with signing():
        with changing_list() as own:
            done = change(own)
        say(done)


@contextmanager
def signing() -> Iterator[None]:
    from curriculum.packs.teacher import load_teacher
    from tutor_app.authoring.classes.editing import ON_ITS_WAY

    had_key = load_teacher() is not None
    yield
    if not had_key and (teacher := load_teacher()):
        introduce_key(teacher)
    say(ON_ITS_WAY)
