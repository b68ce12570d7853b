"""Each format gives the same notes, and what is no book is refused."""

import textwrap

import docx
import pytest

from curriculum.problems import Refusal
from curriculum.readers.books import Book, pdf_pages
from curriculum.readers.books.paragraph import Omission
from tests.curriculum.readers.books.printing import (
    FRICTION,
    LESSONS,
    MELTING,
    SCIENCE,
    SUBLIMING,
    WRITERS,
    write_markdown,
    write_pdf,
    write_word,
)
from tests.curriculum.readers.results import PNG
from tests.curriculum.readers.test_pdf import drawn, scan


def lessons(path, **filing):
    return [(note.chapter, note.title, note.text) for note in Book(path, **filing).notes()]


def page(*blocks, bookmark=None):
    """Each block is its left edge, its top, its size and its rows. Large type is bold."""

    def draw(canvas):
        for left, top, size, *rows in blocks:
            canvas.setFont("Helvetica-Bold" if size > 11 else "Helvetica", size)
            for at, row in enumerate(rows):
                canvas.drawString(left, top - 1.3 * size * at, row)
        if bookmark:
            canvas.bookmarkPage(bookmark)
            canvas.addOutlineEntry(bookmark, bookmark)

    return draw


def prose(text, top=600, left=72, width=85):
    return (left, top, 11, *textwrap.wrap(text, width, break_on_hyphens=False))


@pytest.fixture
def pdf(tmp_path):
    def pdf(*pages):
        (path := tmp_path / "buku.pdf").write_bytes(drawn(*pages))
        return path

    return pdf


@pytest.mark.parametrize("suffix", WRITERS)
def test_only_the_lessons_become_notes_and_the_rest_is_counted(tmp_path, suffix):
    book = Book(WRITERS[suffix](tmp_path / f"ipa.{suffix}"), "IPA", "VII")
    notes = list(book.notes())
    assert [(note.chapter, note.title, note.text) for note in notes] == LESSONS
    assert {(note.topic, note.grade) for note in notes} == {("IPA", "7")}
    assert {chapter.name: count for chapter, count in book.chapters.items()} == {
        "Bab 1: Wujud Zat": 2,
        "Bab 2: Gaya": 1,
    }
    assert (book.omitted[Omission.EXERCISE], book.omitted[Omission.BACK]) == (41, 34)
    assert all(book.omitted[why] for why in (Omission.FRONT, Omission.CONTENTS, Omission.FORM))


def test_the_source_has_the_printed_page_and_no_running_head(tmp_path):
    book = Book(write_pdf(tmp_path / "IPA_7.pdf"))
    assert [note.source for note in book.notes()][1:] == [
        "IPA 7 · hlm. 1 · Bab 1: Wujud Zat",
        "IPA 7 · hlm. 2 · Bab 2: Gaya",
    ]
    assert book.omitted[Omission.RUNNING] == 5 * 5 + 3


def test_an_id_outlasts_the_file_s_name_format_and_filing(tmp_path):
    first = Book(write_pdf(tmp_path / "a.pdf"), "IPA", "7")
    second = Book(write_word(tmp_path / "b.docx"))
    assert [note.id for note in first.notes()] == [note.id for note in second.notes()]


def test_progress_is_told_of_every_page(tmp_path):
    told = []
    list(Book(write_pdf(tmp_path / "a.pdf")).notes(lambda n: told.append(n) or told.append))
    assert told == [5, 1, 1, 1, 1, 1]


def test_word_headings_that_are_merely_bold_and_large(tmp_path):
    assert lessons(write_word(tmp_path / "ipa.docx", styled=False)) == LESSONS


def test_a_module_laid_out_as_a_table(tmp_path):
    document = docx.Document()
    document.add_heading("Modul Ajar Gaya", 1)
    rows = [("Tujuan Pembelajaran", MELTING), ("Gaya Gesek pada Ban", FRICTION)]
    for row, texts in zip(document.add_table(2, 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    document.save(path := tmp_path / "modul.docx")
    assert lessons(path, chapter="IV") == [("4", "Gaya Gesek pada Ban", FRICTION)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("suffix", ["md", "txt"])
def test_text_as_windows_saves_it(tmp_path, suffix, encoding):
    path = WRITERS[suffix](tmp_path / f"ipa.{suffix}")
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert lessons(path) == LESSONS


def test_chapters_from_the_outline_when_their_titles_are_pictures(pdf):
    path = pdf(
        page(prose(MELTING), bookmark="Bab 3 Kalor"), page(prose(FRICTION), bookmark="Bab 4 Gaya")
    )
    assert lessons(path) == [("3", "Kalor", MELTING), ("4", "Gaya", FRICTION)]


def test_a_chapter_s_numeral_printed_below_its_title(pdf):
    path = pdf(
        page((72, 740, 16, "BAB"), (200, 715, 17, "Kalor"), (72, 690, 36, "6"), prose(MELTING))
    )
    assert lessons(path) == [("6", "Kalor", MELTING)]


def test_chapters_that_only_the_contents_number(pdf):
    rows = ["BAB IV KALOR DAN WUJUD ZAT", "A. Es ...... 1", "B. Uap ...... 2"]
    rows += ["BAB V GAYA DAN GERAK BENDA", "A. Ban ...... 3", "B. Rem ...... 4"]
    path = pdf(
        page((72, 700, 11, *rows)),
        page((72, 700, 16, "KALOR DAN WUJUD ZAT"), prose(MELTING)),
        page((72, 700, 16, "GAYA DAN GERAK"), prose(FRICTION)),
    )
    assert lessons(path) == [
        ("4", "Kalor dan Wujud Zat", MELTING),
        ("5", "Gaya dan Gerak", FRICTION),
    ]


def test_a_sentence_goes_on_past_a_caption_and_the_page_s_end(pdf):
    _, _, _, first, *rest = prose(MELTING)
    path = pdf(
        page((72, 200, 11, first), (72, 150, 11, "Gambar 1.1 Es di atas meja")),
        page((72, 700, 11, *rest)),
    )
    assert [(note.text, note.source) for note in Book(path).notes()] == [
        (MELTING, "buku · hlm. 1–2")
    ]


def test_two_columns_are_read_one_after_the_other(pdf):
    left, right = f"{MELTING} {SUBLIMING}", f"{FRICTION} {FRICTION.replace('ban', 'sol')}"
    path = pdf(page(prose(right, left=320, width=42), prose(left, left=60, width=42)))
    assert "\n".join(text for _, _, text in lessons(path)) == f"{left}\n{right}"


def test_short_rows_far_from_the_margin_are_not_run_together(pdf):
    rows = ["Dapat dilihat dengan mata", "Bentuknya tetap", "Volumenya tidak pernah berubah"]
    assert lessons(pdf(page(prose(MELTING), (72, 500, 11, *rows)))) == [("", "buku", MELTING)]


def test_scanned_pages_among_others_are_named(pdf):
    book = Book(pdf(page(prose(MELTING)), scan, scan))
    assert len(list(book.notes())) == 1
    assert ["halaman 2–3 dalam berkas" in str(problem.text) for problem in book.problems] == [True]


@pytest.mark.parametrize(
    ("contents", "advice"),
    [
        (drawn(scan, scan), "hasil pindaian.*OCR"),
        (PNG, "hasil pindaian.*OCR"),
        (drawn(page(prose(MELTING)), encrypt="rahasia"), "sandi"),
        (drawn(page(prose(MELTING)))[:300], "rusak"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), r"simpan .* sebagai \.docx"),
        (b"PK\x03\x04" + bytes(600), "rusak"),
        (f"<!DOCTYPE html><p>{MELTING}".encode("utf-8-sig"), r"simpan .* sebagai \.docx"),
        (f"\n<html><p>{MELTING}".encode("utf-16"), r"simpan .* sebagai \.docx"),
        (f"MIME-Version: 1.0\n\n<p>{MELTING}".encode(), r"simpan .* sebagai \.docx"),
        (b"", "tidak ada uraian materi"),
        (b"1. Apa itu gaya?\nA. Tarikan\nB. Warna\nKunci: A", "Jika isinya soal"),
    ],
)
def test_what_is_no_book_is_refused_with_advice(tmp_path, contents, advice):
    (path := tmp_path / "buku").write_bytes(contents)
    with pytest.raises(Refusal, match=advice):
        lessons(path)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Refusal, match="tidak ditemukan"):
        lessons(tmp_path / "buku.pdf")
    with pytest.raises(Refusal, match="ini folder"):
        lessons(tmp_path)


def test_too_many_pages_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf_pages, "MAX_BOOK_PAGES", 4)
    with pytest.raises(Refusal, match="lebih dari 4 halaman"):
        list(Book(write_pdf(tmp_path / "a.pdf")).notes(pytest.fail))


def test_markdown_s_own_marks_are_not_part_of_a_note(tmp_path):
    marked = MELTING.replace("Mencair", "**Mencair**").replace("Es", "![es](es.png)[Es](es.html)")
    parts = [(0, marked), (0, "| Zat | Titik lebur |\n|---|---|\n| Es | 0 |"), *SCIENCE[-2:]]
    assert lessons(write_markdown(tmp_path / "a.md", parts)) == [("", "a", MELTING)]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("10<sup>3</sup> gram H<sub>2</sub>O", "10³ gram H₂O"),
        ("dua<br>kilogram", "dua kilogram"),
        ("2*3*4 atau p*l*t atau `2*12` *gram*", "2*3*4 atau p*l*t atau 2*12 gram"),
        (r"\(\frac{1}{2} x^2\) gram", "1/2 x² gram"),
        ("*f*(x) gram", "f(x) gram"),
        ("~~90~~ 100[^1] gram", "100 gram"),
    ],
)
def test_markdown_keeps_the_sense_of_its_numbers(tmp_path, typed, read):
    parts = [(0, f"{MELTING} Massa es itu adalah {typed}."), (0, "[^1]: Menurut buku yang lama.")]
    [(_, _, text)] = lessons(write_markdown(tmp_path / "a.md", parts))
    assert text == f"{MELTING} Massa es itu adalah {read}."


@pytest.mark.parametrize("top", ["---\n", "---\ntitle: IPA\n---\n"])
def test_markdown_s_rules_and_indents_hide_no_lesson(tmp_path, top):
    text = f"{top}# Bab 1 Kalor\n\n{MELTING}\n\n---\n# Bab 2 Gaya\n\n\t{FRICTION}"
    (path := tmp_path / "a.md").write_text(text)
    assert lessons(path) == [("1", "Kalor", MELTING), ("2", "Gaya", FRICTION)]


def test_a_year_alone_on_its_row_is_no_page_number(tmp_path):
    sentence = "Pabrik es yang pertama di kota pelabuhan itu mulai bekerja pada tahun"
    (path := tmp_path / "a.txt").write_text(f"{textwrap.fill(MELTING)}\n{sentence}\n1945.\n12\n")
    assert lessons(path)[0][2].split() == f"{MELTING} {sentence} 1945.".split()


@pytest.mark.parametrize("withdrawn", ["hidden", "strike", "double_strike"])
def test_word_s_hidden_and_struck_text_is_not_read(tmp_path, withdrawn):
    document = docx.Document()
    paragraph = document.add_paragraph(f"{MELTING} Air mendidih pada suhu ")
    setattr(paragraph.add_run("90").font, withdrawn, True)
    setattr(paragraph.add_run("100 derajat.").font, withdrawn, False)
    document.save(path := tmp_path / "a.docx")
    assert lessons(path) == [("", "a", f"{MELTING} Air mendidih pada suhu 100 derajat.")]


@pytest.mark.parametrize("rows", [textwrap.wrap(MELTING), [textwrap.fill(MELTING)]])
def test_word_text_with_a_break_after_every_row(tmp_path, rows):
    path = write_word(tmp_path / "a.docx", [(0, row) for row in rows])
    assert lessons(path) == [("", "a", MELTING)]


def test_a_pdf_downloaded_with_a_byte_order_mark(pdf):
    path = pdf(page(prose(MELTING)))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert lessons(path) == [("", "buku", MELTING)]
