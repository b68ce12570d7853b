"""Notes, the further kinds of item, and an item's help, as files hold them."""

import json
from dataclasses import replace

import pytest

from curriculum.checks.faults import faults
from curriculum.items.item import Step
from curriculum.readers import read_file
from curriculum.workbook import write_workbook
from tests.curriculum.rich import CHOICE, ITEMS, LISTED, MATCHING, NOTE, SEVERAL, STATEMENTS

DRAFTS = replace(CHOICE, id="draf", unreviewed=True), replace(NOTE, id="draf", unreviewed=True)


def lines(*records):
    return "\n".join(json.dumps(r if isinstance(r, dict) else r.to_record()) for r in records)


def causes(problems):
    return " | ".join(problem.cause.en for problem in problems)


def test_they_travel_through_jsonl(read):
    items = [item for item in ITEMS if item is not LISTED]
    bank = read("a.jsonl", lines(NOTE, *items, *DRAFTS))
    assert (bank.items, bank.notes, bank.problems) == ([*items, DRAFTS[0]], [NOTE, DRAFTS[1]], [])


@pytest.mark.parametrize("language", ["id", "en"])
def test_they_travel_through_the_workbook(tmp_path, monkeypatch, language):
    monkeypatch.setenv("PANDU_LANG", language)
    steps = tuple(Step(f"Berapa {n} + 1?", str(n + 1)) for n in range(5))
    items = [*ITEMS, DRAFTS[0], replace(CHOICE, id="panjang", steps=steps)]
    write_workbook(items, tmp_path / "a.xlsx", [NOTE, DRAFTS[1]])
    bank = read_file(tmp_path / "a.xlsx")
    assert (bank.items, bank.notes, bank.problems) == (items, [NOTE, DRAFTS[1]], [])


@pytest.mark.parametrize(
    ("item", "changes"),
    [
        (SEVERAL, {"Correct Answer": "A, C", "Kind": "Several"}),
        (SEVERAL, {"Correct Answer": ["a", "c"]}),
        (SEVERAL, {"Correct Answer": "a. Mencair; c. Menguap dan menyublim"}),
        (STATEMENTS, {"Correct Answer": [True, False, True]}),
        (
            STATEMENTS,
            {
                "Question": "Benar atau salah?\n(1) Es itu padat.\n(2) Uap itu cair.\n"
                "(3) Embun itu cair.",
                "Correct Answer": "B, S, B",
            },
        ),
        (MATCHING, {"Correct Answer": "1-C, 2-A"}),
        (CHOICE, {"Feedback": {"A": CHOICE.feedback_on(0), "C": CHOICE.feedback_on(2)}}),
    ],
)
def test_a_record_as_a_person_types_it(read, item, changes):
    record = item.to_record() | changes
    del record["Id"]
    bank = read("a.jsonl", lines(record))
    assert (bank.items, bank.problems) == ([item], [])


@pytest.mark.parametrize(
    ("record", "changes", "cause", "left_out"),
    [
        (SEVERAL, {"Correct Answer": "A, E"}, "write it like “A, C”", 1),
        (STATEMENTS, {"Correct Answer": "B, S"}, "write it like “B, S, B”", 1),
        (MATCHING, {"Correct Answer": "1-C"}, "does not fit", 1),
        (MATCHING, {"Question": "Pasangkan."}, "needs 2 to 8 options", 1),
        (SEVERAL, {"Correct Answer": ""}, "no key", 1),
        (NOTE, {"Text": " "}, "needs a Title and a Text", 1),
        (CHOICE, {"Kind": "sevral"}, "“sevral” is not known; choose several, statements", 1),
        (CHOICE, {"Feedback": {"e": "Salah."}}, "feedback for option E, but no such", 0),
        (CHOICE, {"Steps": [{"Ask": "Berapa?"}]}, "step 1 is not used", 0),
        (CHOICE, {"Note": "soal yang sulit"}, "not the Id of a note", 0),
        (NOTE, {"Unreviewed": "mungkin"}, "students do not get it", 0),
    ],
)
def test_a_fault_is_named(read, record, changes, cause, left_out):
    bank = read("a.jsonl", lines(record.to_record() | changes))
    assert cause in causes(bank.problems) and bank.left_out == left_out


def test_a_second_note_with_the_same_id_is_left_out(read):
    bank = read("a.jsonl", lines(NOTE, replace(NOTE, text="Lain.")))
    assert (bank.notes, bank.left_out) == ([NOTE], 1)


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([NOTE, CHOICE, SEVERAL], ""),
        ([CHOICE], f"no note has the Id {NOTE.id}"),
        ([NOTE, replace(NOTE, id="lagi")], "the same note as"),
        ([replace(NOTE, text="Es mencair.")], "this note has 2 words"),
        ([NOTE, replace(CHOICE, feedback=(("120 °C", "Mestinya 80 °C."),))], "feedback A gives"),
        ([NOTE, replace(CHOICE, feedback=(("80 °C", "Kamu keliru."),))], "B is never shown"),
        ([replace(SEVERAL, feedback=(("Mencair", "Kamu keliru."),))], "A is never shown"),
        ([NOTE, replace(CHOICE, steps=(Step("Berapa selisihnya?", "80"),))], "step 1 gives"),
        ([replace(SEVERAL, hint="Salah satunya mencair.")], "the hint gives the answer away"),
    ],
)
def test_the_check_reads_notes_links_feedback_and_steps(read, records, cause):
    found = causes(faults(read("a.jsonl", lines(*records))))
    assert cause in found and bool(found) == bool(cause)
