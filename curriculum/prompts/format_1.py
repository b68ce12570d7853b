"""The first prompt and the reply, as training, the chat template and the tutor all use them."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

MODEL_FORMAT_KEY = "pandu.format_version"
MODEL_FORMAT = 1
"""Stored in every GGUF. A tuned model knows one prompt, so a new prompt is a new format."""

INSTRUCTION = "Beri satu petunjuk tanpa membocorkan jawaban, lalu tulis jawaban yang benar."
QUESTION_OPEN, QUESTION_CLOSE = "<Question>", "</Question>"
HINT_OPEN, HINT_CLOSE = "<Hint>", "</Hint>"
ANSWER_OPEN, ANSWER_CLOSE = "<Correct Answer>", "</Correct Answer>"
TAGS = (QUESTION_OPEN, QUESTION_CLOSE, HINT_OPEN, HINT_CLOSE, ANSWER_OPEN, ANSWER_CLOSE)

_BEFORE_QUESTION = f"{INSTRUCTION}\n{QUESTION_OPEN}\n"
_AFTER_QUESTION = f"\n{QUESTION_CLOSE}"
_ANY_TAG = re.compile(r"<(/?\s*(?:question|hint|correct[\s_]*answer)\s*)>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Turns:
    """How a family of models marks who is speaking."""

    start: str
    end: str
    model_role: str


GEMMA_TURNS = Turns("<start_of_turn>", "<end_of_turn>", "model")
CHATML_TURNS = Turns("<|im_start|>", "<|im_end|>", "assistant")
KNOWN_TURNS = (GEMMA_TURNS, CHATML_TURNS)

# A chat template cannot ask its client to leave control tokens alone, so it disarms the ones that
# would end or forge a turn. The tutor does the same, and both give the model the same text.
_RESERVED = (
    *TAGS,
    *(marker for turns in KNOWN_TURNS for marker in (turns.start, turns.end)),
    *("<bos>", "<eos>", "<pad>", "<|endoftext|>"),
)
# SentencePiece writes a space as ▁, and tokenizers disagree about one that was typed.
REPLACEMENTS = {tag: f"‹{tag[1:-1]}›" for tag in _RESERVED} | {"▁": "_"}


class Vocabulary(Protocol):
    """What a prompt needs of a tokenizer, be it the trainer's or llama.cpp's."""

    @property
    def turns(self) -> Turns: ...

    @property
    def bos(self) -> int | None:
        """The token that opens every text, if the model has one."""

    def control(self, marker: str) -> int:
        """The id of a control token."""

    def encode(self, text: str) -> list[int]:
        """Plain text: no BOS is added, and nothing in it becomes a control token."""


def disarmed(text: str, replacements: Mapping[str, str]) -> str:
    for reserved, harmless in replacements.items():
        text = text.replace(reserved, harmless)
    return text.strip()


def user_turn(question: str) -> str:
    return f"{_BEFORE_QUESTION}{disarmed(question, REPLACEMENTS)}{_AFTER_QUESTION}"


def reply_text(hint: str, answer: str) -> str:
    hint, answer = (_ANY_TAG.sub(r"‹\1›", t.strip()) for t in (hint, answer))
    return f"{HINT_OPEN}\n{hint}\n{HINT_CLOSE}\n{ANSWER_OPEN}\n{answer}\n{ANSWER_CLOSE}"


def prompt_ids(vocabulary: Vocabulary, question: str) -> list[int]:
    return turn_ids(vocabulary, user_turn(question))


def turn_ids(vocabulary: Vocabulary, said: str) -> list[int]:
    """Every token up to the point where the model's reply to a user's turn begins."""
    turns, encode = vocabulary.turns, vocabulary.encode
    start, end = vocabulary.control(turns.start), vocabulary.control(turns.end)
    return [
        *([] if vocabulary.bos is None else [vocabulary.bos]),
        *(start, *encode(f"user\n{said}"), end, *encode("\n")),
        *(start, *encode(f"{turns.model_role}\n")),
    ]


def reply_ids(vocabulary: Vocabulary, hint: str, answer: str) -> list[int]:
    """What the model learns to say, ending with its end-of-turn token."""
    return [*vocabulary.encode(reply_text(hint, answer)), vocabulary.control(vocabulary.turns.end)]


def chat_template(
    turns: Turns, *, bos: bool, replacements: Mapping[str, str] = REPLACEMENTS
) -> str:
    """A Jinja template that turns a bare question into the prompt, in any llama.cpp client.

    System messages are passed over: the tuned model has never seen one.
    """
    disarm = "".join(f" | replace({_quoted(a)}, {_quoted(b)})" for a, b in replacements.items())
    user_open = _quoted(f"{turns.start}user\n{_BEFORE_QUESTION}")
    user_close = _quoted(f"{_AFTER_QUESTION}{turns.end}\n")
    model_open = _quoted(f"{turns.start}{turns.model_role}\n")
    model_close = _quoted(f"{turns.end}\n")
    return (
        ("{{ bos_token }}" if bos else "")
        + "{% for message in messages %}{% if message['role'] == 'user' %}"
        + f"{{{{ {user_open} }}}}{{{{ message['content'] | trim{disarm} }}}}{{{{ {user_close} }}}}"
        + "{% elif message['role'] == 'assistant' %}"
        + f"{{{{ {model_open} }}}}{{{{ message['content'] | trim }}}}{{{{ {model_close} }}}}"
        + "{% endif %}{% endfor %}"
        + f"{{% if add_generation_prompt %}}{{{{ {model_open} }}}}{{% endif %}}"
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
