"""The checks that take a second or two, made before JAX is even imported."""

import importlib.util
import sys
import tempfile
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from curriculum.items.bank import Bank
from curriculum.problems import Place, Problem, Refusal
from curriculum.readers import read_bank
from curriculum.text.language import Text
from trainer.bucket import fetch, is_remote
from trainer.console import say
from trainer.data.teachable import hint_advice, other_kinds, teachable
from trainer.hardware import INSTALL_LOCK, accelerator
from trainer.settings import Settings, load_settings
from trainer.stopwatch import timed
from tutor_app.authoring.review.files import unused_reviews
from tutor_app.store.model_archive import SUFFIX


def settings_for_this_machine(config: str | None, flags: Mapping[str, object]) -> Settings:
    """A TPU machine is paid for by the minute: there the TPU is required, unless told otherwise."""
    if accelerator() != "tpu":
        return load_settings(config, flags)
    settings = load_settings(config or "tpu", flags)
    devices = settings.devices.model_copy(update={"platform": settings.devices.platform or "tpu"})
    return settings.model_copy(update={"devices": devices})


def check_destination(settings: Settings) -> None:
    output = settings.output
    if settings.devices.platform == "tpu" and not (is_remote(output.folder) or output.no_bucket):
        raise Refusal(
            "A preempted TPU machine loses its disk, and the run with it. Give a bucket, as in "
            "`make finetune OUT=gs://my-bucket/tutor`, or accept the risk with --no-bucket "
            "(`make finetune ARGS=--no-bucket`)."
        )


def check_archive(path: Path | None) -> None:
    if path and (path.suffix.lower() != SUFFIX or not path.parent.is_dir()):
        raise Refusal(f"--archive {path}: name a {SUFFIX} file in a folder that exists.")


def wait_for_llama() -> None:
    """On an accelerator, `make finetune` compiles llama.cpp while the training runs."""
    if (lock := Path(sys.prefix, INSTALL_LOCK)).exists():
        with timed("waiting for llama.cpp"), FileLock(lock):
            importlib.invalidate_caches()
    if not importlib.util.find_spec("llama_cpp"):
        raise Refusal(
            "The export needs llama.cpp, which is not installed. The training is kept. Run "
            "`make setup`, and then this command again."
        )


def teachable_bank(files: list[str], families: Collection[str] = ()) -> Bank:
    """Read the files, name every item that is left out, and refuse if that is all of them."""
    bank = _read(files)
    if unknown := set(families) - {item.family for item in bank.items}:
        raise Refusal(f"data.families: no item's Family is {min(unknown)!r}. Check its spelling.")
    bank.entries = [e for e in bank.entries if e.item.family in families or not families]
    kept, advice = teachable(bank), hint_advice(bank)
    if advice and not kept.entries and not any(item.hint for item in bank.items):
        raise Refusal(f"{', '.join(files)}: {advice}")
    for problem in kept.problems:
        say(problem.text.en)
    if others := other_kinds(bank):
        say(others)
    if not kept.entries:
        raise Refusal(f"{', '.join(files)}: no item can be trained on. {advice or ''}".strip())
    if advice:
        say(advice)
    return kept


def outside_bank(files: list[str]) -> Bank:
    """Questions to judge a model on, which need no hints."""
    bank = _read(files)
    cause = Text("belum diperiksa guru", "no teacher has reviewed it")
    bank.problems += (Problem(e.place, cause) for e in bank.entries if e.item.unreviewed)
    bank.entries = [entry for entry in bank.entries if not entry.item.unreviewed]
    for problem in bank.problems:
        say(problem.text.en)
    return bank


def _read(files: list[str]) -> Bank:
    """A file from a bucket goes by its gs:// name, not by that of its copy."""
    with tempfile.TemporaryDirectory() as folder:
        local = [str(fetch(name, Path(folder))) if is_remote(name) else name for name in files]
        try:
            bank = read_bank(local)
        except Refusal as refusal:
            raise Refusal(refusal.message.en.replace(f"{folder}/", "gs://")) from None
    for warning in unused_reviews(files):
        say(warning.en)

    def named(place: Place) -> Place:
        return replace(place, file=place.file.replace(f"{folder}/", "gs://"))

    entries = [replace(entry, place=named(entry.place)) for entry in bank.entries]
    problems = [replace(problem, place=named(problem.place)) for problem in bank.problems]
    return Bank(entries, problems, bank.note_entries)
