"""The plan of a run: all that can be known, and refused, before any weights are fetched."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from jax.sharding import Mesh

from curriculum.items.bank import Bank
from curriculum.problems import Problem, Refusal
from curriculum.prompts.formats import FORMATS
from curriculum.starter import starter_bank
from trainer.base.description import Base
from trainer.base.trim import trim
from trainer.console import gibibytes
from trainer.data.dataset import Dataset, plan_dataset, texts_of, within_length
from trainer.data.notes import Notes
from trainer.settings import Settings
from trainer.training.mesh import make_mesh, row_shards
from trainer.training.model import check_lora

_RUNTIME_BYTES = 1.6 * 2**30
"""Python, JAX, the tokenizer and the compiler, as measured on a CPU."""
_CPU_EXCESS = 1.6
"""XLA's CPU backend fuses less, and so keeps this much more for the backward pass."""
_CPU_BUDGET = 7.5 * 2**30


@dataclass(frozen=True, slots=True)
class Plan:
    settings: Settings
    """With every unset key decided."""
    base: Base
    dataset: Dataset
    mesh: Mesh
    too_long: list[Problem]

    @property
    def identity(self) -> dict[str, Any]:
        """What decides the result. Devices, paths and how often to save do not."""
        tables = self.settings.model_dump(include={"lora", "training", "evaluation"})
        named = {f"{t}.{key}": value for t, table in tables.items() for key, value in table.items()}
        prompt = {"data.prompt_format": self.settings.data.prompt_format}
        return named | prompt | {"training data": self.dataset.digest}

    @property
    def adapter_weights(self) -> int:
        lora, shape = self.settings.lora, self.base.shape
        per_layer = sum(sum(shape.projections[name]) for name in set(lora.projections))
        return lora.rank * per_layer * (lora.last_layers or shape.layers)

    @property
    def disk_bytes(self) -> int:
        """The merged model, its GGUF before and after quantizing, and four checkpoints' worth."""
        final = {"F32": 0, "F16": 2}.get(self.settings.output.quantization, 1.1)
        return int(self.base.shape.weights * (4 + 4 + final) + self.adapter_weights * 4 * 4 * 4)

    @property
    def memory_bytes(self) -> int:
        """On each device. An estimate: `make tpu-check` asks the compiler itself."""
        shape, layout, settings = self.base.shape, self.dataset.layout, self.settings
        devices, lora = settings.devices, settings.lora
        size = 4 if settings.training.dtype == "float32" else 2
        stored = {None: size, "int8": 1, "fp8": 1}.get(lora.quantize_base, 0.5)
        weights = shape.weights * size - shape.projection_weights * (size - stored)
        adapters = self.adapter_weights * 4 * 9  # with moments and gradient, before and after
        per_token = (
            4 * shape.mlp_width
            + 8 * shape.width
            + shape.heads * (4 * shape.head_width + 2 * layout.length)
        )
        kept_layers = 2 if devices.remat else lora.last_layers or shape.layers
        per_row = layout.length * per_token * kept_layers * size
        per_row += layout.targets * shape.vocabulary * 4 * 3
        rows = settings.training.rows_per_step / (devices.accumulation or 1) / row_shards(self.mesh)
        runtime, excess = (_RUNTIME_BYTES, _CPU_EXCESS) if devices.platform == "cpu" else (0, 1)
        arrays = (weights + adapters) / devices.fsdp + rows * per_row * excess
        return int(runtime + arrays / devices.tensor)

    def describe(self) -> str:
        dataset, settings, shape = self.dataset, self.settings, self.base.shape
        examples = [example for row in dataset.rows for example in row]
        tokens = sum(map(len, examples))
        device, hosts = self.mesh.devices.flat[0], settings.devices.hosts
        lines = {
            "Devices": f"{self.mesh.size} × {device.device_kind} on {hosts} host(s)",
            "Mesh": ", ".join(f"{axis} {size}" for axis, size in self.mesh.shape.items()),
            "Base": f"{settings.base}: {shape.weights / 1e6:,.0f}M weights, "
            f"{shape.vocabulary:,} tokens, {settings.training.dtype}",
            "Items": f"{len(dataset.split.train):,} to train on, "
            f"{len(dataset.split.watched):,} held out to watch, "
            f"{len(dataset.split.reserved):,} held out for the report",
            "Tokens": f"{tokens:,} in all, {tokens / len(examples):.0f} an item, "
            f"in prompt format {settings.data.prompt_format}",
            "Steps": f"{dataset.steps:,} of {settings.training.rows_per_step} × "
            f"{dataset.layout.length} tokens, in {settings.devices.accumulation} pass(es) each",
            "Memory": f"about {gibibytes(self.memory_bytes)} a device"
            + (", recomputing each layer" if settings.devices.remat else ""),
            "Disk": f"about {gibibytes(self.disk_bytes)}",
        }
        return "\n".join(f"{name:8} {value}" for name, value in lines.items())


def make_plan(settings: Settings, bank: Bank, base: Base, devices: Sequence[Any]) -> Plan:
    """`bank` holds teachable items only."""
    mesh = make_mesh(devices, settings.devices)
    settings = _decided(settings, base, mesh)
    check_lora(settings.lora, base)
    data, notes = settings.data, Notes(bank.notes)
    if settings.vocabulary.trim:
        # The starter bank is on every laptop, whatever the model was trained on.
        read = notes.by_id.values() if FORMATS[data.prompt_format].reads_notes else ()
        texts = texts_of([*bank.items, *starter_bank().items], read)
        trimmed = trim(base.tokenizer, texts, settings.vocabulary.size, data.prompt_format)
        base = base.with_tokenizer(trimmed)
    fitting = within_length(Bank(bank.entries), base, data.row_length, data.prompt_format)
    if not fitting.entries:
        raise Refusal(f"Every item is too long. The first: {fitting.problems[0].text.en}.")
    dataset = plan_dataset(fitting.items, base, settings, notes)
    return _with_remat_decided(Plan(settings, base, dataset, mesh, fitting.problems))


def _with_remat_decided(plan: Plan) -> Plan:
    devices = plan.settings.devices
    if devices.remat is not None:
        return plan
    remat = devices.platform == "cpu" and plan.memory_bytes > _CPU_BUDGET
    decided = {"devices": devices.model_copy(update={"remat": remat})}
    return replace(plan, settings=plan.settings.model_copy(update=decided))


def _decided(settings: Settings, base: Base, mesh: Mesh) -> Settings:
    platform, shards = mesh.devices.flat[0].platform, row_shards(mesh)
    rows, trims = settings.training.rows_per_step, settings.vocabulary.trim
    is_modest = not _has_bfloat16(mesh.devices.flat[0])
    passes = settings.devices.accumulation or (max(1, rows // shards) if is_modest else 1)
    if rows % (passes * shards):
        raise Refusal(
            f"training.rows_per_step is {rows}, which {shards} device(s) cannot share evenly in "
            f"{passes} pass(es). Make it a multiple of {passes * shards}."
        )
    if trims and not base.tokenizer.sentencepiece:
        raise Refusal("Only Gemma's vocabulary can be trimmed. Leave vocabulary.trim out.")
    values = settings.for_prompt_format()
    values["devices"] |= {"platform": platform, "accumulation": passes}
    values["training"]["dtype"] = settings.training.dtype or (
        "float32" if is_modest else "bfloat16"
    )
    values["vocabulary"]["trim"] = base.tokenizer.sentencepiece if trims is None else trims
    return Settings.model_validate(values)


def _has_bfloat16(device: Any) -> bool:
    """In hardware. NVIDIA's came with compute capability 8, after the T4, whose memory is small."""
    if device.platform != "gpu":
        return bool(device.platform == "tpu")
    return not re.fullmatch(r"[1-7]\.\d", str(getattr(device, "compute_capability", "")))
