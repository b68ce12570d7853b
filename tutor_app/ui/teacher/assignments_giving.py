"""Giving an assignment from the menu: its kind, its chapter, what is in it, and its terms."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial

from curriculum.items.chapter import Chapter
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.text.class_names import class_order
from curriculum.text.dates import date_text
from curriculum.text.language import Text
from tutor_app.authoring.assignments import editing
from tutor_app.authoring.assignments.editing import LONGEST_TITLE, Terms
from tutor_app.authoring.assignments.material import Part, material, name_of, usual
from tutor_app.authoring.classes.editing import ON_ITS_WAY, checked_classes
from tutor_app.authoring.own_chapters import is_teachers
from tutor_app.progress import events
from tutor_app.store.assignments import ACTIVITIES, Activity, Assignment
from tutor_app.store.chapters import chapter_name, full_name, subject
from tutor_app.ui.teacher.keys import with_key
from tutor_app.ui.teacher.packs import built_packs
from tutor_app.ui.teacher.steps import WAIT, confirming, page, working
from tutor_app.ui.views import Blank, Choice, Done, Form, Job, Menu, View, Way

GIVE = Text("Beri tugas", "Give an assignment")
_WHAT_IT_IS = {
    Activity.READ: Text("materi untuk dibaca, tanpa nilai", "notes to read, with no mark"),
    Activity.PRACTICE: Text("soal dengan petunjuk", "questions with hints"),
    Activity.QUIZ: Text("soal tanpa petunjuk", "questions without hints"),
}
_NOTHING = Text(
    "Belum ada bahan untuk tugas jenis ini. Masukkan dahulu lewat langkah 1.",
    "There is nothing yet for this kind of assignment. Import it first, with step 1.",
)
_NONE_CHOSEN = Text("Pilih paling sedikit satu.", "Choose at least one.")
_TICK = Text(
    "Enter memilih atau membatalkan. Lanjut ada di paling atas.",
    "Enter ticks or unticks. Go on is at the top of the list.",
)
_DISCARD = Text(
    "Tugas ini belum diberikan. Buang pilihannya?",
    "This assignment has not been given yet. Discard your choices?",
)
_FROM_A_TEACHER = Text("dari guru", "from a teacher")
_PAST_THE_LIST = partial(Done, back=2)
_USUAL_TIME = timedelta(days=7)


@dataclass(slots=True)
class _Draft:
    activity: Activity
    chapters: dict[Chapter, list[Part]]
    chosen: dict[str, Part] = field(default_factory=dict)
    shown: list[Part] = field(default_factory=list)
    """Those of the chapters that she has opened."""


def giving() -> View:
    choices = [Choice(ACTIVITIES[a], partial(_gathering, a), _WHAT_IT_IS[a]) for a in Activity]
    question = Text("Tugas apa?", "What kind of assignment?")
    return with_key(lambda _: Menu(GIVE, question, choices, passing=True))


def terms_form(heading: Text, activity: Activity, terms: Terms, submit: Callable[..., Way]) -> Form:
    """Its blanks are in the order of `Terms`. Reading has no tries."""
    today = date_text(events.now().date())
    lead = Text(
        f"Hari ini {today.id}. Setelah tenggat, tugas masih dapat dikerjakan.",
        f"Today is {today.en}. After its due date, an assignment can still be done.",
    )
    blanks = [
        Blank(Text("Tenggat (misalnya 15/1/2027)", "Due date (such as 15/1/2027)"), 30, terms.due),
        Blank(Text("Judul (boleh kosong)", "Title (may be empty)"), LONGEST_TITLE, terms.title),
        Blank(Text("Kesempatan mengerjakan", "Number of tries"), 7, terms.tries),
    ]
    return Form(heading, lead, blanks[:-1] if activity is Activity.READ else blanks, submit)


def saved(assignments: Sequence[Assignment]) -> str:
    lines = [*map(editing.describe, assignments), *editing.cautions(assignments)]
    return "\n".join(map(str, lines))


def _gathering(activity: Activity) -> Job:
    def gather() -> Menu:
        if not (chapters := material(activity, built_packs([]))):
            raise Refusal(_NOTHING)
        draft = _Draft(activity, chapters)
        return _subjects(draft, partial(_first_chapter, draft))

    return working(GIVE, WAIT, lambda _: gather())


def _subjects(draft: _Draft, take: Callable[[Chapter], View]) -> Menu:
    """Teachers' chapters come before the starter's, and so do their subjects."""

    def of_subject(name: str) -> Menu:
        choices = [
            Choice(chapter_name(one), partial(take, one), _FROM_A_TEACHER if one in own else "")
            for one in subjects[name]
        ]
        return Menu(GIVE, Text(f"{name}: bab mana?", f"{name}: which?"), choices, passing=True)

    own = {chapter for chapter, parts in draft.chapters.items() if any(map(is_teachers, parts))}
    subjects = defaultdict[str, list[Chapter]](list)
    for chapter in sorted(draft.chapters, key=lambda chapter: chapter not in own):
        subjects[subject(chapter)].append(chapter)
    choices = [Choice(name, partial(of_subject, name)) for name in subjects]
    return Menu(GIVE, Text("Mapel apa?", "Which subject?"), choices, passing=True)


def _first_chapter(draft: _Draft, chapter: Chapter) -> Menu:
    """It is drawn again after each tick, and only the first time makes the usual choice."""
    if not draft.shown:
        draft.shown += draft.chapters[chapter]
        draft.chosen = {part.id: part for part in usual(draft.shown)}
    count = len(draft.chosen)
    chosen = Text(f"{count} terpilih", f"{count} chosen")
    about = f"{ACTIVITIES[draft.activity]}: {full_name(chapter)}"
    choices = [
        Choice(Text("Lanjut", "Go on"), partial(_terms, draft), preview=about),
        Choice(Text("Kosongkan pilihan", "Untick all"), partial(_untick, draft), preview=about),
        Choice(
            Text("Tambah bab lain", "Add another chapter"),
            partial(_subjects, draft, partial(_add_chapter, draft)),
            preview=about,
        ),
    ]
    choices += [
        Choice(
            f"{number}. {name_of(part)}",
            partial(_flip, draft, part),
            "√" if part.id in draft.chosen else "",
            part.text if isinstance(part, Note) else f"{part.question}\n√ {part.correct_answer}",
            begins_group=number == 1,
        )
        for number, part in enumerate(draft.shown, start=1)
    ]
    leave = partial(confirming, GIVE, _DISCARD, Text("Ya, buang", "Yes, discard"), _PAST_THE_LIST)
    return Menu(GIVE, f"{chosen}. {_TICK}", choices, leave=leave)


def _add_chapter(draft: _Draft, chapter: Chapter) -> Done:
    draft.shown += [part for part in draft.chapters[chapter] if part not in draft.shown]
    name = full_name(chapter)
    return Done(Text(f"Ditambahkan di akhir daftar: {name}", f"Added at the list's end: {name}"))


def _flip(draft: _Draft, part: Part) -> Done:
    if draft.chosen.pop(part.id, None) is None:
        draft.chosen[part.id] = part
    return Done()


def _untick(draft: _Draft) -> Done:
    draft.chosen.clear()
    return Done()


def _terms(draft: _Draft) -> Form:
    def submit(classes: str, *typed: str) -> Way:
        given = editing.give(checked_classes(classes), draft.activity, parts, Terms(*typed))
        finish = Choice(Text("Selesai", "Done"), _PAST_THE_LIST)
        result = replace(page(GIVE, ON_ITS_WAY, [saved(given)], finish), leave=finish.way)
        return lambda: result

    if not (parts := [part for part in draft.shown if part.id in draft.chosen]):
        raise Refusal(_NONE_CHOSEN)
    known = ", ".join(sorted(editing.known_classes(), key=class_order)[:2]) or "9A, 9B"
    classes = Blank(Text(f"Kelas (misalnya {known})", f"Classes (such as {known})"), 100)
    due = date_text(events.now().date() + _USUAL_TIME)
    form = terms_form(GIVE, draft.activity, Terms(str(due), tries="1"), submit)
    return replace(form, blanks=[classes, *form.blanks])
