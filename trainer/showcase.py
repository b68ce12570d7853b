"""The untuned and the tuned model's replies to the same new questions, side by side."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from rich.markup import escape
from rich.table import Table

from curriculum.items.item import Item
from curriculum.prompts.format_2 import passage
from curriculum.prompts.formats import Request
from curriculum.starter import starter_bank
from curriculum.starter.generators.notation import numbers_in
from curriculum.starter.generators.skill import read_skills, skill_files, skill_items
from curriculum.text.terminal import printable
from trainer.evaluation.exam import Exam, is_readable, unrelated
from tutor_app.engine.model import Model

_FRESH_VARIANTS = 24
_REPLY_TOKENS = 90


def new_questions(exam: Exam, seed: int) -> Iterator[Item]:
    """Held-out ones, and then the trained generators' with other numbers, a family at a time."""
    held_out = [*exam.reserved, *exam.watched]
    yield from unrelated(held_out, len(held_out), seed)
    families = {item.family for item in exam.train}
    # Tanya would answer one of the starter's own variants from the pack, and not by the model.
    stored = (item for item in starter_bank().items if item.family in families)
    seen = {frozenset(numbers_in(item.stem)) for item in (*exam.train, *stored)}
    skills = (skill for path in skill_files() for skill in read_skills(path))
    variants = (
        skill_items(replace(skill, variants=_FRESH_VARIANTS))
        for skill in skills
        if skill.name in families
    )
    fresh = ([i for i in items if frozenset(numbers_in(i.stem)) not in seen] for items in variants)
    yield from filter(None, chain.from_iterable(zip_longest(*fresh)))


def side_by_side(untuned: Model, tuned: Model, item: Item, exam: Exam) -> Table | None:
    """Nothing guides or checks either model. None if the question is too long for them."""
    if not is_readable(item, tuned.vocabulary):
        return None
    note = passage(exam.notes.found(item)) if tuned.prompt_format.reads_notes else ""
    request = Request(item.question, note if tuned.measured.with_note else "")
    title = escape(printable(f"{item.question}\nKey: {item.correct_answer}"))
    table = Table(title=title, title_justify="left", title_style="", expand=True)
    for name in ("Before tuning", "After tuning"):
        table.add_column(name, ratio=1, overflow="fold")
    replies = (model.text(request, limit=_REPLY_TOKENS) for model in (untuned, tuned))
    table.add_row(*(escape(printable(reply.strip())) for reply in replies))
    return table
