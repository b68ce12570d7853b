"""The net beneath the layouts: text that no question took is named, and so is an odd question."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from curriculum.problems import Place, Problem
from curriculum.readers.fields import columns, squeezed
from curriculum.readers.keys import is_verdict, quoted, without_marks
from curriculum.readers.labels import typed_question
from curriculum.readers.papers.passages import names_its_questions
from curriculum.readers.raw import Field, Kind, RawQuestion
from curriculum.readers.tables.table import Row, Table
from curriculum.text.language import Text

type _Shaped = tuple[RawQuestion, Sequence[str]]
"""A question with its options, wherever they were typed."""

_NEIGHBOURS = 2
"""On each side of a question."""
_AGREEING = 3
# The dots of `Nama : ......` and of `Bandung, ...... 2026` are a form's blank, and ask nothing.
_ASKING = re.compile(r"\?$|^[^:]*\w \w+ ?(?:…|\.\.\.)\.?$")
_SIGNING = re.compile(
    r"mengetahui[,:]?|kepala (?:sekolah|madrasah),?|guru (?:mata pelajaran|mapel|kelas).{0,30}",
    re.IGNORECASE,
)
_SIGNATURE_ROWS = 10
_ROW_WITHIN_A_CELL = re.compile(r"([,;\t|])\S[^\n]{0,200}\1[A-E](?:\1[^\n]{0,500})?\n")
_NOT_NEEDED = re.compile(
    r"indikator|kompetensi|tujuan|capaian|\b(?:kd|cp|tp)\b|deskripsi|description", re.IGNORECASE
)
_LIKE_AN_OPTION = re.compile(r"[a-z]{0,2}|(?:pi?l|op[st]|ja?w).*")
_LIST_PART = re.compile(r"\s*[;|\n]\s*|,\s+|(?<=\D),|,(?=\D)")
_LONGEST_LIST = 500
_ONE_VALUE = re.compile(r"\D*\d{1,2}(?:,\d{3})+\D*|\D*\d{1,3}(?:,\d{3})*,000\D*|[(\[{].*")
_ASKS_FOR_A_LIST = re.compile(
    r"\b(?:sebut|urut|susun|tulis|daftar|faktor|kelipatan|himpunan|anggota|barisan|koordinat|prima)"
    r"|\b(?:saja|berturut|masing|tiga|empat|lima|list|name|order|arrange)\b",
    re.IGNORECASE,
)
_LISTED_OPTIONS = Text(
    "jawabannya tampak seperti daftar pilihan tanpa kunci; beri judul Pilihan pada kolom itu dan "
    "tambahkan kolom Kunci, atau isi Ragam “isian” jika seluruh daftar itulah jawabannya",
    "the answer looks like a list of options with no key; head that column Options and add a Key "
    "column, or give the Kind “short” if the whole list is the answer",
)
_SWALLOWED_ROWS = Text(
    "teksnya tampak memuat baris tabel yang lain; periksa tanda kutip yang tidak berpasangan",
    "its text seems to hold other rows of the table; look for a quotation mark with no partner",
)
_LONE_MARK = Text(
    "kuncinya diambil dari tanda pada pilihan, padahal soal di sekitarnya mengisi kolom kunci; "
    "periksa",
    "its key was taken from a mark on an option, where the questions around it fill the key "
    "column; check it",
)
_LOST_OPTIONS = Text(
    "soal ini tidak punya pilihan, padahal kuncinya seperti nomor pilihan di soal sekitarnya; "
    "periksa",
    "it has no options, though its key is like the option numbers around it; check it",
)


def asks(text: str) -> bool:
    return _ASKING.search(text[-300:]) is not None


def unread_rows(table: Table, rows: Iterable[Row]) -> Iterator[Problem]:
    """Rows above a table are its letterhead, unless they look like questions."""
    cause = Text(
        "baris ini tampak seperti soal, tetapi berada di atas tabelnya; pindahkan ke dalam tabel",
        "this row looks like a question, but stands above its table; move it into the table",
    )
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        keyed = len(filled) > 3 and ":" not in "".join(filled) and re.match("[A-E]$", filled[-1])
        if keyed or (len(filled) > 1 and any(map(asks, filled))):
            yield Problem(table.place(row), cause)
        elif texts := [cell for cell in filled if cell.endswith("?") or names_its_questions(cell)]:
            yield unread_text(table.place(row), texts[0])


def without_signatures(rows: list[Row]) -> list[Row]:
    """A sheet may end as a letter does, with `Mengetahui`, titles and names."""
    end = len(rows)
    for at in reversed(range(max(end - _SIGNATURE_ROWS, 0), end)):
        filled = [cell for cell in rows[at].cells if cell]
        if len(filled) > 2 or any(map(asks, filled)):
            break
        end = at if filled and _SIGNING.fullmatch(filled[0]) else end
    return rows[:end]


def unread_text(place: Place, text: str) -> Problem:
    cause = Text(
        f"teks {quoted(text)} tidak masuk ke soal mana pun",
        f"the text {quoted(text)} went into no question",
    )
    return Problem(place, cause, left_out=False)


def holds_sentences(name: str, cells: Collection[str]) -> bool:
    """Scores and codes are passed over, but sentences may be the hints."""
    wordy = sum(cell.count(" ") >= 3 or cell.endswith("?") for cell in cells)
    return wordy * 2 > len(cells) and not _NOT_NEEDED.search(name)


def unread_columns(table: Table, read: Collection[int | None] = ()) -> Iterator[Problem]:
    """`read` are the columns that the layout takes whatever their headers."""
    meanings, options = columns(table.headers), table.columns_of(Field.OPTION)
    # In a CSV file, a row that runs past the header is named by itself.
    width = len(meanings) if table.delimited else max((len(r.cells) for r in table.rows), default=0)
    for index in range(width):
        if index in read or any(meanings[index : index + 1]):
            continue
        header = "".join(table.headers[index : index + 1])
        cells = [cell for row in table.rows if (cell := row.cell(index))]
        lost_option = index - 1 in options and _LIKE_AN_OPTION.fullmatch(squeezed(header))
        stray = not header and any(holds_sentences("", [cell]) for cell in cells)
        if cells and (lost_option or stray or holds_sentences(header, cells)):
            name = quoted(header) if header else table.column_name(index)
            cause = Text(
                f"kolom {name} tidak dikenal dan tidak dibaca",
                f"the column {name} is not known and was not read",
            )
            yield Problem(Place(table.file, table.sheet), cause, left_out=False)


def notice_odd_shapes(questions: Sequence[RawQuestion]) -> None:
    """Gives a doubt to each question of one table that differs from those around it."""
    plain = [q for q in questions if not (q.verbatim or q.answer_kind or q.fault)]
    shaped = [(q, _options(q)) for q in plain if q.kind in (None, Kind.CHOICE)]
    _refuse_listed_options([q for q, options in shaped if not options and len(q.keys) == 1])
    # A bank may mix SMP's four options with SMA's five.
    classes = defaultdict[object, list[_Shaped]](list)
    for question, options in shaped:
        filed = question.details.get(Field.TOPIC), question.details.get(Field.GRADE)
        classes[filed].append((question, options))
    for group in classes.values():
        for at, (question, options) in enumerate(group):
            start = max(min(at - _NEIGHBOURS, len(group) - 2 * _NEIGHBOURS - 1), 0)
            near = group[start : start + 2 * _NEIGHBOURS + 1]
            around = [other for other in near if other[0] is not question]
            question.doubts += tuple(_oddities(question, options, around))


def _options(question: RawQuestion) -> Sequence[str]:
    """Up to the last that is filled. An empty one before that has a warning of its own."""
    options = question.options or typed_question(question.stem)[1]
    return options[: max((at + 1 for at, option in enumerate(options) if option), default=0)]


def _oddities(
    question: RawQuestion, options: Sequence[str], around: list[_Shaped]
) -> Iterator[Text]:
    if any("\n" in text and _ROW_WITHIN_A_CELL.search(text) for text in (question.stem, *options)):
        yield _SWALLOWED_ROWS
    if len(around) < _AGREEING:
        return
    [(usual, agreeing)] = Counter(len(theirs) for _, theirs in around).most_common(1)
    count = len(options)
    if agreeing >= _AGREEING and 0 < count < usual and not all(map(is_verdict, options)):
        yield Text(
            f"pilihannya {count}, padahal soal di sekitarnya {usual}; mungkin ada yang hilang",
            f"it has {count} options, where the questions around it have {usual}; check for a "
            "lost one",
        )
    keyed = [other for other, theirs in around if theirs and other.keys]
    if not question.keys and len(keyed) >= _AGREEING and without_marks(list(options))[1]:
        yield _LONE_MARK
    if not options and _has_a_position(question) and sum(map(_has_a_position, keyed)) >= _AGREEING:
        yield _LOST_OPTIONS


def _has_a_position(question: RawQuestion) -> bool:
    return any(key in tuple("12345") and key not in question.options for key in question.keys)


def _refuse_listed_options(short: Sequence[RawQuestion]) -> None:
    """One answer may be a list. Where most are, and none was asked for, they are the options."""
    listed = [q for q in short if _is_list(q.keys[0]) and not _ASKS_FOR_A_LIST.search(q.stem)]
    usual = len(listed) * 2 > len(short)
    for question in listed:
        of_numbers = not any(map(str.isalpha, question.keys[0]))
        asks_for_one = of_numbers and "berapa" in question.stem.casefold()
        if asks_for_one or (usual and (of_numbers or len(listed) > 1)):
            question.fault = _LISTED_OPTIONS


def _is_list(answer: str) -> bool:
    """Of three to five parts. 1,250,000 is a number, and (1, 2, 3) a point."""
    if len(answer) > _LONGEST_LIST or _ONE_VALUE.fullmatch(answer):
        return False
    return any(3 <= len(parts) <= 5 for parts in (_LIST_PART.split(answer), answer.split(",")))
