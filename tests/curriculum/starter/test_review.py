import json
from dataclasses import replace

import pytest

from curriculum.items.bank import Bank, Entry
from curriculum.items.chapter import Chapter
from curriculum.problems import Place, Refusal
from curriculum.starter import APPROVED, MODEL_WRITTEN, current_starter, starter_bank
from curriculum.starter import review as review_module
from curriculum.starter.review import load_review, save_review


@pytest.fixture
def shipped():
    return starter_bank().items[:2]


@pytest.fixture
def release(monkeypatch):
    """Stands in for an upgrade: from now on, these items are the shipped bank."""

    def ship(*items):
        bank = Bank(rows(*items))
        monkeypatch.setattr(review_module, "starter_bank", lambda: bank)

    return ship


def rows(*items):
    return [Entry(item, Place("bab.xlsx", "Soal", row)) for row, item in enumerate(items, start=2)]


def correct(*items):
    review = load_review()
    changed = review.correct(rows(*items))
    save_review(review)
    return changed


def approve(*items):
    review = load_review()
    review.approve(items)
    save_review(review)


def test_with_no_review_the_starter_is_as_shipped_and_nothing_is_written(home):
    assert current_starter().items == starter_bank().items
    assert not home.exists()


def test_a_correction_keeps_its_id_and_its_place_in_the_bank(shipped):
    mended = replace(shipped[0], stem="Soal yang ditulis ulang?", key=(shipped[0].key + 1) % 4)
    assert correct(mended, shipped[1]).items == [mended]
    assert current_starter().items == [mended, *starter_bank().items[1:]]


def test_a_cell_can_neither_approve_an_item_nor_move_it(shipped):
    changed = correct(replace(shipped[0], hint="Coba lagi.", source=APPROVED, chapter="99"))
    assert current_starter().items[0] == replace(shipped[0], hint="Coba lagi.")
    assert [problem.left_out for problem in changed.problems] == [False]


def test_an_unknown_id_is_named_and_the_rest_is_taken(shipped):
    mended = replace(shipped[0], hint="Coba lagi.")
    changed = correct(replace(mended, id="buatan-guru"), mended)
    assert [(problem.place.line, problem.left_out) for problem in changed.problems] == [(2, True)]
    assert current_starter().items == [mended, *starter_bank().items[1:]]


def test_approval_changes_the_source_of_those_items_alone(shipped):
    approve(shipped[0])
    assert current_starter().items[:2] == [replace(shipped[0], source=APPROVED), shipped[1]]


@pytest.mark.parametrize("field", ["stem", "hint", "explanation", "reasoning", "key", "options"])
def test_approval_does_not_cover_what_a_release_changes_or_adds(shipped, release, field):
    first, second = shipped
    approve(first, second)
    new = {"key": (first.key + 1) % 4, "options": first.options[::-1]}.get(field, "Baru.")
    release(replace(first, **{field: new}), second, replace(second, id="baru"))
    assert [i.source for i in current_starter().items] == [MODEL_WRITTEN, APPROVED, MODEL_WRITTEN]


def test_a_correction_needs_approving_again(shipped):
    approve(shipped[0])
    correct(replace(shipped[0], hint="Coba lagi."))
    assert current_starter().items[0].source == MODEL_WRITTEN


def test_an_approved_correction_outlives_a_release_that_changes_or_drops_its_item(shipped, release):
    mended = [replace(item, hint="Dari guru.") for item in shipped]
    correct(*mended)
    approve(*mended)
    release(replace(shipped[0], stem="Baru?"))
    assert current_starter().items == [replace(item, source=APPROVED) for item in mended]


def test_a_hidden_chapter_hides_what_a_release_adds_to_it(shipped, release):
    review = load_review()
    review.hidden.add(Chapter.of(shipped[0]))
    save_review(review)
    elsewhere = replace(shipped[1], chapter="99")
    release(shipped[0], replace(shipped[0], id="baru"), elsewhere)
    assert current_starter().items == [elsewhere]


def test_format_1_stays_readable(home, release):
    correction = {
        **{"id": "x", "stem": "2 + 2?", "options": ["3", "4"], "key": 1, "images": []},
        **{"topic": "matematika", "grade": "7", "chapter": "1", "source": MODEL_WRITTEN},
    }
    stored = {"hidden": [], "approvals": {"x": "44452ceb32fc30f2"}, "corrections": [correction]}
    home.mkdir()
    (home / "starter-review.json").write_text(json.dumps({"format": 1, **stored}))
    release()
    assert [(i.correct_answer, i.source) for i in current_starter().items] == [("b. 4", APPROVED)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 3}', "newer Pandu"),
        ('{"format": 1, "hidd', "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "hidden": [], "approvals": {}, "corrections": [{}]}', "damaged"),
    ],
)
def test_a_newer_or_damaged_review_is_refused_untouched(home, content, cause):
    home.mkdir()
    path = home / "starter-review.json"
    path.write_text(content)
    with pytest.raises(Refusal) as refusal:
        current_starter()
    assert cause in refusal.value.message.en
    assert path.read_text() == content


def test_a_failed_save_leaves_the_last_review_whole(shipped, monkeypatch, home):
    approve(shipped[0])

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        approve(shipped[1])
    assert [item.source for item in current_starter().items[:2]] == [APPROVED, MODEL_WRITTEN]
    names = sorted(path.name for path in home.iterdir())
    assert names == ["starter-review.json", "starter-review.json.spare"]


def test_a_flipped_bit_loses_nothing_of_the_review(home):
    save_review(review := replace(load_review(), hidden=frozenset({Chapter("IPA", "7", "1")})))
    whole = (path := home / "starter-review.json").read_bytes()
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        assert load_review() == review
