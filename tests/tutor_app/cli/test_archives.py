"""Every command that is given a model takes a run's tutor.zip."""

import hashlib

import pytest

from tests.tutor_app.cli.running import run
from tests.tutor_app.cli.test_hints import HINT, write_parrot
from tutor_app.authoring.hint_sheet import Line, Sheet, Verdict
from tutor_app.store.model_archive import SUMS, unpacked, write_archive


@pytest.fixture
def archive(tmp_path):
    (folder := tmp_path / "run").mkdir()
    model = write_parrot(folder / "tutor.gguf", f"<Hint>\n{HINT}\n</Hint>")
    (folder / SUMS).write_text(f"{hashlib.sha256(model.read_bytes()).hexdigest()}  tutor.gguf\n")
    Sheet(model, [Line("ipa", "Soal", "a. es", HINT, is_cue=False)]).rate(0, Verdict.HELPS)
    write_archive(sorted(folder.iterdir()), path := tmp_path / "tutor.zip")
    return path


def test_rate_reads_the_sample_in_it(capsys, archive):
    # Nothing is left to rate, so no server is asked.
    flags = "--server", "", "--name", "besar"
    result = run(capsys, "rate", archive, *flags)
    assert (result.status, result.out) == (0, run(capsys, "rate", unpacked(archive), *flags).out)


def test_hints_are_drafted_with_the_model_in_it(capsys, tmp_path, archive):
    (bank := tmp_path / "soal.csv").write_text("Soal,Kunci\nDari mana awan berasal?,laut\n")
    result = run(capsys, "pack", "hints", bank, "--out", tmp_path / "d.xlsx", "--model", archive)
    assert (result.status, "1 draf petunjuk, 0 soal" in result.out) == (0, True)


@pytest.mark.parametrize("command", [["--plain"], ["ask"], ["doctor"]])
def test_the_other_commands_open_it_too(capsys, tmp_path, command):
    (cut := tmp_path / "tutor.zip").write_bytes(b"PK")
    result = run(capsys, *command, "--model", cut)
    assert (result.status, "Unduhlah lagi" in result.err) == (2, True)
