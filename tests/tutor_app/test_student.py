import errno
import io
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from curriculum.items.item import revision
from curriculum.problems import Refusal
from tests.curriculum.rich import NOTE
from tests.tutor_app.cli.running import run
from tests.tutor_app.scripted import CAPITAL, FORCE
from tests.tutor_app.studying import CHAPTER, attempt, seat, sums
from tutor_app.library.skills import skill_of
from tutor_app.progress import events
from tutor_app.progress.backup import add_lines
from tutor_app.progress.events import Mode
from tutor_app.progress.log import Log
from tutor_app.progress.review import DAILY_REVIEWS
from tutor_app.session.classroom import Classroom
from tutor_app.ui.student import problem_sets
from tutor_app.ui.student.subjects import study_choices


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2026, 1, 5, 8, tzinfo=UTC))
    monkeypatch.setattr(events, "now", lambda: clock.now)
    return clock


def take_quiz(classroom, student, *, wrong, stop_after=None):
    quiz = problem_sets.quiz(classroom, student, CHAPTER)
    for at, lesson in enumerate(quiz.lessons[:stop_after]):
        chosen = lesson.options.index("salah satu" if at < wrong else "benar")
        student.record_try(lesson.tried(chosen), quiz.quiz)


def test_an_attempt_keeps_the_item_its_revision_and_the_option_chosen():
    classroom, student = seat(FORCE)
    lesson = attempt(classroom, FORCE, "8 m/s²", "3 m/s²")
    *_, last = Log().of_profiles(student.profile.ids)
    assert (last.item_id, last.item_revision) == (FORCE.id, revision(FORCE))
    assert last.details == {
        "lesson": lesson.id,
        "mode": "practice",
        "day": 0,
        "try": 2,
        "help": ["pack"],
        "chosen": "3 m/s²",
        "right": True,
        "choices": 3,
    }


def test_a_students_own_words_are_not_kept(home):
    classroom, student = seat()
    student.record_try(classroom.own_lesson("Rahasia apa ini?", ()).tried("Rahasia"))
    assert not any(b"Rahasia" in file.read_bytes() for file in home.iterdir())


def test_a_right_answer_after_help_counts_for_less_and_returns_sooner(clock):
    alone, helped, missed, exhausted = items = sums(4)
    classroom, student = seat(*items)
    attempt(classroom, alone, "benar")
    attempt(classroom, helped, "benar", helped=True)
    attempt(classroom, missed, "salah satu", "benar")
    attempt(classroom, exhausted, "salah satu", "salah dua", "benar")
    assert student.practised(CHAPTER) == (1 + 0.5 + 0.5 + 0) / 4
    for due in ([missed, exhausted], [missed, exhausted, helped], items):
        assert set(student.due()) == set(map(skill_of, due))
        clock.now += timedelta(days=1)


def test_each_good_review_puts_the_next_one_further_off(clock):
    classroom, student = seat(FORCE)
    gaps = []
    for _ in range(3):
        attempt(classroom, FORCE, "3 m/s²", mode=Mode.REVIEW)
        last = clock.now
        while not student.due() and (clock.now - last).days < 30:
            clock.now += timedelta(days=1)
        gaps.append((clock.now - last).days)
    assert gaps[0] < gaps[1] < gaps[2]


@pytest.mark.parametrize("years", [-25, -1, 1, 40])
def test_a_clock_that_jumps_neither_floods_nor_empties_the_queue(clock, years):
    missed, *known = items = sums(6)
    classroom, student = seat(*items)
    attempt(classroom, missed, "salah satu")
    for item in known:
        attempt(classroom, item, "benar")
    clock.now += timedelta(days=365 * years)
    assert student.due() == [skill_of(missed)]
    attempt(classroom, missed, "benar", mode=Mode.REVIEW)
    assert student.due() == []
    clock.now += timedelta(days=1)
    assert set(student.due()) >= set(map(skill_of, known))


def test_a_days_review_has_an_end(clock):
    items = sums(DAILY_REVIEWS + 3)
    classroom, student = seat(*items)
    for item in items:
        attempt(classroom, item, "salah satu")
    for skill in student.due():
        attempt(classroom, student.item_for(skill), "salah satu", mode=Mode.REVIEW)
    assert student.due() == []
    clock.now += timedelta(days=1)
    assert len(student.due()) == DAILY_REVIEWS


def test_a_missed_generated_question_returns_with_new_numbers():
    classroom, student = seat(*sums(3, family="sums"))
    stems = set()
    for _ in range(3):
        item = student.item_for(*student.due() or student.to_practise(CHAPTER))
        stems.add(attempt(classroom, item, "salah satu").stem)
    assert len(stems) == 3


def test_options_are_shuffled_only_where_that_is_safe():
    fixed = replace(FORCE, options=("Besi", "Emas", "a dan b benar"), key=2, id="fixed")
    _, student = seat(FORCE, fixed)
    orders = {i: {student.item_for(skill_of(i)).options for _ in range(20)} for i in (FORCE, fixed)}
    assert (len(orders[FORCE]) > 1, orders[fixed]) == (True, {fixed.options})


def test_the_latest_finished_quiz_decides_mastery():
    """With three options, luck reaches 8 of 10 too often, so the pass mark is 9."""
    classroom, student = seat(*sums(12))
    for wrong, stop_after, mastered in [(2, None, 0), (0, 9, 0), (1, None, 1), (5, 5, 1)]:
        take_quiz(classroom, student, wrong=wrong, stop_after=stop_after)
        assert student.history.mastered(CHAPTER) == mastered
    assert seat(*sums(12))[1].history == student.history


def test_a_corrected_key_marks_attempts_and_quizzes_again():
    items = sums(10)
    classroom, student = seat(*items, CAPITAL)
    take_quiz(classroom, student, wrong=10)
    attempt(classroom, items[0], "salah satu", "benar")
    attempt(classroom, CAPITAL, "amboina")
    assert len(student.due()) == 11
    _, student = seat(*(replace(i, key=1) for i in items), replace(CAPITAL, key="Amboina"))
    assert (student.due(), student.practised(CHAPTER)) == ([], 1)
    assert student.history.mastered(CHAPTER)


def test_a_reworded_or_removed_question_loses_no_history():
    classroom, _ = seat(FORCE)
    attempt(classroom, FORCE, "3 m/s²")
    assert seat(CAPITAL)[1].history.last_chapter is None
    assert seat(replace(FORCE, options=("1", "3,0 m/s²")))[1].practised(CHAPTER) == 1


def test_each_profile_has_its_own_progress_until_they_are_merged():
    first, second = items = sums(2)
    classroom, sari = seat(*items)
    attempt(classroom, first, "benar")
    twin = classroom.sign_in(classroom.roster.create("Sarii", "10").id)
    attempt(classroom, second, "benar")
    assert sari.practised(CHAPTER) == twin.practised(CHAPTER) == 0.5
    classroom.roster.merge(twin.profile, into=sari.profile)
    assert classroom.sign_in(twin.profile.id).practised(CHAPTER) == 1


def test_a_second_copy_sees_the_first_ones_work():
    (classroom, student), (other, _) = seat(FORCE), seat(FORCE)
    attempt(other, FORCE, "3 m/s²")
    assert classroom.sign_in(student.profile.id).practised(CHAPTER) == 1


def test_an_attempt_that_the_disk_refused_is_saved_with_the_next(home):
    first, second = items = sums(2)
    classroom, student = seat(*items)
    away = home.rename(home.with_name("away"))
    home.touch()
    with pytest.raises(Refusal):
        attempt(classroom, first, "benar")
    home.unlink()
    away.rename(home)
    attempt(classroom, second, "benar")
    assert student.practised(CHAPTER) == 1


def play(student, problem_set, *answers):
    """Each lesson's answers in turn. Returns the ending."""
    for texts in answers:
        for text in texts:
            problem_set.lesson = problem_set.lesson.tried(problem_set.lesson.options.index(text))
            student.record_try(problem_set.lesson)
        way = problem_set.go_on()
    return way and way()


@pytest.mark.parametrize(("second_time", "due"), [([], 9), (["benar"], 0)])
def test_the_summary_and_the_home_screen_agree_on_what_is_to_do_again(second_time, due):
    classroom, student = seat(*sums(9))
    practice = problem_sets.practice(classroom, student, CHAPTER)
    ending = play(student, practice, *[["salah satu", "benar"]] * 9, *[second_time] * 9)
    assert f"{due}  × perlu diulang" in ending.lead and len(student.due()) == due


def test_every_quiz_mistake_returns_on_the_day_of_a_cleared_review():
    classroom, student = seat(*(items := sums(DAILY_REVIEWS + 10)))
    for item in items[: DAILY_REVIEWS - 1]:
        attempt(classroom, item, "salah satu")
        attempt(classroom, item, "benar", mode=Mode.REVIEW)
    take_quiz(classroom, student, wrong=3)
    due = student.due()
    assert len(due) == 3
    for skill in due:
        attempt(classroom, student.item_for(skill), "benar", mode=Mode.REVIEW)
    assert student.due() == []


def test_two_weak_skills_on_one_note_are_one_choice_that_asks_both():
    items = [replace(item, note=NOTE.id) for item in sums(2)]
    classroom, student = seat(*items, notes=[NOTE])
    for item in items:
        attempt(classroom, item, "salah satu")
    choices, _ = study_choices(classroom, student)
    [choice] = (choice for choice in choices if choice.title == f"Perkuat: {NOTE.title}")
    assert {lesson.stem for lesson in choice.way().lessons} == {item.stem for item in items}


def test_a_student_who_keeps_failing_is_taken_to_the_note_and_an_easier_skill():
    easy, hard = (replace(item, note=NOTE.id) for item in sums(2))
    classroom, student = seat(easy, hard, notes=[NOTE])
    attempt(classroom, easy, "benar")
    attempt(classroom, hard, "salah satu")
    assert student.weakest(3) == [skill_of(hard)]
    review = problem_sets.review(classroom, student)
    play(student, review, ["salah satu"])
    assert (review.lesson.reading, review.lesson.note, review.lesson.stem) == (
        True,
        NOTE,
        easy.stem,
    )


@pytest.fixture
def full_disk(monkeypatch):
    """Fills it under two answers, and returns what frees it again."""

    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill(classroom):
        monkeypatch.setattr("tutor_app.progress.backup.add_lines", refuse)
        for _ in range(2):
            with pytest.raises(Refusal, match="penuh"):
                attempt(classroom, FORCE, FORCE.answer)
        return lambda: monkeypatch.setattr("tutor_app.progress.backup.add_lines", add_lines)

    return fill


def test_answers_that_a_full_disk_refused_outlast_the_student_s_turn(full_disk):
    classroom, student = seat(FORCE)
    free = full_disk(classroom)
    classroom.sign_out()
    assert "2 jawaban belum tersimpan" in classroom.news()
    free()
    classroom.sign_in(classroom.roster.create("Budi", "10").id)
    assert [event.profile for event in Log().of_kinds(["attempt"])] == [student.profile.id] * 2
    classroom.close()
    assert (classroom.news(), classroom.farewell()) == ("", None)


def test_answers_that_are_still_refused_at_the_end_are_told_of(full_disk, monkeypatch, capsys):
    classroom, _ = seat(FORCE)
    full_disk(classroom)
    monkeypatch.setattr(Classroom, "open", lambda *_, **__: classroom)
    monkeypatch.setattr("sys.stdin", io.StringIO("/q\n"))
    assert "2 jawaban tidak tersimpan" in run(capsys, "--plain").err
