"""The child's side of `EngineProcess`: one JSON line in, one JSON line out, until input ends."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curriculum.problems import Refusal
from curriculum.prompts.formats import Request
from tutor_app import app_control
from tutor_app.engine.processor import choose_libraries

if TYPE_CHECKING:
    from tutor_app.engine.model import Model

type _Sent = tuple[str, str, bool]


class _Calls:
    _model: "Model"
    _pieces: Iterator[bytes]

    def load(self, path: str, threads: int | None) -> None:
        choose_libraries()
        # Imported only now, after standard output has been put out of llama.cpp's reach.
        from tutor_app.engine.model import Model

        self._model = Model(Path(path), threads=threads)
        # The fixed prompt is then in the cache, and an unsupported processor shows itself now.
        for _ in self._model.read(""):
            pass

    def begin_reading(self, request: _Sent, hint: str | None) -> None:
        self._pieces = (b"" for _ in self._model.read(Request(*request), hint))

    def begin_reply(self, request: _Sent, seed: int, temperature: float) -> None:
        self._pieces = self._model.stream(Request(*request), seed=seed, temperature=temperature)

    def next_piece(self) -> str | None:
        piece = next(self._pieces, None)
        return None if piece is None else piece.hex()

    def option_probabilities(self, request: _Sent, hint: str, count: int) -> list[float]:
        return self._model.option_probabilities(Request(*request), hint, count)


def _serve() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    calls = _Calls()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        reply: dict[str, Any]
        try:
            reply = {"result": getattr(calls, name)(*arguments)}
        except Refusal as refusal:
            reply = {"refusal": [refusal.message.id, refusal.message.en]}
        except (ImportError, OSError, RuntimeError) as error:
            if not app_control.explains(error):
                raise
            reply = {"refusal": [app_control.MODEL_BLOCKED.id, app_control.MODEL_BLOCKED.en]}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
