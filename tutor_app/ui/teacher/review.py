"""The ways into the review: of one of the teacher's files, or of the starter's chapters."""

from functools import partial

from curriculum.text.language import Text
from tutor_app.ui.teacher.banks import which_bank
from tutor_app.ui.teacher.importing import reviewing
from tutor_app.ui.teacher.review_rows import REVIEW
from tutor_app.ui.teacher.review_starter import STARTER_CHAPTERS, starter_chapters
from tutor_app.ui.views import Choice, Menu

ABOUT_REVIEW = Text(
    "Lihat tiap soal seperti yang dilihat siswa, di samping sumbernya. Terima, ubah, atau tolak. "
    "Juga untuk mengisi kunci, dan memeriksa bab bawaan.",
    "See each question as a student will, beside its source. Accept, edit or reject it. Keys are "
    "typed here too, and the starter's chapters checked.",
)


def reviews() -> Menu:
    own = Text("Berkas saya: naskah, materi, atau draf", "My file: a paper, notes or drafts")
    choices = [
        Choice(own, partial(which_bank, REVIEW, reviewing)),
        Choice(STARTER_CHAPTERS, starter_chapters),
    ]
    return Menu(
        REVIEW, Text("Apa yang ditinjau?", "What is to be reviewed?"), choices, passing=True
    )
