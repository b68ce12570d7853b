"""What this machine has to train on, judged from local files alone.

Set-up asks this before anything is installed, so it keeps to the standard library of Python 3.8.
"""

from __future__ import annotations

from pathlib import Path

_GOOGLE = "0x1ae0"
# Google's virtual disks and network cards have the same vendor, so the device must match too.
_TPU_CHIPS = {"0x0027", "0x0056", "0x005e", "0x0062", "0x0063", "0x006f", "0x0076"}
# A card without its driver cannot use the gigabytes of CUDA. The second is where WSL has it.
_NVIDIA_DRIVER = ("dev/nvidiactl", "usr/lib/wsl/lib/libcuda.so.1")

INSTALL_LOCK = "installing.lock"
"""In the environment's folder. Set-up holds it while it compiles llama.cpp in the background."""

HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
"""XLA maps a pass's gigabytes afresh each time, and on a CPU faulting them in by 4 KiB pages takes
a sixth of the pass. glibc reads this only as a process starts."""


def accelerator(machine: Path = Path("/")) -> str | None:
    """The extra that the hardware calls for: `tpu`, `cuda` or none."""
    for device in machine.glob("sys/bus/pci/devices/*"):
        if _text(device / "vendor") == _GOOGLE and _text(device / "device") in _TPU_CHIPS:
            return "tpu"
    return "cuda" if any((machine / path).exists() for path in _NVIDIA_DRIVER) else None


def _text(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""
