"""Which items are trained on and which are held out, with no relatives across the line."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from scipy.cluster.hierarchy import DisjointSet

from curriculum.checks.similar import similar_groups
from curriculum.items.item import Item

_FAMILY_WORTH = 5
_FAMILY_FLOOR = 10
"""Variants that each generator keeps, however few written items stand beside them."""


@dataclass(frozen=True, slots=True)
class Split:
    train: list[Item]
    watched: list[Item]
    """Held out, and measured during training to choose the best step."""
    reserved: list[Item]
    """Held out, and seen by nothing until the exported model is judged."""
    capped: list[Item]
    """Variants on neither side, because generators would have outweighed the rest."""


def split_items(
    items: Sequence[Item],
    *,
    share: float,
    max_family: float,
    max_generated: float,
    seed: int,
    whole_notes: bool = False,
) -> Split:
    """Hold out about `share` of each subject, in whole groups of related items.

    With `whole_notes`, the items that rest on one note are related too.
    """
    random = Random(seed)
    by_subject = defaultdict[str, list[list[Item]]](list)
    for group in _related(items, whole_notes):
        by_subject[group[0].topic.casefold()].append(random.sample(group, len(group)))

    train, watched, reserved, owed = list[Item](), list[Item](), list[Item](), 0.0
    for _, groups in sorted(by_subject.items()):
        random.shuffle(groups)
        # What rounding leaves over passes on, so that many small subjects still give their share.
        wanted = share * sum(map(len, groups)) + owed
        for group in groups:
            is_held = len(group) <= wanted + max(0.5, wanted / 4)
            (min(watched, reserved, key=_variety) if is_held else train).extend(group)
            wanted -= len(group) if is_held else 0
        owed = wanted if abs(wanted) < 1 else 0.0

    sides = (_cap_families(side, max_family, max_generated) for side in (train, watched, reserved))
    kept, capped = zip(*sides, strict=True)
    return Split(kept[0], kept[1], kept[2], capped=[item for side in capped for item in side])


def _variety(items: list[Item]) -> int:
    """A generator's variants count as a few items, however many there are."""
    return sum(
        min(size, _FAMILY_WORTH) for size in Counter(i.family or i.id for i in items).values()
    )


def _related(items: Sequence[Item], whole_notes: bool) -> list[list[Item]]:
    """Near-duplicates and the variants of one generator, joined through any chain of them."""
    families, notes = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for index, item in enumerate(items):
        if item.family:
            families[item.family].append(index)
        if item.note and whole_notes:
            notes[item.note].append(index)
    sets = DisjointSet(range(len(items)))
    for first, *others in (*similar_groups(items), *families.values(), *notes.values()):
        for other in others:
            sets.merge(first, other)
    return [[items[index] for index in group] for group in sorted(map(sorted, sets.subsets()))]


def _cap_families(items: list[Item], each: float, together: float) -> tuple[list[Item], list[Item]]:
    sizes = Counter(item.family for item in items if item.family)
    others = len(items) - sizes.total()

    def generated(cap: int) -> int:
        return sum(min(size, cap) for size in sizes.values())

    largest = max(sizes.values(), default=0)
    while largest > _FAMILY_FLOOR and generated(largest) > together * (others + generated(largest)):
        largest -= 1
    # With very few generators no cap can hold, and cutting would only lose items.
    fitting = (cap for cap in range(largest, 0, -1) if cap <= each * (others + generated(cap)))
    cap = next(fitting, largest)
    kept, capped, seen = list[Item](), list[Item](), Counter[str]()
    for item in items:
        seen[item.family] += 1
        (capped if item.family and seen[item.family] > cap else kept).append(item)
    return kept, capped
