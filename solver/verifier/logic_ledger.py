"""Audits a logic graph against its text: every word is spent, and each claim has its sentence's terms and signs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import cast, get_args

from wordstep.frames.base import Span
from wordstep.frames.logic import Compared, Formula, LogicGraph, Member, Placed, Quantified, Question, Spend, Told
from wordstep.frames.terms import Slot, id_of_words
from wordstep.lexicon.closed import GUARDED_WORDS
from wordstep.lexicon.logic_words import FRAME_WORDS, HEDGES, JOINERS, MODALS, NEGATIONS, NEVER_IN_SLOT
from wordstep.lexicon.numbers import is_number_word, read_number, read_ordinal
from wordstep.lexicon.scales import graded, scale_table
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.errors import VerificationError

_OF_ALL = frozenset({"all", "every", "each", "everything", "everyone", "everybody", "if", "only"})
_OF_SOME = frozenset({"some", "certain", "one", "there", "no", "none", "nothing", "nobody", "something", "someone"})
_OF_EITHER = frozenset({"a", "an", "any", "anything", "anyone", "somebody"})
_PERSONS = frozenset({"everyone", "everybody", "anyone", "someone", "somebody", "nobody", "one"})


def audit(tokens: Sequence[Token], graph: LogicGraph, lexicon: Lexicon) -> None:
    _Audit(tokens, graph, lexicon).run()


def _inside(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _count_nots(formula: Formula) -> int:
    return (formula.op == "not") + sum(map(_count_nots, formula.parts))


class _Audit:
    def __init__(self, tokens: Sequence[Token], graph: LogicGraph, lexicon: Lexicon) -> None:
        self._graph = graph
        self._lexicon = lexicon
        self._words = [token for token in tokens if token.kind not in ("punct", "label", "option")]
        self._starts = [token.span[0] for token in self._words]
        self._letters = [token for token in tokens if token.kind == "option"]
        self._stops = [token.span[1] for token in tokens if token.last]
        self._spends = sorted(graph.ledger, key=lambda spend: spend.span)
        self._spend_starts = [spend.span[0] for spend in self._spends]

    def run(self) -> None:
        question = self._graph.question
        spent = {token.span for spend in self._spends for token in self._check_spend(spend)}
        for token in self._words:
            if token.span not in spent:
                raise VerificationError(f'Nothing accounts for "{token.text}".', token.span, unspent=True)
        used = {spend for told in (*self._graph.premises, *question.claims) for spend in self._within(told.span)}
        used.update(spend for spend in self._within(question.span) if self._asks(spend))
        scenes = {bisect_left(self._stops, spend.span[1]) for spend in self._spends if spend.use == "scene"}
        for spend in self._spends:
            if (
                spend.use != "function_word"
                and spend not in used
                and bisect_left(self._stops, spend.span[1]) not in scenes
            ):
                raise VerificationError("This sentence is no part of the proof's premises.", spend.span, unspent=True)
        for told in (*self._graph.premises, *question.claims):
            if not self._says(told):
                raise VerificationError("The claim is not what this sentence says.", told.span)
        if not self._question_agrees(question):
            raise VerificationError("The question is not what the text asks.", question.span)
        if not scenes and not all(scale.ties for scale in self._graph.scales):
            raise VerificationError("Nothing in the text rules out ties.", question.span)

    def _asks(self, spend: Spend) -> bool:
        return spend.use != "description" or not self._graph.question.claims

    def _tokens(self, span: Span) -> list[Token]:
        return self._words[bisect_left(self._starts, span[0]) : bisect_left(self._starts, span[1])]

    def _within(self, span: Span) -> list[Spend]:
        return self._spends[bisect_left(self._spend_starts, span[0]) : bisect_left(self._spend_starts, span[1])]

    def _ids(self, span: Span) -> list[str]:
        return [spend.name.partition(":")[2] for spend in self._within(span) if spend.use == "description"]

    def _cues(self, span: Span) -> list[str]:
        cues = [token.norm for spend in self._within(span) if spend.use == "cue" for token in self._tokens(spend.span)]
        return [part for cue in cues for part in cue.split("-")]

    def _check_spend(self, spend: Spend) -> list[Token]:
        tokens = self._tokens(spend.span)
        norms = [token.norm for token in tokens]
        if spend.use == "description":
            slot, _, term = spend.name.partition(":")
            hidden = {norm for norm in norms[slot in ("action", "ability") :] if norm in NEVER_IN_SLOT | GUARDED_WORDS}
            sound = bool(norms) and slot in get_args(Slot) and (len(norms) == 1 or not hidden)
            sound = sound and id_of_words(norms, cast(Slot, slot), self._lexicon) == term
        elif spend.use == "scene":
            counts = {read_number([norm]) for norm in norms if is_number_word(norm)} - {None}
            sound = not set(norms) & (NEGATIONS | HEDGES | MODALS) and counts <= {len(self._graph.names)}
        elif spend.use == "function_word":
            sound = len(norms) == 1 and norms[0] in JOINERS
        else:
            sound = spend.use == "cue" and len(norms) == 1 and (norms[0] in FRAME_WORDS or spend.name == "scale")
            sound = sound and (spend.name != "scale" or bool(self._graph.scales))
        if not sound:
            raise VerificationError("These words are not what the ledger takes them for.", spend.span, unspent=True)
        return tokens

    def _says(self, told: Told) -> bool:
        claim, ids, cues = told.claim, self._ids(told.span), self._cues(told.span)
        if told.lead is not None:
            if bisect_left(self._stops, told.lead[1]) != bisect_left(self._stops, told.span[1]):
                return False
            ids, cues = self._ids(told.lead) + ids, self._cues(told.lead) + cues
        letters = [token.norm.strip("().").upper() for token in self._letters if _inside(token.span, told.span)]
        if "".join(letters) != told.label:
            return False
        if (told.label and not cues) or (told.label and set(cues) <= {"the", "a", "an"} and isinstance(claim, Placed)):
            cues = self._cues((self._graph.question.span[0], self._letters[0].span[0]))
        nots = sum(cue in NEGATIONS for cue in cues)
        if isinstance(claim, Member):
            return ids == [claim.individual, *claim.predicate.terms()] and nots == (
                claim.negated + _count_nots(claim.predicate)
            )
        if isinstance(claim, Quantified):
            return self._quantifies(claim, ids, cues, nots)
        if isinstance(claim, Placed):
            return ids == [claim.item] and nots == claim.negated and self._places(claim.scale, claim, cues)
        return ids == [claim.left, claim.right] and self._compares(claim, cues, nots)

    def _quantifies(self, claim: Quantified, ids: list[str], cues: list[str], nots: int) -> bool:
        first, second = (claim.predicate, claim.subject) if "only" in cues else (claim.subject, claim.predicate)
        terms = [*first.terms(), *second.terms()]
        if terms != ids and not (_PERSONS.intersection(cues) and terms == ["person", *ids]):
            return False
        if nots != claim.negated + _count_nots(claim.subject) + _count_nots(claim.predicate):
            return False
        if _OF_ALL.intersection(cues):
            return claim.quantifier == "all"
        if _OF_SOME.intersection(cues):
            return claim.quantifier == "some"
        return claim.quantifier == "all" or bool(_OF_EITHER.intersection(cues))

    def _signs(self, scale: str, cues: Sequence[str]) -> list[int]:
        """For each word of the scale among the cues, the end that it points to."""
        dimension = scale_table().scales.get(scale.rpartition(":")[2])
        if dimension is None:
            return []
        lemmas = ["small" if cue.startswith("fit") else graded(cue, self._lexicon)[0] for cue in cues]
        return [sign for lemma in lemmas if (sign := dimension.sign("beat" if lemma == "beats" else lemma))]

    def _points_high(self, scale: str, cues: Sequence[str]) -> bool:
        signs = self._signs(scale, cues)
        bounded = any(word == "at" and bound in ("least", "most") for word, bound in pairwise(cues))
        lessened = bool({"less", "least", "fewer", "fewest"}.intersection(cues))
        return (not signs or signs[-1] > 0) != ("most" in cues if bounded else lessened)

    def _compares(self, claim: Compared, cues: list[str], nots: int) -> bool:
        if claim.relation == "=":
            return "as" in cues and nots == claim.negated
        if "as" not in cues and nots != claim.negated:
            return False
        return ((claim.relation == ">") != claim.negated) == (self._points_high(claim.scale, cues) != bool(nots % 2))

    def _places(self, scale: str, place: Placed | Question, cues: list[str]) -> bool:
        if {"middle", "center", "centre"}.intersection(cues):
            return 2 * place.rank - 1 == len(self._graph.names)
        ordinals = [2 if cue in ("next", "penultimate") else read_ordinal(cue) for cue in cues]
        if "penultimate" in cues:
            cues = [*cues, "last"]
        elif any(ordinals) and not self._signs(scale, cues) and not {"most", "least", "fewest"}.intersection(cues):
            cues = [*cues, "first"]
        return place.rank == next(filter(None, ordinals), 1) and (place.end == "high") == self._points_high(scale, cues)

    def _question_agrees(self, question: Question) -> bool:
        ids, cues = self._ids(question.span), self._cues(question.span)
        if question.claims:
            return question.kind == "options" or len(question.claims) == 1
        if list(question.items) != (list(dict.fromkeys(ids)) or [name.id for name in self._graph.names]):
            return False
        if question.kind == "which":
            return self._places(question.scale, question, cues)
        if "from" in cues:
            return (question.end == "high") == self._points_high(question.scale, cues[: cues.index("to")])
        dimension = scale_table().scales.get(question.scale.rpartition(":")[2])
        told = {graded(cue, self._lexicon)[0] for premise in self._graph.premises for cue in self._cues(premise.span)}
        turned = dimension is not None and bool(told & dimension.reversed) and not {"by", "of"}.intersection(cues)
        return (question.end == "high") == (turned != bool({"descending", "decreasing"}.intersection(cues)))
