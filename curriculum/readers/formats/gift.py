"""Moodle's GIFT: `Stem {=right ~wrong ~wrong}`."""

import re
from collections.abc import Iterator

from curriculum.problems import Place
from curriculum.readers.keys import letter_of, quoted
from curriculum.readers.lists import kept_whole
from curriculum.readers.notation import from_html
from curriculum.readers.raw import Field, Kind, RawQuestion
from curriculum.readers.source import Source
from curriculum.readers.stem_lists import numbered
from curriculum.text.language import Text

# While the syntax is read, escaped characters hide as Unicode noncharacters.
_SPECIAL = "~=#{}:\\n"
_HIDDEN = "".join(chr(0xFDE0 + index) for index in range(len(_SPECIAL)))
_REVEAL = str.maketrans(_HIDDEN, _SPECIAL.replace("n", "\n"))
_ESCAPE = re.compile(r"\\([~=#{}:\\n])")
# A hand-written formula seldom doubles its backslashes, as Moodle's own export does.
_FORMULA = re.compile(r"\$\$[^$]{1,500}\$\$|\$[^$]{1,500}\$|(?<!\\)\\\(.{1,500}?\\\)|\\neq\b")
_N_COMMAND = re.compile(r"(?<!\\)\\(?=n(?:eq?|u|abla|eg|ot|otin|i)(?![a-zA-Z]))")
_ANSWERS = re.compile(r"\{([^{}]*)\}")
_SIGN = re.compile(r"\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[}#])")
_MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_CHOICE = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)(?:#([^=~]*))?")
_UNREADABLE = Text(
    "harus ada tepat satu pasang { } berisi jawaban, dan baris kosong di antara soal",
    "it needs exactly one { } with its answers, and a blank line between questions",
)
_UNESCAPED = Text(
    r"tanda = atau ~ di dalam pilihan membuat kuncinya ambigu; tulis \= atau \~",
    r"an = or ~ within an option makes its key ambiguous; write \= or \~",
)


def is_gift(text: str) -> bool:
    return len(_SIGN.findall(text)) > len(re.findall(r"(?m)^ *[aA][.)] ", text))


def read_gift(source: Source) -> Iterator[RawQuestion]:
    for line, text in _paragraphs(source.text):
        text = re.sub(r"\A\s*::.*?::", "", text, count=1, flags=re.DOTALL)
        question = RawQuestion(place=Place(source.name, line=line), stem="")
        parts = _ANSWERS.split(text)
        if len(parts) == 3:
            before, answers, after = parts
            question.stem = f"{before}_____{after}" if after.strip() else before
            answers, _, feedback = answers.partition("####")
            question.details[Field.EXPLANATION] = feedback
            _read_answers(answers.strip(), question)
        else:
            question.fault = _UNREADABLE
        html = (markup := _MARKUP.match(text)) is not None and markup[1] == "html"

        def plain(part: str, html: bool = html) -> str:
            part = _MARKUP.sub("", part, count=1).translate(_REVEAL)
            return from_html(part, source.picture_store, certain=html).strip()

        question.stem = plain(question.stem)
        question.options = [plain(option) for option in question.options]
        question.keys = [plain(key) for key in question.keys]
        question.details = {field: plain(part) for field, part in question.details.items()}
        question.numbered = {at: plain(line) for at, line in question.numbered.items()}
        if question.kind is Kind.MATCHING:
            _pair_up(question)
        yield question


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each question with its first line. A blank line within braces parts nothing."""
    lines: list[str] = []
    start, is_open = 0, False
    for number, line in enumerate([*text.split("\n"), "::"], start=1):
        line = _FORMULA.sub(lambda formula: _N_COMMAND.sub(r"\\\\", formula[0]), line)
        line = _ESCAPE.sub(lambda escape: _HIDDEN[_SPECIAL.index(escape[1])], line).strip()
        if line.startswith(("//", "$CATEGORY")):
            continue
        paused = is_open and lines[-1] == "" and line[:1] not in ("", "=", "~", "#", "}")
        if lines and (line.startswith("::") or paused or (not line and not is_open)):
            yield start, "\n".join(lines)
            lines, is_open = [], False
        if line or lines:
            start = start if lines else number
            lines.append(line)
            is_open = line.rfind("{") > line.rfind("}") or (is_open and "}" not in line)


def _read_answers(answers: str, question: RawQuestion) -> None:
    truth = answers.partition("#")[0].strip().upper()
    if not answers:
        question.kind = Kind.ESSAY
    elif truth in ("T", "TRUE", "F", "FALSE"):
        question.options, question.marked = ["Benar", "Salah"], (int(truth[0] == "F"),)
        # The feedback on the wrong answer comes first.
        order = 1 - question.marked[0], question.marked[0]
        lines = zip(order, answers.split("#")[1:], strict=False)
        question.numbered = {(Field.EXPLANATION, at): line for at, line in lines}
    elif answers.startswith("#"):
        _read_number(answers[1:], question)
    elif "~" in answers:
        _read_choices(answers, question)
    elif "->" in answers:
        pairs = [choice[3].partition("->") for choice in _CHOICE.finditer(answers)]
        question.kind = Kind.MATCHING
        question.keys, question.options = [pair[0] for pair in pairs], [pair[2] for pair in pairs]
    else:
        accepted = [c for c in _CHOICE.finditer(answers) if c[2] in (None, "100")]
        first, *others = [choice[3].strip() for choice in accepted] or [truth and answers]
        question.kind, question.keys = Kind.SHORT, [first]
        question.details[Field.ACCEPT] = "\n".join(map(kept_whole, others))
        if accepted and accepted[0][4]:
            question.numbered[Field.EXPLANATION, 0] = accepted[0][4]


def _pair_up(question: RawQuestion) -> None:
    """From the left sides in `keys` and the right ones in `options`. A distractor has no left."""
    pairs = [pair for pair in zip(question.keys, question.options, strict=True) if pair[0]]
    # As typed, the options would stand in the order of the key.
    options = question.options = sorted(set(question.options))
    question.stem = "\n".join([question.stem, *numbered([left for left, _ in pairs])])
    letters = (letter_of(options.index(right)) for _, right in pairs)
    question.keys = [", ".join(f"{n}-{letter}" for n, letter in enumerate(letters, start=1))]


def _read_choices(answers: str, question: RawQuestion) -> None:
    choices = list(_CHOICE.finditer(answers))
    question.options = [choice[3] for choice in choices]
    weights = [choice[2] or ("100" if choice[1] == "=" else "0") for choice in choices]
    question.marked = tuple(
        i for i, weight in enumerate(weights) if re.fullmatch(r"100[.0]*", weight)
    )
    by_line = "\n" in answers and all(line[:1] in "=~#" for line in answers.split("\n"))
    if not answers.startswith(("=", "~")) or (
        by_line
        and len(question.marked) != 1
        and any("=" in line[1:] for line in answers.split("\n"))
    ):
        question.fault = _UNESCAPED
    elif len(question.marked) > 1:
        # In Moodle any one of them earns the mark, which is not what `several` asks.
        question.kind = Kind.CHOICE
    elif not question.marked:
        question.marked = tuple(i for i, w in enumerate(weights) if w.strip("0.") and w[0] != "-")
        question.kind = Kind.MULTIPLE if question.marked else None
    question.numbered = {(Field.EXPLANATION, at): c[4] for at, c in enumerate(choices) if c[4]}


def _read_number(answers: str, question: RawQuestion) -> None:
    first = answers.strip().removeprefix("=").removeprefix("%100%")
    value, _, tolerance = re.split(r"[#=~]", first)[0].strip().partition(":")
    question.kind = Kind.OTHER if ".." in value or "%" in value else Kind.SHORT
    question.keys = [value.replace(".", ",")]
    if tolerance.strip("0. "):
        question.doubts = (_only(question.keys[0]),)


def _only(answer: str) -> Text:
    shown = quoted(answer.translate(_REVEAL))
    return Text(
        f"dari jawaban yang diterima, hanya {shown} yang disimpan",
        f"of the accepted answers, only {shown} is kept",
    )
