"""The week of a key that will never sign another."""

import shutil

import pytest

from tests.tutor_app.sync.school import question
from tutor_app.store.contents import this_week
from tutor_app.store.inventory import load_inventory

FIRST, SECOND = question(1), question(2, chapter="2")


@pytest.fixture
def successor(teacher, laptop, computer, drive):
    """The same teacher, with a new key."""
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(FIRST), "--week", "Hitung/7/1")
    laptop.pandu("usb", "sync", drive, "--trust")
    return computer("successor")


def week_of(laptop):
    with laptop.on():
        return [chapter[2] for chapter in this_week()]


@pytest.mark.parametrize("is_formatted", [False, True])
def test_it_goes_with_that_keys_pack(successor, laptop, computer, drive, is_formatted):
    if is_formatted:
        shutil.rmtree(drive / "PANDU_DATA")
    pack = successor.build(FIRST, SECOND)
    successor.pandu("usb", "write", drive, "--pack", pack, "--week", "Hitung/7/2", "--replace")
    laptop.pandu("usb", "sync", drive, "--trust", status=3)
    assert week_of(laptop) == ["2", "1"]
    for each in (laptop, laptop, computer("new")):
        each.pandu("usb", "sync", drive, "--trust", "--replace")
        assert week_of(each) == ["2"]


def test_a_week_alone_replaces_it_only_when_asked_to(successor, laptop, drive):
    for flags, expected in (((), ["1"]), (("--replace",), [])):
        successor.pandu("usb", "write", drive, "--week", "", *flags)
        laptop.pandu("usb", "sync", drive, "--trust", "--replace")
        assert week_of(laptop) == expected


def test_a_colleagues_week_stays(successor, laptop, computer, drive):
    colleague = computer("colleague")
    pack = colleague.build(question(3, chapter="3"), id_="ips")
    colleague.pandu("usb", "write", drive, "--pack", pack, "--week", "Hitung/7/3")
    pack = successor.build(FIRST, SECOND)
    successor.pandu("usb", "write", drive, "--pack", pack, "--week", "Hitung/7/2", "--replace")
    laptop.pandu("usb", "sync", drive, "--trust", "--replace")
    assert sorted(week_of(laptop)) == ["2", "3"]


@pytest.mark.usefixtures("successor")
def test_it_goes_when_the_key_is_distrusted(laptop, drive):
    with laptop.on():
        [signer] = load_inventory().trusted
    laptop.pandu("key", "distrust", signer.fingerprint)
    laptop.pandu("usb", "sync", drive)
    assert (week_of(laptop), laptop.packs()) == ([], {"ipa": (1, 1)})
