"""The folder of requests and replies. It is all that a run remembers, so any run can resume."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from curriculum.problems import UnusableFile
from curriculum.readers.limits import BYTES, MEGABYTE, refuse_above
from curriculum.storage import versioned
from curriculum.storage.files import append, save
from curriculum.text.decoding import decode
from curriculum.text.language import Text
from tutor_app.authoring.assistant.protocol import Assistant, Request
from tutor_app.authoring.assistant.replies import Answer, answer_in, records
from tutor_app.authoring.assistant.tasks import Task, batches, request_text
from tutor_app.store.copying import Stage

_LEDGER = "pandu.json"
_REPLY_SUFFIXES = (".txt", ".md", ".json", ".jsonl")
_TRIES = 2
"""The first request, and one smaller one."""
_DAMAGED = Text(
    "berkas ini rusak. Hapus berkas ini saja, lalu ulangi: balasan yang ada tetap dipakai.",
    "this file is damaged. Delete only this file and try again: the replies will still be used.",
)


@dataclass(slots=True)
class _Sent:
    number: int
    kind: str
    tasks: list[str]
    replied: bool = False
    """A server has replied, perhaps with nothing of use."""
    skipped: bool = False


@dataclass(slots=True)
class _Ledger:
    requests: list[_Sent] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Waiting:
    request: Path
    reply: Path
    is_unusable: bool
    """Something has been pasted, but it answers nothing in the request."""


def folder_for(out: Path) -> Path:
    return out.with_name(f"{out.stem}-pesan")


def files_of(folder: Path, number: int, kind: str) -> tuple[Path, Path]:
    """The request's and the reply's, named so that a file manager lists them in turn."""
    return folder / f"{number:02}a-{kind}.txt", folder / f"{number:02}b-balasan.txt"


class Folder:
    def __init__(self, path: Path, *, skipping: bool = False) -> None:
        """With `skipping`, the requests that earlier runs left open are given up for good."""
        self.path, self._skipping = path, skipping
        self._sent = _read_ledger(path / _LEDGER).requests
        self._records = defaultdict[str, list[dict[str, Any]]](list)
        for file in sorted(path.glob("*")):
            if file.suffix.lower() in _REPLY_SUFFIXES and file.is_file():
                self._take(_read(file))

    def answer(self, task: Task) -> Answer | None:
        """The last that has the right shape. A request that was pasted back has none."""
        found = (answer_in(record, task.kind.shapes) for record in self._records[task.id][::-1])
        return next((answer for answer in found if answer is not None), None)

    def ask(
        self, tasks: Iterable[Task], assistant: Assistant, name: Text, stage: Stage
    ) -> list[Waiting]:
        """Asks for what has no answer yet, and once more for what a reply left out."""
        by_id = {task.id: task for task in tasks}
        while requests := list(self._requests(by_id, assistant)):
            advance, waiting = stage(name, len(requests)), []
            for sent, batch in requests:
                advance(0)
                if not self._send(sent, batch, assistant):
                    waiting.append(self._waiting(sent))
                advance(1)
            if waiting:
                return waiting
        return []

    def _requests(
        self, tasks: Mapping[str, Task], assistant: Assistant
    ) -> Iterator[tuple[_Sent, list[Task]]]:
        """Those that are still open, and then new ones."""
        missing = {id_: task for id_, task in tasks.items() if self.answer(task) is None}
        answered, tries = tasks.keys() - missing.keys(), Counter[str]()
        for sent in self._sent:
            if sent.skipped or sent.replied or not answered.isdisjoint(sent.tasks):
                tries.update(dict.fromkeys(sent.tasks, _TRIES if sent.skipped else 1))
            elif batch := [missing.pop(id_) for id_ in sent.tasks if id_ in missing]:
                if self._skipping:
                    sent.skipped = True
                    self._save()
                else:
                    yield sent, batch
        # A reply is most often cut off by its length, so the second request asks for less.
        smaller = replace(assistant.size, questions=max(assistant.size.questions // 2, 1))
        number = self._last_number()
        for tried, size in enumerate((assistant.size, smaller)):
            for batch in batches((t for t in missing.values() if tries[t.id] == tried), size):
                number += 1
                yield _Sent(number, batch[0].kind.name, [task.id for task in batch]), batch

    def _send(self, sent: _Sent, batch: list[Task], assistant: Assistant) -> bool:
        if sent not in self._sent:
            self._sent.append(sent)
            self._save()
        reply = assistant.ask(Request(request_text(batch), sent.number, sent.kind))
        if reply is not None:
            _, file = files_of(self.path, sent.number, sent.kind)
            append(f"{reply}\n".encode(errors="replace"), file)
            self._take(reply)
            sent.replied = True
            self._save()
        return sent.replied

    def _waiting(self, sent: _Sent) -> Waiting:
        request, reply = files_of(self.path, sent.number, sent.kind)
        is_unusable = reply.is_file() and bool(_read(reply).strip())
        return Waiting(request, reply, is_unusable)

    def _take(self, reply: str) -> None:
        for id_, record in records(reply):
            self._records[id_].append(record)

    def _last_number(self) -> int:
        """Of the files too, in case the ledger was deleted."""
        found = (re.match(r"\d+(?=[ab]-)", file.name) for file in self.path.glob("*"))
        return max([0, *(sent.number for sent in self._sent), *(int(m[0]) for m in found if m)])

    def _save(self) -> None:
        save(versioned.dumps(asdict(_Ledger(self._sent)), indent=None), self.path / _LEDGER)


def _read_ledger(path: Path) -> _Ledger:
    try:
        return versioned.loads(path.read_bytes(), _Ledger, path)
    except FileNotFoundError:
        return _Ledger()
    except ValueError:
        raise UnusableFile(path, _DAMAGED) from None


def _read(file: Path) -> str:
    refuse_above(MEGABYTE, file.stat().st_size, BYTES, str(file))
    return decode(file.read_bytes())
