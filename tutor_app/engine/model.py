"""A GGUF model in this process. The tutor runs it in a child; the trainer uses it as it is."""

import codecs
from collections.abc import Generator, Sequence
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from curriculum.items.options import LETTERS
from curriculum.problems import Refusal, UnusableFile
from curriculum.prompts.format_1 import (
    ANSWER_CLOSE,
    ANSWER_OPEN,
    HINT_CLOSE,
    HINT_OPEN,
)
from curriculum.prompts.formats import Request
from curriculum.prompts.reply import Reply, parse_reply, up_to_tag
from curriculum.text.language import Text
from tutor_app.engine.context import Context, common_length
from tutor_app.engine.model_file import read_model_file
from tutor_app.engine.vocabulary import GgufVocabulary

_PROMPT_TOKENS = 2560
_REPLY_TOKENS = 512
_HINT_TOKENS, _ANSWER_TOKENS = 384, 64
_TOP_K = 40

_NOT_FINITE = Text(
    "isi berkas model rusak. Salin lagi dari aslinya.",
    "the model's weights are damaged: its output is not finite. Copy the file again.",
)


class Model:
    """An `Engine`. Unlike the tutor's `ModelProcess`, it also loads a file that was rejected."""

    def __init__(self, path: Path, *, threads: int | None = None) -> None:
        self._path = path
        self.measured, self.prompt_format = read_model_file(path)
        self._context = Context(path, size=_PROMPT_TOKENS + _REPLY_TOKENS, threads=threads)
        self.vocabulary = GgufVocabulary(self._context.llama)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._context.close()

    def read(self, request: str, hint: str | None = None) -> Generator[None]:
        if Request.of(request).unfinished:
            yield from self._context.read(self._up_to_next_word(request), scored=False)
        elif hint is None:
            yield from self._context.read(self._up_to_hint(request))
        else:
            yield from self._context.read(self._up_to_answer(request, hint))

    def stream(self, request: str, *, seed: int = 0, temperature: float = 0.0) -> Generator[bytes]:
        """The engine writes the tags, and the model only what goes between them.

        A part that reaches its limit is left open, and the reply ends there.
        """
        random = np.random.default_rng(seed)
        yield f"{HINT_OPEN}\n".encode()
        hint = yield from self._part(self._up_to_hint(request), _HINT_TOKENS, temperature, random)
        if not hint:
            return
        yield f"\n{HINT_CLOSE}\n{ANSWER_OPEN}\n".encode()
        # Sampling is for finding another hint. The answer is always the likeliest one.
        if (yield from self._part(self._up_to_answer(request, hint), _ANSWER_TOKENS, 0, random)):
            yield f"\n{ANSWER_CLOSE}".encode()

    def option_probabilities(self, request: str, hint: str, count: int) -> list[float]:
        scores = self._scores(self._up_to_answer(request, hint))
        replies = self._lettered_replies("")
        fork = common_length(*replies)
        return [float(p) for p in _softmax(scores[[reply[fork] for reply in replies[:count]]])]

    def reply(
        self, request: str, *, seed: int = 0, temperature: float = 0.0, limit: int = _REPLY_TOKENS
    ) -> Reply:
        return parse_reply(self.text(request, seed=seed, temperature=temperature, limit=limit))

    def text(
        self, request: str, *, seed: int = 0, temperature: float = 0.0, limit: int = _REPLY_TOKENS
    ) -> str:
        """What the model says when nothing guides or checks it, in `limit` tokens at most."""
        pieces = self._pieces(self._prompt(request), temperature, np.random.default_rng(seed))
        return b"".join(islice(pieces, min(limit, _REPLY_TOKENS))).decode(errors="replace")

    def logits(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """The scores of the token that would follow these."""
        return self._context.logits(tokens).copy()

    def log_probabilities(self, prompt: Sequence[int], reply: Sequence[int]) -> NDArray[np.float32]:
        """Row i is the model's distribution over its vocabulary at the place of `reply[i]`."""
        rows = self._context.logits_along(prompt, reply)
        for row in rows:
            row -= row.max()
            row -= np.log(np.exp(row).sum())
        return rows

    def _part(
        self, tokens: list[int], limit: int, temperature: float, random: np.random.Generator
    ) -> Generator[bytes, None, str]:
        """Yields the text up to the first sign of a tag, and returns it if it did end."""
        for _ in self._context.read(tokens):
            yield b""
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        written = given = ""
        for count, piece in enumerate(self._pieces(tokens, temperature, random), start=1):
            written += decoder.decode(piece)
            text, ended = up_to_tag(written)
            yield text[len(given) :].encode()
            given = text
            if ended:
                break
            if count == limit:
                return ""
        return given.strip()

    def _pieces(
        self, tokens: list[int], temperature: float, random: np.random.Generator
    ) -> Generator[bytes]:
        while True:
            token = _sample(self._scores(tokens), temperature, random)
            if self.vocabulary.ends_reply(token):
                return
            yield self.vocabulary.piece(token)
            tokens = [*tokens, token]

    def _scores(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        scores = self._context.logits(tokens)
        if not np.isfinite(scores.max()):
            raise UnusableFile(self._path, _NOT_FINITE)
        return scores

    def _prompt(self, request: str) -> list[int]:
        """A note that leaves the question no room is left out."""
        note = Request.of(request).note if self.measured.with_note else ""
        tokens = self.prompt_format.prompt_ids(self.vocabulary, Request(request, note))
        if len(tokens) <= _PROMPT_TOKENS:
            return tokens
        if note:
            return self._prompt(Request(request))
        raise Refusal(_too_long(len(tokens)))

    def _up_to_next_word(self, question: str) -> list[int]:
        """The tokens that stay the same whether the question ends here or goes on."""
        ended, longer = self._prompt(question), self._prompt(f"{question} a")
        return ended[: common_length(ended, longer)]

    def _up_to_hint(self, request: str) -> list[int]:
        return [*self._prompt(request), *self.vocabulary.encode(f"{HINT_OPEN}\n")]

    def _up_to_answer(self, request: str, hint: str) -> list[int]:
        replies = self._lettered_replies(hint)
        fork = common_length(*replies)
        if fork > _REPLY_TOKENS - _ANSWER_TOKENS:
            return self._up_to_answer(request, hint[: len(hint) // 2])
        return [*self._prompt(request), *replies[0][:fork]]

    def _lettered_replies(self, hint: str) -> list[list[int]]:
        """Whole replies, so that they are cut into tokens exactly as in training."""
        replies = (self.prompt_format.reply_text(hint, f"{letter}.") for letter in LETTERS)
        return list(map(self.vocabulary.encode, replies))


def _too_long(tokens: int) -> Text:
    excess, times = 100 - 100 * _PROMPT_TOKENS // tokens, round(tokens / _PROMPT_TOKENS)
    cure = Text(f"Kurangi kira-kira {excess}% isinya.", f"Shorten it by about {excess}%.")
    if times > 3:
        cure = Text(
            f"Panjangnya kira-kira {times} kali batasnya. Tanyakan satu soal saja.",
            f"It is about {times} times the limit. Ask one question at a time.",
        )
    return Text(
        f"Soal ini terlalu panjang untuk model. {cure.id}",
        f"This question is too long for the model. {cure.en}",
    )


def _sample(logits: NDArray[np.float32], temperature: float, random: np.random.Generator) -> int:
    if temperature <= 0:
        return int(logits.argmax())
    likeliest = np.sort(np.argpartition(logits, -_TOP_K)[-_TOP_K:])
    return int(random.choice(likeliest, p=_softmax(logits[likeliest] / temperature)))


def _softmax(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    weights = np.exp(logits.astype(np.float64) - logits.max())
    return np.asarray(weights / weights.sum())
