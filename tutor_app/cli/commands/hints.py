"""`pandu pack hints`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import EXIT_INTERRUPTED, EXIT_ITEMS_LEFT_OUT, Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import printable
from tutor_app.cli.commands.check import Sources
from tutor_app.cli.commands.workbooks import Force, Out, check_destination

if TYPE_CHECKING:
    from tutor_app.authoring.bank_drafting import Drafting

_MODEL = Text("Model yang menulis draf.", "The model that writes the drafts.")
_NO_MODEL = Text(
    "Belum ada model. Latih dahulu dengan `make finetune`, lalu sebutkan tutor.gguf hasilnya "
    "dengan --model.",
    "There is no model yet. Tune one with `make finetune`, then name its tutor.gguf with --model.",
)
_SAME_FILE = Text(
    "--out tidak boleh sama dengan berkas soalnya. Pilih nama lain.",
    "--out must not be one of the question files. Choose another name.",
)
_INTERRUPTED = Text(
    "Dihentikan. Draf yang sudah jadi tersimpan: ulangi perintah yang sama untuk melanjutkan.",
    "Stopped. The finished drafts are saved: repeat the same command to go on.",
)


def hints(
    sources: Sources,
    out: Out,
    model: Annotated[Path | None, typer.Option(metavar="GGUF", help=str(_MODEL))] = None,
    force: Force = False,
) -> None:
    from curriculum.readers import read_bank
    from tutor_app.authoring.bank_drafting import Drafting
    from tutor_app.authoring.bank_wording import READ_THE_DRAFTS, drafts_made
    from tutor_app.store.models import choose_model

    if any(Path(source).resolve() == out.resolve() for source in sources):
        raise Refusal(_SAME_FILE)
    check_destination(out, force=force)
    bank = read_bank(sources)
    for problem in bank.problems:
        _tell(problem.text)
    if all(item.hint for item in bank.items):
        print(
            Text(
                "Semua soal sudah punya petunjuk. Tidak ada yang ditulis.",
                "Every question has a hint already. Nothing was written.",
            )
        )
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT if bank.left_out else 0)
    if (model := choose_model(model)) is None:
        raise Refusal(_NO_MODEL)
    drafting = Drafting(bank, out, model)
    try:
        _follow(drafting)
    except KeyboardInterrupt:
        _tell(_INTERRUPTED)
        raise typer.Exit(EXIT_INTERRUPTED) from None
    for failure in drafting.failures:
        _tell(failure.text)
    failed = len(drafting.failures)
    print(printable(f"{out}: {drafts_made(drafting.total - failed, failed)}\n{READ_THE_DRAFTS}"))
    if failed or bank.left_out:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


def _follow(drafting: "Drafting") -> None:
    total = drafting.total
    if earlier := drafting.done:
        _tell(
            Text(
                f"Melanjutkan: {earlier} dari {total} soal sudah dikerjakan.",
                f"Resuming: {earlier} of {total} questions are done.",
            )
        )
    for step in drafting.run():
        state = Text("draf jadi", "drafted") if step.drafted else Text("tanpa draf", "no draft")
        left = f", {step.time_left}" if step.minutes_left else ""
        _tell(f"[{drafting.done}/{total}] {step.place}: {state}{left}")


def _tell(message: Text | str) -> None:
    print(printable(str(message)), file=sys.stderr, flush=True)
