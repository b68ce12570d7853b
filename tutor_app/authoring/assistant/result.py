"""The drafted file: the teacher's questions in their order, then the new ones, with her notes."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from curriculum.items.bank import Bank, Entry, Keyless, NoteEntry
from curriculum.problems import Place
from curriculum.readers.fields import stated_kind
from curriculum.storage.files import save
from curriculum.workbook import write_bank
from tutor_app.authoring.assistant.drafts import Draft
from tutor_app.authoring.assistant.material import Material


def gathered(material: Material, drafts: Sequence[Draft]) -> Bank:
    """A question of hers that gained nothing stays as it was, even if it still has no key."""
    # By identity, since a paper may print the same question twice.
    completed = {id(one.order.item): one.entry for one in drafts if one.order.item}
    bank = Bank()
    for entry in (completed.get(id(hers.item), hers) for hers in material.questions):
        if isinstance(entry, Keyless):
            bank.keyless.append(replace(entry, position=len(bank.entries)))
        else:
            bank.entries.append(entry)
    bank.entries += _with_keys_spread(one.entry for one in drafts if not one.order.item)
    used = {entry.item.note for entry in bank.questions}
    used |= {entry.note.id for entry in material.note_entries}
    bank.note_entries = [NoteEntry(note, Place("")) for note in material.notes if note.id in used]
    return bank


def write_result(bank: Bank, out: Path) -> None:
    if out.suffix.lower() == ".xlsx":
        write_bank(bank, out)
        return
    records = [*(note.to_record() for note in bank.notes), *map(_record, bank.questions)]
    save("".join(f"{json.dumps(one, ensure_ascii=False)}\n" for one in records).encode(), out)


def _record(entry: Entry) -> dict[str, object]:
    item, lacks_key = entry.item, isinstance(entry, Keyless)
    record = item.to_record(exact=True)
    if kind := "short" if lacks_key and not (item.options or item.kind) else stated_kind(item):
        record["Kind"] = kind
    return record | {"Correct Answer": ""} if lacks_key and not item.kind else record


def _with_keys_spread(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Letters are dealt like cards, so each is the key equally often, in no order to guess."""
    decks = defaultdict[int, list[int]](list)
    for entry in entries:
        count, random = len(entry.item.options), Random(entry.item.id)
        deck = decks[count]
        deck += [] if deck else random.sample(range(count), count)
        order = random.sample(range(1, count), count - 1)
        order.insert(deck.pop(), 0)
        yield Entry(entry.item.reordered(order), entry.place)
