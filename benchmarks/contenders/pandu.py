"""Pandu's own loop with its defaults, one packed row a step."""

import time
from dataclasses import replace
from pathlib import Path

import jax
import jax.numpy as jnp

from benchmarks.contenders.contest import read_job, report
from curriculum.starter import starter_bank
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.data.rows import example_of
from trainer.plan import make_plan
from trainer.settings import load_settings
from trainer.training.loop import Loop
from trainer.training.mesh import find_devices
from trainer.training.metrics import Figures
from trainer.training.state import first_snapshot
from trainer.training.step import Stepper

_SIDE = 2048


def _matrix_gflops() -> float:
    square, product = jnp.ones((_SIDE, _SIDE)), jax.jit(jnp.matmul)
    seconds = list[float]()
    for _ in range(10):
        started = time.perf_counter()
        product(square, square).block_until_ready()
        seconds.append(time.perf_counter() - started)
    return 2 * _SIDE**3 / min(seconds) / 1e9


def main() -> None:
    job, bank = read_job(), starter_bank()
    flags = {"devices.platform": "cpu", "training.rows_per_step": 1, "training.epochs": 1}
    flags["data.prompt_format"] = job["prompt_format"]
    settings, folder = load_settings(None, flags), Path(job["base"])
    plan = make_plan(settings, bank, read_base(folder), find_devices(settings.devices))
    # The whole bank decides the vocabulary and the rows' layout, as it would in a real run.
    examples = [
        example_of(item, plan.base.tokenizer, job["prompt_format"], plan.dataset.notes.own(item))
        for item in bank.items
        if item.id in job["ids"]
    ]
    rows = plan.dataset.layout.pack(examples)[: job.get("steps")]
    dataset = replace(plan.dataset, rows=[rows[0], *rows], held_out_rows=[], steps=len(rows) + 1)

    stepper = Stepper(plan.base, plan.settings, dataset.layout, plan.mesh, dataset.steps)
    flops = stepper.compile_train().cost_analysis()["flops"]
    frozen, times = stepper.load_base(Weights(folder, plan.base)), list[float]()

    def record(step: int, figures: Figures) -> None:
        times.append(time.perf_counter())

    Loop(stepper, frozen, dataset, plan.settings, lambda _: None, record).run(
        first_snapshot(stepper, 0)
    )
    seconds = times[-1] - times[0]
    gflops = flops * len(rows) / seconds / 1e9
    tokens = sum(int((dataset.layout.arrays(row)["segments"] >= 0).sum()) for row in rows)
    rates = {"tokens_per_second": tokens / seconds, "matrix_gflops": _matrix_gflops()}
    report(sum(map(len, rows)), seconds, gflops=gflops, **rates)


if __name__ == "__main__":
    main()
