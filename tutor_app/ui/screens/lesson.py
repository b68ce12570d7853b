"""The screen of a problem set: it turns keys into a lesson's steps, and runs the model."""

import asyncio
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input, Static
from textual.worker import get_current_worker

from curriculum.items.options import LETTERS
from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.progress.events import Mode
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.tutoring.advice import Advice, Source
from tutor_app.tutoring.lesson import Lesson, Model
from tutor_app.ui import wording
from tutor_app.ui.screens.lesson_view import LessonView, OptionRow
from tutor_app.ui.screens.page import BACK, GUIDE, Key, Page, plain, put
from tutor_app.ui.student.moves import (
    LONGEST_ANSWER,
    Move,
    instead_of_a_try,
    leaving_quiz,
    moves,
    play,
)
from tutor_app.ui.student.picks import clicked
from tutor_app.ui.views import ProblemSet

# While an answer is being typed a letter belongs to it, so the moves take Ctrl. Ctrl+J and Ctrl+M
# are Enter.
_CONTROL_LETTERS = {move: move.value for move in Move} | {Move.REVEAL: "t", Move.MODEL: "r"}
_STEPS_PER_DOT = 8
"""A redraw for every token would take a slow laptop's cores from the model."""


class LessonScreen(Page):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(f"{a},{a.upper()}", f"choose({index})") for index, a in enumerate(LETTERS)),
        *(Binding(a, f"move('{m.value}')") for m in Move for a in {m.value, m.value.upper()}),
        *(Binding(f"ctrl+{a}", f"move('{m.value}')") for m, a in _CONTROL_LETTERS.items()),
        Binding("enter", "enter"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-10)", priority=True),
        Binding("pagedown", "scroll(10)", priority=True),
    ]

    @dataclass
    class Advised(Message):
        lesson_id: str
        advice: Advice | None
        """None when the model has finished."""

    def __init__(self, classroom: Classroom, student: Student, problem_set: ProblemSet) -> None:
        super().__init__()
        self._classroom = classroom
        self._student, self._problem_set = student, problem_set
        self._steps = 0
        self._is_over = False
        self._kept_essay: str | None = None
        """It has had the reply to a child in trouble, and is an answer if it is sent again."""
        self._view = LessonView(problem_set.similar)
        self._caution, self._verdict = Static(id="caution", classes="aside"), Static(id="verdict")
        self._field = Input(max_length=LONGEST_ANSWER, select_on_focus=False)
        self._field.border_title = plain(Text("Jawabanmu", "Your answer"))

    @property
    def lesson(self) -> Lesson:
        return self._problem_set.lesson

    def compose_body(self) -> ComposeResult:
        # The caution is outside the part that scrolls, to be still in view beside the answer.
        return self._caution, self._view, self._view.sign

    def compose_foot(self) -> ComposeResult:
        return self._verdict, self._field

    def heading(self) -> str:
        return self._problem_set.title

    def keys(self) -> Iterable[Key]:
        if self.lesson.mode is Mode.QUIZ or (self._is_typing and self._has_kind):
            yield Key("Enter", Text("Kirim jawaban", "Hand in"), "screen.enter")
        for move, name in moves(self._problem_set).items():
            key = f"Ctrl+{_CONTROL_LETTERS[move]}" if self._is_typing else move.value
            yield Key(key.title(), name, f"screen.move('{move.value}')")
        yield from (BACK, GUIDE)

    def on_mount(self) -> None:
        self._set_model_to_work()
        if self.lesson.timer and self.lesson.timer.limit:
            self.set_interval(1, self._watch_the_time)

    def _watch_the_time(self) -> None:
        if self._problem_set.time_is_up and self.is_active:
            self._go_on()
        else:
            put(self._heading, self.heading())

    def redraw(self) -> None:
        super().redraw()
        lesson = self.lesson
        put(self._caution, "" if lesson.reading else wording.caution(lesson.item))
        self._view.draw(lesson, self._steps, self._draft)
        gap = " " if lesson.item else "\n"
        put(self._verdict, f"{wording.verdict(lesson)}{gap}{_next_step(lesson)}".strip())
        self._field.display = self._is_typing
        self.set_focus(self._field if self._is_typing else None, scroll_visible=False)

    def action_back(self) -> None:
        if self._problem_set.quiz:
            self.go(leaving_quiz)
        else:
            super().action_back()

    def action_scroll(self, lines: int) -> None:
        most = max(self._view.page - 1, 1)
        self._view.scroll_relative(y=max(-most, min(lines, most)), animate=False)

    async def action_choose(self, index: int) -> None:
        await self._try(index)

    async def on_option_row_clicked(self, event: OptionRow.Clicked) -> None:
        if (item := self.lesson.item) and self._has_kind and self._is_typing:
            self._field.value = clicked(self._field.value, item, event.index, event.truth)
            self._field.action_end()
        else:
            await self._try(event.index)

    def on_input_changed(self) -> None:
        if self._has_kind:
            self._view.draw(self.lesson, self._steps, self._draft)
            if self.lesson.is_open and self._draft:
                self._view.show_draft()

    async def on_input_submitted(self) -> None:
        await self.action_enter()

    async def action_enter(self) -> None:
        if self._is_typing:
            typed, self._field.value = self._field.value.strip(), ""
            is_kept = typed == self._kept_essay and self.lesson.takes_essay
            other = None if is_kept else instead_of_a_try(typed, self.lesson, self._classroom)
            if isinstance(other, Move):
                self.action_move(other.value)
            elif other:
                if self.lesson.takes_essay:
                    self._field.value = self._kept_essay = typed
                    self._field.action_end()
                self.go(other)
            else:
                await self._try(self.lesson.response_in(typed))
        elif self.lesson.revealed or self.lesson.reading:
            self._go_on()
        if self.lesson.mode is Mode.QUIZ and self.lesson.tries and not self._is_over:
            await self._record(self.lesson)
            self._go_on(self.notice)

    def action_move(self, letter: str) -> None:
        if (move := Move(letter)) is Move.NEXT and move in moves(self._problem_set):
            self._go_on()
            return
        try:
            result = play(move, self._problem_set, self._student)
        except Refusal as refusal:
            self.tell(refusal.message)
            return
        if isinstance(result, Lesson):
            self.notice = ""
            self._step(result)
        else:
            self.go(result)

    @property
    def _is_typing(self) -> bool:
        lesson = self.lesson
        return bool(lesson.is_typed or lesson.open_step) and not (lesson.revealed or lesson.reading)

    @property
    def _has_kind(self) -> bool:
        """What is typed now is an answer in several parts, or an open one."""
        lesson = self.lesson
        return bool(lesson.item and lesson.item.kind and not lesson.open_step)

    @property
    def _draft(self) -> str:
        """The answer to show beside the options: the one being typed, or the last one."""
        lesson = self.lesson
        if lesson.revealed and lesson.tries and not lesson.is_open:
            return str(lesson.tries[-1].response)
        return self._field.value if self._has_kind and self._is_typing else ""

    async def _try(self, response: int | str) -> None:
        """A try is on disk before the student sees what came of it."""
        if (lesson := self.lesson.tried(response)) == self.lesson:
            if response and self._is_typing and isinstance(response, str):
                # A half-finished answer stays, to be finished by clicks or typed over.
                self._field.value = response if self._has_kind else ""
                self._field.select_all()
                self.tell(wording.NOT_AN_ANSWER)
            return
        self.notice = ""
        if lesson.mode is not Mode.QUIZ and lesson.tries != self.lesson.tries:
            await self._record(lesson)
        # The model's hint may have come while the disk was busy, so the try is made afresh.
        self._step(replace(self.lesson.tried(response), tries=lesson.tries))

    async def _record(self, lesson: Lesson) -> None:
        self.notice = ""
        try:
            await asyncio.to_thread(self._student.record_try, lesson, self._problem_set.quiz)
        except Refusal as refusal:
            self.notice = str(refusal.message)

    def _step(self, lesson: Lesson) -> None:
        before, self._problem_set.lesson = self.lesson, lesson
        if lesson.model is not before.model or lesson.revealed:
            self._set_model_to_work()
        self.redraw()
        is_new = lesson.revealed != before.revealed or lesson.note_shown != before.note_shown
        self._view.show_latest(from_its_start=is_new or lesson.hints != before.hints)

    def _go_on(self, notice: str = "") -> None:
        if self._is_over:
            return
        if (way := self._problem_set.go_on()) is not None:
            # A second Enter may be on its way to this screen already.
            self._is_over = True
            self.go(way, replacing=True)
            return
        self._field.value = self.news = ""
        self._kept_essay = None
        self._view.scroll_home(animate=False, immediate=True)
        self.tell(notice)
        self._set_model_to_work()

    def _set_model_to_work(self) -> None:
        """Whatever it was doing stops at its next token. So it does when the screen goes."""
        self.workers.cancel_node(self)
        if self.lesson.model is Model.THINKING:
            self._advise(self.lesson)
        elif self.lesson.may_read_ahead:
            self._read_ahead(self.lesson)

    @work(thread=True, group="model")
    def _read_ahead(self, lesson: Lesson) -> None:
        worker = get_current_worker()
        self._classroom.read_ahead(lesson, lambda: worker.is_cancelled)

    @work(thread=True, group="model")
    def _advise(self, lesson: Lesson) -> None:
        worker, last = get_current_worker(), Advice()
        with closing(self._classroom.consult(lesson)) as steps:
            for advice in steps:
                if worker.is_cancelled:
                    return
                if (advice := replace(advice, steps=advice.steps // _STEPS_PER_DOT)) != last:
                    self.post_message(self.Advised(lesson.id, last := advice))
        self.post_message(self.Advised(lesson.id, None))

    def on_lesson_screen_advised(self, event: Advised) -> None:
        lesson = self.lesson
        if event.lesson_id != lesson.id or lesson.model is not Model.THINKING:
            return
        if event.advice is None:
            self._problem_set.lesson = lesson.concluded()
            if self.lesson.hints[-1].source in (Source.PACK, Source.NOTE):
                self.notice = str(wording.NO_NEW_HINT)
        else:
            self._problem_set.lesson, self._steps = lesson.advised(event.advice), event.advice.steps
        # Keep up with a growing hint, but never pull the page from under a student reading it.
        if self._view.size.height and self._view.is_vertical_scroll_end:
            self._view.scroll_end(animate=False)
        self.redraw()


def _next_step(lesson: Lesson) -> Text | str:
    if lesson.reading:
        return Text("Baca pelan-pelan, lalu tekan Enter.", "Read it slowly, then press Enter.")
    if lesson.may_rate:
        return Text("Tekan 1, 2 atau 3.", "Press 1, 2 or 3.")
    if lesson.revealed:
        return Text("Tekan Enter untuk lanjut.", "Press Enter to go on.")
    if lesson.mode is Mode.QUIZ and lesson.tries:
        return Text("Sudah yakin? Tekan Enter.", "Are you sure? Press Enter.")
    if lesson.open_step or (lesson.item and lesson.item.options and lesson.is_typed):
        return f"{wording.how_to_answer(lesson)}."
    if lesson.is_open and lesson.tries:
        return ""
    if lesson.step_answers:
        return Text("Sekarang jawab soalnya.", "Now answer the question.")
    if lesson.tries:
        return Text("Coba lagi.", "Try again.") if lesson.item else ""
    if not lesson.options:
        return Text("Ketik jawabanmu, lalu tekan Enter.", "Type your answer, then press Enter.")
    letters = f"A–{LETTERS[len(lesson.options) - 1].upper()}"
    return Text(f"Tekan huruf jawabanmu ({letters}).", f"Press your letter ({letters}).")
