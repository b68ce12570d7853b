"""A recursive-descent parser. It is the only way from typed text to a value."""

import re
from fractions import Fraction

from curriculum.problems import Refusal
from curriculum.text.numbers import decimal_value
from tutor_app.tutoring.sums import limits
from tutor_app.tutoring.sums.exact import number
from tutor_app.tutoring.sums.notation import decimal
from tutor_app.tutoring.sums.sum import NotUnderstood
from tutor_app.tutoring.sums.tokens import tokens
from tutor_app.tutoring.sums.tree import BESIDE, Binary, Letter, Number, Tree, Unary, letters_in

_END = "$"


def parse(text: str) -> Tree:
    parser = _Parser(tokens(text))
    tree = parser.sum()
    if parser.next != _END:
        raise NotUnderstood
    return tree


def parse_sides(text: str) -> list[Tree]:
    return [parse(side) for side in text.split("=")]


def whole_number(tree: Tree) -> int | None:
    """For a number that is written as digits alone."""
    if isinstance(tree, Number) and re.fullmatch(r"[\d.]+", tree.text):
        return int(tree.value.coefficient(""))
    return None


class _Parser:
    """From loosest to tightest: + and −, × and :, a minus sign, / and 2x, powers."""

    def __init__(self, found: list[str]) -> None:
        self._left = [_END, *reversed(found)]
        self._depth = 0

    @property
    def next(self) -> str:
        return self._left[-1]

    def sum(self) -> Tree:
        tree = self._product()
        while sign := self._take("+", "-", "−"):
            tree = Binary("+" if sign == "+" else "−", tree, self._product())
        return tree

    def _product(self) -> Tree:
        tree = self._signed()
        while True:
            if sign := self._take("×", ":"):
                tree = Binary(sign, tree, self._signed())
            elif _is_a_share(tree) and self._take("dari"):
                tree = Binary("×", tree, self._signed())
            elif self.next == "(":
                tree = Binary(BESIDE, tree, self._term())
            else:
                return tree

    def _signed(self) -> Tree:
        return Unary("−", self._term()) if self._take("-") else self._term()

    def _term(self) -> Tree:
        tree = self._power()
        while True:
            if self._take("/"):
                tree = _quotient(tree, self._signed_power())
            elif self.next.startswith("√") or _is_a_letter(self.next):
                tree = Binary(BESIDE, tree, self._power())
            else:
                return tree

    def _signed_power(self) -> Tree:
        return Unary("−", self._power()) if self._take("-") else self._power()

    def _power(self) -> Tree:
        self._depth += 1
        if self._depth > limits.DEEPEST + 1:
            raise Refusal(limits.TOO_DEEP)
        tree = self._atom()
        if self._take("%"):
            tree = Unary("%", tree)
        if self._take("^"):
            tree = Binary("^", tree, self._signed_power())
        self._depth -= 1
        return tree

    def _atom(self) -> Tree:
        token = self._left.pop()
        if token[0].isdigit():
            return _number(token)
        if _is_a_letter(token):
            return Letter(token)
        if token.startswith("√"):
            return Unary("√", self._signed_power(), int(token[1:]))
        if token == "(":
            inner = self.sum()
            if self._take(")"):
                return Unary("(", inner)
        raise NotUnderstood

    def _take(self, *wanted: str) -> str | None:
        return self._left.pop() if self.next in wanted else None


def _is_a_letter(token: str) -> bool:
    return len(token) == 1 and token.isalpha()


def _is_a_share(tree: Tree) -> bool:
    """25% of 80 and 1/4 of 80 are products, but "3 dari 5" is three out of five."""
    match tree:
        case Unary("%"):
            return not letters_in(tree)
        case Number(_, text):
            return "/" in text
        case Binary("×", _, right):
            return _is_a_share(right)
    return False


def _number(token: str) -> Number:
    if sum(map(str.isdigit, token)) > limits.MOST_DIGITS:
        raise Refusal(limits.TOO_MANY_DIGITS)
    if " " in token:
        whole, over, under = map(int, re.split("[ /]", token))
        if under and over >= under:
            raise NotUnderstood
        return Number(number(whole) + number(over) / number(under), token)
    size = decimal_value(token)
    return Number(number(size), decimal(size) or token)


def _quotient(left: Tree, right: Tree) -> Tree:
    """A fraction of two whole numbers is one number, and keeps the way it was written."""
    over, under = whole_number(left), whole_number(right)
    if over is None or not under:
        return Binary("/", left, right)
    return Number(number(Fraction(over, under)), f"{over}/{under}")
