"""Two teachers, two drives and two laptops, in any order."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from curriculum.packs.manifest import Kind
from curriculum.readers.name_lists import typed_names
from tests.tutor_app.assignments.homework import ITEMS, do, on_day, seated
from tests.tutor_app.sync.school import Computer
from tutor_app.authoring.assignments import editing
from tutor_app.authoring.classes.editing import changing_list
from tutor_app.authoring.classes.importing import import_names
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Roster
from tutor_app.session.assignments import assigned_to
from tutor_app.store.assignments import Activity, assignment_lists, own_assignments
from tutor_app.store.class_lists import ClassList, class_lists
from tutor_app.store.documents import own_document
from tutor_app.sync.folder import Drive
from tutor_app.sync.sending import Order, send
from tutor_app.sync.syncing import look, sync

TEACHING = ["enrol", "rename", "expel", "give", "extend", "end", "load", "load"]
STEP = st.tuples(
    st.sampled_from([*TEACHING, *["sync", "begin", "finish"] * 3]), st.booleans(), st.booleans()
)
VISITS = st.permutations([(laptop, drive) for laptop in range(2) for drive in range(2)])


def teach(step, day, flag):
    own = [each for each in own_assignments().assignments if not each.ended]
    if step == "enrol":
        import_names(typed_names(["Sari", "Budi" if flag else "Dewi"], "7A"), "7A")
    elif step == "give":
        activity = Activity.QUIZ if flag else Activity.PRACTICE
        editing.give(["7A"], activity, ITEMS[:2], editing.Terms(f"{day + 2}/1", tries="2"))
    elif step == "extend" and own:
        editing.change(own[0].id, editing.Terms(f"{day}/1", tries="3" if flag else "1"))
    elif step == "end" and len(own) > 1:
        (editing.end if flag else editing.remove)(own[:1])
    elif step in ("rename", "expel"):
        with changing_list() as listed:
            for other in [s for s in listed.of_class("7A") if s.name != "Sari"][:1]:
                if step == "rename":
                    listed.rename(other, f"Siswa {day}", "7A")
                else:
                    listed.remove([other])


class School:
    def __init__(self, folder):
        self.teachers = [Computer(folder / f"teacher{n}") for n in range(2)]
        self.laptops = [Computer(folder / f"laptop{n}") for n in range(2)]
        self.drives = [folder / f"usb{n}" for n in range(2)]
        for drive in self.drives:
            drive.mkdir(parents=True, exist_ok=True)

    def take(self, step, who, which, day=28):
        with on_day(day), (self.teachers if step in TEACHING else self.laptops)[who].on():
            drive = Drive.at(self.drives[which])
            if step == "load":
                assert send(Order(), drive).warnings == []
            elif step == "sync":
                plan = look(drive)
                assert sync(drive, plan, plan.questions).problems == []
            elif step in TEACHING:
                teach(step, day, which)
            else:
                with seated(self.laptops[who]) as classroom:
                    if assigned_to(classroom.student)[0].tries_left:
                        do(classroom, *[which, not which][: 1 if step == "begin" else 2])

    def state_of(self, laptop):
        with seated(laptop) as classroom:
            work = assigned_to(classroom.student)
            return class_lists(), assignment_lists(), Roster(Log()).profiles(), work


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEP, min_size=10, max_size=20), VISITS, VISITS)
@example(
    [("finish", 0, 0), ("finish", 1, 1), ("give", 0, 1), ("load", 0, 1), ("sync", 1, 1)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(1, 1), (1, 0), (0, 1), (0, 0)],
)
def test_any_order_of_syncs_gives_the_same_students_assignments_and_marks(steps, one, another):
    with TemporaryDirectory() as name:
        school = School(folder := Path(name, "school"))
        # Each laptop first meets its own teacher, so Sari begins under two ids.
        opening = [(s, n, n) for n in range(2) for s in ("enrol", "give", "load", "sync", "begin")]
        for number, step in enumerate([*opening, *steps]):
            school.take(*step, day=1 + number * 2 // 3)
        # A drive may now hold the other teacher's outdated lists.
        for n in range(2):
            school.take("load", n, n)
        made = set.union(*(laptop.events() for laptop in school.laptops))
        twin, states = School(shutil.copytree(folder, Path(name, "twin"))), []
        for each, visits in ((school, one), (twin, another)):
            for visit in visits * 2:
                each.take("sync", *visit)
            assert [laptop.events() for laptop in each.laptops] == [made, made]
            states += map(each.state_of, each.laptops)
        assert states[1:] == states[:-1]
        lists, assignments, profiles, work = states[0]
        for teacher in school.teachers:
            with teacher.on():
                assert own_document(Kind.CLASSES, ClassList) in lists
                assert own_assignments() in assignments
        assert [len(p.ids) for p in profiles if p.name == "Sari"] == [2]
        assert all(len(each.work.tries) <= each.assignment.tries for each in work)
