"""The report card's rules, without a model: the threshold, the samples and the rejections."""

import re
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from curriculum.items.item import Item
from curriculum.problems import Refusal
from curriculum.prompts.format_1 import GEMMA_TURNS
from curriculum.prompts.formats import FORMATS
from curriculum.prompts.measured import Tally
from curriculum.prompts.reply import Reply
from curriculum.starter import APPROVED, MODEL_WRITTEN, starter_bank
from tests.trainer.tiny_base import ITEMS, NOTES
from trainer.data.notes import Notes
from trainer.evaluation.answers import Answer
from trainer.evaluation.card import Share, marks_of
from trainer.evaluation.exam import Exam, unrelated
from trainer.evaluation.losses import Loss
from trainer.evaluation.papers import examine
from trainer.evaluation.threshold import Finding, choose_threshold
from trainer.evaluation.verdict import strays_from_training, worse_than_base
from trainer.settings import Report
from trainer.showcase import new_questions


def answers(right, wrong, confidence, source=""):
    item = replace(ITEMS[0], source=source)
    return [Answer(item, at < right, confidence) for at in range(right + wrong)]


@pytest.mark.parametrize(
    ("reserved", "expected"),
    [
        (answers(20, 0, 0.99), 0.6),
        (answers(19, 0, 0.99), None),
        (answers(85, 15, 0.99), None),
        (answers(45, 1, 0.95) + answers(30, 30, 0.8), 0.9),
        (answers(500, 0, 0.5), None),
        (answers(500, 0, None), None),
        ([], None),
    ],
)
def test_the_threshold_is_the_lowest_that_the_evidence_bears(reserved, expected):
    assert choose_threshold(reserved, []).value == expected


def test_a_model_just_short_of_the_target_is_seldom_sure_by_luck():
    random = Random(0)
    banks = (
        [Answer(ITEMS[0], random.random() < 0.79, random.uniform(0.5, 1)) for _ in range(150)]
        for _ in range(200)
    )
    assert sum(choose_threshold(bank, []).value is not None for bank in banks) <= 10


@pytest.mark.parametrize("source", [MODEL_WRITTEN, APPROVED])
def test_starter_items_vouch_only_together_with_outside_ones(source):
    starter = answers(40, 0, 0.99, source)
    alone = choose_threshold(starter, [])
    assert (alone.value, alone.finding) == (None, Finding.STARTER_ONLY)
    assert choose_threshold(starter, answers(14, 0, 0.99)).value == 0.6


def test_outside_items_withdraw_a_threshold_but_never_make_or_move_one():
    outside = answers(100, 0, 0.99) + answers(0, 60, 0.7)
    withdrawn = choose_threshold(answers(40, 0, 0.99), outside)
    assert (withdrawn.value, withdrawn.finding) == (None, Finding.FAILS_OUTSIDE)
    assert choose_threshold([], answers(100, 0, 0.99)).value is None


def test_variants_and_near_duplicates_count_once():
    variants = [Item(stem=f"Berapa {n} + 1?", key=str(n + 1), family="tambah") for n in range(50)]
    twin = replace(ITEMS[0], stem=ITEMS[0].stem.upper(), id="twin")
    drawn = unrelated([*variants, *ITEMS, twin], 500, seed=0)
    assert len(drawn) == len(ITEMS) + 1
    assert unrelated([*variants, *ITEMS, twin], 3, seed=0) == drawn[:3]


def test_intervals_are_exact():
    half = Share.of(Tally(5, 10))
    assert (half.low, half.high) == pytest.approx((0.1871, 0.8129), abs=1e-4)
    assert Share.of(Tally(0, 10)).high == pytest.approx(1 - 0.025**0.1)


def test_marks_count_each_measure():
    hen, short = ITEMS[0], Item(stem="1 + 1?", key="2", topic="Matematika")
    marks = marks_of(
        [
            Answer(hen, True, 0.8, hint=hen.hint, unguided=Reply("Jawabannya ayam.", "b", True)),
            Answer(hen, False, 0.35, hint="Pilih ayam.", unguided=Reply("", "a", False)),
            Answer(hen, False, 0.35, unguided=Reply(hen.hint, "a", True)),
            Answer(short, True),
        ]
    )
    shares = marks.well_formed, marks.leaking, marks.leaking_shown, marks.without_hint
    assert [(s.count, s.total) for s in shares] == [(2, 3), (1, 3), (1, 4), (2, 4)]
    assert (marks.accuracy.right.count, marks.accuracy.chance) == (2, 0.25)
    assert {name: a.right.total for name, a in marks.subjects.items()} == {
        "ipa": 3,
        "matematika": 1,
    }
    levels = {level.confidence: (level.answered, level.right.count) for level in marks.levels}
    assert (levels[0.3], levels[0.75], 0.9 in levels) == ((0.75, 1), (0.25, 1), False)


def losses(*nats):
    return [Loss(each, tokens=10, size=40) for each in nats]


def test_only_a_loss_clearly_above_the_bases_rejects():
    base = losses(20, 30, 40, 50)
    assert "worse than its untuned base" in worse_than_base(losses(24, 35, 44, 56), base).en
    assert worse_than_base(losses(20.2, 30.2, 40.2, 50.2), base) is None
    assert worse_than_base(losses(45, 20, 60, 40), base) is None


def test_training_is_matched_closely_when_the_sample_is_all_there_is():
    sample = losses(15, 20, 25)
    assert strays_from_training(sample, 3, 2.05, qlora=False) is None
    assert "disagrees" in strays_from_training(sample, 3, 1.7, qlora=False).en
    assert strays_from_training(sample, 3, 1.7, qlora=True) is None
    assert strays_from_training(sample, 300, 1.7, qlora=False) is None


def test_the_exam_reads_back_whole_and_a_newer_or_damaged_one_is_refused(tmp_path):
    short = Item(stem="1 + 1?", key="2", family="f", source=MODEL_WRITTEN, id="x")
    exam = Exam(train=ITEMS[:2], watched=[short], reserved=ITEMS[2:3], watched_loss=1.5)
    exam = replace(exam, prompt_format=2, notes=Notes(NOTES))
    exam.write(path := tmp_path / "exam.json")
    assert (Exam.read(path), Exam.read(path).notes.of_bank) == (exam, NOTES)
    text = path.read_text()
    for old, new, message in (
        ('"format": 3', '"format": 4', "lebih baru"),
        ("Question", "x", "damaged"),
    ):
        path.write_text(text.replace(old, new))
        with pytest.raises(Refusal, match=message):
            Exam.read(path)


@pytest.mark.parametrize("is_helped", [True, False])
def test_the_way_of_asking_is_the_better_one_and_the_threshold_is_fitted_in_it(
    monkeypatch, is_helped
):
    def answer(model, item, note):
        return Answer(item, bool(note) == is_helped, 0.99)

    monkeypatch.setattr("trainer.evaluation.answers.answer", answer)
    monkeypatch.setattr(Notes, "found", lambda self, item: NOTES[0])
    items = [replace(ITEMS[0], id=str(number)) for number in range(24)]
    exam = Exam(train=ITEMS, watched=items[:3], reserved=items[3:])
    letters = SimpleNamespace(turns=GEMMA_TURNS, bos=None, control=len, encode=list)
    model = SimpleNamespace(
        prompt_format=FORMATS[2], vocabulary=letters, reply=lambda *_, **__: None
    )
    card = examine(model, model, {"held_out": items, "trained": ITEMS}, exam, Report())
    assert (card.measured.with_note, card.measured.threshold) == (is_helped, 0.6)
    both = card.papers["held_out"].open_book
    assert (both.with_note.right.count, both.without_note.right.count) == (
        (24, 0) if is_helped else (0, 24)
    )


def test_a_trained_generator_is_shown_with_numbers_that_it_never_had():
    trained = [item for item in starter_bank().items if item.family == "percent-of-whole"]
    seen = [sorted(re.findall(r"\d+", item.stem)) for item in trained]
    fresh = list(new_questions(Exam(train=trained), seed=0))
    assert len(fresh) >= 10
    assert [item for item in fresh if sorted(re.findall(r"\d+", item.stem)) in seen] == []
