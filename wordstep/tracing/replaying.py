"""Runs a trace again, and finds what has changed."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Unpack

from msgspec.structs import replace

from wordstep import __version__
from wordstep.lexicon.packs import PackError
from wordstep.result import Result
from wordstep.settings import Keywords, Settings
from wordstep.tracing.events import Event
from wordstep.tracing.reader import Reader
from wordstep.tracing.streaming import Stream
from wordstep.tracing.trace import Header, LifecycleTrace, Source, TraceError


@dataclass(frozen=True)
class Difference:
    """An event on both sides. A side is None when its run ended earlier."""

    number: int
    recorded: Event | None
    now: Event | None

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of those that differ."""
        recorded, now = (side.to_dict() if side else {} for side in (self.recorded, self.now))
        return tuple(name for name in Event.__struct_fields__ if recorded.get(name, ...) != now.get(name, ...))


@dataclass(frozen=True)
class Replay:
    recorded: LifecycleTrace = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)  # of this run
    result: Result | None  # of this run; None when it was stopped
    difference: Difference | None  # the first
    reader: Reader = field(repr=False)  # where this run stopped or ended
    settings: Settings = field(repr=False)
    pack_errors: tuple[str, ...]  # why recorded packs were left out

    @property
    def result_changed(self) -> bool:
        return self.result is not None and self.result.to_dict() != self.recorded.result.to_dict()

    @property
    def version_changed(self) -> bool:
        return self.recorded.header.wordstep != __version__

    @property
    def lexicon_changed(self) -> bool:
        return self.recorded.header.lexicon.checksum != self.reader.lexicon.checksum

    @property
    def diverged(self) -> bool:
        """Whether an event or the result differs. Another version or lexicon alone is no divergence."""
        return self.difference is not None or self.result_changed


def replay(
    lifecycle_trace: LifecycleTrace | Source,
    front: str | None = None,
    *,
    stop_at: int | None = None,
    **keywords: Unpack[Keywords],
) -> Replay:
    """Run a trace, or its file, again: up to the event `stop_at`, with any options given in place of the recorded ones.

    Raises TraceError for a file that is no whole trace, and for a `stop_at` that the run does not reach.
    """
    trace = lifecycle_trace if isinstance(lifecycle_trace, LifecycleTrace) else LifecycleTrace.load(lifecycle_trace)
    settings, pack_errors = _settings_for(trace.header, front, keywords)
    run = Stream(trace.header.text, settings)
    events: list[Event] = []
    result = None
    for item in run:
        if isinstance(item, Result):
            result = item
            continue
        events.append(item)
        if item.number == stop_at:
            break
    if stop_at is not None and result is not None:
        raise TraceError(f"There is no event {stop_at}; the events run from 1 to {len(events)}.")
    comparable = events if trace.header.version > 1 else [replace(each, statements=(), known=()) for each in events]
    pairs = enumerate(zip_longest(trace.events[:stop_at], comparable), 1)
    difference = next((Difference(number, old, new) for number, (old, new) in pairs if old != new), None)
    return Replay(trace, tuple(events), result, difference, run.fork(), settings, pack_errors)


def _settings_for(header: Header, front: str | None, given: Keywords) -> tuple[Settings, tuple[str, ...]]:
    options = header.options
    chosen: Keywords = {"wide_terms": options.wide_terms, "existential_import": options.existential_import, **given}
    errors: list[str] = []
    if "lexicon" not in chosen:
        chosen["lexicon"], errors = _usable_packs(header.lexicon.packs)
    return Settings.of(front or options.front, **chosen), tuple(errors)


def _usable_packs(packs: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """A trace often travels without its packs, and a replay without them still shows what they did."""
    usable: list[str] = []
    errors = []
    for pack in packs:
        if not os.path.isfile(pack):
            errors.append(f"The pack {os.path.basename(pack)} is not where the trace says.")
            continue
        try:
            Settings.of(lexicon=[*usable, pack]).lexicon  # noqa: B018
            usable.append(pack)
        except PackError as error:
            errors.append(f"A pack cannot be loaded: {error}")
    return usable, errors
