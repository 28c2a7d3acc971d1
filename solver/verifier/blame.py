"""A refusal blames the text only with a witness. Otherwise it says what the reader did not understand."""

from __future__ import annotations

from fractions import Fraction

from wordstep.frames.base import Span
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import BLAMING, Refusal
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.ledger import entries_of
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.ledger.story import Story
from wordstep.solver.verifier.second_reading import read_again
from wordstep.solver.verifier.tokens import TokenizedText
from wordstep.solver.verifier.witnesses import Witnesses


def true_refusal(reading: Reading, refusal: Refusal, lexicon: Lexicon) -> Refusal:
    """What to tell the user, when the solver or the verifier gives `refusal` for a text that was read."""
    if reading.parts:
        part = _part_at(reading, refusal.span)
        return true_refusal(part, refusal, lexicon) if part and refusal.code != "unsupported" else refusal
    if not reading.frames or not reading.quantity_graphs or reading.quantity_graphs[0].literal:
        return refusal
    if refusal.code == "too_large":
        return refusal
    story = Story(reading, TokenizedText(reading.text), Proof(reading.quantity_graphs[0], None), lexicon)
    shown = list(Witnesses(story))
    if any((each.code, each.span) == (refusal.code, refusal.span) for each in shown):
        return refusal
    if shown:
        return shown[0]
    if refusal.code not in BLAMING:
        return refusal
    unspent = next((each.span for each in entries_of(story) if each.use == "unspent"), None)
    if unspent is None and _is_witnessed(story, refusal) and (_is_plain(story) or not _has_answer(reading, lexicon)):
        return _at_overdraft(story, refusal) if refusal.code == "impossible" else refusal
    return _not_understood(story, refusal, unspent)


def _part_at(reading: Reading, span: Span) -> Reading | None:
    """The first of several questions whose own text has these words."""
    parts = [part.reading for part in reading.parts if isinstance(part.reading, Reading)]
    return next((part for part in parts if part.text[span[0] : span[1]] == reading.text[span[0] : span[1]]), None)


def _is_witnessed(story: Story, refusal: Refusal) -> bool:
    """Whether the solver points at something that is plain in the text, and not at the end of a long inference."""
    graph = story.proof.graph
    if refusal.code == "underdetermined":
        if any(quantity.vague == refusal.span for quantity in graph.quantities):
            return True
        places = story.text.within(refusal.span)
        saying = story.owners[places[0]] if places else None
        return saying is not None and not saying.numbered and (not saying.asks or saying.link == "than")
    if any(quantity.vague for quantity in graph.quantities):
        return False
    if any(given.value == 0 for given in graph.givens):
        return True
    scaled = [relation for relation in graph.relations if relation.operation not in ("same", "sum")]
    return not scaled or len(story.numbered) <= 2


def _is_plain(story: Story) -> bool:
    """Counts and changes to one stock, or a zero to divide by. The second reading would make any sum of these fit."""
    graph = story.proof.graph
    if any(given.value == 0 for given in graph.givens):
        return True
    if not story.numbered or any(relation.operation not in ("same", "sum") for relation in graph.relations):
        return False
    is_about_stock = story.numbered[0].saying.is_state and story.question.is_state
    is_forward = not story.question.is_of_the_past
    return is_about_stock and is_forward and all(relation.schema != "parts" for relation in graph.relations)


def _at_overdraft(story: Story, refusal: Refusal) -> Refusal:
    """Points at the change that takes away more than there is, if the solver points only at its outcome."""
    for relation, terms in story.proof.sums:
        left = Fraction(0)
        for sign, quantity in terms if relation.schema in ("change", "transfer") else ():
            if quantity not in story.terms:
                break
            if (left := left + sign * story.proof.givens[quantity].value) < 0:
                span = story.terms[quantity].saying.span
                return Refusal("impossible", f"{story.text.quote(span)} takes away more than there is.", span)
    return refusal


def _not_understood(story: Story, refusal: Refusal, unspent: Span | None) -> Refusal:
    span = unspent or refusal.span
    words, question = story.text.quote(span), story.proof.graph.question
    if unspent is not None:
        message = f"I could not work out how {words} bears on the question."
    elif question[0] <= span[0] < question[1]:
        message, span = "I could not work out how to answer this question from the numbers given.", question
    else:
        message = f"I could not fit {words} in with the rest of the problem."
    return Refusal("unsupported", f"{message} The problem may be sound; try plainer wording.", span)


def _has_answer(reading: Reading, lexicon: Lexicon) -> bool:
    opinion = read_again(reading.frames, lexicon)
    return bool(opinion.words) or (opinion.value is not None and opinion.value >= 0)
