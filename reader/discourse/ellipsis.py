"""What an amount measures when its noun is left out: "she lost 2", "how many are left?"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Phrase
from wordstep.reader.discourse.actions import measured_aspect
from wordstep.reader.discourse.attributes import ASPECTS
from wordstep.reader.discourse.kinds import MONEY, common, is_elliptical, unit_kind
from wordstep.reader.discourse.slots import Slots, unsupported
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import has_trait, is_definite, is_money, number_of, numeral_of


def kind_told(teller: Teller, phrase: Phrase, fact: Fact, slots: Slots, fallback: Kind | None) -> Kind | None:
    amount = phrase.amount
    bare_number = (
        phrase.head is None and phrase.of is None and phrase.scale is None and not phrase.modifiers and not fact.role
    )
    if (
        bare_number
        and fact.verb == "be"
        and fact.subject
        and "person" in fact.subject.traits
        and "plural" not in fact.subject.traits
        and not (amount and amount.asked)
    ):
        return replace(unit_kind("year"), aspect="age")  # "Noor is 9"
    if (
        fact.role == "subject"
        and phrase.head is None
        and is_definite(phrase)
        and any(s.is_counted for s in slots.with_role("object"))
        and teller.referents.persons
    ):
        return Kind("person", singular="person", plural="people")  # "the three of them"
    if (
        bare_number
        and amount is not None
        and amount.asked
        and "total" in fact.cues
        and fact.verb in ("be", "have")
        and (fact.subject is None or "person" in fact.subject.traits)
        and not amount.cues
        and any(f.action in ("cost", "pay") and f.kind.dimension == "money" for f in teller.told)
    ):
        fact.verb = fact.action = "pay"  # "What was her total?"
        return MONEY
    if bare_number and amount is not None and amount.number and fact.verb == "hold" and teller.kinds.latest is None:
        return Kind("person", singular="person", plural="people")  # "a van seats 8"
    if fact.role == "with" and is_elliptical(phrase) and (outer := next((o.of for o in teller.objects if o.of), None)):
        fallback = teller.kinds.kind(outer)  # "5 packs of buns with 8 in each"
    elif fact.role == "apposition" and is_elliptical(phrase) and slots.with_role("object", "subject"):
        fallback = teller.kinds.kind(slots.with_role("object", "subject")[-1].phrase) or fallback
    elif fact.role == "aim" and is_elliptical(phrase):
        fallback = next(
            (f.kind for f in reversed(teller.told) if f.kind.dimension == "count" and f.is_stated and not f.per), None
        )
    elif is_elliptical(phrase) and phrase.scale is None and phrase.of is None:
        how_much = amount is not None and any(word.norm == "much" for word in amount.cues)
        latest = teller.kinds.latest
        if (
            amount is not None
            and amount.number
            and not fact.role
            and fact.verb not in ("be", "cost")
            and fallback is None
            and latest is not None
        ):
            fallback = _held_by(teller, fact, latest, phrase)
        in_kind = (
            latest is not None
            and latest.dimension == "count"
            and amount is not None
            and amount.number
            and not any(f.kind.dimension == "money" for f in teller.told)
        )
        if (
            fact.action in ("pay", "cost")
            and (how_much or latest is None or fact.action == "cost" or (fact.verb == "pay" and not in_kind))
            and (latest is None or latest.dimension != "time" or fact.verb in ("pay", "cost"))
        ):
            if (
                amount is not None
                and amount.number is not None
                and any(is_money(slot.phrase) and slot.is_counted for slot in slots.slots)
            ):
                raise unsupported(phrase, "this amount")  # "cost 30 for $1"
            fallback = MONEY
        elif fact.verb == "weigh":
            fallback = Kind(dimension="mass")
        elif fallback is None and (how_much or (amount is not None and amount.asked)):
            fallback = _asked_kind(teller, fact, how_much)
            if fallback is None and amount is not None and amount.asked:
                if not teller.describing:
                    _check_one_kind(teller, phrase, how_much)
                alike = [
                    f.kind
                    for f in teller.told
                    if f.is_stated and latest and f.kind.head == latest.head and f.kind.dimension == latest.dimension
                ]
                fallback = common(alike) if alike else None
        elif (
            fallback is None and phrase.head is not None and phrase.head.norm in ("him", "her", "me", "us", "you")
        ) or (has_trait(phrase, "pronoun") and phrase.head and phrase.head.sense == "self"):
            return None
    if fallback is None and teller.kinds.latest is None and bare_number and fact.action == "buy":
        priced = [told.subject for told in teller.told if told.action == "cost" and told.subject]
        if len(priced) == 1 and not priced[0].members:  # "A melon costs $3. She bought 4."
            head = priced[0].head
            fallback = Kind(head, priced[0].modifiers, singular=head, plural=teller.lexicon.plural(head))
    if (
        fallback is None
        and teller.kinds.latest is None
        and phrase.head is not None
        and phrase.head.lemma in ("rest", "remainder")
    ):
        fallback = next((told.kind for told in reversed(teller.told) if told.is_stated), None)
    if fallback is None and is_elliptical(phrase) and numeral_of(phrase) and not fact.role:
        fallback = _things_before_a_measure(teller, fact)
    if has_trait(phrase, "name") and amount is None:
        return None
    kind = teller.kinds.kind(phrase, fallback)
    if kind is None:
        return None
    if phrase.scale is not None and phrase.scale.lemma == "long" and not kind.unit:
        lasting = fact.verb not in ("be", "measure", "have", "grow") or "ongoing" in fact.cues
        lengths = any(f.kind.dimension == "length" for f in teller.told)
        kind = Kind(dimension="time") if lasting or not lengths else replace(kind, dimension="length")
    if (
        (aspect := measured_aspect(fact.verb))
        and "aside" not in fact.cues
        and not fact.role
        and (kind.unit or not kind.head)
    ):
        kind = replace(kind, aspect=aspect, dimension=kind.dimension if kind.unit else ASPECTS.get(aspect, "time"))
    if (
        phrase.head is not None
        and kind.dimension == "count"
        and amount is not None
        and any(word.norm == "much" for word in amount.cues)
    ):
        kind = replace(kind, dimension="any")
    for unit in slots.with_role("unit"):
        asked = teller.kinds.kind(unit.phrase)
        if asked is not None and amount is not None and amount.asked:
            kind = replace(asked, aspect=kind.aspect, head=kind.head, modifiers=kind.modifiers)
    return kind


def _held_by(teller: Teller, fact: Fact, latest: Kind, phrase: Phrase) -> Kind | None:
    """ "She lost 2" is about the latest things, unless she was just said to hold others as well."""
    tasks = [
        f
        for f in teller.told[-4:]
        if f.is_stated and (doing := f.tag("activity")) and doing.head == fact.verb and f.is_state
    ]
    if len(tasks) == 1:
        return tasks[0].kind  # "has 9 sheets to mark ... has marked 5"
    held = [
        f
        for f in teller.told[-4:]
        if f.is_state
        and f.is_stated
        and f.subject
        and f.subject == fact.subject
        and not f.role
        and f.kind.dimension == "count"
        and not f.per
    ]
    if (
        len({f.kind.head for f in held}) > 1
        and not latest.members
        and held[-1] is teller.told[-1]
        and not fact.is_state
    ):
        return common([f.kind for f in held])
    return None


def _check_one_kind(teller: Teller, phrase: Phrase, how_much: bool) -> None:
    """A question with no noun is about the latest things, if no others are held."""
    latest = teller.kinds.latest
    held = {
        f.kind.head
        for f in teller.told
        if f.is_stated
        and not f.role
        and not f.per
        and not f.whole
        and f.kind.dimension == "count"
        and f.action in ("have", "get", "buy", "make")
    }
    rated = {kind.head for f in teller.told if f.per for kind in (f.per, f.kind)}
    held -= {f.kind.head for f in teller.told if "kept" in f.cues}
    uncounted = (
        how_much
        and teller.told[-1:] != []
        and any(f.action == "cost" or f.kind.dimension == "money" for f in teller.told)
        and latest is not None
        and latest.dimension == "count"
        and "mass" not in teller.lexicon.noun_classes((latest.content or latest).head)
    )
    people = {head for head in held if "person" in teller.lexicon.noun_classes(head)}
    if uncounted or (len(held - rated - people) > 1 and not phrase.modifiers):
        raise refuse("ambiguous", "The question does not say which things it asks about. Add the noun.", phrase.span)


def _asked_kind(teller: Teller, fact: Fact, how_much: bool) -> Kind | None:
    """What a bare "how many" or "how much" asks about."""
    known = [
        f
        for f in teller.told
        if (f.kind.dimension != "count") == how_much and (f.is_stated or f.verb == fact.verb or f.action == "share")
    ]
    if (
        how_much
        and any(f.kind.dimension == "money" for f in known)
        and (fact.action in ("get", "make", "have", "need", "give", "") or fact.verb == "save")
    ) and (
        not any(f.verb == fact.verb and f.kind.dimension != "money" and f.is_stated for f in known)
        or known[-1].kind.dimension == "money"
    ):
        return MONEY
    if fact.verb in ("earn", "charge", "owe") and (
        how_much or not any(f.verb == fact.verb and f.kind.dimension == "count" for f in teller.told)
    ):
        return MONEY
    if (
        not how_much
        and fact.action in ("get", "buy")
        and teller.kinds.latest is not None
        and teller.kinds.latest.dimension == "money"
        and any(f.action in ("pay", "cost") for f in teller.told)
    ):
        return next((kind for kind in reversed(teller.kinds.seen) if kind.dimension == "count"), None)
    paid_for = [f.kind for f in teller.told if f.verb == "buy" and f.kind.dimension == "count"]
    if not how_much and fact.action == "buy" and paid_for:
        return paid_for[-1]
    same_verb = [f for f in known if f.verb == fact.verb and "aside" not in f.cues and fact.verb not in ("be", "have")]
    shared = [f for f in known if f.action == "share" and "aside" not in f.cues]
    if (
        not how_much
        and not same_verb
        and not shared
        and (fact.action in ("get", "give") or fact.verb == "receive")
        and len(
            counts := [f for f in known if f.is_stated and "person" not in teller.lexicon.noun_classes(f.kind.head)]
        )
        == 1
    ):
        return counts[0].kind
    chosen = same_verb[-1:] or shared[-1:] or (known[-1:] if how_much else [])
    if not chosen:
        return None
    kind = common(
        [
            f.kind
            for f in known
            if f.sentence == chosen[0].sentence and f.verb == chosen[0].verb and f.role == chosen[0].role
        ]
    )
    return replace(kind, unit="") if how_much and kind.dimension != "any" else kind


def with_shared_noun(teller: Teller, conjuncts: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    """In "2 apple, 4 pecan and 7 lime pies" the singular nouns are sorts of pie."""
    last, latest, first = conjuncts[-1], teller.kinds.latest, conjuncts[0]
    if (
        first.head is not None
        and first.of is not None
        and last.head is None
        and last.of is not None
        and not (is_definite(last.of) or has_trait(last.of, "pronoun"))
    ):
        return tuple(replace(one, head=one.head or first.head) for one in conjuncts)  # "8 cases of milk and 2 of juice"

    def names_a_sort(phrase: Phrase) -> bool:
        count = numeral_of(phrase)
        return (
            count is not None
            and count.value > 1
            and number_of(phrase) == "singular"
            and phrase.of is None
            and not has_trait(phrase, "unit")
        )

    sorts = [names_a_sort(conjunct) for conjunct in conjuncts]
    if not (
        all(sorts[:-1])
        and (
            (number_of(last) == "plural" and last.modifiers)
            or (sorts[-1] and latest is not None and latest.dimension == "count")
        )
    ):
        return conjuncts
    return tuple(
        replace(c, head=None, modifiers=(*c.modifiers, c.head)) if sort and c.head else c
        for c, sort in zip(conjuncts, sorts, strict=True)
    )


def with_the_others_noun(teller: Teller, conjuncts: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    """In "27 games and 18 other apps" the games are apps."""
    last = conjuncts[-1]
    if last.head is None or last.amount is None or last.amount.degree is None or last.amount.degree.norm != "other":
        return conjuncts
    return tuple(
        replace(one, head=last.head, modifiers=(*one.modifiers, replace(one.head, norm=one.head.lemma)))
        if one.head and one.head.lemma != last.head.lemma and not teller.lexicon.is_a(one.head.lemma, last.head.lemma)
        else one
        for one in conjuncts
    )


def _things_before_a_measure(teller: Teller, fact: Fact) -> Kind | None:
    """Nobody eats or sells the miles that were walked, so "them" is the things told before."""
    latest = teller.kinds.latest
    told = [other for other in teller.told[-6:] if other.is_stated]
    if latest is None or latest.head or latest.dimension not in ("length", "time") or not told:
        return None
    if told[-1].action not in ("travel", "act") or not (
        fact.action in ("give", "sell") or fact.verb in ("eat", "drink")
    ):
        return None
    things = {other.kind for other in told if other.kind.dimension == "count" and not other.role}
    return things.pop() if len(things) == 1 else None


def members_of(teller: Teller, group: Kind | None) -> Kind | None:
    """ "How big is each team?" asks how many it has of the things that are counted."""
    if group is None or "group" not in teller.lexicon.noun_classes(group.head):
        return None
    counted = {fact.kind for fact in teller.told if fact.is_stated and fact.kind.head != group.head}
    return group.content or (counted.pop() if len(counted) == 1 else None)
