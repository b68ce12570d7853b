import io
import re

import pytest

from curriculum.readers.name_lists import typed_names
from tests.tutor_app.driving import SIZE, choose, press, wait_for
from tests.tutor_app.scripted import FORCE
from tests.tutor_app.studying import attempt, seat
from tutor_app.authoring.classes.importing import import_names
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster
from tutor_app.ui.plain import run_plain
from tutor_app.ui.screens.app import make_app


@pytest.fixture(autouse=True)
def school():
    """Sari of class 10 has missed a question, and then the teacher's list arrives."""
    classroom, _ = seat(FORCE)
    attempt(classroom, FORCE, "8 m/s²")
    import_names(typed_names(["Sari Wulandari, Budi"], "X-A"))


async def test_a_student_picks_their_name_claims_their_history_and_sets_a_pin():
    async with make_app(items=[FORCE]).run_test(size=SIZE) as pilot:
        await choose(pilot, "10A", "Sari Wulandari")
        await wait_for(pilot, "Pernah belajar di Pandu")
        await choose(pilot, "Sari", "Ya, itu milikku")
        await wait_for(pilot, "Ulang hari ini 1 soal")
        await choose(pilot, "Profil dan tampilan")
        settings = await wait_for(pilot, "PIN tidak ada")
        assert "Hapus" not in settings and "Ganti nama" not in settings
        await choose(pilot, "PIN")
        await wait_for(pilot, "Ketik sekali lagi")
        await press(pilot, *"2580", "enter", *"2580")
        assert "2580" not in await wait_for(pilot, "••••")
        await press(pilot, "enter")
        await wait_for(pilot, "PIN dipakai")
        await press(pilot, "escape")
        await choose(pilot, "Ganti siswa", "10A", "Sari Wulandari")
        await wait_for(pilot, "Ketik PIN-mu")
        await press(pilot, *"1111", "enter")
        await wait_for(pilot, "PIN salah")
        await press(pilot, *"2580", "enter")
        await wait_for(pilot, "Ulang hari ini 1 soal")


def as_budi(*lines):
    typed = io.StringIO("\n".join(["2", "1", *lines]) + "\n")
    run_plain(seat(FORCE)[0], typed, said := io.StringIO())
    return said.getvalue()


def test_in_plain_a_claim_is_offered_once_and_a_pin_is_asked_for():
    first = as_budi("1")
    assert "Pernah belajar di Pandu" in first
    settings = re.search(r"(\d+)\. Profil dan tampilan", first)[1]
    second = as_budi(settings, "3", "2580", "2581", "2580", "2580")
    assert "Pernah belajar" not in second
    assert "Jangan pakai PIN ponsel" in second and "tidak sama" in second
    before, _, after = as_budi("1111", "2580").partition("PIN salah")
    assert "Mau belajar" not in before and "Halo, Budi! Mau belajar" in after
    assert len(Roster(Log()).profiles()) == 3
