"""Practice, review and the quiz, by keys."""

import shutil
from dataclasses import replace

from PIL import Image

from curriculum.prompts.format_1 import reply_text
from tests.tutor_app.driving import (
    answer,
    ask,
    choose,
    letter_of,
    paste,
    practise,
    press,
    screen_lines,
    tutor,
    wait_for,
    wait_for_model,
)
from tests.tutor_app.scripted import CAPITAL, FORCE, GOOD_HINT, GOOD_REPLY, ScriptedEngine
from tests.tutor_app.studying import sums
from tests.tutor_app.ui.test_pictures import uri_of
from tutor_app.progress.log import Log
from tutor_app.ui import pictures

KEY_CARD = "Jawaban dari kunci paket soal"


async def test_each_wrong_try_brings_the_next_step_of_help():
    item = replace(FORCE, options=(*FORCE.options, "48 m/s²"))
    async with tutor(item, engine=ScriptedEngine(GOOD_REPLY, favourite="3 m/s²")) as pilot:
        assert FORCE.hint not in await practise(pilot)
        await press(pilot, "j")
        await wait_for(pilot, "Coba jawab dulu")
        await answer(pilot, "8 m/s²")
        shown = await wait_for(pilot, f"Petunjuk dari paket soal {FORCE.hint}")
        assert "8 m/s² × belum tepat" in shown
        assert GOOD_HINT not in shown
        await answer(pilot, "16 m/s²")
        await wait_for(pilot, f"model AI (bisa keliru) {GOOD_HINT}")
        await wait_for_model(pilot)
        await answer(pilot, "48 m/s²")
        assert KEY_CARD not in await wait_for(pilot, "0,33 m/s² × dicoret")
        await press(pilot, "j")
        shown = await wait_for(pilot, f"3 m/s² {FORCE.explanation}")
        assert FORCE.reasoning not in shown


async def test_a_missed_question_returns_in_the_round_and_in_the_review():
    async with tutor(*sums(2, family="sums")) as pilot:
        first = "1 + 1" in await practise(pilot)
        await answer(pilot, "salah satu", "benar")
        await wait_for(pilot, "√ Benar!")
        await press(pilot, "enter")
        assert ("2 + 2" in await wait_for(pilot, "Soal 2/2")) == first
        await press(pilot, "L")
        await wait_for(pilot, "1 × perlu diulang")
        await press(pilot, "escape", "escape", "escape")
        assert "Lanjutkan: Fisika" in await wait_for(pilot, "Ulang hari ini 1 soal")
        await choose(pilot, "Ulang hari ini")
        await answer(pilot, "benar")
        await wait_for(pilot, "√ Benar!")
        await press(pilot, "enter")
        await choose(pilot, "Selesai")
        await wait_for(pilot, "Ulang hari ini tidak ada")
        await choose(pilot, "Lanjutkan")
        await wait_for(pilot, "Tekan huruf jawabanmu")


async def test_a_quiz_gives_no_help_decides_mastery_and_ends_with_the_mistakes():
    async with tutor(*sums(10)) as pilot:
        await practise(pilot, how="Kuis bab")
        for number, option in enumerate(["salah satu", *["benar"] * 9], start=1):
            await wait_for(pilot, f"Soal {number}/10")
            if number == 1:
                await press(pilot, "enter", "p", "j", "l")
            await answer(pilot, option)
            shown = await wait_for(pilot, f"{option} < pilihanmu")
            assert not {"Petunjuk", "×", "√"} & set(shown.split())
            await press(pilot, "enter")
        await wait_for(pilot, "Nilaimu 9/10. Bab ini sudah kamu kuasai")
        await choose(pilot, "Berapa")
        assert KEY_CARD not in await wait_for(pilot, "Hitung dengan jari")
        await answer(pilot, "benar")
        await wait_for(pilot, KEY_CARD)
        await press(pilot, "enter")
        await wait_for(pilot, "sudah dibahas")
        await press(pilot, "escape", "escape")
        await wait_for(pilot, "√ dikuasai")
        await press(pilot, "escape")
        await wait_for(pilot, "1/1 bab dikuasai")


async def test_a_short_answer_is_typed_and_one_key_tells_the_teacher():
    async with tutor(CAPITAL) as pilot:
        await choose(pilot, "Lain-lain", "Semua soal", "Pilih soal sendiri", "Apa ibu kota")
        await wait_for(pilot, "Ctrl+P Petunjuk")
        await press(pilot, "ctrl+p", *"palu", "enter")
        assert "Ambon" not in await wait_for(pilot, "Jawabanmu: palu × belum tepat")
        await press(pilot, "ctrl+g")
        await choose(pilot, "Petunjuknya tidak jelas")
        await wait_for(pilot, "Laporanmu disimpan")
        await paste(pilot, "ambon")
        await press(pilot, "enter")
        await wait_for(pilot, f"{KEY_CARD} Ambon")
    [flag] = Log().of_kinds(["flag"])
    hints = [{"source": "pack", "text": CAPITAL.hint}]
    assert flag.item_id == CAPITAL.id
    assert flag.details == {"part": "hint", "fault": "unclear", "hints": hints}


async def test_the_mouse_does_all_that_the_keys_do():
    async def click(text):
        await wait_for(pilot, text)
        [(y, line), *_] = ((y, s) for y, s in enumerate(screen_lines(pilot.app)) if text in s)
        await pilot.click(offset=(line.index(text), y))

    async with tutor(FORCE) as pilot:
        for text in ("Fisika", "Kelas 10", "Latihan", "P Petunjuk", "16 m/s²"):
            await click(text)
        assert FORCE.hint in await wait_for(pilot, "16 m/s² × belum tepat")


async def test_markup_tags_and_escapes_are_shown_as_text():
    nasty, visible = "[b]x[/i] <eos> \x1b[2J", "[b]x[/i] <eos> �[2J"
    fields = dict.fromkeys(("stem", "hint", "chapter", "explanation"), nasty)
    item = replace(FORCE, options=(nasty, "lain"), key=0, **fields)
    reply = reply_text("Lihat [@click=go.up]ini[/] \x1b]0;a\x07.", "a.")
    async with tutor(item, engine=ScriptedEngine(reply)) as pilot:
        await practise(pilot)
        await press(pilot, "p", letter_of(pilot, visible))
        assert (await wait_for(pilot, KEY_CARD)).count(visible) == 6
        await press(pilot, "escape", "escape")
        assert visible in await wait_for(pilot, "Pilih bab")
        await press(pilot, "escape")
        question = f"<Hint> {nasty} click go up\na. satu\nb. dua\nc. tiga"
        assert "<Hint> " + visible in await ask(pilot, question)
        await wait_for(pilot, "Lihat [@click=go.up]ini[/] �]0;a�.")
        await press(pilot, "escape")
        assert f"> <Hint> {visible}" in await wait_for(pilot, "Baris baru")


async def test_a_long_passage_scrolls_and_a_picture_shows_and_opens(monkeypatch):
    passage, opened = "\n".join(f"Baris {number}." for number in range(25)), []
    picture = uri_of(Image.new("RGB", (20, 12), "red"))
    monkeypatch.setattr(pictures, "launch", opened.append)
    monkeypatch.delenv("NO_COLOR", raising=False)
    async with tutor(replace(FORCE, stem=passage, images=(picture,))) as pilot:
        await practise(pilot)
        assert "Baris 0." in await wait_for(pilot, "masih ada lanjutannya")
        await wait_for_model(pilot)
        await press(pilot, "pagedown", "pagedown", "o")
        await wait_for(pilot, "▀" * 20)
        assert "F1 Panduan" in await wait_for(pilot, "Gambar dibuka")
    assert len(opened) == 1


async def test_a_line_of_writing_is_not_smeared_and_the_key_that_opens_it_is_named(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    async with tutor(replace(FORCE, images=(uri_of(Image.new("L", (600, 48))),))) as pilot:
        await practise(pilot)
        assert "▀" * 20 not in await wait_for(pilot, "Tekan Ctrl+O untuk membuka gambarnya")


async def test_progress_that_cannot_be_saved_is_said_and_the_lesson_goes_on(home):
    async with tutor(FORCE) as pilot:
        await practise(pilot)
        shutil.rmtree(home)
        home.touch()
        await answer(pilot, "3 m/s²")
        assert "tidak dapat disimpan" in await wait_for(pilot, "√ Benar!")
