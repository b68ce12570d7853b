"""From a model's answer to an unreviewed item, through the checks that need nothing else."""

import re
from dataclasses import dataclass, replace
from typing import Any

from curriculum.checks.leak import leaks_key
from curriculum.checks.pictures import mentions_picture
from curriculum.items.bank import Entry
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import LETTERS, MAX_OPTIONS, split_question
from curriculum.items.shuffle import may_shuffle
from curriculum.prompts.reply import sentences
from curriculum.text.terminal import one_line
from curriculum.text.words import fold
from tutor_app.authoring.assistant.orders import Order
from tutor_app.authoring.assistant.origin import HELP, KEY, QUESTION, Origin
from tutor_app.authoring.assistant.reasons import Dropped, Reason
from tutor_app.authoring.assistant.replies import Answer, Completed, Declined, Written

_FEWEST_OPTIONS = 3
_FEWEST_WORDS = 5
"""Of a quotation that is only part of a sentence."""
_LETTER = re.compile(r"\(?([a-e])(?:[.)](?:\s+(.*))?)?", re.IGNORECASE | re.DOTALL)
_UNSEEN_TEXT = re.compile(
    r"\b(?:menurut|berdasarkan|sesuai)\s+(?:materi|teks|bacaan|catatan)(?:\s*[,?]|\s+itu\b)"
    r"|\b(?:materi|teks|bacaan|catatan|paragraf)\s+di\s*atas\b",
    re.IGNORECASE,
)
_QUOTES_A_TEXT = re.compile(r"[\n'\"‘“]")


@dataclass(frozen=True, slots=True)
class Draft:
    order: Order
    item: Item
    leaking_feedback: int
    """Lines that were taken out. The item is sound without them."""

    @property
    def entry(self) -> Entry:
        return Entry(self.item, self.order.place)


def draft_of(order: Order, answer: Answer | None, model: str) -> Draft:
    """Raises `Dropped`."""
    note = order.task.note
    match answer:
        case Written() if note:
            item, origin = _written(answer, note), Origin((QUESTION,))
        case Completed() if order.item:
            item, origin = _completed(answer, order.item, note, lacks_key=order.lacks_key)
        case _:
            raise Dropped(Reason.DECLINED if isinstance(answer, Declined) else Reason.NO_REPLY)
    sentence = _sentence_in(note, answer.sentence) if note and item.note else ""
    hers = order.item
    if not (hers and hers.hint) and leaks_key(item.hint, item):
        raise Dropped(Reason.LEAK)
    lines = item.feedback
    if not (hers and hers.feedback):
        lines = tuple(line for line in lines if not leaks_key(line[1], item))
    source = replace(origin, model=model, sentence=sentence).source
    checked = replace(item, feedback=lines, source=source, unreviewed=True)
    return Draft(order, checked, len(item.feedback) - len(lines))


def option_named(response: str, options: tuple[str, ...]) -> int | None:
    """By its letter, its text, or both if they agree."""
    texts = [_words(option) for option in options]
    if found := _LETTER.fullmatch(response):
        index = LETTERS.index(found[1].lower())
        if index < len(options) and (not found[2] or _words(found[2]) == texts[index]):
            return index
    return options.index(response) if response in options else None


def _written(answer: Written, note: Note) -> Item:
    """The key comes first for now. The pipeline gives it its place."""
    wrong = answer.distractors
    options = _without_letters(
        [one_line(text) for text in (answer.right, *(d.text for d in wrong))]
    )
    parts = answer.stem, answer.hint, answer.explanation, answer.purpose, *options
    is_whole = all(parts) and all(one.misconception and one.feedback for one in wrong)
    is_sound = _FEWEST_OPTIONS <= len(set(options)) == len(options) <= MAX_OPTIONS
    if not (is_whole and is_sound) or split_question(answer.stem)[1]:
        raise Dropped(Reason.MALFORMED)
    pairs = list(zip(options[1:], wrong, strict=True))
    item = Item(
        stem=answer.stem,
        options=options,
        key=0,
        topic=note.topic,
        grade=note.grade,
        chapter=note.chapter,
        hint=answer.hint,
        explanation=answer.explanation,
        reasoning="\n".join([answer.purpose, *(f"“{o}”: {d.misconception}" for o, d in pairs)]),
        feedback=tuple((option, one.feedback) for option, one in pairs),
        note=note.id,
    )
    needs_its_note = _UNSEEN_TEXT.search(item.stem) and not _QUOTES_A_TEXT.search(item.stem)
    if needs_its_note or mentions_picture(item) or not may_shuffle(item):
        raise Dropped(Reason.NOT_ALONE)
    return item


def _without_letters(options: list[str]) -> tuple[str, ...]:
    """Only if each has a letter of its own, since `B. J. Habibie` is an answer."""
    lettered = [found for found in map(_LETTER.fullmatch, options) if found and found[2]]
    has_letters = len({found[1].lower() for found in lettered}) == len(options)
    return tuple(found[2] for found in lettered) if has_letters else tuple(options)


def _completed(
    answer: Completed, item: Item, note: Note | None, *, lacks_key: bool
) -> tuple[Item, Origin]:
    """Only empty fields are filled."""
    key = _proposed(answer.key, item.options) if lacks_key else item.key
    if key is None or not (answer.hint and answer.explanation):
        raise Dropped(Reason.MALFORMED)
    lines = {option_named(name, item.options): line for name, line in answer.feedback.items()}
    wrong = [at for at in range(len(item.options)) if isinstance(key, int) and at != key]
    offered: dict[str, Any] = {
        "hint": answer.hint,
        "feedback": tuple((item.options[at], lines[at]) for at in wrong if lines.get(at)),
        "explanation": answer.explanation,
        "reasoning": answer.purpose,
        "note": note.id if note and answer.sentence else "",
    }
    added = {field: value for field, value in offered.items() if value and not getattr(item, field)}
    if not (added or lacks_key):
        raise Dropped(Reason.MALFORMED)
    parts = [KEY] * lacks_key + [HELP[field] for field in added]
    return replace(item, key=key, **added), Origin(tuple(parts), earlier=item.source)


def _proposed(key: str, options: tuple[str, ...]) -> int | str | None:
    if options:
        return option_named(key, options)
    return one_line(key) if _words(key) else None


def _sentence_in(note: Note, quoted: str) -> str:
    """The note's own sentences that hold the quotation, whatever its capitals and punctuation."""
    own = [one_line(one) for one in (*sentences(note.text), *sentences(note.example))]
    words, wanted = [_words(one) for one in own], _words(quoted)
    start = "".join(words).find(wanted) if wanted else -1
    if start < 0 or (wanted.count(" ") < 2 * _FEWEST_WORDS and wanted not in words):
        raise Dropped(Reason.NO_SENTENCE)
    held, at = [], 0
    for sentence, its_words in zip(own, words, strict=True):
        if at < start + len(wanted) and start < at + len(its_words):
            held.append(sentence)
        at += len(its_words)
    return " ".join(held)


def _words(text: str) -> str:
    """Each between spaces of its own, so that a search matches only whole words."""
    return "".join(f" {word} " for word in re.findall(r"\w+", fold(text)))
