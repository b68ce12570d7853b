import openpyxl
import pytest

from curriculum.items.bank import Keyless
from curriculum.problems import Refusal
from curriculum.readers import read_bank, read_file
from curriculum.workbook import write_bank
from tests.curriculum.readers.results import answers, left_out

PAPER = """\
1. Besaran apa yang diukur dengan voltmeter?
A. Kuat arus
B. Beda muatan (V)
C. Hambatan
2. Hewan mana yang bernapas dengan insang?
A. Paus
B. Ikan mas
C. Katak
Kunci: B
3. Planet mana yang terbesar?
A. Mars
B. Venus
C. Jupiter
"""


def test_keyless_questions_are_kept_in_their_places_and_still_named(read):
    bank = read("soal.txt", PAPER, topic="IPA")
    assert answers(bank) == ["Ikan mas"]
    assert left_out(bank) == {"1": "there is no key", "3": "there is no key"}
    assert [(e.place.number, isinstance(e, Keyless)) for e in bank.questions] == [
        *(("1", True), ("2", False), ("3", True))
    ]
    first = bank.keyless[0].item
    assert (first.topic, first.options[1], bank.other_problems) == ("IPA", "Beda muatan (V)", [])


def test_a_symbol_does_not_become_the_key_in_the_workbook(read, tmp_path):
    write_bank(read("soal.txt", PAPER), out := tmp_path / "soal.xlsx")
    assert read_file(out).keyless[0].item.options[1] == "Beda muatan (V)"


def test_a_question_with_another_fault_is_not_merely_keyless(read):
    bank = read("soal.csv", "Soal,A,B,Kunci\nSatu pilihan?,ya,,\nKunci asing?,ya,tidak,Z\n")
    assert (bank.keyless, bank.left_out) == ([], 2)


def test_a_paper_with_no_key_at_all_is_read_only_on_request(tmp_path):
    for name, text in (("a.txt", PAPER), ("b.txt", PAPER.replace("Kunci: B\n", ""))):
        (tmp_path / name).write_text(text)
    with pytest.raises(Refusal, match="pandu pack export"):
        read_bank([str(tmp_path / "b.txt")])
    assert len(read_bank([str(tmp_path / "b.txt")], keyless=True).keyless) == 3
    both = read_bank([str(tmp_path / "a.txt"), str(tmp_path / "b.txt")])
    assert [entry.place.number for entry in both.questions] == list("123123")


def test_a_workbook_with_empty_keys_reads_back_before_and_after_they_are_filled(read, tmp_path):
    table = (
        "Soal,Jenis,A,B,Kunci\nSatu?,PG,ya,tidak,\nDua?,PG,ya,tidak,A\nIbu kota Aceh?,Isian,,,\n"
    )
    write_bank(read("soal.csv", table), out := tmp_path / "soal.xlsx")
    assert [entry.item.stem for entry in read_file(out).keyless] == ["Satu?", "Ibu kota Aceh?"]
    book = openpyxl.load_workbook(out)
    keys = next(column for column in book.active.columns if column[0].value == "Kunci")
    assert [cell.value for cell in keys[1:]] == [None, "A", None]
    keys[1].value, keys[3].value = "b", "Banda Aceh"
    filled = read("isi.xlsx", book)
    assert (answers(filled), filled.problems) == (["tidak", "ya", "Banda Aceh"], [])
