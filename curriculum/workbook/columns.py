"""The columns of Pandu's own workbook, each with the advice that its guide sheet gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import MAX_OPTIONS
from curriculum.readers.fields import ANSWER_KINDS, stated_kind
from curriculum.readers.keys import letter_of, readings
from curriculum.readers.lists import kept_whole
from curriculum.readers.tables.own_workbook import NOTE_SHEET, PICTURE_SHEET
from curriculum.text.language import Text


@dataclass(frozen=True, slots=True)
class Column[T]:
    header: Text
    width: int
    value: Callable[[T], str]
    advice: Text | None = None


def _option_column(index: int) -> Column[Item]:
    return Column(
        Text(letter_of(index), letter_of(index)),
        20,
        lambda item: item.options[index] if index < len(item.options) else "",
        Text(
            "Dua sampai lima pilihan, tanpa hurufnya. Kosongkan semua untuk soal isian singkat.",
            "Two to five options, without their letters. Leave all empty for a short answer.",
        ),
    )


def _key(item: Item) -> str:
    """The letter alone, unless it is also another option's text, as with blood groups."""
    if not isinstance(item.key, int):
        return item.correct_answer
    letter = letter_of(item.key)
    plain = set(readings(letter, list(item.options)).values()) == {item.key}
    return letter if plain else item.correct_answer


KEY: Column[Item] = Column(
    Text("Kunci", "Correct Answer"),
    10,
    _key,
    Text(
        "Huruf pilihan yang benar, atau jawaban soal isian singkat.",
        "The right option's letter, or the short answer.",
    ),
)


DRAFT: Column[Item] = Column(
    Text("Draft", "Draft"),
    10,
    lambda item: "draft" if item.draft else "",
    Text(
        "“draft” berarti petunjuk ditulis model dan belum dipakai. Baca dan perbaiki petunjuknya, "
        "lalu kosongkan sel ini (atau ketik “ok”) untuk menerimanya.",
        "“draft” means that a model wrote the hint and it is not used yet. Read and mend the "
        "hint, then clear this cell (or type “ok”) to accept it.",
    ),
)


IMAGES: Column[Item] = Column(
    Text("Gambar", "Images"),
    12,
    lambda item: "",
    Text(
        f"Tempel gambar di baris soalnya, atau tulis nama berkas gambar yang ada di folder yang "
        f"sama. Nama seperti gambar-1 menunjuk ke lembar {PICTURE_SHEET}.",
        f"Paste a picture on its question's row, or name a picture file in the same folder. "
        f"A name like gambar-1 points to the sheet {PICTURE_SHEET}.",
    ),
)


_COLUMNS: tuple[Column[Item], ...] = (
    Column(
        Text("Mapel", "Topic"),
        12,
        lambda item: item.topic,
        Text("Mata pelajaran, misalnya fisika.", "The subject, such as fisika."),
    ),
    Column(Text("Kelas", "Class"), 7, lambda item: item.grade, Text("10 atau X.", "10 or X.")),
    Column(
        Text("Bab", "Chapter"),
        8,
        lambda item: item.chapter,
        Text(
            "Nomor bab, boleh dengan judulnya: 5, atau 5: Teks laporan.",
            "Its number, with its title if you wish: 5, or 5: Reports.",
        ),
    ),
    Column(
        Text("Soal", "Question"),
        55,
        lambda item: item.stem,
        Text(
            "Satu soal per baris. Tekan Alt+Enter untuk berganti baris di dalam sel.",
            "One question a row. Press Alt+Enter for a new line within the cell.",
        ),
    ),
    *map(_option_column, range(MAX_OPTIONS)),
    KEY,
    Column(
        Text("Petunjuk", "Hint"),
        45,
        lambda item: item.hint,
        Text(
            "Menuntun siswa tanpa menyebut jawabannya. Boleh kosong.",
            "Leads the student without telling the answer. May be empty.",
        ),
    ),
    DRAFT,
    Column(
        Text("Pembahasan", "Explanation"),
        45,
        lambda item: item.explanation,
        Text("Dibaca siswa setelah menjawab.", "Students read it after answering."),
    ),
    Column(
        Text("Catatan Guru", "Reasoning"),
        45,
        lambda item: item.reasoning,
        Text("Tidak pernah dilihat siswa.", "Students never see it."),
    ),
    IMAGES,
    Column(
        Text("Sumber", "Source"),
        24,
        lambda item: item.source,
        Text("Asal soal. Boleh kosong.", "Where the question is from. May be empty."),
    ),
    Column(
        Text("Keluarga", "Family"),
        24,
        lambda item: item.family,
        Text(
            "Sama untuk variasi dari satu soal. Boleh kosong.",
            "The same for variants of one question. May be empty.",
        ),
    ),
    Column(
        Text("Id", "Id"),
        20,
        lambda item: item.id,
        Text(
            "Jangan diubah: riwayat siswa melekat padanya. Kosongkan untuk soal baru.",
            "Do not change it: students' history hangs on it. Leave it empty for a new question.",
        ),
    ),
)


_UNREVIEWED = Text("Belum Diperiksa", "Unreviewed")
_UNREVIEWED_ADVICE = Text(
    "Selama terisi, baris ini tidak sampai ke siswa. Periksa, lalu kosongkan untuk menerimanya.",
    "While it is filled, students do not get this row. Check the row, then clear it to accept it.",
)


def _kind(item: Item, *, lacks_key: bool) -> str:
    """A row with neither options nor a key would be taken for an essay."""
    kind = "short" if lacks_key and not (item.options or item.kind) else stated_kind(item)
    return str(Text(ANSWER_KINDS[kind], kind)) if kind else ""


def _accept(item: Item) -> str:
    return "\n".join(map(kept_whole, item.accept))


def _feedback_column(index: int) -> Column[Item]:
    return Column(
        Text(f"Umpan Balik {letter_of(index)}", f"Feedback {letter_of(index)}"),
        30,
        lambda item: item.feedback_on(index) if index < len(item.options) else "",
        Text(
            "Satu kalimat untuk siswa yang keliru pada pilihan itu, tanpa menyebut jawabannya.",
            "One line for a student who gets that option wrong, without telling the answer.",
        ),
    )


def _step_columns(index: int) -> tuple[Column[Item], Column[Item]]:
    number, at = index + 1, slice(index, index + 1)
    advice = Text(
        "Pertanyaan kecil menuju jawaban, dengan jawaban singkatnya. Boleh kosong.",
        "A small question on the way to the answer, with its short answer. May be empty.",
    )
    ask = Text(f"Langkah {number}", f"Step {number}")
    answer = Text(f"Jawaban Langkah {number}", f"Answer to Step {number}")
    return (
        Column(ask, 30, lambda item: "".join(step.ask for step in item.steps[at]), advice),
        Column(answer, 20, lambda item: "".join(step.answer for step in item.steps[at]), advice),
    )


def item_columns(
    steps: int, lacks_key: Callable[[Item], bool], options: int = MAX_OPTIONS
) -> list[Column[Item]]:
    """Scripts may count columns, so new ones go at the end."""
    kinds = Text(
        "Kosong untuk satu jawaban benar. Lainnya: beberapa (kunci A, C), pernyataan (kunci B, S, "
        "B), menjodohkan (baris bernomor di soal, kunci 1-C, 2-A), atau uraian (contoh jawaban).",
        "Empty for one right answer. Otherwise several (key A, C), statements (key T, F, T), "
        "matching (numbered lines in the question, key 1-C, 2-A), or open (a sample answer).",
    )
    accept = Text(
        "Jawaban isian lain yang juga benar, satu per baris atau dipisah titik koma (;), bukan "
        'koma. Jawaban yang memuat titik koma ditulis dalam tanda kutip: "2; 3".',
        "Other right short answers, one to a line or parted by semicolons (;), not commas. Put "
        'an answer that holds a semicolon in double quotes: "2; 3".',
    )
    note = Text(
        f"Id atau judul materi yang mendasari soal, dari lembar {NOTE_SHEET}. Boleh kosong.",
        f"The Id or title of its note, from the sheet {NOTE_SHEET}. May be empty.",
    )
    # An essay keeps its placeholder, since an empty cell would say that it needs no sample.
    key = replace(KEY, value=lambda item: "" if lacks_key(item) and not item.kind else _key(item))
    keyed = *map(_option_column, range(MAX_OPTIONS, options)), key
    return [
        *(one for column in _COLUMNS for one in (keyed if column is KEY else [column])),
        Column(Text("Ragam", "Kind"), 14, lambda i: _kind(i, lacks_key=lacks_key(i)), kinds),
        Column(Text("Jawaban Lain", "Accept"), 20, _accept, accept),
        Column(Text("Id Materi", "Note"), 24, lambda item: item.note, note),
        *map(_feedback_column, range(options)),
        *(column for index in range(steps) for column in _step_columns(index)),
        Column(_UNREVIEWED, 16, lambda item: "ya" if item.unreviewed else "", _UNREVIEWED_ADVICE),
    ]


def _terms(note: Note) -> str:
    """On one line, the quotes of two terms could be read as a pair."""
    between = "\n" if any('"' in term for term in note.terms) else "; "
    return between.join(map(kept_whole, note.terms))


_NOTE_TEXT = Text(
    f"Di lembar {NOTE_SHEET}: satu konsep per baris, dalam 25 sampai 200 kata.",
    f"On the sheet {NOTE_SHEET}: one concept a row, in 25 to 200 words.",
)
_NOTE_EXTRAS = Text(
    "Kata yang dicari siswa (pisahkan dengan ;), pertanyaan penuntun, dan contoh. Boleh kosong.",
    "Words that students search for (parted by ;), a guiding question, an example. May be empty.",
)
NOTE_COLUMNS: list[Column[Note]] = [
    Column(Text("Mapel", "Topic"), 12, lambda note: note.topic),
    Column(Text("Kelas", "Class"), 7, lambda note: note.grade),
    Column(Text("Bab", "Chapter"), 8, lambda note: note.chapter),
    Column(Text("Judul", "Title"), 28, lambda note: note.title, _NOTE_TEXT),
    Column(Text("Teks", "Text"), 80, lambda note: note.text, _NOTE_TEXT),
    Column(Text("Istilah", "Terms"), 30, _terms, _NOTE_EXTRAS),
    Column(Text("Pemantik", "Cue"), 35, lambda note: note.cue, _NOTE_EXTRAS),
    Column(Text("Contoh", "Example"), 50, lambda note: note.example, _NOTE_EXTRAS),
    Column(Text("Sumber", "Source"), 24, lambda note: note.source),
    Column(Text("Id", "Id"), 24, lambda note: note.id),
    Column(_UNREVIEWED, 16, lambda note: "ya" if note.unreviewed else ""),
]
