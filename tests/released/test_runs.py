"""Each release begins a run on its own starter bank, and today's code finishes it."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.released.source import source_of
from tests.trainer.command import adapter_in
from tests.trainer.tiny_base import write_tiny_base

pytestmark = pytest.mark.real

SETTINGS = ("training.max_steps=2", "output.checkpoint_every_steps=1", "data.row_length=768")


@pytest.mark.parametrize("release", ["d33a6e1", "ab01896"])
def test_an_unfinished_run_ends_with_the_adapter_that_its_release_gave(release, tmp_path):
    base, run = write_tiny_base(tmp_path / "base", "gemma3_text"), tmp_path / "run"

    def finetune(source=None):
        program = [sys.executable, "-c", "from trainer.cli import main; main()", "finetune"]
        flags = [f"--base={base}", f"--out={run}", *(f"--set={each}" for each in SETTINGS)]
        done = subprocess.run(
            [*program, *flags, "--no-evaluate"],
            cwd=source,
            env=os.environ | {"JAX_NUM_CPU_DEVICES": "1"},
            capture_output=True,
            text=True,
        )
        assert (run / "adapter").exists(), done.stderr
        return done.stderr, adapter_in(run)

    _, expected = finetune(source_of(release, tmp_path / "release"))
    for name in ("checkpoints/2", "adapter"):
        shutil.rmtree(run / name)
    said, adapter = finetune()
    assert "Resuming after step 1" in said and adapter == expected
