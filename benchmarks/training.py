"""Training speed and memory on the real Gemma 3 270M: the plain recipe, PEFT and Pandu.

All three take the same starter items, about three a step. Each runs in its own process, and its
first step, which compiles or warms up, is not timed. All get the huge pages that Pandu asks for.
They are compared in prompt format 1. Pandu then takes the same items with their notes.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.bases import TOOLS, gemma_1b_shapes, gemma_270m
from curriculum.starter import starter_bank
from trainer.base.tokenizer import Tokenizer
from trainer.data.rows import example_of
from trainer.hardware import HUGE_PAGES

_ITEMS, _ITEMS_PER_STEP = 30, 3
_PEFT = ("torch==2.13.0", "peft==0.22.*")


def main() -> None:
    base, large, peft_python = gemma_270m(), gemma_1b_shapes(), _peft_environment()
    items = Random(0).sample(starter_bank().items, _ITEMS)
    tokenizer = Tokenizer.read(base)
    examples = [example_of(item, tokenizer) for item in items]
    job: dict[str, object] = {
        "base": str(base),
        "ids": [item.id for item in items],
        "examples": [(example.prompt, example.reply) for example in examples],
        "items_per_step": _ITEMS_PER_STEP,
        "prompt_format": 1,
    }
    with_notes = job | {"prompt_format": 2}
    results = {
        "Plain recipe": _run(sys.executable, "plain", job),
        "PyTorch and PEFT": _run(peft_python, "pytorch", job),
        "Pandu": _run(sys.executable, "pandu", job),
        "Pandu, with notes": _run(sys.executable, "pandu", with_notes),
        "Pandu, 1B's shapes": _run(
            sys.executable, "pandu", with_notes | {"base": str(large), "steps": 2}
        ),
    }
    print(f"{_ITEMS} items of {sum(map(len, examples)) / _ITEMS:.0f} tokens on average")
    for name, result in results.items():
        print(f"{name:20} {result['items_per_second']:6.3f} items/s {result['peak_gib']:5.1f} GiB")
    plain, peft, ours, noted, _ = results.values()
    for name, other in (("the plain recipe", plain), ("PEFT", peft)):
        print(f"Speed against {name}: {ours['items_per_second'] / other['items_per_second']:.1f}×")
    per_token = noted["tokens_per_second"] / ours["tokens_per_second"]
    print(f"Tokens a second with notes, against none: {per_token:.2f}×")
    print(f"Peak memory against the plain recipe: {ours['peak_gib'] / plain['peak_gib']:.2f}")
    print(
        f"A step reaches {ours['gflops']:.0f} of this CPU's {ours['matrix_gflops']:.0f} GFLOP/s "
        f"in matrix products: {ours['gflops'] / ours['matrix_gflops']:.0%}"
    )


def _run(python: str | Path, contender: str, job: dict[str, object]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "job.json")
        path.write_text(json.dumps(job))
        command: list[str | Path] = [python, "-m", f"benchmarks.contenders.{contender}", path]
        done = subprocess.run(
            command,
            stdout=subprocess.PIPE,
            check=True,
            cwd=TOOLS.parent,
            env=os.environ | HUGE_PAGES,
        )
    result: dict[str, float] = json.loads(done.stdout.splitlines()[-1])
    return result


def _peft_environment() -> Path:
    """PyTorch stays out of the project's environment."""
    home = TOOLS / "peft"
    if not (home / "ready").exists():
        # From outside the project, so that python3 is the machine's own.
        subprocess.run(["python3", "-m", "venv", "--clear", home], check=True, cwd="/")
        subprocess.run([home / "bin/pip", "install", "--quiet", *_PEFT], check=True)
        (home / "ready").touch()
    return home / "bin/python"


if __name__ == "__main__":
    main()
