from types import SimpleNamespace

import numpy as np
import pytest

from curriculum.problems import Refusal
from trainer import preflight
from trainer.base.description import read_base
from trainer.plan import _decided
from trainer.settings import PRESETS, Settings, load_settings, setting_names


def written(tmp_path, text, encoding="utf-8"):
    (tmp_path / "run.toml").write_text(text, encoding=encoding)
    return str(tmp_path / "run.toml")


def test_the_defaults():
    settings = load_settings()
    assert settings.base == "google/gemma-3-1b-it"
    assert (settings.lora.rank, settings.lora.alpha, len(settings.lora.projections)) == (16, 32, 7)
    assert (settings.training.epochs, settings.training.seed, settings.data.held_out) == (
        3,
        42,
        0.05,
    )


def test_a_flag_beats_the_file_which_beats_the_default(tmp_path):
    config = written(tmp_path, "[lora]\r\nrank = 8\r\nalpha = 4\r\n", encoding="utf-8-sig")
    lora = load_settings(config, {"lora.rank": 2, "lora.alpha": None}).lora
    assert (lora.rank, lora.alpha, lora.dropout) == (2, 4, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[lora]\nrnak = 8", "`lora.rnak` is not a setting. The nearest is `lora.rank`"),
        ("epochs = 1", "`epochs` is not a setting. The nearest is `training.epochs`"),
        ("[trainig]\nepochs = 1", "`trainig` is not a setting. The nearest is `training`"),
        ('[lora]\nrank = "8"', "`lora.rank` cannot be '8': it should be a valid integer"),
        ("[lora]\nrank = true", "`lora.rank` cannot be True"),
        ("[training]\nlearning_rate = nan", "`training.learning_rate` cannot be nan"),
        ('[lora]\nquantize_base = "nf3"', "'nf4', 'int4', 'int8' or 'fp8'"),
        ('[lora]\nprojections = ["q_proj"]', "`lora.projections` cannot be 'q_proj'"),
        ("lora = 8", "`lora` is a table"),
        ("format = 2", "Upgrade Pandu"),
        ("[training]\nlearning_rate = 0,001", "not valid TOML.*line 2"),
    ],
)
def test_a_faulty_file_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(Refusal, match=f"run.toml: .*{message}"):
        load_settings(written(tmp_path, text))


@pytest.mark.parametrize("name", ["lora.rnak", "base.x", "a.b.c"])
def test_a_faulty_flag_is_refused(name):
    with pytest.raises(Refusal, match="command line: `"):
        load_settings("demo", {name: 1})


def test_a_missing_file_lists_the_presets():
    with pytest.raises(Refusal, match=r"tpus: No such file.*demo, laptop, tpu"):
        load_settings("tpus")


@pytest.mark.parametrize("preset", [path.stem for path in PRESETS.iterdir()])
def test_settings_read_back_as_written(tmp_path, preset):
    settings = load_settings(preset)
    assert settings != Settings()
    assert load_settings(written(tmp_path, settings.to_toml())) == settings


def test_the_manual_lists_every_setting():
    manual = (PRESETS.parents[1] / "docs" / "settings.md").read_text()
    assert [name for name in setting_names() if f"`{name}`" not in manual] == []


class TestOnATpuMachine:
    @pytest.fixture(autouse=True)
    def tpu(self, monkeypatch):
        monkeypatch.setattr(preflight, "accelerator", lambda: "tpu")

    def test_the_tpu_is_required_unless_the_cpu_is_asked_for(self, tmp_path):
        configs = (None, written(tmp_path, "[lora]\nrank = 8"), "laptop")
        platforms = [preflight.settings_for_this_machine(c, {}).devices.platform for c in configs]
        assert platforms == ["tpu", "tpu", "cpu"]

    def test_a_bucket_or_an_opt_out_is_needed(self):
        for flags in ({"output.folder": "gs://sekolah/tutor"}, {"output.no_bucket": True}):
            preflight.check_destination(preflight.settings_for_this_machine(None, flags))
        with pytest.raises(Refusal, match=r"OUT=gs://.*--no-bucket"):
            preflight.check_destination(preflight.settings_for_this_machine(None, {}))


@pytest.mark.parametrize(
    ("platform", "capability", "dtype", "passes"),
    [("gpu", "7.5", "float32", 4), ("gpu", "10.0", "bfloat16", 1), ("tpu", None, "bfloat16", 1)],
)
def test_a_gpu_without_bfloat16_takes_a_row_at_a_time(gemma, platform, capability, dtype, passes):
    device = SimpleNamespace(platform=platform, compute_capability=capability)
    mesh = SimpleNamespace(devices=np.array([device] * 2), shape={"data": 2, "fsdp": 1})
    decided = _decided(load_settings(), read_base(gemma), mesh)
    assert (decided.training.dtype, decided.devices.accumulation) == (dtype, passes)
