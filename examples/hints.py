"""Gives hints for a problem, one step at a time, without giving its answer away.

python examples/hints.py 'Noor has 7 shells. She finds 4 more shells. How many shells does she have now?'
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

import wordstep

PROMPTS = {
    "add": "Add {all}.",
    "subtract": "Take {rest} from {first}.",
    "multiply": "Multiply {first} by {rest}.",
    "divide": "Divide {first} by {rest}.",
    "divide_down": "How many whole times does {rest} fit into {first}?",
    "divide_up": "How many lots of {rest} does it take to cover {first}?",
    "remainder": "What is left over when {first} is divided by {rest}?",
    "percent": "Find {first}% of {rest}.",
    "power": "Raise {first} to the power of {rest}.",
    "root": "Which number, to the power of {rest}, gives {first}?",
    "round": "Round {first} to the nearest {rest}.",
    "solve": "Give the unknown a letter, write an equation, and solve it.",
}


def hints(result: wordstep.Result) -> Iterator[str]:
    for step in result.steps:
        if step.operation is not None:
            first, *rest = step.operands or ("",)
            prompt = PROMPTS.get(step.operation, f"Find the {step.operation} of {{all}}.")
            yield prompt.format(first=first, rest=" and ".join(rest), all=" and ".join(step.operands))


if __name__ == "__main__":
    outcome = wordstep.parse_and_solve(" ".join(sys.argv[1:]))
    if outcome.refusal:
        sys.exit(f"No hints: {outcome.refusal.message}")
    for number, hint in enumerate(hints(outcome), 1):
        print(f"Hint {number}: {hint}")
