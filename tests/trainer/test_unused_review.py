import pytest

from tests.tutor_app.review.papers import opened
from trainer.preflight import outside_bank, teachable_bank
from tutor_app.authoring.review.rows import Verdict


@pytest.mark.parametrize("read", [teachable_bank, outside_bank])
def test_the_trainer_says_that_it_does_not_apply_a_review(read, tmp_path, capsys):
    (path := tmp_path / "soal.csv").write_text(
        "Soal,A,B,Kunci,Petunjuk\nLawan kata naik?,turun,maju,A,Bayangkan arah gerak di tangga.\n"
    )
    read([str(path)])
    assert "without its review" not in capsys.readouterr().err
    opened(path).decide(Verdict.REJECTED, [0])
    read([str(path)])
    assert f"{path} was read as it is, without its review" in capsys.readouterr().err
