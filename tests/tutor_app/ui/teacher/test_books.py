from curriculum.readers import read_file
from curriculum.readers.books import Book
from tests.curriculum.readers.books.printing import write_pdf
from tests.curriculum.readers.test_pdf import drawn, scan
from tests.tutor_app.driving import choose, tutor, wait_for
from tests.tutor_app.ui.teacher.teaching import fill, menu
from tutor_app.ui.teacher.books import BOOK


async def test_a_book_becomes_a_pack_and_an_earlier_workbook_is_kept(documents):
    book = write_pdf(documents / "sains.pdf")
    (earlier := documents / "sains-materi.xlsx").write_bytes(b"edited")
    async with menu() as pilot:
        await choose(pilot, BOOK.id, "Dokumen", "sains.pdf")
        await fill(pilot, "Mapel (misalnya", "Sains", "7", "")
        assert "Bab 2: Gaya (1 materi)" in await wait_for(pilot, "3 materi disimpan")
        await choose(pilot, "Periksa dan jadikan paket", "Jadikan paket baru")
        await fill(pilot, "Nama (misalnya", "Guru IPA")
        assert "Materi: 3." in await wait_for(pilot, "Siap dibawa")
    saved = read_file(documents / "sains-materi-2.xlsx").notes
    assert (saved, earlier.read_bytes()) == (list(Book(book, "Sains", "7").notes()), b"edited")


async def test_a_scan_is_refused_and_nothing_is_written(documents):
    (book := documents / "pindaian.pdf").write_bytes(drawn(scan))
    async with menu() as pilot:
        await choose(pilot, BOOK.id, "Dokumen", "pindaian.pdf")
        await fill(pilot, "Mapel (misalnya", "Sains", "7", "")
        assert "OCR" in await wait_for(pilot, "Belum berhasil")
    assert list(documents.iterdir()) == [book]


async def test_a_student_reads_a_chapter_that_has_only_a_book_s_notes(documents):
    notes = list(Book(write_pdf(documents / "sains.pdf"), "Sains", "10").notes())
    async with tutor(notes=notes) as pilot:
        await choose(pilot, "Sains", "Kelas 10, Bab 2", "Pelajari")
        shown = await wait_for(pilot, "Materi: Gesekan pada Ban")
    assert "Gaya gesek timbul ketika" in shown
    assert "sumber: sains · hlm. 2" in shown
