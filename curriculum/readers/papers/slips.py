"""Slips in a paper's numbers and letters, mended where the lines around them leave no doubt.

`2 Rangkaian` and `D, hari` are plain text by themselves. Between questions 1 and 3, or under
option C, they are a question and an option.
"""

import re
from collections.abc import Iterator
from itertools import islice

from curriculum.readers.labels import opening_label, options_in
from curriculum.readers.papers.key_list import pairs_in
from curriculum.readers.papers.lines import (
    ASKS,
    Line,
    heading,
    joined,
    numbering,
    opens_something,
    stated_key,
)
from curriculum.readers.papers.passages import names_its_questions

_BARE_NUMBER = re.compile(
    r"\s*(?:(?i:soal|no(?:mor)?\.?)\s*)*(?P<value>\d{1,6})"
    r"(?P<slip>\s*$|\s*[,:;]\s+|(?:\s*[-–,:;])?\s*(?=[A-Z][a-z])|\s+(?![\s|+×÷=<>*/:–-]))"
)
_NUMBER_WITHIN = re.compile(r"(?<=\s)(\d{1,6})[.)]\s+(?=[A-Z])")
_SLIP = r"(?P<letter>[a-eA-E])(?P<slip>\s?[,;_/>-]\s*|\s+)(?=[^\s=+×|])"
_BARE_LETTER = re.compile(rf"\s*\(?{_SLIP}")
_BARE_LETTER_WITHIN = re.compile(rf"(?:\t|   |\s(?=\w[,;]\s)){_SLIP}")
_LATE_LETTER = re.compile(r"(?:\A\s*|\t|\s\s)\(?([c-zC-Z])[.)](?=\s)")
_REACH = 60
"""How many lines ahead the rest of a question is looked for."""


def mended(lines: list[Line]) -> list[Line]:
    lines = list(lines)
    _mend_letters(lines)
    return list(_with_numbers_mended(lines))


def _replaced(line: Line, start: int, end: int, text: str) -> Line:
    return joined([line.part(0, start), Line(text), line.part(end)], "")


def _texts_after(lines: list[Line], row: int) -> Iterator[str]:
    return (line.text for line in lines[row + 1 : row + _REACH] if line.text.strip())


def _mend_letters(lines: list[Line]) -> None:
    run: list[str] = []  # The lines of the options so far.
    for row, line in enumerate(lines):
        if not line.text.strip():
            continue
        if not run and _LATE_LETTER.match(line.text):
            _restart_letters(lines, row)
        elif (bare := _BARE_LETTER.match(line.text)) and _is_label(bare, run, lines, row):
            lines[row] = _replaced(line, *bare.span("slip"), ". ")
        if label := opening_label(lines[row].text):
            run = run[-8:] if label.index else []
            _mend_columns(run, lines, row)
            run.append(lines[row].text)
        elif run and opens_something(line.text):
            run = []


def _is_label(bare: re.Match[str], run: list[str], lines: list[Line], row: int) -> bool:
    """It has the letter that is due, and no other line has that letter."""
    letter, text = bare["letter"], lines[row].text
    index = ord(letter.lower()) - ord("a")
    following = next(_texts_after(lines, row), "")
    below = opening_label(following)
    if opening_label(text) or (below and below.index <= index):
        return False
    if not run:
        return index == 0 and not _asks(text) and _has_fellows(bare, lines, row)
    labels = [option.label for option in options_in(run)]
    taken = {label.index for label in labels}
    alike = letter.isupper() == labels[-1].style[0] or not bare["slip"].isspace()
    due = index - 1 in taken and index not in taken and alike
    # Without its stop, and after an empty line, it may as well open a sentence.
    adjoins = not bare["slip"].isspace() or below is not None or lines[row - 1].text == run[-1]
    return due and adjoins and (below is not None or not _asks(text))


def _has_fellows(bare: re.Match[str], lines: list[Line], row: int) -> bool:
    """Option b comes next: under it, beside it, or mistyped in the same way."""
    letter, following = bare["letter"], list(islice(_texts_after(lines, row), 2))
    if following and (below := opening_label(following[0])):
        return below.index == 1
    beside = options_in([f"{letter}. {lines[row].text[bare.end() :]}"])
    if len(beside) > 2:
        return beside[1].label.index == 1
    letters = [match["letter"] for match in map(_BARE_LETTER.match, following) if match]
    in_turn = "".join([letter, *letters]) in ("abc", "ABC")
    return in_turn and _what_follows(lines, row)[0] != "options"


def _mend_columns(run: list[str], lines: list[Line], row: int) -> None:
    bare = _BARE_LETTER_WITHIN.search(lines[row].text)
    if bare is None:
        return
    whole = [*run, lines[row].text]
    for text in _texts_after(lines, row):
        if not (label := opening_label(text)) or label.index == 0 or len(whole) > 8:
            break
        whole.append(text)
    labels = [option.label for option in options_in(whole)]
    taken, index = {label.index for label in labels}, ord(bare["letter"].lower()) - ord("a")
    wide = bare[0][0] == "\t" or bare[0][1].isspace()
    in_columns = wide or len(labels) > len(whole)
    same_case = bare["letter"].isupper() == labels[0].style[0]
    if in_columns and same_case and index - 1 in taken and index not in taken:
        lines[row] = _replaced(lines[row], *bare.span("slip"), ". ")


def _restart_letters(lines: list[Line], start: int) -> None:
    """Word's lettering runs on from the question before: F to J stand for A to E."""
    found: list[tuple[int, re.Match[str]]] = []
    for row in range(start, min(start + _REACH, len(lines))):
        text = lines[row].text
        if _LATE_LETTER.match(text):
            found += ((row, match) for match in _LATE_LETTER.finditer(text))
        elif opening_label(text):
            # They were statements, with the options still to come.
            return
        elif opens_something(text):
            break
    codes = sorted(ord(match[1]) for _, match in found)
    shift = codes[0] - ord("A" if chr(codes[0]).isupper() else "a")
    # No letter may be both an old one and a new one, or a key would have two meanings.
    if 3 <= len(codes) <= min(shift, 5) and codes == list(range(codes[0], codes[0] + len(codes))):
        for row, match in found:
            lines[row] = _replaced(lines[row], *match.span(1), chr(ord(match[1]) - shift))


def _with_numbers_mended(lines: list[Line]) -> Iterator[Line]:
    due = {1}  # Any number above the last options may have been the question's.
    answered = False
    for row, line in enumerate(lines):
        text = line.text
        if opening_label(text) or stated_key(text) is not None:
            answered = True
        elif (title := heading(text)) and title.certain:
            due.add(1)
        bare = None if numbering(text) else _BARE_NUMBER.match(text)
        if bare and int(bare["value"]) in due:
            if _opens_question(bare, lines, row, answered=answered):
                line = _replaced(line, *bare.span("slip"), ". ")
        elif start := _run_in_question(lines, row, due):
            yield line.part(0, start)
            line, answered = line.part(start), True
        if (number := numbering(line.text)) and number.value is not None:
            # The question that was due is still to come after a passage's steps.
            if answered and number.value != 1:
                due = set()
            due.add(number.value + 1)
            answered = False
        yield line


def _run_in_question(lines: list[Line], row: int, due: set[int]) -> int | None:
    """Where the question starts in `d. karet 2. Bunyi …`, whose line break is lost."""
    text = lines[row].text
    within = _NUMBER_WITHIN.search(text)
    if within is None or int(within[1]) not in due or _NUMBER_WITHIN.search(text, within.end()):
        return None
    before = text[: within.start()].rstrip()
    if opening_label(before):
        last = options_in([before])[-1]
        ended = last.label.index > 0 and bool(last.text)
    elif number := numbering(before):
        ended = before.endswith(".") and _asks(text) and number.value != int(within[1]) - 1
    else:
        ended = stated_key(before) is not None or (before.endswith((".", "!")) and _asks(text))
    first, following = _what_follows(lines, row)
    return within.start() if ended and first == "options" and following != int(within[1]) else None


def _opens_question(bare: re.Match[str], lines: list[Line], row: int, *, answered: bool) -> bool:
    value, text = int(bare["value"]), lines[row].text
    first, following = _what_follows(lines, row)
    if first == "more options" or following == value > 1:
        return False
    if pairs_in(text) or names_its_questions(text):
        return False
    if value == 1:
        # `1 kg gula …` also opens a question in a paper that has no numbers.
        capital = text[bare.end() :][:1].isupper()
        if following == 1:
            return capital and first == "options"
        return following == 2 and (first != "number" or _asks(text))
    if not answered:
        return following in (value + 1, None) and _asks(text)
    return first == "options" or following == value + 1 or _asks(text) or bare.end() == len(text)


def _what_follows(lines: list[Line], row: int) -> tuple[str, int | None]:
    """What comes first, and the next number that is not of a list which starts from 1."""
    first, listed = "", 0
    for text in _texts_after(lines, row):
        if label := opening_label(text):
            first, listed = first or ("more options" if label.index else "options"), -1
        elif pairs_in(text):
            break
        elif number := numbering(text):
            if number.value != listed + 1:
                return first or "number", number.value
            listed += 1
        elif stated_key(text):
            first, listed = first or "key", -1
        elif first and (bare := _BARE_NUMBER.match(text)):
            return first, int(bare["value"])
    return first, None


def _asks(text: str) -> bool:
    return text.rstrip().endswith((*ASKS, "!"))
