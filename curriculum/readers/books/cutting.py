"""Cutting a book's passages into pieces of a note's length, each under its own title."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from curriculum.checks.teaching import FEWEST_WORDS, MOST_WORDS
from curriculum.readers.books.names import full_title, unlabelled
from curriculum.readers.books.paragraph import Omission, Omitted
from curriculum.readers.books.passages import Passage, passages_of
from curriculum.readers.books.sections import Placed, Section
from curriculum.readers.fields import squeezed

_REPEATED = 12
_ENOUGH, _PLENTY = 60, 140
"""A note with the first many words takes no passage that would bring it past the second."""


@dataclass(frozen=True, slots=True)
class Piece:
    section: Section
    sentences: Passage

    @property
    def title(self) -> str:
        titles = [title for title in (self.section.chapter.title, *self.section.titles) if title]
        return full_title(titles[-1], titles[-2]) if len(titles) > 1 else "".join(titles)

    @property
    def text(self) -> str:
        return "".join(("\n" if s.opens_line else " ") + s.text for s in self.sentences).strip()


def pieces_of(placed: Iterable[Placed], omitted: Omitted) -> Iterator[Piece]:
    pieces = (
        piece
        for _, chapter in groupby(placed, key=lambda one: one.section.chapter)
        for piece in _of_a_chapter(chapter, omitted)
    )
    for piece in _with_short_ones_pooled(pieces):
        if FEWEST_WORDS <= _words(piece.sentences) <= MOST_WORDS:
            yield piece
        else:
            omitted.add(Omission.SHORT, piece.text)


def _of_a_chapter(placed: Iterable[Placed], omitted: Omitted) -> Iterator[Piece]:
    seen = set[int]()
    for section, paragraphs in groupby(placed, key=lambda one: one.section):
        for sentences in _packed(_unseen(passages_of(paragraphs, omitted), seen, omitted)):
            yield Piece(section, _led(sentences))


def _unseen(passages: Iterable[Passage], seen: set[int], omitted: Omitted) -> Iterator[Passage]:
    """A language book prints a text, and then prints it again in order to take it apart."""
    for passage in passages:
        marks = [hash(squeezed(sentence.text)) for sentence in passage]
        again = sum(s.words for s, mark in zip(passage, marks, strict=True) if mark in seen)
        seen.update(marks)
        if again >= _REPEATED and 3 * again > 2 * _words(passage):
            omitted[Omission.SHORT] += _words(passage)
        else:
            yield passage


def _led(sentences: Passage) -> Passage:
    """A piece that begins inside a list says again what the list is of."""
    first = sentences[0]
    led = [replace(first, text=unlabelled(first.lead)), *sentences]
    return led if first.lead and _words(led) <= MOST_WORDS else sentences


def _words(passage: Passage) -> int:
    return sum(sentence.words for sentence in passage)


def _packed(passages: Iterable[Passage]) -> Iterator[Passage]:
    note: Passage = []
    for part in (part for passage in passages for part in _divided(passage)):
        held, more = _words(note), _words(part)
        full = held >= _ENOUGH and more >= FEWEST_WORDS and held + more > _PLENTY
        if held + more > MOST_WORDS and min(held, more) < FEWEST_WORDS:
            *done, note = _divided(note + part)
            yield from done
        elif full or held + more > MOST_WORDS:
            yield note
            note = part
        else:
            note = note + part
    yield from [note] if note else []


def _divided(passage: Passage) -> Iterator[Passage]:
    """A passage too long for a note, in like parts that end where a line or a sentence does."""
    left = _words(passage)
    while left > MOST_WORDS and len(passage) > 1:
        aim, costs, count = left / ceil(left / (MOST_WORDS - FEWEST_WORDS)), {}, 0
        for at, sentence in enumerate(passage[: MOST_WORDS + 1]):
            if at == 1 or 0 < count <= MOST_WORDS:
                before = passage[at - 1]
                awkward = before.leads_on or not before.is_whole or before.text.endswith("?")
                costs[at] = abs(count - aim) + 40 * (not sentence.opens_line) + 100 * awkward
                costs[at] += 500 * (min(count, left - count) < FEWEST_WORDS)
            count += sentence.words
        cut = min(costs, key=costs.__getitem__)
        part, passage = passage[:cut], passage[cut:]
        left -= _words(part)
        if not part[-1].is_whole:
            part[-1] = replace(part[-1], text=part[-1].text.rstrip(",;:") + ".")
        yield part
    yield passage


def _with_short_ones_pooled(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Neighbouring sections of a sentence each make one note, under the heading that they share."""
    for parent, group in groupby(pieces, key=_parent_if_short):
        if parent is None:
            yield from group
        else:
            yield from (Piece(parent, sentences) for sentences in _packed(map(_titled, group)))


def _parent_if_short(piece: Piece) -> Section | None:
    short = _words(piece.sentences) < FEWEST_WORDS
    return replace(piece.section, titles=piece.section.titles[:-1]) if short else None


def _titled(piece: Piece) -> Passage:
    first, *rest = piece.sentences
    title = "".join(piece.section.titles[-1:])
    named = title.casefold() in first.text.casefold()
    return [
        replace(first, text=first.text if named else f"{title}: {first.text}", opens_line=True),
        *rest,
    ]
