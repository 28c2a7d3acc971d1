"""Tells the working of a term, from the inside out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.literal import STATISTICS, UNKNOWNS, Term
from wordstep.frames.show_literal import number, written
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.units import conversion, temperature_scale, unit_of
from wordstep.realizer.literal_board import Board
from wordstep.realizer.structure import computing
from wordstep.realizer.wording import listed

_PHRASES = {
    "add": "add {all}", "subtract": "subtract {1} from {0}", "difference": "subtract {1} from {0}",
    "excess": "subtract {1} from {0}", "multiply": "multiply {0} by {rest}", "divide": "divide {0} by {1}",
    "fits": "divide {0} by {1}", "ratio": "divide {0} by {1}", "negate": "change the sign of {0}",
    "reciprocal": "divide 1 by {0}", "absolute": "take the distance of {0} from zero",
    "distance": "find how far apart {all} are",
    "square": "multiply {0} by itself", "cube": "use {0} as a factor 3 times",
    "power": "raise {0} to the power of {1}", "square_root": "find the number whose square is {0}",
    "cube_root": "find the number whose cube is {0}", "percent": "write {0}% as a decimal",
    "increase": "add that share of {0} to it", "decrease": "take that share of {0} from it",
    "in_percent": "divide {0} by {1}, and multiply by 100",
    "rise": "divide the increase by the starting value, and multiply by 100",
    "fall": "divide the decrease by the starting value, and multiply by 100",
    "remainder": "divide {0} by {1}, and keep what is left over",
    "gcd": "find the greatest number that divides {all}", "lcm": "find the least number that {all} go into",
    "largest": "pick the largest of {all}", "smallest": "pick the smallest of {all}",
    "mode": "pick the number that comes most often",
}  # fmt: skip
_FOR_PROGRAMS = {
    "add": "add", "subtract": "subtract", "difference": "subtract", "excess": "subtract", "multiply": "multiply",
    "divide": "divide", "fits": "divide", "ratio": "divide", "power": "power", "remainder": "remainder", "gcd": "gcd",
    "lcm": "lcm", "largest": "largest", "smallest": "smallest", "median": "median", "mode": "mode",
}  # fmt: skip


def tell_computation(board: Board, term: Term) -> None:
    """Every unknown in it already has its value."""
    pending = [inner for inner in term.walk() if inner.op in UNKNOWNS]
    unworked = (*UNKNOWNS, "figure", "group", "earlier", "them")
    if sum(inner.op not in unworked and not board.as_written(inner) for inner in term.walk()) > 1:
        _write_out(board, term, has_unknowns=bool(pending))
    _work(board, term)


def _write_out(board: Board, term: Term, has_unknowns: bool) -> None:
    if term.has("them", "convert", "round") or len(term.operands) > 5:
        return
    symbols = written(
        term,
        lambda inner: board.shown(inner) if inner.op in (*UNKNOWNS, "earlier") or board.as_written(inner) else None,
    )
    if has_unknowns:
        board.say("put in the values", symbols, term.span)
    elif sum(map(str.isalpha, board.text[term.span[0] : term.span[1]])) > 3:
        board.say("write it in symbols", symbols, term.span)


def _work(board: Board, term: Term) -> None:
    if board.is_worked(term):
        return
    if term.op == "convert":
        _convert(board, term)
    elif term.op not in (*UNKNOWNS, "figure", "earlier"):
        # Brackets come first, as at school.
        for operand in sorted(term.operands, key=lambda each: not each.has("group")):
            _work(board, operand)
        if term.op not in ("group", "measure"):
            _operate(board, term)
    board.worked.add(term.quantity)


def _operate(board: Board, term: Term) -> None:
    is_all = term.operands[0].op == "them"
    operands = [board.value(each) for each in (board.them if is_all else [each.quantity for each in term.operands])]
    value = board.value(term.quantity)
    if term.op in ("round", "digit"):
        _place(board, term, operands)
        return
    if term.op in ("mean", "median", "range"):
        _statistic(board, term, operands)
        return
    forms = [number(each, board.is_in_fractions) for each in operands] if is_all else [*map(board.shown, term.operands)]
    shown = [text for text, _ in forms]
    plain = tuple(Term("figure", term.span, quantity=place) for place in range(len(forms)))
    work = written(replace(term, operands=plain), lambda inner: None if inner.operands else forms[inner.quantity])
    if board.as_written(term) or (term.op == "ratio" and _is_asked(board, term)):
        return
    if work.replace(" ÷ ", "/") == board.figure(value):
        return
    words = _PHRASES[term.op].format(*shown, all=listed(shown), rest=listed(shown[1:] or shown))
    equation = " = ".join(
        dict.fromkeys(filter(None, (work, _middle(board, term.op, operands, shown), board.figure(value))))
    )
    is_pick = term.op in STATISTICS and term.op not in ("gcd", "lcm")
    board.say(f"{words}: {board.figure(value)}" if is_pick else words, None if is_pick else equation, term.span)
    if term.op in _FOR_PROGRAMS:
        board.steps[-1] = computing(board.steps[-1], _FOR_PROGRAMS[term.op], operands, value)


def _place(board: Board, term: Term, operands: Sequence[Fraction]) -> None:
    number, value = format_number(operands[0]), board.value(term.quantity)
    if term.op == "round":
        board.say(f"round {number}", f"{number} ≈ {format_number(value)}", term.span)
        board.steps[-1] = computing(board.steps[-1], "round", [operands[0], term.value or Fraction(1)], value)
    elif value:
        place = format_number(value / operands[0])
        board.say(
            f"the {number} stands in the place that is worth {place}",
            f"{number} × {place} = {format_number(value)}",
            term.span,
        )


def _is_asked(board: Board, term: Term) -> bool:
    return any(line.terms[0] is term for line in board.stated.of_kind("ask"))


def _middle(board: Board, op: str, operands: Sequence[Fraction], shown: Sequence[str]) -> str:
    """The line that a teacher writes between a sum of fractions and its value."""
    if not board.is_in_fractions or all(each.denominator == 1 for each in operands):
        return ""
    if op in ("add", "subtract", "difference"):
        belows = {each.partition("/")[2] for each in shown}
        if len(belows) == 1 and not any(" " in each for each in shown) and (below := belows.pop()).isdecimal():
            total = sum(operands) if op == "add" else operands[0] - operands[1]
            return f"{total * int(below)}/{below}"
        return _over_one_denominator(board, operands, shown, " + " if op == "add" else " - ")
    if op == "divide" and operands[1].denominator > 1 and operands[1] > 0:
        return f"{board.figure(operands[0])} × {board.figure(1 / operands[1])}"
    return ""


def _over_one_denominator(board: Board, operands: Sequence[Fraction], shown: Sequence[str], sign: str) -> str:
    """A fraction that is cancelled on the way is first shown in its lowest terms."""
    common = math.lcm(*(each.denominator for each in operands))
    belows = (each.partition("/")[2].rstrip(")") for each in shown)
    is_cancelled = any(below.isdecimal() and common % int(below) for below in belows)
    lowest = sign.join(f"({each})" if place and each < 0 else str(each) for place, each in enumerate(operands))
    alike = board.over_one_denominator(operands, sign)
    return f"{lowest} = {alike}" if is_cancelled and lowest != alike else alike


def _statistic(board: Board, term: Term, operands: Sequence[Fraction]) -> None:
    value, ordered = board.value(term.quantity), sorted(operands)

    def told(words: str, operation: str, sign: str, of: Sequence[Fraction], result: Fraction) -> None:
        figures = [
            f"({board.figure(each)})" if place and each < 0 else board.figure(each) for place, each in enumerate(of)
        ]
        board.say(words, f"{f' {sign} '.join(figures)} = {board.figure(result)}", term.span)
        board.steps[-1] = computing(board.steps[-1], operation, of, result)

    if term.op == "mean":
        total = sum(operands, Fraction(0))
        told("add the numbers", "add", "+", operands, total)
        told("divide by how many there are", "divide", "÷", [total, Fraction(len(operands))], value)
    elif term.op == "range":
        told("subtract the smallest number from the largest", "subtract", "-", [ordered[-1], ordered[0]], value)
    else:
        board.say(f"put the numbers in order: {', '.join(map(board.figure, ordered))}", None, term.span)
        low, high = (board.figure(ordered[place]) for place in ((len(ordered) - 1) // 2, len(ordered) // 2))
        if len(ordered) % 2:
            board.say(f"the middle one is {low}", None, term.span)
        else:
            board.say("take the mean of the middle two", f"({low} + {high}) ÷ 2 = {board.figure(value)}", term.span)
        board.steps[-1] = computing(board.steps[-1], "median", operands, value)


def _convert(board: Board, term: Term) -> None:
    parts = []
    for measure in term.operands:
        amount, old, new = board.value(measure.quantity), temperature_scale(measure.name), temperature_scale(term.name)
        if old and new:
            above = (
                f"({format_number(amount)} - {format_number(old.freezing)})" if old.freezing else format_number(amount)
            )
            work = f"{above} × {old.size / new.size}" + (f" + {format_number(new.freezing)}" if new.freezing else "")
            board.say(
                "measure from the freezing point of water, and change the size of a degree",
                f"{work} = {board.number(term.quantity)}",
                term.span,
            )
            return
        factor = conversion(measure.name, term.name) or Fraction(1)
        parts.append(amount * factor)
        if factor != 1:
            _scale(board, measure, term.name, amount, factor)
    if len(parts) > 1:
        board.say(
            "add the parts", f"{' + '.join(map(format_number, parts))} = {board.number(term.quantity)}", term.span
        )
        board.steps[-1] = computing(board.steps[-1], "add", parts, board.value(term.quantity))


def _scale(board: Board, measure: Term, wanted: str, amount: Fraction, factor: Fraction) -> None:
    big, small, size = (measure.name, wanted, factor) if factor > 1 else (wanted, measure.name, 1 / factor)
    operation, sign = ("multiply", "×") if factor > 1 else ("divide", "÷")
    plural = unit.plural if (unit := unit_of(small)) else small
    work = f"{format_number(amount)} {sign} {format_number(size)} = {format_number(amount * factor)}"
    board.say(f"1 {big} is {format_number(size)} {plural}, so {operation} by {format_number(size)}", work, measure.span)
    board.steps[-1] = computing(board.steps[-1], operation, [amount, size], amount * factor)
