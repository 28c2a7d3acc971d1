"""The ledger: how each word was spent, worked out from the tokens, the clause frames and the proof."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from wordstep.frames.base import Span
from wordstep.frames.reading import Reading
from wordstep.frames.solution import InParts, Solution
from wordstep.lexicon.closed import FUNCTION_WORDS
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.ledger.changes import check_changes
from wordstep.solver.verifier.ledger.company import check_company
from wordstep.solver.verifier.ledger.entries import RULES, UNSOUND, Use, WordUse
from wordstep.solver.verifier.ledger.kinds import check_kinds
from wordstep.solver.verifier.ledger.laden import spend_laden_words
from wordstep.solver.verifier.ledger.numbers import spend_numbers
from wordstep.solver.verifier.ledger.phrases import Phrases
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.ledger.question import check_outcome, check_question
from wordstep.solver.verifier.ledger.rates import check_parallel_rates, check_periods, spend_occasions, spend_rates
from wordstep.solver.verifier.ledger.routes import check_routes
from wordstep.solver.verifier.ledger.scenes import Scenes
from wordstep.solver.verifier.ledger.signs import check_signs
from wordstep.solver.verifier.ledger.story import Story
from wordstep.solver.verifier.ledger.terms import check_terms
from wordstep.solver.verifier.ledger.topics import reconsidered
from wordstep.solver.verifier.ledger.verbs import spend_verbs
from wordstep.solver.verifier.ledger.words import spend_words
from wordstep.solver.verifier.tokens import TokenizedText

__all__ = ["RULES", "WordUse", "audit", "entries_of", "word_uses"]

_CHECKS = (
    check_signs,
    check_routes,
    check_kinds,
    check_parallel_rates,
    check_periods,
    check_company,
    check_terms,
    check_changes,
    check_outcome,
)
"""These judge the working as a whole, so no word's being interpreted excuses them."""


def audit(reading: Reading, text: TokenizedText, solution: Solution, lexicon: Lexicon) -> None:
    """Raise for a word that is neither interpreted nor harmless, in any candidate graph."""
    for graph, derivation in zip(reading.quantity_graphs, solution.derivations, strict=True):
        for entry in entries_of(Story(reading, text, Proof(graph, derivation), lexicon)):
            if entry.use == "unspent":
                raise VerificationError(RULES[entry.rule], entry.span, entry.rule not in UNSOUND)


def word_uses(
    reading: Reading, solution: Solution | None = None, lexicon: Lexicon | None = None
) -> tuple[WordUse, ...]:
    """The use of each token in the first graph. With no solution, every relation counts as used."""
    if reading.parts or reading.quantity_graphs[0].literal:
        return _uses_in_forms(reading, solution, lexicon)
    text, derivation = TokenizedText(reading.text), solution.derivations[0] if solution else None
    story = Story(reading, text, Proof(reading.quantity_graphs[0], derivation), lexicon or default_lexicon())
    found: dict[int, WordUse] = {}
    for entry in entries_of(story):
        for place in text.within(entry.span):
            if place not in found or entry.use == "unspent":
                found[place] = entry._replace(span=text.tokens[place].span)
    return tuple(found.get(place) or _plain_use(story, place) for place in range(len(text.tokens)))


def _uses_in_forms(reading: Reading, solution: Solution | None, lexicon: Lexicon | None) -> tuple[WordUse, ...]:
    """A literal problem spends each word on a term or as talk. What stands around a question is a cue."""
    found: dict[Span, WordUse] = {}
    for place, part in enumerate(reading.parts):
        if isinstance(part.reading, Reading):
            uses = word_uses(
                part.reading, solution.parts[place].exact if isinstance(solution, InParts) else None, lexicon
            )
            found |= {each.span: each for each in uses if each.span not in found or each.use == "number"}
    text, stated = TokenizedText(reading.text), None if reading.parts else reading.quantity_graphs[0].literal
    for term in stated.walk() if stated else ():
        for span in (text.tokens[place].span for place in text.within(term.span)):
            found[span] = WordUse(span, "number", "given") if term.op == "figure" else WordUse(span, "cue", "literal")
    rest: tuple[Use, str] = ("harmless", "task") if stated else ("cue", "form")
    return tuple(found.get(token.span) or WordUse(token.span, *rest) for token in text.tokens)


def entries_of(story: Story) -> Iterator[WordUse]:
    """A verdict on each word that could matter. A later entry for a word does not excuse an earlier one."""
    return (reconsidered(story, entry) for entry in _plain_entries(story))


def _plain_entries(story: Story) -> Iterator[WordUse]:
    scenes = Scenes(story)
    yield from spend_numbers(story)
    laden = list(spend_laden_words(story, scenes.idle))
    yield from laden
    interpreted = {entry.span[0] for entry in laden if entry.use == "cue"}
    words = chain(spend_words(story), Phrases(story).spend(), spend_rates(story), spend_occasions(story, scenes.idle))
    for entry in chain(words, spend_verbs(story), scenes.spend(), check_question(story)):
        if entry.span[0] not in interpreted and not _is_given(story, entry):
            yield entry
    for check in _CHECKS:
        yield from check(story)


def _is_given(story: Story, entry: WordUse) -> bool:
    return entry.rule != "other_term" and all(place in story.given_at for place in story.text.within(entry.span))


def _plain_use(story: Story, place: int) -> WordUse:
    token = story.text.tokens[place]
    if token.norm in FUNCTION_WORDS or token.kind in ("punct", "label"):
        return WordUse(token.span, "function_word", "function_word")
    if story.owners[place] in story.live:
        return WordUse(token.span, "description", "description")
    return WordUse(token.span, "scene", "scene")
