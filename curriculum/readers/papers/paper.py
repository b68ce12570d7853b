"""A typed paper: numbered or not, from a text file, Word or a PDF. Aiken is one such."""

import re
from collections.abc import Iterable
from dataclasses import replace

from curriculum.problems import Place
from curriculum.readers.fields import letterhead
from curriculum.readers.keys import is_letter, quoted
from curriculum.readers.papers.blocks import Block, Detail, Key, Keys, Numbered, Options, blocks_of
from curriculum.readers.papers.excerpts import Excerpts
from curriculum.readers.papers.furniture import is_furniture, is_rule, is_title
from curriculum.readers.papers.key_list import KeyList, Part
from curriculum.readers.papers.ledger import Ledger
from curriculum.readers.papers.lines import ASKS, Heading, Line, numbering, variant_named
from curriculum.readers.papers.open_question import (
    ESSAY_ORDER,
    OpenQuestion,
    find_unlettered_options,
)
from curriculum.readers.papers.passages import (
    first_named,
    is_passage,
    names_its_questions,
    opens_passage,
)
from curriculum.readers.papers.shape import check_shapes
from curriculum.readers.papers.steps import opens_steps, steps_go_on
from curriculum.readers.pictures import TOKEN
from curriculum.readers.raw import Field, Kind, RawQuestion
from curriculum.text.language import Text

_POINTS_UP = re.compile(r"\b(?:di\s?atas|tersebut|above)\b", re.IGNORECASE)
_KEY_ABOVE = Text(
    "kuncinya dibaca dari baris di atas soal; periksa",
    "its key was read from above the question; check it",
)
_TWO_LISTS = Text(
    "ada dua daftar berhuruf; yang terakhir dibaca sebagai pilihan, periksa",
    "it has two lettered lists; the last was read as the options, check it",
)
_UNLETTERED = Text(
    "pilihannya tidak berhuruf, jadi dihitung dari atas; periksa",
    "its options have no letters, so they were counted from the top; check it",
)
_LOOSE_END = Text(
    "teks di antara pilihan terakhir dan kunci dibaca sebagai lanjutan pilihan itu; periksa",
    "the text between its last option and its key was read as part of that option; check it",
)


def read_paper(lines: Iterable[Line], file: str, sheet: str | None = None) -> list[Part]:
    paper, blocks = _Paper(file, sheet), blocks_of(lines)
    for block in blocks:
        paper.take(block)
    paper.finish()
    questions = [part for part in paper.parts if isinstance(part, RawQuestion)]
    # Text with no questions may be the title of a table that has them, but not their passage.
    if not questions and not any(first_named(block.line.text) for block in blocks):
        return paper.parts
    lettered = any(question.options for question in questions)
    for question in questions:
        if find_unlettered_options(question) and lettered:
            question.doubts += (_UNLETTERED,)
    check_shapes(questions, keys_listed=len(questions) < len(paper.parts))
    return [*paper.parts, *paper.ledger.unplaced(blocks, Place(file, sheet))]


class _Paper:
    def __init__(self, file: str, sheet: str | None) -> None:
        self.parts: list[Part] = []
        self.ledger = Ledger()
        self._file, self._sheet = file, sheet
        self._question: OpenQuestion | None = None
        self._loose: list[Line] = []
        """Lines since the last question, whose owner shows only when the next one starts."""
        self._section = Heading(None, certain=True)
        self._section_title: str | None = None
        self._sections = 0
        """How many times the numbers have started."""
        self._last_number = 0
        """Of the last question in this section."""
        self._step = 0
        """The last number of a list among the loose lines."""
        self._rules: list[OpenQuestion] = []
        """What was taken for the numbered rules above the first question."""
        self._letterhead: dict[Field, str] = {}
        self._variant = ""
        self._excerpts = Excerpts()

    def take(self, block: Block) -> None:
        question, line = self._question, block.line
        match block.role:
            case Numbered() as numbered if not self._is_within(numbered, line.text):
                number = numbered.numbering
                self._open(line.number, number.value, number.style, line.text[number.end :])
            case Options(lines) if question and question.writing is Field.ANSWER:
                question.details[Field.ANSWER] += (line.text for line in lines)
            case Options() as options:
                self._take_options(options)
            case Key(key, from_above):
                self._take_key(key, line)
                if from_above and question:
                    question.doubts += (_KEY_ABOVE,)
            case Keys(keys):
                self.finish()
                self.parts.append(KeyList(Place(self._file, self._sheet, line.number), keys))
            case Detail(Field.IMAGES, text) if question and not self._has_loose():
                question.details.setdefault(Field.IMAGES, []).append(text)
                self._loose = []
            case Detail(name, text) if question and name is not Field.IMAGES:
                self._place_loose(question)
                question.writing, question.listed = name, (0, "")
                question.details.setdefault(name, []).append(text)
            case Heading(instructions=True, certain=False) if question and not self._loose:
                question.writing = Field.HINT
                question.details.setdefault(Field.HINT, [])
            case Heading() as heading if heading.certain or not self._awaits_options():
                self.finish()
                if heading.certain or heading.kind:
                    self._start_section(heading, line.text)
            case _:
                self._variant = variant_named(line.text) or self._variant
                self._take_text(line)
        self._excerpts.take(block, self._question, loose=bool(self._loose), first=not self.parts)

    def finish(self) -> None:
        """Closes the open question. A loose line that asks something is named, not dropped."""
        passage = self._passage("")
        self._close()
        if names_its_questions(passage):
            self._loose = [Line(passage)]
        elif self.parts and (ESSAY_ORDER.search(passage) or "?" in passage):
            self._name_stray(passage)

    def _start_section(self, heading: Heading, title: str) -> None:
        # A paper's first section of multiple choice needs no name.
        plain = heading.instructions or (not self.parts and heading.kind in (None, Kind.CHOICE))
        if not plain and (heading.certain or heading.kind is not self._section.kind):
            self._section_title = quoted(title.strip("#*:.! \t"))
        self._section, self._last_number = heading, 0

    def _has_loose(self) -> bool:
        return any(line.text.strip() for line in reversed(self._loose))

    def _awaits_options(self) -> bool:
        open_ended = self._section.kind in (Kind.ESSAY, Kind.SHORT) or self._section.instructions
        return self._question is not None and self._question.in_stem and not open_ended

    def _is_within(self, numbered: Numbered, text: str) -> bool:
        """Does this line belong to a stem, a solution or a passage, for all its number?"""
        question, number = self._question, numbered.numbering
        value = number.value
        if value is None or number.style == "word":
            return (
                value is None
                and self._awaits_options()
                and bool(question and any(question.stem) and question.number)
            )
        if question is None or (not question.in_stem and (self._loose or not question.writing)):
            within = self._is_in_passage(numbered, text)
            self._step = value if within else 0
            return within
        return question.lists(numbered, text)

    def _is_in_passage(self, numbered: Numbered, text: str) -> bool:
        """Is it a numbered sentence or a step in the text above a question?"""
        question, value, style = self._question, numbered.numbering.value, numbered.numbering.style
        above = [line.text for line in self._loose[-30:]]
        announced = any(map(is_passage, above))
        if announced and style.startswith("(") and (not question or question.style != style):
            return True
        if self._section.kind in (Kind.ESSAY, Kind.SHORT):
            return False
        due = (question.expected if question else None) or self._last_number + 1
        stem = text[numbered.numbering.end :].rstrip()
        if self._step and value == self._step + 1:
            return steps_go_on(numbered, stem, due)
        if numbered.next_number is None or (self._section.instructions and not announced):
            return False
        if announced and question and question.number and (value or 0) > due + 10:
            return True
        return opens_steps(numbered, stem, due, above)

    def _open(self, line: int | None, number: int | None, style: str, stem: str) -> None:
        question = self._question
        if question and number is None and question.in_stem and style == "word":
            question.stem.append(stem)
            return
        passage, doubts = self._passage(stem), tuple[Text, ...]()
        if question and self._question and passage and not TOKEN.sub("", passage).strip():
            passage, doubts = question.claim_picture(passage, stem)
        self._close()
        if self._is_stray_question(passage):
            self._name_stray(passage)
            passage = ""
        self._question = OpenQuestion(line, number, style, [stem], passage, self._variant)
        self._question.doubts = doubts

    def _is_stray_question(self, text: str) -> bool:
        """One line that asks something, with neither a number nor options."""
        asks = text.endswith(ASKS) or ESSAY_ORDER.search(text) is not None
        return bool(self.parts) and asks and "\n" not in text and not is_passage(text)

    def _name_stray(self, text: str) -> None:
        self._question = OpenQuestion(None, None, "", [text])
        self._close()

    def _take_text(self, line: Line) -> None:
        question, text = self._question, line.text
        names_others = names_its_questions(text) and question is not None and any(question.stem)
        if question and question.in_stem and not names_others and not self._loose:
            question.stem.append(text)
        elif question and question.writing and not self._loose and text.strip():
            if opens_passage(text) and (names_others or text.rstrip().endswith("!")):
                self._loose.append(line)
            else:
                question.details[question.writing].append(text)
        else:
            self._loose.append(line)

    def _take_key(self, key: str, line: Line) -> None:
        question = self._question
        finished = question is None or (question.keys and not question.writing)
        asking = (line.text.rstrip().endswith(ASKS) for line in self._loose)
        asks_anew = question and question.options and not question.writing and any(asking)
        # Without numbers, text after a finished question is the next one's stem.
        if key and (asks_anew or (finished and self._has_loose())):
            self._open_unnumbered(None)
        if question := self._question:
            self._place_loose(question)
            if pictures := [picture[0] for picture in TOKEN.finditer(key)]:
                question.details.setdefault(Field.EXPLANATION, []).extend(pictures)
            question.keys += [key] if key else []
            question.key_lines.append(line.text)
            question.writing = None if key or question.in_stem else Field.EXPLANATION
            if self._section.kind is Kind.ESSAY and question.number and not question.options:
                question.writing = Field.ANSWER
            if question.writing:
                question.details.setdefault(question.writing, [])

    def _take_options(self, options: Options) -> None:
        question = self._question
        last = (
            question is not None
            and question.number is not None
            and options.next_number in (question.expected, None)
        )
        loose = self._has_loose()
        # Statements come before the line that asks, so options after it are another question's.
        complete = question is not None and question.asks and loose and options.next_number is None
        if question and question.options is None and (not question.keys or last or not loose):
            if not all(map(is_letter, question.keys)):
                # `Answer: It is …` was a line of the stem's dialogue.
                question.stem += question.key_lines
                question.keys = []
            self._place_loose(question)
            question.options, question.writing = options, None
        elif question and last and question.writing:
            self._place_loose(question)
            question.details[question.writing] += (line.text for line in options.lines)
        elif question and last and question.options and not question.answered and not complete:
            # The first lettered list was a list of statements.
            question.stem += (line.text for line in (*question.options.lines, *self._loose))
            if question.options.options[0].label.style == options.options[0].label.style:
                question.doubts = (_TWO_LISTS,)
            question.options, self._loose = options, []
        else:
            self._open_unnumbered(options.next_number)
            if self._question:
                self._question.options = options
                self._question.line = self._question.line or options.lines[0].number

    def _open_unnumbered(self, next_number: int | None) -> None:
        question = self._question
        if question and question.writing and not self._has_loose():
            written = question.details[question.writing]
            self._loose = [Line(written.pop())] if len(written) > 1 else []
        lines = self._past_furniture()
        if not self.parts and question is None:
            # What stands before the first blank line of a file is usually its title.
            blank = next((row for row, line in enumerate(lines) if not line.text.strip()), 0)
            title = "\n".join(line.text for line in lines[:blank])
            if not is_passage(title) and not title.endswith((".", ":", "!", *ASKS)):
                lines = lines[blank:]
        lost = _lost_number(question, next_number, first=not self.parts)
        self._close()
        first = next((line.number for line in lines if line.text.strip()), None)
        stem = "\n".join(line.text for line in lines)
        self._question = OpenQuestion(first, lost, "", stem.split("\n"), variant=self._variant)

    def _place_loose(self, question: OpenQuestion) -> None:
        """A key or an explanation has come, so the lines before it were still this question's."""
        texts = [line.text for line in self._loose if line.text.strip()]
        texts = [text for text in texts if not is_furniture(text)]
        self._loose = []
        if question.writing:
            question.details[question.writing] += texts
        elif question.options is None and not question.keys:
            question.stem += texts
        elif question.options and not question.keys and texts:
            last = question.options.options[-1]
            last.text = " ".join([last.text, *map(str.strip, texts)])
            question.doubts += (_LOOSE_END,)
            self.ledger.enter(texts)
        elif texts:
            question.details.setdefault(Field.EXPLANATION, []).extend(texts)

    def _passage(self, stem: str) -> str:
        """What the loose lines give the question that starts now."""
        lines, question = self._past_furniture(), self._question
        cue = next((row for row, line in enumerate(lines) if opens_passage(line.text)), None)
        if question and question.writing:
            question.details[question.writing] += (line.text for line in lines[:cue])
            lines = lines[len(lines) if cue is None else cue :]
        elif question is None and not self.parts and cue is not None:
            lines = lines if _POINTS_UP.search(lines[cue].text) else lines[cue:]
        passage = "\n".join(line.text for line in lines).strip()
        if question is None and not self.parts:
            pictured = TOKEN.search(passage) and "gambar" in stem.lower()
            prose = is_passage(passage) and (cue is not None or re.search(r"\w[.!?]", passage))
            steps = any(numbering(line.text) for line in lines)
            return passage if pictured or prose or steps else ""
        return "" if is_title(passage) else passage

    def _past_furniture(self) -> list[Line]:
        """Empties the loose lines, less the letterhead, whose subject and class are noted."""
        kept: list[Line] = []
        within_passage = False
        for line in self._loose:
            text = line.text
            within_passage |= opens_passage(text)
            named = {} if within_passage else letterhead([text])
            if named:
                self._note(named)
            capitals = text.isupper() and len(text.split()) > 1 and not text.endswith(ASKS)
            if named or (not within_passage and is_furniture(text)):
                kept = kept if self.parts or self._question else []
            elif capitals and not within_passage and not self.parts and not self._question:
                kept = []
            else:
                kept.append(line)
        self._loose = []
        return kept

    def _note(self, named: dict[Field, str]) -> None:
        # The open question was asked under the earlier letterhead.
        self._close()
        self._letterhead = self._letterhead | named

    def _close(self) -> None:
        question, self._question = self._question, None
        if question is None or question.is_blank:
            return
        if self._is_instruction(question):
            if question.number == 1:
                self._rules.clear()
            self._rules.append(question)
            self.ledger.enter(question.stem)
            return
        # Rules are counted apart from the questions, so these were questions after all.
        if self._rules and question.number and self._rules[-1].expected == question.number:
            self.parts += map(self._as_raw, self._rules)
        self._rules = []
        self.parts.append(self._as_raw(question))
        self.ledger.enter(question.texts)

    def _as_raw(self, question: OpenQuestion) -> RawQuestion:
        raw, kind = question.as_raw(self._file, self._sheet), self._section.kind
        raw.letterhead = self._letterhead
        self._sections += question.number == 1 or not self._sections
        if question.number == 1 and self._last_number:
            # The numbers start again, under no title.
            self._section_title = question.variant or str(self._sections)
        raw.place = replace(raw.place, section=self._section_title)
        chooses = kind in (Kind.ESSAY, Kind.SHORT) and raw.options and question.answered
        raw.kind = raw.kind or (None if chooses or kind is Kind.CHOICE else kind)
        self._last_number = question.number or self._last_number
        return raw

    def _is_instruction(self, question: OpenQuestion) -> bool:
        """The numbered rules at the top of a paper are not questions that were left out."""
        stem = " ".join(question.stem).strip()
        options = question.options.options if question.options else []
        if self.parts or question.answered or stem.endswith(ASKS):
            return False
        if options:
            return question.number is None and any(is_rule(o.text) for o in options)
        legend = self._section.kind is None and is_title(stem)
        return legend or self._section.instructions or is_rule(stem)


def _lost_number(above: OpenQuestion | None, following: int | None, *, first: bool) -> int | None:
    """The number of a question that has none, where those around it leave just one."""
    if above is None:
        return 1 if first and following == 2 else None
    due = above.expected
    return due if due and following in (due + 1, 1, None) else None
