"""Word's .docx: paragraphs as the lines that the teacher sees, and tables by their layout.

Read from its XML by hand: python-docx gives neither the automatic numbers and letters, which are
most papers' only labels, nor equations, symbols and text boxes.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, pairwise
from operator import and_

from curriculum.readers.fields import letterhead, squeezed
from curriculum.readers.formats.cells import put
from curriculum.readers.formats.equations import equation_text
from curriculum.readers.formats.package import Element, Package, attribute, local_name, setting
from curriculum.readers.formats.symbol_fonts import in_unicode
from curriculum.readers.formats.word_numbering import Numbering
from curriculum.readers.limits import LINES, MAX_LINES, refuse_above
from curriculum.readers.notation import lowered, raised
from curriculum.readers.papers import lines
from curriculum.readers.papers.grids import statement_lines
from curriculum.readers.papers.key_list import Part, with_listed_keys
from curriculum.readers.papers.lines import Line
from curriculum.readers.papers.paper import read_paper
from curriculum.readers.papers.passages import share_passages
from curriculum.readers.raw import Field, Found, RawQuestion
from curriculum.readers.source import Source
from curriculum.readers.tables.layouts import read_headed
from curriculum.readers.tables.table import Row, Table
from curriculum.readers.tables.table_lines import Cell, table_lines

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": raised, "subscript": lowered}
# Tracked deletions, properties, and the second copy of a drawing kept for older programs.
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback"}
_OFF = {"0", "false", "none", "auto", "000000", "ffffff", "white"}
_CROSSED_LETTER = re.compile(r"\s*\(?[a-e](?:[.)]\s*~|~[.)])", re.IGNORECASE)
"""The ~ stands where the strike ends."""
_EMPHASES = {
    "b": lines.BOLD,
    "u": lines.UNDERLINED,
    "color": lines.COLOURED,
    "highlight": lines.HIGHLIGHTED,
    "shd": lines.HIGHLIGHTED,
}


@dataclass(frozen=True, slots=True)
class _Run:
    text: str
    stress: int = 0
    script: str = ""
    is_withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class _Grid:
    """A table both ways, since only its layout will show which is needed."""

    rows: list[Row]
    lines: list[Line]


def read_word(source: Source, package: Package) -> list[Found]:
    with source.unpacking():
        body = list(_Document(source, package).body())
    parts: list[Part] = []
    typed: list[Line] = []
    named: dict[Field, str] = {}
    for block in [*body, None]:
        if isinstance(block, Line):
            typed.append(block)
            continue
        if block and (judged := statement_lines([row.cells for row in block.rows], typed)):
            typed += judged
            continue
        found = read_headed(Table(source.name, None, _with_status(block.rows))) if block else []
        if found is None:
            typed += block.lines if block else []
            continue
        named = named | letterhead(line.text for line in typed[:40]) if not parts else named
        parts += [*read_paper(typed, source.name), *found]
        typed = []
    for part in parts:
        if isinstance(part, RawQuestion):
            part.letterhead = part.letterhead or named
    return share_passages(with_listed_keys(parts))


def _with_status(rows: list[Row]) -> list[Row]:
    """ZYA CBT's Word form heads its marks `Jawaban`, where its sheet has `Status Jawaban`."""
    if rows and tuple(map(squeezed, rows[0].cells[-3:])) == ("jenis", "isi", "jawaban"):
        return [Row(None, [*rows[0].cells[:-1], "Status Jawaban"]), *rows[1:]]
    return rows


class _Document:
    _WITHDRAWN: tuple[str, ...] = ("strike", "dstrike")
    """Hidden text is read, since that is how a paper keeps its keys off the printed page."""

    def __init__(self, source: Source, package: Package) -> None:
        self._source, self._package = source, package
        self._part = package.linked("", "/officeDocument") or "word/document.xml"
        self._links = package.links(self._part)
        self._numbering = Numbering(
            package.tree(package.linked(self._part, "/numbering")),
            package.tree(package.linked(self._part, "/styles")),
        )
        self._paragraphs = 0
        self._fields: list[bool] = []
        """For each field that is open, whether its code is still being read."""

    def body(self) -> Iterator[Line | _Grid]:
        for element in self._package.stream(self._part, "{*}p", "{*}tbl", "{*}sdt", parent="body"):
            yield from self._blocks(element)

    def _blocks(self, element: Element) -> Iterator[Line | _Grid]:
        name = local_name(element)
        if name == "p":
            yield from self._paragraph(element)
        elif name == "tbl":
            yield self._table(element)
        elif name not in _UNSEEN:
            for child in element:
                yield from self._blocks(child)

    def _lines(self, container: Element) -> list[Line]:
        blocks = (block for child in container for block in self._blocks(child))
        return [line for b in blocks for line in (b.lines if isinstance(b, _Grid) else [b])]

    def _table(self, table: Element) -> _Grid:
        rows: list[Row] = []
        typed: list[list[Cell]] = []
        above: list[str] = []
        for row in _children(table, "tr"):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            texts: list[str] = []
            cells: list[Cell] = []
            column = int(setting(row, "trPr/gridBefore", "0"))
            for cell in _children(row, "tc"):
                merge = cell.find("{*}tcPr/{*}vMerge")
                if merge is not None and attribute(merge, "val") != "restart":
                    put(texts, column, Row(None, above).cell(column))
                else:
                    cells.append(self._lines(cell))
                    put(texts, column, "\n".join(line.text for line in cells[-1]).strip())
                column += int(setting(cell, "tcPr/gridSpan", "1"))
            if texts:
                rows.append(Row(None, texts))
            typed.append(cells)
            above = texts
        return _Grid(rows, table_lines(typed))

    def _paragraph(self, paragraph: Element) -> list[Line]:
        self._paragraphs += 1
        refuse_above(MAX_LINES, self._paragraphs, LINES, self._source.name)
        # A deleted paragraph's mark is an empty element, where deleted text is a full one.
        deleted = any(len(mark) == 0 for mark in paragraph.iter("{*}del"))
        label = "" if deleted else self._numbering.label(paragraph)
        runs = [_Run(f"{label} " if label else ""), *_standing(self._runs(paragraph))]
        # A field that is never closed must not hide the rest of the document.
        self._fields = []
        text, stress = "", b""
        # Word cuts text into runs at will, and ¹⁰ must be raised as one.
        for script, group in groupby(runs, key=lambda run: run.script):
            together = list(group)
            if script in _SCRIPTS:
                whole = _SCRIPTS[script]("".join(run.text for run in together))
                together = [_Run(whole, together[0].stress)]
            text += "".join(run.text for run in together)
            stress += b"".join(bytes([run.stress]) * len(run.text) for run in together)
        found, start = [], 0
        for piece in text.replace("\xa0", " ").split("\n"):
            found.append(Line(piece, None, stress[start : start + len(piece)]))
            start += len(piece) + 1
        return found

    def _runs(self, element: Element) -> Iterator[_Run]:
        for child in element:
            name = local_name(child)
            if name == "r":
                yield self._run(child)
            elif name == "oMath":
                yield _Run(equation_text(child), _equation_stress(child))
            elif name not in _UNSEEN:
                yield from self._runs(child)

    def _run(self, run: Element) -> _Run:
        text, stress, script, font = "", 0, "", ""
        for child in run:
            name = local_name(child)
            if name == "fldChar":
                self._mark_field(attribute(child, "fldCharType"))
            elif any(self._fields):
                # Word shows a field's result. An old equation's picture is in its code too.
                continue
            elif name == "t":
                text += in_unicode(child.text or "", font)
            elif name == "rPr":
                stress, script, font = _formatting(child)
            elif name == "sym":
                code = chr(int(attribute(child, "char", "20"), 16))
                text += in_unicode(code, attribute(child, "font"))
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                text += self._drawing(child[0] if name == "AlternateContent" else child)
            else:
                text += _CHARACTERS.get(name, "")
        is_withdrawn = any(_is_on(run.find(f"{{*}}rPr/{{*}}{name}")) for name in self._WITHDRAWN)
        return _Run(text, stress, script, is_withdrawn)

    def _mark_field(self, mark: str) -> None:
        self._fields = self._fields if mark == "begin" else self._fields[:-1]
        if mark != "end":
            self._fields.append(mark == "begin")

    def _drawing(self, drawing: Element) -> str:
        """A text box gives its text, a picture its token, and a drawn shape a lost picture's."""
        boxes = [line for box in drawing.iterfind(".//{*}txbxContent") for line in self._lines(box)]
        if any(line.text.strip() for line in boxes):
            return "\n".join(["", *(line.text for line in boxes), ""])
        pictures = [*drawing.iterfind(".//{*}blip"), *drawing.iterfind(".//{*}imagedata")]
        names = [attribute(picture, "embed") or attribute(picture, "id") for picture in pictures]
        return "".join(self._package.picture(self._links.get(name)) for name in names or [""])


def _children(element: Element, name: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in element:
        if local_name(child) == name:
            yield child
        elif local_name(child) in ("sdt", "sdtContent", "customXml"):
            yield from _children(child, name)


def _standing(runs: Iterable[_Run]) -> Iterator[_Run]:
    """Without the withdrawn ones. An option's letter crossed out alone is a mark, and stays."""
    groups = [list(group) for _, group in groupby(runs, key=lambda run: run.is_withdrawn)]
    for group, following in pairwise([*groups, []]):
        text, after = ("".join(run.text for run in each) for each in (group, following))
        if not group[0].is_withdrawn or (after and _CROSSED_LETTER.match(f"{text}~{after}")):
            yield from group


def _is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false")


def _equation_stress(equation: Element) -> int:
    """The emphasis that all of its characters have."""
    runs = (run for run in equation.iter("{*}r") if (run.findtext("{*}t") or "").strip())
    stresses = [sum(_formatting(part)[0] for part in run.iterfind("{*}rPr")) for run in runs]
    return reduce(and_, stresses) if stresses else 0


def _formatting(properties: Element) -> tuple[int, str, str]:
    stress, script, font = 0, "", ""
    for child in properties:
        name = local_name(child)
        if name in _EMPHASES:
            value = attribute(child, "fill", "auto") if name == "shd" else attribute(child, "val")
            stress |= 0 if value.lower() in _OFF else _EMPHASES[name]
        elif name == "vertAlign":
            script = attribute(child, "val")
        elif name == "rFonts":
            font = attribute(child, "ascii")
        elif name == "rStyle" and attribute(child, "val") == "Strong":
            stress |= lines.BOLD
    return stress, script, font
