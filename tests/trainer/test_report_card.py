"""`pandu-train` judging a tiny Gemma: the card, the verdict inside the file, and rejections."""

import hashlib
import json
import shutil
from dataclasses import replace

import lxml.html
import numpy as np
import pytest

from curriculum.items.item import Item
from curriculum.prompts.measured import Measured, Status, Tally
from tests.trainer import storage_emulator
from tests.trainer.command import finetune_arguments, status_of
from tests.trainer.tiny_base import ITEMS, write_bank
from trainer.evaluation.exam import Exam
from trainer.evaluation.threshold import Finding, Threshold
from trainer.export import stages
from trainer.export.adapter import Adapter
from trainer.export.rounding import round_to_q4_0
from trainer.run_folder import RunFolder
from tutor_app.authoring.hint_sheet import Sheet, Verdict
from tutor_app.engine.model import Model
from tutor_app.tutoring.guessing import guess_option

storage = storage_emulator.storage

FLAGS = {
    "data.held_out": 0.4,
    "training.rows_per_step": 8,
    "training.epochs": 30,
    "evaluation.every_steps": 10,
    "report.items": 2,
    "report.sample": 2,
    "report.base_items": 1,
    "report.hints": 5,
}
MARKUP = "<script>alert(1)</script> & {{ 7 * 7 }}"
OUTSIDE = Item(stem=f"Apa arti {MARKUP}?", options=("<b>ya", "bukan"), key=0, topic="<i>TIK")


@pytest.fixture(scope="module")
def judged(gemma, tmp_path_factory):
    folder = tmp_path_factory.mktemp("judged")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PANDU_LANG", raising=False)
        assert status_of(*finetune_arguments(gemma, folder, FLAGS, evaluate=True)) == 0
    return folder / "run"


@pytest.fixture
def run(judged, tmp_path):
    return shutil.copytree(judged, tmp_path / "run")


def card_in(folder):
    return json.loads((folder / "report.json").read_text())


def page_in(folder):
    return lxml.html.fromstring((folder / "report.html").read_text())


def verdict_in(folder):
    digest = hashlib.sha256((folder / "tutor.gguf").read_bytes()).hexdigest()
    assert (folder / "SHA256SUMS").read_text() == f"{digest}  tutor.gguf\n"
    with Model(folder / "tutor.gguf") as model:
        return model.measured


def files_in(run):
    paths = (path for path in run.rglob("*") if path.is_file() and "rejected" not in path.parts)
    return {path: path.read_bytes() for path in paths}


def test_a_run_ends_with_a_card_about_the_very_file(judged):
    card = card_in(judged)
    assert (card["format"], card["status"], card["quantization"]) == (1, "measured", "Q4_0")
    assert (judged / "SHA256SUMS").read_text().startswith(card["sha256"])
    fidelity = card["fidelity"]
    assert fidelity["exported"] == pytest.approx(fidelity["unquantized"], rel=0.05)
    assert fidelity["exported"] < 0.8 * fidelity["base"]
    assert fidelity["checked_against_training"]
    assert [step for step, _ in card["curves"]["held_out_loss"]] == [10, 20, 30]
    assert list(card["papers"]) == ["held_out", "trained"]
    held_out = card["papers"]["held_out"]
    assert held_out["base"]["well_formed"]["count"] == 0
    trained = {item.question for item in Exam.read(judged / "adapter/exam.json").train}
    assert not trained & {sample["question"] for sample in held_out["tuned"]["samples"]}
    right = held_out["tuned"]["accuracy"]["right"]["count"]
    measured = verdict_in(judged)
    assert measured == Measured(Status.MEASURED, None, Tally(), Tally(right, 2), measured.with_note)
    way = held_out["open_book"]["with_note" if measured.with_note else "without_note"]
    assert way == held_out["tuned"]["accuracy"]
    page = page_in(judged)
    assert "tidak akan pernah mengaku yakin" in page.text_content()
    assert page.xpath("//*[@src or @href] | //script") == []


def test_a_run_draws_unseen_hints_whose_rating_heads_the_card_and_outlives_another_judging(run):
    sheet, exam = Sheet.beside(run / "tutor.gguf"), Exam.read(run / "adapter/exam.json")
    questions = [line.question for line in sheet.lines if not line.is_cue]
    assert questions == [line.question for line in sheet.lines if line.is_cue]
    own = {item.question for item in (*exam.watched, *exam.reserved)}
    assert set(questions[: len(own)]) == own and len(set(questions)) == 5
    assert not set(questions) & {item.question for item in exam.train}
    assert "belum dinilai" in page_in(run).get_element_by_id("rating").text_content()

    cues = sum(sheet.lines[at].is_cue for at in sheet.waiting)
    for at in sheet.waiting:
        sheet.rate(at, Verdict.HELPS if sheet.lines[at].is_cue else Verdict.EMPTY, "<b>besar")
    assert status_of("evaluate", "--out", run) == 0
    head = page_in(run).get_element_by_id("rating").text_content()
    assert "Dari 5 petunjuk model ini, 0 membantu" in head
    assert cues and f"membantu {cues} kali (dinilai model <b>besar)" in head
    assert card_in(run)["rating"]["leads"] is False


def test_show_asks_a_question_that_was_held_out(run, capsys):
    assert status_of("show", "--out", run) == 0
    shown, exam = capsys.readouterr().out, Exam.read(run / "adapter/exam.json")
    assert any(item.stem in shown for item in (*exam.watched, *exam.reserved))


def test_outside_questions_are_judged_as_text_and_kept(run, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PANDU_LANG", "en")
    long = replace(OUTSIDE, stem="Bacalah ini. " * 900, id="")
    data = write_bank(tmp_path / "luar.jsonl", [OUTSIDE, ITEMS[0], long])
    assert status_of("evaluate", "--out", run, "--data", data) == 3
    message = capsys.readouterr().err
    assert "line 2: left out: the training bank has this question" in message
    assert "line 3: left out: it is too long" in message
    assert card_in(run)["papers"]["outside"]["available"] == 1
    assert verdict_in(run).guesses.total == 1
    page = page_in(run)
    assert MARKUP in page.text_content()
    assert "<i>tik" in page.text_content()
    assert "will never say that it is sure" in page.text_content()
    assert [item.stem for item in Exam.read(run / "adapter/exam.json").outside] == [OUTSIDE.stem]


def test_a_threshold_reaches_the_tutor_and_the_bucket(run, tmp_path, storage, monkeypatch):
    def choose(reserved, outside):
        assert {a.item for a in reserved} <= set(Exam.read(run / "adapter/exam.json").reserved)
        return Threshold(Finding.HOLDS, 0.01, len(reserved))

    monkeypatch.setattr("trainer.evaluation.papers.choose_threshold", choose)
    monkeypatch.chdir(tmp_path)
    remote = RunFolder(f"{storage.uri}/r")
    for path in (*run.glob("adapter/*"), run / "settings.toml", run / "tutor.gguf"):
        remote.bucket.upload(path, path.relative_to(run).as_posix())
    assert status_of("evaluate", "--out", remote) == 0
    for name in ("tutor.gguf", "SHA256SUMS", "report.json", "report.html"):
        assert storage.read(f"r/{name}") == (remote.path / name).read_bytes()
    assert verdict_in(remote.path).sure.total == 2
    with Model(remote.path / "tutor.gguf") as model, pytest.raises(StopIteration) as end:
        guessing = guess_option(model, ITEMS[0].stem, ITEMS[0].options, "")
        while True:
            next(guessing)
    assert end.value.value.sure

    assert status_of("export", "--out", remote, "--no-evaluate") == 0
    assert verdict_in(remote.path) == Measured(Status.UNMEASURED)
    assert remote.remote_names("report") == list(remote.path.glob("report*")) == []


def cut_short(monkeypatch):
    def quantize(source, target, *_):
        target.write_bytes(source.read_bytes()[:50_000])

    monkeypatch.setattr(stages, "quantize", quantize)
    return ["--quantization=Q8_0", "--no-evaluate"]


def merge_nothing(monkeypatch):
    monkeypatch.setattr(Adapter, "delta", lambda *_: np.float32(0))
    return []


def round_wildly(monkeypatch):

    monkeypatch.setattr("trainer.export.gguf_file.round_to_q4_0", lambda m, i: round_to_q4_0(-m, i))
    return []


def unlearn(monkeypatch):
    delta = Adapter.delta
    monkeypatch.setattr(Adapter, "delta", lambda *arguments: -delta(*arguments))
    return []


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (cut_short, "It does not load"),
        (merge_nothing, "The export disagrees with the trained weights"),
        (round_wildly, "The quantized file disagrees"),
        (unlearn, "worse than its untuned base"),
    ],
)
def test_a_bad_export_is_kept_apart_and_the_earlier_one_whole(
    run, monkeypatch, capsys, fault, reason
):
    before = files_in(run)
    assert status_of("export", "--out", run, *fault(monkeypatch)) == 2
    assert reason in capsys.readouterr().err
    assert files_in(run) == before
    card = card_in(run / "rejected")
    assert card["status"] == "rejected"
    assert reason in str(card["reasons"])
    assert "Ditolak" in page_in(run / "rejected").text_content()
    assert b'"status": "rejected"' in (run / "rejected/tutor.gguf").read_bytes()


def test_a_model_that_fails_when_judged_again_loses_its_place(run):
    model = run / "tutor.gguf"
    model.write_bytes(model.read_bytes()[:50_000])
    assert status_of("evaluate", "--out", run) == 2
    assert not any((run / name).exists() for name in ("tutor.gguf", "SHA256SUMS", "report.html"))
    assert (run / "rejected/tutor.gguf").stat().st_size == 50_000


def test_a_model_is_never_judged_on_another_trainings_items(run, capsys):
    config = run / "adapter/adapter_config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"lora_alpha": 1}))
    before = files_in(run)
    assert status_of("evaluate", "--out", run) == 2
    assert "not made from the run's latest adapter" in capsys.readouterr().err
    assert files_in(run) == before
