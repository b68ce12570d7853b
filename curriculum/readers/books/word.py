"""The paragraphs of a book or a teaching module in Word, with their styles and pages."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from curriculum.checks.teaching import FEWEST_WORDS
from curriculum.readers.books.hyphens import unwrapped
from curriculum.readers.books.paragraph import LABEL, Omission, Paragraph, spooled
from curriculum.readers.books.typed import omission_of
from curriculum.readers.formats.package import Element, Package, local_name, setting
from curriculum.readers.formats.word import _children, _Document, _is_on
from curriculum.readers.formats.word_numbering import style_chains
from curriculum.readers.papers.lines import BOLD, Line
from curriculum.readers.pictures import TOKEN
from curriculum.readers.source import Source

_BODY_LEVEL = "9"
_SHORTEST_FULL_ROW = 40


@dataclass(frozen=True, slots=True)
class _Style:
    name: str = ""
    outline: str = ""
    size: str = ""
    bold: bool = False


def word_paragraphs(source: Source, package: Package) -> Iterator[Paragraph]:
    sizes = Counter[float]()

    def measured(book: _Book) -> Iterator[Paragraph]:
        with source.unpacking():
            for paragraph in book.paragraphs():
                sizes[paragraph.size] += len(paragraph.text)
                yield paragraph

    with source.unpacking():
        book = _Book(source, package)
    with spooled(measured(book)) as paragraphs:
        ordinary = max(sizes, key=sizes.__getitem__, default=1)
        for paragraph, following in pairwise(chain(paragraphs, [Paragraph("")])):
            # Only Word itself records where its pages turned.
            pages = (paragraph.page, paragraph.last_page) if book.page > 1 else (0, 0)
            yield replace(
                paragraph,
                size=paragraph.size / ordinary,
                page=pages[0],
                last_page=pages[1],
                wraps=_wraps(paragraph, following),
            )


def _wraps(paragraph: Paragraph, following: Paragraph) -> bool:
    """Text pasted from a PDF has a break at the end of every printed row."""
    goes_on = following.text[:1].islower() and not LABEL.match(following.text)
    return goes_on and len(paragraph.text) > _SHORTEST_FULL_ROW


class _Book(_Document):
    _WITHDRAWN = (*_Document._WITHDRAWN, "vanish")

    def __init__(self, source: Source, package: Package) -> None:
        super().__init__(source, package)
        styles = package.tree(package.linked(self._part, "/styles"))
        self._styles = {name: _style(based) for name, based in style_chains(styles).items()}
        usual = self._styles.get("Normal", _Style()).size
        self._size = usual or setting(styles, "docDefaults/rPrDefault/rPr/sz", "22")
        self.page = 1

    def paragraphs(self) -> Iterator[Paragraph]:
        for element in self._package.stream(self._part, "{*}p", "{*}tbl", "{*}sdt", parent="body"):
            yield from self._within(element)

    def _within(self, element: Element) -> Iterator[Paragraph]:
        name = local_name(element)
        if name == "p":
            yield from self._styled(element)
        elif name == "tbl":
            for row in _children(element, "tr"):
                yield from self._row(row)
        elif name in ("sdt", "sdtContent", "customXml", "tc"):
            for child in element:
                yield from self._within(child)

    def _row(self, row: Element) -> Iterator[Paragraph]:
        """A module is often laid out as a table, with a heading in one cell and prose beside it."""
        page = self.page
        cells = [cell for element in _children(row, "tc") if (cell := list(self._within(element)))]
        self.page = min(self.page, page + 1) if len(cells) > 1 else self.page
        *names, last = cells or [[]]
        titled = all(sum(paragraph.words for paragraph in cell) <= 6 for cell in names)
        if names and not (titled and sum(paragraph.words for paragraph in last) >= FEWEST_WORDS):
            yield from (replace(p, omission=Omission.FIGURE) for cell in cells for p in cell)
        else:
            yield from (replace(paragraph, bold=True) for cell in names for paragraph in cell)
            yield from last

    def _styled(self, element: Element) -> Iterator[Paragraph]:
        style = self._styles.get(setting(element, "pPr/pStyle"), _Style())
        outline = setting(element, "pPr/outlineLvl", style.outline or _BODY_LEVEL)
        runs = [run for run in element.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
        sizes = [float(setting(run, "rPr/sz", style.size or self._size)) for run in runs]
        turns = list(element.iter("{*}lastRenderedPageBreak"))
        first = self.page + bool(turns and runs and turns[0].getparent() is runs[0])
        self.page += len(turns)
        for line in self._paragraph(element):
            if text := unwrapped([typed := TOKEN.sub("", line.text)]):
                listed = Omission.CONTENTS if style.name.startswith(("toc ", "table of")) else None
                yield Paragraph(
                    text,
                    first,
                    self.page,
                    size=min(sizes, default=float(self._size)) or 1,
                    bold=style.bold or _is_bold(line),
                    level=0 if outline == _BODY_LEVEL else int(outline) + 1,
                    omission=listed or omission_of(typed.strip()),
                )


def _is_bold(line: Line) -> bool:
    """Word's automatic `A.` has no emphasis of its own."""
    start = line.text.find(" ") if len(line.text.partition(" ")[0]) < 5 else 0
    pairs = list(zip(line.text, line.stress, strict=False))[max(start, 0) :]
    stresses = [stress & BOLD for letter, stress in pairs if letter.isalpha()]
    return bool(stresses) and all(stresses)


def _style(styles: list[Element]) -> _Style:
    def inherited(path: str) -> str:
        return next(filter(None, (setting(style, path) for style in styles)), "")

    weight = next((b for style in styles for b in style.iterfind("{*}rPr/{*}b")), None)
    return _Style(
        setting(styles[0], "name").lower(),
        inherited("pPr/outlineLvl"),
        inherited("rPr/sz"),
        _is_on(weight),
    )
