"""Layouts and keys, through CSV: every kind of spreadsheet becomes the same table."""

import pytest

from tests.curriculum.readers.results import PNG, PNG_URI, answers, left_out, stems, warnings

CLEAN = (
    "Mapel,Kelas,Bab,Soal,A,B,C,D,Kunci\n"
    'fisika,12,3,"Luas 2 m²… “kira-kira”\nberapa?",1/2,"0,5",007,N/A,C\n'
    "fisika,12,3,Satuan gaya?,newton,joule,watt,pascal,A\n"
)
HEADER = "Soal,A,B,C,D,Kunci\n"


def test_option_text_is_never_retyped(read):
    item = read("soal.csv", CLEAN).items[0]
    assert item.options == ("1/2", "0,5", "007", "N/A")
    assert (item.topic, item.grade, item.chapter, item.answer) == ("fisika", "12", "3", "007")


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", CLEAN.encode("utf-8-sig")),
        ("a.csv", CLEAN.encode("cp1252")),
        ("a.csv", CLEAN.encode("utf-16")),
        ("a.csv", CLEAN.encode("utf-16-be")),
        ("a.csv", CLEAN.replace("\n", "\r\n")),
        ("a.csv", CLEAN.replace("\n", "\r")),
        ("a.CSV", CLEAN.replace(",", ";").replace('"0;5"', "0,5")),
        ("a.csv", "sep=|\n" + CLEAN.replace(",", "|").replace("0|5", "0,5")),
        ("a.txt", CLEAN.replace(",", "\t").replace("0\t5", "0,5").encode("utf-16")),
        ("a.csv", "BANK SOAL, SMA\n,,,\n\n" + CLEAN.replace("C\nfisika", "C\n,,,,\n\nfisika")),
        ("a.csv", CLEAN.replace("12,3", "XII,3.0").replace(",C\nf", ",c\nf")),
        ("a.csv", CLEAN.replace("Mapel,Kelas,Bab,Soal", " MATA PELAJARAN ,kls,chapter,Teks Soal")),
        ("a.csv", CLEAN.replace("A,B,C,D,Kunci", "opsi_a,PilB,Pilihan C,Jawaban D,jawaban_benar")),
        ("a.csv", CLEAN.replace(",C\nf", ",3\nf").replace(",A\n", ",1.0\n")),
        ("a.csv", CLEAN.replace(",C\nf", ",007\nf").replace(",A\n", ",Newton\n")),
        (
            "a.csv",
            CLEAN.replace("newton,joule,watt,pascal", "A. newton,B. joule,C. watt,D. pascal"),
        ),
    ],
)
def test_a_file_as_really_saved_gives_the_same_items(read, name, saved):
    bank = read(name, saved)
    assert (bank.items, bank.problems) == (read("clean.csv", CLEAN).items, [])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["x?,4,2,3,1,2"], []),
        (["x?,1,2,3,4,2"], ["2"]),
        (["x?,4,3,2,1,2", "y?,p,q,r,s,3"], ["3", "r"]),
        (["x?,4,3,2,1,2", "y?,10,20,30,40,30"], ["2", "30"]),
        (["x?,4,3,2,1,2", "y?,p,q,r,s,3", "z?,10,20,30,40,30"], ["r", "30"]),
        (["x?,4,3,2,1,2", "y?,p,q,r,s,B"], ["q"]),
        (["x?,O,A,B,AB,A"], []),
        (["x?,O,A,B,AB,A", "y?,p,q,r,s,D"], ["O", "s"]),
        (["x?,O,A,B,AB,A", "y?,p,q,r,s,s"], ["A", "s"]),
        (["x?,Benar,Salah,,,B", "y?,Benar,Salah,,,S"], ["Benar", "Salah"]),
        (["x?,Benar,Salah,,,B"], []),
        (["x?,p,q,r,s,0", "y?,p,q,r,s,2"], []),
    ],
)
def test_a_key_with_two_readings_follows_its_column_or_is_named(read, rows, expected):
    bank = read("soal.csv", HEADER + "\n".join(rows).replace("x?,4,2,3,1", "x?,2,4,3,1"))
    assert answers(bank) == expected
    assert len(left_out(bank)) == len(rows) - len(expected)
    assert all("ambiguous" in cause for cause in left_out(bank).values())


def test_keys_that_are_text_keep_their_case_and_initials(read):
    bank = read(
        "soal.csv", f"{HEADER}Genotipe?,AA,Aa,aa,,Aa\nSiapa?,Sudirman,A. Yani,Tomo,,A. Yani"
    )
    assert answers(bank) == ["Aa", "A. Yani"]


def test_an_empty_option_under_a_merged_header_does_not_move_the_key(read):
    assert answers(read("soal.csv", "Soal,Jawaban,,,,Kunci\nx?,p,,r,s,C")) == ["r"]


def test_options_that_sound_like_headers_are_options(read):
    bank = read("soal.csv", f"{HEADER}Lawan kata balasan,pertanyaan,jawaban,kunci,,A\ny?,p,q,r,s,D")
    assert answers(bank) == ["pertanyaan", "s"]


def test_an_empty_option_does_not_move_the_key(read):
    bank = read("soal.csv", f"{HEADER}x?,p,,r,s,C\ny?,p,,r,s,B")
    assert (answers(bank), list(left_out(bank))) == (["r"], [3])
    assert "option B is empty" in warnings(bank)[0]


def test_a_row_that_slipped_its_columns_is_named(read):
    bank = read("soal.csv", "Soal,A,B,C,Kunci,Petunjuk\nx?,0,5,1,2,A,\ny?,p,q,r,B,\nz?,p,q,r,C,")
    assert (answers(bank), list(left_out(bank))) == (["q", "r"], [2])


def test_a_stray_quote_spoils_only_its_line(read):
    bank = read("soal.csv", f'{HEADER}"Halo" itu?,sapa,"a, b",c,d,A\n"x?,p,q,r,s,B\ny?,p,q,r,s,C')
    assert (stems(bank)[0], answers(bank)) == ('"Halo" itu?', ["sapa", "q", "r"])


def test_two_key_columns_must_agree(read):
    bank = read("soal.csv", "Soal,A,B,C,Kunci,Jawaban\nx?,p,q,r,B,q\ny?,p,q,r,B,r")
    assert (answers(bank), list(left_out(bank))) == (["q"], [3])


@pytest.mark.parametrize(
    "table",
    [
        "Ibu kota Bali?,Ubud,Denpasar,Kuta,B\nRumus air itu?,HO,CO,H2O,C",
        "Ulangan Harian\n1,Ibu kota Bali?,Ubud,Denpasar,Kuta,2\n2,Rumus air itu?,HO,CO,H2O,3",
        "Naskah Kita,Opsi 1,Opsi 2,Opsi 3,Kunci\nIbu kota Bali?,Ubud,Denpasar,Kuta,option2\n"
        "Rumus air itu?,HO,CO,H2O,Opsi 3",
        "Ibu kota Bali?,Ubud,Denpasar,Kuta,Denpasar\nRumus air itu?,HO,CO,H2O,H2O",
        "kunci,c,b,a,pertanyaan\nb,Kuta,Denpasar,Ubud,Ibu kota Bali?\nc,H2O,CO,HO,Rumus air itu?",
        "No,Soal,Pilihan Jawaban,,,Kunci\n,,A,B,C,\n1,Ibu kota Bali?,Ubud,Denpasar,Kuta,B\n"
        "2,Rumus air itu?,HO,CO,H2O,C\n3,,,,,\n",
        'Soal,Pilihan,Jawaban\nIbu kota Bali?,"a. Ubud\nb. Denpasar\nc. Kuta",B\n'
        "Rumus air itu?,HO|CO|H2O,C",
        'Question,Correct Answer\n"Ibu kota Bali?\na. Ubud\nb. Denpasar\nc. Kuta",b. Denpasar\n'
        "Rumus air itu? a. HO b. CO c. H2O,c",
        "No,Jenis,Kode,Isi,Status Jawaban,Tingkat Kesulitan\n1,SOAL,Q,Ibu kota Bali?,,1\n"
        ",JAWABAN,A,Ubud,0,\n,JAWABAN,A,Denpasar,1,\n,JAWABAN,A,Kuta,0,\n"
        "2,SOAL,Q,Rumus air itu?,,1\n"
        ",JAWABAN,A,HO,0,\n,JAWABAN,A,CO,0,\n,JAWABAN,A,H2O,1,\n",
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds\n"
        "Text of the question (required),Type (default),Text (required),,,Key (optional),\n"
        "Ibu kota Bali?,Multiple Choice,Ubud,Denpasar,Kuta,2,30\nRumus air itu?,,HO,CO,H2O,3,30",
        "No,Soal,Opsi,Jawaban,Kunci\n1,Ibu kota Bali?,A,Ubud,\n,,B,Denpasar,v\n,,C,Kuta,\n"
        "2,Rumus air itu?,A,HO,\n,,B,CO,\n,,C,H2O,V",
        "No,Soal,Pilihan,Kunci\n1,Ibu kota Bali?,A. Ubud,B\n,,B. Denpasar,\n,,C. Kuta,\n"
        "2,Rumus air itu?,A. HO,C\n,,B. CO,\n,,C. H2O,",
        "No,Soal,Kunci\n1,Ibu kota Bali?,B\n,a. Ubud,\n,b. Denpasar,\n,c. Kuta,\n"
        "2,Rumus air itu?,C\n,a. HO,\n,b. CO,\n,c. H2O,",
        "1,Ibu kota Bali?\nA,Ubud\nB,Denpasar\nC,Kuta\nKunci,B\n"
        "2,Rumus air itu?\nA,HO\nB,CO\nC,H2O\nKunci,C",
        "Soal,Ibu kota Bali?\nOpsi A,Ubud\nOpsi B,Denpasar\nOpsi C,Kuta\nJawaban,B\n"
        "Soal,Rumus air itu?\nOpsi A,HO\nOpsi B,CO\nOpsi C,H2O\nJawaban,C",
        "No,Soal\n1,Ibu kota Bali?\nA,Ubud\nB,Denpasar\nC,Kuta\nKunci,B\n"
        "2,Rumus air itu?\nA,HO\nB,CO\nC,H2O\n,Kunci: C",
        "Soal,Jawaban,,,Kunci\nIbu kota Bali?,Ubud,Denpasar,Kuta,B\nRumus air itu?,HO,CO,H2O,C",
        "Soal,A,B,C\nIbu kota Bali?,Ubud,*Denpasar,Kuta\nRumus air itu?,HO,CO,H2O *",
    ],
)
def test_layouts(read, table):
    bank = read("soal.csv", table)
    assert [(item.stem, item.options, item.key) for item in bank.items] == [
        ("Ibu kota Bali?", ("Ubud", "Denpasar", "Kuta"), 1),
        ("Rumus air itu?", ("HO", "CO", "H2O"), 2),
    ]
    assert bank.problems == []


def test_a_table_with_no_header_and_no_key_gives_no_item(read):
    assert read("soal.csv", "Hasil 1 + 1?,4,3,2,1\nHasil 2 + 1?,5,4,3,2").items == []


def test_quizizz_keys_are_numbers_and_its_other_types_are_named(read):
    bank = read(
        "quizizz.csv",
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer\n"
        '1 + 1?,Multiple Choice,2,3,1,1\nDua?,Checkbox,a,b,c,"1,2"\nSuka?,Poll,ya,tidak,,\n'
        "Ceritakan!,Open-Ended,,,,\nLambang besi?,Fill-in-the-Blank,Fe,,,",
    )
    assert (answers(bank), list(left_out(bank))) == (["2", "a\nb", "Fe"], [4, 5])


def test_one_right_answer_and_its_distractors(read):
    rows = "".join(f"Soal ke-{n}?,benar{n},x,y,z\n" for n in range(20))
    bank = read("soal.csv", f"Soal,Jawaban Benar,Pengecoh 1,Pengecoh 2,Pengecoh 3\n{rows}")
    assert answers(bank) == [f"benar{n}" for n in range(20)]
    assert {item.key for item in bank.items} == {0, 1, 2, 3}


def test_columns_win_over_options_which_win_over_the_letterhead(read):
    table = (
        "Mata Pelajaran,:,Kimia\nKelas : XI IPA\nBab: 9\nSoal,A,B,Kunci,Bab\nx?,p,q,A,2\ny?,p,q,A,"
    )
    bank = read("soal.csv", table, topic="IPA", chapter="5")
    assert [(i.topic, i.grade, i.chapter) for i in bank.items] == [("IPA", "11", c) for c in "25"]


def test_a_passage_in_a_row_of_its_own(read):
    passage = "Teks untuk soal nomor 1-2: Komodo itu besar."
    bank = read("soal.csv", f"No,Soal,A,B,Kunci\n,{passage}\n1,x?,p,q,A\n2,y?,p,q,A\n3,z?,p,q,A")
    assert stems(bank) == [f"{passage}\nx?", f"{passage}\ny?", "z?"]


def test_a_column_of_sentences_that_is_not_read_is_named(read):
    bank = read("soal.csv", "Soal,A,B,Kunci,Skor,Arahan\nx?,p,q,A,5,Ingat lagi hukum Newton kedua")
    assert warnings(bank) == ["the column “Arahan” is not known and was not read"]


def test_a_date_saved_into_a_csv_is_pointed_out(read):
    assert "into a date" in warnings(read("soal.csv", f"{HEADER}x?,02-Jan,5,6,7,B"))[0]


def test_linked_pictures_come_only_from_the_banks_own_folder(read, tmp_path):
    (tmp_path / "bank").mkdir()
    for path in ("bank/peta.png", "luar.png"):
        (tmp_path / path).write_bytes(PNG)
    bank = read("bank/a.csv", "Soal,A,B,Kunci,Gambar\nx?,p,q,A,peta.png\ny?,p,q,A,../luar.png")
    assert [item.images for item in bank.items] == [(PNG_URI,), ()]
    assert stems(bank) == ["x?", "y?\n[gambar]"]
    assert len(warnings(bank)) == 1
