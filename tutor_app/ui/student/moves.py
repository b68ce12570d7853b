"""What a student can do in a lesson besides answer, and the letter that does it."""

from dataclasses import replace
from enum import Enum
from functools import partial

from curriculum.problems import Refusal
from curriculum.text.language import Text
from tutor_app.progress.events import Mode, SelfRating
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.tutoring.lesson import Lesson
from tutor_app.ui import wording
from tutor_app.ui.student.lesson_menus import flaggable, flagging, similar_questions
from tutor_app.ui.views import Choice, Done, Menu, ProblemSet, Way

LONGEST_ANSWER = 2_000
"""Characters: room for an essay of a page."""


class Move(Enum):
    HELP = "p"
    REVEAL = "j"
    NEXT = "l"
    PICTURE = "o"
    SIMILAR = "s"
    FLAG = "g"
    MODEL = "m"
    RATE_ALL = "1"
    RATE_PART = "2"
    RATE_NONE = "3"


_RATINGS = dict(zip((Move.RATE_ALL, Move.RATE_PART, Move.RATE_NONE), SelfRating, strict=True))


def moves(problem_set: ProblemSet) -> dict[Move, Text]:
    """Those that are on offer now, each with its name."""
    lesson = problem_set.lesson
    answer = Text("Jawaban", "Answer") if lesson.item else Text("Tebakan AI", "AI's guess")
    go_on = Text("Lanjut", "Next") if lesson.tries or not lesson.item else Text("Lewati", "Skip")
    if lesson.reading:
        go_on = Text("Ke soal", "To the question") if lesson.item else Text("Lanjut", "Next")
    is_quiz = lesson.mode is Mode.QUIZ
    offered = {
        **{move: lesson.may_rate and wording.SELF_RATINGS[r] for move, r in _RATINGS.items()},
        Move.HELP: lesson.may_help and _next_help(lesson),
        Move.MODEL: lesson.may_consult and not lesson.standing.leads and Text("Model AI", "AI"),
        Move.REVEAL: lesson.may_reveal and answer,
        Move.NEXT: Text("Nanti saja", "Later") if lesson.timer else not is_quiz and go_on,
        Move.PICTURE: bool(lesson.item and lesson.item.images and not lesson.reading)
        and Text("Gambar", "Picture"),
        Move.SIMILAR: bool(problem_set.similar) and Text("Soal mirip", "Similar"),
        Move.FLAG: bool(flaggable(lesson)) and Text("Lapor guru", "Tell teacher"),
    }
    return {move: name for move, name in offered.items() if isinstance(name, Text)}


def _next_help(lesson: Lesson) -> Text:
    helped = lesson.helped()
    if lesson.open_step:
        return Text("Jawaban langkah", "Step's answer")
    if helped.note_shown != lesson.note_shown:
        return Text("Materi", "Note")
    if helped.open_step:
        return Text("Langkah", "Steps")
    if helped.struck != lesson.struck:
        return Text("Coret satu", "Strike one")
    return Text("Petunjuk", "Hint")


def instead_of_a_try(typed: str, lesson: Lesson, classroom: Classroom) -> Move | Way | None:
    """What a typed line is, if it is no answer: a plea for a hint, or a child in trouble."""
    # The first screen has no time to load these.
    from tutor_app.tutoring.care import TITLE, care_reply
    from tutor_app.tutoring.distress import concern_in
    from tutor_app.tutoring.messages import Reply, reply_in

    item = lesson.item
    if not typed and lesson.is_open and lesson.may_reveal:
        return Move.REVEAL
    if item and lesson.is_typed and item.answer_key.mark(typed, item.options):
        return None
    if concern := concern_in(typed):
        reply = care_reply(concern, classroom.preferences.contact)
        kept = Text("tulisanmu masih ada", "your writing is still there")
        title = Text("Kembali ke soal", "Back to the question")
        back = Choice(title, Done, kept if lesson.takes_essay else "", reply)
        return lambda: Menu(TITLE, TITLE, [back], passing=True)
    return Move.HELP if reply_in(typed) is Reply.LOST and lesson.mode is not Mode.QUIZ else None


def leaving_quiz() -> Menu:
    lead = Text(
        "Kuisnya belum selesai. Kalau keluar sekarang, kuis ini tidak mendapat nilai.",
        "The quiz is not finished. If you leave now, it gets no score.",
    )
    choices = [
        Choice(Text("Lanjutkan kuis", "Go on with the quiz"), lambda: Done(back=1)),
        Choice(Text("Keluar dari kuis", "Leave the quiz"), lambda: Done(back=2)),
    ]
    return Menu(Text("Keluar dari kuis?", "Leave the quiz?"), lead, choices)


def play(move: Move, problem_set: ProblemSet, student: Student) -> Lesson | Way:
    """The lesson after any move but `NEXT`, or the way to the view that the move opens."""
    lesson = problem_set.lesson
    if move not in moves(problem_set):
        if move is Move.HELP and lesson.hints and not lesson.revealed:
            raise Refusal(wording.NO_MORE_HELP)
        is_early = move is Move.REVEAL and not lesson.tries and lesson.mode is not Mode.QUIZ
        raise Refusal(wording.TRY_FIRST if is_early else wording.NOT_NOW)
    match move:
        case Move.RATE_ALL | Move.RATE_PART | Move.RATE_NONE:
            student.record_rating(rated := replace(lesson, self_rating=_RATINGS[move]))
            return rated
        case Move.HELP:
            return lesson.helped()
        case Move.MODEL:
            return lesson.consulted()
        case Move.REVEAL:
            return lesson.reveal()
        case Move.FLAG:
            return partial(flagging, student, lesson)
        case Move.SIMILAR:
            return partial(similar_questions, problem_set.similar)
        case _:
            return partial(_open_pictures, lesson.item.images if lesson.item else ())


def _open_pictures(uris: tuple[str, ...]) -> Done:
    from tutor_app.ui.pictures import open_in_viewer

    open_in_viewer(uris)
    return Done(Text("Gambar dibuka di jendela lain.", "The picture is in another window."))
