"""The review of one of the starter's chapters, kept where `pandu starter` keeps it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.starter import APPROVED
from curriculum.starter import review as stored
from tutor_app.authoring.checking import check_bank
from tutor_app.authoring.review.rows import IN_THE_STARTER, Review, Row, Verdict


class StarterReview(Review):
    def __init__(self, chapter: Chapter) -> None:
        self.chapter = chapter
        review = stored.load_review()
        rows = [_row(record) for record in _in_reading_order(review.chapters()[chapter])]
        super().__init__(rows, (entry.note for entry in review.note_entries()))

    def check(self) -> None:
        """Only the row in view, which she has just changed. The rest were checked for release."""
        record, place = self.row.record, self.row.place
        bank = Bank()
        if isinstance(record, Note):
            bank.note_entries.append(NoteEntry(record, place))
        else:
            bank.entries.append(Entry(record, place))
        warnings = tuple(problem.cause for problem in check_bank(bank))
        self.rows[self.at] = replace(self.row, warnings=warnings)

    def _save(self, changed: Mapping[int, Row]) -> None:
        review = stored.load_review()
        for row in changed.values():
            # Students and training never get an unreviewed record, so that is how one is rejected.
            review.rewrite(replace(row.record, unreviewed=row.verdict is Verdict.REJECTED))
            if row.verdict is Verdict.ACCEPTED:
                review.approve([row.record])
        stored.save_review(review)


def verdict_of(record: Item | Note) -> Verdict:
    if record.unreviewed:
        return Verdict.REJECTED
    return Verdict.ACCEPTED if record.source == APPROVED else Verdict.WAITING


def _row(record: Item | Note) -> Row:
    return Row(replace(record, unreviewed=False), IN_THE_STARTER, verdict_of(record))


def _in_reading_order(records: list[Item | Note]) -> list[Item | Note]:
    """Notes first. Then one of each family before a second of any, so that a sample is varied."""
    seen, rounds = Counter[str](), defaultdict[int, list[Item | Note]](list)
    for record in records:
        if isinstance(record, Note):
            rounds[0].append(record)
        else:
            seen[family := record.family or record.id] += 1
            rounds[seen[family]].append(record)
    return [record for number in sorted(rounds) for record in rounds[number]]
