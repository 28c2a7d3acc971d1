"""Which of the unknown numbers each mention means: "one", "the other", "the larger", "the third"."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordstep.frames.literal import Line, Term, terms_in
from wordstep.frames.refusal import RefusalError, refuse

MAX_NUMBERS = 20

PLACES = {"one": 0, "first": 0, "other": 1, "second": 1, "third": 2, "fourth": 3, "fifth": 4}
SIZES = ("smallest", "middle", "largest")
_LONE = ("", "what", "what fraction", "itself")


class Cast:
    """How many numbers the words bring in, and how they stand to one another."""

    def __init__(self, lines: Sequence[Line]) -> None:
        mentions = list(terms_in(lines))
        self._span = lines[0].span[0], max(line.span[1] for line in lines)
        groups = [term for term in mentions if term.op == "them"]
        roles = _roles(mentions)
        stated = list(terms_in(line for line in lines if line.kind != "ask"))
        stated_roles = _roles(stated)
        self.traits = tuple(sorted({trait for group in groups for trait in group.name.split()}))
        self.count = self._count(groups, roles) if groups or roles else 0
        self.step = self._step(groups)
        self.is_placed = bool(self.step or stated_roles & PLACES.keys()) or any(map(_is_their_ratio, stated))
        self.assumes_positive = False
        self._check_roles(roles, stated_roles, lines)
        needs_order = bool(stated_roles.intersection(SIZES)) or any(_is_gap(term) for term in stated)
        self.ascending = self._order(lines) if needs_order or self.step else ()

    def _unclear(self) -> RefusalError:
        return refuse("unresolved_reference", "The reader cannot tell which of the numbers is which.", self._span)

    def _count(self, groups: Sequence[Term], roles: set[str]) -> int:
        told = {int(group.value) for group in groups if group.value is not None}
        named = max((PLACES.get(role, 2 if role == "middle" else int(role in SIZES)) + 1 for role in roles), default=1)
        is_plural = any(group.span[0] < group.span[1] and not group.name for group in groups)
        count = max(told, default=max(named, 1 + (is_plural or not roles)))
        if len(told) > 1 or count < named or ("consecutive" in self.traits and not told):
            raise self._unclear()
        if count > MAX_NUMBERS:
            raise refuse("too_large", f"The text has more than {MAX_NUMBERS} unknown numbers.", self._span)
        return count

    def _step(self, groups: Sequence[Term]) -> int:
        if "consecutive" not in self.traits:
            return 0
        multiples = {int(each.value or 0) for group in groups for each in group.operands}
        is_alternate = "even" in self.traits or "odd" in self.traits
        if len(multiples) + is_alternate > 1:
            raise self._unclear()
        return max(multiples, default=1 + is_alternate)

    def _check_roles(self, roles: set[str], stated_roles: set[str], lines: Sequence[Line]) -> None:
        if self.count < 2:
            return
        asked = {
            inner.name
            for line in lines
            if line.kind == "ask"
            for inner in line.terms[0].walk()
            if inner.op == "unknown"
        }
        # "A number is 4 more than another" pairs the plain number with the other one.
        is_paired = self.count == 2 and bool(stated_roles & {"other", "second"}) and "one" not in roles
        lone = roles.intersection(_LONE)
        is_unclear = (
            bool(lone and (not is_paired or lone != {""} or "" in asked))
            or (bool(roles & {"one", "other"}) and (self.count != 2 or bool(self.step)))
            or {"other", "second"} <= roles
            or (bool(asked & PLACES.keys()) and not self.is_placed)
            or ("middle" in roles and self.count % 2 == 0)
        )
        if is_unclear:
            raise self._unclear()

    def _order(self, lines: Sequence[Line]) -> tuple[int, ...]:
        """The places from the smallest number to the largest."""
        if self.step or not self.is_placed:
            return tuple(range(self.count))
        for line in lines:
            if line.kind == "equation" and self.count == 2 and (order := self._order_shown(*line.terms)):
                return order
        raise self._unclear()

    def _order_shown(self, left: Term, right: Term) -> tuple[int, ...]:
        """The order that "one is 4 more than the other" or "one is twice the other" gives."""
        if _is_their_ratio(left):
            self.assumes_positive = True
            return (0, 1) if (right.operands[0].value or 0) < (right.operands[1].value or 0) else (1, 0)
        if left.op != "unknown" or left.name in SIZES or [each.op for each in right.operands].count("figure") != 1:
            return ()
        number, other = sorted(right.operands, key=lambda each: each.op != "figure")[:2]
        if len(right.operands) != 2 or other.op != "unknown" or other.name in SIZES or (number.value or 0) <= 0:
            return ()
        if right.op not in ("add", "multiply") and (right.op, right.operands[0]) != ("subtract", other):
            return ()
        self.assumes_positive = right.op == "multiply"
        is_larger = right.op == "add" or (right.op == "multiply" and (number.value or 0) > 1)
        place = PLACES.get(left.name, 0)
        return (1 - place, place) if is_larger else (place, 1 - place)

    def place_of(self, role: str) -> int | None:
        """None for a number that is picked out by its size, where no order is known beforehand."""
        if role not in SIZES:
            return PLACES.get(role, 0)
        return (
            self.ascending[{"smallest": 0, "middle": self.count // 2, "largest": -1}[role]] if self.ascending else None
        )


def _is_their_ratio(term: Term) -> bool:
    return term.op == "ratio" and term.operands[0].op == "them"


def _is_gap(term: Term) -> bool:
    return term.op == "distance" and term.operands[0].op == "them"


def _roles(terms: Iterable[Term]) -> set[str]:
    return {term.name for term in terms if term.op == "unknown"}
