"""Trying an export in the tutor's own engine. Even one that is not to be measured must pass."""

from pathlib import Path

import numpy as np

from curriculum.problems import Refusal
from curriculum.prompts.formats import Request
from curriculum.text.language import Text
from trainer.base.tokenizer import Tokenizer
from tutor_app.engine.model import Model

NOT_FINITE = Text("Keluaran model bukan bilangan.", "Its output is not finite.")
_REQUEST = Request(
    "Berapa  massa 0,5 mol H₂O (M = 18 g/mol)?\n\na. 9 g\nb. 36 g", "Mol\nm = n × M."
)


def fault_of(path: Path, tokenizer: Tokenizer) -> Text | None:
    try:
        with Model(path) as model:
            tokens = model.prompt_format.prompt_ids(model.vocabulary, _REQUEST)
            if tokens != model.prompt_format.prompt_ids(tokenizer, _REQUEST):
                return Text(
                    "llama.cpp memenggal teks secara berbeda dari saat latihan.",
                    "llama.cpp cuts text into other tokens than training did.",
                )
            if not np.isfinite(model.logits(tokens)).all():
                return NOT_FINITE
    except Refusal as refusal:
        cause = refusal.message
        indonesian, english = (text.removeprefix(f"{path}: ") for text in (cause.id, cause.en))
        return Text(f"Model tidak dapat dimuat: {indonesian}", f"It does not load: {english}")
    return None
