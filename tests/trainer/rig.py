"""The trainer's real parts, put together so that a test can reach between them."""

from functools import cached_property

import jax
import numpy as np

from curriculum.items.bank import Bank, Entry, NoteEntry
from curriculum.problems import Place
from tests.trainer.tiny_base import ITEMS
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.plan import make_plan
from trainer.settings import load_settings
from trainer.training.loop import Loop
from trainer.training.state import Snapshot, first_snapshot, on_devices
from trainer.training.step import Stepper

SMALL = {
    "data.held_out": 0.0,
    "data.row_length": 128,
    "lora.rank": 4,
    "lora.alpha": 8,
    "training.rows_per_step": 1,
    "training.learning_rate": 0.01,
    "training.dtype": "float32",
}


def plan_for(folder, flags=None, *, items=ITEMS, notes=(), devices=1):
    settings = load_settings(None, {"base": str(folder), **SMALL, **(flags or {})})
    bank = Bank([Entry(item, Place("bank", line=n)) for n, item in enumerate(items, start=1)])
    bank.note_entries = [NoteEntry(note, Place("bank")) for note in notes]
    return make_plan(settings, bank, read_base(folder), jax.devices()[:devices])


class Rig:
    def __init__(self, folder, flags=None, **options):
        self.plan = plan = plan_for(folder, flags, **options)
        self.dataset, self.weights = plan.dataset, Weights(folder, plan.base)
        layout, steps = plan.dataset.layout, plan.dataset.steps
        self.stepper = Stepper(plan.base, plan.settings, layout, plan.mesh, steps)
        self.first = first_snapshot(self.stepper, plan.settings.training.seed)
        self.figures, self.saved = [], []

    @cached_property
    def frozen(self):
        return self.stepper.load_base(self.weights)

    def stirred(self, spread=0.05):
        """A start at which every adapter changes the model."""
        random = np.random.default_rng(1)
        arrays = {
            name: random.normal(0, spread, array.shape).astype(np.float32)
            if name.startswith("adapter/") and name.endswith("_b")
            else array
            for name, array in self.first.arrays.items()
        }
        return Snapshot(self.first.progress, arrays, self.first.best)

    def train(self, start=None):
        def record(step, figures):
            self.figures.append(figures)

        settings = self.plan.settings
        loop = Loop(self.stepper, self.frozen, self.dataset, settings, self.saved.append, record)
        return loop.run(start or self.first)

    def batch(self, rows):
        arrays = [self.dataset.layout.arrays(row) for row in rows]
        return self.stepper.place_batch({k: np.stack([a[k] for a in arrays]) for k in arrays[0]})

    def loss(self, snapshot, rows):
        state = on_devices(snapshot, self.stepper)
        total, count = self.stepper.evaluate(self.frozen, state, self.batch(rows))
        return float(total) / float(count)

    def plain_logits(self, snapshot, examples):
        """Each example by itself, through Tunix's ordinary causal forward pass."""
        length = max(map(len, examples))
        positions, mask = np.arange(length)[None], np.tri(length, dtype=bool)[None]

        @jax.jit
        def forward(arrays, tokens):
            return self.stepper.model_of(arrays)(tokens, positions, None, mask)[0][0]

        arrays = self.frozen | on_devices(snapshot, self.stepper)
        padded = [np.array([[*e.inputs, *[0] * (length - len(e))]]) for e in examples]
        logits = [np.asarray(forward(arrays, tokens)) for tokens in padded]
        return [at[len(e.prompt) - 1 : len(e)] for at, e in zip(logits, examples, strict=True)]


def losses(rig):
    return [figures["loss"] for figures in rig.figures]
