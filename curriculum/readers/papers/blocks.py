"""A paper's lines grouped by their role, before it is known which question each belongs to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from curriculum.readers.keys import is_letter
from curriculum.readers.labels import Option, first_option_within, opening_label, options_in
from curriculum.readers.papers import lines as signs
from curriculum.readers.papers.grids import ASKS_FOR_PAIRS, with_pairs_unfolded
from curriculum.readers.papers.key_list import ListedKey, pairs_in, read_key_list
from curriculum.readers.papers.lines import Heading, Line, Numbering
from curriculum.readers.papers.passages import names_its_questions, opens_passage
from curriculum.readers.papers.slips import mended
from curriculum.readers.pictures import TOKEN
from curriculum.readers.raw import Field

_LONGEST_OPTION_LINES = 12
_WRAPPED_AFTER = 60
# A row of a matrix or of data opens as `2<tab>Berapa …` does.
_ROW_OF_NUMBERS = re.compile(r"\s*\d+(?:\t+ *[-−]?\d[\d,.]*)+\s*")
_IS_A_KEY = re.compile(r".{0,3}\Z|[A-Ea-e](?:[.)]| [-–(])")
_LABELLED_TITLE = re.compile(r"\W*(?:(?:[IVX]{1,4}|[A-E])[.)]|(?i:bagian|part|section)\s+\w+\b).*")


@dataclass(slots=True)
class Numbered:
    """A line that starts with a number: a question, or a statement listed within one."""

    numbering: Numbering
    next_number: int | None = None
    """Of the next numbered line, if it comes before any options."""
    after_options: int | None = None
    """Of the first numbered line after the next options."""
    last_number: int | None = None
    """Of the last numbered line before the next options or key, if either is to come."""
    restarts: bool = False
    """The numbers from here to that last one do not simply count on."""


@dataclass(slots=True)
class Options:
    lines: list[Line]
    options: list[Option]
    next_number: int | None = None

    def stressed(self) -> tuple[int, ...]:
        """The options with an emphasis that not all of them have."""
        if not any(line.stress.strip(b"\0") for line in self.lines):
            return ()
        styles = {option.label.index: self._stress(option) for option in self.options}
        common = reduce(and_, styles.values())
        return tuple(index for index, style in styles.items() if style & ~common)

    def _stress(self, option: Option) -> int:
        line = self.lines[option.row].part(option.label.end, option.label.end + len(option.text))
        styles = [s for c, s in zip(line.text, line.stress, strict=False) if c.isalnum()]
        return reduce(and_, styles) if styles else 0


@dataclass(frozen=True, slots=True)
class Key:
    key: str
    from_above: bool = False


@dataclass(frozen=True, slots=True)
class Detail:
    field: Field
    text: str


@dataclass(frozen=True, slots=True)
class Keys:
    keys: list[ListedKey]


@dataclass(frozen=True, slots=True)
class Block:
    line: Line
    role: Numbered | Options | Key | Detail | Keys | Heading | None
    """None for plain text, and for a blank line."""


@dataclass(slots=True)
class _Above:
    """What the lines so far say about a key that comes now."""

    answered: bool = False
    """The last question has its options."""
    own_keys: bool = False
    """An earlier question had a key of its own."""
    keyed: bool = False
    """So has the last question."""
    pairing: bool = False
    """The last question asks for pairs."""
    number: int | None = None

    def note(self, block: Block) -> None:
        role = block.role
        if isinstance(role, Numbered) and (self.answered or self.keyed or self.number is None):
            self.pairing, self.number = False, role.numbering.value
        if isinstance(role, (Numbered, Options)):
            self.answered, self.keyed = isinstance(role, Options), False
        elif isinstance(role, (Key, Keys)):
            self.own_keys = self.keyed = isinstance(role, Key)
        self.pairing = self.pairing or ASKS_FOR_PAIRS.search(block.line.text) is not None


def blocks_of(paper: Iterable[Line]) -> list[Block]:
    lines = list(_one_thing_each(mended(list(with_pairs_unfolded(list(paper))))))
    blocks: list[Block] = []
    row, above = 0, _Above()
    while row < len(lines):
        block, row = _block_at(lines, row, above)
        blocks.append(block)
        above.note(block)
    if _keys_lead(blocks):
        blocks = list(_with_keys_below(blocks))
    _look_ahead(blocks)
    _unnumber_statements(blocks)
    return blocks


def _one_thing_each(lines: list[Line]) -> Iterator[Line]:
    """Parts `1. Ibu kota Bali? a. Denpasar b. Ubud  Kunci: A` into three lines."""
    for row, line in enumerate(lines):
        text = line.text
        cuts = [0, len(text)]
        if (key := signs.key_at_end(text)) is not None and text[:key].strip():
            cuts.insert(1, key)
        if not opening_label(text) and not signs.detail(text) and not pairs_in(text):
            start = first_option_within(text[: cuts[1]], _text_at(lines, row + 1))
            if start is not None and not signs.heading(text):
                cuts.insert(1, start)
        yield from map(line.part, cuts, cuts[1:]) if len(cuts) > 2 else (line,)


def _text_at(lines: Sequence[Line], row: int) -> str:
    return lines[row].text if row < len(lines) else ""


def _next_filled(lines: Sequence[Line], row: int) -> int:
    rows = range(row + 1, min(row + _LONGEST_OPTION_LINES, len(lines)))
    return next((later for later in rows if lines[later].text.strip()), len(lines))


def _block_at(lines: list[Line], row: int, above: _Above) -> tuple[Block, int]:
    line, text = lines[row], lines[row].text
    if not text.strip():
        return Block(line, None), row + 1
    if found := _own_pairs_at(lines, row, above) or _keys_at(lines, row, above):
        return found
    if _opens_options(lines, row):
        end = _end_of_options(lines, row)
        run = [line for line in lines[row:end] if line.text.strip()]
        return Block(line, Options(run, options_in([line.text for line in run]))), end
    if (number := signs.numbering(text)) and not _ROW_OF_NUMBERS.fullmatch(text):
        return Block(line, Numbered(number)), row + 1
    if names_its_questions(text):
        return Block(line, None), row + 1
    detail = signs.detail(text)
    title = signs.heading(text) or (_unnamed_section(lines, row) if above.answered else None)
    return Block(line, title or (detail and Detail(*detail))), row + 1


def _unnamed_section(lines: list[Line], row: int) -> Heading | None:
    """`II. Tentukan benar atau salah`, known only by its label and by the 1 that follows it."""
    text = lines[row].text
    if not _LABELLED_TITLE.fullmatch(text) or opening_label(text) or len(text) > 200:
        return None
    number = signs.numbering(_text_at(lines, _next_filled(lines, row)))
    return Heading(None, certain=True) if number and number.value == 1 else None


def _own_pairs_at(lines: list[Line], row: int, above: _Above) -> tuple[Block, int] | None:
    """A matching question's `Kunci: 1-C, 2-A` looks just like a whole paper's list."""
    key = signs.stated_key(lines[row].text)
    if key is None or above.keyed or not (pairs_in(key) if key else above.pairing):
        return None
    end = row + 1
    while pairs_in(_text_at(lines, end)):
        end += 1
    following = _text_at(lines, _next_filled(lines, end - 1))
    number = signs.numbering(following)
    goes_on = number is not None and number.value != 1 and _is_prose(following)
    pairs = pairs_in(" ".join([key, *(line.text for line in lines[row + 1 : end])]))
    if len(pairs) < 2:
        return None
    ends_here = above.answered and pairs[-1].number == str(above.number)
    own = above.own_keys or goes_on if above.pairing else above.own_keys and not ends_here
    listed = ", ".join(f"{pair.number}-{pair.key}" for pair in pairs)
    return (Block(lines[row], Key(listed)), end) if own else None


def _keys_at(lines: list[Line], row: int, above: _Above) -> tuple[Block, int] | None:
    line, after = lines[row], _next_filled(lines, row)
    key, following = signs.stated_key(line.text), _text_at(lines, after).strip()
    if key and len(pairs_in(key)) > 1:
        more, end = read_key_list(lines, row + 1)
        return Block(line, Keys(pairs_in(key) + more)), end
    if key == "" and len(following.strip("().")) == 1 and following.strip("().").isalpha():
        return Block(line, Key(following)), after + 1
    titled = signs.opens_key_list(line.text) and not (key == "" and _is_prose(following))
    listed = len(pairs_in(line.text)) + len(pairs_in(following)) if above.answered else 0
    if titled or (listed > 1 and pairs_in(line.text)):
        keys, end = read_key_list(lines, row + titled)
        # A paper may be titled "Kunci Jawaban" and still keep each key with its question.
        asked = above.answered or (bool(keys) and above.number is not None and not above.keyed)
        if any(_IS_A_KEY.match(listed.key) for listed in keys[:50]) or (asked and key is None):
            return Block(line, Keys(keys)), end
    if key == "" and opening_label(following) and not opening_label(_text_at(lines, after + 1)):
        return Block(line, Key(following)), after + 1
    return None if key is None else (Block(line, Key(key)), row + 1)


def _is_prose(text: str) -> bool:
    """After `Jawaban:`, anything but a key or a section's title is no list of keys."""
    number = signs.numbering(text)
    short = number is not None and len(text) - number.end < 4
    return not (short or pairs_in(text) or signs.heading(text) or "|" in text or "\t" in text)


def _opens_options(lines: list[Line], row: int) -> bool:
    """`A. PILIHAN GANDA` and `B. J. Habibie lahir…` have a label too, but no second one."""
    label = opening_label(lines[row].text)
    if label is None:
        return False
    after = opening_label(_text_at(lines, _next_filled(lines, row)))
    if after is not None and after.index > label.index:
        return True
    if signs.heading(lines[row].text):
        return False
    run = [line.text for line in lines[row : _end_of_options(lines, row)] if line.text.strip()]
    return label.index == 0 and len(options_in(run)) > 1


def _end_of_options(lines: list[Line], start: int) -> int:
    end, letters = start + 1, 1
    for row in range(start + 1, len(lines)):
        text = lines[row].text
        label = opening_label(text)
        if row - end > _LONGEST_OPTION_LINES or (label and label.index == 0):
            break
        if label and signs.heading(text) and (label.index != letters or row > end):
            break
        if label:
            end, letters = row + 1, letters + 1
        elif signs.opens_something(text) or names_its_questions(text) or _is_stem(lines, row):
            break
        elif row == end and _continues(lines[start].text, lines[row - 1].text, text):
            end = row + 1
    return end


def _is_stem(lines: list[Line], row: int) -> bool:
    label = opening_label(_text_at(lines, row + 1))
    return label is not None and label.index == 0


def _continues(first: str, above: str, text: str) -> bool:
    """Text under the last option may be its end, or the start of what comes next."""
    if not text.strip() or opens_passage(text):
        return False
    # A bare label under filled ones is a letter too many, which Word adds at each Enter.
    unfilled = _is_bare(above) and (_is_bare(first) or TOKEN.fullmatch(text.strip()) is not None)
    long = len(above.rstrip().rpartition("\t")[2]) > _WRAPPED_AFTER
    unfinished = long and not above.rstrip().endswith((".", "!", "?"))
    asks = text.rstrip().endswith(signs.ASKS) or len(text) > 2 * _WRAPPED_AFTER
    runs_on = text[0].islower() and (unfinished or not text.rstrip().endswith(("?", "!")))
    return unfilled or runs_on or (not asks and (text[0].isspace() or unfinished))


def _is_bare(text: str) -> bool:
    label = opening_label(text)
    return label is not None and not text[label.end :].strip()


def _letter_key(block: Block) -> str:
    return block.role.key if isinstance(block.role, Key) and is_letter(block.role.key) else ""


def _keys_lead(blocks: list[Block]) -> bool:
    """A key stands above the first stem, and none below the last options.

    Read in the usual way, each question would take the key of the next.
    """
    rows = [row for row, b in enumerate(blocks) if isinstance(b.role, Options) or _letter_key(b)]
    if not rows or not _letter_key(blocks[rows[0]]) or _letter_key(blocks[rows[-1]]):
        return False
    between = blocks[rows[0] + 1 : rows[1]]
    before, after = _numbers(blocks[: rows[0]]), _numbers(between)
    if before and after and after[0] == before[-1] + 1:
        # It is the key of a question whose options are missing.
        return False
    return any(b.line.text.strip() and not isinstance(b.role, Detail) for b in between)


def _numbers(blocks: list[Block]) -> list[int]:
    return [b.role.numbering.value or 0 for b in blocks if isinstance(b.role, Numbered)]


def _with_keys_below(blocks: list[Block]) -> Iterator[Block]:
    waiting: list[Block] = []
    for block in blocks:
        if key := _letter_key(block):
            waiting.append(Block(block.line, Key(key, from_above=True)))
            continue
        yield block
        if isinstance(block.role, Options):
            yield from waiting
            waiting = []


def _look_ahead(blocks: list[Block]) -> None:
    upcoming = after_options = None
    below: Numbered | None = None  # The next numbered line, if no options or key come before it.
    closed = False
    for role in (block.role for block in reversed(blocks)):
        if isinstance(role, Numbered):
            upcoming, role.after_options = role.numbering.value, after_options
            role.last_number = upcoming if closed else None
            if below:
                role.next_number, role.last_number = below.numbering.value, below.last_number
                role.restarts = below.restarts or role.next_number != (upcoming or 0) + 1
            below = role
        elif isinstance(role, Options):
            role.next_number = after_options = upcoming
            below, closed = None, True
        elif isinstance(role, (Key, Keys)) or (isinstance(role, Heading) and role.certain):
            below, closed = None, isinstance(role, Key)


def _asks(block: Block) -> bool:
    return block.line.text.rstrip().endswith(signs.ASKS)


def _unnumber_statements(blocks: list[Block]) -> None:
    """In a paper whose questions have no numbers, 1, 2, 3 before the options are part of a stem."""
    listed: list[int] = []
    stem_above = asked = False
    for row, block in enumerate(blocks):
        match block.role:
            case Numbered(numbering) if stem_above and numbering.value == len(listed) + 1:
                listed.append(row)
            case Numbered():
                return
            case None:
                text = block.line.text.strip()
                stem_above |= not listed and bool(text) and (asked or text[-1] in ".:!?…")
            case Options() if listed and not asked and _asks(blocks[listed[-1]]):
                return
            case Options(next_number=following) if len(listed) > 1 and following != len(listed) + 1:
                for at in listed:
                    blocks[at] = Block(blocks[at].line, None)
                listed, stem_above, asked = [], False, True
            case _ if listed:
                return
            case _:
                stem_above, asked = False, asked or isinstance(block.role, Options)
