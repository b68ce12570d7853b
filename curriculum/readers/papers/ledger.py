"""The account of a paper's text: each line is in a question, is furniture, or is named here.

It is kept apart from the rules that place the lines, so that it also catches their mistakes.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from curriculum.problems import Place, Problem
from curriculum.readers.fields import letterhead
from curriculum.readers.keys import quoted
from curriculum.readers.papers.blocks import Block, Key, Numbered, Options
from curriculum.readers.papers.furniture import is_closing, is_furniture, is_rule, is_title
from curriculum.readers.papers.lines import ASKS, Heading, Line, variant_named
from curriculum.readers.papers.passages import first_named, is_passage
from curriculum.readers.pictures import TOKEN
from curriculum.text.language import Text


class Ledger:
    def __init__(self) -> None:
        self._placed = Counter[str]()

    def enter(self, texts: Iterable[str]) -> None:
        """These lines are now part of a question, whether or not it will become an item."""
        self._placed.update(filter(None, map(str.strip, texts)))

    def unplaced(self, blocks: Sequence[Block], paper: Place) -> Iterator[Problem]:
        """A warning for each run of lines that went nowhere."""
        for lost, run in groupby(self._audited(blocks), key=lambda entry: entry[1]):
            if lost:
                lines = [line for line, _ in run]
                text = quoted(TOKEN.sub("[gambar]", " ".join(line.text for line in lines[:20])))
                cause = Text(
                    f"teks {text} tidak masuk ke soal mana pun; periksa letaknya",
                    f"the text {text} is not part of any question; check where it stands",
                )
                yield Problem(
                    Place(paper.file, paper.sheet, lines[0].number), cause, left_out=False
                )

    def _audited(self, blocks: Sequence[Block]) -> Iterator[tuple[Line, bool]]:
        """Each filled line, and whether it is lost."""
        at_the_top, in_furniture = True, False
        for block in blocks:
            text, role = block.line.text.strip(), block.role
            if isinstance(role, Heading):
                in_furniture = role.instructions
            elif isinstance(role, (Options, Key)):
                at_the_top = in_furniture = False
            if role is not None and not isinstance(role, Numbered):
                yield block.line, False
            elif text:
                stem = block.line.text[role.numbering.end :].strip() if role else text
                if at_the_top and not _asks_or_tells(stem):
                    continue
                placed = not stem or self._take(text) or self._take(stem)
                in_furniture |= not placed and not at_the_top and is_closing(text)
                yield block.line, not placed and not in_furniture and _matters(stem)

    def _take(self, text: str) -> bool:
        if not self._placed[text]:
            return False
        self._placed[text] -= 1
        return True


def _asks_or_tells(text: str) -> bool:
    """A letterhead may say anything, but it neither asks nor runs to a paragraph."""
    prose = is_passage(text) and not text.isupper() and text.endswith((".", "!"))
    return prose or first_named(text) is not None or (text.endswith(ASKS) and ":" not in text)


def _matters(text: str) -> bool:
    if is_furniture(text) or is_rule(text) or letterhead([text]) or variant_named(text):
        return False
    titled = is_title(text) and text.lstrip("#*( ")[:1].isupper()
    return not titled and any(map(str.isalnum, text))
