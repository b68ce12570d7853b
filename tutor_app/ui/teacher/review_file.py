"""What only the review of a file has: its keys in one go, and chapters for a range of it."""

from functools import partial
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.packs.manifest import LONGEST_LABEL
from curriculum.problems import Refusal
from curriculum.readers.fields import plain_chapter, plain_grade
from curriculum.readers.limits import MAX_CHARACTERS
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.authoring.review.files import FileReview
from tutor_app.authoring.review.keys import choices_in, with_keys
from tutor_app.authoring.review.numbers import numbers_of, places_in
from tutor_app.store.copying import Stage
from tutor_app.ui.teacher.banks import review_of
from tutor_app.ui.teacher.menu_state import changing_menu_state
from tutor_app.ui.teacher.review_rows import REVIEW, chapter_of, in_view
from tutor_app.ui.teacher.steps import WAIT
from tutor_app.ui.views import Blank, Choice, Comparison, Done, Form, Job, Way, Writing

CHAPTER_LABELS = (
    Text("Mapel (misalnya IPA)", "Subject (such as IPA)"),
    Text("Kelas (misalnya 7)", "Class (such as 7)"),
    Text("Bab (misalnya 2)", "Chapter (such as 2)"),
)
_HOW_TO_TYPE_KEYS = Text(
    "Berurutan:    ABCAB DDCBA\nBernomor:     1.A 2.B 3.C\nSebagian:     11-15 ABCAB\n"
    "Belum tahu:   AB?AB\n\nDaftar kunci boleh juga ditempel dari Word.",
    "In order:     ABCAB DDCBA\nNumbered:     1.A 2.B 3.C\nSome:         11-15 ABCAB\n"
    "Not known:    AB?AB\n\nYou can also paste a list of keys from Word.",
)
_WHICH_CHAPTER = Text(
    "Nomor mana masuk ke bab apa? Isian yang kosong tidak mengubah apa pun.",
    "Which numbers go in which chapter? A blank left empty changes nothing.",
)


def file_review(path: Path, leave: Way) -> Job:
    def open_(_: Stage) -> Way:
        with changing_menu_state() as menu_state:
            review = review_of(path, menu_state.source(path).filing)
            menu_state.remember(path)
        review.check()
        return partial(_in_view, review, leave)

    return Job(REVIEW, WAIT, open_)


def _in_view(review: FileReview, leave: Way) -> Comparison:
    more = {"p": Choice(Text("Atur bab", "Set chapters"), partial(_filing, review))}
    if choices_in(review.rows):
        more["k"] = Choice(Text("Ketik semua kunci", "Type all keys"), partial(_keys, review))
    return in_view(review, review.path.name, more, leave)


def _keys(review: FileReview) -> Writing:
    def submit(typed: str) -> Way:
        rows = with_keys(typed, review.rows)
        was = [(review.rows[at], row) for at, row in rows.items()]
        changed = sum(not old.lacks_key and old.item.key != new.item.key for old, new in was)
        review.change(rows)
        review.check()
        left = sum(row.lacks_key for row in review.rows)
        told = Text(
            f"{len(rows)} kunci disimpan, {changed} di antaranya mengganti kunci lama. "
            f"{left} soal belum punya kunci.",
            f"Keys saved: {len(rows)}, of which {changed} replaced another. Without a key: {left}.",
        )
        return partial(Done, told)

    rows = [review.rows[at] for at in choices_in(review.rows)]
    total, lacking = len(rows), sum(row.lacks_key for row in rows)
    lead = Text(
        f"Ada {total} soal pilihan ganda; {lacking} belum punya kunci. Ketik kuncinya:",
        f"Multiple-choice questions: {total}. Without a key: {lacking}. Type the keys:",
    )
    blank = Blank(Text("Kunci", "Keys"), MAX_CHARACTERS)
    return Writing(REVIEW, lead, [blank], submit, context=str(_HOW_TO_TYPE_KEYS))


def _filing(review: FileReview) -> Form:
    """It offers the rows from the one in view to the last, so she can work down a paper."""
    numbers = numbers_of(review.rows, type(review.row.record))

    def submit(typed: str, *parts: str) -> Way:
        places, (topic, grade, number) = places_in(typed, numbers), map(one_line, parts)
        if not any(chapter := Chapter(topic, plain_grade(grade), plain_chapter(number))):
            raise Refusal(Text("Tulis babnya dahulu.", "Write the chapter first."))
        review.refile(places, chapter)
        return partial(Done, f"{one_line(typed)}: {chapter_of(review.rows[places[0]])}")

    here = next(number for number, at in numbers.items() if at == review.at)
    label = Text("Nomor (misalnya 1-10)", "Numbers (such as 1-10)")
    now = zip(CHAPTER_LABELS, Chapter.of(review.row.record), strict=True)
    blanks = [Blank(name, max(LONGEST_LABEL, len(value)), value) for name, value in now]
    span = Blank(label, LONGEST_LABEL, f"{here}-{max(numbers)}")
    return Form(REVIEW, _WHICH_CHAPTER, [span, *blanks], submit)
