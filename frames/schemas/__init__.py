"""The schemas: a few general rules that turn a story's facts into a graph of equations."""

from __future__ import annotations

from wordstep.frames.facts import Story
from wordstep.frames.graph import Graph
from wordstep.frames.schemas import (
    ages,
    counting,
    dismissal,
    formulas,
    grouping,
    identity,
    implicit_rates,
    ledger,
    observations,
    paraphrase,
    parts,
    questions,
    rates,
)
from wordstep.frames.schemas.model import Model
from wordstep.lexicon.vocabulary import Lexicon


def graph_of(story: Story, lexicon: Lexicon) -> Graph:
    """Raises RefusalError when the story cannot be modelled."""
    model = Model(story, lexicon)
    identity.merge_repeats(model)
    paraphrase.reword_question(model)
    implicit_rates.find_implicit_rates(model)
    grouping.count_groups_told(model)
    grouping.add_groups_made(model)
    rates.expand(model)
    observations.set_times(model)
    questions.introduce_unknowns(model)
    observations.find_observations(model)
    if model.observations and model.rates:
        rates.expand(model)  # A count that is told again must not be multiplied again.
    identity.equate_repeats(model)
    observations.equate_observations(model)
    ages.equate_ages(model)
    formulas.equate_ratios(model)
    parts.equate_totals(model)
    asked = questions.answer(model)
    set_aside = dismissal.set_aside(model, asked)
    counting.check_single_counting(model, asked)
    spends = ledger.spends_of(model)
    return Graph(
        tuple(model.quantities),
        tuple(model.givens),
        tuple(model.relations),
        asked,
        story.question.span,
        set_aside,
        spends,
    )
