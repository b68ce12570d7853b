"""From what a file says the key is to the option that it means, or to the reason for doubt.

A wrong key read in silence is the worst fault, so a key with two readings is never guessed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from curriculum.readers.raw import RawQuestion, Reading
from curriculum.text.language import Text
from curriculum.text.written_answers import same_list

_PREFIX = r"(?:(?:kunci|jawaban|jawab|pilihan|pil|opsi|option|answer|choice)(?:nya)?[\s_:=]*)*"
_LETTER = re.compile(rf"{_PREFIX}[(\[]?([a-h])\s*[.)\]]*", re.IGNORECASE)
_NUMBER = re.compile(rf"{_PREFIX}\(?([0-9])(?:[.,]0+|[.)])?", re.IGNORECASE)
_LETTER_AND_TEXT = re.compile(
    rf"{_PREFIX}\(?([a-h])(?:\s*[.):,]|\s+[-–=]\s|\s)\s*(.+)", re.IGNORECASE | re.DOTALL
)
_SEVERAL = re.compile(
    r"[a-h1-8](?:(?:[\s,;/&+|]|dan|atau|and|or)+[a-h1-8])+\.?|(?-i:[A-E]{2,5})", re.IGNORECASE
)
_REASON = re.compile(r"\(?(?:karena|sebab|alasan|pembahasan|penjelasan|because)\b", re.IGNORECASE)
_AFTERWORD = re.compile(r"\.\s|,?\s(?:karena|sebab|because)\s")
_MARKED = re.compile(
    r"[*✓✔☑✅]\s*(?P<after>[^*]+)|(?P<before>[^*]*?[^*\s])\s*"
    r"(?:\*{1,3}|[✓✔☑✅]\ufe0f?|\s√|(?:<-+|←)\s*(?:kunci|jawaban|benar)?"
    r"|\s[(\[]\s*(?:[*v√✓✔]|benar|betul|kunci|correct|(?:kunci\s)?jawaban(?:\sbenar)?)\s*[)\]])",
    re.IGNORECASE,
)
_V_IN_BRACKETS = re.compile(r"[(\[]\s*v\s*[)\]]\Z", re.IGNORECASE)
_BRACKETED_END = re.compile(r"[(\[][^()\[\]]{1,8}[)\]]\Z")
_WRITTEN_V = re.compile(r"\b(?:v\w+|tegangan|potensial|kecepatan|k?e?laju(?:an)?)\b", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"\bjawaban(?:nya(?:\s+adalah)?|\s+yang\s+(?:paling\s+)?(?:benar|tepat)\s+(?:adalah|yaitu))"
    r"[\s:]+(?:(?:pilihan|opsi)\s+)?\(?([a-e])(?:[.)](?!\w)|$)",
    re.IGNORECASE | re.MULTILINE,
)
_MARK_SIGN = re.compile(r"[*✓✔☑✅√←<)\]]")
_TRUTH = {"benar": "b", "betul": "b", "true": "b", "b": "b", "salah": "s", "false": "s", "s": "s"}

NO_KEY = Text("tidak ada kunci jawaban", "there is no key")
SEVERAL_KEYS = Text(
    "kuncinya lebih dari satu; jika semuanya harus dipilih, tulis seperti “A, C” dan beri jenis "
    "soal “PG kompleks”",
    "there is more than one key; if all must be chosen, write it like “A, C”, and give it the "
    "type “PG kompleks”",
)


class Unusable(Exception):
    """This one question cannot become an item."""

    def __init__(self, cause: Text) -> None:
        super().__init__(cause.en)
        self.cause = cause


@dataclass(frozen=True, slots=True)
class KeyStyle:
    """How one sheet or file writes its keys, judged from those that have only one reading."""

    reading: Reading | None
    """The way of at least four keys in five, if there is one."""
    from_one: bool
    """Some key is the last option's number."""
    from_zero: bool
    """None is, and some key is 0."""


def key_style_of(questions: Iterable[RawQuestion]) -> KeyStyle:
    seen, zero, last = Counter[Reading](), False, False
    for question in questions:
        for key in question.keys if question.options else ():
            found = readings(key, question.options)
            if len(found) == 1:
                seen[next(iter(found))] += 1
            zero |= not found and key == "0"
            last |= found == {Reading.NUMBER: len(question.options) - 1}
    usual = next((how for how, count in seen.items() if count >= 0.8 * seen.total()), None)
    return KeyStyle(usual, from_one=last, from_zero=zero and not last)


def readings(key: str, options: list[str]) -> dict[Reading, int]:
    """Every option that the key could mean."""
    found = {}
    both = _LETTER_AND_TEXT.fullmatch(key)
    if both and _agrees(_position(both[1]), both[2], options):
        return {Reading.LETTER: _position(both[1])}
    if letter := _LETTER.fullmatch(key):
        found[Reading.LETTER] = _position(letter[1])
    elif number := _NUMBER.fullmatch(key):
        found[Reading.NUMBER] = int(number[1]) - 1
    if (index := _option_saying(key, options)) is not None:
        found[Reading.TEXT] = index
    return {how: at for how, at in found.items() if 0 <= at < len(options) and options[at]}


def chosen_option(question: RawQuestion, key_style: KeyStyle) -> int | None:
    """The one option on which every key and mark agrees, or None if there is neither."""
    if len(question.marked) > 1:
        raise Unusable(SEVERAL_KEYS)
    chosen = {*question.marked, *(_meant(key, question, key_style) for key in question.keys)}
    if len(chosen) > 1:
        letters = ", ".join(letter_of(index) for index in sorted(chosen))
        raise Unusable(
            Text(
                f"berkas memberi kunci yang berbeda-beda ({letters}); sisakan satu",
                f"the file gives keys that disagree ({letters}); keep one",
            )
        )
    return chosen.pop() if chosen else None


def concluded_keys(prose: str, options: Sequence[str]) -> list[str]:
    """The letter in `Jadi, jawaban yang tepat adalah B.`, unless it may be an option's text."""
    return [] if any(map(is_letter, options)) else _CONCLUSION.findall(prose)


def is_letter(key: str) -> bool:
    return _LETTER.fullmatch(key) is not None


def is_verdict(text: str) -> bool:
    return _loosely(text) in (*_TRUTH, "ya", "tidak")


def without_marks(
    options: list[str], *, letter_ticks: bool = True
) -> tuple[list[str], tuple[int, ...]]:
    """Parts `Jakarta *` or `Jakarta (benar)` from its mark. What every option has is no mark.

    `letter_ticks` says whether `(v)` may be a tick.
    """
    if not _MARK_SIGN.search("".join(options)):
        return options, ()
    marks = [
        None
        if len(option) >= 1000
        or (_V_IN_BRACKETS.search(option) and (not letter_ticks or _is_symbol(option, options)))
        else _MARKED.fullmatch(option)
        for option in options
    ]
    if sum(map(bool, marks)) == sum(map(bool, options)):
        return options, ()
    plain = [m["after"] or m["before"] if m else o for m, o in zip(marks, options, strict=True)]
    return plain, tuple(index for index, mark in enumerate(marks) if mark)


def _is_symbol(option: str, options: list[str]) -> bool:
    """The V of `Tegangan (V)`, or one that stands beside `Daya (P)`."""
    named = _V_IN_BRACKETS.sub("", option).rstrip()
    if _BRACKETED_END.search(named):
        return False
    others = (other[-20:] for other in options if not _V_IN_BRACKETS.search(other[-20:]))
    return _WRITTEN_V.search(named) is not None or any(map(_BRACKETED_END.search, others))


def letter_of(index: int) -> str:
    return chr(ord("A") + index)


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def _meant(key: str, question: RawQuestion, key_style: KeyStyle) -> int:
    found = readings(key, question.options)
    if (index := _index_from_zero(key, question, key_style)) is not None:
        question.doubts += (_counted_from(0),)
        return index
    if key_style.from_zero and _NUMBER.fullmatch(key):
        raise Unusable(
            Text(
                f"kunci {quoted(key)} ambigu: ada kunci 0, jadi nomornya mungkin mulai dari 0; "
                "tulis kunci sebagai huruf",
                f"the key {quoted(key)} is ambiguous: some keys are 0, so they may count from 0; "
                "write the keys as letters",
            )
        )
    if not found:
        raise Unusable(_why_no_option(key, question.options))
    if question.first_index == 1 and Reading.NUMBER in found and not key_style.from_one:
        question.doubts += () if key_style.reading is Reading.TEXT else (_counted_from(1),)
    for how in (question.reading, key_style.reading):
        if how in found:
            return found[how]
    meant = set(found.values())
    if len(meant) > 1:
        first, second = (letter_of(index) for index in sorted(meant))
        example = quoted(f"{first}. {question.options[min(meant)]}")
        raise Unusable(
            Text(
                f"kunci {quoted(key)} ambigu: bisa berarti pilihan {first} atau {second}; "
                f"tulis huruf beserta teksnya, seperti {example}",
                f"the key {quoted(key)} is ambiguous: it may mean option {first} or {second}; "
                f"write the letter with its text, as in {example}",
            )
        )
    return meant.pop()


def _index_from_zero(key: str, question: RawQuestion, key_style: KeyStyle) -> int | None:
    likely = question.first_index == 0 or (question.first_index == 1 and key_style.from_zero)
    positions = [str(index) for index in range(len(question.options))]
    return int(key) if likely and not key_style.from_one and key in positions else None


def _counted_from(first: int) -> Text:
    return Text(
        f"kunci angka dihitung dari {first}, padahal bisa juga mulai dari {1 - first}; periksa",
        f"the key was counted from {first}, though it may count from {1 - first}; check it",
    )


def _why_no_option(key: str, options: list[str]) -> Text:
    if _SEVERAL.fullmatch(key):
        return SEVERAL_KEYS
    both = _LETTER_AND_TEXT.fullmatch(key)
    if both and (index := _position(both[1])) < len(options):
        letter, text = letter_of(index), quoted(options[index])
        return Text(
            f"huruf dan teks kunci {quoted(key)} tidak cocok: pilihan {letter} adalah {text}",
            f"the key's letter and text disagree in {quoted(key)}: option {letter} is {text}",
        )
    return Text(
        f"kunci {quoted(key)} tidak ada di antara pilihan",
        f"the key {quoted(key)} is not among the options",
    )


def _position(letter: str) -> int:
    return ord(letter.lower()) - ord("a")


def _agrees(index: int, text: str, options: list[str]) -> bool:
    if not 0 <= index < len(options) or not options[index]:
        return False
    if text == options[index] or _REASON.match(text):
        return True
    said = _option_saying(text, options)
    if said is None:
        said = _option_saying(_AFTERWORD.split(text, maxsplit=1)[0], options)
    if said is None and text.startswith("(") and text.rstrip(".").endswith(")"):
        said = _option_saying(text.rstrip(".")[1:-1], options)
    return said is not None and options[said] == options[index]


def _option_saying(text: str, options: list[str]) -> int | None:
    """Exact text first, since `Aa` and `AA`, or `CO` and `Co`, are different answers."""
    if text in options:
        return options.index(text)
    loose = _loosely(text)
    alike = [option for option in options if option and _loosely(option) == loose]
    if not alike and all(option.casefold() in _TRUTH for option in options):
        alike = [o for o in options if _TRUTH[o.casefold()] == _TRUTH.get(loose)]
    if not alike and ("," in text or " dan " in text):
        alike = [option for option in options if same_list(text, option)]
    return options.index(alike[0]) if len(set(alike)) == 1 else None


@lru_cache(maxsize=1024)
def _loosely(text: str) -> str:
    text = " ".join(text.casefold().split()).rstrip(". ").replace("−", "-")
    return text[:-2] if text.endswith((".0", ",0")) and text[:-2].isdecimal() else text
