"""Terms as a number plus multiples of letters, which is how the sides of an equation are tidied."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from wordstep.frames.literal import UNKNOWNS, Term
from wordstep.frames.show_literal import ADJOINED, ATOM, PRODUCT, SIGNED, SUM, Written, number
from wordstep.realizer.literal_board import Board

Linear = dict[int, Fraction]
"""Coefficients by the quantity of each letter, with the plain number under `ONE`. None is zero."""

ONE = -1


def summed(*weighed: tuple[Linear, Fraction | int]) -> Linear:
    total: Linear = {}
    for form, weight in weighed:
        for key, coefficient in form.items():
            total[key] = total.get(key, Fraction(0)) + weight * coefficient
    return {key: coefficient for key, coefficient in total.items() if coefficient}


def linear_of(term: Term, board: Board, form_of: Callable[[int], Linear]) -> Linear | None:
    """None for a term that is not linear."""
    if term.op in UNKNOWNS:
        return form_of(term.quantity)
    if term.op == "earlier":
        return linear_of(board.results[term.quantity], board, form_of)
    is_all = bool(term.operands) and term.operands[0].op == "them"
    order = board.stated.numbers.ascending[::-1] if term.op == "distance" else board.them
    parts = [form_of(each) for each in order] if is_all else [linear_of(each, board, form_of) for each in term.operands]
    forms = [part for part in parts if part is not None]
    if len(forms) < len(parts):
        return None
    if all(map(_is_plain, forms)):
        return summed(({ONE: board.value(term.quantity)}, 1))
    return _combined("subtract" if is_all and term.op == "distance" else term.op, forms)


def multiplied_out(
    quotient: Term, known: Linear, board: Board, form_of: Callable[[int], Linear]
) -> tuple[Linear, Linear] | None:
    """The sides of `above ÷ below = known`, with no division left."""
    while quotient.op in ("group", "earlier"):
        quotient = quotient.operands[0] if quotient.operands else board.results[quotient.quantity]
    if quotient.op not in ("divide", "ratio") or not _is_plain(known):
        return None
    is_all = quotient.operands[0].op == "them"
    above, below = (
        map(form_of, board.them) if is_all else (linear_of(each, board, form_of) for each in quotient.operands)
    )
    value = known.get(ONE, Fraction(0))
    if above is None or below is None:
        return None
    return summed((above, value.denominator)), summed((below, value.numerator))


def _is_plain(form: Linear) -> bool:
    return form.keys() <= {ONE}


def _combined(op: str, forms: Sequence[Linear]) -> Linear | None:
    first, last = forms[0], forms[-1]
    each: dict[str, Fraction | int] = {
        "group": 1,
        "measure": 1,
        "add": 1,
        "negate": -1,
        "percent": Fraction(1, 100),
        "mean": Fraction(1, len(forms)),
    }
    if op in each:
        return summed(*((form, each[op]) for form in forms))
    if op in ("subtract", "difference"):
        return summed((first, 1), (last, -1))
    if op in ("divide", "ratio"):
        return summed((first, 1 / last[ONE])) if _is_plain(last) else None
    if op not in ("multiply", "increase", "decrease"):
        return None
    *factors, product = sorted(forms, key=lambda form: not _is_plain(form))
    if not all(map(_is_plain, factors)):
        return None
    for factor in factors:
        product = summed((product, factor.get(ONE, 0)))
    return product if op == "multiply" else summed((first, 1), (product, 1 if op == "increase" else -1))


def show_linear(form: Linear, names: Mapping[int, str], as_fractions: bool) -> Written:
    if _is_plain(form):
        return number(form.get(ONE, Fraction(0)), as_fractions)
    keys = sorted(form, key=lambda key: (key == ONE, names.get(key, "")))
    if len(keys) == 2 and form[keys[0]] < 0 < form[keys[1]]:
        keys.reverse()  # 20 - x, not -x + 20
    text = ""
    for key in keys:
        part = _part(abs(form[key]), names.get(key, ""), as_fractions)
        text += (f" - {part}" if form[key] < 0 else f" + {part}") if text else f"-{part}" if form[key] < 0 else part
    slope = form[keys[0]]
    return text, SUM if len(
        keys
    ) > 1 else PRODUCT if " " in text else SIGNED if slope < 0 else ATOM if slope == 1 else ADJOINED


def _part(size: Fraction, name: str, as_fractions: bool) -> str:
    figure = number(size, as_fractions)[0]
    if not name or size == 1:
        return name or figure
    if not name.isalpha():
        return f"{figure} × {name}"
    return f"({figure}){name}" if "/" in figure else figure + name
