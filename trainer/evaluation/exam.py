"""The items that an export is judged on, as a run's folder keeps them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from curriculum.checks.pictures import needs_picture
from curriculum.checks.similar import similar_groups
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.prompts.format_1 import Vocabulary, prompt_ids
from curriculum.prompts.formats import FORMATS
from curriculum.starter import APPROVED, MODEL_WRITTEN
from curriculum.storage import versioned
from trainer.base.shape import read_json
from trainer.data.notes import Notes

FORMAT = 3
_SETS = ("train", "watched", "reserved", "outside")
_LONGEST_PROMPT = 2400
"""Tokens. The tutor refuses a little more than this, and reordered options may cost a few."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Exam:
    train: list[Item] = field(default_factory=list)
    watched: list[Item] = field(default_factory=list)
    """Held out, but used to choose the best step."""
    reserved: list[Item] = field(default_factory=list)
    outside: list[Item] = field(default_factory=list)
    """From `evaluate --data`."""
    watched_loss: float | None = None
    """For each reply token of `watched`, as training measured the exported adapter."""
    prompt_format: int = 1
    notes: Notes = field(default_factory=Notes, compare=False)

    def write(self, path: Path) -> None:
        sets = {name: [i.to_record(exact=True) for i in getattr(self, name)] for name in _SETS}
        notes = [note.to_record() for note in self.notes.of_bank]
        stored: dict[str, object] = {
            "watched_loss": self.watched_loss,
            "prompt_format": self.prompt_format,
        }
        stored |= {"notes": notes, **sets}
        path.write_bytes(versioned.dumps(stored, version=FORMAT, indent=None))

    @classmethod
    def read(cls, path: Path) -> "Exam":
        try:
            record = versioned.checked(read_json(path), dict[str, Any], path, newest=FORMAT)
            read = Item.from_format_1_fields if record["format"] == 1 else Item.from_record
            sets = {name: [read(item) for item in record[name]] for name in _SETS}
            return cls(
                **sets,
                watched_loss=record["watched_loss"],
                prompt_format=FORMATS[record.get("prompt_format", 1)].version,
                notes=Notes(map(Note.from_record, record.get("notes", ()))),
            )
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Refusal(
                f"{path} is damaged ({error!r}). Run the same `finetune` again to rewrite it."
            ) from error

    def unfit(self, outside: Sequence[Item], vocabulary: Vocabulary) -> dict[Item, str]:
        """The outside items that would prove nothing, each with the reason."""
        bank = [*self.train, *self.watched, *self.reserved]
        families, ids = {item.family for item in bank} - {""}, {item.id for item in bank}
        repeats = {item for item in outside if item.id in ids or item.family in families}
        for group in similar_groups([*bank, *outside]) if outside else ():
            if min(group) < len(bank):
                repeats |= {outside[at - len(bank)] for at in group if at >= len(bank)}
        causes = {
            "the training bank has this question, or one like it": repeats,
            "it needs a picture, which the model cannot see": set(filter(needs_picture, outside)),
            "the model answers only with one option or a few words": {i for i in outside if i.kind},
            "it is too long for the model": {i for i in outside if not is_readable(i, vocabulary)},
        }
        return {item: cause for cause, items in causes.items() for item in items}


def is_from_starter(item: Item) -> bool:
    return item.source in (MODEL_WRITTEN, APPROVED)


def is_readable(item: Item, vocabulary: Vocabulary) -> bool:
    return len(prompt_ids(vocabulary, item.question)) <= _LONGEST_PROMPT


def unrelated(items: Sequence[Item], count: int, seed: int) -> list[Item]:
    """A random sample with one item of each family and of each group of near-duplicates.

    A model that gets one variant right gets them all right, so fifty of them are one piece of
    evidence, and intervals that counted them as fifty would be far too narrow.
    """
    drawn = Random(seed).sample(items, len(items))
    picks = list({item.family or item.id: item for item in drawn}.values())
    # A large family would otherwise stand early, since one of its many variants is soon drawn.
    Random(seed).shuffle(picks)
    repeats = {at for group in similar_groups(picks) for at in sorted(group)[1:]}
    return [item for at, item in enumerate(picks) if at not in repeats][:count]
