"""Kills, preemptions, buckets and several hosts, with real processes."""

import os
import pty
import re
import shutil
import signal
import socket

import pytest

from tests.trainer import storage_emulator
from tests.trainer.command import adapter_in, finetune_arguments, start, status_of
from tests.trainer.rig import Rig, losses
from trainer.run_folder import RunFolder
from trainer.training.metrics import read_metrics
from tutor_app.store.model_archive import unpacked

storage = storage_emulator.storage

STEPS = 22
FLAGS = {
    "data.held_out": 0.3,
    "lora.dropout": 0.1,
    "training.epochs": 100,
    "training.max_steps": STEPS,
    "training.rows_per_step": 2,
    "evaluation.every_steps": 3,
    "evaluation.patience": 0,
    "output.checkpoint_every_steps": 7,
}


def curve(run):
    return [
        (r["step"], r["loss"], r.get("held_out_loss")) for r in read_metrics(run / "metrics.jsonl")
    ]


@pytest.fixture(scope="module")
def undisturbed(gemma, tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    process = start(finetune_arguments(gemma, folder, FLAGS), folder / "log", JAX_LOG_COMPILES="1")
    assert process.wait() == 0, (folder / "log").read_text()
    return folder


def test_the_step_compiles_once(undisturbed):
    assert (undisturbed / "log").read_text().count("Compiling jit(_training_pass)") == 1


def test_a_run_that_is_killed_and_preempted_ends_as_an_undisturbed_one(
    gemma, undisturbed, tmp_path, storage
):
    arguments, log = (
        finetune_arguments(gemma, tmp_path, FLAGS, out=f"{storage.uri}/a"),
        tmp_path / "log",
    )
    run = tmp_path / "exports" / "gs" / "sekolah" / "a"

    assert start(arguments, log, "kill-saving:14").wait() == -signal.SIGKILL, log.read_text()
    assert start(arguments, log, "terminate-in:18").wait() == 143, log.read_text()
    assert "Resuming after step 7." in log.read_text()

    shutil.rmtree(tmp_path / "exports")  # A preempted machine loses its disk.
    assert start(arguments, log, JAX_LOG_COMPILES="1").wait() == 0, log.read_text()
    assert "Resuming after step 17." in log.read_text()
    assert "cache hit for 'jit__training_pass'" in log.read_text()
    assert adapter_in(run) == adapter_in(undisturbed / "run")
    assert curve(run) == curve(undisturbed / "run")
    assert storage.read("a/tutor.gguf") == (undisturbed / "run" / "tutor.gguf").read_bytes()


def test_a_hang_up_saves_though_its_terminal_is_dead_and_any_computer_can_export(
    gemma, undisturbed, tmp_path, capsys
):
    arguments, log = [*finetune_arguments(gemma, tmp_path, FLAGS), "--train-only"], tmp_path / "log"
    cache = {"JAX_COMPILATION_CACHE_DIR": str(undisturbed / "run/compiled")}
    ours, terminal = pty.openpty()
    process = start(arguments, log, "hang-up-in:5", stderr=terminal, **cache)
    os.close(terminal)
    shown = b""
    while b"Loading the base" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    assert process.wait() == 143

    assert start(arguments, log, "without-llama", **cache).wait() == 0, log.read_text()
    assert "Resuming after step 4." in log.read_text()
    assert not (tmp_path / "run/tutor.gguf").exists()

    archive = tmp_path / "tutor.zip"
    assert (
        status_of("export", "--out", tmp_path / "run", "--no-evaluate", "--archive", archive) == 0
    )
    assert re.search(r"Minutes: .*export \d+\.\d, judging \d+\.\d\.", capsys.readouterr().err)
    model = unpacked(archive)
    assert model.read_bytes() == (undisturbed / "run/tutor.gguf").read_bytes()
    assert {file.name for file in model.parent.iterdir()} == {
        "NOTICE.txt",
        "SHA256SUMS",
        model.name,
    }


def test_two_hosts_give_one_hosts_loss_and_only_the_first_exports(gemma, tmp_path):
    # No dropout: it is drawn for each pass, and two hosts take in one pass what one takes in two.
    short = FLAGS | {"lora.dropout": 0.0, "training.max_steps": 4}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        coordinator = f"127.0.0.1:{probe.getsockname()[1]}"
    flags = short | {"devices.hosts": 2, "devices.coordinator": coordinator, "devices.fsdp": 2}
    hosts = []
    for index in range(2):
        (folder := tmp_path / f"host{index}").mkdir()
        arguments = finetune_arguments(gemma, folder, flags | {"devices.host_index": index})
        hosts.append(start(arguments, folder / "log"))
    try:
        assert [host.wait(900) for host in hosts] == [0, 0], (tmp_path / "host0/log").read_text()
    finally:
        for host in hosts:
            host.kill()
    alone = Rig(gemma, short | {"vocabulary.trim": False})
    alone.train()
    found = [loss for _, loss, _ in curve(tmp_path / "host0" / "run")]
    assert found == pytest.approx(losses(alone), rel=1e-4)
    assert (tmp_path / "host0" / "run" / "tutor.gguf").exists()
    assert not (tmp_path / "host1" / "run").exists()


def test_a_failed_upload_is_loud_and_keeps_the_local_files(
    gemma, undisturbed, tmp_path, storage, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    run = RunFolder(f"{storage.uri}/b")
    shutil.copytree(undisturbed / "run", run.path)
    (run.path / "tutor.gguf").unlink()
    monkeypatch.setattr("trainer.bucket.Bucket.check_writable", lambda _: None)
    storage.fail("upload", 503)
    assert status_of("export", "--out", run, "--no-evaluate") == 2
    assert str(run.path) in capsys.readouterr().err
    assert (run.path / "tutor.gguf").read_bytes() == (undisturbed / "run/tutor.gguf").read_bytes()


def test_data_may_lie_in_a_bucket(gemma, undisturbed, tmp_path, storage, capsys):
    RunFolder(storage.uri).bucket.upload(undisturbed / "bank.jsonl", "soal/bank.jsonl")
    data = f"{storage.uri}/soal/bank.jsonl"
    assert status_of("finetune", "--base", gemma, "--data", data, "--dry-run") == 0
    assert "8 to train on" in capsys.readouterr().out


def test_two_runs_cannot_share_a_folder(gemma, tmp_path, capsys):
    with RunFolder(str(tmp_path / "run")).claimed():
        assert status_of(*finetune_arguments(gemma, tmp_path)) == 2
    assert "Another run is using" in capsys.readouterr().err
