"""Formulas as plain readable text: x², H₂O, (a + b)/2, from formatting, LaTeX or HTML."""

import html
import re
from functools import cache

from curriculum.readers.pictures import PictureStore
from curriculum.text.numbers import SUBSCRIPTS, SUPERSCRIPTS

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
"""For `str.translate`. NFKC would part them too, but would also turn x² into x2."""
_RAISED = SUPERSCRIPTS | {"°": "°", "∘": "°", "′": "′", " ": " "}
_LOWERED = SUBSCRIPTS | {" ": " "}
_ONE_TERM = re.compile(r"√?(?:\d+(?:[.,]\d+)?|[^\W\d])[⁰¹²³⁴-⁹₀-₉!°]*|\([^()]*\)")

_MATH = re.compile(
    r"\$\$([^$]{1,500})\$\$|\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]"
    # A price has a space before the next dollar sign, or a digit after it.
    r"|(?<![\w$\\])\$(?=\S)([^$\n]{1,500})(?<=\S)\$(?![\w$])"
    r"|(?<![\w$\\])\$ ([^$\n]{0,250}[\\^_][^$\n]{1,250}) \$(?![\w$])"
    r"|(?<=\w)\$([_^][^$\n]{1,50})\$"
    r"|(\\(?:[dt]?frac\{[^{}]*\}|sqrt)\{[^{}]*\})"
)
_LATEX_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_PLAIN_MACROS = {
    *("text", "textrm", "textbf", "textit", "mbox", "mathrm", "mathbf", "mathit", "operatorname"),
    *("left", "right", "displaystyle", "rm", "!"),
}
_FUNCTIONS = {"sin", "cos", "tan", "cot", "sec", "csc", "log", "ln", "lim", "exp", "min", "max"}

_HTML = re.compile(
    r"</(?:p|div|span|b|i|u|em|strong|li|font|td)>|<img\s[^<>]{0,200}src="
    # Standing alone, a tag or an entity may be what the question is about.
    r"|\S<br\s*/?>|<br\s*/?>\S|\S&nbsp;|&nbsp;\S|\w ?&(?:amp|[lg]t|quot|deg|times|#\d+);",
    re.IGNORECASE,
)
_SCRIPT = re.compile(r"<(sup|sub)>([^<>]{1,100})</\1>", re.IGNORECASE)
_IMAGE = re.compile(r"""<img\s[^<>]*?src=["']([^"'<>]*)["'][^<>]*>""", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>|</(?:p|div|li|tr)>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:p|div|span|font|a|b|i|u|em|strong|su[bp]|[ou]l|li|h\d|t(?:able|body|[rdh])|o:p)"
    r"(?:\s+[\w-]+=[^<>]*)?>",
    re.IGNORECASE,
)


def raised(text: str) -> str:
    return _scripted(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _scripted(text, _LOWERED, "_")


def _scripted(text: str, alphabet: dict[str, str], sign: str) -> str:
    if all(character in alphabet for character in text):
        return "".join(alphabet[character] for character in text)
    core = text.strip()
    return text.replace(core, f"{sign}{core}" if len(core) == 1 else f"{sign}({core})")


def fraction(above: str, below: str, *, after: str = "") -> str:
    """`after` is the text before it: two and a half must not run together as 21/2."""
    space = " " if after[-1:].isalnum() else ""
    return f"{space}{_term(above)}/{_term(below)}"


def root(radicand: str, degree: str = "") -> str:
    return f"{'' if degree.strip() == '2' else raised(degree.strip())}√{_term(radicand)}"


def followed(formula: str, following: str) -> str:
    """A half times x is `1/2 x`, not `1/2x`."""
    return f"{formula} " if following[:1].isalnum() or following[:1] in ("(", "√") else formula


def _term(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def from_html(text: str, picture_store: PictureStore, *, certain: bool = False) -> str:
    """Exam apps export HTML. Without a closing tag, a break or a picture, `<` is only a sign."""
    if "<" not in text and "&" not in text and not certain:
        return text
    text = from_script_tags(text)
    if not certain and not _HTML.search(text):
        return text
    text = _IMAGE.sub(lambda tag: picture_store.link(tag[1]), text)
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))


def from_script_tags(text: str) -> str:
    """`10<sup>3</sup>` becomes 10³, and `H<sub>2</sub>O` becomes H₂O."""
    return _SCRIPT.sub(
        lambda tag: (raised if tag[1].lower() == "sup" else lowered)(html.unescape(tag[2])), text
    )


def from_latex(text: str) -> str:
    """A formula with a command that is not understood stays as typed, so nothing is lost."""
    return _MATH.sub(_formula, text) if "$" in text or "\\" in text else text


def _formula(match: re.Match[str]) -> str:
    latex = next(group for group in match.groups() if group)
    try:
        tokens = _LATEX_TOKEN.findall(latex)[::-1]
        plain = " ".join(_group(tokens, closer=None).split())
    except (LookupError, RecursionError):
        return match[0]
    return plain or match[0]


def _group(tokens: list[str], closer: str | None) -> str:
    """Consumes `tokens`, which are in reverse order, up to and including `closer`."""
    text = ""
    while closer or tokens:
        if tokens[-1] == closer:
            tokens.pop()
            break
        text += _atom(tokens, text)
    return text


def _argument(tokens: list[str]) -> str:
    while tokens[-1] == " ":
        tokens.pop()
    return _atom(tokens, "")


def _atom(tokens: list[str], before: str) -> str:
    token = tokens.pop()
    match token:
        case "{":
            return _group(tokens, "}")
        case "^" | "_":
            return (raised if token == "^" else lowered)(_argument(tokens).replace(" ", ""))
        case "\\frac" | "\\dfrac" | "\\tfrac":
            text = fraction(_argument(tokens), _argument(tokens), after=before)
            return followed(text, _upcoming(tokens))
        case "\\sqrt":
            degree = _group(tokens, "]") if tokens[-1] == "[" and tokens.pop() else ""
            return followed(root(_argument(tokens), degree), _upcoming(tokens))
        case "~":
            return " "
    return _macro(token[1:]) if token.startswith("\\") else token


def _upcoming(tokens: list[str]) -> str:
    token = tokens[-1] if tokens else ""
    return "" if token == "\\right" else token.lstrip("\\")


@cache
def _macro(name: str) -> str:
    if name in _PLAIN_MACROS:
        return ""
    if name in _FUNCTIONS or name in ("%", "{", "}"):
        return name
    from pylatexenc.latex2text import get_default_latex_context_db

    spec = get_default_latex_context_db().get_macro_spec(name)
    symbol = getattr(spec, "simplify_repl", None)
    if not isinstance(symbol, str) or not symbol or set(symbol) & set("%$\\\n"):
        raise LookupError(name)
    return symbol
