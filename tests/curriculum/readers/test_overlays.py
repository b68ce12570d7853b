"""Equations and shapes that float over a sheet's cells."""

from io import BytesIO
from zipfile import ZipFile

import xlsxwriter

from tests.curriculum.readers.results import PNG, PNG_URI, stems, warnings

ROWS = [["Soal", "A", "B", "Kunci"], ["Diagonal persegi bersisi 4?", "", "4", "A"]]
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
EQUATION = """
<mc:AlternateContent xmlns:mc="mc" xmlns:a14="a14" xmlns:m="m"><mc:Choice><xdr:sp><xdr:txBody><a:p>
<a14:m><m:oMath><m:rad><m:deg/><m:e><m:r><a:rPr/><m:t>2𝑥</m:t></m:r></m:e></m:rad></m:oMath></a14:m>
</a:p></xdr:txBody></xdr:sp></mc:Choice>
<mc:Fallback><xdr:sp><xdr:txBody><a:p><a:r><a:t>lama</a:t></a:r></a:p></xdr:txBody></xdr:sp>
</mc:Fallback></mc:AlternateContent>"""
OBJECT = """<xml xmlns:v="v" xmlns:o="o" xmlns:x="x"><v:shape><v:imagedata o:relid="rId1"/>
<x:ClientData ObjectType="Pict"><x:Anchor>2, 9, 1, 2, 2, 30, 1, 18</x:Anchor></x:ClientData>
</v:shape><v:shape><div>a<br></div></v:shape></xml>"""


def sheet_with(decorate):
    """The parts of a workbook that holds `ROWS`."""
    with xlsxwriter.Workbook(data := BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        decorate(sheet)
    with ZipFile(data) as parts:
        return {name: parts.read(name) for name in parts.namelist()}


def zipped(parts):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def with_equation(cell):
    parts = sheet_with(lambda sheet: sheet.insert_textbox(cell, ""))
    before, _, rest = parts["xl/drawings/drawing1.xml"].decode().partition("<xdr:sp ")
    drawing = before + EQUATION + rest.partition("</xdr:sp>")[2]
    return zipped(parts | {"xl/drawings/drawing1.xml": drawing})


def test_an_equation_over_an_empty_cell_is_its_text(read):
    bank = read("a.xlsx", with_equation("B2"))
    assert (bank.items[0].options, bank.problems) == (("√(2x)", "4"), [])


def test_an_equation_over_text_follows_it_with_a_warning(read):
    parts = sheet_with(lambda s: (s.write("B2", "4"), s.insert_textbox("B2", "√2")))
    bank = read("a.xlsx", zipped(parts))
    assert bank.items[0].options == ("4 √2", "4")
    assert "lay over a cell's text" in warnings(bank)[0]


def test_an_equation_editors_object_comes_as_its_picture(read):
    parts = sheet_with(lambda sheet: (sheet.write("B2", "8"), sheet.write_comment("A2", "cek")))
    assert read("a.xlsx", zipped(parts)).problems == []
    parts |= {
        "xl/drawings/vmlDrawing1.vml": OBJECT,
        "xl/drawings/_rels/vmlDrawing1.vml.rels": f'<Relationships><Relationship Id="rId1" '
        f'Type="{RELATIONS}/image" Target="../media/a.png"/></Relationships>',
        "xl/media/a.png": PNG,
    }
    bank = read("a.xlsx", zipped(parts))
    assert (bank.items[0].options, bank.items[0].images) == (("8", "4 [gambar 1]"), (PNG_URI,))
    assert "lay over a cell's text" in warnings(bank)[0]


def test_a_shape_is_a_lost_picture_and_a_box_over_the_header_is_decoration(read):
    def decorate(sheet):
        sheet.write("B2", "8")
        sheet.insert_textbox("A1", "Jangan ubah judul")
        sheet.insert_textbox("A2", "")

    bank = read("a.xlsx", zipped(sheet_with(decorate)))
    assert stems(bank) == ["Diagonal persegi bersisi 4?\n[gambar]"]
    assert len(warnings(bank)) == 1


def test_equations_in_a_libreoffice_sheet_are_named(read):
    cells = ("".join(f"<table-cell><p>{c or 8}</p></table-cell>" for c in row) for row in ROWS)
    rows = "".join(f"<table-row>{row}</table-row>" for row in cells)
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml": f'<document><table name="Soal">{rows}</table></document>',
        "META-INF/manifest.xml": '<manifest><file-entry media-type="application/'
        'vnd.oasis.opendocument.formula"/></manifest>',
    }
    bank = read("a.ods", zipped(parts))
    assert len(bank.items) == 1
    assert "equations lie over some cells" in warnings(bank)[0]
