import os

import pytest

from tests.tutor_app.assignments.homework import STARTER, on_day
from tests.tutor_app.sync.conftest import computer, drive, laptop, teacher

__all__ = ["computer", "drive", "laptop", "teacher"]


@pytest.fixture(autouse=True)
def small_starter(monkeypatch):
    monkeypatch.setattr("tutor_app.store.packs.current_starter", lambda: STARTER)
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def send_round(teacher, drive):
    """The teacher, whose list has Sari in 7A, loads the drive on a day and visits these laptops."""

    def send(day, *laptops):
        with on_day(day):
            said = teacher.pandu("usb", "write", drive)
        for each in laptops:
            each.pandu("usb", "sync", drive, "--trust")
        return said

    teacher.pandu("class", "add", "VII-A", "Sari")
    return send
