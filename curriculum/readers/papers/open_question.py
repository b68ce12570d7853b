"""A paper's question while its lines are still arriving, and the numbered lists within it."""

import re
from dataclasses import dataclass, field

from curriculum.items.options import MAX_OPTIONS, MIN_OPTIONS
from curriculum.problems import Place
from curriculum.readers.keys import is_letter, quoted, without_marks
from curriculum.readers.labels import LETTERS_AMISS, in_order
from curriculum.readers.papers.blocks import Numbered, Options
from curriculum.readers.papers.key_list import pairs_things
from curriculum.readers.papers.lines import ASKS, numbering, opens_something
from curriculum.readers.pictures import TOKEN
from curriculum.readers.raw import Field, Kind, RawQuestion, Reading
from curriculum.text.language import Text

ESSAY_ORDER = re.compile(r"\b(?:jelaskan|sebutkan|uraikan|tuliskan|hitunglah)\b.*!", re.IGNORECASE)

_OPENS_LIST = re.compile(r"(?:\A|[:!]\s+)(\(?1[.)])\s")
_LISTED = re.compile(r"(?<=\s)\(?(\d\d?)[.)]\s+\S")
_BULLET = re.compile(r"\A[-•○◦] +")
_NEEDS_PICTURE = re.compile(
    r"\b(?:gambar|grafik|diagram|denah|peta|di\s?samping|picture|figure)\b", re.IGNORECASE
)
_WHOSE_PICTURE = Text(
    "gambar di atas nomornya mungkin milik soal sebelumnya; periksa",
    "the picture above its number may belong to the question before; check it",
)


@dataclass(slots=True)
class OpenQuestion:
    line: int | None
    number: int | None
    style: str
    stem: list[str]
    passage: str = ""
    variant: str = ""
    options: Options | None = None
    keys: list[str] = field(default_factory=list)
    key_lines: list[str] = field(default_factory=list)
    details: dict[Field, list[str]] = field(default_factory=dict)
    writing: Field | None = None
    """The hint or explanation that plain lines now go to."""
    listed: tuple[int, str] = (0, "")
    """The last number, and its style, of a list within the stem or the explanation."""
    doubts: tuple[Text, ...] = ()
    excerpt: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.stem and (opening := _OPENS_LIST.search(self.stem[0])):
            self.listed = (
                _last_listed(self.stem[0][opening.end() :], 1),
                opening[1].replace("1", ""),
            )

    @property
    def in_stem(self) -> bool:
        return self.options is None and not self.keys and self.writing is None

    @property
    def is_blank(self) -> bool:
        """A template's unused number, with nothing after its labels."""
        options = (option.text for option in self.options.options) if self.options else ()
        return not any(text.strip() for text in (*self.stem, self.passage, *self.keys, *options))

    @property
    def answered(self) -> bool:
        options = self.options.options if self.options else []
        marks = without_marks([option.text for option in options])[1]
        return bool(self.keys or marks or any(option.label.marked for option in options))

    @property
    def asks(self) -> bool:
        """Its stem has come to its question mark or its blank."""
        return "".join(self.stem[-3:]).rstrip().endswith(ASKS)

    @property
    def texts(self) -> list[str]:
        """Its lines, but for the options."""
        written = (text for lines in self.details.values() for text in lines)
        return [*self.passage.split("\n"), *self.stem, *written]

    @property
    def expected(self) -> int | None:
        """The next question's number."""
        return None if self.number is None else self.number + 1

    def lists(self, numbered: Numbered, text: str) -> bool:
        """Is this line a statement in the stem, a step in the solution, or only opened by a year?

        If it is listed, the list goes on from it.
        """
        value, style = numbered.numbering.value or 0, numbered.numbering.style
        may_be_next = (value, style) == (self.expected, self.style)
        last = _last_listed(text[numbered.numbering.end :], value)
        if (value - 1, style) == self.listed:
            within = not may_be_next or self._list_goes_on(numbered, text)
        elif value == 1:
            within = numbered.next_number == 2 or (last > 1 and self._asks_for_options())
        elif self._list_has_slipped(numbered, text) or (
            style.startswith("(") and style != self.style and self._asks_for_options()
        ):
            within = True
        else:
            return not may_be_next and self._is_stray(value, style)
        self.listed = (last, style) if within else self.listed
        return within

    def _list_goes_on(self, numbered: Numbered, text: str) -> bool:
        """Statement 3 of question 2 has the very number that question 3 would have."""
        value = numbered.numbering.value
        if numbered.next_number == value or not self.in_stem:
            return numbered.next_number == value
        if numbered.after_options == value:
            return True
        asks = text.rstrip().endswith(ASKS) and numbered.after_options is not None
        return not asks and self._asks_for_options()

    def _list_has_slipped(self, numbered: Numbered, text: str) -> bool:
        """It has skipped or repeated a number."""
        if not self.listed[0] or not self.in_stem or self.number is None:
            return False
        if numbered.after_options == self.expected:
            return True
        value = numbered.numbering.value or 0
        goes_on = numbered.next_number == value + 1 or numbered.after_options in (1, None)
        near = value - self.listed[0] in (0, 2) and not text.rstrip().endswith(ASKS)
        return near and goes_on and self._asks_for_options()

    def _asks_for_options(self) -> bool:
        """Nothing says that the question is an essay, complete as it stands."""
        last = next((line.strip() for line in reversed(self.stem) if line.strip()), "")
        after_list = self.listed[0] and len(self.stem) > 1 and not numbering(last)
        asked = after_list and (last.endswith(ASKS) or ESSAY_ORDER.search(last))
        return self.in_stem and not asked and not ESSAY_ORDER.search(self.stem[0][:500])

    def _is_stray(self, value: int, style: str) -> bool:
        if self.number is None or value == self.expected:
            return False
        return style != self.style or not self.number <= value <= self.number + 11

    def claim_picture(self, picture: str, next_stem: str) -> tuple[str, tuple[Text, ...]]:
        """A picture between two questions goes to the one that speaks of it.

        Gives what is left for the next question, and any doubt about that.
        """
        lacks, wanted = (
            _NEEDS_PICTURE.search(text) and not TOKEN.search(text)
            for text in ("\n".join([self.passage, *self.stem]), next_stem)
        )
        if lacks and not wanted:
            self.stem.append(picture)
            return "", ()
        return picture, () if wanted and not lacks else (_WHOSE_PICTURE,)

    def as_raw(self, file: str, sheet: str | None) -> RawQuestion:
        stem = _unspaced(self.stem).strip()
        stem = stem if "\n" in stem else _BULLET.sub("", stem)
        number = str(self.number) if self.number is not None else None
        if number is None and self.line is None:
            number = quoted(TOKEN.sub("", stem)[:30])
        raw = RawQuestion(
            place=Place(file, sheet, self.line, number, excerpt=tuple(self.excerpt)),
            stem=stem,
            passage=_unspaced(self.passage.split("\n")),
            keys=self.keys,
            reading=Reading.LETTER,
            variant=self.variant,
            details={name: "\n".join(lines) for name, lines in self.details.items()},
            doubts=self.doubts,
        )
        if rest := raw.details.pop(Field.ANSWER, "").strip("._… \n") and self.details[Field.ANSWER]:
            # An essay's sample answer goes on under its `Jawaban:`.
            raw.keys = [_unspaced([*self.keys, *rest]).strip()]
        if self.options:
            _give_options(raw, self.options)
        if any(map(pairs_things, self.keys)):
            raw.kind = Kind.MATCHING
        return raw


def find_unlettered_options(raw: RawQuestion) -> bool:
    """Where the key is a letter, the few plain lines after the one that asks are the options."""
    if raw.options or raw.kind or not raw.keys or not all(map(is_letter, raw.keys)):
        return False
    lines = [line for line in raw.stem.split("\n") if line]
    end = max((at + 1 for at, line in enumerate(lines) if line.endswith((*ASKS, ":"))), default=0)
    end = end or int(len(lines) > 3)
    options = lines[end:]
    plain = not any(opens_something(line) or " | " in line for line in options)
    if not (end and plain and MIN_OPTIONS <= len(options) <= MAX_OPTIONS):
        return False
    raw.stem, raw.options = "\n".join(lines[:end]), [_BULLET.sub("", line) for line in options]
    return True


def _last_listed(text: str, number: int) -> int:
    """How far a list that has reached `number` counts on within one line."""
    for label in _LISTED.findall(text):
        number += int(label) == number + 1
    return number


def _give_options(raw: RawQuestion, block: Options) -> None:
    options = in_order(block.options)
    if options is None:
        raw.fault, options = LETTERS_AMISS, block.options
    texts = [" ".join(option.text.split()) for option in options]
    raw.options, marked = without_marks(texts, letter_ticks=False)
    starred = [index for index, option in enumerate(options) if option.label.marked]
    raw.marked = tuple(sorted({*marked, *(starred if len(starred) < len(options) else ())}))
    raw.stressed = block.stressed()


def _unspaced(lines: list[str]) -> str:
    return "\n".join(" ".join(line.split()) for line in lines)
