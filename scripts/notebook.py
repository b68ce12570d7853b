"""What the notebook runs: `make finetune` on the files that are attached, on Kaggle or Colab.

It runs inside the notebook's own Python, which must never import JAX: that would hold the TPU.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]
_IS_KAGGLE = "KAGGLE_KERNEL_RUN_TYPE" in os.environ
_BANKS = re.compile(r"[^.].*\.(xlsx?|ods|[ct]sv|docx?|pdf|txt|jsonl?|gift|xml)", re.IGNORECASE)
_NOT_ATTACHED = re.compile(r"\..*|sample_data|drive|latihan")
_OF_THE_IMAGE = ("PYTHONPATH", "TPU_LIBRARY_PATH", "MPLBACKEND", "UV_CONSTRAINT", "UV_PRERELEASE")
"""These would bring the image's own packages and its older libtpu into Pandu's environment."""
_NO_BASE = (
    "Model Gemma belum ada. Di Kaggle, lampirkan gemma-3-1b-it dengan Add Input. "
    "Di Colab, simpan token sebagai HF_TOKEN di Secrets, dan izinkan notebook ini membacanya."
)


def attached(folder: Path) -> tuple[list[Path], list[Path]]:
    """The folders that hold a model, and the question files. Pandu's own output is neither."""
    bases, banks = list[Path](), list[Path]()
    for place, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(f for f in folders if not _NOT_ATTACHED.fullmatch(f))
        if "config.json" in names and any(name.endswith(".safetensors") for name in names):
            bases.append(Path(place))
            folders.clear()
        else:
            banks += (Path(place, n) for n in sorted(names) if _BANKS.fullmatch(n))
    return bases, banks


def _environment() -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _OF_THE_IMAGE}
    # Only the notebook's own process can ask Colab for a secret.
    with suppress(Exception):
        environment["HF_TOKEN"] = import_module("google.colab.userdata").get("HF_TOKEN")
    return environment


def _main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    folders = ("/kaggle/input", "/kaggle/working") if _IS_KAGGLE else ("/content", "/content")
    parser.add_argument("--attached", type=Path, default=folders[0])
    parser.add_argument("--into", type=Path, default=folders[1])
    parser.add_argument("--no-starter", action="store_true")
    given, flags = parser.parse_known_args()
    (bases, banks), environment = attached(given.attached), _environment()
    if len(bases) > 1:
        sys.exit(f"Ada {len(bases)} model terlampir. Sisakan satu: {', '.join(map(str, bases))}")
    if not bases and not environment.get("HF_TOKEN"):
        sys.exit(_NO_BASE)
    if not (data := [*([] if given.no_starter else ["starter"]), *map(str, banks)]):
        sys.exit("Tidak ada berkas soal. Lampirkan berkas Anda, atau hapus --no-starter.")
    print("Soal:", ", ".join(data))
    archive = given.into / "tutor.zip"
    archive.unlink(missing_ok=True)
    settings = {"DATA": shlex.join(data), "BASE": bases[0] if bases else ""}
    settings["OUT"] = given.into / "latihan"
    settings["ARGS"] = shlex.join(["--no-bucket", f"--archive={archive}", *flags])
    command = ["make", "finetune", *(f"{name}={value}" for name, value in settings.items())]
    with subprocess.Popen(
        command, cwd=_ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        for line in process.stdout or ():
            print(line.decode(errors="replace"), end="")
    # make has one status for all: for a failure, and for a run that left some items out.
    if not archive.exists():
        sys.exit("Latihan gagal; sebabnya tertulis di atas. Perbaiki, lalu jalankan semua lagi.")
    print(f"\nSelesai. Unduh {archive}, lalu pilih berkas itu di pandu guru.")


if __name__ == "__main__":
    _main()
