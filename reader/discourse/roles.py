"""Who does what in a clause: its theme, its subject, its circumstances, and which way any money goes."""

from __future__ import annotations

from wordstep.frames.facts import Fact, Party, Tag
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Phrase
from wordstep.reader.discourse import predicates
from wordstep.reader.discourse.actions import PICTURES
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import asks_how_much, has_trait, is_definite, is_money, is_person, number_of

_PRICE_ACTIONS = {"buy": "pay", "get": "pay", "sell": "get", "want": "pay", "need": "pay"}


_PAYING_VERBS = {"order", "rent", "hire", "book"}


_JOBS = {
    "wash",
    "mow",
    "rake",
    "sweep",
    "clean",
    "paint",
    "fix",
    "repair",
    "shovel",
    "babysit",
    "tutor",
    "deliver",
    "shine",
    "polish",
    "weed",
    "mend",
    "groom",
    "work",
}


def theme_of(teller: Teller, predication: Predication, slots: Slots, frame: Fact) -> Slot | None:
    """The slot that the verb is about: its object, or the things that come, go or are somewhere."""
    objects, subjects = slots.with_role("object"), slots.with_role("subject")
    subject = subjects[0] if subjects else None
    counted_subject = subject is not None and subject.is_counted
    margin = next((slot for slot in slots.with_role("by") if slot.is_counted), None)
    if margin is not None and objects and not objects[0].is_counted and frame.action in ("rise", "fall"):
        slots.slots = [slot for slot in slots.slots if slot is not subject]  # "shortened it by 6 inches"
        objects[0].role, margin.role = "subject", "object"
        return margin
    if (
        objects
        and frame.verb in ("get", "become")
        and objects[0].phrase.scale
        and not (objects[0].phrase.amount and objects[0].phrase.amount.degree)
    ):
        frame.verb, frame.action, frame.cues = "be", "have", frame.cues | {"later"}  # "how tall did it get?"
    elif objects and frame.action == "make" and objects[0].phrase.amount and objects[0].phrase.scale:
        frame.action = "rise"  # "grew 3 inches taller"
    elif (
        objects
        and frame.verb == "grow"
        and objects[0].phrase.of is None
        and (
            has_trait(objects[0].phrase, "length")
            or (objects[0].phrase.head is None and asks_how_much(objects[0].phrase))
        )
    ):
        frame.action = "rise"
    if (
        objects
        and frame.verb == "take"
        and len(objects) == 1
        and not objects[0].is_counted
        and is_person(objects[0].phrase)
        and frame.action == "need"
    ):
        objects[0].role = "to"
        return None
    if objects and (objects[0].is_counted or not counted_subject):
        if frame.action in ("arrive", "leave") and not objects[0].is_counted and "left" not in frame.cues:
            objects[0].role = "place"
            return subject
        if frame.verb == "be" and subject is not None and not objects[0].is_counted and not objects[0].per:
            return None
        return objects[0]
    if counted_subject:
        if objects:
            if frame.action in ("arrive", "leave") or frame.verb == "survive":
                objects[0].role = "place" if frame.verb != "survive" else "after"
            elif any(slot.is_counted for slot in slots.slots if slot is not subject):
                return objects[0]
            elif frame.verb != "be":
                frame.action = (
                    "act"
                    if frame.action
                    in (
                        "have",
                        "buy",
                        "get",
                        "make",
                        "consume",
                        "give",
                        "pay",
                        "take",
                        "want",
                        "need",
                        "sell",
                        "bring",
                        "put",
                    )
                    else frame.action
                )
        return subject
    counted = [slot for slot in slots.slots if slot.is_counted]
    if (
        counted
        and frame.action in ("rise", "fall")
        and (counted[0].word is None or counted[0].role == "by" or counted[0].word.norm in ("by", "up", "down"))
    ):
        counted[0].role = "object"
        return counted[0]
    named = (
        subject is not None and has_trait(subject.phrase, "name", "pronoun") and number_of(subject.phrase) != "plural"
    )
    return (
        subject
        if frame.action in ("arrive", "leave", "") and not counted and not named and not (subject and subject.is_each)
        else None
    )


def set_roles(teller: Teller, predication: Predication, slots: Slots, theme: Slot | None, frame: Fact) -> None:
    tags: list[Tag] = []
    for slot in slots.slots:
        if slot.role == "subject" and slot is not theme:
            frame.subject = _subject(teller, slot.phrase, frame, bool(slots.activities))
            tags += predicates.relative_tags(teller, slot.phrase)
        elif (
            slot.role == "subject"
            and slot.is_single
            and not slot.phrase.conjuncts
            and has_trait(slot.phrase, "animal", "person")
        ):
            _subject(teller, slot.phrase, frame, False)  # A later "it" or "she" may stand for it.
    for slot in slots.slots:
        if (
            slot is theme
            or slot.role in ("subject", "unit")
            or (slot.is_counted and has_trait(slot.phrase, "unit") and not is_definite(slot.phrase))
        ):
            continue
        if slot.phrase.amount is not None and (slot.phrase.amount.asked or slot.phrase.amount.degree):
            continue
        role = slot.role
        if frame.is_state and (
            (role == "with" and has_trait(slot.phrase, "pronoun")) or _is_all_that_is_owned(slot, frame)
        ):
            continue
        if (
            role == "place"
            and slot.word is not None
            and slot.word.norm == "on"
            and (
                frame.action == "pay"
                or (
                    frame.verb in ("make", "earn")
                    and theme is not None
                    and (is_money(theme.phrase) or asks_how_much(theme.phrase))
                )
            )
        ):
            role = "for"
        party = (teller.referents.place if role == "place" else teller.referents.party)(slot.phrase, frame.subject)
        tags.append(
            Tag(
                role,
                party,
                f"{slot.word.norm} {party.text}"
                if slot.word and role != "object"
                else f"to {party.text}"
                if role == "to"
                else party.text,
            )
        )
        tags += predicates.relative_tags(teller, slot.phrase)
        if slot.is_each and not (role == "for" and "anyone" in party.traits):
            frame.cues |= {"habit"}
        if role in ("to", "place") and _is_of_several(slot.phrase):
            raise refuse(
                "ambiguous",
                'The amount may be for each of these, or for all of them. Add "each" or "in all".',
                slot.phrase.span,
            )
        if predication.question and slot.word is not None and slot.word.sense == "by" and has_trait(slot.phrase, "day"):
            raise unsupported(slot.phrase, 'a time with "by"')
    for word in slots.activities:
        tags.insert(
            0, Tag("activity", Party(word.lemma, word.norm), word.norm if word.sense == "ing" else f"to {word.lemma}")
        )
    for word in (*slots.manners, *(slots.adjectives if frame.verb != "be" else ())):
        tags.append(Tag("manner", Party(word.norm, word.norm), word.norm))
    frame.tags = tuple(tags)
    if frame.subject is not None and frame.subject.head == "it" and frame.action in ("need", "cost"):
        frame.subject = None
    if frame.verb == "take" and frame.subject is None and (doer := frame.tag("object")) and "person" in doer.traits:
        frame.tags = tuple(Tag("to", *tag[1:]) if tag.party is doer else tag for tag in tags)
    if (
        frame.action in ("need", "cost")
        and (payer := frame.tag("to", "for"))
        and "person" in payer.traits
        and frame.verb in ("take", "cost")
    ):
        frame.tags = tuple(tag for tag in frame.tags if tag.party is not payer) + (
            (Tag("for", frame.subject, f"for {frame.subject.text}"),) if frame.subject else ()
        )
        frame.subject, frame.action = payer, "pay"


def _subject(teller: Teller, phrase: Phrase, frame: Fact, has_activity: bool) -> Party:
    if phrase.span not in teller.subjects:
        dummy = (
            phrase.head is not None
            and phrase.head.norm == "it"
            and (
                frame.verb in ("take", "rain", "snow")
                or (frame.verb == "cost" and (has_activity or not teller.referents.has_a_thing))
            )
        )
        party = Party("it", "it") if dummy else teller.referents.subject(phrase, holding=frame.is_state)
        teller.subjects[phrase.span] = party
    return teller.subjects[phrase.span]


def settle_action(teller: Teller, fact: Fact, slots: Slots) -> None:
    """Money beside goods goes the other way from them."""
    money = fact.kind.dimension == "money"
    if fact.action == "make" and fact.tag("to") and fact.subject is None and not fact.role:
        fact.verb, fact.action = "use", "consume"  # "32 are made into salads"
    if (fact.verb == "fall" and fact.kind.head in ("rain", "snow")) or (
        fact.verb == "fall"
        and "partitive" not in fact.cues
        and fact.kind.dimension == "length"
        and "theme" in fact.cues
    ):
        fact.action = (
            "arrive"
            if fact.kind.head
            or any(told.kind.head in ("rain", "snow") or told.verb in ("rain", "snow") for told in teller.told)
            else fact.action
        )
    if fact.verb in ("win", "lose") and fact.kind.head in ("game", "match", "race"):
        fact.action = ""  # A game that is lost is played all the same.
    if fact.verb == "take" and fact.kind.head in PICTURES and "drawn" not in fact.cues and not fact.tag("from", "to"):
        fact.action = "make"
    if money and "aside" in fact.cues and fact.role in ("for", "place", "with"):
        action = "pay" if fact.verb in _PAYING_VERBS else _PRICE_ACTIONS.get(fact.action)
        if (doing := fact.tag("activity")) is not None and doing.head == "sell" and fact.action == "get":
            fact.action, action = "sell", "get"  # "made $24 selling buns for $2 each"
        if fact.role == "with":
            fact.action, fact.verb = ("have", "have") if fact.action != "pay" else ("give", "hand")
        elif (fact.verb in _JOBS and fact.subject is not None) or (
            fact.per is None
            and action is None
            and fact.action in ("act", "")
            and fact.role == "place"
            and any(has_trait(s.phrase, "time") and s.is_counted for s in slots.slots)
        ):
            fact.action, fact.verb = "get", "earn"  # "babysat for 3 hours at $4 an hour"
        elif action is not None:
            fact.cues |= {f"to_{fact.action}"}
            fact.action, fact.verb = action, "pay" if action == "pay" else "earn"
        else:
            fact.action, fact.verb = "cost", "cost"
        fact.cues -= {"aside"}
        goods = [slot for slot in slots.with_role("object") if not has_trait(slot.phrase, "pronoun")]
        parties = [teller.referents.party(slot.phrase, fact.subject) for slot in goods]
        fact.tags = (*(Tag("for", party, f"for {party.text}") for party in parties), *fact.tags)
    elif fact.kind.head == "point" and fact.role == "for" and fact.action not in ("buy", "sell", "give"):
        fact.action, fact.verb, fact.cues = "get", "score", fact.cues - {"aside"}  # "hit the bell for 25 points"
    elif money and fact.verb == "be" and fact.subject is not None and "person" not in fact.subject.traits:
        fact.action, fact.verb = "cost", "cost"
    elif money and fact.action == "buy":  # "bought $40 worth of food"
        fact.action, fact.verb = "pay", "pay"
    elif money and fact.action == "make":
        fact.action = "get"
    elif (
        not money
        and "aside" in fact.cues
        and fact.action == "pay"
        and fact.role in ("for", "place")
        and fact.kind.dimension != "time"
        and all(is_money(slot.phrase) or slot.phrase.head is None for slot in slots.with_role("object"))
    ):
        fact.action, fact.verb = "buy", "buy"


def with_as_object(fact: Fact, slot: Slot, slots: Slots) -> None:
    """ "has a tank with 9 fish" has them, and "makes a pie with 5 figs" uses them."""
    objects = slots.with_role("object")
    paid_with = fact.action in ("get", "buy") and (
        has_trait(slot.phrase, "coin")
        or not any(
            has_trait(o.phrase, "container") or (o.is_single and fact.kind.head in ("page", "piece")) for o in objects
        )
    )
    if (
        not objects
        or objects[0].is_counted
        or paid_with
        or not (fact.is_state or fact.action in ("make", "get", "buy") or fact.verb in ("fill", "open", "stock"))
    ):
        return
    fact.cues, fact.role = fact.cues - {"aside"}, ""
    if fact.action == "make":
        fact.verb, fact.action = "use", "consume"
    elif not fact.is_state and fact.action not in ("get", "buy"):
        fact.verb, fact.action = "have", "have"


def _is_of_several(phrase: Phrase) -> bool:
    """ "the front cover of some cards" is one for each card."""
    inner = phrase.of
    return (
        number_of(phrase) == "singular"
        and is_definite(phrase)
        and inner is not None
        and inner.amount is not None
        and number_of(inner) == "plural"
        and not has_trait(phrase, "group", "time")
    )


def _is_all_that_is_owned(slot: Slot, frame: Fact) -> bool:
    """To have things "in her collection" or "in stock" is just to have them."""
    phrase = slot.phrase
    if slot.role != "place" or frame.subject is None or phrase.head is None or phrase.modifiers or phrase.amount:
        return False
    own = phrase.determiner is not None and phrase.determiner.sense == "possessive"
    return (own and phrase.head.norm in ("collection", "possession")) or phrase.head.norm == "stock"
