"""Checkpoints of each family with random weights and a small real tokenizer, and items for them."""

import json
from dataclasses import replace

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.prompts.format_1 import reply_text, user_turn

_FACTS = [
    ("Hewan apa yang bertelur?", ("kambing", "ayam", "sapi"), 1, "Ingat hewan yang bersayap."),
    ("Pulau mana letak Bandung?", ("Jawa", "Bali", "Papua"), 0, "Cari tanah Sunda di peta."),
    ("Berapa sisi segitiga?", ("5", "4", "3"), 2, "Gambar lalu hitung garisnya."),
    ("Es yang dipanaskan akan", ("membeku", "mencair", "mengembun"), 1, "Bayangkan es di teh."),
    ("Alat ukur suhu adalah", ("termometer", "neraca", "mistar"), 0, "Dipakai saat demam."),
    ("Lambang air adalah", ("CO₂", "O₂", "H₂O"), 2, "Ada dua unsur, satu paling ringan."),
    ("Bagian akar berguna untuk", ("menyerap air", "berbunga"), 0, "Letaknya di dalam tanah."),
    ("Lawan kata tinggi adalah", ("lebar", "rendah", "jauh"), 1, "Bandingkan bukit dan lembah."),
]
ITEMS = [
    Item(stem=stem, options=options, key=key, hint=hint, topic="IPA")
    for stem, options, key, hint in _FACTS
]
NOTES = [Note(title=item.answer, text=item.hint, id=f"ipa-{at}") for at, item in enumerate(ITEMS)]
NOTED = [replace(item, note=note.id) for item, note in zip(ITEMS, NOTES, strict=True)]
_TEXTS = [
    text
    for item in ITEMS
    for text in (f"user\n{user_turn(item.question)}", reply_text(item.hint, item.correct_answer))
] + ["model\n", "assistant\n", "zzyzx qwrtp xkcd vvvv"]
_QWEN_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
WIDTH, MLP, HEADS, HEAD = 64, 128, 4, 32


def write_bank(path, items=ITEMS):
    path.write_text("".join(f"{json.dumps(item.to_record())}\n" for item in items))
    return path


def write_tiny_base(folder, model_type, *, layers=2, window=512, seed=0):
    folder.mkdir(exist_ok=True)
    gemma = model_type == "gemma3_text"
    spec = _gemma_tokenizer() if gemma else _byte_level_tokenizer(model_type)
    (folder / "tokenizer.json").write_text(json.dumps(spec))
    # As in the originals, Qwen's embedding has spare rows, and Gemma's tokenizer a spare token.
    rows = len(spec["model"]["vocab"]) + (5 if model_type.startswith("qwen") else 0)
    config = {
        "model_type": model_type,
        "num_hidden_layers": layers,
        "hidden_size": WIDTH,
        "intermediate_size": MLP,
        "num_attention_heads": HEADS,
        "num_key_value_heads": 1 if gemma else 2,
        "head_dim": HEAD if model_type in ("gemma3_text", "qwen3") else WIDTH // HEADS,
        "vocab_size": rows,
        "max_position_embeddings": 4096,
        "rms_norm_eps": 1e-6,
        "rope_theta": 5000.0,
        "tie_word_embeddings": model_type != "qwen3",
    }
    if gemma:
        config |= {"sliding_window": window, "query_pre_attn_scalar": HEAD}
    (folder / "config.json").write_text(json.dumps(config))
    save_file(_weights(config, seed), folder / "model.safetensors")
    return folder


def _weights(config, seed):
    kind, head = config["model_type"], config["head_dim"]
    queries, keys = HEADS * head, config["num_key_value_heads"] * head
    layer = {
        "self_attn.q_proj.weight": (queries, WIDTH),
        "self_attn.k_proj.weight": (keys, WIDTH),
        "self_attn.v_proj.weight": (keys, WIDTH),
        "self_attn.o_proj.weight": (WIDTH, queries),
        "mlp.gate_proj.weight": (MLP, WIDTH),
        "mlp.up_proj.weight": (MLP, WIDTH),
        "mlp.down_proj.weight": (WIDTH, MLP),
        "input_layernorm.weight": (WIDTH,),
        "post_attention_layernorm.weight": (WIDTH,),
    }
    if kind in ("gemma3_text", "qwen3"):
        layer |= {f"self_attn.{name}_norm.weight": (head,) for name in "qk"}
    if kind == "gemma3_text":
        layer |= {f"{name}_feedforward_layernorm.weight": (WIDTH,) for name in ("pre", "post")}
    if kind == "qwen2":
        sizes = zip("qkv", (queries, keys, keys), strict=True)
        layer |= {f"self_attn.{name}_proj.bias": (size,) for name, size in sizes}
    shapes = {"model.embed_tokens.weight": (config["vocab_size"], WIDTH)}
    shapes |= (
        {} if config["tie_word_embeddings"] else {"lm_head.weight": (config["vocab_size"], WIDTH)}
    )
    shapes["model.norm.weight"] = (WIDTH,)
    for number in range(config["num_hidden_layers"]):
        shapes |= {f"model.layers.{number}.{name}": shape for name, shape in layer.items()}

    random = np.random.default_rng(seed)

    def values(name, shape):
        mean = 1 if name.endswith("norm.weight") and kind != "gemma3_text" else 0
        spread = 0.25 if "embed" in name else 0.1
        return random.normal(mean, spread, shape).astype(ml_dtypes.bfloat16)

    return {name: values(name, shape) for name, shape in shapes.items()}


def _added(token, number, special):
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {"id": number, "content": token, "special": special, **flags}


def _gemma_tokenizer():
    """Laid out as Gemma's is: control tokens, bytes, pieces in merging order, then characters."""
    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="never")
    lines = [line for text in _TEXTS for line in text.split("\n")]
    learner.train_from_iterator(lines, trainers.BpeTrainer(vocab_size=500, show_progress=False))
    learned = sorted(learner.get_vocab(), key=learner.token_to_id)
    controls = ["<pad>", "<eos>", "<bos>", "<unk>", "<start_of_turn>", "<end_of_turn>"]
    defined = ["<unused0>", "\n", "\n\n", "▁▁", "<b>"]
    pieces = sorted(learned, key=lambda piece: len(piece) == 1)
    tokens = [*controls, *defined, *(f"<0x{byte:02X}>" for byte in range(256)), *pieces]
    vocabulary = {token: number for number, token in enumerate(tokens)}
    merges = [
        (piece[:cut], piece[cut:])
        for piece in ("▁▁", *pieces)
        for cut in range(1, len(piece))
        if piece[:cut] in vocabulary and piece[cut:] in vocabulary
    ]
    tokenizer = Tokenizer(models.BPE(vocabulary, merges, unk_token="<unk>", byte_fallback=True))
    tokenizer.normalizer = normalizers.Replace(" ", "▁")
    tokenizer.decoder = decoders.Sequence(
        [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]
    )
    added = [_added(token, vocabulary[token], token in controls) for token in controls + defined]
    added.append(_added("<image_soft_token>", len(tokens), True))
    return json.loads(tokenizer.to_str()) | {"added_tokens": added}


def _byte_level_tokenizer(model_type):
    tokenizer = Tokenizer(models.BPE())
    is_qwen = model_type.startswith("qwen")
    first = (
        pre_tokenizers.Split(Regex(_QWEN_WORDS), "isolated")
        if is_qwen
        else pre_tokenizers.Digits(individual_digits=True)
    )
    byte_level = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not is_qwen)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([first, byte_level])
    tokenizer.decoder = decoders.ByteLevel()
    if is_qwen:
        tokenizer.normalizer = normalizers.NFC()
    trainer = trainers.BpeTrainer(
        vocab_size=700,
        show_progress=False,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        special_tokens=["<|endoftext|>", "<|im_start|>", "<|im_end|>"],
    )
    tokenizer.train_from_iterator(_TEXTS, trainer)
    return json.loads(tokenizer.to_str())
