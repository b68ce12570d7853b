"""A drafted item as a question to solve afresh: no key, no help, its options in another order."""

from dataclasses import dataclass
from random import Random
from typing import Self

from curriculum.items.item import Item
from curriculum.items.marking import is_right
from curriculum.items.shuffle import may_shuffle
from tutor_app.authoring.assistant.drafts import Draft, option_named
from tutor_app.authoring.assistant.reasons import Dropped, Reason
from tutor_app.authoring.assistant.replies import Answer, Solved
from tutor_app.authoring.assistant.tasks import SOLVE, Task


@dataclass(frozen=True, slots=True)
class SecondSolve:
    item: Item
    task: Task

    @classmethod
    def of(cls, draft: Draft) -> Self:
        drafted = draft.item
        item = Item(
            stem=drafted.stem, options=drafted.options, key=drafted.key, accept=drafted.accept
        )
        if may_shuffle(item):
            item = item.reordered(_all_moved(len(item.options), Random(item.question)))
        data = {"soal": item.question}
        if not isinstance(item.key, int):
            data["cara"] = item.answer_key.HOW_TO_ANSWER.id
        return cls(item, Task(SOLVE, data, draft.order.task.note))

    def check(self, answer: Answer | None) -> None:
        """Raises `Dropped`."""
        if not isinstance(answer, Solved):
            raise Dropped(Reason.UNCHECKED)
        item, typed = self.item, answer.response
        response = option_named(typed, item.options) if isinstance(item.key, int) else typed
        if response is None or not is_right(item, response):
            raise Dropped(Reason.DISPUTED)


def _all_moved(count: int, random: Random) -> list[int]:
    """So a model that gives the same letter both times, whatever the reason, is caught."""
    while True:
        order = random.sample(range(count), count)
        if all(old != new for new, old in enumerate(order)):
            return order
