"""The graphs of a problem about comparisons and places."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Literal

from msgspec.structs import replace

from wordstep.frames.logic import Compared, LogicGraph, Name, OrderClaim, Placed, Question, Told
from wordstep.frames.refusal import Refusal, refuse
from wordstep.lexicon.scales import graded, scale_table
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic import statements as said
from wordstep.reader.logic.dimensions import Dimensions
from wordstep.reader.logic.doubts import twin_items
from wordstep.reader.logic.drafts import Draft, Problem, label_of
from wordstep.reader.logic.roster import read_scene
from wordstep.reader.logic.wordings import MIDDLE, Degree, Rank, Wording

End = Literal["low", "high"]
_ANY_NOUN = frozenset({"one", "thing", "item", "object"})
_DIRECTIONS = {"ascending": 1, "increasing": 1, "descending": -1, "decreasing": -1}


def order_graphs(problem: Problem, lexicon: Lexicon) -> Iterator[LogicGraph]:
    return _OrderReading(problem, lexicon).graphs()


def _wordings(draft: Draft | None, lexicon: Lexicon) -> list[Wording]:
    if draft is not None and isinstance(draft.statement, said.Sort):
        nouns, found = scale_table().nouns, []
        for word in draft.statement.direction:
            if word.norm not in (*_DIRECTIONS, "from", "to", "the", "in", "by", "of", "order", "most", "least"):
                before = draft.statement.direction[max(draft.statement.direction.index(word) - 1, 0)].norm
                lemma = nouns.get(word.norm) or graded(word.norm, lexicon)[0]
                found.append(Wording("", lemma, -1 if before == "least" else 1, word.span))
        return found
    if draft is None or not isinstance(draft.meaning, Degree | Rank):
        return []
    return [] if isinstance(draft.meaning, Rank) and draft.meaning.rank == MIDDLE else [draft.meaning.wording]


class _OrderReading:
    def __init__(self, problem: Problem, lexicon: Lexicon) -> None:
        self._problem = problem
        self._lexicon = lexicon
        asking = [draft for draft in (problem.question, *problem.asked) if draft]
        self._scene = read_scene(problem.scenes, [*problem.premises, *asking], lexicon)
        told = [wording for draft in problem.premises for wording in _wordings(draft, lexicon)]
        asked = [wording for draft in asking for wording in _wordings(draft, lexicon)]
        self._dimensions = Dimensions(told, asked, lexicon)
        self._assumptions = {"fits_inside"} if any(wording.fits for wording in (*told, *asked)) else set()
        if self._dimensions.borrowed:
            self._assumptions.add("same_scale")

    def graphs(self) -> Iterator[LogicGraph]:
        """One for each way to read "as tall as", and for each scale that an unspecific question may mean."""
        problem = self._problem
        drafts = [*problem.premises, *problem.asked]
        unsure = [draft for draft in drafts if isinstance(draft.meaning, Degree) and draft.meaning.may_be_tie]
        for choice in product((False, True), repeat=len(unsure)):
            ties = [draft for draft, tie in zip(unsure, choice, strict=True) if tie]
            premises = tuple(Told(self._claim(d, d in ties), d.span, lead=d.piece.lead) for d in problem.premises)
            asked = tuple(Told(self._claim(d, d in ties), d.span, label_of(d)) for d in problem.asked)
            for question in self._questions(asked):
                if ties:
                    message = 'This may mean "exactly as" or "at least as", and the answer turns on it. Say which.'
                    rival = Refusal("ambiguous", message, ties[0].span)
                else:
                    message = "The text compares things on several scales. Say which one the question is about."
                    rival = Refusal("ambiguous", message, question.span)
                yield self._graph(premises, question, rival)

    def _graph(self, premises: tuple[Told, ...], question: Question, rival: Refusal) -> LogicGraph:
        asked = [told.claim for told in question.claims if isinstance(told.claim, Compared | Placed)]
        self._check_places(premises)
        among_all = question.kind == "which" and len(question.items) == len(self._scene.items)
        if not self._scene.closed and (among_all or any(isinstance(claim, Placed) for claim in asked)):
            self._assumptions.add("named_are_all")
        scales = tuple(
            self._dimensions.describe(scale, self._may_tie(scale, premises)) for scale in self._dimensions.all_scales()
        )
        meant = [question.scale] if question.scale else [claim.scale for claim in asked]
        return LogicGraph(
            premises,
            question,
            names=tuple(Name(mention.id, mention.text, mention.plural) for mention in self._scene.items.values()),
            scales=scales,
            if_open=next(filter(None, map(self._dimensions.rival, meant)), None)
            or twin_items(list(self._scene.items.values()), self._lexicon),
            if_rival=rival,
            assumptions=tuple(sorted(self._assumptions)),
        )

    def _may_tie(self, scale: str, premises: tuple[Told, ...]) -> bool:
        if self._scene.fixed_order or (self._scene.closed and scale == "horizontal"):
            return False
        claims = [told.claim for told in premises if isinstance(told.claim, Compared) and told.claim.scale == scale]
        if not (self._scene.closed and self._problem.has_options) or any(c.relation == "=" for c in claims):
            return True
        # With strict clues alone, what must hold is the same with ties and without, so nothing is assumed.
        if any(told.claim.negated for told in premises):
            self._assumptions.add("own_places")
            return False
        return True

    def _check_places(self, premises: tuple[Told, ...]) -> None:
        """Unless the things are counted, a second place shows that there is a first, who may be a stranger."""
        places = [(told.claim, told.span) for told in premises if isinstance(told.claim, Placed)]
        filled = {(claim.scale, claim.end, claim.rank) for claim, _ in places if not claim.negated}
        for claim, span in places:
            gap = any((claim.scale, claim.end, rank) not in filled for rank in range(1, claim.rank))
            if not self._scene.closed and (gap or claim.negated):
                message = 'A place needs to know how many things there are. Start with "There are three ...: A, B, C."'
                raise refuse("underdetermined", message, span)

    def _claim(self, draft: Draft, tie: bool) -> OrderClaim:
        meaning, question = draft.meaning, self._problem.question
        if meaning is None:  # An option that only names a thing answers the question before it.
            if question is None or not isinstance(question.meaning, Rank):
                raise refuse("unsupported", "This option names a thing, but no question asks for one.", draft.span)
            meaning = question.meaning
        elif isinstance(draft.statement, said.Option) and question and isinstance(question.statement, said.Which):
            raise refuse("unsupported", "The question asks for a thing, but this option is a sentence.", draft.span)
        if isinstance(meaning, Rank):
            scale, rank, end = self._place(meaning)
            return Placed(scale, draft.items[0], rank, end, meaning.negated)
        assert isinstance(meaning, Degree)
        scale, sign = self._dimensions.pointer(meaning.wording)
        left, right = draft.items
        if tie or meaning.relation == "=":
            return Compared(scale, left, "=", right, meaning.negated and not tie)
        return Compared(scale, left, ">" if (meaning.relation == ">") == (sign > 0) else "<", right, meaning.negated)

    def _place(self, place: Rank) -> tuple[str, int, End]:
        count, span = len(self._scene.items), place.wording.span
        if place.rank == MIDDLE:
            scales = self._dimensions.all_scales()
            if len(scales) != 1 or count % 2 == 0 or not self._scene.closed:
                raise refuse("ambiguous", "I cannot tell which place is the middle. Count it from one end.", span)
            return scales[0], (count + 1) // 2, "low"
        if place.rank > count:
            raise refuse("impossible", f"There is no such place: the text names only {count} things.", span)
        scale, sign = self._dimensions.pointer(place.wording)
        return scale, place.rank, "high" if sign > 0 else "low"

    def _questions(self, asked: tuple[Told, ...]) -> Iterator[Question]:
        problem, span = self._problem, self._problem.span
        draft, everything = problem.question, tuple(self._scene.items)
        if draft is not None and isinstance(draft.statement, said.Which):
            self._check_noun(draft.statement)
        if problem.has_options or draft is None:
            yield Question("options", span, asked)
        elif asked:
            yield Question("follows" if isinstance(draft.statement, said.Conclusion) else "whether", span, asked)
        elif isinstance(draft.meaning, Rank | Degree) and draft.meaning.negated:
            raise refuse("unsupported", 'Ask which one it is, without "not".', span)
        elif isinstance(draft.meaning, Rank):
            scale, rank, end = self._place(draft.meaning)
            yield Question("which", span, scale=scale, items=everything, end=end, rank=rank)
        elif isinstance(draft.meaning, Degree):
            scale, sign = self._dimensions.pointer(draft.meaning.wording)
            items = tuple(dict.fromkeys(draft.items))
            yield Question("which", span, scale=scale, items=items, end="high" if sign > 0 else "low")
        elif isinstance(draft.statement, said.Sort):
            yield from self._sorts(draft, Question("sort", span, items=everything))
        else:
            for scale in self._dimensions.told_scales():
                end = self._dimensions.lesser_end(scale, span)
                yield Question("compare", span, scale=scale, items=tuple(draft.items), end=end)

    def _sorts(self, draft: Draft, question: Question) -> Iterator[Question]:
        assert isinstance(draft.statement, said.Sort)
        directions = [_DIRECTIONS[word.norm] for word in draft.statement.direction if word.norm in _DIRECTIONS]
        pointers = [self._dimensions.pointer(wording) for wording in _wordings(draft, self._lexicon)]
        if len(pointers) == 2 and not directions and pointers[0] == (pointers[1].scale, -pointers[1].sign):
            yield replace(question, scale=pointers[0].scale, end="high" if pointers[0].sign > 0 else "low")
        elif len(directions) != 1 or len(pointers) > 1:
            message = 'Say which way to sort: "ascending", "descending", or from one end of a scale to the other.'
            raise refuse("ambiguous", message, question.span)
        else:
            for scale in [pointer.scale for pointer in pointers] or self._dimensions.told_scales():
                lesser = "low" if pointers else self._dimensions.lesser_end(scale, question.span)
                yield replace(question, scale=scale, end="low" if (lesser == "low") == (directions[0] > 0) else "high")

    def _check_noun(self, which: said.Which) -> None:
        """In "which girl", the noun may leave some of the things out."""
        if which.noun is None or which.items:
            return
        noun = self._lexicon.singular(which.noun.norm)
        if noun not in _ANY_NOUN | self._scene.nouns and not all(item.endswith(noun) for item in self._scene.items):
            message = f'I cannot tell which things "{which.noun.text}" covers. Ask "which" or "who" alone.'
            raise refuse("unresolved_reference", message, which.noun.span)
