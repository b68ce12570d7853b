"""A check-up of this laptop, in words that a teacher can read out over the phone."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.doctor import laptop, records, tutor
from tutor_app.doctor.finding import Finding

__all__ = ["Finding", "checkup"]


def checkup(model: Path | None = None) -> Iterator[Finding]:
    """The slow one comes last. What one part cannot read does not stop the others."""
    parts: dict[Text, Callable[[], Iterable[Finding]]] = {
        Text("Pandu", "Pandu"): tutor.app,
        Text("Prosesor", "Processor"): laptop.processor,
        Text("Memori", "Memory"): laptop.memory,
        Text("Disk", "Disk"): laptop.disk,
        Text("Windows", "Windows"): laptop.windows,
        Text("Berkas", "Files"): records.files,
        Text("Paket", "Packs"): tutor.packs,
        Text("Daftar kelas", "Class lists"): tutor.classes,
        Text("Indeks", "Index"): tutor.index,
        Text("Hasil belajar", "Progress"): tutor.progress,
        Text("Model", "Model"): partial(tutor.model, model),
    }
    for name, examine in parts.items():
        try:
            yield from examine()
        except Refusal as refusal:
            fact = Text(f"{name.id}: tidak dapat dipakai.", f"{name.en}: cannot be used.")
            yield Finding(fact, refusal.message)
