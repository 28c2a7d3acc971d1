"""What the question asks for, as a term."""

from __future__ import annotations

from itertools import permutations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import converted
from wordstep.solver.verifier.second_reading.labels import Labels, Words
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.matching import (
    clash,
    likeness,
    narrow,
)
from wordstep.solver.verifier.second_reading.quantities import quantity, unknown
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount, gather
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total


def goal_term(sheet: Sheet, want: Lot) -> Term:
    if want.has("need") and (term := _evening_out(sheet, want)):
        return term
    if want.relation and want.relation.how == "compare":
        return _difference(sheet, want)
    if want.has("beyond"):
        return _beyond_the_goal(sheet, want)
    if "difference" in want.heads or "difference" in sheet.story.question_words:
        return _named_difference(sheet, replace(want, per=()))
    return _rate(sheet, want) if want.per else quantity(sheet, want)


def _difference(sheet: Sheet, want: Lot) -> Term:
    assert want.relation is not None
    base, own = want.relation.base, replace(want, relation=None)
    if base is None:
        return _unsaid_difference(sheet, own)
    if told := [
        lot
        for lot in sheet.lots
        if not lot.verb and lot.clause == want.clause and lot.kind.dimension and sheet.fits(lot.kind, want.kind)
    ]:
        sheet.remove(told[0])  # "longer than 3 hours"
        return apply("abs", _side(sheet, own) - converted(told[0].term, told[0].kind, want.kind))
    if (told_sides := _told_sides(sheet, own, base)) and not sheet.allow(("worked sides", want.id), 2):
        return _gap_between(want, *told_sides)
    base = replace(base, per=tuple(_per_of(sheet, per, want.relation.focus) for per in want.per))
    sides = [replace(side, marks=side.marks - {"more", "part"}) for side in (own, base)]
    one, other = (_side(sheet, side) for side in sides)
    if one == other:
        raise Stuck
    return _gap_between(want, one, other)


def _gap_between(want: Lot, one: Term, other: Term) -> Term:
    return one / other if want.has("how many times") else apply("abs", one - other)


def _told_sides(sheet: Sheet, own: Lot, base: Lot) -> tuple[Term, Term] | None:
    """The two amounts that the words of each side single out, whatever their verbs; or one, and the rest of a whole."""
    lots = _comparable(sheet, own) if not (own.labels.has_list or base.labels.has_list) else []
    ones, others = _only_of(own, base, lots), _only_of(base, own, lots)
    neutral = [lot for lot in lots if lot not in ones and lot not in others]
    if len(ones) == len(others) == 1 and not _may_be_changed(own, ones[0], others[0], neutral):
        sheet.excuse(neutral)
        return ones[0].term, others[0].term
    if len(lots) != 2 or neutral != lots[:1] or not _is_split_in_two(sheet, own, base, *lots):
        return None
    part, rest = lots[1].term, lots[0].term - lots[1].term
    return (part, rest) if ones else (rest, part)


def _only_of(side: Lot, rival: Lot, lots: list[Lot]) -> list[Lot]:
    own, other = _said_of(side) - _said_of(rival), _said_of(rival) - _said_of(side)
    return [lot for lot in lots if own & _said_of(lot) and not other & _said_of(lot)]


def _is_split_in_two(sheet: Sheet, own: Lot, base: Lot, whole: Lot, part: Lot) -> bool:
    """ "8 of 30 trees died. How many more survived than died?" """
    one, other = _said_of(own), _said_of(base)
    if own.has("now", "start") or base.has("now", "start") or not (one - other and other - one):
        return False
    return not (one ^ other) & _said_of(whole) and sheet.is_less(part, whole) and not (part.relation or whole.per)


def _comparable(sheet: Sheet, own: Lot) -> list[Lot]:
    """The plain amounts of the asked kind; or its rates, when the question is of "a" thing and "a" thing."""
    lots = [lot for lot in sheet.lots if sheet.is_of(lot, own.kind) and not lot.has("implied")]
    if not any(lot.per for lot in lots):
        return [] if own.per else [lot for lot in lots_of(sheet, own.kind) if not lot.has("implied")]
    articles = [spot for spot in sheet.story.script.asking if spot.word.norm in ("a", "an", "each")]
    are_for_one = all(len(lot.per) == 1 and not lot.per[0].kind.dimension and lot.per[0].size is ONE for lot in lots)
    return (
        lots
        if len(articles) > 1
        and are_for_one
        and len({lot.kind[:2] for lot in lots}) == 1
        and lots[0].kind.noun == own.kind.noun
        else []
    )


def _said_of(lot: Lot) -> Words:
    return lot.names.union([lot.verb], *((per.kind.noun, *per.sorts) for per in lot.per))


def _may_be_changed(want: Lot, one: Lot, other: Lot, neutral: list[Lot]) -> bool:
    if any(lot.has("vague", "not") or lot.is_joint for lot in (one, other)) or want.has("not", "left", "start", "now"):
        return True
    later = (lot for lot in neutral if lot.order > min(one.order, other.order))
    return not one.per and any(lot.relation is None and not lot.is_state for lot in later)


def _per_of(sheet: Sheet, per: Per, standard: Words) -> Per:
    """ "A cap costs how much more than a hat?" is of one cap and of one hat."""
    told = [each for lot in sheet.lots for each in lot.per if each.kind.noun in standard and each.sorts <= standard]
    return replace(told[0], soft=True, count=None) if per.soft and told else per


def _side(sheet: Sheet, side: Lot) -> Term:
    listed_lots = [
        lot for lot in sheet.lots if side.labels.slot("sort") & {lot.kind.noun, lot.kind.stuff} and not lot.per
    ]
    if side.labels.has_list and len({lot.kind for lot in listed_lots}) > 1:  # "than figs and plums together"
        return total(lot.term for lot in listed_lots)
    is_rated = any(_is_about(sheet, each, per) for lot in sheet.lots for each in lot.per for per in side.per)
    if not (side.is_rate or is_rated):
        return quantity(sheet, replace(side, per=()))
    term = _rate(sheet, side)
    sheet.lots = [lot for lot in sheet.lots if not lot.has("unit")]
    return term


def _named_difference(sheet: Sheet, want: Lot) -> Term:
    """ "The difference between ...": the two sides that the question's words pick out, or the only two lots."""
    lots = [lot for lot in gather(sheet, want) if not lot.has("question")]
    sides = next((facet for facet in want.labels.facets.values() if len(facet) == 2), ())
    named = [[lot for lot in lots if (one - other) & lot.names] for one, other in permutations(sides, 2)]
    if len(lots) > 2 and named and all(named) and named[0] != named[1]:
        sheet.excuse(lots)
    else:
        named = [[lot] for lot in _only_pair(sheet, lots)]
    one, other = (total(lot.term for lot in side) for side in named)
    return apply("abs", one - other)


def _only_pair(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    if len(lots) < 2:
        lots = [lot for lot in sheet.lots if not lot.has("implied", "vague", "question")]
    if len(lots) > 2:
        common = frozenset.intersection(*(lot.names for lot in lots)) | {""}
        lots = sheet.keep(lots, [lot for lot in lots if (lot.names - common) & sheet.story.question_words])
    if len(lots) != 2:
        raise Stuck
    return lots


def _unsaid_difference(sheet: Sheet, want: Lot) -> Term:
    """ "How many more?" with no standard: what is still wanting, or the gap to the one rival."""
    if any(lot.marks >= {"vague", "more"} and lot.verb == want.verb for lot in sheet.lots):
        return quantity(sheet, want)  # "She found more. How many more did she find?"
    is_wanting = want.has("need", "future", "able", "plan") or "doing" in want.labels.facets
    if is_wanting and not sheet.allow("rival", 2):
        return _rate(sheet, want) if want.is_rate else quantity(sheet, replace(want, per=()).marked("need", "more"))
    return _gap_to_the_rival(sheet, want)


def _gap_to_the_rival(sheet: Sheet, want: Lot) -> Term:
    lots = gather(sheet, want)
    if len(lots) < 2:
        lots = [lot for lot in sheet.lots if not lot.has("implied", "vague") and not lot.is_rate]
    alike = [lot for lot in lots if lot.verb == want.verb]
    lots = sheet.keep(lots, alike) if len(alike) == 2 and not want.is_state else lots
    own = narrow(sheet, lots, want)[0] if len(lots) != 2 or want.has("how many times") else lots[:1]
    others = [lot for lot in lots if all(lot is not each for each in own)]
    if not others:
        raise Stuck
    return _gap_between(want, total(lot.term for lot in own), total(lot.term for lot in others))


def _ways_to_a_rate(sheet: Sheet, want: Lot, per: Per) -> list[tuple[str, int]]:
    rates = [lot for lot in sheet.lots for each in lot.per if _is_about(sheet, each, per)]
    is_given = any(not clash(lot, want, ("sort", "who")) or lot.kind != want.kind for lot in rates)
    is_told = any(sheet.fits(lot.kind, want.kind) and likeness(sheet, lot, want) > 1 for lot in rates)
    is_counted = bool(sheet.told(per.kind))
    return [
        (
            "for one",
            3
            if not is_given or any(lot.act == "share" and lot.kind == want.kind and not lot.per for lot in sheet.lots)
            else 0,
        ),
        ("unknown", 3 if is_told and is_given else int(not is_counted)),
        ("divided", 1 + is_told),
        ("plain", int(is_counted) if per.soft else 3),
    ]


def _is_about(sheet: Sheet, given: Per, asked: Per) -> bool:
    is_rival = given.sorts and asked.sorts and not (given.sorts <= asked.sorts or asked.sorts <= given.sorts)
    return not is_rival and (sheet.fits(given.kind, asked.kind) or sheet.fits(asked.kind, given.kind))


def _rate(sheet: Sheet, want: Lot) -> Term:
    """An amount for one of something: what the story's rates give for one, or a whole shared out."""
    per, others = want.per[0], want.per[1:]
    way = sheet.choose(("rate", want.id, len(others)), _ways_to_a_rate(sheet, want, per))
    rest = replace(want, per=others)
    if way == "unknown":
        sheet.lots = [lot for lot in sheet.lots if not (lot.id == per.count and lot.has("implied"))]
        return unknown(sheet, replace(want, per=tuple(replace(each, soft=False) for each in want.per))).term
    if way == "for one" and not any(lot.has("unit") and lot.kind == per.kind for lot in sheet.lots):
        one = Lot(sheet.story.notes.new_id(), want.at, want.clause, per.kind, per.size)
        sheet.add(replace(one, labels=Labels().adding("sort", [per.sorts])).marked("question", "unit", "implied"))
    if way != "divided":
        return _rate(sheet, rest) if others else quantity(sheet, rest)
    sharers = ("place", "to", "who") if per.kind.noun in rest.labels.words else ("place", "to")
    shared = replace(rest, labels=rest.labels.without(*sharers))
    whole = _rate(sheet, shared) if others else amount(sheet, shared, gather(sheet, shared))
    count = _count(sheet, want, per)
    sheet.charge(2 * bool(whole.used & count.used and whole.op != "sum"))
    return whole / count


def _count(sheet: Sheet, want: Lot, per: Per) -> Term:
    labels = want.labels.without("sort").adding("sort", [per.sorts])
    counted = Lot(-want.id, want.at, want.clause, per.kind, labels=labels)
    lots = [lot for lot in gather(sheet, counted) if lot.kind[:2] != want.kind[:2]]
    names = sheet.story.notes.cast.names
    holders = {lot.labels.slot("who") for lot in sheet.lots if lot.kind[:2] == want.kind[:2]}
    people = len(names) if len(names) > 1 else sum(map(sheet.is_person, holders))
    if not lots and people > 1 and not per.kind.dimension:
        return number(people)
    lots = narrow(sheet, [lot for lot in lots if lot.has("question")] or lots, counted)[0]
    if not lots:
        raise Stuck
    return total(lot.term for lot in lots)


def _beyond_the_goal(sheet: Sheet, want: Lot) -> Term:
    lots = gather(sheet, want)
    if sum(lot.has("need", "plan") for lot in lots) != 1:
        raise Stuck
    return total(-lot.term if lot.has("need", "plan") else lot.term for lot in lots)


def _evening_out(sheet: Sheet, want: Lot) -> Term | None:
    """What one of two must get to have as many as the other; half of that, if the other gives it."""
    script = sheet.story.script
    lots = [lot for lot in sheet.told(want.kind) if not lot.has("question") or not lot.relation]
    is_asked = script.asks({"same", "equal"}) or any(
        lot.has("question") and lot.relation and not lot.relation.used for lot in sheet.lots
    )
    holders = {lot.labels.slot("who") for lot in lots if lot.is_state and not lot.per}
    if not is_asked or len(lots) != 2 or len(holders) != 2 or want.labels.slot("who") not in holders:
        return None
    gap = apply("abs", lots[0].term - lots[1].term)
    return gap / number(2) if want.act == "give" and want.labels.slot("to") in holders else gap
