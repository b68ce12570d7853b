"""Where each paragraph stands: in which chapter, and under which headings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curriculum.readers.books.headings import BookChapter, Heading, Part, Plan
from curriculum.readers.books.names import Role, chapter_opening, role_of, title_of
from curriculum.readers.books.paragraph import Omission, Omitted, Paragraph, numbering

_WITH_PARTS = (Omission.EXERCISE, Omission.BACK, Omission.FRONT)
"""What stands under their smaller headings is left out too. Others end at any heading."""
_NAMING = (Role.TOPIC, Role.SUMMARY)


@dataclass(frozen=True, slots=True)
class Section:
    chapter: BookChapter
    titles: tuple[str, ...]
    """Of the headings above it that name a topic, the outermost first."""


@dataclass(frozen=True, slots=True)
class Placed:
    paragraph: Paragraph
    section: Section
    in_activity: bool


type _Open = list[tuple[Heading, Role | Omission]]


def placed_paragraphs(parts: Iterable[Part], plan: Plan, omitted: Omitted) -> Iterator[Placed]:
    chapter = plan.opening
    above: _Open = []
    for at, part in enumerate(parts):
        if at in plan.chapters:
            chapter, above = plan.chapters[at], []
        elif chapter is None:
            omitted.add(Omission.FRONT, part.text)
        elif isinstance(part, Heading):
            if at not in plan.titles and not chapter_opening(part.text):
                role = role_of(part.text)
                is_feature = role is Role.TOPIC and part.text in plan.features
                above = _with(above, part, Role.LESSON if is_feature else role)
        elif reason := next((role for _, role in above if isinstance(role, Omission)), None):
            omitted.add(reason, part.text)
        else:
            titles = (title_of(heading.text) for heading, role in above if role in _NAMING)
            section = Section(chapter, tuple(t for t in titles if t and t != chapter.title))
            yield Placed(part, section, bool(above) and above[-1][1] is Role.ACTIVITY)


def _with(above: _Open, heading: Heading, role: Role | Omission) -> _Open:
    """The headings that are open once this one is."""
    kept: _Open = []
    for outer, its_role in above:
        if not _holds(outer, its_role, heading, role):
            break
        kept.append((outer, its_role))
    return [*kept, (heading, role)]


def _holds(
    outer: Heading, its_role: Role | Omission, inner: Heading, role: Role | Omission
) -> bool:
    if isinstance(its_role, Omission):
        return its_role in _WITH_PARTS and outer.rank < inner.rank and role is not Role.LESSON
    if its_role is Role.ACTIVITY or (role is Role.SUMMARY and not numbering(inner.text)):
        return False
    if role is Role.ACTIVITY:  # However large its heading, the topic goes on after it.
        return True
    if outer.rank != inner.rank:
        return outer.rank < inner.rank
    return numbering(outer.text) not in ("", numbering(inner.text))
