"""`pandu assignment`: the work that the teacher gives to a class."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.cli.commands.classes import signing
from tutor_app.cli.commands.packs import AsJson
from tutor_app.cli.console import say, warn

if TYPE_CHECKING:
    from tutor_app.authoring.assignments.material import Part
    from tutor_app.store.assignments import Activity

_ABOUT = Text("Beri kelas bacaan, latihan, atau kuis.", "Give a class reading, practice or a quiz.")
_CHAPTERS = Text("Satu bab atau lebih, misalnya IPA/7/2.", "One or more chapters, such as IPA/7/2.")
_CLASS = Text("Kelas yang diberi tugas. Boleh diulang.", "The class to do it. May be repeated.")
_DUE = Text("Tenggat, misalnya 15/1/2027.", "The due date, such as 15/1/2027.")
_TRIES = Text("Berapa kali boleh dikerjakan.", "How many times it may be done.")
_TITLE = Text("Judul di beranda siswa.", "Its title on the students' home screen.")
_PICK = Text(
    "Nomor dari `pandu assignment choices`, misalnya 1-5,8. Tanpa ini: yang bertanda * di sana.",
    "Numbers from `pandu assignment choices`, such as 1-5,8. Without this: those with a * there.",
)
_PACK = Text(
    "Paket hasil `pandu pack build` hanya dipakai jika disebut di sini. Boleh diulang.",
    "A pack from `pandu pack build` is used only if it is named here. May be repeated.",
)
_WHOLE_CLASS = Text("Semua tugas kelas ini.", "All of this class's assignments.")
_NONE = Text(
    "Belum ada tugas. Buat dengan `pandu assignment give`.",
    "There is no assignment yet. Make one with `pandu assignment give`.",
)
_WHICH = Text(
    "Sebutkan kode tugas, atau --class yang punya tugas. Lihat `pandu assignment list`.",
    "Name an assignment's code, or a --class that has some. See `pandu assignment list`.",
)
_KINDS = Text(
    "Sebutkan jenis tugasnya dahulu: bacaan, latihan, atau kuis.",
    "Name the kind of assignment first: read, practice or quiz.",
)
_WHAT = Text("Sebutkan --due, --tries, atau --title.", "Give --due, --tries or --title.")

_Activity = Annotated[str, typer.Argument(metavar="read|practice|quiz")]
_Chapters = Annotated[list[str], typer.Argument(metavar="CHAPTER...", help=str(_CHAPTERS))]
_Packs = Annotated[
    list[Path] | None, typer.Option("--pack", metavar="F.pandu", help=str(_PACK), readable=False)
]
_Due = Annotated[str, typer.Option("--due", metavar="DATE", help=str(_DUE))]
_Tries = Annotated[str, typer.Option("--tries", metavar="N", help=str(_TRIES))]
_Title = Annotated[str, typer.Option("--title", help=str(_TITLE))]
_Codes = Annotated[list[str], typer.Argument(metavar="CODE...")]

app = typer.Typer(no_args_is_help=True, help=str(_ABOUT))


@app.command(help=str(Text("Lihat nomor soal atau materi.", "Number the questions or notes.")))
def choices(kind: _Activity, chapters: _Chapters, packs: _Packs = None) -> None:
    from tutor_app.authoring.assignments.material import name_of, usual

    parts = _parts(_activity(kind), chapters, packs)
    starred = {part.id for part in usual(parts)}
    for number, part in enumerate(parts, start=1):
        say(f"{'*' if part.id in starred else ' '}{number:4}. {name_of(part)}")


@app.command(help=str(Text("Beri tugas baru.", "Give a new assignment.")))
def give(
    kind: _Activity,
    chapters: _Chapters,
    grades: Annotated[list[str], typer.Option("--class", metavar="CLASS", help=str(_CLASS))],
    due: _Due,
    tries: _Tries = "1",
    pick: Annotated[str | None, typer.Option("--pick", metavar="NUMBERS", help=str(_PICK))] = None,
    title: _Title = "",
    packs: _Packs = None,
) -> None:
    from tutor_app.authoring.assignments import editing
    from tutor_app.authoring.assignments.material import picked, usual
    from tutor_app.authoring.classes.editing import checked_classes

    classes, activity = checked_classes(",".join(grades)), _activity(kind)
    parts = _parts(activity, chapters, packs)
    parts = usual(parts) if pick is None else picked(parts, pick)
    with signing():
        given = editing.give(classes, activity, parts, editing.Terms(due, title, tries))
        say(*(f"{editing.code_of(each)}  {editing.describe(each)}" for each in given))
        warn(editing.cautions(given))


@app.command("list", help=str(Text("Tampilkan tugas dan kodenya.", "Show them, with their codes.")))
def list_(
    grade: Annotated[str | None, typer.Argument(metavar="[CLASS]")] = None,
    as_json: AsJson = False,
) -> None:
    from tutor_app.authoring.assignments.editing import code_of, describe
    from tutor_app.store.assignments import own_assignments

    listed = [each for each in own_assignments().assignments if not grade or each.is_for(grade)]
    if not as_json:
        ended = Text(" (diakhiri)", " (ended)")
        lines = [f"{code_of(a)}  {describe(a)}{ended if a.ended else ''}" for a in listed]
        say("\n".join(lines) or _NONE)
        return
    records = [
        {"code": code_of(a), "title": a.title, "class": a.grade, "activity": a.activity}
        | {"parts": a.parts, "due": a.due.isoformat(), "tries": a.tries, "ended": a.ended}
        for a in listed
    ]
    print(json.dumps(records))


@app.command(help=str(Text("Ubah tenggat, kesempatan, judul.", "Change the date, tries or title.")))
def change(
    code: Annotated[str, typer.Argument(metavar="CODE")],
    due: _Due = "",
    tries: _Tries = "",
    title: _Title = "",
) -> None:
    from tutor_app.authoring.assignments import editing

    if not (due or tries or title):
        raise Refusal(_WHAT)
    with signing():
        changed = editing.change(editing.with_code(code).id, editing.Terms(due, title, tries))
        say(editing.describe(changed))
        warn(editing.cautions([changed]))


@app.command(help=str(Text("Akhiri tugas; nilainya tetap ada.", "End them, keeping their marks.")))
def end(
    codes: Annotated[list[str] | None, typer.Argument(metavar="[CODE]...")] = None,
    grade: Annotated[str, typer.Option("--class", metavar="CLASS", help=str(_WHOLE_CLASS))] = "",
) -> None:
    from tutor_app.authoring.assignments import editing
    from tutor_app.store.assignments import own_assignments

    of_class = (each for each in own_assignments().assignments if grade and each.is_for(grade))
    if not (named := [*map(editing.with_code, codes or ()), *of_class]):
        raise Refusal(_WHICH)
    with signing():
        say(editing.end(named))


@app.command(help=str(Text("Buka lagi tugas yang diakhiri.", "Open ended ones again.")))
def reopen(codes: _Codes) -> None:
    from tutor_app.authoring.assignments import editing

    with signing():
        say(editing.end(list(map(editing.with_code, codes)), ended=False))


@app.command(help=str(Text("Hapus tugas beserta nilainya.", "Remove them, marks and all.")))
def remove(codes: _Codes) -> None:
    from tutor_app.authoring.assignments import editing

    with signing():
        say(editing.remove(list(map(editing.with_code, codes))))


def _activity(written: str) -> "Activity":
    from tutor_app.store.assignments import ACTIVITIES

    for activity, name in ACTIVITIES.items():
        if written.lower() in (activity, name.id.lower(), name.en.lower()):
            return activity
    raise Refusal(_KINDS)


def _parts(activity: "Activity", names: list[str], packs: list[Path] | None) -> list["Part"]:
    from tutor_app.authoring.assignments.material import material
    from tutor_app.store.chapters import chapter_named
    from tutor_app.ui.teacher.packs import built_packs

    by_chapter = material(activity, [*built_packs([]), *(packs or ())])
    chapters = dict.fromkeys(chapter_named(name, by_chapter) for name in names)
    return [part for chapter in chapters for part in by_chapter[chapter]]
