"""How chapters are named and ordered on screens and in reports."""

import re
from collections.abc import Iterable

from curriculum.items.chapter import Chapter as Chapter
from curriculum.items.subjects import subject_name
from curriculum.problems import Refusal
from curriculum.starter.shipped import chapter_title
from curriculum.text.language import Text


def subject(chapter: Chapter) -> str:
    topic = subject_name(chapter.topic)
    return topic[:1].upper() + topic[1:] or str(Text("Lain-lain", "Other"))


def chapter_name(chapter: Chapter) -> str:
    _, grade, number = chapter
    parts = [
        grade and str(Text(f"Kelas {grade}", f"Class {grade}")),
        number and str(Text(f"Bab {number}", f"Chapter {number}")),
    ]
    place = ", ".join(filter(None, parts)) or str(Text("Semua soal", "All questions"))
    title = chapter_title(subject_name(chapter.topic), grade, number)
    return f"{place}: {title}" if title else place


def full_name(chapter: Chapter) -> str:
    return f"{subject(chapter)}, {chapter_name(chapter)}"


def natural_order(chapter: Chapter) -> list[str]:
    """Class 7 comes before class 10."""
    parts = subject_name(chapter.topic), chapter.grade, chapter.number
    return [re.sub(r"\d+", lambda number: number[0].zfill(8), part.casefold()) for part in parts]


def chapter_named(name: str, chapters: Iterable[Chapter]) -> Chapter:
    """A name is `topic/class/chapter`, whose parts may hold slashes. Of two, the later is meant."""
    from rapidfuzz import process

    known = {"/".join(chapter).casefold(): chapter for chapter in chapters}
    unspaced = {_unspaced(spelling): chapter for spelling, chapter in known.items()}
    wanted = _unspaced(name)
    if chapter := known.get(name.casefold()) or unspaced.get(wanted):
        return chapter
    near = ", ".join(found for found, _, _ in process.extract(wanted, list(known), limit=3))
    raise Refusal(
        Text(
            f"Tidak ada bab {name}. Tulis mapel/kelas/bab, misalnya: {near}",
            f"There is no chapter {name}. Write subject/class/chapter, such as: {near}",
        )
    )


def _unspaced(name: str) -> str:
    return "/".join(part.strip() for part in name.casefold().split("/"))
