"""The review of a teacher's file. Her decisions lie in Pandu's folder, and the file is only read.

Each decision is filed under a digest of what she saw. So it outlasts changes elsewhere in the
file, and lapses when its own question is changed there.
"""

import hashlib
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from curriculum.items.bank import Bank, Entry, Keyless, NoteEntry
from curriculum.items.chapter import NOWHERE, Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place, Problem, UnusableFile
from curriculum.readers.keys import NO_KEY
from curriculum.readers.validation.items import with_distinct_ids
from curriculum.starter.shipped import shipped_notes
from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home
from curriculum.text.language import Text
from tutor_app.authoring.checking import check_bank
from tutor_app.authoring.review.rows import Review, Row, Verdict, filed, refiled

_REJECTED = Text("ditolak saat ditinjau", "rejected in the review")
_DAMAGED = Text(
    "catatan tinjauan ini rusak. Hapus berkas ini untuk meninjau dari awal.",
    "this record of a review is damaged. Delete it to review from the start.",
)


@dataclass(frozen=True, slots=True)
class _Decision:
    verdict: Verdict
    record: dict[str, Any] | None = None
    """Set if she has changed the text or given a key. It has no pictures and no chapter."""
    lacks_key: bool = False
    chapter: Chapter | None = None


@dataclass(frozen=True, slots=True)
class _Stored:
    decisions: dict[str, _Decision] = field(default_factory=dict)


class FileReview(Review):
    def __init__(self, path: Path, bank: Bank) -> None:
        """`bank` is the file as it reads now."""
        self.path, self._bank = path, bank
        self._originals = [
            *(Row(e.item, e.place, lacks_key=isinstance(e, Keyless)) for e in bank.questions),
            *(Row(entry.note, entry.place) for entry in bank.note_entries),
        ]
        self._names = list(_names(self._originals))
        self._decisions = _load(_journal(path))
        rows = [
            _decided(row, self._decisions[name]) if name in self._decisions else row
            for name, row in zip(self._names, self._originals, strict=True)
        ]
        has_links = any(isinstance(row.record, Item) and row.record.note for row in rows)
        starter = [entry.note for entry in shipped_notes()] if has_links else []
        super().__init__(rows, [*starter, *(r.record for r in rows if isinstance(r.record, Note))])

    @property
    def lapsed(self) -> int:
        """Decisions whose question has since been changed in the file, or taken out of it."""
        return len(self._decisions.keys() - set(self._names))

    def check(self) -> None:
        """Gives each row the warnings of `pandu pack check` that name its place."""
        bank = self._gathered(replace(row, verdict=Verdict.WAITING) for row in self.rows)
        warnings = defaultdict[Place, list[Text]](list)
        for problem in [*check_bank(bank), *(w for k in bank.keyless for w in k.warnings)]:
            if not problem.left_out:
                warnings[problem.place].append(problem.cause)
        self.rows = [replace(row, warnings=tuple(warnings[row.place])) for row in self.rows]

    def bank(self) -> Bank:
        """The file's bank as her decisions leave it."""
        return self._gathered(self.rows)

    def _gathered(self, rows: Iterable[Row]) -> Bank:
        bank = Bank(problems=self._bank.other_problems)
        doubts = {entry.place: entry.warnings for entry in self._bank.keyless}
        for row in rows:
            record, place = row.result, row.place
            if record is None:
                bank.problems.append(Problem(place, _REJECTED))
            elif isinstance(record, Note):
                bank.note_entries.append(NoteEntry(record, place))
            elif row.lacks_key:
                bank.problems.append(problem := Problem(place, NO_KEY))
                at, warnings = len(bank.entries), doubts[place]
                bank.keyless.append(Keyless(record, place, at, problem, warnings))
            else:
                bank.entries.append(Entry(record, place))
                bank.problems += doubts.get(place, ())
        return with_distinct_ids(bank)

    def _save(self, changed: Mapping[int, Row]) -> None:
        """Lapsed decisions go now, since she has seen the file without them."""
        known = set(self._names)
        decisions = {name: one for name, one in self._decisions.items() if name in known}
        for at, row in changed.items():
            decisions[self._names[at]] = _decision(self._originals[at], row)
        stored = versioned.dumps(asdict(_Stored(decisions)), indent=None)
        checksummed.save_twice(stored, _journal(self.path))
        self._decisions = decisions


def is_under_review(path: Path) -> bool:
    return _journal(path).exists()


def unused_reviews(sources: Iterable[str]) -> Iterator[Text]:
    """Warnings for a command that reads these files, since only the menu applies a review."""
    return (_review_unused(source) for source in sources if is_under_review(Path(source)))


def _review_unused(source: str) -> Text:
    return Text(
        f"{source} dibaca apa adanya, tanpa tinjauan di `pandu guru`. Untuk memakai tinjauan itu, "
        "pilih “Simpan hasilnya sebagai Excel” di sana.",
        f"{source} was read as it is, without its review in `pandu guru`. To use the review, "
        "choose “Save the result as a workbook” there.",
    )


def _journal(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16]
    return home() / "guru" / "reviews" / f"{name}.json"


def _load(journal: Path) -> dict[str, _Decision]:
    try:
        return versioned.loads(checksummed.read(journal), _Stored, journal).decisions
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError):
        raise UnusableFile(journal, _DAMAGED) from None


def _names(rows: Iterable[Row]) -> Iterator[str]:
    """The chapter is left out, since she may give it only after the review. Twins are counted."""
    seen = Counter[str]()
    for row in rows:
        # Ids may be made from the chapter.
        record = filed(row.record, NOWHERE).to_record() | {"Id": "", "Note": ""}
        digest = hashlib.sha256(
            json.dumps([record, row.lacks_key], sort_keys=True).encode()
        ).hexdigest()[:16]
        seen[digest] += 1
        yield f"{digest}-{seen[digest]}"


def _decision(original: Row, row: Row) -> _Decision:
    chapter, was = Chapter.of(row.record), Chapter.of(original.record)
    record = None
    if filed(row.record, was) != original.record or row.lacks_key != original.lacks_key:
        if isinstance(bare := filed(row.record, NOWHERE), Item):
            record = replace(bare, images=()).to_record(exact=True)
        else:
            record = bare.to_record()
    return _Decision(row.verdict, record, row.lacks_key, None if chapter == was else chapter)


def _decided(original: Row, decision: _Decision) -> Row:
    record = was = original.record
    if decision.record and isinstance(was, Note):
        record = replace(Note.from_record(decision.record), id=was.id)
    elif decision.record and isinstance(was, Item):
        # An id that came from the text follows the text, so that the pack's lineage can carry it.
        id_ = "" if was.id == replace(was, id="").id else was.id
        link = was.note if decision.record.get("Note") else ""
        record = replace(Item.from_record(decision.record), images=was.images, id=id_, note=link)
    record = refiled(filed(record, Chapter.of(was)), decision.chapter or NOWHERE)
    return Row(record, original.place, decision.verdict, decision.lacks_key)
