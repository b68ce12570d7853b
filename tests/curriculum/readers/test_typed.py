import pytest

from curriculum.readers import typed_question
from tests.curriculum.readers.results import answers, left_out, stems, warnings

BALI = "Ibu kota Bali adalah ...\na. Ubud\nb. Denpasar\nc. Kuta\n"
AIR = "Rumus air adalah ...\na. HO\nb. CO\nc. H2O\n"
DUA = "Hasil 1 + 1 adalah ...\na. dua\nb. tiga\nc. satu\n"


@pytest.mark.parametrize(
    "options",
    [
        "a. Ubud\nb. Denpasar\nc. Kuta\nd. Bangli",
        "A) Ubud\nB) Denpasar\nC) Kuta\nD) Bangli",
        "  (a) Ubud\n  (b) Denpasar\n  (c) Kuta\n  (d) Bangli",
        "A.Ubud\n\nB.Denpasar\n\nC.Kuta\n\nD.Bangli",
        "a. Ubud b. Denpasar c. Kuta d. Bangli",
        "a. Ubud\t\tc. Kuta\nb. Denpasar\td. Bangli",
        "a. Ubud c. Kuta\nb. Denpasar d. Bangli",
        "A. Ubud   B. Denpasar\nC. Kuta   D. Bangli",
        "a.\tUbud\nB.\tDenpasar\nc.\tKuta\nd.\tBangli",
        "A\tUbud\nB\tDenpasar\nC\tKuta\nD\tBangli",
    ],
)
def test_options_however_typed(read, options):
    expected = ("Ibu kota Bali?", ("Ubud", "Denpasar", "Kuta", "Bangli"))
    bank = read("soal.txt", f"1. Ibu kota Bali?\n{options}\nKunci: B")
    assert [(item.stem, item.options) for item in bank.items] == [expected]
    assert answers(bank) == ["Denpasar"]
    assert typed_question(f"Ibu kota Bali?\n{options}") == expected


@pytest.mark.parametrize(
    "key",
    [
        *("Kunci: B", "Kunci jawaban : b", "Jawaban B", "ANSWER: B", "KUNCI JAWABAN = B."),
        *("Jawaban: b. Denpasar", "Jawab: Denpasar", "(Kunci: B)", "**Jawaban: B**", "Kunci:\nB"),
        *("Jawaban yang benar adalah B", "Jawaban: B (Denpasar)", "Jawaban: B, karena di selatan"),
        *("Kunci Jawaban:\nb. Denpasar", "\n\nKunci : B", "Jawaban: **B**"),
    ],
)
def test_keys_however_stated(read, key):
    bank = read("soal.txt", f"1. {BALI}{key}\n2. {AIR}Kunci: C")
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O"], [])


@pytest.mark.parametrize(
    "marked",
    ["*b. Denpasar", "b. Denpasar*", "b. *Denpasar", "b. Denpasar (benar)", "b. Denpasar ✓"],
)
def test_a_mark_beside_the_option(read, marked):
    bank = read("soal.txt", f"1. Ibu kota Bali?\na. Ubud\n{marked}\nc. Kuta")
    assert bank.items[0].options == ("Ubud", "Denpasar", "Kuta")
    assert answers(bank) == ["Denpasar"]


@pytest.mark.parametrize(
    "keys",
    [
        "KUNCI JAWABAN\n1. B\n2. C\n3. A",
        "Kunci Jawaban:\n1.b 2.c 3.a",
        "KUNCI JAWABAN PAS IPA KELAS 7\nA. Pilihan Ganda\n1. B\t3. A\n2. C",
        "Kunci: 1. B, 2. C, 3. A",
        "Kunci jawaban\n1 B\n2 C\n3 A",
        "KUNCI\nNo\t1\t2\t3\nKunci\tB\tC\tA",
        "Kunci Jawaban\n1-3: BCA",
        "1. B  2. C  3. A",
        "KUNCI JAWABAN\n1. b. Denpasar\n2. c. H2O\n3. a. dua",
        "Kunci Jawaban dan Pembahasan\n1. Jawaban: B\nPembahasan: Kota.\n2. C\n3.\nJawaban: A",
    ],
)
def test_a_list_of_keys_at_the_end(read, keys):
    bank = read("soal.txt", f"1. {BALI}2. {AIR}3. {DUA}\n{keys}\n")
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O", "dua"], [])
    assert bank.items[2].options == ("dua", "tiga", "satu")


def test_a_whole_question_on_one_line(read):
    bank = read("soal.txt", "1. Ibu kota Bali? a. Ubud b. Denpasar c. Kuta Kunci: B")
    assert (stems(bank), answers(bank)) == (["Ibu kota Bali?"], ["Denpasar"])


def test_aiken_with_or_without_blank_lines(read):
    for gap in ("", "\n"):
        bank = read("aiken.txt", f"{BALI}ANSWER: B\n{gap}{AIR}ANSWER: C\n{gap}{DUA}")
        assert stems(bank) == ["Ibu kota Bali adalah ...", "Rumus air adalah ..."]
        assert answers(bank) == ["Denpasar", "H2O"]
        assert list(left_out(bank).values()) == ["there is no key"]


def test_aiken_with_numbered_statements(read):
    stem = "Perhatikan!\n1. bertelur\n2. menyusui\nCiri mamalia ..."
    question = f"{stem}\nA. 1\nB. 2\nANSWER: B\n"
    bank = read("aiken.txt", f"{question}{BALI}ANSWER: B\n{question.replace('mamalia', 'paus')}")
    assert (stems(bank)[0], answers(bank), bank.problems) == (stem, ["2", "Denpasar", "2"], [])


def test_a_templates_unused_numbers_are_not_questions(read):
    bank = read("soal.txt", f"1. {BALI}Kunci: B\n2.\na.\nb.\nKunci:\n3.\n")
    assert (answers(bank), bank.problems) == (["Denpasar"], [])


def test_skipped_and_repeated_numbers_with_their_own_keys(read):
    bank = read("soal.txt", f"1. {BALI}Kunci: B\n1. {AIR}Kunci: C\n37. {DUA}Kunci: A")
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O", "dua"], [])


@pytest.mark.parametrize(
    ("numbers", "keys", "read_", "doubted"),
    [
        ((1, 2, 2), "1. B 2. C 3. A", ["Denpasar"], True),
        ((1, 1, 2), "1. B 2. C 3. A", [], True),
        ((1, 3, 4), "1. B 2. C 3. A", ["Denpasar"], True),
        ((1, 3, 4), "1. B 3. C 4. A", ["Denpasar", "H2O", "dua"], False),
        ((1, 2, 2), "1. B 2. C 2. A", ["Denpasar", "H2O", "dua"], False),
    ],
)
def test_a_key_list_out_of_step_is_never_guessed(read, numbers, keys, read_, doubted):
    paper = "".join(f"{n}. {text}" for n, text in zip(numbers, (BALI, AIR, DUA), strict=True))
    bank = read("soal.txt", f"{paper}KUNCI JAWABAN\n{keys}")
    assert answers(bank) == read_
    assert any("ambiguous" in cause for cause in left_out(bank).values()) == doubted


def test_two_papers_each_with_its_list(read):
    first = f"PAKET A\n1. {BALI}2. {AIR}KUNCI JAWABAN\n1. B\n2. C\n"
    bank = read("soal.txt", f"{first}\nPAKET B\n1. {DUA}2. {BALI}KUNCI JAWABAN\n1. A\n2. C")
    assert answers(bank) == ["Denpasar", "H2O", "dua", "Kuta"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (f"{BALI}Kunci: B\nJawaban: C", "disagree"),
        (f"{BALI}Kunci: B. Kuta", "letter and text disagree"),
        (f"{BALI}Kunci: A atau B", "more than one key"),
        (f"{BALI}Kunci: A, E", "more than one key"),
        (f"{BALI}Kunci: E", "not among the options"),
        ("Pilih ...\n*a. satu\n*b. dua\nc. tiga", "more than one key"),
        ("Pilih ...\na. satu *\nb. dua\nKunci: B", "disagree"),
        ("Pilih ...\na. satu\nb. dua\nb. tiga\nd. empat\nKunci: B", "missing or repeated"),
        ("Pilih ...\na. satu\nc. dua\nd. tiga\nKunci: C", "missing or repeated"),
        ("Pilih ...\na. 1\nb. 2\nc. 3\nd. 4\ne. 5\nf. 6\nKunci: A", "6 options"),
        ("Pilih gambar yang tepat!\nKunci: B", "no options were found"),
        ("Jelaskan daur air!\nJawab: ..........", "essay"),
    ],
)
def test_what_cannot_be_used_is_named_and_the_rest_converts(read, question, cause):
    bank = read("soal.txt", f"1. {AIR}Kunci: C\n2. {question}\n3. {DUA}Kunci: A")
    assert answers(bank) == ["H2O", "dua"]
    assert list(left_out(bank)) == ["2"]
    assert cause in left_out(bank)["2"]
    assert bank.problems[0].place.line == 6


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("label", ["{}.", "{})", "({})"])
def test_numbered_statements_stay_in_their_stem(read, number, label):
    listed = "\n".join(f"{label.format(n)} ciri ke-{n}" for n in (1, 2, 3))
    stem = f"Perhatikan ciri berikut!\n{listed}\nCiri mamalia adalah ..."
    bank = read(
        "soal.txt",
        f"{number}. {stem}\na. (1) dan (2)\nb. 1 dan 3\nKunci: B\n{number + 1}. {AIR}Kunci: C",
    )
    assert (stems(bank)[0], answers(bank), bank.problems) == (stem, ["1 dan 3", "H2O"], [])


def test_lettered_statements_stay_in_their_stem(read):
    stem = "Perhatikan!\na. bertelur\nb. menyusui\nCiri mamalia adalah ..."
    bank = read("soal.txt", f"1. {stem}\nA. a saja\nB. b saja\n2. {AIR}KUNCI\n1. B 2. C")
    assert (stems(bank)[0], answers(bank)) == (stem, ["b saja", "H2O"])


def test_initials_years_and_section_words_are_text(read):
    bank = read(
        "soal.txt",
        "1. Pada 17 Agustus\n1945. Bendera dikibarkan.\nB. J. Habibie belum dewasa. Siapa?\n"
        "A. W. R. Supratman\nB. A. Yani\nC. Jenderal D. I. Panjaitan\nD. Tuan E. Douwes Dekker\n"
        "Kunci: C\n2. Tulisan itu disebut ...\nA. Esai\nB. Uraian\nC. Isian\nKunci: A",
    )
    assert bank.items[0].options == (
        *("W. R. Supratman", "A. Yani", "Jenderal D. I. Panjaitan", "Tuan E. Douwes Dekker"),
    )
    assert bank.items[0].stem.count("\n") == 2
    assert bank.items[1].options == ("Esai", "Uraian", "Isian")


def test_a_letter_is_a_letter_where_the_options_are_labelled(read):
    bank = read("soal.txt", "1. Donor universal?\nA. B\nB. O\nC. A\nKunci: B")
    assert answers(bank) == ["O"]


def test_markdown_pasted_from_a_chat(read):
    bank = read("a.md", "# Kuis\n**1. Hasil 2 + 6?**\n- A. 6\n- B. 8\n\n**Jawaban:** B")
    assert (stems(bank), answers(bank)) == (["Hasil 2 + 6?"], ["8"])


def test_a_dialogue_in_a_stem_is_neither_options_nor_a_key(read):
    stem = "Complete it.\nQuestion: What is it?\nAnswer: It is ..."
    talk = "Read.\nA: How are you?\nB: ...\nThe reply is"
    options = "a. fine\nb. a cat\nKunci:"
    bank = read("a.txt", f"1. {stem}\n{options} b\n2. {talk}\n{options} a")
    assert (stems(bank), answers(bank)) == ([stem, talk], ["a cat", "fine"])


def test_wrapped_options(read):
    bank = read(
        "soal.txt",
        "1. Dasar hukum tertinggi?\na. Peraturan\nPemerintah\nb. Undang-Undang Dasar\n"
        f"   Negara Republik Indonesia\n2. {AIR}KUNCI\n1. B 2. C",
    )
    expected = ("Peraturan Pemerintah", "Undang-Undang Dasar Negara Republik Indonesia")
    assert bank.items[0].options == expected
    assert stems(bank)[1] == "Rumus air adalah ..."


def test_hints_and_explanations_with_numbered_steps(read):
    bank = read(
        "soal.txt",
        f"1. {BALI}Petunjuk: Lihat selatan.\nKunci: B\nPembahasan:\n1. Cari pulau.\n2. Cari kota.\n"
        f"2. {AIR}Kunci: C\nPembahasan: Begini.\nA. salah\nB. salah\n3. {DUA}Kunci: A",
    )
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O", "dua"], [])
    assert bank.items[0].hint == "Lihat selatan."
    assert bank.items[0].explanation == "1. Cari pulau.\n2. Cari kota."
    assert bank.items[1].explanation == "Begini.\nA. salah\nB. salah"


def test_a_whole_exam_paper(read):
    passage = "Bacalah teks berikut untuk soal nomor 2 s.d. 3!\n(1) Air itu penting.\n(2) Hematlah."
    samples = ["Air menguap lalu turun.", "Besi, emas."]
    bank = read(
        "pas.txt",
        "PEMERINTAH KABUPATEN\nPENILAIAN AKHIR SEMESTER\nMata Pelajaran : IPA    Waktu : 90 menit\n"
        "Kelas/Semester : VIII/Ganjil\nNama : ........\n\nPETUNJUK UMUM\n1. Berdoalah dahulu.\n"
        "2. Gunakan pensil 2B.\n\nA. Berilah tanda silang (x) pada huruf a, b, atau c!\n"
        f"1. {BALI}{passage}\n2. {AIR}3. {DUA}4. Warna daun ...\na. hijau\nb. biru\nc. ungu\n"
        "B. Isilah titik-titik berikut!\n1. Lambang oksigen adalah ...\n"
        "C. Uraian\n1. Jelaskan daur air!\n2. Sebutkan:\na. dua logam\nb. dua gas\n"
        "~ Selamat Mengerjakan ~\n\nKUNCI JAWABAN\nA. Pilihan Ganda\n1. B 2. C 3. A 4. A\n"
        "B. Isian\n1. O\nC. Uraian\n1. Air menguap lalu turun.\n2. Besi, emas.\n",
    )
    assert answers(bank) == ["Denpasar", "H2O", "dua", "hijau", "O", *samples]
    assert stems(bank)[:4] == [
        "Ibu kota Bali adalah ...",
        f"{passage}\nRumus air adalah ...",
        f"{passage}\nHasil 1 + 1 adalah ...",
        "Warna daun ...",
    ]
    assert {(item.topic, item.grade) for item in bank.items} == {("IPA", "8")}
    assert (stems(bank)[-1], bank.problems) == ("Sebutkan:\na. dua logam\nb. dua gas", [])
    assert warnings(bank) == []


def test_a_passage_without_a_range_goes_to_those_that_ask_about_it(read):
    passage = "Bacalah teks berikut!\nKomodo hidup di Nusa Tenggara Timur."
    bank = read(
        "soal.txt",
        f"{passage}\n\n1. Ide pokoknya ...\n*a. komodo\nb. laut\n"
        f"2. Judul teks tersebut ...\n*a. Komodo\nb. Laut\n3. {DUA}Kunci: A",
    )
    assert [stem.startswith(passage) for stem in stems(bank)] == [True, True, False]


def test_a_question_that_lost_its_number_keeps_its_place(read):
    bank = read("soal.txt", f"1. {BALI}\n{AIR}\n3. {DUA}KUNCI\n1. B 2. C 3. A")
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O", "dua"], [])


@pytest.mark.parametrize(
    "text", ["Apa itu vitamin a. dan apa gunanya?", "Siapa B. J. Habibie?", ""]
)
def test_a_students_open_question_has_no_options(text):
    assert typed_question(text) == (text, ())


def test_a_students_options_on_the_stems_line():
    assert typed_question("2+2=? a) 3 b) 4") == ("2+2=?", ("3", "4"))


GIFT = r"""// dari Moodle
$CATEGORY: $course$/IPA

::Q1:: Hasil 1 + 1 \= ? {
  ~satu #Kurang.
  =dua

  ~tiga
  ####Satu ditambah satu.
}

::Q2::[html]<p>Rumus H<sub>2</sub>O &amp; namanya?</p>{=air ~api}

Matahari terbit di {~barat =timur} setiap pagi.

Bumi itu datar.{F}

Lambang besi? {=Fe =ferum}

Nilai pi? {#3.14}

Jelaskan! {}

Jodohkan. {=a -> 1 =b -> 2}

Pilih dua. {~%50%a ~%50%b ~%-100%c}

Mana yang benar? {
=x = 2
~x = 3
}

Lupa kurung {=a ~b

Terakhir? {~a =b}
"""


@pytest.mark.parametrize("name", ["soal.gift", "soal.txt"])
def test_gift(read, name):
    bank = read(name, GIFT)
    assert answers(bank) == [
        "dua",
        "air",
        "timur",
        "Salah",
        "Fe",
        "3,14",
        "1: 1\n2: 2",
        "a\nb",
        "b",
    ]
    assert stems(bank)[:3] == [
        "Hasil 1 + 1 = ?",
        "Rumus H₂O & namanya?",
        "Matahari terbit di _____ setiap pagi.",
    ]
    assert bank.items[0].explanation == "Satu ditambah satu."
    words = ["essay", "ambiguous", "exactly one"]
    causes = left_out(bank)
    assert all(word in cause for word, cause in zip(words, causes.values(), strict=True))
    assert list(causes) == [22, 28, 33]
    assert (bank.items[4].accept, warnings(bank)) == (("ferum",), [])
