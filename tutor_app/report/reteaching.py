"""What to go over in class: the commonest mistakes, and the notes that did not sink in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from curriculum.items.chapter import Chapter
from curriculum.items.item import Item
from curriculum.text.class_names import class_name, class_order
from curriculum.text.language import Text
from curriculum.text.numbers import whole
from tutor_app.report.findings import Findings, Marks
from tutor_app.report.school import School
from tutor_app.report.table import CHAPTER, CLASS, QUESTION, Table, table
from tutor_app.store.chapters import full_name

_MOST_MISTAKES, _FEWEST_SHARING = 10, 2
_MOST_NOTES, _FEWEST_WRONG = 5, 3
_NOTE = Text("Materi", "Note to teach")
_WRONG = Text("Siswa yang salah", "Students who erred")


@dataclass(slots=True)
class _Mistake:
    students: set[str] = field(default_factory=set)
    examples: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The items and options that share the feedback, by how many chose them."""


@dataclass(slots=True)
class _Concept:
    """One class's first answers to the questions on one note."""

    marks: Marks = field(default_factory=Marks)
    students: set[str] = field(default_factory=set)
    wrong: set[str] = field(default_factory=set)


def mistakes(school: School, findings: Findings) -> Table:
    note = Text(
        f"Paling banyak {_MOST_MISTAKES}, menurut umpan balik pada pilihan yang salah. Tiap siswa "
        "dihitung sekali.",
        f"At most {_MOST_MISTAKES}, by the feedback on the wrong option. A student counts once.",
    )
    found = defaultdict[tuple[Chapter, str], _Mistake](_Mistake)
    for (id_, chosen), students in findings.mistakes.items():
        item = school.items[id_]
        for option, feedback in _feedback_on(item, chosen):
            mistake = found[Chapter.of(item), feedback]
            mistake.students |= students
            mistake.examples[id_, option] += len(students)
    shared = (pair for pair in found.items() if len(pair[1].students) >= _FEWEST_SHARING)
    ranked = sorted(shared, key=lambda pair: (-len(pair[1].students), pair[0][1]))
    classes, rows = _classes(findings), list[list[object]]()
    for (chapter, feedback), mistake in ranked[:_MOST_MISTAKES]:
        id_, option = max(sorted(mistake.examples), key=mistake.examples.__getitem__)
        item, counts = school.items[id_], Counter(classes[each] for each in mistake.students)
        spread = ", ".join(f"{c} ({counts[c]})" for c in sorted(counts, key=class_order))
        taught = school.notes.get(item.note)
        about = full_name(chapter), taught and taught.title
        rows.append([feedback, len(mistake.students), spread, item.stem, option, *about])
    columns = (
        *(Text("Umpan balik", "Feedback"), _WRONG, Text("Per kelas", "By class")),
        *(QUESTION, Text("Pilihan yang salah", "Wrong option"), CHAPTER, _NOTE),
    )
    return table(Text("Kesalahan terbanyak", "Commonest mistakes"), note, columns, rows)


def _feedback_on(item: Item, chosen: str) -> list[tuple[str, str]]:
    """An answer of several parts has a line for each: the option, after any verdict or number."""
    if not item.kind:
        return [(option, line) for option, line in item.feedback if option == chosen]
    wrong = set(chosen.split("\n")) - set(item.answer.split("\n"))
    options = {part if part in item.options else part.partition(": ")[2] for part in wrong}
    return [(option, line) for option, line in item.feedback if option in options]


def notes_to_teach(school: School, findings: Findings) -> Table:
    pass_mark = findings.options.grading.pass_mark
    note = Text(
        f"Paling banyak {_MOST_NOTES} untuk tiap kelas: {_FEWEST_WRONG} siswa atau lebih salah, "
        f"dan jawaban pertama tanpa petunjuk yang benar di bawah KKTP ({pass_mark}%).",
        f"At most {_MOST_NOTES} for each class: {_FEWEST_WRONG} students or more erred, and under "
        f"the pass mark ({pass_mark}%) of first answers without a hint were right.",
    )
    rows: list[list[object]] = []
    concepts = _concepts(school, findings)
    for grade in sorted(concepts, key=class_order):
        weak = [
            (chapter, title, concept)
            for (chapter, title), concept in concepts[grade].items()
            if len(concept.wrong) >= _FEWEST_WRONG
            and whole(100 * (concept.marks.share or 0)) < pass_mark
        ]
        weak.sort(key=lambda each: (each[2].marks.ease, each[1], each[0]))
        for chapter, title, concept in weak[:_MOST_NOTES]:
            shown = title or Text("(soal tanpa materi)", "(questions with no note)")
            counts = len(concept.wrong), len(concept.students), concept.marks.share
            rows.append([grade, shown, full_name(chapter), *counts])
    columns = (
        *(CLASS, _NOTE, CHAPTER, _WRONG, Text("Penjawab", "Answered by")),
        Text("Benar tanpa petunjuk", "Right without hints"),
    )
    return table(Text("Materi untuk diajarkan lagi", "Notes to teach again"), note, columns, rows)


def _concepts(school: School, findings: Findings) -> dict[str, dict[tuple[Chapter, str], _Concept]]:
    """By class, then by chapter and the note's title."""
    by_note = defaultdict[tuple[Chapter, str], list[dict[str, str | None]]](list)
    for answers in findings.answers.values():
        taught = school.notes.get(answers.item.note)
        by_note[Chapter.of(answers.item), taught.title if taught else ""].append(answers.by_student)
    classes, found = _classes(findings), defaultdict[str, dict[tuple[Chapter, str], _Concept]](dict)
    for key, questions in by_note.items():
        concepts = defaultdict[str, _Concept](_Concept)
        for student, chosen in (pair for by_student in questions for pair in by_student.items()):
            concept = concepts[classes[student]]
            concept.marks.add(chosen is None)
            concept.students.add(student)
            if chosen is not None:
                concept.wrong.add(student)
        for grade, concept in concepts.items():
            found[grade][key] = concept
    return found


def _classes(findings: Findings) -> dict[str, str]:
    return {profile.id: class_name(profile.grade) for profile in findings.results}
