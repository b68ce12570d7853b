"""Choosing a file or a folder from lists, with no path to type."""

import os
import stat
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.store.copying import free_space
from tutor_app.sync.finding import find_any_drives, find_disks, is_prepared
from tutor_app.ui.student.drive import DRIVE
from tutor_app.ui.views import Choice, Done, Menu, View

_MOST_RECENT = 5
_FOLDER = Text("folder", "folder")
_ELSEWHERE = Text("Tempat lain…", "Somewhere else…")


@dataclass(frozen=True, slots=True)
class Picker:
    heading: Text
    question: Text
    then: Callable[[Path], View]
    suffixes: Sequence[str] = ()
    """Of the files to show. With none, it is a folder that is picked."""
    recent: Sequence[Path] = ()

    def places(self) -> Menu:
        """Where picking begins: the files that she used last, and where others are likely to be."""
        recent = list(filter(os.path.isfile, self.recent))[:_MOST_RECENT]
        choices = [
            Choice(path.name, partial(self.then, path), _short(path.parent)) for path in recent
        ]
        for at, (name, folder) in enumerate(_usual_folders()):
            begins = bool(recent) and not at
            way = partial(self._folder, folder)
            choices.append(Choice(name, way, _short(folder), begins_group=begins))
        return Menu(self.heading, self.question, choices, passing=True)

    def _folder(self, folder: Path, came_from: Path | None = None) -> Menu:
        folders, files = _contents(folder, self.suffixes)
        choices = []
        if not self.suffixes:
            here = Text("Pilih folder ini", "Choose this folder")
            choices.append(Choice(here, partial(self.then, folder)))
        if folder.parent != folder:
            up = Text("Naik satu folder", "Up one folder")
            choices.append(Choice(up, partial(self._folder, folder.parent, folder), "↑"))
        choices.append(Choice(_ELSEWHERE, self.places))
        paths, top = [*files, *folders], len(choices)
        for at, path in enumerate(paths):
            way, note = (self.then, "") if at < len(files) else (self._folder, _FOLDER)
            choices.append(Choice(path.name, partial(way, path), note, begins_group=not at))
        start = top if paths and self.suffixes else 0
        if came_from in paths:
            start = top + paths.index(came_from)
        lead = f"{self.question}\n{folder}"
        if self.suffixes and not paths:
            lead += f"\n{Text('Tidak ada berkas yang cocok di sini.', 'No such files are here.')}"
        return Menu(self.heading, lead, choices, start, passing=True)


def which_drive(heading: Text, then: Callable[[Path], View]) -> Menu:
    """Asked even if there is only one, since that one may be somebody's camera card."""
    choices = [
        Choice(str(path), partial(then, path), _state_of(path)) for path in find_any_drives()
    ]
    lead = Text("Flashdisk yang mana?", "Which drive?")
    if not choices:
        lead = Text(
            "Flashdisk belum terlihat. Pasang, buka sekali di pengelola berkas, lalu cari lagi.",
            "No drive is in sight. Plug it in, open it once in the file manager, and look again.",
        )
    question = Text("Buka folder teratas flashdisk, lalu pilih.", "Go to the drive's top folder.")
    choices += [
        # Coming back to a menu brings it up to date.
        Choice(Text("Cari lagi", "Look again"), Done, begins_group=bool(choices), stays=True),
        Choice(_ELSEWHERE, Picker(heading, question, then).places),
    ]
    return Menu(heading, lead, choices, passing=True)


def _state_of(drive: Path) -> Text:
    state = Text("berisi Pandu", "has Pandu") if is_prepared(drive) else Text("baru", "new")
    if (free := free_space(drive)) is None:
        return state
    size = f"{free / 1e9:.1f} GB"
    return Text(f"{state.id}, sisa {size.replace('.', ',')}", f"{state.en}, {size} free")


def _usual_folders() -> Iterable[tuple[str | Text, Path]]:
    own = [
        (Text("Dokumen", "Documents"), user_documents_path()),
        (Text("Unduhan", "Downloads"), user_downloads_path()),
        (Text("Desktop", "Desktop"), user_desktop_path()),
        (Text("Folder pribadi", "Home folder"), Path.home()),
    ]
    yield from (place for place in own if os.path.isdir(place[1]))  # noqa: PTH112 (never raises)
    drives = find_any_drives()
    yield from ((f"{DRIVE} {drive.name or drive.drive}", drive) for drive in drives)
    yield from ((f"Disk {disk.drive or disk}", disk) for disk in find_disks() if disk not in drives)


def _contents(folder: Path, suffixes: Sequence[str]) -> tuple[list[Path], list[Path]]:
    folders, files = [], []
    try:
        with os.scandir(folder) as found:
            entries = sorted(found, key=lambda entry: entry.name.casefold())
    except OSError as error:
        raise Refusal(
            Text(
                f"{folder} tidak dapat dibuka ({error.strerror}). Pilih folder lain.",
                f"{folder} cannot be opened ({error.strerror}). Choose another folder.",
            )
        ) from None
    for entry in entries:
        with suppress(OSError):
            if _is_hidden(entry):
                continue
            if entry.is_dir():
                folders.append(Path(entry))
            elif entry.is_file() and entry.name.lower().endswith(tuple(suffixes)):
                files.append(Path(entry))
    return folders, files


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    """As in the file manager. `~$` marks the stub that Word keeps beside an open document."""
    attributes = getattr(entry.stat(), "st_file_attributes", 0)
    return entry.name.startswith((".", "~$")) or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def _short(folder: Path, room: int = 36) -> str:
    text = str(folder)
    return text if len(text) <= room else f"…{text[1 - room :]}"
