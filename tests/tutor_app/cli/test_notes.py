import json
from io import BytesIO, TextIOWrapper

from tests.curriculum.readers.books.printing import LESSONS, SUBLIMING, write_pdf, write_word
from tests.curriculum.readers.test_pdf import drawn, scan
from tests.tutor_app.cli.running import run


def test_a_book_s_notes_become_a_pack_that_a_student_can_search(tmp_path, capsys, monkeypatch):
    book = write_pdf(tmp_path / "Sains_7.pdf")
    made = run(capsys, "pack", "notes", book, "--topic", "Sains", "--class", "7")
    records = [json.loads(line) for line in made.out.splitlines()]
    assert (made.status, [(r["Chapter"], r["Title"], r["Text"]) for r in records]) == (0, LESSONS)
    assert "Bab 1: Wujud Zat (2 materi)" in made.err
    assert "latihan, tugas, dan penilaian: 41 kata" in made.err

    (notes := tmp_path / "materi.jsonl").write_text(made.out, encoding="utf-8")
    pack = tmp_path / "sains.pandu"
    assert run(capsys, "pack", "build", notes, "--id", "sains", "--out", pack).status == 0
    assert run(capsys, "pack", "install", pack).status == 0
    typed = BytesIO(b"Mengapa kapur barus di lemari makin kecil?")
    monkeypatch.setattr("sys.stdin", TextIOWrapper(typed))
    said = " ".join(run(capsys, "ask").out.split())
    assert SUBLIMING in said.replace("»", "").replace("«", "")
    assert "sumber: Sains 7 · hlm. 1" in said


def test_the_flags_that_students_need_are_asked_for(tmp_path, capsys):
    made = run(capsys, "pack", "notes", write_word(tmp_path / "ipa.docx"), "--topic", "IPA")
    assert (made.status, made.err.splitlines()[-1].endswith("dengan --class.")) == (0, True)


def test_a_scan_prints_advice_and_no_record(tmp_path, capsys):
    (book := tmp_path / "pindaian.pdf").write_bytes(drawn(scan))
    made = run(capsys, "pack", "notes", book)
    assert (made.status, made.out, "OCR" in made.err) == (2, "", True)
