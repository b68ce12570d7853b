"""`pandu pack build`, `install`, `remove` and `rollback`."""

from pathlib import Path
from typing import Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT, Refusal
from curriculum.text.language import Text
from tutor_app.cli.commands.check import Sources
from tutor_app.cli.console import Replace, Trust, agreed, introduce_key, say, warn

_ID = Text("Nama tetap paket, misalnya ipa-7.", "The pack's lasting name, such as ipa-7.")
_OUT = Text("Berkas paket yang akan ditulis.", "The pack file to write.")
_TITLE = Text("Judul paket.", "The pack's title.")
_LICENCE = Text("Lisensi soal, misalnya CC-BY-4.0.", "The questions' licence, such as CC-BY-4.0.")
_VERSION = Text("Lompat ke nomor versi ini.", "Skip ahead to this version number.")
_JOIN = Text(
    "Gabung ke bab bawaan yang bernomor sama, atau pisahkan. Bab baru dipisahkan.",
    "Join the starter's chapters of the same number, or keep apart. A new chapter is kept apart.",
)
_HOW_TO_CHOOSE = Text(
    "Pilih dengan --join-starter atau --keep-apart. Untuk judul sendiri, tulis Bab seperti "
    "“5: Teks laporan”.",
    "Choose with --join-starter or --keep-apart. For a title of your own, write the Chapter like "
    "“5: Reports”.",
)
_MODEL = Text("Hapus model, bukan paket.", "Remove the model, not a pack.")
_NOT_THE_STARTER = Text(
    "Paket ber-id starter mengganti soal bawaan di laptop. Sertakan nama `starter` di antara "
    "berkasnya, atau pilih id lain.",
    "A pack with the id starter replaces the laptops' starter questions. Put the name `starter` "
    "among its files, or choose another id.",
)
_WHICH = Text("Sebutkan id paket, atau pakai --model.", "Name a pack's id, or use --model.")


def build(
    sources: Sources,
    id_: Annotated[str, typer.Option("--id", metavar="ID", help=str(_ID))],
    out: Annotated[Path, typer.Option("--out", metavar="F.pandu", help=str(_OUT))],
    title: Annotated[str, typer.Option("--title", help=str(_TITLE))] = "",
    licence: Annotated[str, typer.Option("--licence", "--license", help=str(_LICENCE))] = "",
    version: Annotated[int | None, typer.Option("--version", help=str(_VERSION))] = None,
    join: Annotated[
        bool | None, typer.Option("--join-starter/--keep-apart", help=str(_JOIN))
    ] = None,
) -> None:
    from curriculum.packs.building import build_pack
    from curriculum.packs.teacher import Teacher, holding_key, load_teacher
    from curriculum.readers import read_bank
    from tutor_app.authoring.bank_wording import format_warning, history_kept, notes_line
    from tutor_app.authoring.own_chapters import clashes, refile
    from tutor_app.authoring.review.files import unused_reviews
    from tutor_app.store.packs import STARTER

    if id_ == STARTER and STARTER not in sources:
        raise Refusal(_NOT_THE_STARTER)
    bank = read_bank(sources)
    # Two first builds at once must not make a key each.
    with holding_key():
        teacher = (known := load_teacher()) or Teacher()
        shared = [clash.choosing(joins=join) for clash in clashes(bank, teacher, id_, out)]
        refile(bank, shared)
        built = build_pack(
            bank, teacher, out, id_=id_, title=title, licence=licence, version=version
        )
    warn(problem.text for problem in bank.problems)
    if unfiled := sum(not i.topic for i in bank.items) + sum(not n.topic for n in bank.notes):
        warn([_without_a_subject(unfiled)])
    warn(format_warning(built))
    warn(unused_reviews(sources))
    if join is None and (news := [clash.text for clash in shared if not clash.is_settled]):
        warn([*news, _HOW_TO_CHOOSE])
    notes = notes_line(built.release.notes)
    if known is None:
        introduce_key(teacher)
    name, count, signer = built.release.text, built.release.items, teacher.signer
    say(
        Text(
            f"{notes.id}{out}: {name.id}, {count} soal, ditandatangani {signer}.",
            f"{notes.en}{out}: {name.en}, signed by {signer}. Questions: {count}.",
        )
    )
    if built.corrected:
        say(history_kept(built.corrected))
    if bank.left_out:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


def _without_a_subject(count: int) -> Text:
    """The menu asks for the subject, but a command cannot."""
    return Text(
        f"{count} soal atau materi tidak menyebut mapel, jadi tampil di Lain-lain. Isi kolom "
        "Mapel, Kelas, dan Bab di Excel hasil `pandu pack export`, lalu buat paketnya lagi.",
        f"Questions and notes with no subject, which students find under Other: {count}. Fill in "
        "Topic, Class and Chapter in the workbook from `pandu pack export`, and build it again.",
    )


def install(
    file: Annotated[Path, typer.Argument(metavar="F.pandu", readable=False)],
    trust: Trust = False,
    replace: Replace = False,
) -> None:
    from curriculum.packs.archive import read_archive
    from tutor_app.store import changes
    from tutor_app.store.bundle import bundle_of
    from tutor_app.store.plan import make_plan
    from tutor_app.sync.syncing import installed_text

    bundle = bundle_of(read_archive(file))
    plan = make_plan([bundle], by_hand=True)
    if obstacles := plan.problems + plan.notes:
        raise Refusal(obstacles[0])
    if not plan.changes:
        name = bundle.release.text
        say(Text(f"Sudah terpasang: {name.id}", f"Already installed: {name.en}"))
        return
    say(plan.changes[0].preview, *plan.warnings)
    outcome = changes.install(plan, agreed(plan.questions, trust=trust, replace=replace))
    if outcome.problems:
        raise Refusal(outcome.problems[0])
    say(installed_text(bundle.release))


def remove(
    id_: Annotated[str, typer.Argument(metavar="[ID]", help=str(_ID))] = "",
    model: Annotated[bool, typer.Option("--model", help=str(_MODEL))] = False,
) -> None:
    from curriculum.packs.manifest import Kind
    from tutor_app.store import changes
    from tutor_app.store.bundle import MODEL_ID

    if bool(id_) == model:
        raise Refusal(_WHICH)
    name = (changes.remove(MODEL_ID, Kind.MODEL) if model else changes.remove(id_)).text
    say(
        Text(
            f"Dihapus: {name.id}. Hasil belajar siswa tetap ada. Batalkan: `pandu pack rollback`.",
            f"Removed: {name.en}. Students' progress stays. To undo: `pandu pack rollback`.",
        )
    )


def rollback() -> None:
    from tutor_app.store.changes import roll_back

    gone, back = roll_back()
    say(*(Text(f"Dibatalkan: {r.text.id}", f"Rolled back: {r.text.en}") for r in gone))
    say(*(Text(f"Dipakai lagi: {r.text.id}", f"In use again: {r.text.en}") for r in back))
