"""Today's code beside release d33a6e1 itself, as in a school that upgrades laptop by laptop."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.curriculum.rich import MATCHING, NOTE, OPEN, SEVERAL, STATEMENTS
from tests.released.source import ROOT, source_of
from tests.tutor_app.studying import seat
from tests.tutor_app.sync.school import Computer, question
from tutor_app.kit.listing import LISTING, Listing
from tutor_app.progress.events import Event, Kind, Mode
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster

pytestmark = pytest.mark.real

RELEASE = "d33a6e1"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return source_of(RELEASE, tmp_path_factory.mktemp("release"))


@pytest.fixture
def old(release, tmp_path):
    class Released(Computer):
        def pandu(self, *arguments, status=0):
            program = [sys.executable, "-c", "from tutor_app.cli import main; main()"]
            with self.on():
                done = subprocess.run(
                    [*program, *arguments], cwd=release, capture_output=True, text=True
                )
            assert done.returncode == status, done
            return done.stdout + done.stderr

    return Released(tmp_path / "old")


@pytest.fixture
def new(tmp_path, capsys):
    (tmp_path / "usb").mkdir()
    return lambda name: Computer(tmp_path / name, capsys)


def test_the_release_takes_a_plain_pack_and_refuses_a_richer_one_by_name(old, new, tmp_path):
    teacher, drive = new("teacher"), tmp_path / "usb"
    plain, rich = teacher.build(question(1), id_="biasa"), teacher.build(NOTE, id_="materi")
    teacher.pandu("usb", "write", drive, "--pack", plain, "--pack", rich, "--week", "Hitung/7/1")
    said = old.pandu("usb", "sync", drive, "--trust", status=3)
    [refusal] = [line for line in said.splitlines() if "newer Pandu" in line]
    assert "pack-materi-v1" in refusal and "Installed: pack biasa version 1" in said
    # Once upgraded, the same laptop takes the other too.
    assert "Installed: pack materi version 1" in new("old").pandu("usb", "sync", drive)
    assert new("old").packs() == {"biasa": (1, 1), "materi": (1, 0)}


def test_attempts_at_the_new_kinds_pass_through_a_released_laptop(old, new, tmp_path):
    first, last = new("first"), new("last")
    answers = {SEVERAL: "a c", STATEMENTS: "b b b", MATCHING: "1c 2a", OPEN: "Uap mendingin."}
    with first.on():
        classroom, student = seat(*answers)
        for item, typed in answers.items():
            student.record_try(classroom.lesson(item, Mode.PRACTICE).tried(typed))
    (other := tmp_path / "other").mkdir()
    first.pandu("usb", "sync", tmp_path / "usb")
    assert "received 5" in old.pandu("usb", "sync", tmp_path / "usb")
    old.pandu("usb", "sync", other)
    last.pandu("usb", "sync", other)
    assert last.events() == first.events()


def test_a_listed_student_outlasts_a_released_laptop(old, new, tmp_path):
    teacher, laptop, drive = new("teacher"), new("laptop"), tmp_path / "usb"
    teacher.pandu("class", "add", "9A", "Ani")
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(question(1)))
    laptop.pandu("usb", "sync", drive, "--trust")
    with laptop.on():
        [ani] = (roster := Roster(Log())).profiles()
        roster.enter(ani)
        roster.set_pin(ani, "2580")
    laptop.pandu("usb", "sync", drive)
    said = old.pandu("usb", "sync", drive, "--trust", status=3)
    [refusal] = [line for line in said.splitlines() if "newer Pandu" in line]
    assert "classes-" in refusal and "Installed: pack ipa" in said and "received 2" in said
    old.study(Event(ani.id, Kind.DELETE))
    old.pandu("usb", "sync", drive, status=3)
    assert "received 1" in laptop.pandu("usb", "sync", drive)
    with laptop.on():
        [kept] = roster.profiles()
    assert kept.id == ani.id and not kept.opens_with("")


def test_the_releases_launcher_and_shortcut_upgrade_to_this_app_and_start_it(release, tmp_path):
    user, drive = tmp_path / "user", tmp_path / "usb"
    environment = {**os.environ, "HOME": str(user), "XDG_DATA_HOME": str(user / "data")}

    def load(source, version):
        """The app's Python is this one, behind a script."""
        app, kit = tmp_path / f"app-{version}", drive / "PANDU_KIT"
        for package in ("curriculum", "tutor_app"):
            shutil.copytree(source / package, app / "packages" / package)
        (python := app / "bin/python3").parent.mkdir()
        packages = 'PYTHONPATH="${0%/*/*}/packages"'
        python.write_text(f'#!/bin/sh\n{packages} exec "{sys.executable}" -P "$@"')
        python.chmod(0o755)
        (app / LISTING).write_bytes(Listing.of(app, version).to_bytes())
        (kit / "linux").mkdir(parents=True, exist_ok=True)
        with tarfile.open(kit / "linux/app.tar.gz", "w:gz", compresslevel=1) as archive:
            archive.add(app, ".")
        (kit / LISTING).write_bytes(Listing.of(kit / "linux", version).to_bytes())
        shutil.copy(release / "scripts/kit/launchers/mulai.sh", drive)

    def run(*command):
        arguments = ["sh", *command, "pack", "list", "--json"]
        return subprocess.run(arguments, env=environment, input="", capture_output=True, text=True)

    load(release, 1)
    assert '"items"' in (first := run(drive / "mulai.sh")).stdout and "notes" not in first.stdout
    shortcut = shutil.copy(user / "data/pandu-app/pandu", user / "data/pandu-app/released")
    load(ROOT, 2)
    assert "Pandu 2 terpasang" in (second := run(drive / "mulai.sh")).stderr
    assert '"notes"' in second.stdout
    assert run(shortcut, "--from-shortcut").stdout == second.stdout
    assert "Memasang" not in run(drive / "mulai.sh").stderr
