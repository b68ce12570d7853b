import pytest

from curriculum.items.chapter import Chapter
from tutor_app.store.chapters import full_name


@pytest.mark.parametrize(
    ("topic", "name"),
    [
        ("IPA", "IPA, Kelas 7, Bab 2: Zat dan perubahannya"),
        ("ipa", "IPA, Kelas 7, Bab 2: Zat dan perubahannya"),
        ("Ilmu Pengetahuan Alam", "IPA, Kelas 7, Bab 2: Zat dan perubahannya"),
        ("seni budaya", "Seni budaya, Kelas 7, Bab 2"),
    ],
)
def test_a_chapter_of_the_starter_has_its_title_under_any_name_of_its_subject(topic, name):
    assert full_name(Chapter(topic, "7", "2")) == name
