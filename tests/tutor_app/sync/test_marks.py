"""The mark sheet, the report's limits and what to teach again, from a drive to each file."""

import csv
from dataclasses import replace
from datetime import date

import pytest
from lxml import html
from openpyxl import load_workbook

from curriculum.items.answers import Open, Several, Statements
from curriculum.items.bank import Bank
from curriculum.items.chapter import Chapter
from curriculum.items.note import Note
from curriculum.packs.manifest import Kind as Signed
from curriculum.text.numbers import whole
from tests.tutor_app.sync.school import answered, enrolled, question
from tutor_app.progress.events import Event, Kind, new_id
from tutor_app.progress.log import row_of
from tutor_app.report.findings import find
from tutor_app.report.options import Options, read_period
from tutor_app.report.school import School
from tutor_app.report.tables import tables_of
from tutor_app.store.assignments import Activity, Assignment, AssignmentList
from tutor_app.store.class_lists import ClassList, ListedStudent
from tutor_app.store.documents import sign_document
from tutor_app.sync.batches import write_batch
from tutor_app.sync.folder import Drive

ITEMS = [question(number) for number in range(1, 11)]
OTHERS = [question(number, topic="Ukur") for number in range(11, 13)]
CHAPTER = Chapter.of(ITEMS[0])
DUE = date(2026, 2, 6)
TEST = Assignment(
    "t", "Ulangan", "9A", Activity.QUIZ, CHAPTER, tuple(i.id for i in ITEMS[:4]), DUE, tries=2
)
NAMES = {"Ayu": "9A", "Budi": "9A", "Cici": "9A", "Dodi": "9B"}
LIST = ClassList(tuple(ListedStudent(name, name, grade) for name, grade in NAMES.items()))


@pytest.fixture(autouse=True)
def _no_starter(monkeypatch):
    monkeypatch.setattr("tutor_app.store.packs.current_starter", Bank)
    monkeypatch.setenv("PANDU_LANG", "en")


def answers(name, items, right, on="2026-02-02", **details):
    chosen = [item.answer if at < right else "nol" for at, item in enumerate(items)]
    events = (answered(name, *pair, **details) for pair in zip(items, chosen, strict=True))
    return [replace(event, clock=f"{on}T23:30:00+09:00") for event in events]


def quiz_of(items):
    quiz = {"id": new_id(), "size": len(items), "chapter": Chapter.of(items[0])}
    return {"mode": "quiz", "quiz": quiz}


def quiz(name, right, items=ITEMS, **details):
    return answers(name, items, right, **quiz_of(items), **details)


def sat(name, right, items=ITEMS[:4], round_date="2026-02-02", **details):
    stamp = {"id": TEST.id, "try_id": new_id(), "round_date": round_date}
    return answers(name, items, right, mode="assigned", assignment=stamp, **details)


def rows_of(events):
    return [row_of(replace(event, counter=n)) for n, event in enumerate(events, start=1)]


def tables(events, items=ITEMS, options=None, **more):
    rows = {}
    for row in rows_of(events):
        rows.setdefault(row[3], {})[row[0]] = row
    school = School({item.id: item for item in items}, [], [], [], rows, **{"lists": [LIST]} | more)
    return {name: table.rows for name, table in tables_of(school, find(school, options)).items()}


@pytest.fixture
def report(teacher, computer, drive, tmp_path):
    """Ayu scored 9 and then 4 of 10, Budi retook a test late, and Cici never signed in."""
    colleague = computer("colleague")
    colleague.pandu("usb", "write", drive, "--pack", colleague.build(*OTHERS, id_="ukur"))
    with teacher.on():
        sign_document(Signed.CLASSES, LIST)
        sign_document(Signed.ASSIGNMENTS, AssignmentList((TEST,)))
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(*ITEMS))
    events = [
        *(*quiz("Ayu", 9), *quiz("Ayu", 4, on="2026-08-03"), *sat("Ayu", 4)),
        *(*sat("Budi", 1), *sat("Budi", 3, round_date="2026-02-09")),
        *(enrolled("=Eka", "IX-A"), *sat("=Eka", 1, ITEMS[:1]), *quiz("Dodi", 1, OTHERS)),
    ]
    write_batch(rows_of(events), Drive.at(drive).progress)

    def written(suffix, *flags, status=0):
        out = tmp_path / f"{new_id()}.{suffix}"
        said = teacher.pandu("report", drive, "--out", out, *flags, status=status)
        return said if status else out

    return written


def sheet_of(path, title="Marks 9A Hitung"):
    return [list(row) for row in load_workbook(path)[title].iter_rows(min_row=2, values_only=True)]


def test_a_row_for_each_listed_student_and_the_same_marks_in_every_file(report):
    tries = "Tries A1", "Tries Q1"
    assert sheet_of(book := report("xlsx")) == [
        ["Student", "A1 Ulangan", "Q1 Class 7, Chapter 1", "Average", "State", *tries],
        ["Ayu", 100, 90, 95, "passed", "100", "90 → 40"],
        ["Budi", 75, None, 75, "passed", "25 → 75 (late)", "unfinished"],
        ["Cici", None, None, None, "not begun", "not begun", "not begun"],
        ["=Eka", None, None, None, "incomplete; not on the class list", "unfinished", "unfinished"],
    ]
    assert sheet_of(book, "Not begun")[1:] == [
        ["9A", "Has done nothing yet", 1, "Cici"],
        ["9A", "Ulangan", 1, "Cici"],
    ]
    assert load_workbook(book).sheetnames[:3:2] == ["Students who are stuck", "Mastery by student"]
    assert next(row[5] for row in sheet_of(book, "Mastery by student") if row[0] == "Ayu") == 0.4

    page = html.parse(report("html")).getroot()
    assert page.xpath("//*[@id='marks']//tr[th='Ayu']//b/text()") == ["100", "90", "95"]
    assert "4/10" in page.xpath("string(//*[@id='mastery']//tr[th='Ayu'])")

    def lines(*flags):
        with report("csv", *flags).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    quizzed = next(line for line in lines() if line["Kind"] == "Chapter quiz")
    shown = [quizzed[name] for name in ("Student", "Mark", "Tries", "First", "Best", "Latest")]
    assert shown == ["Ayu", "90", "2", "90", "90", "40"]
    wide = [(line["Student"], line["Average"]) for line in lines("--marks", "--class", "9A")]
    assert wide == [("Ayu", "95"), ("Budi", "75"), ("Cici", ""), ("'=Eka", "")]


def test_the_teacher_chooses_the_try_and_the_pass_mark(report):
    def marks(*flags):
        return [row[1:5] for row in sheet_of(report("xlsx", "--marks", *flags))[1:3]]

    assert marks("--count", "first") == [[100, 90, 95, "passed"], [25, None, 25, "not passed"]]
    assert marks("--count", "latest")[0] == [100, 40, 70, "not passed"]
    assert marks("--count", "latest", "--kktp", "70")[0][-1] == "passed"
    page = html.parse(report("html", "--marks", "--pass-mark", "91")).getroot()
    assert page.xpath("//td[contains(@class, 'is-below')]/b/text()") == [
        "90",
        "75",
        "75",
        "50",
        "50",
    ]


def test_each_limit(report):
    def sheets(*flags):
        names = load_workbook(report("xlsx", "--marks", *flags)).sheetnames
        return [name[6:] for name in names if name.startswith("Marks 9")]

    assert sheets("--class", "IX") == ["9A Hitung", "9B Ukur"]
    assert sheets("--class", "kelas ix-b") == ["9B Ukur"]
    assert sheets("--subject", "ukur") == ["9A", "9B Ukur"]
    assert sheets("--mine") == ["9A Hitung", "9B"]
    assert sheet_of(report("xlsx", "--from", "13 Juli 2026"))[1][:2] == ["Ayu", 40]
    first_term = report("xlsx", "--until", "6/2/2026", "--count", "latest")
    assert sheet_of(first_term)[1][:3] == ["Ayu", 100, 90]
    notes = [row[0] for row in sheet_of(first_term, "Notes")[1:]]
    assert notes[0] == "Limited to: until 6 Feb 2026."
    assert "outside the period: 10." in notes[1]


def test_a_limit_that_cannot_be_meant_is_refused(report, laptop, drive, tmp_path):
    for flags, cause in {
        ("--class", "9C"): "Choose from: 9A, 9B.",
        ("--subject", "IPA"): "Choose from: Hitung, Ukur.",
        ("--kktp", "101"): "from 0 to 100",
        ("--from", "31/2/2026"): "not a date",
        ("--from", "2/2/2026", "--until", "1/2/2026"): "ends before it begins",
    }.items():
        assert cause in report("html", *flags, status=2)
    out = tmp_path / "r.html"
    assert "this computer's key" in laptop.pandu("report", drive, "--out", out, "--mine", status=2)


def test_a_wrong_clock_costs_no_mark():
    events = [*quiz("Ayu", 8, on="2010-01-01"), *sat("Budi", 2, on="2025-03-01")]
    options = Options(period=read_period("2/2/2026", "1/6/2026"))
    found = tables(events, options=options, assignments=[TEST])
    assert [row[:3] for row in found["marks-1"][:2]] == [["Ayu", None, 80], ["Budi", 50, None]]
    assert "unknown: 10, from Ayu (9A)" in found["notes"][-1][0]


def test_a_student_who_changed_class_keeps_their_marks_and_classmates_owe_nothing():
    events = [*sat("Dodi", 3), enrolled("Fia", "9B"), *quiz("Fia", 8)]
    found = tables(events, assignments=[TEST])
    assert [row[:5] for row in found["marks-2"]] == [
        ["Dodi", 75, None, 75, "passed"],
        ["Fia", None, 80, 80, "passed; not on the class list"],
    ]
    assert {row[0] for row in found["not_begun"]} == {"9A"}


def test_marks_follow_a_corrected_key_give_partial_credit_and_leave_out_open_answers():
    judged = question(20, key=Statements((True, True, False)))
    items = [ITEMS[0], judged, question(21, options=(), key=Open("Sebab itu."))]
    details, guess = quiz_of(items), Statements((True, True, True)).content(judged.options)
    events = [
        answered("Ayu", question(1, key=2), "2", **details),
        answered("Ayu", judged, guess, credit=0.25, **details),
        answered("Ayu", items[2], "", unmarked=True, **details),
        *quiz("Ayu", 3, ITEMS)[:3],
    ]
    assert tables(events, items)["marks-1"][0] == ["Ayu", 63, 63, "not passed", "63"]
    assert [whole(mark) for mark in (74.5, 100 * 0.145, 74.49)] == [75, 15, 74]


def test_mistakes_are_counted_by_their_feedback_and_notes_by_class():
    note, line = Note(title="Ganda", text="Dua kali.", id="n"), "Jumlahnya selalu genap."
    items = [
        question(n, feedback=(("ganjil", line), ("nol", "Bukan selisih.")), note="n")
        for n in (1, 2)
    ]
    several = question(3, key=Several(frozenset({0, 2})), feedback=items[0].feedback)
    events = [
        *(answered(name, items[0], "ganjil") for name in ("Ayu", "Ayu", "Budi")),
        answered("Ayu", items[1], "ganjil"),
        answered("Cici", items[1], "nol"),
        answered("Budi", items[1], "4"),
        answered("Dodi", several, "ganjil\nnol"),
        Event("Cici", Kind.FLAG, {"part": "key", "fault": "wrong"}, several.id),
    ]
    found, chapter = (
        tables(events, [*items, several], notes={"n": note}),
        "Hitung, Class 7, Chapter 1",
    )
    assert found["mistakes"] == [
        [line, 3, "9A (2), 9B (1)", items[0].stem, "ganjil", chapter, "Ganda"]
    ]
    assert found["reteach"] == [["9A", "Ganda", chapter, 3, 3, 0.2]]
    own = tables(events, [*items, several], Options(own_packs=True), own={items[0].id})
    assert [row[1] for row in own["mistakes"]] == [2]
    assert ([row[-1] for row in own["hardest"]], own["flags"]) == ([items[0].id], [])


def test_any_name_can_head_a_sheet(teacher, drive, tmp_path):
    topics = ["<b>Seni: tari/musik [daerah]? dan teater " + end for end in "AB"]
    items = [question(number, topic=topic) for number, topic in enumerate(topics, start=1)]
    teacher.pandu("usb", "write", drive, "--pack", teacher.build(*items))
    events = [enrolled("Ayu"), *quiz("Ayu", 1, items[:1]), *quiz("Ayu", 0, items[1:])]
    write_batch(rows_of(events), Drive.at(drive).progress)
    for suffix in ("xlsx", "html"):
        teacher.pandu("report", drive, "--out", tmp_path / f"r.{suffix}", "--marks")
    assert [sheet["B3"].value for sheet in load_workbook(tmp_path / "r.xlsx").worksheets[:2]] == [
        100,
        0,
    ]
    assert topics[0] in html.parse(tmp_path / "r.html").xpath("string(//h2)")
