from textual import events

from curriculum.items.chapter import Chapter
from curriculum.packs.archive import read_archive
from curriculum.readers import read_file
from curriculum.starter import APPROVED, starter_bank
from curriculum.starter.review import load_review
from tests.tutor_app.driving import choose, paste, press, screen_lines, wait_for
from tests.tutor_app.review.papers import NOTE, SENTENCE, drafts, write_keyless, write_records
from tests.tutor_app.ui.teacher.teaching import HOME, fill, go_home, menu, to_the_drive
from tutor_app.authoring.signing import name_key
from tutor_app.ui.teacher.packs import pack_path


async def pane(pilot, side):
    await pilot.pause()
    lines = (line[:40] if side == "left" else line[40:] for line in screen_lines(pilot.app))
    return " ".join(" ".join(lines).replace("│", " ").split())


async def test_the_whole_home_fits_the_screen():
    async with menu() as pilot:
        said = await wait_for(pilot, "Periksa laptop ini")
        assert "> 1. Masukkan" in said
        assert "PgDn" not in said


async def test_a_paper_without_keys_becomes_a_pack_in_chapters_of_its_own(documents):
    name_key("Guru")
    write_keyless(documents / "soal.txt", heading="Mata Pelajaran: IPA\nKelas: VII")
    async with menu() as pilot:
        await choose(pilot, "1. Masukkan", "Dokumen", "soal.txt")
        await wait_for(pilot, "Soal 1 · tanpa kunci")
        assert "a. Paus b. Ikan mas" in await pane(pilot, "left")
        assert "A. Paus B. Ikan mas" in await pane(pilot, "right")
        for letter in "bC":
            pilot.app.post_message(events.Key(letter, letter))
        await wait_for(pilot, "Soal 3 · tanpa kunci")
        await press(pilot, "k")
        await fill(pilot, "3 belum punya kunci", "ab")
        await fill(pilot, "Ada 2 kunci untuk", "c")
        await wait_for(pilot, "0 soal belum punya kunci")
        await press(pilot, "p")
        await fill(pilot, "Nomor mana", "", "", "", "Bab II")
        assert "Zat dan" not in await wait_for(pilot, "3-5: IPA, Kelas 7, Bab 2")
        await press(pilot, "escape")
        await choose(pilot, "Jadikan paket baru")
        await fill(pilot, "Bab (misalnya", "40")
        await wait_for(pilot, "> Pisahkan dari bab bawaan")
        await choose(pilot, "Beri judul sendiri")
        await fill(pilot, "Judul bab", "Zat")
        assert "IPA, Kelas 7, Bab 2: Zat" in await wait_for(pilot, "Siap dibawa")
        items = read_archive(pack_path("soal")).items()
        assert [item.key for item in items] == [1, 2, 0, 1, 2]
        assert [item.chapter for item in items] == ["40"] * 2 + ["2: Zat"] * 3
        await choose(pilot, "Pisah atau gabung", "Gabungkan")
        await wait_for(pilot, "versi 2")
    assert read_archive(pack_path("soal")).items()[-1].chapter == "2"


async def test_drafts_are_read_beside_their_note_and_only_the_accepted_go_on(documents):
    write_records(documents / "draf.jsonl", [*(items := drafts()), NOTE])
    async with menu() as pilot:
        await choose(pilot, "Tinjau soal", "Berkas saya", "Dokumen", "draf.jsonl")
        await wait_for(pilot, "Soal 1 · draf")
        assert f"»{SENTENCE}«" in await pane(pilot, "right")
        await press(pilot, "s")
        await wait_for(pilot, "terima 5 lagi")
        await press(pilot, "u")
        await choose(pilot, "Petunjuk")
        await wait_for(pilot, "Ctrl+N")
        await paste(pilot, "\n[b]Di air.")
        await press(pilot, "enter")
        await wait_for(pilot, "Perubahan tersimpan")
        assert "materinya. [b]Di air." in await pane(pilot, "left")
        await press(pilot, "enter", "t", *["enter"] * 4, "s")
        await wait_for(pilot, "Dari 6 soal yang sudah ditinjau, 1 ditolak. Terima 2 sisanya")
        await choose(pilot, "Ya, terima")
        await wait_for(pilot, "Materi 1 · belum ditinjau")
        assert "Buku IPA, halaman 41" in await pane(pilot, "right")
        keys = screen_lines(pilot.app)[-2]
        await pilot.click(offset=(keys.index("Terima"), 22))
        await wait_for(pilot, "Semua sudah ditinjau")
        await press(pilot, "escape")
        await choose(pilot, "Simpan hasilnya")
        await wait_for(pilot, "Tersimpan di draf-ditinjau.xlsx")
    bank = read_file(documents / "draf-ditinjau.xlsx")
    assert [item.id for item in bank.items] == [item.id for item in (items[0], *items[2:])]
    assert not any(item.unreviewed for item in bank.items)
    assert (bank.items[0].hint, bank.notes) == ("Ingat lagi materinya.\n[b]Di air.", [NOTE])


async def test_the_starter_is_approved_hidden_and_packed(drive, monkeypatch):
    name_key("Guru")
    whole = load_review().chapters()
    shown, hidden = Chapter("IPA", "7", "1"), Chapter("IPA", "7", "2")
    first, second = [note for note in whole[shown] if hasattr(note, "cue")][:2]

    small = starter_bank()
    small.entries = [e for e in small.entries if Chapter.of(e.item) in (shown, hidden)]
    small.note_entries = [e for e in small.note_entries if Chapter.of(e.note) in (shown, hidden)]
    monkeypatch.setattr("curriculum.starter.review.starter_bank", lambda: small)
    async with menu() as pilot:
        await choose(pilot, "Tinjau soal", "Bab bawaan", "IPA", "Kelas 7, Bab 1")
        await wait_for(pilot, "Materi 1 · belum ditinjau")
        await press(pilot, "enter", "t", "escape")
        await wait_for(pilot, f"2/{len(whole[shown])}")
        await choose(pilot, "Kelas 7, Bab 2")
        await wait_for(pilot, "Sembunyikan bab")
        await press(pilot, "h")
        await wait_for(pilot, "Tampilkan bab")
        for sign in ("Kelas 7, Bab 1", "ada perubahan baru", HOME):
            await press(pilot, "escape")
            await wait_for(pilot, sign)
        assert "Tinjauan bab bawaan belum ikut" in await to_the_drive(pilot)
        await press(pilot, "escape")
        await choose(pilot, "Tinjau soal", "Bab bawaan", "Jadikan paket")
        await go_home(pilot)
        said = await to_the_drive(pilot)
        assert ("Paket starter versi 1" in said, "belum ikut" in said) == (True, False)
    archive = read_archive(pack_path("starter"))
    notes = {note.id: note for note in archive.notes()}
    assert (notes[first.id].source, second.id in notes) == (APPROVED, False)
    assert set(map(Chapter.of, archive.items())) == {shown}
