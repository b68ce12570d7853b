"""The layouts are written from knowledge of schools' files. The names are made up."""

import csv
import io
from datetime import date

import openpyxl
import pytest
import xlwt

from curriculum.problems import Refusal
from curriculum.readers.name_lists import MOST_STUDENTS, read_name_list, typed_names

ANI_BUDI = [("Ani Lestari", "9A"), ("Budi", "9A")]
LETTERHEAD = [
    ["PEMERINTAH KABUPATEN CONTOH"],
    ["SMP NEGERI 1 CONTOH"],
    ["Jl. Merdeka No. 5, Telp. 0123"],
    [],
]
SIGNATURES = [
    [],
    ["", "Laki-laki", "1"],
    ["", "Perempuan", "1"],
    ["", "Jumlah", "2"],
    ["", "Mengetahui,", "", "Contoh, 14 Juli 2025"],
    ["", "Kepala Sekolah", "", "Wali Kelas"],
    ["", "Drs. Hasan Basri", "", "Sri Rahayu, S.Pd."],
    ["", "NIP. 196501011990031001"],
]
TABLE = [["No", "Nama Siswa", "L/P"], [1, "Ani Lestari", "P"], [2, "Budi", "L"]]
DAPODIK = [
    ["Daftar Peserta Didik"],
    ["SMP NEGERI 1 CONTOH"],
    ["Kecamatan Kec. Contoh, Kabupaten Kab. Contoh, Provinsi Prov. Contoh"],
    ["Tanggal Unduh: 2025-07-14 08:00:00", "", "Pengunduh: Operator"],
    ["No", "Nama", "NIPD", "JK", "NISN", "NIK", "Data Ayah", "", "Data Ibu", "", "Rombel Saat Ini"],
    ["", "", "", "", "", "", "Nama", "Pekerjaan", "Nama", "Pekerjaan"],
    [
        1,
        "Ani Lestari",
        "2301",
        "P",
        "0101234567",
        "35" * 8,
        "Joko",
        "Tani",
        "Siti",
        "",
        "Kelas IX-A",
    ],
    [2, "Budi", "2302", "L", "0107654321", "36" * 8, "Amir", "Tani", "Wati", "", "Kelas IX-A"],
]
LAYOUTS = {
    "dapodik": DAPODIK,
    "summed": [*DAPODIK, ["Total", "", 4603]],
    "names alone": [["MADRASAH CONTOH"], ["Kelas 9A"], ["Ani Lestari"], ["Budi"]],
    "class in the title": [*LETTERHEAD, ["DAFTAR SISWA KELAS IX-A TAHUN 2025/2026"], *TABLE],
    "signed below": [*LETTERHEAD, ["Kelas", ":", "IX A"], *TABLE, *SIGNATURES],
    "class and term": [["Kelas/Semester : IX-A / Ganjil"], ["Wali Kelas : Sri Rahayu"], *TABLE],
    "class in words": [["Kelas : IX (Sembilan) A"], ["Nama", ": SMP Contoh"], *TABLE],
    "attendance": [
        ["DAFTAR HADIR KELAS 9A"],
        ["NOMOR", "", "N A M A", "Tanggal"],
        ["URUT", "INDUK", "", 1, 2, 3],
        [1, 2, 3, 4, 5, 6],
        [1, "2301", "Ani Lestari", "H", "S"],
        [2, "2302", "Budi", "H", "H"],
        [3],
    ],
    "a title that is a header's word": [["PESERTA DIDIK"], ["Kelas 9A"], *TABLE],
    "year and letter apart": [
        ["Nama", "Tingkat", "Rombel"],
        ["Ani Lestari", 9, "A"],
        ["Budi", "IX", "A"],
    ],
    "no headers": [[1, "Ani Lestari", "IX-A"], [2, "Budi", "9a"]],
    "numbered in one column": [["Kelas 9A"], ["1. Ani Lestari"], ["2. Budi"]],
    "headers on each page": [["Kelas 9A"], *TABLE[:2], TABLE[0], TABLE[2]],
}


def xlsx(sheets, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


def xls(sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                sheet.write(y, x, cell)
    book.save(out := io.BytesIO())
    return out.getvalue()


def delimited(rows, separator=",", encoding="utf-8"):
    """As Excel saves it, with every row as wide as the widest."""
    width = max(map(len, rows))
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(
        row + [""] * (width - len(row)) for row in rows
    )
    return out.getvalue().encode(encoding)


SAVED_AS = {
    "xlsx": lambda rows: xlsx({"Sheet1": rows}),
    "xls": lambda rows: xls({"Sheet1": rows}),
    "commas": delimited,
    "semicolons": lambda rows: delimited(rows, ";", "utf-8-sig"),
    "unicode text": lambda rows: delimited(rows, "\t", "utf-16"),
}


@pytest.fixture
def listed(tmp_path):
    def read(data):
        (path := tmp_path / "daftar").write_bytes(data)
        return read_name_list(path)

    return read


def pairs(names):
    return [(row.name, row.grade) for row in names.rows]


def told(names):
    return [(problem.place.line, problem.cause.en) for problem in names.problems]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_list_is_read_as_schools_keep_it(listed, layout, saved_as):
    names = listed(SAVED_AS[saved_as](LAYOUTS[layout]))
    assert (pairs(names), names.problems) == (ANI_BUDI, [])


def test_dapodiks_merged_headers_give_the_childs_name_and_numbers(listed):
    merged = [*(f"{column}5:{column}6" for column in "ABCDEFK"), "G5:H5", "I5:J5"]
    names = listed(xlsx({"Daftar Peserta Didik": DAPODIK}, merged))
    assert pairs(names) == ANI_BUDI
    assert [(row.nis, row.nisn) for row in names.rows] == [
        ("2301", "101234567"),
        ("2302", "107654321"),
    ]


@pytest.mark.parametrize(
    "title", ["IX-A", "Kelas 9 A", "Absen 9A", "9A (2)", "9A 2025", "DATA_IX_A"]
)
def test_a_sheet_is_named_for_its_class(listed, title):
    assert pairs(listed(xlsx({title: TABLE}))) == ANI_BUDI


def test_a_sheet_for_each_class_beside_one_of_all_and_one_of_teachers(listed):
    everyone = [["Nama", "Kelas"], ["Ani Lestari", "9A"], ["Budi", "9A"], ["Citra", "9B"]]
    copied = [["Kelas : IX-A"], TABLE[0], [1, "Citra", "P"]]
    names = listed(xlsx({"9A": TABLE, "9B": copied, "Semua": everyone, "Guru": [["Sri Rahayu"]]}))
    assert pairs(names) == [*ANI_BUDI, ("Citra", "9B")]
    assert [(p.place.sheet, p.left_out) for p in names.problems] == [("9B", False), ("Guru", True)]


def test_classes_side_by_side_and_one_below_another(listed):
    rows = [
        ["Kelas 9A", "", "", "Kelas 9B"],
        ["No", "Nama", "", "No", "Nama"],
        [1, "Ani Lestari", "", 1, "Citra"],
        ["", "", "", 2, "Dewi"],
        ["Jumlah", 1],
        ["Kelas 9C"],
        ["No", "Nama"],
        [1, "Eko"],
    ]
    expected = [("Ani Lestari", "9A"), ("Citra", "9B"), ("Dewi", "9B"), ("Eko", "9C")]
    assert pairs(listed(delimited(rows))) == expected


def test_unusual_names_and_namesakes_all_stay(listed):
    written = [
        "Wali Hidayat",
        "Ni Luh Dé",
        "Ma'ruf",
        "M. Ali",
        "Budi",
        "Budi",
        "Sumber Rejeki",
        "Vi",
    ]
    rows = [["No", "Nama"], *([n, name] for n, name in enumerate(written, start=1))]
    assert [row.name for row in listed(delimited(rows)).rows] == written
    assert [row.name for row in listed(delimited([row[1:] for row in rows])).rows] == written


def test_each_row_that_is_left_out_is_named(listed):
    rows = [["Nama", "NISN", "Kelas"], ["", "0101", "9A"], ["Ani 0101234567", "", "9A"]]
    rows += [["=A1", "", "9A"], ["Budi", "", "9A"]]
    names = listed(delimited(rows))
    assert pairs(names) == [("Budi", "9A")]
    assert [line for line, _ in told(names)] == [2, 3, 4]


def test_a_class_that_excel_made_a_date_is_named(listed):
    names = listed(xlsx({"Sheet1": [["Nama", "Kelas"], ["Ani", date(2025, 1, 7)]]}))
    assert told(names) == [(2, "Excel has turned the class into a date. Write it as VII-1, say")]


def test_without_headers_a_parents_name_is_not_guessed_at(listed):
    names = listed(delimited([[1, "Ani", "Joko"], [2, "Budi", "Amir"]]))
    assert not names.rows and "Head the students' names with Nama" in told(names)[0][1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7", "bukan berkas Excel atau CSV"),
        (b"<html><table>", "bukan berkas Excel atau CSV"),
        (xlsx({"9A": TABLE})[:300], "rusak"),
        (b"Nama\n" + b"Ani\n" * (MOST_STUDENTS + 1), "siswa"),
    ],
)
def test_what_is_no_name_list_is_refused(listed, data, cause):
    with pytest.raises(Refusal, match=cause):
        listed(data)


def test_typed_names():
    names = typed_names(["1. Ani Lestari, Budi;", "0101234567"], "ix-a")
    assert pairs(names) == ANI_BUDI and len(names.problems) == 1
