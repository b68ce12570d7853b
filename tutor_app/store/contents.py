"""What the installed bundles hold, for the tutor."""

from contextlib import suppress
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.packs.manifest import DAMAGED, Kind, Release
from curriculum.problems import UnusableFile
from curriculum.storage.checksummed import has_decayed
from curriculum.text.language import Text
from tutor_app.store.bundle import MODEL_FILE, MODEL_ID, Bundle, file_name, open_bundle
from tutor_app.store.inventory import inventory_path, load_inventory, store

_SEAL = ".checked"
_MODEL_SLOT = f"{Kind.MODEL}/{MODEL_ID}"
_DAMAGED_MODEL = Text(
    "model di laptop ini rusak. Sinkronkan lagi dengan flashdisk guru untuk memperbaikinya.",
    "this laptop's model is damaged. Sync with the teacher's drive again to repair it.",
)


def installed_bundle(release: Release) -> Bundle:
    path = store() / file_name(release)
    bundle = open_bundle(path)
    if bundle.release != release:
        raise UnusableFile(path, DAMAGED)
    return bundle


def held_items(release: Release) -> list[Item]:
    return installed_bundle(release).archive().items()


def is_intact(release: Release) -> bool:
    """A model is hashed again only if its file has been touched since it was checked."""
    try:
        bundle = installed_bundle(release)
        if release.kind is not Kind.MODEL:
            bundle.verify()
        elif not _is_sealed(bundle.files[MODEL_FILE]):
            bundle.verify()
            seal(bundle.files[MODEL_FILE])
    except UnusableFile:
        return False
    return True


def seal(model: Path) -> None:
    with suppress(OSError):
        model.with_name(_SEAL).write_bytes(_look_of(model))


def held_model() -> Path | None:
    release = load_inventory().current.get(_MODEL_SLOT)
    return store() / file_name(release) / MODEL_FILE if release else None


def check_if_held(model: Path) -> None:
    """Keeps an installed model from llama.cpp unless it is still what was signed."""
    if model.parent.parent == store():
        release = load_inventory().current.get(_MODEL_SLOT)
        if release and file_name(release) == model.parent.name and not is_intact(release):
            raise UnusableFile(model, _DAMAGED_MODEL)


def hash_again(model: Path) -> None:
    """Has `check_if_held` read all of it, since a file can decay with no change to its look."""
    if model.parent.parent == store():
        with suppress(OSError):
            model.with_name(_SEAL).unlink()


def packs_stamp() -> str:
    """Changes when a pack is installed, removed or repaired."""
    inventory, looks = load_inventory(), []
    for name in map(file_name, inventory.of_kind(Kind.PACK)):
        with suppress(OSError):
            looks.append((name, _look_of(store() / name)))
    return str([inventory.lost or has_decayed(inventory_path()), *looks])


def this_week() -> list[Chapter]:
    """Every teacher's, the latest first."""
    weeks = reversed(load_inventory().of_kind(Kind.WEEK))
    return list(dict.fromkeys(chapter for week in weeks for chapter in week.chapters))


def _is_sealed(model: Path) -> bool:
    try:
        return model.with_name(_SEAL).read_bytes() == _look_of(model)
    except OSError:
        return False


def _look_of(path: Path) -> bytes:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()
