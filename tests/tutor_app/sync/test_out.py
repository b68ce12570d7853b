"""The drive going out."""

import os
import re
import shutil
from itertools import repeat
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from curriculum.problems import Refusal
from curriculum.prompts.measured import Measured, Status
from tests.tutor_app.sync.cuts import Cut, cutting
from tests.tutor_app.sync.school import enrolled, files_in, flip, link, question
from tests.tutor_app.tiny_model import write_tiny_model
from tutor_app.store import copying
from tutor_app.store.contents import this_week
from tutor_app.store.models import ModelProcess, choose_model
from tutor_app.sync.finding import find_drives

ONE, TWO, THREE = map(question, (1, 2, 3))


def test_the_round_trip_previews_and_a_second_sync_changes_nothing(teacher, laptop, drive, model):
    (drive / "foto.jpg").write_text("mine")
    pack = teacher.build(ONE, TWO, id_="CON.ipa")
    said = teacher.pandu("usb", "write", drive, "--pack", pack, "--model", model)
    assert "safe to remove" in said
    names = set(files_in(drive))
    assert {name for name in names if not name.startswith("PANDU_DATA/")} == {"foto.jpg"}
    assert all(re.fullmatch(r"(/?(?!con\.)[\w.-]+)+", name, re.IGNORECASE) for name in names)
    laptop.pandu("usb", "sync", drive, "--dry-run")
    assert not laptop.home.exists()
    assert laptop.pandu("usb", "sync", drive, status=3).count("not trusted yet") == 2
    laptop.study(enrolled("Sari"))
    laptop.pandu("usb", "sync", drive, "--trust")
    assert (laptop.packs(), laptop.model()) == ({"CON.ipa": (1, 2)}, model.read_bytes())
    beside = {path.name for path in laptop.home.glob("installed/model-*/[!.m]*")}
    assert beside == {"tutor.gguf", "NOTICE.txt", "LICENSE"}
    before = files_in(drive), files_in(laptop.home)
    assert "no new pack" in laptop.pandu("usb", "sync", drive)
    assert (files_in(drive), files_in(laptop.home)) == before

    pack = teacher.build(question(1, hint="Lain."), THREE, id_="CON.ipa")
    said = teacher.pandu("usb", "write", drive, "--pack", pack, "--model", model)
    assert "Already there, and sound: model tutor version 1" in said
    assert len(list(drive.glob("*/content/*.pandu"))) == 1
    assert "1 new, 1 changed, 1 removed" in laptop.pandu("usb", "sync", drive)


def test_last_terms_drive_downgrades_nobody_and_is_not_loaded_with_old_packs(
    teacher, laptop, drive
):
    first, second = teacher.build(ONE), teacher.build(ONE, TWO)
    teacher.pandu("usb", "write", drive, "--pack", first)
    laptop.pandu("pack", "install", second, "--trust")
    assert "older" in laptop.pandu("usb", "sync", drive)
    assert laptop.packs() == {"ipa": (2, 2)}
    before = files_in(drive)
    assert "have version 2" in teacher.pandu("usb", "write", drive, "--pack", first, status=2)
    assert files_in(drive) == before


def test_an_older_a_rejected_and_an_oversized_model_are_refused(teacher, drive, model, tmp_path):
    def write(path, *flags, status=2):
        return teacher.pandu("usb", "write", drive, "--model", path, *flags, status=status)

    write(model, status=0)
    assert "no NOTICE.txt" in write(write_tiny_model(tmp_path / "b.gguf", seed=1), status=0)
    before = files_in(drive)
    assert "--model-version 3" in write(model)
    rejected = write_tiny_model(tmp_path / "c.gguf", measured=Measured(Status.REJECTED))
    assert "rejected" in write(rejected)
    os.truncate(tmp_path / "b.gguf", 4 << 30)
    assert "FAT32" in write(tmp_path / "b.gguf")
    assert files_in(drive) == before
    assert "version 3" in write(model, "--model-version", 3, status=0)


def test_gemmas_terms_are_asked_for_and_adding_them_copies_no_weights(
    teacher, laptop, drive, model
):
    model.with_name("NOTICE.txt").write_text("subject to the Gemma Terms of Use")
    model.with_name("LICENSE").unlink()
    assert "TERMS.pdf" in teacher.pandu("usb", "write", drive, "--model", model)
    laptop.pandu("usb", "sync", drive, "--trust")
    model.with_name("Gemma Terms of Use;.pdf").write_text("terms")
    assert "TERMS.pdf" not in teacher.pandu("usb", "write", drive, "--model", model)
    laptop.pandu("usb", "sync", drive)
    [terms] = laptop.home.glob("installed/*/Gemma_Terms_of_Use_.pdf")
    assert terms.with_name("tutor.gguf").stat().st_nlink == 2


@pytest.mark.parametrize("name", ["tutor.gguf", "NOTICE.txt", "manifest.json"])
@pytest.mark.parametrize("harm", ["flip", "cut", "link"])
def test_a_harmed_model_is_named_and_the_packs_still_come(
    teacher, laptop, drive, model, name, harm
):
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(ONE), "--model", model)
    [path] = drive.glob(f"*/content/model-*/{name}")
    if harm == "link":
        link(path, path.rename(drive / "elsewhere"))
    else:
        flip(path) if harm == "flip" else os.truncate(path, 9)
    said = laptop.pandu("usb", "sync", drive, "--trust", status=3)
    assert path.parent.name in said
    assert ("is a link" if harm == "link" else "damaged") in said
    assert (laptop.packs(), laptop.model()) == ({"ipa": (1, 1)}, None)
    teacher.pandu("usb", "write", drive, "--model", model)
    laptop.pandu("usb", "sync", drive)
    assert laptop.model() == model.read_bytes()


def test_a_model_damaged_on_the_laptop_never_reaches_llama(teacher, laptop, drive, model):
    teacher.pandu("usb", "write", drive, "--model", model)
    laptop.pandu("usb", "sync", drive, "--trust")
    with laptop.on():
        flip(path := choose_model(None), -9)
        with ModelProcess(path) as engine, pytest.raises(Refusal, match="model is damaged"):
            engine.load()
    assert "Repaired" in laptop.pandu("usb", "sync", drive)
    assert laptop.model() == model.read_bytes()
    laptop.pandu("pack", "remove", "--model")
    assert laptop.model() is None


@pytest.mark.parametrize("rubbish", [False, True])
def test_a_model_copy_resumes(teacher, laptop, drive, model, rubbish):
    teacher.pandu("usb", "write", drive, "--model", model)
    [source], whole = drive.glob("*/content/*/tutor.gguf"), model.read_bytes()
    part = laptop.home / "installed" / f"{source.parent.name}.part" / "tutor.gguf"
    part.parent.mkdir(parents=True)
    part.write_bytes(bytes(9000) if rubbish else whole[:9000])
    if not rubbish:
        # Only a copy that starts again would meet this.
        flip(source, 100)
    laptop.pandu("usb", "sync", drive, "--trust")
    assert laptop.model() == whole


def test_a_drive_that_does_not_keep_its_bytes_is_found_out(teacher, drive, model, monkeypatch):
    def forgetful(file):
        file.flush()
        if file.name.endswith("tutor.gguf"):
            os.truncate(file.name, 5)

    monkeypatch.setattr(copying, "_flush", forgetful)
    said = teacher.pandu("usb", "write", drive, "--model", model, status=2)
    assert "read back differently" in said
    assert "safe to remove" not in said


def test_a_lack_of_room_is_said_beforehand(teacher, drive, model, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    assert "not enough space" in teacher.pandu("usb", "write", drive, "--model", model, status=2)
    assert not list(drive.glob("*/content/*"))


def test_a_read_only_drive_still_installs_and_says_what_it_could_not_take(teacher, laptop, drive):
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(ONE))
    with cutting(Cut.READ_ONLY, drive, at=0):
        laptop.pandu("usb", "sync", drive, "--trust")
        laptop.study(enrolled("Sari"))
        assert "has not been copied" in laptop.pandu("usb", "sync", drive, status=3)
    assert laptop.packs() == {"ipa": (1, 1)}


def test_a_linked_folder_is_refused(teacher, drive, tmp_path):
    (drive / "PANDU_DATA").mkdir()
    link(drive / "PANDU_DATA/content", tmp_path)
    assert "is a link" in teacher.pandu("usb", "write", drive, status=2)


def test_a_newer_drive_and_no_drive_are_refused(laptop, drive, tmp_path):
    assert "no drive here" in laptop.pandu("usb", "sync", tmp_path / "E", status=2)
    (drive / "PANDU_DATA").mkdir()
    (drive / "PANDU_DATA/drive.json").write_text('{"format": 2}')
    assert "newer Pandu" in laptop.pandu("usb", "sync", drive, status=2)
    assert list(files_in(drive)) == ["PANDU_DATA/drive.json"]


def test_a_laptop_passes_on_the_very_same_files(teacher, laptop, computer, drive, model, tmp_path):
    pack = teacher.build(ONE)
    teacher.pandu("usb", "write", drive, "--pack", pack, "--model", model, "--week", "hitung/7/1")
    laptop.pandu("usb", "sync", drive, "--trust")
    (second := tmp_path / "second").mkdir()
    laptop.pandu("usb", "share", second)
    assert files_in(second / "PANDU_DATA/content") == files_in(drive / "PANDU_DATA/content")
    teacher.pandu("usb", "write", second, "--pack", teacher.build(ONE, TWO))
    assert "Not written: pack ipa version 1" in laptop.pandu("usb", "share", second)
    (far := computer("far")).pandu("usb", "sync", second, "--trust")
    with far.on():
        assert (far.packs(), this_week()) == ({"ipa": (2, 2)}, [("Hitung", "7", "1")])


def test_a_week_is_checked_and_cleared_and_a_pack_withdrawn(teacher, laptop, drive):
    said = teacher.pandu("usb", "write", drive, "--week", "IPA/7/99", status=2)
    assert "such as: ipa/7/" in said
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(ONE), "--week", "IPA/7/2")
    laptop.pandu("usb", "sync", drive, "--trust")
    teacher.pandu("usb", "write", drive, "--week", "", "--withdraw", "ipa")
    assert "Withdrawn by the teacher: pack ipa" in laptop.pandu("usb", "sync", drive)
    with laptop.on():
        assert (laptop.packs(), this_week()) == ({}, [])


@pytest.mark.parametrize(
    ("system", "place"),
    [
        ("darwin", "Volumes/GURU"),
        ("linux", "media/sari/GURU"),
        ("linux", "run/media/sari/GURU"),
        ("linux", "mnt/chromeos/removable/USB Drive"),
    ],
)
def test_drives_are_noticed_where_each_system_mounts_them(system, place, tmp_path, monkeypatch):
    monkeypatch.delenv("PANDU_DRIVES")
    (tmp_path / place / "PANDU_DATA").mkdir(parents=True)
    (tmp_path / place).with_name("FOTO").mkdir()
    assert find_drives(system, tmp_path) == [tmp_path / place]


@pytest.mark.parametrize("answer", [SimpleNamespace(total=0, free=0), OSError(38, "No statfs")])
def test_a_disk_that_reports_no_size_is_not_taken_for_full(teacher, laptop, drive, answer):
    pack = teacher.build(ONE)
    with patch("shutil.disk_usage", side_effect=repeat(answer)):
        teacher.pandu("usb", "write", drive, "--pack", pack)
        laptop.pandu("usb", "sync", drive, "--trust")
    assert laptop.packs() == {"ipa": (1, 1)}


def test_a_disk_with_a_size_and_no_room_is_full(teacher, drive):
    pack = teacher.build(ONE)
    with patch("shutil.disk_usage", return_value=SimpleNamespace(total=8 << 30, free=0)):
        assert "0 MB are free" in teacher.pandu("usb", "write", drive, "--pack", pack, status=2)
