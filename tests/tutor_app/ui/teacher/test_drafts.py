from curriculum.readers import read_file
from tests.tutor_app.assistant.writer import FACTS, Writer, carry, write_notes
from tests.tutor_app.driving import choose, wait_for
from tests.tutor_app.ui.teacher.teaching import go_home, menu


async def test_a_chapter_is_drafted_by_copy_and_paste_over_two_sittings(documents, opened):
    notes = write_notes(documents / "materi.jsonl")
    notes.write_text(notes.read_text().replace('"Chapter": "7"', '"Chapter": "8"', 1))
    folder = documents / "materi-ipa-7-7-draf-pesan"
    async with menu() as pilot:
        await choose(pilot, "Tulis soal dengan", "Dokumen", "materi.jsonl", "IPA, Kelas 7, Bab 7")
        assert "teks lengkap 7 materi" in await wait_for(pilot, "14 soal baru")
        assert not folder.exists()
        await choose(pilot, "Siapkan pesannya", "Buka foldernya")
        await wait_for(pilot, "Dibuka di jendela lain")
        await go_home(pilot)

        carry(folder, Writer())
        await choose(pilot, "Tulis soal dengan", "materi.jsonl", "IPA, Kelas 7, Bab 7")
        await wait_for(pilot, "Buka OBROLAN BARU")
        carry(folder, Writer())
        await choose(pilot, "Balasan sudah disimpan")
        assert "7 gugur: kembar" in await wait_for(pilot, "7 dari 14 draf lolos")
    items = read_file(documents / "materi-ipa-7-7-draf.xlsx").items
    assert ([item.answer for item in items], opened) == (list(FACTS)[1:], [folder])
