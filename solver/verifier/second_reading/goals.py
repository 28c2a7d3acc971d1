"""What the question asks for, as a term."""

from __future__ import annotations

from itertools import permutations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import POSSIBLY, converted
from wordstep.solver.verifier.second_reading.labels import Labels, Words
from wordstep.solver.verifier.second_reading.lots import Lot, Per, is_one_list
from wordstep.solver.verifier.second_reading.matching import (
    LOSSES,
    by_deed,
    clash,
    is_rival,
    is_wider,
    likeness,
    narrow,
    says,
)
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount, gather, opening
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.words import listed


def goal_term(sheet: Sheet, want: Lot) -> Term:
    if want.relation and want.relation.how == "compare":
        return _difference(sheet, want)
    if want.has("beyond"):
        return _beyond_the_goal(sheet, want)
    if "difference" in want.heads or "difference" in sheet.story.question_words:
        return _named_difference(sheet, replace(want, per=()))
    if want.has("left") and "same" in sheet.story.question_words:
        want = replace(want, per=())
    return _rate(sheet, want) if want.per else quantity(sheet, want)


def _strain_of_sum(sheet: Sheet, want: Lot) -> int:
    """ "2 hours a week" adds nothing to a number of weeks."""
    kin = [lot for lot in sheet.lots if sheet.is_of(lot, want.kind) and not lot.has("implied")]
    if any(per.kind.noun == want.kind.noun for lot in kin for per in lot.per):
        return 3
    is_denied_of_some = (
        not want.has("not")
        and any(lot.has("not") and lot.verb == want.verb for lot in kin)
        and not any(lot.verb == want.verb and not lot.has("not") for lot in kin)
    )
    return 2 * (is_denied_of_some or _is_a_missing_part(sheet, kin, want))


def _strain_of_unknown(sheet: Sheet, want: Lot) -> int:
    """What the text itself tells is no unknown."""
    kin = [lot for lot in sheet.lots if sheet.is_of(lot, want.kind) and not lot.has("implied")]
    if any(lot.has("vague") and likeness(sheet, lot, want) > 1 and not lot.is_state for lot in kin):
        return 0
    if any(lot.kind.dimension == "time" and per.kind.noun == want.kind.noun for lot in kin for per in lot.per):
        return 0
    if want.has("start"):
        kin = opening(kin)
    elif _is_about_the_start(want, kin):
        return 0
    telling = [lot for lot in kin if _tells(sheet, lot, want)]
    if telling and _is_a_missing_part(sheet, kin, want):
        return 0
    if telling:
        return 5
    if any(sheet.fits(want.kind, per.kind) for lot in sheet.lots for per in lot.per if not per.soft):
        return 0
    return 1 + (want.has("total") and len(kin) > 1)


def _is_a_missing_part(sheet: Sheet, kin: list[Lot], want: Lot) -> bool:
    """Whether a whole or an outcome is told, with parts of which none is what the question names."""
    if want.has("total", "left", "now", "start") or len(kin) < 2:
        return False
    has_rest, is_split = any(lot.has("rest") for lot in kin), want.is_state and _is_split(kin)
    wholes = [lot for lot in kin if _is_whole_or_outcome(lot)] or (kin[:1] if is_split else _undivided(kin, want))
    parts = [lot for lot in kin if lot not in wholes and (not lot.is_state or want.is_state)]
    is_the_other = not has_rest and not listed("rest").isdisjoint(sheet.story.question_words)
    return bool(wholes and parts) and (is_the_other or _names_none(want, kin if is_split else parts))


def _undivided(kin: list[Lot], want: Lot) -> list[Lot]:
    """The first lot, if the later ones and the question each name a place or a time of their own, and it names none."""
    for slot in ("place", "hour", "when", "to"):
        is_divided = all(lot.labels.clashes(slot, want.labels) and not lot.per for lot in kin[1:])
        if is_divided and slot not in kin[0].labels.facets and not kin[0].per and kin[0].act == kin[1].act:
            return kin[:1]
    return []


def _is_split(kin: list[Lot]) -> bool:
    return all(lot.has("part", "named") and lot.is_state and not lot.has("rest") for lot in kin[1:])


def _is_whole_or_outcome(lot: Lot) -> bool:
    return not lot.per and (lot.has("total") or (lot.has("left") and lot.is_state))


def _names_none(want: Lot, lots: list[Lot]) -> bool:
    return any(not any(says(lot, want, slot) for lot in lots) for slot in want.labels.facets if slot != "doing")


def _tells(sheet: Sheet, lot: Lot, want: Lot) -> bool:
    if lot.has("vague") or want.has("more", "not") or (lot.has("total") and not want.has("total")):
        return False
    if not all(per.soft or (sheet.told(per.kind) and per.kind[:2] != want.kind[:2]) for per in lot.per):
        return False
    is_held = want.has("left", "now", "end") or (want.is_state and not lot.has("need"))
    return (is_held or (likeness(sheet, lot, want) > 1 and lot.has("need") == want.has("need"))) and _bears_out(
        sheet, lot, want
    )


def _bears_out(sheet: Sheet, lot: Lot, want: Lot) -> bool:
    def allows(slot: str) -> bool:
        if says(lot, want, slot) or (lot.per and slot != "who"):
            return True
        return slot not in ("sort", "when", "hour", "aspect") and not is_rival(sheet, lot, want, slot)

    return not is_wider(lot, want) and all(map(allows, want.labels.facets))


def quantity(sheet: Sheet, want: Lot) -> Term:
    """Either the story's lots add up to it, or it is one more lot, which a balance settles."""
    if want.kind.dimension == "money" and (term := _money_kept(sheet, want)):
        return term
    options = [("sum", _strain_of_sum(sheet, want)), ("unknown", _strain_of_unknown(sheet, want))]
    if want.has("left") and _may_leave_over(sheet):
        words = sheet.story.words
        options.append(("left over", int(_is_paid(sheet, want) and words.isdisjoint(("many", "possible")))))
    if (scale := _scale(sheet, want)) and scale[-1].has("question"):
        options.append(("in proportion", 2))
    way = sheet.choose(("goal", want.id), options)
    if way == "in proportion":
        return _in_proportion(sheet, want, scale[-1])
    if way == "left over":
        return _left_over(sheet, want)
    if way == "unknown":
        return unknown(sheet, want).term + want.shift
    return amount(sheet, want, gather(sheet, want)) + want.shift


def _scale(sheet: Sheet, want: Lot) -> list[Lot]:
    """The last amount of another kind, if it is a new case of a kind that was told before."""
    told = [lot for lot in sheet.lots if lot.term.used and not lot.per and lot.kind[:2] != want.kind[:2]]
    kinds = [lot.kind for lot in sheet.lots if told and lot is not told[-1] and not lot.has("implied", "question")]
    return told[-1:] if any(sheet.fits(kind, told[-1].kind) for kind in kinds) else []


def _in_proportion(sheet: Sheet, want: Lot, case: Lot) -> Term:
    sheet.remove(case)
    bases, amounts = (
        [lot for lot in lots_of(sheet, kind) if not lot.has("implied")] for kind in (case.kind, want.kind)
    )
    if len(bases) != 1 or len(amounts) != 1 or bases[0].sources & amounts[0].sources:
        raise Stuck
    if is_one_list(bases[0], amounts[0]) or case.has("left", "part", "more") or amounts[0].relation or case.relation:
        raise Stuck
    return amounts[0].term * case.term / bases[0].term


def unknown(sheet: Sheet, want: Lot) -> Lot:
    """Enters the asked amount where it belongs in the order of events."""
    kin = [lot for lot in sheet.lots if sheet.fits(lot.kind, want.kind) and not lot.has("implied")]
    kin += [
        lot for lot in sheet.lots if lot.has("vague") and lot not in kin and sheet.fits(lot.kind, want.kind, POSSIBLY)
    ]
    lot = replace(want, relation=None).unmarked("part", "total", "question")
    if vague := _vague_one(sheet, kin, want):
        sheet.remove(vague)
        return sheet.add(
            replace(lot, value=vague.term, at=vague.at, act=vague.act, labels=want.labels.over(vague.labels))
        )
    if _is_about_the_start(want, kin):
        lot = replace(lot, act="have", labels=Labels()) if _is_what_was_drawn_on(want, kin) else lot
        return sheet.add(replace(lot, at=-1).marked("start"))
    return sheet.add(lot if want.is_state else _before_the_outcome(sheet, lot))


def _vague_one(sheet: Sheet, kin: list[Lot], want: Lot) -> Lot | None:
    """The "some" that the question asks about."""
    vague = [lot for lot in kin if lot.has("vague") and lot.is_state == want.is_state and not clash(lot, want)]
    return next(iter(by_deed(sheet, vague, want)[0]), None)


def _before_the_outcome(sheet: Sheet, lot: Lot) -> Lot:
    states = [
        each for each in sheet.lots if each.is_state and not (each.has("start", "part", "implied") or each.is_rate)
    ]
    return replace(lot, at=states[-1].at - 1) if states and any(each.at < states[-1].at for each in sheet.lots) else lot


def _is_about_the_start(want: Lot, kin: list[Lot]) -> bool:
    if not kin or want.has("left", "now", "end"):
        return False
    if _is_what_was_drawn_on(want, kin):
        return True
    is_before_the_deeds = want.has("past") and not kin[0].is_state and any(lot.is_state for lot in kin)
    return want.is_state and (want.has("start") or is_before_the_deeds)


def _is_what_was_drawn_on(want: Lot, kin: list[Lot]) -> bool:
    """Deeds and then a remainder are told, and no start: "read 38 pages and has 25 left. How long is the book?"."""
    *deeds, last = kin
    if not deeds or not (last.is_state and last.has("left")) or want.has("need", "more"):
        return False
    are_losses = not any(lot.is_state or lot.has("vague") or lot.act in ("get", "buy", "make") for lot in deeds)
    are_losses = are_losses and not any(lot.labels.slot("to") & want.labels.slot("who") for lot in deeds)
    return are_losses and (want.is_state or (want.act not in LOSSES and all(lot.verb != want.verb for lot in deeds)))


def _may_leave_over(sheet: Sheet) -> bool:
    words = sheet.story.words
    is_shared = not words.isdisjoint(
        ("equally", "evenly", "same", "equal", "share", "divide", "split", "each", "fill", "over")
    )
    return is_shared or any(not per.soft or lot.act == "cost" for lot in sheet.lots for per in lot.per)


def _is_paid(sheet: Sheet, want: Lot) -> bool:
    return want.kind.dimension == "money" or any(lot.act == "cost" and lot.kind == want.kind for lot in sheet.lots)


def _left_over(sheet: Sheet, want: Lot) -> Term:
    rates = [lot for lot in sheet.lots if lot.per and sheet.fits(lot.kind, want.kind)]
    groups = [lot for lot in sheet.lots if not lot.per and not sheet.fits(lot.kind, want.kind) and lot.term.used]
    divisors = [lot for lot in rates if not any(sheet.fits(each.kind, lot.per[0].kind) for each in groups)]
    divisors = [lot for lot in divisors if not any(per.is_period for per in lot.per)]
    divisor = sheet.choose("divisor", [(lot, 0 if rates else 1) for lot in (divisors if rates else groups)])
    sheet.remove(divisor)
    held = replace(want, marks=frozenset({"now"}), labels=Labels(), act="have")
    supply = amount(sheet, held, gather(sheet, want))
    if (sheet.value(supply) or 0) < (sheet.value(divisor.term) or 0):
        raise Stuck
    return apply("remainder", supply, divisor.term)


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
    said = [_said_of(side) for side in (own, base)]
    ones, others = (
        [lot for lot in lots if (words - rival) & _said_of(lot) and not (rival - words) & _said_of(lot)]
        for words, rival in permutations(said)
    )
    neutral = [lot for lot in lots if lot not in ones and lot not in others]
    if len(ones) == len(others) == 1 and not _may_be_changed(own, ones[0], others[0], neutral):
        sheet.excuse(neutral)
        return ones[0].term, others[0].term
    if len(lots) != 2 or neutral != lots[:1] or own.has("now", "start") or base.has("now", "start"):
        return None
    whole, part = lots
    is_whole = not (said[0] ^ said[1]) & _said_of(whole) and said[0] - said[1] and said[1] - said[0]
    if not is_whole or not sheet.is_less(part, whole) or part.relation or whole.per:
        return None
    return (part.term, whole.term - part.term) if ones else (whole.term - part.term, part.term)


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
    if sheet.prefer("more", is_wanting, 1 + is_wanting):
        return _rate(sheet, want) if want.is_rate else quantity(sheet, replace(want, per=()).marked("need", "more"))
    lots = gather(sheet, want)
    if len(lots) < 2:
        lots = [lot for lot in sheet.lots if not lot.has("implied", "vague") and not lot.is_rate]
    alike = [lot for lot in lots if lot.verb == want.verb]
    lots = sheet.keep(lots, alike) if len(alike) == 2 and not want.is_state else lots
    own = narrow(sheet, lots, want)[0] if len(lots) != 2 else lots[:1]
    others = [lot for lot in lots if all(lot is not each for each in own)]
    if not others:
        raise Stuck
    return apply("abs", total(lot.term for lot in own) - total(lot.term for lot in others))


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


def _money_kept(sheet: Sheet, want: Lot) -> Term | None:
    """Change is what was handed over less the bill, and profit is takings less costs."""
    words = sheet.story.question_words
    if words.isdisjoint(("change", "profit", "back")):
        return None
    lots = gather(sheet, want)
    if len(lots) < 2:
        return None
    if "profit" in words:
        return total(lot.term if lot.act == "get" else -lot.term for lot in lots)
    for lot in lots:
        settle(sheet, lot.term)
    paid = _handed_over(sheet, lots)
    return total([*(lot.term for lot in paid), *(-lot.term for lot in lots if lot not in paid)])


def _handed_over(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    paid = [lot for lot in lots if lot.has("as with", "as from")]
    paid = paid or [lot for lot in lots if lot.act == "give" and "tip" not in lot.names]
    paid = paid or [lot for lot in lots if lot.is_state and lot.verb != "be"]
    return paid or [max(lots, key=lambda lot: sheet.value(lot.term) or 0)]


def _beyond_the_goal(sheet: Sheet, want: Lot) -> Term:
    lots = gather(sheet, want)
    if sum(lot.has("need", "plan") for lot in lots) != 1:
        raise Stuck
    return total(-lot.term if lot.has("need", "plan") else lot.term for lot in lots)
