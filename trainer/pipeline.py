"""A run from end to end. Each function here reads as its stages, in order."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from rich.console import Console

from curriculum.items.bank import Bank
from curriculum.problems import Problem, Refusal
from curriculum.prompts.measured import Measured, Status
from curriculum.text.language import Text
from trainer.adapting import ADAPTER, EXAM, train_adapter
from trainer.adapting import prepare as prepare
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.console import say
from trainer.evaluation.card import Card
from trainer.evaluation.exam import Exam, unrelated
from trainer.evaluation.stages import judge, summary, untuned_model, write_card, write_sheet
from trainer.export.adapter import Adapter
from trainer.export.stages import (
    MODEL,
    Draft,
    Tuning,
    deliver,
    draft_export,
    draft_of_delivered,
    seal,
)
from trainer.export.trial import fault_of
from trainer.plan import Plan
from trainer.run_folder import RunFolder
from trainer.settings import Settings
from trainer.showcase import new_questions, side_by_side
from trainer.sources import fetch_weights
from trainer.stopwatch import timed
from tutor_app.authoring.rating_card import REPORT_HTML, headline, next_step
from tutor_app.engine.model import Model


def finetune(plan: Plan, description: Path, *, restart: bool, measure: bool) -> Path | None:
    """Returns the GGUF on the host that exports it, and None on the others."""
    run = train_adapter(plan, description, restart=restart)
    return export(plan.settings, run, measure=measure) if run else None


def export(settings: Settings, run: RunFolder, *, measure: bool) -> Path:
    """Export a finished run's adapter again."""
    with run.claimed():
        return _export(run, settings, *finished(run, settings), measure=measure)


def evaluate(settings: Settings, run: RunFolder, outside: Bank | None) -> tuple[Path, int]:
    """Judge a run's model again. Also returns how many of the outside items were left out."""
    with run.claimed():
        _fetch_model(run)
        tuning, exam = finished(run, settings)
        outside = outside and _unseen(outside, exam, tuning)
        draft = draft_of_delivered(run, settings, tuning)
        if outside:
            # They are kept, or the next export would restore a threshold that they have refuted.
            with run.replacing(EXAM) as path:
                (exam := replace(exam, outside=outside.items)).write(path)
            run.publish(EXAM)
        return _conclude(run, settings, tuning, draft, exam), outside.left_out if outside else 0


def show(settings: Settings, run: RunFolder, count: int) -> None:
    with run.claimed():
        model, (tuning, exam) = _fetch_model(run), finished(run, settings)
        with Model(untuned_model(run, tuning)) as untuned, Model(model) as tuned:
            questions = new_questions(exam, settings.training.seed)
            tables = filter(None, (side_by_side(untuned, tuned, item, exam) for item in questions))
            shown = list(islice(tables, count))
    if not shown:
        raise Refusal(f"{run} held no question out. Train again with data.held_out above 0.")
    Console().print(*shown)


def finished(run: RunFolder, settings: Settings) -> tuple[Tuning, Exam]:
    """What a run's training left behind."""
    run.fetch(f"{ADAPTER}/")
    adapter, exam = Adapter.read(run.path / ADAPTER), Exam.read(run.path / EXAM)
    folder = fetch_weights(settings.base)
    base = read_base(folder)
    if not adapter.tokenizer.ids.keys() <= base.tokenizer.ids.keys():
        raise Refusal(f"The adapter in {run} is for another base. Name that one with --base.")
    base = base.with_tokenizer(adapter.tokenizer)
    return Tuning(base, Weights(folder, base), adapter, exam.prompt_format), exam


def _fetch_model(run: RunFolder) -> Path:
    run.fetch(MODEL)
    if not (run.path / MODEL).exists():
        raise Refusal(f"{run} holds no {MODEL}. Make one with `pandu-train export`.")
    return run.path / MODEL


def _export(
    run: RunFolder, settings: Settings, tuning: Tuning, exam: Exam, *, measure: bool
) -> Path:
    items = unrelated(exam.train, settings.output.importance_items, settings.training.seed)
    with timed("export"):
        draft = draft_export(run, settings, tuning, items, exam.notes.own)
    return _conclude(run, settings, tuning, draft, exam if measure else None)


@timed("judging")
def _conclude(
    run: RunFolder, settings: Settings, tuning: Tuning, draft: Draft, exam: Exam | None
) -> Path:
    """Try the draft, judge it if there is an exam, and deliver it with its verdict."""
    if fault := fault_of(draft.model, tuning.base.tokenizer):
        card = Card(measured=Measured(Status.REJECTED), reasons=[fault])
    else:
        card = judge(run, settings, tuning, draft, exam) if exam else Card(measured=Measured())
    status, sha256 = card.measured.status, seal(draft, card.measured)
    if status != Status.UNMEASURED:
        write_card(run, settings, draft, card, sha256)
    rating = write_sheet(run, settings, draft, exam) if exam and status == Status.MEASURED else None
    model = deliver(run, draft, status)
    if status == Status.REJECTED:
        reasons = " ".join(reason.en for reason in card.reasons)
        earlier = "" if draft.is_delivered else ", and any earlier export is kept"
        raise Refusal(f"The model is rejected. {reasons} Its files are in {model.parent}{earlier}.")
    if rating:
        say(f"{summary(card)} The report card is {model.with_name(REPORT_HTML)}")
        say(f"{headline(rating).en} {next_step(rating).en}")
    else:
        say("The model is unmeasured, so it is never sure. `pandu-train evaluate` measures it.")
    return model


def _unseen(outside: Bank, exam: Exam, tuning: Tuning) -> Bank:
    """The outside items that can judge the model. Each of the others is named."""
    unfit = exam.unfit(outside.items, tuning.base.tokenizer)
    kept = Bank([entry for entry in outside.entries if entry.item not in unfit], outside.problems)
    for entry in outside.entries:
        if cause := unfit.get(entry.item):
            kept.problems.append(problem := Problem(entry.place, Text(cause, cause)))
            say(problem.text.en)
    if not kept.entries:
        raise Refusal("No question in --data can judge this model. Give ones that it never saw.")
    return kept
