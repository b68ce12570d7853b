from dataclasses import replace

import pytest
from rapidfuzz import process

from curriculum.items.item import Item
from curriculum.packs.lineage import Lineage

PLANET = Item(
    stem="Planet manakah yang terbesar di tata surya?",
    options=("Jupiter", "Merkurius", "Bumi", "Mars"),
    key=0,
)
SUM = Item(stem="Berapakah hasil dari 12 + 7?", key="19")
VAGUE = Item(stem="Manakah yang benar?", options=("Es mencair", "Air membeku", "Uap naik"), key=0)


def edited(item, **changes):
    return replace(item, id="", **changes)


def ids_after(versions):
    lineage = Lineage()
    for items in versions:
        lineage = lineage.after(carried := lineage.carry_ids(items))
    return [item.id for item in carried]


@pytest.mark.parametrize(
    ("old", "changes"),
    [
        (PLANET, {"stem": "Planet manakah yang terbesar di tatasurya?"}),
        (PLANET, {"stem": "Planet manakah yang terbesar di tata suria?", "key": 1}),
        (PLANET, {"stem": "Di tata surya kita, planet manakah yang terbesar?"}),
        (PLANET, {"options": ("Yupiter", "Merkurius", "Bumi", "Venus")}),
        (SUM, {"stem": "Berapa hasil dari 12 + 7?"}),
        (edited(SUM, options=("19", "5", "84"), key=0), {"stem": "Berapakah hasil dari 11 + 8?"}),
    ],
)
def test_a_corrected_question_keeps_its_id(old, changes):
    assert edited(old, **changes).id != old.id
    assert ids_after([[old, VAGUE], [VAGUE, edited(old, **changes)]]) == [VAGUE.id, old.id]


@pytest.mark.parametrize(
    ("old", "changes"),
    [
        (PLANET, {"stem": "Planet manakah yang terkecil di tata surya?", "key": 1}),
        (SUM, {"stem": "Berapakah hasil dari 12 + 9?", "key": "21"}),
        (SUM, {"stem": "Berapakah hasil dari 12 - 7?", "key": "5"}),
        (VAGUE, {"options": ("Paus bertelur", "Katak melompat", "Ular berkaki")}),
        (SUM, {"stem": "Berapa hasil dari 12 + 7?", "id": "given"}),
    ],
)
def test_another_question_does_not_inherit(old, changes):
    new = replace(old, **{"id": ""} | changes)
    assert ids_after([[old], [new]]) == [new.id]


def test_an_id_lasts_through_many_versions_an_absence_and_a_twin():
    second = edited(SUM, stem="Berapa hasil dari 12 + 7?")
    third = edited(SUM, stem="Berapa hasil 12 + 7?")
    assert ids_after([[SUM], [second], [third], [PLANET], [third]]) == [SUM.id]
    assert ids_after([[SUM], [second], [second, SUM]]) == [second.id, SUM.id]
    assert ids_after([[SUM], [third, second]]) == [third.id, SUM.id]


def test_a_bank_whose_stems_all_changed_keeps_its_ids_in_linear_work(monkeypatch):
    compared, extract = [], process.extract

    def counting(text, choices, **options):
        compared.append(len(choices))
        return extract(text, choices, **options)

    monkeypatch.setattr(process, "extract", counting)
    old = [
        Item(stem=f"Berapakah hasil dari {a} + {b}?", key=str(a + b))
        for a in range(30)
        for b in range(30)
    ]
    new = [edited(item, stem=item.stem.replace("Berapakah", "Berapa")) for item in old]
    assert ids_after([old, new[::-1]]) == [item.id for item in old[::-1]]
    assert 0 < max(compared) < len(old) / 4
