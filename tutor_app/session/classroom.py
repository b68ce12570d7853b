"""What all the students of a laptop share: the questions, the log and the model."""

import random
import threading
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from enum import Enum
from pathlib import Path

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.text.language import Text, choose_language
from tutor_app.engine import BackgroundEngine
from tutor_app.library.index import Library
from tutor_app.progress.events import Mode
from tutor_app.progress.log import Log
from tutor_app.progress.profiles import Profile, Roster
from tutor_app.session.preferences import Preferences, load_preferences
from tutor_app.session.standing import standing_of
from tutor_app.session.student import Student
from tutor_app.store.copying import Stage, unstaged
from tutor_app.store.models import ModelProcess
from tutor_app.store.packs import Supply, installed_supply
from tutor_app.tutoring.advice import Advice, advise, head_start
from tutor_app.tutoring.lesson import Lesson, Model, Standing
from tutor_app.tutoring.quiz import number_unit

_STILL_WORKS = Text("Latihan soal tetap bisa dipakai.", "You can still practise.")
_BRIEFLY = 0.2


class ModelState(Enum):
    ABSENT = Text("Tanpa model AI", "No AI model")
    LOADING = Text("Model AI: memuat…", "AI model: loading…")
    READY = Text("Model AI: siap", "AI model: ready")
    FAILED = Text("Model AI: gagal", "AI model: failed")


class Classroom:
    def __init__(
        self, supply: Supply, engine: BackgroundEngine | None = None, stage: Stage = unstaged
    ) -> None:
        """It owns the engine from here on, and closes it on the way out."""
        self._news: list[Text] = []
        self.preferences = self._load_preferences()
        self._log = Log()
        self.library = Library(supply, stage)
        self.roster = Roster(self._log)
        self.engine = engine
        self.standing = Standing()
        self.opening: Chapter | None = None
        """The chapter at which a student starts, in place of the home screen."""
        self.model_state = ModelState.LOADING if engine else ModelState.ABSENT
        self.student: Student | None = None
        self._note_problems(supply)

    @classmethod
    def open(
        cls,
        model: Path | None,
        supply: Supply | None = None,
        threads: int | None = None,
        stage: Stage = unstaged,
        *,
        named: bool = False,
    ) -> "Classroom":
        """`named`: the user chose this model, even if it is the laptop's own."""
        supply = supply or installed_supply()
        classroom = cls(supply, ModelProcess(model, threads=threads) if model else None, stage)
        if model:
            classroom.standing = standing_of(model, classroom.preferences, named=named)
        return classroom

    def close(self) -> None:
        self.sign_out()
        engine, self.engine = self.engine, None
        if engine is not None:
            engine.close()

    def sign_in(self, profile_id: str) -> Student:
        """The student as the log now has them, in their own language."""
        with suppress(Refusal):
            self._log.save()
        profile = self._profile(profile_id)
        if self.student is None or self.student.profile.ids != profile.ids:
            self.student = Student(profile, self._log, self.library)
        self.student.profile = profile
        self.student.catch_up()
        choose_language(english=profile.english)
        return self.student

    def sign_out(self) -> None:
        self.student = None
        choose_language(english=None)
        self.save_answers()

    def save_answers(self) -> None:
        """Offer the disk again what it has refused. What it still refuses is in the news."""
        try:
            self._log.save()
        except Refusal as refusal:
            self._news += [refusal.message, _waiting(self._log.unsaved)]

    def farewell(self) -> Text | None:
        """What must be said once it is closed."""
        if not (count := self._log.unsaved):
            return None
        return Text(
            f"{count} jawaban tidak tersimpan, karena disk penuh atau tidak dapat ditulisi. "
            "Beri tahu gurumu.",
            f"Answers not saved, as the disk is full or cannot be written to: {count}. "
            "Tell your teacher.",
        )

    def restock(self, stage: Stage = unstaged) -> None:
        """After a sync, which may have changed the questions and anybody's past."""
        self.student = None
        old, self.library = self.library, Library(supply := installed_supply(), stage)
        old.close()
        self._note_problems(supply)

    def lesson(self, item: Item, mode: Mode) -> Lesson:
        is_typed = mode is Mode.QUIZ and number_unit(item) is not None
        model = Model.ABSENT if item.kind else self._model()
        note = self.library.note(item.note) if item.note else None
        options = () if is_typed else item.options
        return Lesson(item.stem, options, item, mode, model, note=note, standing=self.standing)

    def own_lesson(self, stem: str, options: tuple[str, ...], note: Note | None = None) -> Lesson:
        model, guesses = self._model(), self.preferences.guesses
        return Lesson(
            stem, options, None, Mode.ASKING, model, guesses, note=note, standing=self.standing
        )

    def news(self) -> str:
        """What has gone wrong, or been mended, since the last call."""
        news, self._news = self._news, []
        return "\n".join(map(str, dict.fromkeys([*self._log.news(), *news])))

    def examine_log(self) -> None:
        try:
            self._log.examine()
        except Refusal as refusal:
            self._news.append(refusal.message)

    def examine_log_briefly(self) -> None:
        """A small log is done by the time this returns. A school's goes on in the background."""
        (examining := threading.Thread(target=self.examine_log)).start()
        examining.join(_BRIEFLY)

    def load_model(self) -> None:
        """Blocks, so it belongs in the background."""
        if engine := self.engine:
            try:
                engine.load()
                self.model_state = ModelState.READY
            except Refusal as refusal:
                self._lose_model(refusal)

    def read_ahead(self, lesson: Lesson, cancelled: Callable[[], bool]) -> None:
        """Let the model read the question while the student does."""
        if lesson.mode is not Mode.QUIZ:
            self._read(lambda engine: head_start(engine, lesson.query), cancelled)

    def read_along(self, typed: str, cancelled: Callable[[], bool]) -> None:
        """Let the model read a question while the student types it."""
        # It brings the readers, which the first screen should not wait for.
        from tutor_app.tutoring.tanya import typed_so_far

        # While it loads, each call would hold a thread until it is ready.
        if self.model_state is ModelState.READY and (request := typed_so_far(typed)):
            self._read(lambda engine: engine.read(request), cancelled)

    def consult(self, lesson: Lesson) -> Generator[Advice]:
        """The model's advice. If the model fails, this just ends, and the cause is in the news."""
        if (engine := self.engine) is None:
            return
        try:
            yield from advise(engine, lesson.query, seed=random.getrandbits(31))
        except Refusal as refusal:
            if engine.alive:
                self._news.append(refusal.message)
            else:
                self._lose_model(refusal)

    def _read(
        self, reading: Callable[[BackgroundEngine], Generator[None]], cancelled: Callable[[], bool]
    ) -> None:
        engine = self.engine
        if engine is None or cancelled():
            return
        try:
            with closing(reading(engine)) as pauses:
                any(cancelled() for _ in pauses)
        except Refusal as refusal:
            if not engine.alive:
                self._lose_model(refusal)

    def _load_preferences(self) -> Preferences:
        """Settings that cannot be read lock no student out. Guesses stay hidden meanwhile."""
        try:
            return load_preferences()
        except Refusal as refusal:
            self._news.append(refusal.message)
            return Preferences(guesses=False)

    def _note_problems(self, supply: Supply) -> None:
        self._news += [problem.text for problem in supply.problems]

    def _model(self) -> Model:
        return Model.UNASKED if self.engine else Model.ABSENT

    def _profile(self, profile_id: str) -> Profile:
        for profile in self.roster.profiles():
            if profile_id in profile.ids:
                return profile
        raise Refusal(Text("Profil ini sudah dihapus.", "This profile has been deleted."))

    def _lose_model(self, refusal: Refusal) -> None:
        """Carry on with the packs alone. The first cause is the one worth telling."""
        engine, self.engine = self.engine, None
        if engine is not None:
            self._news += [refusal.message, _STILL_WORKS]
            self.model_state = ModelState.FAILED
            engine.close()


def _waiting(count: int) -> Text:
    return Text(
        f"{count} jawaban belum tersimpan. Jangan tutup Pandu sebelum disk dapat dipakai lagi.",
        f"Answers not saved yet: {count}. Leave Pandu open until the disk can be used again.",
    )
