"""Gives each "each", "per" and "a day" of a clause to the amount that it divides."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Phrase
from wordstep.lexicon.units import rate_unit
from wordstep.solver.verifier.second_reading.drafts import Draft, Notes
from wordstep.solver.verifier.second_reading.kinds import OCCASION, ONCE_A, UNNAMED, Kind, size
from wordstep.solver.verifier.second_reading.lots import Per
from wordstep.solver.verifier.second_reading.mentions import (
    is_a_company,
    is_each,
    is_one,
    is_priced_together,
    is_single,
    kind_of,
)
from wordstep.solver.verifier.second_reading.scenes import (
    Scene,
    Slot,
    head_of,
    is_counted,
    is_each_word,
    within,
)
from wordstep.solver.verifier.second_reading.terms import ONE, number
from wordstep.solver.verifier.second_reading.words import group_size, listed, measured_by

_PERIODS = {"hourly": "hour", "daily": "day", "everyday": "day", "weekly": "week", "monthly": "month"}
_PERIODS |= {"yearly": "year", "annually": "year", "annual": "year", "nightly": "day"}
_EVEN = ("same", "equal")


def give_denominators(root: Scene, drafts: list[Draft], notes: Notes) -> None:
    for draft in drafts:
        _inner_rate(draft, drafts, notes)
    for scene in root.family():
        for position, per in _markers(scene, drafts, notes):
            if not _is_said_to_be_even(root):
                _give(per, position, scene, drafts, notes)
        for word in scene.adverbs:
            if is_each_word(word):
                _distribute(word.span[0], scene, drafts, notes)
    _repeat(drafts)
    for holder, content in pairwise(drafts):
        _fill(holder, content)
    for draft in drafts:
        if not any(per.kind.dimension != "time" for per in draft.lot.per):
            _soft_rate(draft, drafts, notes)


def _is_said_to_be_even(root: Scene) -> bool:
    """In "96 trees in 12 rows, with the same number in each", "each" divides no number of the text."""
    phrases = [slot.phrase for scene in root.family() for slot in scene.slots]
    if any(phrase.amount and phrase.amount.asked for phrase in phrases):
        return False
    evens = (each for each in phrases if not is_counted(each) and any(word.norm in _EVEN for word in each.modifiers))
    return any(head_of(phrase) in (*listed("counting"), "") for phrase in evens)


def _add(draft: Draft, per: Per) -> None:
    if all(known.kind[:2] != per.kind[:2] for known in draft.lot.per):
        marks = draft.lot.marks if per.soft else draft.lot.marks - {"implied"}
        draft.lot = replace(draft.lot, per=(*draft.lot.per, per), marks=marks)


def _per(phrase: Phrase, drafts: list[Draft], notes: Notes, soft: bool = False) -> Per:
    kind, inner = kind_of(phrase), list(within(phrase))
    count = next((draft.lot for draft in drafts if any(draft.mention.phrase is each for each in inner[:2])), None)
    if kind.noun in ONCE_A and not notes.counts(kind):
        kind = Kind(ONCE_A[kind.noun], "time")
    elif phrase.head and (phrase.head.sense in ("weekday", "weekdays") or phrase.head.lemma == "weekday"):
        kind = Kind("week", "time")
    elif kind.noun in ("everyone", "everybody"):
        kind = Kind("person")
    elif count and kind == UNNAMED:
        kind = count.kind
    sorts = notes.cast.sorts(phrase) - {kind.noun}
    if head_of(phrase) == "weekday":
        return Per(kind, size=number(Fraction(1, 5)), soft=soft)
    return Per(kind, sorts, soft=soft, count=count.id if count and count.kind[:2] == kind[:2] else None)


def _inner_rate(draft: Draft, drafts: list[Draft], notes: Notes) -> None:
    mention = draft.mention
    if speed := rate_unit(head_of(mention.phrase)):
        _add(draft, Per(Kind(speed[1].name, speed[1].dimension)))
    outer = mention.outer
    if outer and outer.head and mention.role in ("size", "content") and outer.head.lemma not in listed("counting"):
        if _names_the_amount(outer):
            return
        is_plural = outer.head.sense == "plural"
        _add(draft, _per(replace(outer, of=None) if not outer.amount else outer, drafts, notes, soft=not is_plural))
        count = next((other.lot for other in drafts if other.mention.phrase is outer), None)
        *others, last = draft.lot.per
        draft.lot = replace(draft.lot, per=(*others, replace(last, count=count.id if count else None)))


def _names_the_amount(phrase: Phrase) -> bool:
    """ "A weight of 5 kg" is one amount, and "8 payments of $20" are several."""
    head = head_of(phrase)
    return head == "population" or (bool(measured_by(head)) and head != "bill" and not phrase.amount)


def _markers(scene: Scene, drafts: list[Draft], notes: Notes) -> Iterator[tuple[int, Per]]:
    for word in (*scene.adverbs, *scene.adjectives, *(word for slot in scene.slots for word in slot.phrase.modifiers)):
        if word.norm in _PERIODS:
            yield word.span[0], Per(Kind(_PERIODS[word.norm], "time"))
    if scene.subject and _describes_any_of_them(scene):
        yield scene.start, _per(scene.subject, drafts, notes)
    if _asks_about_just_one(scene):
        yield scene.start, Per(UNNAMED)
    if "each time" in scene.flags and scene.act != "arrive":
        yield scene.start, Per(OCCASION)
    if scene.subject and _goes_on_about_each(scene.subject, scene):
        yield scene.start, _per(scene.subject, drafts, notes)
    for slot in scene.slots:
        is_rate = slot.sense == "per" or slot.key in ("a", "an", "each", "every") or is_priced_together(slot, scene)
        for phrase in [slot.phrase] if is_rate else filter(is_each, within(slot.phrase)):
            yield phrase.span[0], _marked_per(phrase, slot, drafts, notes)


def _goes_on_about_each(subject: Phrase, scene: Scene) -> bool:
    """The second verb of "Each child took 2 figs and ate 1"."""
    return is_each(subject) and "same subject" in scene.flags and scene.flags.isdisjoint(("left", "together"))


def _asks_about_just_one(scene: Scene) -> bool:
    """ "What does one weigh?" """
    subject = scene.subject
    return bool(subject and scene.phrases("asked") and is_one(subject) and kind_of(subject) == UNNAMED)


def _describes_any_of_them(scene: Scene) -> bool:
    """ "... into pieces that are 4 feet long"."""
    subject, host = scene.subject, scene.host
    if scene.link != "relative" or scene.act != "have" or scene.standards or not (subject and host):
        return False
    is_bare_plural = subject.head and subject.head.sense == "plural" and not (subject.amount or subject.determiner)
    return bool(is_bare_plural) and subject in host.phrases("into", "in")


def _marked_per(phrase: Phrase, slot: Slot, drafts: list[Draft], notes: Notes) -> Per:
    per = _per(phrase, drafts, notes)
    own = next((draft for draft in drafts if draft.mention.phrase is phrase and draft.lot.value), None)
    if own:  # "every 3 days" sizes the denominator and counts nothing
        drafts.remove(own)
        notes.periods.append((own.lot.term, per.kind))
        return replace(per, size=own.lot.term, count=None)
    if any(word.norm == "other" for word in phrase.modifiers) and per.kind.dimension == "time":
        return replace(per, size=number(2))
    return per


def _left_out(target: Draft, drafts: list[Draft], notes: Notes) -> Per:
    """What a bare "each" ranges over: the count before its amount, those who share, or the story's last group."""
    counts = [draft for draft in drafts if not draft.lot.kind.dimension and not draft.lot.has("implied")]
    earlier = [each.lot for each in counts if each.start < target.start and each.lot.kind[:2] != target.lot.kind[:2]]
    later = [each.lot for each in counts if each.start > target.start and each.lot.has("as from", "as for", "as to")]
    if own := earlier[-1:] or later[:1]:
        return Per(own[0].kind, count=own[0].id)
    return Per(_sharers(target, notes) or notes.last_group(target.lot.kind))


def _sharers(target: Draft, notes: Notes) -> Kind | None:
    """The "each" of "How much does each pay?" is one of the story's people, and not of what they bought."""
    subject, lot = target.scene.subject, target.lot
    if not (subject and is_each(subject) and lot.act in ("pay", "get")):
        return None
    if any(other.has("as among", "as to", "as between") for other in notes.lots):
        return None
    doers = (other.kind for other in reversed(notes.lots) if other.has("as subject"))
    are_several = notes.cast.party or len(notes.cast.people) > 1
    people = (kind for kind in doers if "person" in notes.lexicon.noun_classes(kind.noun))
    return next(people, Kind("person") if are_several else None)


def _give(per: Per, position: int, scene: Scene, drafts: list[Draft], notes: Notes) -> None:
    able = [draft for draft in drafts if _may_take(draft, per)]
    able = [draft for draft in able if not draft.lot.has("implied")] or able
    able = [draft for draft in able if draft.scene is scene] or able
    if not able:
        return
    target = _target(able, per, position)
    per = _completed(per, target, drafts, notes)
    is_fee = target.lot.kind.dimension == "money" and target.start < position and per.kind.dimension
    for draft in [target] if is_fee else _peers(target, able):
        own = [other.lot.id for other in drafts if other is not draft and _counts(other, per)]
        count = own[0] if per.count is None and len(own) == 1 else per.count
        _add(draft, replace(per, count=count, early=position < draft.start))


def _completed(per: Per, target: Draft, drafts: list[Draft], notes: Notes) -> Per:
    """A bare "each" and "a dozen" do not say of what."""
    if per.kind == Kind("dozen") and not notes.counts(per.kind):
        return replace(_left_out(target, drafts, notes), size=number(group_size("dozen")))
    return _left_out(target, drafts, notes) if per.kind == UNNAMED else per


def _target(able: list[Draft], per: Per, position: int) -> Draft:
    """The asked amount, or the nearest before the marker. A period passes on to the count of a rate."""
    before = [draft for draft in able if draft.start < position]
    target = next((draft for draft in able if draft.lot.has("asked")), before[-1] if before else able[0])
    counts = [draft for draft in able if any(known.count == draft.lot.id for known in target.lot.per)]
    return counts[0] if counts and per.kind.dimension == "time" else target


def _peers(target: Draft, drafts: list[Draft]) -> list[Draft]:
    """The amounts of the same list."""
    return [
        each for each in drafts if each.mention.slot is target.mention.slot and each.mention.role == target.mention.role
    ]


def _counts(draft: Draft, per: Per) -> bool:
    return draft.lot.kind[:2] == per.kind[:2] and not draft.lot.has("implied")


def _may_take(draft: Draft, per: Per) -> bool:
    lot = draft.lot
    if draft.mention.phrase.amount is None and lot.value is None and not lot.relation:
        return False
    if lot.id == per.count or (lot.kind[:2] == per.kind[:2] != UNNAMED[:2] and not lot.has("guessed")):
        return False
    is_share_of_them = lot.relation and lot.relation.how == "share" and lot.kind[:2] == per.kind[:2]
    return draft.mention.role != "whole" and not lot.has("vague") and not is_share_of_them


def _distribute(position: int, scene: Scene, drafts: list[Draft], notes: Notes) -> None:
    """A bare "each" spreads the nearest amount over the plural before it."""
    objects = _spreadable(scene, drafts)
    if not objects:
        return
    target = _nearest_to_each(position, objects)
    if target.lot.per and target.mention.role == "content":
        return
    plurals = [slot.phrase for each in scene.root.family() for slot in each.slots if _is_spread_over(slot, target)]
    over = max(plurals, key=lambda phrase: phrase.span, default=scene.subject)
    over = scene.subject if scene.link == "relative" and scene.subject else over
    is_before_all = all(draft.start >= position for draft in objects)
    for draft in _peers(target, objects) if is_before_all or over is scene.subject else [target]:
        _spread_over(draft, over, drafts, notes)


def _spreadable(scene: Scene, drafts: list[Draft]) -> list[Draft]:
    own = [draft for draft in drafts if draft.scene is scene] or drafts
    own = [draft for draft in own if not draft.lot.has("implied") or draft.lot.is_price] or own
    return [draft for draft in own if draft.mention.slot.key != "subject"] or ([] if scene.phrases("object") else own)


def _nearest_to_each(position: int, objects: list[Draft]) -> Draft:
    """The amount before it; but in "sold 4 pens each for $2", the price."""
    before = [draft for draft in objects if draft.start < position]
    prices = [draft for draft in objects if draft.start > position and draft.mention.slot.key in ("for", "at")]
    is_ahead = prices and not (before and before[-1].lot.kind.dimension) and prices[0].lot.kind.dimension == "money"
    held = [draft for draft in objects if 0 < draft.start - position <= len("each with ") and draft.lot.has("as with")]
    return held[0] if held else prices[0] if is_ahead else before[-1] if before else objects[0]


def _spread_over(draft: Draft, over: Phrase | None, drafts: list[Draft], notes: Notes) -> None:
    if over and over.conjuncts and not draft.lot.has("asked"):
        draft.spread = over
        return
    over = over.of if over and is_a_company(over) else over
    is_plural = over and not (over.head and over.head.traits & {"pronoun", "name"})
    per = _per(over, drafts, notes) if over and is_plural else Per(UNNAMED)
    if per.kind == UNNAMED:
        sorts = notes.cast.sorts(over) if over and head_of(over) == "one" else per.sorts
        per = replace(_left_out(draft, drafts, notes), sorts=sorts)
    is_early = any(word.norm == "each" and word.span[0] < draft.start for word in draft.scene.adverbs)
    _add(draft, replace(per, early=is_early and over is draft.scene.subject))


def _is_spread_over(slot: Slot, target: Draft) -> bool:
    phrase = slot.phrase
    if slot is target.mention.slot or (phrase.span[0] > target.start and not target.lot.has("asked")):
        return False
    if phrase.head and phrase.head.norm == "ones":
        return True  # "in the blue ones he puts 20 each"
    is_plural = phrase.amount or phrase.conjuncts or (phrase.head and phrase.head.sense == "plural")
    return bool(is_plural) and slot.key in ("subject", "object", "to", "into", "among")


def _repeat(drafts: list[Draft]) -> None:
    """ "3 laps twice a day": the other amounts of the clause are for one occasion."""
    for times in (draft for draft in drafts if draft.lot.kind == OCCASION):
        for draft in drafts:
            is_amount = not draft.lot.has("implied") or draft.lot.kind.dimension
            is_span = draft.lot.kind.dimension == "time" and size(draft.lot.kind) >= size(Kind("day", "time"))
            is_counter = any(per.count == draft.lot.id for each in drafts for per in each.lot.per)
            if is_amount and not (draft.lot.kind == OCCASION or is_span or is_counter or draft.lot.has("asked")):
                _add(draft, Per(OCCASION, count=times.lot.id))


def _fill(holder: Draft, content: Draft) -> None:
    """ "3 tanks with 50 liters" and "jars that hold 6" tell what is in each one."""
    is_held = (
        content.scene.act == "have"
        and content.scene.link in ("relative", "ing")
        and content.scene.verb not in ("be", "include")
    )
    is_held = is_held and not content.scene.phrases("subject")
    is_with = content.mention.slot.key == "with" and content.scene is holder.scene and content.mention.role
    head = holder.mention.phrase.head
    if not (is_held or is_with) or content.lot.per or content.lot.has("total", "asked") or holder.lot.kind.dimension:
        return
    if head and head.sense == "plural" and holder.lot.kind != content.lot.kind:
        _add(content, Per(holder.lot.kind, soft=True, count=holder.lot.id))


def _soft_rate(draft: Draft, drafts: list[Draft], notes: Notes) -> None:
    """ "A pen costs $2" and "5 minutes to fold a shirt" are about any one such thing."""
    for slot, phrase in _typical_things(draft) if _may_be_typical(draft) else ():
        if any(other.mention.phrase is phrase and _is_an_amount_like_any(other) for other in drafts):
            continue
        per = _per(phrase, drafts, notes, soft=True)
        for one in (other for other in drafts if other.lot.id == per.count):
            one.lot = one.lot.marked("implied")
        _add(draft, replace(per, is_one=bool(phrase.amount) and slot.key in ("subject", "object")))
        if phrase.determiner and phrase.determiner.sense in ("definite", "possessive"):
            is_plural = phrase.head and phrase.head.sense == "plural"
            draft.lot = draft.lot.marked("particular") if is_plural else draft.lot.marked("particular", "single")


def _is_an_amount_like_any(one: Draft) -> bool:
    """The price in "6 pens for $1" and the time in "5 shirts in 1 minute each" only happen to be 1."""
    lot = one.lot
    is_for_each_thing = any(not (per.soft or per.is_period or per.early) for per in lot.per)
    return (lot.is_price and not lot.has("implied")) or (is_for_each_thing and bool(lot.kind.dimension))


def _typical_things(draft: Draft) -> list[tuple[Slot, Phrase]]:
    """The first; and after a subject, the next too: "a mill makes 40 sacks in an hour"."""
    scene, of = draft.scene, draft.mention.phrase.of
    if (
        draft.lot.has("asked")
        and of
        and is_single(of)
        and measured_by(head_of(draft.mention.phrase))
        and not kind_of(of).dimension
    ):
        return [(draft.mention.slot, of)]  # "the cost of one pen"
    slots = [slot for each in scene.family() for slot in each.slots if slot is not draft.mention.slot]
    if scene.subject and not scene.phrases("subject"):
        slots.insert(0, Slot("subject", "", scene.subject))
    found = [(slot, phrase) for slot in slots if _stands_for_any(phrase := _measured(slot.phrase), slot, draft)]
    found = [(slot, phrase) for slot, phrase in found if kind_of(phrase)[:2] not in (draft.lot.kind[:2], UNNAMED[:2])]
    return found[: 2 if found and found[0][0].key == "subject" and draft.lot.act != "cost" else 1]


def _may_be_typical(draft: Draft) -> bool:
    lot = draft.lot
    if lot.has("implied", "vague") or lot.value is ONE or lot.kind == OCCASION or (lot.relation and lot.act != "cost"):
        return False
    return draft.mention.slot.key != "subject" or (draft.scene.verb == "be" and not lot.has("part"))


def _measured(phrase: Phrase) -> Phrase:
    """The pen, for "the price of a pen"."""
    return (phrase.of or phrase.owner or Phrase(phrase.span)) if measured_by(head_of(phrase)) else phrase


def _stands_for_any(phrase: Phrase, slot: Slot, draft: Draft) -> bool:
    head = phrase.head
    if (
        head is None
        or "name" in head.traits
        or head.lemma in listed("counting")
        or (draft.lot.has("asked") and kind_of(phrase).dimension)
    ):
        return False
    is_priced = draft.lot.kind.dimension == "money" and draft.scene.verb in ("cost", "be", "sell", "charge")
    if is_single(phrase):
        return slot.key in ("subject", "object", "for", "in", "on", "out of", "from", "off", "to") or (
            slot.key == "into" and not phrase.amount
        )
    is_bare_plural = head.sense == "plural" and not phrase.determiner and not phrase.amount
    if draft.lot.has("asked") or phrase.amount:
        return False
    if is_bare_plural and slot.key in ("for", "on") and not draft.lot.kind.dimension:
        return True
    return (is_priced or draft.scene.verb == "cost") and slot.key in ("subject", "object", "for")
