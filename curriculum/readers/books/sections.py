"""Where each paragraph stands: in which chapter, and under which headings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curriculum.readers.books.headings import BookChapter, Heading, Part, Plan
from curriculum.readers.books.names import Role, chapter_opening, names_a_topic, role_of, title_of
from curriculum.readers.books.paragraph import (
    Omission,
    Omitted,
    Paragraph,
    ends_sentence,
    numbering,
    opens_list,
)

_WITH_PARTS = (Omission.EXERCISE, Omission.BACK, Omission.FRONT)
"""What stands under their smaller headings is left out too. Others end at any heading."""
_VERSE = 20
"""So many words with no full stop are a song or a poem, whose title names nothing after it."""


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


class _Outline:
    """The headings that are open at some point in a chapter."""

    def __init__(self) -> None:
        self.open: _Open = []
        self._before: _Open | None = None
        """What was open before the last heading, as long as that may prove to be a poem's title."""
        self._verse = 0
        self._numbering = ""
        """The last heading's, until a list under it is numbered in the same way."""

    def enter(self, heading: Heading, role: Role | Omission) -> None:
        self._numbering = numbering(heading.text)
        plain = role is Role.TOPIC and not (heading.level or self._numbering)
        earlier = self.open if self._before is None else self._before
        self._before, self._verse = earlier if plain else None, 0
        self.open = _with(self.open, heading, role)

    def follow(self, paragraph: Paragraph) -> None:
        text, kind = paragraph.text, numbering(paragraph.text)
        if kind and kind == self._numbering:
            self._numbering = ""
            if kind != "bullet" and not opens_list(
                text
            ):  # The heading's sibling, run into its text.
                self.open = self.open[:-1]
        if kind or ends_sentence(text) or text.endswith(":"):
            self._before = None
        self._verse += paragraph.words
        if self._before is not None and self._verse >= _VERSE and ". " not in text:
            self.open, self._before = self._before, None

    def section(self, chapter: BookChapter) -> Section:
        titles = (title_of(h.text) for h, role in self.open if names_a_topic(h.text, role))
        return Section(chapter, tuple(t for t in titles if t and t != chapter.title))


def placed_paragraphs(parts: Iterable[Part], plan: Plan, omitted: Omitted) -> Iterator[Placed]:
    chapter, outline = plan.opening, _Outline()
    for at, part in enumerate(parts):
        roles = [role for _, role in outline.open]
        if at in plan.chapters:
            chapter, outline = plan.chapters[at], _Outline()
        elif chapter is None:
            omitted.add(Omission.FRONT, part.text)
        elif isinstance(part, Heading):
            if at not in plan.titles and not chapter_opening(part.text):
                role = role_of(part.text)
                is_feature = role is Role.TOPIC and part.text in plan.features
                outline.enter(part, Role.LESSON if is_feature else role)
        elif reason := next((role for role in roles if isinstance(role, Omission)), None):
            omitted.add(reason, part.text)
        else:
            outline.follow(part)
            yield Placed(part, outline.section(chapter), roles[-1:] == [Role.ACTIVITY])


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
    both_numbered = numbering(inner.text) and numbering(outer.text)
    if its_role is Role.ACTIVITY or (role is Role.SUMMARY and not both_numbered):
        return False
    if role is Role.ACTIVITY:  # However large its heading, the topic goes on after it.
        return True
    if outer.rank != inner.rank:
        return outer.rank < inner.rank
    return numbering(outer.text) not in ("", numbering(inner.text))
