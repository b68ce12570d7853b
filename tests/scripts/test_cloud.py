"""`make cloud`, against a stand-in for gcloud that keeps its machines in a folder."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOKEN = "hf_" + "r4hasia" * 4
GCLOUD = f"""#!{sys.executable} -S
import json, os, pathlib, shutil, signal, sys
here, words = pathlib.Path(__file__).parent, sys.argv[1:]
with open(here / "calls", "a") as calls:
    print(json.dumps(words), file=calls)
plan = json.loads((here / "plan").read_text())
verb = words[2] if words[1] == "instances" else words[1]
outcome = (plan.get(verb) or [0]).pop(0)
(here / "plan").write_text(json.dumps(plan))
if verb == "get-value":
    print("sekolah")
elif verb == "create":
    (here / "machines" / words[3]).touch()
elif verb == "delete" and not outcome:
    (here / "machines" / words[3]).unlink()
elif verb == "list" and (here / "machines" / words[3].split("=")[-1]).exists():
    print("RUNNING")
elif verb == "scp" and words[4].endswith(":"):
    shutil.copy(words[3], here / "parcel")
elif verb == "scp" and not outcome:
    pathlib.Path(words[4]).write_text("model")
if outcome == "preempted":
    (here / "machines" / words[2]).unlink()
    outcome = 1
elif isinstance(outcome, str):
    os.kill(os.getppid(), getattr(signal, outcome))
    outcome = 0
sys.exit(outcome)
"""


class Shell:
    def __init__(self, home):
        self.home, self.cloud = home, home / "cloud"
        (self.cloud / "machines").mkdir(parents=True)
        (self.cloud / "gcloud").write_text(GCLOUD)
        (self.cloud / "gcloud").chmod(0o755)
        (home / "pandu/scripts").mkdir(parents=True)
        for name in ("Makefile", "scripts/cloud.py", "scripts/finetune.py", "scripts/__init__.py"):
            shutil.copy(ROOT / name, home / "pandu" / name)
        subprocess.run("git init -q && git add .", shell=True, cwd=home / "pandu", check=True)
        (home / "soal Jum'at.csv").write_text("Soal,Kunci\n")

    def run(self, flags="", data='starter "~/soal Jum\'at.csv"', **plan):
        (self.cloud / "plan").write_text(json.dumps(plan))
        (self.cloud / "calls").write_text("")
        path = f"{self.cloud}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            ["make", "cloud", f"PYTHON={sys.executable}", f"DATA={data}", f"ARGS={flags}"],
            cwd=self.home / "pandu",
            env={"PATH": path, "HOME": str(self.home), "HF_TOKEN": TOKEN},
            capture_output=True,
            text=True,
        )
        self.calls = [json.loads(line) for line in (self.cloud / "calls").read_text().splitlines()]
        self.said, self.left = done.stdout + done.stderr, list((self.cloud / "machines").iterdir())
        assert TOKEN not in self.said + str(self.calls) and "Traceback" not in self.said
        return done.returncode == 0

    def trainings(self):
        return [word for call in self.calls for word in call if word.startswith("--command=")]


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


def test_one_command_trains_fetches_the_model_and_leaves_no_machine(shell):
    assert shell.run() and not shell.left
    assert (shell.home / "tutor.zip").read_text() == "model"
    with tarfile.open(shell.cloud / "parcel") as parcel:
        assert parcel.extractfile("pandu/.env").read() == f"HF_TOKEN={TOKEN}\n".encode()
        assert {"pandu/Makefile", "pandu/soal/1/soal Jum'at.csv"} <= set(parcel.getnames())
    [training] = shell.trainings()
    assert """--data=starter '--data=soal/1/soal Jum'"'"'at.csv' --out=gs://sekolah-""" in training


@pytest.mark.parametrize("plan", [{"ssh": ["preempted", 255]}, {"ssh": [143], "scp": [0, 0, 1]}])
def test_a_run_that_is_cut_off_goes_on_from_its_bucket_on_a_new_machine(shell, plan):
    assert shell.run(**plan) and not shell.left
    assert len(shell.trainings()) == 3 and len(set(shell.trainings())) == 1


def test_only_the_same_questions_resume_a_run(shell):
    first, again = (shell.run() and shell.trainings() for _ in range(2))
    (shell.home / "soal Jum'at.csv").write_text("Soal,Kunci\nApa?,Itu\n")
    assert shell.run() and first == again != shell.trainings()


@pytest.mark.parametrize(
    ("plan", "words", "trainings"),
    [
        ({"ssh": [2]}, "Latihan gagal", 1),
        ({"create": [1]}, "Periksa kuota", 0),
        ({"ssh": [255] * 9}, "terus terputus", 4),
        ({"ssh": ["SIGINT"], "delete": ["SIGINT"]}, "Dihentikan", 1),
        ({"create": ["SIGHUP"]}, "Dihentikan", 0),
        ({"scp": ["SIGTERM"], "delete": [1]}, "Dihentikan", 0),
    ],
)
def test_however_it_fails_no_machine_is_left(shell, plan, words, trainings):
    assert not shell.run(**plan) and not shell.left
    assert words in shell.said and len(shell.trainings()) == trainings


def test_a_machine_that_cannot_be_deleted_is_named_with_the_command(shell):
    assert not shell.run(delete=[1] * 9)
    [machine] = shell.left
    assert f"Hapuslah dengan: gcloud compute instances delete {machine.name}" in shell.said


def test_a_dry_run_prints_its_commands_and_runs_none(shell):
    assert shell.run("--dry-run --flex-start --project lain --train-only") and not shell.calls
    for words in ("buckets create gs://lain-pandu", "=FLEX_START", "--llama=never", "delete pandu"):
        assert words in shell.said


def test_a_missing_file_costs_nothing(shell):
    assert not shell.run(data="tidak-ada.xlsx") and not shell.calls
    assert "tidak-ada.xlsx tidak ada" in shell.said
