"""The schemas: a few general rules that turn a story's facts into a graph of equations."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.frames.facts import Story
from wordstep.frames.graph import Graph
from wordstep.frames.refusal import RefusalError
from wordstep.frames.schemas import short
from wordstep.frames.schemas.adding import ages, observations, parts
from wordstep.frames.schemas.checking import counting, dismissal, ledger
from wordstep.frames.schemas.finding import questions
from wordstep.frames.schemas.formulaic import formulas
from wordstep.frames.schemas.model import Model
from wordstep.frames.schemas.multiplying import grouping, rates
from wordstep.frames.schemas.preparing import identity, implicit_rates, paraphrase, unknowns
from wordstep.lexicon.vocabulary import Lexicon

_MISMATCHES = ("underdetermined", "ambiguous", "unspent_word", "unresolved_reference", "impossible")


def graph_of(tell: Callable[[], Story], lexicon: Lexicon) -> Graph:
    """Raises RefusalError when the story cannot be modelled. Modelling rewords the facts, so each try tells it anew."""
    story = tell()
    is_short = short.is_short(story)
    try:
        model = Model(story, lexicon)
        asked = _by_the_general_schemas(model)
        graph = _finished(model, asked)
    except RefusalError as error:
        if is_short and error.refusal.code in _MISMATCHES and (other := _as_a_short_story(tell(), lexicon)):
            return other
        raise
    return (is_short and _leaves_open(model, asked) and _as_a_short_story(tell(), lexicon)) or graph


def _by_the_general_schemas(model: Model) -> int:
    identity.merge_repeats(model)
    paraphrase.reword_question(model)
    implicit_rates.find_implicit_rates(model)
    grouping.count_groups_told(model)
    grouping.add_groups_made(model)
    rates.expand(model)
    observations.set_times(model)
    unknowns.introduce_unknowns(model)
    observations.find_observations(model)
    if model.observations and model.rates:
        rates.expand(model)  # A count that is told again must not be multiplied again.
    identity.equate_repeats(model)
    observations.equate_observations(model)
    ages.equate_ages(model)
    formulas.equate_ratios(model)
    parts.equate_totals(model)
    return questions.answer(model)


def _leaves_open(model: Model, asked: int) -> bool:
    """The asked quantity rests on more unknowns than there are equations."""
    connected = dismissal.bearing_on(model, asked)
    equations = sum(connected.issuperset((relation.result, *relation.operands)) for relation in model.relations)
    return len(connected - {given.quantity for given in model.givens}) > equations


def _as_a_short_story(story: Story, lexicon: Lexicon) -> Graph | None:
    model = Model(story, lexicon)
    try:
        identity.merge_repeats(model)
        implicit_rates.find_implicit_rates(model)
        observations.set_times(model)
        asked = short.answer(model)
        identity.equate_repeats(model)
        return None if asked is None else _finished(model, asked)
    except RefusalError:
        return None  # The general schemas' refusal says more.


def _finished(model: Model, asked: int) -> Graph:
    set_aside = dismissal.set_aside(model, asked)
    counting.check_single_counting(model, asked)
    if model.reworded:
        model.assume("same_things", asked)
    return Graph(
        tuple(model.quantities),
        tuple(model.givens),
        tuple(model.relations),
        asked,
        model.question.span,
        set_aside,
        ledger.spends_of(model),
    )
