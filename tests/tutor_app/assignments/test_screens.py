"""An assignment by keys alone: given in the teacher's menu, and done in the tutor."""

import io
from dataclasses import replace

import pytest

from curriculum.starter import MODEL_WRITTEN
from curriculum.text.language import choose_language
from tests.tutor_app.assignments.homework import ITEMS, NOTES, do, give, on_day, seated
from tests.tutor_app.driving import answer, choose, press, tutor, wait_for
from tests.tutor_app.sync.school import enrolled, question
from tests.tutor_app.ui.teacher.teaching import fill, menu
from tests.tutor_app.ui.test_plain import in_order
from tutor_app.authoring.assignments.editing import Terms
from tutor_app.authoring.assignments.editing import give as give_here
from tutor_app.store.assignments import Activity, own_assignments
from tutor_app.store.packs import Pack
from tutor_app.ui.plain import run_plain
from tutor_app.ui.student.assignments import assignment_choices
from tutor_app.ui.teacher.assignments_giving import giving


async def test_the_teacher_gives_changes_and_removes_a_quiz_in_the_menu():
    with on_day(4):
        async with menu() as pilot:
            await choose(pilot, "Kelas dan tugas", "Beri tugas")
            await fill(pilot, "Nama (misalnya", "Guru")
            await choose(pilot, "Kuis", "Hitung", "Kelas 7, Bab 1", "2. Berapa 2")
            await wait_for(pilot, "2 terpilih")
            await choose(pilot, "Lanjut")
            await fill(pilot, "Tenggat (misalnya", "VII-A", "", "[b]UH", "2")
            await wait_for(pilot, "[b]UH (7A): 2 soal, 2 kesempatan, tenggat 11 Jan 2027")
            await choose(pilot, "Selesai", "Daftar tugas")
            await wait_for(pilot, "> [b]UH (7A)")
            assert own_assignments().assignments[0].parts == (ITEMS[0].id, ITEMS[2].id)
            await press(pilot, "enter")
            await choose(pilot, "Ubah tenggat")
            await fill(pilot, "Tenggat (misalnya", "20/1", "", "")
            await wait_for(pilot, "2 kesempatan, tenggat 20 Jan 2027")
            await press(pilot, "enter")
            await choose(pilot, "Hapus beserta", "Ya, hapus")
            await wait_for(pilot, "Dihapus beserta nilainya")
    assert own_assignments().assignments == ()


async def test_escape_neither_drops_a_draft_unasked_nor_returns_to_a_saved_one():
    async with menu() as pilot:
        await choose(pilot, "Kelas dan tugas", "Beri tugas")
        await fill(pilot, "Nama (misalnya", "G")
        await choose(pilot, "Kuis", "Hitung", "Kelas 7, Bab 1", "2. Berapa 2")
        await wait_for(pilot, "2 terpilih")
        await press(pilot, "escape")
        await choose(pilot, "Tidak, batal")
        await wait_for(pilot, "2 terpilih")
        await press(pilot, "escape")
        await choose(pilot, "Ya, buang", "Beri tugas", "Kuis", "Hitung", "Kelas 7, Bab 1", "Lanjut")
        await fill(pilot, "Tenggat (misalnya", "7A", "", "", "")
        await wait_for(pilot, "3 soal, 1 kesempatan")
        await press(pilot, "escape")
        await wait_for(pilot, "Daftar tugas 1 berjalan")


def test_a_teachers_chapters_come_before_the_starters(teacher, monkeypatch):
    starters = [question(1, topic="Aljabar"), question(3)]
    starters = [replace(item, source=MODEL_WRITTEN) for item in starters]
    packs = [Pack("starter", 1, "", tuple(starters)), Pack("a", 1, "", (question(2, grade="9"),))]
    monkeypatch.setattr("tutor_app.authoring.assignments.material.installed_packs", lambda: packs)
    teacher.pandu("class", "add", "7A", "Sari")
    with teacher.on():
        subjects = giving().choices[-1].way().work(None)().choices
    choose_language(english=False)
    assert [choice.title for choice in subjects] == ["Hitung", "Aljabar"]
    chapters = [(choice.title, str(choice.note)) for choice in subjects[0].way().choices]
    assert chapters == [("Kelas 9, Bab 1", "dari guru"), ("Kelas 7, Bab 1", "")]


@pytest.mark.parametrize(
    ("tries", "answers", "heading", "note"),
    [
        ("2", [True, False, False], "Tugas: UH", "nilai 33, boleh diulang"),
        ("1", [True, False, False], "Semua tugas", "nilai 33"),
        ("2", [True, True, True], "Semua tugas", "nilai 100"),
    ],
)
def test_a_low_mark_has_no_tick_and_its_retake_heads_the_home_screen(
    teacher, tries, answers, heading, note
):
    give(teacher, "quiz", "--tries", tries, "--title", "UH")
    teacher.study(enrolled("Sari"))
    with seated(teacher) as classroom:
        choose_language(english=False)
        assert "√" not in do(classroom, *answers).lead
        [choice] = assignment_choices(classroom, classroom.student)
        row = choice.way().choices[0] if heading == "Semua tugas" else choice
        assert (str(choice.title), row.note) == (heading, note)


async def test_a_student_leaves_a_quiz_and_goes_on_with_it():
    give_here(["10"], Activity.QUIZ, ITEMS[:2], Terms("8/1/2027", "Ulangan"))
    async with tutor(*ITEMS) as pilot:
        await choose(pilot, "Tugas: Ulangan", "Mulai")
        await answer(pilot, "2")
        await press(pilot, "enter")
        await wait_for(pilot, "Berapa 2 + 2?")
        await press(pilot, "escape")
        await choose(pilot, "Tugas: Ulangan", "Lanjutkan, tinggal 1 lagi")
        await answer(pilot, "nol")
        await press(pilot, "enter")
        await wait_for(pilot, "Hasilmu: nilai 50")
        await choose(pilot, "Kembali")
        await wait_for(pilot, "Semua tugas 1/1 selesai")


def test_notes_are_read_in_plain_lines(teacher):
    give(teacher, "read")
    teacher.study(enrolled("Sari"))
    with seated(teacher) as classroom:
        run_plain(classroom, io.StringIO("2\n1\n1\n\n\n1\n"), said := io.StringIO())
    texts = (note.text for note in NOTES)
    assert in_order(said.getvalue(), "Assignment: Bacaan", *texts, "result: done", "1/1 done")
