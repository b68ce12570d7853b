"""An event as it is stored, and the checks that it passes before anything relies on it."""

import zlib
from datetime import datetime
from operator import itemgetter
from typing import Any

from msgspec.json import decode as from_json
from msgspec.msgpack import encode as packed

from tutor_app.progress import tryouts
from tutor_app.progress.events import Kind, Mode

type Row = tuple[str, int, str, str | None, str, str | None, str | None, str]
"""An event as the table holds it, its details still in JSON."""

_MAX_COUNTER = 1 << 53
_LAST_DAY = 100_000
_ATTEMPT = itemgetter("lesson", "mode", "day", "try", "help")
_OPTIONAL_TEXT = frozenset({str, type(None)})


def checksum_of(row: Row) -> int:
    return zlib.crc32(packed(row))


def is_sound(row: Any) -> bool:
    """Every field is as Pandu writes it. Only such an event is taken from another laptop."""
    return is_row(row) and has_sound_values(row)


def is_readable(row: Any) -> bool:
    """The log never forgets, so one event that the tutor cannot read would trip it for ever."""
    return is_row(row) and _has_readable_values(row)


def is_row(row: Any) -> bool:
    """Its fields have the types of a `Row`."""
    try:
        id_, counter, clock, profile, kind, item, revision, details = row
        # Fails on a field that is not text.
        "".join((id_, clock, kind, details))
    except (ValueError, TypeError):
        return False
    optional = type(profile), type(item), type(revision)
    return type(counter) is int and _OPTIONAL_TEXT.issuperset(optional)


def has_sound_values(row: Row) -> bool:
    return (
        _has_readable_values(row)
        and row[1] > 0
        and row[3] is not None
        and (row[4] == Kind.ATTEMPT or _is_clock(row[2]))
    )


def _has_readable_values(row: Row) -> bool:
    _, counter, clock, _, kind, item, _, details = row
    try:
        fields = from_json(details)
        if not (0 <= counter < _MAX_COUNTER and type(fields) is dict):
            return False
        if kind == Kind.ATTEMPT:
            return _is_clock(clock) and _is_attempt(fields, item)
        return _has_fields(kind, fields)
    except (ValueError, TypeError, LookupError, RecursionError):
        return False


def _is_clock(clock: str) -> bool:
    try:
        moment = datetime.fromisoformat(clock)
    except ValueError:
        return False
    return moment.tzinfo is not None and 1 < moment.year < 9999


def _is_attempt(fields: dict[str, Any], item: str | None) -> bool:
    lesson, mode, day, number, steps = _ATTEMPT(fields)
    is_typed = type(lesson) is type(mode) is str and type(day) is type(number) is int
    if not (is_typed and type(steps) is list and 0 <= day < _LAST_DAY):
        return False
    if item is not None and not (type(fields["chosen"]) is str and type(fields["right"]) is bool):
        return False
    if "tryout" in fields and not tryouts.is_well_formed(fields["tryout"]):
        return False
    if "credit" in fields and not 0 <= fields["credit"] <= 1:
        return False
    if mode != Mode.QUIZ:
        return True
    match fields["quiz"]:
        case {"id": str(), "size": int(size), "chapter": [str(), str(), str()]}:
            return size > 0 and isinstance(fields["quiz"].get("pass_mark"), int | None)
    return False


def _has_fields(kind: str, fields: dict[str, Any]) -> bool:
    """A kind from a newer Pandu is carried along, and means nothing here."""
    if kind == Kind.TRYOUT:
        return tryouts.is_well_formed(fields)
    if kind == Kind.PREFER:
        return all(isinstance(fields.get(name), bool | None) for name in ("light", "english"))
    if kind == Kind.PIN:
        return type(fields["digest"]) is str and type(fields["resets"]) is int
    texts = []
    if kind in (Kind.CREATE, Kind.RENAME):
        texts = [fields["name"], fields["grade"]]
    elif kind == Kind.MERGE:
        texts = [fields["into"]]
    elif kind == Kind.SELF_RATING:
        texts = [fields["lesson"], fields["rating"]]
    elif kind == Kind.FLAG:
        texts = [fields["part"], fields["fault"], *(h["text"] for h in fields.get("hints", ()))]
        texts.append(fields.get("question", ""))
    return all(isinstance(text, str) for text in texts)
