"""The help that one key opens."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from curriculum.text.language import Text
from tutor_app.ui.screens.page import BACK, QUIT, Key, Page, plain

STUDENTS_GUIDE = Text(
    """\
Cara belajar
  1. Pilih bab, lalu "Pelajari": baca materinya, dan jawab soalnya.
  2. Kalau belum tepat, Pandu memberi petunjuk, materi, lalu langkahnya.
  3. Kerjakan "Ulang hari ini" setiap hari supaya tidak lupa.
  4. Sudah lancar? Kerjakan kuis 10 soal untuk menguasai bab itu.

Tombol saat mengerjakan soal (boleh juga diklik)
  A–E        Pilih jawaban. Jika ada kotak [ ], klik atau ketik, lalu Enter
  P          Minta bantuan berikutnya
  M          Minta petunjuk model AI, jika tertulis di bawah layar
  J          Lihat jawaban, setelah kamu mencoba
  L          Lanjut ke soal berikutnya
  G          Lapor ke guru jika soal, kunci, petunjuk, atau materi keliru
  O          Buka gambar soal
  ↑ ↓        Geser soal yang panjang (juga PgUp dan PgDn)
  Saat mengetik jawaban, pakai tombol Ctrl yang tertulis di bawah layar.

Kunci berasal dari paket soal. Model AI hanya menebak, dan sering salah.
Hasil belajarmu tersimpan sendiri, jadi kamu boleh keluar kapan saja.
Warna layar dan bahasa (English) ada di "Profil dan tampilan".""",
    """\
How to study
  1. Choose a chapter, then "Learn": read each note, and answer its question.
  2. If it is not right yet, Pandu gives a hint, the note, and then the steps.
  3. Do "Today's review" every day, so that you do not forget.
  4. Ready? Take the ten-question quiz to master the chapter.

Keys in a question (you can click them too)
  A–E        Choose an answer. Where there are boxes, click or type, then Enter
  P          Ask for the next help
  M          Ask the AI model, where the bottom line offers that
  J          See the answer, once you have tried
  L          Go on to the next question
  G          Tell the teacher that a question, key, hint or note is wrong
  O          Open the question's picture
  ↑ ↓        Scroll a long question (PgUp and PgDn too)
  While typing an answer, use the Ctrl keys at the bottom of the screen.

Keys come from the packs. The AI model only guesses, and is often wrong.
Your progress saves itself, so you may quit at any time.
Colours and language are under "Profile and display".""",
)


class GuideScreen(Page):
    def __init__(self, guide: Text) -> None:
        super().__init__()
        self._guide = guide

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(Static(plain(self._guide), id="guide"))

    def heading(self) -> Text:
        return Text("Panduan", "Guide")

    def keys(self) -> Iterable[Key]:
        return BACK, QUIT
