"""How each kind of file begins, whatever it is named."""

from codecs import BOM_UTF8

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
"""A .docx, .xlsx or .ods file is one. The second opens an empty archive."""
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""A .doc or .xls file, or a newer one that is locked with a password."""
RTF = b"{\\rtf"
WEB_PAGE = r"<(?:\?xml|!doctype|html)|MIME-Version:"
"""A pattern for `Source.opens_with`, since such a file may be in any encoding."""
PDF_WITHIN = 1024
"""So many of a file's first bytes are enough to tell whether it is a PDF."""

_PICTURES = {
    b"\x89PNG": "png",
    b"\xff\xd8\xff": "jpeg",
    b"GIF8": "gif",
    b"BM": "bmp",
    b"II*\x00": "tiff",
    b"MM\x00*": "tiff",
    b"\x01\x00\x00\x00": "emf",
    b"\xd7\xcd\xc6\x9a": "wmf",
}


def is_pdf(data: bytes) -> bool:
    """A school's website may put a byte-order mark or blank lines before a download."""
    return data[:PDF_WITHIN].removeprefix(BOM_UTF8).lstrip().startswith(b"%PDF-")


def has_stream(data: bytes, name: str) -> bool:
    """It is an old Office file with a part of this name, such as `WordDocument`."""
    return data.startswith(OLD_OFFICE) and f"{name}\0".encode("utf-16-le") in data


def picture_kind(data: bytes) -> str | None:
    """As a `data:` URI names it."""
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp"
    return next((kind for start, kind in _PICTURES.items() if data.startswith(start)), None)


def is_photo(data: bytes) -> bool:
    """Of the kinds that a phone or a scanner saves. A text may well begin with a bitmap's `BM`."""
    return picture_kind(data) in ("png", "jpeg", "tiff", "webp")
