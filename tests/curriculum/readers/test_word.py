from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from tests.curriculum.readers.results import PNG, PNG_URI, answers, left_out, stems, warnings

QUESTIONS, ESSAYS = 100, 101


def numbered_document():
    """One list of questions over their options, and a second that starts from 1 again."""
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="%{depth + 1}."/></w:lvl>'
        for depth, form in enumerate(["decimal", "lowerLetter"])
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="{QUESTIONS}"><w:abstractNumId w:val="90"/></w:num>',
        f'<w:num {nsdecls("w")} w:numId="{ESSAYS}"><w:abstractNumId w:val="90"/>{restart}</w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    return document


def listed(document, text, depth=0, numbering=QUESTIONS):
    paragraph = document.add_paragraph(text)
    properties = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    properties.get_or_add_ilvl().val, properties.get_or_add_numId().val = depth, numbering
    return paragraph


def table(document, *rows):
    grid = document.add_table(len(rows), max(map(len, rows)))
    for cells, texts in zip(grid.rows, rows, strict=True):
        for cell, text in zip(cells.cells, texts, strict=False):
            cell.text = text
    return grid


def paragraphs(document, *texts):
    return [document.add_paragraph(text) for text in texts]


def math(*parts):
    return "".join(part if "<" in part else f"<m:r><m:t>{part}</m:t></m:r>" for part in parts)


def structure(name, **parts):
    inner = "".join(f"<m:{tag}>{math(part)}</m:{tag}>" for tag, part in parts.items())
    return f"<m:{name}>{inner}</m:{name}>"


@pytest.mark.parametrize(
    "keys",
    [
        [["No", "Kunci", "No", "Kunci"], ["1", "B", "3", "E"], ["2", "A", "4", "B"]],
        [["1", "2", "3", "4"], ["B", "A", "E", "B"]],
        [["No.", "1", "2", "3", "4"], ["Jawaban", "B", "A", "E", "B"]],
        [["1.", "B", "3.", "E"], ["2.", "A", "4.", "B"]],
        [["1. B\n2. A", "3. E\n4. B"]],
        [
            ["No", "KD", "Jawaban", "Skor"],
            *([n, "3.1", k, "2"] for n, k in zip("1234", "BAEB", strict=True)),
        ],
    ],
)
def test_an_exam_paper(read, keys):
    document = numbered_document()
    document.add_picture(BytesIO(PNG))
    paragraphs(document, "DINAS PENDIDIKAN", "PENILAIAN AKHIR SEMESTER")
    table(
        document,
        ["Mata Pelajaran", ":", "Fisika", "Waktu", ":", "90 menit"],
        ["Kelas/Semester", ":", "XII/Ganjil", "Hari", ":", "Senin"],
    )
    paragraphs(document, "I. Pilihlah jawaban yang paling tepat!")
    stem = listed(document, "Nilai 10")
    for digit in "-3":
        stem.add_run(digit).font.superscript = True
    stem.add_run(" adalah ...")
    listed(document, "0,01", 1)
    listed(document, "0,001", 1)
    passage = ["Bacaan untuk soal nomor 2 dan 3", "Sebuah bola jatuh bebas."]
    paragraphs(document, *passage)
    listed(document, "Perhatikan gambar!")
    document.add_picture(BytesIO(PNG))
    paragraphs(document, "Geraknya ...", "a. dipercepat", "b. diperlambat")
    listed(document, "Perhatikan tabel!")
    table(document, ["No", "Waktu", "Jarak"], ["1", "1 s", "5 m"], ["2", "2 s", "20 m"])
    paragraphs(document, "Percepatannya ...", "a. 2\tc. 6\te. 10", "b. 4\td. 8")
    listed(document, "Satuan gaya ...")
    listed(document, "joule\t\tc. watt", 1)
    listed(document, "newton\td. volt", 1)
    paragraphs(document, "II. Essay")
    listed(document, "Jelaskan hukum Newton!", numbering=ESSAYS)
    paragraphs(document, "KUNCI JAWABAN")
    table(document, *keys)
    bank = read("pas.docx", document)
    assert answers(bank) == ["0,001", "dipercepat", "10", "newton"]
    assert [stem.split("\n") for stem in stems(bank)] == [
        ["Nilai 10⁻³ adalah ..."],
        [*passage, "Perhatikan gambar!", "Geraknya ..."],
        [
            *(*passage, "Perhatikan tabel!", "No | Waktu | Jarak"),
            *("1 | 1 s | 5 m", "2 | 2 s | 20 m", "Percepatannya ..."),
        ],
        ["Satuan gaya ..."],
    ]
    assert [item.images for item in bank.items] == [(), (PNG_URI,), (), ()]
    assert {(item.topic, item.grade) for item in bank.items} == {("Fisika", "12")}
    assert (left_out(bank), warnings(bank)) == (
        {"1": "this essay has no sample answer for students to compare with; give one as its key"},
        [],
    )


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        (structure("f", num="x+1", den="2"), "(x+1)/2"),
        (math("2", structure("f", num="1", den="2"), "x"), "2 1/2 x"),
        (math(structure("sSup", e="x", sup="2"), "-", structure("sSub", e="v", sub="0")), "x²-v₀"),
        (structure("rad", deg="3", e="27"), "³√27"),
        (structure("f", num="1", den=structure("rad", deg="", e="2a")), "1/(√(2a))"),
        (structure("sSup", e=structure("d", e="a+b"), sup="n"), "(a+b)ⁿ"),
        (structure("sPre", sub="6", sup="14", e="C"), "¹⁴₆C"),
        (structure("nary", sub="0", sup="1", e="x dx"), "∫₀¹ x dx"),
    ],
)
def test_equations(read, equation, text):
    document = docx.Document()
    option = paragraphs(document, "1. Hasilnya ...", "a. ", "b. 0", "Kunci: A")[1]
    option._p.append(parse_xml(f"<m:oMath {nsdecls('m')}>{equation}</m:oMath>"))
    assert answers(read("a.docx", document)) == [text]


def test_tracked_changes_and_symbols_read_as_shown(read):
    document = docx.Document()
    stem, *_, key = paragraphs(document, "1. Nilai ", "a. 3", "b. 22/7", "Kunci: ")
    stem._p.append(parse_xml(f'<w:r {nsdecls("w")}><w:sym w:font="Symbol" w:char="F070"/></w:r>'))
    key._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>A</w:delText></w:r></w:del>"))
    key._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>B</w:t></w:r></w:ins>"))
    bank = read("a.docx", document)
    assert (stems(bank), answers(bank)) == (["Nilai π"], ["22/7"])


@pytest.mark.parametrize("struck", ["strike", "double_strike"])
def test_struck_text_is_withdrawn_and_a_hidden_key_is_read(read, struck):
    document = docx.Document()
    stem, *_, key = paragraphs(document, "1. Ibu kota ", "a. Tokyo", "b. Seoul", "")
    setattr(stem.add_run("Jepang").font, struck, True)
    setattr(stem.add_run("Korea Selatan?").font, struck, False)
    key.add_run("Kunci: B").font.hidden = True
    bank = read("a.docx", document)
    assert (stems(bank), answers(bank)) == (["Ibu kota Korea Selatan?"], ["Seoul"])


@pytest.mark.parametrize(("crossed", "rest"), [("c.", " 3"), ("c", ". 3"), ("c. ", "3")])
def test_an_option_whose_letter_alone_is_crossed_out_stays_an_option(read, crossed, rest):
    document = docx.Document()
    *_, last, _ = paragraphs(document, "1. Berapa 1 + 1?", "a. 1", "b. 2", "", "Kunci: B")
    last.add_run(crossed).font.strike = True
    last.add_run(rest)
    assert [item.options for item in read("a.docx", document).items] == [("1", "2", "3")]


def test_one_option_in_bold_is_the_key_and_the_teacher_is_told(read):
    document = docx.Document()
    for number, bold in enumerate(["b", "ab", "", "a"], start=1):
        paragraphs(document, f"{number}. Soal ke-{number}?")
        line = document.add_paragraph()
        for letter, text in zip("abc", ("1", "12", "123"), strict=True):
            line.add_run(f"{letter}. ").bold = True
            line.add_run(f"{text}\t").bold = letter in bold
    paragraphs(document, "Kunci: C")
    bank = read("a.docx", document)
    assert (answers(bank), list(left_out(bank))) == (["12", "123"], ["2", "3"])
    assert ["taken from" in cause for cause in warnings(bank)] == [True, False]


@pytest.mark.parametrize(
    "rows",
    [
        [["A", "1"], ["B", "2"], ["C", "3"], ["D", "4"]],
        [["a.", "1", "c.", "3"], ["b.", "2", "d.", "4"]],
        [["A", "1", "C", "3"], ["B", "2", "D", "4"]],
        [["a. 1\nb. 2", "c. 3\nd. 4"]],
        [["a. 1", "b. 2", "c. 3", "d. 4"]],
    ],
)
def test_options_laid_out_in_a_table(read, rows):
    document = docx.Document()
    paragraphs(document, "1. Hasil 1 + 2 ...")
    table(document, *rows)
    paragraphs(document, "Jawaban: C")
    (item,) = read("a.docx", document).items
    assert (item.options, item.key) == (("1", "2", "3", "4"), 2)


def test_options_that_are_a_tables_rows(read):
    document = docx.Document()
    paragraphs(document, "1. Pasangan yang tepat ...")
    table(document, ["", "Organ", "Fungsi"], ["A.", "Paru", "Napas"], ["B.", "Hati", "Gerak"])
    paragraphs(document, "Jawaban: A")
    (item,) = read("a.docx", document).items
    assert (item.stem, item.answer) == ("Pasangan yang tepat ...\nOrgan | Fungsi", "Paru | Napas")


def test_a_table_of_questions_with_its_keys_listed_below(read):
    document = docx.Document()
    paragraphs(document, "Kelas: VII")
    table(document, ["No", "Soal"], ["1", "x?\na. p\nb. q"], ["2", "y?\na. r\nb. s"])
    paragraphs(document, "Kunci Jawaban", "1. B", "2. A")
    bank = read("a.docx", document)
    assert [(item.grade, item.answer) for item in bank.items] == [("7", "q"), ("7", "r")]


def test_automatic_labels_without_stops(read):
    document = numbered_document()
    for pattern in document.part.numbering_part.element.xpath("w:abstractNum[last()]//w:lvlText"):
        pattern.set(qn("w:val"), pattern.get(qn("w:val")).rstrip("."))
    for stem, *options in (("dua kali tiga", "5", "6"), ("tiga kali tiga", "9", "6")):
        listed(document, stem)
        for option in options:
            listed(document, option, 1)
    paragraphs(document, "KUNCI", "1. B", "2. A")
    bank = read("a.docx", document)
    assert (stems(bank), answers(bank)) == (["dua kali tiga", "tiga kali tiga"], ["6", "9"])


def test_a_letter_too_many_takes_no_text_from_below(read):
    document = numbered_document()
    for depth, text in ((0, "Satuan gaya?"), (1, "joule"), (1, "newton"), (1, "")):
        listed(document, text, depth)
    paragraphs(document, "Banjir", "Sungai meluap semalam.")
    for depth, text in ((0, "Kapan sungai meluap?"), (1, "semalam"), (1, "lusa")):
        listed(document, text, depth)
    paragraphs(document, "KUNCI", "1. B", "2. A")
    first, second = read("a.docx", document).items
    assert (first.options, second.stem.split("\n")[0]) == (("joule", "newton"), "Banjir")


def test_an_equation_in_colour_is_the_key(read):
    document = docx.Document()
    paragraphs(document, "1. Setengah ditulis ...", "a. 2")
    red = '<m:r><w:rPr><w:color w:val="FF0000"/></w:rPr><m:t>{}</m:t></m:r>'.format
    half = structure("f", num=red(1), den=red(2))
    option = document.add_paragraph("b. ")
    option._p.append(parse_xml(f"<m:oMath {nsdecls('m', 'w')}>{half}</m:oMath>"))
    assert answers(read("a.docx", document)) == ["1/2"]


def test_a_field_shows_its_result_and_not_its_code(read):
    document = docx.Document()
    stem = paragraphs(document, "1. Sederhanakan ", "a. 1", "b. 2", "Kunci: A")[0]
    for mark in ("begin", "separate", "end"):
        stem.add_run()._r.append(parse_xml(f'<w:fldChar {nsdecls("w")} w:fldCharType="{mark}"/>'))
        if mark != "end":
            stem.add_run().add_picture(BytesIO(PNG))
    stem.add_run(" itu!")
    assert stems(read("a.docx", document)) == ["Sederhanakan [gambar 1] itu!"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Nilai", "Siswa", ""], ["6\n7", "3\n5", "a. 6\nb. 7"], ["Total", "8", ""]],
        [["", "Nilai", "Siswa"], ["a. 6\nb. 7", "6\n7", "3\n5"], ["", "Total", "8"]],
        [["Nilai", "Siswa", ""], ["6", "3", "a. 6"], ["7", "5", "b. 7"], ["Total", "8", ""]],
    ],
)
def test_options_beside_a_table_of_data(read, rows):
    document = docx.Document()
    paragraphs(document, "1. Modusnya ...")
    table(document, *rows)
    paragraphs(document, "2. Dua?", "a. 1", "b. 2", "KUNCI", "1. B", "2. B")
    bank = read("a.docx", document)
    assert stems(bank) == ["Modusnya ...\nNilai | Siswa\n6 | 3\n7 | 5\nTotal | 8", "Dua?"]
    assert (answers(bank), bank.problems) == (["7", "2"], [])


@pytest.mark.parametrize(
    ("first", "second", "pictures", "doubts"),
    [
        ("Gambar apa ini?", "Dua?", [1, 0], 0),
        ("Dua?", "Gambar apa ini?", [0, 1], 0),
        ("Dua?", "Tiga?", [0, 1], 1),
    ],
)
def test_a_picture_between_two_questions(read, first, second, pictures, doubts):
    document = docx.Document()
    paragraphs(document, f"1. {first}", "a. x", "b. y")
    document.add_picture(BytesIO(PNG))
    paragraphs(document, f"2. {second}", "a. x", "b. y", "KUNCI", "1. B", "2. A")
    bank = read("a.docx", document)
    assert ([len(item.images) for item in bank.items], len(warnings(bank))) == (pictures, doubts)


def test_a_passage_above_a_table_of_questions_is_named(read):
    document = docx.Document()
    paragraphs(document, "Bacaan untuk soal nomor 1 dan 2", "Air mendidih.")
    table(document, ["No", "Soal", "A", "B", "C", "Kunci"], ["1", "Dua?", "x", "y", "z", "B"])
    assert "not part of any question" in warnings(read("a.docx", document))[0]


def test_the_word_form_of_zya_cbt(read):
    document = docx.Document()
    rows = [["", "SOAL", "Satuan gaya?", ""], ["", "JAWABAN", "joule", "0"]]
    table(document, ["No", "Jenis", "Isi", "Jawaban"], *rows, ["1", "JAWABAN", "newton", "1"])
    bank = read("a.docx", document)
    assert (answers(bank), bank.problems) == (["newton"], [])


def test_a_table_that_goes_on_without_its_header(read):
    document = docx.Document()
    table(document, ["No", "Soal", "A", "B", "C", "Kunci"], ["1", "Dua?", "x", "y", "z", "B"])
    document.add_page_break()
    table(document, ["2", "Tiga?", "p", "q", "r", "C"])
    assert answers(read("a.docx", document)) == ["y", "r"]


def test_automatically_numbered_statements_that_reach_the_next_questions_number(read):
    document = numbered_document()
    listed(document, "Perhatikan wujud air!")
    paragraphs(document, "1. es", "2. air", "Yang cair adalah", "a. 1", "b. 2", "Kunci: B")
    listed(document, "Perhatikan hewan berikut!")
    for statement in ("sapi", "elang", "ular"):
        listed(document, statement, numbering=ESSAYS)
    paragraphs(document, "a. 1 dan 2", "b. 2 dan 3", "Kunci: B", "Uraian", "1. Jelaskan!")
    bank = read("a.docx", document)
    assert stems(bank)[1] == "Perhatikan hewan berikut!\n1. sapi\n2. elang\n3. ular"
    assert answers(bank) == ["2", "2 dan 3"]
