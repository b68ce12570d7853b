"""The two files that are compared, both made from random weights in Gemma 3 1B's shapes."""

import tempfile
from pathlib import Path

from benchmarks.bases import TOOLS, gemma_1b_shapes
from curriculum.starter import starter_bank
from trainer.base.description import read_base
from trainer.base.trim import trim
from trainer.base.weights import Weights
from trainer.data.dataset import texts_of
from trainer.export.gguf_file import write_gguf
from trainer.export.quantize import quantize
from trainer.settings import Quantization, Settings


def pandus_file() -> Path:
    return _exported("1b-trimmed-format-2-Q4_0.gguf", "Q4_0", trimmed=True)


def usual_file() -> Path:
    return _exported("1b-whole-Q4_K_M.gguf", "Q4_K_M", trimmed=False)


def _exported(name: str, quantization: Quantization, *, trimmed: bool) -> Path:
    if not (TOOLS / name).exists():
        folder = gemma_1b_shapes()
        base = read_base(folder)
        if trimmed:
            texts = texts_of(starter_bank().items)
            base = base.with_tokenizer(trim(base.tokenizer, texts, Settings().vocabulary.size))
        with tempfile.TemporaryDirectory(dir=TOOLS) as scratch:
            exact, rounded = Path(scratch, "float32.gguf"), Path(scratch, name)
            write_gguf(exact, base, Weights(folder, base), prompt_format=2)
            quantize(exact, rounded, quantization)
            rounded.rename(TOOLS / name)
    return TOOLS / name
