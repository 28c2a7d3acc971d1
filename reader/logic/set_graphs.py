"""The graphs of a problem about classes and individuals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from wordstep.frames.logic import (
    ANYTHING,
    Doubt,
    Formula,
    LogicGraph,
    Member,
    Name,
    Quantified,
    Question,
    Term,
    Told,
    terms_of,
)
from wordstep.frames.options import Options
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.classes import PERSON, SetMeaning
from wordstep.reader.logic.doubts import find_doubts, stems_of, twin_items
from wordstep.reader.logic.drafts import Draft, Problem, label_of
from wordstep.reader.logic.slots import Mention
from wordstep.reader.logic.statements import Conclusion


def _meaning(draft: Draft) -> SetMeaning:
    assert isinstance(draft.meaning, SetMeaning)
    return draft.meaning


def set_graphs(problem: Problem, lexicon: Lexicon, options: Options) -> Iterator[LogicGraph]:
    """One graph for each way to read "an X is Y": of some X, or of all, alike wherever the same X is meant."""
    drafts = [*problem.premises, *problem.asked]
    graph = _graph(problem, drafts, lexicon, options)
    generic = {
        claim.subject: draft.span
        for draft in reversed(drafts)
        if _meaning(draft).generic and isinstance(claim := _meaning(draft).claim, Quantified)
    }
    if not generic:
        yield graph
        return
    open_spans = {draft.span for draft in drafts if _meaning(draft).generic}
    for choice in product((False, True), repeat=len(generic)):
        of_all = [subject for subject, every in zip(generic, choice, strict=True) if every]

        def read(told: Told, of_all: list[Formula] = of_all) -> Told:
            if told.span in open_spans and isinstance(told.claim, Quantified) and told.claim.subject in of_all:
                return replace(told, claim=replace(told.claim, quantifier="all"))
            return told

        message = 'This may speak of some or of all, and the answer turns on it. Start it with "some" or "every".'
        yield replace(
            graph,
            premises=tuple(map(read, graph.premises)),
            question=replace(graph.question, claims=tuple(map(read, graph.question.claims))),
            if_rival=Refusal("ambiguous", message, generic[of_all[0]] if of_all else min(open_spans)),
        )


def _graph(problem: Problem, drafts: Sequence[Draft], lexicon: Lexicon, options: Options) -> LogicGraph:
    classes: dict[str, Mention] = {}
    individuals: dict[str, Mention] = {}
    for draft in drafts:
        for mention in draft.mentions:
            (individuals if mention.slot == "individual" else classes).setdefault(mention.id, mention)
    premises = tuple(Told(_meaning(draft).claim, draft.span) for draft in problem.premises)
    asked = tuple(Told(_meaning(draft).claim, draft.span, label_of(draft)) for draft in problem.asked)
    doubts = []
    if personal := next((draft for draft in drafts if _meaning(draft).personal), None):
        classes.setdefault(PERSON, Mention(PERSON, "singular", personal.span, "is a person", "is not a person"))
        refusal = Refusal("ambiguous", "The answer turns on who is a person. Name a class instead.", personal.span)
        doubts.append(Doubt(Quantified("all", ANYTHING, Formula("term", PERSON)), refusal))
    doubts += find_doubts(list(classes.values()), list(individuals.values()), premises, lexicon)
    argument = problem.question is not None and isinstance(problem.question.statement, Conclusion)
    return LogicGraph(
        premises,
        Question("options" if problem.has_options else "follows" if argument else "whether", problem.span, asked),
        terms=tuple(Term(mention.id, mention.text, mention.denied) for mention in classes.values()),
        names=tuple(Name(mention.id, mention.text, mention.plural) for mention in individuals.values()),
        existential_import=options.existential_import,
        doubts=tuple(doubts),
        if_open=_unclear_individual(classes, individuals, lexicon)
        or (_unlinked(premises, asked) if options.wide_terms else None),
        assumptions=("every_not",) if any(_meaning(draft).every_not for draft in drafts) else (),
    )


def _unclear_individual(
    classes: dict[str, Mention], individuals: dict[str, Mention], lexicon: Lexicon
) -> Refusal | None:
    """In "The whale is a mammal. Moby is a whale." the first may speak of the whole class."""
    named = {stems_of(term, lexicon) for term in classes} if individuals else set()
    for individual in individuals.values():
        if stems_of(individual.id, lexicon) in named:
            message = f'"{individual.text}" names both one thing and a class. For the class, say "every" or "some".'
            return Refusal("ambiguous", message, individual.span)
    return twin_items(list(individuals.values()), lexicon)


def _unlinked(premises: Sequence[Told], asked: Sequence[Told]) -> Refusal | None:
    for told in asked:
        claim = told.claim
        if not isinstance(claim, Quantified) or ANYTHING in (claim.subject, claim.predicate):
            continue
        reached = set(claim.subject.terms())
        links = [_linked_by(premise) for premise in premises]
        while joined := [link for link in links if link & reached]:
            links = [link for link in links if not link & reached]
            reached.update(*joined)
        if not reached & set(claim.predicate.terms()):
            one, other = (next(part.terms()).replace("_", " ") for part in (claim.subject, claim.predicate))
            message = f'No chain of statements links "{one}" with "{other}". If two wordings mean one thing, use one.'
            return Refusal("underdetermined", message, told.span)
    return None


def _linked_by(told: Told) -> set[str]:
    """An individual links the classes that it is in. The space keeps its id apart from theirs."""
    return {*terms_of(told.claim), *([f" {told.claim.individual}"] if isinstance(told.claim, Member) else [])}
