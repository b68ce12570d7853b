"""What a teacher goes through, one row at a time, and what she can decide about each."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place, Refusal
from curriculum.text.language import Text
from tutor_app.authoring.assistant.origin import KEY, Origin, without_draft

SAMPLE = 5
"""How many of a chapter's rows must be accepted one by one before the rest can be at once."""
IN_THE_STARTER = Place("starter")

_KEY_FIRST = Text("Soal ini belum punya kunci. Isi kuncinya dahulu.", "Give it a key first.")


class Verdict(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Row:
    record: Item | Note
    """With her changes. A draft stays marked as one, so that any verdict can be taken back."""
    place: Place
    verdict: Verdict = Verdict.WAITING
    lacks_key: bool = False
    """The item's key is only a placeholder."""
    warnings: tuple[Text, ...] = ()

    @property
    def item(self) -> Item:
        assert isinstance(self.record, Item)
        return self.record

    @property
    def is_starters(self) -> bool:
        return self.place == IN_THE_STARTER

    @property
    def origin(self) -> Origin | None:
        return Origin.of(self.record) if isinstance(self.record, Item) else None

    @property
    def has_proposed_key(self) -> bool:
        return self.record.unreviewed and self.origin is not None and KEY in self.origin.parts

    @property
    def is_draft(self) -> bool:
        """A model wrote some of it, and that part is held back until she accepts it."""
        return self.record.unreviewed or (isinstance(self.record, Item) and self.record.draft)

    @property
    def remainder(self) -> Item | None:
        """What rejecting leaves: her own question, if a model only added help to it."""
        if isinstance(item := self.record, Note):
            return None
        if item.unreviewed:
            return without_draft(item)
        return replace(item, hint="", draft=False) if item.draft else None

    @property
    def result(self) -> Item | Note | None:
        """The record as her verdict leaves it."""
        if self.verdict is Verdict.WAITING:
            return self.record
        if self.verdict is Verdict.REJECTED:
            return self.remainder
        accepted = replace(self.record, unreviewed=False)
        return replace(accepted, draft=False) if isinstance(accepted, Item) else accepted

    def keyed(self, key: int | str) -> Self:
        """Her key is no proposal. Help that a model wrote for another key goes with that key."""
        item = self.item
        if self.has_proposed_key and (origin := self.origin):
            parts = tuple(part for part in origin.parts if part != KEY)
            if not parts:
                item = replace(item, source=origin.earlier, unreviewed=False)
            else:
                item = replace(item, source=replace(origin, parts=parts).source)
                item = item if key == item.key else without_draft(item) or item
        return replace(self, record=replace(item, key=key), lacks_key=False)


class Review(ABC):
    """Every change is saved before it shows."""

    def __init__(self, rows: list[Row], notes: Iterable[Note]) -> None:
        self.rows = rows
        self._notes = {note.id: note for note in notes}
        waiting = [at for at, row in enumerate(rows) if row.verdict is Verdict.WAITING]
        self.at = next((at for at in waiting if rows[at].is_draft), waiting[0] if waiting else 0)
        """The row in view. It starts where she left off."""

    @property
    def row(self) -> Row:
        return self.rows[self.at]

    def go_on(self) -> bool:
        """Moves to the next row that waits, going round. False if there is none."""
        places = [*range(self.at + 1, len(self.rows)), *range(self.at + 1)]
        found = next((at for at in places if self.rows[at].verdict is Verdict.WAITING), None)
        self.at = self.at if found is None else found
        return found is not None

    def count(self, verdict: Verdict) -> int:
        return sum(row.verdict is verdict for row in self.rows)

    def note_of(self, item: Item) -> Note | None:
        return self._notes.get(item.note)

    def decide(self, verdict: Verdict, places: Iterable[int]) -> None:
        rows = {at: replace(self.rows[at], verdict=verdict) for at in places}
        if verdict is Verdict.ACCEPTED and any(row.lacks_key for row in rows.values()):
            raise Refusal(_KEY_FIRST)
        self.change(rows)

    def change(self, rows: Mapping[int, Row]) -> None:
        self._save(rows)
        for at, row in rows.items():
            self.rows[at] = row
            if isinstance(row.record, Note):
                self._notes[row.record.id] = row.record

    def refile(self, places: Iterable[int], chapter: Chapter) -> None:
        """An empty part of the chapter leaves each row's own."""
        rows = {at: self.rows[at] for at in places}
        self.change({at: replace(r, record=refiled(r.record, chapter)) for at, r in rows.items()})

    def fellows(self) -> list[int]:
        """The questions of this row's chapter, or its notes if the row is a note."""
        kind, chapter = type(self.row.record), Chapter.of(self.row.record)
        return [
            at
            for at, row in enumerate(self.rows)
            if isinstance(row.record, kind) and Chapter.of(row.record) == chapter
        ]

    def rest_of_chapter(self) -> list[int]:
        """The fellows that a sample can speak for. A key or a warning needs its own look."""
        rows = {at: self.rows[at] for at in self.fellows()}
        has_drafts = any(row.is_draft and row.verdict is Verdict.WAITING for row in rows.values())
        # Her own questions say nothing about the model's.
        sample = [row for row in rows.values() if row.is_draft or not has_drafts]
        if (short := SAMPLE - sum(row.verdict is Verdict.ACCEPTED for row in sample)) > 0:
            raise Refusal(
                Text(
                    f"Periksa dan terima {short} lagi dari bab ini sebagai contoh dahulu.",
                    f"First read and accept {short} more of this chapter, as a sample.",
                )
            )
        return [
            at
            for at, row in rows.items()
            if row.verdict is Verdict.WAITING
            and not (row.lacks_key or row.has_proposed_key or row.warnings)
        ]

    @abstractmethod
    def check(self) -> None:
        """Brings the rows' warnings up to date."""

    @abstractmethod
    def _save(self, changed: Mapping[int, Row]) -> None:
        """Stores the rows as they will be once these have taken their places."""


def filed[T: Item | Note](record: T, chapter: Chapter) -> T:
    return replace(record, topic=chapter.topic, grade=chapter.grade, chapter=chapter.number)


def refiled[T: Item | Note](record: T, chapter: Chapter) -> T:
    parts = zip(chapter, Chapter.of(record), strict=True)
    return filed(record, Chapter(*(new or old for new, old in parts)))
