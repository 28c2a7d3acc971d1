"""Adds sentences that bear on nothing, since neither the length of a story nor its scenery may change its answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from wordstep.evals.case import Case
from wordstep.evals.editing import apply_edits, split_sentences
from wordstep.evals.lanes.stories import Story

IDLE_SENTENCES = (
    "The sky was blue.",
    "The sky is blue.",
    "It was a sunny day.",
    "The weather was warm.",
    "The air is cool.",
    "The sun was shining.",
    "The town was quiet.",
)


def with_idle_sentences(story: Story) -> Iterator[Case]:
    # A subject "it" could be the sky's, so nothing is put just before one.
    starts = [first.span[0] for first, *_ in split_sentences(story.tokens) if first.norm != "it"]
    inside = [start for start in starts if start]
    places = {"before": [0] * 3, "inside": inside[:1], "after each fact": inside}
    for name, offsets in places.items():
        if offsets:
            text = _inserted(story.text, offsets, Random(f"{story.id} {name}"))
            yield story.variant(f"idle {name}", text, story.gold.value(story.numbers))


def _inserted(text: str, offsets: Sequence[int], random: Random) -> str:
    return apply_edits(text, [((offset, offset), f"{random.choice(IDLE_SENTENCES)} ") for offset in offsets])
