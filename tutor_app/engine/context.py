"""llama.cpp's context: the tokens read so far, so that what a text shares with them is free."""

import io
import os
from collections.abc import Generator, Sequence
from contextlib import redirect_stderr
from itertools import batched, takewhile
from pathlib import Path

import llama_cpp
import numpy as np
import psutil
from numpy.typing import NDArray

from curriculum.problems import UnusableFile
from curriculum.text.language import Text

_UNLOADABLE = Text(
    "model tidak dapat dimuat: berkasnya rusak, atau memori tidak cukup. "
    "Tutup program lain, atau salin lagi berkasnya.",
    "the model cannot be loaded: the file is damaged, or memory is short. "
    "Close other programs, or copy the file again.",
)
_FAILED = Text(
    "model gagal membaca soal, mungkin karena memori tidak cukup. Tutup program lain.",
    "the model failed to read the question, perhaps for lack of memory. Close other programs.",
)


class Context:
    def __init__(self, path: Path, *, size: int, threads: int | None) -> None:
        self._path, self._step = path, _batch_size()
        threads = threads or physical_cores()
        try:
            # Even when told to be quiet, the library prints llama.cpp's warnings.
            with redirect_stderr(io.StringIO()):
                self.llama = llama_cpp.Llama(
                    str(path),
                    n_ctx=size,
                    n_batch=self._step,
                    n_threads=threads,
                    n_threads_batch=threads,
                    # With AVX2, llama.cpp rearranges Q4_0, and a mapped file would be held twice.
                    use_mmap=False,
                    verbose=False,
                )
        except (ValueError, MemoryError):
            raise UnusableFile(path, _UNLOADABLE) from None
        self._batch = llama_cpp.llama_batch_init(self._step, 0, 1)
        self._tokens: list[int] = []
        self._scored = False
        """llama.cpp still holds the logits that follow `_tokens`."""

    def close(self) -> None:
        if self._batch is not None:
            llama_cpp.llama_batch_free(self._batch)
        self._batch = None
        self.llama.close()

    def read(self, tokens: Sequence[int], *, scored: bool = True) -> Generator[None]:
        """Bring the context to these tokens, pausing after each batch.

        Unless `scored`, they are only the start of a text, and nothing is asked about them yet.
        """
        if scored and self._scored and self._tokens == list(tokens):
            return
        if not scored and common_length(self._tokens, tokens) == len(tokens):
            return
        self._keep(common_length(self._tokens, tokens[:-1] if scored else tokens))
        for batch in batched(tokens[len(self._tokens) :], self._step):
            is_last = len(self._tokens) + len(batch) == len(tokens)
            self._decode(batch, scored=int(scored and is_last))
            yield

    def logits(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """The scores of the token that would follow these. The next call overwrites them."""
        for _ in self.read(tokens):
            pass
        return self._outputs(-1)

    def logits_along(self, prompt: Sequence[int], reply: Sequence[int]) -> NDArray[np.float32]:
        """For each token of the reply, the scores of every token that could stand there."""
        rows = np.empty((len(reply), self.llama.n_vocab()), np.float32)
        rows[:1] = self.logits(prompt)
        for places in batched(range(len(reply) - 1), self._step):
            self._decode([reply[place] for place in places], scored=len(places))
            for at, place in enumerate(places):
                rows[place + 1] = self._outputs(at)
        return rows

    def _keep(self, count: int) -> None:
        llama_cpp.llama_memory_seq_rm(llama_cpp.llama_get_memory(self.llama.ctx), 0, count, -1)
        del self._tokens[count:]
        self._scored = False

    def _decode(self, tokens: Sequence[int], *, scored: int) -> None:
        """Only the last `scored` tokens pay for logits, which cost as much as several layers."""
        batch = self._batch
        batch.n_tokens = len(tokens)
        for at, token in enumerate(tokens):
            batch.token[at], batch.pos[at] = token, len(self._tokens) + at
            batch.n_seq_id[at], batch.seq_id[at][0] = 1, 0
            batch.logits[at] = at >= len(tokens) - scored
        if llama_cpp.llama_decode(self.llama.ctx, batch):
            self._keep(0)
            raise UnusableFile(self._path, _FAILED)
        self._tokens += tokens
        self._scored = scored > 0

    def _outputs(self, index: int) -> NDArray[np.float32]:
        pointer = llama_cpp.llama_get_logits_ith(self.llama.ctx, index)
        return np.ctypeslib.as_array(pointer, shape=(self.llama.n_vocab(),))


def physical_cores() -> int:
    """llama.cpp's threads spin while they wait, so one too many is far worse than one too few."""
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores


def common_length(*sequences: Sequence[int]) -> int:
    columns = zip(*sequences, strict=False)
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))


def _batch_size() -> int:
    """Work can be cancelled between batches. Without wide vectors, each takes far longer."""
    features = llama_cpp.llama_print_system_info()
    return 32 if b"AVX" in features or b"NEON" in features else 16
