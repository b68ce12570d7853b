"""What is said about a book that has been read, by the command and by the teacher's menu alike."""

from collections.abc import Iterator

from curriculum.readers.books import Book
from curriculum.text.language import Text

READING = Text("Membaca halaman", "Reading pages")


def notes_made(book: Book) -> Text:
    notes = book.chapters.total()
    return Text(f"{notes} materi dibuat.", f"Notes made: {notes}.")


def account(book: Book) -> Iterator[Text]:
    """Its chapters, and all that did not become a note."""
    for chapter, count in book.chapters.items():
        name = Text(chapter.name or "Tanpa bab", chapter.name or "No chapter")
        yield Text(f"{name.id} ({count} materi)", f"{name.en} (notes: {count})")
    if omitted := +book.omitted:
        yield Text("Tidak dijadikan materi:", "Left out:")
    for reason, words in omitted.most_common():
        yield Text(f"  {reason.value.id}: {words} kata", f"  {reason.value.en}: {words} words")
    yield from (problem.text for problem in book.problems)
