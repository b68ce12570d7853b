"""The skill that an item practises, and its entry in the index."""

from functools import lru_cache
from typing import NamedTuple

from curriculum.items.chapter import Chapter as Chapter
from curriculum.items.item import Item


class Skill(NamedTuple):
    """One written question, or all the variants of a generated one. It is what gets reviewed."""

    chapter: Chapter
    name: str


class Filing(NamedTuple):
    item_id: str
    revision: str
    skill: Skill


_shared_chapter = lru_cache(maxsize=4096)(Chapter)
"""Two chapters are slow to compare unless they are one object, which a school's report feels."""


def skill_of(item: Item) -> Skill:
    name = f"family:{item.family}" if item.family else f"item:{item.id}"
    return Skill(_shared_chapter(item.topic, item.grade, item.chapter), name)
