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
    hedged = {each.numbers[0].span for each in story.numbered if each.amount.hedge}  # open, but understood
    unspent = next((each.span for each in entries_of(story) if each.use == "unspent" and each.span not in hedged), None)
    if unspent is None and _is_witnessed(story, refusal, lexicon):
        return _at_overdraft(story, refusal) if refusal.code == "impossible" else refusal
    return _not_understood(story, refusal, unspent)


def _part_at(reading: Reading, span: Span) -> Reading | None:
    """The first of several questions whose own text has these words."""
    parts = [part.reading for part in reading.parts if isinstance(part.reading, Reading)]
    return next((part for part in parts if part.text[span[0] : span[1]] == reading.text[span[0] : span[1]]), None)


def _is_witnessed(story: Story, refusal: Refusal, lexicon: Lexicon) -> bool:
    """Whether the solver points at something that is plain in the text, and not at the end of a long inference."""
    if refusal.code != "underdetermined":
        return _has_zero(story) or _is_one_stock(story, refusal.code == "contradiction")
    places = story.text.within(refusal.span)
    saying = story.owners[places[0]] if places else None
    if saying is None:
        return False
    if any(each.amount.hedge and each.amount.hedge.span[0] == refusal.span[0] for each in saying.numbered):
        return not any(each.scales or each.saying.bases for each in story.numbered)
    is_unnumbered = not saying.numbered and not any(each.vague for each in saying.mentions)
    is_told = not saying.asks or (saying.link == "than" and any(each.has("name") for each in saying.mentions))
    return is_unnumbered and is_told and not _has_answer(story.reading, lexicon)


def _has_zero(story: Story) -> bool:
    return any(number.value == 0 for mention in story.used for number in mention.numbers)


def _is_one_stock(story: Story, may_total: bool) -> bool:
    """Counts, changes and differences, asked about as they stand. The second reading makes any of these fit."""
    graph, question = story.proof.graph, story.question
    if not story.numbered or any(quantity.vague for quantity in graph.quantities):
        return False
    is_plain = all(
        each.operation in ("same", "sum") and (may_total or each.schema != "parts") and each.result not in each.operands
        for each in graph.relations
    )
    count = story.numbered[0].saying
    is_a_stock = count.is_state and all(each.link != "to" for each in count.dependents)  # Not "has 4 miles to go".
    return is_plain and is_a_stock and question.is_state and not question.is_of_the_past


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
