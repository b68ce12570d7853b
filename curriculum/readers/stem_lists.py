"""Lists typed within a stem: numbered statements, and two columns to be paired."""

import re

from curriculum.items.options import ALL_LETTERS

_NUMBERED = re.compile(r"[\s|]*\(?(\d)(?:[.)]\s*\|?|\s*\|)\s+(\S.*)")
_NUMBER_IN_A_LINE = re.compile(r"(?:^|(?<! ) +)(\(?(\d)[.)] )", re.MULTILINE)
_BULLET = re.compile(r"\s*(?:[-•○◦☐□*]|\[ ?\]|\( ?\))\s+(\S.*)")
_VERDICT_HEADER = re.compile(
    r"\W*(?:no\W+)?pernyataan\W+(?:benar|b)\W+(?:salah|s)\W*"
    r"|\W*(?:no\W+)?statements?\W+(?:true|t)\W+(?:false|f)\W*",
    re.IGNORECASE,
)
_BLANK = r"[(\[]\s*(?:B\s*[/–-]\s*S|(?i:benar\s*/\s*salah)|T\s*/\s*F|[.…]*)\s*[)\]]|\bB ?[/–-] ?S\b"
_VERDICT_BLANK = re.compile(rf"\A(?:{_BLANK})|(?<=\s)(?:{_BLANK})\Z")
_RULE = re.compile(r"[\s|:-]*")
_PAIR_ROW = re.compile(
    r"(?:\(?(?P<number>\d\d?)(?:[.)]\s*\|?|\s*\||\t)\s*(?P<left>\S.*?)[\s|]+)??"
    r"(?:\(?(?P<letter>[a-hA-H])(?:[.)]\s*\|?|\s*\||\t)\s*(?P<right>\S.*))"
)
_GAP_TO_FILL = re.compile(r"(?:\(\s*[.…]*\s*\)|[.…_]{3,}|…)\Z")
_LONGEST_ROW = 500


def one_number_a_line(stem: str) -> str:
    """Breaks up `1. batu 2. minyak 3. asap`, unless the list has lines of its own already."""
    run: list[re.Match[str]] = []
    for number in _NUMBER_IN_A_LINE.finditer(stem):
        if int(number[2]) == len(run) + 1:
            run.append(number)
    if len(run) < 2 or sum(bool(_NUMBERED.match(line)) for line in stem.split("\n")[1:]) > 1:
        return stem
    for number in reversed(run):
        stem = f"{stem[: number.start()].rstrip()}\n{stem[number.start(1) :]}"
    return stem.lstrip()


def numbered_list(stem: str) -> tuple[str, list[str]]:
    """The stem without its last list that counts from 1, and that list's entries."""
    lines = one_number_a_line(stem).split("\n")
    start = end = 0
    entries: list[str] = []
    for row, line in enumerate(lines):
        found = _NUMBERED.match(line)
        if found and found[1] == "1":
            start, end, entries = row, row + 1, [found[2]]
        elif found and entries and int(found[1]) == len(entries) + 1:
            # Lines between two numbers are the wrapped end of the first.
            entries[-1] = " ".join([entries[-1], *lines[end:row]]).strip()
            end, entries = row + 1, [*entries, found[2]]
    rest = "\n".join([*lines[:start], *lines[end:]]).strip()
    return (rest, [entry.strip("| ") for entry in entries]) if rest and entries[1:] else (stem, [])


def statements_in(stem: str) -> tuple[str, list[str]]:
    """Numbered, bulleted, or the rows under a header such as `Pernyataan | Benar | Salah`."""
    lines = stem.split("\n")
    header = next((at for at, line in enumerate(lines) if _VERDICT_HEADER.fullmatch(line)), None)
    if header is not None:
        rows = [line for line in lines[header + 1 :] if not _RULE.fullmatch(line)]
        lines = [*lines[:header], *(row if _NUMBERED.match(row) else f"- {row}" for row in rows)]
    rest, statements = numbered_list("\n".join(lines))
    if not statements:
        statements = [found[1] for line in lines if (found := _BULLET.match(line))]
        rest = "\n".join(line for line in lines if not _BULLET.match(line)).strip()
    return (rest, [*map(without_verdict_blank, statements)]) if rest else (stem, [])


def without_verdict_blank(statement: str) -> str:
    """On paper, a statement has `(B/S)` or an empty box beside it."""
    return _VERDICT_BLANK.sub("", statement.strip("|☐□ ")).strip() or statement


def pair_columns(rows: list[str]) -> tuple[list[str], list[str], int]:
    """The two columns of rows such as `1. gaya  a. joule`, and how many rows they take."""
    left: list[str] = []
    right: list[str] = []
    count = 0
    for text in rows:
        text = text.strip("| \t")[:_LONGEST_ROW]
        found = _PAIR_ROW.fullmatch(text)
        number = found["number"] if found else (alone := _NUMBERED.match(text)) and alone[1]
        if number and int(number) != len(left) + 1:
            break
        if found and found["letter"].lower() == ALL_LETTERS[len(right) : len(right) + 1]:
            left += [_GAP_TO_FILL.sub("", found["left"]).strip("| \t")] if number else []
            right.append(found["right"])
        elif not found and number and right and not text.endswith(("?", "!", "…", "..")):
            left.append(_NUMBERED.sub(r"\2", text))
        else:
            break
        count += 1
    return (left, right, count) if len(left) > 1 and len(right) > 1 else ([], [], 0)


def side_by_side(stem: str) -> tuple[str, list[str]]:
    """The stem with only the left column of its two, and the right column."""
    lines = stem.split("\n")
    for start in range(1, len(lines)):
        left, right, count = pair_columns(lines[start : start + 2 * len(ALL_LETTERS)])
        if count:
            kept = *lines[:start], *numbered(left), *lines[start + count :]
            return "\n".join(kept), right
    return stem, []


def numbered(entries: list[str]) -> list[str]:
    """In brackets, so that no reader takes them for the numbers of questions."""
    return [f"({number}) {entry}" for number, entry in enumerate(entries, start=1)]
