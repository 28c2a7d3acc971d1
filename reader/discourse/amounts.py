"""What a phrase says of its fact's amount: a number, a share of something, a comparison, or nothing definite."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Tag, Value
from wordstep.frames.syntax import Amount, Number, Phrase
from wordstep.reader.discourse import standards
from wordstep.reader.discourse.kinds import is_elliptical, union
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.grammar.features import has_trait, is_definite, names_the_others, number_of

if TYPE_CHECKING:
    from wordstep.reader.discourse.teller import Teller


_SUMS_OF_MONEY = {
    "bill",
    "coin",
    "note",
    "piece",
    "card",
    "check",
    "cheque",
    "coupon",
    "voucher",
    "tip",
    "fee",
    "fine",
    "prize",
    "allowance",
    "discount",
    "budget",
    "donation",
    "bonus",
    "loan",
    "debt",
    "deposit",
    "payment",
    "refund",
    "reward",
    "profit",
    "raise",
}


def read_value(teller: Teller, predication: Predication, slots: Slots, phrase: Phrase, fact: Fact) -> None:
    amount = phrase.amount
    if is_elliptical(phrase) or (phrase.head is None and phrase.of is not None):
        fact.cues |= {"partitive"}
    if phrase.head is None and phrase.of is not None:
        _take_owner(teller, phrase.of, fact)
        if (
            amount is not None
            and amount.degree is None
            and not amount.asked
            and (is_definite(phrase.of) or has_trait(phrase.of, "pronoun"))
        ):
            fact.cues |= {"drawn"}
    if (
        phrase.of is not None
        and phrase.of.head is None
        and phrase.of.determiner is not None
        and phrase.of.determiner.norm in ("that", "this")
    ):
        fact.cues |= {"drawn"}  # "$10 of that"
    if amount is None:
        _without_amount(teller, phrase, fact)
        return
    if (
        amount.asked
        and amount.degree is None
        and predication.standard
        and not any(part.kind == "degree" for part in predication.parts)
    ):
        amount = replace(
            amount, degree=replace(predication.standard[0].joiners[0], sense="more")
        )  # Only "than" says so.
        phrase = replace(phrase, amount=amount)
    teller.spend("amount", amount.degree, amount.quantifier, amount.hedge, *amount.cues)
    for number in (amount.number, amount.factor):
        if number is not None and number.percent:
            teller.spend("percent", replace(number, span=(percent_free(teller, number).span[1], number.span[1])))
    if (
        amount.degree is not None
        and amount.number is not None
        and amount.number.span == amount.degree.span
        and phrase.head is None
        and fact.kind.unit
    ):
        raise unsupported(phrase, '"another" with no noun')
    if amount.number and amount.factor and amount.degree is None:
        raise unsupported(phrase, "this ratio")
    if amount.hedge is not None:
        if amount.asked:
            raise unsupported(amount.hedge, "a question that asks for an estimate")
        teller.spend("bound", amount.number, amount.factor)
        fact.value = Value("vague", phrase.span)
    elif (
        amount.degree is not None
        and amount.degree.sense != "extra"
        and standards.compare(teller, predication, slots, phrase, fact)
    ):
        pass
    elif amount.asked:
        fact.value = Value("asked", phrase.span)
        fact.cues |= {"extra"} if amount.degree else set()
        if phrase.head is None and phrase.of is not None and phrase.of.amount and phrase.of.amount.number:
            teller.inner.append(definite_count(teller, phrase.of, fact))
    elif amount.quantifier is not None:
        _quantified(teller, amount, phrase, fact)
    elif amount.factor is not None or (amount.number is not None and _is_share(amount.number, phrase)):
        _share(teller, predication, slots, amount, phrase, fact)
    elif amount.number is not None:
        fact.value = Value("number", phrase.span, amount.number)
        fact.cues |= {"extra"} if amount.degree else set()
        fact.cues |= {"definite"} if is_definite(phrase) else set()
        if phrase.head is None and phrase.of is not None and phrase.of.amount and phrase.of.amount.number:
            teller.inner.append(definite_count(teller, phrase.of, fact))
    else:
        fact.value = Value("vague", phrase.span)
        fact.cues |= {"extra"}


def percent_free(teller: Teller, number: Number) -> Number:
    """The number without its sign or word "percent", which is a cue."""
    words = teller.text[number.span[0] : number.span[1]]
    bare = (
        words.removesuffix("%")
        if words.endswith("%")
        else words[: -len("percent")]
        if words.lower().endswith("percent")
        else words[:-1]
    )
    return replace(number, span=(number.span[0], number.span[0] + len(bare.rstrip()))) if number.percent else number


def _is_share(number: Number, phrase: Phrase) -> bool:
    if number.percent:
        return True
    return (
        number.value < 1
        and number.value > 0
        and phrase.head is None
        and (phrase.of is None or not has_trait(phrase.of, "unit") or is_definite(phrase.of))
    )


def _take_owner(teller: Teller, whole: Phrase, fact: Fact) -> None:
    """ "13 of Mike's cards" come from Mike."""
    owner = None
    if whole.owner is not None:
        owner = teller.referents.party(whole.owner)
    elif whole.determiner is not None and whole.determiner.sense == "possessive":
        owner = teller.referents.possessor(whole.determiner, fact.subject)
    if owner is not None and (fact.subject is None or fact.subject.head != owner.head):
        fact.tags += (Tag("of", owner, ""),)


def _without_amount(teller: Teller, phrase: Phrase, fact: Fact) -> None:
    head, determiner = phrase.head, phrase.determiner
    if names_the_others(phrase):
        phrase = replace(phrase, modifiers=tuple(word for word in phrase.modifiers if word.norm != "other"))
        fact.kind = teller.kinds.kind(phrase) or fact.kind
        fact.value, fact.base = Value("rest", phrase.span), pool_of(teller, phrase, fact)
    elif (head is not None and (head.lemma in ("rest", "remainder") or head.norm == "others")) or (
        is_definite(phrase)
        and "left" in fact.cues
        and not fact.is_state
        and any(w.norm == "remaining" for w in phrase.modifiers)
    ):
        fact.value, fact.base = Value("rest", phrase.span), pool_of(teller, phrase.of or phrase, fact)
        fact.cues -= {"left"} if not fact.is_state else set()
    elif head is not None and head.sense == "nothing":
        teller.spend("zero", head)
        fact.value, fact.negated = Value("vague", phrase.span), True
    elif (
        determiner is not None
        and determiner.sense == "indefinite"
        and not any(word.norm in ("equal", "same", "certain") for word in phrase.modifiers)
    ):
        one = Number(Fraction(1), determiner.span)
        fact.value, fact.cues = Value("number", phrase.span, one), fact.cues | {"single"}
    else:
        fact.value = Value("vague", phrase.span)
        fact.cues |= {"mention"} | ({"definite"} if is_definite(phrase) or has_trait(phrase, "pronoun") else set())
        fact.cues |= {"one"} if number_of(phrase) == "singular" and not has_trait(phrase, "mass") else set()
        if is_definite(phrase):
            _take_owner(teller, phrase, fact)


def all_of_them(fact: Fact) -> None:
    """ "sorted the pictures into 9 albums" means all that there are."""
    if "one" not in fact.cues and fact.per is None:
        fact.value, fact.cues = Value("share", fact.value.span), fact.cues - {"mention"} | {"partitive"}
        fact.base = Fact(fact.kind, fact.value, "", "pool", None, (), fact.span, fact.sentence)


def _quantified(teller: Teller, amount: Amount, phrase: Phrase, fact: Fact) -> None:
    quantifier = amount.quantifier
    assert quantifier is not None
    if quantifier.sense == "zero":
        if amount.degree or (quantifier.norm == "neither" and teller.referents.asking):
            raise unsupported(phrase, f'this use of "{quantifier.norm}"')
        fact.value = (
            Value("number", phrase.span, Number(Fraction(0), quantifier.span))
            if quantifier.norm != "neither"
            else Value("vague", phrase.span)
        )
        fact.negated = fact.negated or quantifier.norm == "neither"
        fact.cues |= {"single"}
    elif quantifier.sense == "all_but":
        fact.value, fact.base = Value("rest", phrase.span, amount.number), pool_of(teller, phrase.of or phrase, fact)
    elif quantifier.sense == "all":
        fact.value, fact.base = Value("share", phrase.span), pool_of(teller, phrase.of or phrase, fact)
        fact.cues |= {"partitive"}
    else:
        fact.value = Value("vague", phrase.span)
        fact.cues |= {"extra"} if amount.degree else {"mention", "ongoing"} if quantifier.norm == "enough" else set()
        if quantifier.norm == "enough" and phrase.head is not None:
            teller.kinds.latest = fact.kind  # "enough buns for each to have 2"


def _share(teller: Teller, predication: Predication, slots: Slots, amount: Amount, phrase: Phrase, fact: Fact) -> None:
    factor = amount.factor or amount.number
    assert factor is not None
    factor = percent_free(teller, factor)
    whole = phrase.of
    teller.understood.add(factor.span)
    if standards.multiple_of(teller, predication, slots, factor, phrase, fact):
        return
    if factor.value > 1 and not factor.percent and whole is None:
        raise unsupported(phrase, "a multiple of nothing")
    told_left = (
        phrase.relative is not None
        or (whole is not None and whole.relative is not None)
        or ("left" in fact.cues and not fact.is_state)
    )
    fact.cues -= set() if fact.is_state else {"left"}
    remaining = whole is not None and (
        told_left
        or (whole.head is not None and whole.head.lemma in ("rest", "remainder", "other"))
        or any(word.norm in ("remaining", "leftover") for word in whole.modifiers)
    )
    fact.value = Value("rest" if remaining else "share", phrase.span, factor=factor)
    fact.base = pool_of(teller, whole or phrase, fact)
    fact.cues |= {"partitive"}


def pool_of(teller: Teller, whole: Phrase, fact: Fact) -> Fact:
    """The things that a share is taken from."""
    if (
        whole.amount is not None
        and whole.amount.number is not None
        and whole.amount.quantifier is None
        and whole.head is not None
        and not _is_share(whole.amount.number, whole)
    ):
        counted = definite_count(teller, whole, fact)
        teller.inner.append(counted)
        return counted
    kind = teller.kinds.kind(replace(whole, amount=None)) or fact.kind
    owner = None
    if whole.owner is not None:
        owner = teller.referents.party(whole.owner)
    elif whole.determiner is not None and whole.determiner.sense == "possessive":
        owner = teller.referents.possessor(whole.determiner, fact.subject)
    pool = Fact(kind, Value("vague", whole.span), "", "pool", owner, (), fact.span, fact.sentence)
    pool.cues = frozenset({"start"} if any(word.norm == "original" for word in whole.modifiers) else ())
    return pool


def definite_count(teller: Teller, phrase: Phrase, beside: Fact) -> Fact:
    """The 10 in "each of the 10 gardens" or "3 of her 10 cups"."""
    assert phrase.amount is not None
    if phrase.amount.hedge or phrase.amount.degree or phrase.amount.quantifier:
        raise unsupported(phrase, "this amount")
    pool = pool_of(teller, replace(phrase, amount=None), beside)
    value = Value("number", phrase.span, phrase.amount.number)
    return Fact(
        pool.kind,
        value,
        "have" if pool.subject else "be",
        "have",
        pool.subject,
        (),
        beside.span,
        beside.sentence,
        cues=frozenset({"definite"}),
        tense=beside.tense,
        role="whole",
    )


def contents_of(teller: Teller, phrase: Phrase, fact: Fact) -> list[Fact]:
    """The rate in "boxes of 6 eggs", "groups of 5" and "5-pound bags"."""
    kind, inner = fact.kind, phrase.of
    if kind.size is not None and kind.size_kind is not None:
        sized = (
            kind.size_kind
            if kind.size_kind.dimension == "count"
            else replace(kind.size_kind, head=kind.content.head if kind.content else "")
        )
        rate = _rate(fact, sized, kind.size, "size")
        if (
            sized.dimension == "money"
            and kind.head not in _SUMS_OF_MONEY
            and fact.verb not in ("win", "receive", "earn")
            and fact.action != "act"
        ):
            rate.verb = rate.action = "cost"  # "a $13 calendar"
        return [rate]
    if (
        phrase.head is None
        or phrase.head.lemma == "total"
        or inner is None
        or has_trait(phrase, "unit")
        or is_definite(inner)
    ):
        return []
    rates = []
    themes = [theme for theme in map(teller.kinds.kind, teller.themes) if theme is not None]
    known = [*teller.kinds.seen, *([union(themes)] if themes else [])]
    if (
        not themes
        and teller.kinds.latest is not None
        and (teller.kinds.latest.members or (known and known[-1] and known[-1].head == teller.kinds.latest.head))
    ):
        known.append(teller.kinds.latest)
    for content in inner.conjuncts if inner.conjuncts and inner.amount is None else (inner,):
        if content.amount is not None and content.amount.number is not None:
            if content.amount.hedge or content.amount.degree or content.amount.number.percent:
                raise unsupported(content, "this amount")
            shared = [f.kind for f in teller.told[-3:] if f.action == "share"] or [
                k for k in (teller.kinds.kind(o) for o in teller.objects if o is not phrase) if k
            ]
            if (
                content.head is None
                and not shared
                and phrase.head.lemma in ("family", "party", "team", "class", "crew")
            ):
                shared = [Kind("person", singular="person", plural="people")]
            held = teller.kinds.kind(
                content,
                shared[-1]
                if shared
                else next((k for k in reversed(known) if k and k.head != kind.head and k.dimension == "count"), None),
            )
            rates.append(
                _rate(fact, held or Kind("thing", singular="thing", plural="things"), content.amount.number, "contents")
            )
    return rates


def _rate(groups: Fact, kind: Kind, number: Number, cue: str) -> Fact:
    rate = Fact(
        kind,
        Value("number", number.span, number),
        "have",
        "have",
        None,
        (),
        groups.span,
        groups.sentence,
        per=groups.kind,
    )
    rate.cues, rate.tense, rate.role = frozenset({"each_subject", cue}), groups.tense, "contents"
    rate.operands = (groups,)
    return rate


def listed_group(teller: Teller, slot: Slot, frame: Fact) -> Fact:
    """ "Noor and her 3 cousins" are 1 + 3 people."""
    counted = [c for c in slot.phrase.conjuncts if c.amount is not None]
    amount = counted[0].amount if len(counted) == 1 else None
    if amount is None or amount.number is None or amount.hedge or amount.number.percent:
        raise unsupported(slot.phrase, "this group")
    listed = tuple(c.span for c in slot.phrase.conjuncts if c.amount is None)
    value = Value("number", slot.phrase.span, amount.number, listed=listed)
    named = teller.kinds.kind(counted[0])
    people = Kind("person", singular="person", plural="people")
    kind = replace(people, members=(people, named)) if named else people
    group = frame.but(kind=kind, value=value, cues=frame.cues - {"total"} | {"aside"}, role=slot.role, partners=[])
    return group.but(subject=None, cues=group.cues | {"theme"}) if slot.role == "subject" else group
