"""llama.cpp as a laptop runs it: the kit's own builds."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.bases import Unavailable
from scripts.kit import llama
from scripts.kit.building import assemble
from scripts.kit.systems import LINUX, MINGW, WINDOWS
from scripts.kit.trials.laptop import said
from scripts.kit.trials.wine import Wine
from scripts.kit.workshop import made_once, run
from tutor_app.engine.processor import Build


class Python(NamedTuple):
    """One whose llama-cpp-python loads a certain build."""

    command: list[str]
    environment: dict[str, str]


def on_linux(build: Build, *, hooked: bool = True) -> Python:
    """llama-bench loads that build too, in this environment."""
    if sys.platform != "linux" or not shutil.which("micromamba"):
        raise Unavailable("it needs Linux and micromamba")
    folder = llama.libraries(LINUX, build, hooked=hooked)
    search = f"{folder}:{llama.compiler() / 'lib'}"
    variables = {"LLAMA_CPP_LIB_PATH": str(folder), "LD_LIBRARY_PATH": search}
    return Python([sys.executable], os.environ | variables)


@contextmanager
def under_wine(build: Build) -> Iterator[Python]:
    """The whole of the kit's app for Windows."""
    if not (shutil.which("wine") and shutil.which(f"{MINGW}-g++-posix")):
        raise Unavailable("its last row needs Wine and mingw-w64")
    with tempfile.TemporaryDirectory() as scratch, Wine(Path(scratch)) as wine:
        assemble(app := Path(scratch, "app"), WINDOWS, version=1)
        said(wine.run("cmd", "/c", f"Z:{app}/wine/prepare.bat".replace("/", "\\")))
        libraries = {"LLAMA_CPP_LIB_PATH": f"Z:{app}/packages/llama_cpp/lib/{build}"}
        yield Python(["wine", str(app / WINDOWS.program)], wine.variables | libraries)


def llama_bench() -> Path:
    """Unoptimised, which halves the wait: the libraries that it measures are not its own.

    conda-forge's llama-bench is no yardstick, since it has no vector instructions at all.
    """

    def compile_it(folder: Path) -> None:
        cmake = llama.compiler() / "bin/cmake"
        options = ("-DCMAKE_BUILD_TYPE=None", "-DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON")
        source = llama.source() / "vendor/llama.cpp"
        run(cmake, "-S", source, "-B", folder, *options, "-DLLAMA_OPENSSL=OFF")
        run(cmake, "--build", folder, "--target", "llama-bench", f"-j{os.cpu_count()}")

    return made_once(f"llama-{llama.VERSION}-bench", compile_it) / "bin/llama-bench"
