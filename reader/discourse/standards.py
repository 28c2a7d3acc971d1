"""What a comparison compares with. The standard is the fact itself, with whatever "than" replaces."""

from __future__ import annotations

from dataclasses import replace as copy
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase
from wordstep.reader.discourse import amounts, telling, times
from wordstep.reader.discourse.actions import verb_and_action
from wordstep.reader.discourse.attributes import SCALES, as_clause, asked_value, is_attribute
from wordstep.reader.discourse.joining import predications_of
from wordstep.reader.discourse.kinds import is_elliptical
from wordstep.reader.discourse.predications import Predication, predication_of
from wordstep.reader.discourse.slots import Slots, unsupported
from wordstep.reader.discourse.sorting import slots_of
from wordstep.reader.discourse.substitution import substitute
from wordstep.reader.grammar.features import has_trait, is_definite

if TYPE_CHECKING:
    from wordstep.reader.discourse.teller import Teller


def compare(teller: Teller, predication: Predication, slots: Slots, phrase: Phrase, fact: Fact) -> bool:
    """Read "3 more than", "twice as many as" or "how many fewer". False when "more" only means "further"."""
    amount = phrase.amount
    assert amount is not None and amount.degree is not None
    degree = amount.degree
    teller.understood.add(degree.span)
    sign = {"more": 1, "less": -1, "as": 0}.get(degree.sense, 1)
    if phrase.scale is not None and degree.sense != "as" and phrase.scale.sense != "aspect":
        if phrase.scale.lemma not in SCALES:
            raise unsupported(phrase.scale, f'a comparison by "{phrase.scale.text}"')
        sign *= SCALES[phrase.scale.lemma][1]
    clauses = list(predication.standard)
    if slots.standard is not None:
        clauses = [Clause(slots.standard.span, "than", parts=(Part("object", phrase=slots.standard),))]
    number, factor = amount.number, amount.factor
    if factor is not None and (again := next((word for word in slots.spent if word.norm == "again"), None)):
        raise unsupported(again, '"as many again"')
    if not clauses and sign == 1 and factor is None and not _implies_standard(teller, amount, phrase, fact):
        return False
    if number is not None and (
        number.percent or (number.value < 1 and number.value > 0 and not has_trait(phrase, "unit"))
    ):
        number, factor = None, number  # "25% more": the difference is a share of the standard.
        assumption = "share_more"
    else:
        assumption = "times_more" if factor is not None and sign else ""
        if assumption and (sign < 0 or (factor is not None and factor.value <= 1)):
            raise unsupported(phrase, "this multiple, which may be meant in two ways,")
        sign = 0 if assumption else sign
    if clauses and factor is None and (nested := _nested_factor(clauses[0])):
        return _compare_with_multiple(teller, predication, slots, clauses, nested, number, sign, phrase, fact)
    factor = factor and amounts.percent_free(teller, factor)
    asked_times = amount.asked and any(word.norm == "times" for word in amount.cues)
    if amount.asked:
        fact.value, fact.formula = Value("asked", phrase.span, sign=sign or 1), "ratio" if asked_times else ""
    elif number is None and factor is None and degree.sense != "as":
        fact.value = Value("vague", phrase.span)
    else:
        fact.value = Value("compare", phrase.span, number, factor, sign, assumption=assumption)
    fact.base = standard(teller, predication, clauses, fact) if clauses else None
    if fact.base is None and not amount.asked:
        fact.base = _previous(teller, fact, phrase)
    return True


def _implies_standard(teller: Teller, amount: Amount, phrase: Phrase, fact: Fact) -> bool:
    last = next(
        (told for told in reversed(teller.told) if told.is_stated and told.kind.dimension == fact.kind.dimension), None
    )
    goes_on = (
        last is not None
        and not fact.is_state
        and last.subject == fact.subject
        and not (fact.tag("time") or amount.asked)
        and fact.kind.aspect == "distance"
    )
    if fact.action in ("rise", "fall") or (goes_on and fact.kind.dimension == "length"):
        return False  # "walked 3 miles, and then 2 miles farther"
    if (
        amount.asked
        and fact.mode in ("need", "able")
        and fact.kind.aspect != "speed"
        and any(f.mode == "actual" and f.verb == fact.verb for f in teller.told)
    ):
        return False  # "How much farther must she walk?"
    if phrase.scale is not None or (amount.number is not None and amount.number.percent):
        return True
    if amount.asked or amount.number is None:
        return False
    alike = [
        f for f in teller.told if f.is_stated and f.kind.head == fact.kind.head and f.verb == fact.verb and f.subject
    ]
    if fact.action == "cost" and len(alike) == 1 and fact.subject and not fact.cues & {"later", "now"}:
        return (
            "indefinite" in fact.subject.traits
            and bool(fact.tags)
            and alike[0].tags != fact.tags
            and alike[0].subject == fact.subject
        )
    if (
        not alike
        or fact.subject is None
        or any(f.subject and fact.subject.head in (f.subject.head, f.subject.owner) for f in alike)
        or fact.cues & {"later", "still"}
    ):
        return False
    if fact.action in ("give", "bring", "put") or "name" not in fact.subject.traits:
        return False
    if fact.is_state:
        return True
    raise refuse(
        "ambiguous", '"More" may mean "further" or "more than the other". Add "than", or say "another".', phrase.span
    )


def _previous(teller: Teller, fact: Fact, phrase: Phrase) -> Fact:
    alike = [
        f
        for f in teller.told
        if f.kind.dimension == fact.kind.dimension and (f.is_stated or f.base) and "aside" not in f.cues
    ]
    same = [f for f in alike if f.kind.head == fact.kind.head] or alike
    holders = {f.subject.head for f in same if f.subject and "name" in f.subject.traits} - {
        fact.subject.head if fact.subject else ""
    }
    if (
        not same
        or (len(same) > 1 and same[-1].sentence == same[-2].sentence)
        or (len(holders) > 1 and phrase.of is None)
    ):
        raise refuse(
            "unresolved_reference", 'The text does not say what this is compared with. Add "than" or "as".', phrase.span
        )
    changed = (
        fact.is_state and not same[-1].is_state and any(f.is_state and f.subject == same[-1].subject for f in same)
    )
    if changed or (
        same[-1].value.form == "compare" and same[-1].subject == fact.subject and same[-1].kind != fact.kind
    ):
        raise refuse(
            "unresolved_reference", 'The text does not say what this is compared with. Add "than" or "as".', phrase.span
        )
    if same[-1].per is not None and fact.per is None and "total" not in fact.cues:
        raise refuse(
            "unresolved_reference", 'The text does not say what this is compared with. Add "than" or "as".', phrase.span
        )
    return same[-1]


def _nested_factor(clause: Clause) -> Phrase | None:
    phrase = clause.parts[0].phrase if clause.verb is None and clause.parts[0].kind == "object" else None
    if phrase is None or phrase.amount is None:
        return None
    number = phrase.amount.number
    return (
        phrase
        if phrase.amount.factor or (number and phrase.head is None and (number.percent or number.value < 1))
        else None
    )


def _points_back(phrase: Phrase) -> bool:
    """ "that", "that amount"."""
    that = phrase.determiner is not None and phrase.determiner.norm in ("that", "this")
    return that and (phrase.head is None or is_attribute(phrase))


def _compare_with_multiple(
    teller: Teller,
    predication: Predication,
    slots: Slots,
    clauses: list[Clause],
    nested: Phrase,
    number: Number | None,
    sign: int,
    phrase: Phrase,
    fact: Fact,
) -> bool:
    """ "3 more than twice as many as Ravi"."""
    if number is None or len(clauses[0].parts) > 1:
        raise unsupported(nested, "this comparison")
    if is_elliptical(phrase) and not is_elliptical(nested) and not is_attribute(nested.of):
        fact.kind = teller.kinds.kind(nested) or fact.kind
    rest = clauses[1:]
    if rest and rest[0].link == "relative":
        nested, rest = replace(nested, relative=rest[0]), rest[1:]
    amounts.read_value(teller, copy(predication, standard=rest), copy(slots, standard=None), nested, fact)
    if fact.value.form not in ("compare", "share") or fact.value.factor is None or fact.value.sign:
        raise unsupported(nested, "this comparison")
    fact.value = replace(fact.value, form="compare", number=number, sign=sign)
    return True


def multiple_of(
    teller: Teller, predication: Predication, slots: Slots, factor: Number, phrase: Phrase, fact: Fact
) -> bool:
    """ "twice Noor's age", "half of what she ate", "three times the number of shells as Ravi"."""
    whole = phrase.of
    if whole is None:
        return False
    relative = phrase.relative or whole.relative
    if predication.standard:
        base = standard(teller, predication, predication.standard, fact)
    elif _points_back(whole):
        base = _previous(teller, fact, phrase)
    elif (
        relative is None
        and any(part.word is not None and part.word.sense == "left" for part in predication.parts)
        and not fact.is_state
    ) or (relative is not None and any(part.word is not None and part.word.sense == "left" for part in relative.parts)):
        return False
    elif is_attribute(whole) or relative is not None:
        base = described(teller, predication, replace(whole, relative=relative), fact)
    elif factor.value > 1 and not factor.percent:
        raise unsupported(phrase, "this multiple")
    else:
        return False
    if (
        not predication.standard
        and (is_elliptical(whole) or is_attribute(whole))
        and (base.kind.head or base.kind.dimension != "any")
    ):
        fact.kind = base.kind
    fact.value, fact.base = Value("compare", phrase.span, factor=factor), base
    fact.tags = tuple(tag for tag in fact.tags if tag.role not in ("of", "about"))
    return True


def described(teller: Teller, host: Predication, phrase: Phrase, like: Fact) -> Fact:
    """A noun phrase as the description of an amount: "Noor's age", "the shells that she found"."""
    bare = copy(host, standard=[], question=False, negation=None, mode="actual", parts=[], cues=[])
    teller.kinds.latest = like.whole or (
        like.kind if like.kind.head or like.kind.dimension != "any" else teller.kinds.latest
    )
    if is_attribute(phrase):
        clause = as_clause(bare, phrase, asked_value(phrase), [])
    elif phrase.relative is not None and phrase.relative.verb is not None:
        clause = predication_of(phrase.relative)
        things = (
            asked_value(phrase)
            if is_elliptical(phrase)
            else replace(phrase, amount=Amount(asked=True), determiner=None, relative=None)
        )
        if clause.subject is None:
            clause.subject = things
        else:
            clause.parts.append(Part("object", phrase=things))
    else:
        clause = None
    if clause is None:
        raise unsupported(phrase, "this description")
    return _description(teller, clause, like)


def _description(teller: Teller, clause: Predication, like: Fact) -> Fact:
    latest = teller.kinds.latest
    teller.describing = True
    facts = telling.tell(teller, clause)
    teller.kinds.latest, teller.describing = latest, False
    found = next((fact for fact in facts if fact.value.form == "asked"), None)
    if found is None or any(fact.is_stated for fact in facts):
        raise refuse(
            "unsupported", "I cannot tell what amount this compares with. Reword it more directly.", clause.span
        )
    found.span = like.span
    if found.kind.aspect == "age" and found.shift is None and not found.cues & {"now"} and "now" not in like.cues:
        found.shift = like.shift
    if (
        "partitive" in found.cues
        and found.whole is None
        and found.kind.dimension in (like.kind.dimension, "any")
        and like.kind.dimension != "any"
    ):
        found.kind = like.kind
    found.per = found.per or (like.per if "each_subject" not in like.cues else None)
    return found


def standard(teller: Teller, predication: Predication, clauses: list[Clause], fact: Fact) -> Fact:
    first = clauses[0]
    base = fact.but(
        value=Value("vague", first.span),
        base=None,
        partners=[],
        formula="",
        cues=fact.cues - {"extra", "total", "partitive", "later", "also"},
    )
    if first.verb is None:
        first = replace(first, verb=replace(predication.verb, lemma="do"))
    merged = predications_of((replace(first, link="main"), *clauses[1:]))
    if len(merged) != 1:
        raise unsupported(first.joiners[0] if first.joiners else predication.verb, "this comparison")
    clause = merged[0]
    if (
        clause.verb.lemma == "leave"
        and "theme" not in fact.cues
        and clause.subject is not None
        and not clause.objects()
    ):
        clause.parts.append(Part("adverb", replace(clause.verb, sense="left")))  # "than she has left"
        clause.verb, clause.tense = replace(clause.verb, lemma="have"), "present"
    teller.spend("standard", *clause.cues)
    objects = clause.objects()
    if clause.subject is None and len(clause.parts) == 1 and objects and _points_back(objects[0]):
        return _previous(teller, fact, objects[0])  # "10 more than that"
    if (
        clause.subject is None
        and objects
        and (objects[0].relative or is_attribute(objects[0]))
        and (
            objects[0].relative is None
            or is_elliptical(objects[0])
            or is_attribute(objects[0])
            or is_definite(objects[0])
        )
    ):
        parts = tuple(part for part in clause.parts if part.phrase is not objects[0])
        return described(teller, predication, replace(objects[0], parts=parts), fact)
    if (
        clause.subject is not None
        and clause.subject.head is not None
        and clause.subject.head.norm == "it"
        and clause.parts
        and clause.parts[0].kind == "adjective"
        and clause.parts[0].word
    ):
        other = teller.kinds.kind(Phrase(clause.span, scale=clause.parts[0].word))  # "longer than it is wide"
        return base.but(kind=other)
    if (
        clause.subject is None
        and len(objects) == 1
        and objects[0].head is not None
        and not objects[0].determiner
        and any(f.verb == objects[0].head.lemma != fact.verb for f in teller.told)
    ):
        return base.but(
            verb=objects[0].head.lemma, action=next(f.action for f in teller.told if f.verb == objects[0].head.lemma)
        )  # "sprint than jog"
    holding = clause.verb.lemma == "have" and any(
        (p.word and p.word.sense == "left")
        or (p.kind == "preposition" and any(f.verb == "have" and f.is_stated for f in teller.told))
        for p in clause.parts
    )
    stands_in = clause.verb.lemma in ("be", "have") and not clause.passive and not fact.is_state and not holding
    phrasal = " " in fact.verb and verb_and_action(clause, teller.lexicon)[0].partition(" ")[2] not in (
        "",
        fact.verb.partition(" ")[2],
    )
    if (
        (clause.verb.lemma not in ("do", predication.verb.lemma, fact.verb) or (phrasal and clause.verb.lemma != "do"))
        and not stands_in
        and clause.verb.sense != "modal"
        and clause.verb.lemma not in ("can", "will", "would", "could")
    ):
        if clause.subject is None and fact.subject is not None:
            clause.subject = predication.subject
            clause.parts.append(Part("object", phrase=asked_value(Phrase(clause.span))))
        elif clause.subject is None:
            clause.subject = asked_value(Phrase(clause.span))
        elif not objects:
            clause.parts.append(Part("object", phrase=asked_value(Phrase(clause.span))))
        else:
            clause.parts = [
                replace(p, phrase=replace(p.phrase, amount=Amount(asked=True)))
                if p.kind == "object" and p.phrase is objects[-1]
                else p
                for p in clause.parts
            ]
        teller.kinds.latest = fact.kind
        return _description(teller, clause, fact)
    if clause.negation is not None:
        base.negated = True
    slots = slots_of(clause)
    if fact.kind.aspect == "age":
        own = times.take_shift(teller, slots, fact)
        elsewhen = clause.verb.span != predication.verb.span and clause.tense == "present" and fact.tense != "present"
        base.shift = own or (None if "now" in slots.cues or elsewhen else fact.shift)
    if (
        not fact.is_state
        and fact.value.form == "compare"
        and slots.cues == {"earlier"}
        and not slots.slots
        and fact.tags
    ):
        teller.spend("standard", *slots.spent)
        return _previous(teller, fact, Phrase(clause.span))  # "scored 8 fewer than before"
    substitute(teller, slots, base, fact)
    return base
