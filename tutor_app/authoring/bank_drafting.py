"""From a bank to a workbook with a draft for each missing hint, in a run that can be resumed."""

import math
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from pathlib import Path

from curriculum.items.bank import Bank
from curriculum.problems import Problem
from curriculum.text.language import Text
from curriculum.workbook import write_bank
from tutor_app.authoring.drafting import Journal, draft
from tutor_app.store.models import ModelProcess


@dataclass(frozen=True, slots=True)
class Step:
    """One more question is done."""

    place: Text
    drafted: bool
    minutes_left: int

    @property
    def time_left(self) -> Text:
        minutes = self.minutes_left
        return Text(f"kira-kira {minutes} menit lagi", f"about {minutes} min left")


class Drafting:
    def __init__(self, bank: Bank, out: Path, model: Path) -> None:
        self._bank, self._out, self._model = bank, out, model
        self._journal = Journal(out.with_name(f"{out.name}.progress"), model)
        self._missing = {at: entry for at, entry in enumerate(bank.entries) if not entry.item.hint}
        self._new = {at for at, e in self._missing.items() if self._journal.hint(e.item) is None}
        self.total = len(self._missing)
        self.done = self.total - len(self._new)
        """It starts at what earlier runs have left in the journal."""
        self.failures: list[Problem] = []

    def run(self, pulse: Callable[[], None] = lambda: None) -> Generator[Step]:
        """The workbook is written after the last step. `pulse` may raise to stop before that."""
        entries, earlier, start = list(self._bank.entries), self.done, time.monotonic()
        with ModelProcess(self._model) as engine:
            for at, entry in self._missing.items():
                outcome = draft(entry.item, engine, self._journal, pulse)
                entries[at] = replace(entry, item=outcome.item)
                if outcome.failure:
                    self.failures.append(Problem(entry.place, outcome.failure, left_out=False))
                if at in self._new:
                    self.done += 1
                    pace = (time.monotonic() - start) / (self.done - earlier)
                    minutes = math.ceil(pace * (self.total - self.done) / 60)
                    yield Step(entry.place.text, not outcome.failure, minutes)
        write_bank(replace(self._bank, entries=entries), self._out)
        self._journal.path.unlink()
