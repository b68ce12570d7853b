"""Numbered steps in a passage, told from the questions by the numbers that come after them."""

from collections.abc import Sequence

from curriculum.readers.fields import letterhead
from curriculum.readers.papers.blocks import Numbered
from curriculum.readers.papers.furniture import is_furniture, is_rule
from curriculum.readers.papers.lines import ASKS
from curriculum.readers.papers.passages import first_named, is_passage, opens_passage

_LONGEST_STEP = 80


def opens_steps(numbered: Numbered, text: str, due: int, above: Sequence[str]) -> bool:
    """A list from 1 is a passage's if the question that is `due` comes after it."""
    if numbered.numbering.value != 1 or numbered.next_number in (None, 1):
        return False
    announced = any(map(is_passage, above))
    if not announced and (text.endswith(ASKS) or is_rule(text)):
        return False
    if due > 1:
        leads_on = numbered.last_number == due or numbered.after_options == due + 1
        return leads_on or (announced and numbered.restarts) or due in map(first_named, above)
    if not announced and not _has_title(above):
        # Under the letterhead, a bare list is more likely the rules.
        return False
    likely = numbered.after_options in (2, None) or len(text) < _LONGEST_STEP
    likely &= announced and not text.endswith(ASKS)
    return numbered.restarts and (numbered.last_number == 1 or likely)


def _has_title(above: Sequence[str]) -> bool:
    last = next((text for text in reversed(above) if text.strip()), "")
    return bool(last) and not (last.isupper() or is_furniture(last) or letterhead([last]))


def steps_go_on(numbered: Numbered, text: str, due: int) -> bool:
    """Step 4 has the very number that the question after three steps may have."""
    asks = text.endswith(ASKS)
    if numbered.numbering.value != due:
        return numbered.next_number is not None or not asks
    has_statements = numbered.next_number == 1 and (opens_passage(text) or text.endswith(":"))
    return numbered.next_number == due or not (
        numbered.next_number is None or asks or has_statements
    )
