"""What Pandu says in Tanya."""

import re

from curriculum.items.chapter import Chapter
from curriculum.items.note import Note
from curriculum.prompts.reply import sentences
from curriculum.text.language import Text
from tutor_app.store.chapters import subject
from tutor_app.tutoring.advice import Hint, Source
from tutor_app.tutoring.messages import Reply
from tutor_app.tutoring.sum_lesson import Event, SumLesson
from tutor_app.tutoring.sums import Sum
from tutor_app.ui.wording import RIGHT, TRY_FIRST, Card, hint_card

PANDU = Text("Pandu", "Pandu")
EMPTY = Text("Soalnya masih kosong. Ketik soalmu dulu.", "It is empty. Type a question first.")
NO_NOTE = Text(
    "Pandu belum punya materi tentang itu. Coba tulis istilah pelajarannya, misalnya "
    '"apa itu fotosintesis", atau tanyakan kepada gurumu.',
    'Pandu has no note on that. Try the subject\'s own term, as in "apa itu fotosintesis", or '
    "ask your teacher.",
)
NO_KEY = Text(
    "Pandu tidak punya kunci soal ini, jadi tidak bisa menilainya. Cocokkan jawabanmu dengan "
    "kalimat bertanda di materi, atau tanyakan kepada gurumu.",
    "Pandu has no key for this question, so it cannot mark it. Compare your answer with the "
    "marked sentence of the note, or ask your teacher.",
)
ASK_FIRST = Text("Tulis dulu soal atau istilah yang kamu tanyakan.", "First type your question.")
STEP_BACK = Text(
    "Tidak apa-apa. Kita mundur selangkah, ke materi sebelumnya.",
    "That is all right. Let us go back a step, to the note before it.",
)
FIRST_NOTE = Text(
    "Ini materi pertama di babnya. Lihat contohnya, lalu tanyakan istilah yang belum jelas.",
    "This is its chapter's first note. Look at the example, then ask about any unclear word.",
)
SMALL_TALK = {
    Reply.GREETING: Text(
        "Halo! Apa yang ingin kamu tanyakan?", "Hello! What would you like to ask?"
    ),
    Reply.THANKS: Text("Bagus! Silakan bertanya lagi.", "Good! Ask another whenever you like."),
    Reply.NEW: Text("Baik. Ketik soal barumu.", "All right. Type your new question."),
}
READ_THE_NOTE = Text("Sudah kupikirkan, tampilkan materinya", "I have thought: show the note")
PRACTISE = Text("Latihan soal tentang materi ini", "Practise on this note")
SIMILAR = Text("Soal mirip di paket soal", "Similar questions in the packs")
ASK_THE_MODEL = Text("Tanya model AI", "Ask the AI model")
FLAG = Text(
    "Lapor guru: materi ini salah atau tidak jelas", "Tell the teacher: it is wrong or unclear"
)

_CAUSE = re.compile(r"\b(?:karena|\w*sebab\w*|\w*akibat\w*|sehingga|agar|supaya)\b", re.IGNORECASE)
_INSTANCE = re.compile(r"\b(?:contoh\w*|misalnya|seperti|antara lain)\b", re.IGNORECASE)
_SUM_REPLIES: dict[Event | None, Text] = {
    Event.RIGHT: RIGHT,
    Event.GOOD_LINE: Text(
        "√ Baris itu benar. Lanjutkan sampai hasil akhirnya.",
        "√ That line is right. Go on to the final result.",
    ),
    Event.WRONG: Text(
        '× Belum tepat. Coba lagi, ketik "jawaban" untuk melihat caranya, atau "baru" untuk '
        "soal lain.",
        '× Not right yet. Try again, type "answer" to see the working, or "new" for another sum.',
    ),
    Event.TOO_EARLY: Text(
        f"{TRY_FIRST.id} Satu langkah atau perkiraan pun boleh.",
        f"{TRY_FIRST.en} One step, or an estimate, will do.",
    ),
}


def other_note(note: Note) -> str:
    where = f"{subject(Chapter.of(note))} {note.grade}".strip()
    return f"{Text('Materi lain', 'Another note')}: {note.title} ({where})"


def cue_card(note: Note) -> Card:
    then = Text("Pikirkan dulu, lalu ketik huruf pilihanmu.", "Think, then type your letter.")
    return hint_card(Hint(f"{note.cue}\n{then}", Source.NOTE))


def why_card(note: Note) -> Card:
    """The sentences that give a cause or, for a method, its working."""
    none = Text(
        'Materi ini tidak menyebut sebabnya. Tulis pertanyaanmu lengkap ("kenapa …"), atau '
        "tanyakan kepada gurumu.",
        'This note gives no cause. Type the whole question ("kenapa …"), or ask your teacher.',
    )
    text = _sentences_with(_CAUSE, note) or note.example or str(none)
    return Card(Text(f"Penjelasan: {note.title}", f"Why: {note.title}"), text)


def example_card(note: Note) -> Card:
    none = Text(
        "Materi ini belum punya contoh. Soal latihannya bisa menjadi contoh.",
        "This note has no example. Its practice questions can serve as one.",
    )
    text = note.example or _sentences_with(_INSTANCE, note) or str(none)
    return Card(Text(f"Contoh: {note.title}", f"Example: {note.title}"), text)


def sum_cards(sum_: Sum, *, asking: bool = True) -> list[Card]:
    then = Text(
        "Ketik jawabanmu, atau satu baris pekerjaanmu untuk diperiksa.",
        "Type your answer, or a line of your working to have it checked.",
    )
    return [
        Card(Text("Soal yang Pandu baca", "The sum as Pandu read it"), sum_.shown),
        Card(Text("Petunjuk", "Hint"), f"{sum_.hint}\n{then}" if asking else str(sum_.hint)),
    ]


def sum_reply(lesson: SumLesson) -> list[Card]:
    said = [Card(PANDU, str(text))] if (text := _SUM_REPLIES.get(lesson.last)) else []
    return [*said, steps_card(lesson.sum)] if lesson.is_over else said


def steps_card(sum_: Sum) -> Card:
    lines = [*map(str, sum_.steps), f"{Text('Jawaban', 'Answer')}: {sum_.answer}"]
    return Card(
        Text("Langkah dan jawaban (dihitung)", "Steps and answer (computed)"), "\n".join(lines)
    )


def _sentences_with(pattern: re.Pattern[str], note: Note) -> str:
    return "".join(filter(pattern.search, sentences(note.text))).strip()
