"""The shapes of a written answer: a list of verdicts, a list of numbers, or a sentence."""

import re

VERDICTS = {
    **dict.fromkeys(("benar", "betul", "b", "true", "t", "ya", "sesuai", "tepat"), True),
    **dict.fromkeys(("salah", "s", "false", "f", "tidak"), False),
}
_DENIED = re.compile(r"\btidak (?:sesuai|tepat|benar)\b")
_LABELS = "abcdefgh", "12345678"
_WORD = re.compile(r"\d+|[^\W\d]+")
_BETWEEN_NUMBERS = re.compile(r"\s*(?:(?:,\s*)?(?:dan|and|&)|[,;])\s*|\s+")
_NUMBER = re.compile(r"\(?(\d{1,2})\)?")
_NAMED_NUMBERS = re.compile(r"\A(?:nomor|no\.?|pernyataan)\s*")

_LONGEST_SHORT_ANSWER = 120
_SMALL_WORD = re.compile(r"(?<![\w'’-])[a-z][a-z'’-]+\b")
_CLAUSE_END = re.compile(r"[,;/\n]")
_GIVES_A_REASON = re.compile(r"(?:karena|sebab|agar|supaya|because|so that)\b", re.IGNORECASE)
_ASKS_WHY = re.compile(r"\b(?:jelaskan|uraikan|mengapa|kenapa|explain|why)\b", re.IGNORECASE)


def words_of(text: str) -> list[str]:
    """Its letters, numbers and words, without whatever only joins them."""
    words = _WORD.findall(_DENIED.sub("salah", text.casefold()))
    return [word for word in words if word not in ("dan", "and")]


def verdicts_in(text: str) -> tuple[bool, ...]:
    """Of `B, S, B`, `BSB` or `1. Benar 2. Salah`. Empty if the text is anything else."""
    words = words_of(text)
    if len(words) == 1 and words[0] not in VERDICTS:
        words = list(words[0])
    elif len(words) > 2 and "".join(words[::2]) in (run[: len(words) // 2] for run in _LABELS):
        words = words[1::2]
    # T is "true" beside F, and "tidak" beside Y.
    known = {"y": True, "t": False} if "y" in words else VERDICTS
    return tuple(known[word] for word in words) if known.keys() >= set(words) else ()


def numbers_in(text: str) -> tuple[int, ...]:
    """Of `1, 3` or `(1), (2), dan (4)`. Empty if the text is anything else."""
    text = _NAMED_NUMBERS.sub("", " ".join(text.casefold().split()).rstrip("."))
    parts = [_NUMBER.fullmatch(part) for part in _BETWEEN_NUMBERS.split(text)]
    return tuple(int(part[1]) for part in parts if part) if all(parts) else ()


def same_list(given: str, key: str) -> bool:
    """The key lists verdicts or numbers, and these are the same ones in the same order.

    A key of `1,3` is a decimal, and one of `BBS` may be an abbreviation.
    """
    if len(words_of(key)) < 2 or re.fullmatch(r"\d+(?:,\d+| \d+)\.?", key.strip()):
        return False
    listed = (verdicts_in, numbers_in)
    return any(len(parts := read(key)) > 1 and parts == read(given) for read in listed)


def is_sentence(answer: str, question: str) -> bool:
    """Nobody could be expected to type it word for word.

    Only words in lower case count, since a long name or a formula is still a short answer.
    """
    if len(answer) > _LONGEST_SHORT_ANSWER:
        return True
    longest = max(len(_SMALL_WORD.findall(clause)) for clause in _CLAUSE_END.split(answer))
    is_written_as_one = answer[:1].isupper() and answer.endswith((".", "!", "?"))
    explains = _GIVES_A_REASON.match(answer) or _ASKS_WHY.search(question.rpartition("\n")[2])
    return longest >= (2 if explains else 3 if is_written_as_one else 5)
