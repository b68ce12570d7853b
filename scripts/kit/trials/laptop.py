"""What a trial needs of a stand-in for a laptop."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from curriculum.problems import Refusal
from scripts.kit.llama import KERNEL

USER = "Siswa Né (7B)"
DRIVE = "Flashdisk Sékolah & Co"
"""Spaces, accents, and what a shell would trip on."""
KERNEL_CHECK = KERNEL / "check.py"
_PATIENCE = 1200

type Done = subprocess.CompletedProcess[str]


class Laptop(ABC):
    drive: Path
    """These paths are as this machine sees them."""
    apps: Path
    shortcut: Path
    archive: str
    """The drive's file that holds this laptop's app."""
    seen_drive: str
    """The drive, as the laptop sees it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.switch_off()

    @abstractmethod
    def from_drive(self, *arguments: str, typed: str = "", teacher: bool = False) -> Done:
        """The student's launcher, or the teacher's."""

    @abstractmethod
    def installed(self, *arguments: str, typed: str = "") -> Done:
        """What the shortcut runs."""

    @abstractmethod
    def own_checks(self) -> None:
        """With the app and a model installed."""

    @abstractmethod
    def switch_off(self) -> None: ...


def attempt(
    command: Sequence[str | Path],
    typed: str = "",
    environment: Mapping[str, str] | None = None,
    patience: int = _PATIENCE,
) -> Done:
    return subprocess.run(
        list(map(str, command)),
        input=typed,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=patience,
    )


def said(done: Done, status: int = 0) -> str:
    """Standard output, of a command that must have ended with this status."""
    if done.returncode != status:
        raise Refusal(f"{done.stdout}{done.stderr}\nFAILED: {done.args} gave {done.returncode}.")
    return done.stdout


def expect(claim: str, holds: object, evidence: object = "") -> None:
    if not holds:
        raise Refusal(f"{evidence}\nFAILED: {claim}.")
    print(f"ok  {claim}", flush=True)


def expect_the_kernel(check: Done) -> None:
    expect(f"the kernel is sound: {check.stdout.strip()}", check.returncode == 0, check)
