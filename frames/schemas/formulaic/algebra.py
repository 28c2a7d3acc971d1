"""Number puzzles: each equation in words becomes relations between the unknown numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import Label
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas.model import NUMBER

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

MAX_UNKNOWNS = 10
"""In a run of consecutive numbers. Textbooks stop at five."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def _within(fact: Fact) -> list[Fact]:
    return [fact, *(inner for operand in fact.operands for inner in _within(operand))]


def _unclear(fact: Fact) -> RefusalError:
    return refuse("unresolved_reference", "The text does not say which of the numbers this is.", fact.value.span)


class Puzzle:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._equations = [fact for fact in model.story.facts if fact.formula == "equation"]
        mentions = [
            inner for fact in self._equations for inner in _within(fact) if inner.formula in ("unknown", "unknowns")
        ]
        groups = [fact for fact in mentions if fact.formula == "unknowns"]
        counts = {fact.value.number.value for fact in groups if fact.value.number}
        cues = {cue for fact in groups for cue in fact.cues}
        count = counts.pop() if len(counts) == 1 else 2 if groups or any(fact.role for fact in mentions) else 1
        if (
            counts
            or count.denominator > 1
            or not 1 <= count <= MAX_UNKNOWNS
            or (count > 2 and "consecutive" not in cues)
        ):
            raise _unclear(mentions[0])
        self._ordered = "consecutive" in cues
        self._first_is_larger = self._order_told()
        names = ["the number"] if count == 1 else [f"the {place} number" for place in _ORDINALS[: int(count)]]
        domain = "count" if cues & {"whole", "natural", "positive"} else "signed"
        self._numbers = [model.add(Label(name, "is", "", ""), NUMBER, domain, (mentions[0].span,)) for name in names]  # type: ignore[arg-type]
        if self._ordered:
            self._make_consecutive(cues, groups[0])

    def _make_consecutive(self, cues: set[str], group: Fact) -> None:
        model = self._model
        step = model.constant("number/2" if cues & {"even", "odd"} else "number/1")
        for earlier, later in zip(self._numbers, self._numbers[1:], strict=False):
            model.relate("sum", "formula", later, (earlier, step), group.span, signs=(1, 1))
        # Only whole numbers are consecutive, and only the right ones are even or odd.
        whole = model.add(Label("a whole number", "is", "", ""), NUMBER, "count", (group.span,))
        start = self._numbers[0]
        if "odd" in cues:
            start = model.relate(
                "sum", "formula", self._loose(group), (start, model.constant("number/1")), group.span, signs=(1, 1)
            )
        model.relate("product", "formula", start, (step, whole), group.span)

    def _order_told(self) -> bool | None:
        """ "One number is 5 more than the other" says which is the larger."""
        for equation in self._equations:
            left, right = equation.operands
            if left.formula == "unknown" and left.role in ("first", "second") and right.formula in ("add", "subtract"):
                base, delta = right.operands[0], right.operands[-1]
                if base.formula == "unknown" and delta.value.number is not None and delta.value.number.value > 0:
                    return (left.role == "first") == (right.formula == "add")
        return None

    def number(self, fact: Fact) -> int:
        numbers, role = self._numbers, fact.role
        if len(numbers) == 1 and not role:
            return numbers[0]
        if role in ("smallest", "largest") and len(numbers) > 1:
            named_by_place = any(
                inner.role in ("first", "second") for equation in self._equations for inner in _within(equation)
            )
            if named_by_place and not self._ordered and self._first_is_larger is None:
                raise _unclear(fact)
            return (
                numbers[0] if (role == "largest") == bool(self._first_is_larger and not self._ordered) else numbers[-1]
            )
        if role == "middle" and len(numbers) % 2 and self._ordered:
            return numbers[len(numbers) // 2]
        if role in _ORDINALS[: len(numbers)] or (
            not role
            and any(f.role == "second" for e in self._equations for f in _within(e))
            and fact.value.form != "asked"
        ):
            return numbers[_ORDINALS.index(role or "first")]
        raise _unclear(fact)

    def _loose(self, fact: Fact) -> int:
        return self._model.add(Label("that", "is", "", ""), NUMBER, "signed", (fact.span,))

    def _value(self, fact: Fact) -> int:
        model = self._model
        if fact.formula == "constant" and fact.value.number is not None:
            return model.factor(fact.value.number, fact.span)
        if fact.formula == "unknown":
            return self.number(fact)
        if fact.operands[0].formula == "unknowns":
            if fact.formula == "subtract":
                operands = [self.number(fact.but(role=role)) for role in ("largest", "smallest")]
            else:
                operands = self._numbers
        else:
            operands = [self._value(operand) for operand in fact.operands]
        result = self._loose(fact)
        if fact.formula in ("add", "subtract"):
            signs = [1] + [1 if fact.formula == "add" else -1] * (len(operands) - 1)
            return model.relate("sum", "formula", result, operands, fact.span, signs=signs)
        if fact.formula == "divide":
            model.relate("product", "formula", operands[0], (operands[1], result), fact.span)
            return result
        percent = model.measure(operands[0]).unit == "percent"
        return model.relate("percent" if percent else "product", "formula", result, operands, fact.span)

    def equate(self) -> None:
        for equation in self._equations:
            left, right = map(self._value, equation.operands)
            self._model.relate("same", "identity", left, (right,), equation.span)


def answer(model: Model, question: Fact) -> int:
    for passage in model.story.passages:
        if not any(fact.formula for fact in passage.facts) and any(
            fact.kind.head == "number" or fact.is_stated for fact in passage.facts
        ):
            raise refuse(
                "unsupported",
                "I cannot turn this part of the puzzle into an equation. Reword it more directly.",
                passage.spans[0],
            )
    puzzle = Puzzle(model)
    puzzle.equate()
    return puzzle.number(question)
