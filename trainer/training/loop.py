"""The training loop: step, measure, save, and stop cleanly when told to."""

import math
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice

from curriculum.problems import Refusal
from trainer.console import say
from trainer.data.batches import batches
from trainer.data.dataset import Dataset
from trainer.data.rows import Arrays, Row
from trainer.settings import Settings
from trainer.training.mesh import local_rows, on_any_host, to_host
from trainer.training.metrics import Figures, Sink, peak_memory
from trainer.training.state import Snapshot, adapter_of, on_devices, on_host
from trainer.training.step import Named, Stepper, learning_rate


class Interrupted(Exception):
    """SIGTERM, SIGHUP or Ctrl-C stopped the run, after its last whole step was saved."""


@dataclass(slots=True)
class Loop:
    stepper: Stepper
    frozen: Named
    dataset: Dataset
    settings: Settings
    save: Callable[[Snapshot], None]
    record: Sink
    _told_to_stop: bool = False

    def run(self, start: Snapshot) -> Snapshot:
        """Train from `start` to the end. However that comes, the last good step is saved.

        A step, its measurement and its verdict count together or not at all, so a resumed run
        takes every decision that an uninterrupted one would.
        """
        rule, steps = self.settings.evaluation, self.dataset.steps
        progress, best, state = start.progress, start.best, on_devices(start, self.stepper)
        stream = self._batches(self.dataset.rows, steps * self.stepper.passes, progress.step)
        started, stepping = time.monotonic(), 0.0
        with self._catching_signals():
            try:
                while progress.step < steps and not progress.out_of_patience(rule):
                    reached = replace(progress, step=progress.step + 1)
                    after, figures = self._step(state, stream, reached.step)
                    stepping += figures["step_seconds"]
                    if self._is_measured(reached.step):
                        figures["held_out_loss"] = self._held_out_loss(after, reached.step)
                        reached = reached.measured(figures["held_out_loss"], rule)
                    if reached.best_step == reached.step:
                        best = {n: to_host(a) for n, a in sorted(adapter_of(after).items())}
                    progress, state = reached, after
                    figures["step_time_share"] = stepping / (time.monotonic() - started)
                    self.record(progress.step, figures)
                    if progress.step % self.settings.output.checkpoint_every_steps == 0:
                        self.save(Snapshot(progress, on_host(state), best))
            except (Interrupted, _Diverged):
                self.save(Snapshot(progress, on_host(state), best))
                raise
            end = Snapshot(progress, on_host(state), best)
            self.save(end)
            self._check_for_stop()
        if progress.step < steps:
            say(f"Stopped early: no improvement in the last {progress.stale} measurements.")
        return end

    def _step(self, state: Named, stream: Iterator[Arrays], step: int) -> tuple[Named, Figures]:
        started, passes = time.monotonic(), self.stepper.passes
        loss_sum = targets = 0.0
        for number, arrays in enumerate(islice(stream, passes), start=(step - 1) * passes):
            self._check_for_stop()
            inputs = self.stepper.place_batch(arrays), self.stepper.place_number(number)
            state, outcome = self.stepper.train(self.frozen, state, *inputs)
            loss_sum, targets = loss_sum + float(outcome.loss_sum), targets + float(outcome.tokens)
        seconds, norm = time.monotonic() - started, float(outcome.gradient_norm)
        _check_finite(loss_sum + norm, step)
        size = self.settings.training.rows_per_step
        examples = [e for row in self.dataset.rows[(step - 1) * size : step * size] for e in row]
        schedule = learning_rate(self.settings.training, self.dataset.steps)
        return state, {
            "loss": loss_sum / targets,
            "learning_rate": float(schedule(step - 1)),
            "gradient_norm": norm,
            "tokens_per_second": sum(map(len, examples)) / seconds,
            "items": len(examples),
            "step_seconds": seconds,
            "memory_gib": peak_memory() / 2**30,
        }

    def _is_measured(self, step: int) -> bool:
        is_due = step % self.settings.evaluation.every_steps == 0 or step == self.dataset.steps
        return is_due and bool(self.dataset.held_out_rows)

    def _held_out_loss(self, state: Named, step: int) -> float:
        rows = self.dataset.held_out_rows
        loss_sum = targets = 0.0
        for arrays in self._batches(rows, math.ceil(len(rows) / self.stepper.rows_per_pass), 0):
            self._check_for_stop()
            loss, count = self.stepper.evaluate(
                self.frozen, state, self.stepper.place_batch(arrays)
            )
            loss_sum, targets = loss_sum + float(loss), targets + float(count)
        _check_finite(loss_sum, step)
        return loss_sum / targets

    def _batches(self, rows: Sequence[Row], passes: int, steps_done: int) -> Iterator[Arrays]:
        size, first = self.stepper.rows_per_pass, steps_done * self.stepper.passes
        mine = local_rows(self.stepper.mesh, size)
        return batches(rows, self.dataset.layout, size=size, passes=passes, first=first, mine=mine)

    def _check_for_stop(self) -> None:
        if on_any_host(self._told_to_stop):
            raise Interrupted

    @contextmanager
    def _catching_signals(self) -> Iterator[None]:
        """Outside the loop nothing is unsaved, so there a signal may end the process at once."""

        def stop(*_: object) -> None:
            self._told_to_stop = True

        kinds = [signal.SIGTERM, signal.SIGINT]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup the run goes on.
            kinds.append(signal.SIGHUP)
        earlier = {kind: signal.signal(kind, stop) for kind in kinds}
        try:
            yield
        finally:
            for kind, handler in earlier.items():
                signal.signal(kind, handler)


class _Diverged(Refusal):
    pass


def _check_finite(value: float, step: int) -> None:
    if not math.isfinite(value):
        raise _Diverged(
            f"The loss or its gradient is not finite at step {step}. The checkpoint of step "
            f"{step - 1} is kept. Lower training.learning_rate, and run again with --restart."
        )
