"""What to ask for: questions on each note, and what each of the teacher's own items lacks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from curriculum.checks.pictures import needs_picture
from curriculum.items.bank import Keyless
from curriculum.items.item import Item
from curriculum.items.note import Note
from curriculum.problems import Place
from curriculum.starter import current_starter
from tutor_app.authoring.assistant.material import Material
from tutor_app.authoring.assistant.protocol import LONGEST_REQUEST
from tutor_app.authoring.assistant.reasons import Obstacle
from tutor_app.authoring.assistant.tasks import COMPLETE, WRITE, Task, request_text
from tutor_app.library.index import Library
from tutor_app.library.note_search import find_notes
from tutor_app.store.packs import Supply

PER_NOTE = 2


@dataclass(frozen=True, slots=True, eq=False)
class Order:
    task: Task
    place: Place
    item: Item | None = None
    """The teacher's own, if that is what is to be completed."""
    lacks_key: bool = False
    """The item's key is then only a placeholder."""

    @property
    def obstacle(self) -> Obstacle | None:
        """Why it is not sent."""
        if self.item and self.item.kind:
            return Obstacle.KIND
        if self.item and needs_picture(self.item):
            return Obstacle.PICTURE
        return Obstacle.LENGTH if len(request_text([self.task])) > LONGEST_REQUEST else None


def orders_for(material: Material, per_note: int, *, propose_keys: bool) -> list[Order]:
    nearest = _NearestNote([note for note in material.notes if not note.unreviewed])
    orders = []
    for entry in material.questions:
        item, lacks_key = entry.item, isinstance(entry, Keyless)
        if propose_keys if lacks_key else _lacks_help(item):
            data = {"soal": item.question} | ({} if lacks_key else {"kunci": item.correct_answer})
            orders.append(Order(Task(COMPLETE, data, nearest(item)), entry.place, item, lacks_key))
    for source in material.note_entries:
        for number in range(0 if source.note.unreviewed else per_note):
            orders.append(Order(Task(WRITE, {"soal_ke": number + 1}, source.note), source.place))
    return orders


def _lacks_help(item: Item) -> bool:
    """An item that already waits for review is not drafted over."""
    has_feedback = item.feedback or not isinstance(item.key, int)
    return not (item.unreviewed or (item.hint and item.explanation and has_feedback))


class _NearestNote:
    """The teacher's notes come before the starter's, which take seconds to index."""

    def __init__(self, own: list[Note]) -> None:
        shelves: list[Callable[[], list[Note]]] = [lambda: own, lambda: current_starter().notes]
        self._by_id = [cache(partial(_by_id, shelf)) for shelf in shelves]
        self._libraries = [cache(partial(Library, Supply(tuple, notes=s))) for s in shelves]

    def __call__(self, item: Item) -> Note | None:
        if item.note:
            return next(filter(None, (notes().get(item.note) for notes in self._by_id)), None)
        for library in self._libraries:
            if found := find_notes(library(), item.stem, item.options, item.grade):
                return found[0]
        return None


def _by_id(shelf: Callable[[], list[Note]]) -> dict[str, Note]:
    return {note.id: note for note in shelf()}
