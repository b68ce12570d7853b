"""The dataset: every row that a run will see, worked out before any weights are fetched."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from curriculum.items.bank import Bank
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.shuffle import shuffled
from curriculum.problems import Problem, Refusal
from curriculum.prompts import format_2
from curriculum.prompts.format_1 import reply_text, user_turn
from curriculum.prompts.formats import FORMATS
from curriculum.text.language import Text
from trainer.base.description import Base
from trainer.data.notes import Notes
from trainer.data.rows import Example, Layout, Row, example_of
from trainer.data.split import Split, split_items
from trainer.settings import Settings


@dataclass(frozen=True, slots=True)
class Dataset:
    split: Split
    layout: Layout
    rows: list[Row]
    """All epochs, in order."""
    held_out_rows: list[Row]
    steps: int
    warnings: list[str]
    notes: Notes = field(default_factory=Notes)

    @property
    def digest(self) -> str:
        """Changes with anything that changes what is trained or measured on, or in which order."""
        tokens = [
            [(e.prompt, e.reply) for e in row] for row in (*self.rows, (), *self.held_out_rows)
        ]
        return hashlib.sha256(repr(tokens).encode()).hexdigest()


def within_length(bank: Bank, base: Base, length: int, prompt_format: int = 1) -> Bank:
    kept = Bank(problems=list(bank.problems))
    for entry in bank.entries:
        tokens = len(example_of(entry.item, base.tokenizer, prompt_format))
        if tokens <= length:
            kept.entries.append(entry)
        else:
            cause = f"it takes {tokens} tokens and a row holds {length}; raise data.row_length"
            kept.problems.append(Problem(entry.place, Text(cause, cause)))
    return kept


def texts_of(items: Sequence[Item], notes: Iterable[Note] = ()) -> list[str]:
    """What the model reads and writes for these items and notes, turn openings included."""
    prompts = [f"user\n{user_turn(item.question)}" for item in items]
    prompts += (format_2.user_turn("", format_2.passage(note)) for note in notes)
    return [*prompts, "model\n", *(reply_text(item.hint, item.correct_answer) for item in items)]


def plan_dataset(
    items: Sequence[Item], base: Base, settings: Settings, notes: Notes | None = None
) -> Dataset:
    data, training, notes = settings.data, settings.training, notes or Notes()
    reads_notes, writer = FORMATS[data.prompt_format].reads_notes, _Writer(base, settings, notes)
    crowded = 0
    if reads_notes:
        given, items = items, [writer.fitted(notes.attached(item)) for item in items]
        crowded = sum(
            a.note in notes.by_id and not b.note for a, b in zip(given, items, strict=True)
        )
    split = split_items(
        items,
        share=data.held_out,
        max_family=data.max_family_share,
        max_generated=data.max_generated_share,
        seed=training.seed,
        whole_notes=reads_notes,
    )
    if not split.train:
        raise Refusal("No item is left to train on. Lower data.held_out, or add items.")
    epochs = [writer.epoch(split, number) for number in range(training.epochs)]
    held_out = [writer.example(item, notes.own(item)) for item in split.watched]
    examples = [example for epoch in (*epochs, held_out) for example in epoch]
    layout = Layout.fitting(examples, data.row_length, base.shape.window)

    rows = list[Row]()
    for number, epoch in enumerate(epochs):
        packed = layout.pack(epoch)
        rows += Random(f"{training.seed}/rows/{number}").sample(packed, len(packed))
        is_small = len(packed) < training.rows_per_step
        if is_small:  # A step for each epoch, or a small bank would get a single update in all.
            rows += [()] * (training.rows_per_step - len(packed))
    steps = min(-(-len(rows) // training.rows_per_step), training.max_steps or len(rows))

    capped = len({item.family for item in split.capped})
    warnings = {
        "The bank does not fill one step, so each epoch is a single small step.": is_small,
        "The bank is too small to hold items out, so nothing measures the training and it cannot "
        "stop early.": data.held_out and not held_out,
        f"{len(split.capped):,} variants of {capped} generator(s) are set aside, or they would "
        "outweigh the rest. See data.max_family_share and data.max_generated_share.": split.capped,
        f"{crowded:,} item(s) go without their note, which does not fit a row beside them. "
        "Raise data.row_length.": crowded,
    }
    return Dataset(
        split=split,
        layout=layout,
        rows=rows[: steps * training.rows_per_step],
        held_out_rows=layout.pack(held_out),
        steps=steps,
        warnings=[warning for warning, applies in warnings.items() if applies],
        notes=notes,
    )


@dataclass(frozen=True, slots=True)
class _Writer:
    """Writes items as examples that fit a row."""

    base: Base
    settings: Settings
    notes: Notes

    def example(self, item: Item, note: str) -> Example:
        return example_of(item, self.base.tokenizer, self.settings.data.prompt_format, note)

    def fitted(self, item: Item) -> Item:
        """It loses its note if the two are longer than a row."""
        fits = not item.note or self._fits(self.example(item, self.notes.own(item)))
        return item if fits else replace(item, note="")

    def epoch(self, split: Split, number: int) -> list[Example]:
        data, items = self.settings.data, split.train
        random = Random(f"{self.settings.training.seed}/items/{number}")
        held = {item.note for item in (*split.watched, *split.reserved)}
        reads_notes = FORMATS[data.prompt_format].reads_notes
        examples = list[Example]()
        for item in random.sample(items, len(items)):
            variant = shuffled(item, random) if data.shuffle_options else item
            note = self.notes.drawn(item, items, held, random) if reads_notes else ""
            example = self.example(variant, note)
            # Another order or another note can cost tokens that the row does not have.
            fits = self._fits(example)
            examples.append(example if fits else self.example(item, self.notes.own(item)))
        return examples

    def _fits(self, example: Example) -> bool:
        return len(example) <= self.settings.data.row_length
