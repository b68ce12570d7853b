import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curriculum.prompts.format_1 import reply_text
from curriculum.starter import starter_bank
from tests.tutor_app.scripted import CAPITAL, FORCE, GOOD_HINT, GOOD_REPLY, ScriptedEngine
from tutor_app.tutoring.advice import Hint, Query, Source, advise, final_advice, study_prompt
from tutor_app.tutoring.guessing import Guess

TYPED = Query(FORCE.stem, FORCE.options)
KEYED = Query(FORCE.stem, FORCE.options, FORCE.key)
OPEN = Query(CAPITAL.stem)
OPEN_KEYED = Query(CAPITAL.stem, key=CAPITAL.key)
FIRST_SENTENCE = "Tulis dulu besaran yang diketahui."
LEAKS = st.sampled_from(
    ["Hasilnya 3 m/s².", "Hasilnya 16 m/s².", "Jawabannya adalah b.", "Jadi 3 m/s²"]
)


def run(query, *replies, favourite=FORCE.answer, step=3):
    """Every hint of the model's that would have been on the screen, and the result."""
    steps = list(advise(ScriptedEngine(*replies, step=step, favourite=favourite), query))
    hints = [step.hint for step in steps if step.hint and step.hint.source == Source.MODEL]
    return list(dict.fromkeys(hint.text for hint in hints)), steps[-1]


def test_a_hint_grows_by_sentences_and_the_guess_follows_the_probabilities():
    shown, result = run(TYPED, GOOD_REPLY)
    assert shown == [FIRST_SENTENCE, GOOD_HINT]
    assert result.hint == Hint(GOOD_HINT, Source.MODEL, unsure=True)
    assert result.guess == Guess("b. 3 m/s²", pytest.approx(0.7), choice=1)


def test_the_whole_hint_comes_before_the_work_on_the_guess():
    first = next(step for step in advise(ScriptedEngine(GOOD_REPLY), TYPED) if step.hint_done)
    assert (first.hint.text, first.guess) == (GOOD_HINT, None)


@pytest.mark.parametrize("query", [TYPED, KEYED])
def test_the_text_of_an_option_is_never_decoded(query):
    engine = ScriptedEngine(GOOD_REPLY, step=1)
    final_advice(engine, query)
    assert b"Correct" not in engine.sent


@given(LEAKS | st.just("b. 3 m/s²"), st.integers(1, 40))
def test_a_sentence_that_names_any_option_is_held_back(leak, step):
    reply = reply_text(f"{FIRST_SENTENCE}\n{leak} Mudah, bukan?", "b. 3 m/s²")
    assert run(TYPED, reply, step=step)[0] == [FIRST_SENTENCE]


@given(LEAKS, st.integers(1, 40))
def test_beside_a_key_a_hint_that_leaks_is_dropped_whole_and_retried(leak, step):
    reply = reply_text(f"Ingat hukum kedua. {leak}", "b. 3 m/s²")
    shown, result = run(KEYED, reply, GOOD_REPLY, step=step)
    assert shown == [GOOD_HINT]
    assert (result.hint, result.guess) == (Hint(GOOD_HINT, Source.MODEL, unsure=False), None)


def test_a_hint_that_came_with_another_guess_than_the_key_is_never_shown():
    shown, result = run(KEYED, GOOD_REPLY, favourite="8 m/s²")
    assert (shown, result.hint, result.guess) == ([], study_prompt(), None)
    replies = reply_text("Ingat Kepulauan Kei.", "Tual"), reply_text("Lihat peta.", "ambon")
    assert run(OPEN_KEYED, *replies)[0] == ["Lihat peta."]


def test_without_options_the_hint_waits_for_the_models_own_answer():
    shown, result = run(OPEN, reply_text("Lihat peta. Pikirkan kota Ambon.", "Ambon"))
    assert (shown, result.hint, result.guess) == ([], study_prompt(), Guess("Ambon"))
    assert run(OPEN, "<Hint>Pikirkan kota Ambon. Lalu")[0] == []
    assert run(OPEN, reply_text("Lihat peta.", "Ambon"))[0] == ["Lihat peta."]


def test_a_hint_cut_off_in_mid_sentence_loses_that_sentence():
    assert run(TYPED, f"<Hint>{FIRST_SENTENCE} Hasilnya 1")[0] == [FIRST_SENTENCE]
    assert run(KEYED, f"<Hint>{FIRST_SENTENCE} Hasilnya 1")[0] == []


def test_a_second_attempt_is_made_and_its_guess_goes_with_its_hint():
    shown, result = run(OPEN, reply_text("Kota Tual.", "Tual"), reply_text("Lihat peta.", "Ambon"))
    assert (shown, result.guess.text) == (["Lihat peta."], "Ambon")


@pytest.mark.parametrize("loop", [f" {FIRST_SENTENCE}", " dan gaya", " ha", "a", " satu dua tiga,"])
def test_a_loop_is_cut_and_retried_unless_its_start_is_on_the_screen(loop):
    looping = f"<Hint>{FIRST_SENTENCE} {loop * 300}"
    engine = ScriptedEngine(looping)
    assert final_advice(engine, TYPED)[0].text == FIRST_SENTENCE
    assert len(engine.sent) < 150
    assert run(KEYED, looping, GOOD_REPLY)[0] == [GOOD_HINT]


def test_a_further_hint_is_sampled_and_does_not_repeat_the_teachers():
    repeat = reply_text(FORCE.hint.lower(), "b. 3 m/s²")
    engine = ScriptedEngine(repeat, GOOD_REPLY, favourite=FORCE.answer)
    assert final_advice(engine, replace(KEYED, shown=(FORCE.hint,)))[0].text == GOOD_HINT
    assert min(engine.temperatures) > 0


@pytest.mark.parametrize("query", [TYPED, KEYED, OPEN, OPEN_KEYED])
@pytest.mark.parametrize(
    "reply", ["", "b", "Percepatannya 3 m/s².", "<Hint>...</Hint>b", "<Hint>Co\ufffda.</Hint>b"]
)
def test_unusable_replies_end_in_the_study_prompt(query, reply):
    shown, result = run(query, reply)
    assert (shown, result.hint.source) == ([], Source.GENERAL)


def test_closing_the_advice_stops_the_model():
    engine = ScriptedEngine(GOOD_REPLY)
    steps = advise(engine, TYPED)
    next(steps)
    steps.close()
    assert engine.stream_ended.is_set()
    assert len(engine.sent) == engine.step


def test_good_hints_get_through():
    """The guards against loops and repeats must not take a real hint for one."""
    for item in starter_bank().items[::40]:
        # Whatever number a written hint brings, the model would have had to read.
        query = Query(item.stem, note=" ".join(re.findall(r"[\d.,⁰-⁹²³]+", item.hint)))
        _, result = run(query, reply_text(item.hint, "Zzz"), step=50)
        assert result.hint.text == item.hint


@pytest.mark.parametrize("query", [TYPED, KEYED, OPEN])
@pytest.mark.parametrize(
    "hint", ["<p>", "…<em>b", "<p>\n<br/></p>", '<div class="x">&nbsp;', "<p><em", "<unused12>"]
)
def test_a_hint_of_nothing_but_markup_is_never_shown(query, hint):
    shown, result = run(query, reply_text(hint, "Ambon"))
    assert (shown, result.hint) == ([], study_prompt())


@pytest.mark.parametrize(
    "hint",
    ["x < 12", "x<y", "x <y", "p<q & r>s", "p<q dan r>s", "F = m·a", "Gaya?", "Ingat tag <p>."],
)
def test_a_short_hint_or_one_with_signs_is_not_taken_for_markup(hint):
    assert run(KEYED, reply_text(hint, "b. 3 m/s²"))[0] == [hint]


@pytest.mark.parametrize("query", [TYPED, KEYED, OPEN])
@pytest.mark.parametrize(
    "hint",
    ["Tumpa sebab kota yang dijari.", "Hint", "Petunjuk.", "Kalikan 7 dengan 4.", "看看地图."],
)
def test_a_hint_with_a_word_or_number_from_nowhere_is_never_shown(query, hint):
    shown, result = run(query, reply_text(hint, "Ambon"))
    assert (shown, result.hint) == ([], study_prompt())


@pytest.mark.parametrize(
    "hint",
    [
        "Bagilah 12 dengan 4.",
        "Ingat cara kerja mitokondria.",
        "Which tense fits the sentence?",
        "Ingat percobaan Wiryosumarto pada 1.975 balok.",
    ],
)
def test_words_of_the_question_the_note_or_the_language_get_through(hint):
    query = replace(TYPED, note="Wiryosumarto menguji 1975 balok.")
    assert run(query, reply_text(hint, "b."))[0] == [hint]


def test_a_hint_ends_before_its_first_invented_sentence():
    reply = reply_text(f"{FIRST_SENTENCE} Ingat Wiryosumarto. Mudah, bukan?", "b.")
    assert run(TYPED, reply)[0] == [FIRST_SENTENCE]


def test_every_reading_of_the_question_has_its_note():
    engine, notes = ScriptedEngine(GOOD_REPLY), set()
    chances = engine.option_probabilities
    engine.option_probabilities = lambda asked, *rest: (
        notes.add(asked.note) or chances(asked, *rest)
    )
    for query in (TYPED, KEYED):
        final_advice(engine, replace(query, note="F = ma."))
    assert notes == {"F = ma."}
