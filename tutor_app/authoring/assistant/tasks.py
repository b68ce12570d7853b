"""One thing that is asked of a large model, and how several of them make a request."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from curriculum.items.note import Note
from tutor_app.authoring.assistant import instructions, replies
from tutor_app.authoring.assistant.protocol import Size


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    """Part of the request file's name."""
    instruction: str
    shapes: tuple[type[replies.Answer], ...]
    brevity: int = 1
    """How many of its answers are as long as one written question."""


WRITE = Kind("tulis", instructions.WRITE, (replies.Written, replies.Declined))
COMPLETE = Kind("lengkapi", instructions.COMPLETE, (replies.Completed,))
SOLVE = Kind("periksa-di-obrolan-baru", instructions.SOLVE, (replies.Solved,), brevity=3)
RATE = Kind("nilai", instructions.RATE, (replies.Rated,))


@dataclass(frozen=True)
class Task:
    kind: Kind
    data: Mapping[str, object]
    note: Note | None = None

    @cached_property
    def id(self) -> str:
        """Made from what is asked, so an answer can lie in any file, and a stale one fits nothing.

        Nor can a note name its own id, and so forge an answer to it.
        """
        asked = json.dumps([self.kind.name, self.data, _shown(self.note)])
        return f"q{hashlib.sha256(asked.encode()).hexdigest()[:7]}"


def request_text(tasks: Sequence[Task]) -> str:
    """The tasks are of one kind."""
    lines = (
        _shown(note) | {"tugas": [{"id": task.id, **task.data} for task in group]}
        for note, group in _by_note(tasks).items()
    )
    data = "\n".join(json.dumps(line, ensure_ascii=False) for line in lines)
    parts = tasks[0].kind.instruction, f"{instructions.OPENING}\n{data}", instructions.CLOSING
    return "\n\n".join(parts) + "\n"


def batches(tasks: Iterable[Task], size: Size) -> Iterator[list[Task]]:
    batch: list[Task] = []
    in_order = (task for group in _by_note(tasks).values() for task in group)
    for task in sorted(in_order, key=lambda task: task.kind.name):
        if batch and not _fits([*batch, task], size):
            yield batch
            batch = []
        batch.append(task)
    if batch:
        yield batch


def _fits(batch: list[Task], size: Size) -> bool:
    kind = batch[0].kind
    has_room = batch[-1].kind is kind and len(batch) <= size.questions * kind.brevity
    return has_room and len(request_text(batch)) <= size.characters


def _by_note(tasks: Iterable[Task]) -> dict[Note | None, list[Task]]:
    groups = defaultdict(list)
    for task in tasks:
        groups[task.note].append(task)
    return groups


def _shown(note: Note | None) -> dict[str, object]:
    if note is None:
        return {}
    text = f"{note.text}\n{note.example}".strip()
    fields = {"mapel": note.topic, "kelas": note.grade, "judul": note.title, "materi": text}
    return {name: value for name, value in fields.items() if value}
