"""Damage inside the database or its backup, which leaves the file itself well formed."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from curriculum.problems import Refusal
from tests.released.stored import FOLDER
from tests.tutor_app.sync.decay import decay, drop_dead_rows, events_of
from tutor_app.progress import wording
from tutor_app.progress.log import START, Log
from tutor_app.progress.profiles import Roster

EVENTS = events_of("Sari", 1, 30)
DATABASE, BACKUP = "progress.db", "progress.backup.jsonl"


@pytest.fixture
def filled(home):
    Log().absorb(EVENTS)
    return home


def change(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))


def rows():
    return sorted(Log().since(START, without=())[0])


def from_the_backup_alone(home):
    (home / DATABASE).unlink()
    return rows()


@pytest.mark.parametrize("name", [DATABASE, BACKUP])
def test_seeded_bits_in_either_copy(filled, name):
    sound, expected, chance = {p: p.read_bytes() for p in filled.iterdir()}, rows(), Random(name)
    used = [at for at, byte in enumerate(sound[filled / name]) if byte]
    for at in chance.sample(used, 20):
        for path, data in sound.items():
            path.write_bytes(data)
        decay(filled / name, 8 * at + chance.randrange(8))
        (log := Log()).examine()
        assert log.of_profiles(["Sari"]) == EVENTS, at
        assert from_the_backup_alone(filled) == expected, at


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"grade"', b'"gradd"'),
        (b'"try"', b'"trx"'),
        (b'"name":"Sari"', b'"name":"Sapi"'),
        (b"2026-03", b"2026-43"),
        (b"2026-03", b"2026-02"),
        (b"SQLite format 3\0\x10\0\1", b"SQLite format 3\0\x10\0\5"),
    ],
)
def test_a_changed_row_is_restored_as_it_is_read(filled, old, new):
    drop_dead_rows(filled / DATABASE)
    change(filled / DATABASE, old, new)
    roster = Roster(log := Log())
    assert log.of_profiles(["Sari"]) == EVENTS
    roster.create("Budi", "8")
    assert [profile.name for profile in roster.profiles()] == ["Budi", "Sari"]
    assert "dipulihkan dari cadangan" in log.news()[0].id


def test_a_changed_name_of_a_migration_is_not_a_newer_pandu(filled):
    path = filled / DATABASE
    path.write_bytes(path.read_bytes().replace(b"002_profiles", b"002_profilds"))
    for _ in range(2):
        assert Log().of_profiles(["Sari"]) == EVENTS


def test_each_copy_makes_good_what_the_other_has_lost(filled):
    change(filled / DATABASE, b'"Sari3"', b'"Sarh3"')
    change(filled / BACKUP, b"Sari7", b"Sarh7")
    change(filled / BACKUP, EVENTS[9].id.encode(), b"f" + EVENTS[9].id[1:].encode())
    (log := Log()).examine()
    assert log.of_profiles(["Sari"]) == EVENTS
    assert wording.MAY_BE_LOST not in log.news()
    assert from_the_backup_alone(filled) == rows() and len(rows()) == len(EVENTS)


@pytest.mark.parametrize(
    ("line", "start"),
    [(0, b"\n[3,"), (17, b"\n[9,"), (-1, b"\n[3,"), (17, b"\n[q,"), (17, b"\x0b[1,")],
)
def test_a_line_whose_start_is_wrong_is_restored_with_the_rest(filled, line, start):
    expected, rest = rows(), b'"%b"' % EVENTS[line].id.encode()
    change(filled / BACKUP, b"\n[1," + rest, start + rest)
    assert from_the_backup_alone(filled) == expected


def test_lines_that_a_newer_pandu_added_are_still_refused_untouched(filled):
    data = (filled / BACKUP).read_bytes()
    (filled / BACKUP).write_bytes(data := data + data.replace(b"\n[1,", b"\n[3,"))
    with pytest.raises(Refusal, match="lebih baru"):
        from_the_backup_alone(filled)
    assert (filled / BACKUP).read_bytes() == data


@pytest.fixture
def released(home):
    home.mkdir()
    for name in (DATABASE, BACKUP):
        shutil.copy(FOLDER / "laptop" / name, home)
    with closing(sqlite3.connect(home / DATABASE)) as db:
        return sorted(db.execute("select * from events"))


def test_a_released_log_is_sound_and_is_guarded_from_its_first_examination(home, released):
    (log := Log()).examine()
    assert (rows(), log.news()) == (released, [])
    assert (home / BACKUP).read_bytes() == (FOLDER / "laptop" / BACKUP).read_bytes()
    data = (home / DATABASE).read_bytes()
    (home / DATABASE).write_bytes(data.replace(b'"try":1', b'"try":3'))
    assert rows() == released


@pytest.mark.parametrize("name", [DATABASE, BACKUP])
@pytest.mark.parametrize(("old", "new"), [(b"grade", b"gradd"), (b"choices", b"choicer")])
def test_a_released_log_that_was_damaged_before_the_upgrade(home, released, name, old, new):
    change(home / name, old, new)
    Log().examine()
    assert rows() == released == from_the_backup_alone(home)
