"""What `pandu ask` says: Tanya's path, with nobody there to ask back."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Refusal
from curriculum.prompts.format_2 import passage
from curriculum.text.language import Text
from tutor_app.library.index import Library
from tutor_app.session.preferences import load_preferences
from tutor_app.store.models import ModelProcess
from tutor_app.store.packs import installed_supply
from tutor_app.tutoring import care
from tutor_app.tutoring.advice import Hint, Query, Source, final_advice, study_prompt
from tutor_app.tutoring.guessing import Guess
from tutor_app.tutoring.sums import Sum
from tutor_app.tutoring.tanya import Sources, look_up
from tutor_app.ui import wording
from tutor_app.ui.student import conversation_wording

_NO_MODEL = Text(
    "Tidak ada kunci atau materi untuk soal ini, dan tidak ada model. Pakai --model tutor.gguf.",
    "No pack has a key or a note for this, and there is no model. Add --model tutor.gguf.",
)
_SEVERAL = Text(
    "Beberapa soal di paket cocok dengan soal ini. Ketik juga pilihannya, atau buka pandu.",
    "Several pack questions match this one. Type its options too, or open pandu to choose.",
)
_MATCHED = Text("Soal di paket", "The pack's question")


@dataclass(frozen=True, slots=True)
class SingleAnswer:
    hint: Hint | None
    """None where neither a pack nor the model answers."""
    item: Item | None = None
    exact: bool = True
    guess: Guess | None = None
    notes: tuple[Note, ...] = ()
    sum: Sum | None = None
    care: str | None = None

    def record(self) -> dict[str, object]:
        item, guess = self.item, self.guess
        sure = guess.text if guess and guess.sure else None
        return {
            "hint": self.hint and self.hint.text,
            "answer": item.correct_answer if item else sure,
            "guess": guess and guess.text,
            "source": "pack" if item else self.hint and "model",
            "confidence": guess and guess.confidence,
            "hint_source": self.hint and self.hint.source,
            "question": item and item.question,
            "notes": [{"id": n.id, "title": n.title, "text": n.text} for n in self.notes],
            "math": self.sum
            and {
                "hint": str(self.sum.hint),
                "steps": list(map(str, self.sum.steps)),
                "answer": self.sum.answer,
            },
            "care": self.care,
        }

    def readable(self) -> str:
        cards = [wording.Card(care.TITLE, self.care)] if self.care else []
        if self.sum:
            cards += conversation_wording.sum_cards(self.sum, asking=False)
            cards.append(conversation_wording.steps_card(self.sum))
        elif self.notes and not self.item:
            cards.append(wording.note_card(self.notes[0], with_example=True))
        answers, last = self._answers(self.hint) if self.hint else ([], "")
        texts = (
            f"{c.title}:\n{c.text}\n{c.footnote and f'({c.footnote})'}" for c in cards + answers
        )
        return "\n\n".join([*map(str.strip, texts), str(last)]).strip()

    def _answers(self, hint: Hint) -> tuple[list[wording.Card], Text | str]:
        item, guess, cards = self.item, self.guess, [wording.hint_card(hint)]
        if item:
            matched = [] if self.exact else [wording.Card(_MATCHED, item.question)]
            return [*matched, *cards, wording.key_card(item)], wording.caution(item)
        if guess and (guess.sure or load_preferences().guesses):
            return [*cards, wording.guess_card(guess)], ""
        return cards, "" if self.sum else wording.NOT_SURE if guess else wording.NO_ANSWER


def answer_once(text: str, model: Path | None, *, use_packs: bool) -> SingleAnswer:
    sources = _in_packs(text) if use_packs else look_up(None, text)
    concern, findings = sources.concern, sources.findings
    reply = concern and care.care_reply(concern, load_preferences().contact)
    answer = SingleAnswer(None, notes=sources.notes, sum=sources.sum, care=reply)
    model = None if concern else model
    note = passage(next(iter(sources.notes), None))
    if match := findings.only:
        item = match.item
        hint = Hint(item.hint, Source.PACK) if item.hint else study_prompt()
        if model and not (item.hint or item.kind):
            hint, _ = _consult(model, Query.about(item, note=note))
        return replace(answer, hint=hint, item=item, exact=match.exact)
    if model:
        hint, guess = _consult(model, Query(findings.stem, findings.options, note=note))
        return replace(answer, hint=hint, guess=guess)
    if not (concern or sources.sum or sources.notes):
        raise Refusal(_SEVERAL if findings.matches else _NO_MODEL)
    return answer


def _in_packs(text: str) -> Sources:
    with closing(Library(installed_supply())) as library:
        return look_up(library, text)


def _consult(model: Path, query: Query) -> tuple[Hint, Guess | None]:
    with ModelProcess(model) as engine:
        return final_advice(engine, query)
