"""Which question of a pack's last version a corrected one used to be.

An id that is derived from the text changes with every correction, and students' history hangs on
it. Handing it on is also a risk: old attempts are marked again by the new key. So a doubtful
likeness is no likeness.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, pairwise
from typing import NamedTuple, Self

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note

_ALIKE = 75
_REWORDED = 50
"""How alike two stems must be if their several options and their key are all the same."""
_SLIPS = 3
_CANDIDATES = 8
_COMPARED = 200
"""The most old questions that a new one is compared with, so that the work stays linear."""


class Trace(NamedTuple):
    """Enough of a question to know it again."""

    id: str
    stem: str
    options: Sequence[str]
    answer: str

    @classmethod
    def of(cls, item: Item) -> Self:
        return cls(
            item.id, _plain(item.stem), sorted(map(_plain, item.options)), _plain(item.answer)
        )


@dataclass(frozen=True, slots=True)
class Lineage:
    last: Sequence[Trace] = ()
    inherited: Mapping[str, str] = field(default_factory=dict)
    """The id that a wording derives, and the one that it was given, in any version so far."""
    chapters: Sequence[Chapter] | None = None
    """Those of the last version. None if the release that built it did not record them."""

    def after(self, items: Sequence[Item], notes: Sequence[Note] = ()) -> "Lineage":
        given = {own: item.id for item in items if (own := _derived(item)) != item.id}
        chapters = sorted({*map(Chapter.of, items), *map(Chapter.of, notes)})
        return Lineage([Trace.of(item) for item in items], {**self.inherited, **given}, chapters)

    def carry_ids(self, items: Sequence[Item]) -> list[Item]:
        """The items, each corrected one under its old id. An id that a file gave is left alone."""
        ids = [item.id for item in items]
        taken, known = set(ids), {trace.id for trace in self.last}
        strangers = {}
        for index, item in enumerate(items):
            if item.id in known or not _has_derived_id(item):
                continue
            if (old := self.inherited.get(item.id)) and old not in taken:
                ids[index] = old
                taken.add(old)
            else:
                strangers[index] = Trace.of(item)
        gone = [trace for trace in self.last if trace.id not in taken]
        for _, index, old in sorted(_likenesses(strangers, gone)):
            if index in strangers and old not in taken:
                ids[index] = old
                taken.add(old)
                del strangers[index]
        return [replace(item, id=id_) for item, id_ in zip(items, ids, strict=True)]


def _likenesses(
    new: Mapping[int, Trace], gone: Sequence[Trace]
) -> Iterator[tuple[float, int, str]]:
    """Each possible correction, scored so that the likeliest sorts first."""
    texts = [_whole(trace) for trace in gone]
    having = defaultdict[Hashable, list[int]](list)
    for place, trace in enumerate(gone if new else ()):
        for feature in _features(trace):
            having[feature].append(place)
    for index, trace in new.items():
        rarest_first = sorted((having.get(feature, ()) for feature in _features(trace)), key=len)
        related = {at: texts[at] for at in islice(chain.from_iterable(rarest_first), _COMPARED)}
        nearest = process.extract(
            _whole(trace), related, scorer=fuzz.ratio, limit=_CANDIDATES, score_cutoff=_REWORDED
        )
        for _, score, place in nearest:
            if _is_correction(gone[place], trace):
                yield -score, index, gone[place].id


def _features(trace: Trace) -> list[Hashable]:
    """What a correction may have left as it was, from the whole of a part down to a word."""
    numbers, options = tuple(_numbers(trace.stem)), tuple(trace.options)
    words = re.findall(r"\w+", trace.stem)
    wholes = [(numbers, options, trace.answer), (numbers, trace.answer), trace.stem, options]
    return list(dict.fromkeys([*wholes, numbers, trace.answer, *options, *pairwise(words), *words]))


def _is_correction(old: Trace, new: Trace) -> bool:
    same_answer = _is_retyped(old.answer, new.answer)
    kept = sum(any(_is_retyped(was, now) for now in new.options) for was in old.options)
    most_options = 2 * kept >= len(old.options)
    if _is_retyped(old.stem, new.stem):
        # Many questions share a stem like "Manakah yang benar?", and differ only in their options.
        return most_options
    telling_options = len(old.options) > 2 and list(old.options) == list(new.options)
    if not telling_options and _numbers(old.stem) != _numbers(new.stem):
        return False
    likeness = fuzz.ratio(old.stem, new.stem)
    if len(old.options) == 2:
        # True or false: half of all questions have the same answer.
        return same_answer and most_options and likeness >= 90
    return same_answer and most_options and likeness >= (_REWORDED if telling_options else _ALIKE)


def _is_retyped(old: str, new: str) -> bool:
    """The same but for a slip or two of the finger, in anything other than a number or a sign."""
    slips = min(_SLIPS, len(old) // 6)
    close = Levenshtein.distance(old, new, score_cutoff=slips) <= slips
    return close and _numbers(old) == _numbers(new)


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+|[+×÷<>−]|(?<= )[-x:/](?= )", text)


def _whole(trace: Trace) -> str:
    return " ".join([trace.stem, *trace.options])


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _has_derived_id(item: Item) -> bool:
    """An item that earlier releases read as a short answer keeps the id derived from that."""
    return item.id == _derived(item) or bool(item.kind and re.fullmatch("[0-9a-f]{16}", item.id))


def _derived(item: Item) -> str:
    return replace(item, id="").id
