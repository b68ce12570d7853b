"""What other programs put into their exports: ids beside HTML, feedback, and escapes."""

import json

import pytest

from tests.curriculum.readers.results import stems, warnings

OPTIONS = ["paru-paru", "insang", "kulit"]
LINES = ["Itu alat napas paus.", "Insang menyaring air.", "Itu alat napas cacing."]
STEM = "Ikan bernapas dengan?"


@pytest.mark.parametrize("header", ["id,soal,kunci", "question_id,question,correct_answer"])
def test_html_becomes_text_beside_another_apps_id(read, header):
    rows = "q7,Tom &amp; Ani<br/>Siapa?,Ani\nq8,<p><img src='hilang.png'></p>,daun"
    bank = read("a.csv", f"{header}\n{rows}")
    assert [(i.id, i.stem) for i in bank.items] == [("q7", "Tom & Ani\nSiapa?"), ("q8", "[gambar]")]
    assert "picture is missing" in warnings(bank)[0]


def test_a_tag_that_is_asked_about_stays(read):
    [item] = read("a.csv", "id,soal,A,B,kunci\nq1,Apa beda <br> dari ini?,<br>,&nbsp;,A").items
    assert (item.stem, item.options) == ("Apa beda <br> dari ini?", ("<br>", "&nbsp;"))


def record(**fields):
    return json.dumps({"soal": STEM, "opsi": OPTIONS, "kunci": "B"} | fields)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", record(penjelasan=dict(zip("abc", LINES, strict=True)))),
        (
            "a.json",
            record(opsi=[{"text": o, "feedback": f} for o, f in zip(OPTIONS, LINES, strict=True)]),
        ),
        (
            "a.csv",
            "Soal,A,B,C,Kunci,Pembahasan A,Pembahasan B,Pembahasan C\n"
            + ",".join([STEM, *OPTIONS, "B", *LINES]),
        ),
        ("a.gift", f"{STEM} {{~paru-paru#{LINES[0]} =insang#{LINES[1]} ~kulit#{LINES[2]}}}"),
    ],
)
def test_a_line_for_each_option_is_the_explanation_and_the_feedback(read, name, text):
    bank = read(name, text)
    [item] = bank.items
    assert [item.feedback_on(0), item.explanation, item.feedback_on(2)] == LINES
    assert (item.feedback_on(1), bank.problems) == ("", [])


def test_nested_prose_is_kept_and_an_unknown_field_of_sentences_is_named(read):
    question = json.loads(record(hint={"text": "Di air."}, ulasan=LINES[0], level="C2"))
    bank = read("a.json", json.dumps({"bacaan": "Ikan hidup di air.", "soal": [question]}))
    assert (stems(bank), bank.items[0].hint) == ([f"Ikan hidup di air.\n{STEM}"], "Di air.")
    assert warnings(bank) == ["the field “ulasan” is not known and was not read"]


def test_gifts_line_break_before_any_letter_but_not_within_a_formula(read):
    bank = read("a.gift", r"Diketahui\:\nd \= 2\ne \= 3\nJika $\nu \neq 0$, d + e? {=5 ~6}")
    assert stems(bank) == ["Diketahui:\nd = 2\ne = 3\nJika ν ≠ 0, d + e?"]


def test_gifts_true_or_false_gives_the_wrong_answers_feedback_first(read):
    [item] = read("a.gift", "Bumi datar.{FALSE#Lihat cakrawala.#Bumi bulat.}").items
    assert (item.feedback, item.explanation) == ((("Benar", "Lihat cakrawala."),), "Bumi bulat.")
