"""A small school whose files decay, the week that it then goes through, and what it has after."""

import os
import sqlite3
from contextlib import closing
from dataclasses import replace

from curriculum.items.bank import Bank, Entry
from curriculum.packs.building import build_pack
from curriculum.packs.teacher import Teacher, back_up, load_teacher, save_teacher
from curriculum.problems import Place
from tests.tutor_app.sync.school import Computer, answered, enrolled, question
from tutor_app.doctor import checkup
from tutor_app.progress.events import Event, Kind
from tutor_app.progress.log import Log
from tutor_app.report.findings import find
from tutor_app.report.school import read_school
from tutor_app.report.tables import tables_of
from tutor_app.session.classroom import Classroom
from tutor_app.session.preferences import Preferences, save_preferences
from tutor_app.store.contents import this_week
from tutor_app.store.inventory import load_inventory
from tutor_app.sync import syncing
from tutor_app.sync.folder import Drive
from tutor_app.sync.sending import Order, send
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state

ITEMS = [question(number, id=f"soal-{number}") for number in range(1, 7)]
_CLOCK = "2026-03-02T08:15:00+07:00"


def decay(path, bit):
    """As a disk does it, with no change to the file's size or time."""
    data, status = bytearray(path.read_bytes()), path.stat()
    data[bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def drop_dead_rows(path):
    """Some builds of SQLite leave old copies of rows in a page, where a change harms nothing."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript("pragma secure_delete = on; vacuum")


def events_of(name, first, answers):
    """Of every kind that a student's history is made from."""
    quiz = {"id": name, "size": 2, "chapter": ["Hitung", "7", "1"], "pass_mark": None}
    events = [
        enrolled(name),
        Event(name, Kind.PREFER, {"light": True}),
        Event(name, Kind.FLAG, {"part": "key", "fault": "wrong"}, ITEMS[0].id, "r"),
        *(answered(name, item, item.answer, mode="quiz", quiz=quiz) for item in ITEMS[:2]),
        *(answered(name, ITEMS[n % 6], "nol", lesson=f"{name}{n}") for n in range(answers)),
    ]
    numbered = enumerate(events, start=first)
    return [replace(event, id=f"{n:032x}", counter=n, clock=_CLOCK) for n, event in numbered]


class School:
    def __init__(self, folder):
        self.folder, self.usb = folder, folder / "usb"
        self.teacher, self.laptop = Computer(folder / "teacher"), Computer(folder / "laptop")
        self._pack = folder / "starter.pandu"

    def found(self, answers=6):
        """Sari's work is on the drive, and Budi's only on the laptop."""
        self.usb.mkdir(parents=True)
        with self.teacher.on():
            save_teacher(teacher := Teacher())
            bank = Bank([Entry(item, Place("soal")) for item in ITEMS])
            build_pack(bank, teacher, self._pack, id_="starter")
            send(Order([self._pack]), drive := Drive.at(self.usb))
            _sync(drive)
            send(Order(week=["Hitung/7/1"]), drive)
            back_up(load_teacher(), self.folder / "kunci.json")
            with changing_menu_state() as menu_state:
                menu_state.backup = "kunci.json"
        with self.laptop.on():
            save_preferences(Preferences(guesses=False, contact="Bu Rina 0812"))
            Log().absorb(events_of("Sari", 1, answers))
            _sync(Drive.at(self.usb))
            Log().absorb(events_of("Budi", 10_000, answers))
        self.study()
        return self

    def files(self):
        places = (
            self.teacher.home / "teacher",
            self.teacher.home / "guru",
            self.laptop.home,
            self.usb,
        )
        paths = (path for place in places for path in place.rglob("*") if path.is_file())
        return sorted(path.relative_to(self.folder) for path in paths if path.stat().st_size)

    def study(self):
        """All that the students are shown."""
        with self.laptop.on(), closing(classroom := Classroom.open(None)):
            classroom.examine_log()
            students = map(classroom.sign_in, (p.id for p in classroom.roster.profiles()))
            pasts = [(s.profile, s.history.outcomes, s.history.quizzes) for s in students]
            with closing(library := classroom.library):
                ids = [id_ for chapter in library.sizes for id_ in library.skills(chapter).values()]
                found = library.search(["berapa"], limit=10)
                return pasts, library.items(ids), found, this_week(), classroom.preferences

    def sync(self):
        with self.laptop.on():
            _sync(Drive.at(self.usb))

    def doctor(self):
        for computer in (self.laptop, self.teacher):
            with computer.on():
                list(checkup())

    def load_drive(self):
        with self.teacher.on():
            send(Order([self._pack], week=["Hitung/7/1"]), Drive.at(self.usb))

    def report(self):
        with self.teacher.on():
            _sync(drive := Drive.at(self.usb))
            school = read_school(drive)
            tables = tables_of(school, find(school))
            del tables["laptops"]
            return {name: table.rows for name, table in tables.items()}, len(school.cards)

    def after_a_week(self, first):
        """What the school has. The last thing is read from the backup alone."""
        first(self)
        self.load_drive()
        self.sync()
        kept = [self.study(), self.report(), self.laptop.events(), self.teacher.events()]
        with self.teacher.on():
            teacher = load_teacher()
            kept += [teacher.key, teacher.name, teacher.versions, teacher.lineages]
            kept.append(load_menu_state())
        with self.laptop.on():
            kept.append(load_inventory().current)
        (self.laptop.home / "progress.db").unlink()
        return [*kept, self.laptop.events()]


FIRST_STEPS = (School.study, School.sync, School.doctor)


def _sync(drive):
    plan = syncing.look(drive)
    syncing.sync(drive, plan, plan.questions)
