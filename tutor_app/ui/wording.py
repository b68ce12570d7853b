"""What a lesson says, on the screens, in `--plain` and in `pandu ask` alike."""

from dataclasses import dataclass, replace

from curriculum.items.answers import OneOption, Open, ShortAnswer
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.items.options import LETTERS
from curriculum.starter import APPROVED, MODEL_WRITTEN
from curriculum.text.comparison import same_answer
from curriculum.text.language import Text
from tutor_app.progress.events import Mode, SelfRating
from tutor_app.progress.review import Outcome
from tutor_app.tutoring.advice import Hint, Source
from tutor_app.tutoring.guessing import Guess
from tutor_app.tutoring.lesson import Lesson, Model, Standing, Try
from tutor_app.tutoring.quiz import number_unit

# √ and × are in every console font, where ✓ and ✗ are not.
OUTCOMES = {
    Outcome.ALONE: Text("√ benar sendiri", "√ right unaided"),
    Outcome.HELPED: Text("+ benar dengan bantuan", "+ right with help"),
    Outcome.MISSED: Text("× perlu diulang", "× to do again"),
}
SELF_RATINGS = {
    SelfRating.ALL: Text("Sudah sesuai", "All there"),
    SelfRating.PART: Text("Sebagian", "Partly"),
    SelfRating.NONE: Text("Belum sesuai", "Not yet"),
}
ASK = Text("Tanya soalmu sendiri", "Ask your own question")
RIGHT = Text("√ Benar!", "√ Right!")
NO_ANSWER = Text(
    "Pandu tidak tahu jawaban soal ini. Tanyakan kepada gurumu.",
    "Pandu does not know the answer to this one. Ask your teacher.",
)
NOT_SURE = Text(
    "Model AI tidak yakin dengan jawabannya. Tanyakan kepada gurumu.",
    "The AI model is not sure of the answer. Ask your teacher.",
)
TRY_FIRST = Text(
    "Coba jawab dulu. Setelah itu, jawabannya boleh dilihat.",
    "Try it first. After that, you may see the answer.",
)
NOT_NOW = Text("Itu tidak bisa dipilih sekarang.", "That cannot be chosen now.")
NOT_AN_ANSWER = Text(
    "Jawaban itu sudah dicoba, atau cara menulisnya belum sesuai.",
    "That answer has been tried, or is not written as asked.",
)
NO_MORE_HELP = Text(
    "Semua bantuan sudah tampil. Coba jawab, salah pun tidak apa-apa.",
    "That is all the help. Have a try: it is fine to be wrong.",
)
NO_NEW_HINT = Text("Model AI tidak menemukan petunjuk baru.", "The AI model found no new hint.")
THINKING = Text("Model AI sedang berpikir", "The AI model is thinking")

_HINT_TITLES = {
    Source.PACK: Text("Petunjuk dari paket soal", "Hint from the pack"),
    Source.NOTE: Text("Petunjuk dari materi", "A cue from the notes"),
    Source.MODEL: Text("Petunjuk dari model AI (bisa keliru)", "Hint from the AI model (may err)"),
    Source.GENERAL: Text(
        "Saran belajar umum (bukan khusus soal ini)", "General study tip (not about this question)"
    ),
}
_UNSURE_HINT = Text("Petunjuk dari model AI (tidak yakin)", "Hint from the AI model (not sure)")
_KEY = Text("Jawaban dari kunci paket soal", "The answer, from the pack's key")
_SAMPLE = Text(
    "Contoh jawaban. Bandingkan dengan jawabanmu", "A sample answer. Compare it with yours"
)
_GUESS = Text("Tebakan model AI (bukan kunci)", "The AI model's guess (not a key)")
_UNCHECKED = Text(
    "Soal ini ditulis oleh model AI dan belum diperiksa guru.",
    "An AI model wrote this question, and no teacher has checked it yet.",
)
_UNCHECKED_NOTE = Text(
    "ditulis model AI, belum diperiksa guru", "AI-written, not checked by a teacher"
)
_MARKS = {
    True: Text("√ benar", "√ right"),
    False: Text("× belum tepat", "× not right"),
    None: Text("< pilihanmu", "< your choice"),
}
_STRUCK = Text("× dicoret", "× struck out")
_UNMARKED = Text("Soal ini tidak ada kuncinya, jadi tidak dinilai.", "No key, so no mark.")


@dataclass(frozen=True, slots=True)
class Card:
    title: Text
    text: str
    footnote: Text | str = ""


def hint_card(hint: Hint) -> Card:
    return Card(_UNSURE_HINT if hint.unsure else _HINT_TITLES[hint.source], hint.text)


def model_record(standing: Standing) -> Text:
    if record := standing.record:
        return Text(
            f"saat diuji, {record.count} dari {record.total} membantu",
            f"in a test, {record.count} of {record.total} helped",
        )
    return Text("belum diuji apakah membantu", "not yet tested for whether it helps")


def note_card(note: Note, marked: str = "", *, with_example: bool = False) -> Card:
    """`marked` is the sentence that matters, which is shown between » and «."""
    parts = [note.text.replace(marked, f"»{marked}«", 1) if marked else note.text]
    if with_example and note.example:
        parts.append(f"\n{Text('Contoh', 'Example')}: {note.example}")
    title = Text(f"Materi: {note.title}", f"Note: {note.title}")
    return Card(title, "\n".join(parts), _note_footnote(note.source))


def _note_footnote(source: str) -> Text | str:
    if source in ("", APPROVED):
        return ""
    if source == MODEL_WRITTEN:
        return _UNCHECKED_NOTE
    return Text(f"sumber: {source}", f"source: {source}")


def help_cards(lesson: Lesson) -> list[Card]:
    """All the help that the student has, in the order in which it is offered."""
    if lesson.reading and lesson.note:
        return [note_card(lesson.note, with_example=True)]
    hints = [_labelled(hint, lesson.standing) for hint in (*lesson.hints, lesson.arriving) if hint]
    note = [note_card(lesson.note, with_example=True)] if lesson.note and lesson.note_shown else []
    steps = [] if lesson.step_answers is None else [_steps_card(lesson)]
    early = len(hints) if lesson.standing.leads else 1
    return [*hints[:early], *note, *steps, *hints[early:]]


def _labelled(hint: Hint, standing: Standing) -> Card:
    card = hint_card(hint)
    return replace(card, footnote=model_record(standing)) if hint.source is Source.MODEL else card


def _steps_card(lesson: Lesson) -> Card:
    lines = []
    done = zip(lesson.item.steps if lesson.item else (), lesson.step_answers or (), strict=False)
    for number, (step, typed) in enumerate(done, start=1):
        result = Text(f"Jawabannya {step.answer}.", f"It is {step.answer}.")
        if same_answer(typed, step.answer):
            result = Text(*[f"√ {step.answer}"] * 2)
        elif typed:
            result = Text(f"× Bukan {typed}. {result.id}", f"× Not {typed}. {result.en}")
        lines.append(f"{number}. {step.ask} {result}")
    if lesson.open_step:
        lines.append(f"{len(lines) + 1}. {lesson.open_step.ask}")
    return Card(Text("Langkah demi langkah", "Step by step"), "\n".join(lines))


def feedback(lesson: Lesson) -> dict[int, str]:
    """For each option that the student got wrong, the line on that mistake."""
    if (item := lesson.item) is None or lesson.mode is Mode.QUIZ:
        return {}
    wrong = (t.response for t in lesson.tries if t.right is False)
    mistakes = (item.answer_key.mistake(response, item.options) for response in wrong)
    return {at: line for at in mistakes if at is not None and (line := item.feedback_on(at))}


def bar(share: float, width: int = 10) -> str:
    """Full only when it is all done, and empty only when nothing is."""
    filled = min(max(round(share * width), share > 0), width - (share < 1))
    return "█" * filled + "░" * (width - filled)


def key_card(item: Item, *, lettered: bool = True) -> Card:
    answer = item.correct_answer if lettered else item.answer
    title = _SAMPLE if isinstance(item.key, Open) else _KEY
    return Card(title, f"{answer}\n{item.explanation}".strip())


def guess_card(guess: Guess) -> Card:
    record = Text(
        "Belum diukur seberapa sering tebakan seperti ini benar.",
        "Nobody has measured how often such guesses are right.",
    )
    if tally := guess.record:
        record = Text(
            f"Saat diuji, tebakan seperti ini benar {tally.count} dari {tally.total} kali.",
            f"In tests, such guesses were right {tally.count} times out of {tally.total}.",
        )
    sure = Text(
        "Model AI cukup yakin, tetapi bisa salah.", "The model is fairly sure, but can err."
    )
    return Card(_GUESS, f"{guess.text}\n{record}\n{sure if guess.sure else NOT_SURE}")


def answer_card(lesson: Lesson) -> Card | None:
    if lesson.visible_answer is None:
        return None
    if lesson.item:
        return key_card(lesson.item, lettered=bool(lesson.options))
    return guess_card(lesson.guess) if lesson.guess else None


def caution(item: Item | None) -> Text | str:
    """What a student should know about an item before trusting it."""
    return _UNCHECKED if item and item.source == MODEL_WRITTEN else ""


def option_marks(lesson: Lesson) -> dict[int, tuple[bool | None, Text]]:
    """For each option with something to show: whether it is right, and that in words."""
    tries = ((t.response, _shown_mark(lesson, t)) for t in _shown_tries(lesson))
    marks = {at: (right, _MARKS[right]) for at, right in tries if isinstance(at, int)}
    return marks if lesson.struck is None else marks | {lesson.struck: (False, _STRUCK)}


def typed_answers(lesson: Lesson) -> list[str]:
    marks = ((t.response, _shown_mark(lesson, t)) for t in _shown_tries(lesson))
    return [
        f"{Text('Jawabanmu', 'Your answer')}: {typed}  {'' if right is None else _MARKS[right]}"
        for typed, right in marks
        if isinstance(typed, str)
    ]


def how_to_answer(lesson: Lesson) -> Text:
    if lesson.open_step:
        number = len(lesson.step_answers or ()) + 1
        return Text(f"Ketik jawaban langkah {number}", f"Type the answer to step {number}")
    if lesson.item and lesson.item.options and not lesson.options:
        unit = f" ({unit})" if (unit := number_unit(lesson.item)) else ""
        return Text(f"Ketik jawabanmu berupa angka{unit}", f"Type your answer as a number{unit}")
    if lesson.item:
        return lesson.item.answer_key.HOW_TO_ANSWER
    return (OneOption if lesson.options else ShortAnswer).HOW_TO_ANSWER


def verdict(lesson: Lesson) -> str:
    """How the student is doing. It names no keys, as those differ between the two faces."""
    if lesson.mode is Mode.QUIZ or lesson.reading:
        return ""
    if lesson.item is None:
        return _own_verdict(lesson)
    if lesson.solved:
        return str(RIGHT)
    if lesson.is_open:
        return str(_open_verdict(lesson))
    if lesson.revealed:
        return str(Text("Pelajari jawabannya dulu.", "Study the answer first."))
    parts = [Text("× Belum tepat.", "× Not right yet.")] if lesson.tries else []
    if lesson.credit:
        parts = [Text("× Baru sebagian benar.", "× Only partly right.")]
    if lesson.struck is not None:
        letter = LETTERS[lesson.struck].upper()
        parts.append(Text(f"Pilihan {letter} dicoret.", f"Option {letter} is struck out."))
    elif lesson.step_answers is not None:
        return ""
    elif lesson.tries and lesson.note_shown:
        parts.append(Text("Baca materinya.", "Read the note."))
    elif lesson.tries and lesson.hints:
        parts.append(Text("Baca petunjuknya.", "Read the hint."))
    return " ".join(map(str, parts))


def _open_verdict(lesson: Lesson) -> Text | str:
    if lesson.self_rating:
        rating = SELF_RATINGS[lesson.self_rating]
        return Text(f"Menurutmu: {rating.id}.", f"You say: {rating.en}.")
    if lesson.may_rate:
        return Text(
            "Sesuaikah jawabanmu dengan contoh? Ini bukan nilai.",
            "Does yours say what the sample says? This is no mark.",
        )
    if lesson.tries and not (lesson.revealed or lesson.open_step):
        return Text(
            "Baca petunjuknya. Tulis ulang, atau tekan Enter untuk membandingkan.",
            "Read the hint. Write it again, or press Enter to compare.",
        )
    return ""


def _own_verdict(lesson: Lesson) -> str:
    if lesson.revealed:
        return ""
    if lesson.model is Model.THINKING or (lesson.guess and lesson.guess.sure):
        return str(_UNMARKED) if lesson.tries else ""
    return str(NOT_SURE if lesson.guess else NO_ANSWER)


def _shown_tries(lesson: Lesson) -> tuple[Try, ...]:
    return lesson.tries if lesson.item else lesson.tries[-1:]


def _shown_mark(lesson: Lesson, attempt: Try) -> bool | None:
    return None if lesson.mode is Mode.QUIZ else attempt.right
