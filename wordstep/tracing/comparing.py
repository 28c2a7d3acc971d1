"""A replay's findings in words, for the terminal and the page alike."""

from __future__ import annotations

import json
from itertools import zip_longest
from typing import NamedTuple

from wordstep import __version__
from wordstep.result import Result
from wordstep.tracing.events import Event
from wordstep.tracing.replaying import Difference, Replay

CHECKSUM_SHOWN = 12


class Finding(NamedTuple):
    subject: str
    changed: bool
    summary: str
    sides: tuple[tuple[str, str, str], ...] = ()  # a field, as it was recorded, and as it is now


def findings(replay: Replay) -> list[Finding]:
    found = [_events(replay), _result(replay.recorded.result, replay.result), _version(replay), _lexicon(replay)]
    recorded, settings = replay.recorded.header.options, replay.settings
    options = (
        ("front", recorded.front, settings.front),
        ("wide_terms", recorded.wide_terms, settings.options.wide_terms),
        ("existential_import", recorded.existential_import, settings.options.existential_import),
    )
    if sides := tuple((name, _json(old), _json(new)) for name, old, new in options if old != new):
        found.append(Finding("Options", True, "changed", sides))
    return found


def _events(replay: Replay) -> Finding:
    if (difference := replay.difference) is None:
        extent = "all" if replay.result else "the first"
        return Finding("Events", False, f"the same ({extent} {len(replay.events)})")
    event = difference.now or difference.recorded
    return Finding("Events", True, f"the first that differs is {difference.number}, {event}", _sides(difference))


def _sides(difference: Difference) -> tuple[tuple[str, str, str], ...]:
    old, new = difference.recorded, difference.now
    if old is None or new is None:
        return (("event", str(old or "none: the run had ended"), str(new or "none: the run has ended")),)
    return tuple((name, _field(old, name), _field(new, name)) for name in difference.fields)


def _field(event: Event, name: str) -> str:
    value = event.to_dict()[name]
    return value if name in ("call", "before", "after") else _json(value)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _result(old: Result, new: Result | None) -> Finding:
    if new is None:
        return Finding("Result", False, "not reached")
    before, after = old.to_dict(), new.to_dict()
    names = [name for name in before if before[name] != after[name]]
    if not names:
        return Finding("Result", False, f"the same: {new}")
    if str(old) != str(new):
        return Finding("Result", True, "changed", (("result", str(old), str(new)),))
    sides = []
    for name in names:
        was, now = before[name], after[name]
        if isinstance(was, list):
            place, (was, now) = next((n, pair) for n, pair in enumerate(zip_longest(was, now), 1) if pair[0] != pair[1])
            name = f"{name}, item {place}"
        sides.append((name, _json(was), _json(now)))
    return Finding("Result", True, f"changed in its details, and still {new}", tuple(sides))


def _version(replay: Replay) -> Finding:
    if replay.version_changed:
        return Finding("Version", True, f"changed from {replay.recorded.header.wordstep} to {__version__}")
    return Finding("Version", False, f"the same: {__version__}")


def _lexicon(replay: Replay) -> Finding:
    old = replay.recorded.header.lexicon.checksum[:CHECKSUM_SHOWN]
    new = replay.reader.lexicon.checksum[:CHECKSUM_SHOWN]
    summary = f"changed from {old} to {new}" if replay.lexicon_changed else f"the same: {new}"
    if replay.pack_errors:
        summary = " ".join([f"{summary}.", *replay.pack_errors, "Name the packs with --lexicon."])
    return Finding("Lexicon", replay.lexicon_changed, summary)
