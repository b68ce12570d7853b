"""`pandu pack draft` and `pandu rate` against llama-server with SmolLM2, which is far too small."""

import re

import pytest

from curriculum.readers import read_file
from tests.trainer.llama_server import installed, serving
from tests.trainer.real_bases import real_base
from tests.tutor_app.assistant.writer import Writer, carry, write_notes
from tests.tutor_app.cli.running import run
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.export.gguf_file import write_gguf
from tutor_app.authoring.hint_sheet import Line, Sheet

pytestmark = pytest.mark.real
NAME = "--name=SmolLM2"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program, folder = installed(), real_base("smollm2")
    model, base = tmp_path_factory.mktemp("smollm2") / "model.gguf", read_base(folder)
    write_gguf(model, base, Weights(folder, base), kind="Q8_0")
    # The file carries the tutor's chat template, so the model's own is named.
    options = "--chat-template", "chatml", "-c", "4096", "-n", "120", "--seed", "1", "-t", "1"
    with serving(program, model, *options) as url:
        yield f"--server={url}"


@pytest.fixture
def draft(capsys, tmp_path):
    notes, out = write_notes(tmp_path / "materi.jsonl", ["Mars"]), tmp_path / "draf.jsonl"
    return lambda *flags: run(capsys, "pack", "draft", notes, "--out", out, "--per-note=1", *flags)


def assert_accounted_for(result, tmp_path):
    items = read_file(tmp_path / "draf.jsonl").items
    dropped = sum(map(int, re.findall(r"(\d+) gugur", result.out)))
    assert (len(items) + dropped, result.status) == (1, 3 if dropped else 0), result
    assert all(item.unreviewed for item in items)


def test_the_model_writes_and_a_second_run_asks_nothing(server, draft, tmp_path):
    result = draft(server, NAME)
    assert "[1/1] Menulis" in result.err, result
    assert (tmp_path / "draf-pesan" / "01b-balasan.txt").read_text().strip()
    assert_accounted_for(result, tmp_path)
    again = draft(server, NAME, "--force")
    assert (again.out, "[1/1]" in again.err) == (result.out, False)


def test_the_model_solves_a_sound_draft_again(server, draft, tmp_path):
    """Its own drafts seldom get this far."""
    draft()
    carry(tmp_path / "draf-pesan", Writer())
    result = draft(server, NAME)
    assert "[1/1] Mengerjakan ulang" in result.err, result
    assert (tmp_path / "draf-pesan" / "02b-balasan.txt").read_text().strip()
    assert_accounted_for(result, tmp_path)


def test_a_hint_is_either_labelled_by_the_model_or_left_for_the_teacher(server, capsys, tmp_path):
    (model := tmp_path / "tutor.gguf").write_bytes(b"GGUF")
    Sheet(model, [Line("ipa", "Air beku disebut apa?", "es", "Ingat isi kulkas.", False)]).save()
    result = run(capsys, "rate", model, server, NAME)
    [line] = Sheet.beside(model).lines
    assert (result.status, line.labelled_by) == ((0, "SmolLM2") if line.verdict else (3, ""))
