"""Terms as they are written on a board: `2(x + 3) - 7`."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from wordstep.frames.literal import Line, Term
from wordstep.lexicon.numbers import format_number

Written = tuple[str, int]
"""The text, and how tightly it binds."""

Naming = Callable[[Term], Written | None]
"""Gives the text that takes a term's place, such as its value, or None to write the term out."""

SUM, PRODUCT, SIGNED, ADJOINED, POWER, ATOM = range(6)

_BETWEEN = {
    "add": ("+", SUM), "subtract": ("-", SUM), "difference": ("-", SUM), "excess": ("-", SUM),
    "multiply": ("×", PRODUCT), "divide": ("÷", PRODUCT), "fits": ("÷", PRODUCT), "ratio": (":", PRODUCT),
}  # fmt: skip
_AROUND = {
    "negate": ("-{}", ADJOINED, SIGNED), "square": ("{}²", ATOM, POWER), "cube": ("{}³", ATOM, POWER),
    "square_root": ("√{}", ATOM, POWER), "cube_root": ("∛{}", ATOM, POWER), "percent": ("{}%", PRODUCT, ATOM),
    "reciprocal": ("1 ÷ {}", POWER, PRODUCT), "absolute": ("|{}|", SUM, ATOM),
}  # fmt: skip
_FORMULAS = {
    "increase": ("{0} + {1} × {0}", SUM), "decrease": ("{0} - {1} × {0}", SUM),
    "in_percent": ("{0} ÷ {1} × 100", PRODUCT),
    "rise": ("({1} - {0}) ÷ {0} × 100", PRODUCT), "fall": ("({0} - {1}) ÷ {0} × 100", PRODUCT),
}  # fmt: skip
_RAISED = {"2": "²", "3": "³"}


def number(value: Fraction, as_fraction: bool = False) -> Written:
    text = f"{value.numerator}/{value.denominator}" if as_fraction and value.denominator > 1 else format_number(value)
    return text, SIGNED if value < 0 else ADJOINED if "/" in text else ATOM


def written(term: Term, naming: Naming = lambda _: None) -> str:
    return write(term, naming)[0]


def write(term: Term, naming: Naming) -> Written:
    if (named := naming(term)) is not None:
        return named
    if term.op == "figure":
        return number(term.value or Fraction(0), "/" in term.name or not term.name[-1:].isdigit())
    if not term.operands or term.op in ("unknown", "them"):
        return {"blank": "□", "earlier": "it", "them": "the numbers"}.get(term.op) or _unknown(term), ATOM
    operands = [write(operand, naming) for operand in term.operands]
    if term.op in _BETWEEN and len(operands) > 1:
        return _between(term.op, operands)
    return _applied(term, operands)


def _unknown(term: Term) -> str:
    return (
        term.name
        if term.op == "letter"
        else f"the {term.name} number"
        if term.name.endswith(("st", "d"))
        else "the number"
    )


def _applied(term: Term, operands: list[Written]) -> Written:
    if term.op in _AROUND:
        pattern, least, binding = _AROUND[term.op]
        return pattern.format(bracketed(operands[0], least)), binding
    if term.op in _FORMULAS:
        pattern, binding = _FORMULAS[term.op]
        return pattern.format(*(bracketed(operand, ADJOINED) for operand in operands)), binding
    if term.op in ("group", "measure", "round"):
        return operands[0]
    if term.op == "power":
        exponent = bracketed(operands[1], ATOM)
        return bracketed(operands[0], ATOM) + _RAISED.get(exponent, f"^{exponent}"), POWER
    if term.op == "distance" and len(operands) == 2:
        return f"|{_between('subtract', operands)[0]}|", ATOM
    return f"{term.op}({', '.join(text for text, _ in operands)})", ATOM


def bracketed(operand: Written, least: int) -> str:
    return operand[0] if operand[1] >= least else f"({operand[0]})"


def _between(op: str, operands: list[Written]) -> Written:
    sign, binding = _BETWEEN[op]
    if op == "multiply" and len(operands) == 2 and (joined := _adjoined(*operands)):
        return joined, SIGNED if joined[0] == "-" else ADJOINED
    first = bracketed(operands[0], binding)
    others = [_after_a_sign(operand, binding + 1, op) for operand in operands[1:]]
    return f" {sign} ".join([first, *others]), binding


def _after_a_sign(operand: Written, least: int, op: str) -> str:
    text, binding = operand
    is_divisor = op in ("divide", "fits") and binding == ADJOINED and _has_letter(text)
    return f"({text})" if text[0] == "-" or is_divisor else bracketed(operand, least)


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _adjoined(left: Written, right: Written) -> str:
    """A number before a letter or a bracket of letters needs no sign."""
    if _has_letter(right[0]) == _has_letter(left[0]):
        return ""
    count, rest = (right, left) if _has_letter(left[0]) else (left, right)
    if (
        count[1] < SIGNED
        or not count[0][-1].isdigit()
        or count[1] == POWER
        or rest[0][-1] == "%"
        or rest[0].startswith(("the ", "it"))
    ):
        return ""
    factor = f"({count[0]})" if "/" in count[0] else count[0]
    is_letter = rest[1] >= POWER and rest[0][0].isalpha() and not rest[0][1:2].isalpha()
    return factor + (rest[0] if is_letter else f"({rest[0]})")


def show_line(line: Line) -> str:
    """One piece of a sentence, for a stream."""
    terms = [written(term) for term in line.terms]
    if line.kind == "equation":
        return " = ".join(terms)
    return f"{line.name}({', '.join(terms)})" if line.kind == "claim" else ", ".join(terms)
