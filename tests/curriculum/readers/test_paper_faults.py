"""Typed papers with the slips and oddities of real ones."""

import pytest

from tests.curriculum.readers.results import PNG, PNG_URI, answers, left_out, stems, warnings

BALI = "Ibu kota Bali adalah ....\nA. Ubud\nB. Denpasar\nC. Kuta\n"
AIR = "Rumus air adalah ....\nA. HO\nB. CO\nC. H2O\n"
DUA = "Hasil 1 + 1 adalah ....\nA. dua\nB. tiga\nC. satu\n"
STORY = "Pak Darma menanam jagung di lereng bukit, lalu menjual hasil panennya di pasar kecamatan."


@pytest.mark.parametrize(
    "options",
    [
        "A. massa (m)\nB. isi (V)\nC. suhu (T)",
        "A. massa\nB. volume (V)\nC. suhu",
        "A. gaya\nB. kecepatan [v]\nC. waktu",
        "A. tahap awal\nB. tahap akhir (V)\nC. tahap tengah",
    ],
)
def test_a_symbol_in_brackets_is_no_tick(read, options):
    bank = read("a.txt", f"1. Pilih ....\n{options}\n2. {AIR}")
    assert (answers(bank), left_out(bank)) == ([], dict.fromkeys("12", "there is no key"))
    bank = read("a.txt", f"1. Pilih ....\n{options}\n2. {AIR}KUNCI\n1. A 2. C")
    assert (bank.items[0].key, bank.problems) == (0, [])
    assert bank.items[0].options[1] == options.split("\n")[1][3:]


def test_a_paper_that_ticks_its_keys_with_a_v(read):
    paper = f"1. {BALI}2. {AIR}".replace("Denpasar", "Denpasar (v)").replace("H2O", "H2O (V)")
    bank = read("a.txt", paper)
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O"], [])


def test_a_mark_that_only_one_question_has_is_doubted(read):
    bank = read("a.txt", f"1. {BALI}2. {AIR}3. {DUA}".replace("CO", "CO*"))
    assert answers(bank) == ["CO"]
    assert "few or no other questions" in warnings(bank)[0]


@pytest.mark.parametrize(
    "options", ["a. x *\tb. y", "a. x * b. y c. z", "a. z\t*b. x", "a. z\t* b. x", "a. x ✓  b. y"]
)
def test_a_mark_between_two_options_in_a_line(read, options):
    assert answers(read("a.txt", f"1. Pilih ....\n{options}")) == ["x"]


@pytest.mark.parametrize("number", ["2 ", "2", "2, ", "2: ", "2 - ", "## 2\n", "Soal 2 ", "No 2 "])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_number_without_its_stop_keeps_its_own_key(read, number, gap):
    bank = read("a.md", f"1. {BALI}{gap}{number}Pilih gambar\nJawaban: C\n3. {DUA}Kunci: A")
    assert (answers(bank), list(left_out(bank))) == (["dua"], ["1", "2"])


def test_a_paper_whose_numbers_have_no_stops(read):
    bank = read("a.txt", f"1 {BALI}2 {AIR}3 {DUA}KUNCI\n1 B\n2 C\n3 A")
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O", "dua"], [])
    assert stems(bank)[0] == "Ibu kota Bali adalah ...."


def test_a_line_that_only_begins_with_the_next_number(read):
    bank = read(
        "a.txt",
        "1. Harganya ....\nA. tetap\nB. naik\n  2 kali lipat\nKunci: B\n"
        "2. Ibu membeli\n3 butir telur. Sisanya ....\nA. 1\nB. 2\nKunci: A\n"
        "3. Pada segitiga,\nA adalah sudut siku-siku\nA. ya\nB. bukan\nKunci: A",
    )
    assert (answers(bank), bank.problems) == (["naik 2 kali lipat", "1", "ya"], [])
    assert [stem.count("\n") for stem in stems(bank)] == [0, 1, 1]


def test_a_row_of_numbers_is_no_question(read):
    bank = read("a.txt", "1. Determinannya ....\n2\t5\n3\t-1\nA. -17\nB. 13\nKunci: A")
    assert (stems(bank), bank.problems) == (["Determinannya ....\n2 5\n3 -1"], [])


def test_a_key_under_an_unnumbered_stem_is_not_the_question_befores(read):
    bank = read("a.txt", f"1. {BALI}\nGambar yang tepat adalah ....\nKunci: C\n3. {DUA}Kunci: A")
    assert (answers(bank), len(left_out(bank))) == (["dua"], 2)


@pytest.mark.parametrize(
    "options",
    [
        *(
            f"A. es\nB. air\nC. uap\n{label}embun"
            for label in ("D, ", "D ", "D; ", "D- ", "D,", "D.. ")
        ),
        "A, es\nB, air\nC, uap\nD, embun",
        "A es\nB air\nC uap\nD embun",
        "A. es\nB. air\nC. uap\nd, embun",
        "a. es\tc. uap\nb. air\td embun",
        "a. es b. air c. uap d, embun",
        "a. es\td. embun\tc. uap\nb. air",
        "E. es\nF. air\nG. uap\nH. embun",
        "k. es\tm. uap\nl. air\tn. embun",
        "A. es\nB. air\nC. uap\nD. embun\nE.",
    ],
)
def test_mistyped_labels(read, options):
    bank = read("a.txt", f"1. Wujudnya ....\n{options}\n2. Ya?\nA. x\nB. y\nKUNCI\n1. D 2. A")
    assert (bank.items[0].options, answers(bank)) == (("es", "air", "uap", "embun"), ["embun", "x"])
    assert (stems(bank), bank.problems) == (["Wujudnya ....", "Ya?"], [])


@pytest.mark.parametrize(
    "key", ["Kunci: 1-B, 2-A", "Jawaban: 1. B 2. A", "Kunci:\n1-B\n2-A", "Kunci: 1=B; 2=A"]
)
@pytest.mark.parametrize("place", [1, 2, 3])
def test_a_matching_questions_key_is_its_own(read, key, place):
    questions = [f"{BALI}Kunci: C\n", f"{AIR}Kunci: C\n"]
    questions.insert(place - 1, f"Jodohkan gaya dan usaha dengan joule dan newton!\n{key}\n")
    bank = read("a.txt", "".join(f"{n}. {text}" for n, text in enumerate(questions, start=1)))
    assert (answers(bank), list(left_out(bank))) == (["Kuta", "H2O"], [str(place)])
    assert ("matching" in left_out(bank)[str(place)], warnings(bank)) == (True, [])


def test_a_list_of_keys_after_one_question_with_its_own(read):
    bank = read("a.txt", f"1. {BALI}Kunci: B\n2. {AIR}3. {DUA}Kunci: 1. B 2. C 3. A")
    assert (answers(bank), bank.problems) == (["Denpasar", "H2O", "dua"], [])


@pytest.mark.parametrize(
    "cue",
    [
        "Questions {} to {} are based on the following text.",
        "Questions {}-{} refer to this passage",
        "The text is for questions {} through {}.",
        "Soal nomor {} s.d. {} berdasarkan bacaan berikut.",
        "Bacaan soal no. {} dan {}",
        "Teks 1 (soal {}–{})",
        "Read the text and answer the next two questions.",
    ],
)
@pytest.mark.parametrize("first", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "steps", ["", "\nBahan:\n1. biji\n2. air\nCara:\n1. Gali.\n2. Tanam.\n3. Siram."]
)
def test_a_passage_reaches_its_whole_range_and_no_further(read, cue, first, steps):
    passage = f"{cue.format(first, first + 1)}\n{STORY}{steps}"
    questions = [f"{n}. Ke-{n}: {BALI}Kunci: B\n" for n in range(1, first + 3)]
    questions.insert(first - 1, f"{passage}\n")
    bank = read("a.txt", "".join(questions))
    assert [stem.startswith(passage) for stem in stems(bank)] == [*[0] * (first - 1), 1, 1, 0]
    assert bank.problems == []


@pytest.mark.parametrize("first", [1, 2, 3])
def test_steps_under_a_bare_title(read, first):
    steps = "Membuat Teh\n1. Rebus air.\n2. Seduh teh.\n3. Beri gula."
    questions = [f"{n}. Ke-{n}: {BALI}Kunci: B\n" for n in range(1, first + 2)]
    questions.insert(first - 1, f"{steps}\n")
    bank = read("a.txt", "".join(questions))
    assert (stems(bank)[first - 1].startswith(steps), bank.problems) == (True, [])


def test_a_passage_above_the_line_that_names_its_questions(read):
    passage = f"{STORY}\nTeks di atas untuk soal nomor 1 dan 2."
    bank = read("a.txt", f"{passage}\n1. {BALI}Kunci: B\n2. {AIR}Kunci: C")
    assert [stem.startswith(passage) for stem in stems(bank)] == [True, True]


@pytest.mark.parametrize("between", ["\n", "\t", " "])
def test_the_blanks_of_a_passage_have_no_stems(read, between):
    passage = "Tono (1) ____ a kite, and it (2) ____ high."
    bank = read(
        "a.txt",
        f"{passage}\n1. a. has{between}b. have\n2. a. fly{between}b. flies\nKUNCI\n1. A 2. B",
    )
    assert stems(bank) == [f"{passage}\n(1) ....", f"{passage}\n(2) ...."]
    assert answers(bank) == ["has", "flies"]


@pytest.mark.parametrize(
    "first",
    [
        "Pilih semua yang benar.\n☐ Jagung ditanam.\n☐ Padi ditanam.",
        "Beri tanda silang pada gambar jagung.",
        "Tokoh cerita",
    ],
)
@pytest.mark.parametrize("above", ["", f"Bacalah teks berikut.\n{STORY}\n"])
def test_a_first_question_without_options_is_named(read, first, above):
    bank = read("a.txt", f"{above}1. {first}\n2. {BALI}Kunci: B")
    assert (answers(bank), list(left_out(bank))) == (["Denpasar"], ["1"])
    assert first not in stems(bank)[0]


def test_options_without_letters(read):
    plain = "Warna daun?\n- merah\n- hijau\n- biru\nBENAR=B\n"
    bank = read("a.txt", f"{plain}\n{plain.replace('daun', 'rumput')}")
    assert (answers(bank), bank.problems) == (["hijau", "hijau"], [])
    bank = read("a.txt", f"1. {BALI}Kunci: B\n2. {plain}")
    assert (answers(bank), len(warnings(bank))) == (["Denpasar", "hijau"], 1)


def test_a_list_of_keys_with_reasons_under_the_essays(read):
    keys = "## Kunci Jawaban\n1. **B** - karena di selatan\n2. C. H2O"
    bank = read("a.md", f"1. {BALI}2. {AIR}## Uraian\n1. Jelaskan daur air!\n{keys}")
    assert answers(bank) == ["Denpasar", "H2O"]


def test_labelled_lines_under_a_key_do_not_open_the_next_question(read):
    below = "Kunci: B\nGambar: -\nMateri: Pulau\nTingkat kesulitan: mudah\n"
    bank = read("a.txt", f"1. {BALI}{below}2. {AIR}{below}")
    assert (stems(bank)[1], bank.problems) == ("Rumus air adalah ....", [])
    bank = read("a.txt", f"1. {BALI}Kunci: B\nAudio: bali.mp3\n2. {AIR}Kunci: C")
    assert "bali.mp3" in warnings(bank)[0]


def test_markdown_boxes_and_quotes(read):
    bank = read("a.md", "1. Dua?\n- [ ] A. 1\n- [x] B. 2\n2. Tiga?\n> A) 3 *\n> B) 4")
    assert (answers(bank), bank.problems) == (["2", "3"], [])


def test_markdown_code_and_pictures(read, tmp_path):
    (tmp_path / "peta bali.png").write_bytes(PNG)
    bank = read(
        "a.md",
        "### 1\nPulau apa ini?\n![peta](peta%20bali.png)\n```text\na. Bali\nb. Ba`a\n```\n"
        "- kunci `a`\n### 2\nDan ini?\na. `Jawa`\nb. Alor\nKunci: a\nGambar: peta bali.png",
    )
    assert [item.options for item in bank.items] == [("Bali", "Ba`a"), ("Jawa", "Alor")]
    assert [item.images for item in bank.items] == [(PNG_URI,)] * 2
    assert (stems(bank), bank.problems) == (["Pulau apa ini?", "Dan ini?"], [])


@pytest.mark.parametrize(
    ("title", "section"),
    [
        ("II. URAIAN\n", "“II. URAIAN”"),
        ("**B. Essay**\n", "“B. Essay”"),
        ("II. Terangkan dengan kata-katamu!\n", "“II. Terangkan dengan kata-katamu”"),
        ("", "2"),
    ],
)
def test_a_skipped_essay_is_named_with_its_section(read, title, section):
    bank = read("a.txt", f"1. {BALI}Kunci: B\n2. {AIR}Kunci: C\n{title}1. Jelaskan daur air!")
    (problem,) = bank.problems
    assert f"bagian {section}, soal 1: dilewati" in problem.text.id


@pytest.mark.parametrize(
    ("before", "after", "lost"),
    [
        ("", "Sungai itu meluap pada tahun 1998.", "Sungai itu meluap"),
        ("", "d > Bangli", "Bangli"),
        (f"{STORY} Ia untung besar.\nNama: ....\n", "", "Pak Darma"),
        ("UJIAN SEKOLAH\nTahun Pelajaran 2025/2026\n", "~ Selamat mengerjakan ~", None),
        ("", "Mengetahui,\nKepala Sekolah\nDra. Sri Utami, M.Pd.\nNIP. 1970", None),
    ],
)
def test_text_that_ends_in_no_question_is_named(read, before, after, lost):
    bank = read("a.txt", f"{before}1. {BALI}Kunci: B\n{after}")
    assert answers(bank) == ["Denpasar"]
    assert [lost in cause for cause in warnings(bank)] == [True] * bool(lost)


def test_fewer_options_than_its_neighbours(read):
    short = "Warna daun?\nA. hijau\nB. biru\nKunci: A\n"
    verdict = "Daun itu hijau.\nA. Benar\nB. Salah\nKunci: A\n"
    bank = read("a.txt", f"1. {BALI}Kunci: B\n2. {short}3. {AIR}Kunci: C\n4. {verdict}")
    assert [(p.place.number, p.cause.en) for p in bank.problems] == [
        ("2", "it has 2 options where its neighbours have 3; check it")
    ]


def test_an_option_that_holds_the_next_question(read):
    glued = BALI.replace("Kuta", "Kuta 2 gambar manakah yang menunjukkan pantai")
    bank = read("a.txt", f"1. {glued}Kunci: C\n3. {AIR}Kunci: C")
    assert ["question 2 seems" in cause for cause in warnings(bank)] == [True]
