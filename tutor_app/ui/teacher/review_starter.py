"""The starter's chapters: reading, approving and hiding them, and making a pack of the result."""

from functools import partial

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.packs.building import build_pack
from curriculum.packs.teacher import Teacher
from curriculum.starter import current_starter, starter_stamp
from curriculum.starter.review import Review, load_review, save_review
from curriculum.text.language import Text
from tutor_app.authoring.bank_wording import format_warning
from tutor_app.authoring.review.rows import Verdict
from tutor_app.authoring.review.starter import StarterReview, verdict_of
from tutor_app.store.chapters import chapter_name, natural_order, subject
from tutor_app.store.copying import Stage
from tutor_app.store.packs import STARTER
from tutor_app.ui.teacher.keys import with_key
from tutor_app.ui.teacher.menu_state import changing_menu_state, load_menu_state
from tutor_app.ui.teacher.packs import pack_path
from tutor_app.ui.teacher.review_rows import in_view
from tutor_app.ui.teacher.steps import WAIT, page, working
from tutor_app.ui.views import Choice, Comparison, Done, Job, Menu, Way

STARTER_CHAPTERS = Text("Bab bawaan Pandu", "Pandu's starter chapters")
_LEAD = Text(
    "Semuanya ditulis model AI. Baca, setujui, atau sembunyikan bab yang akan diajarkan. Agar "
    "hasilnya sampai ke laptop siswa, jadikan paket.",
    "An AI model wrote them all. Read, approve or hide the chapters that you will teach. For the "
    "result to reach the students' laptops, make a pack of it.",
)
_HIDDEN = Text("disembunyikan", "hidden")
_READY = Text("Siap dibawa: bab bawaan yang sudah ditinjau.", "Ready to go: the reviewed starter.")
_REPLACES = Text(
    "Paket ini masuk ke flashdisk pada langkah 4, lalu mengganti bab bawaan di laptop siswa.",
    "Step 4 puts it on the drive. It then takes the starter's place on the students' laptops.",
)


def starter_chapters() -> Job:
    def load(_: Stage) -> Way:
        names = set(map(subject, load_review().chapters()))
        return partial(_subjects, sorted(names, key=str.casefold))

    return Job(STARTER_CHAPTERS, WAIT, load)


def has_unpacked_review() -> bool:
    """The teacher has changed the starter since the menu last made a pack of it."""
    if (packed := load_menu_state().built_from.get(STARTER)) is None:
        return load_review() != Review()
    return packed != starter_stamp()


def _subjects(names: list[str]) -> Menu:
    note = Text("ada perubahan baru", "has new changes") if has_unpacked_review() else ""
    title = Text("Jadikan paket untuk laptop siswa", "Make a pack for the students' laptops")
    choices = [
        Choice(title, partial(with_key, _packing), note),
        *(Choice(name, partial(_chapters, name), begins_group=name == names[0]) for name in names),
    ]
    return Menu(STARTER_CHAPTERS, _LEAD, choices, start=1)


def _chapters(name: str) -> Menu:
    review = load_review()
    chapters = review.chapters()
    choices = [
        Choice(
            chapter_name(chapter),
            partial(_opening, chapter),
            _HIDDEN if chapter in review.hidden else _progress(chapters[chapter]),
        )
        for chapter in sorted(chapters, key=natural_order)
        if subject(chapter) == name
    ]
    return Menu(STARTER_CHAPTERS, name, choices)


def _progress(records: list[Item | Note]) -> str | Text:
    done = sum(verdict_of(record) is not Verdict.WAITING for record in records)
    return Text("√ ditinjau", "√ reviewed") if done == len(records) else f"{done}/{len(records)}"


def _opening(chapter: Chapter) -> Job:
    return Job(STARTER_CHAPTERS, WAIT, lambda _: partial(_in_view, StarterReview(chapter)))


def _in_view(review: StarterReview) -> Comparison:
    title, action = str(STARTER_CHAPTERS), Text("Sembunyikan bab", "Hide the chapter")
    if review.chapter in load_review().hidden:
        title, action = f"{title} · {_HIDDEN}", Text("Tampilkan bab", "Show the chapter")
    return in_view(review, title, {"h": Choice(action, partial(_flip, review.chapter))}, Done)


def _flip(chapter: Chapter) -> Done:
    review = load_review()
    review.hidden ^= {chapter}
    save_review(review)
    if chapter in review.hidden:
        return Done(Text("Bab ini disembunyikan dari siswa.", "It is now hidden from students."))
    return Done(Text("Bab ini tampil lagi.", "It is shown again."))


def _packing(teacher: Teacher) -> Job:
    def pack(_: Stage) -> Menu:
        stamp = starter_stamp()
        built = build_pack(current_starter(), teacher, pack_path(STARTER), id_=STARTER)
        with changing_menu_state() as menu_state:
            menu_state.packed(STARTER, stamp)
        return page(STARTER_CHAPTERS, _READY, [_REPLACES, *format_warning(built)])

    return working(STARTER_CHAPTERS, WAIT, pack)
