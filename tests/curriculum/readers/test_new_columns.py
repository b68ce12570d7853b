"""The workbook's Ragam, Jawaban Lain, Id Materi and help columns, as a teacher fills them."""

import json
from dataclasses import replace

import openpyxl
import pytest

from curriculum.items.answers import Matching, Open, Several, Statements
from curriculum.readers import read_file
from curriculum.workbook import write_workbook
from tests.curriculum.readers.results import left_out, warnings
from tests.curriculum.rich import NOTE, SHORT

THREE = {"A": "gas", "B": "padat", "C": "cair"}


@pytest.fixture
def filled(read):
    def filled(row, *notes):
        book, row = openpyxl.Workbook(), {"Soal": "Wujud zat?", **row}
        book.active.append(list(row))
        book.active.append(list(row.values()))
        sheet = book.create_sheet("Materi Pandu")
        for cells in (["Judul", "Teks", "Id", "Istilah", "Pemantik", "Contoh"], *notes):
            sheet.append(cells)
        return read("a.xlsx", book)

    return filled


@pytest.mark.parametrize(
    ("names", "cells", "key"),
    [
        (["Essay", "esai", "Uraian"], {"Kunci": "Uap mendingin."}, Open("Uap mendingin.")),
        (["PG Kompleks", "PGK"], THREE | {"Kunci": "AC"}, Several(frozenset({0, 2}))),
        (
            ["B/S", "T/F"],
            {"A": "Es padat", "B": "Uap cair", "Kunci": "B-S"},
            Statements((True, False)),
        ),
        (
            ["benar-salah"],
            {"Soal": "Nilai: 1. Es padat 2. Uap cair", "Kunci": "B, S"},
            Statements((True, False)),
        ),
        (["B/S"], {"Kunci": "B"}, 0),
        (["B/S"], {"A": "Benar", "B": "Salah", "Kunci": "b. Salah"}, 1),
        (["jodohkan", "Menjodohkan"], THREE | {"Kunci": "1=B; 2=C"}, Matching((1, 2))),
        (["isian", "Isian singkat", "short"], {"Kunci": "C"}, "C"),
        (["PG", "Pilihan Ganda", "-"], THREE | {"Kunci": "C"}, 2),
    ],
)
def test_the_usual_names_of_a_kind(filled, names, cells, key):
    for name in names:
        bank = filled(cells | {"Ragam": name})
        assert ([item.key for item in bank.items], bank.problems) == ([key], [])


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Ragam": "cerita", "Kunci": "Uap."}, "choose several, statements, matching, open, short"),
        (THREE | {"Kunci": "A atau C"}, "write it like “A, C”"),
        (THREE | {"Jenis": "PG", "Kunci": "A, C"}, "give it the type “PG kompleks”"),
        (THREE | {"Jenis": "menjodohkan", "Kunci": "1-A, 2-E"}, "write it like “1-C, 2-A, 3-B”"),
        ({"Jenis": "esai"}, "no sample answer"),
        (THREE | {"Ragam": "B/S", "Kunci": "B"}, "write it like “B, S, B”"),
    ],
)
def test_what_is_left_out_names_its_fix(filled, cells, cause):
    bank = filled(cells)
    assert not bank.items and cause in "".join(left_out(bank).values())


def test_b_beside_true_and_false_is_doubted(read):
    rows = "Soal,A,B,Kunci,Ragam\nSatu?,x,y,A,\nRaksa cair.,Benar,Salah,B,B/S"
    assert "may mean Benar" in "".join(warnings(read("a.csv", rows)))


@pytest.mark.parametrize("opening", ["", "Pasangkan. ", "Pasangkan.\n"])
def test_a_list_on_one_line_is_matched(filled, opening):
    cells = THREE | {"Soal": f"{opening}1. batu 2. minyak 3. asap", "Ragam": "jodohkan"}
    [item] = filled(cells | {"Kunci": "1=B; 2=C; 3=A"}).items
    assert item.stem == f"{opening.strip()}\n1. batu\n2. minyak\n3. asap".strip()
    assert item.key == Matching((1, 2, 0))
    assert filled(cells | {"Kunci": "1=B; 2=C"}).left_out == 1


def test_other_answers_are_parted_at_semicolons_and_lines(filled):
    [item] = filled({"Kunci": "5/2", "Jawaban Lain": '2,5; 2 1/2\n"2; 5"; "dua"; "lima";'}).items
    assert item.accept == ("2,5", "2 1/2", "2; 5", '"dua"', '"lima"')


@pytest.mark.parametrize("parts", [("2; 3",), ('"a"; "b"', "c;"), ('"a', 'b"'), ('"a;b"',)])
def test_semicolons_and_quotes_in_a_list_read_back(read, tmp_path, parts):
    item, note = replace(SHORT, accept=parts), replace(NOTE, terms=parts)
    write_workbook([item], tmp_path / "a.xlsx", [note])
    records = json.dumps([item.to_record(), note.to_record()])
    for bank in (read_file(tmp_path / "a.xlsx"), read("a.json", records)):
        assert (bank.items, bank.notes) == ([item], [note])


@pytest.mark.parametrize(
    ("typed", "note", "warning"),
    [
        ("embun  UPAS", "n1", ""),
        ("Sublimasi", "n2", ""),
        ("n2", "n2", ""),
        ("di-berkas-lain", "di-berkas-lain", ""),
        ("Kalor", "", "2 notes have the title “Kalor”; give the Id of one"),
    ],
)
def test_a_note_is_named_by_its_title(filled, typed, note, warning):
    titles = ["Embun upas", "Sublimasi", "Kalor", "kalor", "N2"]
    notes = ([title, "Teks.", f"n{n}"] for n, title in enumerate(titles, start=1))
    bank = filled({"Kunci": "gas", "Id Materi": typed}, *notes)
    assert (bank.items[0].note, "".join(warnings(bank))) == (note, warning)


def test_a_dash_is_an_empty_cell(filled):
    headers = "Umpan Balik A,Umpan Balik E,Langkah 1,Jawaban Langkah 1,Jawaban Lain,Id Materi"
    cells = {"A": "+", "B": "-", "Kunci": "B"} | dict.fromkeys(headers.split(","), "-")
    bank = filled(cells, ["Kalor", "Teks.", *"----"])
    [item], [note] = bank.items, bank.notes
    assert (item.answer, item.fits_format_1, bank.problems) == ("-", True, [])
    assert (note.id, note.terms, note.cue, note.example) == ("kalor", (), "", "")
