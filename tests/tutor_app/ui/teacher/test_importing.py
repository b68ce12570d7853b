from pathlib import Path

import pytest

from curriculum.packs.archive import read_archive
from curriculum.packs.manifest import ID
from curriculum.problems import Refusal
from tests.tutor_app.cli.running import run
from tests.tutor_app.driving import choose, press, wait_for
from tests.tutor_app.ui.teacher.teaching import EVAPORATION, fill, first_pack, menu, write_paper
from tutor_app.ui.teacher.home import make_app
from tutor_app.ui.teacher.packs import id_from_name, pack_path


async def test_the_same_file_again_is_the_next_version_with_its_history(documents, opened):
    paper = write_paper(documents / "soal.docx")
    async with menu() as pilot:
        await first_pack(pilot)
        first = read_archive(pack_path("soal")).items()
        await choose(pilot, "1. Masukkan", "soal.docx", "Buka berkas")
        await wait_for(pilot, "Dibuka di jendela lain")
        write_paper(paper, EVAPORATION.replace("dijemur", "di jemur"))
        await choose(pilot, "Periksa lagi")
        await choose(pilot, "Perbarui paket soal")
        await fill(pilot, "Mapel (misalnya", "", "", "")
        assert "tetap membawa riwayat" in await wait_for(pilot, "paket soal versi 2")
    second = read_archive(pack_path("soal")).items()
    assert [(item.id, item.topic) for item in second] == [(item.id, "IPA") for item in first]
    assert opened == [paper]


async def test_a_namesake_in_another_folder_does_not_replace_the_pack(documents):
    write_paper(documents / "soal.docx")
    write_paper(documents / "Kelas 8" / "soal.docx", "Es yang dipanaskan lama-lama akan apa?")
    async with menu() as pilot:
        await first_pack(pilot)
        await choose(pilot, "1. Masukkan", "Dokumen", "Kelas 8")
        await wait_for(pilot, "> soal.docx")
        await press(pilot, "enter")
        said = await wait_for(pilot, "> Jadikan paket baru: soal-2")
        assert "Perbarui paket soal" in said
        assert "semua soalnya diganti" in said
        await press(pilot, "enter")
        await fill(pilot, "Mapel (misalnya", "ipa", "8", "1")
        await choose(pilot, "Pisahkan dari bab bawaan")
        assert "IPA, Kelas 8" in await wait_for(pilot, "paket soal-2 versi 1")
    assert read_archive(pack_path("soal")).items()[0].stem == EVAPORATION


async def test_a_long_folder_opens_with_the_way_up_in_sight(documents):
    for number in range(30):
        (documents / f"soal {number:02}.txt").touch()
    async with menu() as pilot:
        await choose(pilot, "1. Masukkan", "Dokumen")
        assert "Naik satu folder" in await wait_for(pilot, "↑↓ 3/32")


async def test_the_picker_shows_question_files_by_their_plain_names(documents, monkeypatch):
    monkeypatch.setenv("PANDU_LANG", "en")
    for name in ("a [bold]b.doc", "~$soal.docx", ".hidden.txt", "song.mp3"):
        (documents / name).write_text("{\\rtf1}")
    (documents / "gone").mkdir()
    async with menu() as pilot:
        await choose(pilot, "1. Import", "Documents")
        said = await wait_for(pilot, "> a [bold]b.doc gone folder")
        assert not any(name in said for name in ("soal.docx", "hidden", "song"))
        (documents / "gone").rmdir()
        await choose(pilot, "gone")
        await wait_for(pilot, "cannot be opened")
        await choose(pilot, "Up one folder")
        await choose(pilot, "Documents", "a [bold]b.doc")
        await wait_for(pilot, "Save As .docx")


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("Ulangan IPA (kelas 7).docx", "ulangan-ipa-kelas-7"),
        ("bab 2-petunjuk-3.xlsx", "bab-2"),
        ("Starter.xlsx", "soal"),
        ("سؤال.docx", "soal"),
        (f"{'a' * 39} b c.txt", "a" * 39),
    ],
)
def test_any_file_name_gives_a_usable_id(name, id_):
    assert id_from_name(Path(name)) == id_
    assert ID.fullmatch(id_)


async def test_damaged_notes_are_told_of_and_newer_ones_left_alone(home):
    (notes := home / "guru" / "desk.json").parent.mkdir(parents=True)
    notes.write_text('{"format": 1, "sour')
    async with menu() as pilot:
        await wait_for(pilot, "Catatan menu ini rusak")
    notes.write_text('{"format": 2}')
    with pytest.raises(Refusal, match="lebih baru"):
        make_app()


def test_without_a_terminal_the_command_says_what_to_open(capsys):
    result = run(capsys, "guru")
    assert (result.status, "GURU.bat" in result.err) == (2, True)


async def test_the_check_up_shows_every_finding(monkeypatch):
    monkeypatch.setattr("tutor_app.doctor.checkup", lambda: iter(["Memori: 4 GB", "Model: [ada]"]))
    async with menu() as pilot:
        await choose(pilot, "Periksa laptop ini")
        await wait_for(pilot, "Memori: 4 GB Model: [ada]")
