"""All of a question's options in one cell."""

import ast
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

from curriculum.readers.labels import in_order, opening_label, options_in

_LONGEST_LIST = 5000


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
    """A comma between digits is a decimal comma, unless only a list makes sense of the key."""
    parts = [part.strip() for part in re.split(r"(?<!\d),|,(?!\d)", cell)]
    if len(parts) > 1:
        return parts
    parts = [part.strip() for part in cell.split(",")]
    has_key = any(key in parts for key in keys) and len(set(parts)) == len(parts)
    # An odd number of parts cannot all be decimals.
    return parts if len(parts) > 2 and (has_key or len(parts) % 2) else [cell]
