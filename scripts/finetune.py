"""Turns `make finetune CONFIG=… BASE=… OUT=… DATA=…` into the trainer's command line."""

import glob
import os
import shlex
import sys
from pathlib import Path


def data_files(data: str) -> list[str]:
    """One file, whatever its name holds; or several, quoted and matched as a shell would."""
    if os.path.isfile(_at_home(data)):  # noqa: PTH113 (Path raises where a list is too long a name)
        return [data]
    try:
        words = shlex.split(data)
    except ValueError:
        print(
            f"DATA={data} is not a file, and as a list it has an unclosed quote. "
            """Write several files so: DATA='ipa.xlsx "soal kelas 7.docx"'""",
            file=sys.stderr,
        )
        sys.exit(2)
    return [name for word in words for name in _matches(_at_home(word))]


def _matches(pattern: str) -> list[str]:
    """A pattern that matches nothing is passed on, so that the trainer names it."""
    if Path(pattern).exists():
        return [pattern]
    return sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207 (it may be absolute)


def _at_home(path: str) -> str:
    return str(Path.home() / path[2:]) if path.startswith("~/") else path


def _main() -> None:
    values = [(name, os.environ.get(name.upper(), "")) for name in ("config", "base", "out")]
    values += [("data", name) for name in data_files(os.environ.get("DATA", ""))]
    flags = [f"--{name}={_at_home(value)}" for name, value in values if value]
    trainer = Path(sys.executable).with_name("pandu-train")
    # The trainer takes this process's place, so that a preemption's SIGTERM reaches it.
    os.execv(trainer, [str(trainer), "finetune", *flags, *sys.argv[1:]])


if __name__ == "__main__":
    _main()
