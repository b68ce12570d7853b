"""What the engine has read, it does not read again: while typing, and between orders of options."""

import pytest

from curriculum.prompts.formats import Request
from tests.tutor_app.tiny_model import write_tiny_model
from tutor_app.engine.model import Model
from tutor_app.store.models import ModelProcess
from tutor_app.tutoring.guessing import guess_option
from tutor_app.tutoring.tanya import LONGEST_QUESTION, typed_so_far

QUESTION = "Apa satuan gaya dalam SI?\na. joule per detik\nb. newton"
NOTE = "Gaya adalah tarikan atau dorongan."


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write_tiny_model(tmp_path_factory.mktemp("format 2") / "m.gguf", model_format=2)


@pytest.fixture
def model(path):
    with Model(path, threads=1) as loaded:
        yield loaded


def text_of(model, batches):
    return b"".join(model.vocabulary.piece(token) for batch in batches for token in batch).decode()


def chances_afresh(path, request):
    with Model(path, threads=1) as fresh:
        return pytest.approx(fresh.option_probabilities(request, "Ingat.", 2), abs=0.002)


def type_into(engine, text):
    for end in range(len(text) + 1):
        if request := typed_so_far(text[:end]):
            list(engine.read(request))


def test_a_typed_question_is_read_once_and_enter_leaves_only_its_last_word(model, path, decoded):
    type_into(model, QUESTION)
    typing = text_of(model, decoded)
    list(model.read(Request(QUESTION, NOTE)))
    whole = text_of(model, decoded)
    assert whole.removeprefix(typing).startswith(" newton\n</Question>\n<Note>")
    assert whole.endswith(
        f"\n<Question>\n{QUESTION}\n</Question>\n<Note>\n{NOTE}\n</Note>\nmodel\n<Hint>\n"
    )
    chances = model.option_probabilities(Request(QUESTION, NOTE), "Ingat.", 2)
    assert chances == chances_afresh(path, Request(QUESTION, NOTE))


def test_words_that_were_deleted_and_typed_again_are_not_read_again(model, decoded):
    type_into(model, QUESTION)
    decoded.clear()
    type_into(model, QUESTION)
    assert decoded == []


def test_a_corrected_word_leaves_no_trace_in_the_child(path):
    with ModelProcess(path, threads=1) as process:
        type_into(process, QUESTION.replace("gaya", "daya"))
        type_into(process, QUESTION)
        assert process.option_probabilities(QUESTION, "Ingat.", 2) == chances_afresh(path, QUESTION)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", ""),
        (" \n", ""),
        ("Apa", ""),
        ("Apa itu ga", "Apa itu"),
        ("Apa itu gaya ", "Apa itu gaya"),
        ("Apa?\r\nA) satu\r\nB) dua\r\n", "Apa?\na. satu\nb. dua"),
        pytest.param("a " * LONGEST_QUESTION, "", id="too long"),
    ],
)
def test_only_whole_words_are_read_and_as_the_prompt_will_have_them(typed, read):
    assert typed_so_far(typed) == read


def test_the_orders_of_a_guess_share_the_stem(model, decoded):
    list(guess_option(model, "Apa satuan gaya?", ("joule", "newton", "watt"), "Ingat.", NOTE))
    read = text_of(model, decoded)
    assert (read.count("satuan gaya"), read.count("newton")) == (1, 3)
