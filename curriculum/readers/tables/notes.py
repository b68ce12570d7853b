"""A note's JSON record, or its row in Pandu's own workbook, as a raw note."""

from collections.abc import Iterable, Iterator

from curriculum.problems import Place
from curriculum.readers.fields import field_of, is_dash, squeezed
from curriculum.readers.raw import Field, RawNote
from curriculum.readers.tables.table import Table

_OWN_NAMES = {
    **dict.fromkeys(("title", "judul"), Field.TITLE),
    **dict.fromkeys(("text", "teks", "isi"), Field.TEXT),
    **dict.fromkeys(("terms", "istilah"), Field.TERMS),
    **dict.fromkeys(("cue", "pemantik"), Field.CUE),
    **dict.fromkeys(("example", "contoh"), Field.EXAMPLE),
}


def note_in(cells: Iterable[tuple[str, str]], place: Place) -> RawNote:
    """Each cell comes with its header. Those that share one are joined, a line each."""
    note = RawNote(place)
    for header, cell in cells:
        if cell and not is_dash(cell) and (field := note_field(header)):
            note.details[field] = f"{note.details.get(field, '')}\n{cell}".strip()
    return note


def notes_in(table: Table) -> Iterator[RawNote]:
    """The rows under the one that heads a column of titles, or else all but the first."""
    starts = (at for at, row in enumerate(table.rows) if Field.TITLE in map(note_field, row.cells))
    start = next(starts, 0)
    for row in table.rows[start + 1 :]:
        yield note_in(zip(table.rows[start].cells, row.cells, strict=False), table.place(row))


def note_field(header: str) -> Field | None:
    return _OWN_NAMES.get(squeezed(header)) or field_of(header)
