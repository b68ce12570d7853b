"""The report as tables, in the reader's language. The page and the sheets show the same ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from curriculum.items.chapter import Chapter
from curriculum.packs.manifest import Kind
from curriculum.text.class_names import class_name, class_order
from curriculum.text.language import Text
from curriculum.text.numbers import percent
from curriculum.text.terminal import printable
from tutor_app.progress.flags import COMPLAINTS, Part
from tutor_app.progress.history import MASTERY
from tutor_app.progress.profiles import Profile
from tutor_app.report.findings import (
    FEWEST_TO_DOUBT,
    FEWEST_TRIES,
    RECENT,
    STUCK_BELOW,
    Answers,
    ChapterResult,
    Findings,
    Marks,
)
from tutor_app.report.mark_tables import not_begun, sheet_tables, tries
from tutor_app.report.marks import NOT_BEGUN
from tutor_app.report.reteaching import mistakes, notes_to_teach
from tutor_app.report.school import School
from tutor_app.report.table import CHAPTER, CLASS, QUESTION, STATE, STUDENT, Table, table
from tutor_app.store.chapters import full_name, natural_order

MASTERED, STUCK = Text("dikuasai", "mastered"), Text("macet", "stuck")
PRACTISING = Text("berlatih", "practising")
_HARDEST = 15

_ALONE = Text("Benar tanpa petunjuk", "Right without hints")
_HELPED = Text("Benar setelah petunjuk", "Right after hints")
_ALONE_TRIES = Text("Jawaban tanpa petunjuk", "Tries without hints")
_HELPED_TRIES = Text("Jawaban setelah petunjuk", "Tries after hints")
_LEARNT = Text("Sudah bisa", "Learnt")
_ITEM_COLUMNS = (
    QUESTION,
    CHAPTER,
    Text("Kunci", "Key"),
    Text("Penjawab", "Answered by"),
    _ALONE,
    Text("Jawaban salah terbanyak", "Commonest wrong answer"),
    Text("Pemilihnya", "Chosen by"),
    Text("Id", "Id"),
)


def tables_of(school: School, findings: Findings) -> dict[str, Table]:
    """The first release's come first, so that each keeps its place in a workbook."""
    sheets, notes = sheet_tables(findings), _notes(school, findings)
    if findings.options.marks_only:
        return {**sheets, "tries": tries(findings), "laptops": _laptops(school), "notes": notes}
    return {
        "stuck": _stuck(findings),
        "chapters": _chapters(findings),
        "mastery": _mastery(findings),
        "hints": _hints(findings),
        "keys": _keys(findings),
        "hardest": _hardest(findings),
        "flags": _flags(school, findings),
        "laptops": _laptops(school),
        "notes": notes,
        "not_begun": not_begun(findings),
        "reteach": notes_to_teach(school, findings),
        "mistakes": mistakes(school, findings),
        "tries": tries(findings),
        **sheets,
    }


def state_of(result: ChapterResult) -> Text:
    return MASTERED if result.mastered else STUCK if result.stuck else PRACTISING


def class_of(profile: Profile) -> str:
    """7b and VII-B are one class."""
    return printable(class_name(profile.grade))


def _results(findings: Findings) -> list[tuple[Profile, Chapter, ChapterResult]]:
    order = cache(natural_order)
    return [
        (profile, chapter, findings.results[profile][chapter])
        for profile in sorted(findings.results, key=lambda profile: class_order(profile.grade))
        for chapter in sorted(findings.results[profile], key=order)
    ]


def _by_chapter(findings: Findings) -> dict[Chapter, list[ChapterResult]]:
    found = defaultdict(list)
    for results in findings.results.values():
        for chapter, result in results.items():
            found[chapter].append(result)
    return {chapter: found[chapter] for chapter in sorted(found, key=natural_order)}


def _stuck(findings: Findings) -> Table:
    note = Text(
        f"Bab belum dikuasai, dan kurang dari {percent(STUCK_BELOW)} dari "
        f"{FEWEST_TRIES}–{RECENT} soal terakhir benar pada percobaan pertama.",
        f"The chapter is not mastered, and under {percent(STUCK_BELOW)} of the last "
        f"{FEWEST_TRIES}–{RECENT} questions were right at the first try.",
    )
    recent = Text("Benar belakangan ini", "Right lately"), Text("Soal terakhir", "Last questions")
    rows: list[list[object]] = [
        [profile.name, profile.grade, full_name(chapter), s.recent.share, s.recent.total]
        for profile, chapter, s in _results(findings)
        if s.stuck
    ]
    title = Text("Siswa yang macet", "Students who are stuck")
    return table(title, note, (STUDENT, CLASS, CHAPTER, *recent), rows)


def _chapters(findings: Findings) -> Table:
    note = Text(
        f"Jumlah siswa. Bab dikuasai jika kuis terakhir, 10 soal tanpa petunjuk, paling sedikit "
        f"{percent(MASTERY)} benar.",
        f"Numbers of students. A chapter is mastered if at least {percent(MASTERY)} of the "
        "latest quiz, ten questions with no hints, was right.",
    )
    states = MASTERED, PRACTISING, STUCK
    counts = {c: Counter(map(state_of, found)) for c, found in _by_chapter(findings).items()}
    rows: list[list[object]] = [[full_name(c), *(n[s] for s in states)] for c, n in counts.items()]
    columns = [CHAPTER, *(Text(s.id.capitalize(), s.en.capitalize()) for s in states)]
    return table(Text("Penguasaan per bab", "Mastery by chapter"), note, columns, rows)


def _mastery(findings: Findings) -> Table:
    note = Text(
        "Sudah bisa: bagian bab yang terakhir dijawab benar; dengan petunjuk dihitung separuh.",
        "Learnt: the share of the chapter that was right last time. With a hint, it counts half.",
    )
    columns = (STUDENT, CLASS, CHAPTER, STATE, _LEARNT, Text("Nilai kuis", "Quiz score"))
    rows: list[list[object]] = [
        [
            *(profile.name, profile.grade, full_name(chapter), state_of(s), float(s.practised)),
            s.quiz and s.quiz.right / s.quiz.size,
            *(s.alone.share, s.alone.total, s.helped.share, s.helped.total),
        ]
        for profile, chapter, s in _results(findings)
    ]
    idle = (profile for profile, results in findings.results.items() if not results)
    rows += ([p.name, p.grade, None, NOT_BEGUN, *[None] * 6] for p in idle)
    title = Text("Penguasaan per siswa", "Mastery by student")
    return table(title, note, (*columns, _ALONE, _ALONE_TRIES, _HELPED, _HELPED_TRIES), rows)


def _hints(findings: Findings) -> Table:
    note = Text(
        "Petunjuk biasanya muncul setelah jawaban salah, jadi angka kedua menunjukkan seberapa "
        "sering siswa tertolong, bukan bukti pengaruh petunjuk.",
        "A hint mostly follows a wrong answer, so the second figure shows how often students "
        "recovered. It does not prove that the hint did it.",
    )
    rows: list[list[object]] = []
    for chapter, results in _by_chapter(findings).items():
        alone, helped = _sum(s.alone for s in results), _sum(s.helped for s in results)
        rows.append([full_name(chapter), alone.share, alone.total, helped.share, helped.total])
    title = Text("Dengan dan tanpa petunjuk", "With and without hints")
    return table(title, note, (CHAPTER, _ALONE, _ALONE_TRIES, _HELPED, _HELPED_TRIES), rows)


def _sum(marks: Iterable[Marks]) -> Marks:
    return Marks(*map(sum, zip(*((m.right, m.total) for m in marks), strict=True)))


def _item_row(answers: Answers) -> list[object]:
    item, marks = answers.item, answers.marks
    chapter = full_name(Chapter.of(item))
    mistake, count = answers.favourite_mistake() or ("", 0)
    return [item.stem, chapter, item.answer, marks.total, marks.share, mistake, count, item.id]


def _keys(findings: Findings) -> Table:
    note = Text(
        f"Dari {FEWEST_TO_DOUBT} siswa atau lebih, sebagian besar, termasuk yang biasanya benar, "
        "memilih satu jawaban lain. Periksa kuncinya. Jika diperbaiki, jawaban lama dinilai ulang.",
        f"Of {FEWEST_TO_DOUBT} students or more, most chose one other answer, the stronger ones "
        "too. Check the key. If it is corrected, old answers are marked again.",
    )
    rows = map(_item_row, findings.doubtful_keys())
    return table(Text("Kunci yang meragukan", "Keys that look wrong"), note, _ITEM_COLUMNS, rows)


def _hardest(findings: Findings) -> Table:
    note = Text(
        f"Paling banyak {_HARDEST} soal, menurut jawaban pertama tiap siswa tanpa petunjuk.",
        f"At most {_HARDEST}, by each student's first answer without a hint.",
    )
    rows = map(_item_row, findings.hardest()[:_HARDEST])
    return table(Text("Soal tersulit", "Hardest questions"), note, _ITEM_COLUMNS, rows)


def _flags(school: School, findings: Findings) -> Table:
    rows: list[list[object]] = []
    complaints = {(str(part), str(fault)): text for (part, fault), text in COMPLAINTS.items()}
    ranked = sorted(
        findings.flags.items(), key=lambda f: (not f[1].is_current, -len(f[1].students))
    )
    for (item_id, part, fault), flags in ranked:
        absent = f"Id {item_id}" if item_id else Text("(soal siswa sendiri)", "(a student's own)")
        if part == Part.NOTE and not (item_id or flags.questions):
            absent = Text("(materi)", "(a note)")
        item = school.items.get(item_id or "")
        rows.append(
            [
                item.stem if item else "\n\n".join([str(absent), *flags.questions]),
                complaints.get((part, fault), f"{part}: {fault}"),
                "\n".join(flags.hints),
                ", ".join(sorted(f"{p.name} ({p.grade})" for p in flags.students)),
                "" if flags.is_current else Text("sudah diubah", "changed since"),
            ]
        )
    columns = Text("Laporan", "Complaint"), Text("Petunjuk", "Hint"), Text("Pelapor", "From")
    note = Text("Dikirim dengan tombol Lapor guru.", "Sent with the key Tell teacher.")
    title = Text("Laporan dari siswa", "Flagged by students")
    return table(title, note, (QUESTION, *columns, STATE), rows)


def _laptops(school: School) -> Table:
    note = Text(
        "Satu putaran dimulai setiap kali guru menjalankan pandu usb write. Tanggal berasal dari "
        "jam laptop, yang bisa keliru.",
        "A round begins each time the teacher runs pandu usb write. A date is from the laptop's "
        "clock, which may be wrong.",
    )
    latest = max((card.round for card in school.cards), default=0)
    rows: list[list[object]] = []
    for card in sorted(school.cards, key=lambda card: (card.round, card.label)):
        state = Text("sudah melapor", "has reported")
        if missed := latest - card.round:
            state = Text(f"! absen {missed} putaran", f"! rounds missed: {missed}")
        behind = (r for r in school.releases if card.holds.get(r.series, 0) < r.version)
        lacking = ", ".join(str(r.text) for r in behind if r.kind is not Kind.WEEK)
        rows.append([card.label, state, card.date, lacking])
    columns = STATE, Text("Sinkron terakhir", "Last sync"), Text("Belum punya", "Lacks")
    return table(Text("Laptop", "Laptops"), note, (Text("Laptop", "Laptop"), *columns), rows)


def _notes(school: School, findings: Findings) -> Table:
    rows: list[list[object]] = [[problem] for problem in school.problems]
    if count := findings.unplaced:
        text = Text(
            f"{count} jawaban berasal dari soal yang sudah dihapus, atau yang paketnya tidak ada "
            "di flashdisk maupun komputer ini. Jawaban itu tetap tersimpan.",
            f"Answers to questions that were removed, or whose pack is on neither the drive nor "
            f"this computer: {count}. They are still kept.",
        )
        rows.append([text])
    rows += ([text] for text in _left_out(findings))
    note = Text("Yang tidak ikut dihitung.", "What could not be counted.")
    return table(Text("Catatan", "Notes"), note, [Text("Catatan", "Note")], rows)


def _left_out(findings: Findings) -> Iterator[str | Text]:
    if limits := findings.options.limits:
        yield limits
    if count := findings.outside:
        yield Text(
            f"{count} jawaban bertanggal di luar periode, menurut jam laptop. Tugas tetap dihitung "
            "utuh jika tenggatnya di dalam periode.",
            f"Answers that the laptops' clocks date outside the period: {count}. An assignment "
            "that is due in the period still counts whole.",
        )
    if count := findings.misdated.total():
        names = ", ".join(f"{p.name} ({class_of(p)})" for p in findings.misdated)
        yield Text(
            f"{count} jawaban tetap dihitung karena jam laptopnya pasti salah, sehingga periodenya "
            f"tidak diketahui: {names}.",
            f"Answers that are counted because their laptop's clock was certainly wrong, so that "
            f"their period is unknown: {count}, from {names}.",
        )
