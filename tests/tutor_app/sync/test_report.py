import csv
import random
from dataclasses import replace

import pytest
from lxml import html
from openpyxl import load_workbook

from curriculum.items.item import revision
from tests.tutor_app.sync.school import answered, enrolled, files_in, flip, question
from tutor_app.library.skills import Filing, skill_of
from tutor_app.progress.events import Event, Kind
from tutor_app.progress.history import History
from tutor_app.progress.log import Log, row_of
from tutor_app.report.findings import find
from tutor_app.report.school import School, read_school
from tutor_app.report.sheets import csv_of
from tutor_app.report.table import Table
from tutor_app.report.tables import tables_of
from tutor_app.sync.folder import Drive

ITEMS = [question(number) for number in range(1, 6)]
MISKEYED = question(6, key=2)
ODD_NAMES = ["=1+1", "<script>x()</script>", "<r>&</r>", "@SUM(A1)\x1b"]
CHAPTER = "Hitung, Class 7, Chapter 1"


@pytest.fixture
def class_(teacher, laptop, drive):
    """Sari has mastered the chapter, Budi is stuck, and five chose what the key calls wrong."""
    quiz = {"id": "q", "size": 5, "chapter": ["Hitung", "7", "1"]}
    flag = {"part": "key", "fault": "wrong"}
    events = [
        *map(enrolled, ["Sari", "Budi", "Gone", "Budi2", "Idle", *ODD_NAMES]),
        *(answered("Sari", item, item.answer, mode="quiz", quiz=quiz) for item in ITEMS),
        *(answered("Budi", item, "ganjil") for item in ITEMS[:3]),
        *(answered("Budi2", item, "ganjil", lesson=item.id) for item in ITEMS[3:]),
        answered("Budi2", ITEMS[4], "10", lesson=ITEMS[4].id, help=["pack"], **{"try": 2}),
        *(answered(name, MISKEYED, "12") for name in ["Sari", "Gone", *ODD_NAMES]),
        answered("Sari", question(99), "nol"),
        Event("Sari", Kind.FLAG, flag, MISKEYED.id, revision(MISKEYED)),
        Event("Budi2", Kind.MERGE, {"into": "Budi"}),
        Event("Gone", Kind.DELETE),
    ]
    with laptop.on():
        Log().absorb([replace(event, counter=n) for n, event in enumerate(events, start=1)])
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(*ITEMS, MISKEYED))
    laptop.pandu("usb", "sync", drive, "--trust", "--name", "Lab-1")


def rows_of(teacher, drive):
    with teacher.on():
        school = read_school(Drive.at(drive))
        return {name: table.rows for name, table in tables_of(school, find(school)).items()}


@pytest.mark.usefixtures("class_")
def test_each_finding(teacher, drive):
    rows = rows_of(teacher, drive)
    mastery = {row[0]: row[3:] for row in rows["mastery"]}
    assert mastery["Sari"] == ["mastered", 5 / 6, 1.0, 5 / 6, 6, None, 0]
    assert mastery["Budi"] == ["stuck", 1 / 12, None, 0.0, 5, 1.0, 1]
    assert mastery["Idle"][0] == "not begun"
    assert not {"Gone", "Budi2"} & set(mastery)
    assert rows["stuck"] == [["Budi", "7A", CHAPTER, 0.0, 5]]
    assert rows["chapters"] == [[CHAPTER, 1, 4, 1]]
    assert rows["hints"] == [[CHAPTER, 5 / 15, 15, 1.0, 1]]
    doubted = [MISKEYED.stem, CHAPTER, "nol", 5, 0.0, "12", 5, MISKEYED.id]
    assert rows["keys"] == rows["hardest"][:1] == [doubted]
    assert rows["hardest"][1][3:7] == [2, 0.5, "ganjil", 1]
    assert rows["flags"] == [[MISKEYED.stem, "The key is wrong", "", "Sari (7A)", ""]]
    assert "this computer: 1." in rows["notes"][0][0]


@pytest.mark.usefixtures("class_")
def test_a_corrected_key_marks_again_and_a_laptop_that_missed_it_shows(teacher, computer, drive):
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(*ITEMS, question(6)))
    computer("other").pandu("usb", "sync", drive, "--trust", "--name", "Lab-2")
    rows = rows_of(teacher, drive)
    assert (rows["keys"], rows["hints"][0][1]) == ([], 10 / 15)
    assert rows["flags"][0][-1] == "changed since"
    assert [[name, state, lacks] for name, state, _, lacks in rows["laptops"]] == [
        ["Lab-1", "! rounds missed: 1", "pack ipa version 2"],
        ["Lab-2", "has reported", ""],
    ]


@pytest.mark.usefixtures("class_")
def test_students_text_stays_text_in_every_format(teacher, drive, tmp_path):
    before = files_in(drive)
    for suffix in ("html", "xlsx", "csv"):
        teacher.pandu("report", drive, "--out", tmp_path / f"r.{suffix}")
    assert files_in(drive) == before
    page = html.parse(tmp_path / "r.html").getroot()
    assert ODD_NAMES[1] in page.text_content()
    assert page.xpath("//svg")
    assert not page.xpath("//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")
    names = load_workbook(tmp_path / "r.xlsx")["Mastery by student"]["A"]
    assert {cell.data_type for cell in names} == {"s"}
    assert {cell.value.strip() for cell in names} > {*ODD_NAMES[:3], "@SUM(A1)\ufffd"}
    with (tmp_path / "r.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len({row["Section"] for row in rows}) == 12
    assert "'=1+1" in {row["Student"] for row in rows}
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())


def test_a_share_s_half_goes_up_in_a_csv_file_as_in_a_mark():
    shares = Table("", "", ["Share"], [[1 / 8], [5 / 8], [29 / 200]])
    rows = csv.DictReader(csv_of([shares]).decode().splitlines())
    assert [row["Share"] for row in rows] == ["13%", "63%", "15%"]


@pytest.mark.usefixtures("class_")
def test_a_damaged_file_is_named_and_an_earlier_report_is_kept(teacher, drive, tmp_path):
    flip(batch := next(drive.rglob("*.gz")))
    (out := tmp_path / "r.html").write_text("notes")
    assert batch.name in teacher.pandu("report", drive, "--out", out, status=3)
    assert batch.name in out.read_text()
    assert (tmp_path / "r-1.html").read_text() == "notes"
    assert ".xlsx or .csv" in teacher.pandu("report", drive, "--out", "r.pdf", status=2)
    assert "nothing of Pandu" in teacher.pandu("report", tmp_path, "--out", out, status=2)


def test_the_share_practised_is_the_one_on_the_students_screen():
    chance, items = random.Random(0), {item.id: item for item in [*ITEMS, question(6)]}
    filings = {id_: Filing(id_, revision(item), skill_of(item)) for id_, item in items.items()}
    for _ in range(50):
        events = [enrolled("Sari"), answered("Sari", ITEMS[0], "nol", lesson="first")]
        for lesson, item in enumerate(chance.choices([*ITEMS, MISKEYED], k=8)):
            for number, chosen in enumerate(chance.sample(item.options, 3), start=1):
                details = {"try": number, "choices": 4 - number, "unmarked": lesson == 7}
                details["help"] = chance.choice([[], ["pack"]])
                events.append(answered("Sari", item, chosen, lesson=str(lesson), **details))
                if chosen == item.answer or chance.random() < 0.3:
                    break
        rows = {e.id: row_of(replace(e, counter=n)) for n, e in enumerate(events, start=1)}
        [results] = find(School(items, [], [], [], {"Sari": rows})).results.values()
        [(chapter, result)] = results.items()
        (history := History()).take(events, filings, items.__getitem__)
        assert result.practised == history.practised(chapter, len(items))
