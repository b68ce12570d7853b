"""All of a question's options in one cell."""

import ast
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

from curriculum.readers.labels import in_order, opening_label, options_in

_LONGEST_LIST = 5000
# Not the comma of 0,5, of Rp3.000,- or of the point (1, 2).
_COMMA = re.compile(r"(?!(?<=\d),(?:\d|-(?!\d))),(?![^()]{0,50}\))")


def options_in_cell(cell: str, keys: Sequence[str] = ()) -> list[str]:
    """Lettered, as a program's list, or parted by lines, bars, semicolons or commas."""
    lines = cell.strip().split("\n")
    if (first := opening_label(lines[0])) and first.index == 0:
        found = in_order(options_in(lines)) or []
        return [f"*{o.text}" if o.label.marked else o.text.rstrip(";|") for o in found]
    if listed := _exported_list(cell):
        return listed
    if len(lines) > 1:
        return lines
    if "|" in cell or ";" in cell:
        return cell.split("|" if "|" in cell else ";")
    return _at_commas(cell, keys)


def _exported_list(cell: str) -> list[str]:
    """`["Ubud", "Kuta"]`, as a database or pandas writes a list into a cell."""
    if not re.match(r"""\[\s*["']""", cell) or len(cell) > _LONGEST_LIST:
        return []
    with suppress(ValueError, SyntaxError, TypeError), warnings.catch_warnings(action="ignore"):
        listed = ast.literal_eval(cell)
        return listed if all(isinstance(part, str) for part in listed) else []
    return []


def _at_commas(cell: str, keys: Sequence[str]) -> list[str]:
    """Only where the commas cannot be a decimal's or a sentence's."""
    parts = [part.strip() for part in _COMMA.split(cell)]
    if len(parts) > 1:
        # `Ya, karena panas` starts with a capital and goes on without one.
        is_list = not parts[0][:1].isupper() or not any(part[:1].islower() for part in parts)
    else:
        parts = [part.strip() for part in cell.split(",")]
        # An odd number of parts cannot all be decimals.
        is_list = len(parts) > 1 and len(parts) % 2 == 1
    has_key = len(parts) > 2 and any(key in parts for key in keys)
    return parts if (is_list or has_key) and len(set(parts)) == len(parts) else [cell]
