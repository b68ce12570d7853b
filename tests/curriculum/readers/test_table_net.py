"""A damaged table gives each question as it was written, or says that something is amiss."""

import csv
from io import StringIO
from random import Random

import openpyxl
import pytest

from curriculum.items.item import Item
from tests.curriculum.readers.results import answers, left_out, stems, warnings

HEADER = ["No", "Soal", "A", "B", "C", "D", "Kunci", "Pembahasan"]
NUMBER, STEM, OPTION_D, KEY = 0, 1, 5, 6
WORDS = ["akar", "batang", "daun", "bunga", "buah", "biji", "kulit", "getah", "duri", "tunas"]
LETTERHEAD = [["SMP NEGERI 2"], ["Nama : ........"], ["Mata Pelajaran : IPA"], ["Tahun Ajaran ..."]]
STRAY = "Bagian manakah yang tersesat ke sini?"


def generated(random):
    items = [
        Item(
            stem=f"Bagian tumbuhan ke-{number} adalah{random.choice(['?', ' ....', ' …'])}",
            options=tuple(random.sample(WORDS, 4)),
            key=random.randrange(4),
        )
        for number in range(1, random.randint(7, 12))
    ]
    rows = [
        [str(number), item.stem, *item.options, "ABCD"[item.key], "Lihat lagi bukumu."]
        for number, item in enumerate(items, start=1)
    ]
    return items, [list(HEADER), *rows]


def saved(rows, random):
    rows = LETTERHEAD * random.randrange(2) + rows
    if random.randrange(4):
        csv.writer(text := StringIO(), delimiter=random.choice(",;\t")).writerows(rows)
        return "soal.csv", text.getvalue()
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return "soal.xlsx", book


def empty_a_cell(rows, at, random):
    rows[at][random.randrange(KEY + 1)] = ""


def delete_a_cell(rows, at, random):
    del rows[at][random.randrange(KEY + 1)]


def insert_a_cell(rows, at, random):
    rows[at].insert(random.randrange(KEY + 1), "")


def lose_the_last_option(rows, at, random):
    rows[at][OPTION_D] = ""


def run_two_options_together(rows, at, random):
    rows[at][OPTION_D - 1 : KEY] = [" ".join(rows[at][OPTION_D - 1 : KEY]), ""]


def keep_only_the_stem_above_an_unnumbered_row(rows, at, random):
    rows[at][STEM + 1 :] = []
    for row in rows[at + 1 : at + 2]:
        row[NUMBER] = ""


def move_a_row_above_the_header(rows, at, random):
    rows.insert(0, rows.pop(at))


def spoil_a_header(rows, at, random):
    rows[0][random.randrange(KEY + 1)] = random.choice(["", "Pilihn", "Z"])


def add_a_stray_question(rows, at, random):
    column = random.randrange(len(HEADER) + 2)
    rows.insert(at + 1, [""] * column + [STRAY])


def write_beside_the_table(rows, at, random):
    rows[at] += ["", STRAY]


def end_with_a_passage(rows, at, random):
    rows.append(["", f"Teks untuk soal nomor 20-21: {STRAY} Tidak ada yang tahu."])


DAMAGES = [
    empty_a_cell,
    delete_a_cell,
    insert_a_cell,
    lose_the_last_option,
    run_two_options_together,
    keep_only_the_stem_above_an_unnumbered_row,
    move_a_row_above_the_header,
    spoil_a_header,
    add_a_stray_question,
    write_beside_the_table,
    end_with_a_passage,
]


def test_a_sound_table_gives_no_problem(read):
    for seed in range(30):
        items, rows = generated(random := Random(seed))
        bank = read(*saved(rows, random))
        assert ([item.id for item in bank.items], bank.problems) == ([i.id for i in items], [])


@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_is_harmless_or_named_where_it_is(read, damage):
    for seed in range(40):
        items, rows = generated(random := Random(seed))
        damage(rows, random.randrange(1, len(rows)), random)
        bank = read(*saved(rows, random))
        written = {(item.id, item.answer) for item in items}
        named = {problem.place.line for problem in bank.problems}
        for entry in bank.entries:
            is_true = (entry.item.id, entry.item.answer) in written
            assert is_true or named & {entry.place.line, None}, (seed, entry)
        assert len(bank.entries) + bank.left_out >= len(items) or None in named, seed
        if STRAY in str(rows):
            assert bank.problems or STRAY in str(bank.items), seed


def test_a_few_true_or_false_and_short_answers_among_choices_are_not_odd(read):
    rows = [f"Soal {n}?,p,q,r,s,A" for n in range(12)]
    rows[3], rows[8] = "Bumi bulat?,Benar,Salah,,,A", "Berapa 1 + 2?,,,,,3"
    rows += [f"Soal {n}?,p,q,r,,B" for n in range(12, 17)]
    assert read("a.csv", "\n".join(["Soal,A,B,C,D,Kunci", *rows])).problems == []


@pytest.mark.parametrize(
    ("odd", "warning"),
    [("x?,p,q *,r,", "taken from a mark"), ("x?,,,,2", "it has no options"), ("x?,p,q,,1", "2 op")],
)
def test_a_question_unlike_its_neighbours_is_pointed_out(read, odd, warning):
    rows = [f"Soal {n}?,p,q,r,3" for n in range(4)]
    [found] = warnings(read("a.csv", "\n".join(["Soal,A,B,C,Kunci", *rows, odd])))
    assert warning in found


def test_classes_with_their_own_numbers_of_options_and_a_signature_are_not_odd(read):
    rows = [f"12,Soal {n}?,p,q,r,A" if n % 4 else f"3,Soal {n}?,p,q,,A" for n in range(12)]
    rows += [",Mengetahui,,,,", ",Kepala Sekolah,,,,Guru Mapel", ",Ani,,,,Budi"]
    bank = read("a.csv", "\n".join(["Kelas,Soal,A,B,C,Kunci", *rows]))
    assert (len(bank.items), bank.problems) == (12, [])


@pytest.mark.parametrize(
    ("table", "warning"),
    [
        ("Teks untuk soal nomor 1-2: Komodo.\nSoal,A,B,Kunci\nx?,p,q,A", "went into no question"),
        ('Soal,A,B,Kunci\n"x?,p,q,A\nLayar 5",p,q,B', "seems to hold other rows"),
    ],
)
def test_text_out_of_its_place_is_pointed_out(read, table, warning):
    assert warning in warnings(read("a.csv", table))[0]


def test_hints_for_only_a_few_rows_under_an_unknown_header_are_named(read):
    rows = "x?,p,q,A,Ingat lagi hukum Newton\ny?,p,q,B,\nz?,p,q,A,"
    assert "“Arahan”" in warnings(read("a.csv", f"Soal,A,B,Kunci,Arahan\n{rows}"))[0]


def test_an_explanation_beside_a_later_option_is_kept(read):
    table = "No,Soal,Pilihan,Kunci,Pembahasan\n1,x?,A. p,B,\n,,B. q,,Karena q.\n,,C. r,,"
    assert read("a.csv", table).items[0].explanation == "Karena q."


@pytest.mark.parametrize(
    "header",
    [
        "Mapel;No;Soal;Opsi;Kunci;;No;Soal;Opsi;Kunci",
        "Mapel;No 1;Soal 1;Opsi 1;Kunci 1;;No 2;Soal 2;Opsi 2;Kunci 2",
        "Mapel;No;easy_question;easy_options;easy_answer;;No;hard_question;hard_options;hard_answer",
        "Mapel;No;Soal Paket A;Opsi Paket A;Kunci Paket A;;No;Soal Paket B;Opsi Paket B;Kunci",
    ],
)
def test_tables_side_by_side(read, header):
    rows = "IPS;1;x?;p,q,r;q;;1;z?;k, l, m;C\nIPS;2;y?;s,t,u;s;;;;;"
    bank = read("a.csv", f"Ulangan\n{header}\n{rows}")
    assert (stems(bank), answers(bank), bank.problems) == (["x?", "y?", "z?"], ["q", "s", "m"], [])
    assert {item.topic for item in bank.items} == {"IPS"}


def test_columns_go_with_their_level_in_any_order_and_the_subject_with_all(read):
    header = "Kunci Sulit;Soal Mudah;Soal Sulit;Opsi Mudah;Opsi Sulit;Kunci Mudah;Mapel"
    bank = read("a.csv", f"{header}\nl;x?;z?;p,q,r;k,l,m;r;IPS")
    found = [(item.stem, item.answer, item.topic) for item in bank.items]
    assert (found, bank.problems) == ([("x?", "r", "IPS"), ("z?", "l", "IPS")], [])


@pytest.mark.parametrize(
    ("notes_first", "extra", "keys"),
    [
        (False, 5, "ABC"),
        (True, 5, "ABC"),
        (False, 0, "ABC"),
        (False, 5, ["merah", "biru", "hijau"]),
    ],
)
def test_a_table_with_no_header_beside_a_list(read, notes_first, extra, keys):
    table = [f"Apa warna benda {n}?,merah,biru,hijau,{keys[n]}" for n in range(3)] + [
        ",,,,"
    ] * extra
    notes = [f"Pernyataan ke-{n} ini benar.,{'BS'[n % 2]}" for n in range(3 + extra)]
    pairs = zip(notes, table, strict=True) if notes_first else zip(table, notes, strict=True)
    bank = read("a.csv", "\n".join(map(",".join, pairs)))
    assert answers(bank) == ["merah", "biru", "hijau"]
    [problem] = bank.problems
    assert problem.cause.en.startswith("from column A" if notes_first else "from column F")


@pytest.mark.parametrize(
    ("cell", "key", "options"),
    [
        ("12,18,24,30", "18", ("12", "18", "24", "30")),
        ("0,5, 1,5, 2,5", "B", ("0,5", "1,5", "2,5")),
        ("['a, b', 'c']", "c", ("a, b", "c")),
        ("Rp5,-, Rp6,-", "B", ("Rp5,-", "Rp6,-")),
        ("(1, 2), (2,1)", "B", ("(1, 2)", "(2,1)")),
        ("0,5,1,5", "B", None),
        ("Ya, karena air, Tidak, karena api", "B", None),
    ],
)
def test_options_parted_by_commas(read, cell, key, options):
    bank = read("a.csv", f"Soal\tPilihan\tKunci\nx?\t{cell}\t{key}")
    assert [item.options for item in bank.items] == ([options] if options else [])


def test_lists_of_options_with_no_key_are_not_short_answers(read):
    rows = (
        "Ibu kota Bali?;Ubud, Kuta, Denpasar\nHasil 6 x 7?;36,42,48,54\nWarna daun?;A. p B. q C. r"
    )
    bank = read("a.csv", f"Soal;Jawaban\n{rows}\nSebutkan warna primer!;merah, kuning, biru")
    assert (answers(bank), list(left_out(bank))) == (["merah, kuning, biru"], [2, 3, 4])


def test_one_list_among_short_answers_is_an_answer(read):
    rows = "Daur kupu-kupu?;telur, ulat, pupa\nBerapa harganya?;1,250,000\nLambang besi?;Fe"
    assert read("a.csv", f"Soal;Jawaban\n{rows}").problems == []
