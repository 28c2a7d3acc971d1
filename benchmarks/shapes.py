"""Texts of the shapes that cost the most, each at one size and at ten times that."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from string import ascii_lowercase, ascii_uppercase

from figures import Figure, at_most

import wordstep

_NAMES = ["Z" + "".join(letters) for letters in product("aeiou", "bdgklm", "aeiou", "bdgklmnp")]
_KINDS = [f"{name.lower()}ult" for name in _NAMES]


def _rival_phrases(size: int) -> str:
    return f"Tam saw {'the fly fish and ' * size}3 fish. How many fish did Tam see?"


def _prices(size: int) -> str:
    bought = "".join(f"A {kind} costs $3. Noor buys 2 {kind}s. " for kind in _KINDS[:size])
    return f"{bought}How much does Noor spend in all?"


def _nested_rates(size: int) -> str:
    rates = "".join(f"Each {outer} has 2 {inner}s. " for outer, inner in pairwise(_KINDS[: size + 1]))
    return f"Noor has 2 {_KINDS[0]}s. {rates}How many {_KINDS[size]}s does Noor have?"


def _individuals(size: int) -> str:
    links = zip(_NAMES[:size], pairwise(_KINDS), strict=False)
    facts = "".join(f"{name} is a {kind}. All {kind}s are {wider}s. " for name, (kind, wider) in links)
    return f"{facts}Is {_NAMES[size - 1]} a {_KINDS[0]}?"


def _chain_of_classes(size: int) -> str:
    links = "".join(f"All {kind}s are {wider}s. " for kind, wider in pairwise(_KINDS[:size]))
    return f"Rex is a {_KINDS[0]}. {links}Is Rex a {_KINDS[size - 1]}?"


def _chain_of_heights(size: int) -> str:
    return "".join(f"{high} is taller than {low}. " for high, low in pairwise(_NAMES[:size])) + "Who is the tallest?"


def _long_sum(size: int) -> str:
    return f"What is {' + '.join(['3 × 4'] * size)}?"


def _nested_words(size: int) -> str:
    return f"What is {'the sum of 2 times ' * size}3{' and 4 plus 1' * size}?"


def _instructions(size: int) -> str:
    return f"Think of a number. {'Add 3. Divide by 2. Triple it. ' * size}The result is 7. What is the number?"


def _system(size: int) -> str:
    letters = (ascii_lowercase.replace("x", "") + ascii_uppercase.replace("I", ""))[: size + 1]
    equations = "".join(f"2{one} + 3{other} = 7.\n" for one, other in pairwise(letters))
    return f"{equations}5a - 2{letters[-1]} = 1.\nFind b."


def _questions(size: int) -> str:
    return "Noor has 9 figs. " + f"{'Noor buys 2 figs. ' * size}How many figs does Noor have now? " * 8


SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "One sentence of rival phrases": (_rival_phrases, 2),
    "A list of prices": (_prices, 40),
    "Rates within rates": (_nested_rates, 80),
    "Individuals in a chain of classes": (_individuals, 50),
    "A chain of classes": (_chain_of_classes, 90),
    "The tallest of a chain": (_chain_of_heights, 90),
    "A long computation": (_long_sum, 4),
    "Operations within operations, in words": (_nested_words, 2),
    "A chain of instructions": (_instructions, 6),
    "A system of equations": (_system, 4),
    "Eight questions, with facts between": (_questions, 4),
}


def _cost(text: str) -> tuple[float, str]:
    start = time.process_time()
    result = wordstep.parse_and_solve(text)
    seconds = time.process_time() - start
    outcome = f"`{result.refusal.code}`" if result.refusal else f"{len(result.to_json()) / 1000:.0f} kB"
    return seconds, f"{seconds:.2f} s, {outcome}"


def streamed_stories() -> Iterator[Figure]:
    def cost(sentences: int) -> float:
        start = time.process_time()
        wordstep.stream("Noor has 7 shells. " + "She finds 4 shells. She loses 3 shells. " * (sentences // 2)).trace()
        return time.process_time() - start

    cost(2)
    yield at_most("A stream of 400 sentences, against one of 40", cost(400) / cost(40), 15, "times")


def costly_shapes() -> Iterator[Figure]:
    for name, (make, size) in SHAPES.items():
        (_, small), (seconds, large) = _cost(make(size)), _cost(make(10 * size))
        yield Figure(f"{name}, {size} and {10 * size}", f"{small}; {large}", "at most 1 s", seconds <= 1)
