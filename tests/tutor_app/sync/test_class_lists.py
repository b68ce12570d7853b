"""`pandu class`, and what its changes do on the laptops."""

import gzip
import io
import json
import shutil
import zipfile

import pytest

from curriculum.problems import Refusal
from tests.curriculum.readers.test_name_lists import DAPODIK, delimited
from tests.released.stored import FOLDER
from tests.tutor_app.sync.school import answered, enrolled, files_in, flip, question
from tutor_app.authoring.classes.editing import OwnList
from tutor_app.doctor.tutor import classes
from tutor_app.progress.events import Event, Kind
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster
from tutor_app.sync.folder import Drive
from tutor_app.sync.sending import Order, send
from tutor_app.sync.syncing import look, sync


@pytest.fixture
def carry(drive):
    """The teacher loads the drive, and it goes to these laptops."""

    def carry(teacher, *laptops):
        with teacher.on():
            send(Order(), Drive.at(drive))
        for laptop in laptops:
            with laptop.on():
                plan = look(Drive.at(drive))
                assert sync(Drive.at(drive), plan, plan.questions).problems == []

    return carry


def bring(teacher, rows, *flags, status=0):
    (path := teacher.home.with_name("daftar.csv")).write_bytes(delimited(rows))
    return teacher.pandu("class", "import", path, *flags, status=status)


def listed(computer):
    with computer.on():
        return {f"{s.grade} {s.name}": s.id for same in OwnList().classes().values() for s in same}


def profiles(computer):
    with computer.on():
        return {f"{p.grade} {p.name}": p for p in Roster(Log()).profiles()}


def act(computer, method, *arguments):
    with computer.on():
        return method(Roster(Log()), *arguments)


def unpacked(data):
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def test_only_a_name_and_a_class_leave_the_teachers_computer(teacher, laptop, drive, carry):
    slipped = [3, "Citra", "", "", "", "", "", "", "", "", "0109998887"]
    assert "cannot be used" in bring(teacher, [*DAPODIK, slipped], status=3)
    carry(teacher, laptop)
    act(laptop, Roster.enter, profiles(laptop)["9A Ani Lestari"])
    carry(teacher, laptop)
    assert list(profiles(laptop)) == ["9A Ani Lestari", "9A Budi"]
    sent = b"".join(map(unpacked, [*files_in(drive).values(), *files_in(laptop.home).values()]))
    assert b"Ani Lestari" in sent
    private = [b"101234567", b"109998887", b'"2301"', b"35" * 8, b"Joko", b"Siti", b"Tani"]
    assert [text for text in private if text in sent] == []
    assert b"101234567" in (teacher.home / "teacher" / "imported.json").read_bytes()


def test_a_list_is_taken_only_from_a_trusted_signer_and_only_whole(teacher, laptop, drive, carry):
    teacher.pandu("class", "add", "9A", "Ani")
    carry(teacher)
    assert "not trusted" in laptop.pandu("usb", "sync", drive, status=3)
    flip(next(drive.rglob("classes-*")))
    laptop.pandu("usb", "sync", drive, "--trust", status=3)
    assert profiles(laptop) == {}
    carry(teacher, laptop)
    flip(next(laptop.home.rglob("classes-*")))
    with laptop.on():
        assert [bool(finding.problem) for finding in classes()] == [True]
    carry(teacher, laptop)
    ani = {"id": listed(teacher)["9A Ani"], "name": "Ani", "class": "9A"}
    assert json.loads(laptop.pandu("class", "list", "IX-A", "--json")) == [ani]


def test_importing_again_adds_nobody_twice_and_undoes_no_edit(teacher):
    assert "New in 9A: Ani Lestari, Budi" in bring(teacher, DAPODIK, "--dry-run")
    assert listed(teacher) == {}
    bring(teacher, DAPODIK)
    teacher.pandu("class", "rename", "IX-A", "ani lestari", "Ani")
    teacher.pandu("class", "remove", "9a", "Budi")
    before = listed(teacher)
    assert "Budi (9A) was removed, and stays off" in bring(teacher, DAPODIK)
    assert listed(teacher) == before and list(before) == ["9A Ani"]


def test_next_years_file_finds_each_child_by_number_or_by_name(teacher):
    header, names = ["Nama", "NISN", "Kelas"], ["Ani", "Budi", "Citra"]
    bring(teacher, [header, *([name, "", "7A"] for name in names), ["Dewi", "0101", "7B"]])
    before = listed(teacher)
    rows = [*([name, "", "8A"] for name in names), ["Dewi Sartika", "101", "8C"], ["Eko", "", "7A"]]
    bring(teacher, [header, *rows])
    after = listed(teacher)
    assert list(after) == ["7A Eko", "8A Ani", "8A Budi", "8A Citra", "8C Dewi Sartika"]
    assert list(after.values())[1:] == list(before.values())


def test_next_years_newcomers_take_no_namesakes_history(teacher):
    teacher.pandu("class", "add", "7A", "Ani", "Budi", "Citra")
    teacher.pandu("class", "add", "9A", "Dewi")
    before = listed(teacher)
    rows = [["Budi", "7A"], ["Dewi", "7A"], ["Eko", "7A"], ["Edi", "7A"]]
    rows += [["Ani", "8A"], ["Budi", "8A"], ["Citra", "8A"], ["Fajar", "9A"]]
    for _ in range(2):
        bring(teacher, [["Nama", "Kelas"], *rows])
        kept = [name for name, id_ in listed(teacher).items() if id_ in before.values()]
        assert kept == ["8A Ani", "8A Budi", "8A Citra", "9A Dewi"] and len(listed(teacher)) == 9


def test_another_nisn_is_another_child(teacher):
    for nisn in ("0101", "0202"):
        bring(teacher, [["Nama", "NISN", "Kelas"], ["Budi", nisn, "7A"]])
    assert list(listed(teacher)) == ["7A Budi", "7A Budi (2)"]


def test_a_namesake_in_another_class_is_another_child(teacher):
    teacher.pandu("class", "add", "9A", "Ani", "Budi")
    assert "If they are one child" in teacher.pandu("class", "add", "9B", "Budi", "Citra")
    assert list(listed(teacher)) == ["9A Ani", "9A Budi", "9B Budi", "9B Citra"]


def test_long_names_are_shortened_and_namesakes_told_apart(teacher):
    rows = [["Nama"], ["MUHAMMAD RIZKI ADITYA PRATAMA PUTRA"], ["budi"], ["Budi"]]
    assert "no class is given" in bring(teacher, rows, status=2)
    for _ in range(2):
        bring(teacher, rows, "--class", "VII-1")
        assert list(listed(teacher)) == ["7.1 Budi", "7.1 Budi (2)", "7.1 Muhammad Rizki A. P. P."]


def test_a_listed_student_is_changed_by_the_teacher_alone(teacher, laptop, carry):
    teacher.pandu("class", "add", "7A", "Ani", "Anii", "Budi")
    carry(teacher, laptop)
    ani, twin, budi = profiles(laptop).values()
    for change, *rest in [(Roster.delete,), (Roster.rename, "X", "7A"), (Roster.merge, budi)]:
        with pytest.raises(Refusal, match="hanya guru"):
            act(laptop, change, ani, *rest)
    # A laptop that has no list yet, or an earlier Pandu, allows all three.
    laptop.study(
        Event(ani.id, Kind.RENAME, {"name": "X", "grade": "1"}),
        Event(ani.id, Kind.MERGE, {"into": budi.id}),
        Event(ani.id, Kind.DELETE),
    )
    assert list(profiles(laptop).values()) == [ani, twin, budi]
    teacher.pandu("class", "merge", "7A", "Anii", "Ani")
    teacher.pandu("class", "rename", "7A", "Budi", "Budi S.", "--class", "VII B")
    teacher.pandu("class", "promote", "VII-A")
    carry(teacher, laptop)
    now = {name: profile.ids for name, profile in profiles(laptop).items()}
    assert now == {"8A Ani": {ani.id, twin.id}, "7B Budi S.": {budi.id}}


SLIPS = [
    (["promote", "7A"], "Class 8A still has students"),
    (["promote", "12"], "--to"),
    (["remove", "7A"], "--all"),
    (["remove", "7C", "--all"], "which has: 7A, 8A, 12"),
    (["reset-pin", "7A", "Anni"], "The nearest are: Ani"),
    (["rename", "7A", "Ani", "budi"], "already has"),
    (["rename", "7A", "Ani", "Ani 0101234567"], "no student number"),
    (["merge", "7A", "Ani", "ani"], "two different"),
    (["restore", "7A", "Ani"], "no such profile"),
    (["list", "7C"], "The classes are: 7A, 8A, 12"),
    (["add", "-", "Ani"], "cannot be used"),
]


def test_a_slip_is_named_and_changes_nothing(teacher):
    bring(teacher, [["Nama", "Kelas"], ["Ani", "7A"], ["Budi", "7A"], ["Eko", "8A"], ["Edi", "12"]])
    before = files_in(teacher.home / "teacher")
    for command, cause in SLIPS:
        assert cause in teacher.pandu("class", *command, status=2)
    assert files_in(teacher.home / "teacher") == before


def test_a_pin_holds_on_every_laptop_until_the_teacher_resets_it(teacher, computer, carry):
    one, other = computer("one"), computer("other")
    teacher.pandu("class", "add", "9A", "Ani")
    carry(teacher, one, other)
    with pytest.raises(Refusal, match="4 angka"):
        act(one, Roster.set_pin, profiles(one)["9A Ani"], "12a")
    act(one, Roster.set_pin, profiles(one)["9A Ani"], "0420")
    carry(teacher, one, other)
    ani = profiles(other)["9A Ani"]
    assert [ani.opens_with(pin) for pin in ("0420", "420", "")] == [True, False, False]

    teacher.pandu("class", "reset-pin", "9A", "Ani")
    act(other, Roster.set_pin, ani, "1111")
    carry(teacher, other, one)
    assert not profiles(one)["9A Ani"].pin
    act(one, Roster.set_pin, profiles(one)["9A Ani"], "2222")
    carry(teacher, one, other)
    assert [profiles(other)["9A Ani"].opens_with(pin) for pin in ("2222", "1111")] == [True, False]


def test_a_deleted_profile_is_restored_in_a_school_with_no_lists(teacher, laptop, drive, carry):
    laptop.study(enrolled("Sari", "VII-a"), answered("Sari", question(1), "2"))
    act(laptop, Roster.delete, profiles(laptop)["VII-a Sari"])
    carry(teacher, laptop)
    assert "Sari (deleted on a laptop)" in teacher.pandu("class", "restore", "--drive", drive)
    teacher.pandu("class", "restore", "7A", "sari", "--drive", drive)
    carry(teacher, laptop)
    [sari] = profiles(laptop).values()
    assert (sari.id, sari.listed) == ("Sari", False)
    assert "No deleted profile" in teacher.pandu("class", "restore", "--drive", drive)
    act(laptop, Roster.delete, sari)
    assert profiles(laptop) == {}


def test_a_class_comes_back_with_its_claims_and_a_wrong_claim_is_undone(
    teacher, laptop, drive, carry
):
    teacher.pandu("class", "add", "7A", "Ani", "Budi")
    laptop.study(enrolled("Aan"))
    carry(teacher, laptop)
    old, ani, _ = profiles(laptop).values()
    act(laptop, Roster.merge, old, ani)
    claimed = profiles(laptop)
    teacher.pandu("class", "remove", "7A", "--all")
    carry(teacher, laptop)
    assert profiles(laptop) == {}
    teacher.pandu("class", "restore", "7A", "--all", "--drive", drive)
    carry(teacher, laptop)
    assert profiles(laptop) == claimed and claimed["7A Ani"].ids == {ani.id, "Aan"}
    teacher.pandu("class", "restore", "7A", "Aan", "--drive", drive)
    carry(teacher, laptop)
    assert [len(profile.ids) for profile in profiles(laptop).values()] == [1, 1, 1]


def test_the_teachers_own_merge_is_undone(teacher):
    teacher.pandu("class", "add", "7A", "Ani", "Budi")
    before = profiles(teacher)
    teacher.pandu("class", "merge", "7A", "Ani", "Budi")
    assert "Ani (merged into Budi)" in teacher.pandu("class", "restore")
    teacher.pandu("class", "restore", "7A", "Ani")
    assert profiles(teacher) == before


def test_two_teachers_of_one_class_list_each_child_once(computer, laptop, carry):
    one, other = computer("one"), computer("other")
    one.pandu("class", "add", "VII-A", "ANI LESTARI", "Budi", "Citra")
    other.pandu("class", "add", "7a", "Ani Lestari", "Budi", "Citra", "Dewi")
    one.pandu("class", "rename", "7A", "Budi", "Budi S.")
    one.pandu("class", "remove", "7A", "Citra")
    one.pandu("class", "promote", "7A")
    carry(one)
    carry(other, laptop)
    sizes = {name: len(profile.ids) for name, profile in profiles(laptop).items()}
    assert sizes == {"8A Ani Lestari": 2, "8A Budi S.": 2, "7A Citra": 2, "7A Dewi": 1}


@pytest.mark.parametrize("moved_on", [["promote", "7A"], ["remove", "7A", "--all"]])
def test_a_namesake_of_last_years_is_another_child(computer, laptop, carry, moved_on):
    one, other = computer("one"), computer("other")
    one.pandu("class", "add", "7A", "Ani", "Budi", "Citra")
    one.pandu("class", *moved_on)
    other.pandu("class", "add", "7A", "Budi", "Dewi", "Eko")
    carry(one)
    carry(other, laptop)
    assert profiles(laptop)["7A Budi"].ids == {listed(other)["7A Budi"]}


def test_a_restored_key_takes_its_list_back_from_the_drive(teacher, computer, drive, carry):
    bring(teacher, DAPODIK)
    teacher.pandu("key", "backup", backup := drive.with_name("kunci.json"))
    carry(teacher)
    (new := computer("new")).pandu("key", "restore", backup)
    new.pandu("usb", "sync", drive)
    assert "0 new" in bring(new, DAPODIK)
    assert listed(new) == listed(teacher)


def test_a_released_laptop_and_drive_take_a_list_and_lose_nothing(teacher, laptop, drive, carry):
    shutil.copytree(FOLDER / "laptop", laptop.home)
    shutil.copytree(FOLDER / "drive", drive, dirs_exist_ok=True)
    shutil.rmtree(next(drive.rglob("model-*")))
    before, events, packs = profiles(laptop), laptop.events(), laptop.packs()
    [old, *others] = before.values()
    teacher.pandu("class", "add", old.grade, "Nama Lengkap")
    carry(teacher, laptop)
    [new] = [profile for profile in profiles(laptop).values() if profile.listed]
    assert profiles(laptop).items() > before.items()
    act(laptop, Roster.merge, old, new)
    assert {p.ids for p in profiles(laptop).values()} == {
        old.ids | new.ids,
        *(p.ids for p in others),
    }
    assert laptop.events() > events and laptop.packs() == packs
