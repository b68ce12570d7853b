"""The model in a child process.

llama.cpp redirects the process's output while it loads, and takes the process with it when it
meets an illegal instruction or runs out of memory. In a child, neither touches the screen.

The parent asks for every token. That costs a round trip each, and in return cancelling needs no
message and has no race: the parent stops asking.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

from curriculum.problems import Refusal, UnusableFile
from curriculum.prompts.formats import Request
from curriculum.prompts.measured import Measured
from curriculum.text.language import Text
from tutor_app.engine.model_file import accept_model_file

# Threads that spin while they wait crawl as soon as the screen wants a core as well, but to sleep
# at each of a token's hundreds of barriers is slow too. So they spin briefly, and then sleep.
THREAD_WAITING = {"OMP_WAIT_POLICY": "passive", "GOMP_SPINCOUNT": "1000"}
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)
"""The exit status on POSIX, and on Windows."""


class EngineProcess:
    """A `BackgroundEngine` for any thread. Calls block, and take turns."""

    def __init__(self, path: Path, *, threads: int | None = None) -> None:
        """Returns at once. The model is read by `load`, or else when it is first needed."""
        self._path, self._threads = path, threads
        self._turn = threading.RLock()
        self._measured: Measured | None = None
        # -P keeps the current folder, which may be a stranger's drive, off the import path.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "tutor_app.engine.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            env={**THREAD_WAITING, **os.environ},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    @property
    def measured(self) -> Measured:
        """Unmeasured until the model has loaded."""
        return self._measured or Measured()

    def load(self) -> None:
        with self._turn:
            if self._measured is not None:
                return
            try:
                measured = self._accept_file()
                self._call("load", str(self._path), self._threads)
            except Refusal:
                self.close()
                raise
            self._measured = measured

    def read(self, request: str, hint: str | None = None) -> Generator[None]:
        with closing(self._pieces("begin_reading", _sent(request), hint)) as pauses:
            yield from (None for _ in pauses)

    def stream(self, request: str, *, seed: int = 0, temperature: float = 0.0) -> Generator[bytes]:
        return self._pieces("begin_reply", _sent(request), seed, temperature)

    def option_probabilities(self, request: str, hint: str, count: int) -> list[float]:
        with self._turn:
            self.load()
            return list(self._call("option_probabilities", _sent(request), hint, count))

    def close(self) -> None:
        """Ends the child even in the middle of a call, which then fails with a `Refusal`."""
        self._child.kill()
        self._child.wait()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()

    def _accept_file(self) -> Measured:
        return accept_model_file(self._path)

    def _pieces(self, begin: str, *arguments: object) -> Generator[bytes]:
        with self._turn:
            self.load()
            # The wait for the model may have been long: let the caller cancel before work begins.
            yield b""
            self._call(begin, *arguments)
            while (piece := self._call("next_piece")) is not None:
                yield bytes.fromhex(piece)

    def _call(self, name: str, *arguments: object) -> Any:
        requests, replies = self._child.stdin, self._child.stdout
        assert requests is not None and replies is not None
        try:
            print(json.dumps([name, *arguments]), file=requests, flush=True)
            reply = json.loads(replies.readline())
        except (OSError, ValueError):
            self.close()
            raise UnusableFile(self._path, _stopped(self._child.returncode)) from None
        if "refusal" in reply:
            raise Refusal(Text(*reply["refusal"]))
        return reply["result"]


def _sent(asked: str) -> tuple[str, str, bool]:
    request = Request.of(asked)
    return request, request.note, request.unfinished


def _stopped(status: int) -> Text:
    if status in _ILLEGAL_INSTRUCTION:
        return Text(
            "prosesor laptop ini tidak dapat menjalankan llama.cpp yang terpasang. "
            "Mintalah guru memasang Pandu dari kit, yang memuat versi tanpa AVX.",
            "this laptop's processor cannot run the llama.cpp that is installed. "
            "Ask the teacher to install Pandu from the kit, which has a build without AVX.",
        )
    return Text(
        f"model berhenti mendadak (kode {status}). Mungkin memori habis, atau berkasnya rusak. "
        "Tutup program lain, lalu buka Pandu lagi.",
        f"the model stopped suddenly (status {status}). Memory may have run out, or the file may "
        "be damaged. Close other programs, then start Pandu again.",
    )
