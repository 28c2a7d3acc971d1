"""One asked amount: a sum of the story's lots, one more unknown lot, or what a division leaves over."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import POSSIBLY
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, is_one_list
from wordstep.solver.verifier.second_reading.matching import (
    LOSSES,
    by_deed,
    clash,
    is_rival,
    is_wider,
    likeness,
    says,
)
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount, gather, opening
from wordstep.solver.verifier.second_reading.terms import Term, apply, total
from wordstep.solver.verifier.second_reading.words import listed


def _strain_of_sum(sheet: Sheet, want: Lot) -> int:
    """ "2 hours a week" adds nothing to a number of weeks."""
    kin = [lot for lot in sheet.lots if sheet.is_of(lot, want.kind) and not lot.has("implied")]
    if any(per.kind.noun == want.kind.noun for lot in kin for per in lot.per):
        return 3
    is_only_denied = not want.has("not") and {lot.has("not") for lot in kin if lot.verb == want.verb} == {True}
    return 2 * (is_only_denied or _is_a_missing_part(sheet, kin, want))


def _strain_of_unknown(sheet: Sheet, want: Lot) -> int:
    """What the text itself tells is no unknown."""
    kin = [lot for lot in sheet.lots if sheet.is_of(lot, want.kind) and not lot.has("implied")]
    if _is_announced(sheet, want, kin):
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


def _is_announced(sheet: Sheet, want: Lot, kin: list[Lot]) -> bool:
    """The text tells the asked deed with a "some", or tells "20 minutes a day" and asks for days."""
    if any(lot.has("vague") and likeness(sheet, lot, want) > 1 and not lot.is_state for lot in kin):
        return True
    return any(lot.kind.dimension == "time" and per.kind.noun == want.kind.noun for lot in kin for per in lot.per)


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
    return (
        replace(lot, at=states[-1].at - 1)
        if states and any(each.at < states[-1].at and each.act != "cost" for each in sheet.lots)
        else lot
    )


def _is_about_the_start(want: Lot, kin: list[Lot]) -> bool:
    if not kin or want.has("left", "now", "end"):
        return False
    if _is_what_was_drawn_on(want, kin):
        return True
    is_before_the_deeds = (
        want.has("past") and (not kin[0].is_state or kin[0].has("vague")) and any(lot.is_state for lot in kin[1:])
    )
    return want.is_state and (want.has("start") or is_before_the_deeds)


def _is_what_was_drawn_on(want: Lot, kin: list[Lot]) -> bool:
    """Deeds and then a remainder are told, and no start: "read 38 pages and has 25 left. How long is the book?"."""
    *deeds, last = kin
    if not deeds or not (last.is_state and (last.has("left") or deeds[-1].has("after"))) or want.has("need", "more"):
        return False
    are_losses = not any(lot.is_state or lot.has("vague") or lot.act in ("get", "buy", "make") for lot in deeds)
    are_losses = are_losses and not any(lot.labels.slot("to") & want.labels.slot("who") for lot in deeds)
    return are_losses and (want.is_state or (want.act not in LOSSES and all(lot.verb != want.verb for lot in deeds)))


def _may_leave_over(sheet: Sheet) -> bool:
    words = sheet.story.words
    is_shared = not words.isdisjoint(
        ("equally", "evenly", "same", "equal", "share", "divide", "split", "each", "fill", "over")
    )
    is_as_many_as_can_be = any(scene.standards for scene in sheet.story.scenes) and not any(
        lot.relation for lot in sheet.lots
    )
    return (
        is_shared
        or is_as_many_as_can_be
        or any(not per.soft or lot.act == "cost" for lot in sheet.lots for per in lot.per)
    )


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


def _money_kept(sheet: Sheet, want: Lot) -> Term | None:
    """Change is what was handed over less the bill, and profit is takings less costs."""
    words = sheet.story.question_words
    if term := _price_from_change(sheet, want):
        return term
    is_profit = "profit" in words or want.verb in ("clear", "net")
    if not is_profit and words.isdisjoint(("change", "back")):
        return None
    lots = gather(sheet, want)
    if len(lots) < 2:
        return None
    if is_profit:
        return total(lot.term if lot.act == "get" else -lot.term for lot in lots)
    for lot in lots:
        settle(sheet, lot.term)
    paid = _handed_over(sheet, lots)
    return total([*(lot.term for lot in paid), *(-lot.term for lot in lots if lot not in paid)])


def _handed_over(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    paid = [lot for lot in lots if lot.has("as with", "as from")]
    paid = paid or [lot for lot in lots if lot.act == "give" and "tip" not in lot.names]
    paid = paid or [lot for lot in lots if lot.is_state and lot.verb != "be"]
    greatest = max(lots, key=lambda lot: sheet.value(lot.term) or 0)
    if not paid and greatest.has("size") and greatest.names.isdisjoint(("bill", "note", "coin")):
        raise Stuck  # "a $7 book" is a price
    return paid or [greatest]


def _price_from_change(sheet: Sheet, want: Lot) -> Term | None:
    """What was handed over, less the change."""
    if want.act not in ("pay", "cost") or "change" not in sheet.story.words or len(sheet.told(want.kind)) != 2:
        return None
    lots = [lot for lot in lots_of(sheet, want.kind) if not lot.has("implied")]
    if len(lots) != 2 or any(lot.has("derived", "generic") for lot in lots):
        return None
    change, paid = lots if sheet.is_less(*lots) else lots[::-1]
    is_handed_over = paid.has("as with", "as from") or paid.act == "give"
    return paid.term - change.term if is_handed_over and "change" in change.cues else None
