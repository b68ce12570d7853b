"""The kit's kernel for processors without AVX. The first run compiles llama.cpp."""

import shutil
import subprocess
import sys

import pytest

from curriculum.problems import Refusal
from scripts.kit import llama
from scripts.kit.systems import LINUX
from scripts.kit.workshop import run
from tutor_app.engine.processor import Build

pytestmark = [
    pytest.mark.real,
    pytest.mark.skipif(not shutil.which("micromamba"), reason="the kit's compiler needs it"),
]
NEEDS_QEMU = pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="qemu-user is absent")


def check(*emulator, hooked=True):
    folder = llama.libraries(LINUX, Build.SSE42, hooked=hooked)
    return subprocess.run(
        [*emulator, sys.executable, llama.KERNEL / "check.py", folder],
        env={"LD_LIBRARY_PATH": str(llama.compiler() / "lib"), "OMP_WAIT_POLICY": "passive"},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    "emulator",
    [(), pytest.param((shutil.which("qemu-x86_64"), "-cpu", "Denverton"), marks=NEEDS_QEMU)],
    ids=["here", "Denverton"],
)
def test_the_kernel_gives_llama_cpps_own_results(emulator):
    done = check(*emulator)
    assert done.returncode == 0, done.stderr


def test_the_check_notices_a_build_without_the_kernel():
    assert "never ran" in check(hooked=False).stderr


def test_a_hook_that_no_longer_fits_stops_the_build(tmp_path):
    name = "ggml/src/ggml-cpu/ggml-cpu.c"
    original = (llama.source() / "vendor/llama.cpp" / name).read_text()
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).write_text(original.replace("mul_mat_tiled(", "mul_mat_blocked("))
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(changed NONE)\n"
        f'include("{llama.KERNEL}/hook.cmake")\n'
    )
    with pytest.raises(Refusal, match=r"1 out of \d+ hunks FAILED"):
        run(llama.compiler() / "bin/cmake", "-S", tmp_path, "-B", tmp_path / "build")
