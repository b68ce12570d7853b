"""Builds the environments that the Makefile's targets run in.

This runs before anything is installed, on whichever python3 the machine has: it keeps to the
standard library of Python 3.8.
"""

from __future__ import annotations

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from trainer.hardware import INSTALL_LOCK, accelerator

_ROOT = Path(__file__).resolve().parents[1]
_UV_VERSION = "0.13.15"
_LLAMA, _NO_LLAMA = "llama-cpp-python", "without-llama"
_ONLY_LLAMA = f"LLAVA_BUILD=OFF;CMAKE_PROJECT_llama.cpp_INCLUDE={_ROOT / 'scripts/llama.cmake'}"
"""Leaves out the parts of llama-cpp-python's build that Pandu never loads."""


class _Stop(Exception):
    """Set-up cannot go on. The message says what to do."""


def uv() -> str:
    """The project's own copy of uv, fetched on first use."""
    home = _ROOT / ".tools" / f"uv-{_UV_VERSION}"
    if not (home / "bin/uv").exists():
        home.parent.mkdir(exist_ok=True)
        _say("Fetching uv, the installer, into .tools/")
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            target = Path(scratch, "uv")
            options = ["--quiet", "--no-user", "--only-binary=uv", f"--target={target}"]
            if not _run(*_pip(Path(scratch)), "install", *options, f"uv=={_UV_VERSION}"):
                raise _Stop("uv could not be fetched. Check the network, and run make again.")
            shutil.rmtree(home, ignore_errors=True)
            target.rename(home)
    return str(home / "bin/uv")


def _pip(scratch: Path) -> list[str]:
    """Debian and Ubuntu ship python3 without pip, and with or without the means to make one."""
    if _run(sys.executable, "-m", "pip", "--version", quiet=True):
        return [sys.executable, "-m", "pip"]
    if _run(sys.executable, "-m", "venv", str(scratch / "pip"), quiet=True):
        return [str(scratch / "pip/bin/python"), "-m", "pip"]
    raise _Stop("This python3 has no pip. On Debian or Ubuntu: sudo apt install python3-pip")


def _install(environment: Path, parts: set[str], *, llama: bool = True) -> None:
    """Adds the student's install and these parts, unless the environment has them already."""
    python = _python_of(environment)
    # By content, not by date: a school laptop's clock may be years out.
    recipe = b"".join((_ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(bytes(_ROOT) + recipe).hexdigest()
    stamp = environment / "installed.txt"
    installed = set(_text(stamp).split())
    if digest not in installed:
        installed = set()
    if parts | {digest} <= installed and not (llama and _NO_LLAMA in installed):
        return
    stamp.unlink(missing_ok=True)
    started, slow = time.monotonic(), " The first time, compiling llama.cpp takes about 5 minutes."
    _say("Installing." + (slow if llama else ""))
    extras = ",".join(sorted(parts - {"dev"}))
    # Compiled now, or a slow laptop would spend its first start on it.
    wanted = ["--compile-bytecode", "--editable", f".[{extras}]" if extras else "."]
    if "dev" in parts:
        wanted += ["--group", "dev"]
    if llama:
        installed.discard(_NO_LLAMA)
    else:
        installed.add(_NO_LLAMA)
        (excluded := environment / "excluded.txt").write_text(_LLAMA)
        wanted = ["--excludes", str(excluded), *wanted]
    if not _run(*_installer(python), *wanted):
        raise _Stop(
            "The install failed, for the reason above. It needs the network and a C++ compiler "
            "(on Debian or Ubuntu: sudo apt install build-essential)."
        )
    # uv compiles only what it copies, and Pandu's own source stays where it is.
    _run(python, "-m", "compileall", "-q", "curriculum", "trainer", "tutor_app")
    stamp.write_text("\n".join(sorted(installed | parts | {digest})) + "\n")
    _say(f"Minutes: set-up {(time.monotonic() - started) / 60:.1f}.")


def _add_llama_meanwhile(environment: Path) -> None:
    """The installer inherits the lock, for which the trainer waits before it exports."""
    if _NO_LLAMA in _text(environment / "installed.txt").split():
        with (environment / INSTALL_LOCK).open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            command = [*_installer(_python_of(environment)), "--quiet", _LLAMA]
            subprocess.Popen(command, cwd=_ROOT, pass_fds=[lock.fileno()])


def _installer(python: str) -> list[str]:
    os.environ.setdefault("SKBUILD_CMAKE_DEFINE", _ONLY_LLAMA)
    return [uv(), "pip", "install", "--python", python, "-c", "constraints.txt"]


def _python_of(environment: Path) -> str:
    """Makes the environment if there is none. One that exists is never deleted."""
    version = _text(_ROOT / ".python-version")
    python = str(environment / "bin/python")
    if not environment.exists() and not _run(
        uv(), "venv", "--relocatable", "--python", version, str(environment)
    ):
        raise _Stop(
            f"Pandu needs Python {version}. None is installed, and uv could not download one.\n"
            f"Install it (Ubuntu 24.04: sudo apt install python{version}; Fedora: sudo dnf install "
            f"python{version}; macOS: brew install python@{version}; elsewhere: pyenv install "
            f"{version}), and run make again. It need not be the default python3."
        )
    is_right = f"import sys; sys.exit(not sys.version.startswith('{version}.'))"
    if not _run(python, "-c", is_right, quiet=True):
        raise _Stop(
            f"{environment} has no working Python {version}. Delete it; make builds it anew."
        )
    return python


def _pin(options: list[str]) -> None:
    """Pins every extra for every platform. Pins that are already there stay as they are."""
    everything = ["pyproject.toml", "--all-extras", "--group", "dev", "--universal"]
    plainly = ["--quiet", "--no-header", "--no-annotate", "--output-file", "constraints.txt"]
    if not _run(uv(), "pip", "compile", *everything, *plainly, *options):
        raise _Stop("The dependencies could not be resolved, for the reason above.")


def _run(*command: str, quiet: bool = False) -> bool:
    try:
        output = subprocess.DEVNULL if quiet else None
        return subprocess.run(command, cwd=_ROOT, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def _text(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    install = commands.add_parser("install")
    install.add_argument("--into", default=".venv")
    install.add_argument(
        "--llama",
        choices=("now", "meanwhile", "never"),
        default="now",
        help="when to compile llama.cpp; meanwhile is now where the CPU is needed for training",
    )
    install.add_argument("parts", nargs="*", help="extras, dev, or accelerator to detect one")
    commands.add_parser("pin", help="takes the options of `uv pip compile`")
    arguments, options = parser.parse_known_args()
    try:
        if arguments.command == "pin":
            _pin(options)
        else:
            parts = {accelerator() if part == "accelerator" else part for part in arguments.parts}
            environment, when = _ROOT / arguments.into, arguments.llama
            when = "now" if when == "meanwhile" and not accelerator() else when
            _install(environment, {part for part in parts if part}, llama=when == "now")
            if when == "meanwhile":
                _add_llama_meanwhile(environment)
    except _Stop as stop:
        _say(f"\n{stop}")
        sys.exit(2)


if __name__ == "__main__":
    _main()
