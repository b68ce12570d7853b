"""Packs that use what the first release lacks."""

import json
from contextlib import closing
from dataclasses import replace
from zipfile import ZipFile

import pytest

from curriculum.items.chapter import Chapter
from tests.curriculum.rich import CHOICE, ITEMS, LISTED, NOTE, SEVERAL, SHORT
from tests.tutor_app.sync.school import question
from tutor_app.library.index import Library
from tutor_app.store.packs import Supply, installed_supply

CHAPTER = Chapter.of(NOTE)


def format_of(pack):
    with ZipFile(pack) as archive:
        return json.loads(archive.read("manifest.json"))["format"]


@pytest.mark.parametrize("record", [NOTE, CHOICE, SHORT, SEVERAL])
def test_only_a_pack_with_something_new_is_format_2(teacher, record):
    assert format_of(teacher.build(question(1))) == 1
    assert format_of(teacher.build(question(1), record)) == 2


def test_more_than_five_options_make_a_pack_that_earlier_releases_refuse(teacher):
    six = replace(SEVERAL, options=(*SEVERAL.options, "Menyublim", "Mengkristal"))
    assert format_of(teacher.build(NOTE, six)) == 3


def test_everything_reaches_the_laptops_index(teacher, laptop, drive):
    items = [item for item in ITEMS if item is not LISTED]
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(NOTE, *items))
    assert "notes: 1" in laptop.pandu("usb", "sync", drive, "--trust")
    with laptop.on(), closing(Library(installed_supply())) as library:
        assert library.items([item.id for item in items]) == items
        assert library.notes(CHAPTER) == [library.note(CHOICE.note)] == [NOTE]


def test_a_pack_of_notes_alone_is_no_withdrawal(teacher, laptop, drive):
    for records in ([question(1)], [NOTE]):
        teacher.pandu("usb", "write", drive, "--pack", teacher.build(*records))
        laptop.pandu("usb", "sync", drive, "--trust")
    listed = json.loads(laptop.pandu("pack", "list", "--json"))
    assert listed[-1] == {"id": "ipa", "version": 2, "items": 0, "notes": 1}


def test_what_is_unreviewed_is_named_and_stays_out_of_the_pack(teacher, laptop, tmp_path):
    drafts = replace(CHOICE, unreviewed=True), replace(NOTE, unreviewed=True)
    source, out = tmp_path / "a.jsonl", tmp_path / "a.pandu"
    source.write_text("\n".join(json.dumps(r.to_record()) for r in (question(1), *drafts)))
    said = teacher.pandu("pack", "build", source, "--id", "ipa", "--out", out, status=3)
    assert said.count("no teacher has reviewed it") == 2 and format_of(out) == 1
    with closing(Library(Supply(lambda: drafts[:1], notes=lambda: drafts[1:]))) as library:
        assert library.chapters == []


def test_convert_prints_notes_only_when_asked(teacher, tmp_path):
    (source := tmp_path / "a.jsonl").write_text(json.dumps(NOTE.to_record()))
    assert teacher.pandu("pack", "convert", source) == "Notes not printed without --notes: 1.\n"
    assert json.loads(teacher.pandu("pack", "convert", source, "--notes")) == NOTE.to_record()
