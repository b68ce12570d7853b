"""Word's automatic numbering: the `1.` and `a.` that the teacher sees are not in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from curriculum.readers.formats.package import Element, attribute, local_name, setting

_ROMAN = (("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50))
_ROMAN_SMALL = (("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))
_LONGEST_STYLE_CHAIN = 10


@dataclass(frozen=True, slots=True)
class _Level:
    form: str
    pattern: str
    start: int
    restarts: bool


@dataclass(slots=True)
class _List:
    family: str
    """Lists of one family share their counters, unless one of them restarts a level."""
    levels: dict[int, _Level]
    restarts: dict[int, int]


class Numbering:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._of_style = {name: _list_of_style(c) for name, c in style_chains(styles).items()}
        families = {attribute(a, "abstractNumId"): a for a in numbering.iterfind("{*}abstractNum")}
        by_style = {setting(family, "styleLink"): name for name, family in families.items()}
        self._lists: dict[str, _List] = {}
        self._counters: dict[str, dict[int, int]] = {}
        for entry in numbering.iterfind("{*}num"):
            family = setting(entry, "abstractNumId")
            if linked := setting(families.get(family), "numStyleLink"):
                family = by_style.get(linked, family)
            inherited = families[family].findall("{*}lvl") if family in families else []
            levels = [*inherited, *entry.findall("{*}lvlOverride/{*}lvl")]
            self._lists[attribute(entry, "numId")] = _List(
                family,
                {int(attribute(level, "ilvl", "0")): _level(level) for level in levels},
                {
                    int(attribute(override, "ilvl", "0")): int(start)
                    for override in entry.iterfind("{*}lvlOverride")
                    if (start := setting(override, "startOverride"))
                },
            )

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph, so each must be asked for once, in order."""
        name, depth = self._list_of(paragraph)
        listed = self._lists.get(name)
        if listed is None or depth not in listed.levels:
            return ""
        levels, counters = listed.levels, self._counters.setdefault(listed.family, {})
        following = counters.get(depth, levels[depth].start - 1) + 1
        counters[depth] = listed.restarts.pop(depth, following)
        for deeper in [
            d for d in counters if d > depth and (d not in levels or levels[d].restarts)
        ]:
            del counters[deeper]
        if levels[depth].form == "bullet":
            return "•"

        def numeral(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            return (
                _numeral(counters.get(at, levels[at].start), levels[at].form)
                if at in levels
                else ""
            )

        label = re.sub(r"%(\d)", numeral, levels[depth].pattern).strip()
        # In the text, a bare 3 or B would no longer be known for a label.
        return f"{label}." if label.isalnum() else label

    def _list_of(self, paragraph: Element) -> tuple[str, int]:
        given = {local_name(part): attribute(part, "val") for part in _list_settings(paragraph)}
        name, depth = self._of_style.get(given.get("pStyle", ""), ("", ""))
        return given.get("numId", name), int(given.get("ilvl", depth) or 0)


def _list_settings(paragraph: Element) -> Iterator[Element]:
    for properties in paragraph.iterchildren("{*}pPr"):
        for part in properties.iterchildren("{*}pStyle", "{*}numPr"):
            yield from part if len(part) else (part,)


def style_chains(styles: Element) -> dict[str, list[Element]]:
    """By its id, each style and then those that it is based on. A file may hold a loop of them."""
    named = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
    chains = {name: [style] for name, style in named.items()}
    for chain in chains.values():
        while len(chain) < _LONGEST_STYLE_CHAIN and setting(chain[-1], "basedOn") in named:
            chain.append(named[setting(chain[-1], "basedOn")])
    return chains


def _list_of_style(chain: list[Element]) -> tuple[str, str]:
    depth = ""
    for style in chain:
        depth = depth or setting(style, "pPr/numPr/ilvl")
        if listed := setting(style, "pPr/numPr/numId"):
            return listed, depth
    return "", depth


def _level(level: Element) -> _Level:
    return _Level(
        setting(level, "numFmt", "decimal"),
        setting(level, "lvlText"),
        int(setting(level, "start", "0")),
        restarts=setting(level, "lvlRestart") != "0",
    )


def _numeral(value: int, form: str) -> str:
    text = "" if form == "none" else str(value)
    if form.endswith("Letter"):
        text = chr(ord("a") + (value - 1) % 26) * min((value - 1) // 26 + 1, 5)
    elif form.endswith("Roman") and value < 4000:
        text = ""
        for letters, worth in (*_ROMAN, *_ROMAN_SMALL):
            times, value = divmod(value, worth)
            text += letters * times
    return text.upper() if form.startswith("upper") else text
