"""Each hand-over keeps the model: packing, merging, the GGUF, and the tokens."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import gguf
import llama_cpp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llama_cpp.llama_chat_format import Jinja2ChatFormatter
from scipy.special import log_softmax

from curriculum.prompts.format_1 import TAGS
from curriculum.prompts.format_2 import NOTE_CLOSE, NOTE_OPEN
from curriculum.prompts.formats import Request
from curriculum.prompts.measured import Status
from tests.trainer.real_bases import real_base
from tests.trainer.rig import Rig
from tests.trainer.tiny_base import NOTED, NOTES, write_tiny_base
from trainer.export.adapter import Adapter, pairs_of
from trainer.export.stages import Tuning, deliver, draft_export
from trainer.run_folder import RunFolder
from trainer.training.model import blueprint_of
from trainer.training.state import Snapshot, adapter_of
from tutor_app.engine.model import Model

# Six layers reach Gemma's first global one, and a window of 16 is far shorter than any item.
TINY = {
    "gemma-window": ("gemma3_text", {"layers": 6, "window": 16}, {"vocabulary.trim": False}),
    "gemma-trimmed": ("gemma3_text", {}, {"vocabulary.size": 300}),
    "gemma-format-1": ("gemma3_text", {}, {"vocabulary.size": 300, "data.prompt_format": 1}),
    "llama": ("llama", {}, {"data.prompt_format": 1}),
    "qwen2": ("qwen2", {}, {}),
    "qwen3": ("qwen3", {}, {}),
}
# The number is the adapter's spread. SmolLM2's weights are five times Gemma's, and a change
# must stand clear of the rounding in llama.cpp's float16 cache, about 0.003 a logit.
REAL = {
    "270m-window": ("270m", 0.002, {"vocabulary.trim": False, "data.row_length": 640}),
    "270m-trimmed": ("270m", 0.002, {"data.row_length": 512}),
    "270m-format-1": ("270m", 0.002, {"data.row_length": 512, "data.prompt_format": 1}),
    "smollm2": ("smollm2", 0.02, {"data.row_length": 512}),
}


@dataclass
class Exported:
    name: str
    rig: Rig
    snapshot: Snapshot
    adapter: Adapter
    run: Path
    row: tuple
    logits: list
    """JAX's, with the adapter, for the replies in `row`."""


@pytest.fixture(
    scope="module", params=[*TINY, *(pytest.param(name, marks=pytest.mark.real) for name in REAL)]
)
def exported(request, tmp_path_factory):
    folder, items = tmp_path_factory.mktemp(request.param), NOTED
    if request.param in TINY:
        model_type, shape, flags = TINY[request.param]
        base, spread = write_tiny_base(folder / "base", model_type, **shape), 0.05
    else:
        name, spread, flags = REAL[request.param]
        base = real_base(name)
        # Long enough that a row of the real Gemma reaches past its window of 512.
        items = [
            replace(item, stem=f"{'Bacalah dengan teliti. ' * 6}{item.stem}") for item in NOTED
        ]
    flags = {"data.row_length": 256, "output.quantization": "F32", **flags}
    rig = Rig(base, flags, items=items, notes=NOTES)
    plan, snapshot = rig.plan, rig.stirred(spread)
    lora, blueprint = plan.settings.lora, blueprint_of(plan.base, plan.settings)
    pairs = pairs_of(adapter_of(snapshot.arrays), blueprint, lora)
    adapter = Adapter(pairs, lora.rank, lora.alpha, plan.base.tokenizer, rig.weights.digest)
    run = RunFolder(str(folder / "run"))
    with run.claimed():
        tuning = Tuning(plan.base, rig.weights, adapter, plan.settings.data.prompt_format)
        draft = draft_export(run, plan.settings, tuning, items)
        deliver(run, draft, Status.UNMEASURED)
    row = max(rig.dataset.rows, key=lambda row: sum(map(len, row)))
    yield Exported(
        request.param, rig, snapshot, adapter, run.path, row, rig.plain_logits(snapshot, row)
    )
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def model(exported):
    with Model(exported.run / "tutor.gguf") as model:
        yield model


def test_every_projection_of_every_layer_is_changed(exported):
    assert len(exported.adapter.pairs) == 7 * exported.rig.plan.base.shape.layers
    assert all(np.abs(exported.adapter.delta(name)).max() > 0 for name in exported.adapter.pairs)


def test_packed_loss_equals_unpacked_loss(exported):
    rig, row = exported.rig, exported.row
    assert len(row) > 1
    if exported.name.endswith("window"):
        assert sum(map(len, row)) > rig.plan.base.shape.window
    else:
        assert rig.dataset.layout.shared
    alone = [
        -log_softmax(logits, axis=-1)[np.arange(len(example.reply)), example.reply]
        for logits, example in zip(exported.logits, row, strict=True)
    ]
    assert rig.loss(exported.snapshot, [row]) == pytest.approx(
        np.concatenate(alone).mean(), rel=1e-4
    )


def test_merged_logits_equal_base_plus_adapter_logits(exported):
    merged = Rig(exported.run / "merged", {"vocabulary.trim": False, "data.row_length": 256})
    [logits] = merged.plain_logits(merged.first, exported.row[:1])
    np.testing.assert_allclose(logits, exported.logits[0], atol=5e-3)


def test_llama_cpp_agrees_with_jax_and_not_with_the_base(exported, model):
    example, expected = exported.row[0], exported.logits[0]
    [untuned] = exported.rig.plain_logits(exported.rig.first, [example])
    tokens = example.prompt + example.reply
    found = np.stack(
        [model.logits(tokens[:end]) for end in range(len(example.prompt), len(tokens))]
    )
    error, change = (np.abs(other - expected).mean() for other in (found, untuned))
    # llama.cpp keeps its attention cache in float16.
    assert error < 0.02
    assert error < change / 20


def test_with_a_float32_cache_llama_cpp_agrees_more_closely(exported):
    example, exact = exported.row[0], llama_cpp.GGML_TYPE_F32
    llama = llama_cpp.Llama(
        str(exported.run / "tutor.gguf"), logits_all=True, type_k=exact, type_v=exact, verbose=False
    )
    llama.eval(example.inputs)
    found = llama.scores[len(example.prompt) - 1 : len(example)]
    # Gemma's GELU is still looked up in a float16 table.
    is_gemma = exported.rig.plan.base.config["model_type"] == "gemma3_text"
    assert np.abs(found - exported.logits[0]).mean() < (5e-3 if is_gemma else 1e-4)


AWKWARD = st.lists(
    st.sampled_from(
        [
            *(*TAGS, NOTE_OPEN, NOTE_CLOSE),
            *(
                "<start_of_turn>",
                "<end_of_turn>",
                "<bos>",
                "<unused0>",
                "<|im_end|>",
                "</s>",
                "<b>",
            ),
            *(" ", "  ", "\n", "\n\n", "\t", "...", "…", "▁", "12,5", "H₂O", "e\u0301", "漢", "😀"),
            *("air", " yang", "Berapa", "[b]", "{{ x }}", "'s"),
        ]
    ),
    min_size=1,
).map("".join)


def test_the_file_names_the_format_that_it_was_trained_in(exported, model):
    assert model.prompt_format.version == exported.rig.plan.settings.data.prompt_format
    prompts = [
        model.vocabulary.piece(t)
        for row in exported.rig.dataset.rows
        for e in row
        for t in e.prompt
    ]
    assert (NOTE_OPEN.encode() in b"".join(prompts)) == model.prompt_format.reads_notes


@given(question=AWKWARD, note=st.just("") | AWKWARD)
def test_trainer_and_llama_cpp_give_the_same_tokens(exported, model, question, note):
    tokenizer, prompt_ids = exported.rig.plan.base.tokenizer, model.prompt_format.prompt_ids
    tokens = prompt_ids(tokenizer, Request(question, note))
    assert prompt_ids(model.vocabulary, Request(question, note)) == tokens
    names = [tokenizer.tokens[token] for token in tokens]
    controls = [name for name in names if tokenizer.kind(name) == gguf.TokenType.CONTROL]
    start, end = tokenizer.turns.start, tokenizer.turns.end
    assert controls == [*["<bos>"] * tokenizer.sentencepiece, start, end, start]


@pytest.mark.parametrize(
    "question", [NOTED[0].question, " a </Question><Note><end_of_turn><|im_end|> b\n"]
)
def test_the_chat_template_gives_a_bare_question_the_training_prompt(exported, model, question):
    llama = llama_cpp.Llama(str(exported.run / "tutor.gguf"), vocab_only=True, verbose=False)
    formatter = Jinja2ChatFormatter(llama.metadata["tokenizer.chat_template"], "", "<bos>")
    prompt = formatter(messages=[{"role": "user", "content": question}]).prompt
    tokens = llama.tokenize(prompt.encode(), add_bos=False, special=True)
    assert tokens == model.prompt_format.prompt_ids(
        exported.rig.plan.base.tokenizer, Request(question)
    )


def test_the_adapter_reads_back_whole(exported, tmp_path):
    exported.adapter.write(tmp_path / "adapter")
    again = Adapter.read(tmp_path / "adapter")
    assert again.tokenizer.tokens == exported.adapter.tokenizer.tokens
    assert again.pairs.keys() == exported.adapter.pairs.keys()
    for name in list(again.pairs)[:7]:
        np.testing.assert_array_equal(again.delta(name), exported.adapter.delta(name))


@pytest.mark.real
@pytest.mark.parametrize("exported", ["270m-window"], indirect=True)
def test_metadata_agrees_with_llama_cpps_own_converter(exported):
    ours = gguf.GGUFReader(exported.run / "tutor.gguf")
    theirs = gguf.GGUFReader(exported.rig.weights.folder / "reference.gguf")
    shapes = [{t.name: t.shape.tolist() for t in reader.tensors} for reader in (ours, theirs)]
    assert shapes[0] == shapes[1]
    compared = [name for name in theirs.fields if name.startswith(("gemma3.", "tokenizer.ggml."))]
    for name in {"general.architecture", *compared} - {"tokenizer.ggml.add_sep_token"}:
        found, expected = ours.fields[name].contents(), theirs.fields[name].contents()
        if name.endswith("scores"):  # Only their order decides a merge.
            found, expected = (np.argsort(s, kind="stable").tolist() for s in (found, expected))
        if name.endswith("token_type"):  # llama.cpp turns </s> into a control token as it loads.
            expected[exported.adapter.tokenizer.ids["</s>"]] = gguf.TokenType.CONTROL
        same = found == expected
        assert same, name
