"""Solves what propagation cannot, as a pupil would.

Give an unknown a letter and write its neighbours in terms of it; take another letter only when stuck. The relations
left over are equations in the letters, and Gaussian elimination on those few finds each quantity that they fix.
"""

from __future__ import annotations

from collections import deque
from fractions import Fraction

from wordstep.frames.graph import Graph
from wordstep.frames.solution import Equation, Expression, Linear, System
from wordstep.solver import refusals
from wordstep.solver.arithmetic import ONE, ZERO, coefficients, is_too_large
from wordstep.solver.propagation import Propagation

Form = dict[int, Fraction]
"""Coefficients by letter, with the constant under `CONSTANT`. None is zero."""

CONSTANT = -1
MAX_WORK = 50_000  # terms handled; a closed chain of 500 relations takes about 4,000, a school system under 200


class _Budget:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise refusals.system_too_large(self._graph)

    def add(self, total: Form, form: Form, scale: Fraction | int) -> None:
        """total += scale x form"""
        self.spend(len(form))
        for key, coefficient in form.items():
            value = coefficient if scale == 1 else coefficient * scale
            if key in total:
                value += total[key]
            if is_too_large(value):
                raise refusals.number_too_large(self._graph.question)
            if value:
                total[key] = value
            else:
                total.pop(key, None)

    def scaled(self, form: Form, scale: Fraction) -> Form:
        product: Form = {}
        self.add(product, form, scale)
        return product


def eliminate(known: Propagation) -> dict[int, Form]:
    """Teach `known` all that the linear relations fix, and return the forms of the quantities that stay open."""
    budget = _Budget(known.graph)
    while known.unsettled:
        found = len(known.origins)
        open_forms = _Round(known, budget).solve()
        # A new value may have made a product linear.
        if len(known.origins) == found:
            return open_forms
    return {}


def _linear(form: Form) -> Linear:
    return Linear(tuple(sorted(term for term in form.items() if term[0] != CONSTANT)), form.get(CONSTANT, ZERO))


class _Round:
    """One pass over the relations that are linear with what is known at its start."""

    def __init__(self, known: Propagation, budget: _Budget) -> None:
        self._known = known
        self._budget = budget
        self._values = list(known.values)
        budget.spend(len(known.unsettled))
        self._rows = {
            index: terms
            for index in sorted(known.unsettled)
            if (terms := coefficients(known.graph.relations[index], self._values)) is not None
        }
        self._forms: dict[int, Form] = {}
        self._expressed_by: dict[int, int] = {}
        self._equations: dict[int, Form] = {}
        # By letter: its rank, a row in which it has the coefficient 1, and the multiples of equations that make it.
        self._pivots: dict[int, tuple[int, Form, Form]] = {}
        self._express_all()
        self._ranks = {quantity: rank for rank, quantity in enumerate(self._forms)}

    def solve(self) -> dict[int, Form]:
        for index, equation in self._equations.items():
            self._add_pivot(index, equation)
        open_forms: dict[int, Form] = {}
        values = self._known.values
        for quantity in sorted(self._forms, key=self._expressed_by.__contains__):
            if values[quantity] is not None:
                continue
            rest, multipliers = self._reduce(self._forms[quantity])
            if rest.keys() - {CONSTANT}:
                open_forms[quantity] = rest
                continue
            system, inputs = self._certificate(quantity, multipliers)
            # Once one of its letters has a value, the next round finds a shorter proof.
            if all(values[letter] is None for letter in system.letters):
                self._known.learn(quantity, rest.get(CONSTANT, ZERO), system, inputs)
        return open_forms

    def _unknowns(self, index: int) -> list[int]:
        return [member for member in self._known.members[index] if self._values[member] is None]

    def _express_all(self) -> None:
        relations = self._known.graph.relations
        waiting = {index: set(self._unknowns(index)) for index in self._rows}
        results = {relations[index].result for index in self._rows}
        # The best letter is a quantity that others are made from, and the best next line reads a relation forward.
        letters = sorted(set().union(*waiting.values()), key=lambda quantity: (quantity in results, quantity))
        forward: deque[int] = deque()
        backward: deque[int] = deque()

        def give_form(quantity: int, form: Form) -> None:
            self._forms[quantity] = form
            for index in self._known.uses[quantity]:
                if index in waiting:
                    waiting[index].remove(quantity)
                    if len(waiting[index]) <= 1:
                        (forward if relations[index].result in waiting[index] else backward).append(index)

        for letter in letters:
            if letter not in self._forms:
                give_form(letter, {letter: ONE})
            while forward or backward:
                index = (forward or backward).popleft()
                if index not in waiting:
                    continue
                if not waiting[index]:
                    del waiting[index]
                    self._equations[index] = self._sum(index, None)
                    continue
                (target,) = waiting[index]
                coefficient = self._rows[index][target]
                # Another letter is easier to follow than a form such as 13/3 - (2/3)x.
                if abs(coefficient.numerator) == 1:
                    del waiting[index]
                    self._expressed_by[target] = index
                    give_form(target, self._budget.scaled(self._sum(index, target), -ONE / coefficient))

    def _sum(self, index: int, without: int | None) -> Form:
        total: Form = {}
        for member, coefficient in self._rows[index].items():
            if member != without:
                value = self._values[member]
                self._budget.add(total, self._forms[member] if value is None else {CONSTANT: value}, coefficient)
        return total

    def _reduce(self, form: Form) -> tuple[Form, Form]:
        """`form` less multiples of the equations, so that it holds no pivot; and those multiples."""
        rest = dict(form)
        multipliers: Form = {}
        while pivots := [(self._pivots[letter][0], letter) for letter in rest if letter in self._pivots]:
            self._budget.spend(len(rest))
            letter = min(pivots)[1]
            _, row, made_of = self._pivots[letter]
            scale = rest[letter]
            self._budget.add(rest, row, -scale)
            self._budget.add(multipliers, made_of, scale)
        return rest, multipliers

    def _add_pivot(self, index: int, equation: Form) -> None:
        rest, multipliers = self._reduce(equation)
        if not rest:
            return
        letter = max(rest)
        if letter == CONSTANT:
            raise refusals.inconsistent(self._known.graph, self._known.graph.relations[index])
        scale = 1 / rest[letter]
        made_of = self._budget.scaled(multipliers, -scale)
        made_of[index] = scale
        self._pivots[letter] = (len(self._pivots), self._budget.scaled(rest, scale), made_of)

    def _certificate(self, target: int, multipliers: Form) -> tuple[System, tuple[int, ...]]:
        members = self._known.members
        pending = [target, *(member for index in multipliers for member in members[index])]
        used: set[int] = set()
        while pending:
            quantity = pending.pop()
            if quantity not in used:
                used.add(quantity)
                if quantity in self._expressed_by:
                    pending.extend(members[self._expressed_by[quantity]])
        self._budget.spend(len(used))
        unknowns = sorted(used & self._ranks.keys(), key=self._ranks.__getitem__)
        system = System(
            tuple(quantity for quantity in unknowns if quantity not in self._expressed_by),
            tuple(
                Expression(quantity, self._expressed_by[quantity], _linear(self._forms[quantity]))
                for quantity in unknowns
                if quantity in self._expressed_by
            ),
            tuple(
                Equation(index, _linear(self._equations[index]), multipliers[index]) for index in sorted(multipliers)
            ),
        )
        return system, tuple(sorted(used.difference(unknowns)))
