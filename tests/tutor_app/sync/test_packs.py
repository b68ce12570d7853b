"""Building, trusting, installing, removing and rolling back, and the teacher's key."""

import io
import json
import shutil
import sys

from curriculum.starter import APPROVED
from tests.tutor_app.sync.school import files_in, flip, question
from tutor_app.store.inventory import changing
from tutor_app.store.packs import installed_supply

ONE, TWO, THREE = map(question, (1, 2, 3))


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_a_new_signer_is_asked_about_once_by_name_and_fingerprint(teacher, laptop, monkeypatch):
    fingerprint = teacher.pandu("key", "name", "Bu Sari").split("(")[1].rstrip(")\n")
    first, second = teacher.build(ONE), teacher.build(ONE, TWO)
    assert "--trust" in laptop.pandu("pack", "install", first, status=2)
    monkeypatch.setattr("sys.stdin", Keyboard("tidak\nya\n"))
    laptop.pandu("pack", "install", first, status=2)
    assert laptop.packs() == {}
    assert f"Bu Sari, fingerprint {fingerprint}" in laptop.pandu("pack", "install", first)
    assert "fingerprint" not in laptop.pandu("pack", "install", second)
    listed = json.loads(laptop.pandu("pack", "list", "--json"))
    assert [listed[0]["id"], listed[1]] == [
        "starter",
        {"id": "ipa", "version": 2, "items": 2, "notes": 0},
    ]
    laptop.pandu("key", "distrust", fingerprint)
    assert "fingerprint" in laptop.pandu("pack", "install", teacher.build(THREE), status=2)


def test_counters_decide_and_two_packs_with_one_number_are_reported(teacher, laptop, computer):
    first = teacher.build(ONE)
    shutil.copytree(teacher.home, (twin := computer("twin")).home)
    second = teacher.build(ONE, TWO)
    laptop.pandu("pack", "install", second, "--trust")
    first.touch()
    assert "older" in laptop.pandu("pack", "install", first, status=2)
    assert "Already installed" in laptop.pandu("pack", "install", second)
    assert "exists twice" in laptop.pandu("pack", "install", twin.build(THREE), status=2)
    assert laptop.packs() == {"ipa": (2, 2)}


def test_trusting_a_signer_does_not_let_them_replace_anothers_pack(teacher, laptop, computer):
    laptop.pandu("pack", "install", teacher.build(ONE), "--trust")
    theirs = computer("other").build(TWO, THREE)
    assert "--replace" in laptop.pandu("pack", "install", theirs, "--trust", status=2)
    assert laptop.packs() == {"ipa": (1, 1)}
    laptop.pandu("pack", "install", theirs, "--trust", "--replace")
    assert laptop.packs() == {"ipa": (1, 2)}


def test_a_sync_undoes_neither_a_roll_back_nor_a_removal(teacher, laptop, drive):
    for items in ([ONE], [ONE, TWO]):
        teacher.pandu("usb", "write", drive, "--pack", pack := teacher.build(*items))
        laptop.pandu("usb", "sync", drive, "--trust")
    assert "In use again: pack ipa version 1" in laptop.pandu("pack", "rollback")
    laptop.pandu("pack", "rollback", status=2)
    assert "rolled back" in laptop.pandu("usb", "sync", drive)
    assert laptop.packs() == {"ipa": (1, 1)}
    laptop.pandu("pack", "remove", "ipa")
    laptop.pandu("pack", "remove", "ipa", status=2)
    laptop.pandu("usb", "sync", drive)
    assert laptop.packs() == {}
    laptop.pandu("pack", "install", pack)
    assert laptop.packs() == {"ipa": (2, 2)}


def test_only_the_last_two_states_take_room(teacher, laptop):
    for number in range(1, 5):
        laptop.pandu("pack", "install", teacher.build(question(number)), "--trust")
    assert sorted(name[:11] for name in files_in(laptop.home / "installed")) == [
        "pack-ipa-v3",
        "pack-ipa-v4",
    ]


def test_a_restored_key_has_its_counters_and_its_questions_ids(teacher, laptop, computer, tmp_path):
    reworded = question(1, stem="Berapakah 1 + 1?")
    teacher.build(ONE)
    teacher.pandu("key", "backup", old := tmp_path / "old.json")
    laptop.pandu("pack", "install", teacher.build(reworded), "--trust")
    teacher.pandu("key", "backup", backup := tmp_path / "key.json")
    if sys.platform != "win32":  # which has no such bits
        assert backup.stat().st_mode & 0o077 == 0
    (new := computer("new")).pandu("key", "restore", backup)
    new.pandu("key", "restore", old)
    said = laptop.pandu("pack", "install", new.build(reworded, TWO))
    assert "version 3 (questions: 1 new, 0 changed, 0 removed)" in said
    with laptop.on():
        assert ONE.id in {item.id for item in installed_supply().items()}


def test_no_key_or_file_is_lost_to_a_backup_or_a_restore(teacher, computer, tmp_path):
    pack = teacher.build(ONE)
    assert "it exists" in teacher.pandu("key", "backup", pack, status=2)
    teacher.pandu("key", "backup", backup := tmp_path / "key.json")
    (other := computer("other")).build(ONE)
    theirs = (other.home / "teacher/key.json").read_bytes()
    assert "--replace" in other.pandu("key", "restore", backup, status=2)
    other.pandu("key", "restore", backup, "--replace")
    assert theirs in files_in(other.home).values()
    flip(backup, backup.read_text().index('"secret"') + 20)
    assert "damaged" in other.pandu("key", "restore", backup, status=2)


def test_the_teachers_review_of_the_starter_reaches_a_laptop(teacher, laptop, tmp_path):
    def starter_of(computer):
        with computer.on():
            return list(installed_supply().items())

    shipped = starter_of(laptop)
    teacher.pandu("starter", "hide", "--topic", "fisika")
    teacher.pandu("starter", "approve", "--topic", "IPA", "--class", "7")
    teacher.pandu("pack", "build", "starter", "--id", "starter", "--out", tmp_path / "s.pandu")
    laptop.pandu("pack", "install", tmp_path / "s.pandu", "--trust")
    assert starter_of(laptop) == starter_of(teacher) != shipped
    assert any(item.source == APPROVED for item in starter_of(laptop))
    laptop.pandu("pack", "remove", "starter")
    assert starter_of(laptop) == shipped


def test_damage_on_the_laptop_is_named_and_the_next_sync_repairs_it(teacher, laptop, drive):
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(ONE))
    laptop.pandu("usb", "sync", drive, "--trust")
    for damaged in (*laptop.home.glob("installed/*"), laptop.home / "installed.json"):
        damaged.write_bytes(damaged.read_bytes()[:-9])
        assert "damaged" in laptop.pandu("pack", "list")
        with laptop.on():
            stamp = installed_supply().stamp
            laptop.pandu("usb", "sync", drive, "--trust")
            assert installed_supply().stamp != stamp
        assert laptop.packs() == {"ipa": (1, 1)}


def test_a_newer_record_and_a_second_installer_are_refused(teacher, laptop):
    pack = teacher.build(ONE)
    with laptop.on(), changing():
        assert "Another Pandu" in laptop.pandu("pack", "install", pack, "--trust", status=2)
    (laptop.home / "installed.json").write_text(newer := '{"format": 4}')
    assert "newer Pandu" in laptop.pandu("pack", "install", pack, "--trust", status=2)
    assert (laptop.home / "installed.json").read_text() == newer


def test_two_packs_that_give_one_id_to_different_questions_are_warned_of(teacher, laptop, tmp_path):
    for name, item in {"ipa": question(1, id="1"), "ips": question(2, id="1")}.items():
        (source := tmp_path / "soal.jsonl").write_text(json.dumps(item.to_record()))
        teacher.pandu(
            "pack", "build", source, "--id", name, "--out", out := tmp_path / f"{name}.pandu"
        )
        said = laptop.pandu("pack", "install", out, "--trust")
        assert ("share an Id with others in ipa" in said) == (name == "ips")
