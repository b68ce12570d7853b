"""Notes and bare items in, checked drafts out.

A run works everything out afresh from the bank and the replies in the folder, and asks only for
what is missing. So the same call starts the work, takes in pasted replies, and resumes.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from curriculum.checks.faults import faults
from curriculum.checks.similar import similar_groups
from curriculum.items.bank import Bank
from curriculum.problems import Problem
from curriculum.text.language import Text
from tutor_app.authoring.assistant.drafts import Draft, draft_of
from tutor_app.authoring.assistant.folder import Folder, Waiting
from tutor_app.authoring.assistant.material import Material
from tutor_app.authoring.assistant.orders import Order
from tutor_app.authoring.assistant.protocol import Assistant
from tutor_app.authoring.assistant.reasons import Dropped, Obstacle, Reason
from tutor_app.authoring.assistant.result import gathered
from tutor_app.authoring.assistant.second_solve import SecondSolve
from tutor_app.store.copying import Stage, unstaged

_WRITING = Text("Menulis", "Writing")
_SOLVING = Text("Mengerjakan ulang", "Solving again")


@dataclass(slots=True)
class Outcome:
    waiting: list[Waiting] = field(default_factory=list)
    """While any request waits for its reply, there is no result."""
    is_solving: bool = False
    drafts: list[Draft] = field(default_factory=list)
    dropped: dict[Order, Reason] = field(default_factory=dict)
    passed_over: dict[Order, Obstacle] = field(default_factory=dict)
    result: Bank = field(default_factory=Bank)
    warnings: list[Problem] = field(default_factory=list)

    @contextmanager
    def checking(self, order: Order) -> Iterator[None]:
        try:
            yield
        except Dropped as dropped:
            self.dropped[order] = dropped.reason


def draft(
    material: Material,
    orders: Sequence[Order],
    assistant: Assistant,
    folder: Folder,
    stage: Stage = unstaged,
) -> Outcome:
    outcome = Outcome(passed_over={order: why for order in orders if (why := order.obstacle)})
    sent = [order for order in orders if order not in outcome.passed_over]
    if waiting := folder.ask((order.task for order in sent), assistant, _WRITING, stage):
        return Outcome(waiting)

    drafts = []
    for order in sent:
        with outcome.checking(order):
            drafts.append(draft_of(order, folder.answer(order.task), assistant.name))
    outcome.dropped |= dict.fromkeys(_duplicates(material, drafts), Reason.DUPLICATE)

    solves = [(one, SecondSolve.of(one)) for one in drafts if one.order not in outcome.dropped]
    if waiting := folder.ask((solve.task for _, solve in solves), assistant, _SOLVING, stage):
        return Outcome(waiting, is_solving=True)
    for one, solve in solves:
        with outcome.checking(one.order):
            solve.check(folder.answer(solve.task))
            outcome.drafts.append(one)

    outcome.result = gathered(material, outcome.drafts)
    outcome.warnings = _doubts_on_proposals(outcome.drafts)
    return outcome


def _duplicates(material: Material, drafts: Sequence[Draft]) -> Iterator[Order]:
    """New items only. The teacher's come first, so it is never hers that goes."""
    hers = [entry.item for entry in material.questions]
    new = [one for one in drafts if not one.order.item]
    for _, *later in similar_groups([*hers, *(one.item for one in new)]):
        yield from (new[at - len(hers)].order for at in later if at >= len(hers))


def _doubts_on_proposals(drafts: Sequence[Draft]) -> list[Problem]:
    """A paper's options stay where the teacher put them, so bunched keys can only be named."""
    entries = [one.entry for one in drafts if one.order.lacks_key]
    return faults(Bank(entries), {entry.item.note for entry in entries})
