"""Teachers' files in, a bank out, with every question that was left out named.

A format turns bytes into records, tables or lines; a layout turns those into raw questions; and
`validate` turns each raw question into an item or a problem.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from curriculum.checks.pictures import mentions_picture, needs_picture
from curriculum.items.bank import Bank
from curriculum.problems import Duplicate, Place, Problem, Refusal
from curriculum.readers.formats import read_source
from curriculum.readers.labels import typed_question
from curriculum.readers.pictures import PictureStore
from curriculum.readers.raw import Field
from curriculum.readers.source import Source, contents
from curriculum.readers.validation.items import validate, with_distinct_ids
from curriculum.readers.validation.tidy import printable
from curriculum.text.language import Text, at_most, joined

__all__ = [
    "Duplicate",
    "mentions_picture",
    "needs_picture",
    "read_bank",
    "read_file",
    "typed_question",
]

_STARTER = "starter"
_PROBLEMS_IN_A_REFUSAL = 100
_NOTHING_FOUND = Text(
    "tidak ada soal yang dikenali; tabel memerlukan kolom berjudul Soal yang terisi (lalu A, B, "
    "C, D, Kunci), dan naskah memerlukan pilihan berhuruf",
    "no questions were recognised; a table needs a filled column headed Question (then A, B, C, "
    "D, Key), and a paper needs lettered options",
)
_ADD_KEYS = Text(
    "Kunci dapat diketik di `pandu guru`, atau diisi di Excel hasil `pandu pack export`.",
    "Type the keys in `pandu guru`, or fill them into the workbook from `pandu pack export`.",
)


def read_file(path: Path, *, topic: str = "", grade: str = "", chapter: str = "") -> Bank:
    """`topic`, `grade` and `chapter` are for the questions that do not name their own."""
    given = {Field.TOPIC: topic, Field.GRADE: grade, Field.CHAPTER: chapter}
    defaults = {field: printable(value) for field, value in given.items() if value.strip()}
    name = printable(str(path))
    source = Source(name, contents(path, name), PictureStore(path.parent))
    bank = validate(read_source(source), source.picture_store, defaults)
    if not (bank.entries or bank.note_entries or bank.left_out):
        bank.problems.append(Problem(Place(name), _NOTHING_FOUND))
    return with_distinct_ids(bank)


def read_bank(
    sources: Sequence[str],
    *,
    topic: str = "",
    grade: str = "",
    chapter: str = "",
    keyless: bool = False,
) -> Bank:
    """Several files as one bank, which is never empty. The name `starter` adds the starter bank.

    With `keyless`, it is enough that the files have questions without keys: see `Bank.keyless`.
    """
    bank = Bank()
    for source in dict.fromkeys(sources):
        if source == _STARTER:
            # Imported late, since most callers of the readers never need it.
            from curriculum.starter import current_starter

            part = current_starter()
        else:
            part = read_file(Path(source), topic=topic, grade=grade, chapter=chapter)
        bank.keyless += (replace(k, position=k.position + len(bank.entries)) for k in part.keyless)
        bank.entries += part.entries
        bank.problems += part.problems
        bank.note_entries += part.note_entries
    if not (bank.entries or bank.note_entries or (keyless and bank.keyless)):
        raise _empty(sources, bank)
    return with_distinct_ids(bank)


def _empty(sources: Sequence[str], bank: Bank) -> Refusal:
    names = printable(", ".join(sources))
    lines = [
        Text(f"Tidak ada soal yang dapat dipakai di {names}.", f"No usable questions in {names}."),
        *at_most(_PROBLEMS_IN_A_REFUSAL, [problem.text for problem in bank.problems]),
    ]
    if bank.keyless:
        lines.append(_ADD_KEYS)
    return Refusal(joined("\n", lines))
