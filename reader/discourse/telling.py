"""Turns one predication into facts: one for each amount in it, and a mention where it names things with no amount."""

from __future__ import annotations

from dataclasses import replace as copy

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Tag, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.units import rate_unit
from wordstep.reader.discourse import amounts, closing, denominators, ellipsis, idioms, predicates, roles, times
from wordstep.reader.discourse.actions import as_condition, in_active_voice, verb_and_action
from wordstep.reader.discourse.attributes import reworded
from wordstep.reader.discourse.kinds import CUE_MODIFIERS, MONEY, is_elliptical, unit_kind
from wordstep.reader.discourse.predications import Predication, clause_phrases
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.discourse.sorting import slots_of
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import has_trait, is_definite, is_money, is_person, number_of, numeral_of


def tell(teller: Teller, predication: Predication) -> list[Fact]:
    """The facts of a predication, its main one first."""
    predication = in_active_voice(idioms.plainly(as_condition(reworded(predication), teller.lexicon)))
    nobody = predication.subject.head if predication.subject is not None else None
    if nobody is not None and nobody.sense == "nothing" and predication.negation is None:
        predication = copy(predication, negation=nobody, cues=[*predication.cues, nobody])
    slots = slots_of(predication)
    teller.spend("clause", *predication.cues, *slots.spent)
    teller.understood.update(word.span for word in slots.equal_words)
    if "equally" in slots.cues:
        groups = [
            slot.phrase for slot in slots.slots if slot.role != "object" or (slots.equal_words and not slot.is_counted)
        ]
        teller.alike |= {
            "person" if has_trait(group, "pronoun") else kind.head
            for group in groups
            if (kind := teller.kinds.kind(group))
        }
    teller.objects = [slot.phrase for slot in slots.with_role("object")]
    teller.themes = [
        slot.phrase
        for slot in slots.with_role("subject")
        if slot.is_counted
        or _is_counted_already(teller, slot.phrase)
        or (
            number_of(slot.phrase) == "plural"
            and (not is_person(slot.phrase) or (predication.verb.lemma == "come" and predication.tense == "present"))
        )
    ]
    teller.referents.asking = predication.question
    others = [slot.phrase for slot in slots.slots if slot.role != "subject"] + [
        p for clause in predication.standard for p in clause_phrases(clause)
    ]
    teller.referents.named_here = {phrase.head.norm for phrase in others if phrase.head}
    verb, action = verb_and_action(predication, teller.lexicon)
    if predication.verb.lemma == "average" and any(slot.per for slot in slots.slots):
        teller.understood.add(predication.verb.span)  # An average rate multiplies like any other.
    if predication.verb.lemma == "trade" and not any(slot.is_counted for slot in slots.with_role("for")):
        teller.understood.add(predication.verb.span)  # No amount comes back.
    teller.kinds.in_parallel = predication.parallel
    teller.referents.located = action == "have"
    frame = Fact(Kind(), Value("vague", predication.span), verb, action, None, (), predication.span, teller.sentence)
    frame.mode, frame.tense, frame.negated = predication.mode, predication.tense, predication.negation is not None
    if action in ("need", "want") and verb != "take":
        frame.mode = "need" if action == "need" else "wish"
    frame.cues = frozenset(
        slots.cues - {"each", "subject_each"}
        | {word.norm for word in predication.cues if word.norm in ("but", "plus")}
        | ({"ongoing"} if predication.ongoing else set())
    )
    if times.is_about_age(predication, slots) or (
        frame.verb == "be" and any(f.kind.aspect == "age" for f in teller.told)
    ):
        frame.shift = times.take_shift(teller, slots, frame)
        if (
            frame.shift is None
            and frame.tense != "present"
            and frame.verb == "be"
            and times.is_about_age(predication, slots)
            and any(f.shift or f.tense != frame.tense for f in teller.told if f.kind.aspect == "age")
        ):
            raise unsupported(predication.verb, "an age at an untold time")
    if verb == "be" and slots.absence is not None and not slots.with_role("object"):
        frame.verb, frame.action = f"be {slots.absence.norm}", ""  # To be out is not to be there.
    repeated = _repeated(teller, predication, slots)
    theme = roles.theme_of(teller, predication, slots, frame)
    roles.set_roles(teller, predication, slots, theme, frame)
    if predication.verb.lemma == "be" and (part := predicates.part_of_a_whole(teller, predication, slots, frame)):
        return closing.finish(teller, predication, slots, part)
    if repeated is not None:
        frame = frame.but(
            verb=repeated.verb,
            action=repeated.action,
            subject=repeated.subject,
            tags=repeated.tags,
            formula="repeat",
            operands=(repeated,),
        )
        teller.kinds.latest = repeated.kind
    facts: list[Fact] = []
    told = [theme] if theme else []
    told += [slot for slot in slots.slots if slot is not theme and _is_amount(teller, slot, predication, theme)]
    for slot in sorted(told, key=lambda slot: slot.phrase.span[0]):
        made = _slot_facts(teller, predication, slots, slot, frame, slot is theme, facts)
        facts = made + facts if slot is theme else facts + made
    facts += predicates.mentions_in_circumstances(teller, slots, frame, facts)
    if (
        verb == "pay"
        and not theme
        and not any(slot.is_counted or slot.role == "with" for slot in slots.slots)
        and frame.tense == "past"
    ):
        facts.append(frame.but(kind=MONEY, cues=frame.cues | {"mention"}))  # "She paid for her lunch"
    measures = [told for told in teller.told[-3:] if told.is_stated and told.kind.unit]
    if action in ("rise", "fall") and measures and not facts and not predication.question:  # "The price went up."
        facts.append(frame.but(kind=measures[-1].kind, subject=measures[-1].subject))
    return closing.finish(teller, predication, slots, facts)


def _repeated(teller: Teller, predication: Predication, slots: Slots) -> Fact | None:
    """ "That was 5 more than on Monday" tells the last amount again, as a comparison."""
    subject = predication.subject
    if (
        predication.verb.lemma != "be"
        or subject is None
        or subject.head is not None
        or subject.determiner is None
        or not predication.standard
    ):
        return None
    told = [fact for fact in teller.told if fact.is_stated and not fact.role]
    if subject.determiner.norm not in ("that", "this") or not told:
        return None
    slots.slots = [slot for slot in slots.slots if slot.role != "subject"]
    return told[-1]


def _is_amount(teller: Teller, slot: Slot, predication: Predication, theme: Slot | None) -> bool:
    amount = slot.phrase.amount
    if (
        amount
        and amount.number
        and amount.number.value == 1
        and (
            slot.role not in ("object", "subject")
            or (slot.role == "subject" and amount.degree and theme and theme.is_counted)
        )
        and (is_elliptical(slot.phrase) or slot.role == "subject")
        and not slot.per
    ):
        teller.spend("one", amount.number, amount.degree)  # "5 from one tree and 3 from another"
        return False
    if slot.role in ("unit", "apposition") or (
        slot.role == "subject" and predication.shares_subject and not slot.is_counted
    ):
        return slot.role == "apposition" and slot.is_counted
    if slot.role == "subject" and slot.phrase.conjuncts and not slot.is_counted:
        return False
    sized = slot.phrase.size is not None and not slot.is_each
    return slot.is_counted or sized or (slot.is_single and slot.role != "subject")


def _slot_facts(
    teller: Teller, predication: Predication, slots: Slots, slot: Slot, frame: Fact, is_theme: bool, earlier: list[Fact]
) -> list[Fact]:
    phrase = slot.phrase
    if (
        phrase.conjuncts
        and (slot.role == "subject" or (slot.role == "to" and all(map(is_person, phrase.conjuncts))))
        and phrase.amount is None
        and not all(Slot("", c).is_counted or Slot("", c).is_single for c in phrase.conjuncts)
        and slot.is_counted
    ):
        return [amounts.listed_group(teller, slot, frame)]
    distributes = phrase.conjuncts and phrase.amount is None and (slot.is_counted or slot.is_single)
    conjuncts = ellipsis.with_shared_noun(teller, phrase.conjuncts) if distributes else (phrase,)
    if (
        slot.is_counted
        and not is_theme
        and (slot.role == "by" or (slot.role in ("from", "to", "place") and frame.action in ("rise", "fall")))
    ):
        raise unsupported(phrase, "this amount")
    if (
        phrase.conjuncts
        and not distributes
        and not (phrase.amount and (phrase.amount.number or phrase.amount.asked or phrase.amount.factor))
        and not is_definite(phrase)
    ):
        conjuncts = tuple(
            replace(conjunct, amount=phrase.amount) for conjunct in phrase.conjuncts
        )  # "some figs and plums"
    if phrase.conjunction is not None and phrase.conjunction.sense == "or" and slot.is_counted:
        if not (phrase.amount and phrase.amount.asked):
            raise refuse("underdetermined", 'The text leaves a choice open with "or". Say which holds.', phrase.span)
        teller.spend("union", phrase.conjunction)
    # "86 yellow and 20 green marbles": a noun that is left out may come later.
    named = [conjunct for conjunct in conjuncts if not is_elliptical(conjunct)]
    fallback = (
        teller.kinds.kind(replace(named[-1], modifiers=()))
        if len(conjuncts) > 1
        and named
        and not (named[-1] is conjuncts[-1] and named[-1].amount is None and teller.kinds.latest)
        else None
    )
    conjuncts = ellipsis.with_the_others_noun(teller, conjuncts)
    facts = []
    for conjunct in conjuncts:
        fact = frame.but(partners=[], cues=frame.cues | (slot.cues - {"each", "subject_each"}))
        if not is_theme:
            fact.cues, fact.role = fact.cues - {"total", "left"} | {"aside"} | slot.cues & {"total"}, slot.role
            fact.tags = tuple(
                tag
                for tag in fact.tags
                if not (
                    tag.role == slot.role and tag.party.text in teller.text[phrase.span[0] - 1 : phrase.span[1]].lower()
                )
            )
        if slot.role == "time" and not is_theme and frame.action in ("act", ""):  # "practised the cello for 35 minutes"
            things = [
                thing
                for thing in teller.objects
                if thing.amount is None and thing.head and not has_trait(thing, "pronoun", "name")
            ]
            fact.tags += tuple(
                Tag("object", party, party.text)
                for party in (teller.referents.party(thing, frame.subject) for thing in things)
            )
        if slot.role == "with" and not is_theme and not is_money(conjunct):
            roles.with_as_object(fact, slot, slots)
        if slot.role == "subject":
            fact.subject, fact.cues = None, fact.cues | {"theme"}
        fee = (
            phrase.conjunction is not None
            and phrase.conjunction.norm == "plus"
            and conjunct is not conjuncts[-1]
            and is_money(conjunct)
        )
        facts += _phrase_facts(
            teller, predication, slots, copy(slot, per=[]) if fee else slot, conjunct, fact, fallback, earlier
        )
    return facts


def _phrase_facts(
    teller: Teller,
    predication: Predication,
    slots: Slots,
    slot: Slot,
    phrase: Phrase,
    fact: Fact,
    fallback: Kind | None,
    earlier: list[Fact],
) -> list[Fact]:
    kind = ellipsis.kind_told(teller, phrase, fact, slots, fallback)
    if kind is None:
        if phrase.amount is not None and (phrase.amount.number or phrase.amount.factor or phrase.amount.asked):
            kind = Kind(dimension="number")
        else:
            return []
    if fact.verb == "be" and kind.dimension == "length" and not kind.aspect and fact.tag("from"):
        kind = replace(kind, aspect="distance")
    fact.kind = kind
    fact.cues |= {cue for word in phrase.modifiers if (cue := CUE_MODIFIERS.get(word.norm))}
    teller.understood.update(
        word.span for word in phrase.modifiers if word.norm in ("equal", "identical") and "aside" in fact.cues
    )
    if fact.kind.dimension == "money" and numeral_of(phrase) and fact.action == "get":  # "made $14 in tips"
        teller.understood.update(
            slot.phrase.span for slot in slots.slots if slot.phrase.head and slot.phrase.head.lemma == "tip"
        )
    predicates.restrict(teller, phrase, fact)
    roles.settle_action(teller, fact, slots)
    contents = amounts.contents_of(teller, phrase, fact)
    if (
        slot.role == "object"
        and phrase.head is not None
        and phrase.amount is None
        and number_of(phrase) == "singular"
        and not has_trait(phrase, "pronoun", "person", "name")
    ):
        teller.referents.note_thing(phrase)
    amounts.read_value(teller, predication, slots, phrase, fact)
    if (
        fact.value.form == "vague"
        and fact.kind.dimension == "count"
        and any(f.kind.head == fact.kind.head and f.kind.unit for f in teller.told)
    ):
        fact.kind = next(f.kind for f in reversed(teller.told) if f.kind.head == fact.kind.head and f.kind.unit)
    if fact.base is not None and fact.value.form == "vague" and "aside" in fact.cues:
        raise unsupported(phrase, "this comparison")
    facts = [fact, *contents]
    if phrase.head is not None and (units := rate_unit(phrase.head.norm)):
        fact.kind, fact.per = unit_kind(units[0].name), unit_kind(units[1].name)
    facts += denominators.set_denominators(teller, slots, slot, fact, earlier)
    if (
        fact.base is not None
        and fact.base.per is None
        and fact.value.form == "asked"
        and "each_place" in fact.cues
        and fact.base.kind != fact.kind
    ):
        fact.base.per = fact.per  # "How many more figs than plums are in each bag?"
    if fact.value.form == "asked" and fact.base is None and phrase.scale and phrase.scale.lemma in ("big", "large"):
        fact.kind = ellipsis.members_of(teller, fact.per) or fact.kind
    before = teller.told[-1] if teller.told else None
    if (
        before is not None
        and before.per is not None
        and fact.per is None
        and before.sentence == fact.sentence
        and before.verb == fact.verb
        and is_elliptical(phrase)
        and fact.value.form == "number"
        and not fact.role
        and not fact.tags
        and fact.subject is not None
        and before.subject != fact.subject
    ) and ("each_subject" not in before.cues or before.outer is not None):
        fact.per = before.per  # "Pam packs 6 an hour, and Ron packs 4"
    if fact.role == "apposition" and fact.per is not None:
        fact.verb, fact.action, fact.subject, fact.cues = "have", "have", None, fact.cues | {"each_subject"}
    if (
        fact.kind.dimension == "money"
        and fact.verb == "be"
        and "each_subject" in fact.cues
        and fact.per is not None
        and not teller.lexicon.noun_classes(fact.per.head) & {"person"}
        and fact.per.head not in ("coin", "bill", "share")
    ):
        fact.verb = fact.action = "cost"  # "each rose is $7"
    if fact.kind.aspect == "speed" and fact.per is None:
        times = [
            kind
            for f in teller.told
            for kind in (f.per, f.kind)
            if kind is not None and kind.dimension == "time" and kind.unit
        ]
        fact.kind = replace(fact.kind, aspect="", dimension="length")
        fact.per = unit_kind(times[0].unit if times else "hour")
    subject = fact.subject
    if (
        fact.per is not None
        and fact.per.unit
        and fact.action == "cost"
        and subject is not None
        and not subject.traits & {"name", "unit"}
        and fact.per.dimension != "time"
    ) and (
        any(f.kind.head == subject.head and f.kind.unit for f in teller.told)
        or "mass" in subject.traits
        or {"bare", "plural"} <= subject.traits
    ):
        fact.per = replace(fact.per, head=subject.head)  # "The cheese costs $6 per kilogram"
    group = next(
        (
            teller.referents.party(each.phrase.of)
            for each in slot.per
            if each.role == "subject" and each.phrase.of and has_trait(each.phrase.of, "pronoun")
        ),
        None,
    )
    if (
        group is not None
        and group.members
        and fact.outer is None
        and fact.value.form != "asked"
        and all("plural" not in m.traits for m in group.members)
    ):
        return [
            fact.but(subject=member, per=None, cues=fact.cues - {"each_subject"}) for member in group.members
        ] + facts[1:]
    if "each" in slot.cues and fact.per is None and subject is not None and subject.members:
        return [fact.but(subject=member) for member in subject.members] + facts[1:]
    return facts


def _is_counted_already(teller: Teller, phrase: Phrase) -> bool:
    head = phrase.head
    return (
        head is not None and head.sense == "plural" and any(told.kind.head == head.lemma for told in teller.told[-6:])
    )
