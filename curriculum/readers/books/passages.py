"""A section's passages: the sentences that teach, and each list with the sentence that leads it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from curriculum.checks.teaching import FEWEST_WORDS, MOST_WORDS
from curriculum.readers.books.names import is_capitalised
from curriculum.readers.books.paragraph import (
    LABEL,
    Omission,
    Omitted,
    Paragraph,
    ends_sentence,
    numbering,
    opens_list,
)
from curriculum.readers.books.sections import Placed
from curriculum.readers.books.sentences import paragraph_fault, sentence_faults, sentences_of

_LEADS_ON = re.compile(
    r"(?::|\b(?:berikut(?: ini)?|di bawah ini|yaitu|yakni|antara lain)\W{0,2}"
    r"|\b(?:adalah|ialah|meliputi|terdiri (?:atas|dari)|di ?antaranya))$"
)
_UNFINISHED = re.compile(
    r"(?:[,;:=(-]|\b(?:yang|dan|atau|adalah|dengan|dari|di|ke|pada|untuk|dalam|oleh|maka|bahwa))$"
)
_FORMULA = re.compile(r"[^=\ufffd]{1,30}=[^=\ufffd]{1,80}")
_STORY = re.compile(r"^[“”\"]|\b(?:[Aa]ku|[Kk]au)\b")
_LONGEST_LIST = 200


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    page: int
    last_page: int
    opens_line: bool = False
    lead: str = ""
    """If it opens an item of a list, the sentence that introduces that list."""

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def is_whole(self) -> bool:
        return ends_sentence(self.text)

    @property
    def leads_on(self) -> bool:
        announces = self.text.startswith("Berikut ") and self.words < 9
        return announces or bool(_LEADS_ON.search(self.text[-30:]))


type Passage = list[Sentence]


def passages_of(placed: Iterable[Placed], omitted: Omitted) -> Iterator[Passage]:
    gap = False
    for first, *items in _with_their_lists(placed):
        paragraphs = [first.paragraph, *(item.paragraph for item in items)]
        passage = _passage(paragraphs, omitted, strict=first.in_activity, after_gap=gap)
        while passage and (passage[-1].leads_on or passage[-1].text.endswith("?")):
            omitted.add(Omission.FRAGMENT, passage.pop().text)
        gap = not passage
        if passage:
            yield list(_with_leads(passage))


def _with_leads(passage: Passage) -> Iterator[Sentence]:
    leads: dict[str, str] = {}
    for before, sentence in pairwise([Sentence("", 0, 0), *passage]):
        kind = numbering(sentence.text) if sentence.opens_line else ""
        if kind and (kind not in leads or opens_list(sentence.text)):
            leads[kind] = before.text if before.leads_on else ""
        yield replace(sentence, lead=leads.get(kind, ""))


def _with_their_lists(placed: Iterable[Placed]) -> Iterator[list[Placed]]:
    group: list[Placed] = []
    for one in placed:
        if group and (len(group) > _LONGEST_LIST or not _belongs(one, group[-1])):
            yield group
            group = []
        group.append(one)
    yield from [group] if group else []


def _belongs(one: Placed, above: Placed) -> bool:
    text = one.paragraph.text
    if one.in_activity != above.in_activity:
        return False
    if LABEL.match(text) or _FORMULA.fullmatch(text):
        return True
    return text[0] in '“"' and bool(_LEADS_ON.search(above.paragraph.text[-30:]))


def _passage(
    paragraphs: list[Paragraph], omitted: Omitted, *, strict: bool, after_gap: bool
) -> Passage:
    """`strict` keeps only plain exposition, as the text after a task is."""
    passage: Passage = []
    led = False
    for at, paragraph in enumerate(paragraphs):
        sentences = sentences_of(paragraph.text)
        faults = sentence_faults(sentences, after_gap=after_gap and not at)
        fault = paragraph_fault(paragraph.text) or _shared_fault(sentences, faults)
        if strict and not at and (any(faults) or _is_slight(paragraph)):
            fault = fault or Omission.EXERCISE
        sets_work = fault in (Omission.EXERCISE, Omission.FORM) or (
            faults[-1] is Omission.EXERCISE
            or (faults[-1] is Omission.PLAN and _sets_aims(sentences))
        )
        if fault:
            omitted.add(fault, paragraph.text)
        else:
            passage += _kept(paragraph, sentences, faults, omitted, listed=led)
            led = led or bool(passage and passage[-1].leads_on)
        # The list under an order is its steps, and under a question its options.
        if sets_work and not led:
            for item in paragraphs[at + 1 :]:
                omitted.add(faults[-1] or Omission.EXERCISE, item.text)
            break
    if passage and not passage[-1].is_whole and not passage[-1].leads_on:
        closed = re.sub(r"(?:[,;](?: dan| atau| serta)?)$", "", passage[-1].text)
        passage[-1] = replace(passage[-1], text=f"{closed}.")
    return passage


def _is_slight(paragraph: Paragraph) -> bool:
    """Or it is a piece of a story that the task is about."""
    text = paragraph.text
    return paragraph.words < FEWEST_WORDS or bool(LABEL.match(text) or _STORY.search(text))


def _sets_aims(sentences: list[str]) -> bool:
    return sentences[-1].endswith(":") or "diharapkan" in sentences[-1]


def _shared_fault(sentences: list[str], faults: list[Omission | None]) -> Omission | None:
    """What is left of a paragraph that mostly sets work is about that work."""
    if LABEL.match(sentences[0]) and (
        sentences[-1].endswith("?") or faults[0] is Omission.EXERCISE
    ):
        return Omission.EXERCISE
    talk = [f for f in faults if f in (Omission.EXERCISE, Omission.PLAN)]
    rest = sum(len(s.split()) for s, fault in zip(sentences, faults, strict=True) if not fault)
    enough = 2 * FEWEST_WORDS if 2 * len(talk) > len(faults) else FEWEST_WORDS // 2
    return talk[0] if talk and rest < enough else None


def _kept(
    paragraph: Paragraph,
    sentences: list[str],
    faults: list[Omission | None],
    omitted: Omitted,
    *,
    listed: bool,
) -> Passage:
    """An item of a list that has a lead is part of the lead's sentence, and need not be one."""
    kept: Passage = []
    for text, fault in zip(sentences, faults, strict=True):
        if label := LABEL.match(text):
            bullet = not any(map(str.isalnum, label[0]))
            text = f"{'•' if bullet else label[0].strip()} {text[label.end() :]}"
        sentence = Sentence(text, paragraph.page, paragraph.last_page, opens_line=not kept)
        if listed and _FORMULA.fullmatch(text):
            fault = None
        elif not listed and not fault:
            if _lacks_only_its_stop(sentence, paragraph):
                sentence = replace(sentence, text=f"{text}.")
            start = text[label.end() :].lstrip() if label else text
            whole = (sentence.is_whole or sentence.leads_on) and not start[:1].islower()
            fault = None if whole and (kept or label or sentence.words > 2) else Omission.FRAGMENT
        if fault or sentence.words > MOST_WORDS:
            omitted.add(fault or Omission.FRAGMENT, text)
        else:
            kept.append(sentence)
    return kept


def _lacks_only_its_stop(sentence: Sentence, paragraph: Paragraph) -> bool:
    if sentence.is_whole or sentence.leads_on or paragraph.wraps or sentence.words < 9:
        return False
    text = sentence.text
    return not (_UNFINISHED.search(text[-10:]) or is_capitalised(text) or " : " in text)
