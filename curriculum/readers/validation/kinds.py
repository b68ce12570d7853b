"""Which kind of answer a question has, and its key, from whatever its file says and shows."""

import re
from collections.abc import Sequence

from curriculum.items.answers import KINDS, AnswerKey, Matching, Open, Several, Statements
from curriculum.items.item import Item
from curriculum.items.options import ALL_LETTERS, MIN_OPTIONS, Options, join_question
from curriculum.readers.fields import ANSWER_KINDS
from curriculum.readers.keys import NO_KEY, Unusable, is_verdict, letter_of, quoted, readings
from curriculum.readers.papers.key_list import pairs_things
from curriculum.readers.papers.lines import ASKS
from curriculum.readers.raw import Field, Kind, RawQuestion, Reading
from curriculum.readers.stem_lists import (
    numbered_list,
    one_number_a_line,
    side_by_side,
    statements_in,
    without_verdict_blank,
)
from curriculum.text.language import Text
from curriculum.text.written_answers import is_sentence, numbers_in, verdicts_in, words_of

PLACEHOLDER = "?"
"""Stands for a key that the teacher has yet to give."""

_KEY_EXAMPLES = {"several": "A, C", "statements": "B, S, B", "matching": "1-C, 2-A, 3-B"}
_BETWEEN_KEYS = re.compile(r"\s*(?:(?:,\s*)?\b(?:dan|and)\b|[,;&+|\n])\s*")
_ASKS_FOR_SEVERAL = re.compile(
    r"lebih\s+dari\s+(?:satu|1)\s+jawaban|jawaban\s+(?:\w+\s+){0,2}lebih\s+dari\s+(?:satu|1)"
    r"|pilih(?:lah)?\s+(?:semua|dua|tiga|[23]\b)|mana\s*saja|(?:se)?tiap\s+\w+\s+(?:yang\s+)?benar"
    r"|all\s+that\s+apply|(?:choose|select)\s+(?:all|two|three)|more\s+than\s+one",
    re.IGNORECASE,
)
_ASKS_FOR_VERDICTS = re.compile(
    r"benar\W+(?:atau\W+)?salah|true\W+(?:or\W+)?false|\bb\s?/\s?s\b", re.IGNORECASE
)
_EACH = re.compile(r"tiap|masing|\beach\b", re.IGNORECASE)
_ASKS_FOR_AN_ORDER = re.compile(r"urut|susun|order|arrange", re.IGNORECASE)
_NAMES_A_VERDICT = re.compile(r"\b(?:benar|salah|true|false)\b", re.IGNORECASE)
_NOT_ANNOUNCED = Text(
    "kuncinya lebih dari satu, jadi siswa harus memilih semuanya; periksa",
    "it has more than one key, so students must choose them all; check it",
)
NO_SAMPLE = Text(
    "soal uraian ini belum punya contoh jawaban untuk dibandingkan siswa; tulis sebagai kuncinya",
    "this essay has no sample answer for students to compare with; give one as its key",
)
_NO_NUMBERS = Text(
    "soal menjodohkan ini tidak memuat baris bernomor untuk dipasangkan; periksa",
    "this matching question has no numbered lines to pair; check it",
)
_ONE_EACH = Text(
    "tiap nomor hanya boleh punya satu pasangan; pecah menjadi soal dengan beberapa jawaban",
    "each number may have only one partner; split it into questions with several answers",
)


def settle_kind(question: RawQuestion) -> None:
    """Gives a tidied question its `answer_kind`, unless Pandu's own `Kind` has named one."""
    if question.answer_kind or question.fault:
        return
    question.answer_kind = (_by_options if question.options else _by_key)(question)
    if question.answer_kind in ("several", "statements", "matching") and not question.options:
        # Earlier releases read it as a short answer, and students' history hangs on that id.
        images = tuple(question.details.get(Field.IMAGES, "").split())
        question.details.setdefault(Field.ID, Item(stem=question.stem, key="", images=images).id)


def _by_key(question: RawQuestion) -> str:
    stem, key = question.stem, "\n".join(question.keys)
    if len(verdicts := verdicts_in(key)) > 1 and len(statements_in(stem)[1]) == len(verdicts):
        return "statements"
    if question.kind is Kind.MATCHING or (pairs_things(key) and side_by_side(stem)[1]):
        return "matching"
    if question.kind is Kind.ESSAY:
        return "open"
    numbers, listed = numbers_in(key), numbered_list(stem)[1]
    picks = len(numbers) > 1 and list(numbers) == sorted(set(numbers) - {0})
    if picks and numbers[-1] <= len(listed) and _asks_which(stem, key):
        return "several"
    is_exact = Field.ACCEPT in question.details or len(question.keys) != 1
    lost_options = question.kind is Kind.CHOICE or re.match(r"[a-e][.)] ", key)
    return "open" if not (is_exact or lost_options) and is_sentence(key, stem) else ""


def _asks_which(stem: str, key: str) -> bool:
    """Under a list of data, `1,3` may as well be a mean, and `2 dan 3` the roots."""
    asks = re.search(r"pernyataan|nomor|mana|benar|termasuk|merupakan|which|\bpilih", stem, re.I)
    is_decimal = re.fullmatch(r"\d,\d", key) and re.search(r"berapa|hitung|rata|nilai", stem, re.I)
    return bool(asks) and not is_decimal and not _ASKS_FOR_AN_ORDER.search(stem)


def _by_options(question: RawQuestion) -> str:
    stem, key, options = question.stem, "\n".join(question.keys), question.options
    is_numbered = (question.kind is Kind.MATCHING or pairs_things(key)) and numbered_list(stem)[1]
    if len(question.marked) < 2 and any(readings(one, options) for one in question.keys):
        return "matching" if question.kind is Kind.MATCHING and is_numbered else ""
    verdicts, judged = verdicts_in(key), _ASKS_FOR_VERDICTS.search(stem)
    # `1-B, 2-B` could be pairs as well.
    if len(verdicts) > 1 and (judged or set(words_of(key)) - set("b12345678") or "1" not in key):
        return "statements"
    if question.kind is Kind.MATCHING or is_numbered:
        question.doubts += () if is_numbered else (_NO_NUMBERS,)
        return "matching"
    if question.kind is Kind.ESSAY and not question.marked:
        return "open" if key or not stem.endswith(ASKS) else ""
    each = question.kind is Kind.TRUE_FALSE or (judged and _EACH.search(stem))
    if each and question.marked and not key and not any(map(_NAMES_A_VERDICT.search, options)):
        question.keys = [" ".join("SB"[at in question.marked] for at in range(len(options)))]
        return "statements"
    if question.kind is Kind.CHOICE or len(_picked(question)) < 2:
        return ""
    if question.kind is not Kind.MULTIPLE and not _ASKS_FOR_SEVERAL.search(stem):
        if not key:
            return ""  # A second mark is more often a slip.
        question.doubts += (_NOT_ANNOUNCED,)
    return "several"


def _picked(question: RawQuestion) -> set[int]:
    """The options that the marks and every key agree on. Empty if there is any doubt."""
    stated = [_named(key, question) for key in question.keys]
    said = [*stated, *([set(question.marked)] if question.marked else [])]
    return said[0] if said and all(one == said[0] for one in said) else set()


def _named(key: str, question: RawQuestion) -> set[int]:
    """`A, C`, `AC`, `1 dan 3`, or the options' own texts."""
    parts = _BETWEEN_KEYS.split(re.sub(r"[^\S\n]+", " ", key).strip("[] ").rstrip("."))
    if len(parts) == 1 and re.fullmatch(r"[A-H]{2,8}|[a-hA-H](?: [a-hA-H])+", parts[0]):
        parts = list(parts[0].replace(" ", ""))
    found = [readings(part, question.options) for part in parts]
    ways = {how: {one[how] for one in found} for how in Reading if all(how in one for one in found)}
    if question.reading in ways:
        ways = {question.reading: ways[question.reading]}
    elif Reading.NUMBER in ways and numbered_list(question.stem)[1]:
        return set()  # The numbers are those of the stem's own list.
    meant = [picked for picked in ways.values() if len(picked) == len(parts)]
    return meant[0] if meant and all(one == meant[0] for one in meant) else set()


def typed_key(question: RawQuestion) -> tuple[Options, AnswerKey]:
    """For a question whose `answer_kind` names one of `KINDS`."""
    kind, text = KINDS[question.answer_kind], "\n".join(question.keys)
    if kind is Open:
        return (), _sample(question, text)
    if kind is Several and (picked := _picked(question)):
        text = " ".join(map(letter_of, picked))
    _part_lists(question, kind)
    options = tuple(question.options)
    _check_options(kind, options)
    if not text:
        raise Unusable(NO_KEY)
    try:
        key = Item(stem=question.stem, options=options, key=kind.read(text, options)).answer_key
    except ValueError:
        raise Unusable(_misfit(kind, text)) from None
    return _as_statements(question, key) or (options, key)


def _sample(question: RawQuestion, text: str) -> Open:
    """Lettered lines are parts of the question. Without a key, the explanation is the sample."""
    if any(question.options):
        question.stem = join_question(question.stem, tuple(question.options[: len(ALL_LETTERS)]))
        question.options = []
    # An essay that Pandu's own `Kind` names may go without, as it always could.
    if not text and question.kind is Kind.ESSAY:
        text = question.details.pop(Field.EXPLANATION, "") or PLACEHOLDER
    if text == PLACEHOLDER:
        raise Unusable(NO_SAMPLE)
    return Open(text)


def _part_lists(question: RawQuestion, kind: type[AnswerKey]) -> None:
    """Takes the options out of the stem, where they were typed as a list within it."""
    stem = question.stem
    if kind is Matching:
        stem, options = (stem, []) if question.options else side_by_side(stem)
        question.stem, question.options = one_number_a_line(stem), question.options or options
    elif kind is Several and not question.options:
        question.stem, question.options = numbered_list(stem)
    elif kind is Statements and not question.options:
        question.stem, question.options = statements_in(stem)
    elif kind is Statements and not question.verbatim:
        question.options = [without_verdict_blank(option) for option in question.options]


def _check_options(kind: type[AnswerKey], options: Sequence[str]) -> None:
    most = len(ALL_LETTERS)
    if not (all(options) and MIN_OPTIONS <= len(options) <= most):
        raise Unusable(
            Text(
                f"soal {ANSWER_KINDS[kind.KIND]} memerlukan {MIN_OPTIONS} sampai {most} pilihan "
                "berhuruf, tanpa huruf yang terlewat",
                f"a {kind.KIND} item needs {MIN_OPTIONS} to {most} options, with no letter "
                "left out",
            )
        )


def _misfit(kind: type[AnswerKey], text: str) -> Text:
    if kind is Matching and re.search(r"\d\W*[a-h]\s*[,/&]\s*[a-h]\b", text, re.I):
        return _ONE_EACH
    example = quoted(_KEY_EXAMPLES[kind.KIND])
    return Text(
        f"kunci {quoted(text)} tidak cocok dengan soalnya; tulis seperti {example}",
        f"the key {quoted(text)} does not fit the question; write it like {example}",
    )


def _as_statements(question: RawQuestion, key: AnswerKey) -> tuple[Options, AnswerKey] | None:
    """Exam apps that have no kind for statements pair each with `Benar` or `Salah`."""
    if not isinstance(key, Matching) or not all(map(is_verdict, question.options)):
        return None
    stem, statements = numbered_list(question.stem)
    truths = verdicts_in(" ".join(question.options[at] for at in key.indices))
    if question.verbatim or not MIN_OPTIONS <= len(statements) == len(truths) <= len(ALL_LETTERS):
        return None
    question.stem, question.options = stem, statements
    return tuple(statements), Statements(truths)
