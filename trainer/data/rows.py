"""Items as tokens, packed several to a row so that almost no work is spent on padding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import batched, takewhile

import numpy as np
from numpy.typing import NDArray

from curriculum.items.item import Item
from curriculum.prompts.format_1 import Vocabulary, reply_ids
from curriculum.prompts.formats import FORMATS, Request

SHARED = 0
"""The segment of a row's opening tokens, which all its items attend to."""

_POOL = 256
"""Items among which a row looks for a good fit. It keeps packing linear and the order random."""

type Arrays = dict[str, NDArray[np.int32]]


@dataclass(frozen=True, slots=True)
class Example:
    """The model reads the prompt, and is scored on the reply alone."""

    prompt: tuple[int, ...]
    reply: tuple[int, ...]

    @property
    def inputs(self) -> tuple[int, ...]:
        """The last token is predicted, but never read."""
        return self.prompt + self.reply[:-1]

    def __len__(self) -> int:
        return len(self.prompt) + len(self.reply) - 1


type Row = tuple[Example, ...]
type NoteOf = Callable[[Item], str]
"""The passage that goes with an item."""


def no_note(_: Item) -> str:
    return ""


def example_of(
    item: Item, vocabulary: Vocabulary, prompt_format: int = 1, note: str = ""
) -> Example:
    prompt = FORMATS[prompt_format].prompt_ids(vocabulary, Request(item.question, note))
    return Example(tuple(prompt), tuple(reply_ids(vocabulary, item.hint, item.correct_answer)))


@dataclass(frozen=True, slots=True)
class Layout:
    """The fixed shape of every row, so that the step compiles once."""

    length: int
    targets: int
    """Room for reply tokens. Logits are computed for these places only."""
    shared: tuple[int, ...] = ()
    """The opening that all prompts have in common, stored once a row."""

    @classmethod
    def fitting(cls, examples: Sequence[Example], length: int, window: int | None) -> "Layout":
        """Tunix's sliding window counts places in the row, not positions in the item.

        In a row longer than the window, late items would lose sight of a shared opening, so there
        each item carries its own.
        """
        columns = zip(*(example.prompt[:-1] for example in examples), strict=False)
        common = tuple(column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns))
        shared = common if window is None or length <= window else ()
        replies = [len(example.reply) for example in examples]
        density = sum(replies) / sum(len(example) - len(shared) for example in examples)
        wanted = max(*replies, 1.15 * density * (length - len(shared)))
        return cls(length, min(length, 16 * int(np.ceil(wanted / 16))), shared)

    def pack(self, examples: Sequence[Example]) -> list[Row]:
        rows = list[Row]()
        pool = list[Example]()
        for arrivals in batched(examples, _POOL // 2):
            pool += arrivals
            while len(pool) > _POOL // 2:
                rows.append(self._fill(pool))
        while pool:
            rows.append(self._fill(pool))
        return rows

    def arrays(self, row: Row) -> Arrays:
        """`targets[i]` follows `tokens[target_places[i]]`, where `target_weights[i]` is 1."""
        skip = len(self.shared)
        tokens, positions, segments = list(self.shared), list(range(skip)), [SHARED] * skip
        places, targets = list[int](), list[int]()
        for segment, example in enumerate(row, start=SHARED + 1):
            tokens += example.inputs[skip:]
            positions += range(skip, len(example))
            segments += [segment] * (len(example) - skip)
            places += range(len(tokens) - len(example.reply), len(tokens))
            targets += example.reply
        return {
            "tokens": _padded(tokens, self.length),
            "positions": _padded(positions, self.length),
            "segments": _padded(segments, self.length, fill=-1),
            "target_places": _padded(places, self.targets),
            "targets": _padded(targets, self.targets),
            "target_weights": _padded([1] * len(targets), self.targets),
        }

    def _fill(self, pool: list[Example]) -> Row:
        """Take a row's items out of the pool: the oldest first, and the best fits to close it."""
        costs = np.array([(len(e) - len(self.shared), len(e.reply)) for e in pool])
        room = np.array([self.length - len(self.shared), self.targets]) - costs[0]
        taken = [0]
        while True:
            fits = np.flatnonzero((costs <= room).all(axis=1))
            fits = fits[~np.isin(fits, taken)]
            if not len(fits):
                return tuple(pool.pop(index) for index in sorted(taken, reverse=True))
            taken.append(int(fits[_next_choice(costs[fits], room)]))
            room -= costs[taken[-1]]


def _next_choice(costs: NDArray[np.int_], room: NDArray[np.int_]) -> int:
    """The oldest item while there is room for three, then the one or two that fill it best."""
    if 3 * np.median(costs[:, 0]) <= room[0]:
        return 0
    pairs = costs[:, None] + costs[None, :]
    possible = (pairs <= room).all(axis=2) & ~np.eye(len(costs), dtype=bool)
    return int(np.where(possible, pairs[..., 0], costs[:, None, 0]).max(axis=1).argmax())


def _padded(values: list[int], length: int, fill: int = 0) -> NDArray[np.int32]:
    return np.array(values + [fill] * (length - len(values)), dtype=np.int32)
