"""From a textbook or a teaching module to a workbook of notes."""

from functools import partial
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.packs.manifest import LONGEST_LABEL
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.store.copying import Stage
from tutor_app.ui.teacher.banks import new_workbook
from tutor_app.ui.teacher.drafts import DRAFTS, drafting
from tutor_app.ui.teacher.importing import NO_SUBJECT, as_spelt_before, reviewing, to_pack
from tutor_app.ui.teacher.menu_state import changing_menu_state
from tutor_app.ui.teacher.picker import Picker
from tutor_app.ui.teacher.review_file import CHAPTER_LABELS
from tutor_app.ui.teacher.steps import FINISH, OPEN, opener, page, working
from tutor_app.ui.views import Blank, Choice, Form, Menu, Way

BOOK = Text("Ubah buku menjadi materi", "Turn a book into notes")
# The last three cannot be read. They are shown so that picking one says how to convert it.
_SUFFIXES = (".pdf", ".docx", ".md", ".markdown", ".txt", ".doc", ".rtf", ".odt")
_WHICH = Text(
    "Pilih buku atau modul ajar: PDF, Word, Markdown, atau teks.",
    "Choose a book or a teaching module: PDF, Word, Markdown or text.",
)
_WHERE = Text(
    "Isilah, agar siswa dapat menemukan materinya. Nomor bab diambil dari buku; tulis hanya jika "
    "berkas ini tidak menyebutnya.",
    "Fill this in, so that students can find the notes. Chapter numbers are taken from the book; "
    "write one only if this file gives none.",
)
_BLANKS = (
    *(Blank(label, LONGEST_LABEL) for label in CHAPTER_LABELS[:2]),
    Blank(Text("Bab (boleh kosong)", "Chapter (may be empty)"), LONGEST_LABEL),
)
_PATIENCE = Text("Buku yang tebal memerlukan beberapa menit.", "A thick book takes a few minutes.")
_STOPPED = Text("Dihentikan. Tidak ada yang disimpan.", "Stopped. Nothing was saved.")


def books() -> Menu:
    return Picker(BOOK, _WHICH, _filing, _SUFFIXES).places()


def _filing(path: Path) -> Form:
    def submit(*values: str) -> Way:
        if not (filing := Chapter(*map(one_line, values))).topic:
            raise Refusal(NO_SUBJECT)
        return partial(working, BOOK, _PATIENCE, partial(_read, path, filing), _STOPPED)

    return Form(BOOK, _WHERE, _BLANKS, submit)


def _read(path: Path, filing: Chapter, stage: Stage) -> Menu:
    # The first screen has no time to load these.
    from curriculum.readers.books import Book
    from curriculum.workbook import write_workbook
    from tutor_app.authoring.book_wording import READING, account

    book = Book(path, *as_spelt_before(filing))
    notes = list(book.notes(partial(stage, READING)))
    write_workbook([], out := new_workbook(path, f"{path.stem}-materi"), notes)
    with changing_menu_state() as menu_state:
        menu_state.remember(out)
    lead = Text(
        f"{len(notes)} materi disimpan di {out.name}.", f"Notes saved in {out.name}: {len(notes)}."
    )
    draft = Choice(DRAFTS, partial(drafting, out))
    return page(
        BOOK,
        lead,
        account(book),
        Choice(Text("Tinjau materinya", "Review the notes"), partial(reviewing, out, draft)),
        draft,
        to_pack(out),
        opener(OPEN, out),
        FINISH,
    )
