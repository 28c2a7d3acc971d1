"""Tells an elimination step as school algebra: name the unknown, write the rest with it, balance, solve."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Relation
from wordstep.frames.solution import Equation, Linear, SolutionStep, Step, System
from wordstep.lexicon.numbers import format_number
from wordstep.realizer.comparisons import state_comparison
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.wording import Wording, bracket, join, listed, sentence

_LETTERS = "xyzuvwpqrst"
_CANCEL = "the letters cancel out, so whatever they stand for,"
_ZERO, _ONE = Fraction(0), Fraction(1)


def stated_by_system(words: Wording, step: SolutionStep) -> set[int]:
    """The known quantities that the algebra states itself, where it uses them."""
    stated: set[int] = set()
    inputs = frozenset(step.inputs)
    for index in step.relations():
        relation = words.graph.relations[index]
        stated.add(relation.result)
        if state_comparison(words, relation, inputs):
            stated.add(relation.operands[1 if relation.operation == "sum" else 0])
    return stated


def tell_system(words: Wording, step: SolutionStep, are_facts_told: bool) -> list[Step]:
    if not isinstance(step.operand, System):
        raise RealizerError("The operand of an eliminate step is not a System.")
    try:
        return _Algebra(words, step.operand, step.inputs, are_facts_told).tell(step)
    except KeyError:
        raise RealizerError("The System uses a letter that it does not introduce.") from None


def _times(count: int, term: str) -> str:
    return f"{count}{term}" if term[0].isalpha() else f"{count} × {term}"


class _Algebra:
    def __init__(self, words: Wording, system: System, inputs: Sequence[int], are_facts_told: bool) -> None:
        self._are_facts_told = are_facts_told
        self._inputs = frozenset(inputs)
        self._words = words
        self._system = system
        self._names = {
            letter: _LETTERS[order] if order < len(_LETTERS) else f"x{order + 1}"
            for order, letter in enumerate(system.letters)
        }
        self._forms = {letter: Linear(((letter, _ONE),), _ZERO) for letter in system.letters}
        self._steps: list[Step] = []

    def _say(self, text: str, equation: str | None, spans: tuple[Span, ...]) -> None:
        self._steps.append(Step(sentence(text), equation, spans, "algebra"))

    def tell(self, step: SolutionStep) -> list[Step]:
        words, graph = self._words, self._words.graph
        for letter, name in self._names.items():
            self._say(f"let {name} stand for {words.description(letter)}", None, graph.quantities[letter].spans)
        last = None
        for expression in self._system.expressions:
            relation = graph.relations[expression.relation]
            self._forms[expression.quantity] = expression.form
            form = self._written(expression.form)
            work = self._operation(relation) if expression.quantity == relation.result else form
            is_repeated, last = expression.form == last, expression.form
            if self._are_facts_told and (is_repeated or not words.has_sentence(expression.quantity)):
                continue  # The equation that uses it writes it out.
            reason = self._facts(relation)
            lead = f"{reason}, so" if reason else "then" if expression.form.terms else _CANCEL
            told = " ".join(word for word in self._statement(expression.quantity).split() if word != lead)
            told = words.as_met_before(expression.quantity, told) if self._are_facts_told else told
            is_worked = sorted(work.replace(" × ", "").split(" + ")) != sorted(form.split(" + "))
            equation = f"{work} = {form}" if is_worked else None
            self._say(join(relation.note, sentence(f"{lead} {told}")), equation, relation.spans)
        is_several = len(self._system.equations) > 1
        tidied = [
            self._balance(each, f"equation {number}" if is_several else "")
            for number, each in enumerate(self._system.equations, 1)
        ]
        if tidied:
            self._conclude(step, tidied)
        self._steps[-1] = replace(self._steps[-1], operation="solve", value=format_number(step.value))
        return self._steps

    def _written(self, form: Linear) -> str:
        parts = [(times, self._names[letter]) for letter, times in form.terms]
        if form.constant or not parts:
            parts.append((form.constant, ""))
        parts.sort(key=lambda part: part[0] < 0)  # 20 - x, not -x + 20
        written = ""
        for times, name in parts:
            size = self._words.coefficient(abs(times)) if name else format_number(abs(times))
            term = size if not name else name if size == "1" else bracket(size) + name
            written += (f" - {term}" if times < 0 else f" + {term}") if written else f"-{term}" if times < 0 else term
        return written

    def _meaning(self, quantity: int) -> str:
        return self._written(self._forms[quantity]) if quantity in self._forms else self._words.number(quantity)

    def _statement(self, quantity: int) -> str:
        if quantity not in self._forms:
            return self._words.statement(quantity)
        meaning, noun = self._meaning(quantity), self._words.noun(quantity)
        return self._words.clause(quantity, join(f"({meaning})" if " " in meaning and noun else meaning, noun))

    def _facts(self, relation: Relation) -> str:
        """What the text says that makes the relation hold, as far as it can be said with no letter."""
        if self._are_facts_told:
            return ""
        result = self._words.statement(relation.result) if relation.result in self._inputs else ""
        return " and ".join(filter(None, (state_comparison(self._words, relation, self._inputs), result)))

    def _operation(self, relation: Relation) -> str:
        if relation.operation == "same":
            return self._meaning(relation.operands[0])
        meanings = [self._meaning(operand) for operand in relation.operands]
        terms = [each if each.startswith("(") and " " not in each else bracket(each) for each in meanings]
        if relation.operation == "product" and "1" in terms:
            return self._meaning(relation.operands[terms[0] == "1"])
        if relation.operation == "percent":
            return f"{terms[0]}% × {terms[1]}"
        if relation.operation != "sum":
            return " × ".join(terms)
        written = ""
        for sign, term in zip(relation.signs, terms, strict=True):
            written += f" {'-' if sign < 0 else '+'} {term if abs(sign) == 1 else _times(abs(sign), term)}"
        return written.removeprefix(" + ") if written.startswith(" + ") else f"0{written}"

    def _balance(self, equation: Equation, name: str) -> tuple[Linear, Fraction]:
        """Say the equation, then tidy it. Return it as `letters + constant = 0`, with its multiplier."""
        relation = self._words.graph.relations[equation.relation]
        left, right = self._operation(relation), self._meaning(relation.result)
        if self._are_facts_told:
            reason = sentence(f"the problem tells us that {left} must equal {right}")
        else:
            reason = sentence(
                f"{self._facts(relation) or self._statement(relation.result)}, so {left} must equal {right}"
            )
        self._say(join(relation.note, reason), f"{left} = {right}", relation.spans)
        terms = equation.form.terms
        sign = -1 if terms and terms[0][1] < 0 else 1
        form = Linear(tuple((letter, sign * times) for letter, times in terms), sign * equation.form.constant)
        tidy = self._equation(form)
        if tidy != f"{left} = {right}":
            text = "gather the letters on one side and the plain numbers on the other"
            if relation.result not in self._forms and -form.constant == self._words.value(relation.result):
                text = "combine the like terms"
            self._say(f"{text}, and call this {name}" if name else text, tidy, relation.spans)
        elif name:
            self._say(f"call this {name}", None, relation.spans)
        return form, sign * equation.multiplier

    def _equation(self, form: Linear) -> str:
        return f"{self._written(Linear(form.terms, _ZERO))} = {format_number(-form.constant)}"

    def _conclude(self, step: SolutionStep, tidied: Sequence[tuple[Linear, Fraction]]) -> None:
        spans = self._words.graph.quantities[step.target].spans
        words, value = self._words, self._words.number(step.target)
        wanted = self._forms[step.target]
        letters = self._written(Linear(wanted.terms, _ZERO))
        total = step.value - wanted.constant
        divisor = self._combine(tidied, wanted, total, spans) if len(tidied) > 1 else 1 / tidied[0][1]
        statement = words.statement(step.target)
        if words.is_told_plainly(step.target):
            statement = f"{self._written(wanted)} is {value}"
        if divisor == 1:
            action = "that shows that"
        elif divisor.numerator == 1:
            action = f"multiply both sides by {divisor.denominator} to find that"
        else:
            action = f"divide both sides by {words.coefficient(divisor)} to find that"
        if step.target in self._names:
            is_shown = self._steps[-1].equation == f"{letters} = {value}"
            if not (is_shown and words.is_told_plainly(step.target)):
                self._say(f"{action} {statement}", f"{letters} = {value}", spans)
            return
        if divisor != 1:
            self._say(f"{action} {letters} is {format_number(total)}", f"{letters} = {format_number(total)}", spans)
        self._say(f"that means {statement}", f"{self._written(wanted)} = {value}", spans)

    def _combine(
        self, tidied: Sequence[tuple[Linear, Fraction]], wanted: Linear, total: Fraction, spans: tuple[Span, ...]
    ) -> Fraction:
        """Add whole multiples of the equations, and return what the sum must be divided by."""
        multipliers = [multiplier for _, multiplier in tidied]
        scale = Fraction(
            math.lcm(*(each.denominator for each in multipliers)), math.gcd(*(each.numerator for each in multipliers))
        )
        if max(multipliers) < 0:
            scale = -scale
        added: list[str] = []
        taken: list[str] = []
        for number, multiplier in enumerate(multipliers, 1):
            times = multiplier * scale
            name = f"equation {number}" if abs(times) == 1 else f"{abs(times)} times equation {number}"
            (added if times > 0 else taken).append(name)
        if len(added) > 1:
            action = f"add {listed(added)}, then take away {listed(taken)}" if taken else f"add {listed(added)}"
        else:
            action = f"take {listed(taken)} from {added[0]}"
        left = Linear(tuple((letter, times * scale) for letter, times in wanted.terms), -total * scale)
        kept = [self._names[letter] for letter, _ in wanted.terms]
        self._say(f"{action}, which leaves only {listed(kept)}" if kept else action, self._equation(left), spans)
        return scale
