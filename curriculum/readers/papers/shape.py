"""Warnings for a question whose shape departs from its paper's, the usual sign of a misreading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from curriculum.readers.keys import NO_KEY, is_verdict, letter_of, quoted, without_marks
from curriculum.readers.papers.lines import ASKS
from curriculum.readers.papers.passages import is_passage
from curriculum.readers.pictures import TOKEN
from curriculum.readers.raw import RawQuestion
from curriculum.text.language import Text

_NEIGHBOURS = 2
"""On each side."""
_ASKING_LINE = re.compile(
    r"^\d{1,6}[.)] .*(?:\?|(?:adalah|ialah|disebut|yaitu) ?[.…]{2,})$", re.MULTILINE
)
_RARE_MARK = Text(
    "kuncinya diambil dari tanda di samping pilihan, yang jarang ada di soal lain; periksa",
    "its key was taken from a mark by an option, which few or no other questions have; check it",
)


def check_shapes(questions: Sequence[RawQuestion], *, keys_listed: bool) -> None:
    """Adds to each question's doubts."""
    choices = [question for question in questions if question.options and not question.kind]
    _read_letter_ticks(choices, keys_listed=keys_listed)
    marked = [question for question in choices if question.marked]
    if (len(marked) == 1 < len(choices) or 4 * len(marked) <= len(choices)) and not keys_listed:
        for question in marked:
            question.doubts += () if question.keys else (_RARE_MARK,)
    for _, section in groupby(choices, key=lambda question: question.place.section):
        _compare_options([q for q in section if not (q.fault or all(map(is_verdict, q.options)))])
    for question, following in zip(questions, [*questions[1:], None], strict=False):
        _look_for_next(question, following)
        question.doubts += (*_asking_option(question), *_stray_opening(question))


def _read_letter_ticks(choices: list[RawQuestion], *, keys_listed: bool) -> None:
    """`(v)` is a tick in a paper that marks its keys so. In any other it is a symbol."""
    unmarked = (question for question in choices if not question.marked)
    ticked = [(q, found) for q in unmarked if (found := without_marks(q.options))[1]]
    for question, found in ticked:
        if 2 * len(ticked) > len(choices):
            question.options, question.marked = found
        elif not question.keys and not keys_listed:
            question.fault = question.fault or NO_KEY


def _compare_options(section: list[RawQuestion]) -> None:
    counts = [sum(map(bool, question.options)) for question in section]
    for usual, often in Counter(counts).most_common(1):
        if often < 2 or 3 * often < 2 * len(counts):
            return
        for at, (question, count) in enumerate(zip(section, counts, strict=True)):
            near = counts[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1]
            odd = count < usual or (count > usual and often > 2)
            if odd and 2 * near.count(usual) >= len(near) - 1 and _is_whole(question):
                question.doubts += (
                    Text(
                        f"pilihannya {count}, padahal soal di sekitarnya {usual}; periksa",
                        f"it has {count} options where its neighbours have {usual}; check it",
                    ),
                )


def _is_whole(question: RawQuestion) -> bool:
    """An empty option between others has a warning of its own."""
    return all(question.options[:-1])


def _look_for_next(question: RawQuestion, following: RawQuestion | None) -> None:
    """Numbers may skip. But where one does, its question may lie within a neighbour."""
    number, after = question.place.number or "", following.place.number if following else None
    if not number.isdecimal() or after == (due := str(int(number) + 1)):
        return
    doubt = Text(
        f"soal {due} tampaknya ikut terbaca di dalam soal ini; periksa nomor dan kuncinya",
        f"question {due} seems to have been read as part of it; check its number and key",
    )
    skipped = after == str(int(number) + 2)
    if _holds(question, number, due) or (skipped and _asks_within(question.stem.split("\n")[:-1])):
        question.doubts += (doubt,)
    elif following and skipped and _asks_within(following.passage.split("\n")):
        following.doubts += (doubt,)


def _asks_within(lines: list[str]) -> bool:
    return any(line.endswith(ASKS) for line in lines)


def _asking_option(question: RawQuestion) -> Iterator[Text]:
    asking = [at for at, option in enumerate(question.options) if option.endswith(ASKS)]
    if asking == [len(question.options) - 1] and _is_overlong(question.options):
        letter = letter_of(asking[0])
        yield Text(
            f"pilihan {letter} tampaknya memuat teks soal lain; periksa pilihan dan kuncinya",
            f"option {letter} seems to hold another question's text; check it, and the key",
        )


def _is_overlong(options: list[str]) -> bool:
    return len(options[-1].split()) > max(len(option.split()) for option in ["", *options[:-1]]) + 1


def _holds(question: RawQuestion, number: str, due: str) -> bool:
    def opens(value: str, text: str) -> bool:
        opening = rf"(?:^|(?<=[.?!…]\s))\W?{value}(?:[.):,]\s*|\s+)[A-Z]"
        return re.search(opening, text, re.MULTILINE) is not None

    def listed(text: str) -> bool:
        return re.search(rf"(?<![\w,.]){number}[.)]\s", text) is not None

    texts = (question.stem, *question.details.values())
    last = "".join(question.options[-1:])
    return any(opens(due, text) and not listed(text) for text in texts) or (
        re.search(rf"\s{due}[.):,]?\s+[^\W\d]+\s", last) is not None
        and _is_overlong(question.options)
    )


def _stray_opening(question: RawQuestion) -> Iterator[Text]:
    """What stands above its number looks like another question, or a scrap of one."""
    text = question.passage
    if asking := _ASKING_LINE.search(text):
        line = quoted(asking[0])
        yield Text(
            f"baris {line} dibaca sebagai bagian bacaannya, padahal mirip soal; periksa",
            f"the line {line} was read as part of its passage, but looks like a question; check it",
        )
    lines = [line.rstrip("”\"')") for line in text.split("\n")]
    sentence = len(lines) > 2 or any(line.endswith((".", "!", ":", *ASKS)) for line in lines)
    if text and not sentence and not is_passage(text) and not TOKEN.search(text):
        yield Text(
            f"teks {quoted(text)} di atas nomornya dibaca sebagai awal soal ini; periksa",
            f"the text {quoted(text)} above its number was read as its opening; check it",
        )
