"""Checks that a frame's spans are what they claim to be."""

from __future__ import annotations

from itertools import pairwise

from wordstep.binding.frame import ProblemFrame


def has_sound_spans(frame: ProblemFrame) -> bool:
    """Every span is in bounds, in order, apart from the others, and equal to its slice of the text."""
    rows = [
        [scalar.source for scalar in frame.scalars],
        [mention.source for mention in frame.mentions],
        [unit.source for unit in frame.units],
    ]
    sources = [source for row in rows for source in row]
    spans = sorted(source.span for source in sources)
    referred = [frame.proposal.cue, *(end for each in frame.bindings for end in (each.quantity, each.target))]
    return (
        all(0 <= start < end <= len(frame.text) for start, end in (*spans, frame.sentence))
        and all(first.span < second.span for row in rows for first, second in pairwise(row))
        and all(first[1] <= second[0] for first, second in pairwise(spans))
        and all(frame.text[source.span[0] : source.span[1]] == source.text for source in sources)
        and set(referred) <= set(sources)
    )
