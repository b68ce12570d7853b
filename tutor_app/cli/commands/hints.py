"""`pandu pack hints`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT, Refusal
from curriculum.text.language import Text
from tutor_app.cli.commands.check import Sources
from tutor_app.cli.commands.models import gguf_of
from tutor_app.cli.commands.workbooks import Force, Out, check_destination
from tutor_app.cli.console import resumable, say, warn

if TYPE_CHECKING:
    from tutor_app.authoring.bank_drafting import Drafting

_MODEL = Text(
    "Model yang menulis draf: tutor.gguf atau tutor.zip.",
    "The model that writes the drafts: tutor.gguf or tutor.zip.",
)
_NO_MODEL = Text(
    "Belum ada model. Latih dahulu dengan `make finetune`, lalu sebutkan tutor.gguf atau "
    "tutor.zip hasilnya dengan --model. Tanpa model, mintalah asisten AI dengan "
    "`pandu pack draft`, atau tulis sendiri di Excel hasil `pandu pack export`.",
    "There is no model yet. Tune one with `make finetune`, then name its tutor.gguf or tutor.zip "
    "with --model. Without one, ask an AI assistant with `pandu pack draft`, or write the hints "
    "in the workbook from `pandu pack export`.",
)
_SAME_FILE = Text(
    "--out tidak boleh sama dengan berkas soalnya. Pilih nama lain.",
    "--out must not be one of the question files. Choose another name.",
)
_NONE_MISSING = Text(
    "Semua soal sudah punya petunjuk. Tidak ada yang ditulis.",
    "Every question has a hint already. Nothing was written.",
)


def hints(
    sources: Sources,
    out: Out,
    model: Annotated[
        Path | None, typer.Option(metavar="GGUF", help=str(_MODEL), callback=gguf_of)
    ] = None,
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
    warn(problem.text for problem in bank.problems)
    if all(item.hint for item in bank.items):
        say(_NONE_MISSING)
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT if bank.left_out else 0)
    if (model := choose_model(model)) is None:
        raise Refusal(_NO_MODEL)
    drafting = Drafting(bank, out, model)
    with resumable():
        _follow(drafting)
    warn(failure.text for failure in drafting.failures)
    failed = len(drafting.failures)
    say(f"{out}: {drafts_made(drafting.total - failed, failed)}", READ_THE_DRAFTS)
    if failed or bank.left_out:
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


def _follow(drafting: "Drafting") -> None:
    total = drafting.total
    if earlier := drafting.done:
        resuming = Text(
            f"Melanjutkan: {earlier} dari {total} soal sudah dikerjakan.",
            f"Resuming: {earlier} of {total} questions are done.",
        )
        warn([resuming])
    for step in drafting.run():
        state = Text("draf jadi", "drafted") if step.drafted else Text("tanpa draf", "no draft")
        left = f", {step.time_left}" if step.minutes_left else ""
        warn([f"[{drafting.done}/{total}] {step.place}: {state}{left}"])
