"""The real Makefile and scripts, in a copy whose uv and commands only record their calls."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from scripts.environment import _UV_VERSION
from trainer.hardware import accelerator

ROOT = Path(__file__).parents[2]
RECORDER = f"""#!{sys.executable} -S
import json, os, sys
name = os.path.basename(sys.argv[0])
with open("calls", "a") as calls:
    print(json.dumps([name, *sys.argv[1:]]), file=calls)
key = "STATUS_" + name.replace("-", "_")
sys.exit(int(os.environ.get("_".join([key, *sys.argv[1:2]])) or os.environ.get(key, 0)))
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        for package in ("scripts", "trainer"):
            shutil.copytree(ROOT / package, root / package, ignore=shutil.ignore_patterns("*.pyc"))
        for name in ("Makefile", "pyproject.toml", "constraints.txt", ".python-version"):
            shutil.copy(ROOT / name, root)
        venv.create(root / ".venv", symlinks=True)
        for name in (f".tools/uv-{_UV_VERSION}/bin/uv", ".venv/bin/pandu", ".venv/bin/pandu-train"):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(RECORDER)
            (root / name).chmod(0o755)

    def make(self, *arguments, **statuses):
        """The commands that were called. `output` and `status` are make's own."""
        calls = self.root / "calls"
        calls.write_text("")
        environment = {f"STATUS_{name}": str(status) for name, status in statuses.items()}
        done = subprocess.run(
            ["make", f"PYTHON={sys.executable}", *arguments],
            cwd=self.root,
            env=environment | {"PATH": os.environ["PATH"], "HOME": "/home/guru"},
            input="",
            capture_output=True,
            text=True,
        )
        self.output, self.status = done.stdout + done.stderr, done.returncode
        return [json.loads(line) for line in calls.read_text().splitlines()]


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "pandu sekolah")


def test_make_alone_lists_every_target_and_installs_nothing(checkout):
    assert checkout.make() == []
    targets = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert set(re.findall(r"^  make (\S+)", checkout.output, re.MULTILINE)) == targets - {"help"}


def test_the_tutor_gets_the_students_install_only(checkout):
    install, tutor = checkout.make("tutor", "MODEL=my model's.gguf")
    assert install[-5:] == ["-c", "constraints.txt", "--compile-bytecode", "--editable", "."]
    assert tutor == ["pandu", "--model", "my model's.gguf"]
    assert checkout.make("tutor") == [["pandu"]]


@pytest.mark.parametrize("changed", ["pyproject.toml", "constraints.txt"])
def test_set_up_is_redone_only_after_a_change(checkout, changed):
    assert checkout.make("setup")[0][-3:] == [".[server,train]", "--group", "dev"]
    assert checkout.make("setup") == []
    with (checkout.root / changed).open("a") as file:
        file.write("# changed\n")
    os.utime(checkout.root / changed, (0, 0))
    assert len(checkout.make("setup")) == 1


def test_a_failed_install_stops_the_target_and_is_tried_again(checkout):
    assert [call[0] for call in checkout.make("tutor", uv=1)] == ["uv"]
    assert "C++ compiler" in checkout.output
    assert [call[0] for call in checkout.make("tutor")] == ["uv", "pandu"]


def test_without_python_it_says_what_to_install(checkout):
    shutil.rmtree(checkout.root / ".venv")
    checkout.make("setup", uv=1)
    assert "Pandu needs Python 3.12" in checkout.output and "Traceback" not in checkout.output


def test_a_broken_environment_is_named_and_left_alone(checkout):
    (checkout.root / ".venv/bin/python").unlink()
    assert checkout.make("setup") == []
    assert "no working Python 3.12" in checkout.output
    assert (checkout.root / ".venv/bin/pandu").exists()


def test_finetune_passes_on_only_what_was_given(checkout):
    assert checkout.make("finetune")[-1] == ["pandu-train", "finetune"]
    call = checkout.make("finetune", "CONFIG=tpu", "BASE=~/b", "OUT=$a b", "ARGS=--max-steps 3")[-1]
    assert call[2:] == ["--config=tpu", "--base=/home/guru/b", "--out=$a b", "--max-steps", "3"]


@pytest.mark.parametrize(
    ("data", "files"),
    [
        ("soal Jum'at (1).docx", ["soal Jum'at (1).docx"]),
        (
            'starter "soal Jum\'at (1).docx" ~/a',
            ["starter", "soal Jum'at (1).docx", "/home/guru/a"],
        ),
        (
            "*.csv gs://sekolah/a.xlsx *.xls",
            ["ipa 7.csv", "ipa 8.csv", "gs://sekolah/a.xlsx", "*.xls"],
        ),
        ("a.csv " * 100, ["a.csv"] * 100),
    ],
)
def test_data_is_one_file_or_several(checkout, data, files):
    for name in ("soal Jum'at (1).docx", "ipa 8.csv", "ipa 7.csv"):
        (checkout.root / name).touch()
    assert checkout.make("finetune", f"DATA={data}")[-1][2:] == [f"--data={name}" for name in files]


def test_data_with_an_unclosed_quote_is_explained(checkout):
    assert [call[0] for call in checkout.make("finetune", "DATA=Jum'at.docx")] == ["uv"]
    assert "is not a file" in checkout.output


@pytest.mark.parametrize("status", [0, 3])
def test_the_demo_without_a_terminal_shows_both_replies(checkout, status):
    _, train, show = checkout.make("demo", pandu_train_finetune=status)
    assert train[:6] == ["pandu-train", "finetune", "--config", "demo", "--out", "exports/demo"]
    assert show == ["pandu-train", "show", "--out", "exports/demo", "--count", "2"]
    assert "not for a classroom" in checkout.output


def test_the_demo_stops_where_training_is_refused(checkout):
    assert checkout.make("demo", pandu_train=2)[-1][0] == "pandu-train"
    assert checkout.status != 0


@pytest.mark.parametrize(
    ("cards", "driver", "extra"),
    [
        ([], None, None),
        ([("0x8086", "0x1237"), ("0x1ae0", "0x006f")], None, "tpu"),
        ([("0x1ae0", "0x0063")], None, "tpu"),
        ([("0x1ae0", "0x0042")], None, None),  # Any Google Cloud machine's network card.
        ([("0x8086", "0x006f")], None, None),
        ([("0x10de", "0x2330")], "dev/nvidiactl", "cuda"),
        ([("0x10de", "0x2330")], None, None),
        ([], "usr/lib/wsl/lib/libcuda.so.1", "cuda"),
    ],
)
def test_the_accelerator_is_read_from_local_devices(tmp_path, cards, driver, extra):
    for slot, ids in enumerate(cards):
        device = tmp_path / f"sys/bus/pci/devices/0000:00:0{slot}.0"
        device.mkdir(parents=True)
        for name, value in zip(("vendor", "device"), ids, strict=True):
            (device / name).write_text(f"{value}\n")
    if driver:
        (tmp_path / driver).parent.mkdir(parents=True)
        (tmp_path / driver).touch()
    assert accelerator(tmp_path) == extra


def test_on_a_tpu_machine_finetune_installs_the_tpu_build(checkout):
    script = checkout.root / "trainer/hardware.py"
    script.write_text(script.read_text().replace('Path("/")', 'Path("machine")'))
    device = checkout.root / "machine/sys/bus/pci/devices/0"
    device.mkdir(parents=True)
    (device / "vendor").write_text("0x1ae0\n")
    (device / "device").write_text("0x006f\n")
    install, *others = checkout.make("finetune")
    assert install[-1] == ".[tpu,train]" and "--excludes" in install
    assert sorted(call[-1] for call in others) == ["finetune", "llama-cpp-python"]


def test_training_only_leaves_llama_cpp_for_whatever_needs_it(checkout):
    install, _ = checkout.make("finetune", "ARGS=--train-only")
    assert Path(install[install.index("--excludes") + 1]).read_text() == "llama-cpp-python"
    assert [call[0] for call in checkout.make("finetune", "ARGS=--train-only")] == ["pandu-train"]
    install, _ = checkout.make("finetune")
    assert "--excludes" not in install
    assert len(checkout.make("finetune")) == 1
