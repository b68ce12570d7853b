"""One timed run of one contender: its name as the argument, a `Job` in, a `Run` out.

It imports no other benchmark, so that the kit's own Python can run it under Wine.
"""

import io
import json
import os
import re
import sys
import time
from collections import deque
from collections.abc import Generator
from contextlib import closing, redirect_stderr
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import psutil

if TYPE_CHECKING:
    from tutor_app.engine import Engine

_CHARACTERS_A_SECOND = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    file: str
    threads: int
    stem: str
    options: tuple[str, ...]
    prompt: list[int]
    fixed: int
    """How many of its tokens every prompt begins with. Pandu reads those as it loads."""
    opening: int
    """How many tokens the tag before the hint has."""
    hint: list[str]
    closing: list[str]
    """The tokens of the tag after it."""
    note: str = ""
    typed: bool = False
    """The question is typed into Tanya, which lets the engine read along."""


class Run(NamedTuple):
    wait: float
    """Seconds from the question to the whole hint, with the model already loaded."""
    speed: float
    """Tokens a second while writing."""
    peak_mib: float
    reading: float
    """Tokens a second while reading a prompt that has no note and was not typed."""


def _usual(job: Job) -> Run:
    """Every default of llama-cpp-python but the threads."""
    import llama_cpp

    with redirect_stderr(io.StringIO()):
        llama = llama_cpp.Llama(
            job.file, n_threads=job.threads, n_threads_batch=job.threads, verbose=False
        )
    count = job.opening + len(job.hint) + len(job.closing)
    start = time.perf_counter()
    times = [time.perf_counter() for _ in islice(llama.generate(job.prompt), count)]
    reading = len(job.prompt) / (times[0] - start)
    return Run(times[-1] - start, _speed(times), peak_mib(os.getpid()), reading)


def _pandu(job: Job) -> Run:
    """The tutor's whole path: the child process, the pipe and the checks on the hint."""
    from curriculum.prompts.reply import up_to_tag
    from tutor_app.store.models import ModelProcess
    from tutor_app.tutoring.advice import Query, advise
    from tutor_app.tutoring.guessing import guess_option

    times = []

    class Dubbed(ModelProcess):
        """Random weights write nonsense, so each token that they write is given a real text."""

        def stream(
            self, question: str, *, seed: int = 0, temperature: float = 0.0
        ) -> Generator[bytes]:
            yield from (b"" for _ in self.read(question))
            with closing(super().stream(question, seed=seed, temperature=temperature)) as real:
                yield next(filter(None, real))
                written = ""
                for text in (*job.hint, *job.closing):
                    if b"</" in next(real):
                        raise RuntimeError("the random model ended its hint early")
                    times.append(time.perf_counter())
                    yield text.encode()
                    written += text
                    if up_to_tag(written)[1]:
                        break
            yield "".join((*job.hint, *job.closing)).removeprefix(written).encode()

    with Dubbed(Path(job.file), threads=job.threads) as engine:
        engine.load()
        query = Query(job.stem, tuple(job.options), note=job.note)
        behind = _type(engine, query.question) if job.typed else 0
        start = time.perf_counter() - behind
        steps = advise(engine, query)
        hint = next(advice.hint for advice in steps if advice.hint_done)
        wait = time.perf_counter() - start
        if hint is None or hint.text != "".join(job.hint):
            raise RuntimeError(f"the hint did not pass the tutor's checks: {hint}")
        if job.typed:
            # The guess comes while the student tries. It is not timed, but its memory counts.
            deque(guess_option(engine, job.stem, query.options, hint.text, job.note), maxlen=0)
        reading = (len(job.prompt) + job.opening - job.fixed) / (times[0] - start)
        peak = peak_mib(psutil.Process().children()[0].pid) if sys.platform == "linux" else 0
        return Run(wait, _speed(times), peak, reading)


def _type(engine: "Engine", question: str) -> float:
    """How many seconds the engine is behind at Enter. The time that it would idle is skipped."""
    from tutor_app.tutoring.tanya import typed_so_far

    behind = 0.0
    for end in range(1, len(question) + 1):
        start = time.perf_counter()
        if request := typed_so_far(question[:end]):
            deque(engine.read(request), maxlen=0)
        behind = max(0, behind + time.perf_counter() - start - 1 / _CHARACTERS_A_SECOND)
    return behind


def _speed(times: list[float]) -> float:
    return (len(times) - 1) / (times[-1] - times[0])


def peak_mib(pid: int) -> float:
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) / 1024


if __name__ == "__main__":
    contender = {"usual": _usual, "pandu": _pandu}[sys.argv[1]]
    print(json.dumps(contender(Job(**json.load(sys.stdin)))))
