"""From the teacher's command, over the drive, to the student's marks."""

from dataclasses import replace

import pytest

from curriculum.items.chapter import Chapter
from curriculum.problems import Refusal
from tests.tutor_app.assignments.homework import (
    CHAPTER,
    ITEMS,
    do,
    give,
    on_day,
    page,
    results,
    seated,
)
from tests.tutor_app.sync.school import answered, enrolled, flip
from tutor_app.ui.student.subjects import study_choices


def titles(menu):
    return [str(choice.title) for choice in menu.choices]


def home(classroom):
    return [str(choice.title) for choice in study_choices(classroom, classroom.student)[0]]


def test_assignments_head_the_home_screen_of_their_class_above_the_week(
    teacher, laptop, drive, send_round
):
    laptop.study(enrolled("Budi", "7B"), enrolled("Tamu", "kelas 7 a"))
    for day in (9, 8, 7, 6):
        give(teacher, "quiz", "--title", f"Kuis {day}", "--due", f"{day}/1")
    with on_day(4):
        teacher.pandu("usb", "write", drive, "--week", CHAPTER)
    send_round(7, laptop)
    week = "This week: Hitung, Class 7, Chapter 1"
    expected = [*(f"Assignment: Kuis {day}" for day in (7, 8, 9)), "All assignments", week]
    for name, head in {"Sari": expected, "Tamu": expected, "Budi": [week]}.items():
        with seated(laptop, name) as classroom:
            assert home(classroom)[: len(head)] == head


def test_a_quiz_has_so_many_tries_and_shows_its_mistakes_after_the_last(
    teacher, laptop, send_round
):
    code = give(teacher, "quiz", "--tries", "2")
    send_round(4, laptop)
    with seated(laptop) as classroom:
        first = do(classroom, True, False, False)
        assert (titles(first), first.start) == (["Try again", "Back"], 1)
        last = do(classroom, True, True, False)
        assert titles(last) == [ITEMS[2].stem, "Back"]
        assert "mark 33; mark 67" in last.lead
        correcting = last.choices[0].way().lesson
        classroom.student.record_try(correcting.tried(correcting.item.key))
        assert results(classroom) == [(33, False), (67, False)]
        assert titles(page(classroom)) == ["Back"]
        with pytest.raises(Refusal, match="no tries left"):
            first.choices[0].way()
        assert Chapter.of(ITEMS[0]) not in classroom.student.history.quizzes
    teacher.pandu("assignment", "change", code, "--tries", "3")
    send_round(5, laptop)
    with seated(laptop) as classroom:
        assert titles(page(classroom))[0] == "Try again"


def test_a_try_that_is_cut_short_goes_on_at_another_laptop(teacher, laptop, computer, send_round):
    give(teacher)
    send_round(4, laptop)
    with seated(laptop) as classroom:
        do(classroom, False)
    send_round(5, laptop, other := computer("other"))
    with seated(other) as classroom:
        assert titles(page(classroom))[0] == "Go on, with 2 to do"
        do(classroom, True, True)
        assert results(classroom) == [(67, False)]


def test_laptops_that_have_not_met_give_no_extra_try(teacher, laptop, computer, send_round):
    give(teacher)
    send_round(4, laptop, other := computer("other"))
    with seated(laptop) as classroom:
        do(classroom, True, False, False)
    send_round(9, other)
    with seated(other) as classroom:
        do(classroom, True, True, True)
    send_round(10, laptop, other)
    with seated(other) as classroom:
        assert results(classroom) == [(33, False)]


def test_lateness_goes_by_the_rounds_and_never_by_the_laptops_clock(teacher, laptop, send_round):
    code = give(teacher, "quiz", "--tries", "2")
    assert "Overdue" not in send_round(8, laptop)
    with on_day(1, year=2040), seated(laptop) as classroom:
        do(classroom, True, True, True)
        do(classroom, True)
    assert "Overdue from this round on (9 Jan 2027): Kuis Hitung" in send_round(9, laptop)
    assert "Overdue" not in send_round(10, laptop)
    with on_day(1, year=2001), seated(laptop) as classroom:
        assert "You can still do it" in page(classroom).lead
        do(classroom, False, False)
        assert results(classroom) == [(100, False), (33, True)]
    teacher.pandu("assignment", "change", code, "--due", "15/1/2027")
    send_round(11, laptop)
    with seated(laptop) as classroom:
        assert results(classroom) == [(100, False), (33, False)]


def test_the_next_round_puts_right_a_teachers_wrong_date(teacher, laptop, drive, send_round):
    give(teacher)
    with on_day(4, year=2040):
        assert "4 Jan 2040" in teacher.pandu("usb", "write", drive)
    send_round(4, laptop)
    with seated(laptop) as classroom:
        do(classroom, True, True, True)
        assert results(classroom) == [(100, False)]


def test_in_practice_help_counts_half_and_the_last_option_nothing(teacher, laptop, send_round):
    give(teacher, "practice")
    send_round(4, laptop)
    with seated(laptop) as classroom:
        do(classroom, True, [False, True], [False, False])
        assert results(classroom) == [(50, False)]


def test_reading_is_done_once_every_note_has_been_passed(teacher, laptop, computer, send_round):
    give(teacher, "read", "--tries", "3")
    send_round(4, laptop)
    with seated(laptop) as classroom:
        do(classroom, True)
        assert results(classroom) == []
        assert titles(do(classroom, True)) == ["Back"]
    send_round(5, laptop, other := computer("other"))
    with seated(other) as classroom:
        assert results(classroom) == [(None, False)]
        assert home(classroom)[0] == "All assignments"


def test_a_corrected_key_corrects_the_mark(teacher, laptop, send_round):
    give(teacher)
    send_round(4, laptop)
    with seated(laptop) as classroom:
        do(classroom, True, True, True)
    with seated(laptop, items=[replace(ITEMS[0], key=1), *ITEMS[1:]]) as classroom:
        assert results(classroom) == [(67, False)]


def test_a_laptop_without_the_questions_says_so(teacher, laptop, send_round):
    give(teacher)
    send_round(4, laptop)
    with seated(laptop, items=ITEMS[1:]) as classroom, pytest.raises(Refusal, match="press F5"):
        do(classroom)


def test_an_ended_assignment_leaves_the_home_screen_and_keeps_its_marks(
    teacher, laptop, send_round
):
    code = give(teacher)
    send_round(4, laptop)
    with seated(laptop) as classroom:
        do(classroom, True, True, True)
    teacher.pandu("assignment", "end", "--class", "VII A")
    send_round(5, laptop)
    with seated(laptop) as classroom:
        assert not any("assignment" in title.lower() for title in home(classroom))
    teacher.pandu("assignment", "reopen", code)
    send_round(6, laptop)
    with seated(laptop) as classroom:
        assert results(classroom) == [(100, False)]


def test_damage_stops_no_student(teacher, laptop, send_round):
    laptop.study(enrolled("Tamu"), answered("Tamu", ITEMS[0], "2", assignment={"id": 5}))
    give(teacher)
    send_round(4, laptop)
    with seated(laptop, "Tamu") as classroom:
        assert results(classroom) == []
        flip(next(laptop.home.glob("installed/assignments-*")))
        assert home(classroom)[0] == "Some assignments cannot be read"
