"""Tanya: a conversation about a student's own questions. None of it is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from curriculum.items.note import Note
from curriculum.items.options import typed_letter
from curriculum.problems import Refusal
from tutor_app.library.note_search import key_sentence
from tutor_app.library.search import Findings
from tutor_app.session.classroom import Classroom
from tutor_app.session.student import Student
from tutor_app.tutoring.care import TITLE, care_reply
from tutor_app.tutoring.distress import Concern, concern_in
from tutor_app.tutoring.lesson import Lesson
from tutor_app.tutoring.messages import Reply, reply_in
from tutor_app.tutoring.sum_lesson import SumLesson
from tutor_app.tutoring.tanya import Sources, look_up
from tutor_app.ui import wording
from tutor_app.ui.student import conversation_wording as words
from tutor_app.ui.student.lesson_menus import flagging, similar_questions
from tutor_app.ui.student.own_question import from_packs, own_question, similar_choices
from tutor_app.ui.student.problem_sets import on_note
from tutor_app.ui.views import Choice, Done, ProblemSet, Transcript, Way
from tutor_app.ui.wording import Card

_NOTHING_ASKED = Sources(None, Findings("", ()))


@dataclass(slots=True)
class _Topic:
    """What the latest question is about."""

    sources: Sources = _NOTHING_ASKED
    note: Note | None = None
    """The one that was shown last."""
    sum: SumLesson | None = None


class Conversation:
    def __init__(self, classroom: Classroom, student: Student, transcript: Transcript) -> None:
        self._classroom, self._student, self._transcript = classroom, student, transcript
        self._topic = _Topic()

    def send(self, text: str) -> Way:
        """`Done` stays in the conversation, whose transcript has then grown."""
        if not (text := text.strip()):
            raise Refusal(words.EMPTY)
        if offer := self._transcript.offers.get(text.casefold().rstrip(".")):
            return offer.way
        if self._goes_on(text):
            return Done
        sources = look_up(self._classroom.library, text, self._student.grade)
        self._topic = _Topic(sources)
        self._transcript.offers.clear()
        # The next student at this laptop must not find it on the screen.
        self._transcript.begin("" if sources.concern else text)
        if sources.concern:
            self._say(Card(TITLE, care_reply(sources.concern, self._classroom.preferences.contact)))
        if sources.concern is Concern.CLEAR:
            return Done
        if sources.findings.matches and not sources.concern:
            return from_packs(self._classroom, sources.findings, self._without_packs)
        return self._without_packs()

    def read_ahead(self, typed: str, cancelled: Callable[[], bool]) -> None:
        """Until a second word is begun, the next message may be the number that asks the model."""
        sources = self._topic.sources
        is_offered = not (self._classroom.standing.leads or sources.sum or sources.concern)
        if len(typed.split(maxsplit=1)) > 1:
            self._classroom.read_along(typed, cancelled)
        elif is_offered and sources.findings.stem:
            question, note = sources.findings, next(iter(sources.notes), None)
            lesson = self._classroom.own_lesson(question.stem, question.options, note)
            self._classroom.read_ahead(lesson, cancelled)

    def _without_packs(self) -> Way:
        sources = self._topic.sources
        options = sources.findings.options
        if sources.sum:
            self._topic.sum = SumLesson(sources.sum, options)
            self._say(*words.sum_cards(sources.sum))
        elif sources.notes and options and sources.notes[0].cue:
            self._say(words.cue_card(sources.notes[0]))
            read = Choice(words.READ_THE_NOTE, self._staying(self._show, sources.notes[0]))
            self._offer(read, *self._model_help())
        elif sources.notes:
            self._show(sources.notes[0])
        elif not sources.concern:
            self._say(Card(words.PANDU, str(words.NO_NOTE)))
            self._offer(*self._other_help())
        if sources.sum or sources.concern:
            return Done
        leads = self._classroom.engine and self._classroom.standing.leads
        return self._own_question if leads or (options and not sources.notes) else Done

    def _own_question(self, *, consults: bool = False) -> ProblemSet:
        sources = self._topic.sources
        note = next(iter(sources.notes), None)
        return own_question(self._classroom, sources.findings, note, consults=consults)

    def _goes_on(self, text: str) -> bool:
        """Answers the message, if it is a reply and not a new question."""
        topic, reply = self._topic, reply_in(text)
        if concern_in(text):
            return False
        if topic.sum and not topic.sum.is_over and (after := topic.sum.replied(text)):
            self._transcript.begin(text)
            self._say(*words.sum_reply(after))
            if reply is Reply.LOST and topic.sources.notes and topic.note is None:
                topic.note = topic.sources.notes[0]
                self._say(wording.note_card(topic.note, with_example=True))
            topic.sum = after
            return True
        is_letter = typed_letter(text) in range(len(topic.sources.findings.options))
        if not (reply or is_letter):
            return False
        self._transcript.begin(text)
        if reply is Reply.NEW:
            self._topic = _Topic()
        if reply in words.SMALL_TALK:
            self._say(Card(words.PANDU, str(words.SMALL_TALK[reply])))
        elif topic.sum and reply is not Reply.EXAMPLE:
            self._say(words.steps_card(topic.sum.sum))
        elif topic.note is None and topic.sources.notes:
            self._show(topic.sources.notes[0], with_example=reply is Reply.EXAMPLE)
        elif topic.note:
            self._follow_up(topic.note, reply)
        else:
            self._say(Card(words.PANDU, str(words.ASK_FIRST)))
        return True

    def _follow_up(self, note: Note, reply: Reply | None) -> None:
        if reply is Reply.WHY:
            self._say(words.why_card(note))
        elif reply is Reply.EXAMPLE:
            self._say(words.example_card(note))
        elif reply is not Reply.LOST:
            self._say(Card(words.PANDU, str(words.NO_KEY)))
        elif earlier := self._classroom.library.note_before(note):
            self._say(Card(words.PANDU, str(words.STEP_BACK)))
            self._show(earlier)
        else:
            self._say(Card(words.PANDU, str(words.FIRST_NOTE)), words.example_card(note))

    def _show(self, note: Note, *, with_example: bool = False) -> None:
        topic, findings = self._topic, self._topic.sources.findings
        topic.note = note
        marked = key_sentence(self._classroom.library, note, findings.stem, findings.options)
        # A question with numbers in it asks how to do something.
        with_example |= any(map(str.isdigit, findings.stem))
        self._say(wording.note_card(note, marked, with_example=with_example))
        others = [other for other in topic.sources.notes if other != note][:2]
        choices = [Choice(words.other_note(n), self._staying(self._show, n)) for n in others]
        if self._classroom.library.skills_on(note.id):
            practice = partial(on_note, self._classroom, self._student, note)
            choices.append(Choice(words.PRACTISE, practice))
        lesson = Lesson(findings.stem, findings.options, note=note, note_shown=True)
        flag = partial(flagging, self._student, lesson, may_quote=not topic.sources.concern)
        self._offer(*choices, *self._other_help(), Choice(words.FLAG, flag))

    def _other_help(self) -> list[Choice]:
        sources, choices = self._topic.sources, []
        if similar := similar_choices(self._classroom, sources.findings):
            choices.append(Choice(words.SIMILAR, partial(similar_questions, similar)))
        return [*choices, *self._model_help()]

    def _model_help(self) -> list[Choice]:
        if not self._classroom.engine or self._topic.sources.concern:
            return []
        title = f"{words.ASK_THE_MODEL} ({wording.model_record(self._classroom.standing)})"
        return [Choice(title, partial(self._own_question, consults=True))]

    def _staying(self, show: Callable[[Note], None], note: Note) -> Way:
        def way() -> Done:
            self._transcript.begin(note.title)
            show(note)
            return Done()

        return way

    def _say(self, *cards: Card) -> None:
        self._transcript.turns[-1].cards.extend(cards)

    def _offer(self, *choices: Choice) -> None:
        self._transcript.offers = {str(at): choice for at, choice in enumerate(choices, start=1)}
