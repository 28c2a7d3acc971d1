"""Clauses about a function of other amounts: a difference, a mean, a ratio, a fraction of a whole."""

from __future__ import annotations

from dataclasses import replace as copy

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Value
from wordstep.frames.syntax import Amount, Part, Phrase
from wordstep.reader.discourse import puzzles, standards, telling
from wordstep.reader.discourse.attributes import NUMBER_NOUNS, commanded, is_attribute
from wordstep.reader.discourse.kinds import is_elliptical
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import unsupported
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import is_asked

_SHARES = {
    "fraction": "fraction",
    "part": "fraction",
    "portion": "fraction",
    "percent": "percent",
    "percentage": "percent",
}


_BY_A_MARGIN = {
    "win",
    "beat",
    "outscore",
    "lead",
    "lose",
    "miss",
    "exceed",
    "break",
    "improve",
    "lower",
    "raise",
    "go",
    "be",
}


def tell(teller: Teller, predication: Predication) -> list[Fact]:
    """No facts when the clause is of no such form."""
    predication = commanded(predication)
    subject, objects = predication.subject, predication.objects()
    if facts := puzzles.tell(teller, predication):
        return facts
    margin = next(
        (
            part.phrase
            for part in predication.parts
            if part.word and part.word.norm == "by" and part.phrase and is_asked(part.phrase)
        ),
        None,
    )
    if any(part.kind == "particle" and part.word and part.word.norm == "by" for part in predication.parts):
        margin = next((part.phrase for part in predication.parts if part.kind == "asked"), None)
    told = [fact for fact in teller.told if fact.is_stated] if margin is not None else []
    plain = len(told) > 1 and not any(
        fact.action in ("rise", "fall") or fact.base or "extra" in fact.cues for fact in told
    )
    if margin is not None and plain and predication.verb.lemma in _BY_A_MARGIN and (kind := teller.kinds.kind(margin)):
        teller.understood.add(predication.span)  # "By how many points did they win?"
        return [_asking(teller, predication, kind, "distance")]
    for phrase in filter(None, (subject, *objects)):
        if phrase.determiner and phrase.determiner.norm == "what" and phrase.head and phrase.head.lemma in _SHARES:
            return _share_asked(teller, predication, phrase)
    if subject is None or subject.head is None or predication.verb.lemma != "be" or len(objects) != 1:
        return []
    named = objects[0]
    if (
        subject.head.lemma == "ratio"
        and subject.conjuncts
        and named.amount
        and named.amount.number
        and named.amount.factor
    ):
        return _ratio(teller, predication, subject, named.amount)
    if subject.head.norm != "what" or named.head is None:
        return []
    if named.head.lemma == "difference":
        return _difference(teller, predication, named)
    if named.head.lemma in ("mean", "average") and not named.modifiers:
        teller.understood.add(named.head.span)
        return [_asking(teller, predication, teller.kinds.latest or Kind(dimension="number"), "mean")]
    return []


def _asking(teller: Teller, predication: Predication, kind: Kind, formula: str) -> Fact:
    fact = Fact(kind, Value("asked", predication.span), "be", "have", None, (), predication.span, teller.sentence)
    fact.formula = formula
    return fact


def _ratio(teller: Teller, predication: Predication, ratio: Phrase, amount: Amount) -> list[Fact]:
    assert ratio.head is not None
    teller.understood.add(ratio.head.span)
    teller.spend("ratio", *amount.cues)
    fact = _asking(teller, predication, Kind(dimension="number"), "proportion")
    fact.value = Value("number", predication.span, amount.number, amount.factor)
    fact.action = fact.verb = "ratio"
    first, second = ratio.conjuncts
    second = replace(second, parts=()) if not first.parts else second
    fact.operands = (_term(teller, predication, first, fact), _term(teller, predication, second, fact))
    return [fact]


def _term(teller: Teller, predication: Predication, phrase: Phrase, beside: Fact) -> Fact:
    """One side of a ratio or a difference. With no verb of its own, its verb is left empty for the story to fill."""
    if is_attribute(phrase) or phrase.relative is not None:
        return standards.described(teller, predication, phrase, beside.but(kind=teller.kinds.latest or beside.kind))
    if phrase.owner is not None or phrase.parts:
        number = Phrase(
            phrase.span, replace(predication.verb, lemma="number"), of=replace(phrase, parts=()), parts=phrase.parts
        )
        return standards.described(teller, predication, number, beside.but(kind=teller.kinds.latest or beside.kind))
    kind = teller.kinds.kind(phrase)
    if kind is None or phrase.amount is not None or (phrase.head and "name" in phrase.head.traits):
        raise unsupported(phrase, "this description")
    return Fact(kind, Value("vague", phrase.span), "", "", None, (), predication.span, teller.sentence)


def _difference(teller: Teller, predication: Predication, named: Phrase) -> list[Fact]:
    assert named.head is not None
    parts = [part for part in predication.parts if part.phrase is not named]
    pair = named.of
    if pair is None and parts and parts[0].word is not None and parts[0].word.norm == "between":
        pair, parts = parts[0].phrase, parts[1:]
    if (
        pair is None
        and len(parts) == 1
        and (measure := parts[0].phrase) is not None
        and is_attribute(measure)
        and not measure.of
        and not measure.modifiers
    ):
        teller.understood.add(named.head.span)  # "the difference in their heights"
        return [_asking(teller, predication, Kind(dimension="any"), "distance")]
    if pair is None or any(part.kind != "preposition" for part in parts):
        raise unsupported(named, "this difference")
    if pair.head is not None and pair.head.lemma in NUMBER_NOUNS and pair.of is not None and pair.of.conjuncts:
        pair = pair.of
    sides = list(pair.conjuncts)
    if not sides and len(parts) == 1 and parts[0].phrase is not None and parts[0].phrase.conjuncts:
        sides = [replace(pair, parts=(replace(parts[0], phrase=place),)) for place in parts[0].phrase.conjuncts]
    elif not sides and len(parts) == 2:
        sides = [replace(pair, parts=(part,)) for part in parts]
    elif parts:
        sides = []
    if len(sides) != 2:
        raise unsupported(named, "this difference")
    teller.understood.add(named.head.span)
    fact = _asking(teller, predication, Kind(dimension="any"), "distance")
    fact.operands = tuple(_term(teller, predication, side, fact) for side in sides)
    return [fact]


def _share_asked(teller: Teller, predication: Predication, phrase: Phrase) -> list[Fact]:
    """ "What fraction of the pupils walk?" asks how many walk, over how many there are."""
    assert phrase.head is not None
    teller.spend("share", phrase.head)
    teller.understood.add(phrase.head.span)
    counted = Phrase(phrase.span, amount=Amount(asked=True), of=phrase.of, parts=phrase.parts)
    if phrase.of is not None and phrase.of.determiner is not None and phrase.of.determiner.sense == "indefinite":
        counted = replace(phrase.of, span=phrase.span, amount=Amount(asked=True), determiner=None)  # "of a mile"
    parts = [Part(part.kind, part.word, counted) if part.phrase is phrase else part for part in predication.parts]
    facts = telling.tell(
        teller,
        copy(predication, subject=counted if predication.subject is phrase else predication.subject, parts=parts),
    )
    for fact in facts:
        if fact.value.form == "asked" and counted.head is None:
            whole = (
                teller.kinds.kind(phrase.of) if phrase.of and not is_elliptical(phrase.of) else fact.whole or fact.kind
            )
            fact.formula = _SHARES[phrase.head.lemma]
            fact.operands = (
                Fact(whole or fact.kind, Value("vague", phrase.span), "", "pool", None, (), fact.span, fact.sentence),
            )
    return facts
