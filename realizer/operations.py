"""The phrasing of each step that works one relation."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.graph import Relation
from wordstep.frames.solution import SolutionStep
from wordstep.realizer.wording import Wording, bracket, join, listed, place_name

Told = tuple[str, str | None]
"""A sentence with no capital and no stop, and its equation."""


def _found(words: Wording, step: SolutionStep, action: str, work: str) -> Told:
    return f"{action} {words.outcome(step.target)}", f"{work} = {words.number(step.target)}"


def _term(words: Wording, quantity: int) -> str:
    return bracket(words.number(quantity))


def tell_equate(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    return f"that means {words.statement(step.target)}", None


def sum_work(words: Wording, target: int, relation: Relation) -> tuple[str, str]:
    """What to do, and the same in signs, once `target` stands alone on its side."""
    terms = [(relation.result, -1), *zip(relation.operands, relation.signs, strict=True)]
    side = sum([sign for member, sign in terms if member == target])
    figures: tuple[list[str], list[str]] = ([], [])
    numbers: tuple[list[str], list[str]] = ([], [])
    for member, sign in terms:
        if member != target and sign:
            is_taken = sign * side > 0
            number = words.number(member)
            number = f"({number})" if number.startswith("-") else number
            figures[is_taken].append(words.figure(member) if abs(sign) == 1 else f"{abs(sign)} times {number}")
            numbers[is_taken].append(number if abs(sign) == 1 else f"{abs(sign)} × {number}")
    added, taken = figures[0] or ["0"], figures[1]
    work = " - ".join([" + ".join(numbers[0] or ["0"]), *numbers[1]])
    if len(added) > 1:
        action = f"add {listed(added)}, then take away {listed(taken)}" if taken else f"add {listed(added)}"
    else:
        action = f"take {listed(taken)} from {added[0]}" if taken else f"start with {added[0]}"
    if abs(side) > 1:
        return f"{action}, then divide by {abs(side)}", f"{bracket(work)} ÷ {abs(side)}"
    return action, work


def _tell_clock(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    time, other = (words.number(each) for each in relation.operands[:2])
    if words.graph.quantities[step.target].measure.dimension != "clock":
        return f"count on from {other} to {time} to get {words.amount(step.target)}", None
    way, sign = ("on", "+") if relation.signs[1] > 0 else ("back", "-")
    return _found(
        words, step, f"count {way} {words.amount(relation.operands[1])} from {time}", f"{time} {sign} {other} min"
    )


def tell_sum(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    if step.target == relation.result and words.graph.quantities[relation.operands[0]].measure.dimension == "clock":
        return _tell_clock(words, step, relation)
    action, work = sum_work(words, step.target, relation)
    if " " not in work:
        return tell_equate(words, step, relation)
    if step.target == relation.operands[0] and relation.schema in ("change", "transfer"):
        action = f"work backwards: {action}"
        if words.label(step.target).verb.startswith("then "):  # It comes before the amount just told, not after.
            return f"{action} to get {words.plainly(step.target)}", f"{work} = {words.number(step.target)}"
    return _found(words, step, action, work)


def product_work(words: Wording, target: int, relation: Relation) -> tuple[str, str]:
    first, second = relation.operands
    is_percent = relation.operation == "percent"
    if target == relation.result:
        if is_percent:
            percent = f"{words.number(first)}%"
            return f"take {percent} of {words.figure(second)}", f"{percent} × {_term(words, second)}"
        if words.symbol(second) and not words.symbol(first) and relation.schema != "fraction":
            first, second = second, first  # $34 is multiplied by 3, and not 3 by $34.
        work = f"{words.number(first)} × {_term(words, second)}"
        if relation.schema == "fraction":
            return f"take {words.figure(first)} of {words.figure(second)}", work
        return f"multiply {words.figure(first)} by {words.figure(second)}", work
    other = second if target == first else first
    divisor = words.number(other) if is_percent and other == first else words.figure(other)
    action = f"divide {words.figure(relation.result)} by {divisor}"
    work = f"{_term(words, relation.result)} ÷ {_term(words, other)}"
    return (f"{action} and multiply by 100", f"{work} × 100") if is_percent else (action, work)


def tell_product(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    if step.target == relation.result:
        if step.target in relation.operands:
            return f"only 0 stays the same when it is multiplied like this, so {words.statement(step.target)}", None
        if not set(step.inputs).issuperset(relation.operands):
            return f"anything times 0 is 0, so {words.statement(step.target)}", None
    action, work = product_work(words, step.target, relation)
    text, equation = _found(words, step, action, work)
    if step.kind == "convert":
        return _tell_conversion(words, step.target, relation) or (text, equation)
    if step.target == relation.result and relation.schema == "rate" and step.target not in words.answering:
        if words.value(relation.operands[0]) == 1:  # No teacher multiplies by 1.
            text, equation = _at_one_each(words, step.target, relation.operands[0]), None
        text = join(text, "" if words.has_sentence(step.target) else _extent(words, step.target, relation.operands[1]))
    return text, equation


def _at_one_each(words: Wording, product: int, rate: int) -> str:
    outcome = words.statement(product) if words.has_sentence(product) else f"that is {words.rate(product)}"
    return f"at {words.rate(rate) if words.measure(rate).per else join(words.amount(rate), 'each')}, {outcome}"


def _extent(words: Wording, product: int, count: int) -> str:
    """What a product is for: "for 6 jars", "in 3 hours"."""
    if not words.noun(count) or words.measure(count).per or words.noun(count) == "times":
        return ""
    if words.measure(count).dimension == "time":
        return f"{'for' if words.symbol(product) else 'in'} {words.measured(count)}"
    counted, _, contents = words.amount(count).rpartition(" of ")
    is_said = bool(counted) and contents.split()[-1] in words.noun(product).split() and not counted[-1].isdigit()
    said = (counted if is_said else words.amount(count)).split()
    things = join(said[0], *(word for word in said[1:] if word != "such"))
    is_inside = "container" in words.lexicon.noun_classes(words.measure(count).unit) and not words.symbol(product)
    link = (
        "in"
        if is_inside and words.measure(product).dimension != "time"
        else words.label(product).tail.partition(" ")[0]
    )
    return f"{link if link in ('in', 'on', 'at') and not words.symbol(product) else 'for'} {things}"


def _tell_conversion(words: Wording, target: int, relation: Relation) -> Told | None:
    factor, smaller = relation.operands
    before, verb = (smaller, "multiply") if target == relation.result else (relation.result, "divide")
    action = f"{verb} {words.number(before)} by {words.number(factor)}"
    if target == factor or not words.noun(before):
        return None
    work = (
        f"{_term(words, before)} {'×' if verb == 'multiply' else '÷'} {_term(words, factor)} = {words.number(target)}"
    )
    are_coins = words.measure(target).dimension == "money" and not words.symbol(before)
    worth = "is worth" if words.is_one(before) else "are worth"
    link = worth if are_coins and words.measure(before).unit != "cent" else "is"
    stuff = "".join(words.noun(before).partition(" of ")[1:])
    return f"{action} to find that {words.rate(before)} {link} {words.rate(target).removesuffix(stuff)}", work


def tell_square_root(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    side, square = words.number(step.target), words.number(relation.result)
    text = f"{side} times itself is {square}{words.consequence(step.target)}"
    return text, f"{side} × {side} = {square}"


def tell_difference(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    smaller, larger = sorted(relation.operands, key=words.value)
    action = f"take {words.figure(smaller)} from {words.figure(larger)}"
    return _found(words, step, action, f"{words.number(larger)} - {_term(words, smaller)}")


def tell_whole_division(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    whole, part = relation.operands
    times, rest = divmod(words.value(whole), words.value(part))
    left_over = words.like(whole, rest)
    work = f"{_term(words, whole)} ÷ {_term(words, part)} = {times}"
    text, so = f"{words.figure(whole)} divided by {words.figure(part)} is", words.consequence(step.target)
    if not rest:
        return f"{text} exactly {times}{so}", f"{work} remainder 0" if step.kind == "remainder" else work
    text += f" {times}, with {words.figure(whole, rest)} left over"
    if step.kind == "round_up":
        one_more = join("one more", words.noun(step.target, is_one=True))
        text += f". What is left over needs {one_more}{so or f', which makes {words.figure(step.target)}'}"
    else:
        text += f". Only whole {words.noun(step.target) or 'ones'} count{so}" if step.kind == "round_down" else so
    return text, f"{work} remainder {left_over}"


def tell_common(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    numbers = [words.number(operand) for operand in relation.operands]
    value = words.number(step.target)
    if step.kind == "gcd":
        fact = f"the greatest common factor of {listed(numbers)} is {value}"
    else:
        fact = f"the least common multiple of {listed(numbers)} is {value}"
    return f"{fact}{words.consequence(step.target)}", f"{step.kind}({', '.join(numbers)}) = {value}"


def tell_power(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    base, exponent = relation.operands
    work = f"{_term(words, base)}^{_term(words, exponent)}"
    return _found(words, step, f"raise {words.figure(base)} to the power of {words.number(exponent)}", work)


def root_work(radicand: str, degree: str) -> tuple[str, str]:
    name, sign = {"2": ("square root", "√"), "3": ("cube root", "∛")}.get(degree, (f"root of degree {degree}", ""))
    work = f"{sign}{bracket(radicand)}" if sign else f"{bracket(radicand)}^(1/{degree})"
    return f"take the {name} of {radicand}", work


def tell_root(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    radicand = relation.operands[0] if relation.operation == "root" else relation.result
    return _found(words, step, *root_work(words.number(radicand), words.number(relation.operands[1])))


def tell_rounding(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    exact, place = relation.operands
    action = f"round {words.figure(exact)} to the nearest {place_name(words.value(place))}"
    return f"{action} {words.outcome(step.target)}", f"{words.number(exact)} ≈ {words.number(step.target)}"


def statistic_fact(kind: str, ordered: Sequence[str], value: str) -> str:
    """Why `value` is the largest, smallest, median or mode of the numbers, which are given smallest first."""
    if kind == "mode":
        return f"{value} comes most often among {listed(ordered)}"
    if kind != "median":
        return f"the {kind} of {listed(ordered)} is {value}"
    low, high = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    middle = "the middle one" if len(ordered) % 2 else f"halfway between the middle two, {low} and {high},"
    return f"in order, the numbers are {listed(ordered)}, and {middle} is {value}"


def tell_statistic(words: Wording, step: SolutionStep, relation: Relation) -> Told:
    ordered = [words.figure(operand) for operand in sorted(relation.operands, key=words.value)]
    return f"{statistic_fact(step.kind, ordered, words.figure(step.target))}{words.consequence(step.target)}", None
