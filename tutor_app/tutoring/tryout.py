"""Which questions a try-out asks: each subject in turn, and within it each chapter in turn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from random import Random

from curriculum.items.chapter import Chapter
from tutor_app.library.skills import Skill

SIZES = (10, 20, 30, 40)
SECONDS_A_QUESTION = 120

type Subject = Mapping[Chapter, Sequence[Skill]]


def mixed(subjects: Sequence[Subject], size: int, random: Random) -> list[Skill]:
    """A subject or chapter that runs out leaves its turns to the others."""

    def shuffled[T](things: Iterable[T]) -> list[T]:
        return random.sample(listed := list(things), len(listed))

    drawn = [_in_turn(shuffled(map(shuffled, subject.values()))) for subject in subjects]
    return shuffled(islice(_in_turn(drawn), size))


def _in_turn(piles: Sequence[Iterable[Skill]]) -> Iterator[Skill]:
    return filter(None, chain.from_iterable(zip_longest(*piles)))
