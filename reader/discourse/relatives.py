"""Relative clauses: one with an amount is a predication about its noun, and one without narrows the noun."""

from __future__ import annotations

from msgspec.structs import replace as changed

from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.discourse.dependents import has_a_denominator
from wordstep.reader.discourse.predications import (
    Predication,
    absorb,
    has_amount,
    holds_a_comparison,
    own_clause,
    predication_of,
)
from wordstep.reader.grammar.features import has_trait, is_definite, is_quantified, number_of, numeral_of

DESCRIBING = {"contain", "hold", "weigh", "cost", "measure", "have", "carry"}


_THAT = Word((0, 0), "the", "the", "the", "definite")


def take_relative(found: list[Predication], clause: Clause) -> None:
    host = found[-1]
    places = [n for n, part in enumerate(host.parts) if part.phrase and part.span[0] > host.verb.span[0]]
    antecedent: Phrase | None
    if host.standard and host.standard[-1].parts and host.standard[-1].parts[-1].phrase:
        antecedent = host.standard[-1].parts[-1].phrase
    elif (
        "clause_takers" in host.verb.traits
        and clause.subject
        and not any(is_quantified(p) for p in host.objects())
        and (
            not places or has_trait(host.parts[places[-1]].phrase, "person", "name", "pronoun")  # type: ignore[arg-type]
        )
    ):
        reported = predication_of(clause)
        reported.link = host.link
        if host.negation or host.verb.lemma in (
            "think",
            "believe",
            "estimate",
            "expect",
            "hope",
            "guess",
            "wish",
            "feel",
        ):
            reported.mode = "maybe"
        found.append(reported)
        return
    elif not places:
        found.append(own_clause(found, clause))
        return
    else:
        counted = (
            [n for n in places if numeral_of(host.parts[n].phrase)]
            if clause.verb and clause.verb.lemma == "be" and holds_a_comparison(predication_of(clause))
            else []
        )
        antecedent = host.parts[(counted or places)[-1]].phrase
    assert antecedent is not None
    if (
        clause.passive
        and not has_amount(clause)
        and not clause.auxiliaries
        and is_quantified(antecedent)
        and has_a_denominator(clause)
    ):
        host.parts += clause.parts  # "with 8 cars parked in each"
        absorb(host, predication_of(clause))
        return
    if not has_amount(clause):
        # It restricts the nearest object: "the number of pages in the book that she read".
        place = (
            next((n for n in reversed(places) if host.parts[n].kind == "object"), places[-1])
            if host.question
            else places[-1]
        )
        phrase = host.parts[place].phrase
        assert phrase is not None
        if phrase.relative is None:
            host.parts[place] = changed(host.parts[place], phrase=changed(phrase, relative=clause))
            absorb(host, predication_of(clause))
            return
    own = predication_of(clause)
    if own.subject is None:
        own.subject = _referring_back(host, antecedent, own)
        own.shares_subject = own.subject is host.subject
    elif not own.objects() and not (clause.joiners and clause.joiners[0].sense != "relative"):
        own.parts.append(Part("object", phrase=_referring_back(host, antecedent, own)))
    found.append(own)


def _referring_back(host: Predication, antecedent: Phrase, own: Predication) -> Phrase | None:
    compares = (
        own.verb.lemma == "be"
        and holds_a_comparison(own)
        and antecedent.amount is not None
        and antecedent.amount.number is not None
    )
    if compares and (not has_trait(antecedent, "unit") or host.verb.lemma != "be"):
        return Phrase(
            antecedent.span, determiner=changed(_THAT, norm="that", span=antecedent.span)
        )  # "76 points, which is 18 more than"
    if has_trait(antecedent, "unit") and antecedent.of is None and own.verb.lemma == "be":
        return host.subject  # "is 6 feet tall, which is 2 feet more than ..."
    while antecedent.conjuncts:
        antecedent = antecedent.conjuncts[-1]
    if antecedent.of is not None and (antecedent.head is None or has_trait(antecedent, "unit")):
        antecedent = antecedent.of
    if has_trait(antecedent, "name", "pronoun"):
        return antecedent
    opening = changed(
        _THAT,
        span=antecedent.span,
        sense="each" if _is_said_of_each(antecedent, own, host.verb.lemma in ("spend", "pay")) else "definite",
    )
    return changed(antecedent, amount=None, size=None, determiner=opening)


def _is_said_of_each(things: Phrase, own: Predication, host_pays: bool) -> bool:
    """ "tables that seat 6" and "pieces that are 5 feet long" tell the size of one."""
    sizes = [phrase for phrase in own.objects() if numeral_of(phrase) and not (phrase.amount and phrase.amount.degree)]
    marked = any(
        (part.word and part.word.sense in ("each", "total", "per"))
        or (part.phrase and part.phrase.determiner and part.phrase.determiner.sense == "each")
        for part in own.parts
    )
    if (
        number_of(things) != "plural"
        or len(sizes) != 1
        or marked
        or is_definite(things)
        or any(part.kind == "degree" for part in own.parts)
    ):
        return False
    return (
        own.verb.lemma in ("seat", "hold")
        or (own.verb.lemma == "be" and has_trait(sizes[0], "length"))
        or (things.amount is None and own.verb.lemma in ("cost", "weigh") and host_pays)
    )
