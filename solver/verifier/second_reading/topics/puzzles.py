"""Arithmetic on an unnamed number: "The sum of a number and 7 is 19"."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.scenes import Scene, within
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.words import listed

_PLACES = {"first": 0, "one": 0, "second": 1, "another": 1, "other": 1, "third": 2, "fourth": 3}
_MAX_NUMBERS = 20


class _Numbers:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.terms: list[Term] = []

    def at(self, index: int) -> Term:
        while len(self.terms) <= index:
            self.terms.append(self.sheet.equations.unknown())
        return self.terms[index]

    def several(self, phrase: Phrase) -> list[Term]:
        words = {word.norm for word in phrase.modifiers}
        told = phrase.amount.number if phrase.amount else None
        count = int(told.value) if told else max(len(self.terms), 2)
        if not 1 < count <= _MAX_NUMBERS:
            raise Stuck
        self.sheet.excused |= self.sheet.story.notes.term(told).used if told else 0
        if "consecutive" in words and not self.terms:
            step, first = 2 if words & {"even", "odd"} else 1, self.at(0)
            self.terms += [first + number(step * index) for index in range(1, count)]
        return [self.at(index) for index in range(count)]

    def named(self, words: set[str]) -> Term:
        if words & listed("greatest"):
            return self.at(max(len(self.terms) - 1, 1))
        if "middle" in words:
            return self.at(len(self.terms) // 2)
        return self.at(next((_PLACES[word] for word in sorted(words) if word in _PLACES), 0))

    def operands(self, phrase: Phrase) -> list[Term]:
        if phrase.head and phrase.head.lemma == "numbers":
            return self.several(phrase)[::-1]
        return [self.term(phrase)]

    def term(self, phrase: Phrase) -> Term:
        head = phrase.head
        if head is None and phrase.amount and phrase.amount.number:
            return self.sheet.story.notes.term(phrase.amount.number)
        if head and head.sense == "unknown":
            if phrase.of:
                self.several(phrase.of)
            return self.named({word.norm for word in phrase.modifiers})
        operands = [term for conjunct in phrase.conjuncts for term in self.operands(conjunct)]
        if head and head.lemma == "add":
            return total(operands)
        if head is None or len(operands) != 2 or head.lemma not in ("subtract", "multiply", "divide"):
            raise Stuck
        left, right = operands
        return left - right if head.lemma == "subtract" else left * right if head.lemma == "multiply" else left / right


def _is_equation(scene: Scene) -> bool:
    heads = (inner.head for slot in scene.slots for inner in within(slot.phrase) if inner.head)
    return len(scene.slots) == 2 and any(head.sense == "unknown" for head in heads) and "question" not in scene.flags


def puzzles(sheet: Sheet) -> Answer | None:
    if sheet.story.words.isdisjoint(("number", "numbers", "integer")):
        return None
    equations = list(filter(_is_equation, sheet.story.scenes))
    if not equations:
        return None
    numbers = _Numbers(sheet)
    for scene in equations:
        sheet.equations.equate(*(numbers.term(slot.phrase) for slot in scene.slots))
    asked = sheet.story.asked
    words = {word.norm for word in asked.mention.phrase.modifiers} if asked else set()
    words |= {asked.mention.phrase.head.norm} if asked and asked.mention.phrase.head else set()
    if len(numbers.terms) > 1 and words & (listed("greatest") | listed("least")):
        return Answer(apply("max" if words & listed("greatest") else "min", *numbers.terms), signed=True)
    if len(numbers.terms) > 1 and words.isdisjoint((*_PLACES, "middle")):
        raise Stuck
    return Answer(numbers.named(words), signed=True)
