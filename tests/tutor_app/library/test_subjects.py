import pytest

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.subjects import subject_name
from curriculum.starter import current_starter
from tutor_app.library.index import Library
from tutor_app.store.packs import Supply


def test_every_subject_of_the_starter_is_known_by_its_own_spelling():
    for topic in {chapter.topic for chapter in current_starter().chapters}:
        assert subject_name(topic.swapcase()) == topic


@pytest.mark.parametrize(
    ("topic", "subject"),
    [
        ("MTK", "matematika"),
        ("b.inggris", "Bahasa Inggris"),
        ("Ilmu Pengetahuan Alam (IPA)", "IPA"),
        ("PPKN", "Pendidikan Pancasila"),
        ("IPA (Fisika)", "IPA (Fisika)"),
        ("IPAS", "IPAS"),
        ("Matematika Peminatan", "Matematika Peminatan"),
    ],
)
def test_a_subjects_other_names(topic, subject):
    assert subject_name(topic) == subject


def test_a_laptop_files_every_spelling_under_one_subject():
    topics = ["MTK", "Matematika", "matematika", "Seni Budaya", "seni  budaya"]
    items = [Item(stem=f"Soal {t}?", key="1", topic=t, grade="7", chapter="1") for t in topics]
    items.append(Item(stem="Lagi?", key="1", topic="SENI BUDAYA", grade="7", chapter="2"))
    note = Note(title="Pecahan", text="Bagian.", topic="Mtk", grade="7", chapter="1")
    library = Library(Supply(lambda: items, notes=lambda: [note]))
    assert [(*chapter, size) for chapter, size in library.sizes.items()] == [
        ("matematika", "7", "1", 3),
        ("Seni Budaya", "7", "1", 2),
        ("Seni Budaya", "7", "2", 1),
    ]
    assert len(library.filings([item.id for item in items])) == len(items)
    assert [found.id for found in library.notes(library.chapters[0])] == ["mtk-7-1-pecahan"]


def test_a_chapter_in_an_earlier_quiz_result_or_signed_week_is_still_found():
    stored, filed = Chapter("Matematika", "7", "1"), Chapter("matematika", "7", "1")
    assert {stored: "mastered"}[filed] == "mastered"
    assert (stored != filed, stored != filed._replace(number="2")) == (False, True)
    assert stored.topic == "Matematika"
