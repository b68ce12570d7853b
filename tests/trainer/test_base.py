"""Reading a base model, and trimming its vocabulary."""

import json
import shutil

import numpy as np
import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from curriculum.problems import Refusal
from curriculum.starter import starter_bank
from tests.trainer.real_bases import real_base
from tests.trainer.rig import Rig
from tests.trainer.tiny_base import ITEMS
from trainer.base.description import read_base
from trainer.base.shape import read_json, read_shape
from trainer.base.trim import trim
from trainer.base.weights import Weights
from trainer.data.dataset import texts_of


@pytest.fixture
def copy(gemma, tmp_path):
    return shutil.copytree(gemma, tmp_path / "base")


def configure(folder, **changes):
    config = json.loads((folder / "config.json").read_text()) | changes
    (folder / "config.json").write_text(json.dumps(config))


def test_the_newer_spelling_of_the_config_gives_the_same_shape(gemma, copy):
    ropes = {
        "full_attention": {"rope_type": "default", "rope_theta": 5000.0},
        "sliding_attention": {"rope_type": "default", "rope_theta": 10_000.0},
    }
    configure(copy, rope_theta=None, rope_parameters=ropes, layer_types=["sliding_attention"] * 2)
    assert read_base(copy).shape == read_base(gemma).shape


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model_type": "phi3"}, "gemma3_text, llama, qwen2, qwen3"),
        ({"rope_scaling": {"rope_type": "linear", "factor": 8}}, "scaled RoPE"),
        ({"layer_types": ["full_attention"] * 2}, "another pattern"),
        ({"final_logit_softcapping": 30.0}, "capped logits"),
        ({"intermediate_size": 96}, "does not have the shape"),
        ({"num_hidden_layers": 3}, "lacks tensor model.layers.2"),
        ({"num_hidden_layers": 1}, "unknown tensor model.layers.1"),
    ],
)
def test_a_model_that_would_be_misread_is_refused(copy, changes, message):
    configure(copy, **changes)
    with pytest.raises(Refusal, match=message):
        _ = Rig(copy).frozen


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_cut_off_file_is_named(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:-100])
    with pytest.raises(Refusal, match=name):
        Weights(copy, read_base(copy))


def test_sharded_weights_read_as_one(gemma, copy):
    tensors = load_file(copy / "model.safetensors")
    (copy / "model.safetensors").unlink()
    files = {name: f"part-{number % 2}.safetensors" for number, name in enumerate(tensors)}
    for file in set(files.values()):
        save_file({name: tensors[name] for name in files if files[name] == file}, copy / file)
    (copy / "model.safetensors.index.json").write_text(json.dumps({"weight_map": files}))
    sharded, whole = (Weights(folder, read_base(folder)) for folder in (copy, gemma))
    assert sharded.shapes == whole.shapes
    assert all(np.array_equal(sharded.read(name), whole.read(name)) for name in whole.shapes)


@pytest.fixture(scope="module")
def trimmed(gemma):
    base = read_base(gemma)
    return base, base.with_tokenizer(trim(base.tokenizer, texts_of(ITEMS[:3]), 300))


def test_trimming_cuts_the_banks_text_as_before_and_keeps_each_tokens_row(gemma, trimmed):
    whole, small = trimmed
    assert small.shape.vocabulary < whole.shape.vocabulary - 50
    name = "model.embed_tokens.weight"
    for text in texts_of(ITEMS[:3]):
        rows = [Weights(gemma, base).read(name)[base.tokenizer.encode(text)] for base in trimmed]
        np.testing.assert_array_equal(*rows)


@given(text=st.text(st.characters(exclude_characters="▁", codec="utf-8")))
def test_any_text_survives_a_trimmed_tokenizer(trimmed, text):
    tokenizer = trimmed[1].tokenizer
    assert tokenizer.decode(tokenizer.encode(text)) == text


@pytest.mark.real
@pytest.mark.parametrize(("version", "size"), [(1, 60_000), (2, 66_000)])
def test_real_questions_grow_by_two_percent_at_most(shared, version, size):
    whole, bank = read_base(real_base("270m")).tokenizer, starter_bank()
    small = trim(whole, texts_of(bank.items, bank.notes if version > 1 else ()), size, version)
    lines = (shared / "data" / "indommlu_500.jsonl").read_text().splitlines()
    questions = [json.loads(line)["Question"] for line in lines]
    before, after = (sum(map(len, t.encode_all(questions))) for t in (whole, small))
    print(f"{len(small.tokens)} tokens kept; real questions grow {after / before - 1:.2%}")
    assert len(small.tokens) < size + 100
    assert after <= 1.02 * before
    if version > 1:
        english = list(wordfreq.get_frequency_dict("en", "large").items())[:60_000]
        shares = {f" {word}": share for word, share in english if word.isalpha()}
        before, after = (
            np.dot(list(map(len, t.encode_all(list(shares)))), list(shares.values()))
            for t in (whole, small)
        )
        print(f"English grows {after / before - 1:.2%}")
        assert after <= 1.02 * before


@pytest.mark.parametrize(
    ("name", "layers", "width", "millions"),
    [("gemma-3-1b-it", 26, 1152, 1000), ("gemma-3-270m-it", 18, 640, 268)],
)
def test_the_published_configs_are_read(shared, name, layers, width, millions):
    path = shared / "gemma3-configs" / name / "config.json"
    shape = read_shape(read_json(path), path)
    assert (shape.layers, shape.width, round(shape.weights / 1e6)) == (layers, width, millions)
    assert (shape.window, shape.rope_theta, shape.local_rope_theta) == (512, 1e6, 1e4)
