"""The export: merge, write and quantize in scratch space. Only a good one replaces the last."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from curriculum.items.item import Item
from curriculum.problems import Refusal
from curriculum.prompts.measured import Measured, Status
from trainer.base.description import Base
from trainer.base.weights import Weights, sha256_of
from trainer.console import say
from trainer.data.rows import NoteOf, example_of, no_note
from trainer.export.adapter import Adapter
from trainer.export.gguf_file import write_gguf
from trainer.export.importance import importance_of
from trainer.export.label import ADAPTER_KEY, QUANTIZATION_KEY, new_label, read_label, write_verdict
from trainer.export.merge import write_merged
from trainer.export.quantize import quantize
from trainer.notice import is_licence_file, write_notice
from trainer.run_folder import RunFolder
from trainer.settings import Settings
from tutor_app.authoring.hint_sheet import SHEET_FILE
from tutor_app.authoring.rating_card import REPORT_HTML, REPORT_JSON
from tutor_app.store.model_archive import SUMS as SUMS
from tutor_app.store.model_archive import write_archive
from tutor_app.store.rating import RATING_FILE

MODEL, MERGED, REJECTED = "tutor.gguf", "merged", "rejected"
_REPORTS = REPORT_JSON, REPORT_HTML, SHEET_FILE, RATING_FILE
_IN_ORDER = MODEL, SUMS, *_REPORTS, MERGED
"""After the notices. The far larger merged folder goes last, in case the machine is taken away."""


@dataclass(frozen=True, slots=True)
class Tuning:
    """An adapter with the base that it was trained on."""

    base: Base
    weights: Weights
    adapter: Adapter
    prompt_format: int = 1

    def __post_init__(self) -> None:
        if self.adapter.base_digest != self.weights.digest:
            raise Refusal(
                f"The run's adapter was trained on other weights than those in "
                f"{self.weights.folder}. Name the base that it was trained on with --base."
            )


@dataclass(frozen=True, slots=True)
class Draft:
    """An export that awaits its verdict. Whatever is in `folder` is delivered with it."""

    folder: Path
    exact: Path
    """The same model unquantized."""
    quantization: str
    is_delivered: bool = False
    """It is a copy of the run's own model, which a rejection takes away."""

    @property
    def model(self) -> Path:
        return self.folder / MODEL


def draft_export(
    run: RunFolder,
    settings: Settings,
    tuning: Tuning,
    items: Sequence[Item],
    note_of: NoteOf = no_note,
) -> Draft:
    """`items` and their notes give the importance matrix."""
    quantization, base = settings.output.quantization, tuning.base
    say(f"Merging the adapter and writing {MODEL} as {quantization}.")
    folder, label = (
        _new_folder(run, settings, tuning),
        new_label(tuning.adapter.digest, quantization),
    )
    model = folder / MODEL
    exact = model if quantization == "F32" else run.scratch("float32.gguf")
    merged = _merge(folder / MERGED, tuning)
    write = partial(write_gguf, label=label, prompt_format=tuning.prompt_format)
    write(exact, base, merged)
    examples = [example_of(i, base.tokenizer, tuning.prompt_format, note_of(i)) for i in items]
    importance = importance_of(exact, examples) if quantization.startswith("Q4") else None
    if quantization == "Q4_0":
        write(model, base, merged, kind="Q4_0", importance=importance)
    elif quantization != "F32":
        quantize(exact, model, quantization, importance)
    return Draft(folder, exact, quantization)


def draft_of_delivered(run: RunFolder, settings: Settings, tuning: Tuning) -> Draft:
    """The run's model, to be judged again. It stays in its place until there is a verdict."""
    if read_label(run.path / MODEL, ADAPTER_KEY) != tuning.adapter.digest:
        raise Refusal(
            f"{MODEL} in {run} was not made from the run's latest adapter, so the run's held-out "
            "items cannot judge it. `pandu-train export` exports that adapter and judges it."
        )
    folder, exact = _new_folder(run, settings, tuning), run.scratch("float32.gguf")
    model = shutil.copyfile(run.path / MODEL, folder / MODEL)
    write_verdict(model, Measured())  # The last verdict may have withheld notes from it.
    merged = _merge(run.scratch(MERGED), tuning)
    write_gguf(exact, tuning.base, merged, prompt_format=tuning.prompt_format)
    shutil.rmtree(run.scratch(MERGED))
    return Draft(folder, exact, str(read_label(model, QUANTIZATION_KEY)), is_delivered=True)


def seal(draft: Draft, measured: Measured) -> str:
    """Write the verdict into the model. Returns the file's SHA-256, which is then final."""
    write_verdict(draft.model, measured)
    digest = sha256_of(draft.model)
    (draft.folder / SUMS).write_text(f"{digest}  {MODEL}\n", encoding="utf-8")
    return digest


def deliver(run: RunFolder, draft: Draft, status: Status) -> Path:
    """Move a sealed draft into the run and its bucket. No report outlives the model it is about."""
    present = {path.name for path in draft.folder.iterdir()}
    names = [*sorted(present.difference(_IN_ORDER)), *(n for n in _IN_ORDER if n in present)]
    if status == Status.REJECTED:
        draft.folder.rename(run.scratch(REJECTED))
        run.adopt(REJECTED)
        withdrawn = (MODEL, SUMS, *_REPORTS) if draft.is_delivered else ()
        for name in withdrawn:
            run.remove(name)
            run.remove_remote(name)
        run.publish(*(f"{REJECTED}/{name}" for name in names))
        return run.path / REJECTED / MODEL
    for name in _REPORTS:
        run.remove(name)
    for name in names:
        (draft.folder / name).rename(run.scratch(name))
        run.adopt(name)
    for name in names:
        run.publish(name)
        if name == MODEL:
            for report in _REPORTS:
                run.remove_remote(report)
    return run.path / MODEL


def archive(model: Path, path: Path) -> None:
    """What a teacher needs of the run's folder."""
    names = {MODEL, SUMS, *_REPORTS}
    files = sorted(f for f in model.parent.iterdir() if f.name in names or is_licence_file(f.name))
    write_archive(files, path)


def _new_folder(run: RunFolder, settings: Settings, tuning: Tuning) -> Path:
    """With the licence's notice in it, which no copy of the model may lack."""
    folder = run.scratch("draft")
    folder.mkdir()
    write_notice(
        folder,
        base=settings.base,
        model_type=tuning.base.config["model_type"],
        description=tuning.weights.folder,
        trimmed=bool(settings.vocabulary.trim),
    )
    return folder


def _merge(folder: Path, tuning: Tuning) -> Weights:
    write_merged(folder, tuning.base, tuning.weights, tuning.adapter)
    return Weights(folder, tuning.base.renumbered())
