"""Filling the index's tables from the packs."""

import hashlib
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from curriculum.items.answers import Open
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item, revision
from curriculum.items.note import Note
from curriculum.items.subjects import subject_key, subject_name
from curriculum.text.language import Text
from tutor_app.library.note_terms import note_terms
from tutor_app.library.skills import skill_of
from tutor_app.library.spelling import stem_tokens, tokens
from tutor_app.store.copying import Meter, Stage
from tutor_app.store.packs import Supply

_SCHEMA = """
    create table chapters (number integer primary key, name text, skills integer, notes integer);
    create table filings (
        row integer primary key, id text unique, revision text, chapter integer, skill text,
        marked integer, note text, pictures integer
    );
    create index filings_by_skill on filings (chapter, skill);
    create index filings_by_note on filings (note);
    create index filings_with_pictures on filings (pictures) where pictures > 0;
    create table items (row integer primary key, item text);
    create table notes (
        row integer primary key, id text unique, chapter integer, note text, terms text
    );
    create table note_terms (term text primary key, notes integer) without rowid;
    create virtual table note_search using fts5(title, terms, text, content='', tokenize='ascii');
    create index notes_by_chapter on notes (chapter);
    create table words (word text primary key, questions integer) without rowid;
    create table subject_words (topic text, word text, primary key (topic, word)) without rowid;
    create virtual table search using fts5(terms, content='', tokenize='ascii');
"""


_INDEXING = Text("Menyiapkan soal dan materi", "Preparing questions and notes")
_METERED_EVERY = 200


def fill(db: sqlite3.Connection, supply: Supply, stage: Stage) -> None:
    db.executescript(_SCHEMA)
    spellings: dict[str, str] = {}
    items = [_filed(item, spellings) for item in _latest(supply.items())]
    notes = [_filed(note, spellings) for note in _latest(supply.notes())]
    meter = stage(_INDEXING, len(items) + len(notes))
    chapters: dict[Chapter, int] = {}
    _add_items(db, _metered(items, meter), chapters)
    _add_notes(db, _metered(notes, meter), chapters)
    db.executemany(
        """
        insert into chapters values (
            :number, :name,
            (select count(distinct skill) from filings where chapter = :number),
            (select count(*) from notes where chapter = :number)
        )
        """,
        ({"number": number, "name": json.dumps(chapter)} for chapter, number in chapters.items()),
    )
    for table in ("search", "note_search"):
        db.execute(f"insert into {table} ({table}) values ('optimize')")
    db.commit()


def _add_items(db: sqlite3.Connection, items: Iterable[Item], chapters: dict[Chapter, int]) -> None:
    questions, used = Counter[str](), defaultdict[str, set[str]](set)
    for row, item in enumerate(items):
        chapter, skill = skill_of(item)
        filing = row, item.id, revision(item), chapters.setdefault(chapter, len(chapters)), skill
        about = not isinstance(item.key, Open), item.note, len(item.images)
        db.execute("insert into filings values (?, ?, ?, ?, ?, ?, ?, ?)", (*filing, *about))
        db.execute("insert into items values (?, ?)", (row, _stored(item)))
        stem = stem_tokens(item.stem)
        words = {token for token in (*stem, *tokens("\n".join(item.options))) if token.isalpha()}
        terms = " ".join([numbers_term(stem), stem_term(stem), *words])
        db.execute("insert into search (rowid, terms) values (?, ?)", (row, terms))
        questions.update(words)
        taught = f"{item.answer} {item.accepted_hint} {item.explanation}".split()
        used[item.topic.casefold()].update(words, taught)
    for topic, texts in used.items():
        vocabulary = sorted(set(filter(str.isalpha, tokens(" ".join(texts)))))
        db.executemany("insert into subject_words values (?, ?)", ((topic, w) for w in vocabulary))
        questions.update(dict.fromkeys(vocabulary, 0))
    db.executemany("insert into words values (?, ?)", sorted(questions.items()))


def _add_notes(db: sqlite3.Connection, notes: Iterable[Note], chapters: dict[Chapter, int]) -> None:
    counts = Counter[str]()
    for row, note in enumerate(notes):
        fields = [" ".join(terms) for terms in note_terms(note)]
        chapter = chapters.setdefault(Chapter.of(note), len(chapters))
        stored = row, note.id, chapter, json.dumps(note.to_record()), "\n".join(fields)
        db.execute("insert into notes values (?, ?, ?, ?, ?)", stored)
        query = "insert into note_search (rowid, title, terms, text) values (?, ?, ?, ?)"
        db.execute(query, (row, *fields))
        counts.update(set(" ".join(fields).split()))
    db.executemany("insert into note_terms values (?, ?)", sorted(counts.items()))


def _metered[T](records: Sequence[T], meter: Meter) -> Iterator[T]:
    for start in range(0, len(records), _METERED_EVERY):
        yield from (batch := records[start : start + _METERED_EVERY])
        meter(len(batch))


def numbers_term(stem: Sequence[str]) -> str:
    """One term for all of a stem's numbers, which a retyped question must have exactly."""
    return _digest("n", (token for token in stem if token[0].isdigit()))


def stem_term(stem: Sequence[str]) -> str:
    """One term for the whole stem, which finds it even if each of its words is common."""
    return _digest("s", stem)


def _digest(kind: str, parts: Iterable[str]) -> str:
    text = " ".join(parts).encode(errors="replace")
    return kind + hashlib.blake2b(text, digest_size=6).hexdigest()


def _latest[T: (Item, Note)](records: Iterable[T]) -> list[T]:
    """Of two with one id, the later pack's is kept, as it is the correction."""
    return list({record.id: record for record in records if not record.unreviewed}.values())


def _filed[T: (Item, Note)](record: T, spellings: dict[str, str]) -> T:
    """Under its subject as the starter spells it, or else as the first pack to have it does."""
    topic = spellings.setdefault(subject_key(record.topic), subject_name(record.topic))
    return record if topic == record.topic else replace(record, topic=topic)


def _stored(item: Item) -> str:
    """Without what students must not see, so that no screen can show it."""
    shown = replace(item, reasoning="", hint=item.accepted_hint, draft=False)
    if item.images:
        # Imported late, since most laptops have no pictures. Earlier packs hold whole photos.
        from curriculum.packs.photos import scaled_down

        shown = replace(shown, images=tuple(scaled_down(uri) or uri for uri in item.images))
    return json.dumps(shown.to_record(exact=True))
