"""The paragraphs of a book in Markdown or in plain text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from curriculum.readers.books.hyphens import unwrapped
from curriculum.readers.books.names import CAPTION, CONTENTS_ENTRY, chapter_opening
from curriculum.readers.books.paragraph import LABEL, Omission, Paragraph, ends_sentence
from curriculum.readers.notation import from_latex, from_script_tags

_HASH_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,40}?---\n")
_STRUCK_OR_FOOTNOTE = re.compile(r"~~[^~\n]+~~|^\[\^[\w-]+\]:.*|\[\^[\w-]+\]", re.MULTILINE)
_FORMULA = re.compile(r"\\\(.{1,500}?\\\)")
# Code and a letter in italics, as in *f*(x), are matched first, so that their stars are left alone.
_TIMES = re.compile(r"(`[^`\n]*`|(?<![\w)])\*\w\*)|(?:(?<=[\d)])|(?<=\b\w))\*(?=[\d(]|\w\b)")
_PAGE_NUMBER = re.compile(r"\W*\d{1,4}\W*")
_WIDEST_ROW = 140


def typed_paragraphs(text: str, name: str) -> Iterator[Paragraph]:
    if name.lower().endswith((".md", ".markdown")) or _HASH_HEADING.search(text):
        return _markdown(_prepared(text))
    return _plain(text)


def omission_of(text: str) -> Omission | None:
    """For a paragraph whose words show what it is, in a format that has no layout to show it."""
    if CONTENTS_ENTRY.search(text[-40:]):
        return Omission.CONTENTS
    return Omission.FIGURE if CAPTION.match(text) and len(text) < 300 else None


def _prepared(text: str) -> str:
    """Markdown's own rules would make 103 of `10<sup>3</sup>`, and 234 of `2*3*4`."""
    text = _STRUCK_OR_FOOTNOTE.sub("", _FRONT_MATTER.sub("", text))
    text = _FORMULA.sub(lambda formula: from_latex(formula[0]), from_script_tags(text))
    return _TIMES.sub(lambda star: star[1] or r"\*", text)


def _markdown(text: str) -> Iterator[Paragraph]:
    # In a school book, an indented paragraph is prose and not a program.
    parser, label = MarkdownIt().enable("table").disable("code"), ""
    for opener, token in pairwise([Token("", "", 0), *parser.parse(text)]):
        if token.type == "list_item_open":
            label = f"{token.info}{token.markup} " if token.info else "• "
        elif token.type in ("fence", "html_block"):
            yield Paragraph(token.content, omission=Omission.FIGURE)
        elif token.type == "inline":
            spans = [span for span in token.children or () if span.content or span.type != "text"]
            kinds = [span.type for span in spans]
            rows = "".join(map(_span_text, spans)).split("\n")
            if opener.type in ("th_open", "td_open"):
                yield Paragraph(unwrapped(rows), omission=Omission.FIGURE)
            elif opener.type == "heading_open":
                yield Paragraph(unwrapped(rows), level=int(opener.tag[1]))
            elif kinds[:1] == ["link_open"] and kinds[-1] == "link_close":
                yield Paragraph(unwrapped(rows), omission=Omission.CONTENTS)
            else:
                bold = (
                    kinds[:1] == ["strong_open"] and kinds.index("strong_close") == len(kinds) - 1
                )
                # Markdown knows no list of `a.` and `b.`, and runs its items together.
                for item in re.split(r"\n(?=[a-z][.)] )", label + "\n".join(rows)):
                    item = unwrapped(item.split("\n"))
                    yield Paragraph(item, bold=bold, omission=omission_of(item))
            label = ""


def _span_text(span: Token) -> str:
    is_break_tag = span.type == "html_inline" and span.content.lower().startswith("<br")
    if is_break_tag or span.type in ("softbreak", "hardbreak"):
        return "\n"
    return span.content if span.type in ("text", "code_inline") else ""


def _plain(text: str) -> Iterator[Paragraph]:
    """Its rows may be wrapped by hand, and text taken from a PDF has form feeds between pages."""
    pages = text.split("\f")
    lengths = sorted(len(row) for row in text.splitlines() if row.strip())
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    edges = Counter(mark for page in pages for mark in {*map(_mark, _edge_rows(page))})
    for number, page in enumerate(pages, start=1):
        number *= len(pages) > 1
        heads = {row for row in _edge_rows(page) if edges[_mark(row)] > 2}
        rows: list[str] = []
        for row in [*map(str.strip, page.split("\n")), ""]:
            running = (row in heads and not chapter_opening(row)) or _is_page_number(row, rows)
            omission = Omission.RUNNING if running else omission_of(row)
            if rows and (omission or not _goes_on(rows[-1], row, width)):
                whole, wraps = unwrapped(rows), _is_full(rows[-1], width)
                alone = (
                    not row and len(whole) < 60 and whole[-1:].isalnum() and not LABEL.match(whole)
                )
                yield Paragraph(whole, number, number, bold=alone and not wraps, wraps=wraps)
                rows = []
            if omission:
                yield Paragraph(row, omission=omission)
            elif row and set(row) - set("=-*"):
                rows.append(row)


def _is_page_number(row: str, above: list[str]) -> bool:
    """Not a row such as `1945.` that ends the sentence above it."""
    is_open = bool(above) and not (ends_sentence(above[-1]) or above[-1].endswith(":"))
    return bool(_PAGE_NUMBER.fullmatch(row)) and not (is_open and ends_sentence(row))


def _edge_rows(page: str) -> list[str]:
    rows = page.strip().split("\n")
    return [row.strip() for row in (rows[0], rows[-1]) if len(row.split()) < 12]


def _mark(row: str) -> str:
    return re.sub(r"\d+", "", row)


def _is_full(row: str, width: int) -> bool:
    return 40 < width < _WIDEST_ROW and len(row) > 0.75 * width


def _goes_on(above: str, row: str, width: int) -> bool:
    if not row or LABEL.match(row) or chapter_opening(row) or chapter_opening(above):
        return False
    if ends_sentence(above):
        return _is_full(above, width) and len(row) > 0.6 * width
    return row[0].islower() or _is_full(above, width)
