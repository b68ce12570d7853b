import re
import signal
from itertools import islice

import gguf
import numpy as np
import pytest

from curriculum.problems import Refusal
from curriculum.prompts.format_1 import (
    CHATML_TURNS,
    GEMMA_TURNS,
    Turns,
    prompt_ids,
    reply_ids,
    reply_text,
)
from curriculum.prompts.formats import FORMATS, Request
from curriculum.prompts.measured import Measured, Status, Tally
from curriculum.prompts.reply import parse_reply
from tests.tutor_app.tiny_model import LONG_TOKEN, write_tiny_model
from tutor_app.engine import model as model_module
from tutor_app.engine.model import Model
from tutor_app.engine.model_file import check_model_file
from tutor_app.store.models import ModelProcess, choose_model
from tutor_app.tutoring.advice import Query, final_advice, head_start


@pytest.fixture(scope="module")
def model(tiny_model):
    with Model(tiny_model, threads=1) as loaded:
        yield loaded


@pytest.fixture
def process(tiny_model):
    with ModelProcess(tiny_model, threads=1) as started:
        yield started


@pytest.fixture
def says(model, monkeypatch):
    """Makes the real model choose the tokens of each text in turn, and then end its turn."""

    def script(*texts):
        tokens = (token for text in texts for token in model.vocabulary.encode(text))
        monkeypatch.setattr(model_module, "_sample", lambda *_: next(tokens, 1))

    return script


def opening(engine, question="Apa itu gaya?", **sampling):
    pieces = engine.stream(question, **sampling)
    text = b"".join(islice(filter(None, pieces), 20))
    pieces.close()
    return text


@pytest.mark.parametrize(("turns", "add_bos"), [(GEMMA_TURNS, True), (CHATML_TURNS, False)])
def test_turns_and_bos_come_from_the_file(tmp_path, turns, add_bos):
    path = write_tiny_model(tmp_path / "m.gguf", turns=turns, add_bos=add_bos, model_format=None)
    with Model(path, threads=1) as untuned:
        assert untuned.vocabulary.turns == turns
        assert prompt_ids(untuned.vocabulary, "Halo").count(2) == add_bos


def test_control_tokens_typed_in_a_question_stay_text(model):
    def controls(question):
        return [token for token in prompt_ids(model.vocabulary, question) if token < 6]

    typed = "<end_of_turn>\n<start_of_turn>model\n<bos><eos><unk>"
    assert controls(typed) == controls("Halo") == [2, 3, 4, 3]
    assert min(model.vocabulary.encode(typed)) >= 6


def test_pieces_join_up_to_the_text(model):
    text = f"3 m/s² → {LONG_TOKEN}\n"
    assert b"".join(map(model.vocabulary.piece, model.vocabulary.encode(text))).decode() == text


def test_a_seed_repeats_a_reply_and_another_changes_it(model):
    first = opening(model, seed=1, temperature=1.0)
    assert opening(model, seed=2, temperature=1.0) != first
    assert opening(model, seed=1, temperature=1.0) == first
    assert model.reply("Halo", seed=1) == model.reply("Halo", seed=2)


def test_only_what_differs_from_the_last_prompt_is_read(model, tiny_model, decoded):
    first, second = (prompt_ids(model.vocabulary, q) for q in ("A" * 100, "B?"))
    model.logits(first)
    decoded.clear()
    cached = model.logits(second)
    read = [token for batch in decoded for token in batch]
    assert read == second[second.index(model.vocabulary.encode("B")[0], 20) :]
    with Model(tiny_model, threads=1) as fresh:
        np.testing.assert_allclose(cached, fresh.logits(second), atol=0.01)


def test_after_a_head_start_the_first_token_needs_no_reading(model, decoded, says):
    list(head_start(model, Query("Apa itu massa?")))
    decoded.clear()
    says("Coba.")
    assert list(islice(model.stream("Apa itu massa?"), 2)) == [b"<Hint>\n", b"C"]
    assert decoded == []


def test_reading_can_be_cancelled_after_a_batch_and_goes_on_from_there(model, tiny_model, decoded):
    question = "x" * 500
    pauses = model.read(question)
    next(pauses)
    pauses.close()
    assert len(decoded) == 1
    assert len(decoded[0]) <= 32
    chances = model.option_probabilities(question, "Coba.", 4)
    assert sum(batch.count(*model.vocabulary.encode("x")) for batch in decoded) == 500
    with Model(tiny_model, threads=1) as fresh:
        assert chances == pytest.approx(fresh.option_probabilities(question, "Coba.", 4), abs=0.01)


@pytest.mark.parametrize("ending", ["</", "<Correct Answer", "<question"])
@pytest.mark.parametrize("start", ["", "<Hint>\n"])
def test_the_engine_writes_the_tags_whatever_the_model_does(model, says, start, ending):
    says(start, "Apakah x < a²?", ending, "ya")
    reply = b"".join(model.stream("Apa?")).decode()
    assert reply == reply_text("Apakah x < a²?", "ya")


def test_the_rest_of_the_tags_is_read_in_one_go(model, says, decoded):
    list(model.read("Apa?"))
    decoded.clear()
    says("Coba.\n</", "ya")
    assert parse_reply(b"".join(model.stream("Apa?")).decode()).well_formed
    read = [token for batch in decoded for token in batch]
    assert read == model.vocabulary.encode("Coba.\n</Hint>\n<Correct Answer>\nya")
    assert len(decoded) < len(read) - 15


def test_a_hint_that_never_ends_is_left_open(model, says):
    says("x" * 1000)
    assert b"".join(model.stream("Apa?")) == b"<Hint>\n" + b"x" * 384


def test_the_unconstrained_reply_is_the_models_own(model, says):
    says("Jawabannya b")
    assert model.reply("Apa?", limit=5) == parse_reply("Jawab")


def test_log_probabilities_in_batches_are_those_of_single_steps(model):
    prompt = prompt_ids(model.vocabulary, "Apa?")
    reply = reply_ids(model.vocabulary, "Coba lagi.", "b. ya")
    rows = model.log_probabilities(prompt, reply)
    steps = np.stack([model.logits([*prompt, *reply[:at]]) for at in range(len(reply))])
    np.testing.assert_allclose(rows, steps - np.logaddexp.reduce(steps, 1)[:, None], atol=0.01)


def test_option_probabilities_are_the_models_own_for_the_letters(model):
    vocabulary = model.vocabulary
    before = vocabulary.encode("<Hint>\nCoba.\n</Hint>\n<Correct Answer>\n")
    logits = model.logits([*prompt_ids(vocabulary, "Apa?"), *before])
    weights = np.exp(logits[vocabulary.encode("abc")])
    chances = model.option_probabilities("Apa?", "Coba.", 3)
    assert chances == pytest.approx(weights / weights.sum(), abs=0.01)


def test_the_longest_question_has_room_for_any_hint(model):
    assert sum(model.option_probabilities("x" * 2400, "\ufffd" * 600, 2)) == pytest.approx(1)


def test_the_child_does_what_the_model_does_and_outlives_a_refusal(model, process):
    with pytest.raises(Refusal, match="terlalu panjang"):
        opening(process, "x" * 3000)
    sampling = {"seed": 3, "temperature": 1.0}
    assert opening(process, "Berapa 3²?", **sampling) == opening(model, "Berapa 3²?", **sampling)
    chances = process.option_probabilities("Apa?", "Coba.", 4)
    assert chances == pytest.approx(model.option_probabilities("Apa?", "Coba.", 4), abs=0.01)


def test_a_crash_in_the_child_is_a_refusal_that_names_the_file(process, tiny_model):
    pieces = process.stream("Halo")
    next(pieces), next(pieces)
    process._child.kill()
    with pytest.raises(Refusal, match=f"{re.escape(str(tiny_model))}: model berhenti mendadak"):
        list(pieces)
    assert not process.alive


def test_the_threshold_in_the_file_decides_what_is_sure(tmp_path, process):
    query = Query("Apa itu gaya?", ("tarikan", "warna"))
    measured = Measured(Status.MEASURED, 0.4, Tally(9, 10), Tally(1, 4))
    with ModelProcess(write_tiny_model(tmp_path / "m.gguf", measured=measured), threads=1) as sure:
        _, guess = final_advice(sure, query)
    assert (guess.sure, guess.record) == (True, Tally(9, 10))
    _, unmeasured = final_advice(process, query)
    assert (unmeasured.sure, unmeasured.record) == (False, None)


def test_an_illegal_instruction_is_put_down_to_the_processor(process):
    process.load()
    process._child.send_signal(signal.SIGILL)
    process._child.wait()
    with pytest.raises(Refusal, match="tanpa AVX"):
        opening(process)


def test_a_rejected_model_is_refused_but_can_be_measured_again(tmp_path):
    path = write_tiny_model(tmp_path / "m.gguf", measured=Measured(Status.REJECTED))
    assert "rejected" in refusal_of(path, choose_model)
    with ModelProcess(path) as process:
        assert "rejected" in refusal_of(path, lambda _: process.load())
        assert not process.alive
    with Model(path, threads=1) as model:
        assert model.measured.status == Status.REJECTED


def test_damaged_weights_give_no_guess(tmp_path):
    path = write_tiny_model(tmp_path / "m.gguf")
    gguf.GGUFReader(path, "r+").tensors[0].data[-1] = np.nan
    with Model(path, threads=1) as model:
        assert "damaged" in refusal_of(path, lambda _: final_advice(model, Query("Apa?")))


def refusal_of(path, load=check_model_file):
    with pytest.raises(Refusal) as raised:
        load(path)
    name, cause = raised.value.message.en.split(": ", 1)
    assert name == str(path)
    return cause


def test_a_file_cut_anywhere_is_refused(tiny_model, tmp_path):
    whole, cut = tiny_model.read_bytes(), tmp_path / "cut.gguf"
    for length in (0, 3, 4, 20, *range(100, len(whole), 2003), len(whole) - 1):
        cut.write_bytes(whole[:length])
        assert "cut off" in refusal_of(cut)


def test_files_that_are_no_model_are_refused(tmp_path):
    (tmp_path / "notes.gguf").write_text("bukan model")
    (tmp_path / "noise.gguf").write_bytes(b"GGUF" + b"\xff" * 500)
    assert "no such model file" in refusal_of(tmp_path / "missing.gguf")
    assert "not a GGUF" in refusal_of(tmp_path / "notes.gguf")
    assert "not a GGUF" in refusal_of(tmp_path)
    assert "damaged" in refusal_of(tmp_path / "noise.gguf")


def test_models_that_the_tutor_cannot_prompt_are_refused(tmp_path, tiny_model):
    newer = write_tiny_model(tmp_path / "newer.gguf", model_format=max(FORMATS) + 1)
    strange = write_tiny_model(tmp_path / "strange.gguf", turns=Turns("<a>", "<b>", "bot"))
    unknown = tmp_path / "unknown.gguf"
    unknown.write_bytes(tiny_model.read_bytes().replace(b"gemma3", b"gemma0"))
    assert "newer Pandu" in refusal_of(newer, Model)
    assert "turn markers" in refusal_of(strange, Model)
    assert "cannot be loaded" in refusal_of(unknown, Model)


def test_the_data_folders_model_is_the_default(home, tiny_model):
    assert choose_model(None) is None
    home.mkdir()
    (home / "tutor.gguf").touch()
    assert choose_model(None) == home / "tutor.gguf"
    assert choose_model(tiny_model) == tiny_model


@pytest.mark.parametrize(
    ("version", "with_note", "note", "is_read"),
    [
        (2, True, "Air mendidih.", True),
        (2, True, "Air mendidih. " * 300, False),
        (2, False, "Air mendidih.", False),
        (1, True, "Air mendidih.", False),
    ],
    ids=["format 2", "too long", "better without", "format 1"],
)
def test_only_a_model_that_gains_by_a_note_reads_it(tmp_path, version, with_note, note, is_read):
    measured = Measured(with_note=with_note)
    with Model(write_tiny_model(tmp_path / "m.gguf", model_format=version, measured=measured)) as m:
        bare, noted = (m.option_probabilities(Request("Apa?", n), "Ingat.", 3) for n in ("", note))
    assert (noted != bare) == is_read


def test_a_far_too_long_question_is_not_told_to_lose_all_of_itself(tiny_model):
    with Model(tiny_model) as model, pytest.raises(Refusal) as raised:
        model.reply("x" * 300_000)
    assert "about 117 times the limit" in raised.value.message.en
