"""`pandu starter`: the teacher's control of the starter bank, a chapter at a time."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT, Refusal
from curriculum.text.language import Text
from tutor_app.cli.commands.workbooks import Force, Out, check_destination
from tutor_app.cli.console import say, warn

if TYPE_CHECKING:
    from curriculum.items.chapter import Chapter
    from curriculum.items.item import Item
    from curriculum.items.note import Note
    from curriculum.starter.review import Review


type _Chapters = dict["Chapter", list["Item | Note"]]


def _text(indonesian: str, english: str) -> str:
    return str(Text(indonesian, english))


app = typer.Typer(
    help=_text(
        "Bank soal awal: lihat, ekspor, perbaiki, setujui, sembunyikan.",
        "The starter bank: list, export, correct, approve, hide.",
    ),
    no_args_is_help=True,
)

_Topic = Annotated[str, typer.Option("--topic", help=_text("Mata pelajaran.", "The subject."))]
_Grade = Annotated[str, typer.Option("--class", help=_text("Kelas, mis. 10.", "The class."))]
_Number = Annotated[str, typer.Option("--chapter", help=_text("Nomor bab.", "The chapter number."))]
_All = Annotated[bool, typer.Option("--all", help=_text("Semua bab.", "Every chapter."))]
_Yes = Annotated[bool, typer.Option("--yes", help=_text("Jangan bertanya.", "Do not ask."))]


@app.command("list", help=_text("Daftar bab dan statusnya.", "List the chapters and their state."))
def _list(topic: _Topic = "", grade: _Grade = "", number: _Number = "") -> None:
    from curriculum.starter import APPROVED, chapter_title

    review, chapters = _chosen(topic, grade, number, everything=True)
    for chapter, items in chapters.items():
        approved = sum(item.source == APPROVED for item in items)
        corrected = sum(map(review.is_corrected, items))
        notes = [
            (True, _size(items)),
            (approved, _text(f"{approved} disetujui", f"{approved} approved")),
            (not approved, _text("belum diperiksa", "not yet checked")),
            (corrected, _text(f"{corrected} diperbaiki", f"{corrected} corrected")),
            (chapter in review.hidden, _text("disembunyikan", "hidden")),
        ]
        state = ", ".join(note for applies, note in notes if applies)
        say(f"{_name(chapter)}: {chapter_title(*chapter)} ({state})")


@app.command("export", help=_text("Tulis soal ke berkas Excel.", "Write chapters to a workbook."))
def _export(
    out: Out, topic: _Topic = "", grade: _Grade = "", number: _Number = "", force: Force = False
) -> None:
    from curriculum.workbook import write_workbook

    check_destination(out, force=force)
    _, chapters = _chosen(topic, grade, number, everything=True)
    items, notes = _parted(_items(chapters))
    write_workbook(items, out, notes)
    _report(chapters, f"ditulis ke {out}", f"Written to {out}")


@app.command(
    "correct", help=_text("Pakai perbaikan dari hasil ekspor.", "Take in a corrected export.")
)
def _correct(file: Annotated[Path, typer.Argument(metavar="F.xlsx")]) -> None:
    from curriculum.readers import read_file
    from curriculum.starter.review import load_review, save_review
    from tutor_app.authoring.bank_wording import notes_line
    from tutor_app.authoring.checking import check_bank

    review, rows = load_review(), read_file(file)
    changed = review.correct(rows.entries, rows.note_entries)
    changed.problems += rows.problems
    places = {entry.item.id: entry.place for entry in changed.entries}
    places |= {entry.note.id: entry.place for entry in changed.note_entries}
    if places:
        save_review(review)
    for id_, place in places.items():
        say(f"{place.text}: {_text('diperbaiki', 'corrected')}: {id_}")
    warn(fault.text for fault in check_bank(changed))
    count, notes = len(changed.entries), notes_line(len(changed.note_entries))
    print(_text(f"{notes.id}{count} soal diperbaiki.", f"{notes.en}Questions corrected: {count}."))
    if changed.left_out:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


@app.command("approve", help=_text("Tandai sudah diperiksa guru.", "Mark as checked by a teacher."))
def _approve(
    topic: _Topic = "", grade: _Grade = "", number: _Number = "", everything: _All = False
) -> None:
    from curriculum.starter.review import save_review

    review, chapters = _chosen(topic, grade, number, everything=everything)
    review.approve(_items(chapters))
    save_review(review)
    _report(chapters, "disetujui", "Approved")


@app.command(
    "hide", help=_text("Sembunyikan dari siswa dan pelatihan.", "Hide from students and training.")
)
def _hide(
    topic: _Topic = "", grade: _Grade = "", number: _Number = "", everything: _All = False
) -> None:
    from curriculum.starter.review import save_review

    review, chapters = _chosen(topic, grade, number, everything=everything)
    review.hidden.update(chapters)
    save_review(review)
    _report(chapters, "disembunyikan", "Hidden")


@app.command("show", help=_text("Tampilkan lagi bab tersembunyi.", "Bring hidden chapters back."))
def _show(
    topic: _Topic = "", grade: _Grade = "", number: _Number = "", everything: _All = False
) -> None:
    from curriculum.starter.review import save_review

    review, chapters = _chosen(topic, grade, number, everything=everything)
    review.hidden.difference_update(chapters)
    save_review(review)
    _report(chapters, "ditampilkan", "Shown")


@app.command("reset", help=_text("Kembalikan seperti semula.", "Return chapters to as shipped."))
def _reset(
    topic: _Topic = "",
    grade: _Grade = "",
    number: _Number = "",
    everything: _All = False,
    yes: _Yes = False,
) -> None:
    from curriculum.starter.review import save_review

    review, chapters = _chosen(topic, grade, number, everything=everything)
    items = _items(chapters)
    if not yes and (lost := sum(map(review.is_corrected, items))):
        raise Refusal(
            Text(
                f"{lost} perbaikan akan hilang. Simpan dahulu dengan `pandu starter export`, "
                "lalu ulangi dengan --yes.",
                f"Corrections that would be lost: {lost}. Save them with `pandu starter export`, "
                "then repeat with --yes.",
            )
        )
    review.reset(items)
    save_review(review)
    _report(chapters, "dikembalikan seperti semula", "Reset")


def _chosen(topic: str, grade: str, number: str, *, everything: bool) -> tuple["Review", _Chapters]:
    from curriculum.items.subjects import subject_key
    from curriculum.readers.fields import plain_chapter, plain_grade
    from curriculum.starter.review import load_review
    from tutor_app.store.chapters import natural_order

    topic, grade = subject_key(topic), plain_grade(grade.strip())
    number = plain_chapter(number.strip())
    if not (topic or grade or number or everything):
        raise Refusal(
            Text(
                "Pilih bab dengan --topic, --class, dan --chapter, atau semuanya dengan --all.",
                "Choose chapters with --topic, --class and --chapter, or all of them with --all.",
            )
        )
    review = load_review()
    chapters = review.chapters()
    chosen = [
        chapter
        for chapter in sorted(chapters, key=natural_order)
        if topic in ("", subject_key(chapter.topic))
        and grade in ("", chapter.grade)
        and number in ("", chapter.number)
    ]
    if not chosen:
        topics = ", ".join(sorted({chapter.topic for chapter in chapters}, key=str.casefold))
        raise Refusal(
            Text(
                f"Tidak ada bab yang cocok. Lihat `pandu starter list`. Mapel yang ada: {topics}.",
                f"No chapter matches. See `pandu starter list`. The subjects are: {topics}.",
            )
        )
    return review, {chapter: chapters[chapter] for chapter in chosen}


def _items(chapters: _Chapters) -> list["Item | Note"]:
    return [item for items in chapters.values() for item in items]


def _parted(records: list["Item | Note"]) -> tuple[list["Item"], list["Note"]]:
    from curriculum.items.note import Note

    notes = [record for record in records if isinstance(record, Note)]
    return [record for record in records if not isinstance(record, Note)], notes


def _size(records: list["Item | Note"]) -> str:
    items, notes = (len(part) for part in _parted(records))
    questions = _text(f"{items} soal", f"{items} questions")
    return (
        _text(f"{questions}, {notes} materi", f"{questions}, {notes} notes") if notes else questions
    )


def _name(chapter: "Chapter") -> str:
    topic, grade, number = chapter
    return _text(
        f"{topic}, kelas {grade}, bab {number}", f"{topic}, class {grade}, chapter {number}"
    )


def _report(chapters: _Chapters, indonesian: str, english: str) -> None:
    size = _size(_items(chapters))
    done = _text(
        f"{len(chapters)} bab ({size}) {indonesian}.",
        f"{english}: {len(chapters)} chapter(s), {size}.",
    )
    say(done)
