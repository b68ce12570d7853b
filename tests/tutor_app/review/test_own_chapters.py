import pytest

from curriculum.items.chapter import Chapter
from curriculum.packs.archive import read_archive
from curriculum.packs.building import build_pack
from curriculum.packs.teacher import Teacher
from curriculum.readers import read_file
from tests.tutor_app.cli.running import run
from tests.tutor_app.review.papers import opened
from tutor_app.authoring.review.rows import Verdict
from tutor_app.store.chapters import chapter_named, exact_name
from tutor_app.ui.teacher.drafts import drafting

APART = "5: Dari guru"


@pytest.fixture
def bank(tmp_path):
    (path := tmp_path / "soal.csv").write_text(
        "Mapel,Kelas,Bab,Soal,Kunci\nBahasa Indonesia,9,5,Lawan kata naik?,turun\n"
        "Bahasa Indonesia,9,50,Lawan kata maju?,mundur\n"
    )
    return path


@pytest.fixture
def build(capsys, bank, tmp_path):
    def chapters(*flags, out="a.pandu"):
        result = run(capsys, "pack", "build", bank, "--id", "bi", "--out", tmp_path / out, *flags)
        items = read_archive(tmp_path / out).items()
        assert [item.id for item in items] == [item.id for item in read_file(bank).items]
        return [item.chapter for item in items], result.err

    return chapters


def test_her_chapter_is_kept_apart_and_she_is_told_once(build):
    chapters, said = build()
    assert (chapters, "--join-starter" in said) == ([APART, "50"], True)
    assert build() == ([APART, "50"], "")


def test_the_choice_lasts_from_version_to_version_wherever_it_is_written(build):
    assert build("--join-starter")[0] == ["5", "50"]
    assert build(out="b.pandu")[0] == ["5", "50"]
    assert build("--keep-apart")[0] == [APART, "50"]


def test_a_pack_that_was_joined_before_stays_where_its_quizzes_are(build, bank, tmp_path):
    build_pack(read_file(bank), Teacher(), tmp_path / "a.pandu", id_="bi")
    assert build()[0] == ["5", "50"]


def test_a_week_by_number_means_hers_and_the_menu_can_name_either():
    both = [hers := Chapter("Bahasa Indonesia", "9", APART), Chapter("Bahasa Indonesia", "9", "5")]
    assert chapter_named("bahasa indonesia/9/5", both) == hers
    assert chapter_named("B. Indonesia / 9 / 5", both) == hers
    assert chapter_named("bahasa indonesia/9/5", both[1:]) == both[1]
    assert [chapter_named(exact_name(chapter), both) for chapter in both] == both


def test_the_command_says_that_it_does_not_use_the_menus_review(build, bank):
    opened(bank).decide(Verdict.REJECTED, [0])
    assert "tanpa tinjauan" in build()[1]


def test_the_drafting_menu_does_not_give_her_chapter_the_starters_title(bank):
    titles = [str(choice.title) for choice in drafting(bank).work(None)().choices]
    assert titles[:2] == [f"Bahasa Indonesia, Kelas 9, Bab {number}" for number in (5, 50)]
