"""Random systems, with z3 as the independent judge of none, one or many solutions."""

import random
from collections import Counter
from fractions import Fraction

import msgspec
import z3
from handbuilt import NUMBER, Story, verify

from wordstep.frames.refusal import RefusalError
from wordstep.realizer import realize
from wordstep.solver import solve


def random_system(rng, linear):
    """Relations that mostly hold of hidden values, so that all three outcomes are common."""
    story = Story()
    hidden = {story.unknown(measure=NUMBER, domain="signed"): rng.randint(-4, 6) for _ in range(rng.randint(2, 4))}
    unknowns = list(hidden)
    for _ in range(rng.randint(1, 6)):
        operation = rng.choice(["sum", "sum", "sum", "product", "percent", "same"] + ([] if linear else ["distance"]))
        operands = rng.choices(unknowns, k={"sum": rng.randint(2, 3), "same": 1}.get(operation, 2))
        if operation in ("product", "percent") and (linear or rng.random() < 0.5):
            factor = rng.randint(0, 4)
            operands[rng.randrange(2)] = known = story.number(factor)
            hidden[known] = factor
        signs = tuple(rng.choice([1, 1, -1, 2, -3]) for _ in operands) if operation == "sum" else None
        value = meaning(operation, [Fraction(hidden[operand]) for operand in operands], signs)
        roll = rng.random()
        if roll < 0.55:
            result = story.number(value + (rng.random() < 0.15))
        elif roll < 0.65:
            result = rng.choice(unknowns)
        else:
            result = story.unknown(measure=NUMBER, domain="signed")
            hidden[result] = value
            unknowns.append(result)
        story.relate(result, operation, *operands, signs=signs)
    return story.ask(rng.choice(unknowns))


def meaning(operation, operands, signs):
    if operation == "sum":
        return sum(sign * operand for sign, operand in zip(signs, operands, strict=True))
    if operation == "same":
        return operands[0]
    first, second = operands
    if operation == "distance":
        return abs(first - second)
    return first * second / (100 if operation == "percent" else 1)


def judge(graph):
    """The asked quantity's one value, else "none" or "many"."""
    terms = [z3.Real(f"q{index}") for index in range(len(graph.quantities))]
    for given in graph.givens:
        terms[given.quantity] = z3.RealVal(str(given.value))
    oracle = z3.Solver()
    for relation in graph.relations:
        operands = [terms[operand] for operand in relation.operands]
        oracle.add(terms[relation.result] == meaning(relation.operation, operands, relation.signs))
    if oracle.check() == z3.unsat:
        return "none"
    value = oracle.model().eval(terms[graph.asked], model_completion=True)
    oracle.add(terms[graph.asked] != value)
    if oracle.check() == z3.sat:
        return "many"
    return value.as_fraction() if z3.is_rational_value(value) else "irrational"


def outcome(reading):
    try:
        solution = solve(reading)
    except RefusalError as error:
        return {"contradiction": "none", "impossible": "none", "underdetermined": "many"}.get(error.refusal.code)
    verify(reading, solution)
    stated = realize(reading, solution).steps[-1].text
    assert stated in (f"The number is {solution.answer}.", f"The number is {solution.value}.")
    return solution.value


def test_linear_systems_agree_exactly():
    seen = Counter()
    for seed in range(300):
        reading = random_system(random.Random(seed), linear=True)
        expected = judge(reading.graphs[0])
        assert outcome(reading) == expected, seed
        seen[expected if isinstance(expected, str) else "one"] += 1
    assert min(seen["none"], seen["one"], seen["many"]) >= 20


def without_open_curves(reading):
    """The solver does not look for a contradiction in a product of two unknowns, or a distance from one."""
    graph, values = reading.graphs[0], solve(reading).derivations[0].values
    most_open = {"product": 1, "percent": 1, "distance": 0}
    kept = tuple(
        relation
        for relation in graph.relations
        if sum(values[operand] is None for operand in relation.operands) <= most_open.get(relation.operation, 3)
    )
    return msgspec.structs.replace(graph, relations=kept)


def test_answers_to_other_systems_are_the_only_ones_possible():
    answered = 0
    for seed in range(200):
        reading = random_system(random.Random(seed), linear=False)
        found = outcome(reading)
        if found == "none":
            assert judge(reading.graphs[0]) == "none", seed
        elif isinstance(found, Fraction):
            assert judge(without_open_curves(reading)) == found, seed
            answered += 1
    assert answered >= 30
