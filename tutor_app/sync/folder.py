"""Pandu's folder on a drive. Nothing outside it is written or deleted, but for a kit."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from curriculum.packs.archive import SUFFIX
from curriculum.packs.manifest import LINK, Kind
from curriculum.problems import Refusal, UnusableFile
from curriculum.storage import checksummed, versioned
from curriculum.text.language import Text
from tutor_app.store.bundle import Bundle, open_bundle
from tutor_app.store.copying import UNFINISHED, put, read_small

FOLDER = "PANDU_DATA"
_NO_DRIVE = Text(
    "flashdisk tidak ditemukan di sini. Pasang flashdisknya, lalu sebutkan foldernya, misalnya E:",
    "there is no drive here. Plug it in and name its folder, such as E:",
)
_GONE = Text(
    "flashdisk tercabut atau tidak terbaca. Pasang lagi, lalu ulangi; tidak ada yang hilang.",
    "the drive was pulled out or cannot be read. Plug it in and run this again; nothing is lost.",
)


@dataclass(frozen=True, slots=True)
class _Stored:
    round: int


@dataclass(frozen=True, slots=True)
class Drive:
    root: Path
    was_prepared: bool
    """It had Pandu's folder when it was opened."""

    @classmethod
    def at(cls, path: Path) -> Self:
        """The drive's own path, or that of Pandu's folder on it. Writes nothing."""
        # Windows reads a bare E: as whichever folder of that drive was last in use.
        path = Path(f"{path}/") if path.drive and str(path) == path.drive else path
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a dying drive)
            raise UnusableFile(path, _NO_DRIVE)
        root = path if path.name.upper() == FOLDER else path / FOLDER
        drive = cls(root, os.path.lexists(root))
        for folder in (root, drive.content, drive.progress, drive.laptops):
            if os.path.islink(folder) or os.path.isjunction(folder):  # noqa: PTH114
                raise UnusableFile(folder, LINK)
        drive.round()
        return drive

    @property
    def content(self) -> Path:
        return self.root / "content"

    @property
    def progress(self) -> Path:
        return self.root / "progress"

    @property
    def laptops(self) -> Path:
        return self.root / "laptops"

    def prepare(self) -> None:
        """A drive that has gone leaves its mount point behind, which must not be taken for it."""
        self.check()
        for folder in (self.root, self.content, self.progress, self.laptops):
            if not folder.is_dir():
                folder.mkdir()
        if not self.round():
            self.begin_round(1)

    def check(self) -> None:
        """Tells a drive that has gone from one file that is damaged."""
        try:
            next((self.root if self.was_prepared else self.root.parent).iterdir(), None)
        except OSError:
            raise UnusableFile(self.root.parent, _GONE) from None

    def round(self) -> int:
        """How many times the teacher has sent the drive round, or 0 if that is not known."""
        path = self.root / "drive.json"
        try:
            if not checksummed.is_whole(data := read_small(path, 1 << 16)):
                return 0
            return max(versioned.loads(data, _Stored, path).round, 0)
        except versioned.NewerFormat as newer:
            # It is not one file that is unusable, but the whole drive.
            raise Refusal(newer.message) from None
        except (UnusableFile, ValueError):
            return 0

    def begin_round(self, number: int) -> None:
        data = checksummed.stamped(versioned.dumps({"round": number}, indent=None))
        put(data, self.root / "drive.json")

    def files(self, folder: Path, ending: str = "") -> list[Path]:
        """Without what is unfinished, and what macOS scatters about."""
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            self.check()
            if isinstance(error, FileNotFoundError | NotADirectoryError):
                return []
            raise UnusableFile(folder, _GONE) from None
        finished = (path for path in paths if path.suffix != UNFINISHED and path.name[0] != ".")
        return [path for path in finished if path.name.endswith(ending)]

    def bundles(self, problems: list[Text]) -> dict[Path, Bundle]:
        found = {}
        for path in self.files(self.content):
            if path.suffix.lower() == SUFFIX or path.name.startswith(f"{Kind.MODEL}-"):
                try:
                    found[path] = open_bundle(path)
                except UnusableFile as refusal:
                    self.check()
                    problems.append(refusal.message)
        return found
