"""Tells each question's own steps, and then how its answer is finished."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from wordstep.frames.forms import Criterion, Notation, Rounding
from wordstep.frames.reading import Part, Reading
from wordstep.frames.solution import Finished, InParts, Solution, Step
from wordstep.lexicon.numbers import format_number
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.notation import cut_short, mixed_number
from wordstep.realizer.structure import computing
from wordstep.realizer.wording import join, sentence

Realize = Callable[[Reading, Solution], tuple[Step, ...]]


def realize_parts(reading: Reading, solution: Solution, realize: Realize) -> tuple[Step, ...]:
    if not isinstance(solution, InParts) or len(reading.parts) != len(solution.parts):
        raise RealizerError("The solution is for another reading.")
    steps: list[Step] = []
    for part, finished in zip(reading.parts, solution.parts, strict=True):
        if not isinstance(part.reading, Reading):
            raise RealizerError("A question that was refused has no steps.")
        own = realize(part.reading, finished.exact)
        is_literal = bool(part.reading.quantity_graphs and part.reading.quantity_graphs[0].literal)
        finishing = list(_finishing(reading.text, part, finished, own[-1].text))
        # A bare "The answer is ..." gives way to the step that finishes it.
        if is_literal and finishing and (len(own) == 1 or finishing[0].rule in ("notation", "rounding")):
            own = own[:-1]
        steps += [_before_rounding(step, part, finished) for step in (*own, *finishing)]
    return tuple(steps)


def _before_rounding(step: Step, part: Part, finished: Finished) -> Step:
    """What is about to be rounded is shown as 79.310…, and not as 2300/29."""
    places = [each.place for each in part.directions if isinstance(each, Rounding)]
    endless = [value for value in finished.unrounded if "/" in format_number(value)]
    for value in endless if places else ():
        exact = re.compile(rf"(?<![\d/]){value}(?![\d/])")
        digits = cut_short(value, len(format_number(places[0]).partition(".")[2]) + 2)
        equation = step.equation and exact.sub(digits, step.equation)
        step = replace(step, text=exact.sub(digits, step.text).replace("….", "…"), equation=equation)
    return step


def _finishing(text: str, part: Part, finished: Finished, said: str) -> Iterator[Step]:
    exact, unit = finished.exact, f" {finished.unit}" if finished.unit else ""
    before = finished.unrounded or finished.values
    notations = [each for each in part.directions if isinstance(each, Notation)]
    if finished.unit != exact.unit:
        words = f"{exact} is {', '.join(map(format_number, before))}{unit}"
        yield Step(sentence(words), None, (notations[0].span,), "conversion")
    for rounding in part.directions:
        if isinstance(rounding, Rounding) and rounding.way != "perhaps":
            yield _rounding(" ".join(text[rounding.span[0] : rounding.span[1]].split()), rounding, finished)
    if finished.unit == exact.unit and not finished.unrounded and notations and finished.values:
        yield from _notation(notations, finished, said)
    if part.options:
        chosen = next(option for option in part.options if option.letter == finished.answer)
        tests = [text[each.span[0] : each.span[1]].lower() for each in part.directions if isinstance(each, Criterion)]
        reason = f"only option {chosen.letter} is {tests[0]} {finished.written}" if tests else ""
        yield Step(sentence(reason or f"that matches option {chosen.letter}"), None, (chosen.span,), "option")


def _rounding(words: str, rounding: Rounding, finished: Finished) -> Step:
    before = "; ".join(map(format_number, finished.unrounded))
    rounded = _with_unit(finished.written, finished.unit)
    equation = None if finished.unrounded == finished.values else f"{before} ≈ {finished.written}"
    step = Step(
        sentence(f"rounded {words.lower()}, {'the answer' if '/' in before else before} is {rounded}"),
        equation,
        (rounding.span,),
        "rounding",
    )
    is_plain = len(finished.values) == 1 and not rounding.unit and rounding.way == "nearest"
    return computing(step, "round", [finished.unrounded[0], rounding.place], finished.values[0]) if is_plain else step


def _with_unit(number: str, unit: str | None) -> str:
    if unit == "dollars" and "/" not in number and not number.startswith("-"):
        return f"${number}{'0' * (number[-2:-1] == '.')}"
    return f"{number}%" if unit == "percent" else join(number, unit or "")


def _notation(notations: list[Notation], finished: Finished, said: str) -> Iterator[Step]:
    ways, value, spans = {way for each in notations for way in each.ways}, finished.values[0], (notations[0].span,)
    if "mixed" in ways and len(finished.values) == 1 and abs(value) > 1 and value.denominator > 1:
        if mixed_number(value) not in said:
            yield Step(sentence(f"as a mixed number, {value} is {mixed_number(value)}"), None, spans, "notation")
    elif ways == {"decimal"} and "/" in finished.written:
        yield Step(
            sentence(f"its decimal never ends, so the exact answer is {finished.written}"), None, spans, "notation"
        )
    elif value.denominator > 1 and (finished.written not in said or f", or {finished.exact.answer}" in said):
        way = "a fraction in lowest terms" if "/" in finished.written else "a decimal"
        yield Step(sentence(f"as {way}, the answer is {finished.written}"), None, spans, "notation")
