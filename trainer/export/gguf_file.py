"""Writing a model as a GGUF, a tensor at a time."""

from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Literal

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Type
from gguf import TokenType

from curriculum.prompts.format_1 import MODEL_FORMAT_KEY
from curriculum.prompts.formats import FORMATS
from trainer.base.description import Base
from trainer.base.tokenizer import Tokenizer
from trainer.base.weights import Tensor, Weights
from trainer.export.rounding import BLOCK, Importance, round_to_q4_0

_NEVER_MERGED = -1000.0
"""The score that llama.cpp's converter gives to tokens that no merge leads to."""


def write_gguf(
    path: Path,
    base: Base,
    weights: Weights,
    *,
    label: Mapping[str, str] | None = None,
    kind: Literal["F32", "Q8_0", "Q4_0"] = "F32",
    importance: Mapping[str, Importance] | None = None,
    prompt_format: int = 1,
) -> None:
    """Q4_0 is for the matrices in `importance`. That leaves the embedding at Q8_0."""
    architecture, importance = base.family.architecture, importance or {}
    writer = gguf.GGUFWriter(path, gguf.MODEL_ARCH_NAMES[architecture])
    for key, value in (label or {}).items():
        writer.add_string(key, value)
    writer.add_file_type(gguf.LlamaFileType["ALL_F32" if kind == "F32" else f"MOSTLY_{kind}"])
    _describe_model(writer, base)
    _describe_tokenizer(writer, base.tokenizer)
    _describe_prompt(writer, base.tokenizer, prompt_format)
    names = gguf.get_tensor_name_map(architecture, base.shape.layers)
    stored = dict[str, tuple[str, Type]]()
    for name, shape in weights.shapes.items():
        known = str(names.get_name(name, try_suffixes=(".weight", ".bias")))
        is_exact = kind == "F32" or len(shape) == 1 or shape[-1] % BLOCK
        type_ = Type.F32 if is_exact else Type[kind] if known in importance else Type.Q8_0
        size = prod(gguf.quant_shape_to_byte_shape(shape, type_))
        writer.add_tensor_info(known, shape, np.dtype(np.float32), size, raw_dtype=type_)
        stored[name] = known, type_
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for name, (known, type_) in stored.items():
            tensor = _for_llama_cpp(name, weights.read(name), base)
            writer.write_tensor_data(
                round_to_q4_0(tensor, importance[known])
                if type_ == Type.Q4_0
                else gguf.quantize(tensor, type_)
            )
    finally:
        writer.close()


def _for_llama_cpp(name: str, tensor: Tensor, base: Base) -> Tensor:
    if name.endswith("norm.weight"):
        return tensor + np.float32(base.family.norm_offset)
    if base.family.interleaved_rope and name.endswith(("q_proj.weight", "k_proj.weight")):
        halves = tensor.reshape(-1, 2, base.shape.head_width // 2, base.shape.width)
        return halves.swapaxes(1, 2).reshape(tensor.shape)
    return tensor


def _describe_model(writer: gguf.GGUFWriter, base: Base) -> None:
    shape = base.shape
    writer.add_type("model")
    writer.add_name("Pandu tutor")
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_context_length(shape.context)
    writer.add_embedding_length(shape.width)
    writer.add_block_count(shape.layers)
    writer.add_feed_forward_length(shape.mlp_width)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.kv_heads)
    writer.add_key_length(shape.head_width)
    writer.add_value_length(shape.head_width)
    writer.add_layer_norm_rms_eps(shape.norm_epsilon)
    writer.add_rope_freq_base(shape.rope_theta)
    if shape.window is not None:
        writer.add_sliding_window(shape.window)
        writer.add_rope_freq_base_swa(shape.local_rope_theta)


def _describe_prompt(writer: gguf.GGUFWriter, tokenizer: Tokenizer, prompt_format: int) -> None:
    template = FORMATS[prompt_format].chat_template
    writer.add_uint32(MODEL_FORMAT_KEY, prompt_format)
    writer.add_chat_template(template(tokenizer.turns, bos=tokenizer.bos is not None))


def _describe_tokenizer(writer: gguf.GGUFWriter, tokenizer: Tokenizer) -> None:
    kinds = [tokenizer.kind(token) for token in tokenizer.tokens]
    end_of_turn = tokenizer.control(tokenizer.turns.end)
    writer.add_tokenizer_pre(str(tokenizer.pre_tokenizer))
    writer.add_token_types(kinds)
    writer.add_add_bos_token(tokenizer.bos is not None)
    writer.add_add_eos_token(False)
    writer.add_add_space_prefix(False)
    writer.add_eot_token_id(end_of_turn)
    if tokenizer.sentencepiece:
        _describe_sentencepiece(writer, tokenizer, kinds)
    else:
        writer.add_tokenizer_model("gpt2")
        writer.add_token_list(tokenizer.tokens)
        writer.add_token_merges([" ".join(pair) for pair in tokenizer.merges])
        writer.add_bos_token_id(tokenizer.control(tokenizer.turns.start))
        writer.add_eos_token_id(end_of_turn)


def _describe_sentencepiece(
    writer: gguf.GGUFWriter, tokenizer: Tokenizer, kinds: list[TokenType]
) -> None:
    """SentencePiece numbers its pieces in the order that they merge, so ids give the scores."""
    first = kinds.index(TokenType.NORMAL)
    fixed = {TokenType.BYTE: 0.0}
    scores = [
        float(first - index) if kind == TokenType.NORMAL else fixed.get(kind, _NEVER_MERGED)
        for index, kind in enumerate(kinds)
    ]
    writer.add_tokenizer_model("llama")
    writer.add_token_scores(scores)
    writer.add_token_list(
        [
            token.replace("▁", " ") if kind == TokenType.USER_DEFINED else token
            for token, kind in zip(tokenizer.tokens, kinds, strict=True)
        ]
    )
    writer.add_bos_token_id(tokenizer.control("<bos>"))
    writer.add_eos_token_id(tokenizer.control("<eos>"))
    writer.add_unk_token_id(tokenizer.control("<unk>"))
    writer.add_pad_token_id(tokenizer.control("<pad>"))
