"""Pictures: carried through a file's text as short tokens, and noticed where a stem needs one."""

import base64
import re
from pathlib import Path

from curriculum.readers.limits import MEGABYTE
from curriculum.readers.signatures import picture_kind

TOKEN = re.compile("\ufdd3([0-9]{1,9})\ufdd4")
OVERLAID = "\ufdd9"
"""Stands before an equation or a text box that lay over a cell's own text."""

_MAX_LINKED_BYTES = 20 * MEGABYTE
_DATA_URI = re.compile(r"data:image/[\w.+-]+;base64,[A-Za-z0-9+/]*=*")


class PictureStore:
    """The pictures of one file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._uris: list[str | None] = []
        self._named: dict[str, str] = {}

    def add(self, data: bytes | None) -> str:
        """A token that stands for the picture in text. `None` is a drawing that cannot be kept."""
        return self._token(_data_uri(data) if data else None)

    def name(self, name: str, uri: str) -> None:
        if _DATA_URI.fullmatch(uri):
            self._named[name] = self._token(uri)

    def link(self, reference: str) -> str:
        """The token for a `data:` URI, or for a picture named in the file or lying beside it."""
        if reference not in self._named:
            self._named[reference] = (
                self._token(reference)
                if _DATA_URI.fullmatch(reference)
                else self.add(self._beside(reference))
            )
        return self._named[reference]

    def uri(self, token: re.Match[str]) -> str | None:
        index = int(token[1])
        return self._uris[index] if index < len(self._uris) else None

    def _token(self, uri: str | None) -> str:
        self._uris.append(uri)
        return f"\ufdd3{len(self._uris) - 1}\ufdd4"

    def _beside(self, reference: str) -> bytes | None:
        """A bank from a stranger must not pull in files from outside its own folder."""
        try:
            path = (self._folder / reference.replace("\\", "/")).resolve()
            inside = path.is_relative_to(self._folder) and path.is_file()
            small = inside and path.stat().st_size <= _MAX_LINKED_BYTES
            return path.read_bytes() if small else None
        except (OSError, ValueError):
            return None


def _data_uri(data: bytes) -> str | None:
    kind = picture_kind(data)
    return kind and f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
