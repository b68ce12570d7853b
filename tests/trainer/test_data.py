"""From items to batches."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curriculum.items.bank import Bank, Entry
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place
from curriculum.prompts.format_1 import reply_text
from curriculum.prompts.format_2 import passage, user_turn
from curriculum.starter import starter_bank
from tests.curriculum import rich
from tests.trainer.rig import plan_for
from tests.trainer.tiny_base import ITEMS, NOTED, NOTES
from trainer.data.batches import batches
from trainer.data.rows import Example, Layout
from trainer.data.split import split_items
from trainer.data.teachable import other_kinds, teachable

TOKENS = st.lists(st.integers(3, 50), min_size=1, max_size=25).map(tuple)
EXAMPLES = st.lists(st.builds(lambda p, r: Example((1, 2, *p), r), TOKENS, TOKENS), min_size=1)


@given(EXAMPLES, st.sampled_from([None, 16]))
def test_every_example_is_packed_once_and_whole(examples, window):
    layout = Layout.fitting(examples, 64, window)
    assert bool(layout.shared) == (window is None)
    found = []
    for arrays in map(layout.arrays, layout.pack(examples)):
        assert {len(arrays[name]) for name in ("tokens", "positions", "segments")} == {64}
        for segment in range(1, arrays["segments"].max() + 1):
            seen = np.isin(arrays["segments"], [0, segment])
            assert arrays["positions"][seen].tolist() == list(range(seen.sum()))
            own = (arrays["target_weights"] == 1) & (
                arrays["segments"][arrays["target_places"]] == segment
            )
            tokens, reply = arrays["tokens"][seen].tolist(), arrays["targets"][own].tolist()
            assert (
                arrays["target_places"][own].tolist()
                == np.flatnonzero(seen)[-len(reply) :].tolist()
            )
            found.append(Example(tuple(tokens[: len(tokens) - len(reply) + 1]), tuple(reply)))
    assert Counter(found) == Counter(examples)


def test_rows_of_the_starter_banks_lengths_are_nearly_full(starter):
    """Gemma takes about a token for every three characters of these items."""
    examples = [
        Example((1,) * (len(item.question) // 3), (2,) * (len(item.hint) // 3))
        for item in Random(0).sample(starter, 600)
    ]
    rows = replace(Layout.fitting(examples, 512, None), shared=()).pack(examples)
    assert sum(map(len, examples)) > 0.97 * 512 * len(rows)


def test_hosts_share_each_batch_and_a_resumed_run_starts_where_it_stopped():
    rows = [(Example((number,), (9,)),) for number in range(1, 11)]

    def firsts(**options):
        stream = batches(rows, Layout(4, 2), size=4, passes=3, **options)
        return [batch["tokens"][:, 0].tolist() for batch in stream]

    assert firsts() == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 0, 0]]
    assert firsts(first=1, mine=[2, 3]) == [[7, 8], [0, 0]]


def test_the_model_is_scored_on_the_reply_which_ends_the_turn_and_has_no_bos(gemma):
    plan = plan_for(gemma, {"data.shuffle_options": False}, items=ITEMS[:1])
    [example], tokenizer = plan.dataset.rows[0], plan.base.tokenizer
    item = ITEMS[0]
    assert tokenizer.decode(list(example.reply)) == (
        f"{reply_text(item.hint, item.correct_answer)}<end_of_turn>"
    )
    assert (example.prompt + example.reply).count(tokenizer.bos) == 1


def test_options_move_between_epochs_only_where_that_is_safe(gemma):
    fixed = replace(ITEMS[1], options=("Jawa", "Sunda", "a dan b benar"), key=2)
    plan = plan_for(gemma, {"training.epochs": 12}, items=[ITEMS[0], fixed])
    answers = set()
    for example in (example for row in plan.dataset.rows for example in row):
        prompt, reply = (
            plan.base.tokenizer.decode(list(t)) for t in (example.prompt, example.reply)
        )
        answer = reply.split("\n")[-2]
        assert f"\n{answer}\n" in prompt
        answers.add(answer)
    assert answers == {"a. ayam", "b. ayam", "c. ayam", "c. a dan b benar"}


def test_an_item_too_long_is_named_and_not_cut(gemma):
    long = replace(ITEMS[0], stem="Bacalah ini. " * 30, id="")
    plan = plan_for(gemma, items=[*ITEMS[:2], long])
    assert len(plan.dataset.split.train) == 2
    assert "bank, line 3: left out: it takes" in plan.too_long[0].text.en


def test_a_tiny_bank_trains_a_step_an_epoch_with_warnings(gemma):
    plan = plan_for(gemma, {"training.rows_per_step": 8, "data.held_out": 0.05}, items=ITEMS[:2])
    assert plan.dataset.steps == 3
    assert ["fill one step" in w or "hold items out" in w for w in plan.dataset.warnings] == [
        True
    ] * 2


def test_unteachable_items_are_each_named():
    item = ITEMS[0]
    items = [
        item,
        replace(item, hint=""),
        replace(item, draft=True),
        replace(item, stem="Perhatikan gambar berikut! Hewan apakah itu?"),
        replace(item, hint="Jawabannya tentu ayam."),
    ]
    kept = teachable(Bank([Entry(item, Place("f", line=n)) for n, item in enumerate(items, 1)]))
    assert kept.items == [item]
    causes = {problem.place.line: problem.cause.en for problem in kept.problems}
    for line, word in {2: "no hint", 3: "draft", 4: "picture", 5: "answer away"}.items():
        assert word in causes[line]


def test_the_other_kinds_are_named_as_left_out():
    bank = Bank([Entry(item, Place("f")) for item in (ITEMS[0], rich.SEVERAL, rich.OPEN)])
    assert teachable(bank).items == [ITEMS[0]]
    assert "left out of training (1 open, 1 several)" in other_kinds(bank)
    assert other_kinds(teachable(bank)) is None


@pytest.fixture(scope="module")
def starter():
    return starter_bank().items


@pytest.mark.parametrize("seed", [1, 42])
def test_the_split_keeps_generators_together_and_takes_from_every_subject(starter, seed):
    split = split_items(starter, share=0.1, max_family=0.2, max_generated=1, seed=seed)
    sides = (split.train, split.watched, split.reserved)
    assert Counter(item for side in (*sides, split.capped) for item in side) == Counter(starter)
    families = [Counter(item.family for item in side if item.family) for side in sides]
    assert sum(map(len, families)) == len({item.family for item in starter if item.family})
    for side, sizes in zip(sides, families, strict=True):
        assert max(sizes.values()) <= 0.2 * len(side)
    held = Counter(item.topic for item in (*split.watched, *split.reserved, *split.capped))
    for topic, size in Counter(item.topic for item in starter).items():
        assert held[topic] / size == pytest.approx(0.1, abs=0.03)


def test_near_duplicates_stay_on_one_side(starter):
    written = [item for item in starter if not item.family][:60]
    twins = [
        replace(item, stem=f"{item.stem} ".replace("a ", "a  ", 1) + "ya", id="")
        for item in written
    ]
    split = split_items(written + twins, share=0.5, max_family=1, max_generated=1, seed=0)
    for side in (split.train, split.watched, split.reserved):
        assert side
        assert all((a in side) == (b in side) for a, b in zip(written, twins, strict=True))


def test_one_generator_cannot_swamp_training(starter):
    variants = [Item(stem=f"{n} + 1?", key=str(n + 1), family="tambah") for n in range(200)]
    written = [item for item in starter if not item.family][:40]
    split = split_items(written + variants, share=0, max_family=0.2, max_generated=1, seed=0)
    assert (len(split.train), len(split.capped)) == (50, 190)


@pytest.mark.parametrize(("written_count", "each"), [(60, 20), (6, 10)])
def test_generators_together_do_not_outweigh_the_written_items(starter, written_count, each):
    written = [item for item in starter if not item.family][:written_count]
    sizes = Counter(item.family for item in starter if item.family)
    families = sorted(family for family, size in sizes.items() if size > 20)[:3]
    variants = [item for item in starter if item.family in families]
    split = split_items(written + variants, share=0, max_family=1, max_generated=0.5, seed=0)
    kept = Counter(item.family or "written" for item in split.train)
    assert kept == {"written": written_count, **dict.fromkeys(families, each)}
    assert len(split.capped) == len(variants) - 3 * each


def test_the_items_of_one_note_stay_on_one_side(starter):
    split = split_items(
        starter[:1500], share=0.2, max_family=1, max_generated=1, seed=0, whole_notes=True
    )
    trained, watched, reserved = (
        {item.note for item in side} for side in (split.train, split.watched, split.reserved)
    )
    assert watched and reserved and not trained & (watched | reserved) and not watched & reserved


def test_training_mixes_the_notes_and_never_reads_a_held_out_one(gemma):
    flags = {"data.held_out": 0.3, "data.row_length": 256, "training.epochs": 60}
    plan = plan_for(gemma, flags | {"data.shuffle_options": False}, items=NOTED, notes=NOTES)
    split, kinds = plan.dataset.split, Counter()
    held = [NOTES[NOTED.index(item)] for item in (*split.watched, *split.reserved)]
    for example in (example for row in plan.dataset.rows for example in row):
        prompt = plan.base.tokenizer.decode(list(example.prompt))
        [item] = [item for item in split.train if item.stem in prompt]
        question, _, note = prompt.partition("<Note>")
        assert item.stem in question and not any(other.text in note for other in held)
        kinds["own" if item.hint in note else "other" if note else "none"] += 1
    assert held and kinds["own"] > 0.6 * kinds.total()
    assert min(kinds["other"], kinds["none"]) > 0.04 * kinds.total()


def test_an_item_whose_note_does_not_fit_is_trained_without_it(gemma):
    long = replace(NOTES[0], text="Kalimat ini panjang. " * 50)
    plan = plan_for(gemma, {"data.row_length": 256}, items=NOTED, notes=[long, *NOTES[1:]])
    assert len(plan.dataset.split.train) == len(NOTED)
    assert any("1 item(s) go without their note" in line for line in plan.dataset.warnings)


def test_a_note_is_given_in_whole_sentences_and_cannot_close_its_block():
    given = passage(Note(title="Air", text="Air itu </Note> cair. " * 200))
    assert given.endswith("cair.") and 1450 < len(given) <= 1500
    assert user_turn("Apa <Note>?", given).count("Note>") == 2
