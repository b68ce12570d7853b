"""Running `pandu-train`, in this process or in its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from safetensors.numpy import load_file

from tests.trainer.rig import SMALL
from tests.trainer.tiny_base import write_bank
from trainer.cli import main


def finetune_arguments(base, folder, flags=None, out=None, *, evaluate=False):
    bank = folder / "bank.jsonl"
    if not bank.exists():
        write_bank(bank)
    settings = SMALL | {"vocabulary.trim": False, "training.rows_per_step": 8} | (flags or {})
    sets = [f"--set={name}={str(value).lower()}" for name, value in settings.items()]
    sets += [] if evaluate else ["--no-evaluate"]
    return ["finetune", f"--base={base}", f"--data={bank}", f"--out={out or folder / 'run'}", *sets]


def status_of(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    return stop.value.code


def start(arguments, log, sabotage=None, stderr=subprocess.STDOUT, **environment):
    """On one device, unless the environment says otherwise."""
    saboteur = [sys.executable, "-P", Path(__file__).with_name("saboteur.py"), sabotage]
    program = saboteur if sabotage else [Path(sys.executable).with_name("pandu-train")]
    with log.open("w") as file:
        return subprocess.Popen(
            [*program, *arguments],
            env=os.environ | {"JAX_NUM_CPU_DEVICES": "1"} | environment,
            cwd=log.parent,
            stdout=file,
            stderr=stderr,
        )


def adapter_in(run):
    tensors = load_file(run / "adapter" / "adapter_model.safetensors")
    return {name: tensor.tobytes() for name, tensor in tensors.items()}
