"""`pandu --plain`: the same views a line at a time, for screen readers and pipes."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TextIO

from curriculum.items.options import LETTERS, join_question
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line, printable
from tutor_app.progress.events import Mode
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.store.copying import Meter
from tutor_app.tutoring.lesson import Lesson, Model
from tutor_app.ui import wording
from tutor_app.ui.lines import Lines
from tutor_app.ui.student.drive import DRIVE, drive_notice, syncing
from tutor_app.ui.student.moves import (
    LONGEST_ANSWER,
    Move,
    instead_of_a_try,
    leaving_quiz,
    moves,
    play,
)
from tutor_app.ui.student.profiles import who_is_studying
from tutor_app.ui.views import Asking, Choice, Done, Form, Job, Menu, ProblemSet, Way

_BACK, _QUIT, _SYNC = "/k", "/q", "/u"
_ALWAYS = Text("/k kembali, /q keluar, ? panduan", "/k back, /q quit, ? guide")
_GUIDE = Text(
    "Ketik nomor pilihan atau jawabanmu, lalu tekan Enter. Perintah diawali garis miring: "
    "/p petunjuk, /j jawaban, /l lanjut, /g lapor guru, /o gambar, /s soal mirip, /m model AI, "
    "/k kembali, /q keluar. Jawaban baru boleh dilihat setelah kamu mencoba dan mendapat petunjuk.",
    "Type the number of a choice, or your answer, then press Enter. Commands start with a slash: "
    "/p hint, /j answer, /l next, /g tell the teacher, /o picture, /s similar questions, "
    "/m AI model, /k back, /q quit. You may see the answer once you have tried and had a hint.",
)
_MANY_LINES = "/b"
_TYPE_QUESTION = Text(
    "Ketik pertanyaanmu lalu Enter, atau tempel soal beserta pilihannya. /b untuk beberapa baris",
    "Type your question and Enter, or paste one with its options. /b for several lines",
)
_TYPE_LINES = Text(
    "Ketik soalmu, satu pilihan per baris. Akhiri dengan baris berisi satu titik.",
    "Type your question, one option to a line. End with a line that has only a full stop.",
)
_HAS_PICTURE = Text("Soal ini punya gambar. /o membukanya.", "This has a picture. /o opens it.")


class _Back(Exception):
    pass


class _Quit(Exception):
    pass


def run_plain(classroom: Classroom, reader: TextIO, writer: TextIO) -> None:
    """Until /q, or the end of the input."""
    threading.Thread(target=classroom.load_model, daemon=True).start()
    try:
        classroom.examine_log_briefly()
        dialogue = _Dialogue(classroom, reader, writer)
        with suppress(_Quit):
            while True:
                dialogue.visit(partial(who_is_studying, classroom), is_first=True)
    finally:
        classroom.close()


class _Dialogue:
    def __init__(self, classroom: Classroom, reader: TextIO, writer: TextIO) -> None:
        self._classroom, self._reader, self._writer = classroom, Lines(reader), writer

    def visit(self, way: Way, *, is_first: bool = False) -> int:
        """Returns how many of the views before this one are to be left as well."""
        try:
            match view := way():
                case Menu():
                    return self._menu(way, view)
                case ProblemSet():
                    return self.visit(self._problem_set(view))
                case Form():
                    return self.visit(self._insisting(partial(self._form, view)))
                case Asking():
                    return self._asking(view)
                case Job():
                    self._say(view.lead)
                    return self.visit(view.work(self._stage))
                case Done():
                    self._say(view.message)
                    return view.back
        except _Back:
            return 0
        except Refusal as refusal:
            if is_first:
                raise
            self._say(refusal.message)
            return 0

    def _menu(self, way: Way, menu: Menu) -> int:
        while True:
            self._say(f"\n{menu.heading}", menu.lead)
            for number, choice in enumerate(menu.choices, start=1):
                note = f" ({one_line(str(choice.note))})" if choice.note else ""
                title = one_line(str(choice.title))
                if choice.preview and title in one_line(choice.preview):
                    self._say(f"{number}. {choice.preview}")
                else:
                    self._say(choice.preview, f"{number}. {title}{note}")
            numbered = {str(number): choice for number, choice in enumerate(menu.choices, start=1)}
            prompt = Text(f"Ketik nomor 1-{len(numbered)}", f"Type a number 1-{len(numbered)}")
            commands = str(_ALWAYS)
            if menu.syncs:
                numbered[_SYNC] = Choice(DRIVE, partial(syncing, self._classroom))
                commands = f"{_SYNC} {DRIVE}, {commands}"
                self._say(drive_notice(_SYNC))
            while (typed := self._read(f"{prompt} ({commands}):").lower()) not in numbered:
                self._say(wording.NOT_NOW)
            back = self.visit(numbered[typed].way)
            if back or (menu.passing and not numbered[typed].stays):
                return max(back - 1, 0)
            menu = fresh if isinstance(fresh := way(), Menu) else menu

    def _stage(self, name: Text, size: int) -> Meter:
        """A line for each quarter, since a screen reader would read out every redrawing."""
        done = 0

        def advance(amount: int) -> None:
            nonlocal done
            before, done = done, min(done + amount, size)
            if (quarters := 4 * done // size) > 4 * before // size:
                self._say(f"{name}: {25 * quarters}%")

        return advance

    def _form(self, form: Form) -> Way:
        self._say(f"\n{form.heading}", form.lead)
        return form.submit(*[self._read(f"{blank.label}:") or blank.value for blank in form.blanks])

    def _asking(self, asking: Asking) -> int:
        transcript = asking.transcript
        while True:
            told = sum(len(turn.cards) for turn in transcript.turns)
            offers = transcript.offers.copy()
            with _meanwhile(partial(asking.read_ahead, "")):
                way = self._insisting(lambda: asking.submit(self._message()))
            if way is not Done and (back := self.visit(way)):
                return back - 1
            self._show([card for turn in transcript.turns for card in turn.cards][told:])
            if transcript.offers != offers or way is not Done:
                self._say(*(f"{key}. {offer.title}" for key, offer in transcript.offers.items()))

    def _message(self) -> str:
        while (first := self._read(f"\n{_TYPE_QUESTION} ({_ALWAYS}):")) == ".":
            pass
        if first.lower() != _MANY_LINES:
            return printable("\n".join([first, *self._reader.rest_of_message()]))
        self._say(_TYPE_LINES)
        return printable("\n".join(self._reader.up_to_full_stop()))

    def _insisting(self, ask: Callable[[], Way]) -> Way:
        while True:
            try:
                return ask()
            except Refusal as refusal:
                self._say(refusal.message)

    def _problem_set(self, problem_set: ProblemSet) -> Way:
        while True:
            self._lesson(problem_set)
            if (way := problem_set.go_on()) is not None:
                return way

    def _lesson(self, problem_set: ProblemSet) -> None:
        lesson = problem_set.lesson
        self._say(f"\n{problem_set.title}")
        if not lesson.reading:
            self._say(wording.caution(lesson.item), join_question(lesson.stem, lesson.options))
        self._say(_HAS_PICTURE if Move.PICTURE in moves(problem_set) else "")
        self._tell(problem_set, Lesson(lesson.stem))
        while True:
            before = problem_set.lesson
            typed = self._read_in(problem_set)
            if problem_set.time_is_up:
                return
            move = _move_of(typed, before) or instead_of_a_try(typed, before, self._classroom)
            if move is Move.NEXT and move in moves(problem_set):
                return
            if callable(move) and before.takes_essay:
                # There is no field to keep the essay in, so it is taken once the reply is read.
                self.visit(move)
                move = None
            try:
                self._act(problem_set, move, typed)
            except Refusal as refusal:
                self._say(refusal.message)
            if before.mode is Mode.QUIZ and problem_set.lesson.tries:
                return
            if problem_set.lesson != before:
                self._tell(problem_set, before)

    def _read_in(self, problem_set: ProblemSet) -> str:
        while True:
            try:
                with _meanwhile(partial(self._read_ahead, problem_set.lesson)):
                    return self._read(self._prompt(problem_set))
            except _Back:
                if not problem_set.quiz or self.visit(leaving_quiz):
                    raise

    def _act(self, problem_set: ProblemSet, move: Move | Way | None, typed: str) -> None:
        lesson = problem_set.lesson
        if move is None:
            problem_set.lesson = lesson.tried(lesson.response_in(typed[:LONGEST_ANSWER]))
            if problem_set.lesson == lesson:
                how = wording.how_to_answer(lesson)
                raise Refusal(
                    f"{wording.NOT_NOW} {how}." if not lesson.revealed else wording.NOT_NOW
                )
            if problem_set.lesson.tries != lesson.tries:
                self._student.record_try(problem_set.lesson, problem_set.quiz)
            return
        result = play(move, problem_set, self._student) if isinstance(move, Move) else move
        if isinstance(result, Lesson):
            problem_set.lesson = result
        else:
            self.visit(result)

    def _tell(self, problem_set: ProblemSet, before: Lesson) -> None:
        """Say what is new since `before`, waiting for the model if it has been asked."""
        if problem_set.lesson.model is Model.THINKING:
            self._say(f"{wording.THINKING}...")
            for advice in self._classroom.consult(problem_set.lesson):
                problem_set.lesson = problem_set.lesson.advised(advice)
            problem_set.lesson = problem_set.lesson.concluded()
            self._say(wording.NO_NEW_HINT if problem_set.lesson.hints == before.hints else "")
        lesson = problem_set.lesson
        if lesson.mode is Mode.CORRECTION and not before.tries:
            first = lesson.tries[0].response
            chosen = LETTERS[first] if isinstance(first, int) else first
            self._say(f"{Text('Jawabanmu di kuis', 'Your answer in the quiz')}: {chosen}")
        told = wording.feedback(before)
        self._say(wording.verdict(lesson))
        self._say(*(line for at, line in wording.feedback(lesson).items() if at not in told))
        cards = [
            card for card in wording.help_cards(lesson) if card not in wording.help_cards(before)
        ]
        self._show(filter(None, [*cards, wording.answer_card(lesson)]))

    def _show(self, cards: Iterable[wording.Card]) -> None:
        for card in cards:
            self._say(f"{card.title}:", card.text, card.footnote and f"({card.footnote})")

    def _prompt(self, problem_set: ProblemSet) -> str:
        lesson = problem_set.lesson
        what = wording.how_to_answer(lesson)
        if lesson.revealed or lesson.reading:
            what = Text("Tekan Enter untuk lanjut", "Press Enter to go on")
        if lesson.may_rate:
            what = Text("Ketik 1, 2 atau 3", "Type 1, 2 or 3")
        offered = (f"/{move.value} {name}" for move, name in moves(problem_set).items())
        return f"{what} ({', '.join([*offered, str(_ALWAYS)])}):"

    def _read_ahead(self, lesson: Lesson, cancelled: Callable[[], bool]) -> None:
        if lesson.may_read_ahead:
            self._classroom.read_ahead(lesson, cancelled)

    @property
    def _student(self) -> Student:
        assert self._classroom.student is not None
        return self._classroom.student

    def _read(self, prompt: str | Text) -> str:
        while True:
            self._say(self._classroom.news(), prompt)
            line = self._reader.readline()
            typed = printable(line).strip()
            if not line or typed.lower() == _QUIT:
                raise _Quit
            if typed.lower() == _BACK:
                raise _Back
            if typed != "?":
                return typed
            self._say(_GUIDE)

    def _say(self, *texts: str | Text) -> None:
        for text in filter(None, texts):
            print(printable(str(text)), file=self._writer, flush=True)


def _move_of(typed: str, lesson: Lesson) -> Move | None:
    """The slash may be left out wherever a letter cannot be a short answer."""
    if (lesson.revealed or lesson.reading) and not typed:
        return Move.NEXT
    spellings = (
        ["/{}", "{}"]
        if lesson.revealed or lesson.reading or not (lesson.is_typed or lesson.open_step)
        else ["/{}"]
    )
    known = {spelling.format(move.value): move for move in Move for spelling in spellings}
    return known.get(typed.lower())


@contextmanager
def _meanwhile(work: Callable[[Callable[[], bool]], None]) -> Iterator[None]:
    """The work runs in a thread, and is given a way to ask whether the block has ended."""
    ended = threading.Event()
    threading.Thread(target=work, args=[ended.is_set], daemon=True).start()
    try:
        yield
    finally:
        ended.set()
