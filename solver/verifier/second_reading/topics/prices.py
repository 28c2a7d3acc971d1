"""What is added to a price or taken off it: discounts, coupons, tax, tips and markups."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, total
from wordstep.solver.verifier.second_reading.words import listed

_DOLLARS = Kind("dollar", "money")


def _direction(lot: Lot) -> int:
    """-1 for what comes off a price, 1 for what goes on it, 0 for any other lot."""
    if lot.has("implied", "vague") or (lot.relation and lot.relation.how == "compare"):
        return 0
    is_share = lot.has("percent") or bool(lot.relation and lot.relation.how == "share")
    if is_share and (lot.act == "fall" or lot.has("off") or not lot.cues.isdisjoint(listed("discounts"))):
        return -1
    if is_share:
        return int(lot.act == "rise" or not lot.cues.isdisjoint(listed("surcharges")))
    is_off = (lot.has("off") and lot.act != "get" and lot.verb != "pay") or not lot.cues.isdisjoint(
        ("coupon", "discount", "rebate", "voucher")
    )
    return -int(
        (lot.kind.dimension == "money" and is_off and not lot.has("as for"))
        or (lot.kind.dimension == "money" and "coupon" in lot.cues and lot.verb != "pay")
    )


def prices(sheet: Sheet) -> Answer | None:
    story = sheet.story
    money = [lot for lot in sheet.lots if lot.kind.dimension == "money" and lot.term.used]
    changes = [lot for lot in sheet.lots if _direction(lot)] if money else []
    if not changes or len(changes) == len(sheet.told(money[0].kind)) > len(changes) or sheet.allow("no price", 2):
        return None
    kind = max((lot.kind for lot in money), key=lambda each: each == _DOLLARS)
    for lot in changes:
        sheet.remove(lot)
    relate(sheet)
    lots = [lot for lot in lots_of(sheet, kind) if not lot.has("implied", "vague")]
    goods = [lot for lot in lots if not _is_purse(sheet, lot)] or lots
    if not goods:
        raise Stuck
    want = story.asked.lot if story.asked else None
    if want and _asks_price_before(want, goods):
        return measure(_price_before(sheet, goods, changes), kind)
    amounts = _amounts(sheet, goods, changes, kind)
    if want and (named := _named(want, changes, amounts)):
        return measure(named, kind)
    _enter_bill(sheet, goods, total([*(lot.term for lot in goods), *_signed(changes, amounts)]))
    return None


def _is_purse(sheet: Sheet, lot: Lot) -> bool:
    is_held = lot.act in ("have", "get") and sheet.is_person(lot.labels.slot("who"))
    return is_held or lot.has("as with") or lot.act == "give"


def _signed(changes: list[Lot], amounts: list[Term]) -> list[Term]:
    return [term if _direction(lot) > 0 else -term for lot, term in zip(changes, amounts, strict=True)]


def _amounts(sheet: Sheet, goods: list[Lot], changes: list[Lot], kind: Kind) -> list[Term]:
    """Each change is reckoned on the price so far, but tax and tip not on each other."""
    amounts: list[Term] = []
    running: list[Term] = []
    for lot in changes:
        if lot.relation is None:
            amount = converted(lot.term, lot.kind, kind) * _times(sheet, lot)
        else:
            named = [good for good in goods if _goods_words(good) & lot.cues]
            is_general = len(named) in (0, len(goods)) or sheet.allow(("on all", lot.id), 1)
            base = [good.term for good in (goods if is_general else named)]
            is_on_original = not is_general or not lot.cues.isdisjoint(("original", "regular"))
            amount = lot.relation.factor * total(base if is_on_original else base + running)
        amounts.append(amount)
        if _direction(lot) < 0 or lot.cues.isdisjoint(("tax", "tip")):
            running += _signed([lot], [amount])
    return amounts


def _times(sheet: Sheet, lot: Lot) -> Term:
    counts = [count.term for per in lot.per if not per.soft for count in lots_of(sheet, per.kind)]
    return total(counts) if counts else ONE


def _goods_words(lot: Lot) -> frozenset[str]:
    return (
        lot.labels.slot("for")
        | lot.labels.slot("sort")
        | (lot.labels.slot("who") if lot.act == "cost" else frozenset())
    )


def _asks_price_before(want: Lot, goods: list[Lot]) -> bool:
    is_before = not want.cues.isdisjoint(listed("original")) or want.has("start", "earlier")
    is_cost = want.verb == "cost" and all(lot.verb == "sell" for lot in goods)
    return (is_before or is_cost) and not any(lot.cues & listed("original") for lot in goods)


def _price_before(sheet: Sheet, goods: list[Lot], changes: list[Lot]) -> Term:
    price = sheet.equations.unknown()
    amounts = _amounts(sheet, [replace(goods[0], value=price)], changes, goods[0].kind)
    is_saving = goods[0].verb == "save"
    sheet.equations.equate(
        total(amounts if is_saving else [price, *_signed(changes, amounts)]), total(lot.term for lot in goods)
    )
    return price


def _named(want: Lot, changes: list[Lot], amounts: list[Term]) -> Term | None:
    """The changes themselves, when the question asks for the tax, the tip or the saving."""
    words = want.heads
    if want.verb == "save" or words & {"discount", "saving", "savings"}:
        return total(term for lot, term in zip(changes, amounts, strict=True) if _direction(lot) < 0)
    named = [term for lot, term in zip(changes, amounts, strict=True) if lot.cues & words & listed("surcharges")]
    return total(named) if named else None


def _enter_bill(sheet: Sheet, goods: list[Lot], bill: Term) -> None:
    sources = 0
    for lot in goods:
        sources |= lot.sources
    sheet.lots = [lot for lot in sheet.lots if lot.kind.dimension != "money" or not sources >> lot.id & 1]
    asked = sheet.story.asked
    want = asked.lot if asked else goods[0]
    is_spent = any(lot.kind.dimension == "money" for lot in sheet.lots) or asked is None
    verb, act = ("cost", "cost") if is_spent else (want.verb, want.act)
    last = max(lot.at for lot in goods)
    marks = frozenset({"derived"})
    sheet.add(Lot(goods[0].id, last, goods[0].clause, goods[0].kind, bill, verb=verb, act=act, marks=marks))
