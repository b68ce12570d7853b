"""The starter bank as earlier releases had it, for the runs that they began.

The starter decides a run's rows even when it is not trained on, through the trimmed vocabulary and
the notes. docs/starter.md says how to add an edition.
"""

import io
from contextlib import redirect_stderr, suppress
from pathlib import Path

import numpy as np

from curriculum.problems import Refusal
from curriculum.starter.shipped import earlier_edition
from trainer.base.description import read_base
from trainer.console import say
from trainer.plan import Plan, make_plan
from trainer.preflight import teachable_bank
from trainer.run_folder import RunFolder
from trainer.training.checkpoints import Checkpoints
from trainer.training.mesh import find_devices, from_lead, is_lead

_FOLDER = Path(__file__).parent


def as_begun(plan: Plan, run: RunFolder, description: Path) -> Plan:
    """The plan with whichever edition gives the rows of the run's checkpoints, or else as it is."""
    if _fits(plan, run):
        return plan
    for archive in sorted(_FOLDER.glob("*.zip")):
        if (earlier := _with_edition(plan, archive, description)) and _fits(earlier, run):
            say("An earlier release began this run, so it goes on with that one's starter bank:")
            say(earlier.describe())
            return earlier
    return plan


def _fits(plan: Plan, run: RunFolder) -> bool:
    differs = is_lead() and Checkpoints(run, plan.identity).are_of_other_data()
    return not from_lead(np.array(differs))


def _with_edition(plan: Plan, archive: Path, description: Path) -> Plan | None:
    """In silence, since the faults of the user's files have been named once already."""
    settings = plan.settings
    with earlier_edition(archive), redirect_stderr(io.StringIO()), suppress(Refusal):
        bank = teachable_bank(settings.data.files, settings.data.families)
        return make_plan(settings, bank, read_base(description), find_devices(settings.devices))
    return None
