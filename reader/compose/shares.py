"""Parts of a whole: "3 of them", "half of the rest", "all but 2", "what percent of the figs"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, UNNAMED, Amount, Cue, Kind, Mark
from wordstep.frames.syntax import Number, Phrase
from wordstep.lexicon.meanings import NOUNS
from wordstep.reader import labels
from wordstep.reader.compose.attributes import about, picked_by_relative
from wordstep.reader.compose.comparisons import (
    Degree,
    Tell,
    adopt_kind,
    factor_of,
    is_said_of_last,
    points_back,
    previous,
    scale,
    told_beside,
)
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT, kind_of, last_kind, plain_kind
from wordstep.reader.compose.phrases import (
    adverbs,
    has,
    is_asked,
    is_attribute,
    is_indefinite,
    is_measured,
    is_modified,
    is_named,
    is_plural,
    is_rest,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import owner_of, sorts_of
from wordstep.reader.compose.spots import Spot
from wordstep.reader.compose.standards import standard_of

_SHARE_NOUNS = {"percent": PERCENT, "percentage": PERCENT, "fraction": NUMBER, "part": NUMBER, "portion": NUMBER}


def wholes(draft: Draft, spot: Spot, amount: Amount) -> tuple[int, ...]:
    """The amount that a count is taken from: it says "of them", or it is a subject with its noun left out."""
    phrase = spot.phrase
    is_partitive = phrase.head is None and phrase.of is not None
    is_elided = phrase.head is None and spot.part is None and not (phrase.amount and phrase.amount.degree)
    last = draft.amounts[-1] if draft.amounts else amount
    if phrase.head is None and spot.part is None and last.verb == amount.verb and last.whole:
        return last.whole  # "Another 3 are ..."
    if _is_recount(amount):
        return ()
    if not (is_partitive or is_elided or amount.denies):
        return _sorted_out_of(draft, spot, amount)
    tops = _undivided(draft, amount)
    if is_elided and not is_partitive and _stands_alone(draft, amount, tops, is_asked(phrase)):
        return ()
    return tuple(tops[:1]) or UNNAMED


def _is_recount(amount: Amount) -> bool:
    """ "Now there are 12 of them" counts them all again, and so does "at first there were 12"."""
    is_timed = not amount.cues.isdisjoint(("now", "start")) or (
        amount.verb == "be" and bool(amount.marked("time")) and not amount.marked("place", "thing", "deed")
    )
    return is_timed and amount.effect == "holds" and not (amount.denies or "sorted" in amount.cues)


def _stands_alone(draft: Draft, amount: Amount, tops: list[int], is_question: bool) -> bool:
    """A bare count is no part if it does as an earlier one did, or comes first. "22 are white" is always a part."""
    if "sorted" in amount.cues or not tops:
        return "sorted" not in amount.cues
    last = draft.amounts[tops[0]]
    is_listed_with = last.span[0] >= draft.tokens[0].span[0] and bool(last.marked("place") and amount.marked("place"))
    if is_listed_with or (last.effect == "removes" and "left" in amount.cues):
        return True
    alike = [draft.amounts[index] for index in tops] if is_question else [last]
    return amount.verb != "be" and any(each.verb == amount.verb for each in alike)


def share(draft: Draft, predication: Predication, spot: Spot, amount: Amount, tell: Tell) -> int | None:
    phrase = next((part.phrase for part in spot.phrase.parts if part.kind == "share" and part.phrase), spot.phrase)
    said = phrase.amount
    if is_rest(phrase):
        return _rest(draft, spot, amount)
    if is_asked(phrase) and noun(phrase) in _SHARE_NOUNS:
        if noun(phrase) == "fraction" and phrase.of and has(phrase.of, "unit") and is_indefinite(phrase.of):
            kind = kind_of(draft, phrase.of)  # "What fraction of a pound" asks how many pounds.
            label = replace(amount.label, singular=kind.singular, plural=kind.plural)
            return draft.ask(draft.add(replace(amount, kind=kind, label=label, status="referred")), predication.span)
        return _asked_share(draft, predication, phrase, amount)
    if said is None or (size := said.factor or said.number) is None:
        return None
    if sense(said.quantifier) == "all_but":
        index = draft.add(replace(amount, whole=wholes(draft, spot, amount) or UNNAMED, rule="all but"))
        kept = draft.state(draft.operand(amount.kind, phrase.span, "all but"), size)
        whole = _whole(draft, predication, spot, index, phrase.of, tell)
        return draft.equate("sum", "parts", "all but", index, (whole, kept), phrase.span, (1, -1))
    if not _is_share(draft, phrase, size):
        return None
    return _share(draft, predication, spot, phrase, amount, size, tell)


def _is_share(draft: Draft, phrase: Phrase, size: Number) -> bool:
    """ "She ate half" is a share, but "half a pound" is a weight, and after that so is a bare "0.3"."""
    if phrase.of is not None and has(phrase.of, "unit") and is_indefinite(phrase.of):
        return False
    if size.percent or (phrase.amount is not None and phrase.amount.factor is not None):
        return phrase.of is not None or bool(draft.kinds)
    is_bare_fraction = "." not in draft.words(size.span) and bool(draft.kinds)
    return phrase.head is None and size.value < 1 and (phrase.of is not None or is_bare_fraction)


def _share(
    draft: Draft, predication: Predication, spot: Spot, phrase: Phrase, amount: Amount, size: Number, tell: Tell
) -> int:
    assert phrase.amount is not None
    is_named_amount = is_attribute(phrase.of) and not _is_whole_lot(phrase.of) and amount.effect != "loses"
    is_part = phrase.amount.factor is None and not is_named_amount and predication.standard is None
    is_new = is_part or amount.effect not in STATES
    if is_said_of_last(draft, predication):
        index = next(draft.recent())[0]
    else:
        index = draft.add(replace(amount, rule="share", status="told" if is_new else "referred"))
    if predication.rule == "nested":
        draft.revise(index, status="bare", label=labels.interim(amount.kind))
    whole = _whole(draft, predication, spot, index, phrase.of, tell)
    adopt_kind(draft, index, whole)
    degree = Degree(factor=size, vague=phrase.amount.hedge)
    if not is_part:
        scale(draft, degree, index, whole, amount.span)
        return index
    draft.revise(index, whole=(whole,))
    operands = (factor_of(draft, size, degree, phrase.span), whole)
    return draft.equate("percent" if size.percent else "product", "fraction", "share", index, operands, amount.span)


def _whole(draft: Draft, predication: Predication, spot: Spot, part: int, of: Phrase | None, tell: Tell) -> int:
    """The amount that a share is a share of."""
    amount = draft.amounts[part]
    while of is not None and of.head is None and of.of is not None and not is_measured(of):
        of = of.of
    if of is None:
        kind = last_kind(draft)
        return _last_whole(draft, part, kind) or draft.add(stock(amount, kind, "start", *_stocked_at(draft, amount)))
    if (named := _named_whole(draft, predication, spot, part, of, tell)) is not None:
        return named
    if (count := number(of)) is not None and not of.conjuncts:
        return counted_whole(draft, amount, kind_of(draft, of), count)
    if (share_meant := _share_called(draft, predication, part, of)) is not None:
        return share_meant
    kind = kind_of(draft, replace(of, amount=None), amount.verb)
    if _is_of_what_is_left(spot.phrase, of, amount) or _is_said_to_remain(predication):
        draft.revise(part, cues=amount.cues - {"left"})
        return draft.add(stock(amount, kind, "left"))
    return _whole_pointed_at(draft, part, of, kind)


def _stocked_at(draft: Draft, share: Amount) -> list[Mark]:
    """A rise "in the pond" is a share of what the pond has."""
    holders = {each for _, told in draft.recent() if told.effect == "holds" for each in told.marked("agent", "place")}
    return [mark for mark in share.marks if mark.slot == "place" and mark.referent in holders]


def _whole_pointed_at(draft: Draft, part: int, of: Phrase, kind: Kind) -> int:
    """The whole that "them", "her money" or "the red ones" stands for."""
    amount, owner = draft.amounts[part], owner_of(draft, of)
    is_nearest = norm(of.head or of.determiner) in ("those", "these") and of.relative is None
    if not is_named(of) and owner is None and (index := _last_whole(draft, part, kind, is_nearest)) is not None:
        return index
    whole = stock(amount, kind, "now", Mark("agent", owner)) if owner else stock(amount, kind, "start")
    if owner and (same := _whole_just_shared(draft, whole)) is not None:
        return same
    return draft.add(whole if is_named(of) else replace(whole, firm=sorts_of(draft, of)))


def _is_of_what_is_left(share: Phrase, of: Phrase, amount: Amount) -> bool:
    return is_rest(of) or is_modified(share, "left") or ("left" in amount.cues and amount.effect not in STATES)


def _named_whole(draft: Draft, predication: Predication, spot: Spot, part: int, of: Phrase, tell: Tell) -> int | None:
    if _is_whole_lot(of):
        return None
    if points_back(of):
        return previous(draft, part, of.span)
    setting = predication.but(parts=[], standard=None, question=False, host=None, rule="", cues=frozenset())
    named = about(of, setting) or picked_by_relative(of, setting)
    if named is not None and predication.standard is None and _names_own_kind(draft, part, named):
        return previous(draft, part, of.span)
    if predication.standard is not None:
        named = standard_of(predication, spot, predication.standard)
    return None if named is None else told_beside(draft, part, named, tell)


def counted_whole(draft: Draft, amount: Amount, kind: Kind, count: Number) -> int:
    """ "Half of the 20 figs": a whole that is told here, or told again."""
    for index, earlier in draft.recent():
        if earlier.kind.noun == kind.noun and draft.value(index) == count.value:
            return draft.state(index, count)
    agents = [mark for mark in amount.marks if mark.slot == "agent"]
    whole = replace(stock(amount, kind, "start", *agents), status="told", event=amount.event - 1)
    return draft.state(draft.add(whole), count)


def _may_be_them(amount: Amount, kind: Kind) -> bool:
    is_one_sort = bool(amount.firm) and amount.rule != "comparison"
    return amount.kind == kind and not amount.per and amount.rule != "whole" and not is_one_sort


def _last_whole(draft: Draft, part: int, kind: Kind, is_nearest: bool = False) -> int | None:
    """ "Them" is the amount last told, or the whole that it too was a share of."""
    earlier = [(index, each) for index, each in draft.recent() if index < part and _may_be_them(each, kind)]
    if not earlier:
        return None
    index, last = earlier[0]
    is_just_told = last.status == "told" and last.span[0] >= draft.tokens[0].span[0]
    if is_nearest and is_just_told and last.verb != draft.amounts[part].verb:
        return index
    if last.rule == "share" and last.whole:
        return last.whole[0]
    is_alone = sum(each.status == "told" for _, each in earlier) <= 1 or last.rule == "comparison"
    is_fraction = last.kind.dimension == "count" and (draft.value(index) or 1) < 1
    return index if is_alone and not is_fraction and last.effect not in ("loses", "removes") else None


def stock(amount: Amount, kind: Kind, cue: Cue, *marks: Mark) -> Amount:
    """Points at all that there is of a kind: at the start, now, or left."""
    label = labels.remaining(kind) if cue == "left" else labels.total(kind)
    cues: frozenset[Cue] = frozenset({cue, "future"})
    return Amount(kind, label, amount.span, "whole", "referred", amount.event, "have", marks=marks, cues=cues)


def _rest(draft: Draft, spot: Spot, amount: Amount) -> int:
    """ "The rest" is what the stock has come to."""
    told = kind_of(draft, spot.phrase, amount.verb)
    if _has_no_whole(draft, told):
        said = amount.kind.sorts - told.sorts
        kind = plain_kind(draft, min(said)) if _names_a_kind(draft, said) else amount.kind
        return draft.add(replace(amount, kind=kind, cues=amount.cues - {"left", "sorted"}, vague=spot.phrase.span))
    if _parts_may_overlap(draft):
        raise refuse(
            "unsupported", "I cannot tell what the rest is, since the parts before it may overlap.", spot.phrase.span
        )
    kind = _split(
        draft,
        replace(told, sorts=told.sorts - {"other"}),
        is_named(spot.phrase.of or spot.phrase) and noun(spot.phrase) not in NOUNS["rest"],
    )
    left = _not_kept(draft, amount, kind)
    left = draft.add(stock(amount, kind, "left", *_givers(draft, amount))) if left is None else left
    own = replace(kind, sorts=kind.sorts | (amount.kind.sorts - told.sorts))
    index = draft.add(replace(amount, rule="rest", whole=(left,), cues=amount.cues - {"left"}, kind=own))
    return draft.equate("same", "identity", "rest", index, (left,), spot.phrase.span)


def _givers(draft: Draft, rest: Amount) -> list[Mark]:
    """The rest that Bo gives to Al is of Bo's stock, where Al has one too."""
    holders = {agent for _, each in draft.recent() if each.effect == "holds" for agent in each.marked("agent")}
    giver = rest.flow.loser
    return [Mark("agent", giver)] if giver and {giver, rest.flow.gainer} <= holders else []


def _parts_may_overlap(draft: Draft) -> bool:
    """Those that are not green may be the very ones that are yellow."""
    parts = [each for _, each in draft.recent() if each.whole and each.status == "told"]
    sorted_out = {each.whole for each in parts if "sorted" in each.cues and not each.denies}
    return any(each.denies and each.whole in sorted_out for each in parts)


def _split(draft: Draft, kind: Kind, is_named: bool) -> Kind:
    """Where there is a rest, the sorts told after a wider count are parts of it. Gives the kind of the whole."""
    lexicon = draft.lexicon
    told = [
        (index, each)
        for index, each in draft.recent()
        if (each.status == "told" or each.rule == "comparison") and not each.per and "weak" not in each.cues
    ]
    told = [(index, each) for index, each in reversed(told) if each.kind.dimension == kind.dimension]
    wider = [
        (index, each)
        for index, each in told
        if each.kind.noun == kind.noun or lexicon.may_be(kind.noun, each.kind.noun)
    ]
    if not wider or wider[0][1].whole:
        return kind
    first, whole = wider[0]
    parts = [index for index, each in told if _is_sort_of(draft, each, whole)]
    for index in parts:
        draft.revise(index, whole=(first,), effect="holds" if draft.amounts[index].verb != whole.verb else whole.effect)
    return whole.kind if parts and not (is_named and kind.sorts) else kind


def _is_sort_of(draft: Draft, amount: Amount, whole: Amount) -> bool:
    is_narrower = (
        amount.keys > whole.keys or amount.kind.sorts - whole.kind.sorts or amount.kind.noun != whole.kind.noun
    )
    is_alike = amount.effect == "holds" or (_is_same_deed(amount, whole) and "extra" not in amount.cues)
    is_of_kind = amount.kind.noun == whole.kind.noun or draft.lexicon.may_be(amount.kind.noun, whole.kind.noun)
    return amount.event > whole.event and not amount.whole and bool(is_narrower) and is_alike and is_of_kind


def _asked_share(draft: Draft, predication: Predication, phrase: Phrase, amount: Amount) -> int:
    unit = _SHARE_NOUNS[noun(phrase)]
    kind = kind_of(draft, phrase.of) if phrase.of is not None and not is_attribute(phrase.of) else last_kind(draft)
    kind = _members(draft, kind) if has(phrase.of, "group") else kind
    own = amount.kind.sorts - kind_of(draft, phrase).sorts
    label = replace(amount.label, singular=kind.singular, plural=kind.plural)
    sorted_kind = replace(kind, sorts=kind.sorts | own)
    part = draft.add(replace(amount, kind=sorted_kind, status="referred", label=label, firm=own, whole=UNNAMED))
    whole = draft.add(stock(amount, kind, "start"))
    size = draft.ask(draft.operand(unit, phrase.span, "share"), predication.span)
    draft.revise(size, label=labels.SHARE)
    draft.equate("percent" if unit is PERCENT else "product", "fraction", "share", part, (size, whole), amount.span)
    return part


def _members(draft: Draft, group: Kind) -> Kind:
    """A share "of the class" is a share of the people or the animals that the story counts in it."""
    told = [each for _, each in draft.recent() if each.status == "told"]
    if not told or not all(group.noun in {holder.noun for holder in each.marked("agent", "place")} for each in told):
        return group
    classes = [draft.lexicon.noun_classes(each.kind.noun) for each in told]
    shared = (name for name in ("person", "animal") if all(name in each for each in classes))
    return next((plain_kind(draft, name) for name in shared), group)


def _sorted_out_of(draft: Draft, spot: Spot, amount: Amount) -> tuple[int, ...]:
    """ "7 seats are empty" picks out some of the seats that were counted."""
    is_sorted = "sorted" in amount.cues and spot.part is None
    if not (is_sorted and amount.kind.sorts):
        return ()
    counts = [(index, each) for index, each in draft.recent() if each.kind.noun == amount.kind.noun and not each.per]
    wider = [index for index, each in counts if each.kind.sorts < amount.kind.sorts and "sorted" not in each.cues]
    return tuple(wider[:1])


def _is_whole_lot(phrase: Phrase | None) -> bool:
    """ "The population" and "the total" are all that there is."""
    return phrase is not None and noun(phrase) in NOUNS["lot"] and phrase.of is None


def _has_no_whole(draft: Draft, kind: Kind) -> bool:
    """In "there are 9 girls and the rest are boys", the one count is a fellow part, and the whole is not told."""
    earlier = [each for _, each in draft.recent() if each.kind.dimension == kind.dimension and "weak" not in each.cues]
    return len(earlier) == 1 and earlier[0].span[0] >= draft.tokens[0].span[0] and not earlier[0].whole


def _names_a_kind(draft: Draft, said: frozenset[str]) -> bool:
    return len(said) == 1 and bool(draft.lexicon.noun_classes(min(said)) & {"person", "animal"})


def _is_same_deed(amount: Amount, whole: Amount) -> bool:
    return amount.verb == whole.verb or (amount.effect == whole.effect and "total" in whole.cues)


def _undivided(draft: Draft, amount: Amount) -> list[int]:
    """The earlier counts of its noun that are no parts themselves, the latest first."""
    earlier = [(index, each) for index, each in draft.recent() if each.kind.noun == amount.kind.noun and not each.per]
    return [index for index, each in earlier if not each.whole and each.event != amount.event]


def _names_own_kind(draft: Draft, part: int, named: Predication) -> bool:
    """ "Al has twice the number of figs" does not say whose, so they are those last told of."""
    amount, things = draft.amounts[part], named.subject
    is_unplaced = named.lemma == "be" and not named.parts and things is not None and is_plural(things)
    is_unplaced = is_unplaced and things is not None and things.of is None and things.owner is None
    is_told = any(each.kind == amount.kind for index, each in draft.recent() if index < part)
    return is_unplaced and is_told and bool(amount.marked("agent")) and amount.kind.noun == noun(things)


def _whole_just_shared(draft: Draft, whole: Amount) -> int | None:
    """ "A third of his figs, and a fourth of his figs" are shares of one whole, unless the second comes "then"."""
    shares = [each for _, each in draft.recent() if each.rule == "share"][:2]
    if (
        len(shares) < 2
        or not shares[1].whole
        or "later" in shares[0].cues
        or shares[1].span[0] < draft.tokens[0].span[0]
    ):
        return None
    earlier = draft.amounts[shares[1].whole[0]]
    return (
        shares[1].whole[0]
        if (earlier.kind, earlier.marks, earlier.cues) == (whole.kind, whole.marks, whole.cues)
        else None
    )


def _not_kept(draft: Draft, amount: Amount, kind: Kind) -> int | None:
    """In "Bo keeps 5 and sells the rest", the rest is what there was just before, less the 5."""
    index, kept = next(draft.recent(), (0, amount))
    if kept.verb != "keep" or kept is amount or kept.kind.noun != kind.noun or kept.per:
        return None
    draft.revise(index, status="bare")
    before = draft.add(replace(stock(amount, kind, "left"), event=kept.event - 1))
    rest = draft.bare(before, label=labels.remaining(kind))
    return draft.equate("sum", "parts", "rest", rest, (before, index), amount.span, (1, -1))


def _share_called(draft: Draft, predication: Predication, part: int, of: Phrase) -> int | None:
    """After "half have a dog", "the dog owners" are that half, and so are "those who have a dog"."""
    index, last = next(
        ((index, each) for index, each in draft.recent() if index < part and each.rule != "whole"), (0, None)
    )
    if last is None or last.rule != "share" or not last.whole or last.denies or is_rest(of):
        return None
    relatives = [each for each in predication.asides if each.link == "relative" and not each.denied]
    name = draft.lexicon.canonical_noun(noun(of))
    said = {
        name,
        name.removesuffix("er"),
        name.removesuffix("r"),
        *sorts_of(draft, of),
        *(each.lemma for each in relatives),
    }
    whole = draft.amounts[last.whole[0]]
    own = {last.verb, *last.kind.sorts, *(mark.referent.noun for mark in last.marks if mark.slot == "thing")}
    if said.isdisjoint(own - whole.keys - {"", "be", "have", whole.kind.noun}):
        return None
    amount = draft.amounts[part]
    draft.revise(part, kind=replace(last.kind, sorts=last.kind.sorts | amount.kind.sorts))
    return index


def _is_said_to_remain(predication: Predication) -> bool:
    """As "the figs that she has left" and "those that remain" are."""
    relatives = [each for each in predication.asides if each.link == "relative"]
    return any("left" in each.cues or "left" in adverbs(each.parts) or each.lemma == "remain" for each in relatives)
