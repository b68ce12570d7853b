"""Going through a review's rows: accepting, changing and rejecting them.

Every way here looks up the row in view when it is taken, since keys may be pressed ahead.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import LETTERS
from curriculum.problems import Refusal
from curriculum.readers.limits import MAX_CHARACTERS
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.authoring.review.editing import KEY, Part, parts
from tutor_app.authoring.review.numbers import numbers_of
from tutor_app.authoring.review.rows import Review, Row, Verdict
from tutor_app.store.chapters import full_name, name_as_filed
from tutor_app.ui.teacher.review_panes import panes
from tutor_app.ui.teacher.steps import confirming
from tutor_app.ui.views import Blank, Choice, Comparison, Done, Menu, View, Way, Writing

REVIEW = Text("Tinjau soal dan materi", "Review questions and notes")
_VERDICTS = {
    Verdict.WAITING: Text("belum ditinjau", "not reviewed"),
    Verdict.ACCEPTED: Text("√ diterima", "√ accepted"),
    Verdict.REJECTED: Text("× ditolak", "× rejected"),
}
_ALL_DONE = Text(
    "Semua sudah ditinjau. Tekan Esc untuk melanjutkan.", "All is reviewed. Press Esc to go on."
)
_HAS_A_KEY = Text(
    "Huruf hanya untuk soal pilihan ganda tanpa kunci. Tekan U untuk mengubah.",
    "Letters are for a multiple-choice question without a key. Press U to edit.",
)


def in_view(review: Review, title: str, more: Mapping[str, Choice], leave: Way) -> Comparison:
    """`more` is what only this kind of review can do, by its key."""
    row = review.row
    accept = Text("Isi kunci", "Give the key") if row.lacks_key else Text("Terima", "Accept")
    keyed = {
        "enter": Choice(accept, partial(_accept, review)),
        "u": Choice(Text("Ubah", "Edit"), partial(_which_part, review)),
        "t": Choice(Text("Tolak", "Reject"), partial(_decide, review, Verdict.REJECTED)),
        "left": Choice(Text("Mundur", "Back"), partial(_step, review, -1)),
        "right": Choice(Text("Lanjut", "Next"), partial(_step, review, 1)),
        "s": Choice(Text("Terima sisa bab", "Accept chapter's rest"), partial(_rest, review)),
        "l": Choice(Text("Daftar", "List"), partial(_list, review)),
        **more,
        **{letter: Choice("", partial(_give_key, review, at)) for at, letter in enumerate(LETTERS)},
        "ctrl+o": Choice("", partial(_open_pictures, review)),
    }
    done, total = len(review.rows) - review.count(Verdict.WAITING), len(review.rows)
    heading = Text(f"Ditinjau {done}/{total} · {title}", f"Reviewed {done}/{total} · {title}")
    name = _names(review)[review.at]
    lead = " · ".join(filter(None, (name, _standing(row), chapter_of(row))))
    return Comparison(heading, lead, (), panes=panes(review), keyed=keyed, leave=leave)


def _names(review: Review) -> dict[int, str]:
    kinds: dict[type[Item | Note], Text] = {
        Item: Text("Soal", "Question"),
        Note: Text("Materi", "Note"),
    }
    return {
        at: f"{name} {number}"
        for kind, name in kinds.items()
        for number, at in numbers_of(review.rows, kind).items()
    }


def _standing(row: Row) -> str:
    if row.verdict is Verdict.WAITING and row.lacks_key:
        return str(Text("tanpa kunci", "no key"))
    if row.verdict is Verdict.WAITING and row.is_draft:
        return str(Text("draf", "draft"))
    if row.verdict is Verdict.REJECTED and row.remainder:
        return str(Text("× tambahan AI ditolak", "× AI's part rejected"))
    return str(_VERDICTS[row.verdict])


def chapter_of(row: Row) -> str:
    """A teacher's own chapter does not take the title of the starter's."""
    if not any(chapter := Chapter.of(row.record)):
        return ""
    return full_name(chapter) if row.is_starters else name_as_filed(chapter)


def _accept(review: Review) -> View:
    if review.row.lacks_key:
        return _writing(review, next(part for part in parts(review.row) if part.name is KEY))
    return _decide(review, Verdict.ACCEPTED)


def _decide(review: Review, verdict: Verdict) -> Done:
    review.decide(verdict, [review.at])
    return _gone_on(review, f"{_names(review)[review.at]}: {_standing(review.row)}.")


def _gone_on(review: Review, told: str | Text) -> Done:
    return Done(told if review.go_on() else f"{told} {_ALL_DONE}")


def _give_key(review: Review, index: int) -> Done:
    """A question that has just been read and keyed is accepted, unless a model wrote some of it."""
    row, letter = review.row, LETTERS[index].upper()
    if not (row.lacks_key or row.has_proposed_key) or not isinstance(row.item.key, int):
        raise Refusal(_HAS_A_KEY)
    if index >= len(row.item.options):
        raise Refusal(
            Text(f"Soal ini tidak punya pilihan {letter}.", f"It has no option {letter}.")
        )
    told = f"{_names(review)[review.at]}: {KEY} {letter}."
    if (keyed := row.keyed(index)).is_draft:
        review.change({review.at: keyed})
        return Done(told)
    review.change({review.at: replace(keyed, verdict=Verdict.ACCEPTED)})
    return _gone_on(review, told)


def _step(review: Review, step: int) -> Done:
    return _show(review, (review.at + step) % len(review.rows))


def _show(review: Review, at: int) -> Done:
    review.at = at
    return Done()


def _list(review: Review) -> Menu:
    names, choices = _names(review), []
    for at, row in enumerate(review.rows):
        text = row.record.title if isinstance(row.record, Note) else row.record.stem
        note = "! " * bool(row.warnings) + _standing(row)
        choices.append(Choice(f"{names[at]}. {text[:200]}", partial(_show, review, at), note))
    lead = Text("Tanda ! berarti ada peringatan.", "A ! means that it has a warning.")
    return Menu(REVIEW, lead, choices, review.at, passing=True)


def _which_part(review: Review) -> Menu:
    choices = [
        Choice(part.name, partial(_writing, review, part), _beginning(part.text))
        for part in parts(review.row)
    ]
    lead = Text("Bagian mana yang diubah?", "Which part do you want to change?")
    return Menu(REVIEW, lead, choices, passing=True)


def _beginning(text: str, room: int = 38) -> str:
    line = one_line(text)
    return line if len(line) <= room else f"{line[: room - 1]}…"


def _writing(review: Review, part: Part) -> Writing:
    def submit(typed: str) -> Way:
        review.change({review.at: part.rewritten(typed)})
        review.check()
        return partial(Done, Text("Perubahan tersimpan.", "The change is saved."))

    record, name = review.row.record, _names(review)[review.at]
    context = record.title if isinstance(record, Note) else record.question
    blank = Blank(part.name, MAX_CHARACTERS, part.text)
    return Writing(REVIEW, Text(name, name), [blank], submit, context=context)


def _rest(review: Review) -> Menu:
    rest, fellows = review.rest_of_chapter(), [review.rows[at] for at in review.fellows()]
    rejected = sum(row.verdict is Verdict.REJECTED for row in fellows)
    held = sum(row.verdict is Verdict.WAITING for row in fellows) - len(rest)
    alone = Text(
        f"{held} yang kuncinya belum pasti atau ada peringatannya perlu dilihat satu per satu.",
        f"Those with a warning or an unsure key need a look each: {held}.",
    )
    if not rest:
        raise Refusal(alone if held else Text("Bab ini tidak bersisa.", "None of it is left."))
    what = (
        Text("materi", "notes")
        if isinstance(review.row.record, Note)
        else Text("soal", "questions")
    )
    read = len(fellows) - len(rest) - held
    question = Text(
        f"{chapter_of(review.row)}\nDari {read} {what.id} yang sudah ditinjau, {rejected} ditolak. "
        f"Terima {len(rest)} sisanya tanpa dibaca?\n{alone.id * bool(held)}".strip(),
        f"{chapter_of(review.row)}\nOf {read} {what.en} reviewed, you rejected {rejected}. "
        f"Accept the other {len(rest)} unread?\n{alone.en * bool(held)}".strip(),
    )

    def accept() -> Done:
        review.decide(Verdict.ACCEPTED, rest)
        told = Text(f"{len(rest)} {what.id} diterima.", f"Accepted {len(rest)} {what.en}.")
        return _gone_on(review, told)

    return confirming(REVIEW, question, Text("Ya, terima sisanya", "Yes, accept the rest"), accept)


def _open_pictures(review: Review) -> Done:
    # The first screen has no time to load Pillow.
    from tutor_app.ui.pictures import open_in_viewer

    open_in_viewer(record.images if isinstance(record := review.row.record, Item) else ())
    return Done()
