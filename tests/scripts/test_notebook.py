"""The notebook for Kaggle and Colab."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.environment import uv
from scripts.notebook import attached
from tests.trainer.rig import SMALL
from tests.trainer.tiny_base import write_bank, write_tiny_base
from tutor_app.engine.model_file import check_model_file
from tutor_app.store.model_archive import unpacked

ROOT = Path(__file__).parents[2]


def test_it_finds_the_model_and_the_questions_among_what_is_attached(tmp_path):
    model = tmp_path / "models/google/gemma-3/transformers/gemma-3-1b-it/1"
    banks = [tmp_path / "soal-saya/IPA 7.XLSX", tmp_path / "soal-saya/pts.docx"]
    others = ["sample_data/mnist.csv", "latihan/metrics.jsonl", "soal-saya/foto.jpg"]
    parts = [model / name for name in ("config.json", "model.safetensors", "kartu.pdf")]
    for path in (*banks, *parts, *(tmp_path / name for name in others)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert attached(tmp_path) == ([model], banks)


@pytest.mark.real
def test_the_notebook_ends_with_one_archive(tmp_path):
    """From a clone of the last commit, as a teacher's copy would run."""
    given, working = tmp_path / "input", tmp_path / "working"
    for folder in (given / "gemma", given / "soal", working):
        folder.mkdir(parents=True)
    write_tiny_base(given / "gemma", "gemma3_text")
    write_bank(given / "soal/soal kelas 7.jsonl")
    settings = SMALL | {"vocabulary.trim": False, "data.held_out": 0.3, "report.hints": 2}
    flags = [f"--attached={given}", f"--into={working}", "--no-starter"]
    flags += (f"--set={name}={str(value).lower()}" for name, value in settings.items())
    notebook = json.loads((ROOT / "docs/latih.ipynb").read_text(encoding="utf-8"))
    values = {
        "ALAMAT": ROOT.as_uri(),
        "FOLDER": str(tmp_path / "pandu"),
        "TAMBAHAN": " ".join(flags),
    }
    notebook["cells"][1]["source"] = [f"{name} = {value!r}\n" for name, value in values.items()]
    (path := tmp_path / "latih.ipynb").write_text(json.dumps(notebook))

    jupyter = [
        uv(),
        "tool",
        "run",
        "--python",
        sys.executable,
        "--with=ipykernel",
        "--from=nbclient",
    ]
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "1"}
    subprocess.run([*jupyter, "jupyter-execute", "--inplace", path], env=environment, check=True)
    assert (working / "tutor.zip").exists(), path.read_text()
    check_model_file(model := unpacked(working / "tutor.zip"))
    wanted = {"NOTICE.txt", "SHA256SUMS", "report.html", "hints.json"}
    assert wanted <= {file.name for file in model.parent.iterdir()}
