"""The `pandu-train` command. JAX is imported only after the quick checks have passed."""

import os
import signal
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from curriculum.problems import EXIT_ITEMS_LEFT_OUT, EXIT_REFUSED, Refusal
from trainer.console import say
from trainer.credentials import load_credentials
from trainer.hardware import HUGE_PAGES
from trainer.preflight import (
    check_archive,
    check_destination,
    outside_bank,
    settings_for_this_machine,
    teachable_bank,
    wait_for_llama,
)
from trainer.run_folder import SETTINGS_FILE, RunFolder
from trainer.settings import Output, Settings, load_settings
from trainer.sources import fetch_description
from trainer.stopwatch import take_summary
from tutor_app.engine.process import THREAD_WAITING

EXIT_INTERRUPTED = 128 + signal.SIGTERM

app = typer.Typer(
    help="Fine-tune a model on a bank of questions, and export it for the tutor.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_Base = Annotated[str | None, typer.Option(help="A Hugging Face id, kaggle:HANDLE, or a folder.")]
_Out = Annotated[str | None, typer.Option(help="The run's folder, or a gs:// path.")]
_Quantization = Annotated[str | None, typer.Option(help="Q4_0, Q4_K_M, Q8_0, F16 or F32.")]
_Overrides = Annotated[
    list[str] | None, typer.Option("--set", help="Any setting, as in report.items=100.")
]
_NoEvaluate = Annotated[
    bool, typer.Option("--no-evaluate", help="Skip the report card. The model is never sure.")
]
_Archive = Annotated[
    Path | None, typer.Option(help="Also write the model, notice, hash and card to this zip file.")
]


@app.command()
def finetune(
    config: Annotated[str | None, typer.Option(help="A TOML file, or demo, laptop, tpu.")] = None,
    base: _Base = None,
    data: Annotated[list[str] | None, typer.Option(help="A question file, or starter.")] = None,
    out: _Out = None,
    max_steps: Annotated[int | None, typer.Option(help="Stop after this many steps.")] = None,
    quantization: _Quantization = None,
    overrides: _Overrides = None,
    no_evaluate: _NoEvaluate = False,
    no_bucket: Annotated[bool, typer.Option("--no-bucket", help="Use a TPU's own disk.")] = False,
    restart: Annotated[bool, typer.Option("--restart", help="Discard the checkpoints.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the plan only.")] = False,
    train_only: Annotated[
        bool, typer.Option("--train-only", help="Leave export and judging to `export`.")
    ] = False,
    archive: _Archive = None,
) -> None:
    """Train, merge, quantize and evaluate. The same command resumes a run that was stopped."""
    flags = {
        "base": base,
        "data.files": data or None,
        "training.max_steps": max_steps,
        "output.folder": out,
        "output.quantization": _spelled(quantization),
        "output.no_bucket": no_bucket or None,
    }
    given = {name: value for name, value in flags.items() if value is not None}
    # The families that a config names are those of its own files.
    assigned = ({"data.families": []} if data else {}) | dict(map(_assignment, overrides or ()))
    settings = settings_for_this_machine(config, assigned | given)
    if train_only and archive:
        raise Refusal("--train-only makes no model. Give --archive to `pandu-train export`.")
    if not dry_run:
        check_destination(settings)
    check_archive(archive)
    bank = teachable_bank(settings.data.files, settings.data.families)
    description = fetch_description(settings.base)

    from trainer.adapting import prepare, train_adapter
    from trainer.training.loop import Interrupted

    plan = prepare(settings, bank, description, resumes=not restart)
    print(plan.describe(), flush=True)
    try:
        run = None if dry_run else train_adapter(plan, description, restart=restart)
    except Interrupted:
        say("Stopped, with the last whole step saved. The same command resumes.")
        raise typer.Exit(EXIT_INTERRUPTED) from None
    if run and train_only:
        say(take_summary())
        say(f"Trained. On any computer, finish with: pandu-train export --out {quote(str(run))}")
    elif run:
        _export(plan.settings, run, archive, measure=not no_evaluate)
    _finish(bank.left_out + len(plan.too_long))


@app.command()
def export(
    out: _Out = None,
    base: _Base = None,
    quantization: _Quantization = None,
    overrides: _Overrides = None,
    no_evaluate: _NoEvaluate = False,
    archive: _Archive = None,
) -> None:
    """Merge, quantize and evaluate a finished run's adapter again."""
    flags = {"base": base, "output.quantization": _spelled(quantization)}
    run, settings = _finished_run(out, overrides, flags)
    check_archive(archive)
    _export(settings, run, archive, measure=not no_evaluate)


@app.command()
def evaluate(
    out: _Out = None,
    base: _Base = None,
    data: Annotated[
        list[str] | None, typer.Option(help="Other questions to test on. They need no hints.")
    ] = None,
    overrides: _Overrides = None,
) -> None:
    """Measure a run's tutor.gguf again, and write its report card."""
    run, settings = _finished_run(out, overrides, {"base": base})
    outside = outside_bank(data) if data else None

    from trainer import pipeline

    model, left_out = pipeline.evaluate(settings, run, outside)
    print(model)
    _finish(left_out)


@app.command()
def show(
    out: _Out = None,
    base: _Base = None,
    count: Annotated[int, typer.Option(min=1, help="Questions to show.")] = 1,
) -> None:
    """Print the untuned and the tuned reply to questions that a run never saw, side by side."""
    run, settings = _finished_run(out, None, {"base": base})

    from trainer import pipeline

    pipeline.show(settings, run, count)


def _export(settings: Settings, run: RunFolder, archive: Path | None, *, measure: bool) -> None:
    wait_for_llama()

    from trainer import pipeline
    from trainer.export import stages

    model = pipeline.export(settings, run, measure=measure)
    if archive:
        stages.archive(model, archive)
    say(take_summary())
    print(archive or model)


def _finished_run(
    out: str | None, overrides: list[str] | None, flags: dict[str, str | None]
) -> tuple[RunFolder, Settings]:
    run = RunFolder(out or Output().folder)
    run.fetch(SETTINGS_FILE)
    if not (run.path / SETTINGS_FILE).exists():
        raise Refusal(f"{run} holds no finished run. Name one with --out, or run `finetune`.")
    given = {name: value for name, value in flags.items() if value is not None}
    assigned = dict(map(_assignment, overrides or ()))
    return run, load_settings(str(run.path / SETTINGS_FILE), assigned | given)


def _finish(left_out: int) -> None:
    if left_out:
        say(f"{left_out} item(s), named above, were left out.")
        raise typer.Exit(EXIT_ITEMS_LEFT_OUT)


def _spelled(quantization: str | None) -> str | None:
    name = quantization and quantization.upper()
    return "F32" if name in ("NONE", "UNQUANTIZED") else name


def _assignment(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise Refusal(f"--set {text}: write it as table.key=value, as in lora.rank=8.")
    try:
        return name, tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return name, value


def main(arguments: Sequence[str] | None = None) -> None:
    """Always ends in `SystemExit`."""
    if arguments is None and sys.platform == "linux" and not HUGE_PAGES.keys() & os.environ.keys():
        os.execve(sys.executable, sys.orig_argv, os.environ | HUGE_PAGES)
    # Tunix imports transformers, which would warn that there is no PyTorch.
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    # The report card runs llama.cpp in this process, and the teacher goes on using the computer.
    os.environ |= THREAD_WAITING | os.environ
    try:
        load_credentials()
        app(args=arguments, prog_name="pandu-train")
    except Refusal as refusal:
        say(refusal.message.en)
        sys.exit(EXIT_REFUSED)
    except OSError as error:
        say(f"{error}. Mend that and run the same command again: it resumes where it can.")
        sys.exit(EXIT_REFUSED)
