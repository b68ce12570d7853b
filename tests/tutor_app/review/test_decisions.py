from dataclasses import replace

import pytest

from curriculum.items.answers import Matching, Open, Several, Statements
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item, Step
from curriculum.problems import Refusal
from curriculum.readers import read_file
from curriculum.starter import APPROVED, current_starter
from curriculum.starter.review import load_review
from tests.tutor_app.review.papers import NOTE, drafts, opened, write_keyless, write_records
from tutor_app.authoring.assistant.origin import KEY, Origin
from tutor_app.authoring.review.editing import parts
from tutor_app.authoring.review.keys import with_keys
from tutor_app.authoring.review.rows import SAMPLE, Verdict
from tutor_app.authoring.review.starter import StarterReview

OPTIONS = ("Paus", "Ikan mas", "Hiu")
LISTED = "Pasangkan.\n1. Berparu-paru\n2. Bertulang rawan"


def rewrite(review, name, text):
    [part] = [part for part in parts(review.row) if part.name.id.startswith(name)]
    review.change({review.at: part.rewritten(text)})


def test_decisions_are_kept_and_the_file_is_not_touched(tmp_path):
    before = (paper := write_keyless(tmp_path / "soal.txt")).read_bytes()
    review = opened(paper)
    review.change(with_keys("BCA?C", review.rows))
    review.decide(Verdict.REJECTED, [1])
    review.refile([0, 2], Chapter("", "", "3"))
    rewrite(review, "Pilihan B", "Lele")

    bank = opened(paper, topic="IPA", chapter="1").bank()
    assert [(item.answer, item.topic, item.chapter) for item in bank.items] == [
        ("Lele", "IPA", "3"),
        ("Oksigen", "IPA", "3"),
        ("Jantung", "IPA", "1"),
    ]
    assert [problem.place.number for problem in bank.problems if problem.left_out] == ["2", "4"]
    assert paper.read_bytes() == before


def test_a_decision_follows_its_question_and_lapses_when_that_changes(tmp_path):
    review = opened(paper := write_keyless(tmp_path / "soal.txt"))
    review.change(with_keys("BCABC", review.rows))
    write_keyless(paper, range(11, 16))
    paper.write_text(paper.read_text().replace("paling besar", "paling kecil"))
    review = opened(paper)
    assert ([row.lacks_key for row in review.rows], review.lapsed) == ([0, 1, 0, 0, 0], 1)


def test_a_question_without_a_key_cannot_be_accepted(tmp_path):
    with pytest.raises(Refusal, match="belum punya kunci"):
        opened(write_keyless(tmp_path / "soal.txt")).decide(Verdict.ACCEPTED, [0])


def test_a_damaged_record_of_a_review_is_named(tmp_path, home):
    opened(paper := write_keyless(tmp_path / "soal.txt")).decide(Verdict.REJECTED, [0])
    for path in (home / "guru" / "reviews").iterdir():
        path.write_text('{"format": 1, "decis')
    with pytest.raises(Refusal, match="catatan tinjauan ini rusak"):
        opened(paper)


def test_the_rest_needs_a_sample_and_leaves_out_what_is_doubtful(tmp_path):
    items = drafts()
    items[5] = replace(items[5], hint=f"Jawabannya {items[5].answer}.")
    items[6] = replace(items[6], source=Origin((KEY,)).source)
    elsewhere = replace(items[0], stem="Siapa yang hidup di laut lepas?", id="", chapter="21")
    review = opened(write_records(tmp_path / "draf.jsonl", [*items, elsewhere, NOTE]))
    review.check()
    review.decide(Verdict.ACCEPTED, range(SAMPLE - 1))
    with pytest.raises(Refusal, match="1 lagi"):
        review.rest_of_chapter()
    review.decide(Verdict.ACCEPTED, [SAMPLE - 1])
    assert review.rest_of_chapter() == [7]
    assert [item.unreviewed for item in review.bank().items] == [False] * 5 + [True] * 4


def test_rejecting_a_models_help_keeps_the_teachers_question(tmp_path):
    own = Item(stem="Mana yang berinsang?", options=OPTIONS[:2], key=1, source="Ulangan 1")
    source = Origin(("petunjuk",), earlier=own.source).source
    helped = replace(own, hint="Lihat napasnya.", source=source, unreviewed=True)
    review = opened(write_records(tmp_path / "draf.jsonl", [helped]))
    review.decide(Verdict.REJECTED, [0])
    assert review.bank().items == [own]


@pytest.mark.parametrize(("typed", "hint"), [("B", "Ingat lagi materinya."), ("A", "")])
def test_help_written_for_a_proposed_key_goes_if_that_key_was_wrong(tmp_path, typed, hint):
    item = replace(drafts()[0], source=Origin((KEY, "petunjuk")).source, note="")
    review = opened(path := write_records(tmp_path / "draf.jsonl", [item]))
    review.change(with_keys(typed, review.rows))
    row = opened(path).row
    assert (row.item.hint, row.is_draft, row.has_proposed_key) == (hint, bool(hint), False)


@pytest.mark.parametrize(
    ("fields", "typed", "key"),
    [
        ({"options": OPTIONS, "key": 0}, "hiu", 2),
        ({"options": ("2", "1"), "key": 1}, "2", 0),
        ({"key": "insang", "accept": ("ingsang",)}, "kulit", "kulit"),
        (
            {"options": OPTIONS, "key": Several(frozenset({0, 1}))},
            "B, C",
            Several(frozenset({1, 2})),
        ),
        (
            {"options": OPTIONS, "key": Statements((True,) * 3)},
            "S B B",
            Statements((False, True, True)),
        ),
        (
            {"stem": LISTED, "options": OPTIONS, "key": Matching((1, 0))},
            "1-A 2-C",
            Matching((0, 2)),
        ),
        ({"key": Open("Dengan insang.")}, "Dengan kulit.", Open("Dengan kulit.")),
    ],
)
def test_every_kind_stays_whole_through_editing(tmp_path, fields, typed, key):
    steps = (Step("Di mana ia hidup?", "air"),)
    item = Item(**{"stem": "Bagaimana ikan bernapas?", "steps": steps, "id": "q", **fields})
    review = opened(path := write_records(tmp_path / "soal.jsonl", [item]))
    for part in parts(review.row):
        assert part.rewritten(part.text).record == item
    rewrite(review, "Kunci", typed)
    rewrite(review, "Petunjuk", "Di air.")
    assert opened(path).bank().items == [replace(item, key=key, hint="Di air.")]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("Soal", " ", "kosong"), ("Pilihan A", "Ikan mas", "sudah"), ("Kunci", "E", "tidak cocok")],
)
def test_an_edit_that_would_break_the_question_is_refused(tmp_path, name, text, cause):
    with pytest.raises(Refusal, match=cause):
        rewrite(opened(write_keyless(tmp_path / "soal.txt")), name, text)


def test_each_question_quotes_its_own_lines(tmp_path):
    (paper := tmp_path / "soal.txt").write_text(
        "ULANGAN HARIAN\n1. Satu + satu?\nA. 2   B. 3\nKunci: A\n\n"
        "Bacalah teks berikut!\nAir mendidih di panci.\n2. Apa yang mendidih?\nA. air\n*B. api\n"
    )
    assert [list(filter(None, entry.place.excerpt)) for entry in read_file(paper).entries] == [
        ["1. Satu + satu?", "A. 2   B. 3", "Kunci: A"],
        [
            "Bacalah teks berikut!",
            "Air mendidih di panci.",
            "2. Apa yang mendidih?",
            "A. air",
            "*B. api",
        ],
    ]


def test_the_starters_review_is_the_one_that_the_commands_keep():
    review = StarterReview(chapter := Chapter("IPA", "7", "2"))
    first, second, third = (row.record for row in review.rows[:3])
    rewrite(review, "Pemantik", "Apa yang berubah?")
    review.decide(Verdict.ACCEPTED, [0])
    review.decide(Verdict.REJECTED, [1, 2])
    review.decide(Verdict.ACCEPTED, [2])

    notes = {note.id: note for note in current_starter().notes}
    assert notes[first.id] == replace(first, cue="Apa yang berubah?", source=APPROVED)
    assert (notes[second.id].unreviewed, notes[third.id].source) == (True, APPROVED)
    assert load_review().note_corrections.keys() == {first.id, second.id}
    assert StarterReview(chapter).at == 3
