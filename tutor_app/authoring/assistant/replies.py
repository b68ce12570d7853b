"""The answers in a large model's reply, found among its chatter, fences and cut-off ends."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from curriculum.text.terminal import printable

_LONGEST_ANSWER = 10_000
_START = re.compile(r'\{\s*["“”]')
_THOUGHTS = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
# Phones' editors curl quotes. Only those beside JSON's own signs are straightened.
_CURLED = re.compile(r"(?<=[{\[,:])\s*[“”]|[“”](?=\s*(?:[:}\]]|,\s*[\"“”}\]]))")
_LAST_COMMA = re.compile(r",(?=\s*[}\]])")
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)


class Distractor(msgspec.Struct):
    text: str = msgspec.field(name="pilihan")
    misconception: str = msgspec.field(name="miskonsepsi")
    feedback: str = msgspec.field(name="umpan_balik")


class Help(msgspec.Struct, kw_only=True):
    hint: str = msgspec.field(name="petunjuk")
    explanation: str = msgspec.field(name="pembahasan")
    purpose: str = msgspec.field(name="tujuan")
    sentence: str = msgspec.field(name="kalimat", default="")


class Written(Help, kw_only=True):
    stem: str = msgspec.field(name="soal")
    right: str = msgspec.field(name="benar")
    distractors: list[Distractor] = msgspec.field(name="pengecoh")


class Declined(msgspec.Struct):
    why: str = msgspec.field(name="lewati")


class Completed(Help, kw_only=True):
    key: str = msgspec.field(name="kunci", default="")
    feedback: dict[str, str] = msgspec.field(name="umpan_balik", default_factory=dict)


class Solved(msgspec.Struct):
    response: str = msgspec.field(name="jawab")


class Rated(msgspec.Struct):
    verdict: str = msgspec.field(name="nilai")


type Answer = Written | Declined | Completed | Solved | Rated


def records(reply: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each whole JSON object that has an id, with that id. A cut-off one is never repaired."""
    text, end = _THOUGHTS.sub("", reply).replace("\xa0", " "), 0
    for start in (match.start() for match in _START.finditer(text)):
        if start < end:
            continue
        record, length = _object(text[start : start + _LONGEST_ANSWER])
        if isinstance(id_ := record.get("id"), str):
            end = start + length
            yield id_.strip().lower(), record


def answer_in(record: dict[str, Any], shapes: tuple[type[Answer], ...]) -> Answer | None:
    for shape in shapes:
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            return msgspec.convert(_tidy(record), shape)
    return None


def _object(text: str) -> tuple[dict[str, Any], int]:
    with suppress(ValueError, RecursionError):
        return _DECODER.raw_decode(text)
    with suppress(ValueError, RecursionError):
        return _DECODER.raw_decode(_LAST_COMMA.sub("", _CURLED.sub('"', text)))
    return {}, 0


def _tidy(value: object) -> object:
    if isinstance(value, dict):
        return {name.lower(): _tidy(one) for name, one in value.items() if one is not None}
    if isinstance(value, list):
        return list(map(_tidy, value))
    if not isinstance(value, str):
        return value
    # JSON reads LaTeX's \times and \frac as a tab and a form feed, and loses their first letters.
    if printable(text := value.replace("\r\n", "\n").strip()) != text:
        raise ValueError("a control character")
    return text
