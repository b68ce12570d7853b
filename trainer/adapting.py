"""A run's first half, which needs no llama.cpp: from a bank to a trained adapter."""

from contextlib import ExitStack
from pathlib import Path

from curriculum.items.bank import Bank
from curriculum.problems import Refusal
from trainer.base.description import read_base
from trainer.base.weights import Weights
from trainer.console import gibibytes, say
from trainer.editions import as_begun
from trainer.evaluation.exam import Exam
from trainer.export.adapter import Adapter, pairs_of
from trainer.plan import Plan, make_plan
from trainer.run_folder import SETTINGS_FILE, RunFolder
from trainer.settings import Settings
from trainer.sources import download_bytes, fetch_weights
from trainer.stopwatch import timed
from trainer.training.checkpoints import resuming
from trainer.training.mesh import find_devices, is_lead, part_from_other_hosts
from trainer.training.model import blueprint_of
from trainer.training.session import train
from trainer.training.state import Progress
from tutor_app.store.copying import free_space

ADAPTER = "adapter"
EXAM = f"{ADAPTER}/exam.json"
"""In the adapter's folder, so that the two are always of the same training."""


@timed("planning")
def prepare(settings: Settings, bank: Bank, description: Path, *, resumes: bool = True) -> Plan:
    devices = find_devices(settings.devices)
    settings = resuming(settings) if resumes else settings
    plan = make_plan(settings, bank, read_base(description), devices)
    for line in (*(problem.text.en for problem in plan.too_long), *plan.dataset.warnings):
        say(line)
    return plan


def train_adapter(plan: Plan, description: Path, *, restart: bool) -> RunFolder | None:
    """Returns the finished run on the host that holds it, and None on the others."""
    settings, run = plan.settings, RunFolder(plan.settings.output.folder)
    with ExitStack() as stack:
        if is_lead():
            stack.enter_context(run.claimed())
        plan = plan if restart else as_begun(plan, run, description)
        _check_disk(plan, run, description)
        with timed("download"):
            weights = Weights(fetch_weights(settings.base), plan.base)
        stack.enter_context(timed("training"))
        trained = train(plan, weights, run, restart=restart)
        part_from_other_hosts()
        if not is_lead():
            return None
        lora = settings.lora
        pairs = pairs_of(trained.adapter, blueprint_of(plan.base, settings), lora)
        with run.replacing(ADAPTER) as folder:
            Adapter(pairs, lora.rank, lora.alpha, plan.base.tokenizer, weights.digest).write(folder)
            _exam_of(plan, trained.progress).write(folder / Path(EXAM).name)
        with run.replacing(SETTINGS_FILE) as path:
            path.write_text(settings.to_toml(), encoding="utf-8")
        run.publish(ADAPTER, SETTINGS_FILE)
    return run


def _exam_of(plan: Plan, progress: Progress) -> Exam:
    split = plan.dataset.split
    return Exam(
        train=split.train,
        watched=split.watched,
        reserved=split.reserved,
        watched_loss=progress.best_loss if progress.best_step else None,
        prompt_format=plan.settings.data.prompt_format,
        notes=plan.dataset.notes,
    )


def _check_disk(plan: Plan, run: RunFolder, description: Path) -> None:
    """The hub's cache and the run's folder may be on one disk, or on two."""
    needs = {description: download_bytes(plan.settings.base)}
    if is_lead():
        is_one_disk = run.path.stat().st_dev == description.stat().st_dev
        needs[run.path] = plan.disk_bytes + (needs.pop(description) if is_one_disk else 0)
    for folder, needed in needs.items():
        if (free := free_space(folder)) is not None and needed > free:
            raise Refusal(
                f"The run needs {gibibytes(needed)} on the disk of {folder}, which has "
                f"{gibibytes(free)} free. Free some space, or use a larger disk."
            )
