"""The check-up of the machine itself."""

import platform
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from curriculum.storage.home import home
from curriculum.text.language import Text
from tutor_app import app_control
from tutor_app.doctor.finding import Finding
from tutor_app.engine.processor import Build, suitable_build
from tutor_app.store.copying import free_space

_MEGA = 10**6
_MODEL_MEMORY, _MODEL_FILE = 800, 600
"""Megabytes, with a little to spare: the tutor with Gemma 3 1B loaded, and that model on disk."""
_BUILDS = {
    Build.AVX2: Text(", dengan AVX2", ", with AVX2"),
    Build.SSE42: Text(
        ", tanpa AVX2. Ini biasa; model hanya lebih lambat",
        ", without AVX2. That is usual; the model is only slower",
    ),
}
_TOO_OLD = Text(
    "Prosesor ini terlalu tua untuk model. Pakai laptop ini untuk soal dari paket saja.",
    "This processor is too old for a model. Use this laptop for the packs' questions only.",
)
_LITTLE_MEMORY = Text(
    f"Model memerlukan sekitar {_MODEL_MEMORY} MB. Tutup peramban dan program lain. "
    "Soal dari paket tetap dapat dipakai.",
    f"The model needs about {_MODEL_MEMORY} MB. Close the browser and other programs. "
    "The packs' questions still work.",
)
_LITTLE_ROOM = Text(
    f"Model baru memerlukan sekitar {_MODEL_FILE} MB. Hapus unduhan atau video yang tidak dipakai.",
    f"A new model needs about {_MODEL_FILE} MB. Delete downloads or videos that nobody uses.",
)


def processor() -> Iterator[Finding]:
    name, cores = _processor_name(), psutil.cpu_count(logical=False) or 1
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    build, problem = Text("", ""), None
    try:
        build = _BUILDS[suitable_build()] if is_x86 else build
    except RuntimeError:  # NumPy's refusal of a processor without SSE4.2
        problem = _TOO_OLD
    yield Finding(
        Text(
            f"Prosesor: {name}, {cores} inti{build.id}.",
            f"Processor: {name}, {cores} core(s){build.en}.",
        ),
        problem,
    )


def memory() -> Iterator[Finding]:
    status = psutil.virtual_memory()
    whole, free = round(status.total / 2**30), status.available // _MEGA
    yield Finding(
        Text(
            f"Memori: {whole} GB, yang kosong {_amount(free)}.",
            f"Memory: {whole} GB, of which {_amount(free)} is free.",
        ),
        _LITTLE_MEMORY if free < _MODEL_MEMORY else None,
    )


def disk() -> Iterator[Finding]:
    folder = home().absolute()
    if (free := free_space(next(p for p in (folder, *folder.parents) if p.exists()))) is None:
        yield Finding(Text("Disk: ukurannya tidak diketahui.", "Disk: its size is not known."))
        return
    free //= _MEGA
    yield Finding(
        Text(f"Disk: kosong {_amount(free)}.", f"Disk: {_amount(free)} free."),
        _LITTLE_ROOM if free < _MODEL_FILE else None,
    )


def windows() -> Iterator[Finding]:
    if app_control.is_on():
        yield Finding(
            Text(
                "Smart App Control: menyala, dan dapat memblokir Pandu atau modelnya. Jika itu "
                f"terjadi: {app_control.HOW_TO_ALLOW.id}",
                "Smart App Control: on, and it may block Pandu or its model. If it does: "
                + app_control.HOW_TO_ALLOW.en,
            )
        )


def _amount(megabytes: int) -> str:
    return f"{megabytes} MB" if megabytes < 2000 else f"{megabytes // 1000} GB"


def _processor_name() -> str:
    name = ""
    with suppress(OSError):
        if sys.platform == "win32":
            import winreg

            place = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
                name = winreg.QueryValueEx(key, "ProcessorNameString")[0]
        elif found := re.search(r"model name\s*:(.*)", Path("/proc/cpuinfo").read_text()):
            name = found[1]
    return " ".join(re.sub(r"\((R|TM)\)", "", name).split()) or platform.machine()
