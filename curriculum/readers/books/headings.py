"""Which paragraphs are headings, and which of those open the book's chapters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from rapidfuzz.fuzz import ratio
from rapidfuzz.utils import default_process

from curriculum.checks.teaching import FEWEST_WORDS
from curriculum.readers.books import names
from curriculum.readers.books.hyphens import unwrapped
from curriculum.readers.books.names import Role, chapter_opening, role_of, title_of, unlabelled
from curriculum.readers.books.paragraph import (
    LABEL,
    Omission,
    Omitted,
    Paragraph,
    ends_sentence,
    numbering,
)
from curriculum.readers.fields import plain_chapter

_LARGER = 1.12
_LONGEST_HEADING = 22
_OFTEN = 4
_LONGEST_JOINED = 20_000
"""Characters. Text with no full stop must not be gathered without end."""


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int
    size: float
    page: int

    @property
    def rank(self) -> tuple[int, float]:
        """The lower, the more prominent."""
        return (self.level, 0) if self.level else (99, -round(self.size, 1))


type Part = Heading | Paragraph


@dataclass(frozen=True, slots=True)
class BookChapter:
    number: str
    """Empty in a book that has no chapters."""
    title: str

    @property
    def name(self) -> str:
        return ": ".join(filter(None, [self.number and f"Bab {self.number}", self.title]))


@dataclass(slots=True)
class _Stretch:
    """A heading, and how much prose there is before the next."""

    at: int
    heading: Heading
    words: int = 0


@dataclass(slots=True)
class Plan:
    chapters: dict[int, BookChapter] = field(default_factory=dict)
    """By the place, among the book's parts, of the heading that opens each."""
    titles: set[int] = field(default_factory=set)
    """The places of the headings that only spell out a chapter's title."""
    features: set[str] = field(default_factory=set)
    """Headings that return all through the book, such as `Tahukah Kamu?`, and so name no topic."""
    opening: BookChapter | None = None
    """What comes before the first chapter, unless that is front matter."""


def parts_of(paragraphs: Iterable[Paragraph], omitted: Omitted) -> Iterator[Part]:
    above = Paragraph("")
    for paragraph, following in pairwise(chain(_rejoined(paragraphs, omitted), [Paragraph("")])):
        if _is_heading(paragraph, following) and not _ends_a_list(paragraph, above):
            yield Heading(paragraph.text, paragraph.level, paragraph.size, paragraph.page)
            above = Paragraph("")
        else:
            yield (above := paragraph)


def _ends_a_list(paragraph: Paragraph, above: Paragraph) -> bool:
    """The last of a list's short items has prose after it, as a heading has."""
    alike = (paragraph.bold, paragraph.size) == (above.bold, above.size) and not paragraph.level
    return alike and numbering(paragraph.text) == numbering(above.text) != ""


def _rejoined(paragraphs: Iterable[Paragraph], omitted: Omitted) -> Iterator[Paragraph]:
    """A sentence may go on after the page's end, a picture or a table."""
    held = None
    for paragraph in paragraphs:
        if paragraph.omission:
            omitted.add(paragraph.omission, paragraph.text)
        elif held and _goes_on(held, paragraph):
            text, size = unwrapped([held.text, paragraph.text]), min(held.size, paragraph.size)
            bold = held.bold and paragraph.bold
            held = replace(paragraph, text=text, page=held.page, size=size, bold=bold)
        elif paragraph.text:
            yield from [held] if held else []
            held = paragraph
    yield from [held] if held else []


def _goes_on(above: Paragraph, below: Paragraph) -> bool:
    if above.level or below.level or len(above.text) > _LONGEST_JOINED:
        return False
    if above.text.lower() in names.CHAPTER_WORDS:  # Its number is printed apart, and larger.
        return bool(chapter_opening(f"{above.text} {below.text}"))
    if ends_sentence(above.text) or above.text.endswith(":") or LABEL.match(below.text):
        return False
    if below.bold or not above.wraps:
        return False
    turned = below.page != above.last_page and abs(above.size - below.size) <= 0.1
    return below.text[:1].islower() or (turned and not above.bold)


def _is_heading(paragraph: Paragraph, following: Paragraph) -> bool:
    text = paragraph.text
    if paragraph.words > (2 if paragraph.level else 1) * _LONGEST_HEADING:
        return False
    if paragraph.level or (chapter_opening(text) and not text.endswith(".")):
        return True
    name = unlabelled(text)
    if sum(map(str.isalpha, name)) < 3 or name[0].islower() or any(sign in name for sign in "=“”"):
        return False
    if names.CREDIT.match(name):
        return False
    stressed = paragraph.bold or paragraph.size >= _LARGER
    if text.endswith((".", ",", ";", "!")):
        named = role_of(text) is not Role.TOPIC or names.is_capitalised(name)
        return stressed and named and paragraph.words <= 8
    if stressed:
        return not text.endswith(":") or paragraph.words <= 5
    return paragraph.words <= 10 and ":" not in name[:-1] and _reads_as_one(paragraph, following)


def _reads_as_one(paragraph: Paragraph, following: Paragraph) -> bool:
    """In the same type as the text around it, a heading shows only by its words and its place."""
    text, name = paragraph.text, unlabelled(paragraph.text)
    titled = names.is_capitalised(name)
    if name.isupper() or (titled and role_of(text) is not Role.TOPIC):
        return True
    leads = following.words >= 12 and not LABEL.match(following.text) and text[-1] not in ":?"
    return leads and (titled or (name != text and paragraph.words <= 6 and "," not in name))


def plan_of(parts: Iterable[Part], listed: list[names.Opening]) -> Plan:
    """`listed` holds the chapters that the table of contents names."""
    stretches = [_Stretch(-1, Heading("", 0, 0, 0))]
    for at, part in enumerate(parts):
        if isinstance(part, Heading):
            stretches.append(_Stretch(at, part))
        elif ends_sentence(part.text):
            stretches[-1].words += part.words
    plan = _named_chapters(stretches) or _listed_chapters(stretches, listed)
    plan = plan or _styled_chapters(stretches[1:]) or Plan()
    counts = Counter(s.heading.text for s in stretches if not LABEL.match(s.heading.text))
    plan.features = {text for text, count in counts.items() if count >= _OFTEN}
    first = min(plan.chapters, default=None)
    before = [stretch for stretch in stretches if first is None or stretch.at < first]
    teaching = sum(s.words for s in before if isinstance(role_of(s.heading.text), Role))
    # A file may begin in the middle of a chapter, or have its first title only as a picture.
    if first is None or teaching > 0.3 * sum(stretch.words for stretch in stretches):
        titles = (s.heading for s in before[1:8] if role_of(s.heading.text) is Role.TOPIC)
        title = min(titles, key=lambda heading: heading.rank, default=None)
        plan.opening = BookChapter("", title_of(title.text) if title else "")
    return plan


def _named_chapters(stretches: list[_Stretch]) -> Plan | None:
    """Those called `Bab 1` and so on. Contents, quoted laws and answer keys say so too."""
    by_word = defaultdict[str, list[tuple[int, names.Opening]]](list)
    for index, stretch in enumerate(stretches):
        if opening := chapter_opening(stretch.heading.text):
            by_word[opening.word].append((index, opening))
    for found in (by_word[word] for word in names.CHAPTER_WORDS if word in by_word):
        ends = [index for index, _ in found[1:]] + [len(stretches)]
        filled = [
            (index, opening)
            for (index, opening), end in zip(found, ends, strict=True)
            if sum(stretch.words for stretch in stretches[index:end]) >= FEWEST_WORDS
        ]
        headings = [stretches[index].heading for index, _ in filled]
        least = 0.75 * max((heading.size for heading in headings), default=0)
        prominent = [
            pair for pair, h in zip(filled, headings, strict=True) if h.level or h.size >= least
        ]
        plan = Plan()
        for index, opening in _longest_rising(prominent):
            spelt = [] if opening.title else _title_after(stretches[index : index + 5])
            title = opening.title or " ".join(stretch.heading.text for stretch in spelt)
            plan.chapters[stretches[index].at] = BookChapter(str(opening.number), title_of(title))
            plan.titles |= {stretch.at for stretch in spelt}
        if plan.chapters:
            return plan
    return None


def _longest_rising(found: list[tuple[int, names.Opening]]) -> list[tuple[int, names.Opening]]:
    ending_in: dict[int, list[tuple[int, names.Opening]]] = {}
    for index, opening in found:
        lower = (run for number, run in ending_in.items() if number < opening.number)
        run = [*max(lower, key=len, default=[]), (index, opening)]
        if len(run) > len(ending_in.get(opening.number, [])):
            ending_in[opening.number] = run
    return max(ending_in.values(), key=len, default=[])


def _title_after(stretches: list[_Stretch]) -> list[_Stretch]:
    """The headings in one style that follow a bare `Bab 1` at once."""
    title: list[_Stretch] = []
    for before, stretch in pairwise(stretches):
        heading = stretch.heading
        alike = not title or (heading.rank == before.heading.rank and heading.size >= _LARGER)
        if stretch.at != before.at + 1 or numbering(heading.text) or not alike:
            break
        if title and role_of(heading.text) is not Role.TOPIC:
            break
        title.append(stretch)
    return title


def _listed_chapters(stretches: list[_Stretch], listed: list[names.Opening]) -> Plan | None:
    """Where `Bab 1` is part of a picture, the contents still say roughly what its title is."""
    plan, last = Plan(), stretches[0]
    large = [
        s for s in stretches if s.heading.size >= _LARGER and role_of(s.heading.text) is Role.TOPIC
    ]
    for opening in listed:
        scored = [(_likeness(opening.title, s.heading.text), s) for s in large if s.at > last.at]
        # A title in the style of the one before may be worded more freely.
        near = [
            (n, s) for n, s in scored if n >= (65 if s.heading.rank == last.heading.rank else 90)
        ]
        if near:
            _, last = max(near, key=lambda pair: pair[0])
            plan.chapters[last.at] = BookChapter(str(opening.number), title_of(last.heading.text))
    return plan if len(plan.chapters) > 0.8 * len(listed) else None


def _likeness(listed: str, heading: str) -> float:
    """From 0 to 100. A long title wraps in the contents, and only its first row is known."""
    whole, start = (
        ratio(listed, text, processor=default_process) for text in (heading, heading[: len(listed)])
    )
    return max(whole, start - 1) if len(listed) > 30 else whole


def _styled_chapters(stretches: list[_Stretch]) -> Plan | None:
    """The most prominent headings of which there are several, unless they are a lesson's parts."""
    roles = [role_of(stretch.heading.text) for stretch in stretches]
    by_rank = defaultdict[tuple[int, float], list[Heading]](list)
    places: dict[int, int] = {}
    for index, stretch in enumerate(stretches):
        if roles[index] is Role.TOPIC and _has_prose(stretches, index):
            by_rank[stretch.heading.rank].append(stretch.heading)
            places[id(stretch.heading)] = stretch.at
    rank = min((rank for rank, found in by_rank.items() if len(found) > 1), default=None)
    if rank is None:
        return None
    found = by_rank[rank]
    peers = [stretch.heading.text for stretch in stretches if stretch.heading.rank <= rank]
    if any(role_of(text) is Omission.PLAN or text.startswith("B.") for text in peers):
        return None
    if any(names.LESSON_PLAN.match(stretch.heading.text) for stretch in stretches[:3]):
        return None
    numbered = [(h, _number(h)) for h in found if _number(h)]
    if len(numbered) > 1 and all(int(a) < int(b) for (_, a), (_, b) in pairwise(numbered)):
        chapters = numbered
    elif found[0].level or found[0].size >= 1.25:
        chapters = [(heading, str(number)) for number, heading in enumerate(found, start=1)]
    else:
        return None
    return Plan({places[id(h)]: BookChapter(number, _unnumbered(h)) for h, number in chapters})


def _has_prose(stretches: list[_Stretch], index: int) -> bool:
    words, rank = stretches[index].words, stretches[index].heading.rank
    for stretch in stretches[index + 1 : index + 20]:
        if stretch.heading.rank <= rank or role_of(stretch.heading.text) is Omission.FRONT:
            break
        words += stretch.words
    return words >= FEWEST_WORDS


def _number(heading: Heading) -> str:
    """Of `3 Gaya`, `3. Gaya` or `III. Gaya`."""
    first, _, rest = heading.text.partition(" ")
    number = plain_chapter(first.rstrip(".)"))
    return number if rest and number.isdecimal() and len(number) < 3 else ""


def _unnumbered(heading: Heading) -> str:
    return title_of(heading.text.partition(" ")[2] if _number(heading) else heading.text)
