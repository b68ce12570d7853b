import pytest

from curriculum.readers.name_lists import typed_names
from tests.curriculum.readers.test_name_lists import TABLE, xlsx
from tests.tutor_app.driving import choose, press, wait_for
from tests.tutor_app.ui.teacher.teaching import fill, menu
from tutor_app.authoring.classes.editing import OwnList
from tutor_app.authoring.classes.importing import import_names
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster


def everyone():
    return [f"{profile.grade} {profile.name}" for profile in Roster(Log()).profiles()]


async def test_a_list_is_previewed_before_it_is_saved_and_another_is_typed(documents):
    (documents / "daftar.xlsx").write_bytes(xlsx({"Sheet1": TABLE}))
    async with menu() as pilot:
        await choose(pilot, "Kelas dan tugas", "Masukkan daftar", "Dokumen", "daftar.xlsx")
        await fill(pilot, "tidak menyebut kelas", "IX-A")
        await wait_for(pilot, "Kelas 9A: 2 siswa baru")
        assert everyone() == []
        await choose(pilot, "Simpan")
        await fill(pilot, "Nama (misalnya Guru", "Guru")
        assert "Kelas 9A 2 siswa" in await wait_for(pilot, "Daftar disimpan")
        await choose(pilot, "Ketik nama")
        await fill(pilot, "Pisahkan nama", "9b", "Eko,Edi")
        await choose(pilot, "Simpan")
        await wait_for(pilot, "Kelas 9B 2 siswa")
    assert everyone() == ["9A Ani Lestari", "9A Budi", "9B Edi", "9B Eko"]


@pytest.mark.real
async def test_a_class_is_edited_moved_up_and_restored():
    import_names(typed_names(["Ani, Budi, Citra"], "7A"))
    async with menu() as pilot:
        await choose(pilot, "Kelas dan tugas", "Kelas 7A", "Ani", "Hapus PIN")
        await wait_for(pilot, "PIN Ani (7A) dihapus")
        await choose(pilot, "Ani", "Ganti nama")
        await fill(pilot, "Kelas (misalnya", "[b]Ayu", "")
        await wait_for(pilot, "menjadi [b]Ayu (7A)")
        await choose(pilot, "Citra", "Gabungkan", "Budi", "Ya, gabungkan")
        await wait_for(pilot, "kini milik Budi")
        await choose(pilot, "Budi", "Keluarkan dari", "Ya, keluarkan")
        await wait_for(pilot, "Dikeluarkan")
        await choose(pilot, "Naikkan")
        await fill(pilot, "menjadi kelas apa", "")
        await wait_for(pilot, "Kelas 8A 1 siswa")
        await choose(pilot, "Pulihkan", "Budi (7A)")
        await wait_for(pilot, "Dipulihkan: Budi")
        await choose(pilot, "Kelas 7A", "Budi", "Ganti nama")
        await wait_for(pilot, "Kelas (misalnya")
        await press(pilot, "enter", *"8a", "enter")
        await wait_for(pilot, "menjadi Budi (8A)")
        await choose(pilot, "Kembali")
        await wait_for(pilot, "Kelas 8A 2 siswa")
    assert everyone() == ["8A [b]Ayu", "8A Budi"]
    assert OwnList().named("8A", "[b]Ayu").pin_resets == 1
