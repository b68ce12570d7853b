"""What Pandu has for a student's own question, before any model is asked."""

from dataclasses import dataclass

from curriculum.items.note import Note
from curriculum.items.options import join_question
from curriculum.problems import Refusal
from curriculum.prompts.formats import Request
from curriculum.text.language import Text
from tutor_app.library.index import Library
from tutor_app.library.note_search import find_notes
from tutor_app.library.search import Findings, search
from tutor_app.tutoring.distress import Concern, concern_in
from tutor_app.tutoring.sums import Sum, read_sum

LONGEST_QUESTION = 20_000
_TOO_LONG = Text(
    "Tulisan ini terlalu panjang. Tanyakan satu soal saja.",
    "This is too long. Ask one question at a time.",
)


@dataclass(frozen=True, slots=True)
class Sources:
    """In the order in which they are used."""

    concern: Concern | None
    findings: Findings
    sum: Sum | None = None
    notes: tuple[Note, ...] = ()


def look_up(library: Library | None, text: str, grade: str = "") -> Sources:
    """Without a library, the question is only read, and checked for a child in trouble."""
    if len(text) > LONGEST_QUESTION and library is not None:
        raise Refusal(_TOO_LONG)
    findings = search(library, text)
    # A pack's own question may well be about bullying.
    concern = None if findings.only and findings.only.exact else concern_in(text)
    if concern is Concern.CLEAR:
        return Sources(concern, Findings("", ()))
    if library is None:
        return Sources(concern, findings)
    notes = find_notes(library, findings.stem, findings.options, grade)
    return Sources(concern, findings, None if findings.only else read_sum(findings.stem), notes)


def typed_so_far(text: str) -> Request:
    """A question that is being typed, as the model will get it, less a word that may yet grow."""
    if not text.strip() or len(text) > LONGEST_QUESTION:
        return Request("")
    findings = search(None, text if text[-1].isspace() else text.removesuffix(text.split()[-1]))
    return Request(join_question(findings.stem, findings.options), unfinished=True)
