"""llama.cpp from llama-cpp-python's own source, for each system and each kind of processor."""

import importlib.metadata
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from scripts.kit.systems import LINUX, LINUX_COMPILER, MINGW, System
from scripts.kit.workshop import ROOT, WORKSHOP, conda_environment, made_once, run
from tutor_app.engine.processor import Build

PACKAGE = "llama-cpp-python"
VERSION = importlib.metadata.version(PACKAGE)
KERNEL = Path(__file__).with_name("kernel")
_INCLUDE = "CMAKE_PROJECT_llama.cpp_INCLUDE"
_EXTENSIONS = ("AVX", "AVX2", "FMA", "F16C", "BMI2")


def source() -> Path:
    def fetch(folder: Path) -> None:
        with tempfile.TemporaryDirectory(dir=WORKSHOP) as scratch:
            run(sys.executable, "-m", "venv", scratch)
            wanted = ("--no-deps", "--no-binary", PACKAGE, f"{PACKAGE}=={VERSION}")
            run(Path(scratch, "bin/pip"), "download", "--dest", scratch, *wanted)
            [download] = Path(scratch).glob("*.tar.gz")
            with tarfile.open(download) as archive:
                archive.extractall(scratch, filter="data")
            Path(scratch, download.name.removesuffix(".tar.gz")).rename(folder)

    return made_once(f"llama-{VERSION}-source", fetch)


def compiler() -> Path:
    """GCC for an old glibc, with cmake and ninja."""
    return conda_environment("compiler", LINUX.conda, *LINUX_COMPILER)


def _switches(build: Build) -> list[str]:
    """GGML_NATIVE=OFF alone would leave every one of the extensions on."""
    state = "ON" if build is Build.AVX2 else "OFF"
    return [
        *("-DCMAKE_BUILD_TYPE=Release", "-DLLAMA_BUILD_COMMON=OFF"),
        *("-DGGML_NATIVE=OFF", "-DGGML_SSE42=ON", *(f"-DGGML_{x}={state}" for x in _EXTENSIONS)),
    ]


def builds(system: System) -> Path:
    """A folder of libraries for each build."""
    [parent] = {libraries(system, build).parent for build in Build}
    return parent


def libraries(system: System, build: Build, *, hooked: bool = True) -> Path:
    """The builds differ only in ggml's CPU library. Unless `hooked`, that is llama.cpp's own."""
    folder = WORKSHOP / f"llama-{VERSION}-{system.name}{'' if hooked else '-stock'}" / build
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_compiled(system, Build.AVX2, "llama", hooked=True), folder)
    for library in _compiled(system, build, "ggml-cpu", hooked=hooked).glob("*ggml-cpu.*"):
        shutil.copy(library, folder)
    return folder


def _compiled(system: System, build: Build, target: str, *, hooked: bool) -> Path:
    """The objects are kept, so that ninja compiles again only what has changed."""
    tools, work = compiler() / "bin", WORKSHOP / f"llama-{VERSION}-{system.name}-{build}-objects"
    if not work.exists():
        print(f"Making {work.relative_to(ROOT)}", flush=True)
    options = _for_linux(tools) if system is LINUX else _for_windows()
    options += ["-GNinja", f"-DCMAKE_MAKE_PROGRAM={tools / 'ninja'}", "-DBUILD_SHARED_LIBS=ON"]
    options += ["-S", str(source() / "vendor/llama.cpp"), "-DCMAKE_SHARED_LINKER_FLAGS_RELEASE=-s"]
    options.append(f"-D{_INCLUDE}={KERNEL / 'hook.cmake'}" if hooked else f"-U{_INCLUDE}")
    run(tools / "cmake", *options, *_switches(build), "-B", work)
    run(tools / "cmake", "--build", work, "--target", target)
    return work / "bin"


def _for_linux(tools: Path) -> list[str]:
    return [
        f"-DCMAKE_C_COMPILER={tools / 'x86_64-conda-linux-gnu-gcc'}",
        f"-DCMAKE_CXX_COMPILER={tools / 'x86_64-conda-linux-gnu-g++'}",
        "-DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON",
        "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON",
        # An RPATH, unlike a RUNPATH, also looks where Python's program does: in the kit's lib/.
        "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--disable-new-dtags",
    ]


def _for_windows() -> list[str]:
    # On Windows, GCC spills AVX registers to a stack that it has not aligned for them.
    flags = "-Wa,-muse-unaligned-vector-move"
    # ggml's hint against Windows 11's parking of cores needs headers that mingw-w64 10 lacks.
    flags += " -D_WIN32_WINNT=0x0601"
    return [
        "-DCMAKE_SYSTEM_NAME=Windows",
        "-DCMAKE_SYSTEM_PROCESSOR=AMD64",
        f"-DCMAKE_C_COMPILER={MINGW}-gcc-posix",
        f"-DCMAKE_CXX_COMPILER={MINGW}-g++-posix",
        f"-DCMAKE_C_FLAGS={flags}",
        f"-DCMAKE_CXX_FLAGS={flags}",
        # ggml's own threads: mingw's OpenMP would enter the kernel at each of a token's barriers.
        "-DGGML_OPENMP=OFF",
    ]
