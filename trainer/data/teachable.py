"""Which items a model can learn from."""

from collections import Counter

from curriculum.checks.leak import leaks_key
from curriculum.checks.pictures import needs_picture
from curriculum.items.bank import Bank
from curriculum.items.item import Item
from curriculum.problems import Problem
from curriculum.text.language import Text

_DRAFT_HINTS = (
    "Tune on the starter bank first, draft hints with `pandu pack hints FILE --out FILE.xlsx`, "
    "accept the good ones in that workbook, then tune on it."
)


def teachable(bank: Bank) -> Bank:
    """The items that a model can learn from. Each of the others becomes a problem.

    Items of the other kinds are sound but do not fit the reply, so they are only counted.
    """
    kept = Bank(problems=list(bank.problems), note_entries=bank.note_entries)
    for entry in bank.entries:
        if entry.item.kind:
            continue
        if cause := _unteachable(entry.item):
            kept.problems.append(Problem(entry.place, Text(cause, cause)))
        else:
            kept.entries.append(entry)
    return kept


def other_kinds(bank: Bank) -> str | None:
    """Names the kinds of answer that `teachable` leaves out, each with its count."""
    counts = Counter(item.kind for item in bank.items if item.kind)
    kinds = ", ".join(f"{count} {kind}" for kind, count in sorted(counts.items()))
    said = (
        f"{counts.total()} item(s) are set aside, and left out of training ({kinds}): the model "
        "learns only one-option and short answers. Students still practise them."
    )
    return said if counts else None


def hint_advice(bank: Bank) -> str | None:
    """Most teachers' banks have no hints, so say where hints come from."""
    missing = sum(not (item.accepted_hint or item.kind) for item in bank.items)
    count = f"{missing} of {len(bank.entries)} items have no accepted hint"
    return f"{count}, and only items with one are trained on. {_DRAFT_HINTS}" if missing else None


def _unteachable(item: Item) -> str | None:
    if item.unreviewed:
        return "no teacher has reviewed it"
    if not item.hint:
        return "it has no hint"
    if item.draft:
        return "its hint is a draft that no teacher has accepted"
    if needs_picture(item):
        return "it needs a picture, which the model cannot see"
    if leaks_key(item.hint, item):
        return "its hint gives the answer away"
    return None
