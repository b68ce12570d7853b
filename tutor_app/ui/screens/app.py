"""The student's application, and the factory that assembles it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual import work
from textual.message import Message

from curriculum.items.item import Item
from curriculum.text.language import Text
from tutor_app.session.classroom import Classroom
from tutor_app.store.copying import Stage, unstaged
from tutor_app.store.packs import Supply
from tutor_app.ui.screens.guide import STUDENTS_GUIDE
from tutor_app.ui.screens.lesson import LessonScreen
from tutor_app.ui.screens.navigation import NavigationApp
from tutor_app.ui.screens.page import Page
from tutor_app.ui.screens.pictures import Pictures
from tutor_app.ui.student.drive import syncing
from tutor_app.ui.student.profiles import who_is_studying
from tutor_app.ui.views import Asking, Form, Job, Menu, ProblemSet, Way


class TutorApp(NavigationApp):
    class News(Message):
        pass

    def __init__(self, classroom: Classroom) -> None:
        start, sync = partial(who_is_studying, classroom), partial(syncing, classroom)
        super().__init__(start, STUDENTS_GUIDE, sync)
        self.classroom = classroom

    def prepare_pictures(self) -> None:
        """Asking the terminal what it can draw takes time, which packs without pictures save."""
        if self.classroom.library.has_pictures():
            Pictures.ask_the_terminal()

    def on_mount(self) -> None:
        self._load_model()
        self._examine_log()

    def on_unmount(self) -> None:
        # Cancelling a worker does not stop its thread, but losing the child it waits for does.
        self.classroom.close()

    def news(self) -> str:
        return self.classroom.news()

    def corner(self) -> Text:
        return self.classroom.model_state.value

    def screen_for(self, view: Menu | ProblemSet | Form | Asking | Job, way: Way) -> Page:
        if isinstance(view, ProblemSet):
            assert self.classroom.student is not None
            return LessonScreen(self.classroom, self.classroom.student, view)
        return super().screen_for(view, way)

    def set_colours(self) -> None:
        student = self.classroom.student
        self.theme = "textual-light" if student and student.profile.light else "textual-dark"

    @work(thread=True)
    def _load_model(self) -> None:
        self.classroom.load_model()
        self.post_message(self.News())

    @work(thread=True)
    def _examine_log(self) -> None:
        self.classroom.examine_log()
        self.post_message(self.News())

    def on_tutor_app_news(self) -> None:
        # News can come while the app closes, when no screen is left.
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.redraw()


def make_app(
    model: Path | None = None,
    *,
    items: Sequence[Item] | Supply | None = None,
    threads: int | None = None,
    stage: Stage = unstaged,
    named: bool = False,
) -> TutorApp:
    """The tutor on this laptop's progress, and on its packs unless `items` replaces them."""
    supply = Supply(lambda: items) if isinstance(items, Sequence) else items
    return TutorApp(Classroom.open(model, supply, threads, stage, named=named))
