"""The check-up of the small files in the data folder. A sound one is not mentioned."""

from collections.abc import Iterator
from pathlib import Path

from curriculum.packs.teacher import holding_key, key_path, load_teacher
from curriculum.problems import Refusal
from curriculum.storage import checksummed
from curriculum.text.language import Text
from tutor_app.doctor.finding import Finding
from tutor_app.session.preferences import load_preferences, preferences_path
from tutor_app.store.inventory import inventory_path, mend_inventory
from tutor_app.sync.laptops import identity_path


def files() -> Iterator[Finding]:
    if mend_inventory():
        yield _mended(inventory_path())
    yield from map(_mended, filter(checksummed.mend, (preferences_path(), identity_path())))
    if checksummed.needs_mending(key_path()):
        with holding_key():
            is_mended = checksummed.mend(key_path())
        yield from [_mended(key_path())] * is_mended
    for path, read in ((preferences_path(), load_preferences), (key_path(), load_teacher)):
        try:
            read()
        except Refusal as refusal:
            fact = Text(f"{path.name}: tidak dapat dipakai.", f"{path.name}: cannot be used.")
            yield Finding(fact, refusal.message)


def _mended(path: Path) -> Finding:
    return Finding(
        Text(
            f"{path.name}: satu dari dua salinannya rusak, dan sudah diperbaiki.",
            f"{path.name}: one of its two copies was damaged, and has been repaired.",
        )
    )
