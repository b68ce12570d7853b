"""The parts of a question or a note that a teacher can rewrite in the review."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from curriculum.items.answers import OneOption
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.readers.keys import letter_of, readings
from curriculum.readers.limits import MAX_CHARACTERS
from curriculum.readers.lists import split_list
from curriculum.readers.raw import Reading
from curriculum.readers.validation.tidy import TOO_LONG, printable
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from tutor_app.authoring.review.rows import Row

KEY = Text("Kunci", "Key")
_EMPTY = Text("Bagian ini tidak boleh kosong.", "This part cannot be empty.")
_TWICE = Text("Pilihan lain sudah berbunyi begitu.", "Another option already says that.")
_MISFIT = Text(
    "Kunci dan soalnya tidak cocok. Tulis kunci seperti A, atau A, C, atau 1-C, 2-A.",
    "The key does not fit the question. Write a key like A, or A, C, or 1-C, 2-A.",
)


@dataclass(frozen=True, slots=True)
class Part:
    name: Text
    text: str
    change: Callable[[str], Row]
    may_be_empty: bool = False

    def rewritten(self, typed: str) -> Row:
        if len(text := printable(typed)) > MAX_CHARACTERS:
            raise Refusal(TOO_LONG)
        if not (text or self.may_be_empty):
            raise Refusal(_EMPTY)
        try:
            return self.change(text)
        except ValueError:
            raise Refusal(_MISFIT) from None


def parts(row: Row) -> list[Part]:
    def field(name: str, title: Text, *, may_be_empty: bool = True) -> Part:
        def change(text: str) -> Row:
            fields: dict[str, Any] = {name: one_line(text) if name == "title" else text}
            return replace(row, record=replace(row.record, **fields))

        return Part(title, getattr(row.record, name), change, may_be_empty)

    if isinstance(item := row.record, Note):
        return [
            field("title", Text("Judul", "Title"), may_be_empty=False),
            field("text", Text("Teks", "Text"), may_be_empty=False),
            field("cue", Text("Pemantik", "Cue")),
            field("example", Text("Contoh", "Example")),
        ]
    return [
        field("stem", Text("Soal", "Question"), may_be_empty=False),
        *_options(row, item),
        Part(KEY, "" if row.lacks_key else _key_text(item), partial(_with_key, row, item)),
        field("hint", Text("Petunjuk", "Hint")),
        field("explanation", Text("Pembahasan", "Explanation")),
        *_feedback(row, item),
        *_steps(row, item),
        *([_other_answers(row, item)] if isinstance(item.key, str) else []),
    ]


def _options(row: Row, item: Item) -> Iterator[Part]:
    def change(at: int, text: str) -> Row:
        old, new = item.options[at], one_line(text)
        if new != old and new in item.options:
            raise Refusal(_TWICE)
        options = (*item.options[:at], new, *item.options[at + 1 :])
        # Feedback hangs on an option's text.
        feedback = (*item.feedback, (new, item.feedback_on(at))) if item.feedback_on(at) else None
        changed = replace(item, options=options, feedback=feedback or item.feedback)
        return replace(row, record=changed)

    for at, option in enumerate(item.options):
        name = Text(f"Pilihan {letter_of(at)}", f"Option {letter_of(at)}")
        yield Part(name, option, partial(change, at))


def _feedback(row: Row, item: Item) -> Iterator[Part]:
    def change(option: str, text: str) -> Row:
        lines = dict(item.feedback) | {option: text}
        return replace(row, record=replace(item, feedback=tuple(p for p in lines.items() if p[1])))

    for at, option in enumerate(item.options):
        if at != item.key or row.lacks_key or item.feedback_on(at):
            name = Text(f"Umpan balik {letter_of(at)}", f"Feedback {letter_of(at)}")
            yield Part(name, item.feedback_on(at), partial(change, option), may_be_empty=True)


def _steps(row: Row, item: Item) -> Iterator[Part]:
    def change(at: int, name: str, text: str) -> Row:
        step = replace(item.steps[at], **{name: one_line(text)})
        steps = (*item.steps[:at], step, *item.steps[at + 1 :])
        return replace(row, record=replace(item, steps=steps))

    for at, step in enumerate(item.steps):
        name = Text(f"Langkah {at + 1}", f"Step {at + 1}")
        yield Part(name, step.ask, partial(change, at, "ask"))
        name = Text(f"Jawaban langkah {at + 1}", f"Answer to step {at + 1}")
        yield Part(name, step.answer, partial(change, at, "answer"))


def _other_answers(row: Row, item: Item) -> Part:
    def change(text: str) -> Row:
        return replace(row, record=replace(item, accept=split_list(text)))

    name = Text("Jawaban lain (pisahkan dengan ;)", "Other answers (with ; between)")
    return Part(name, "; ".join(item.accept), change, may_be_empty=True)


def _key_text(item: Item) -> str:
    """A letter alone is quicker to change than a letter with its option."""
    return letter_of(item.key) if isinstance(item.key, int) else item.correct_answer


def _with_key(row: Row, item: Item, text: str) -> Row:
    if isinstance(item.key, str):
        return row.keyed(one_line(text))
    if isinstance(item.answer_key, OneOption):
        found = readings(text, list(item.options))
        # She was shown a letter, and `2` may be an option's text as well as a position.
        index = found.get(Reading.LETTER, found.get(Reading.TEXT))
        if index is None:
            raise Refusal(_MISFIT)
        return row.keyed(index)
    return replace(row, record=replace(item, key=item.answer_key.read(text, item.options)))
