"""The notes and questions that a teacher can assign, and choosing among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.archive import read_archive
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.numbers import UP_TO
from curriculum.text.terminal import one_line
from tutor_app.library.skills import Skill, skill_of
from tutor_app.store.assignments import Activity
from tutor_app.store.chapters import natural_order
from tutor_app.store.packs import installed_packs

type Part = Item | Note

_USUAL_QUESTIONS = 10
_RANGE = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


def material(activity: Activity, packs: Iterable[Path] = ()) -> dict[Chapter, list[Part]]:
    """By chapter, from this computer's packs and from these files, which take their place."""
    held: dict[str, list[Part]] = {
        pack.id: [*pack.items, *pack.notes] for pack in installed_packs()
    }
    for archive in map(read_archive, packs):
        held[archive.manifest.release.id] = [*archive.items(), *archive.notes()]
    parts = {part.id: part for pack in held.values() for part in pack if _suits(part, activity)}
    chapters = defaultdict[Chapter, list[Part]](list)
    for part in _variants_last(parts.values()):
        chapters[Chapter.of(part)].append(part)
    return {chapter: chapters[chapter] for chapter in sorted(chapters, key=natural_order)}


def usual(parts: Sequence[Part]) -> list[Part]:
    """Every note, or ten questions spread over all of them."""
    skills = {skill_of(part) for part in parts if isinstance(part, Item)}
    if not skills:
        return list(parts)
    firsts = _variants_last(parts)[: max(len(skills), _USUAL_QUESTIONS)]
    count = min(len(firsts), _USUAL_QUESTIONS)
    return [firsts[at * len(firsts) // count] for at in range(count)]


def picked(parts: Sequence[Part], numbers: str) -> list[Part]:
    """By their numbers from 1, such as "1-5, 8", and in that order."""
    chosen: dict[int, None] = {}
    ranges = re.sub(f" ?{UP_TO} ?", "-", one_line(numbers))
    for written in re.findall(r"[^ ,;]+", re.sub(r"\b(?:dan|and)\b", ",", ranges)) or [""]:
        found = _RANGE.fullmatch(written)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= len(parts):
            raise Refusal(
                Text(
                    f'Nomor "{written[:20]}" tidak ada. Pilih dari 1 sampai {len(parts)}, '
                    "misalnya 1-5,8.",
                    f'There is no number "{written[:20]}". Choose from 1 to {len(parts)}, '
                    "such as 1-5,8.",
                )
            )
        chosen |= dict.fromkeys(range(first - 1, last))
    return [parts[at] for at in chosen]


def name_of(part: Part) -> str:
    """A question is named by its last line, since several may begin with the same passage."""
    return one_line(part.title if isinstance(part, Note) else part.stem.rpartition("\n")[2])


def _suits(part: Part, activity: Activity) -> bool:
    if isinstance(part, Note):
        return activity is Activity.READ
    return activity is Activity.PRACTICE or (activity is Activity.QUIZ and part.kind != "open")


def _variants_last(parts: Iterable[Part]) -> list[Part]:
    seen = Counter[Skill]()

    def turn(part: Part) -> int:
        if isinstance(part, Note):
            return 1
        seen[skill := skill_of(part)] += 1
        return seen[skill]

    return sorted(parts, key=turn)
