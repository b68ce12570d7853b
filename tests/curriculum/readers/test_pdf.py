import zlib
from io import BytesIO

import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from curriculum.problems import Refusal
from curriculum.readers.formats import pdf_streams
from tests.curriculum.readers.results import PNG, answers, left_out, stems, warnings

STEM = (
    "Seorang petani di desa nomor {} menanam padi pada musim hujan tahun 1998. Ia lalu mencatat "
    "hasil panennya selama beberapa musim berturut-turut. Kesimpulan yang tepat adalah ..."
)
LONG = (
    "Hasil panen selalu meningkat karena Pak Tani memakai Pupuk Kandang Dari Desa Sebelah Yang "
    "Sudah Matang Dan Air Irigasi Yang Cukup"
)


def drawn(*pages, **options):
    buffer = BytesIO()
    canvas = Canvas(buffer, **options)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def strings(*placed):
    return lambda canvas: [canvas.drawString(*string) for string in placed]


def scan(canvas):
    canvas.drawImage(ImageReader(BytesIO(PNG)), 0, 0, 595, 842)


@pytest.mark.parametrize("columns", [1, 2])
def test_a_paper_of_several_pages(read, columns):
    def furniture(canvas, document):
        canvas.drawString(50, 810, "Penilaian Akhir Semester Ganjil")
        canvas.drawString(50, 30, f"IPA kelas 8 - halaman {document.page}")

    width, keys = 500 / columns, "ABCB" * 5
    frames = [Frame(48 + width * column, 60, width, 730) for column in range(columns)]
    texts = []
    for number in range(1, 21):
        texts += [f"{number}. {STEM.format(number)}", "A. H<sub>2</sub>O", "B. 5 m<sup>2</sup>"]
        texts += [f"C. {LONG}"]
    texts += ["KUNCI JAWABAN", " ".join(f"{n}. {key}" for n, key in enumerate(keys, start=1))]
    buffer = BytesIO()
    document = BaseDocTemplate(buffer, pageTemplates=[PageTemplate("", frames, furniture)])
    style = ParagraphStyle("", fontSize=11, leading=15, spaceAfter=2)
    document.build([Paragraph(text, style) for text in texts])
    bank = read("pas.pdf", buffer.getvalue())
    assert bank.problems == []
    assert stems(bank) == [STEM.format(number) for number in range(1, 21)]
    assert {item.options for item in bank.items} == {("H₂O", "5 m²", LONG)}
    assert "".join("ABC"[item.key] for item in bank.items) == keys


def test_options_in_columns_a_fraction_and_a_picture(read):
    def page(canvas):
        strings((50, 700, "1. Perhatikan gambar!"), (65, 630, "Luasnya ..."))(canvas)
        canvas.drawImage(ImageReader(BytesIO(PNG)), 65, 645, 40, 40)
        strings((65, 605, "a."), (300, 605, "c. 3"), (65, 580, "b. 2"), (300, 580, "d. 4"))(canvas)
        strings((82, 612, "1"), (82, 598, "2"), (50, 560, "Kunci: A"))(canvas)
        canvas.line(81, 609, 90, 609)

    (item,) = read("a.pdf", drawn(page)).items
    assert (item.stem, item.options) == ("Perhatikan gambar!\nLuasnya ...", ("1/2", "2", "3", "4"))
    assert item.images[0].startswith("data:image/png")


def test_a_scanned_page_among_typed_ones_is_named(read):
    typed = strings(
        (50, 700, "1. Dua?"), (50, 685, "a. 1"), (50, 670, "b. 2"), (50, 655, "Kunci: B")
    )
    bank = read("a.pdf", drawn(typed, scan))
    assert answers(bank) == ["2"]
    assert "page 2 is a scan" in left_out(bank)[None]


def test_scans_and_locked_files_are_refused_with_advice(read):
    with pytest.raises(Refusal, match="OCR"):
        read("a.pdf", drawn(scan, scan))
    with pytest.raises(Refusal, match="kata sandi"):
        read("a.pdf", drawn(strings((50, 700, "1. Dua?")), encrypt="rahasia"))


def test_labels_wrapped_in_a_narrow_cell(read):
    rows = ["1      Satuan gaya?", ".", "A      joule", ".", "B newton", ".", "Kunci: B"]
    page = strings(*((50, 600 - 14 * at, row) for at, row in enumerate(rows)))
    assert read("a.pdf", drawn(page)).items[0].question == "Satuan gaya?\na. joule\nb. newton"


def test_a_number_near_the_middle_is_not_the_second_column(read):
    left = ["1. Hasil reaksi pembakaran sempurna gas metana", "ialah", "A. CO", "B. CO2"]
    left += ["C. karbon, gas hidrogen dan sedikit sekali uap air", "Kunci: B"]
    right = ["2. Satuan gaya?", "A. joule", "B. newton", "C. watt", "D. volt", "Kunci: B"]
    page = strings(
        *((50, 600 - 14 * at, row) for at, row in enumerate(left)),
        (255, 586, "(2)"),
        *((345, 600 - 14 * at, row) for at, row in enumerate(right)),
    )
    bank = read("a.pdf", drawn(page))
    assert (answers(bank), stems(bank)[1]) == (["CO2", "newton"], "Satuan gaya?")


def test_a_tall_header_is_no_part_of_an_option(read):
    def page(number):
        rows = [f"{number}. Satuan gaya ke-{number}?", "Kunci: B", "A. joule", "B. newton"]
        body = ((50, 680 - 14 * at, row) for at, row in enumerate(rows))
        return strings((50, 720, "untuk kalangan sendiri"), *body)

    assert answers(read("a.pdf", drawn(page(1), page(2)))) == ["newton", "newton"]


def question(number, top, stem="Apa ini?"):
    rows = [f"{number}. {stem}", "A. daun", "B. akar", "C. batang", "Kunci: B"]
    return [(150, top - 15 * at, row) for at, row in enumerate(rows)]


@pytest.mark.parametrize("left", [50, 400])
@pytest.mark.parametrize(("foot", "height"), [(540, 72), (530, 60), (565, 55), (515, 95)])
def test_a_picture_beside_a_question_is_that_questions(read, left, foot, height):
    def page(canvas):
        strings(*question(1, 690), *question(2, 600), *question(3, 520))(canvas)
        canvas.drawImage(ImageReader(BytesIO(PNG)), left, foot, 80, height)

    bank = read("a.pdf", drawn(page))
    assert [len(item.images) for item in bank.items] == [0, 1, 0]
    assert {item.question for item in bank.items} == {"Apa ini?\na. daun\nb. akar\nc. batang"}


def test_pictures_that_hang_from_their_letters(read):
    def page(canvas):
        strings((50, 700, "1. Mana persegi?"), (65, 680, "A."), (65, 610, "B."))(canvas)
        canvas.drawString(50, 540, "Kunci: B")
        for foot in (635, 565):
            canvas.drawImage(ImageReader(BytesIO(PNG)), 90, foot, 55, 55)

    assert read("a.pdf", drawn(page)).items[0].options == ("[gambar 1]", "[gambar 1]")


@pytest.mark.parametrize(
    ("brackets", "rows", "text"),
    [
        ("[]", ["3 4", "-1 0"], "[3, 4; -1, 0]"),
        ("()", ["1 0", "2 8", "3 9"], "(1, 0; 2, 8; 3, 9)"),
        ("||", ["a", "b"], "|a; b|"),
    ],
)
def test_a_matrix_keeps_its_rows(read, brackets, rows, text):
    def page(canvas):
        strings((50, 700, "1. Ordo"), (100, 700, brackets[0]), (150, 700, f"{brackets[1]} ?"))(
            canvas
        )
        for at, row in enumerate(rows):
            for column, cell in enumerate(row.split()):
                canvas.drawString(108 + 24 * column, 700 + 7 * (len(rows) - 1) - 14 * at, cell)
        strings((65, 660, "A. (1, 2)"), (65, 646, "B. (2, 2)"), (65, 632, "Kunci: B"))(canvas)

    bank = read("a.pdf", drawn(page))
    assert (stems(bank), answers(bank), bank.problems) == ([f"Ordo {text} ?"], ["(2, 2)"], [])


def test_a_matrix_between_large_brackets(read):
    def page(canvas):
        cells = [(112, 707, "4"), (132, 707, "6"), (112, 693, "0"), (132, 693, "1")]
        strings((50, 700, "1. Ordo"), *cells, (160, 700, "adalah ...."))(canvas)
        strings((65, 660, "A. 2 x 2"), (65, 646, "B. 4 x 1"), (65, 632, "Kunci: A"))(canvas)
        canvas.setFontSize(30)
        strings((100, 696, "["), (144, 696, "]"))(canvas)

    assert stems(read("a.pdf", drawn(page))) == ["Ordo [4, 6; 0, 1] adalah ...."]


def test_stacked_digits_that_are_no_known_formula_are_doubted(read):
    stack = [(50, 700, "1. Nilai"), (100, 706, "5"), (100, 694, "2"), (120, 700, "adalah ....")]
    options = [(65, 670, "A. 10"), (65, 656, "B. 20"), (65, 642, "Kunci: A")]
    assert "damaged" in warnings(read("a.pdf", drawn(strings(*stack, *options))))[0]


@pytest.mark.parametrize("space", [" ", ""])
def test_words_set_tightly(read, space):
    stem = "Sebuah kolam berisi 40 ekor lele dan 12 ekor nila. Jumlahnya ...."

    def page(canvas):
        left = 50
        for word in f"1. {stem}".split():
            canvas.drawString(left, 700, word + space)
            left += canvas.stringWidth(word) + 1.2
        strings((65, 685, "A. 52"), (65, 670, "B. 28"), (65, 655, "Kunci: A"))(canvas)

    assert stems(read("a.pdf", drawn(page))) == [stem]


STAMP = "Diunduh dari situs kumpulan soal sekolah, hanya untuk kalangan sendiri dan tidak dijual"


def stamped_scan(canvas):
    scan(canvas)
    canvas.drawString(50, 400, STAMP)


def slanted_scan(canvas):
    scan(canvas)
    canvas.rotate(40)
    canvas.drawString(100, 50, STAMP)


def outlined(canvas):
    for at in range(400):
        canvas.circle(50 + 12 * (at % 40), 700 - 14 * (at // 40), 4)
    canvas.drawString(50, 400, STAMP)


def test_a_watermark_is_no_text_layer(read):
    for page in (stamped_scan, slanted_scan, outlined):
        with pytest.raises(Refusal, match="OCR"):
            read("a.pdf", drawn(page))
    bank = read("a.pdf", drawn(strings(*question(1, 700)), stamped_scan))
    assert (answers(bank), "page 2 is a scan" in left_out(bank)[None]) == (["akar"], True)


@pytest.mark.parametrize("name", ["uniE041", "uniF041", "g17"])
def test_private_glyphs_are_no_text_layer(read, name):
    content = b"BT /F 12 Tf 50 700 Td (%b) Tj ET" % (b"\\001" * 80)
    font = b"/Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/%b]>>"
    resources = b"/Resources<</Font<</F<<%b>>>>>>/Contents" % (font % name.encode())
    with pytest.raises(Refusal, match="OCR"):
        read("a.pdf", one_page(b"", content).replace(b"/Contents", resources))


def one_page(filters, content):
    return (
        b"%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        b"3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>> endobj\n"
        b"4 0 obj <</Filter[%b]/Length %d>>\nstream\n%b\nendstream endobj\n"
        b"trailer\n<</Root 1 0 R>>\n%%%%EOF" % (filters, len(content), content)
    )


PACKED = zlib.compress(b" " * 200_000)


@pytest.mark.parametrize(
    ("filters", "content"),
    [
        (b"/FlateDecode", PACKED),
        (b"/FlateDecode/FlateDecode", zlib.compress(PACKED)),
        (b"/RunLengthDecode", b"\x81 " * 2000),
        (b"", b"9 0 0 9 0 0 cm BI /W 500 /H 400 /BPC 8 /CS /G /F /Fl ID %b\nEI\n" % PACKED),
    ],
    ids=["packed", "packed twice", "runs", "inline picture"],
)
def test_a_stream_that_unpacks_past_the_limit(read, monkeypatch, filters, content):
    monkeypatch.setattr(pdf_streams, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(Refusal) as refusal:
        read("a.pdf", one_page(filters, content))
    assert "over 100,000 bytes when unpacked" in refusal.value.message.en
