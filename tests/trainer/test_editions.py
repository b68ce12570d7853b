"""A run outlives a change to the starter bank."""

import json
import shutil
import zipfile
from dataclasses import replace

import pytest

from curriculum.starter import starter_bank
from curriculum.starter.shipped import earlier_edition
from tests.trainer.command import adapter_in, finetune_arguments, status_of
from tests.trainer.tiny_base import ITEMS, write_bank

FLAGS = {"data.prompt_format": 1, "training.max_steps": 2, "output.checkpoint_every_steps": 1}


def edition(path, items):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("written/ipa.jsonl", "\n".join(json.dumps(i.to_record()) for i in items))
    return path


def finetune(gemma, folder):
    return status_of(*finetune_arguments(gemma, folder, FLAGS), "--data=starter", "--train-only")


@pytest.fixture(scope="module")
def begun(gemma, tmp_path_factory):
    """A whole run on a teacher's items and the second of two editions."""
    folder = tmp_path_factory.mktemp("begun")
    write_bank(folder / "bank.jsonl", ITEMS[:3])
    edition(folder / "a.zip", ITEMS[3:5])
    with earlier_edition(edition(folder / "b.zip", ITEMS[3:6])):
        assert finetune(gemma, folder) == 0
    return folder


@pytest.fixture
def upgraded(begun, tmp_path, monkeypatch):
    """That run before its last step, under a release with yet another starter."""
    folder = shutil.copytree(begun, tmp_path / "copy")
    for name in ("checkpoints/2", "adapter"):
        shutil.rmtree(folder / "run" / name)
    monkeypatch.setattr("trainer.editions._FOLDER", folder)
    with earlier_edition(edition(tmp_path / "today.zip", ITEMS[3:])):
        yield folder


def test_a_run_ends_as_it_would_have_with_the_starter_that_it_began_with(
    gemma, begun, upgraded, capsys
):
    assert finetune(gemma, upgraded) == 0
    said = capsys.readouterr().err
    assert "An earlier release began this run" in said and "Resuming after step 1" in said
    assert adapter_in(upgraded / "run") == adapter_in(begun / "run")
    assert len(starter_bank().items) == len(ITEMS[3:])


def test_no_edition_hides_a_change_to_the_teachers_own_file(gemma, upgraded, capsys):
    write_bank(upgraded / "bank.jsonl", [replace(ITEMS[0], key=0), *ITEMS[1:3]])
    assert finetune(gemma, upgraded) == 2
    assert "the training data changed" in capsys.readouterr().err
