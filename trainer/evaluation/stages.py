"""Judging a draft: first the cheap checks that can reject it, then the questions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import isfinite
from pathlib import Path
from random import Random

from curriculum.items.item import Item
from curriculum.items.shuffle import shuffled
from curriculum.problems import UnusableFile
from curriculum.prompts.measured import Measured, Status
from curriculum.text.language import Text
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.console import say
from trainer.evaluation.card import Card, Fidelity
from trainer.evaluation.exam import Exam, is_readable, unrelated
from trainer.evaluation.hints import draw_hints
from trainer.evaluation.losses import bits_per_byte, compare, losses_of
from trainer.evaluation.page import page_of
from trainer.evaluation.papers import HELD_OUT, OUTSIDE, TRAINED, examine
from trainer.evaluation.verdict import (
    strays_from_training,
    strays_from_unquantized,
    worse_than_base,
)
from trainer.export.gguf_file import write_gguf
from trainer.export.stages import MODEL, Draft, Tuning
from trainer.export.trial import NOT_FINITE
from trainer.run_folder import RunFolder
from trainer.settings import Settings
from trainer.training.metrics import METRICS_FILE, read_metrics
from tutor_app.authoring.hint_sheet import Sheet
from tutor_app.authoring.rating_card import REPORT_HTML, REPORT_JSON
from tutor_app.engine.model import Model
from tutor_app.store.rating import Rating, rating_of, save_rating


def judge(run: RunFolder, settings: Settings, tuning: Tuning, draft: Draft, exam: Exam) -> Card:
    """`draft` has passed its trial."""
    say("Comparing the export with the trained weights and with the untuned base.")
    papers = _papers(exam, settings, tuning)
    items = papers.get(HELD_OUT, papers[TRAINED])[: settings.report.sample]
    with Model(draft.model) as tuned:
        with Model(draft.exact) as exact:
            unquantized, [(exported, agreement)] = compare(exact, [tuned], items, exam.notes.own)
            stray = _against_training(exact, exam, settings)
        if not isfinite(agreement.divergence):
            return Card(measured=Measured(Status.REJECTED), reasons=[NOT_FINITE])
        if draft.exact != draft.model:
            draft.exact.unlink()  # The untuned base takes its room on the disk.
        with Model(untuned_model(run, tuning)) as base:
            untuned = losses_of(base, items, exam.notes.own)
            fidelity = Fidelity(
                items=len(items),
                held_out=HELD_OUT in papers,
                exported=bits_per_byte(exported),
                unquantized=bits_per_byte(unquantized),
                base=bits_per_byte(untuned),
                agreement=agreement,
                checked_against_training=exam.watched_loss is not None,
            )
            faults = stray, strays_from_unquantized(agreement), worse_than_base(exported, untuned)
            if reasons := [fault for fault in faults if fault]:
                return Card(measured=Measured(Status.REJECTED), reasons=reasons, fidelity=fidelity)
            return replace(examine(tuned, base, papers, exam, settings.report), fidelity=fidelity)


def write_sheet(run: RunFolder, settings: Settings, draft: Draft, exam: Exam) -> Rating:
    """Draw the hints to rate from the sealed file, which says how it is to be asked."""
    say(f"Drawing {settings.report.hints} hint(s) to be rated.")
    with Model(draft.model) as model:
        lines = draw_hints(model, exam, settings.report.hints, settings.training.seed)
    sheet, earlier = Sheet(draft.model, lines), run.path / MODEL
    with suppress(UnusableFile):
        sheet.inherit(Sheet.beside(earlier))
    if draft.is_delivered:
        save_rating(Rating(overruled=rating_of(earlier).overruled), draft.model)
    sheet.save()
    return rating_of(draft.model)


def write_card(run: RunFolder, settings: Settings, draft: Draft, card: Card, sha256: str) -> None:
    run.fetch(METRICS_FILE)
    records = read_metrics(run.path / METRICS_FILE)
    card = replace(
        card,
        base=Path(settings.base).name,
        quantization=draft.quantization,
        size=draft.model.stat().st_size,
        sha256=sha256,
        curves={
            name: [(record["step"], record[name]) for record in records if name in record]
            for name in ("loss", "held_out_loss")
        },
    )
    (draft.folder / REPORT_JSON).write_text(card.to_json(), encoding="utf-8")
    (draft.folder / REPORT_HTML).write_text(page_of(card), encoding="utf-8", errors="replace")


def summary(card: Card) -> str:
    """One line for the terminal."""
    lines = [
        f"{paper.tuned.accuracy.right.count} of {paper.tuned.accuracy.right.total} "
        f"{name.replace('_', '-')} (chance {paper.tuned.accuracy.chance:.0%})"
        for name, paper in card.papers.items()
    ]
    threshold = card.measured.threshold
    sure = "never sure" if threshold is None else f"sure from a confidence of {threshold:.0%}"
    return f"Right: {', '.join(lines)}. The model is {sure}."


def _papers(exam: Exam, settings: Settings, tuning: Tuning) -> dict[str, list[Item]]:
    """Each in a random order, so that its first items are a fair sample of it."""
    count, seed = settings.report.items, settings.training.seed

    def drawn(items: Sequence[Item], size: int) -> list[Item]:
        return unrelated([i for i in items if is_readable(i, tuning.base.tokenizer)], size, seed)

    # Only reserved items can vouch for a threshold, so they are the last to be left out.
    reserved = drawn(exam.reserved, count)
    held_out = [*reserved, *drawn(exam.watched, count - len(reserved))]
    random = Random(seed)
    trained = drawn(exam.train, min(count, settings.report.sample))
    papers = {
        HELD_OUT: random.sample(held_out, len(held_out)),
        TRAINED: [shuffled(item, random) for item in trained],
        OUTSIDE: drawn(exam.outside, count),
    }
    return {name: items for name, items in papers.items() if items}


def untuned_model(run: RunFolder, tuning: Tuning) -> Path:
    """With its whole vocabulary, so that what trimming costs counts against the export."""
    base, path = read_base(tuning.weights.folder), run.scratch("untuned.gguf")
    write_gguf(
        path,
        base,
        Weights(tuning.weights.folder, base),
        kind="Q8_0",
        prompt_format=tuning.prompt_format,
    )
    return path


def _against_training(exact: Model, exam: Exam, settings: Settings) -> Text | None:
    if exam.watched_loss is None:
        return None
    # Variants and all, as training counted them.
    size = min(max(settings.report.sample, 2), len(exam.watched))
    sample = Random(settings.training.seed).sample(exam.watched, size)
    losses = losses_of(exact, sample, exam.notes.own)
    qlora = bool(settings.lora.quantize_base)
    return strays_from_training(losses, len(exam.watched), exam.watched_loss, qlora=qlora)
