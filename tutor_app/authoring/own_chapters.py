"""Keeping a teacher's chapter apart from the starter's chapter of the same number.

A chapter is kept apart by giving it a title when the pack is built. The title is part of the
`Chapter` field, so the pack needs no new format, and a laptop of any release shows two chapters.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.items.chapter import Chapter, number_and_title, titled
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.building import last_chapters
from curriculum.packs.teacher import Teacher
from curriculum.starter import APPROVED, MODEL_WRITTEN
from curriculum.text.language import Text
from tutor_app.store.chapters import full_name, natural_order, starter_title

_UNTITLED = "Dari guru"
"""In one language only, since students' quiz results are filed under it."""


@dataclass(frozen=True, slots=True)
class Clash:
    """The teacher has filed something under a number that the starter uses too."""

    chapter: Chapter
    title: str
    """What hers is called while it is apart."""
    joins: bool = False
    is_settled: bool = False
    """The pack's last version had it so."""

    @property
    def destination(self) -> Chapter:
        own = self.chapter._replace(number=titled(self.chapter.number, self.title))
        return self.chapter if self.joins else own

    @property
    def text(self) -> Text:
        name = full_name(self.destination)
        if self.joins:
            return Text(f"Digabung ke bab bawaan: {name}", f"Joined to the starter's: {name}")
        return Text(f"Terpisah dari bab bawaan: {name}", f"Apart from the starter's: {name}")

    def choosing(self, *, joins: bool | None) -> Self:
        return self if joins is None else replace(self, joins=joins)


def clashes(bank: Bank, teacher: Teacher, id_: str, out: Path) -> list[Clash]:
    """Each stays where the pack's last version had it, since mastery is filed by chapter."""
    records: list[Item | Note] = [*bank.items, *bank.notes]
    chapters = {Chapter.of(record) for record in records if is_teachers(record)}
    if not (shared := sorted(filter(starter_title, chapters), key=natural_order)):
        return []
    last = last_chapters(teacher, id_, out)
    other_packs = {one for lineage in teacher.lineages.values() for one in lineage.chapters or ()}
    return [_clash(chapter, chapters, last, other_packs) for chapter in shared]


def refile(bank: Bank, settled: Iterable[Clash]) -> None:
    """Ids stay as they are, and with them each student's attempts."""
    numbers = {clash.chapter: clash.destination.number for clash in settled}
    bank.entries = [Entry(_refiled(e.item, numbers), e.place) for e in bank.entries]
    bank.note_entries = [NoteEntry(_refiled(e.note, numbers), e.place) for e in bank.note_entries]


def is_teachers(record: Item | Note) -> bool:
    """The starter's own records, corrected or not, belong in its chapters."""
    return record.source not in (MODEL_WRITTEN, APPROVED)


def _clash(
    chapter: Chapter, in_bank: set[Chapter], last: set[Chapter] | None, elsewhere: set[Chapter]
) -> Clash:
    if last and (title := _only_title(chapter, last - in_bank)):
        return Clash(chapter, title, is_settled=True)
    title = _only_title(chapter, in_bank) or _only_title(chapter, elsewhere) or _UNTITLED
    # A pack from before the choice existed always joined.
    joins = last is None or chapter in last
    clash = Clash(chapter, title, joins)
    return replace(clash, is_settled=last is None or clash.destination in last)


def _only_title(chapter: Chapter, among: Iterable[Chapter]) -> str:
    """That of the one titled chapter with this subject, class and number."""
    titles = set()
    for other in among:
        number, title = number_and_title(other.number)
        if title and other._replace(number=number) == chapter:
            titles.add(title)
    return titles.pop() if len(titles) == 1 else ""


def _refiled[T: (Item, Note)](record: T, numbers: Mapping[Chapter, str]) -> T:
    number = numbers.get(Chapter.of(record))
    return replace(record, chapter=number) if number and is_teachers(record) else record
