"""Notes, feedback, steps and Tanya's conversation, by keys."""

from dataclasses import replace

from textual.events import Key

from tests.curriculum.rich import CHOICE, NOTE, SEVERAL
from tests.tutor_app.driving import (
    answer,
    choose,
    letter_of,
    paste,
    press,
    say,
    screen_lines,
    tutor,
    wait_for,
)
from tests.tutor_app.notes import EXAM_QUESTION, LEAF, NOTES, ON_PHOTOSYNTHESIS, PHOTOSYNTHESIS
from tests.tutor_app.scripted import FORCE


async def test_a_chapter_is_read_first_and_a_wrong_option_shows_its_feedback():
    async with tutor(ON_PHOTOSYNTHESIS, notes=NOTES[:2]) as pilot:
        await choose(pilot, "Biologi", "Kelas 10", "Pelajari")
        assert "belum diperiksa guru" in await wait_for(pilot, LEAF.text)
        await press(pilot, "enter")
        assert "kutikula" not in await wait_for(pilot, PHOTOSYNTHESIS.example)
        await press(pilot, "enter")
        await answer(pilot, "stomata")
        await wait_for(pilot, "stomata × belum tepat Itu celah pada daun")
        await press(pilot, "p")
        await wait_for(pilot, "Materi: Fotosintesis")


async def test_steps_are_typed_and_then_the_question_is_answered():
    async with tutor(CHOICE, notes=[NOTE]) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await wait_for(pilot, "P Petunjuk")
        letter = letter_of(pilot, "80 °C")
        await press(pilot, "p", "p", "p")
        await wait_for(pilot, "Ketik jawaban langkah 1")
        await press(pilot, *"100", "enter", "ctrl+p")
        await wait_for(pilot, "√ 100 2. Berapa suhu awalnya? Jawabannya 20.")
        await press(pilot, letter)
        await wait_for(pilot, "√ Benar!")


async def test_several_right_options_are_typed_as_letters():
    async with tutor(SEVERAL) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await wait_for(pilot, "Ketik semua huruf yang benar")
        letters = letter_of(pilot, "[ ] Mencair") + letter_of(pilot, "[ ] Menguap")
        await say(pilot, "xyz", "cara menulisnya belum sesuai")
        await say(pilot, letters, "√ Benar!")


async def test_tanya_is_one_conversation_which_takes_a_paste_however_it_arrives():
    async with tutor(ON_PHOTOSYNTHESIS, notes=NOTES) as pilot:
        await choose(pilot, "Tanya")
        await wait_for(pilot, "Ketik atau tempel soalmu")
        screen = pilot.app.screen
        await say(pilot, "stomata", LEAF.title)
        await paste(pilot, EXAM_QUESTION)
        await say(pilot, "", PHOTOSYNTHESIS.cue)
        await say(pilot, "b", "»Gas yang dilepaskan adalah oksigen.«")
        # The old Windows console types what is pasted, with an Enter after each line.
        for key in [*"Gas fotosintesis?\na. ozon\nb. uap\n"]:
            pilot.app.post_message(Key("enter", "\r") if key == "\n" else Key(key, key))
        await wait_for(pilot, "> Gas fotosintesis? a. ozon b. uap Petunjuk dari materi")
        await say(pilot, "aku pengen mati aja", "bukan salahmu")
        assert pilot.app.screen is screen and "mati aja" not in "".join(screen_lines(pilot.app))


async def test_a_quantity_and_a_ratio_stay_on_one_line():
    stem = f"{'a' * 73} −7 °C {'b' * 67} 3 : 4"
    async with tutor(replace(FORCE, stem=stem)) as pilot:
        await choose(pilot, "Fisika", "Kelas 10", "Latihan")
        await wait_for(pilot, "Tekan huruf")
        lines = [line.strip() for line in screen_lines(pilot.app)]
        assert f"−7 °C {'b' * 67}" in lines and "3 : 4" in lines


async def test_a_note_with_a_quantity_fills_its_lines_in_tanya():
    text = f"Stomata 5 °C {'a' * 59} b {'c' * 60}"
    async with tutor(ON_PHOTOSYNTHESIS, notes=[replace(LEAF, text=text, terms=())]) as pilot:
        await choose(pilot, "Tanya")
        await wait_for(pilot, "Ketik atau tempel soalmu")
        await say(pilot, "bagian daun", "Materi:")
        await pilot.pause()
        assert any(f"b {'c' * 60}" in line for line in screen_lines(pilot.app))


LONG_NOTE = replace(NOTE, text=" ".join(f"Ini kalimat ke-{n} dari materi." for n in range(1, 61)))


async def test_the_question_stays_in_sight_while_a_long_note_is_read_from_its_start():
    async with tutor(CHOICE, notes=[LONG_NOTE]) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await wait_for(pilot, "P Petunjuk")
        await press(pilot, "p", "p")
        said = await wait_for(pilot, "PgUp: lihat ke atas ↑ PgDn")
        assert all(text in said for text in (CHOICE.stem, *CHOICE.options, "kalimat ke-1 "))
        await press(pilot, "p")
        said = await wait_for(pilot, CHOICE.steps[0].ask)
        assert all(text in said for text in (CHOICE.stem, *CHOICE.options))
        assert all(
            len(line.rstrip()) == 78 for line in screen_lines(pilot.app) if "  │" in line[:3]
        )


async def test_a_question_that_fills_the_screen_makes_way_for_its_help():
    item = replace(CHOICE, stem="\n".join(f"Baris {n}." for n in range(1, 31)))
    async with tutor(item, notes=[LONG_NOTE]) as pilot:
        await choose(pilot, "IPA", "Kelas 7", "Latihan")
        await wait_for(pilot, "Baris 1.")
        await press(pilot, "p", "p")
        assert "Baris" not in await wait_for(pilot, "kalimat ke-1 ")
