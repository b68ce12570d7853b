"""Numbers and expressions in Indonesian school notation."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from fractions import Fraction

from curriculum.text.numbers import superscript
from tutor_app.tutoring.sums.exact import Exact, Term, number, radical
from tutor_app.tutoring.sums.tree import BESIDE, Binary, Letter, Number, Tree, Unary, unbracketed

_MOST_PLACES = 20
_GROUPED_FROM = 10_000


class Binding(IntEnum):
    """How tightly a piece holds together. A looser piece needs brackets inside a tighter one."""

    SUM = auto()
    NEGATIVE = auto()
    QUOTIENT = auto()
    PRODUCT = auto()
    FRACTION = auto()
    BESIDE = auto()
    POWER = auto()
    WHOLE = auto()


_BINDINGS = {
    "+": Binding.SUM,
    "−": Binding.SUM,
    ":": Binding.QUOTIENT,
    "×": Binding.PRODUCT,
    "/": Binding.FRACTION,
    BESIDE: Binding.BESIDE,
    "^": Binding.POWER,
}


def decimal(size: Fraction, *, money: bool = False) -> str | None:
    """None where the decimal does not end."""
    places = next((n for n in range(_MOST_PLACES) if 10**n % size.denominator == 0), None)
    if places is None:
        return None
    whole, rest = divmod(int(abs(size) * 10**places), 10**places)
    digits = f"{whole:_}".replace("_", "." if money or whole >= _GROUPED_FROM else "")
    ending = f",{rest:0{places}}".ljust(3 if money else 0, "0") if places else ""
    return f"{'−' * (size < 0)}{'Rp' * money}{digits}{ending}"


def written(size: Exact | Fraction | int) -> str:
    return written_terms((size if isinstance(size, Exact) else number(size)).terms)


def written_terms(terms: Iterable[Term]) -> str:
    text = "".join(f" {'−' if term.coefficient < 0 else '+'} {_term(term)}" for term in terms)
    return ("−" * text.startswith(" −") + text[3:]) or "0"


def with_decimal(size: Exact) -> str:
    """A fraction with its decimal where that ends, or else with its mixed number."""
    fraction = size.fraction
    if fraction is None or fraction.denominator == 1:
        return written(size)
    other = decimal(fraction)
    # With thousands points in it, a mixed number is harder to read than the fraction.
    if other is None and abs(fraction) > 1 and abs(fraction.numerator) < _GROUPED_FROM:
        other = f"{written(int(fraction))} {written(abs(fraction) % 1)}"
    return f"{written(size)} = {other}" if other else written(size)


def operand(size: Fraction | int) -> str:
    return f"({written(size)})" if size < 0 else written(size)


def raised(base: str, count: int) -> str:
    return base if count == 1 else base + superscript(str(count))


def shown(tree: Tree) -> str:
    match tree:
        case Number(_, text) | Letter(text):
            return text
        case Unary():
            return _unary(tree)
        case Binary("^", base, exponent):
            power = shown(unbracketed(exponent))
            ending = superscript(power) if re.fullmatch(r"−?\d+", power) else f"^({power})"
            return _held(base, Binding.WHOLE) + ending
        case Binary():
            return _binary(tree)


def _unary(tree: Unary) -> str:
    match tree.sign, tree.inner:
        case "(", inner:
            return f"({shown(inner)})"
        case "%", inner:
            return _held(inner, Binding.WHOLE) + "%"
        case "√", inner:
            return _root_sign(tree.index) + _held(inner, Binding.WHOLE)
        case _, Binary("^", Number()):
            return f"−({shown(tree.inner)})"
    return "−" + _held(tree.inner, Binding.QUOTIENT)


def _binary(tree: Binary) -> str:
    sign, left, right = tree.sign, tree.left, tree.right
    if sign in ("+", "−"):
        second = _held(right, Binding.QUOTIENT)
        return f"{shown(left)} {sign} " + (f"({second})" if second[0] == "−" else second)
    if sign == "/":
        return f"{_held(left, Binding.BESIDE)}/{_held(right, Binding.POWER)}"
    if sign == ":":
        return f"{_held(left, Binding.POWER)} : {_held(right, Binding.POWER)}"
    first = shown(left) if _binding(left) is Binding.NEGATIVE else _held(left, _BINDINGS[sign])
    if sign == "×":
        return f"{first} × {_held(right, Binding.PRODUCT)}"
    second = _held(right, Binding.BESIDE)
    if not first.endswith(")") and ("/" in first or ("√" in first and second[0].isalpha())):
        first = f"({first})"
    # Half way through the working, 2(1 + 2) must not become 23.
    return f"{first} × {second}" if second[0].isdigit() else first + second


def _held(tree: Tree, least: Binding) -> str:
    return shown(tree) if _binding(tree) >= least else f"({shown(tree)})"


def _binding(tree: Tree) -> Binding:
    match tree:
        case Binary(sign):
            return _BINDINGS[sign]
        case Unary(sign):
            return {"−": Binding.NEGATIVE, "(": Binding.WHOLE}.get(sign, Binding.POWER)
        case Number(size, _) if len(size.terms) > 1:
            return Binding.SUM
        case Number(_, text) if text.startswith("−"):
            return Binding.NEGATIVE
        case Number(_, text) if "/" in text:
            return Binding.FRACTION
        case Number(size, text) if size.has_surd:
            return Binding.BESIDE if text[0].isdigit() else Binding.POWER
    return Binding.WHOLE


def _term(term: Term) -> str:
    over, under = abs(term.coefficient).as_integer_ratio()
    index, radicand = radical(term.surd)
    rest = "".join(raised(*power) for power in Counter(term.letters).items())
    if term.surd:
        root = f"{_root_sign(index)}{radicand}"
        rest = f"({root}){rest}" if rest else root
    size = f"{decimal(Fraction(over))}" + (f"/{decimal(Fraction(under))}" if under > 1 else "")
    if not rest:
        return size
    if over == under:
        return rest
    # A raised index straight after a number would be read as its power.
    return (f"({size})" if under > 1 else size) + " × " * (index > 4) + rest


def _root_sign(index: int) -> str:
    return {2: "√", 3: "∛", 4: "∜"}.get(index) or raised("", index) + "√"
