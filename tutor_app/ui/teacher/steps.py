"""The steps that every part of the round has: some work, a question, and how it ended."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.store.copying import Stage
from tutor_app.ui.opening import launch
from tutor_app.ui.views import TO_THE_START, Choice, Done, Job, Menu, View, Way

WAIT = Text("Tunggu sebentar.", "One moment.")
FINISH = Choice(
    Text("Kembali ke menu utama", "Back to the main menu"), lambda: Done("", TO_THE_START)
)
OPEN = Text("Buka berkasnya", "Open the file")
_FAILED = Text("Belum berhasil.", "That did not work.")


def working(
    heading: Text, lead: Text, work: Callable[[Stage], View], stopped: Text | None = None
) -> Job:
    """Whatever changes something belongs here, since the way to a menu is taken more than once."""

    def attempt(stage: Stage) -> Way:
        try:
            view = work(stage)
        except Refusal as refusal:
            # On a page of its own, since it may name a hundred questions.
            again = Choice(Text("Coba lagi", "Try again"), lambda: job)
            view = page(heading, _FAILED, [refusal.message], again, FINISH)
        return lambda: view

    job = Job(heading, lead, attempt, stopped)
    return job


def page(heading: Text, lead: str | Text, lines: Iterable[str | Text], *choices: Choice) -> Menu:
    """Any amount to read, above what can be done next."""
    text = "\n".join(map(str, lines))
    shown = [replace(choice, preview=text) for choice in choices or [FINISH]]
    return Menu(heading, lead, shown, passing=True)


def confirming(heading: Text, question: Text, yes: Text, way: Way) -> Menu:
    no = Choice(Text("Tidak, batal", "No, cancel"), Done)
    return Menu(heading, question, [no, Choice(yes, way)], passing=True)


def opener(title: Text, path: Path) -> Choice:
    return Choice(title, lambda: Done(open_file(path)), stays=True)


def open_file(path: Path) -> Text:
    """Whether a window really came up cannot be known, so the message says where the file is."""
    try:
        launch(path)
    except OSError:
        return Text(
            f"Komputer ini tidak punya program untuk membukanya. Berkasnya ada di {path}",
            f"This computer has no program to open it. The file is at {path}",
        )
    return Text(f"Dibuka di jendela lain: {path}", f"Opened in another window: {path}")


def tick(is_on: bool) -> Text:
    return Text("√ ya", "√ yes") if is_on else Text("tidak", "no")
