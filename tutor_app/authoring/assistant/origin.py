"""What a model wrote of an item, and from which sentence: kept in the item's `Source`.

There it is text that a teacher can read, and it survives every file format that Pandu writes.
"""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from curriculum.items.item import Item

QUESTION, KEY = "soal", "usulan kunci"
HELP = {
    "hint": "petunjuk",
    "feedback": "umpan balik",
    "explanation": "pembahasan",
    "reasoning": "tujuan",
    "note": "tautan materi",
}
"""The fields of an item that a model may fill, with their names in `Source`."""

_SOURCE = re.compile(
    r"(?:(?P<earlier>.*?) \| )?Ditulis model AI(?: \((?P<model>.*?)\))?: (?P<parts>[a-z, ]+)"
    r"(?: \| Kalimat materi: (?P<sentence>.*))?",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Origin:
    parts: tuple[str, ...]
    """`QUESTION` for a whole item. Otherwise `KEY`, if it is a proposal, and names from `HELP`."""
    model: str = ""
    sentence: str = ""
    """The note's own words, on which the answer rests."""
    earlier: str = ""
    """The `Source` that the teacher's item had."""

    @classmethod
    def of(cls, item: Item) -> Self | None:
        if not (found := _SOURCE.fullmatch(item.source)):
            return None
        fields = found.groupdict("")
        return cls(tuple(fields.pop("parts").split(", ")), **fields)

    @property
    def source(self) -> str:
        model = f" ({self.model})" if self.model else ""
        sentence = self.sentence and f"Kalimat materi: {self.sentence}"
        written = f"Ditulis model AI{model}: {', '.join(self.parts)}"
        return " | ".join(filter(None, (self.earlier, written, sentence)))


def without_draft(item: Item) -> Item | None:
    """What rejecting it leaves: the teacher's own item, or None if its question or key goes too."""
    origin = Origin.of(item)
    if origin is None or QUESTION in origin.parts or KEY in origin.parts:
        return None
    emptied: dict[str, Any] = {
        field: type(getattr(item, field))() for field, name in HELP.items() if name in origin.parts
    }
    return replace(item, **emptied, source=origin.earlier, unreviewed=False)
