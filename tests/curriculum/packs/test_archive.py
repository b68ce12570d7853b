import base64
import io
import json
import stat
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from curriculum.items.bank import Bank, Entry
from curriculum.items.item import Item
from curriculum.packs import archive
from curriculum.packs.archive import archive_bytes, members_of, parse_archive, read_archive
from curriculum.packs.building import build_pack
from curriculum.packs.manifest import Kind, Member, Release
from curriculum.packs.teacher import Teacher
from curriculum.problems import Place, Refusal, UnusableFile

PICTURE = "data:image/png;base64," + base64.b64encode(b"\x89PNG picture").decode()
ITEMS = [
    Item(stem="Berapa 2 + 2?", options=("3", "4 m²"), key=1, hint="Hitung.", images=(PICTURE,)),
    Item(stem="Lengkapi:\na. satu\nb. dua", key="tiga", draft=True, hint="Lanjutkan.", id="x"),
    Item(stem="Pilih bait.", options=("baris satu\nbaris dua", "lain"), key=0, family="f"),
]


def bank_of(items):
    return Bank([Entry(item, Place("soal")) for item in items])


def signed(members, **fields):
    teacher = Teacher()
    release = Release(kind=Kind.PACK, id="ipa", version=1, signer=teacher.signer, **fields)
    manifest = teacher.sign(release, {name: Member.of(data) for name, data in members.items()})
    return archive_bytes(manifest, members)


PACK = signed(members_of(ITEMS), items=len(ITEMS))


def rezipped(changes):
    with zipfile.ZipFile(io.BytesIO(PACK)) as old:
        files = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in files.items():
            if data is not None:
                new.writestr(name, data)
    return buffer.getvalue()


def manifest_with(**changes):
    return json.dumps(json.loads(zipfile.ZipFile(io.BytesIO(PACK)).read("manifest.json")) | changes)


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def refusal_of(data):
    with pytest.raises(UnusableFile) as refusal:
        parse_archive(data, Path("ipa.pandu")).items()
    assert refusal.value.message.en.startswith("ipa.pandu: ")
    return refusal.value.message.en


def test_items_come_back_exactly_from_an_ordinary_zip():
    assert parse_archive(PACK, Path()).items() == ITEMS
    assert parse_archive(rezipped({}), Path()).items() == ITEMS
    with zipfile.ZipFile(io.BytesIO(PACK)) as ordinary:
        assert ordinary.testzip() is None
        assert json.loads(ordinary.read("manifest.json"))["format"] == 1


def test_every_flipped_byte_and_every_cut_is_refused():
    for at in range(len(PACK)):
        refusal_of(PACK[:at] + bytes([PACK[at] ^ 1 << at % 8]) + PACK[at + 1 :])
        refusal_of(PACK[:at])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"../out.txt": b"x"}, "'../out.txt' leaves its folder"),
        ({"/out.txt": b"x"}, "leaves its folder"),
        ({"C:\\out.txt": b"x"}, "leaves its folder"),
        ({"pictures/nul.png": b"x"}, "unsafe"),
        ({link("pictures/a.png"): b"elsewhere"}, "pictures/a.png in it is a link"),
        ({"run.py": b"print()"}, "run.py does not belong"),
        ({"items.jsonl": bytes(1 << 20)}, "items.jsonl unpacks past the limit"),
        ({"items.jsonl": b"{}"}, "items.jsonl in it is damaged"),
        ({"manifest.sig": None}, "not a whole Pandu pack"),
        ({"manifest.json": manifest_with(version=9)}, "signature does not match"),
        ({"manifest.json": manifest_with(format=4)}, "newer Pandu"),
        ({"manifest.json": "[]"}, "damaged"),
    ],
)
def test_each_fault_is_refused_by_name(changes, cause):
    assert cause in refusal_of(rezipped(changes))


def test_a_signature_does_not_excuse_code_or_nonsense(monkeypatch):
    assert "does not belong" in refusal_of(signed({"run.py": b""}))
    assert "items.jsonl" in refusal_of(signed({"items.jsonl": b'{"Question": 1}'}, items=1))
    assert "items.jsonl" in refusal_of(signed(members_of(ITEMS), items=2))
    monkeypatch.setattr(archive, "_MAX_BYTES", 10_000)
    assert "too large" in refusal_of(signed({"items.jsonl": bytes(10_001)}))


def test_building_leaves_out_a_picture_that_could_hold_a_script(tmp_path):
    drawn = replace(ITEMS[0], id="svg", images=("data:image/svg+xml;base64,AAAA",))
    build_pack(bank := bank_of([*ITEMS, drawn]), Teacher(), out := tmp_path / "a.pandu", id_="a")
    assert bank.left_out == 1
    assert read_archive(out).items() == ITEMS


def test_building_overwrites_only_the_same_pack_and_goes_on_from_its_version(tmp_path, monkeypatch):
    monkeypatch.setenv("PANDU_LANG", "en")
    out = tmp_path / "a.pandu"
    build_pack(bank_of(ITEMS), Teacher(), out, id_="a", version=7, licence="CC0")
    with pytest.raises(Refusal, match="no earlier version of b"):
        build_pack(bank_of(ITEMS), Teacher(), out, id_="b")
    with pytest.raises(Refusal, match="cannot be a pack's id"):
        build_pack(bank_of(ITEMS), Teacher(), out, id_="../a")
    release = build_pack(bank_of(ITEMS), Teacher(), out, id_="a").release
    assert (release.version, release.licence) == (8, "CC0")
