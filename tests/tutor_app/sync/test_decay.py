"""Seeded bits flip anywhere in each stored file. Nothing is lost while one good copy exists."""

import shutil
from itertools import cycle
from random import Random
from unittest.mock import patch

import pytest

from curriculum.packs.teacher import load_teacher
from curriculum.storage import checksummed
from tests.tutor_app.sync.decay import FIRST_STEPS, School, decay, drop_dead_rows
from tests.tutor_app.sync.school import Computer
from tutor_app.progress.log import Log
from tutor_app.session.classroom import Classroom
from tutor_app.sync import exchange


@pytest.fixture(scope="module")
def founded(tmp_path_factory):
    with patch.dict("os.environ", PANDU_DRIVES=""):
        school = School(tmp_path_factory.mktemp("school")).found()
    drop_dead_rows(school.laptop.home / "progress.db")
    return school


@pytest.fixture(autouse=True)
def unflushed(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def school(founded, tmp_path, capsys):
    school = School(shutil.copytree(founded.folder, tmp_path / "school"))
    school.teacher, school.laptop = (
        Computer(computer.home, capsys) for computer in (school.teacher, school.laptop)
    )
    return school


def decay_at(school, pattern, before, bit=0):
    """In the byte that follows these."""
    [path] = school.folder.glob(pattern)
    decay(path, 8 * (path.read_bytes().index(before) + len(before)) + bit)
    return path


def test_a_bit_anywhere_in_each_file(founded, tmp_path):
    def copy(name):
        return School(shutil.copytree(founded.folder, tmp_path / name))

    expected, chance = copy("sound").after_a_week(School.study), Random(16)
    assert len(founded.files()) > 20
    for number, (name, first) in enumerate(zip(founded.files(), cycle(FIRST_STEPS))):
        school = copy(str(number))
        bit = chance.randrange(8 * (school.folder / name).stat().st_size)
        decay(school.folder / name, bit)
        assert school.after_a_week(first) == expected, (name, bit)


@pytest.mark.parametrize(
    ("pattern", "before", "bit"),
    [
        ("laptop/index/*", b'"Correct Answe', 0),
        ("laptop/installed.json", b'"version": ', 1),
        ("laptop/settings.json", b"Bu Rina 08", 1),
        ("laptop/progress.db", b'"chosen":"no', 0),
        ("laptop/progress.backup.jsonl", b"T08:1", 0),
    ],
)
def test_the_doctor_tells_once_and_students_see_no_change(school, pattern, before, bit):
    expected = school.study()
    decay_at(school, pattern, before, bit)
    first, second = (school.laptop.pandu("doctor") for _ in range(2))
    told = ("damaged", "differed")
    assert any(word in first for word in told) and not any(word in second for word in told)
    assert school.study() == expected


@pytest.mark.parametrize(
    ("pattern", "before", "bit"),
    [
        ("laptop/index/*", b'"Question": "Berapa ', 3),
        ("laptop/installed.json", b'"format": ', 1),
        ("laptop/settings.json", b'"guesse', 0),
    ],
)
def test_the_tutor_needs_no_doctor(school, pattern, before, bit):
    expected = school.study()
    decay_at(school, pattern, before, bit)
    assert school.study() == expected


def test_a_decayed_key_keeps_its_counters_and_the_doctor_mends_it(school):
    path = decay_at(school, "teacher/teacher/key.json", b'"pack/starter": ')
    assert "key.json: one of its two copies was damaged" in school.teacher.pandu("doctor")
    assert not checksummed.needs_mending(path)
    with school.teacher.on():
        assert load_teacher().versions["pack/starter"] == 1


def test_a_decayed_format_does_not_lock_the_drive(school):
    decay_at(school, "usb/*/drive.json", b'"format": ', 1)
    assert "events sent 11" in school.laptop.pandu("usb", "sync", school.usb)


def test_settings_with_no_whole_copy_lock_nobody_out_and_are_named(school):
    for path in school.laptop.home.glob("settings.json*"):
        path.write_text('{"format": 1, "guesses": fal')
    with school.laptop.on():
        classroom = Classroom.open(None)
        assert "settings.json is damaged" in classroom.news()
        assert not classroom.preferences.guesses
    assert "settings.json: cannot be used" in school.laptop.pandu("doctor")


def test_settings_that_were_edited_by_hand_stand(school):
    path = school.laptop.home / "settings.json"
    path.write_text(path.read_text().replace("Bu Rina", "Pak Made"))
    assert "Pak Made 0812" in school.laptop.pandu("settings")


def test_the_next_sync_replaces_a_progress_file_that_decayed_on_the_drive(school):
    decay_at(school, "usb/*/progress/*", b"\x1f\x8b", 400)
    assert "progress file is damaged" in school.laptop.pandu("usb", "sync", school.usb, status=3)
    said = school.teacher.pandu("report", school.usb, "--out", school.folder / "kelas.csv")
    assert "Students: 2. Answers: 16." in said


def test_the_report_has_laptops_replace_one_that_their_own_check_missed(school, monkeypatch):
    monkeypatch.setattr(exchange, "_SPOT_CHECK", 0)
    batch = decay_at(school, "usb/*/progress/*", b"\x1f\x8b", 400)
    school.sync()
    report = "report", school.usb, "--out", school.folder / "kelas.csv"
    for _ in range(2):
        assert batch.name in school.teacher.pandu(*report, status=3)
    school.sync()
    assert "Students: 2. Answers: 16." in school.teacher.pandu(*report)


def test_a_log_that_mends_itself_during_a_sync_sends_every_event_as_it_was(school):
    expected = school.laptop.events()
    path = school.laptop.home / "progress.db"
    # One event that the drive has, whose row will move, and one that it lacks.
    data = path.read_bytes().replace(b'"lesson":"Sari0"', b'"lesson":"Sarh0"')
    path.write_bytes(data.replace(b'"lesson":"Budi3"', b'"lesson":"Budh3"'))
    school.sync()
    school.report()
    assert school.teacher.events() == expected


def test_the_doctor_does_not_call_a_loss_sound_and_the_drive_makes_it_good(school):
    expected = school.laptop.events()
    decay_at(school, "laptop/progress.backup.jsonl", b'\\"nam')
    (school.laptop.home / "progress.db").unlink()
    said = school.laptop.pandu("doctor")
    assert "Progress: 1 student(s).\n   PROBLEM: Some progress may be lost" in said
    school.sync()
    with school.laptop.on():
        Log().examine()
    assert school.laptop.events() == expected


def test_the_doctor_finds_a_model_that_decayed_and_a_sync_repairs_it(school, model):
    school.teacher.pandu("usb", "write", school.usb, "--model", model)
    school.sync()
    [held] = school.laptop.home.glob("installed/*/tutor.gguf")
    decay(held, 8 * held.stat().st_size - 999)
    assert "this laptop's model is damaged" in school.laptop.pandu("doctor")
    school.sync()
    assert school.laptop.model() == model.read_bytes()
