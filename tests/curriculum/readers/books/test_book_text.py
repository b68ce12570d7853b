"""What of a book's text is kept, how it is cut, and under which titles."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdfminer.psparser import LIT

from curriculum.readers.books import Book
from curriculum.readers.books.cutting import pieces_of
from curriculum.readers.books.headings import BookChapter
from curriculum.readers.books.hyphens import unwrapped
from curriculum.readers.books.paragraph import Omitted, Paragraph
from curriculum.readers.books.pdf_fonts import Face
from curriculum.readers.books.sections import Placed, Section
from curriculum.readers.books.sentences import sentences_of
from tests.curriculum.readers.books.printing import FRICTION, MELTING, SUBLIMING, write_markdown


@pytest.fixture
def notes(tmp_path):
    def notes(*paragraphs):
        path = write_markdown(tmp_path / "buku.md", [(0, text) for text in paragraphs])
        return list(Book(path).notes())

    return notes


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        ("BAB III KALOR", "BAB IV GAYA", "34"),
        ("Pelajaran 2: Kalor", "Pelajaran 3: Gaya", "23"),
        ("Unit 7 – Kalor", "Unit 8 – Gaya", "78"),
        ("Bab Satu\n\nKalor", "Bab Dua\n\nGaya", "12"),
        ("# 4. Kalor", "# 5. Gaya", "45"),
        ("# Kalor", "# Gaya", "12"),
    ],
)
def test_chapters_by_any_name(notes, first, second, numbers):
    found = [(note.chapter, note.title) for note in notes(first, MELTING, second, FRICTION)]
    assert found == list(zip(numbers, ["Kalor", "Gaya"], strict=True))


def test_a_quoted_law_opens_no_chapter(notes):
    book = "# Bab 4 Hukum", MELTING, "**BAB I Ketentuan Umum**", SUBLIMING, "# Bab 5 Gaya", FRICTION
    assert [note.chapter for note in notes(*book)] == ["4", "5"]


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("### Pengertian", "Perubahan Wujud: Pengertian"),
        ("### Di Dalam Rumah", "Perubahan Wujud: Di Dalam Rumah"),
        ("### 2. PERAN DPR DAN NKRI DI ASIA", "Peran DPR dan NKRI di Asia"),
        ("### Uraian Materi", "Kalor: Perubahan Wujud"),
        ("### Rangkuman", "Kalor: Rangkuman"),
        ("### Kegiatan 2 Mengamati Es Batu", "Mengamati Es Batu"),
        (
            "**Hujan Sore Hari**\n\n" + "Air turun dari langit yang kelabu\n\n" * 4,
            "Kalor: Perubahan Wujud",
        ),
    ],
)
def test_a_title_says_what_the_note_is_about(notes, heading, title):
    assert notes("# Bab 1 Kalor", "## Perubahan Wujud", heading, MELTING)[-1].title == title


@pytest.mark.parametrize(
    "unwanted",
    [
        "Kerjakanlah tugas berikut ini. Tambahkan baris sesuai kebutuhan.",
        "Jawablah pertanyaan berikut.\n\n1. Es termasuk zat padat yang dingin.",
        "## Tugas 1\n\n1. Kalor dari tangan membuat es mencair.\n\n" + f"Aku heran. {SUBLIMING}",
        "Berkelompoklah dengan tiga orang.",
        "Pada bab ini kalian akan mempelajari wujud zat.",
        "Peserta didik dapat menjelaskan perubahan wujud.",
        "Es mencair pada suhu ......... derajat.",
        "Gambar 1.2 Es batu di dalam gelas.",
        "Perhatikan gambar berikut. Mereka sedang menjual es.",
        "Pada gambar pompa air di atas terdapat dua katup.",
        "Penyelesaian: kalor yang diperlukan dihitung dahulu.\n\nJadi, kalornya 336 joule.",
        "Sifat es adalah sebagai berikut.",
        "Mengapa es dapat mencair?",
    ],
)
def test_what_teaches_nothing_alone_is_left_out(notes, unwanted):
    assert [note.text for note in notes("# Bab 1 Kalor", MELTING, unwanted)] == [MELTING]


@pytest.mark.parametrize(
    "wanted",
    [
        "Sekolah kami memiliki sejumlah termometer.",
        "Raja itu sangat marah. Pergilah ia ke hutan. Di sana ia bertapa selama tiga tahun.",
        "Mengapa es terasa dingin? Kalor mengalir dari tangan ke es.",
        "Kalor lebur dirumuskan sebagai berikut:\nQ = m × L.",
        "Wujud zat meliputi\n• padat,\n• cair, dan\n• gas.",
    ],
)
def test_what_only_looks_like_a_task_or_a_fragment_is_kept(notes, wanted):
    [note] = notes("# Bab 1 Kalor", MELTING, *wanted.split("\n"))
    assert note.text == f"{MELTING}\n{wanted}"


@pytest.mark.parametrize("aside", [" (lihat Gambar 2.1)", ", seperti terlihat pada Gambar 2.1"])
def test_a_sentence_outlives_its_mention_of_a_figure(notes, aside):
    assert notes(MELTING.replace("cair.", f"cair{aside}.", 1))[0].text == MELTING


def test_a_text_that_is_printed_again_gives_no_second_note(notes):
    book = "# Bab 1 Kalor", MELTING, SUBLIMING, "## Menelaah Teks", f"{MELTING} Itu intinya."
    assert [note.text for note in notes(*book)] == [f"{MELTING}\n{SUBLIMING}"]


def test_each_part_of_a_long_list_says_what_it_lists(notes):
    lead = "Unsur logam yang dipakai di pabrik adalah sebagai berikut."
    items = [f"{n}) Logam nomor {n} dipakai untuk membuat alat yang kuat." for n in range(1, 41)]
    parts = [note.text.split("\n") for note in notes(lead, *items)]
    assert [part[0] for part in parts] == [lead] * 3
    assert [line for part in parts for line in part[1:]] == items


def test_sections_too_short_alone_share_a_note(notes):
    hot, cold = (
        f"Air menjadi {x} ketika suhunya berubah sampai melewati batas yang tertentu bagi zat itu."
        for x in ("uap", "es")
    )
    [note] = notes("# Bab 1 Kalor", "## Menguap", hot, "## Membeku", cold)
    assert (note.title, note.text) == ("Kalor", f"Menguap: {hot}\nMembeku: {cold}")


@given(st.lists(st.lists(st.integers(3, 230), min_size=1, max_size=12), min_size=1, max_size=6))
def test_a_note_is_25_to_200_words_of_whole_sentences_and_every_word_is_counted(lengths):
    paragraphs = [
        [f"Zat{p}x{s} {'mencair ' * (length - 2)}perlahan." for s, length in enumerate(paragraph)]
        for p, paragraph in enumerate(lengths)
    ]
    section, omitted = Section(BookChapter("1", "Kalor"), ()), Omitted()
    placed = [Placed(Paragraph(" ".join(sentences)), section, False) for sentences in paragraphs]
    pieces = list(pieces_of(placed, omitted))
    sizes = [len(piece.text.split()) for piece in pieces]
    kept = [sentence.text for piece in pieces for sentence in piece.sentences]
    assert all(25 <= size <= 200 for size in sizes)
    assert kept == [sentence for whole in paragraphs for sentence in whole if sentence in kept]
    assert sum(sizes) + omitted.total() == sum(map(sum, lengths))


def test_abbreviations_and_quotations_end_no_sentence():
    sentences = [
        "Ir. Soekarno bertemu Drs. Moh. Hatta.",
        "Ia berkata, “Kita merdeka. Kita bersatu.”",
    ]
    assert sentences_of(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("rows", "whole"),
    [
        ("melaku-|kan", "melakukan"),
        ("pemerin\xad|tahan", "pemerintahan"),
        ("undang-|undang", "undang-undang"),
        ("sehari-|hari", "sehari-hari"),
        ("tolong-|menolong", "tolong-menolong"),
        ("sayur-|mayur", "sayur-mayur"),
        ("ciptaan-|Nya", "ciptaan-Nya"),
        ("ke-|13", "ke-13"),
        ("kabupaten/|kota", "kabupaten/kota"),
    ],
)
def test_a_word_broken_at_a_row_s_end(rows, whole):
    assert unwrapped(rows.split("|")) == whole


def test_typed_ligatures_become_letters(notes):
    assert notes(f"{MELTING} Klasiﬁkasi ﬂuida dibahas kemudian.")[0].text.endswith(
        "Klasifikasi fluida dibahas kemudian."
    )


def test_a_font_that_calls_its_ligatures_by_their_last_letter():
    letters, widths = {1: "i", 2: "i", 3: "f", 4: "l"}, {1: 0.27, 2: 0.56, 3: 0.3, 4: 0.55}
    font = SimpleNamespace(
        fontname="ABCDEF+Minion",
        unicode_map=SimpleNamespace(cid2unichr=letters),
        to_unichr=letters.get,
        char_width=widths.get,
    )
    face = Face(font, {"Encoding": {"Differences": [4, LIT("f_l")]}})
    assert [face.character(code)[0] for code in letters] == ["i", "fi", "f", "fl"]
