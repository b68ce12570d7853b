"""What a PDF font's characters say, with the ligatures that the file has got wrong put right.

The ministry's books map `fi` to `i` alone, so that `klasifikasi` is copied out as `klasiikasi`.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFResourceManager
from pdfminer.pdftypes import list_value, resolve1
from pdfminer.psparser import literal_name

from curriculum.readers.formats.symbol_fonts import in_unicode

_BOLD = re.compile("bold|black|heavy|demi", re.IGNORECASE)
_LIGATURE_NAME = re.compile(r"[A-Za-z](?:_[a-z])+")
_LIGATURES = ("fi", "ti", "ffi", "tti", "fl", "ffl", "ff", "tf", "ft", "tt", "fk", "Th")
# Arabic is printed in shapes and in an order from which its words cannot be got back.
_UNREADABLE = re.compile("[\x00-\x08\u0600-\u06ff\ue000-\uf8ff\ufb50-\ufdff\ufe70-\ufefe]")
_FONTS_KEPT = 64


class Face:
    def __init__(self, font: PDFFont, spec: Mapping[str, Any]) -> None:
        self._font = font
        self.name = str(font.fontname).rpartition("+")[2]
        self.bold = bool(_BOLD.search(f"{self.name} {spec.get('BaseFont')}"))
        self._ligatures = _ligatures_by_width(font) | _ligatures_by_name(spec)
        self._known: dict[int, tuple[str, float]] = {}

    def character(self, code: int) -> tuple[str, float]:
        """Its text, and its width at size 1."""
        if code not in self._known:
            self._known[code] = self._text(code), self._font.char_width(code)
        return self._known[code]

    def _text(self, code: int) -> str:
        try:
            text = self._ligatures.get(code) or self._font.to_unichr(code)
        except PDFUnicodeNotDefined:
            return "\ufffd"
        if "Wingdings" in self.name:
            return in_unicode(text, "Wingdings")
        if "\uf000" <= text <= "\uf0ff":
            return in_unicode(text, "Symbol")
        if "\ufb00" <= text <= "\ufb06" or "\U0001d400" <= text <= "\U0001d7ff":
            return unicodedata.normalize("NFKC", text)
        return _UNREADABLE.sub("\ufffd", text)


class Fonts(PDFResourceManager):
    def __init__(self) -> None:
        super().__init__(caching=False)
        self.faces: dict[PDFFont, Face] = {}
        self._by_id: dict[object, PDFFont] = {}

    def get_font(self, objid: object, spec: Mapping[str, object]) -> PDFFont:
        font = self._by_id.get(objid) if objid else None
        if font is None:
            font = self._by_id[objid] = super().get_font(objid, spec)
            self.faces[font] = Face(font, spec)
        return font

    def turn_page(self) -> None:
        """A book joined from many files has new fonts on every page."""
        if len(self.faces) > _FONTS_KEPT:
            self.faces.clear()
            self._by_id.clear()


def _ligatures_by_name(spec: Mapping[str, Any]) -> dict[int, str]:
    encoding = resolve1(spec.get("Encoding"))
    differences = list_value(encoding.get("Differences", [])) if isinstance(encoding, dict) else []
    found, code = {}, 0
    for entry in differences:
        if isinstance(entry, int):
            code = entry
            continue
        if _LIGATURE_NAME.fullmatch(name := literal_name(entry)):
            found[code] = name.replace("_", "")
        code += 1
    return found


def _ligatures_by_width(font: PDFFont) -> dict[int, str]:
    """Where glyphs have no names, a second and far wider `i` is the ligature of its width."""
    codes = defaultdict[str, list[int]](list)
    for code, text in getattr(getattr(font, "unicode_map", None), "cid2unichr", {}).items():
        if text in ("f", "t", "i", "l", "k", "h", "T") and font.char_width(code):
            codes[text].append(code)
    widths = {letter: min(map(font.char_width, found)) for letter, found in codes.items()}
    ligatures = {}
    for letter, found in codes.items():
        possible = [ligature for ligature in _LIGATURES if ligature[-1] == letter]
        for code in found:
            if possible and (width := font.char_width(code)) > 1.5 * widths[letter]:
                misses = {
                    ligature: abs(sum(widths.get(part, 0.33) for part in ligature) - width)
                    for ligature in possible
                }
                ligatures[code] = min(misses, key=misses.__getitem__)
    return ligatures
