"""Building and signing a pack's next version."""

import os
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from curriculum.items.bank import Bank
from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.packs.archive import (
    SUFFIX,
    Archive,
    archive_bytes,
    members_of,
    parse_archive,
    picture_member,
    read_archive,
)
from curriculum.packs.lineage import Lineage
from curriculum.packs.manifest import ID, MAX_VERSION, Kind, Member, Release
from curriculum.packs.photos import scaled_down
from curriculum.packs.teacher import Teacher, holding_key, refresh, save_teacher
from curriculum.problems import Problem, Refusal, UnusableFile
from curriculum.storage.files import save
from curriculum.text.language import Text

_ODD_PICTURE = Text(
    "gambarnya rusak atau jenisnya tidak dapat dibawa paket; simpan sebagai PNG atau JPEG",
    "its picture is damaged, or of a kind that a pack cannot carry; save it as PNG or JPEG",
)
_HUGE_PICTURE = Text(
    "gambarnya rusak atau terlalu besar untuk diperkecil; simpan sebagai JPEG yang lebih kecil",
    "its picture is damaged, or too large to scale down; save it as a smaller JPEG",
)
_UNREVIEWED = Text(
    "belum diperiksa guru; tinjau di `pandu guru`, atau kosongkan sel Belum Diperiksa",
    "no teacher has reviewed it; review it in `pandu guru`, or clear its Unreviewed cell",
)


@dataclass(frozen=True, slots=True)
class Built:
    release: Release
    corrected: int
    """How many questions kept the id of an earlier wording."""
    format_version: int = 1


def build_pack(
    bank: Bank,
    teacher: Teacher,
    out: Path,
    *,
    id_: str,
    title: str = "",
    licence: str = "",
    version: int | None = None,
) -> Built:
    """What a pack cannot or must not carry moves from the bank's entries to its problems."""
    check_id(id_)
    with holding_key():
        refresh(teacher)
        last, lineage = teacher.last_version(Kind.PACK, id_), teacher.lineages.get(id_, Lineage())
        if earlier := _earlier_version(out, id_):
            was = earlier.manifest.release
            title, licence = title or was.title, licence or was.licence
            # It was built on another computer, or with a key that has been lost.
            if was.version > last:
                last, lineage = was.version, lineage.after(earlier.items())
        pictures = _scaled_pictures(bank.items)
        _leave_out_unfit(bank, pictures)
        items = lineage.carry_ids(bank.items)
        release = Release(
            kind=Kind.PACK,
            id=id_,
            version=next_version(last, version),
            signer=teacher.signer,
            title=title or id_,
            licence=licence or "unspecified",
            items=len(items),
            notes=len(bank.note_entries),
        )
        # Ids come from the teacher's own pictures, so that scaling changes none.
        packed = (
            replace(item, images=tuple(map(pictures.__getitem__, item.images))) for item in items
        )
        members = members_of(packed, bank.notes)
        format_version = max([2 if release.notes else 1, *(item.pack_format for item in items)])
        hashes = {name: Member.of(data) for name, data in members.items()}
        manifest = teacher.sign(release, hashes, format_version)
        data = archive_bytes(manifest, members)
        # What a laptop would refuse, such as a pack over the limit, is refused here first.
        parse_archive(data, out).items()
        teacher.lineages[id_] = lineage.after(items, bank.notes)
        save_teacher(teacher)
        save(data, out)
    corrected = sum(new.id != read.id for new, read in zip(items, bank.items, strict=True))
    return Built(manifest.release, corrected, format_version)


def last_chapters(teacher: Teacher, id_: str, out: Path) -> set[Chapter] | None:
    """Those of the pack's last version. None if there was one, but nothing records its chapters."""
    check_id(id_)
    last, earlier = teacher.last_version(Kind.PACK, id_), _earlier_version(out, id_)
    if earlier and earlier.manifest.release.version >= last:
        return {*map(Chapter.of, earlier.items()), *map(Chapter.of, earlier.notes())}
    chapters = teacher.lineages.get(id_, Lineage()).chapters if last else ()
    return None if chapters is None else set(chapters)


def check_id(id_: str) -> None:
    if not ID.fullmatch(id_):
        raise Refusal(
            Text(
                f"Id paket {id_!r} tidak dapat dipakai. Pakai paling banyak 48 huruf, angka, titik "
                "atau tanda hubung, misalnya ipa-7.",
                f"{id_!r} cannot be a pack's id. Use at most 48 letters, digits, dots or hyphens, "
                "such as ipa-7.",
            )
        )


def next_version(last: int, chosen: int | None) -> int:
    version = last + 1 if chosen is None else chosen
    if not last < version <= MAX_VERSION:
        raise Refusal(
            Text(
                f"Versi terakhir adalah {last}. Pilih versi antara {last + 1} dan {MAX_VERSION}.",
                f"The last version is {last}. Choose one from {last + 1} to {MAX_VERSION}.",
            )
        )
    return version


def _earlier_version(out: Path, id_: str) -> Archive | None:
    """Only an earlier version of the same pack may be overwritten."""
    if out.suffix.lower() != SUFFIX:
        cause = Text("beri nama berkas yang berakhiran .pandu.", "name a file that ends in .pandu.")
        raise UnusableFile(out, cause)
    if not os.path.lexists(out):
        return None
    with suppress(UnusableFile):
        archive = read_archive(out)
        if archive.manifest.release.slot == f"{Kind.PACK}/{id_}":
            return archive
    cause = Text(
        f"berkas ini sudah ada dan bukan versi lama paket {id_}. Hapus, atau pilih nama lain.",
        f"this file exists, and is no earlier version of {id_}. Delete it or choose another name.",
    )
    raise UnusableFile(out, cause)


def _scaled_pictures(items: Iterable[Item]) -> dict[str, str]:
    """Each picture as the pack carries it, without those that cannot be scaled."""
    uris = {uri for item in items for uri in item.images}
    return {uri: scaled for uri in uris if (scaled := scaled_down(uri))}


def _leave_out_unfit(bank: Bank, pictures: Container[str]) -> None:
    entries, bank.entries = bank.entries, []
    for entry in entries:
        if entry.item.unreviewed:
            bank.problems.append(Problem(entry.place, _UNREVIEWED))
        elif not all(map(picture_member, entry.item.images)):
            bank.problems.append(Problem(entry.place, _ODD_PICTURE))
        elif not all(uri in pictures for uri in entry.item.images):
            bank.problems.append(Problem(entry.place, _HUGE_PICTURE))
        else:
            bank.entries.append(entry)
    bank.problems += (Problem(e.place, _UNREVIEWED) for e in bank.note_entries if e.note.unreviewed)
    bank.note_entries = [entry for entry in bank.note_entries if not entry.note.unreviewed]
    if not (bank.entries or bank.note_entries):
        raise Refusal(bank.problems[-1].text)
