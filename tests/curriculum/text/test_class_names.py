import pytest
from hypothesis import given
from hypothesis import strategies as st

from curriculum.text.class_names import class_name, class_order, next_class

SPELLINGS = {
    "9A": [
        "9a",
        "IX-A",
        "ix a",
        "IXA",
        "9-A",
        "9.A",
        "Kelas IX A",
        "kls. 9 a",
        "09A",
        "IX–A",
        "ⅨA",
    ],
    "7.1": ["VII-1", "7-1", "VII.1", "7/1", "Kelas 7 - 01"],
    "7.10": ["VII-10"],
    "8I": ["VIII-I", "8 i"],
    "11 IPA 2": ["XI IPA 2", "xi-ipa-2", "XIIPA2", "11IPA2"],
    "12": ["XII", "kelas dua belas"],
    "7 IBNU SINA": ["VII Ibnu Sina"],
    "VEGA": ["Vega"],
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_class_is_read_as_people_write_it(name):
    assert {class_name(written) for written in [name, *SPELLINGS[name]]} == {name}


@given(st.text("IVXAP 0179.-/kelas", max_size=10))
def test_a_spelling_once_chosen_stays(written):
    assert class_name(class_name(written)) == class_name(written)


def test_classes_sort_by_year_and_move_up_by_one():
    ordered = ["7.2", "VII-10", "IX-A", "9B", "X IPA 1", "Vega"]
    mixed = ["Vega", "9B", "VII-10", "X IPA 1", "7.2", "IX-A"]
    assert sorted(mixed, key=class_order) == ordered
    assert list(map(next_class, ["VII-A", "X IPA 1", "XII", "Vega"])) == [
        "8A",
        "11 IPA 1",
        None,
        None,
    ]
