"""How chapters are named and ordered on screens and in reports."""

import re
from collections.abc import Iterable

from curriculum.items.chapter import Chapter as Chapter
from curriculum.items.chapter import number_and_title
from curriculum.items.subjects import subject_name
from curriculum.problems import Refusal
from curriculum.starter.shipped import chapter_title
from curriculum.text.language import Text


def subject(chapter: Chapter) -> str:
    topic = subject_name(chapter.topic)
    return topic[:1].upper() + topic[1:] or str(Text("Lain-lain", "Other"))


def starter_title(chapter: Chapter) -> str:
    """Empty unless it is one of the starter's chapters."""
    return chapter_title(subject_name(chapter.topic), chapter.grade, chapter.number)


def chapter_name(chapter: Chapter) -> str:
    place, title = _place(chapter), starter_title(chapter)
    return f"{place}: {title}" if title else place


def name_as_filed(chapter: Chapter) -> str:
    """For a chapter of a teacher's file, which may share only its number with the starter's."""
    return f"{subject(chapter)}, {_place(chapter)}"


def _place(chapter: Chapter) -> str:
    grade, number = chapter.grade, re.sub(r"(?i)^(?:bab|chapter) +", "", chapter.number)
    parts = [
        grade and str(Text(f"Kelas {grade}", f"Class {grade}")),
        number and str(Text(f"Bab {number}", f"Chapter {number}")),
    ]
    return ", ".join(filter(None, parts)) or str(Text("Semua soal", "All questions"))


def full_name(chapter: Chapter) -> str:
    return f"{subject(chapter)}, {chapter_name(chapter)}"


def natural_order(chapter: Chapter) -> list[str]:
    """Class 7 comes before class 10."""
    parts = subject_name(chapter.topic), chapter.grade, chapter.number
    return [re.sub(r"\d+", lambda number: number[0].zfill(8), part.casefold()) for part in parts]


def exact_name(chapter: Chapter) -> str:
    """What `chapter_named` takes for no other. The starter's chapters end in a colon."""
    return "/".join(chapter) + (":" if starter_title(chapter) else "")


def chapter_named(name: str, chapters: Iterable[Chapter]) -> Chapter:
    """A name is `topic/class/chapter`, whose parts may hold slashes. Of two, the later is meant.

    A titled chapter may be named by its number alone, and then goes before the starter's.
    """
    from rapidfuzz import process

    exact = {exact_name(chapter).casefold(): chapter for chapter in chapters}
    by_number = {
        "/".join((*chapter[:2], number_and_title(chapter.number)[0])).casefold(): chapter
        for chapter in sorted(exact.values(), key=lambda chapter: not starter_title(chapter))
    }
    known = by_number | exact
    unspaced = {_unspaced(spelling): chapter for spelling, chapter in known.items()}
    wanted = _unspaced(name)
    if chapter := known.get(name.casefold()) or unspaced.get(wanted):
        return chapter
    near = ", ".join(found for found, _, _ in process.extract(wanted, list(by_number), limit=3))
    raise Refusal(
        Text(
            f"Tidak ada bab {name}. Tulis mapel/kelas/bab, misalnya: {near}",
            f"There is no chapter {name}. Write subject/class/chapter, such as: {near}",
        )
    )


def _unspaced(name: str) -> str:
    """With the subject under its usual name."""
    topic, *rest = (part.strip() for part in name.split("/"))
    return "/".join((subject_name(topic), *rest)).casefold()
