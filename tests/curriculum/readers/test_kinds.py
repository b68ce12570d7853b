"""Several answers, statements, pairs and essays, as papers, tables and GIFT write them."""

from collections import Counter
from dataclasses import replace

import docx
import pytest

from curriculum.items.answers import Matching, Open, Several, Statements
from curriculum.items.item import Item
from curriculum.items.marking import is_right
from curriculum.packs.lineage import Lineage
from curriculum.readers import read_file
from curriculum.workbook import write_bank, write_workbook
from tests.curriculum.readers.results import left_out, warnings

FIRST = "Es itu ...\na. padat\nb. cair\nc. gas"
THREE = "a. es\nb. uap\nc. batu"
A_AND_C, B_S_B, PAIRS = (
    Several(frozenset({0, 2})),
    Statements((True, False, True)),
    Matching((2, 0)),
)
QUESTIONS = [
    (f"Pilih semua yang padat!\n{THREE}", "A, C", A_AND_C),
    (f"Mana saja yang padat?\n{THREE}", "A dan C", A_AND_C),
    ("Perhatikan!\n(1) es\n(2) uap\n(3) batu\nYang padat adalah nomor ...", "1 dan 3", A_AND_C),
    (f"Padat? Tentukan benar atau salah.\n{THREE}", "B-S-B", B_S_B),
    ("Padat?\n1) es (B/S)\n2) uap (B/S)\n3) batu (B/S)", "Benar, Salah, Benar", B_S_B),
    ("Padat?\nPernyataan | Benar | Salah\nes | |\nuap | |\nbatu | |", "BSB", B_S_B),
    ("Padat?\n- es\n- uap\n- batu", "ya, tidak, ya", B_S_B),
    (f"Pasangkan!\n1) keras\n2) dingin\n{THREE}", "1-C, 2-A", PAIRS),
    ("Pasangkan!\n1. keras\ta. es\n2. dingin\tb. uap\n\tc. batu", "1-C, 2-A", PAIRS),
    ("Mengapa es mengapung?", "Karena lebih ringan.", Open("Karena lebih ringan.")),
]


def assert_read(bank, key):
    assert ([item.key for item in bank.items], bank.problems) == ([0, key, 0], [])
    assert bank.items[1].options == (() if isinstance(key, Open) else ("es", "uap", "batu"))


@pytest.mark.parametrize(("question", "typed", "key"), QUESTIONS)
def test_each_form_is_read_from_a_paper_and_a_table(read, question, typed, key):
    last = FIRST.replace("Es", "Batu")
    own = f"1. {FIRST}\nKunci: A\n2. {question}\nKunci: {typed}\n3. {last}\nKunci: A"
    listed = f"1. {FIRST}\n2. {question}\n3. {last}\nKUNCI JAWABAN\n1. A\n2. {typed}\n3. A"
    table = f'Soal,Kunci\n"{FIRST}",A\n"{question}","{typed}"\n"{last}",A'
    for name, text in (("a.txt", own), ("b.txt", listed), ("c.csv", table)):
        assert_read(read(name, text), key)


def test_word_tables_of_statements_and_of_pairs(read):
    paper = docx.Document()

    def table(*rows):
        for cells, row in zip(paper.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
            for cell, text in zip(cells.cells, row, strict=True):
                cell.text = text

    paper.add_paragraph("1. Apakah benda ini padat?")
    header = ["No", "Pernyataan", "Benar", "Salah"]
    table(header, ["1", "es", "√", ""], ["2", "uap", "", "√"], ["3", "batu", "√", ""])
    paper.add_paragraph("2. Pasangkan sifat dengan bendanya!")
    table(["Sifat", "Benda"], ["1. keras", "a. es"], ["2. dingin", "b. uap"], ["", "c. batu"])
    paper.add_paragraph("Kunci: 1-C, 2-A")
    paper.add_paragraph("3. Apakah benda ini cair?")
    table(header, ["1", "es", "", "√"], ["2", "air", "", ""])
    bank = read("a.docx", paper)
    assert [(item.key, item.options) for item in bank.items] == [
        (key, ("es", "uap", "batu")) for key in (B_S_B, PAIRS)
    ]
    assert list(left_out(bank)) == ["3"]


def test_gift(read):
    bank = read(
        "a.gift",
        "Padat? {~%50%es ~%-100%uap ~%50%batu}\n\n"
        "Pasangkan. {=es -> padat =uap -> gas = -> cair}\n\n"
        "Nilai. {=es -> Benar =uap -> Salah =batu -> Benar}\n\nJelaskan. {####Uap mendingin.}",
    )
    keys = [A_AND_C, Matching((2, 1)), B_S_B, Open("Uap mendingin.")]
    assert ([item.key for item in bank.items], bank.problems) == (keys, [])
    assert bank.items[1].question == "Pasangkan.\n(1) es\n(2) uap\na. cair\nb. gas\nc. padat"


def test_an_essays_sample_takes_several_lines_and_one_without_waits_for_it(read, tmp_path):
    bank = read(
        "a.txt",
        "B. URAIAN\n1. Jelaskan:\na. kabut\nb. awan\nJawaban:\na. Rendah.\nb. Tinggi.\n"
        "2. Jelaskan embun!\nJawaban: Uap mendingin.\nLalu menetes.\n3. Ceritakan!\nJawaban: .....",
    )
    assert [(item.stem, item.key) for item in bank.items] == [
        ("Jelaskan:\na. kabut\nb. awan", Open("a. Rendah.\nb. Tinggi.")),
        ("Jelaskan embun!", Open("Uap mendingin.\nLalu menetes.")),
    ]
    write_bank(bank, tmp_path / "a.xlsx")
    again = read_file(tmp_path / "a.xlsx")
    assert (again.items, [k.item.kind for k in again.keyless]) == (bank.items, ["open"])


def test_an_essay_named_by_its_kind_needs_no_sample(read):
    assert read("a.csv", "Soal,Kunci,Ragam\nCeritakan!,,uraian").items[0].key == Open("")


def test_several_keys_that_nothing_announces_are_doubted(read):
    bank = read("a.txt", f"1. Yang padat ...\n{THREE}\nKunci: A, C")
    assert bank.items[0].key == A_AND_C and "must choose them all" in warnings(bank)[0]


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("BPUPKI adalah ...", "Badan Penyelidik Usaha-Usaha Persiapan Kemerdekaan Indonesia"),
        ("Sifatnya disebut ...", "gerak lurus berubah beraturan"),
        ("Urutkan pernyataan ini!\n(1) es\n(2) air\n(3) uap", "1, 2, 3"),
        ("Berapa rata-ratanya?\n(1) 1,2\n(2) 1,3\n(3) 1,4", "1,3"),
    ],
)
def test_a_short_answer_stays_one(read, question, key):
    assert [item.key for item in read("a.txt", f"1. {question}\nKunci: {key}").items] == [key]


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("Benar, Salah, Benar", "B, S, B", "B, B, S"),
        ("1 dan 3", "1, 3", "1, 2"),
        ("1,3", "1.3", "1 3"),
    ],
)
def test_a_list_in_a_released_packs_short_answer_is_marked_as_one(key, right, wrong):
    item = Item(stem="Mana?", key=key)
    assert is_right(item, right) and not is_right(item, wrong)


def test_what_was_read_as_a_short_answer_keeps_its_id_also_through_a_correction(read):
    stem = "Manakah benda yang padat?\n1) es\n2) uap\n3) batu"
    released = Item(stem=stem, key="1 dan 3")
    [item] = read("a.txt", f"1. {stem}\nKunci: 1 dan 3").items
    assert (item.key, item.id) == (A_AND_C, released.id)
    corrected = read("a.txt", f"1. {stem.replace('benda', 'bendanya')}\nKunci: 1 dan 3").items
    assert Lineage().after([item]).carry_ids(corrected)[0].id == released.id
    inherited = Lineage().after([replace(released, id="older")])
    assert inherited.carry_ids([item])[0].id == "older"


def test_eight_options_and_a_stated_short_answer_survive_the_workbook(tmp_path):
    items = [
        Item(stem="Genap?", options=tuple("12345678"), key=Several(frozenset({1, 7}))),
        Item(stem="Mengapa?", key="Karena uapnya mendingin."),
        Item(stem="Mana?\n1) es\n2) uap\n3) batu", key="1 dan 3"),
    ]
    items[0] = replace(items[0], feedback=(("7", "Ganjil."),))
    write_workbook(items, tmp_path / "a.xlsx")
    assert read_file(tmp_path / "a.xlsx").items == items


def test_garudas_template(shared):
    items = read_file(shared / "samples" / "garuda_rows.docx").items
    kinds = {"": 4, "several": 1, "matching": 2, "statements": 1, "open": 2}
    assert Counter(item.kind for item in items) == kinds
    keys = {Several(frozenset({1, 3, 4})), Matching((2, 0, 1)), Statements((True, False, False))}
    assert keys < {item.key for item in items}
