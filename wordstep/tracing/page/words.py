"""Each token of a run, with what the graph's ledger spent it on."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.graph import Graph, Spend
from wordstep.frames.logic import LogicGraph
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.closed import FUNCTION_WORDS
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.tracing.events import Event

USES = {
    "number": "number",
    "aside": "set aside",
    "cue": "cue",
    "description": "description",
    "scene": "scene",
    "function_word": "function word",
    "unspent": "unspent",
    "skipped": "skipped",
}
"""Each use, as the page's legend names it."""


class Word(NamedTuple):
    event: Event
    gap: str  # the text between it and the word before
    use: str  # a key of USES, or empty when there is no ledger
    reason: str
    at_fault: bool


def words_of(
    text: str, events: Sequence[Event], graph: Graph | LogicGraph | None, refusal: Refusal | None
) -> list[Word]:
    taken = [event for event in events if event.call == "apply_word"]
    tokens = tokenize(text)[: len(taken)]
    starts, ends = [token.span[0] for token in tokens], [token.span[1] for token in tokens]

    def within(span: Span) -> range:
        return range(bisect_left(starts, span[0]), bisect_right(ends, span[1]))

    spends: list[list[Spend]] = [[] for _ in tokens]
    for spend in graph.ledger if graph else ():
        for place in within(spend.span):
            spends[place].append(spend)
    set_aside = {place: reason for span, reason in _set_aside(graph) for place in within(span)}
    at_fault = within(refusal.span) if refusal else range(0)

    words = []
    for place, (event, token) in enumerate(zip(taken, tokens, strict=True)):
        if graph is None and event.before == "skipping":
            use, reason = "skipped", "Skipped: the reader had given up on this sentence."
        elif graph is None:
            use, reason = "", "Not spent on anything, since the text gave no graph."
        elif refusal and refusal.code == "unspent_word" and place in at_fault:
            use, reason = "unspent", "Unspent: it may bear on the answer, and the working has no place for it."
        elif place in set_aside:
            use, reason = "aside", set_aside[place]
        else:
            use, reason = _use_of(token, spends[place])
        words.append(Word(event, text[ends[place - 1] if place else 0 : starts[place]], use, reason, place in at_fault))
    return words


def _set_aside(graph: Graph | LogicGraph | None) -> list[tuple[Span, str]]:
    if not isinstance(graph, Graph):
        return []
    spans = {given.quantity: given.spans for given in graph.givens}
    return [
        (span, f"A number set aside: it is about {each.about}, and the question is about {each.asked}.")
        for each in graph.set_aside
        for span in spans.get(each.quantity, ())
    ]


def _use_of(token: Token, spends: list[Spend]) -> tuple[str, str]:
    """The most telling of the spends that cover the token."""
    names = {spend.use: spend.name for spend in reversed(spends)}
    if "number" in names:
        return "number", "A number: it gives a quantity its value."
    if "cue" in names:
        return "cue", f"A cue: the reading rule “{names['cue']}” acted on it."
    is_harmless = token.norm in FUNCTION_WORDS or token.kind in ("punct", "label")
    slot, _, term = names.get("description", "").partition(":")
    if term:
        return "description", f"A description: it names the {'class' if slot == 'singular' else slot} {term}."
    if is_harmless:
        return "function_word", "A function word or a mark: it is on the list of those that change no answer."
    if "description" in names:
        return "description", "A description: it says what a quantity is of, whose it is, or what is done to it."
    if "scene" in names:
        return "scene", f"Scene: its clause has no number, and changes no tracked quantity (rule “{names['scene']}”)."
    return "unspent", "Unspent: the ledger has no entry for it."
