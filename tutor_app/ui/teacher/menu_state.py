"""What the menu remembers from week to week, so that the teacher need not."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from curriculum.items.chapter import NOWHERE, Chapter
from curriculum.storage import checksummed, versioned
from curriculum.storage.home import home


class Source(NamedTuple):
    """What is known about one of the teacher's files."""

    pack: str = ""
    filing: Chapter = NOWHERE
    """For its questions that do not name their own subject, class or chapter."""


@dataclass(slots=True)
class MenuState:
    sources: dict[str, Source] = field(default_factory=dict)
    """By path, the most recently used last."""
    built_from: dict[str, str] = field(default_factory=dict)
    """The file behind each pack's latest version. For the starter's pack, the starter's stamp."""
    left_behind: list[str] = field(default_factory=list)
    """The packs that are not to go on a drive."""
    week: list[Chapter] | None = None
    """None until she has chosen. An empty week is sent too, to clear the last one."""
    model: str = ""
    backup: str = ""
    lost: bool = False
    """The file was damaged. Packs and the key lie elsewhere, so the menu can start afresh."""

    def source(self, path: Path) -> Source:
        return self.sources.get(str(path), Source())

    def remember(self, path: Path, source: Source | None = None) -> None:
        known = self.sources.pop(str(path), Source())
        self.sources[str(path)] = source or known

    def packed(self, id_: str, origin: str) -> None:
        """A pack that has just been made is meant to go on the drive."""
        self.built_from[id_] = origin
        self.left_behind = [other for other in self.left_behind if other != id_]


def load_menu_state() -> MenuState:
    try:
        return versioned.loads(checksummed.read(_path()), MenuState, _path())
    except (FileNotFoundError, NotADirectoryError):
        return MenuState()
    except (OSError, ValueError):
        return MenuState(lost=True)


@contextmanager
def changing_menu_state() -> Iterator[MenuState]:
    yield (menu_state := load_menu_state())
    stored = asdict(menu_state)
    del stored["lost"]
    checksummed.save_twice(versioned.dumps(stored), _path())


def _path() -> Path:
    return home() / "guru" / "desk.json"
