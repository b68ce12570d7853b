"""Opening the tutor. A student waits for this, so it imports nothing that it can do without."""

import gc
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.cli.progress_bar import bar
from tutor_app.collector import uncollected
from tutor_app.kit.carrying import started_from
from tutor_app.session.classroom import Classroom
from tutor_app.store.chapters import chapter_named
from tutor_app.store.models import choose_model
from tutor_app.store.packs import Supply

if TYPE_CHECKING:
    from tutor_app.ui.screens.app import TutorApp

_NO_TERMINAL = Text(
    "Pandu perlu dibuka di terminal. Tanpa terminal, pakai pandu --plain atau pandu ask.",
    "The tutor needs a terminal. Without one, use pandu --plain or pandu ask.",
)


def open_tutor(named_model: Path | None = None, *, plain: bool = False, chapter: str = "") -> int:
    """Returns the exit status."""
    if drive := started_from():
        from tutor_app.cli.syncing import sync_before_opening

        sync_before_opening(drive)
    model, named = choose_model(named_model), named_model is not None
    if plain:
        from tutor_app.ui.plain import run_plain

        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        classroom = Classroom.open(model, stage=bar, named=named)
        _start_at(chapter, classroom)
        run_plain(classroom, sys.stdin, sys.stdout)
        _take_leave(classroom)
        return 0
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(_NO_TERMINAL)
    app = screens(model, named=named)
    _start_at(chapter, app.classroom)
    app.prepare_pictures()
    app.run()
    _take_leave(app.classroom)
    return app.return_code or 0


def screens(model: Path | None, supply: Supply | None = None, *, named: bool = False) -> "TutorApp":
    with uncollected():
        from tutor_app.ui.screens.app import make_app

        # Modules last as long as the process, so the collector need never walk them.
        gc.freeze()
    return make_app(model, items=supply, stage=bar, named=named)


def _start_at(name: str, classroom: Classroom) -> None:
    try:
        classroom.opening = chapter_named(name, classroom.library.chapters) if name else None
    except Refusal:
        classroom.close()
        raise


def _take_leave(classroom: Classroom) -> None:
    if farewell := classroom.farewell():
        from tutor_app.cli.console import wait_for_enter, warn

        warn([farewell])
        # A shortcut's window would close with it.
        wait_for_enter()
