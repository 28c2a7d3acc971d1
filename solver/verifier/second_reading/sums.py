"""The amount that a description names, as a licensed sum of lots."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import ANYHOW, CERTAINLY, POSSIBLY, Kind, size
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import by_deed, clash, is_wider, narrow, says
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import holder_of, level
from wordstep.solver.verifier.second_reading.terms import Term, total
from wordstep.solver.verifier.second_reading.words import listed


def gather(sheet: Sheet, want: Lot) -> list[Lot]:
    """The lots of the wanted kind, taken as strictly as the story allows."""
    looseness = sheet.choose(("looseness", want.id), _loosenings(sheet, want))
    lots = lots_of(sheet, want.kind, looseness)
    if looseness == ANYHOW and _are_unrelated(sheet, want, [lot for lot in lots if not lot.has("implied")]):
        raise Stuck
    lots += _one_each(sheet, want, lots)
    told = [lot for lot in lots if not lot.has("implied")]
    implied = [lot for lot in lots if lot.has("implied") and _may_add_one(sheet, lot, want)]
    if told and implied and all(_is_plainly_one(lot, told) for lot in implied):
        told = sorted([*told, *implied], key=lambda lot: lot.order)
    return _without_preambles(sheet, _without_idle_prices(sheet, told) or implied)


def _without_idle_prices(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    """Where some things are bought in numbers, the price of another that is never mentioned again is not paid."""
    priced = {lot.labels.slot("who") for lot in lots if lot.has("derived")}
    kept = [lot for lot in lots if not lot.has("unmentioned") or lot.labels.slot("who") in priced]
    return sheet.keep(lots, kept) if priced else lots


def _loosenings(sheet: Sheet, want: Lot) -> list[tuple[int, int]]:
    """Once the story has the very kind, each lot of another that is let in costs more than leaving it out."""
    strict, possible, anyhow = (len(sheet.told(want.kind, each)) for each in (CERTAINLY, POSSIBLY, ANYHOW))
    options = [(CERTAINLY, 0)]
    if possible > strict:
        is_named = any(lot.kind.noun == want.kind.noun for lot in sheet.lots)
        options = [(CERTAINLY, int(not is_named)), (POSSIBLY, 3 * (possible - strict) if is_named else 0)]
    if anyhow > possible and not any(per.kind.noun == want.kind.noun for lot in sheet.lots for per in lot.per):
        options.append((ANYHOW, 3 * (anyhow - possible) if possible else 2))
    return options


def _may_add_one(sheet: Sheet, lot: Lot, want: Lot) -> bool:
    return sheet.fits(lot.kind, want.kind) and not lot.has("question", "unit")


def _is_plainly_one(lot: Lot, told: list[Lot]) -> bool:
    is_among_counts = any(other.clause == lot.clause and other.has("as object") for other in told)
    return lot.has("as object") and bool(is_among_counts or lot.kind.dimension or lot.act not in ("", "have", "act"))


def _without_preambles(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    """ "She picked some figs. She picked 4 on Monday": a vague amount that numbers then spell out."""
    preambles = {lot.id for lot, following in pairwise(lots) if lot.has("vague") and _spells_out(following, lot, lots)}
    return [lot for lot in lots if lot.id not in preambles or not sheet.is_loose(lot)]


def _by_parts_or_lack(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term | None:
    if _is_told_by_its_parts(sheet, want, lots):
        return total(lot.term for lot in lots[1:])
    lacks = [lot for lot in lots if lot.marks >= {"need", "more"}]
    needs = [lot for lot in lots if lot.has("need") and not lot.has("more")]
    is_held = want.is_state and not want.has("need", "future")
    return needs[0].term - lacks[0].term if is_held and len(lacks) == len(needs) == 1 == len(lots) - 1 else None


def _is_told_by_its_parts(sheet: Sheet, want: Lot, lots: list[Lot]) -> bool:
    """ "Some hens were in a yard. 4 went in and 6 stayed out. How many had been in the yard?" """
    whole, *parts = lots
    is_asked = want.is_state and want.has("past") and not want.has("left") and whole.is_state and sheet.is_loose(whole)
    return is_asked and len(parts) > 1 and all(lot.has("part") and not lot.relation for lot in parts)


def _spells_out(lot: Lot, vague: Lot, lots: list[Lot]) -> bool:
    if lot.has("left", "now", "total"):
        return False
    is_same_deed = lot.verb == vague.verb and lot.has("more") == vague.has("more")
    return is_same_deed or (vague is lots[0] and not vague.is_state)


def amount(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    if not lots or _mixes_scales(sheet, lots) or _mixes_rates_and_totals(lots):
        raise Stuck
    if term := _by_parts_or_lack(sheet, want, lots):
        return term
    lots = _without_their_total(want, lots)
    if (one := _singled_out(want, lots)) and not sheet.allow(("not the one", want.id), 2):
        return sheet.keep(lots, [one])[0].term
    if want.has("need", "plan") and (term := _shortfall(sheet, want, lots)):
        return term
    if want.has("not"):
        denied = [lot for lot in lots if lot.has("not")]
        if not denied and lots[1:] and lots[1].has("part"):
            return lots[0].term - plain_sum(sheet, want.unmarked("not"), lots[1:])
        lots = sheet.keep(lots, denied or lots)
    want = _described_or_not(sheet, want, lots)
    return (_held_or_added if want.is_state or want.has("left", "rest") else plain_sum)(sheet, want, lots)


def _described_or_not(sheet: Sheet, want: Lot, lots: list[Lot]) -> Lot:
    """In a story of just two amounts, words of the question that fit badly are more likely a rewording."""
    is_a_pair = len(lots) == 2 and not (
        sheet.story.passed_over or want.relation or any(lot.has("derived") for lot in lots)
    )
    may_be_idle = want.labels.facets and lots[1:] and not _picks_a_subject(want, lots)
    if may_be_idle and sheet.allow(("undescribed", want.id), 2 if is_a_pair else 4):
        return replace(want, labels=Labels())
    return want


def _picks_a_subject(want: Lot, lots: list[Lot]) -> bool:
    """Of like statements about the barn and the field, the question names just one."""
    named = [lot for lot in lots if lot.labels.slot("who") and lot.labels.slot("who") <= want.labels.words]
    others = [lot for lot in lots if lot not in named]
    return any(lot.verb == other.verb and clash(other, lot, ("who",)) for lot in named for other in others)


def _held_or_added(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    is_bare = not want.has("left", "rest", "now", "still", "end", "start")
    if is_bare and sheet.allow(("plain", want.id), 2 if want.verb == "be" else 3):
        return plain_sum(sheet, replace(want, verb=""), lots)
    return _held(sheet, want, lots)


def _singled_out(want: Lot, lots: list[Lot]) -> Lot | None:
    """Amounts that are compared stand side by side, so one that has more of the wanted words than any other is it."""
    if want.has("left", "rest", "not", "more") or want.labels.has_list:
        return None
    fits = [_fit(lot, want) for lot in lots]
    best = lots[fits.index(max(fits))]
    has_fellows = want.has("total") and any(not clash(lot, want) and lot is not best and not lot.per for lot in lots)
    is_changed = want.is_state and any(not (lot.is_state or lot.is_compared) for lot in lots)
    is_alone = fits.count(max(fits)) == 1 < len(lots)
    return best if is_alone and best.is_compared and not is_changed and not has_fellows else None


def _fit(lot: Lot, want: Lot) -> tuple[int, ...]:
    is_current = want.has("now") and lot.is_state and not lot.is_dated and not lot.has("past")
    shared = len(want.names & lot.names)
    return not is_wider(lot, want), not clash(lot, want, ("who",)), shared, not clash(lot, want), is_current


def _shortfall(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term | None:
    """What is needed, less what is there."""
    lots = sheet.keep(lots, [lot for lot in lots if not lot.labels.clashes("sort", want.labels)])
    due, needs = _due(want, lots)
    others = [lot for lot in lots if lot not in due and not lot.has("vague")]
    if not needs:
        return _still_due(sheet, want, due, others) if due else None
    if not others or _asks_the_whole_need(sheet, want):
        is_needed = want.act == "need"
        return total(lot.term for lot in disjoint(sheet, narrow(sheet, needs, want)[0], want)) if is_needed else None
    is_wanting = (
        want.has("more", "still", "left", "now", "future") or "doing" in want.labels.facets or want.act != "need"
    )
    return _gap(sheet, want, needs, others) if is_wanting else None


def _due(want: Lot, lots: list[Lot]) -> tuple[list[Lot], list[Lot]]:
    """What is to be had or done; and of that, what is told in full and not as "3 more"."""
    task = want.labels.slot("doing") | {want.verb}
    due = [lot for lot in lots if lot.has("need", "plan") or (lot.is_state and task & lot.labels.slot("doing"))]
    due = due or _limits(want, lots)
    needs = [lot for lot in due if _is_told_in_full(lot, due[0])]
    if not needs or not needs[0].is_state or needs[0].has("goal"):
        return due, needs
    incoming = [lot for lot in lots if lot.has("more") and lot.verb not in task and lot not in due]
    return due + incoming, needs + incoming


def _limits(want: Lot, lots: list[Lot]) -> list[Lot]:
    """A price that is to be met, or the room that is to be filled."""
    prices = [lot for lot in lots if lot.act == "cost" and want.has("more", "still")]
    rooms = [lot for lot in lots[:1] if lot.verb in listed("capacities") or want.verb == "fit"]
    return prices or (rooms if want.has("able", "future") or want.marks >= {"need", "more"} else [])


def _is_told_in_full(lot: Lot, first: Lot) -> bool:
    return not lot.has("vague") and (not lot.has("more") or (lot.sentence == first.sentence and lot is not first))


def _asks_the_whole_need(sheet: Sheet, want: Lot) -> bool:
    """ "How many does the whole wall need?" takes no account of those already laid."""
    return want.act == "need" and "whole" in sheet.story.question_words and not want.has("more", "still")


def _still_due(sheet: Sheet, want: Lot, due: list[Lot], others: list[Lot]) -> Term | None:
    """After "he needs 3 more", that is what is wanting, and the whole need is that and what he has."""
    if others and want.act == "need" and not want.has("more", "still", "now") and due[-1].has("more", "still"):
        return total(lot.term for lot in (*others, due[-1]))
    return None if want.has("total") else total(lot.term for lot in sheet.keep([*due, *others], due))


def _gap(sheet: Sheet, want: Lot, needs: list[Lot], others: list[Lot]) -> Term | None:
    held = level(sheet, others, replace(want, marks=frozenset(), labels=want.labels.without("place"))).term
    if held is None:
        return None
    needed = total(lot.term for lot in disjoint(sheet, needs, want))
    return needed + held if (sheet.value(held) or 0) < 0 else needed - held


def plain_sum(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    lots, strain = narrow(sheet, lots, want, ("sort",))
    lots, more_strain = by_deed(sheet, lots, want)
    lots, last_strain = narrow(sheet, lots, replace(want, labels=want.labels.without("sort")))
    sheet.charge(strain + more_strain + last_strain)
    if not lots:
        raise Stuck
    return total(lot.term for lot in disjoint(sheet, lots, want))


def disjoint(sheet: Sheet, lots: list[Lot], want: Lot) -> list[Lot]:
    """Leaves out a whole's parts, when the whole is there."""
    wholes = [lot for lot in lots if not lot.has("part", "rest", "whole")] or lots
    if wholes[0] is lots[0] and any(lot.verb != lots[0].verb or lot.is_state for lot in lots):
        lots = sheet.keep(lots, wholes)
    totals = [lot for lot in lots if lot.has("total") and not lot.has("derived")]
    added_later = [lot for lot in lots if totals and lot.has("more") and lot.order > totals[-1].order]
    return totals + added_later or lots


def _held(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    lots = relevant(sheet, want, [lot for lot in lots if not (lot.act in ("have", "cost") and is_wider(lot, want))])
    if want.has("start"):
        lots = sheet.keep(lots, opening(lots))
    stock = level(sheet, lots, want)
    if stock.term is None:
        raise Stuck
    if sheet.is_person(want.labels.slot("who")) and not holder_of(sheet, lots, want):
        sheet.charge(3 * any(sheet.is_person(lot.labels.slot("who")) for lot in lots))
    if want.has("not"):
        sheet.charge(0 if all(lot.has("not") for lot in lots) else 5)
    if want.has("left") and stock.term.op == "sum" and not stock.sightings:
        sheet.charge(0 if any(term.op == "minus" for term in stock.term.args) else 4)
    return stock.term


def opening(lots: list[Lot]) -> list[Lot]:
    """The lots that tell how things stood at first."""
    if marked := [lot for lot in lots if lot.has("start")]:
        return marked
    if not lots or lots[0].has("now", "left") or (not lots[0].is_state and any(lot.is_state for lot in lots)):
        return []
    first = [lot for lot in lots if lot.clause == lots[0].clause]
    return [] if any(lot.has("now") for lot in first) else first


def relevant(sheet: Sheet, want: Lot, lots: list[Lot]) -> list[Lot]:
    """The lots that may bear on a stock: none of another sort, and no state of another place or time."""
    lots = _of_the_owner(sheet, want, _of_the_things(sheet, want, lots))
    for slot in (slot for slot in ("sort", "aspect", "place", "when", "hour", "for") if slot in want.labels.facets):
        hits = [lot for lot in lots if says(lot, want, slot)]
        if slot == "place" and not hits:
            hits = _of_the_place_or_its_owner(want, lots)
        if hits and len(hits) < len(lots):
            lots = _beside(sheet, want, slot, hits, lots)
        elif not hits and slot == "sort":
            lots = _of_no_told_sort(sheet, want, lots)
    return lots


def _of_the_owner(sheet: Sheet, want: Lot, lots: list[Lot]) -> list[Lot]:
    """What Bo's album has is not in Ida's album."""
    owner, place = want.labels.slot("owner"), want.labels.slot("place")
    held = [lot for lot in lots if lot.is_state and place and place <= lot.labels.words]
    if not owner or not any(lot.labels.slot("who") == owner for lot in held):
        return lots
    others = [lot for lot in held if sheet.is_person(lot.labels.slot("who")) and lot.labels.slot("who") != owner]
    return sheet.keep(lots, [lot for lot in lots if lot not in others])


def _of_the_things(sheet: Sheet, want: Lot, lots: list[Lot]) -> list[Lot]:
    """ "How much do the cats weigh?" picks one of several products."""
    whose = want.labels.slot("who")
    if not whose or sheet.is_person(whose) or want.has("total", "left", "now"):
        return lots
    named = [lot for lot in lots if whose <= lot.names]
    return sheet.keep(lots, named) if named and all(lot.has("derived") for lot in lots) else lots


def _of_no_told_sort(sheet: Sheet, want: Lot, lots: list[Lot]) -> list[Lot]:
    plain = [lot for lot in lots if not lot.labels.clashes("sort", want.labels)]
    if plain:
        sheet.charge(2 * any(lot.has("part") or "sort" in lot.labels.facets for lot in lots))
        return plain
    lots, strain = narrow(sheet, lots, want, ("sort",))
    sheet.charge(strain)
    return lots


def _is_elsewhere(lot: Lot, want: Lot, slot: str) -> bool:
    is_moment = slot in ("when", "hour") and not want.has("left", "now", "end", "still")
    return lot.labels.clashes(slot, want.labels) and (lot.is_state or slot in ("sort", "aspect") or is_moment)


def _may_change(lot: Lot, stock: Lot) -> bool:
    return lot.at >= stock.at and (not lot.is_state or lot.has("now", "left")) and not stock.has("part")


def _beside(sheet: Sheet, want: Lot, slot: str, hits: list[Lot], lots: list[Lot]) -> list[Lot]:
    """The lots that say the wanted word, and the changes that may be to them."""
    is_current = want.has("left", "now", "end", "still")
    if not is_current and all(lot.has("part", "rest") for lot in hits):
        return sheet.keep(lots, hits)
    if slot == "sort":
        return _beside_in_sort(sheet, want, hits, lots)
    if slot == "place" and (others := _of_other_holders(want, hits, lots)):
        return sheet.keep(lots, [lot for lot in lots if lot not in others])
    if not any(lot.is_state for lot in hits):
        return lots if is_current or slot not in ("when", "hour") else hits
    if want.has("total"):
        return lots
    named = {id(lot) for lot in hits}
    return sheet.keep(lots, [lot for lot in lots if id(lot) in named or not _is_elsewhere(lot, want, slot)])


def _of_the_place_or_its_owner(want: Lot, lots: list[Lot]) -> list[Lot]:
    return [lot for lot in lots if lot.labels.slot("who") & want.labels.only("place", "owner").words]


def _of_other_holders(want: Lot, hits: list[Lot], lots: list[Lot]) -> list[Lot]:
    """What "the barn has" is not in the field, nor what Omar picked in Ida's basket."""
    held = [lot for lot in _of_the_place_or_its_owner(want, hits) if lot.is_state or "owner" in want.labels.facets]
    others = (lot for lot in lots if lot not in hits and not lot.has("part", "rest"))
    return [lot for lot in others if any(lot.verb == each.verb and clash(lot, each, ("who",)) for each in held)]


def _beside_in_sort(sheet: Sheet, want: Lot, hits: list[Lot], lots: list[Lot]) -> list[Lot]:
    named = {id(lot) for lot in hits}
    unrivalled = sheet.keep(lots, [lot for lot in lots if id(lot) in named or not _is_elsewhere(lot, want, "sort")])
    return [lot for lot in unrivalled if id(lot) in named or _may_change(lot, hits[0])]


def _one_each(sheet: Sheet, want: Lot, lots: list[Lot]) -> list[Lot]:
    """People take a seat each, and dogs a bone each, where the story has no rate for it."""
    is_for_people = want.kind.noun in listed("one_each") and want.has("left", "more", "need", "not")
    goods = [Kind(noun) for noun in sorted(want.labels.slot("for")) if want.has("not") and want.act in ("get", "have")]
    takers = [lot for kind in ([Kind("person")] if is_for_people else goods) for lot in sheet.told(kind)]
    if not takers or any(lot.sources & taker.sources for lot in lots for taker in takers):
        return []
    marks = {"derived", "part" if want.has("not") else "" if want.has("left") and not want.has("need") else "need"}
    taken = replace(takers[0], kind=want.kind, labels=Labels(), act="consume", marks=frozenset(marks), at=want.at)
    counted = lots_of(sheet, takers[0].kind)[:1]
    return [replace(taken, value=lot.term, verb=want.verb if want.has("not") else "take") for lot in counted]


def _mixes_scales(sheet: Sheet, lots: list[Lot]) -> bool:
    """Days beside minutes count the occasions, and are not more of the same time."""
    ids = {lot.id for lot in lots if lot.kind.dimension == "time"}
    day = size(Kind("day", "time"))
    told = [lot for lot in sheet.lots if lot.id in ids and lot.kind.noun]
    return len({size(lot.kind) >= day for lot in told}) > 1 and len(told) + sum(lot.is_rate for lot in sheet.lots) > 2


def _mixes_rates_and_totals(lots: list[Lot]) -> bool:
    return any(lot.has("uncounted") for lot in lots) and any(
        lot.has("derived") and not lot.has("uncounted") for lot in lots
    )


def _without_their_total(want: Lot, lots: list[Lot]) -> list[Lot]:
    """The total that settles compared amounts is no more of any one of them."""
    parts = [lot for lot in lots if lot.is_compared or lot.has("need") or not lot.has("total")]
    return parts if not want.has("total") and sum(lot.is_compared for lot in parts) > 1 else lots


def _are_unrelated(sheet: Sheet, want: Lot, lots: list[Lot]) -> bool:
    """Whether nothing joins other kinds to the asked one: no common deed, nor are all people or their seats."""
    others = [lot for lot in lots if not sheet.fits(lot.kind, want.kind)]
    is_for_people = want.kind.noun in listed("one_each") or sheet.fits(want.kind, Kind("person"))
    if is_for_people and all(sheet.fits(lot.kind, Kind("person")) for lot in others):
        return False
    return len(others) < len(lots) and len({lot.act for lot in lots}) > 1
