"""The cost of refusing texts that are past a limit."""

from __future__ import annotations

import time
from collections.abc import Iterator
from itertools import product

import click
from figures import Figure

import wordstep

_ASK = "How many shells does Noor have?"
_NAMES = ["Z" + "".join(letters) for letters in product("aeiou", "bdgklm", "aeiou", "bdgklmnp")]


def _texts() -> Iterator[tuple[str, str]]:
    yield "megabytes of short sentences", "Noor finds 3 shells. Noor loses 2 shells. " * 200_000 + _ASK
    yield "megabytes of marks", "(," * 2_000_000
    yield "thousands of sentences that do not parse", "The the. " * 3_000
    yield "one endless sentence", "Noor has 7 shells" + "; Noor finds 3 shells" * 1_000
    yield (
        "sentences with many readings",
        ("Noor has 7 shells" + " and 2 boxes of cups that hold 3 cans" * 20 + ". ") * 25,
    )
    yield "a number of 5,000 digits", f"Noor has {'9' * 5_000} shells. {_ASK}"
    gifts = (f"{name} has 3 shells. {name} gives Noor 1 shell. " for name in _NAMES[:500])
    yield "500 holders who trade", "".join(gifts) + _ASK


def slowest_refusal() -> Iterator[Figure]:
    times = []
    for name, text in _texts():
        start = time.process_time()
        result = wordstep.parse_and_solve(text)
        times.append((time.process_time() - start, name))
        if result.refusal is None or result.refusal.code != "too_large":
            raise click.ClickException(f"A text of {name} should be too large, and gave: {result}")
    seconds, name = max(times)
    yield Figure("The slowest `too_large` refusal", f"{seconds:.2f} s ({name})", "at most 1 s", seconds <= 1)
