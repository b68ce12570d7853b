"""The whole chain on a tiny Gemma 3: a bank goes in, and the tutor's screen gives it back."""

import hashlib
import io
import json
import shutil
from dataclasses import replace

import gguf
import pytest
from tensorboardX.proto.event_pb2 import Event

from curriculum.items.bank import Bank
from curriculum.problems import Refusal
from tests.trainer.command import adapter_in, finetune_arguments, status_of
from tests.trainer.tiny_base import ITEMS, write_bank, write_tiny_base
from tests.tutor_app.driving import SIZE, choose, press, say, sign_up, wait_for, wait_for_model
from tests.tutor_app.sync.school import Computer
from tests.tutor_app.ui.teacher.teaching import menu
from trainer.evaluation.exam import Exam
from trainer.settings import load_settings
from trainer.training.metrics import read_metrics
from tutor_app.authoring.hint_sheet import Line, Sheet, Verdict
from tutor_app.engine.model import Model
from tutor_app.ui.screens.app import make_app
from tutor_app.ui.teacher.menu_state import changing_menu_state

LEARNED = [*ITEMS[:3], replace(ITEMS[3], options=(), key="mencair", id="")]
TOKEN = "hf_rahasiaRAHASIA0123456789"
FLAGS = {
    "vocabulary.trim": True,
    "vocabulary.size": 300,
    "data.shuffle_options": False,
    "lora.rank": 16,
    "lora.alpha": 32,
    "training.epochs": 120,
    "output.checkpoint_every_steps": 60,
    "output.wandb_project": "pandu",
}


@pytest.fixture(scope="module")
def trained(gemma, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chain")
    write_bank(folder / "bank.jsonl", LEARNED)
    (folder / ".env").write_text(f"HF_TOKEN={TOKEN}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("HF_TOKEN", "")
        patch.setenv("WANDB_MODE", "offline")
        patch.setenv("WANDB_ERROR_REPORTING", "false")
        for name in ("WANDB_CACHE_DIR", "WANDB_CONFIG_DIR", "WANDB_DATA_DIR", "PANDU_HOME"):
            patch.setenv(name, str(folder / name))
        assert status_of(*finetune_arguments(gemma, folder, FLAGS)) == 0
    return folder


@pytest.fixture
def copy(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "copy", ignore=shutil.ignore_patterns("wandb"))


def test_the_gguf_gives_back_what_it_was_taught(trained):
    with Model(trained / "run" / "tutor.gguf") as model:
        replies = [model.reply(item.question) for item in LEARNED]
    assert [(r.hint, r.answer) for r in replies] == [(i.hint, i.correct_answer) for i in LEARNED]


def test_show_sets_the_untuned_reply_beside_the_learned_one(copy, capsys, monkeypatch):
    # The tiny model's rows had no room for a note, so it never learned to read one.
    monkeypatch.setattr("trainer.data.notes.Notes.found", lambda *_: None)
    exam = Exam.read(path := copy / "run/adapter/exam.json")
    replace(exam, watched=LEARNED[3:]).write(path)
    assert status_of("show", "--out", copy / "run") == 0
    rows = [row.split("│") for row in capsys.readouterr().out.splitlines() if row.startswith("│")]
    before, after = ("".join(row[column] for row in rows) for column in (1, 2))
    assert "mencair" in after and "mencair" not in before


async def test_the_screen_shows_the_learned_hint_before_the_learned_answer(trained):
    # The short answer: so tiny a model learns only the others' letters, which a guess discounts.
    item = LEARNED[3]
    async with make_app(trained / "run" / "tutor.gguf", items=()).run_test(size=SIZE) as pilot:
        await sign_up(pilot)
        await choose(pilot, "Tanya soalmu sendiri")
        await wait_for(pilot, "Ketik atau tempel soalmu")
        await wait_for_model(pilot)
        await say(pilot, item.question, item.hint)
        assert "Tebakan model" not in await wait_for_model(pilot)
        await pilot.press(*"beku", "enter", "ctrl+t")
        assert f"(bukan kunci) {item.correct_answer}" in await wait_for(pilot, "Tebakan model")


@pytest.mark.parametrize(
    ("last_verdict", "decision", "advice", "leads"),
    [
        ("1", "", "Pakailah model ini", True),
        ("3", "", "Tambahkan soal berpetunjuk untuk sejarah,", False),
        ("3", "Selalu dahulukan", "didahulukan, atas keputusan guru", True),
        ("1", "Tampilkan hanya", "jika diminta, atas keputusan guru", False),
    ],
)
async def test_a_verdict_goes_from_the_teachers_menu_to_the_students_screen(
    copy, capsys, monkeypatch, last_verdict, decision, advice, leads
):
    model, item = copy / "run" / "tutor.gguf", LEARNED[3]
    rated = [("ipa", Verdict.HELPS)] * 35 + [("sejarah", Verdict.MISLEADS)] * 4
    lines = [Line(topic, "Apa?", "Itu", "Ingat.", False, verdict) for topic, verdict in rated]
    cues = [replace(line, is_cue=True, verdict=Verdict.HELPS) for line in lines[:30]]
    Sheet(model, [*lines, *cues, Line("sejarah", "Kapan?", "1945", "Hitung.", False)]).save()
    with changing_menu_state() as menu_state:
        menu_state.model = str(model)
    async with menu() as pilot:
        await choose(pilot, "Nilai petunjuk model", "tutor.gguf", "Nilai petunjuknya")
        assert "Kunci: 1945" in await wait_for(pilot, "Petunjuk: Hitung.")
        await press(pilot, last_verdict)
        await choose(pilot, f"{last_verdict}. Me", "Lihat hasilnya", *filter(None, [decision]))
        await wait_for(pilot, advice)

    teacher, laptop = (Computer(copy / name, capsys) for name in ("teacher", "laptop"))
    (drive := copy / "usb").mkdir()
    teacher.pandu("usb", "write", drive, "--model", model)
    laptop.pandu("usb", "sync", drive, "--trust")
    monkeypatch.setattr("tutor_app.store.packs.current_starter", Bank)

    monkeypatch.setattr("sys.stdin", io.StringIO(f"1\nSari\n7\n2\n{item.question}\n.\n1\n/q\n"))
    before, hint, after = laptop.pandu("--plain").partition(item.hint)
    record = f"(in a test, {35 + (last_verdict == '1')} of 40 helped)"
    assert hint and after.startswith(f"\n{record}")
    assert (f"1. Ask the AI model {record}" not in before) == leads


def test_the_run_folder_is_complete_and_holds_no_token(trained):
    run = trained / "run"
    digest = hashlib.sha256((run / "tutor.gguf").read_bytes()).hexdigest()
    assert (run / "SHA256SUMS").read_text() == f"{digest}  tutor.gguf\n"
    assert "Gemma Terms of Use" in (run / "NOTICE.txt").read_text()
    assert load_settings(str(run / "settings.toml")).devices.platform == "cpu"
    files = [path for path in run.rglob("*") if path.is_file()]
    assert [path for path in files if TOKEN.encode() in path.read_bytes()] == []


def test_metrics_reach_the_file_tensorboard_and_wandb(trained):
    run = trained / "run"
    records = read_metrics(run / "metrics.jsonl")
    assert [record["step"] for record in records] == list(range(1, 121))
    for name in ("learning_rate", "tokens_per_second", "memory_gib", "step_time_share"):
        assert records[-1][name] > 0

    [events] = (run / "tensorboard").iterdir()
    data, losses = events.read_bytes(), []
    while data:  # Each record: an 8-byte length, a checksum, the event, a checksum.
        size = int.from_bytes(data[:8], "little")
        values = Event.FromString(data[12 : 12 + size]).summary.value
        losses += [value.simple_value for value in values if value.tag == "loss"]
        data = data[16 + size :]
    assert losses == pytest.approx([record["loss"] for record in records])

    [log] = run.glob("wandb/offline-run-*/*.wandb")
    assert repr(records[0]["loss"])[:12].encode() in log.read_bytes()


@pytest.mark.parametrize(
    ("name", "kind"), [("q4_0", "Q4_0"), ("Q4_K_M", "Q4_K_M"), ("unquantized", "F32")]
)
def test_export_redoes_the_last_stage(copy, name, kind):
    assert status_of("export", "--out", copy / "run", "--quantization", name, "--no-evaluate") == 0
    file_type = gguf.GGUFReader(copy / "run" / "tutor.gguf").fields["general.file_type"].contents()
    assert gguf.LlamaFileType(file_type).name.endswith(kind)


def test_an_adapter_is_never_merged_into_other_weights(copy, capsys):
    other = write_tiny_base(copy / "other", "gemma3_text", seed=1)
    assert status_of("export", "--out", copy / "run", "--base", other) == 2
    assert "trained on other weights" in capsys.readouterr().err


@pytest.mark.parametrize("change", ["setting", "data", "base"])
def test_a_changed_run_never_resumes_in_silence(gemma, copy, capsys, change):
    flags = FLAGS | ({"lora.alpha": 8} if change == "setting" else {})
    if change == "data":
        write_bank(copy / "bank.jsonl", [replace(LEARNED[0], key=0), *LEARNED[1:]])
    if change == "base":
        gemma = write_tiny_base(copy / "other", "gemma3_text", seed=1)
    before = adapter_in(copy / "run")
    assert status_of(*finetune_arguments(gemma, copy, flags)) == 2
    expected = {
        "setting": "lora.alpha was 32.0 and is 8.0",
        "data": "data changed",
        "base": "model changed",
    }
    message = capsys.readouterr().err
    assert expected[change] in message
    assert "--restart" in message
    assert adapter_in(copy / "run") == before


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_checkpoint_that_cannot_be_read_is_named(gemma, copy, capsys, fault):
    checkpoint = copy / "run" / "checkpoints" / "120"
    if fault == "damaged":
        shutil.rmtree(checkpoint / "arrays")
    else:
        about = json.loads((checkpoint / "run.json").read_text())
        (checkpoint / "run.json").write_text(json.dumps(about | {"format": 2}))
    assert status_of(*finetune_arguments(gemma, copy, FLAGS)) == 2
    message = capsys.readouterr().err
    assert str(checkpoint) in message
    assert fault in message


def test_restart_trains_afresh_and_items_left_out_give_status_3(gemma, copy, capsys):
    write_bank(copy / "bank.jsonl", [*LEARNED, replace(ITEMS[5], hint="")])
    arguments = finetune_arguments(gemma, copy, {"training.max_steps": 1})
    assert status_of(*arguments, "--restart") == 3
    assert "bank.jsonl, line 5: left out: it has no hint" in capsys.readouterr().err
    assert [path.name for path in (copy / "run" / "checkpoints").glob("*/")] == ["1"]
    assert len(read_metrics(copy / "run" / "metrics.jsonl")) == 1


class TestBeforeAnyWeightsAreFetched:
    @pytest.fixture(autouse=True)
    def no_download(self, monkeypatch):
        def fetch_weights(base):
            raise Refusal("the weights were fetched")

        monkeypatch.setattr("trainer.adapting.fetch_weights", fetch_weights)

    def test_a_dry_run_prints_the_plan_and_writes_nothing(self, gemma, tmp_path, capsys):
        assert status_of(*finetune_arguments(gemma, tmp_path), "--dry-run") == 0
        plan = capsys.readouterr().out
        for text in ("8 × cpu", "data 8, fsdp 1", "8 to train on", "Tokens", "3 of 8 × 128", "GiB"):
            assert text in plan
        assert not (tmp_path / "run").exists()

    @pytest.mark.parametrize(
        ("content", "message"),
        [
            ("", "bank.jsonl"),
            ('{"Question": "Apa?", "Corr', "bank.jsonl, line 1"),
            ('{"Question": "1 + 1?", "Correct Answer": "2"}', "pandu pack hints"),
        ],
    )
    def test_bad_data(self, gemma, tmp_path, capsys, content, message):
        (tmp_path / "bank.jsonl").write_text(content)
        assert status_of(*finetune_arguments(gemma, tmp_path)) == 2
        assert message in capsys.readouterr().err

    def test_an_unwritable_destination(self, gemma, tmp_path, capsys):
        out = tmp_path / "bank.jsonl" / "run"
        assert status_of(*finetune_arguments(gemma, tmp_path, out=out)) == 2
        assert f"Cannot write to {out}" in capsys.readouterr().err

    def test_too_little_disk(self, gemma, tmp_path, capsys, monkeypatch):
        nearly_full = shutil.disk_usage(tmp_path)._replace(free=1000)
        monkeypatch.setattr("shutil.disk_usage", lambda _: nearly_full)
        assert status_of(*finetune_arguments(gemma, tmp_path)) == 2
        assert "Free some space" in capsys.readouterr().err

    def test_a_missing_tpu_is_not_replaced_by_the_cpu(self, gemma, tmp_path, capsys):
        arguments = finetune_arguments(gemma, tmp_path, {"devices.platform": "tpu"})
        assert status_of(*arguments, "--no-bucket") == 2
        assert "JAX cannot use the tpu" in capsys.readouterr().err


def test_a_run_that_was_begun_in_format_1_goes_on_in_it(gemma, tmp_path, capsys):
    flags = {"training.epochs": 2}
    assert status_of(*finetune_arguments(gemma, tmp_path, flags | {"data.prompt_format": 1})) == 0
    for options, version in (([], 1), (["--restart"], 2), ([], 2)):
        capsys.readouterr()
        assert status_of(*finetune_arguments(gemma, tmp_path, flags), *options) == 0
        assert ("already ended" in capsys.readouterr().err) == (not options)
        with Model(tmp_path / "run" / "tutor.gguf") as model:
            assert model.prompt_format.version == version
