"""What the commands tell a teacher whose files are not quite what they need."""

import pytest

from tests.tutor_app.cli.running import run


@pytest.mark.parametrize(("count", "last"), [(20, "(--class)"), (32, "… dan 12 lagi.")])
def test_a_refused_name_list_counts_the_problems_that_it_does_not_show(
    capsys, tmp_path, count, last
):
    names = [f"Ani {chr(97 + at // 26)}{chr(97 + at % 26)}" for at in range(count)]
    (path := tmp_path / "daftar.csv").write_text("\n".join(["Nama", *names]))
    result = run(capsys, "class", "import", path)
    assert (result.status, result.err.count("dilewati")) == (2, 20)
    assert result.err.rstrip().endswith(last)


@pytest.mark.parametrize(("heading", "warned"), [("", True), ("Mata Pelajaran: IPA\n\n", False)])
def test_a_pack_of_questions_without_a_subject_says_where_they_go(
    capsys, tmp_path, heading, warned
):
    paper = tmp_path / "soal.txt"
    paper.write_text(f"{heading}1. Es yang dipanaskan akan\nA. mencair\nB. membeku\nKunci: A\n")
    result = run(capsys, "pack", "build", paper, "--id", "ipa", "--out", tmp_path / "ipa.pandu")
    assert (result.status, "1 soal atau materi tidak menyebut mapel" in result.err) == (0, warned)
