"""Reviewing a file's questions and notes."""

from pathlib import Path

from tutor_app.ui.teacher.importing import checking
from tutor_app.ui.views import Job


def reviewing(path: Path) -> Job:
    return checking(path)
