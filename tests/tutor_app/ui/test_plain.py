import io
import os
from dataclasses import replace
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from curriculum.prompts.format_1 import reply_text
from tests.curriculum.rich import OPEN
from tests.tutor_app.scripted import CAPITAL, FORCE, GOOD_HINT, GOOD_REPLY, ScriptedEngine
from tests.tutor_app.studying import MEASURED, seat, sums
from tutor_app.ui.plain import run_plain

HOME, CHAPTER = ["2"], ["2", "3", "1"]
SHORT = replace(CAPITAL, topic="ips")


def talk(items, *lines, engine=None, notes=()):
    classroom, _ = seat(*items, engine=engine, notes=notes)
    run_plain(classroom, io.StringIO("\n".join(lines) + "\n"), said := io.StringIO())
    return said.getvalue()


def in_order(said, *texts):
    for text in texts:
        assert text in said
        said = said.partition(text)[2]
    return True


def test_practice_goes_try_hint_answer_and_a_missed_question_returns():
    said = talk([SHORT], *CHAPTER, "1", "/j", "p", "/g", "3", "/j", "", " AMBON ", "", "3", "/k")
    assert in_order(
        said,
        "Coba jawab dulu",
        "× Belum tepat",
        f"Petunjuk dari paket soal:\n{SHORT.hint}",
        "Laporanmu disimpan",
        "kunci paket soal:\nAmbon",
        "Soal 2/2",
        "√ Benar!",
        "1  + benar dengan bantuan",
        "(sudah bisa 100%)",
    )


def test_half_a_percent_goes_up_as_in_a_mark():
    items = [replace(item, options=(), key="benar") for item in sums(8)]
    said = talk(items, *CHAPTER, "1", "benar", "", *["/l"] * 7, "3", "/k")
    assert in_order(said, "13%, naik dari 0%", "(sudah bisa 13%)", " 13%)")


def test_an_essay_is_taken_after_the_reply_to_a_child_in_trouble_and_is_not_stored(home):
    said = talk([OPEN], *CHAPTER, "1", "aku dipukul ayahku", "1", "")
    assert in_order(said, "bukan salahmu", "tulisanmu masih ada", "Tulis ulang", OPEN.answer)
    assert not any(b"dipukul" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_a_quiz_says_nothing_until_its_end_and_then_goes_over_the_mistake():
    said = talk([SHORT], *CHAPTER, "2", "/p", "Tual", "1", "Ambon", "")
    assert in_order(said, "Nilaimu 0/1", "Jawabanmu di kuis: Tual", SHORT.hint, "sudah dibahas")
    assert "tepat" not in said.partition("Nilaimu")[0]


def test_a_close_match_is_confirmed_and_another_question_goes_to_the_model():
    typed = FORCE.question.replace("balok", "blaok"), "."
    engine = ScriptedEngine(GOOD_REPLY, measured=MEASURED)
    said = talk([FORCE], *HOME, "2", *typed, "2", "b", "j", "/k", "3", "/k", engine=engine)
    assert in_order(
        said, "Apakah ini soal", FORCE.question, "tidak yakin", GOOD_HINT, "31 dari 100 kali"
    )


def test_profiles_are_made_and_deleted():
    said = talk([], "1", "Sari", "10", "Budi\x1b[2J", "7", "3", "5", "2", "?")
    assert in_order(said, "Sudah ada Sari", "Halo, Budi�[2J!", "sudah dihapus", "garis miring")
    assert "Budi" not in said.partition("sudah dihapus")[2]


starts = st.sampled_from(
    [[*CHAPTER, "1"], [*HOME, "2", SHORT.stem, "."], [*HOME, "2", "Kota Pattimura?", "."]]
)
typing = st.sampled_from(["/p", "/j", "/l", "/g", "/s", "/k", "", "1", "2", "Tual", "Palu"])


@settings(max_examples=40)
@given(starts, st.lists(typing, min_size=5, max_size=12), st.booleans())
def test_whatever_is_typed_no_question_shows_its_answer_before_a_hint(
    tmp_path_factory, start, lines, has_model
):
    engine = ScriptedEngine(reply_text("Pikirkan kotanya.", "Ambon")) if has_model else None
    with patch.dict(os.environ, PANDU_HOME=str(tmp_path_factory.mktemp("home"))):
        said = talk([SHORT], *start, *lines, engine=engine)
    for lesson in said.split(SHORT.stem):
        before, answer, _ = lesson.partition("Ambon")
        assert not answer or "Petunjuk dari" in before or "Saran belajar" in before
