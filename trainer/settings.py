"""Every setting of a run, with its default and its help."""

import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from curriculum.problems import Refusal
from trainer.sources import DEFAULT_BASE

PRESETS = Path(__file__).parent / "presets"
_DEFAULTS_WITH_NOTES = {("data", "row_length"): 576, ("vocabulary", "size"): 66_000}
"""Two items with their notes seldom fit in 512 tokens, and English needs more of the vocabulary."""

Projection = Literal["q", "k", "v", "o", "gate", "up", "down"]
Quantization = Literal["Q4_0", "Q4_K_M", "Q8_0", "F16", "F32"]
Count = Annotated[int, Field(ge=1)]


class _Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Data(_Table):
    files: list[str] = Field(default=["starter"], min_length=1)
    """Question files or gs:// paths. The name `starter` is the starter bank."""
    families: list[str] = Field(default=[])
    """Train only on the variants of these generators, as the demo does. Empty: on every item."""
    held_out: float = Field(default=0.05, ge=0, le=0.5)
    """Share of each subject that is never trained on."""
    max_family_share: float = Field(default=0.2, gt=0, le=1)
    """Most that the variants of one generator may make up of either side of the split."""
    max_generated_share: float = Field(default=0.5, gt=0, le=1)
    """The same for all generators together, though each keeps ten variants."""
    shuffle_options: bool = True
    """Reorder options each epoch, where that is safe."""
    row_length: int = Field(default=512, ge=32)
    """Tokens in a packed row; unset, 576 in prompt format 2. A longer item is left out by name."""
    prompt_format: Literal[1, 2] = 2
    """In 2 the model reads a note, and in 1 it does not. Unset, a resumed run keeps its own."""


class Vocabulary(_Table):
    trim: bool | None = None
    """Drop tokens that these students never meet. Unset: on for Gemma, which alone allows it."""
    size: Count = 60_000
    """Tokens to keep; unset, 66,000 in prompt format 2."""


class Lora(_Table):
    rank: Count = 16
    """Width of each adapter."""
    alpha: float = Field(default=32.0, gt=0)
    """An adapter's output is scaled by alpha / rank."""
    dropout: float = Field(default=0.0, ge=0, lt=1)
    """Share of an adapter's inputs dropped in training."""
    projections: list[Projection] = Field(default=list(get_args(Projection)), min_length=1)
    """Which projections get adapters. Gemma adapts k and v together."""
    last_layers: Count | None = None
    """Adapt only this many layers at the top. Unset: all."""
    quantize_base: Literal["nf4", "int4", "int8", "fp8"] | None = None
    """QLoRA: hold the frozen projections in this type while training."""
    tile_size: Count = 64
    """QLoRA: weights that share one scale."""


class Training(_Table):
    epochs: Count = 3
    """Passes over the training items."""
    max_steps: Count | None = None
    """Stop after this many steps, if that comes first."""
    rows_per_step: Count = 8
    """Packed rows in one optimizer step, over all devices. A row holds two or three items."""
    learning_rate: float = Field(default=5e-4, gt=0)
    """AdamW's peak rate."""
    warmup: float = Field(default=0.05, ge=0, lt=1)
    """Share of the steps over which the rate rises to its peak."""
    final_rate: float = Field(default=0.1, ge=0, le=1)
    """The cosine decay ends at this share of the peak; 1 keeps the rate constant."""
    weight_decay: float = Field(default=0.01, ge=0)
    """AdamW's decay, on the adapters."""
    clip_norm: float = Field(default=1.0, ge=0)
    """Gradients are scaled down to this global norm; 0 turns that off."""
    dtype: Literal["float32", "bfloat16"] | None = None
    """For the base and the activations; adapters stay float32. Unset: bfloat16 where native."""
    seed: int = Field(default=42, ge=0, lt=2**31)
    """Fixes the split, the order, the adapters' start and the dropout."""


class Evaluation(_Table):
    every_steps: Count = 25
    """Measure the held-out loss this often, and at the end. The best adapter is exported."""
    patience: int = Field(default=4, ge=0)
    """Stop after this many measurements without improvement; 0 never stops early."""
    min_improvement: float = Field(default=0.001, ge=0)
    """A smaller fall in the held-out loss does not count as improvement."""


class Devices(_Table):
    platform: Literal["cpu", "gpu", "tpu"] | None = None
    """Refuse to run on anything else. Unset: the best that the machine has."""
    fsdp: Count = 1
    """Devices that share one copy of the weights, each with its own rows."""
    tensor: Count = 1
    """Devices that split each projection. All the remaining ones are data parallel."""
    accumulation: Count | None = None
    """Passes that a step is cut into. Unset: one, or without bfloat16 one row a device in each."""
    remat: bool | None = None
    """Recompute layers in the backward pass, to save memory. Unset: on a CPU, to fit in 8 GiB."""
    hosts: Count = 1
    """Machines that train together. Each runs the same command."""
    coordinator: str | None = None
    """`address:port` of host 0. Unset: JAX finds it on a TPU pod."""
    host_index: int | None = Field(default=None, ge=0)
    """This machine's number, from 0. Unset: JAX finds it on a TPU pod."""


class Output(_Table):
    folder: str = "exports/tutor"
    """The run's folder, or a gs:// path."""
    quantization: Quantization = "Q4_0"
    """Of tutor.gguf. Only Q4_0 is fast without AVX. F32 is the merged model exactly."""
    importance_items: Count = 32
    """Training items that give the importance matrix for Q4_0 and Q4_K_M."""
    checkpoint_every_steps: Count = 25
    """Save the state this often."""
    no_bucket: bool = False
    """Allow a local folder on a TPU machine, though preemption would lose it."""
    wandb_project: str | None = None
    """Also send metrics to this Weights & Biases project."""


class Report(_Table):
    items: Count = 500
    """Most held-out questions, and most outside ones, that the report card asks."""
    sample: Count = 50
    """Items for its other measures: losses, unguided replies and trained questions."""
    base_items: Count = 15
    """Questions of each kind that the untuned base is asked. It rambles, so it is slow."""
    hints: Count = 40
    """Hints drawn for rating. With fewer than 40, no rating lets the model lead."""


class Settings(_Table):
    format: Literal[1] = 1
    """The version of this file's format."""
    base: str = DEFAULT_BASE
    """A Hugging Face id, a `kaggle:` handle, or a folder."""
    data: Data = Data()
    vocabulary: Vocabulary = Vocabulary()
    lora: Lora = Lora()
    training: Training = Training()
    evaluation: Evaluation = Evaluation()
    devices: Devices = Devices()
    output: Output = Output()
    report: Report = Report()

    def to_toml(self) -> str:
        return tomli_w.dumps(self.model_dump(exclude_none=True))

    def for_prompt_format(self) -> dict[str, Any]:
        """The values, with the prompt format's own default for each key that was not set."""
        values = self.model_dump()
        for (table, key), value in _DEFAULTS_WITH_NOTES.items():
            if self.data.prompt_format > 1 and key not in getattr(self, table).model_fields_set:
                values[table][key] = value
        return values


def load_settings(config: str | None = None, flags: Mapping[str, object] | None = None) -> Settings:
    """Read a TOML file or a preset, then apply `flags`, which are keyed as `table.key`."""
    values = _read(config) if config else {}
    _validated(values, config or "")
    for name, value in (flags or {}).items():
        if value is not None:
            table, _, key = name.rpartition(".")
            if table and isinstance(values.setdefault(table, {}), dict):
                values[table][key] = value
            else:
                values[name] = value
    return _validated(values, "command line")


def setting_names() -> list[str]:
    names = list[str]()
    for name, field in Settings.model_fields.items():
        table = field.default
        is_table = isinstance(table, _Table)
        names += [f"{name}.{key}" for key in type(table).model_fields] if is_table else [name]
    return names


def _read(config: str) -> dict[str, Any]:
    presets = {path.stem: path for path in sorted(PRESETS.glob("*.toml"))}
    path = Path(config) if Path(config).is_file() else presets.get(config, Path(config))
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Refusal(
            f"{config}: {error.strerror}. Give a TOML file, or a preset: {', '.join(presets)}."
        ) from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{config}: this is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{config}: this is not valid TOML: {error}.") from error


def _validated(values: dict[str, Any], origin: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = (f"{origin}: {_explain(fault)}" for fault in error.errors())
        raise Refusal("\n".join(faults)) from error


def _explain(fault: ErrorDetails) -> str:
    name = ".".join(part for part in fault["loc"] if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        is_table = isinstance(fault["input"], dict)
        nearest = _nearest(name, list(Settings.model_fields) if is_table else setting_names())
        return f"`{name}` is not a setting. The nearest is `{nearest}`."
    if fault["type"] == "model_type":
        return f"`{name}` is a table: write [{name}] with its keys below it."
    if name == "format":
        return f"format {fault['input']!r} is not one that this Pandu reads. Upgrade Pandu."
    return f"`{name}` cannot be {fault['input']!r}: {fault['msg'].replace('Input', 'it', 1)}."


def _nearest(name: str, names: list[str]) -> str:
    """The key counts for more than its table: the usual slip is a right key in a wrong one."""

    def likeness(candidate: str) -> float:
        keys = (name.rpartition(".")[2], candidate.rpartition(".")[2])
        whole = difflib.SequenceMatcher(None, name, candidate).ratio()
        return 2 * difflib.SequenceMatcher(None, *keys).ratio() + whole

    return max(names, key=likeness)
