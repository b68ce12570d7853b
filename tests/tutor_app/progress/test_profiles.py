import pytest
from hypothesis import given
from hypothesis import strategies as st

from curriculum.problems import Refusal
from tutor_app.progress.events import Event, Kind
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster, profiles_after

CREATED = [Event(name, Kind.CREATE, {"name": name, "grade": "7"}) for name in "abc"]


def test_renaming_merging_and_deleting_are_events():
    roster = Roster(Log())
    sari, twin, budi = (roster.create(name, "7B") for name in ("Sari", "Sarii", "Budi"))
    roster.rename(sari, " Sari  W. ", "8A")
    roster.merge(twin, into=sari)
    roster.delete(budi)
    [left] = Roster(Log()).profiles()
    assert (left.name, left.grade, left.ids) == ("Sari W.", "8A", {sari.id, twin.id})
    assert [event.kind for event in Log().of_profiles([budi.id])] == ["create", "delete"]


@pytest.mark.parametrize(
    ("name", "grade", "message"),
    [("sari", "7b", "Sudah ada"), (" ", "7", "Isi nama"), ("x" * 25, "7", "paling banyak")],
)
def test_a_bad_name_is_refused(name, grade, message):
    roster = Roster(Log())
    roster.create("Sari", "7B")
    with pytest.raises(Refusal, match=message):
        roster.create(name, grade)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcz")), max_size=6))
def test_no_merges_lose_or_double_a_history(pairs):
    merges = [Event(profile, Kind.MERGE, {"into": into}) for profile, into in pairs]
    assert sorted(i for p in profiles_after(CREATED + merges) for i in p.ids) == ["a", "b", "c"]


def test_laptops_that_disagree_lose_no_one():
    merge = Event("a", Kind.MERGE, {"into": "b"})
    assert [p.id for p in profiles_after([*CREATED, Event("b", Kind.DELETE), merge])] == ["a", "c"]
    assert [p.id for p in profiles_after([*CREATED, merge, Event("a", Kind.DELETE)])] == ["b", "c"]


@pytest.mark.parametrize(
    "blank", ["\u200b", "\u2060 \ufeff", "\u3164", "\u2800\u00ad", "\ufe0f", "\u202e", "\u0301"]
)
def test_a_name_or_class_that_cannot_be_seen_is_refused(blank):
    roster = Roster(Log())
    for name, grade in ((blank, "7"), ("Sari", blank)):
        with pytest.raises(Refusal, match="Isi nama panggilan"):
            roster.create(name, grade)
    assert roster.profiles() == []


def test_a_name_that_only_looks_the_same_is_taken_and_other_scripts_are_welcome():
    roster = Roster(Log())
    for name in ("Rene", "René", "ꦱꦫꦶ", "👩\u200d🔬"):
        assert roster.create(name, "7").name == name
    with pytest.raises(Refusal, match="Sudah ada"):
        roster.create("Re\u200bne", "7")
