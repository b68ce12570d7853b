from dataclasses import replace

import openpyxl
import pytest

from curriculum.readers import read_file
from curriculum.starter import APPROVED, current_starter, starter_bank
from tests.tutor_app.cli.running import run

CHAPTER = ("--topic", "ipa", "--class", "VII", "--chapter", "2")


def chapter(bank):
    return [item for item in bank.items if item.id.startswith("ipa-7-2-")]


@pytest.fixture
def export(tmp_path, capsys):
    assert run(capsys, "starter", "export", *CHAPTER, "--out", tmp_path / "bab.xlsx").status == 0
    return tmp_path / "bab.xlsx"


def edit(path, row, **cells):
    book = openpyxl.load_workbook(path)
    headers = [cell.value for cell in book.active[1]]
    for header, value in cells.items():
        book.active.cell(row, headers.index(header) + 1).value = value
    book.save(path)


def test_export_correct_approve_and_reset(export, capsys):
    first, *rest = chapter(starter_bank())
    assert read_file(export).items == [first, *rest]

    edit(export, 2, Soal="Soal dari guru?")
    result = run(capsys, "starter", "correct", export)
    assert (result.status, result.out.splitlines()[-1]) == (0, "1 soal diperbaiki.")
    mended = [replace(first, stem="Soal dari guru?"), *rest]
    assert chapter(current_starter()) == mended

    run(capsys, "starter", "approve", *CHAPTER)
    assert [i for i in current_starter().items if i.source == APPROVED] == [
        replace(item, source=APPROVED) for item in mended
    ]
    assert run(capsys, "starter", "list", *CHAPTER).out == (
        "IPA, kelas 7, bab 2: Zat dan perubahannya "
        "(16 soal, 7 materi, 23 disetujui, 1 diperbaiki)\n"
    )

    assert run(capsys, "starter", "reset", *CHAPTER).status == 2
    assert chapter(current_starter())[0].stem == "Soal dari guru?"
    assert run(capsys, "starter", "reset", *CHAPTER, "--yes").status == 0
    assert current_starter().items == starter_bank().items


def test_an_untouched_export_of_everything_corrects_nothing(tmp_path, capsys, home):
    run(capsys, "starter", "export", "--out", tmp_path / "semua.xlsx")
    result = run(capsys, "starter", "correct", tmp_path / "semua.xlsx")
    assert (result.status, result.out, result.err) == (0, "0 soal diperbaiki.\n", "")
    assert not home.exists()


def test_a_bad_row_is_named_and_a_leaking_correction_warned_of(export, capsys):
    edit(export, 2, Kunci="Z")
    edit(export, 3, Petunjuk="Jawabannya b.")
    result = run(capsys, "starter", "correct", export)
    assert result.status == 3
    assert "baris 2: dilewati" in result.err
    assert "baris 3: peringatan: petunjuk membocorkan" in result.err
    assert chapter(current_starter())[0] == chapter(starter_bank())[0]


def test_hide_and_show(capsys):
    run(capsys, "starter", "hide", "--topic", "bahasa-indonesia")
    kept = [item for item in starter_bank().items if item.topic != "Bahasa Indonesia"]
    assert current_starter().items == kept
    assert run(capsys, "starter", "list").out.count("disembunyikan") == 37
    run(capsys, "starter", "show", "--all")
    assert current_starter().items == starter_bank().items


@pytest.mark.parametrize("command", ["approve", "hide", "show", "reset"])
@pytest.mark.parametrize(("choice", "advice"), [((), "--all"), (("--topic", "fiska"), "fisika")])
def test_no_choice_or_a_wrong_one_changes_nothing(command, choice, advice, capsys, home):
    result = run(capsys, "starter", command, *choice)
    assert result.status == 2
    assert advice in result.err
    assert not home.exists()


def test_an_export_overwrites_only_when_told_to(export, capsys):
    export.write_bytes(b"suntingan guru")
    assert run(capsys, "starter", "export", *CHAPTER, "--out", export).status == 2
    assert export.read_bytes() == b"suntingan guru"
    assert run(capsys, "starter", "export", *CHAPTER, "--out", export, "--force").status == 0
    assert len(read_file(export).items) == 16


def test_a_note_is_corrected_approved_and_hidden_with_its_chapter(export, capsys):
    def notes():
        return [note for note in current_starter().notes if note.id.startswith("ipa-7-2-")]

    first, *rest = notes()
    book = openpyxl.load_workbook(export)
    [cell] = (cell for cell in book["Materi Pandu"][2] if cell.value == first.text)
    cell.value = "Kalimat dari guru."
    book.save(export)
    assert run(capsys, "starter", "correct", export).status == 0
    assert notes() == [replace(first, text="Kalimat dari guru."), *rest]
    run(capsys, "starter", "approve", *CHAPTER)
    assert {note.source for note in notes()} == {APPROVED}
    run(capsys, "starter", "hide", *CHAPTER)
    assert notes() == []


def test_a_subject_goes_by_any_of_its_names(capsys):
    result = run(capsys, "starter", "list", "--topic", "MTK", "--class", "vii", "--chapter", "II")
    assert [line.partition(":")[0] for line in result.out.splitlines()] == [
        "matematika, kelas 7, bab 2"
    ]
