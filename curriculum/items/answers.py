"""The kinds of answer. Each is one type that reads, writes, marks and shuffles itself.

A new kind is a new class here and an entry in `KINDS`.
"""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from curriculum.items.options import (
    ALL_LETTERS,
    LETTERS,
    MAX_OPTIONS,
    MIN_OPTIONS,
    Options,
    lettered,
)
from curriculum.text.alternatives import alternatives
from curriculum.text.comparison import quantity, same_answer
from curriculum.text.language import Text
from curriculum.text.written_answers import numbers_in, same_list, verdicts_in, words_of

type Response = int | str
"""The index of the option that a student chose, or what they typed."""

_NUMBERED_LINE = re.compile(r"^\s*\(?(\d{1,2})[.)]\s", re.MULTILINE)


class AnswerKey(ABC):
    """What is right, for an item with these options. The options themselves are the item's."""

    KIND: ClassVar[str] = ""
    """The record's `Kind`. One right option and a short answer have none."""
    HAS_OPTIONS: ClassVar[bool] = True
    HOW_TO_ANSWER: ClassVar[Text] = Text("Ketik jawabanmu", "Type your answer")

    @classmethod
    @abstractmethod
    def read(cls, text: str, options: Options) -> Self:
        """From a key or a typed response. Raises `ValueError` if it is not one of this kind."""

    @abstractmethod
    def written(self, options: Options) -> str:
        """The record's `Correct Answer`."""

    def content(self, options: Options) -> str:
        """The answer in words that are the same in every order of the options."""
        return self.written(options)

    def check(self, stem: str, options: Options) -> None:
        """Raises `ValueError` if this cannot be the key of that question."""
        most = len(ALL_LETTERS) if self.KIND else MAX_OPTIONS
        if not (MIN_OPTIONS <= len(options) <= most if self.HAS_OPTIONS else not options):
            count = f"{MIN_OPTIONS} to {most}" if self.HAS_OPTIONS else "no"
            raise ValueError(f"an item with the key {self} has {count} options")

    def reordered(self, order: Sequence[int]) -> Self:
        """For the options at these places, in this order."""
        return self

    def giveaways(self, options: Options) -> Sequence[str]:
        """What a hint must not say."""
        return ()

    def guesses(self, options: Options) -> int:
        """Among how many answers a student who knows nothing has to choose."""
        return len(options)

    def mistake(self, response: Response, options: Options) -> int | None:
        """The option whose feedback speaks to a wrong response."""
        return None

    def takes(self, response: Response, options: Options) -> bool:
        """Whether the response is an answer at all, right or wrong."""
        try:
            return isinstance(response, str) and self._is_like(self.read(response, options))
        except ValueError:
            return False

    def mark(self, response: Response, options: Options) -> bool | None:
        """None if only a person can tell."""
        return self.takes(response, options) and self.read(str(response), options) == self

    def recorded(self, response: Response, options: Options) -> str:
        """A response as the progress log keeps it, in words that outlast a shuffle."""
        return self.read(str(response), options).content(options)

    def mark_recorded(self, recorded: str, options: Options) -> bool | None:
        """For a key that has been corrected since. None if the options were reworded too."""
        parts = self._parts(recorded, options)
        return parts == Counter(self.content(options).split("\n")) if parts else None

    def credit(self, recorded: str, options: Options) -> float:
        """From 0 to 1, for a recorded response. Only an answer in several parts gets a share."""
        return float(bool(self.mark_recorded(recorded, options)))

    def _share_of_lines(self, recorded: str, options: Options) -> float:
        right = Counter(self.content(options).split("\n"))
        return (right & self._parts(recorded, options)).total() / right.total()

    def _parts(self, recorded: str, options: Options) -> Counter[str]:
        """Empty if they name options that the item no longer has."""
        if all(line.endswith(options) for line in recorded.split("\n")):
            return Counter(recorded.split("\n"))
        # It was typed, as `B, S, B`, when the item was still read as a short answer.
        was_typed = "\n" not in recorded and self.takes(recorded, options)
        return Counter(self.recorded(recorded, options).split("\n") if was_typed else ())

    def _is_like(self, other: Self) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class OneOption(AnswerKey):
    index: int

    HOW_TO_ANSWER = Text("Ketik huruf jawabanmu", "Type the letter of your answer")

    @classmethod
    def read(cls, text: str, options: Options) -> Self:
        return cls(LETTERS.index(text[:1] or "?"))

    def written(self, options: Options) -> str:
        return lettered(self.index, options[self.index])

    def content(self, options: Options) -> str:
        return options[self.index]

    def check(self, stem: str, options: Options) -> None:
        AnswerKey.check(self, stem, options)
        if not 0 <= self.index < len(options):
            raise ValueError(f"key {self.index} is not one of {len(options)} options")

    def reordered(self, order: Sequence[int]) -> Self:
        return type(self)(order.index(self.index))

    def giveaways(self, options: Options) -> Sequence[str]:
        return [options[self.index]]

    def mistake(self, response: Response, options: Options) -> int | None:
        return None if self.mark(response, options) else self._chosen(response, options)

    def takes(self, response: Response, options: Options) -> bool:
        """A quiz hides options that are numbers, and has the number typed."""
        if isinstance(response, str):
            return quantity(response) is not None
        return 0 <= response < len(options)

    def mark(self, response: Response, options: Options) -> bool:
        # By its text, since real papers sometimes print the right option twice.
        chosen = self._chosen(response, options)
        return chosen is not None and options[chosen] == options[self.index]

    def recorded(self, response: Response, options: Options) -> str:
        chosen = self._chosen(response, options)
        return str(response) if chosen is None else options[chosen]

    def _chosen(self, response: Response, options: Options) -> int | None:
        if isinstance(response, int):
            return response if self.takes(response, options) else None
        typed = quantity(response)
        for index, option in enumerate(options if typed else ()):
            number, _ = quantity(option) or (None, "")
            if typed == (number, "") or same_answer(response, option):
                return index
        return None

    def mark_recorded(self, recorded: str, options: Options) -> bool | None:
        return recorded == options[self.index] if recorded in options else None


@dataclass(frozen=True, slots=True)
class ShortAnswer(AnswerKey):
    text: str
    others: tuple[str, ...] = ()
    """The item's `Accept`."""

    HAS_OPTIONS = False

    @classmethod
    def read(cls, text: str, options: Options) -> Self:
        return cls(text)

    def written(self, options: Options) -> str:
        return self.text

    def giveaways(self, options: Options) -> Sequence[str]:
        return [one for key in (self.text, *self.others) for one in (key, *alternatives(key))]

    def mark(self, response: Response, options: Options) -> bool:
        keys = self.giveaways(options)
        return isinstance(response, str) and any(
            same_answer(response, key) or same_list(response, key) for key in keys
        )

    def mark_recorded(self, recorded: str, options: Options) -> bool:
        return self.mark(recorded, options)


@dataclass(frozen=True, slots=True)
class Several(AnswerKey):
    """Right only if all of these options are chosen, and no other."""

    indices: frozenset[int]

    KIND = "several"
    HOW_TO_ANSWER = Text(
        "Ketik semua huruf yang benar, dipisah spasi", "Type every right letter, with spaces"
    )

    @classmethod
    def read(cls, text: str, options: Options) -> Self:
        letters = "".join(words_of(_without_options(text, options)))
        # Among options that are numbers themselves, `1, 3` could mean two things.
        if (numbers := numbers_in(text)) and not any(quantity(option) for option in options):
            letters = "".join(dict(enumerate(ALL_LETTERS, 1)).get(n, "?") for n in numbers)
        if not letters or len(set(letters)) < len(letters):
            raise ValueError(text)
        return cls(frozenset(map(ALL_LETTERS[: len(options)].index, letters)))

    def written(self, options: Options) -> str:
        return "\n".join(lettered(index, options[index]) for index in sorted(self.indices))

    def content(self, options: Options) -> str:
        return "\n".join(sorted(self.giveaways(options)))

    def reordered(self, order: Sequence[int]) -> Self:
        return type(self)(frozenset(map(order.index, self.indices)))

    def giveaways(self, options: Options) -> Sequence[str]:
        return [options[index] for index in sorted(self.indices)]

    def guesses(self, options: Options) -> int:
        return math.comb(len(options), len(self.indices))

    def credit(self, recorded: str, options: Options) -> float:
        """The share of the right options chosen, less that of the wrong ones: all of them get 0."""
        chosen, right = set(self._parts(recorded, options)), set(self.giveaways(options))
        wrong = set(options) - right
        return max(len(chosen & right) / len(right) - len(chosen & wrong) / (len(wrong) or 1), 0.0)

    def mistake(self, response: Response, options: Options) -> int | None:
        return min(self.read(str(response), options).indices - self.indices, default=None)


@dataclass(frozen=True, slots=True)
class Statements(AnswerKey):
    """Each option is a statement, to be judged true or false."""

    truths: tuple[bool, ...]

    KIND = "statements"
    HOW_TO_ANSWER = Text(
        "Ketik B (benar) atau S (salah) untuk tiap pernyataan",
        "Type T (true) or F (false) for each statement",
    )

    @classmethod
    def read(cls, text: str, options: Options) -> Self:
        truths = verdicts_in(_without_options(text, options))
        if len(truths) != len(options):
            raise ValueError(text)
        return cls(truths)

    def written(self, options: Options) -> str:
        return "\n".join(lettered(index, word) for index, word in enumerate(self._words()))

    def content(self, options: Options) -> str:
        pairs = sorted(zip(options, self._words(), strict=True))
        return "\n".join(f"{word}: {option}" for option, word in pairs)

    def reordered(self, order: Sequence[int]) -> Self:
        return type(self)(tuple(self.truths[place] for place in order))

    def guesses(self, options: Options) -> int:
        return 1 << len(options)

    def credit(self, recorded: str, options: Options) -> float:
        return self._share_of_lines(recorded, options)

    def mistake(self, response: Response, options: Options) -> int | None:
        """Only the first, since to name them all is to give the answer."""
        given = self.read(str(response), options).truths
        return next((at for at, truth in enumerate(self.truths) if given[at] != truth), None)

    def _words(self) -> list[str]:
        return ["Benar" if truth else "Salah" for truth in self.truths]


@dataclass(frozen=True, slots=True)
class Matching(AnswerKey):
    """For each numbered line of the stem, the option that goes with it."""

    indices: tuple[int, ...]

    KIND = "matching"
    HOW_TO_ANSWER = Text(
        "Ketik tiap nomor dengan huruf pasangannya, seperti 1b 2a",
        "Type each number with its letter, as in 1b 2a",
    )

    @classmethod
    def read(cls, text: str, options: Options) -> Self:
        labels = words_of(_without_options(text, options))
        letters = list("".join(labels))
        if any(map(str.isdecimal, labels)):
            labels = labels if labels[0].isdecimal() else labels[::-1]
            pairs = dict(zip(map(int, labels[::2]), labels[1::2], strict=True))
            letters = [pairs.get(number, "?") for number in range(1, len(labels) // 2 + 1)]
        if not letters:
            raise ValueError(text)
        return cls(tuple(map(list(ALL_LETTERS[: len(options)]).index, letters)))

    def written(self, options: Options) -> str:
        pairs = enumerate(self.indices, start=1)
        return "\n".join(f"{number}-{lettered(at, options[at])}" for number, at in pairs)

    def content(self, options: Options) -> str:
        return "\n".join(f"{n}: {options[at]}" for n, at in enumerate(self.indices, start=1))

    def check(self, stem: str, options: Options) -> None:
        AnswerKey.check(self, stem, options)
        if _NUMBERED_LINE.findall(stem)[-1:] not in ([], [str(len(self.indices))]):
            raise ValueError("the key does not have one option for each numbered line")

    def reordered(self, order: Sequence[int]) -> Self:
        return type(self)(tuple(map(order.index, self.indices)))

    def guesses(self, options: Options) -> int:
        return math.perm(len(options), min(len(self.indices), len(options)))

    def credit(self, recorded: str, options: Options) -> float:
        return self._share_of_lines(recorded, options)

    def _is_like(self, other: Self) -> bool:
        return len(other.indices) == len(self.indices)


@dataclass(frozen=True, slots=True)
class Open(AnswerKey):
    """A sentence or an essay. Pandu does not mark it, and shows this sample afterwards."""

    sample: str

    KIND = "open"
    HAS_OPTIONS = False

    @classmethod
    def read(cls, text: str, options: Options) -> Self:
        return cls(text)

    def written(self, options: Options) -> str:
        return self.sample

    def mark(self, response: Response, options: Options) -> None:
        return None

    def recorded(self, response: Response, options: Options) -> str:
        """Nothing: in their own words, children may write about themselves."""
        return ""

    def mark_recorded(self, recorded: str, options: Options) -> None:
        return None


KINDS: dict[str, type[AnswerKey]] = {k.KIND: k for k in (Several, Statements, Matching, Open)}


def _without_options(text: str, options: Options) -> str:
    """An answer with only the letters of the options that it spells out."""
    text = text.casefold()
    for index, option in sorted(enumerate(options), key=lambda pair: -len(pair[1])):
        whole = re.escape(lettered(index, option).casefold())
        text = re.sub(rf"(?<![^\W\d]){whole}(?!\w)", f" {ALL_LETTERS[index]} ", text)
    return text
