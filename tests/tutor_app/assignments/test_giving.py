from datetime import date

import pytest

from curriculum.items.answers import Open
from curriculum.text.dates import read_date
from tests.tutor_app.assignments.homework import CHAPTER, ITEMS, give, listed, on_day
from tests.tutor_app.studying import sums
from tests.tutor_app.sync.school import question
from tutor_app.authoring.assignments.material import picked, usual

GIVE = "assignment", "give", "kuis", CHAPTER, "--class", "7A", "--due", "8/1"


@pytest.mark.parametrize(
    "written",
    [
        *("8/1/2027", "08-01-27", "8.1.2027", "2027-01-08", "8/1", " 8 jan ", "8Jan"),
        *("Jum'at, 8 Januari 2027.", "8 January 2027", "８／１"),
    ],
)
def test_a_date_is_read_with_its_day_first(written):
    assert read_date(written, today=date(2026, 12, 20)) == date(2027, 1, 8)


@pytest.mark.parametrize("written", ["", "besok", "8", "31/2/2027", "1/13", "8 Foo", "0000-01-01"])
def test_what_is_no_date_is_not_guessed(written):
    assert read_date(written, today=date(2026, 12, 20)) is None


@pytest.mark.parametrize(
    "numbers", ["5,1-3", "5 1 – 3", "5; 1 s/d 3,", "5, 1, 2 dan 3, 5", "5 dan 1 sampai 3"]
)
def test_questions_are_picked_as_numbers_are_written(numbers):
    assert picked("abcde", numbers) == list("eabc")


def test_the_usual_choice_spans_the_chapter_and_takes_variants_last():
    written, variants = sums(30), sums(12, family="jumlah")
    assert usual(written) == written[::3]
    assert usual([*variants, written[-1]]) == [variants[0], written[-1], *variants[1:9]]


def test_each_class_gets_its_own_assignment_of_the_chosen_questions(teacher):
    assert "*   2. Berapa 2 + 2?" in teacher.pandu("assignment", "choices", "quiz", CHAPTER)
    give(teacher, "quiz", "--pick", "3,1", "--tries", "2", grade="VII-A, 7b dan 7 a")
    give(teacher)
    first, second, third = listed(teacher)
    assert first | {"code": ""} == {
        **{"code": "", "title": "Kuis Hitung Bab 1", "class": "7A", "activity": "quiz"},
        **{"parts": [ITEMS[2].id, ITEMS[0].id], "due": "2027-01-08", "tries": 2, "ended": False},
    }
    assert (second["class"], third["title"]) == ("7B", "Kuis Hitung Bab 1 (2)")
    teacher.pandu("assignment", "remove", first["code"].upper(), third["code"])
    assert listed(teacher) == [second]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*GIVE, "--due", "minggu depan"), "is no date"),
        ((*GIVE, "--tries", "0"), "from 1 to 10"),
        ((*GIVE, "--pick", "2-9"), "Choose from 1 to 3"),
        ((*GIVE, "--pick", ""), "Choose from 1 to 3"),
        ((*GIVE, "--title", "x" * 41), "at most 40"),
        ((*GIVE, "--class", "7B", "--title", "ulangan"), "7B already has"),
        ((*GIVE, "--class", "??"), "cannot be used"),
        ((*GIVE, "Hitung/7/9"), "such as: hitung/7/1"),
        (("assignment", "choices", "ujian", CHAPTER), "read, practice or quiz"),
        (("assignment", "change", "zzzz", "--tries", "2"), "pandu assignment list"),
        (("assignment", "end", "--class", "9Z"), "pandu assignment list"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(teacher, arguments, cause):
    give(teacher, "quiz", "--title", "Ulangan", grade="7B")
    before = listed(teacher)
    assert cause in teacher.pandu(*arguments, status=2)
    assert listed(teacher) == before


def test_an_unknown_class_and_a_past_date_are_pointed_out(teacher):
    teacher.pandu("class", "add", "7B", "Sari")
    with on_day(9):
        said = teacher.pandu(*GIVE)
    assert "no student of class 7A" in said
    assert "today is already 9 Jan 2027" in said


def test_a_quiz_has_no_open_question_and_its_pack_is_missed_on_the_drive(teacher, drive):
    essay = question(8, options=(), key=Open("Karena dua kali delapan."), stem="Mengapa 16?")
    pack = teacher.build(question(7), essay)
    choices = "assignment", "choices", "--pack", pack
    assert "Mengapa 16?" in teacher.pandu(*choices, "practice", CHAPTER)
    assert "Mengapa 16?" not in teacher.pandu(*choices, "quiz", CHAPTER)
    give(teacher, "quiz", "--pack", pack)
    assert "not on the drive" in teacher.pandu("usb", "write", drive)
    assert "not on the drive" not in teacher.pandu("usb", "write", drive, "--pack", pack)


def test_a_class_that_moves_up_inherits_no_assignments(teacher):
    teacher.pandu("class", "add", "7A", "Sari")
    teacher.pandu("class", "add", "7.2", "Budi")
    for grade in ("7A", "8A", "7.2"):
        give(teacher, grade=grade)
    teacher.pandu("class", "promote", "7A")
    teacher.pandu("class", "promote", "7.2", "--to", "7B")
    now = [(each["class"], each["ended"]) for each in listed(teacher)]
    assert now == [("8A", True), ("", True), ("7B", False)]
