"""Figures taken inside one warm process."""

from __future__ import annotations

import re
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

import click
from figures import Figure, at_most
from transitions import Machine

import wordstep

_BARE_TRANSITIONS: list[Any] = [
    {"trigger": "begin", "source": "between", "dest": "inside"},
    {"trigger": "token", "source": "inside", "dest": None},
    {"trigger": "end", "source": "inside", "dest": "between"},
    {"trigger": "finalize", "source": "between", "dest": "finished"},
]
_BARE = Machine(None, ["between", "inside", "finished"], "between", _BARE_TRANSITIONS, auto_transitions=False)


def _bare_lifecycle(text: str) -> None:
    """The floor: a lifecycle that is fed the text's tokens and does nothing with them."""
    model, events = SimpleNamespace(state="between"), _BARE.events
    for token in re.findall(r"\w+|\S", text):
        if model.state == "between":
            events["begin"].trigger(model)
        events["token"].trigger(model)
        if token in ".?":
            events["end"].trigger(model)
    if model.state == "inside":
        events["end"].trigger(model)
    events["finalize"].trigger(model)


def _seconds(work: Callable[[], object]) -> float:
    """Of the processor. On a busy machine the clock would count against long work, which is interrupted more often."""
    start = time.process_time()
    work()
    return time.process_time() - start


def problem_times(texts: list[str]) -> Iterator[Figure]:
    """The three are timed in turn on each text, so that a busy moment slows them alike.

    Each text is timed once: on a second pass, every word would be in the lexicon's caches.
    """
    works: list[Callable[[str], object]] = [
        wordstep.parse_and_solve,
        _bare_lifecycle,
        partial(wordstep.parse_and_solve, front="regex"),
    ]
    times = [[_seconds(partial(work, text)) for work in works] for text in texts]
    ours, bare, regex = (statistics.median(column) * 1000 for column in zip(*times, strict=True))

    def answered(front: str) -> str:
        return f"{sum(result.status == 'answered' for result in wordstep.solve_many(texts, front=front)):,} answered"

    yield Figure("Median time for a problem", f"{ours:.2f} ms ({answered('auto')})")
    yield Figure("Median time for a bare lifecycle", f"{bare:.2f} ms")
    yield at_most("The first over the second", ours / bare, 12, "times")
    yield Figure("Median time for the regex front", f"{regex:.2f} ms ({answered('regex')})")


def token_latency(texts: list[str], repeats: int) -> Iterator[Figure]:
    slowest = max((word + end for text in texts for word, end in _best_token_times(text, repeats)), default=0)
    yield Figure("The slowest token, with the end of its sentence", f"{slowest * 1000:.2f} ms")


def _best_token_times(text: str, repeats: int) -> list[tuple[float, float]]:
    """Each token's best of `repeats`, so that a figure is the token's work and not a pause of the machine."""
    runs = zip(*(_token_times(text) for _ in range(repeats)), strict=True)
    return [(min(word for word, _ in times), min(end for _, end in times)) for times in runs]


def _token_times(text: str) -> list[tuple[float, float]]:
    """For each token, the time of its `apply_word`, and of the `end_sentence` if one follows."""
    reader, times, starts = wordstep.Reader(), [], True
    for token in wordstep.tokenize(text):
        if starts:
            reader.begin_sentence()
        starts = token.last
        times.append((_seconds(partial(reader.apply_word, token)), _seconds(reader.end_sentence) if starts else 0))
    return times


def _story(sentences: int) -> tuple[str, int]:
    """A story of that many sentences, and its answer."""
    changes = [(step + 5) if step % 2 else -(step + 2) for step in range(sentences - 2)]
    events = [f"Noor {'finds' if change > 0 else 'loses'} {abs(change)} shells." for change in changes]
    return " ".join(["Noor has 500 shells.", *events, "How many shells does Noor have now?"]), 500 + sum(changes)


def growth(repeats: int) -> Iterator[Figure]:
    times = []
    for sentences in (10, 100):
        text, value = _story(sentences)
        if (result := wordstep.parse_and_solve(text)).value != value:
            raise click.ClickException(f"A story of {sentences} sentences should give {value}, and gave: {result}")
        times.append(min(_seconds(partial(wordstep.parse_and_solve, text)) for _ in range(repeats)))
    yield at_most("A story of 100 sentences over one of 10", times[1] / times[0], 12, "times")
    short, long = (max(end for _, end in _best_token_times(_story(size)[0], repeats)) for size in (10, 100))
    yield at_most("Its slowest `end_sentence` over that of the short one", long / short, 3, "times")
