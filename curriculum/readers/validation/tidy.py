"""A raw question's text made plain: characters, formulas, labels and pictures."""

import re
import unicodedata

from curriculum.items.options import split_question
from curriculum.readers.keys import concluded_keys, is_verdict, quoted, without_marks
from curriculum.readers.labels import (
    LETTERS_AMISS,
    opening_label,
    typed_question,
    without_own_labels,
)
from curriculum.readers.limits import MAX_CHARACTERS
from curriculum.readers.notation import from_html, from_latex
from curriculum.readers.papers.lines import stated_key
from curriculum.readers.pictures import OVERLAID, TOKEN, PictureStore
from curriculum.readers.raw import DATED, DECIMAL, SPOILED, Field, Kind, RawQuestion
from curriculum.readers.source import COLOUR_CODE
from curriculum.text.language import Text
from curriculum.text.written_answers import verdicts_in

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Terminal escapes, and characters that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff"
    f"\ufffe\uffff{SPOILED}{DATED}{OVERLAID}]"
)
# Candy CBT's Word template announces each picture.
_CANDY_PICTURE = re.compile(rf"(?:<br>\s*|\b[A-E]\. ?)?File[QO]:(?=\s*{TOKEN.pattern})")
_REFERENCE = re.compile(r"data:[^,\s]*,[^\s,;]*|[^\n,;\s][^\n,;]*")
_SAVED_DATE = re.compile(
    r"\d\d?-(?:Jan|Feb|Mar|Apr|Ma[yi]|Mei|Ju[nl]|Aug|Agu|Sep|O[ck]t|Nov|De[cs])", re.IGNORECASE
)
_LONE_PICTURE = re.compile(r"(?:\A|\n\n?) *\[gambar 1\](?:\n\n?|\Z)")
# The others are UTF-8 read as a legacy encoding, as happens where a file mixes the two.
_DAMAGED_CHARACTER = re.compile("\ufffd|â€|[ÂÃ][\xa1-\xbf]|‚Ä|ÔÇ|[¬┬][∞≤░▓]")
_ABOUT_HTML = re.compile(r"\b(?:html|tag|xml)\b", re.IGNORECASE)
_PROSE = (Field.HINT, Field.EXPLANATION, Field.REASONING, Field.ACCEPT)

TOO_LONG = Text(
    f"teksnya lebih dari {MAX_CHARACTERS} karakter", f"its text is over {MAX_CHARACTERS} characters"
)
_LOST_PICTURE = Text(
    "ada gambar yang tidak ditemukan atau tidak dapat diambil; tempatnya ditandai [gambar]",
    "a picture is missing or could not be taken along; its place is marked [gambar]",
)
_COVERED = Text(
    "ada persamaan atau kotak teks di atas tulisan sebuah sel, dan isinya ditaruh sesudah tulisan "
    "itu; periksa urutannya, atau ketik rumusnya di dalam sel",
    "an equation or a text box lay over a cell's text, and was put after that text; check the "
    "order, or type the formula into the cell",
)
_LOST_CHARACTERS = Text(
    "ada karakter yang rusak (seperti � atau Â²); periksa teksnya",
    "some characters are damaged (such as � or Â²); check the text",
)
_LETTER_OR_TRUE = Text(
    "kunci “B” bisa berarti Benar atau pilihan B; tulis Benar atau Salah",
    "the key “B” may mean Benar (true) or option B; write the word itself",
)


def printable(text: str) -> str:
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", _LINE_END.sub("\n", COLOUR_CODE.sub("", text)))
        text = text.replace(DECIMAL, ",").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def tidy(question: RawQuestion, picture_store: PictureStore) -> None:
    """Changes the question in place. Tidying a second time changes nothing more."""
    if len(question.passage) > MAX_CHARACTERS:
        question.passage, question.fault = "", TOO_LONG
    _notice_dates(question)
    cells = question.stem, *question.options, *question.keys, *question.details.values()
    if any(OVERLAID in cell for cell in cells):
        question.doubts += (_COVERED,)
    pictures = question.details.pop(Field.IMAGES, "")
    _make_plain(question, picture_store)
    _find_options(question)
    _gather_pictures(question, pictures, picture_store)
    whole = "\n".join([question.stem, *question.options])
    others = (text for field, text in question.details.items() if field is not Field.IMAGES)
    if (
        max(map(len, (whole, *question.keys, *others, *question.numbered.values())))
        > MAX_CHARACTERS
    ):
        question.fault, question.keys = TOO_LONG, []
    if _DAMAGED_CHARACTER.search(whole):
        question.doubts += (_LOST_CHARACTERS,)


def _notice_dates(question: RawQuestion) -> None:
    decisive = [question.stem, *question.options, *question.keys]
    for text in (*decisive, *question.details.values()):
        if text.startswith((SPOILED, DATED)) or (len(text) < 7 and _SAVED_DATE.fullmatch(text)):
            shown = quoted(printable(text))
            cause = Text(
                f"sebuah sel telah diubah spreadsheet menjadi tanggal, jam atau galat ({shown}); "
                "atur format sel sebagai Teks, lalu ketik ulang",
                f"the spreadsheet has turned a cell into a date, a time or an error ({shown}); "
                "format the cell as Text and type it again",
            )
            if text.startswith(SPOILED) and text in decisive:
                question.fault = question.fault or cause
            elif not question.doubts:
                question.doubts = (cause,)


def _make_plain(question: RawQuestion, picture_store: PictureStore) -> None:
    verbatim = question.verbatim
    keeps_tags = verbatim or _ABOUT_HTML.search(question.stem) is not None

    def plain(text: str) -> str:
        if not keeps_tags:
            text = from_html(
                _CANDY_PICTURE.sub("", text) if "File" in text else text, picture_store
            )
        text = from_latex(printable(text))
        if verbatim or "\n" not in text:
            return text
        return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n"))))

    question.stem, question.passage = plain(question.stem), plain(question.passage)
    question.options = [plain(option) for option in question.options]
    question.keys = [key for key in map(plain, question.keys) if key]
    if question.numbered:
        question.numbered = {
            at: TOKEN.sub("[gambar]", plain(text)) for at, text in question.numbered.items()
        }
    if Field.CHAPTER in question.details:
        question.details[Field.CHAPTER] = question.details[Field.CHAPTER].replace(DECIMAL, ".")
    question.details = {
        field: text
        for field, value in question.details.items()
        if (text := plain(value) if field in _PROSE else printable(value))
    }


def _find_options(question: RawQuestion) -> None:
    while question.options and not question.options[-1]:
        question.options.pop()
    is_essay = question.kind is Kind.ESSAY and not question.options
    if question.answer_kind in ("open", "short") or is_essay:
        pass  # Lettered lines in its stem are not options.
    elif not question.options:
        above, _, last = question.stem.rpartition("\n")
        if above and not question.verbatim and (key := stated_key(last)):
            question.stem, question.keys = above, [*question.keys, key]
        _part_stem_from_options(question)
    elif not question.verbatim:
        question.options = without_own_labels(question.options)
    question.options = [" ".join(o.split()) if "\n" in o else o for o in question.options]
    if question.kind is Kind.TRUE_FALSE and question.answer_kind == "statements":
        _notice_one_statement(question)
    is_single = question.kind is Kind.TRUE_FALSE and len(verdicts_in(" ".join(question.keys))) < 2
    if is_single and not (question.options or question.answer_kind):
        question.options = ["Benar", "Salah"]
        question.keys = [{"b": "Benar"}.get(key.lower(), key) for key in question.keys]
    if not question.keys and not question.marked:
        # A `(V)` that a paper's reader took for a symbol stays one, also in Pandu's own workbook.
        ticks = not (question.fault or question.verbatim)
        question.options, question.marked = without_marks(question.options, letter_ticks=ticks)
    if question.options and not question.keys and not question.marked:
        explanation = question.details.get(Field.EXPLANATION, "")
        question.keys = concluded_keys(explanation, question.options)
    if question.passage and question.stem:
        question.stem = f"{question.passage}\n{question.stem}"


def _notice_one_statement(question: RawQuestion) -> None:
    """The kind `B/S` also names a single statement, whose options are true and false."""
    if all(map(is_verdict, question.options or [" ".join(question.keys)])):
        question.answer_kind = ""
        if question.options and question.keys in (["B"], ["b"]):
            question.doubts += (_LETTER_OR_TRUE,)


def _part_stem_from_options(question: RawQuestion) -> None:
    whole = question.stem
    question.stem, options = split_question(whole) if question.verbatim else typed_question(whole)
    question.options = list(options)
    # In `a, b, d`, the last would otherwise pass for the end of option b.
    if sum(bool(opening_label(line)) for line in whole[len(question.stem) :].split("\n")) > len(
        options
    ):
        question.fault = question.fault or LETTERS_AMISS


def _gather_pictures(question: RawQuestion, listed: str, picture_store: PictureStore) -> None:
    """Pictures leave the text for `Images`. A mark stays wherever their place matters."""
    uris: list[str] = []

    def mark(token: re.Match[str]) -> str:
        uri = picture_store.uri(token)
        if uri is None:
            question.doubts += () if _LOST_PICTURE in question.doubts else (_LOST_PICTURE,)
            return "[gambar]"
        if uri not in uris:
            uris.append(uri)
        return f"[gambar {uris.index(uri) + 1}]"

    question.stem = TOKEN.sub(mark, question.stem)
    question.options = [TOKEN.sub(mark, option) for option in question.options]
    question.keys = [TOKEN.sub("", key).strip() or "[gambar]" for key in question.keys]
    if len(uris) == 1 and not any("[gambar" in option for option in question.options):
        question.stem = _LONE_PICTURE.sub("\n", question.stem).strip() or question.stem
    tokens = [*TOKEN.finditer(listed)]
    for reference in _REFERENCE.findall(TOKEN.sub("\n", listed)):
        tokens += (
            TOKEN.finditer(picture_store.link(reference.strip())) if reference.strip("- ") else ()
        )
    for token in tokens:
        if uri := picture_store.uri(token):
            uris.append(uri)
        elif mark(token) not in question.stem:
            question.stem = f"{question.stem}\n[gambar]".strip()
    for field, text in question.details.items():
        if TOKEN.search(text):
            # A picture in the worked solution would give the answer away beside the question.
            question.details[field] = TOKEN.sub("[gambar]", text)
            question.doubts += () if _LOST_PICTURE in question.doubts else (_LOST_PICTURE,)
    if uris:
        question.details[Field.IMAGES] = " ".join(uris)
