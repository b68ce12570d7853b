"""Whole files: what is refused, the limits, and exam apps' own templates."""

import zipfile
from io import BytesIO

import docx
import openpyxl
import pytest

from curriculum.problems import Refusal
from curriculum.readers import limits, read_file
from tests.curriculum.readers.results import PNG, answers, left_out

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def zipped(**parts):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("lama.doc", OLD_OFFICE, "Save As .docx"),
        ("lama.docx", OLD_OFFICE + "WordDocument\0".encode("utf-16-le"), "Save As .docx"),
        ("kunci.xlsx", OLD_OFFICE + "EncryptedPackage\0".encode("utf-16-le"), "password"),
        ("soal.doc", b"{\\rtf1 soal}", "Save As .docx"),
        ("soal.odt", zipped(mimetype="application/vnd.oasis.opendocument.text"), "Save As .docx"),
        ("soal.zip", zipped(soal="x"), "extract it"),
        ("soal.xls", b"<html><table></table></html>", ".xlsx or .docx"),
        ("foto.pdf", PNG, "OCR"),
        ("putus.xlsx", zipped(soal="x" * 100)[:60], "damaged or cut off"),
        ("putus.xls", OLD_OFFICE, "damaged or cut off"),
        ("putus.pdf", b"%PDF-1.7\n1 0 obj", "damaged or cut off"),
        ("model.gguf", b"GGUF\x03\x00\x00\x00" + bytes(range(256)), "neither text"),
    ],
)
def test_refusals_name_the_file_and_the_fix(read, name, data, advice):
    with pytest.raises(Refusal) as refusal:
        read(name, data)
    assert name in refusal.value.message.en
    assert advice in refusal.value.message.en


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Refusal, match="tidak ditemukan"):
        read_file(tmp_path / "hilang.csv")
    with pytest.raises(Refusal, match="folder"):
        read_file(tmp_path)


def test_a_renamed_file_is_known_by_its_contents(read):
    document = docx.Document()
    document.add_paragraph("1. Dua?\na. 1\nb. 2\nKunci: B")
    assert answers(read("soal.xls", document)) == ["2"]


def test_limits(read, tmp_path):
    with (tmp_path / "besar.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(Refusal, match="terlalu besar"):
        read_file(tmp_path / "besar.csv")
    with pytest.raises(Refusal, match="terlalu besar"):
        read("panjang.txt", "\n" * (limits.MAX_LINES + 1))
    packed = bytearray(zipped(part="x"))
    declared = packed.index(b"PK\x01\x02") + 24
    packed[declared : declared + 4] = (limits.MAX_UNPACKED_BYTES + 1).to_bytes(4, "little")
    with pytest.raises(Refusal, match="setelah dibuka"):
        read("bom.xlsx", bytes(packed))
    bank = read("a.csv", f"Soal,A,B,Kunci\n{'x' * (limits.MAX_CHARACTERS + 1)},p,q,A\ny?,p,q,B")
    assert (answers(bank), list(left_out(bank))) == (["q"], [2])


@pytest.mark.parametrize(
    ("name", "keys", "causes"),
    [
        ("candy_template.xls", "AA", ["essay"] * 5),
        ("candy_table.docx", "AABCABCBCCBBCCADBBAACCBCABADDBADCAABACBC", []),
        ("garuda_wide.docx", "EC", ["no key"]),
        (
            "garuda_rows.docx",
            "CAB",
            ["only one partner"] * 3,
        ),
        ("table_per_question.docx", "ABCCC", ["essay"] * 5),
    ],
)
def test_exam_apps_templates(shared, name, keys, causes):
    bank = read_file(shared / "samples" / name)
    assert "".join("ABCDE"[i.key] for i in bank.items if isinstance(i.key, int)) == keys
    said = [problem.cause.en for problem in bank.problems if problem.left_out]
    assert all(word in cause for word, cause in zip(causes, said, strict=True))


def test_too_many_rows_in_a_workbook(read, monkeypatch):
    monkeypatch.setattr("curriculum.readers.formats.xlsx.MAX_ROWS", 3)
    book = openpyxl.Workbook()
    for row in [["Soal", "Kunci"], ["Satu?", "ya"], ["Dua?", "ya"]]:
        book.active.append(row)
    book.active["A9"].number_format = "@"
    assert len(read("a.xlsx", book).items) == 2
    book.active["A9"] = "Tiga?"
    with pytest.raises(Refusal, match="terlalu besar"):
        read("a.xlsx", book)
