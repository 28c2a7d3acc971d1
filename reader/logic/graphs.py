"""From the statements of a text to its candidate graphs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec.structs import replace

from wordstep.frames.logic import LogicGraph
from wordstep.frames.options import Options
from wordstep.frames.refusal import Refusal, refuse
from wordstep.lexicon.logic_words import mixes_tenses
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.drafts import Draft, drafts_of, is_about_classes, is_about_order, problem_of
from wordstep.reader.logic.ledger import ledger_of
from wordstep.reader.logic.order_graphs import order_graphs
from wordstep.reader.logic.pieces import Parsed
from wordstep.reader.logic.set_graphs import set_graphs
from wordstep.reader.logic.statements import Premise, Whether

MAX_GRAPHS = 64  # Each is solved and verified in full. Real problems have one, or two for each "an X is Y".

_MIXED = "The text mixes comparisons with statements about classes. Keep to one or the other."
_BOUNDARY = "I cannot tell where the subject of this sentence ends, and the answer turns on it. Reword it."


def build_graphs(sentences: Sequence[Parsed], lexicon: Lexicon, options: Options) -> tuple[LogicGraph, ...]:
    """Every well-formed reading of the text; the solver requires them to agree. Raises RefusalError."""
    worded = [sentence for sentence in sentences if any(token.kind != "label" for token in sentence.tokens)]
    choices = [drafts for sentence in worded for drafts in drafts_of(sentence, lexicon, options)]
    graphs = tuple(islice(_graphs(choices, lexicon, options), MAX_GRAPHS + 1))
    if len(graphs) > MAX_GRAPHS:
        message = 'The text can be read in too many ways. Say "every" or "some" for "a", and use shorter names.'
        raise refuse("too_large", message, (choices[0][0].span[0], choices[-1][0].span[1]))
    if mixes_tenses(token for sentence in worded for token in sentence.tokens):
        return tuple(replace(graph, assumptions=(*graph.assumptions, "same_time")) for graph in graphs)
    return graphs


def _graphs(choices: list[list[Draft]], lexicon: Lexicon, options: Options) -> Iterator[LogicGraph]:
    # "Is above Bo" can also be taken as a class, but only a text that needs it as one means it so.
    ordering = [[draft for draft in drafts if is_about_order(draft)] for drafts in choices]
    classing = [[draft for draft in drafts if is_about_classes(draft)] for drafts in choices]
    compared = next((draft for drafts in ordering for draft in drafts if draft.meaning is not None), None)
    mixed = Refusal("unsupported", _MIXED, compared.span) if compared else None
    if not all(ordering) and not all(classing):
        raise refuse("unsupported", _MIXED, choices[max(classing.index([]), ordering.index([]))][0].span)
    lane = _known_subjects(ordering if all(ordering) else classing)
    for drafts in product(*lane):
        problem, ledger = problem_of(drafts), ledger_of(drafts)
        other = next((draft for draft, rivals in zip(drafts, lane, strict=True) if draft is not rivals[0]), None)
        rival = Refusal("ambiguous", _BOUNDARY, other.span) if other else None
        if all(ordering):
            graphs = order_graphs(problem, lexicon)
        else:
            graphs = (replace(g, if_open=g.if_open or mixed) for g in set_graphs(problem, lexicon, options))
        yield from (replace(graph, ledger=ledger, if_rival=rival or graph.if_rival) for graph in graphs)


def _known_subjects(choices: list[list[Draft]]) -> list[list[Draft]]:
    """In "Is the red car fast?" nothing marks where the subject ends, but it refers to something already named."""
    premises = [draft for drafts in choices for draft in drafts if isinstance(draft.statement, Premise)]
    known = {mention.id for draft in premises for mention in draft.mentions}
    narrowed = []
    for drafts in choices:
        named = [d for d in drafts if isinstance(d.statement, Whether) and d.mentions and d.mentions[0].id in known]
        narrowed.append(named or drafts)
    return narrowed
