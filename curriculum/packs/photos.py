"""A phone's photo at a size that a student's laptop can open."""

import base64
import math
import warnings
from io import BytesIO

from PIL import Image, ImageOps

from curriculum.packs.archive import picture_member

_PIXELS = 4_000_000
"""Twice what a full-HD screen shows, so that small print survives zooming in."""
_MOST_DECODED = 64_000_000
"""Pillow holds four bytes a pixel, and a laptop has 4 GB."""
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def scaled_down(uri: str) -> str | None:
    """The same URI unless the picture is large. None if it is large and cannot be scaled."""
    if (member := picture_member(uri)) is None:
        return uri
    with warnings.catch_warnings(action="ignore"):
        try:
            picture = Image.open(BytesIO(member[1]), formats=_FORMATS)
        except Image.DecompressionBombError:
            return None
        except (OSError, ValueError):
            # Word's drawings (EMF) have no pixels to count.
            return uri
        try:
            return uri if picture.width * picture.height <= _PIXELS else _smaller(picture)
        except (OSError, ValueError, SyntaxError):
            return None


def _smaller(picture: Image.Image) -> str | None:
    scale = math.sqrt(_PIXELS / (picture.width * picture.height))
    size = max(int(picture.width * scale), 1), max(int(picture.height * scale), 1)
    is_drawing = picture.format in ("PNG", "GIF") or picture.has_transparency_data
    # A JPEG is then decoded at a half, a quarter or an eighth of its size.
    picture.draft(None, size)
    if picture.width * picture.height > _MOST_DECODED:
        return None
    smaller = picture.convert("RGBA" if picture.has_transparency_data else "RGB").resize(size)
    # The new file has no EXIF, so the turn that the phone noted there goes into the pixels.
    upright = ImageOps.exif_transpose(smaller)
    kind, data = "png" if is_drawing else "jpeg", BytesIO()
    upright.save(data, kind, quality=85)
    return f"data:image/{kind};base64,{base64.b64encode(data.getvalue()).decode()}"
