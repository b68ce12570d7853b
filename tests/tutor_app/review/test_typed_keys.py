import pytest

from curriculum.items.item import Item
from curriculum.problems import Refusal
from tests.tutor_app.review.papers import opened, write_keyless
from tutor_app.authoring.review.keys import with_keys
from tutor_app.authoring.review.numbers import numbers_of, places_in


def letters(typed, rows):
    keyed = with_keys(typed, rows)
    return "".join("ABC"[keyed[at].item.key] if at in keyed else "-" for at in range(len(rows)))


@pytest.fixture
def rows(tmp_path):
    return opened(write_keyless(tmp_path / "soal.txt")).rows


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("BCABC", "BCABC"),
        (" bca bc\n", "BCABC"),
        ("b, c, a, b, c.", "BCABC"),
        ("ＢＣＡＢＣ", "BCABC"),
        ("KUNCI JAWABAN\r\n1. B\t4. B\r\n2) C\t5. C\r\n3.\xa0A", "BCABC"),
        ("1-B 2-C 3-A", "BCA--"),
        ("3–5 ABC", "--ABC"),
        ("4. BC", "---BC"),
        ("B?A?C", "B-A-C"),
    ],
)
def test_keys_as_teachers_type_them(rows, typed, expected):
    assert letters(typed, rows) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Ketik kuncinya"),
        ("BCAB", "4 kunci untuk 5 soal"),
        ("BCABCA", "6 kunci untuk 5 soal"),
        ("BCADC", "nomor 4 adalah D, tetapi pilihannya hanya sampai C"),
        ("BCXBC", "bukan kunci"),
        ("1.A 1.B", "dua kunci"),
        ("1.A 2. 3.B", "tidak berpasangan"),
        ("6.A", "nomor 6"),
        ("1-3 AB", "2 kunci untuk 3 soal"),
    ],
)
def test_a_doubtful_list_gives_no_key_at_all(rows, typed, cause):
    with pytest.raises(Refusal, match=cause):
        with_keys(typed, rows)


def test_a_list_with_the_key_of_an_unread_question_does_not_slip(tmp_path):
    rows = opened(write_keyless(tmp_path / "soal.txt", [1, 2, 4, 5])).rows
    assert letters("ABEBC", rows) == "ABBC"


@pytest.mark.parametrize(
    ("typed", "places"),
    [("2-4", [1, 2, 3]), ("no. 1 s.d. 2, 5", [0, 1, 4]), ("soal 4 sampai 5", [3, 4]), ("3.", [2])],
)
def test_a_range_names_its_questions(rows, typed, places):
    assert places_in(typed, numbers_of(rows, Item)) == places


@pytest.mark.parametrize("typed", ["", "4-2", "1-50", "1-", "1-3 kecuali 2", "9" * 40])
def test_a_range_that_does_not_fit_is_refused(rows, typed):
    with pytest.raises(Refusal):
        places_in(typed, numbers_of(rows, Item))
