"""What the review shows of a row: on the left what a student gets, on the right its source."""

from collections.abc import Iterator
from dataclasses import replace

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import lettered
from curriculum.readers.pictures import TOKEN
from curriculum.readers.validation.tidy import printable
from curriculum.starter import APPROVED, MODEL_WRITTEN
from curriculum.text.language import Text
from tutor_app.authoring.review.rows import Review, Row
from tutor_app.ui import wording
from tutor_app.ui.views import Pane
from tutor_app.ui.wording import Card

_UNTITLED = Text("", "")
_LONGEST_LINE = 2_000
"""Of an excerpt. A cell may hold a whole picture as text."""
_NO_KEY = Text("Belum ada kunci", "No key yet")
_PROPOSED = Text("USULAN kunci dari model AI", "The AI model's PROPOSED key")
_BY_A_MODEL = Text("Ditulis model AI", "Written by an AI model")
_STARTER = Text("Bawaan Pandu, ditulis model AI.", "From Pandu's starter, written by an AI model.")


def panes(review: Review) -> tuple[Pane, Pane]:
    title, row = Text("Yang dilihat siswa", "What the student sees"), review.row
    if isinstance(record := row.record, Note):
        shown = Pane(title, list(_note(record)))
    else:
        shown = Pane(title, list(_item(row, record)), record.stem, record.images)
    return shown, Pane(Text("Sumber", "Source"), list(_source(review)))


def _note(note: Note) -> Iterator[Card]:
    yield replace(wording.note_card(note, with_example=True), footnote="")
    if note.cue:
        yield Card(Text("Pemantik", "Cue"), note.cue)


def _item(row: Row, item: Item) -> Iterator[Card]:
    """The key comes next to the options, though a student gets it last."""
    options = [lettered(at, option) for at, option in enumerate(item.options)]
    how = "" if isinstance(item.key, int) else item.answer_key.HOW_TO_ANSWER
    yield Card(_UNTITLED, "\n".join(options), how)
    if row.lacks_key:
        letter = Text("Tekan huruf kuncinya.", "Press its letter.")
        yield Card(_NO_KEY, str(letter if options else Text("Tekan Enter.", "Press Enter.")))
    else:
        key = wording.key_card(item)
        others = item.accept and f"{Text('Juga benar', 'Also right')}: {'; '.join(item.accept)}"
        yield Card(_PROPOSED if row.has_proposed_key else key.title, key.text, others or "")
    if item.hint:
        yield Card(Text("Petunjuk", "Hint"), item.hint)
    lines = (lettered(at, line) for at in range(len(options)) if (line := item.feedback_on(at)))
    if feedback := "\n".join(lines):
        yield Card(Text("Jika salah memilih", "After a wrong choice"), feedback)
    steps = (f"{n}. {step.ask} ({step.answer})" for n, step in enumerate(item.steps, start=1))
    if item.steps:
        yield Card(Text("Langkah demi langkah", "Step by step"), "\n".join(steps))


def _source(review: Review) -> Iterator[Card]:
    row = review.row
    record, origin = row.record, row.origin
    if row.warnings:
        yield Card(Text("Peringatan", "Warning"), "\n".join(f"- {text}" for text in row.warnings))
    if origin:
        yield Card(_BY_A_MODEL, ", ".join(origin.parts), origin.model)
    elif isinstance(record, Item) and record.draft:
        yield Card(_BY_A_MODEL, str(Text("petunjuk", "the hint")))
    if origin and origin.sentence:
        yield Card(Text("Kalimat dasarnya", "The sentence that it rests on"), origin.sentence)
    note = review.note_of(record) if isinstance(record, Item) else None
    if note:
        card = wording.note_card(note, origin.sentence if origin else "")
        yield replace(card, footnote=_named(note.source))
    elif source := _named(origin.earlier if origin else record.source):
        yield Card(Text("Asal", "From"), str(source))
    if not row.is_starters:
        yield _excerpt(row, is_quoted=not note)
    if isinstance(record, Item) and record.reasoning:
        yield Card(
            Text("Tujuan soal (hanya untuk guru)", "Purpose (for teachers)"), record.reasoning
        )


def _named(source: str) -> str | Text:
    return _STARTER if source in (MODEL_WRITTEN, APPROVED) else source


def _excerpt(row: Row, *, is_quoted: bool) -> Card:
    """The file's own words. Beside a note, its place in the file is enough."""
    picture = str(Text("[gambar]", "[picture]"))
    lines = (printable(TOKEN.sub(picture, line[:_LONGEST_LINE])) for line in row.place.excerpt)
    title = replace(row.place, file=str(Text("Di berkas", "In the file"))).text
    return Card(title, "\n".join(filter(None, lines)) if is_quoted else "")
