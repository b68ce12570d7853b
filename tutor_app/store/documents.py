"""Small JSON documents that a teacher signs, and that travel like packs.

Each teacher has one of each kind. The teacher's computer keeps the latest beside the key, and
every loading of a drive takes it along.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from curriculum.packs.archive import DOCUMENT, SUFFIX, Archive, archive_bytes, read_archive
from curriculum.packs.manifest import DAMAGED, Kind, Member, Release, Signer
from curriculum.packs.teacher import (
    Teacher,
    holding_key,
    key_path,
    load_teacher,
    own_signer,
    save_teacher,
)
from curriculum.problems import UnusableFile
from curriculum.storage import versioned
from curriculum.storage.files import save
from curriculum.text.language import Text
from tutor_app.store.bundle import Bundle, bundle_of
from tutor_app.store.contents import installed_bundle
from tutor_app.store.inventory import load_inventory

_MANIFEST_FORMAT = 3
"""So that a Pandu which knows no documents asks to be updated, and does not report damage."""
_OWN_DAMAGED = Text(
    "berkas ini rusak. Ambil salinannya dari flashdisk dengan `pandu usb sync`, atau hapus berkas "
    "ini untuk mulai dari awal.",
    "this file is damaged. Take its copy from the drive with `pandu usb sync`, or delete it to "
    "start afresh.",
)


@dataclass(frozen=True, slots=True)
class Signed[T]:
    signer: Signer
    document: T


def sign_document(kind: Kind, document: object) -> Bundle:
    """Makes a dataclass this teacher's next version. A computer without a key gets one.

    To change a document, read and sign it inside one `holding_key()`.
    """
    members = {DOCUMENT: versioned.dumps(msgspec.to_builtins(document), indent=None)}
    with holding_key():
        teacher = load_teacher() or Teacher()
        id_, held = teacher.signer.fingerprint, None
        with suppress(UnusableFile):
            held = own_bundle(kind)
        last = max(teacher.last_version(kind, id_), held.release.version if held else 0)
        release = Release(kind=kind, id=id_, version=last + 1, signer=teacher.signer)
        manifest = teacher.sign(release, {DOCUMENT: Member.of(members[DOCUMENT])}, _MANIFEST_FORMAT)
        save_teacher(teacher)
        save(data := archive_bytes(manifest, members), path := _own_path(kind))
    return bundle_of(Archive(path, manifest, data, members))


def own_document[T](kind: Kind, schema: type[T]) -> T | None:
    """What this teacher last signed."""
    bundle = own_bundle(kind)
    return read_document(bundle, schema) if bundle else None


def own_bundle(kind: Kind) -> Bundle | None:
    """A synced copy counts too, so a key restored on a new computer gets its documents back."""
    path, copies = _own_path(kind), list[Bundle]()
    if me := own_signer():
        with suppress(UnusableFile):
            held = (release for release in load_inventory().of_kind(kind) if release.signer == me)
            copies += (bundle_of(installed_bundle(release).archive()) for release in held)
    if os.path.lexists(path):
        try:
            copies.append(bundle_of(read_archive(path)))
        except UnusableFile:
            if not copies:
                raise UnusableFile(path, _OWN_DAMAGED) from None
    return max(copies, key=lambda bundle: bundle.release.version, default=None)


def documents[T](
    kind: Kind, schema: type[T], offered: Iterable[Bundle] = (), problems: list[Text] | None = None
) -> list[Signed[T]]:
    """Each teacher's latest, of those on this computer and those `offered` by a drive.

    They are in the order of their keys, whichever came first. One that is unusable is left out.
    """
    problems = [] if problems is None else problems
    bundles = [bundle for bundle in offered if bundle.release.kind is kind]
    installed = []
    try:
        installed = load_inventory().of_kind(kind)
    except UnusableFile as refusal:
        problems.append(refusal.message)
    for release in installed:
        try:
            bundles.append(installed_bundle(release))
        except UnusableFile as refusal:
            problems.append(refusal.message)
    try:
        bundles += filter(None, [own_bundle(kind)])
    except UnusableFile as refusal:
        problems.append(refusal.message)
    latest: dict[str, Signed[T]] = {}
    for bundle in sorted(bundles, key=lambda b: (b.release.signer.key, -b.release.version)):
        if (signer := bundle.release.signer).key not in latest:
            try:
                latest[signer.key] = Signed(signer, read_document(bundle, schema))
            except UnusableFile as refusal:
                problems.append(refusal.message)
    return list(latest.values())


def read_document[T](bundle: Bundle, schema: type[T]) -> T:
    archive = bundle.archive()
    try:
        return versioned.loads(archive.members[DOCUMENT], schema, archive.source)
    except (KeyError, ValueError):
        raise UnusableFile(archive.source, DAMAGED) from None


def _own_path(kind: Kind) -> Path:
    return key_path().with_name(f"{kind}{SUFFIX}")
