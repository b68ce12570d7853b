"""The drive at a school's size: `python -m benchmarks.drive [SCALE]`.

The drive is a folder on this disk, so the figures are Pandu's own cost and not a USB port's.
"""

import os
import random
import shutil
import struct
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import batched, chain, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item, revision
from curriculum.packs import manifest
from curriculum.starter import starter_bank
from tutor_app.progress.assignments import Stamp, short_id
from tutor_app.progress.events import Event, Kind, Mode
from tutor_app.progress.log import Log, row_of
from tutor_app.report.writing import write_report
from tutor_app.store.assignments import Activity, Assignment, AssignmentList
from tutor_app.store.class_lists import ClassList, ListedStudent
from tutor_app.store.documents import sign_document
from tutor_app.store.inventory import Inventory
from tutor_app.sync.batches import BATCH, write_batch
from tutor_app.sync.folder import Drive
from tutor_app.sync.laptops import leave_card
from tutor_app.sync.sending import Order, send
from tutor_app.sync.syncing import look, sync

_MODEL_BYTES = 500 * 10**6
_LAPTOPS, _STUDENTS, _EVENTS = 30, 300, 500_000
_CLASS_SIZE, _TEACHERS, _WEEKS, _QUESTIONS = 30, 2, 18, 10
_FIRST_DAY = date(2026, 1, 5)
_REPEATS = 3


def main() -> None:
    scale = float(sys.argv[1]) if len(sys.argv) > 1 else 1
    with TemporaryDirectory() as name:
        folder = Path(name)
        _model(folder, int(_MODEL_BYTES * scale))
        tenth = _school(folder / "tenth", scale / 10)
        _school(folder / "bare", scale, has_classes=False)
        whole = _school(folder / "usb", scale)
        print(f"Ten times the school takes {whole / tenth:.1f} times as long.")
        command = [sys.executable, "-c", "from tutor_app.cli import main; main()"]
        command += ["usb", "sync", str(folder / "usb")]
        idle = median(
            _seconds(lambda: subprocess.run(command, check=True, capture_output=True))
            for _ in range(_REPEATS)
        )
        print(f"`pandu usb sync` with nothing new, start-up included: {idle:.2f} s (target 1).")


def _model(folder: Path, size: int) -> None:
    model, block = folder / "tutor.gguf", os.urandom(1 << 20)
    with model.open("wb") as file:
        file.write(b"GGUF" + struct.pack("<IQQ", 3, 0, 0))
        file.writelines(block for _ in range(size // len(block)))
    _sit_at(folder / "teacher")
    (folder / "usb").mkdir()
    send(Order(model=model), Drive.at(folder / "usb"))
    model.unlink()
    [source] = (folder / "usb").rglob("tutor.gguf")

    def plain_copy() -> None:
        with Path(shutil.copyfile(source, model)).open("rb+") as file:
            os.fsync(file.fileno())

    plain, ours = [], []
    for _ in range(_REPEATS):
        plain.append(_seconds(plain_copy))
        model.unlink()
        _sit_at(folder / "laptop")
        # A laptop in use has its log already.
        Log()
        ours.append(_seconds(lambda: _sync(folder / "usb")))
        shutil.rmtree(folder / "laptop")
    tracemalloc.start()
    _sync(folder / "usb")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"A {size / 1e6:.0f} MB model installs in {median(ours):.2f} s and {peak >> 20} MiB; "
        f"a plain copy with fsync takes {median(plain):.2f} s: {median(ours) / median(plain):.2f}× "
        "(target 1.5)."
    )


def _school(usb: Path, scale: float, *, has_classes: bool = True) -> float:
    """One laptop takes in what all the others have left, and the teacher writes the report."""
    usb.mkdir(exist_ok=True)
    (drive := Drive.at(usb)).prepare()
    laptops, each = max(round(_LAPTOPS * scale), 1), _STUDENTS // _LAPTOPS
    chance, total = random.Random(0), round(_EVENTS * scale)
    students = [_student(chance, number) for number in range(laptops * each)]
    given = _term(chance, drive, students) if has_classes else []
    for laptop, seated in enumerate(batched(students, each)):
        _sit_at(usb.parent / f"{usb.name}-{laptop}")
        Path(os.environ["PANDU_HOME"]).mkdir()
        leave_card(drive, Inventory())
        studied = (_studying(chance, one, given, total // len(students)) for one in seated)
        rows = [row_of(event) for events in studied for event in events]
        for start in range(0, len(rows), BATCH):
            write_batch(rows[start : start + BATCH], drive.progress)
    _sit_at(usb.parent / f"{usb.name}-new")
    began = time.process_time()
    merging = _seconds(lambda: _sync(usb))
    reporting = _seconds(lambda: write_report(Drive.at(usb), usb.with_suffix(".html")))
    print(
        f"{laptops} laptops, {len(students)} students, {len({a.grade for a in given})} listed "
        f"classes, {len(given)} assignments, {total:,} events: "
        f"merged in {merging:.1f} s and reported in {reporting:.1f} s, "
        f"{merging + reporting:.1f} s in all (target 30); "
        f"{time.process_time() - began:.1f} s of processor time."
    )
    return merging + reporting


def _student(chance: random.Random, number: int) -> ListedStudent:
    group, year = divmod(number // _CLASS_SIZE, 3)
    return ListedStudent(_id(chance), f"Siswa {number}", f"{7 + year}{chr(ord('A') + group)}")


def _term(chance: random.Random, drive: Drive, students: list[ListedStudent]) -> list[Assignment]:
    """Each teacher lists every class, and gives each a quiz a week with two tries."""
    term = []
    for teacher in range(_TEACHERS):
        given = [
            _quiz(chance, grade, week)
            for grade in dict.fromkeys(student.grade for student in students)
            for week in range(1, _WEEKS + 1)
        ]
        listed = [replace(one, id=_id(chance)) for one in students] if teacher else students
        _sit_at(Path(f"{drive.root.parent}-teacher-{teacher}"))
        sign_document(manifest.Kind.CLASSES, ClassList(tuple(listed)))
        sign_document(manifest.Kind.ASSIGNMENTS, AssignmentList(tuple(given)))
        send(Order(), drive)
        term += given
    return term


def _quiz(chance: random.Random, grade: str, week: int) -> Assignment:
    items = [item for item, _ in chance.sample(list(_items(grade[0]).values()), _QUESTIONS)]
    about = Activity.QUIZ, Chapter.of(items[0]), tuple(item.id for item in items)
    due = _FIRST_DAY + timedelta(weeks=week)
    return Assignment(short_id(), f"Kuis {week}", grade, *about, due, tries=2)


def _studying(
    chance: random.Random, student: ListedStudent, given: Sequence[Assignment], count: int
) -> Iterator[Event]:
    """Their assignments, and then questions of their own choosing."""
    skill, items = chance.uniform(0.3, 1), _items(student.grade[0])
    ids = list(items)
    freely = ((chance.choice(ids), None) for _ in range(count))
    asked = chain(_assigned(chance, [a for a in given if a.is_for(student.grade)]), freely)
    yield Event(student.id, Kind.CREATE, {"name": student.name, "grade": student.grade}, counter=1)
    for counter, (item_id, stamp) in enumerate(islice(asked, count - 1), start=2):
        (item, version), clock = items[item_id], "2026-01-05T08:00:00+07:00"
        details = _attempt(chance, item, skill, stamp) | {"day": counter // 20}
        yield Event(
            student.id, Kind.ATTEMPT, details, item.id, version, _id(chance), clock, counter
        )


def _assigned(chance: random.Random, given: list[Assignment]) -> Iterator[tuple[str, object]]:
    """Half are taken twice, and one try in ten is late."""
    for assignment in given:
        for _ in range(chance.randint(1, assignment.tries)):
            round_date = assignment.due + timedelta(days=chance.random() < 0.1)
            stamp = msgspec.to_builtins(Stamp(assignment.id, short_id(), round_date))
            yield from ((item_id, stamp) for item_id in assignment.parts)


@cache
def _items(year: str) -> dict[str, tuple[Item, str]]:
    return {item.id: (item, revision(item)) for item in starter_bank().items if item.grade == year}


def _id(chance: random.Random) -> str:
    return chance.randbytes(16).hex()


def _attempt(chance: random.Random, item: Item, skill: float, stamp: object) -> dict[str, object]:
    chosen = item.answer if chance.random() < skill else chance.choice(item.options or ["0"])
    lesson, kind = _id(chance), chance.random()
    details = {"lesson": lesson, "mode": "practice", "try": 1, "help": [], "chosen": chosen}
    if stamp:
        details |= {"mode": Mode.ASSIGNED, "assignment": stamp}
    elif kind < 0.25:
        details |= {"try": 2, "help": ["pack"]}
    elif kind < 0.3:
        details |= {"mode": "quiz", "quiz": {"id": lesson, "size": 1, "chapter": Chapter.of(item)}}
    return details | {"right": chosen == item.answer, "choices": len(item.options) or None}


def _sit_at(home: Path) -> None:
    os.environ["PANDU_HOME"] = str(home)


def _sync(usb: Path) -> None:
    plan = look(drive := Drive.at(usb))
    if problems := sync(drive, plan, plan.questions).problems:
        raise RuntimeError(problems[0].en)


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
