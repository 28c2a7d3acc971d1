"""Number puzzles: equations in words about one unknown number, two, or a run of consecutive ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind, Value
from wordstep.frames.syntax import Phrase
from wordstep.reader.discourse.amounts import percent_free
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import unsupported
from wordstep.reader.grammar.features import numeral_of

if TYPE_CHECKING:
    from wordstep.reader.discourse.teller import Teller

_NUMBER = Kind(dimension="number")
# Which of the unknowns a word names. "One" and "the other" have no order until an equation gives them one.
_PLACES = {
    **dict.fromkeys(("smaller", "lesser", "smallest", "least"), "smallest"),
    **dict.fromkeys(("larger", "greater", "bigger", "largest", "greatest", "biggest"), "largest"),
    **dict.fromkeys(("one", "first"), "first"),
    **dict.fromkeys(("other", "another", "second"), "second"),
    "third": "third",
    "middle": "middle",
}


def tell(teller: Teller, predication: Predication) -> list[Fact]:
    objects = predication.objects()
    if predication.verb.sense == "equation" and predication.subject is not None:
        teller.understood.add(predication.span)
        teller.spend("equation", predication.verb)
        sides = tuple(_expression(teller, predication, side) for side in (predication.subject, objects[0]))
        return [_fact(teller, predication, "equation", sides)]
    if not any(fact.formula == "equation" for fact in teller.told) or not predication.question or len(objects) != 1:
        return []
    asked = objects[0]
    if predication.verb.lemma != "be" or len(predication.parts) > 1 or not _names_an_unknown(asked):
        return []
    words = [word for word in asked.modifiers if word.norm != "original"]
    if len(words) > 1 or (words and words[0].norm not in _PLACES):
        raise unsupported(asked, "this question")
    teller.understood.add(predication.span)
    teller.spend("unknown", *words, numeral_of(asked.of))
    question = _fact(teller, predication, "unknown", ())
    question.value, question.role = Value("asked", asked.span), _PLACES[words[0].norm] if words else ""
    return [question]


def _names_an_unknown(phrase: Phrase) -> bool:
    if phrase.head is None or phrase.head.lemma == "one":
        return bool(phrase.modifiers) and not phrase.amount
    return phrase.head.norm in ("number", "integer") and phrase.of is None


def _fact(teller: Teller, predication: Predication, formula: str, operands: tuple[Fact, ...]) -> Fact:
    span = predication.span
    return Fact(
        _NUMBER,
        Value("vague", span),
        "equal",
        "equal",
        None,
        (),
        span,
        teller.sentence,
        formula=formula,
        operands=operands,
    )


def _expression(teller: Teller, predication: Predication, phrase: Phrase) -> Fact:
    head, number = phrase.head, phrase.amount.number if phrase.amount else None
    if head is None and number is not None:
        if number.percent:
            teller.spend("percent", number)
        constant = _fact(teller, predication, "constant", ())
        constant.value = Value("number", phrase.span, percent_free(teller, number))
        return constant
    assert head is not None
    teller.spend("arithmetic", head, *phrase.modifiers)
    if head.sense == "operation":
        return _fact(
            teller, predication, head.lemma, tuple(_expression(teller, predication, side) for side in phrase.conjuncts)
        )
    unknown = _fact(teller, predication, "unknowns" if head.lemma == "numbers" else "unknown", ())
    unknown.value = Value("vague", phrase.span, number)
    teller.spend("unknowns", number, numeral_of(phrase.of))
    if head.lemma == "numbers":
        unknown.cues = frozenset(word.norm for word in phrase.modifiers)
    elif phrase.modifiers:
        unknown.role = _PLACES[phrase.modifiers[0].norm]
    return unknown
