"""From the class report to one class's mark sheet, by keys alone."""

from openpyxl import load_workbook

from tests.tutor_app.driving import choose, press, wait_for
from tests.tutor_app.sync.school import Computer, enrolled
from tests.tutor_app.sync.test_marks import ITEMS, quiz, rows_of
from tests.tutor_app.ui.teacher.teaching import fill, menu
from tutor_app.report.options import Counted, Grading
from tutor_app.sync.batches import write_batch
from tutor_app.sync.folder import Drive
from tutor_app.ui.teacher.report_options import load_grading


async def test_a_mark_sheet_as_the_teacher_chooses(drive, opened, tmp_path, capsys):
    teacher = Computer(tmp_path / "other", capsys)
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(*ITEMS))
    events = [enrolled("Ayu", "IX-A"), enrolled("Dodi", "9B"), *quiz("Dodi", 5)]
    events += [*quiz("Ayu", 9), *quiz("Ayu", 4), *quiz("Ayu", 7, on="2026-08-03")]
    write_batch(rows_of(events), Drive.at(drive).progress)
    async with menu() as pilot:
        await choose(pilot, "5. Buka laporan")
        await wait_for(pilot, "berisi Pandu")
        await press(pilot, "enter")
        await choose(pilot, "Daftar nilai, atau", "Kelas", "9A", "Selesai", "Mapel", "Hitung")
        await choose(pilot, "Percobaan yang", "Terakhir", "KKTP")
        await wait_for(pilot, "KKTP (0–100)")
        await press(pilot, "end", "0", "enter")
        await wait_for(pilot, "bilangan bulat")
        await press(pilot, *["backspace"] * 3, *"40", "enter")
        await choose(pilot, "Periode")
        await fill(pilot, "Dari tanggal", "", "30/6/2026")
        await wait_for(pilot, "sampai 30 Jun 2026")
        await choose(pilot, "Buka daftar nilai di Excel")
        await wait_for(pilot, "Dibatasi: kelas 9A; Hitung; sampai 30 Jun 2026.")
    assert opened[-1].name == "daftar-nilai-9A-Hitung.xlsx"
    rows = load_workbook(opened[-1]).active.iter_rows(min_row=3, values_only=True)
    assert list(rows) == [("Ayu", 40, 40, "tuntas", "90 → 40")]
    assert load_grading() == Grading(Counted.LATEST, 40)
