"""The minutes that each stage of a run took, since a rented machine is paid for by the minute."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_minutes = dict[str, float]()


@contextmanager
def timed(stage: str) -> Iterator[None]:
    started = time.monotonic()
    yield
    _minutes[stage] = _minutes.get(stage, 0) + (time.monotonic() - started) / 60


def take_summary() -> str:
    """The next run starts from nothing."""
    stages = ", ".join(f"{stage} {minutes:.1f}" for stage, minutes in _minutes.items())
    _minutes.clear()
    return f"Minutes: {stages}."
