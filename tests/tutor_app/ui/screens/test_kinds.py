"""Answers in several parts, open answers and the try-out, on the screens."""

from dataclasses import replace

import pytest
from textual.widgets import Input

from curriculum.items.answers import Several
from tests.curriculum.rich import MATCHING, OPEN, SEVERAL, STATEMENTS
from tests.tutor_app.driving import choose, press, say, screen_lines, tutor, wait_for
from tests.tutor_app.studying import sums
from tutor_app.progress import tryouts

pytestmark = pytest.mark.usefixtures("unshuffled")


@pytest.fixture
def unshuffled(monkeypatch):
    monkeypatch.setattr("curriculum.items.shuffle.may_shuffle", lambda item: False)


async def click(pilot, text, beside=""):
    await wait_for(pilot, text)
    await pilot.pause()
    lines = enumerate(screen_lines(pilot.app))
    row, line = next((row, line) for row, line in lines if text in line and beside in line)
    await pilot.click(offset=(line.index(text), row))


async def test_several_options_are_clicked_on_and_off_and_half_an_answer_brings_the_hint():
    more = ("Menyublim", "Mengkristal")
    item = replace(SEVERAL, options=SEVERAL.options + more, key=Several(frozenset({0, 5})))
    async with tutor(item) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        for text in ("Mencair", "Membeku", "Membeku", "Kirim jawaban"):
            await click(pilot, text)
        said = await wait_for(pilot, "Baru sebagian benar")
        assert item.hint in said and "kunci" not in said
        for text in ("Mengkristal", "Mencair", "Kirim jawaban"):
            await click(pilot, text)
        assert "f. [x] Mengkristal" in await wait_for(pilot, "√ Benar!")


async def test_each_statement_has_two_boxes_and_an_unfinished_answer_is_kept():
    async with tutor(STATEMENTS) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await click(pilot, "Salah", beside="Uap")
        await click(pilot, "Benar", beside="Embun")
        await say(pilot, "", "cara menulisnya belum sesuai")
        await wait_for(pilot, "[ ] Benar [x] Salah Uap")
        await click(pilot, "Benar", beside="Es itu")
        await say(pilot, "", "√ Benar!")


async def test_pairs_are_clicked_in_the_order_of_their_numbers():
    async with tutor(MATCHING) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        for text in ("Cair", "Gas", "Padat", "Gas"):
            await click(pilot, text)
        await wait_for(pilot, "a. [2] Gas b. [ ] Cair c. [1] Padat")
        await say(pilot, "", "√ Benar!")


async def test_an_open_answer_is_written_then_compared_and_rated():
    async with tutor(replace(OPEN, hint="Ingat udara malam.")) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await wait_for(pilot, "Ketik jawabanmu")
        assert OPEN.answer not in await say(pilot, "dingin", "Ingat udara malam.")
        assert "Jawabanmu: dingin" in await say(pilot, "", OPEN.answer)
        await click(pilot, "Sebagian")
        await wait_for(pilot, "Menurutmu: Sebagian.")
        await say(pilot, "", "1 - uraian, tanpa nilai")


async def test_an_essay_outlasts_the_reply_to_a_child_in_trouble_and_is_not_stored(home):
    essay = "aku dipukul ayahku"
    async with tutor(OPEN) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await wait_for(pilot, "Ketik jawabanmu")
        assert essay not in await say(pilot, essay, "bukan salahmu")
        await say(pilot, "", "Kirim jawaban")
        assert pilot.app.screen.query_one(Input).value == essay
        await say(pilot, "", f"Jawabanmu: {essay}")
    assert not any(b"dipukul" in file.read_bytes() for file in home.rglob("*") if file.is_file())


async def test_a_timed_tryout_ends_by_itself_with_what_to_study(monkeypatch):
    async with tutor(*sums(3)) as pilot:
        await choose(pilot, "Try-out", "Fisika", "Batas waktu", "Mulai")
        await wait_for(pilot, "Soal 1/3 · Try-out · sisa 6 menit")
        await press(pilot, "a", "enter")
        assert "Benar" not in await wait_for(pilot, "Soal 2/3")
        monkeypatch.setattr(tryouts.Timer, "seconds", 360)
        assert "Skormu 33 dari 100" in await wait_for(pilot, "Waktunya habis")
        await press(pilot, "enter")
        await wait_for(pilot, "Soal 1/2 · Fisika")
