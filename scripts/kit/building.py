"""A kit from end to end. It has the same layout in exports/kit as on a drive."""

import shutil
import tarfile
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from curriculum.problems import Refusal
from scripts.kit.libraries import complete, mingw_folders
from scripts.kit.licences import add_licences
from scripts.kit.packages import add_packages
from scripts.kit.runtime import add_python, add_unpacker, environment
from scripts.kit.systems import LINUX, MINGW, SYSTEMS, System
from scripts.kit.wine import add_for_wine
from scripts.kit.workshop import copy_script, need, run
from tutor_app.kit.carrying import FOLDER, listing_in, version_on
from tutor_app.kit.listing import LISTING, Listing

_LAUNCHERS = Path(__file__).with_name("launchers")
_MOST_MEGABYTES = 150
_PROGRAMS = {
    "micromamba": "see micromamba's own instructions; it fetches Python from conda-forge",
    f"{MINGW}-g++-posix": "on Debian or Ubuntu, sudo apt install g++-mingw-w64-x86-64-posix",
    "objdump": "on Debian or Ubuntu, sudo apt install binutils",
    "patch": "on Debian or Ubuntu, sudo apt install patch",
}


def build(out: Path, version: int | None = None) -> None:
    """An earlier kit in `out` stays until the new one is whole."""
    need(_PROGRAMS)
    if out.exists() and any(out.iterdir()) and not (out / FOLDER).is_dir():
        raise Refusal(f"{out} holds something other than a kit. Name another folder.")
    version = version or max(_source_version(), version_on(out) + 1)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        kit = Path(scratch, "kit")
        for system in SYSTEMS:
            app, folder = Path(scratch, system.name), kit / FOLDER / system.name
            assemble(app, system, version)
            _pack(app, system, folder)
            _weigh(app, system, folder)
        add_launchers(kit)
        listing_in(kit).write_bytes(Listing.of(kit, version).to_bytes())
        _move_into(out, kit)
    print(f"Kit {version} is in {out}. Put it on a drive with: pandu usb write DRIVE --kit")


def add_launchers(kit: Path) -> None:
    for launcher in _LAUNCHERS.iterdir():
        copy_script(launcher, kit)


def _source_version() -> int:
    """The last commit's time, so that old source built today does not pass for new."""
    try:
        moment = datetime.fromtimestamp(int(run("git", "log", "-1", "--format=%ct")), UTC)
    except (OSError, Refusal):
        moment = datetime.now(UTC)
    return int(f"{moment:%Y%m%d%H%M%S}")


def assemble(app: Path, system: System, version: int) -> None:
    add_python(app, system)
    add_packages(app, system)
    conda = environment(system)
    if system is LINUX:
        libraries = complete(app, system, [conda / "lib"])
    else:
        libraries = complete(app, system, [conda, conda / "Library/bin", *mingw_folders()])
        libraries.add(add_for_wine(app, conda))
    add_licences(app, conda, libraries)
    (app / LISTING).write_bytes(Listing.of(app, version).to_bytes())


def _pack(app: Path, system: System, folder: Path) -> None:
    """An archive keeps the run bits that FAT32 would lose, and copies faster than its files."""
    folder.mkdir(parents=True)
    files = {path: path.relative_to(app) for path in sorted(app.rglob("*")) if path.is_file()}
    if system is LINUX:
        with tarfile.open(folder / "app.tar.gz", "w:gz", compresslevel=6) as tar:
            for path, name in files.items():
                tar.add(path, name)
    else:
        add_unpacker(folder / "unpacker", app)
        with zipfile.ZipFile(
            folder / "app.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as archive:
            for path, name in files.items():
                archive.write(path, name)
    shutil.make_archive(str(folder / "licences"), "zip", app / "licences")


def _weigh(app: Path, system: System, folder: Path) -> None:
    carried, installed = (
        sum(path.stat().st_size for path in place.rglob("*") if path.is_file()) / 1e6
        for place in (folder, app)
    )
    print(f"{system.name}: {carried:.0f} MB on the drive, {installed:.0f} MB installed", flush=True)
    if carried > _MOST_MEGABYTES:
        raise Refusal(f"The kit for {system.name} may take at most {_MOST_MEGABYTES} MB.")


def _move_into(out: Path, kit: Path) -> None:
    """Only the kit's own names are replaced, since `out` may be a drive."""
    out.mkdir(exist_ok=True)
    if (out / FOLDER).exists():
        (out / FOLDER).rename(kit.with_name("earlier"))
    for path in kit.iterdir():
        path.replace(out / path.name)
