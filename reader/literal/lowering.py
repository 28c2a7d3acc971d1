"""Turns the lines of a literal problem into a graph, with a quantity for each term."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import (
    AnswerForm,
    Compared,
    Graph,
    Measure,
    Operation,
    Ratio,
    Several,
    Which,
)
from wordstep.frames.literal import STATISTICS, Line, Numbers, Stated, Term, terms_in
from wordstep.frames.refusal import refuse
from wordstep.frames.show_literal import written
from wordstep.lexicon.units import conversion, is_conventional, temperature_scale, unit_of
from wordstep.reader.grammar.formulas import unbracketed
from wordstep.reader.literal.board import IN_PERCENT, Board
from wordstep.reader.literal.talk import not_followed
from wordstep.reader.literal.unknowns import SIZES, Cast

MAX_PRIME = 250_000
_KEEPS_ITS_UNIT = ("group", "add", "subtract", "difference", "distance", "excess", "negate", "absolute", *STATISTICS)


def graph_of(lines: Sequence[Line]) -> Graph:
    return _Lowering(lines).graph()


class _Lowering:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._board = Board()
        self._whole = min(line.span[0] for line in lines), max(line.span[1] for line in lines)
        self._units: dict[int, str] = {}
        self._letters: dict[str, int] = {}
        self._earlier = -1
        self._list: list[Term] = []
        lists = [line for line in lines if line.kind == "list"]
        blanks = [term for term in terms_in(line for line in lines if line.kind != "ask") if term.op == "blank"]
        is_list_used = any(term.op in ("them", "unknown") for term in terms_in(lines))
        if len(lists) > 1 or len(blanks) > 1 or (lists and not is_list_used):
            raise not_followed(self._whole)
        self._list = [self._term(term) for line in lists for term in line.terms]
        self._cast = Cast([Line("group", self._whole)] if lists else lines)
        self._members = self._numbers()

    def _numbers(self) -> list[int]:
        board, cast = self._board, self._cast
        mentions = (term.span for term in terms_in(self._lines) if term.op in ("unknown", "them"))
        board.span, board.subject = next((span for span in mentions if span[0] < span[1]), self._whole), "the number"
        members = [board.new("amount" if "positive" in cast.traits else "signed") for _ in range(cast.count)]
        for place in range(1, cast.count if cast.step else 0):
            board.relate("sum", members[place], members[0], board.known(place * cast.step), signs=(1, 1))
        return members

    def graph(self) -> Graph:
        lines = [self._line(line) for line in self._lines]
        wanted = [line for line in lines if line.kind in ("ask", "claim")]
        quantities, form = self._claim(wanted[0]) if wanted[0].kind == "claim" else self._asked(wanted)
        board, cast, asked = self._board, self._cast, quantities[0]
        if form is None and (name := self._units.get(asked)):
            unit = unit_of(name)
            board.quantities[asked] = replace(
                board.quantities[asked], measure=Measure(name, unit.dimension if unit else "number")
            )
        members = tuple(self._members)
        numbers = Numbers(members, tuple(members[place] for place in cast.ascending), cast.step, cast.traits)
        stated = Stated(tuple(lines), numbers)
        question = wanted[0].span if wanted[0].span[0] < wanted[0].span[1] else self._whole
        parts = tuple(board.quantities), tuple(board.givens), tuple(board.relations)
        return Graph(*parts, asked, question, (), form, stated)

    def _line(self, line: Line) -> Line:
        if line.kind == "list":
            return replace(line, terms=tuple(self._list))
        terms = tuple(self._term(term) for term in line.terms)
        if line.kind == "step":
            self._earlier = terms[0].quantity
        if line.kind == "equation":
            self._board.span = line.span
            self._board.assumptions = ("positive_numbers",) if self._cast.assumes_positive else ()
            self._board.relate("same", terms[0].quantity, terms[1].quantity)
            self._board.assumptions = ()
        return replace(line, terms=terms)

    def _asked(self, wanted: Sequence[Line]) -> tuple[Sequence[int], AnswerForm | None]:
        term = unbracketed(wanted[0].terms[0])
        if wanted[0].name == "which":
            rivals = self._list or term.operands
            quantities = tuple(each.quantity for each in rivals)
            extreme = "largest" if "largest" in (term.op, term.name) else "smallest"
            names = tuple(written(each) for each in rivals)
            return quantities, Which(quantities, names, "largest" if extreme == "largest" else "smallest")
        if term.op == "ratio":
            quantities = tuple(each.quantity for each in term.operands)
            return quantities, Ratio(quantities)
        quantities = self._in_order() if term.op == "them" else tuple(line.terms[0].quantity for line in wanted)
        return quantities, Several(quantities) if len(quantities) > 1 else None

    def _in_order(self) -> tuple[int, ...]:
        """Numbers that are called first and second are given in that order, and others from the smallest up."""
        roles = {inner.name for inner in terms_in(self._lines) if inner.op == "unknown"}
        if not self._members:
            raise not_followed(self._whole)
        if len(self._members) == 1 or self._cast.step or roles & {"first", "second"}:
            return tuple(self._members)
        if len(self._members) > len(SIZES):
            raise not_followed(self._whole)
        return tuple(self._by_role(role) for role in (SIZES if len(self._members) == len(SIZES) else SIZES[::2]))

    def _claim(self, line: Line) -> tuple[Sequence[int], AnswerForm]:
        board = self._board
        left, right = line.terms[0].quantity, line.terms[-1].quantity
        board.span = line.span
        if line.name in ("sign", "<", "=", ">"):
            self._check_alike(line.terms)
            return (left, right), Compared((left, right), {"<": "<", "=": "=", ">": ">"}.get(line.name))  # type: ignore[arg-type]
        if line.name == "prime":
            return self._prime(line.terms[0])
        divisor = board.known(2) if line.name in ("even", "odd") else left if line.name == "factor" else right
        rest = board.apply("remainder", right if line.name == "factor" else left, divisor)
        pair = rest, board.known(int(line.name == "odd"))
        return pair, Compared(pair, "=")

    def _prime(self, term: Term) -> tuple[Sequence[int], AnswerForm]:
        """A number is prime when it shares no factor with any number up to its square root."""
        if term.value is None or term.value.denominator > 1 or not 2 <= term.value <= MAX_PRIME:
            raise refuse(
                "unsupported", f"The reader tests whole numbers from 2 to {MAX_PRIME:,} for primes.", term.span
            )
        trials = self._board.known(math.lcm(*range(1, math.isqrt(term.value.numerator) + 1)))
        pair = self._board.apply("gcd", term.quantity, trials), self._board.known(1)
        return pair, Compared(pair, "=")

    def _by_role(self, role: str) -> int:
        if self._list and role not in ("largest", "smallest"):
            raise not_followed(self._whole)
        place = None if self._list else self._cast.place_of(role)
        if place is not None:
            return self._members[place]
        operation: Operation = "median" if role == "middle" else "largest" if role == "largest" else "smallest"
        return self._board.apply(operation, *self._all())

    def _all(self) -> list[int]:
        return [term.quantity for term in self._list] or self._members

    def _term(self, term: Term) -> Term:
        if term.op == "them":
            if self._list and (term.name or term.value not in (None, len(self._list))):
                raise not_followed(term.span)
            return replace(term, operands=tuple(map(self._term, term.operands)))
        term = replace(term, operands=tuple(self._operand(term, operand) for operand in term.operands))
        self._board.span, self._board.subject = term.span, written(term) if not term.operands else "the result"
        quantity = self._quantity(term)
        if unit := self._unit(term):
            self._units[quantity] = unit
        return replace(term, quantity=quantity)

    def _operand(self, term: Term, operand: Term) -> Term:
        if term.op != "convert":
            return self._term(operand)
        count = self._term(operand.operands[0])
        return replace(operand, operands=(count,), quantity=count.quantity)

    def _quantity(self, term: Term) -> int:
        board = self._board
        match term.op:
            case "figure":
                return board.known(term.value or 0)
            case "letter" | "blank":
                if term.name not in self._letters:
                    self._letters[term.name] = board.new()
                return self._letters[term.name]
            case "unknown":
                return self._by_role(term.name)
            case "earlier":
                return self._earlier
            case "group" | "measure":
                return term.operands[0].quantity
            case "convert":
                return self._converted(term)
            case "round":
                return board.apply("round", term.operands[0].quantity, board.known(term.value or 1))
            case "digit":
                return board.times(term.operands[0].quantity, board.known(_place_of(*term.operands)))
        return self._operation(term)

    def _operation(self, term: Term) -> int:
        board, is_all = self._board, term.operands[0].op == "them"
        operands = self._all() if is_all else [operand.quantity for operand in term.operands]
        if is_all and (len(operands) < 2 or (term.op in ("distance", "ratio") and len(operands) > 2)):
            raise not_followed(term.span)
        if term.op == "distance" and is_all and self._cast.ascending:
            return board.minus(self._by_role("largest"), self._by_role("smallest"))
        is_closed = not term.has("letter", "blank", "unknown", "earlier")
        if term.op == "difference" and is_closed:
            return board.arithmetic("excess", operands)
        board.assumptions = _assumed(term)
        quantity = board.arithmetic("subtract" if term.op == "difference" else term.op, operands)
        board.assumptions = ()
        return quantity

    def _converted(self, term: Term) -> int:
        board, parts = self._board, []
        for measure in term.operands:
            old, new = temperature_scale(measure.name), temperature_scale(term.name)
            if old and new and len(term.operands) == 1:
                above_freezing = board.minus(measure.quantity, board.known(old.freezing))
                return board.apply(
                    "sum", board.times(board.known(old.size / new.size), above_freezing), board.known(new.freezing)
                )
            if (factor := conversion(measure.name, term.name)) is None:
                raise refuse(
                    "unsupported", f"The reader knows no exact factor from {measure.name} to {term.name}.", term.span
                )
            board.assumptions = ("calendar",) if is_conventional(measure.name, term.name) else ()
            parts.append(board.times(board.known(factor), measure.quantity))
        board.assumptions = ()
        return parts[0] if len(parts) == 1 else board.apply("sum", *parts)

    def _unit(self, term: Term) -> str:
        if term.op in ("measure", "convert"):
            return term.name
        if term.op in IN_PERCENT:
            self._check_alike(term.operands)
            return "percent"
        if term.op == "percent" and term.operands[0].name == "what":
            self._units[term.operands[0].quantity] = "percent"
            return ""
        operands = self._list if term.operands and term.operands[0].op == "them" else term.operands
        units = [self._units.get(operand.quantity, "") for operand in operands]
        if not any(units):
            return ""
        self._check_alike(operands)
        unit = max(units)
        if term.op in _KEEPS_ITS_UNIT or (term.op in ("multiply", "increase", "decrease") and units.count(unit) == 1):
            return unit
        if term.op in ("divide", "ratio", "fits") and units[0]:
            return "" if units[1] else unit
        raise not_followed(term.span)

    def _check_alike(self, terms: Sequence[Term]) -> None:
        if len({self._units.get(term.quantity, "") for term in terms} - {""}) > 1:
            raise not_followed((terms[0].span[0], terms[-1].span[1]))


def _assumed(term: Term) -> tuple[str, ...]:
    if term.op == "difference":
        return ("difference_in_order",)
    first, last = term.operands[0], term.operands[-1]
    is_slashed = (
        term.name == "adjoined" and first.op == "figure" and "/" in first.name and first.span[1] == last.span[0]
    )
    return ("fraction_first",) if is_slashed and term.op == "multiply" else ()


def _place_of(digit: Term, number: Term) -> Fraction:
    whole, _, decimals = number.name.replace(",", "").partition(".")
    return Fraction(10) ** (len(whole) - 1 - (whole + decimals).index(digit.name))
