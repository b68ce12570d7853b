"""What quantizing and trimming cost, in loss for each byte of a finished run's held-out replies.

    python -m benchmarks.quality quantizations --run exports/tutor
    python -m benchmarks.quality trimming --run exports/tutor

`trimming` trains twice on the run's own items and base, for 40 rows each, and keeps both runs.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from benchmarks.bases import TOOLS, Unavailable
from curriculum.items.item import Item
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.data.rows import example_of
from trainer.evaluation.exam import Exam, unrelated
from trainer.evaluation.losses import Loss, bits_per_byte, compare, losses_of
from trainer.export.gguf_file import write_gguf
from trainer.export.importance import importance_of
from trainer.export.quantize import quantize
from trainer.export.stages import MERGED, MODEL
from trainer.pipeline import finished
from trainer.run_folder import SETTINGS_FILE, RunFolder
from trainer.settings import Output, Settings, load_settings
from tutor_app.engine.model import Model

_SHORT = ("--max-steps=20", "--set=training.rows_per_step=2", "--set=training.epochs=1")


@dataclass(frozen=True, slots=True)
class _Bench:
    run: Path
    settings: Settings
    exam: Exam
    base: Path
    held_out: list[Item]
    short_runs: Path
    scratch: Path

    def short_run(self, name: str, *, trim: bool) -> Path:
        folder, bank = self.short_runs / name, self.scratch / "train.jsonl"
        if not (folder / MODEL).exists():
            bank.write_text("".join(f"{json.dumps(i.to_record())}\n" for i in self.exam.train))
            command = [str(Path(sys.executable).with_name("pandu-train")), "finetune", *_SHORT]
            command += [f"--base={self.base}", f"--data={bank}", f"--out={folder}", "--no-evaluate"]
            command += ["--set=data.held_out=0.0", f"--set=vocabulary.trim={json.dumps(trim)}"]
            subprocess.run([*command, "--quantization=F32"], check=True, stdout=subprocess.DEVNULL)
        return folder


def _quantizations(bench: _Bench) -> None:
    base = read_base(bench.run / MERGED)
    weights, exact = Weights(bench.run / MERGED, base), bench.scratch / "F32"
    prompt_format, own_note = bench.exam.prompt_format, bench.exam.notes.own
    write_gguf(exact, base, weights, prompt_format=prompt_format)
    count, seed = bench.settings.output.importance_items, bench.settings.training.seed
    examples = [
        example_of(item, base.tokenizer, prompt_format, own_note(item))
        for item in unrelated(bench.exam.train, count, seed)
    ]
    importance = importance_of(exact, examples)
    names = ("Q4_0, plain", "Q4_0, diagonal", "Q4_0, whole matrix", "Q4_K_M, diagonal", "Q8_0")
    paths = plain, diagonal, whole, k_quant, eight = [bench.scratch / name for name in names]
    quantize(exact, plain, "Q4_0")
    quantize(exact, diagonal, "Q4_0", importance)
    write_gguf(
        whole, base, weights, kind="Q4_0", importance=importance, prompt_format=prompt_format
    )
    quantize(exact, k_quant, "Q4_K_M", importance)
    quantize(exact, eight, "Q8_0")
    with ExitStack() as stack:
        model, *copies = (stack.enter_context(Model(path)) for path in (exact, *paths))
        unquantized, results = compare(model, copies, bench.held_out, own_note)
    print(f"{_row('unquantized', unquantized, unquantized)}  {exact.stat().st_size / 1e6:4.0f} MB")
    for path, (losses, agreement) in zip(paths, results, strict=True):
        print(
            f"{_row(path.name, losses, unquantized)}  {path.stat().st_size / 1e6:4.0f} MB  "
            f"same token {agreement.same_token.share:.1%}  divergence {agreement.divergence:.3f}"
        )


def _trimming(bench: _Bench) -> None:
    """Every token of the bank is kept, so only outside text can show what trimming loses."""
    outside = unrelated(bench.exam.outside, len(bench.held_out), bench.settings.training.seed)
    sets = {
        "held-out replies": bench.held_out,
        "outside stems as hints": [Item(stem="?", key="?", hint=item.stem) for item in outside],
    }
    runs = bench.short_run("whole", trim=False), bench.short_run("trimmed", trim=True)
    with Model(runs[0] / MODEL) as whole, Model(runs[1] / MODEL) as trimmed:
        for name, items in sets.items():
            if items:
                before, after = losses_of(whole, items), losses_of(trimmed, items)
                print(
                    name,
                    _row("  whole", before, before),
                    _row("  trimmed", after, before),
                    sep="\n",
                )


def _row(name: str, losses: list[Loss], reference: list[Loss]) -> str:
    bits = bits_per_byte(losses)
    return f"{name:28} {bits:.4f} bits a byte  {bits / bits_per_byte(reference) - 1:+6.1%}"


_PARTS = {"quantizations": _quantizations, "trimming": _trimming}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(_PARTS)}; the first if none")
    parser.add_argument("--run", type=Path, default=Path(Output().folder))
    parser.add_argument("--items", type=int, default=60)
    parser.add_argument("--short-runs", type=Path, default=TOOLS / "short-runs")
    given = parser.parse_args()
    if unknown := set(given.parts) - _PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    if not (given.run / SETTINGS_FILE).exists():
        raise Unavailable(f"it needs a finished run in {given.run}")
    settings = load_settings(str(given.run / SETTINGS_FILE))
    tuning, exam = finished(RunFolder(str(given.run)), settings)
    items = unrelated(exam.watched + exam.reserved, given.items, settings.training.seed)
    for part in given.parts or ["quantizations"]:
        print(f"{part}, on {len(items)} held-out items", flush=True)
        with tempfile.TemporaryDirectory(dir=given.run) as scratch:
            base = tuning.weights.folder
            bench = _Bench(given.run, settings, exam, base, items, given.short_runs, Path(scratch))
            _PARTS[part](bench)


if __name__ == "__main__":
    main()
