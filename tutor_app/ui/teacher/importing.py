"""From a question file to a signed pack: the check, what the file leaves unsaid, the building."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from curriculum.items.bank import Bank
from curriculum.items.chapter import Chapter
from curriculum.packs.building import build_pack
from curriculum.packs.manifest import LONGEST_LABEL, Kind
from curriculum.packs.teacher import Teacher
from curriculum.problems import Refusal
from curriculum.text.language import Text
from curriculum.text.terminal import one_line
from curriculum.workbook import write_bank
from tutor_app.authoring.bank_wording import (
    format_warning,
    history_kept,
    notes_line,
    tally,
    unfinished_hints,
)
from tutor_app.authoring.checking import check_bank
from tutor_app.authoring.own_chapters import Clash, clashes, refile
from tutor_app.authoring.review.files import FileReview, is_under_review
from tutor_app.authoring.review.rows import Verdict
from tutor_app.store.chapters import full_name, natural_order
from tutor_app.store.copying import Stage
from tutor_app.ui.teacher.banks import (
    REVIEWED,
    bare_name,
    listed,
    read,
    review_of,
    which_bank,
    workbook_beside,
)
from tutor_app.ui.teacher.joining import apart_or_joined
from tutor_app.ui.teacher.keys import BACK_UP, present_key, with_key
from tutor_app.ui.teacher.loading import loading
from tutor_app.ui.teacher.menu_state import Source, changing_menu_state, load_menu_state
from tutor_app.ui.teacher.packs import free_id, id_from_name, pack_path
from tutor_app.ui.teacher.review_file import CHAPTER_LABELS, file_review
from tutor_app.ui.teacher.steps import FINISH, OPEN, WAIT, opener, page, working
from tutor_app.ui.teacher.week import known_chapters
from tutor_app.ui.views import Blank, Choice, Form, Job, Menu, View, Way

IMPORT = Text("Masukkan dan periksa soal", "Import and check questions")
_DRAFT_THEM = Text("Lengkapi lewat langkah 2, jika perlu.", "Step 2 adds them, if you wish.")
_REVIEW_THEM = Text("Tinjau satu per satu", "Review them one by one")
_TO_EXCEL = Text("Simpan hasilnya sebagai Excel", "Save the result as a workbook")
_ABOUT_THE_WORKBOOK = Text(
    "Berkas ini memuat kunci dan perubahan Bapak/Ibu, tanpa yang ditolak. Mulai sekarang, pakai "
    "berkas ini untuk menyunting, berbagi, atau melatih model.",
    "It has your keys and changes, and nothing that you rejected. From now on, use it for "
    "editing, sharing or training a model.",
)
NO_SUBJECT = Text("Tulis mata pelajarannya dahulu.", "Write the subject first.")
_UNFILED = Text(
    "Ada soal yang tidak menyebut hal di bawah ini. Isilah, agar siswa dapat menemukannya.",
    "Some questions do not say this. Fill it in, so that students can find them.",
)


def importing() -> Menu:
    return which_bank(IMPORT, checking)


def checking(path: Path) -> Job:
    """A paper without any key has nothing to check yet, and so opens in the review."""

    def check(_: Stage) -> View:
        review = review_of(path)
        return reviewing(path) if all(row.lacks_key for row in review.rows) else _findings(review)

    return working(IMPORT, WAIT, check)


def to_pack(path: Path) -> Choice:
    title = Text("Periksa dan jadikan paket", "Check it, and make a pack")
    return Choice(title, partial(checking, path))


def reviewing(path: Path, *next_steps: Choice) -> Job:
    """Leaving the review leads on to these steps, and to the pack."""
    after = working(IMPORT, WAIT, lambda _: _findings(review_of(path), next_steps))
    return file_review(path, lambda: after)


def _findings(review: FileReview, next_steps: Sequence[Choice] = ()) -> Menu:
    path, bank = review.path, review.bank()
    found = check_bank(bank)
    with changing_menu_state() as menu_state:
        menu_state.remember(path)
    notes = [_lapsed(review.lapsed)] if review.lapsed else []
    is_usable = not all([*(i.unreviewed for i in bank.items), *(n.unreviewed for n in bank.notes)])
    choices = [*next_steps, *(_offers(path, bank, notes) if is_usable else ())]
    waiting = [row for row in review.rows if row.verdict is Verdict.WAITING]
    progress = f"{len(review.rows) - len(waiting)}/{len(review.rows)}"
    place = 0 if any(row.is_draft for row in waiting) else len(choices)
    choices.insert(place, Choice(_REVIEW_THEM, partial(reviewing, path, *next_steps), progress))
    if is_under_review(path) or bank.keyless:
        choices.append(Choice(_TO_EXCEL, partial(working, IMPORT, WAIT, partial(_export, path))))
    choices += [
        opener(Text("Buka berkas untuk diperbaiki", "Open the file to mend it"), path),
        Choice(
            Text("Periksa lagi setelah disimpan", "Check again, once saved"),
            partial(checking, path),
        ),
        FINISH,
    ]
    lines: list[str | Text] = [*notes, *listed(found, path), *unfinished_hints(bank, _DRAFT_THEM)]
    return page(IMPORT, f"{path.name}\n{tally(bank, found)}", lines or [" "], *choices)


def _lapsed(count: int) -> Text:
    return Text(
        f"{count} soal atau materi berubah di berkas setelah ditinjau, jadi perlu ditinjau lagi.\n",
        f"Changed in the file since you reviewed them, and so to review again: {count}.\n",
    )


def _export(path: Path, _: Stage) -> Menu:
    with changing_menu_state() as menu_state:
        source = menu_state.source(path)
        write_bank(review_of(path, source.filing).bank(), out := workbook_beside(path, REVIEWED))
        # The workbook takes the file's place, and so makes the next version of the same pack.
        menu_state.remember(out, source)
    lead = Text(f"Tersimpan di {out.name}.", f"Saved in {out.name}.")
    lines: list[str | Text] = [_ABOUT_THE_WORKBOOK, "", str(out)]
    return page(IMPORT, lead, lines, to_pack(out), opener(OPEN, out), FINISH)


def _offers(path: Path, bank: Bank, notes: list[Text]) -> Iterator[Choice]:
    """A new version replaces all of the old one's questions, so a mere namesake starts its own."""
    menu_state, teacher = load_menu_state(), present_key() or Teacher()
    prefix = f"{Kind.PACK}/"
    taken = {slot.removeprefix(prefix) for slot in teacher.versions if slot.startswith(prefix)}
    taken |= menu_state.built_from.keys()
    own = menu_state.source(path).pack
    id_ = own or id_from_name(path)
    if not own or id_ not in taken:
        new = free_id(id_, taken)
        title = Text(f"Jadikan paket baru: {new}", f"Make a new pack: {new}")
        yield Choice(title, partial(_filing, path, bank, new))
    if id_ in taken:
        title = Text(f"Perbarui paket {id_}", f"Update pack {id_}")
        yield Choice(title, partial(_filing, path, bank, id_))
        if (last := menu_state.built_from.get(id_)) != str(path):
            origin = Text(last, last) if last else Text("berkas lain", "another file")
            notes.append(
                Text(
                    f"Paket {id_} terakhir dibuat dari {origin.id}. Jika diperbarui, semua soalnya "
                    "diganti dengan isi berkas ini.\n",
                    f"Pack {id_} was last made from {origin.en}. Updating it replaces all its "
                    "questions with this file's.\n",
                )
            )


def _filing(path: Path, bank: Bank, id_: str) -> View:
    """A Word paper seldom names its subject, class and chapter."""
    filing = list(load_menu_state().source(path).filing)
    chapters = bank.chapters
    unsaid = [at for at in range(len(filing)) if not all(chapter[at] for chapter in chapters)]

    def submit(*values: str) -> Way:
        for at, value in zip(unsaid, values, strict=True):
            filing[at] = one_line(value)
        if 0 in unsaid and not filing[0]:
            raise Refusal(NO_SUBJECT)
        return partial(with_key, partial(_building, path, Source(id_, Chapter(*filing))))

    blanks = [Blank(CHAPTER_LABELS[at], LONGEST_LABEL, filing[at]) for at in unsaid]
    return Form(IMPORT, _UNFILED, blanks, submit) if blanks else submit()()


def as_spelt_before(filing: Chapter) -> Chapter:
    """Or the students would find both IPA and Ipa among their subjects."""
    wanted = filing.topic.casefold()
    alike = (known.topic for known in known_chapters() if known.topic.casefold() == wanted)
    return filing._replace(topic=next(alike, filing.topic))


def _building(path: Path, source: Source, teacher: Teacher, answers: Sequence[Clash] = ()) -> Job:
    return working(IMPORT, WAIT, partial(_build, path, source, teacher, answers))


def _build(
    path: Path, source: Source, teacher: Teacher, answers: Sequence[Clash], _: Stage
) -> Menu:
    source = source._replace(filing=as_spelt_before(source.filing))
    # Read afresh, since she may have mended it after the check.
    bank, id_ = read(path, source.filing), source.pack
    answered = {clash.chapter: replace(clash, is_settled=True) for clash in answers}
    shared = [answered.get(c.chapter, c) for c in clashes(bank, teacher, id_, pack_path(id_))]
    again = partial(_building, path, source, teacher)
    if unsettled := [clash for clash in shared if not clash.is_settled]:
        return apart_or_joined(unsettled, lambda new: again([*answers, *new]))
    refile(bank, shared)
    built = build_pack(bank, teacher, pack_path(id_), id_=id_, title=one_line(bare_name(path)))
    with changing_menu_state() as menu_state:
        menu_state.remember(path, source)
        menu_state.packed(id_, str(path))
    name, count = built.release.text, built.release.items
    notes = notes_line(built.release.notes)
    lead = Text(
        f"{notes.id}Siap dibawa: {name.id}, {count} soal.",
        f"{notes.en}Ready to go: {name.en}. Questions: {count}.",
    )
    lines: list[str | Text] = [
        Text("Paket ini masuk ke flashdisk pada langkah 4.", "Step 4 puts it on the drive."),
        Text(f"Ditandatangani {teacher.signer}.", f"Signed by {teacher.signer}."),
        *format_warning(built),
        *([history_kept(built.corrected)] if built.corrected else []),
        *listed((problem for problem in bank.problems if problem.left_out), path),
        "",
        *map(full_name, sorted(bank.chapters, key=natural_order)),
    ]
    choices = [FINISH] if menu_state.backup else [BACK_UP, FINISH]
    choices.append(Choice(Text("Lanjut: isi flashdisk", "Next: load a drive"), loading))
    if shared:
        title = Text("Pisah atau gabung dengan bab bawaan…", "Join or leave the starter's chapter…")
        choices.append(Choice(title, partial(apart_or_joined, shared, again)))
    return page(IMPORT, lead, lines, *choices)
