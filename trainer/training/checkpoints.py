"""Checkpoints by Orbax. A kill at any moment leaves the last whole one, here and in the bucket."""

import json
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orbax.checkpoint as ocp

from curriculum.problems import Refusal
from curriculum.storage import versioned
from trainer.run_folder import RunFolder
from trainer.settings import Settings
from trainer.training.mesh import from_lead, is_lead
from trainer.training.state import Progress, Snapshot

FORMAT = 1
_FOLDER = "checkpoints"
_KEEP = 2
_WITH_NOTES = f"{_FOLDER}/prompt-format-2"
"""An empty file, which tells without opening or fetching a checkpoint what it was trained on."""
_RESTART = "Pass --restart to discard the checkpoints and train afresh, or choose another --out."


@dataclass(frozen=True, slots=True)
class _About:
    identity: dict[str, Any]
    best_step: int
    best_loss: float
    stale: int


def resuming(settings: Settings) -> Settings:
    """A run that was begun in prompt format 1 goes on in it, unless the settings name a format."""
    run, data = RunFolder(settings.output.folder), settings.data
    if "prompt_format" in data.model_fields_set:
        return settings
    local = (f"{_FOLDER}/{path.name}" for path in (run.path / _FOLDER).glob("*"))
    names = {*local, *run.remote_names(f"{_FOLDER}/")} if is_lead() else set()
    if not from_lead(np.array(bool(names) and _WITH_NOTES not in names)):
        return settings
    return settings.model_copy(update={"data": data.model_copy(update={"prompt_format": 1})})


class Checkpoints:
    """`checkpoints/<step>/` holds `arrays/` and `run.json`; a bucket holds it as `<step>.tar`.

    `identity` is all that decides the run's result. A checkpoint of another is never resumed.
    """

    def __init__(self, run: RunFolder, identity: dict[str, Any]) -> None:
        self._run, self._identity = run, identity
        self._folder = run.path / _FOLDER
        alone = ocp.options.MultiprocessingOptions(primary_host=0, active_processes={0})
        handler = ocp.PyTreeCheckpointHandler(multiprocessing_options=alone)
        self._orbax = ocp.Checkpointer(handler, multiprocessing_options=alone)

    def save(self, snapshot: Snapshot) -> None:
        step = snapshot.progress.step
        if (
            self._identity.get("data.prompt_format") == 2
            and not (self._run.path / _WITH_NOTES).exists()
        ):
            with self._run.replacing(_WITH_NOTES) as path:
                path.touch()
            self._run.publish(_WITH_NOTES)
        if step not in self._local_steps():
            about = {"format": FORMAT, "identity": self._identity, **asdict(snapshot.progress)}
            with self._run.replacing(f"{_FOLDER}/{step}") as folder:
                folder.mkdir()
                self._orbax.save(folder / "arrays", {"now": snapshot.arrays, "best": snapshot.best})
                (folder / "run.json").write_text(json.dumps(about, indent=1), encoding="utf-8")
        self._upload(step)
        for old in self._local_steps()[:-_KEEP]:
            self._run.remove(f"{_FOLDER}/{old}")

    def latest(self) -> Snapshot | None:
        if (step := self._last_step()) is None:
            return None
        with self._reading(step) as about:
            self._check(about.identity)
            arrays = self._orbax.restore(self._folder / str(step) / "arrays")
            progress = Progress(step, about.best_step, about.best_loss, about.stale)
            snapshot = Snapshot(progress, arrays["now"], arrays["best"])
        self._upload(step)
        return snapshot

    def are_of_other_data(self) -> bool:
        if (step := self._last_step()) is None:
            return False
        with self._reading(step) as about:
            return bool(about.identity["training data"] != self._identity["training data"])

    def discard(self) -> None:
        """Oldest first, so that a kill half-way never turns an old checkpoint into the latest."""
        for step in self._remote_steps():
            self._run.remove_remote(f"{_FOLDER}/{step}.tar")
        self._run.remove(_FOLDER)
        self._run.remove_remote(_WITH_NOTES)

    @contextmanager
    def _reading(self, step: int) -> Iterator[_About]:
        folder = self._folder / str(step)
        try:
            if not folder.exists():
                self._download(step)
            yield versioned.loads((folder / "run.json").read_bytes(), _About, folder, newest=FORMAT)
        except Refusal:
            raise
        except Exception as error:  # Orbax and TensorStore raise bare Exceptions too.
            copy = " and its copy in the bucket" if step in self._remote_steps() else ""
            raise Refusal(
                f"Checkpoint {step} is damaged ({str(error).splitlines()[0][:200]}). "
                f"Delete {folder}{copy} to resume from the one before."
            ) from error

    def _check(self, then: dict[str, Any]) -> None:
        now = self._identity
        # A setting that the checkpoint's release did not have cannot have changed.
        changed = [name for name in then if then[name] != now.get(name)]
        changes = [
            f"{name} was {json.dumps(then[name])} and is {json.dumps(now.get(name))}"
            if "." in name
            else f"the {name} changed"
            for name in changed
        ]
        if changes:
            raise Refusal(f"{self._run} holds another run: {'; '.join(changes)}.\n{_RESTART}")

    def _last_step(self) -> int | None:
        return max([*self._local_steps(), *self._remote_steps()], default=None)

    def _local_steps(self) -> list[int]:
        return sorted(int(path.name) for path in self._folder.glob("*") if path.name.isdigit())

    def _remote_steps(self) -> list[int]:
        stems = (Path(name).stem for name in self._run.remote_names(f"{_FOLDER}/"))
        return sorted(int(stem) for stem in stems if stem.isdigit())

    def _upload(self, step: int) -> None:
        """One object a checkpoint, since a bucket writes an object whole or not at all."""
        if self._run.bucket is None or step in (earlier := self._remote_steps()):
            return
        archive = self._folder / "upload.tar"
        with tarfile.open(archive, "w") as tar:
            tar.add(self._folder / str(step), arcname=".")
        self._run.bucket.upload(archive, f"{_FOLDER}/{step}.tar")
        archive.unlink()
        for old in [*earlier, step][:-_KEEP]:
            self._run.remove_remote(f"{_FOLDER}/{old}.tar")

    def _download(self, step: int) -> None:
        name = f"{_FOLDER}/{step}.tar"
        self._run.fetch(name)
        with (
            self._run.replacing(f"{_FOLDER}/{step}") as to,
            tarfile.open(self._run.path / name) as tar,
        ):
            tar.extractall(to, filter="data")
        self._run.remove(name)
