"""The one file that a notebook or a rented machine hands to the teacher."""

import hashlib
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from curriculum.problems import Refusal
from tests.tutor_app.cli.running import run
from tutor_app.store.model_archive import unpacked, write_archive
from tutor_app.store.models import choose_model
from tutor_app.store.rating import Rating, rating_of, save_rating


@pytest.fixture
def files(tmp_path, tiny_model):
    data = tiny_model.read_bytes()
    sums = f"{hashlib.sha256(data).hexdigest()}  tutor.gguf\n".encode()
    (folder := tmp_path / "run").mkdir()
    for name, content in {"tutor.gguf": data, "SHA256SUMS": sums, "NOTICE.txt": b"MIT"}.items():
        (folder / name).write_bytes(content)
    return sorted(folder.iterdir())


@pytest.fixture
def archive(tmp_path, files):
    write_archive(files, path := tmp_path / "tutor (1).zip")
    return path


def test_a_drive_takes_it_as_it_is_with_the_rating_made_since(capsys, tmp_path, archive):
    save_rating(Rating(overruled=True), unpacked(archive))
    (drive := tmp_path / "drive").mkdir()
    written = run(capsys, "usb", "write", drive, "--model", archive)
    assert written.status == 0 and "tidak ada NOTICE" not in written.err
    assert run(capsys, "usb", "sync", drive, "--trust").status == 0
    assert rating_of(choose_model(None)).leads


def test_it_may_be_zipped_again_and_its_names_reach_no_other_folder(tmp_path, files, tiny_model):
    with ZipFile(path := tmp_path / "lagi.ZIP", "w", ZIP_DEFLATED) as again:
        for file in files:
            again.write(file, f"tutor/{file.name}")
        for name in ("__MACOSX/tutor/._tutor.gguf", "../luar.txt", "..\\luar.txt"):
            again.writestr(name, "x")
    assert unpacked(path).read_bytes() == tiny_model.read_bytes()
    assert [file.parent for file in tmp_path.rglob("*luar*")] == [unpacked(path).parent]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data[: len(data) // 2], "Download it again"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "Download it again"),
        (lambda data: data.replace(b"pandu-model 1", b"pandu-model 2"), "newer Pandu"),
        (lambda data: data.replace(b"SHA256SUMS", b"SHA256SUMX"), "no model's archive"),
    ],
)
def test_a_faulty_one_is_named_and_leaves_nothing(tmp_path, archive, change, words):
    archive.write_bytes(change(archive.read_bytes()))
    before = set(tmp_path.iterdir())
    with pytest.raises(Refusal) as refused:
        unpacked(archive)
    assert words in refused.value.message.en and set(tmp_path.iterdir()) == before


def test_a_model_that_is_not_the_hashed_one_is_refused(tmp_path, files):
    files[-1].write_bytes(b"lain")
    write_archive(files, path := tmp_path / "tutor.zip")
    with pytest.raises(Refusal):
        unpacked(path)
