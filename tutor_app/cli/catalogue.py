"""Every subcommand of `pandu`, by name."""

from collections.abc import Callable

import typer

from curriculum.text.language import Text
from tutor_app.cli.commands import (
    assignments,
    check,
    classes,
    convert,
    draft,
    guru,
    hints,
    key,
    maintenance,
    notes,
    packs,
    publishing,
    rate,
    report,
    settings,
    starter,
    tutor,
    usb,
)

_ABOUT = Text(
    "Pandu: tutor luring yang memberi petunjuk sebelum jawaban. Tanpa perintah: buka tutor.",
    "Pandu: an offline tutor that hints before it answers. With no command, opens the tutor.",
)
_ASK = Text("Beri petunjuk untuk satu soal dari stdin.", "Hint at one question from stdin.")
_SETTINGS = Text("Lihat atau ubah pengaturan guru.", "Show or change the teacher's settings.")
_PACK = Text("Kelola paket dan berkas soal.", "Work with packs and question files.")
_PACK_COMMANDS: dict[str, tuple[Callable[..., None], Text]] = {
    "list": (packs.list_packs, Text("Daftar paket di laptop ini.", "List this laptop's packs.")),
    "build": (publishing.build, Text("Buat dan tanda tangani paket.", "Build and sign a pack.")),
    "install": (publishing.install, Text("Pasang berkas .pandu.", "Install a .pandu file.")),
    "remove": (publishing.remove, Text("Hapus paket atau model.", "Remove a pack or the model.")),
    "rollback": (
        publishing.rollback,
        Text("Batalkan pembaruan terakhir.", "Undo the last update."),
    ),
    "template": (convert.template, Text("Buat berkas Excel kosong.", "Write an empty workbook.")),
    "convert": (convert.convert, Text("Ubah berkas soal ke JSONL.", "Turn a file into JSONL.")),
    "notes": (notes.notes, Text("Ubah buku menjadi materi.", "Turn a book into notes.")),
    "export": (convert.export, Text("Tulis soal ke berkas Excel.", "Write items to a workbook.")),
    "check": (check.check, Text("Cari kesalahan pada tiap soal.", "Name each item's faults.")),
    "hints": (hints.hints, Text("Buat draf petunjuk dengan model.", "Draft hints with a model.")),
    "draft": (draft.draft, draft.SUMMARY),
}


def commands() -> typer.Typer:
    pandu = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    pandu.callback(invoke_without_command=True, help=str(_ABOUT))(tutor.tutor)
    pandu.command(help=str(_ASK))(tutor.ask)
    pandu.command(help=str(guru.SUMMARY))(guru.guru)
    pandu.command(help=str(_SETTINGS))(settings.settings)
    pack = typer.Typer(no_args_is_help=True, help=str(_PACK))
    for name, (command, summary) in _PACK_COMMANDS.items():
        pack.command(name, help=str(summary))(command)
    pandu.add_typer(pack, name="pack")
    pandu.add_typer(starter.app, name="starter")
    pandu.add_typer(usb.app, name="usb")
    pandu.add_typer(key.app, name="key")
    pandu.add_typer(classes.app, name="class")
    pandu.add_typer(assignments.app, name="assignment")
    pandu.command(help=str(rate.SUMMARY))(rate.rate)
    pandu.command(help=str(report.SUMMARY))(report.report)
    pandu.command(help=str(maintenance.DOCTOR))(maintenance.doctor)
    pandu.command(help=str(maintenance.UNINSTALL))(maintenance.uninstall)
    return pandu
