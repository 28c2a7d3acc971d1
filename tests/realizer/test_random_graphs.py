"""Whatever the solver answers, the verifier accepts it, and each equation that the realizer writes is true."""

import random
import re
from fractions import Fraction
from functools import reduce
from operator import add, mul, sub, truediv
from typing import get_args

from handbuilt import NUMBER, Story, has, verify

from wordstep.frames.graph import Operation, Schema
from wordstep.frames.refusal import RefusalError
from wordstep.frames.solution import StepKind, System
from wordstep.realizer import realize
from wordstep.solver import solve

FOLDS = {"add": add, "subtract": sub, "multiply": mul, "divide": truediv}
OPERATIONS = [*get_args(Operation), *["sum"] * 6, *["product"] * 3]


def random_graph(rng):
    story = Story()
    domains = ["amount", "signed"]
    unknowns = [story.unknown(has(name), NUMBER, rng.choice(domains)) for name in ["Noor", "Ravi", "Mia"]]
    del unknowns[rng.randint(1, 3) :]

    def member():
        return (
            rng.choice(unknowns) if rng.random() < 0.5 else story.number(rng.choice([0, 1, 2, 4, 9, -3, "3/4", "2.5"]))
        )

    for _ in range(rng.randint(1, len(unknowns))):
        operation = rng.choice(OPERATIONS)
        operands = [member() for _ in range({"same": 1, "sum": rng.randint(1, 3)}.get(operation, 2))]
        signs = tuple(rng.choice([1, 1, 1, -1, -1, 2]) for _ in operands) if operation == "sum" else None
        schema = rng.choice([*get_args(Schema), *["comparison"] * 3])
        story.relate(member(), operation, *operands, signs=signs, schema=schema)
    return story.ask(rng.choice(unknowns))


def worth(side, letters):
    side = re.sub(r"([\d)])([xyz])", r"\1*\2", side).replace("×", "*").replace("÷", "/").replace("%", "/100")
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", side), {"Fraction": Fraction, **letters})


def letter_values(solution):
    """One set of letters for each system; None when a letter stays open, and so has no value to try."""
    values = solution.derivations[0].values
    systems = [step.operand for step in solution.steps if isinstance(step.operand, System)]
    found = [dict(zip("xyz", (values[letter] for letter in system.letters), strict=False)) for system in systems]
    return None if any(None in letters.values() for letters in found) else found


def test_random_graphs():
    kinds, checked = set(), 0
    for seed in range(5000):
        reading = random_graph(random.Random(seed))
        try:
            solution = solve(reading)
        except RefusalError:
            continue
        verify(reading, solution)
        steps = realize(reading, solution).steps
        kinds.update(step.kind for step in solution.steps)
        systems, letters = letter_values(solution), {}
        for step in steps:
            if step.operation in FOLDS:
                assert reduce(FOLDS[step.operation], map(Fraction, step.operands)) == Fraction(step.value), (seed, step)
        for step in steps if systems is not None else ():
            if step.text.startswith("Let x "):
                letters = systems.pop(0)
            if step.equation and not any(word in step.equation for word in ("remainder", "gcd", "lcm", *"^√∛≈")):
                left, right = step.equation.split(" = ")
                assert worth(left, letters) == worth(right, letters), (seed, step)
                checked += 1
    assert kinds == set(get_args(StepKind)) and checked > 500
