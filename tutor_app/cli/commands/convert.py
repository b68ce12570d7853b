"""`pandu pack convert`, `pandu pack template` and `pandu pack export`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT
from curriculum.text.language import Text
from tutor_app.cli.commands.check import Sources
from tutor_app.cli.commands.workbooks import Force, Out, check_destination
from tutor_app.cli.console import say, warn

if TYPE_CHECKING:
    from curriculum.items.bank import Bank

_FILE = Text(
    "Berkas soal: Excel, Word, PDF, CSV, JSON, teks, Aiken atau GIFT.",
    "A question file: Excel, Word, PDF, CSV, JSON, text, Aiken or GIFT.",
)
_TOPIC = Text("Mata pelajaran, jika soal tidak menyebutnya.", "The subject, where none is given.")
_GRADE = Text("Kelas, jika soal tidak menyebutnya.", "The class, where none is given.")
_CHAPTER = Text("Bab, jika soal tidak menyebutnya.", "The chapter, where none is given.")
_NOTES = Text("Cetak juga materinya.", "Print the notes too.")


def convert(
    file: Annotated[str, typer.Argument(metavar="FILE", help=str(_FILE))],
    topic: Annotated[str, typer.Option("--topic", help=str(_TOPIC))] = "",
    grade: Annotated[str, typer.Option("--class", help=str(_GRADE))] = "",
    chapter: Annotated[str, typer.Option("--chapter", help=str(_CHAPTER))] = "",
    notes: Annotated[bool, typer.Option("--notes", help=str(_NOTES))] = False,
) -> None:
    from curriculum.readers import read_bank
    from curriculum.readers.fields import stated_kind

    bank = read_bank([file], topic=topic, grade=grade, chapter=chapter)
    for note in bank.notes if notes else ():
        print(json.dumps(note.to_record(), ensure_ascii=False))
    for item in bank.items:
        kind = {"Kind": name} if (name := stated_kind(item)) else {}
        print(json.dumps(item.to_record() | kind, ensure_ascii=False))
    if not notes and (count := len(bank.note_entries)):
        warn(
            [
                Text(
                    f"{count} materi tidak dicetak; pakai --notes.",
                    f"Notes not printed without --notes: {count}.",
                )
            ]
        )
    _finish(bank)


def template(out: Out, force: Force = False) -> None:
    from curriculum.workbook import write_workbook

    check_destination(out, force=force)
    write_workbook([], out)
    done = Text(
        f"{out} siap diisi, satu soal per baris. Sesudahnya, jalankan `pandu pack check`.",
        f"{out} is ready to fill in, one question a row. Then run `pandu pack check`.",
    )
    say(done)


def export(sources: Sources, out: Out, force: Force = False) -> None:
    from curriculum.readers import read_bank
    from curriculum.workbook import write_bank
    from tutor_app.authoring.bank_wording import notes_line

    check_destination(out, force=force)
    bank = read_bank(sources, keyless=True)
    write_bank(bank, out)
    count, notes = len(bank.questions), notes_line(len(bank.note_entries))
    done = Text(
        f"{notes.id}{count} soal ditulis ke {out}.",
        f"{notes.en}Questions written to {out}: {count}.",
    )
    say(done)
    if empty := len(bank.keyless):
        warn(warning.text for entry in bank.keyless for warning in entry.warnings)
        fill_in = Text(
            f"{empty} soal ditulis tanpa kunci. Isi kolom Kunci, lalu simpan.",
            f"Questions written without a key: {empty}. Fill in the Correct Answer column.",
        )
        warn([fill_in])
    bank.problems = bank.other_problems
    _finish(bank)


def _finish(bank: "Bank") -> None:
    from tutor_app.authoring.bank_wording import notes_line

    warn(problem.text for problem in bank.problems)
    if left_out := bank.left_out:
        read, notes = len(bank.entries), notes_line(len(bank.note_entries))
        summary = Text(
            f"{notes.id}{read} soal terbaca, {left_out} dilewati.",
            f"{notes.en}Questions read: {read}. Left out: {left_out}.",
        )
        warn([summary])
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)
