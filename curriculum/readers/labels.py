"""Typed option labels: `a.`, `B)`, `(c)`, one to a line or several in columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from curriculum.items.options import MIN_OPTIONS, split_question
from curriculum.text.language import Text

LETTERS_AMISS = Text(
    "huruf pilihannya ada yang hilang atau berulang", "an option's letter is missing or repeated"
)

_TICK = "[*✓✔☑√]"
_LABEL = r"(?P<open>[(\[])?(?P<letter>[a-hA-H])(?P<close>:\)|\.\)|\.[.,](?= \w)| ?[.)]|[\]:])"
# `a.n.` and `d.l.l.` are abbreviations; `A.Bahan` and `a.12` are options typed without a space.
_AT_START = re.compile(rf"\s*(?P<mark>{_TICK}\s*)?{_LABEL}(?![a-z]\.[a-z\s])\s*")
_BY_TAB = re.compile(r"\s*(?P<mark>\*)?(?P<open>)(?P<letter>[a-eA-E])(?P<close>)\t\s*")
# A tick between two options in a line belongs to the nearer one, or else to the one before.
_WITHIN = re.compile(rf"(?<=\s)(?P<mark>{_TICK}|(?:(?<=\t)|(?<=\s\s)){_TICK} )?{_LABEL}\s*")
# A blank in a passage has a number and options, but no stem.
_ONLY_A_NUMBER = re.compile(r"\s*\(?\d{1,6}[.)]?\s+")


@dataclass(frozen=True, slots=True)
class Label:
    index: int
    """0 for a."""
    style: tuple[bool, str]
    marked: bool
    start: int
    end: int
    """Where the option's text begins."""


@dataclass(slots=True)
class Option:
    label: Label
    text: str
    row: int
    """Which of the given lines it starts on."""


@lru_cache(maxsize=64)
def opening_label(line: str) -> Label | None:
    match = _AT_START.match(line) or _BY_TAB.match(line)
    return _label(match) if match else None


def _label(match: re.Match[str]) -> Label:
    return _label_of(*match.groups(""), *match.span())


@lru_cache(maxsize=1024)
def _label_of(mark: str, opener: str, letter: str, closer: str, start: int, end: int) -> Label:
    """A paper has the same few labels over and over."""
    style = (letter.isupper(), opener + closer.strip())
    return Label(ord(letter.lower()) - ord("a"), style, bool(mark), start, end)


def options_in(lines: Sequence[str]) -> list[Option]:
    """The options in a run of lines whose first begins with a label, in the order typed.

    A label inside a line counts only if no line begins with its letter, so that the initials in
    `C. Jenderal D. I. Panjaitan` stay text.
    """
    opening = [opening_label(line) for line in lines]
    taken = {label.index for label in opening if label}
    options: list[Option] = []
    above: list[Option] = []
    in_columns = False
    for row, (line, first) in enumerate(zip(lines, opening, strict=True)):
        if first is None:
            _continue(above, line)
            continue
        labels = _labels_along(line, first, taken, trusting=in_columns or not options)
        in_columns |= len(labels) > 1
        ends = [label.start for label in labels[1:]] + [len(line)]
        above = [
            Option(label, line[label.end : end].strip(), row)
            for label, end in zip(labels, ends, strict=True)
        ]
        options += above
    return options


def _labels_along(line: str, first: Label, taken: set[int], *, trusting: bool) -> list[Label]:
    """After a single space, a label counts only where the first line is in columns too."""
    labels = [first]
    for match in _WITHIN.finditer(line, first.end):
        label, last = _label(match), labels[-1]
        wide = line[label.start - 1] == "\t" or line[label.start - 2].isspace()
        spaced = line[label.end - 1].isspace() or not line[label.end : label.end + 2].endswith(".")
        close = trusting and spaced and label.style == first.style
        onwards = label.index > (first if label.style == first.style else last).index
        expected = onwards if wide else label.index - last.index in (1, 2, 3)
        follows = wide or label.index - 1 in taken
        fresh = label.index not in taken and line[last.end : label.start].strip()
        if (wide or close) and expected and follows and fresh:
            labels.append(label)
            taken.add(label.index)
    return labels


def _continue(above: list[Option], line: str) -> None:
    """A wrapped line belongs to the option above it, column by column if it has as many."""
    parts = re.split(r"\t+|\s{3,}", line.strip())
    if len(parts) == len(above):
        pairs = list(zip(above, parts, strict=True))
    else:
        leftmost = len(line) - len(line.lstrip(" ")) < 8 and not line.startswith("\t\t")
        pairs = [(above[0] if leftmost else above[-1], line.strip())]
    for option, part in pairs:
        option.text = f"{option.text} {part}".strip()


def in_order(options: list[Option]) -> list[Option] | None:
    """The options from a onwards, or None if a letter is missing or comes twice."""
    ordered = sorted(options, key=lambda option: option.label.index)
    complete = [option.label.index for option in ordered] == list(range(len(ordered)))
    return ordered if complete else None


def first_option_within(line: str, following: str = "") -> int | None:
    """Where options start in `Ibu kota Bali? a. Denpasar b. Ubud c. Kuta`, if they do."""
    after = opening_label(following)
    starts = [m.start() for m in _WITHIN.finditer(line[-2000:]) if m["letter"] in "aA"]
    for start in reversed(starts):
        start += max(len(line) - 2000, 0)
        if opening_label(line[start:]) is None:
            continue
        asked = line[:start].rstrip().endswith(("?", ":", "…", "..", "=", "!"))
        asked |= _ONLY_A_NUMBER.fullmatch(line, 0, start) is not None
        wraps = after is not None and after.index > 0
        found = in_order(options_in([line[start:], following] if wraps else [line[start:]]))
        if found and len(found) >= (MIN_OPTIONS if asked else 3) and all(o.text for o in found):
            return start
    return None


def typed_question(text: str) -> tuple[str, tuple[str, ...]]:
    """Part a question into its stem and its options, however a person has typed them."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    lines = text.split("\n")
    starts = [
        row
        for row, line in enumerate(lines)
        if row and (at := opening_label(line)) and not at.index
    ]
    for row in reversed(starts[-3:]):
        if options := _complete(lines[row:]):
            return "\n".join(lines[:row]).rstrip(), options
    if (whole := split_question(text))[1]:
        return whole
    for row, (line, following) in reversed(list(enumerate(pairwise([*lines, ""])))):
        start = first_option_within(line, following)
        if start is not None and (options := _complete([line[start:], *lines[row + 1 :]])):
            return "\n".join([*lines[:row], line[:start]]).rstrip(), options
    return whole


def _complete(lines: list[str]) -> tuple[str, ...]:
    found = in_order(options_in(lines)) or []
    options = tuple(f"*{o.text}" if o.label.marked else o.text for o in found)
    return options if len(options) >= MIN_OPTIONS else ()


def without_own_labels(options: list[str]) -> list[str]:
    """Drops a label typed again in the option's cell. One alone may be an initial: `A. Yani`."""
    labels = [opening_label(option) for option in options]
    own = [
        label.end if label and label.index == index and option[label.end :] else 0
        for index, (label, option) in enumerate(zip(labels, options, strict=True))
    ]
    if sum(map(bool, own)) < max(MIN_OPTIONS, sum(map(bool, options)) - 1):
        return options
    return [
        f"*{option[end:]}" if end and label and label.marked else option[end:]
        for option, label, end in zip(options, labels, own, strict=True)
    ]
