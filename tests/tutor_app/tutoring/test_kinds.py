"""Partial credit, self-rating and the try-out, through `--plain` and the real log."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from curriculum.items.answers import Open, Statements
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from tests.curriculum.rich import IPA, MATCHING, OPEN, SEVERAL, STATEMENTS
from tests.tutor_app.studying import seat, sums
from tests.tutor_app.ui.test_plain import in_order, talk
from tutor_app.library.skills import Skill
from tutor_app.progress import tryouts
from tutor_app.progress.events import Mode
from tutor_app.progress.history import credit_today
from tutor_app.progress.log import Log
from tutor_app.tutoring.tryout import mixed

SARI, PRACTICE, TRYOUT = "2", ["3", "1", "1"], "6"


@pytest.fixture(autouse=True)
def unshuffled(monkeypatch):
    monkeypatch.setattr("curriculum.items.shuffle.may_shuffle", lambda item: False)


def answer(item, typed):
    classroom, student = seat(item)
    student.record_try(classroom.lesson(item, Mode.PRACTICE).tried(typed))


def credits(*items):
    library = seat(*items)[0].library
    filings = library.filings([item.id for item in items])
    attempts = Log().of_kinds(["attempt"])
    return [credit_today(e, filings.get(e.item_id), library.item) for e in attempts]


@pytest.mark.parametrize(
    ("item", "earned"),
    [
        (SEVERAL, {"a c": 1, "1 dan 3": 1, "a": 0.5, "a b c": 0.5, "a b": 0, "abcd": 0}),
        (STATEMENTS, {"Benar, Salah, Benar": 1, "bbb": 0.6667, "sbs": 0}),
        (MATCHING, {"ca": 1, "A-2, C-1": 1, "1c 2b": 0.5, "1a 2c": 0}),
        (OPEN, {OPEN.answer: None}),
    ],
)
def test_the_log_keeps_each_answers_share(item, earned):
    for typed in earned:
        answer(item, typed)
    assert credits(item) == list(earned.values())


def test_a_corrected_key_changes_the_share():
    answer(STATEMENTS, "b b b")
    assert credits(replace(STATEMENTS, key=Statements((False, False, True)))) == [1 / 3]


def test_answers_given_while_an_item_was_read_as_a_short_answer_are_marked_again():
    listed = Item(stem="B/S?", key="Benar/Salah/Benar?!x", id=STATEMENTS.id, **IPA)
    sentence = Item(stem="Mengapa?", key="Karena uapnya mendingin.", **IPA)
    answer(listed, "B, S, B")
    answer(sentence, "dingin")
    assert credits(listed, sentence) == [0, 0]
    today = STATEMENTS, replace(sentence, key=Open(sentence.answer))
    assert credits(*today) == [1, None]
    assert seat(*today)[1].weakest(2) == []


def test_the_same_letters_in_another_order_are_no_second_try():
    said = talk([SEVERAL], SARI, *PRACTICE, "a b c", "cba", "a c")
    assert in_order(said, "sebagian benar", SEVERAL.hint, "tidak bisa dipilih", "√ Benar!")


@pytest.mark.parametrize(("rating", "due"), [("1", 0), ("3", 1)])
def test_a_self_rating_decides_when_the_question_returns_and_gives_no_mark(rating, due):
    said = talk([OPEN], SARI, *PRACTICE, "Namaku Sari", "", rating, "")
    assert in_order(said, "Saran belajar", OPEN.answer, "Ketik 1, 2 atau 3", "Menurutmu")
    student = seat(OPEN)[1]
    assert (len(student.due()), student.weakest(1), credits(OPEN)) == (due, [], [None])
    assert "Namaku" not in repr(Log().of_profiles(student.profile.ids))


def test_a_tryout_takes_subjects_and_chapters_in_turn():
    def subject(name, *sizes):
        chapters = {Chapter(name, "9", str(at)): size for at, size in enumerate(sizes)}
        return {c: [Skill(c, str(n)) for n in range(size)] for c, size in chapters.items()}

    skills = mixed([subject("ipa", 50, 50, 1), subject("ips", 3)], 10, Random(1))
    assert sorted(Counter(skill.chapter for skill in skills).values()) == [1, 3, 3, 3]
    assert len(set(skills)) == 10


def test_a_tryout_goes_on_after_a_power_cut_with_its_answers_and_its_time(monkeypatch):
    items = [*sums(3), replace(OPEN, topic="fisika", grade="10")]
    with monkeypatch.context() as clock:
        clock.setattr(tryouts.Timer, "seconds", property(lambda timer: 130))
        # The input ends in the second question, with nothing saved on the way out.
        before = talk(items, SARI, TRYOUT, "1", "3", "4", "1", "a")
    assert in_order(before, "Pilih dulu", "Soal 2/3")
    said = talk(items, SARI, TRYOUT, "1", "/l", "b", "2", "1")
    assert in_order(
        said,
        "belum selesai: 2 soal lagi",
        "Sisa waktumu 4 menit",
        "1 soal belum dijawab",
        "Skormu 33 dari 100",
        "(2 soal)",
        "Soal 1/2 · Fisika",
    )
    assert seat(*items)[1].history.quizzes == {}


def test_half_a_point_goes_up_in_a_tryout_as_in_the_mark_sheet():
    talk(items := sums(8), SARI, TRYOUT, "4", "1", "a")
    assert in_order(talk(items, SARI, TRYOUT, "2"), "Skormu 13 dari 100", "Fisika 13")


def test_a_tryout_whose_questions_have_left_the_packs_can_still_be_ended():
    first, second = sums(2)
    talk([first], SARI, TRYOUT, "4", "1")
    said = talk([second], SARI, TRYOUT, "1")
    assert in_order(said, "0 soal belum dijawab", "0 dari 0 soal")
