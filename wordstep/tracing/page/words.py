"""Each token of a run, with what the ledger spent it on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.frames.logic import Spend
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.lexicon.closed import FUNCTION_WORDS
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver import solve
from wordstep.solver.verifier.ledger import RULES, word_uses
from wordstep.solver.verifier.tokens import TokenizedText
from wordstep.tracing.events import Event

USES = {
    "number": "number",
    "aside": "set aside",
    "cue": "cue",
    "harmless": "harmless",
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
    text: str, events: Sequence[Event], reading: Reading | None, refusal: Refusal | None, lexicon: Lexicon
) -> list[Word]:
    taken = [event for event in events if event.call == "apply_word"]
    tokens = TokenizedText(text)
    at_fault = tokens.within(refusal.span) if refusal else range(0)
    uses = _uses(tokens, reading, lexicon) if reading else []
    words, end = [], 0
    for place, (event, token) in enumerate(zip(taken, tokens.tokens, strict=False)):
        if reading is None and event.before == "skipping":
            use, reason = "skipped", "Skipped: the reader had given up on this sentence."
        elif reading is None:
            use, reason = "", "Not spent on anything, since the text gave no graph."
        elif refusal and refusal.code == "unspent_word" and place in at_fault:
            use, reason = "unspent", "Unspent: it may bear on the answer, and the working has no place for it."
        else:
            use, reason = uses[place]
        words.append(Word(event, text[end : token.span[0]], use, reason, place in at_fault))
        end = token.span[1]
    return words


def _uses(tokens: TokenizedText, reading: Reading, lexicon: Lexicon) -> list[tuple[str, str]]:
    if reading.quantity_graphs:
        try:
            solution = solve(reading)
        except RefusalError:
            solution = None
        return [(each.use, RULES[each.rule]) for each in word_uses(reading, solution, lexicon)]
    spends: list[list[Spend]] = [[] for _ in tokens.tokens]
    for spend in reading.logic_graphs[0].ledger:
        for place in tokens.within(spend.span):
            spends[place].append(spend)
    return list(map(_use_in_logic, tokens.tokens, spends))


def _use_in_logic(token: Token, spends: list[Spend]) -> tuple[str, str]:
    """The most telling of the spends that cover the token."""
    names = {spend.use: spend.name for spend in reversed(spends)}
    if "cue" in names:
        return "cue", f"A cue: the reading rule “{names['cue']}” acted on it."
    slot, _, term = names.get("description", "").partition(":")
    if term:
        return "description", f"A description: it names the {'class' if slot == 'singular' else slot} {term}."
    if token.norm in FUNCTION_WORDS or token.kind in ("punct", "label"):
        return "function_word", RULES["function_word"]
    if "scene" in names:
        return "scene", f"Scene: it states no premise (rule “{names['scene']}”)."
    return "unspent", "Unspent: the ledger has no entry for it."
