"""Output that has nowhere to go, in a real process, since Python writes the last of it at exit."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tutor_app.scripted import FORCE

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


@pytest.mark.parametrize("command", ["pack convert soal.jsonl", "settings", "key show", "--help"])
def test_a_full_disk_is_named(command, tmp_path):
    (tmp_path / "soal.jsonl").write_text(json.dumps(FORCE.to_record()))
    program = [sys.executable, "-c", "from tutor_app.cli import main; main()", *command.split()]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(program, stdout=full, stderr=subprocess.PIPE, text=True, cwd=tmp_path)
    [said] = done.stderr.splitlines()
    assert (done.returncode, "Disk tujuan penuh" in said) == (2, True)
