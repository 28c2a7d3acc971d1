"""Ends a clause: checks that its facts are plain ones, links them, and notes what later words may point back at."""

from __future__ import annotations

from wordstep.frames.facts import Fact
from wordstep.frames.refusal import refuse
from wordstep.reader.discourse import amounts
from wordstep.reader.discourse.kinds import common
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import Slots, unsupported
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import has_trait, is_person, number_of


def finish(teller: Teller, predication: Predication, slots: Slots, facts: list[Fact]) -> list[Fact]:
    stated = [fact for fact in facts if fact.is_stated or fact.value.form == "asked"]
    for fact in stated if predication.negation is not None and not predication.question else ():
        # "3 of them did not come" counts those who did not. "She did not buy 3" tells nothing of how many she bought.
        if not fact.cues & {"theme", "partitive"} and fact.whole is None and not predication.link == "relative":
            raise refuse(
                "underdetermined", "The text says only what this amount is not. Say what it is.", fact.value.span
            )
        if (fact.is_state and fact.whole is None) or fact.per is not None or fact.value.form == "compare":
            raise refuse(
                "underdetermined", "The text says only what this amount is not. Say what it is.", fact.value.span
            )
    if stated and (doubt := slots.doubt or next((w for w in predication.cues if w.sense in ("or", "whenever")), None)):
        if doubt.norm in ("almost", "nearly") and doubt.span[1] < predication.verb.span[0]:
            for fact in facts:
                fact.negated = True
        else:
            raise unsupported(doubt, f'a clause with "{doubt.text}"')
    for fact in facts:
        number = fact.value.number
        if (
            "aside" in fact.cues
            and fact.role != "subject"
            and number
            and number.value == 1
            and not number.percent
            and fact.value.form == "number"
            and not fact.per
            and "scope" not in fact.cues
            and not predication.question
        ):
            fact.cues |= {"single"}
            teller.spend("one", number)
    for fact in stated:
        if (
            predication.link == "if"
            and fact.is_state
            and fact.tense == "past"
            and ("extra" in fact.cues or (fact.value.form == "compare" and not predication.standard))
            and not any(told.tense == "past" for told in teller.told)
        ):
            raise unsupported(predication.verb, "what would be so in another case")
    if (
        predication.verb.lemma == "do"
        and predication.shares_subject
        and any(has_trait(slot.phrase, "name", "person") and not slot.is_counted for slot in slots.with_role("object"))
    ):
        raise unsupported(predication.verb, '"so did"')
    if predication.standard and not any(fact.base for fact in facts) and stated:
        raise unsupported(predication.standard[0].joiners[0], "this comparison")
    for fact in facts:
        fact.partners = [
            other for other in facts if other is not fact and (other.role != fact.role or other.per or fact.per)
        ]
        if fact.value.form == "vague" and "definite" in fact.cues and any(other.is_stated for other in fact.partners):
            amounts.all_of_them(fact)
    main = [
        fact
        for fact in facts
        if "aside" not in fact.cues and not fact.role and (fact.is_stated or "single" not in fact.cues)
    ]
    if teller.kinds.latest is None and not main:
        counted = next((fact.kind for fact in facts if fact.is_stated and fact.kind.dimension == "count"), None)
        contents = [
            teller.kinds.kind(slot.phrase)
            for slot in slots.with_role("with")
            if number_of(slot.phrase) == "plural" and not is_person(slot.phrase)
        ]
        teller.kinds.latest = counted or next(
            filter(None, (*(fact.kind.content for fact in facts if not fact.role), *contents)), None
        )
    if (
        main
        and (main[0].is_stated or main[0].kind.plural != main[0].kind.singular or teller.kinds.latest is None)
        and not ({"mention", "one", "theme"} <= main[0].cues or (predication.passive and "one" in main[0].cues))
        and main[0].action != "cost"
    ):
        beside = [
            f
            for f in teller.told[-8:]
            if predication.parallel and f.sentence == teller.sentence and f.verb == main[0].verb and not f.role
        ]
        if (
            (
                "partitive" in main[0].cues
                and teller.kinds.latest is not None
                and main[0].kind.head == teller.kinds.latest.head
                and not main[0].is_state
            )
            or main[0].verb == "ratio"
            or (main[0].kind.dimension == "time" and main[0].per is not None and not main[0].per.unit)
        ):
            pass
        elif (
            main[0].is_stated
            or not any(f.is_stated for f in teller.told)
            or main[0].value.form != "vague"
            or ("mention" not in main[0].cues and main[0].action != "make")
        ):
            teller.kinds.latest = common(
                [fact.whole or fact.kind for fact in (*beside, *main) if not fact.per or main[0].per]
            )
            inside = [
                fact.kind
                for fact in facts
                if fact.per is not None
                and fact.role in ("contents", "with")
                and "size" not in fact.cues
                and fact.kind.dimension == "count"
            ]
            teller.kinds.latest = (
                common(inside) if inside and len(main) == 1 and main[0].kind.content else teller.kinds.latest
            )  # "4 bunches of 6 bananas"
    worth = predication.link == "relative" and bool(main) and main[0].kind.head == "point"
    if main and (main[0].action == "cost" or worth) and main[0].per is not None and main[0].per.dimension == "count":
        teller.kinds.latest = main[0].per  # "Muffins are $2 each. He got 4."
    teller.kinds.seen += [
        kind for fact in facts for kind in (fact.per, fact.kind) if kind is not None and "single" not in fact.cues
    ]
    for fact in main:
        holder = fact.subject if fact.action in ("have", "get", "buy", "make", "take") else None
        if (
            fact.action == "give"
            and not teller.referents.holders
            and fact.subject is not None
            and "name" not in fact.subject.traits
            and (receiver := fact.tag("to"))
            and "name" in receiver.traits
        ):
            holder = receiver  # "The doctor gave Hal 42 pills."
        if holder is not None and "mention" not in fact.cues:
            teller.referents.holders |= {party.head for party in holder.members or (holder,)}
            if fact.is_state:
                teller.referents.possessors.add(holder.head)
            elif fact.tag("of", "from"):
                teller.referents.takers.add(holder.head)
    return facts
