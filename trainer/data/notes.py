"""The notes that a model reads: those that the laptops will hold, found by the tutor's search."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.prompts.format_2 import passage
from curriculum.starter import starter_bank
from tutor_app.library.index import Library
from tutor_app.library.note_search import find_notes
from tutor_app.store.packs import Supply

_MIX = {"own": 0.65, "found": 0.15, "wrong": 0.1, "none": 0.1}
"""The tutor's search can miss or find nothing, so the model must not lean on every note."""


class Notes:
    def __init__(self, of_bank: Iterable[Note] = ()) -> None:
        """The starter's notes are on every laptop, so they are always among them."""
        self.of_bank = [note for note in of_bank if not note.unreviewed]
        self._found = dict[str, tuple[Note, ...]]()

    @cached_property
    def by_id(self) -> dict[str, Note]:
        return {note.id: note for note in (*starter_bank().notes, *self.of_bank)}

    def own(self, item: Item) -> str:
        """The passage of the note that the item rests on, or ""."""
        return passage(self.by_id.get(item.note)) if item.note else ""

    def found(self, item: Item, but_not: Collection[str] = ()) -> Note | None:
        """The note that a student who typed the question would be shown."""
        if (question := item.question) not in self._found:
            self._found[question] = find_notes(self._library, item.stem, item.options, item.grade)
        return next((note for note in self._found[question] if note.id not in but_not), None)

    def attached(self, item: Item) -> Item:
        """An item that names no known note rests on the one that the search finds, if any."""
        if item.note in self.by_id:
            return item
        return replace(item, note=note.id if (note := self.found(item)) else "")

    def drawn(self, item: Item, others: list[Item], held: Collection[str], random: Random) -> str:
        """A passage for one epoch. A wrong one is another item's, and none is of `held`."""
        match random.choices(list(_MIX), list(_MIX.values()))[0]:
            case "own":
                return self.own(item)
            case "found":
                return passage(self.found(item, held))
            case "wrong":
                return self.own(random.choice(others))
        return ""

    @cached_property
    def _library(self) -> Library:
        return _indexed(tuple(self.by_id.values()))


@lru_cache(maxsize=1)
def _indexed(notes: tuple[Note, ...]) -> Library:
    """Indexing takes seconds, and a run's training and its report card share the same notes."""
    return Library(Supply(tuple, notes=lambda: notes))
