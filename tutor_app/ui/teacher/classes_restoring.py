"""Choosing a lost profile to bring back."""

from functools import partial
from itertools import groupby
from pathlib import Path

from curriculum.text.language import Text, at_most
from tutor_app.authoring.classes.editing import ON_ITS_WAY
from tutor_app.authoring.classes.restoring import Lost, lost_profiles, restore
from tutor_app.sync.finding import find_drives
from tutor_app.sync.folder import Drive
from tutor_app.ui.teacher.keys import with_key
from tutor_app.ui.teacher.steps import WAIT, working
from tutor_app.ui.views import Choice, Done, Job, Menu, View

RESTORE = Text("Pulihkan profil yang terhapus", "Restore a deleted profile")
_WHICH = Text("Profil mana yang dipulihkan?", "Which profile is to come back?")
_NO_DRIVE = Text(
    "Untuk profil yang dihapus di laptop siswa, pasang flashdisk yang sudah dibawa keliling.",
    "For a profile that was deleted on a laptop, plug in the drive that has been round.",
)
_MOST_NOTES = 3
_NONE = Text("Tidak ada profil yang terhapus.", "No profile has been deleted.")


def restoring() -> Job:
    return working(RESTORE, WAIT, lambda _: _choosing(find_drives()))


def _choosing(drives: list[Path]) -> Menu | Done:
    notes = [] if drives else [_NO_DRIVE]
    lost = lost_profiles(list(map(Drive.at, drives)), notes)
    if not lost:
        return Done(" ".join(map(str, [_NONE, *notes])))
    choices: list[Choice] = []
    for (grade, merged), group in groupby(lost, lambda one: (one.grade, bool(one.merged_into))):
        same = list(group)
        choices += (
            Choice(f"{one.name} ({grade})", partial(_restore, [one]), one.how) for one in same
        )
        if len(same) > 1 and not merged:
            everyone = Text(f"Semua dari kelas {grade}", f"All of those from class {grade}")
            choices.append(Choice(everyone, partial(_restore, same)))
    return Menu(
        RESTORE, "\n".join(map(str, [_WHICH, *at_most(_MOST_NOTES, notes)])), choices, passing=True
    )


def _restore(profiles: list[Lost]) -> View:
    return with_key(lambda _: Done(f"{restore(profiles)} {ON_ITS_WAY}"))
