"""How surprised a model is by teachers' replies, and how closely one model follows another."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from curriculum.items.item import Item
from curriculum.prompts.format_1 import reply_text
from curriculum.prompts.measured import Tally
from trainer.base.weights import Tensor
from trainer.data.rows import Example, NoteOf, example_of, no_note
from tutor_app.engine.model import Model


@dataclass(frozen=True, slots=True)
class Loss:
    """On one item's reply."""

    nats: float
    tokens: int
    size: int
    """In bytes, which unlike tokens are the same for every vocabulary."""


@dataclass(frozen=True, slots=True)
class Agreement:
    same_token: Tally
    """Places in the replies where both models find the same token likeliest."""
    divergence: float
    """Kullback and Leibler's, in nats for each token."""


def bits_per_byte(losses: Sequence[Loss]) -> float:
    return sum(loss.nats for loss in losses) / sum(loss.size for loss in losses) / log(2)


def losses_of(model: Model, items: Sequence[Item], note_of: NoteOf = no_note) -> list[Loss]:
    return [_scored(model, item, _example(model, item, note_of))[0] for item in items]


def compare(
    exact: Model, copies: Sequence[Model], items: Sequence[Item], note_of: NoteOf = no_note
) -> tuple[list[Loss], list[tuple[list[Loss], Agreement]]]:
    """The losses of `exact`, then of each of its quantized copies, with how well that agrees."""
    exact_losses, losses = list[Loss](), [list[Loss]() for _ in copies]
    same, divergence = np.zeros(len(copies), int), np.zeros(len(copies))
    for item in items:
        example = _example(exact, item, note_of)
        exact_loss, expected = _scored(exact, item, example)
        exact_losses.append(exact_loss)
        for at, copy in enumerate(copies):
            loss, found = _scored(copy, item, example)
            losses[at].append(loss)
            same[at] += (found.argmax(axis=1) == expected.argmax(axis=1)).sum()
            divergence[at] += (np.exp(expected) * (expected - found)).sum()
    tokens = sum(loss.tokens for loss in exact_losses)
    return exact_losses, [
        (losses[at], Agreement(Tally(int(same[at]), tokens), float(divergence[at]) / tokens))
        for at in range(len(copies))
    ]


def _example(model: Model, item: Item, note_of: NoteOf) -> Example:
    return example_of(item, model.vocabulary, model.prompt_format.version, note_of(item))


def _scored(model: Model, item: Item, example: Example) -> tuple[Loss, Tensor]:
    rows = model.log_probabilities(example.prompt, example.reply)
    nats = -float(rows[np.arange(len(rows)), example.reply].sum())
    return Loss(nats, len(rows), len(reply_text(item.hint, item.correct_answer).encode())), rows
