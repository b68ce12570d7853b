"""What this computer's teacher has corrected, approved and hidden in the starter bank.

The shipped files are never changed. The review lies in the user's own folder and is laid over
them, so it outlives an upgrade.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place, Problem, Refusal
from curriculum.starter.shipped import MODEL_WRITTEN, shipped_records, shipped_stamp, starter_bank
from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home
from curriculum.text.language import Text

APPROVED = "model-written, approved by a teacher"
_FORMAT = 2

_NOT_IN_THE_STARTER = Text(
    "Id-nya tidak ada di bank soal awal. Jangan ubah kolom Id, dan simpan soal buatan sendiri "
    "di berkas lain.",
    "its Id is not in the starter bank. Leave the Id column as it is, and keep your own questions "
    "in another file.",
)
_MOVED = Text(
    "mapel, kelas, dan bab soal awal tidak dapat diubah, jadi soal ini tetap di babnya.",
    "a starter item's subject, class and chapter cannot change, so it stays in its chapter.",
)


@dataclass(slots=True)
class Review:
    corrections: dict[str, Item] = field(default_factory=dict)
    approvals: dict[str, str] = field(default_factory=dict)
    """An item's or a note's id, and a digest of the text that the teacher approved."""
    hidden: set[Chapter] = field(default_factory=set)
    note_corrections: dict[str, Note] = field(default_factory=dict)

    def entries(self) -> list[Entry]:
        """The whole starter as reviewed, hidden chapters included.

        A correction is the teacher's work, so it stays even if a release changes or drops its item.
        """
        entries = {entry.item.id: entry for entry in starter_bank().entries}
        for id_, item in self.corrections.items():
            entries[id_] = Entry(item, Place("starter", number=id_))
        for id_ in self.approvals.keys() & entries.keys():
            entries[id_] = Entry(self._vouched(entries[id_].item), entries[id_].place)
        return list(entries.values())

    def note_entries(self) -> list[NoteEntry]:
        entries = {entry.note.id: entry for entry in starter_bank().note_entries}
        for id_, note in self.note_corrections.items():
            entries[id_] = NoteEntry(note, Place("starter", number=id_))
        return [NoteEntry(self._vouched(entry.note), entry.place) for entry in entries.values()]

    def chapters(self) -> dict[Chapter, list[Item | Note]]:
        """The items and then the notes of each chapter, as reviewed."""
        records: list[Item | Note] = [
            *(e.item for e in self.entries()),
            *(e.note for e in self.note_entries()),
        ]
        chapters: dict[Chapter, list[Item | Note]] = {}
        for record in records:
            chapters.setdefault(Chapter.of(record), []).append(record)
        return chapters

    def rewrite(self, record: Item | Note) -> None:
        """Puts it, unapproved, in the place of the record with its id."""
        record = replace(record, source=MODEL_WRITTEN)
        self._forget(record.id)
        if record == shipped_records().get(record.id):
            return
        if isinstance(record, Note):
            self.note_corrections[record.id] = record
        else:
            self.corrections[record.id] = record

    def correct(self, rows: Iterable[Entry], notes: Iterable[NoteEntry] = ()) -> Bank:
        """Take in an edited export. Returns the rows that changed, and those that were unusable."""
        changed, items = Bank(), {entry.item.id: entry.item for entry in self.entries()}
        for row in rows:
            old = items.get(row.item.id)
            given = replace(_with_help_of(old, row.item), family=old.family) if old else row.item
            if item := _correction(given, old, row.place, changed.problems):
                self.corrections[item.id] = item
                changed.entries.append(Entry(item, row.place))
        known = {entry.note.id: entry.note for entry in self.note_entries()}
        for entry in notes:
            given_note, place = entry.note, entry.place
            if note := _correction(given_note, known.get(given_note.id), place, changed.problems):
                self.note_corrections[note.id] = note
                changed.note_entries.append(NoteEntry(note, place))
        return changed

    def approve(self, items: Iterable[Item | Note]) -> None:
        self.approvals |= {item.id: _digest(item) for item in items}

    def reset(self, items: Iterable[Item | Note]) -> None:
        for item in items:
            self._forget(item.id)
            self.hidden.discard(Chapter.of(item))

    def is_corrected(self, item: Item | Note) -> bool:
        return item.id in self.corrections or item.id in self.note_corrections

    def _forget(self, id_: str) -> None:
        for kept in (self.corrections, self.note_corrections, self.approvals):
            kept.pop(id_, None)

    def _vouched[T: (Item, Note)](self, item: T) -> T:
        """An approval from format 1 holds the first half of the digest, and covers the item."""
        approved = self.approvals.get(item.id)
        is_approved = approved and _digest(item).startswith(approved)
        return replace(item, source=APPROVED) if is_approved else item


def current_starter() -> Bank:
    """The starter bank as students get it: corrected, approved, and without hidden chapters."""
    review = load_review()
    return Bank(
        [entry for entry in review.entries() if Chapter.of(entry.item) not in review.hidden],
        note_entries=[e for e in review.note_entries() if Chapter.of(e.note) not in review.hidden],
    )


def starter_stamp() -> str:
    """Changes whenever `current_starter` would, and is far quicker."""
    try:
        review = hashlib.sha256(checksummed.read(_path())).hexdigest()
    except OSError as error:
        review = type(error).__name__
    return f"{shipped_stamp()} {review}"


def load_review() -> Review:
    path = _path()
    try:
        return _review_of(versioned.loads(checksummed.read(path), _Stored, path, newest=_FORMAT))
    except (FileNotFoundError, NotADirectoryError):
        return Review()
    except (OSError, ValueError, LookupError, TypeError):
        raise Refusal(
            Text(
                f"{path} rusak atau tidak dapat dibaca. Pulihkan dari cadangan, atau pindahkan "
                "berkas itu untuk memakai bank soal awal tanpa perbaikan guru.",
                f"{path} is damaged or unreadable. Restore it from a backup, or move it away to "
                "use the starter bank without the teacher's changes.",
            )
        ) from None


def save_review(review: Review) -> None:
    stored = {
        "hidden": sorted(review.hidden),
        "approvals": review.approvals,
        "corrections": [item.to_record(exact=True) for item in review.corrections.values()],
        "notes": [note.to_record() for note in review.note_corrections.values()],
    }
    checksummed.save_twice(versioned.dumps(stored, version=_FORMAT), _path())


@dataclass(frozen=True, slots=True)
class _Stored:
    format: int
    hidden: set[Chapter]
    approvals: dict[str, str]
    corrections: list[dict[str, Any]]
    notes: list[dict[str, Any]] = field(default_factory=list)


def _review_of(stored: _Stored) -> Review:
    if stored.format == 1:
        shipped = {item.id: item for item in starter_bank().items}
        bare = map(Item.from_format_1_fields, stored.corrections)
        items = [_with_help_of(shipped.get(item.id, item), item) for item in bare]
    else:
        items = [Item.from_record(record) for record in stored.corrections]
    notes = {note.id: note for note in map(Note.from_record, stored.notes)}
    return Review({item.id: item for item in items}, stored.approvals, stored.hidden, notes)


def _with_help_of(old: Item, new: Item) -> Item:
    """A correction from before items had notes, feedback and steps keeps those that still fit."""
    if not new.fits_format_1:
        return new
    if (new.stem, new.answer) != (old.stem, old.answer):
        return replace(new, note=old.note)
    return replace(new, note=old.note, feedback=old.feedback, steps=old.steps)


def _correction[T: (Item, Note)](
    given: T, old: T | None, place: Place, problems: list[Problem]
) -> T | None:
    """Only the teaching text is corrected. A cell changes neither the chapter nor the source."""
    if old is None:
        problems.append(Problem(place, _NOT_IN_THE_STARTER))
        return None
    places = zip(Chapter.of(given), Chapter.of(old), strict=True)
    if any(typed.casefold() not in ("", kept.casefold()) for typed, kept in places):
        problems.append(Problem(place, _MOVED, left_out=False))
    new = replace(
        given, topic=old.topic, grade=old.grade, chapter=old.chapter, source=MODEL_WRITTEN
    )
    return new if _digest(new) != _digest(old) or new.unreviewed != old.unreviewed else None


def _path() -> Path:
    return home() / "starter-review.json"


def _digest(item: Item | Note) -> str:
    """Of all that a teacher reads. Approvals store it, so a new field goes in a new part."""
    parts: list[list[object]]
    if isinstance(item, Note):
        parts = [[item.title, item.text, item.terms, item.cue, item.example]]
    else:
        texts = [item.question, item.correct_answer, item.hint, item.explanation, item.reasoning]
        steps = [(step.ask, step.answer) for step in item.steps]
        parts = [[*texts, item.draft, *item.images], [item.feedback, item.note, steps, item.accept]]
    return "".join(hashlib.sha256(json.dumps(part).encode()).hexdigest()[:16] for part in parts)
