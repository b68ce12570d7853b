"""The first screen: the week's five steps in their order."""

from curriculum.packs.teacher import key_path
from curriculum.text.language import Text
from tutor_app.ui.screens.navigation import NavigationApp
from tutor_app.ui.teacher.books import BOOK, books
from tutor_app.ui.teacher.classes import ABOUT_CLASSES, CLASSES, classes
from tutor_app.ui.teacher.drafts import ABOUT_DRAFTS, DRAFTS, drafts
from tutor_app.ui.teacher.hints import HINTS, hints
from tutor_app.ui.teacher.importing import IMPORT, importing
from tutor_app.ui.teacher.keys import KEY, keys
from tutor_app.ui.teacher.loading import loading
from tutor_app.ui.teacher.menu_state import load_menu_state
from tutor_app.ui.teacher.packs import built_packs
from tutor_app.ui.teacher.rating import RATE, rating
from tutor_app.ui.teacher.report import REPORT, report
from tutor_app.ui.teacher.review import ABOUT_REVIEW, reviews
from tutor_app.ui.teacher.review_rows import REVIEW
from tutor_app.ui.teacher.sending import LOAD
from tutor_app.ui.teacher.steps import WAIT, page, working
from tutor_app.ui.teacher.week import WEEK, count_of, week
from tutor_app.ui.views import Choice, Job, Menu, Way

_CHECKUP = Text("Periksa laptop ini", "Check this laptop")
_ABOUT = {
    IMPORT: Text(
        "Punya naskah soal? Pilih berkas Word, Excel, atau PDF-nya, dengan atau tanpa kunci. Pandu "
        "memeriksanya, lalu menjadikannya paket untuk laptop siswa.",
        "Have a paper? Choose its Word, Excel or PDF file, with or without keys. Pandu checks it, "
        "and makes it a pack for the students' laptops.",
    ),
    HINTS: Text(
        "Boleh dilewati. Lengkapi soal dengan petunjuk di Excel: tulis sendiri, atau periksa draf "
        "dari model AI.",
        "Optional. Give the questions hints in Excel: write your own, or go over the AI model's "
        "drafts.",
    ),
    WEEK: Text(
        "Boleh dilewati. Bab yang dipilih tampil di beranda siswa, tepat sesudah tugas.",
        "Optional. The chapters that you choose come first on the students' home screen, after any "
        "assignments.",
    ),
    LOAD: Text(
        "Salin paket dan bab minggu ini ke flashdisk, juga aplikasi dan model AI jika perlu. Lalu "
        "bawa flashdisk ke setiap laptop.",
        "Copy the packs and the week to a drive, with the app and the AI model if need be. Then "
        "take it to every laptop.",
    ),
    REPORT: Text(
        "Setelah flashdisk dibawa keliling lagi: lihat siapa yang macet, soal mana yang sulit, dan "
        "daftar nilai untuk rapor.",
        "Once the drive has been round again: see who is stuck, which questions are hard, and the "
        "mark sheet for the rapor.",
    ),
    BOOK: Text(
        "Punya buku atau modul ajar? Mulailah di sini. Pandu memotongnya menjadi materi pendek, "
        "yang lalu dapat dibuatkan soal dan ditinjau.",
        "Have a book or a teaching module? Start here. Pandu cuts it into short notes, from which "
        "questions can then be drafted and reviewed.",
    ),
    RATE: Text(
        "Setelah melatih model: nilailah contoh petunjuknya. Hanya model yang "
        "terbukti membantu yang didahulukan di laptop siswa.",
        "After training a model: rate a sample of its hints. Only a model "
        "that is shown to help leads on the students' laptops.",
    ),
    KEY: Text(
        "Kunci ini membuktikan bahwa paket berasal dari Bapak/Ibu. Cadangkan, atau pulihkan di "
        "komputer baru sebelum membuat paket.",
        "The key proves that a pack is yours. Back it up, or restore it on a new computer before "
        "you make a pack.",
    ),
    _CHECKUP: Text(
        "Jika ada masalah, bacakan hasil pemeriksaan ini lewat telepon kepada yang membantu.",
        "If something is wrong, read this check-up over the phone to whoever helps you.",
    ),
}
_LOST = Text(
    "Catatan menu ini rusak, jadi pilih lagi bab minggu ini. Paket dan kunci tetap ada.",
    "This menu's notes were damaged, so choose the week again. Your packs and key are safe.",
)
_GUIDE = Text(
    """\
Satu minggu dengan Pandu
  Senin   Masukkan soal (1), pilih bab (3), lalu isi flashdisk (4).
          Di tiap laptop, pasang flashdisk dan buka MULAI, atau tekan F5.
  Jumat   Bawa flashdisk keliling lagi, lalu buka laporan kelas (5).

Untuk memperbaiki soal, sunting berkasnya, simpan, lalu masukkan lagi (1).
Paketnya naik satu versi, dan riwayat belajar siswa tetap ada.

Saat meninjau, ↑ ↓ menggeser tulisan, dan huruf A-E mengisi kunci soal.

Tombol (pilihan boleh juga diklik)
  ↑ ↓          Pindah pilihan
  Huruf, angka Lompat ke pilihan yang berawalan itu
  Enter        Buka atau ubah pilihan
  PgUp PgDn    Geser tulisan atau daftar yang panjang
  Esc          Kembali

Jika flashdisk tercabut atau listrik padam, ulangi langkah yang sama.""",
    """\
A week with Pandu
  Monday  Import questions (1), choose chapters (3), and load the drive (4).
          At each laptop, plug it in and open MULAI, or press F5.
  Friday  Take the drive round again, then open the class report (5).

To correct a question, edit its file, save it, and import it again (1).
Its pack goes up one version, and the students keep their history.

In a review, ↑ ↓ scroll the text, and a letter A-E gives a missing key.

Keys (you can click a choice too)
  ↑ ↓            Move between the choices
  Letter, digit  Jump to the choice that begins with it
  Enter          Open or change a choice
  PgUp PgDn      Scroll a long text or list
  Esc            Go back

If the drive is pulled out or the power fails, repeat the same step.""",
)


def make_app() -> NavigationApp:
    return NavigationApp(_home, _GUIDE)


def _home() -> Menu:
    menu_state, count = load_menu_state(), len(built_packs([]))
    unsafe = key_path().exists() and not menu_state.backup
    notes = {
        IMPORT: Text(f"{count} paket", f"packs: {count}") if count else None,
        WEEK: count_of(menu_state.week) if menu_state.week else None,
        KEY: Text("belum dicadangkan", "not backed up") if unsafe else None,
    }
    steps: dict[Text, Way] = {
        IMPORT: importing,
        HINTS: hints,
        WEEK: week,
        LOAD: loading,
        REPORT: report,
    }
    choices = [
        Choice(f"{number}. {name}", way, notes.get(name) or "", str(_ABOUT[name]))
        for number, (name, way) in enumerate(steps.items(), start=1)
    ]
    choices += [
        Choice(BOOK, books, preview=str(_ABOUT[BOOK]), begins_group=True),
        Choice(DRAFTS, drafts, preview=str(ABOUT_DRAFTS)),
        Choice(REVIEW, reviews, preview=str(ABOUT_REVIEW)),
        Choice(CLASSES, classes, preview=str(ABOUT_CLASSES)),
        Choice(KEY, keys, notes[KEY] or "", str(_ABOUT[KEY])),
        Choice(RATE, rating, preview=str(_ABOUT[RATE])),
        Choice(_CHECKUP, _checking_up, preview=str(_ABOUT[_CHECKUP])),
    ]
    lead = Text(
        "Selamat datang. Pilih dengan tombol panah, lalu tekan Enter.",
        "Welcome. Choose with the arrow keys, then press Enter.",
    )
    heading = Text("Pandu · Menu guru", "Pandu · Teacher's menu")
    return Menu(heading, _LOST if menu_state.lost else lead, choices)


def _checking_up() -> Job:
    # The first screen has no time to load this.
    from tutor_app.doctor import checkup

    return working(_CHECKUP, WAIT, lambda _: page(_CHECKUP, _ABOUT[_CHECKUP], map(str, checkup())))
