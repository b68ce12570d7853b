"""A model with its notice, hash and report card in one zip file, for a browser to download."""

import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from curriculum.problems import Refusal, UnusableFile
from curriculum.storage.files import flush, replacing
from curriculum.text.language import Text
from tutor_app.store.bundle import MODEL_FILE
from tutor_app.store.copying import lack_of_space, measure, writing_to

SUFFIX, SUMS = ".zip", "SHA256SUMS"
_LABEL, _FORMAT = b"pandu-model ", 1
_MOST_FILES, _MOST_BYTES = 50, 5 << 30
_PLAIN_NAME = re.compile(r"\w[\w. -]*")

_DAMAGED = Text(
    "arsip ini rusak, atau belum selesai diunduh. Unduhlah lagi.",
    "this archive is damaged, or its download did not finish. Download it again.",
)
_NO_MODEL = Text(
    f"ini bukan arsip model, yang berisi {MODEL_FILE} dan {SUMS}. Pilih tutor.zip hasil pelatihan.",
    f"this is no model's archive, which holds {MODEL_FILE} and {SUMS}. Choose a run's tutor.zip.",
)
_NEWER = Text(
    "arsip ini dibuat oleh Pandu yang lebih baru. Perbarui Pandu dahulu.",
    "a newer Pandu made this archive. Update Pandu first.",
)


def write_archive(files: Iterable[Path], path: Path) -> None:
    with replacing(path) as unfinished, ZipFile(unfinished, "w") as archive:
        archive.comment = _LABEL + str(_FORMAT).encode()
        for file in files:
            archive.write(file, file.name)


def unpacked(path: Path) -> Path:
    """The GGUF. An archive is unpacked beside itself, once, so that a rating there is kept."""
    if path.suffix.lower() != SUFFIX or not path.is_file():
        return path
    try:
        with writing_to(path.parent), ZipFile(path) as archive:
            members = _members(archive, path)
            digest = archive.read(members[SUMS])[:64].decode()
            if not re.fullmatch("[0-9a-f]{64}", digest):
                raise BadZipFile
            folder = path.with_name(f"{path.stem}-{digest[:8]}")
            if not (folder / MODEL_FILE).exists():
                _extract(archive, members, digest, folder)
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        raise UnusableFile(path, _DAMAGED) from None
    return folder / MODEL_FILE


def _members(archive: ZipFile, path: Path) -> dict[str, ZipInfo]:
    """By their last names, since one who zips the files again puts them in a folder."""
    version = archive.comment.removeprefix(_LABEL)
    if archive.comment.startswith(_LABEL) and int(version) > _FORMAT:
        raise UnusableFile(path, _NEWER)
    named = {PurePosixPath(i.filename).name: i for i in archive.infolist() if not i.is_dir()}
    members = {name: info for name, info in named.items() if _PLAIN_NAME.fullmatch(name)}
    is_large = len(members) > _MOST_FILES or _size(members) > _MOST_BYTES
    if is_large or not {MODEL_FILE, SUMS} <= members.keys() or members[SUMS].file_size > 4096:
        raise UnusableFile(path, _NO_MODEL)
    return members


def _extract(archive: ZipFile, members: dict[str, ZipInfo], digest: str, folder: Path) -> None:
    """The model arrives last, so a folder that has it is whole."""
    if lack := lack_of_space(folder.parent, _size(members)):
        raise Refusal(lack)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        for name, member in members.items():
            with archive.open(member) as source, Path(scratch, name).open("wb") as target:
                shutil.copyfileobj(source, target)
        if measure(Path(scratch, MODEL_FILE)).sha256 != digest:
            raise BadZipFile
        folder.mkdir(exist_ok=True)
        for name in sorted(members, key=MODEL_FILE.__eq__):
            if not (folder / name).exists():
                flush(Path(scratch, name))
                Path(scratch, name).replace(folder / name)


def _size(members: dict[str, ZipInfo]) -> int:
    return sum(member.file_size for member in members.values())
