"""Compile the real training step at Gemma 3 1B's shapes with the TPU compiler. Needs no TPU.

It fails if the step does not fit a chip. Nothing is run, so it says nothing of time.
"""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.bases import Unavailable, gemma_270m
from curriculum.problems import Refusal
from trainer.console import gibibytes
from trainer.credentials import load_credentials
from trainer.preflight import teachable_bank
from trainer.settings import load_settings
from trainer.sources import fetch_description

_MACHINES = {
    "v6e-1": ("v6e:1x1", (1, 1, 1), 32e9),
    "v6e-4": ("v6e:2x2", (2, 2, 1), 32e9),
    "v6e-8": ("v6e:2x4", (2, 2, 1), 32e9),
    "v5e-1": ("v5e:1x1", (1, 1, 1), 16e9),
    "v5e-8": ("v5e:2x4", (2, 2, 1), 16e9),
}
"""Topology, chips on a host, and bytes on a chip."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("machines", nargs="*", choices=_MACHINES, help="default: all")
    parser.add_argument("--config", default="tpu", help="a settings file or a preset")
    arguments = parser.parse_args()
    # Without these, libtpu asks the cloud's metadata server what machine it is on.
    os.environ.update(
        JAX_PLATFORMS="cpu",
        TPU_SKIP_MDS_QUERY="1",
        TPU_ACCELERATOR_TYPE="v6e-1",
        TPU_WORKER_HOSTNAMES="localhost",
        TRANSFORMERS_VERBOSITY="error",
    )
    try:
        fits = [_check(machine, arguments.config) for machine in arguments.machines or _MACHINES]
    except Refusal as refusal:
        sys.exit(refusal.message.en)
    sys.exit(0 if all(fits) else 1)


def _check(machine: str, config: str) -> bool:
    import jax
    from jax.experimental.topologies import get_topology_desc

    from trainer.base.description import read_base
    from trainer.plan import make_plan
    from trainer.training.step import Stepper

    topology, bounds, capacity = _MACHINES[machine]
    devices = get_topology_desc(topology, "tpu", chips_per_host_bounds=bounds).devices
    settings = load_settings(config)
    base = read_base(_any_gemma(settings.base))
    base = replace(base, shape=replace(base.shape, layers=26, width=1152, mlp_width=6912))
    plan = make_plan(settings, teachable_bank(settings.data.files), base, devices)
    stepper = Stepper(plan.base, plan.settings, plan.dataset.layout, plan.mesh, plan.dataset.steps)
    try:
        compiled = stepper.compile_train()
    except jax.errors.JaxRuntimeError as error:
        print(f"{machine}: does not compile: {str(error).splitlines()[0]}")
        return False
    memory, cost = compiled.memory_analysis(), compiled.cost_analysis()
    needed = memory.argument_size_in_bytes + memory.output_size_in_bytes + memory.temp_size_in_bytes
    items = sum(map(len, plan.dataset.rows)) / plan.dataset.steps
    flops = cost["flops"] * len(devices) * stepper.passes / items
    print(
        f"{machine}: {gibibytes(needed)} of {gibibytes(capacity)} a chip "
        f"(--dry-run estimates {gibibytes(plan.memory_bytes)}), "
        f"{items:.1f} items a step, {flops / 1e12:.3f} TFLOP an item",
        flush=True,
    )
    return bool(needed <= capacity)


def _any_gemma(base: str) -> Path:
    """Only the tokenizer and the attention's shape are needed, and the 270M has the same."""
    try:
        return gemma_270m()
    except Unavailable:
        load_credentials()
        return fetch_description(base)


if __name__ == "__main__":
    main()
