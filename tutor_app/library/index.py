"""The packs' items and notes in SQLite, so that the tutor reads only those that it shows.

The file is named after the packs' stamp, and is built again when that changes. It holds nothing of
its own, so one that fails its checksum is thrown away, and on a full disk it lives in memory.
"""

import hashlib
import json
import sqlite3
import threading
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.storage.files import replacing
from curriculum.storage.home import home
from tutor_app.library.indexing import fill
from tutor_app.library.note_terms import NoteTerms
from tutor_app.library.skills import Filing, Skill
from tutor_app.store.chapters import natural_order
from tutor_app.store.copying import Stage, unstaged
from tutor_app.store.packs import Supply

_FORMAT = 3
"""Raise it when the tables, or the tokens that fill them, change."""
_CRC_OF_WHOLE = 0x2144DF1C
"""The CRC-32 of any bytes that end in their own."""
_EACH = "(select value from json_each(?))"


class Library:
    """For any thread."""

    def __init__(self, supply: Supply, stage: Stage = unstaged) -> None:
        """`stage` hears how far the indexing is, if the packs have changed."""
        self._supply, self._stage, self._turn = supply, stage, threading.Lock()
        self._path = _path_of(supply)
        self._db = self._open()
        rows = self._query("select number, name, skills, notes from chapters")
        self._chapters = {number: Chapter(*json.loads(name)) for number, name, *_ in rows}
        self._numbers = {chapter: number for number, chapter in self._chapters.items()}
        rows.sort(key=lambda row: natural_order(self._chapters[row[0]]))
        self.chapters = [self._chapters[number] for number, *_ in rows]
        """Every chapter, in order."""
        self.sizes = {self._chapters[number]: skills for number, _, skills, _ in rows if skills}
        """The number of skills of each chapter that has items, in order."""
        self.note_counts = {self._chapters[number]: notes for number, _, _, notes in rows if notes}

    def close(self) -> None:
        with self._turn:
            self._db.close()

    def item(self, item_id: str) -> Item:
        [item] = self.items([item_id])
        return item

    def items(self, ids: Sequence[str]) -> list[Item]:
        query = f"select id, item from filings join items using (row) where id in {_EACH}"
        stored = dict(self._query(query, json.dumps(ids)))
        return [_item(stored[item_id]) for item_id in ids]

    def filings(self, ids: Collection[str]) -> dict[str, Filing]:
        query = f"select id, revision, chapter, skill from filings where id in {_EACH}"
        return {
            item_id: Filing(item_id, version, Skill(self._chapters[chapter], skill))
            for item_id, version, chapter, skill in self._query(query, json.dumps(list(ids)))
        }

    def has_pictures(self) -> bool:
        return bool(self._query("select 1 from filings where pictures > 0 limit 1"))

    def notes(self, chapter: Chapter) -> list[Note]:
        """In teaching order."""
        query = "select note from notes where chapter = ? order by row"
        return [_note(stored) for (stored,) in self._query(query, self._numbers.get(chapter))]

    def note(self, note_id: str) -> Note | None:
        """None if it is in no pack on this laptop."""
        rows = self._query("select note from notes where id = ?", note_id)
        return _note(rows[0][0]) if rows else None

    def note_before(self, note: Note) -> Note | None:
        """In its chapter."""
        notes = self.notes(Chapter.of(note))
        return dict(zip((later.id for later in notes[1:]), notes, strict=False)).get(note.id)

    def skills_on(self, note_id: str) -> list[Skill]:
        """Those whose items rest on the note, in the teacher's order."""
        query = "select chapter, skill from filings where note = ? group by 1, 2 order by min(row)"
        return [Skill(self._chapters[at], name) for at, name in self._query(query, note_id)]

    def markable(self, chapter: Chapter) -> int:
        """How many of its items a quiz can ask."""
        query = "select count(*) from filings where chapter = ? and marked"
        return int(self._query(query, self._numbers[chapter])[0][0])

    def note_term_counts(self, terms: Collection[str]) -> dict[str, int]:
        """Those that the notes use, each with the number of notes that have it."""
        query = f"select term, notes from note_terms where term in {_EACH}"
        return dict(self._query(query, json.dumps(list(terms))))

    def search_notes(
        self, any_of: Iterable[str], field_weights: Sequence[int], limit: int
    ) -> list[tuple[Note, NoteTerms]]:
        query = """
            select note, terms from (
                select rowid as row from note_search where note_search match ?
                order by bm25(note_search, ?, ?, ?) limit ?
            ) join notes using (row)
        """
        either = " OR ".join(map(_quoted, any_of))
        rows = self._query(query, either, *field_weights, limit) if either else []
        return [(_note(note), tuple(map(str.split, terms.split("\n")))) for note, terms in rows]

    def skills(self, chapter: Chapter, *, marked_only: bool = False) -> dict[Skill, str]:
        """In the teacher's order, each with the id of its first item. Open items have no mark."""
        query = """
            select skill, id, min(row) from filings where chapter = ? and marked >= ?
            group by 1 order by 3
        """
        rows = self._query(query, self._numbers[chapter], marked_only)
        return {Skill(chapter, name): item_id for name, item_id, _ in rows}

    def variants(self, skill: Skill) -> list[str]:
        query = "select id from filings where chapter = ? and skill = ?"
        return [id_ for (id_,) in self._query(query, self._numbers[skill.chapter], skill.name)]

    def word_counts(self, words: Collection[str]) -> dict[str, int]:
        """Those that the packs use, each with the number of questions that have it."""
        query = f"select word, questions from words where word in {_EACH}"
        return dict(self._query(query, json.dumps(list(words))))

    def subject_words(self, topic: str, words: Collection[str]) -> set[str]:
        """Those that the subject's items use."""
        query = f"select word from subject_words where topic = ? and word in {_EACH}"
        return {word for (word,) in self._query(query, topic.casefold(), json.dumps(list(words)))}

    def search(self, any_of: Iterable[str], *, having: str = "", limit: int) -> list[Item]:
        """The best matches first. Terms are quoted, so FTS5's own syntax does nothing."""
        either = " OR ".join(map(_quoted, any_of))
        if not either:
            return []
        query = """
            select item from (
                select rowid as row, rank from search where search match ? order by rank limit ?
            ) join items using (row) order by rank
        """
        wanted = f"{_quoted(having)} AND ({either})" if having else either
        return [_item(stored) for (stored,) in self._query(query, wanted, limit)]

    def _query(self, query: str, *values: object) -> list[Any]:
        with self._turn:
            try:
                return self._db.execute(query, values).fetchall()
            except sqlite3.DatabaseError:
                self._db.close()
                with suppress(OSError):
                    self._path.unlink()
                self._db = self._open(rebuild=True)
                return self._db.execute(query, values).fetchall()

    def _open(self, *, rebuild: bool = False) -> sqlite3.Connection:
        if self._supply.stamp is not None:
            with suppress(OSError, sqlite3.OperationalError):
                if rebuild or not self._path.exists() or _is_damaged(self._path):
                    _write(self._supply, self._path, self._stage)
                address = f"{self._path.absolute().as_uri()}?immutable=1"
                return sqlite3.connect(address, uri=True, check_same_thread=False)
        db = sqlite3.connect(":memory:", check_same_thread=False)
        fill(db, self._supply, self._stage)
        return db


def mend_index(supply: Supply) -> bool:
    """Returns whether it was damaged. One that has not been built yet is left for the tutor."""
    with suppress(OSError):
        if _is_damaged(_path_of(supply)):
            Library(supply).close()
            return True
    return False


def _path_of(supply: Supply) -> Path:
    name = hashlib.sha256(f"{_FORMAT} {supply.stamp}".encode()).hexdigest()[:16]
    return home() / "index" / f"{name}.db"


def _is_damaged(path: Path) -> bool:
    """SQLite would not notice a changed key, or a changed word of a question."""
    return _crc_of(path) != _CRC_OF_WHOLE


def _crc_of(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 18):
            crc = zlib.crc32(chunk, crc)
    return crc


def _quoted(term: str) -> str:
    return '"{}"'.format(term.replace('"', ""))


def _write(supply: Supply, path: Path, stage: Stage) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with replacing(path) as unfinished:
            with closing(sqlite3.connect(unfinished)) as db:
                fill(db, supply, stage)
            checksum = _crc_of(unfinished)
            # SQLite reads nothing past its last page.
            with unfinished.open("ab") as file:
                file.write(checksum.to_bytes(4, "little"))
    finally:
        for other in set(path.parent.iterdir()) - {path}:
            # Windows keeps a file that another copy of the tutor has open. It goes next time.
            with suppress(OSError):
                other.unlink()


def _item(stored: str) -> Item:
    return Item.from_record(json.loads(stored))


def _note(stored: str) -> Note:
    return Note.from_record(json.loads(stored))


def rarest_terms(counts: Mapping[str, int], *, postings: int, fewest: int) -> list[str]:
    """Ranking costs time for each record that has a term, so `postings` caps their sum."""
    terms = sorted((term for term in counts if counts[term]), key=lambda t: (counts[t], t))
    affordable = sum(total <= postings for total in accumulate(counts[term] for term in terms))
    return terms[: max(affordable, fewest)]
