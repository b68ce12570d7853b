"""The one place where a raw question and its key become an Item, or else a Problem."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from curriculum.items.answers import KINDS, AnswerKey, Open
from curriculum.items.bank import Bank, Entry, Keyless, NoteEntry
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import MAX_OPTIONS, MIN_OPTIONS
from curriculum.problems import Duplicate, Problem
from curriculum.readers import keys
from curriculum.readers.fields import plain_chapter, plain_grade
from curriculum.readers.keys import KeyStyle, Unusable, letter_of, quoted
from curriculum.readers.lists import split_list
from curriculum.readers.pictures import PictureStore
from curriculum.readers.raw import Field, Found, Kind, RawNote, RawQuestion
from curriculum.readers.validation.flags import is_flagged
from curriculum.readers.validation.kinds import NO_SAMPLE, PLACEHOLDER, settle_kind, typed_key
from curriculum.readers.validation.notes import note_of
from curriculum.readers.validation.teaching import (
    feedback_of,
    note_id_of,
    note_names,
    share_explanations,
    steps_of,
)
from curriculum.readers.validation.tidy import tidy
from curriculum.text.language import Text

_NO_OPTIONS_OR_KEY = Text(
    "tidak ada pilihan maupun kunci jawaban; untuk soal uraian, tulis contoh jawaban sebagai kunci",
    "there are no options and no key; for an essay, give a sample answer as its key",
)
_UNKNOWN_TYPE = Text(
    "jenis soalnya tidak dapat dipakai di Pandu", "its type is not one that Pandu can ask"
)
_SEVERAL_ANSWERS = Text(
    "kuncinya lebih dari satu; sisakan satu, dan tulis yang lain di kolom Jawaban Lain",
    "there is more than one key; keep one, and put the others in an Accept column",
)


def validate(
    found: Iterable[Found | RawNote], picture_store: PictureStore, defaults: Mapping[Field, str]
) -> Bank:
    """`defaults` fill the subject, class and chapter of questions that name none themselves."""
    found = list(found)
    sheets = defaultdict[str | None, list[RawQuestion]](list)
    for question in found:
        if isinstance(question, RawQuestion):
            tidy(question, picture_store)
            sheets[question.place.sheet].append(question)
    key_styles = {sheet: keys.key_style_of(questions) for sheet, questions in sheets.items()}
    notes = note_names(_usable_notes(found, defaults))

    bank = Bank()
    for question in found:
        if isinstance(question, Problem):
            bank.problems.append(question)
            continue
        try:
            if isinstance(question, RawNote):
                bank.note_entries.append(NoteEntry(note_of(question, defaults), question.place))
            else:
                item = _item(question, key_styles[question.place.sheet], defaults, notes)
                bank.entries.append(Entry(item, question.place))
        except Unusable as unusable:
            bank.problems.append(problem := Problem(question.place, unusable.cause))
            if unusable.cause in (keys.NO_KEY, NO_SAMPLE) and isinstance(question, RawQuestion):
                with suppress(Unusable):
                    item = _keyless_item(question, defaults, notes)
                    position, warnings = len(bank.entries), _warnings(question)
                    bank.keyless.append(Keyless(item, question.place, position, problem, warnings))
        else:
            bank.problems += _warnings(question)
    return bank


def _warnings(raw: RawQuestion | RawNote) -> tuple[Problem, ...]:
    return tuple(Problem(raw.place, doubt, left_out=False) for doubt in raw.doubts)


def _usable_notes(found: list[Found | RawNote], defaults: Mapping[Field, str]) -> Iterator[Note]:
    """Read ahead, from copies, since an item may name a note that comes after it."""
    for raw in found:
        if isinstance(raw, RawNote):
            with suppress(Unusable):
                yield note_of(replace(raw, details=dict(raw.details)), defaults)


def _item(
    question: RawQuestion,
    key_style: KeyStyle,
    defaults: Mapping[Field, str],
    notes: Mapping[str, list[str]],
) -> Item:
    if question.kind is Kind.OTHER and not question.answer_kind:
        raise Unusable(_UNKNOWN_TYPE)
    if question.fault:
        raise Unusable(question.fault)
    if not question.stem:
        raise Unusable(Text("teks soalnya kosong", "the question's text is empty"))
    settle_kind(question)
    options, key = _options_and_key(question, key_style)
    share_explanations(question, options[key] if isinstance(key, int) else None)
    return _filled(question, options, key, defaults, notes)


def _keyless_item(
    question: RawQuestion, defaults: Mapping[Field, str], notes: Mapping[str, list[str]]
) -> Item:
    """Not for an answer in several parts, which no placeholder fits."""
    if question.answer_kind == "open":
        return _filled(question, (), Open(PLACEHOLDER), defaults, notes)
    if question.answer_kind in KINDS or question.kind is Kind.MULTIPLE or not question.stem:
        raise Unusable(keys.NO_KEY)
    options = _usable_options(question) if question.options else ()
    share_explanations(question, None)
    return _filled(question, options, 0 if options else PLACEHOLDER, defaults, notes)


def _filled(
    question: RawQuestion,
    options: tuple[str, ...],
    key: int | str | AnswerKey,
    defaults: Mapping[Field, str],
    notes: Mapping[str, list[str]],
) -> Item:
    detail = defaultdict(str, {**(question.letterhead or {}), **defaults, **question.details})
    return Item(
        stem=question.stem,
        options=options,
        key=key,
        topic=detail[Field.TOPIC],
        grade=plain_grade(detail[Field.GRADE]),
        chapter=plain_chapter(detail[Field.CHAPTER]),
        hint=detail[Field.HINT],
        draft=is_flagged(question, Field.DRAFT),
        reasoning=detail[Field.REASONING],
        explanation=detail[Field.EXPLANATION],
        family=detail[Field.FAMILY],
        images=tuple(detail[Field.IMAGES].split()),
        source=detail[Field.SOURCE],
        feedback=feedback_of(question),
        note=note_id_of(question, notes),
        steps=steps_of(question),
        accept=split_list(detail[Field.ACCEPT]),
        unreviewed=is_flagged(question, Field.UNREVIEWED),
        id=detail[Field.ID],
    )


def _options_and_key(
    question: RawQuestion, key_style: KeyStyle
) -> tuple[tuple[str, ...], int | str | AnswerKey]:
    if question.answer_kind in KINDS:
        return typed_key(question)
    return _choice(question, key_style) if question.options else ((), _short_answer(question))


def _choice(question: RawQuestion, key_style: KeyStyle) -> tuple[tuple[str, ...], int]:
    key = keys.chosen_option(question, key_style)
    key = _stressed_key(question) if key is None else _checked_against_stress(key, question)
    if not question.options[key]:
        raise Unusable(Text("pilihan yang ditandai kosong", "the marked option is empty"))
    return _usable_options(question), key - question.options[:key].count("")


def _usable_options(question: RawQuestion) -> tuple[str, ...]:
    options = tuple(option for option in question.options if option)
    if not MIN_OPTIONS <= len(options) <= MAX_OPTIONS:
        raise Unusable(
            Text(
                f"ada {len(options)} pilihan; harus {MIN_OPTIONS} sampai {MAX_OPTIONS}",
                f"it has {len(options)} options, and needs {MIN_OPTIONS} to {MAX_OPTIONS}",
            )
        )
    if len(options) < len(question.options):
        empty = letter_of(question.options.index(""))
        question.doubts += (
            Text(
                f"pilihan {empty} kosong, jadi huruf pilihan sesudahnya bergeser",
                f"option {empty} is empty, so the later options have moved up a letter",
            ),
        )
    if len(set(options)) < len(options):
        twice = quoted(next(option for option in options if options.count(option) > 1))
        question.doubts += (Text(f"pilihan {twice} berulang", f"the option {twice} is repeated"),)
    return options


def _stressed_key(question: RawQuestion) -> int:
    if len(question.stressed) != 1:
        raise Unusable(keys.NO_KEY)
    letter = letter_of(question.stressed[0])
    question.doubts += (
        Text(
            f"kunci {letter} diambil dari cetak tebal, garis bawah atau warnanya; periksa",
            f"the key {letter} was taken from its bold, underline or colour; check it",
        ),
    )
    return question.stressed[0]


def _checked_against_stress(key: int, question: RawQuestion) -> int:
    if len(question.stressed) == 1 and key not in question.stressed:
        stated, stressed = letter_of(key), letter_of(question.stressed[0])
        question.doubts += (
            Text(
                f"kuncinya {stated}, tetapi yang dicetak tebal atau berwarna adalah {stressed}",
                f"the key is {stated}, but the option in bold or colour is {stressed}",
            ),
        )
    return key


def _short_answer(question: RawQuestion) -> str:
    if not question.keys:
        raise Unusable(keys.NO_KEY if question.kind is Kind.SHORT else _NO_OPTIONS_OR_KEY)
    answer = question.keys[0]
    if len({key.casefold() for key in question.keys}) > 1:
        raise Unusable(_SEVERAL_ANSWERS)
    meant = question.verbatim or question.kind is Kind.SHORT
    no_options = Text(
        f"kuncinya {quoted(answer)}, tetapi pilihan jawabannya tidak ditemukan",
        f"the key is {quoted(answer)}, but no options were found",
    )
    # `b. Jakarta` is an option whose fellows are lost; `B. J. Habibie` is an answer.
    if re.match(r"[a-e][.)] ", answer) or question.kind in (Kind.CHOICE, Kind.MULTIPLE):
        raise Unusable(no_options)
    if keys.is_letter(answer) and question.kind is not Kind.SHORT:
        if not meant:
            raise Unusable(no_options)
        question.doubts += (no_options,)
    return answer


def with_distinct_ids(bank: Bank) -> Bank:
    """Students' history hangs on the Id, so a second item with the same one is given another."""
    taken = {entry.item.id for entry in bank.entries}
    first: dict[str, Entry] = {}
    copies = defaultdict[str, int](lambda: 1)
    distinct = Bank(problems=list(bank.problems), keyless=list(bank.keyless))
    _add_distinct_notes(bank.note_entries, distinct)
    for entry in bank.entries:
        shared = new = entry.item.id
        earlier = first.setdefault(shared, entry)
        if earlier is not entry:
            while new in taken:
                copies[shared] += 1
                new = f"{shared}-{copies[shared]}"
            taken.add(new)
            distinct.problems.append(_clash(earlier, entry, new))
            entry = Entry(replace(entry.item, id=new), entry.place)
        distinct.entries.append(entry)
    return distinct


def _add_distinct_notes(entries: Iterable[NoteEntry], bank: Bank) -> None:
    """An item names its note by the Id, so which of two it means cannot be known."""
    first: dict[str, NoteEntry] = {}
    for entry in entries:
        if (earlier := first.setdefault(entry.note.id, entry)) is entry:
            bank.note_entries.append(entry)
            continue
        id_, there = quoted(entry.note.id), earlier.place.text
        cause = Text(
            f"Id {id_} sudah dipakai materi lain ({there.id}); beri judul atau Id yang berbeda",
            f"another note has the Id {id_} ({there.en}); give it another title or Id",
        )
        bank.problems.append(Problem(entry.place, cause))


def _clash(earlier: Entry, entry: Entry, new_id: str) -> Problem:
    there, other, item = earlier.place.text, earlier.item, entry.item
    if replace(other, id="").id != replace(item, id="").id:
        cause = Text(
            f"Id {quoted(item.id)} sudah dipakai soal lain ({there.id}); diganti {quoted(new_id)}",
            f"another item has the Id {quoted(item.id)} ({there.en}); it is now {quoted(new_id)}",
        )
        return Problem(entry.place, cause, left_out=False)
    if other.answer == item.answer:
        cause = Text(f"soal kembar dengan {there.id}", f"a duplicate of {there.en}")
    else:
        cause = Text(
            f"soal kembar dengan {there.id}, tetapi kuncinya berbeda; hapus yang salah",
            f"a duplicate of {there.en}, but with a different key; delete the wrong one",
        )
    return Duplicate(entry.place, cause, left_out=False)
