"""An assignment by keys alone: given in the teacher's menu, and done in the tutor."""

import io

from tests.tutor_app.assignments.homework import ITEMS, NOTES, give, on_day, seated
from tests.tutor_app.driving import answer, choose, press, tutor, wait_for
from tests.tutor_app.sync.school import enrolled
from tests.tutor_app.ui.teacher.teaching import fill, menu
from tests.tutor_app.ui.test_plain import in_order
from tutor_app.authoring.assignments.editing import Terms
from tutor_app.authoring.assignments.editing import give as give_here
from tutor_app.store.assignments import Activity, own_assignments
from tutor_app.ui.plain import run_plain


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
