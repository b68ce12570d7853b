"""What floats over a sheet of an .xlsx: pictures, equations, text boxes and shapes."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from curriculum.readers.formats.equations import equation_text
from curriculum.readers.formats.package import Element, Package, attribute, local_name

_ANCHORS = ("{*}twoCellAnchor", "{*}oneCellAnchor")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")


class Overlay(NamedTuple):
    row: int
    """Of the cell under its top left corner, from 1."""
    column: int
    """From 0."""
    text: str
    is_picture: bool = False
    """A picture stands beside a cell's text. Anything else may belong in the middle of it."""


def overlays(package: Package, sheet: str) -> Iterator[Overlay]:
    for part in package.links(sheet, "/drawing").values():
        yield from _drawn(package, part)
    for part in package.links(sheet, "/vmlDrawing").values():
        yield from _embedded(package, part)


def _drawn(package: Package, part: str) -> Iterator[Overlay]:
    links, tree = package.links(part), package.tree(part)
    # The second copy of an equation, kept for older programs.
    etree.strip_elements(tree, "{*}Fallback")
    for anchor in tree.iter(*_ANCHORS):
        row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{n}") or 0) for n in ("row", "col"))
        blips = anchor.findall(".//{*}blip")
        for blip in blips:
            token = package.picture(links.get(attribute(blip, "embed")))
            yield Overlay(row + 1, column, token, is_picture=True)
        # Such a shape only stands in for a button, or for an object that `_embedded` finds.
        if anchor.find(".//{*}compatExt") is not None:
            continue
        if text := "\n".join(filter(None, map(_paragraph, anchor.iterfind(".//{*}txBody/{*}p")))):
            yield Overlay(row + 1, column, text)
        elif not blips:
            yield Overlay(row + 1, column, package.picture(None), is_picture=True)


def _paragraph(paragraph: Element) -> str:
    pieces = (
        equation_text(part) if local_name(part) == "m" else part.findtext("{*}t") or ""
        for part in paragraph
    )
    # Excel stores an equation's x as 𝑥.
    return _MATH_LETTER.sub(lambda x: unicodedata.normalize("NFKC", x[0]), "".join(pieces)).strip()


def _embedded(package: Package, part: str) -> Iterator[Overlay]:
    """Objects of Equation Editor and MathType, each by the picture that Excel keeps of it."""
    links = package.links(part)
    # Excel's VML is often not well-formed: it leaves <br> open.
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    tree = etree.fromstring(package.read(part), parser) if package.has(part) else None
    for shape in tree.iter("{*}shape") if tree is not None else ():
        image, data = shape.find("{*}imagedata"), shape.find("{*}ClientData")
        corners = re.findall(r"\d+", shape.findtext("{*}ClientData/{*}Anchor") or "")
        if attribute(data, "ObjectType") == "Pict" and len(corners) > 2:
            token = package.picture(links.get(attribute(image, "relid") or attribute(image, "id")))
            yield Overlay(int(corners[2]) + 1, int(corners[0]), token)
