import shutil
from contextlib import nullcontext

import pytest

from curriculum.packs.archive import read_archive
from curriculum.readers import read_file
from tests.tutor_app.driving import choose, press, wait_for
from tests.tutor_app.scripted import GOOD_HINT, GOOD_REPLY, ScriptedEngine
from tests.tutor_app.ui.teacher.teaching import HOME, first_pack, menu, write_paper
from tutor_app.ui.teacher.packs import pack_path


@pytest.fixture
def lend(documents, tiny_model, monkeypatch):
    """There is a model file to pick, and this engine answers for it."""
    shutil.copy(tiny_model, documents / "tutor.gguf")
    return lambda engine: monkeypatch.setattr(
        "tutor_app.authoring.bank_drafting.ModelProcess", lambda _: nullcontext(engine)
    )


async def test_drafting_stops_in_mid_hint_and_resumes(documents, lend, opened):
    write_paper(documents / "soal.docx")
    lend(stalling := ScriptedEngine(GOOD_REPLY, "<Hint>\nTunggu dulu ya", pause_after="Tunggu"))
    out = documents / "soal-petunjuk.xlsx"
    async with menu() as pilot:
        try:
            await choose(pilot, "2. Buat draf", "Dokumen", "soal.docx", "Pilih berkas model")
            await choose(pilot, "Dokumen", "tutor.gguf")
            await wait_for(pilot, "50%")
            await press(pilot, "escape")
            await wait_for(pilot, "Sedang dihentikan")
        finally:
            stalling.resume.set()
        assert HOME in await wait_for(pilot, "Draf yang sudah jadi tersimpan")
        assert not out.exists()

        lend(resuming := ScriptedEngine(GOOD_REPLY))
        await choose(pilot, "2. Buat draf", "soal.docx", "Buat draf dengan tutor.gguf")
        assert "soal 3: dilewati" in await wait_for(pilot, "2 draf petunjuk, 0 soal")
        await choose(pilot, "Buka berkasnya")
        await wait_for(pilot, "Dibuka di jendela lain")
    assert len(resuming.temperatures) == 1
    assert [(item.hint, item.draft) for item in read_file(out).items] == [(GOOD_HINT, True)] * 2
    assert len(read_file(out).keyless) == 1
    assert opened == [out]


async def test_her_own_workbook_overwrites_nothing_and_continues_the_pack(documents):
    write_paper(documents / "soal.docx")
    (earlier := documents / "soal-petunjuk.xlsx").write_text("her edits")
    async with menu() as pilot:
        await first_pack(pilot)
        await choose(pilot, "2. Buat draf", "soal.docx", "Tulis sendiri", "Sudah disimpan")
        await wait_for(pilot, "soal-petunjuk-2.xlsx 2 soal dapat dipakai, 1 dilewati")
        await choose(pilot, "Perbarui paket soal")
        await wait_for(pilot, "paket soal versi 2")
    assert earlier.read_text() == "her edits"
    assert {item.chapter for item in read_archive(pack_path("soal")).items()} == {"2"}
