"""Figures for the command as a user runs it, from start to exit."""

from __future__ import annotations

import filecmp
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import click
from figures import Figure, at_most

WORDSTEP = Path(sys.executable).with_name("wordstep")
PROBLEM = "Noor has 7 shells. She finds 4 more shells. How many shells does Noor have now?"

# A child's peak memory starts from its parent's, so a small process stands between this large one and the command.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def _run(*arguments: str | Path) -> Cost:
    command = [sys.executable, "-c", _METER, WORDSTEP, *arguments]
    # An installed package has its bytecode, whatever this shell says about writing it.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"wordstep {arguments[0]} exited with {done.returncode}. {done.stderr}")
    seconds, peak = done.stdout.split()
    return Cost(float(seconds), int(peak) * _BYTES_PER_UNIT / 1e6)


def start_up(repeats: int) -> Iterator[Figure]:
    _run("solve", PROBLEM)  # The first run compiles the modules.
    costs = [_run("solve", PROBLEM) for _ in range(repeats)]
    yield at_most("`wordstep solve`, median time", statistics.median(cost.seconds for cost in costs), 0.25, "s")
    yield at_most("`wordstep solve`, peak memory", max(cost.megabytes for cost in costs), 60, "MB")


def batches(texts: list[str], rows: int) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        small_file, large_file, serial, parallel = (Path(name, f"{each}.jsonl") for each in "abcd")
        for path, count in ((small_file, rows), (large_file, 10 * rows)):
            with path.open("w", encoding="ascii") as file:
                file.writelines(json.dumps({"text": text}) + "\n" for text in islice(cycle(texts), count))
        small = _run("batch", small_file, "--output", serial)
        large = _run("batch", large_file, "--output", serial)
        both = _run("batch", large_file, "--output", parallel, "--jobs", "2")
        same = filecmp.cmp(serial, parallel, shallow=False)
    yield Figure(f"`batch` on {10 * rows:,} rows", f"{10 * rows / large.seconds:,.0f} rows/s, {large.megabytes:.0f} MB")
    yield at_most(f"Its peak memory over that on {rows:,} rows", large.megabytes / small.megabytes, 1.2, "times")
    gain = large.seconds / both.seconds
    yield Figure("The rate with `--jobs 2` over that with one", f"{gain:.2f} times", "at least 1.7 times", gain >= 1.7)
    yield Figure("The output with `--jobs 2`", "the same bytes" if same else "other bytes", "the same bytes", same)
