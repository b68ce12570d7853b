"""Holds the kernel to llama.cpp's own results: `python check.py FOLDER_OF_LIBRARIES`.

It needs only NumPy, so that a kit's Python can run it, in qemu or under Wine.
"""

import ctypes
import os
import sys
from collections.abc import Iterator
from ctypes import c_bool, c_int, c_int64, c_size_t, c_void_p
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_F32, _F16, _Q4_0, _Q8_0 = 0, 1, 2, 8
_BLOCK = 32
_CODE_BYTES = {_Q4_0: 16, _Q8_0: 32}
_ROUNDING = {_Q4_0: 2e-6, _Q8_0: 2e-6, _F16: 1e-3}
"""Of the sum of a result's terms without their signs. llama.cpp rounds F16's input to F16."""

type Floats = NDArray[np.float32]


class Case(NamedTuple):
    name: str
    kind: int
    stored: NDArray[Any]
    weights: Floats
    """What `stored` stands for. Like the tokens, it has the axes head, row and column."""
    tokens: Floats


class _Memory(ctypes.Structure):
    _fields_ = (("size", c_size_t), ("buffer", c_void_p), ("no_alloc", c_bool))


class Ggml:
    def __init__(self, folder: Path) -> None:
        paths = (next(folder.glob(f"*ggml-{part}.*")) for part in ("base", "cpu"))
        self._libraries = [ctypes.CDLL(os.fspath(path)) for path in paths]
        self._backend = self._call("backend_cpu_init")

    def product(self, case: Case, threads: int, *, reference: bool = False) -> Floats:
        """With `reference`, llama.cpp takes its own dot products."""
        context = self._call("init", _Memory(2**24, None, False))
        weights = self._tensor(context, case.kind, case.weights.shape, case.stored)
        # As in attention, a token's heads lie side by side, and ggml sees them through a view.
        side_by_side = np.ascontiguousarray(case.tokens.swapaxes(0, 1))
        tokens = self._tensor(context, _F32, side_by_side.shape, side_by_side)
        tokens = self._call("permute", context, tokens, 0, 2, 1, 3)
        out, graph = (
            self._call("mul_mat", context, weights, tokens),
            self._call("new_graph", context),
        )
        self._call("build_forward_expand", graph, out)
        self._call("backend_cpu_set_n_threads", self._backend, c_int(threads))
        self._call("backend_cpu_set_use_ref", self._backend, c_bool(reference))
        self._call("backend_graph_compute", self._backend, graph)
        result = np.empty((*case.tokens.shape[:2], case.weights.shape[1]), np.float32)
        ctypes.memmove(result.ctypes.data, self._call("get_data", out), result.nbytes)
        self._call("free", context)
        return result

    def _tensor(self, context: Any, kind: int, shape: tuple[int, ...], data: NDArray[Any]) -> Any:
        tensor = self._call("new_tensor_3d", context, kind, *map(c_int64, reversed(shape)))
        ctypes.memmove(self._call("get_data", tensor), data.tobytes(), data.nbytes)
        return tensor

    def _call(self, name: str, *arguments: object) -> c_void_p:
        name = f"ggml_{name}"
        function = next(getattr(lib, name) for lib in self._libraries if hasattr(lib, name))
        function.restype = c_void_p
        return c_void_p(function(*arguments))


def _quantized(
    name: str, kind: int, codes: NDArray[Any], scales: NDArray[Any], tokens: Any
) -> Case:
    """`codes` are bytes, with the axes row, block and byte."""
    codes, scales = codes.astype(np.uint8), scales.astype(np.float16)[..., None]
    stored = np.concatenate([scales.view(np.uint8), codes], axis=-1)
    nibbles = np.concatenate([codes & 15, codes >> 4], axis=-1).astype(np.int8) - 8
    values = (nibbles if kind == _Q4_0 else codes.view(np.int8)) * scales.astype(np.float32)
    weights = values.astype(np.float32).reshape(1, len(codes), -1)
    return Case(f"{name}, type {kind}", kind, stored, weights, np.float32(tokens)[None])


def _cases() -> Iterator[Case]:
    random = np.random.default_rng(0)
    for kind, size in _CODE_BYTES.items():
        # Around the kernel's 4 lanes, 32 rows, 12 blocks and 32 tokens.
        counts = (1, 2, 3, 4, 5, 9, 15, 17, 22, 27, 32, 33, 70)
        for (rows, blocks), count in product(((1, 1), (3, 13), (37, 12), (101, 25)), counts):
            codes = random.integers(256, size=(rows, blocks, size))
            scales = random.normal(0, 0.01, (rows, blocks))
            tokens = random.normal(size=(count, blocks * _BLOCK))
            yield _quantized(f"{rows} rows, {blocks} blocks, {count}", kind, codes, scales, tokens)
        # Each extreme weight, scale and token, alike across a block so that no overflow cancels.
        extremes = list(product((0x00, 0xFF, 0x0F, 0x7F, 0x80), (65504, -65504, 6e-8, 0, 1)))
        codes = np.array([np.full((2, size), code) for code, _ in extremes])
        scales = np.array([[scale, scale] for _, scale in extremes])
        tokens = np.outer((1, -1, 0, 8e6, -8e6, 1e-30, 1e-5), np.ones(2 * _BLOCK))
        # With a scale of 1, the last two fall exactly between two codes, and just short of that.
        ties = np.array([127, *np.arange(-15.5, 15)] * 2, np.float32)
        tokens = np.vstack([tokens, ties, np.nextafter(ties, ties * (ties == 127))])
        for some in (tokens, *tokens[:, None]):
            yield _quantized(f"extremes times {some[:, 0]}", kind, codes, scales, some)
    for (shared, heads), count, width in product(((1, 1), (1, 4), (3, 9)), (1, 2, 7), (8, 20, 256)):
        halves = random.normal(size=(shared, 37, width)).astype(np.float16)
        halves[0, :5] = np.array([[65504], [-65504], [6e-8], [-3e-5], [-0.0]], np.float16)
        queries = random.standard_normal((heads, count, width), np.float32)
        name = f"{heads} heads on {shared}, {count} tokens of {width}"
        yield Case(name, _F16, halves, halves.astype(np.float32), queries)


def _check(ggml: Ggml, case: Case) -> bool:
    """True if any bit differs from llama.cpp's, which shows that the kernel ran."""
    theirs, ours = ggml.product(case, 1, reference=True), ggml.product(case, 1)
    weights = np.repeat(case.weights, len(case.tokens) // len(case.weights), axis=0)
    # einsum, since a BLAS may use instructions that an emulated processor lacks.
    terms = np.einsum("htk,hrk->htr", abs(case.tokens).astype(np.float64), abs(weights))
    last = case._replace(tokens=case.tokens[:, -1:])
    claims = {
        "is not llama.cpp's": (abs(ours - theirs) <= _ROUNDING[case.kind] * terms).all(),
        "changes with the threads": np.array_equal(ours, ggml.product(case, 3)),
        "changes with the batch": np.array_equal(ours[:, -1:], ggml.product(last, 2)),
    }
    for fault, holds in claims.items():
        if not holds:
            sys.exit(f"The result for {case.name} {fault}.")
    return not np.array_equal(ours, theirs)


def main() -> None:
    ggml = Ggml(Path(sys.argv[1]))
    results = [(case.kind, _check(ggml, case)) for case in _cases()]
    if unused := _ROUNDING.keys() - {kind for kind, differs in results if differs}:
        sys.exit(f"The kernel never ran for ggml's types {sorted(unused)}.")
    print(f"{len(results)} products agree with llama.cpp's")


if __name__ == "__main__":
    main()
