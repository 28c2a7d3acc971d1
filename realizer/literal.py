"""Tells a literal problem as it is worked on a board: one operation a line, and the answer last."""

from __future__ import annotations

import math
from fractions import Fraction

from wordstep.frames.graph import Compared, Graph, Ratio, Which
from wordstep.frames.literal import UNKNOWNS, Line, Stated, Term
from wordstep.frames.solution import Solution, Step
from wordstep.lexicon.numbers import format_number
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.literal_board import Board
from wordstep.realizer.literal_computing import tell_computation
from wordstep.realizer.literal_equations import tell_equations
from wordstep.realizer.notation import mixed_number
from wordstep.realizer.wording import listed

_STANDS = {"<": "less than", "=": "equal to", ">": "greater than"}


def realize_literal(text: str, graph: Graph, stated: Stated, solution: Solution) -> tuple[Step, ...]:
    values = solution.derivations[0].values
    if len(values) != len(graph.quantities):
        raise RealizerError("The solution is for another reading.")
    board = Board(text, stated, values)
    tell_equations(board)
    for line in stated.lines:
        for term in line.terms:
            if line.kind != "equation" and not board.is_worked(term):
                for each in term.operands if line.name == "which" else (term,):
                    tell_computation(board, each)
    wanted = stated.of_kind("ask", "claim")
    words, equation = (
        _claimed(board, graph, wanted[0], solution)
        if wanted[0].kind == "claim"
        else _answered(board, graph, wanted, solution)
    )
    board.say(words, equation, graph.question, "answer")
    return tuple(board.steps)


def _answered(board: Board, graph: Graph, wanted: list[Line], solution: Solution) -> tuple[str, str | None]:
    shown = [board.number(quantity) for quantity in graph.wanted]
    term = wanted[0].terms[0]
    if isinstance(graph.form, Which):
        values = [board.value(quantity) for quantity in graph.wanted]
        decimals = listed([format_number(value) for value in values])
        if "/" in decimals:  # One of them has no decimal, so all go over one denominator.
            decimals = listed(board.over_one_denominator(values, " ").split())
        degree = graph.form.extreme if len(shown) > 2 else graph.form.extreme.replace("est", "er")
        return f"compare {decimals}: the {degree} is {solution.answer}", None
    if isinstance(graph.form, Ratio):
        given = ":".join(shown)
        return (
            f"in lowest terms, the ratio is {solution.answer}",
            None if given == solution.answer else f"{given} = {solution.answer}",
        )
    if term.op == "letter":
        found = [f"{line.terms[0].name} = {each}" for line, each in zip(wanted, shown, strict=True)]
        return f"the solution is {listed(found)}", None
    if len(shown) > 1:
        return f"the numbers are {listed(shown)}", None
    if term.op == "figure":
        _reduce(board, term)
    unit = f" {solution.unit}" if solution.unit else ""
    value = board.value(graph.asked)
    if abs(value) > 1 and value.denominator > 1 and any(" " in board.as_written(each) for each in board.stated.walk()):
        shown[0] = mixed_number(value)
    also = "" if shown[0] == solution.answer else f", or {solution.answer}"
    return f"{_subject(term, solution, len(board.them))} is {shown[0]}{also}{_singular(board, graph, unit)}", None


def _reduce(board: Board, term: Term) -> None:
    above, slash, below = term.name.removeprefix("-").partition("/")
    if slash and above.isdigit() and below.isdigit() and (common := math.gcd(int(above), int(below))) > 1:
        board.say(
            f"divide the top and the bottom by {common}", f"{term.name} = {board.value(term.quantity)}", term.span
        )


def _singular(board: Board, graph: Graph, unit: str) -> str:
    return f" {graph.quantities[graph.asked].measure.unit}" if unit and board.value(graph.asked) == 1 else unit


def _subject(term: Term, solution: Solution, count: int) -> str:
    if term.op not in (*UNKNOWNS, "them") or solution.unit:
        return "the answer"
    if term.op == "blank":
        return "the missing number"
    if term.op == "them" or term.name in ("", "what", "one", "what fraction"):
        return "the number"
    return f"the {term.name.replace('est', 'er') if count == 2 else term.name} number"


def _claimed(board: Board, graph: Graph, line: Line, solution: Solution) -> tuple[str, str | None]:
    if not isinstance(graph.form, Compared):
        raise RealizerError("A claim needs two quantities to compare.")
    first, last = (board.shown(term)[0] for term in (line.terms[0], line.terms[-1]))
    if line.name == "prime":
        number = int(board.value(line.terms[0].quantity))
        factor = next((each for each in range(2, math.isqrt(number) + 1) if number % each == 0), None)
        if factor is None:
            return f"only 1 and {number} divide {number}, so the answer is {solution.answer}", None
        return (
            f"{factor} divides {number}, so the answer is {solution.answer}",
            f"{factor} × {number // factor} = {number}",
        )
    if line.name not in ("sign", *_STANDS):
        whole, part = {"factor": (last, first), "multiple": (first, last)}.get(line.name, (first, "2"))
        rest = board.value(graph.wanted[0])
        leaves = f"a remainder of {format_number(rest)}" if rest else "no remainder"
        return f"dividing {whole} by {part} leaves {leaves}, so the answer is {solution.answer}", None
    left, right = map(board.value, graph.wanted)
    sign = "<" if left < right else ">" if left > right else "="
    are_written_alike = "/" in first and first.partition("/")[2] == last.partition("/")[2]
    if board.is_in_fractions and left.denominator != right.denominator and not are_written_alike:
        common = math.lcm(*map(_denominator, (first, last), (left, right)))
        board.say(
            "write both over a common denominator",
            f"{left * common}/{common} {sign} {right * common}/{common}",
            line.span,
        )
    return f"{first} is {_STANDS[sign]} {last}, so the answer is {solution.answer}", f"{first} {sign} {last}"


def _denominator(written: str, value: Fraction) -> int:
    """As the text has it: 6/8 is over 8."""
    below = written.partition("/")[2]
    return math.lcm(int(below) if below.isdecimal() and int(below) else 1, value.denominator)
