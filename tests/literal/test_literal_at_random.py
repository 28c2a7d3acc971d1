"""Random computations and systems, against values that are worked out as they are made."""

import random
from fractions import Fraction

import pytest

from wordstep import parse_and_solve

SIGNS = {"+": ("+", "plus"), "-": ("-", "minus"), "*": ("×", "*", "times", "multiplied by"), "/": ("÷", "divided by")}
BINDING = {"+": 0, "-": 0, "*": 1, "/": 1}


def expression(rng, depth):
    """Its text, its value, and how tightly it binds. Only the brackets that it needs are written."""
    if depth == 0:
        number = rng.randint(-9, 30)
        return (f"({number})" if number < 0 else str(number)), Fraction(number), 3
    (left, a, left_binding), (right, b, right_binding) = (expression(rng, rng.randrange(depth)) for _ in range(2))
    if rng.random() < 0.15:
        return f"{left if left_binding == 3 else f'({left})'}^2", a**2, 2
    op = rng.choice("+-*/" if b else "+-*")
    left = left if left_binding >= BINDING[op] else f"({left})"
    right = right if right_binding > BINDING[op] else f"[{right}]"
    value = a + b if op == "+" else a - b if op == "-" else a * b if op == "*" else a / b
    return f"{left} {rng.choice(SIGNS[op])} {right}", value, BINDING[op]


@pytest.mark.parametrize("seed", range(60))
def test_the_order_of_operations(seed):
    text, value, _ = expression(random.Random(seed), 4)
    assert parse_and_solve(f"Evaluate {text}.").value == value, text


def side(coefficients, constant=0):
    terms = [f"{times}{letter}" for times, letter in zip(coefficients, "xyz", strict=False) if times]
    return " + ".join([*terms, str(constant)]).replace("+ -", "- ")


def determinant(rows):
    if not rows:
        return 1
    minors = ([[*row[:at], *row[at + 1 :]] for row in rows[1:]] for at in range(len(rows)))
    return sum((-1) ** at * rows[0][at] * determinant(minor) for at, minor in enumerate(minors))


@pytest.mark.parametrize("seed", range(60))
def test_a_system_is_answered_just_when_it_has_one_solution(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 3)
    values = [rng.randint(-9, 9) for _ in range(size)]
    lefts, rights = ([[rng.choice([-3, -2, -1, 1, 2, 3]) for _ in values] for _ in values] for _ in range(2))
    rights = [row if rng.random() < 0.4 else [0] * size for row in rights]
    gaps = [[a - b for a, b in zip(*pair, strict=True)] for pair in zip(lefts, rights, strict=True)]
    constants = [sum(times * value for times, value in zip(gap, values, strict=True)) for gap in gaps]
    equations = [f"{side(a, 1)} = {side(b, c + 1)}" for a, b, c in zip(lefts, rights, constants, strict=True)]
    result = parse_and_solve(f"Solve {' and '.join(equations)}.")
    assert result.answer == ("; ".join(map(str, values)) if determinant(gaps) else None), equations
