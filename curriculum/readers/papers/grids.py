"""A question's own table, of statements to judge or columns to pair, as a stem and options."""

import re
from collections.abc import Iterator, Sequence

from curriculum.items.options import ALL_LETTERS, MIN_OPTIONS, lettered
from curriculum.readers.papers.key_list import pairs_things
from curriculum.readers.papers.lines import Line, heading, numbering, stated_key
from curriculum.readers.stem_lists import numbered, pair_columns
from curriculum.text.written_answers import verdicts_in

ASKS_FOR_PAIRS = re.compile(r"jodoh|pasang(?:kan|an)|cocokkan|hubungkan|\bmatch", re.IGNORECASE)

_TICK = re.compile(r"[vx√✓✔☑☒✅ü]\ufe0f?", re.IGNORECASE)
_OWN_LABEL = re.compile(r"\A\(?[\da-hA-H][.)]\s+")
_NEAR = 4
"""Lines between the order to pair and its table: the columns' titles, say."""
_JUDGE = "Tentukan benar atau salah tiap pernyataan berikut."
_PAIR = "Pasangkan tiap nomor dengan hurufnya."


def statement_lines(rows: Sequence[Sequence[str]], above: Sequence[Line]) -> list[Line] | None:
    """For a table such as `Pernyataan | Benar | Salah`. Ticks in it become its key."""
    header, *body = [row for row in rows if any(row)] or [[]]
    verdicts = [verdicts_in(cell) for cell in header[-2:]]
    if len(header) not in (3, 4) or sorted(verdicts) != [(False,), (True,)]:
        return None
    at = len(header) - 3
    body = [[*row, "", "", ""][at : at + 3] for row in body]
    if not MIN_OPTIONS <= len(body) <= len(ALL_LETTERS) or any(
        len(cell) > 2 for row in body for cell in row[1:]
    ):
        return None
    texts = [_OWN_LABEL.sub("", " ".join(row[0].split())) for row in body]
    lines = [*_order(above, _JUDGE), *map(lettered, range(len(texts)), texts)]
    ticks = [[n for n in (0, 1) if _TICK.fullmatch(row[1 + n])] for row in body]
    if any(ticks):
        # A row with no tick or two spoils the key, and the question is then named as left out.
        said = ("SB"[verdicts[tick[0]][0]] if len(tick) == 1 else "?" for tick in ticks)
        lines.append(f"Kunci: {', '.join(said)}")
    return [Line(text) for text in lines]


def with_pairs_unfolded(lines: list[Line]) -> Iterator[Line]:
    """Two columns become the left one's numbered lines, and then the right one's options."""
    row, asked, is_question = 0, -_NEAR - 1, False
    while row < len(lines):
        line = lines[row]
        left, right, count = list[str](), list[str](), 0
        if row - asked <= _NEAR:
            ahead = lines[row : row + 3 * len(ALL_LETTERS)]
            left, right, count = pair_columns([later.text for later in ahead])
        # Under a section's title, the numbers may be those of the paper's list of keys.
        if count and (is_question or _has_own_key(lines[row + count : row + count + 2])):
            order = _order(lines[max(row - 1, 0) : row], _PAIR)
            texts = *order, *numbered(left), *map(lettered, range(len(right)), right)
            yield from (Line(text, line.number) for text in texts)
            row, asked = row + count, -_NEAR - 1
            continue
        if ASKS_FOR_PAIRS.search(line.text):
            asked, is_question = row, numbering(line.text) is not None
        yield line
        row += 1


def _has_own_key(below: Sequence[Line]) -> bool:
    return any(pairs_things(stated_key(line.text) or "") for line in below)


def _order(above: Sequence[Line], order: str) -> list[str]:
    """A table straight under a section's title has no stem of its own."""
    last = next((line.text for line in reversed(above) if line.text.strip()), "")
    return [order] if not last or heading(last) else []
