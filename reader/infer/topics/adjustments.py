"""The rule of adjustment: a step is a rate of a base, and the base and the step make what comes after."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import OF_ANYTHING, Amount, Flow, Kind, Role
from wordstep.lexicon.units import conversion
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import counts_for, multiply_out, outermost, product
from wordstep.reader.infer.finding import find, write
from wordstep.reader.infer.relate import concepts, same_per
from wordstep.reader.infer.topics.adjusted_lots import (
    SIGNS,
    Adjustment,
    adjustments_of,
    is_income,
    joined,
    like,
    lots_of,
    parts_of,
    roles_of,
    sizes_of,
)


def adjust_told(board: Board) -> None:
    """Adjusts at once if all that comes before is told outright, so that what comes after can point at the outcome."""
    adjustments = adjustments_of(board)
    before = board.story.amounts[: max(sizes_of(adjustments), default=0)]
    if all(each.status != "referred" or index == board.story.asked for index, each in enumerate(before)):
        _adjust(board, adjustments)


def adjust_found(board: Board) -> bool:
    adjustments = adjustments_of(board)
    sizes = sizes_of(adjustments)
    if not _is_adjusted(board, sizes):
        _adjust(board, adjustments)
    return _is_adjusted(board, sizes) and _find_asked(board, sizes)


def _is_adjusted(board: Board, sizes: frozenset[int]) -> bool:
    return any(len(lot.sources) > 1 and sizes & lot.sources for lot in board.lots)


def _adjust(board: Board, adjustments: Sequence[Adjustment]) -> None:
    """Adds the lot that each adjustment leaves. It has the base among its sources, and so stands in its place."""
    if not adjustments or (kind := _kind(board, adjustments)) is None:
        return
    sizes = sizes_of(adjustments)
    board.lots = [lot for lot in board.lots if lot.node not in sizes]
    _multiply_both_prices(board)
    ends = _ends(board, adjustments, _prices(board, kind))
    board.lots = [lot for lot in board.lots if not any(lot.sources <= end.sources for end in ends)]
    if not _prices(board, kind):
        model = ends[0].amount if ends else board.story.amounts[adjustments[0].step or min(sizes)]
        board.lots.append(board.unknown(replace(model, kind=kind, label=labels.unadjusted(kind), role=None)))
    last = _apply_all(board, adjustments, kind)
    multiply_out(board)
    if ends:
        end = joined(board, ends)
        node = like(board, end.node, last.node) if len(end.sources) == 1 else end.node
        _equate(board, last.node, node)


def _equate(board: Board, outcome: int, told: int) -> None:
    """If one is per thing and the other is not, the relation is kept, for the check of units to refuse."""
    sheet = board.sheet
    if sheet.quantities[outcome].measure == sheet.quantities[told].measure:
        sheet.identify(outcome, told)
    else:
        sheet.total(outcome, [(1, told)], "identity", "identity")


def _kind(board: Board, adjustments: Sequence[Adjustment]) -> Kind | None:
    """What is adjusted: money, or else what has a stage or was last told before the first rise or fall."""
    first, is_money = min(sizes_of(adjustments)), any(each.role.way not in OF_ANYTHING for each in adjustments)
    told = [
        ((each.role is None, index > first, abs(index - first)), each.kind)
        for index, each in enumerate(board.story.amounts)
        if each.status == "told" and "weak" not in each.cues and (each.kind.dimension == "money" or not is_money)
    ]
    return replace(min(told, key=lambda pair: pair[0])[1], sorts=frozenset()) if told else None


def _multiply_both_prices(board: Board) -> None:
    """A buying price and a selling price hold of one count, where the story gives only one."""
    multiply_out(board)
    while any("sold" in parts_of(board, lot) for lot in board.lots):
        rates = [lot for lot in outermost(board.lots) if lot.amount.kind.dimension == "money" and lot.amount.unders]
        counts = [(rate, outermost(counts_for(board, rate, rate.amount.unders[0]))) for rate in rates]
        fresh = [product(board, rate, rate.amount.unders[0], found[0]) for rate, found in counts if len(found) == 1]
        fresh = [lot for lot in fresh if all(lot.sources != other.sources for other in board.lots)]
        if not fresh:
            return
        board.lots += fresh


def _prices(board: Board, kind: Kind) -> list[Lot]:
    """What could be adjusted. Money that is only held or handed over is not, where there is other."""
    is_paid = Role("change") in roles_of(board)
    lots = [lot for lot in lots_of(board, kind) if not (is_paid and parts_of(board, lot) & {"tender", "change"})]
    prices = [lot for lot in lots if lot.amount.effect != "holds" or kind.dimension != "money"]
    if not prices and (purse := next((lot.amount for lot in lots if _is_purse_beside_wares(board, lot.amount)), None)):
        raise refuse("unsupported", labels.NO_PRICE, purse.span)
    return prices or lots


def _is_purse_beside_wares(board: Board, held: Amount) -> bool:
    """A discount or a tax on a coat is never reckoned on the money that its buyer has."""
    told = [each for each in board.story.amounts if each.role and each.role.way in ("off", "charge")]
    wares = frozenset().union(*(thing.concepts for each in told for thing in each.marked("thing")))
    is_purse = any(not each.classes.isdisjoint(("name", "person")) for each in held.marked("agent"))
    return is_purse and bool(wares) and wares.isdisjoint(concepts(held))


def _ends(board: Board, adjustments: Sequence[Adjustment], lots: list[Lot]) -> list[Lot]:
    """The lots that tell how it came out."""
    ways = {each.role.way for each in adjustments}
    marks = set() if "cut" in ways else {"after"} if ways == {"charge"} else {"after", "new", "sold"}
    ends = [lot for lot in lots if parts_of(board, lot) & marks]
    if any(each.amounts.isdisjoint(board.stated) for each in adjustments):  # The size is asked for.
        others = [lot for lot in lots if "before" not in parts_of(board, lot)]
        return ends if 0 < len(ends) < len(lots) else others[-1:] if len(lots) == 2 else []
    stage = _asked_stage(board)
    if stage == "before":
        return ends or lots
    return ends if len(ends) == len(lots) and stage not in ("after", "new", "sold") else []


def _asked_stage(board: Board) -> str:
    """A list price comes before a discount, but after a markup on a cost that is told as the original."""
    asked = board.story.amounts[board.story.asked or 0].role
    told = {(each.role.part, each.role.way) for each in board.story.amounts if each.role and each.status != "referred"}
    return "" if asked is None else "after" if told == {("before", "either"), ("rate", "gain")} else asked.part


def _base(board: Board, adjustment: Adjustment, lots: list[Lot]) -> Lot:
    """The lots of the person and the thing that it names, or else all; but a rise or a fall is of the last told."""
    told = board.story.amounts[min(adjustment.amounts)]
    if adjustment.rate is None and (price := _price_of_one(board, told, lots)):
        return price
    lots = _of_the_same_people(told, [lot for lot in lots if not lot.sources.isdisjoint(told.whole)] or lots)
    named = frozenset().union(*(each.concepts for slot, each in told.marks if slot != "agent"))
    scores = [len(named & concepts(lot.amount)) for lot in lots]
    if adjustment.role.way == "cut":
        scores = [len(parts_of(board, lot) & {"sold", "new"}) or -is_income(lot.amount) for lot in lots]
    lots = [lot for lot, score in zip(lots, scores, strict=True) if score == max(scores)]
    if adjustment.role.way in OF_ANYTHING:
        lots = [lot for lot in lots if lot.amount.event <= told.event][-1:] or lots[:1]
    return joined(board, lots)


def _price_of_one(board: Board, step: Amount, totals: list[Lot]) -> Lot | None:
    """If a pass "is $3 off", it is the price of each pass that falls, and not that of them all."""
    wares = {each.noun for each in step.marked("agent") if "plural" not in each.classes}
    prices = [lot for lot in board.lots if len(lot.sources) == 1 and lot.amount.effect == "price"]
    named = [lot for lot in prices if lot.amount.typical is not None and lot.amount.typical.noun in wares]
    return next((lot for lot in named if any(lot.sources < total.sources for total in totals)), None)


def _of_the_same_people(told: Amount, lots: list[Lot]) -> list[Lot]:
    people = {each.key for each in told.marked("agent", "recipient") if "name" in each.classes}
    payers = [{each.key for each in lot.amount.marked("agent") if "name" in each.classes} for lot in lots]
    if not any(people & each for each in payers):
        return lots
    return [lot for lot, each in zip(lots, payers, strict=True) if people & each or not each]


def _apply_all(board: Board, adjustments: Sequence[Adjustment], kind: Kind) -> Lot:
    """Each bears on what the last one left, but a second charge is worked out on the same price as the first."""
    uncharged: Lot | None = None
    first: Lot | None = None
    for each in adjustments:
        base, is_charge = _base(board, each, _prices(board, kind)), each.role.way == "charge"
        cues = frozenset().union(*(board.story.amounts[index].cues for index in each.amounts))
        reckoned_on = uncharged if is_charge and "later" not in cues else None
        if "start" in cues and first is not None and first.sources <= base.sources:
            step = _step(board, each, first, None)
        else:
            step = _step(board, each, base, reckoned_on)
        board.lots.append(_outcome(board, each, base, step))
        uncharged, first = uncharged or (base if is_charge else None), first or base
    return board.lots[-1]


def _step(board: Board, adjustment: Adjustment, base: Lot, uncharged: Lot | None) -> int:
    sheet, name, rate = board.sheet, adjustment.role.name, adjustment.rate
    step = sheet.like(base.node, labels.step(name, base.amount))
    if adjustment.step is not None:
        own = sheet.quantities[like(board, adjustment.step, step)].measure
        if own.unit == sheet.quantities[step].measure.unit or own.dimension == "count":
            step = adjustment.step
        else:
            sheet.total(adjustment.step, [(1, step)], "identity", name)
    sheet.quantities[step] = replace(sheet.quantities[step], domain="amount")
    if rate is not None:
        told, assumed = board.story.amounts[rate], ("same_base",) if uncharged else ()
        operands = (rate, (uncharged or base).node)
        sheet.relate(
            "percent" if told.kind.unit else "product", "fraction", name, step, operands, [told.span], (), assumed
        )
    return step


def _outcome(board: Board, adjustment: Adjustment, base: Lot, step: int) -> Lot:
    role, amount, sources = adjustment.role, base.amount, base.sources | adjustment.amounts
    if role.way == "cut":
        earned = replace(
            amount, rule="cut", effect="gains", verb="", marks=(), flow=Flow(drift=1), per=(), typical=None
        )
        return Lot(earned, step, sources)
    is_pay = amount.effect == "gains" and amount.kind.dimension == "money" and "sold" not in parts_of(board, base)
    sign = -1 if role.way == "charge" and is_pay else SIGNS[role.way]
    after = replace(amount, label=labels.adjusted(role.name, amount), cues=amount.cues - {"start"}, role=None)
    node, spans = board.quantity(after), [board.story.amounts[index].span for index in sorted(adjustment.amounts)]
    if sign:
        board.sheet.relate("sum", "change", role.name, node, (base.node, step), spans, (1, sign))
    else:
        board.sheet.relate("distance", "comparison", role.name, step, (node, base.node), spans)
    return Lot(after, node, sources)


def _find_asked(board: Board, sizes: frozenset[int]) -> bool:
    """Finds what is asked of the adjustments: a step, all that they take off, what they start from or leave."""
    index = board.story.asked or 0
    amount = board.story.amounts[index]
    if amount.status != "referred" or amount.role == Role("change"):
        return False
    if index in sizes:
        return True
    if amount.role is not None and amount.role.name:
        return _find_all_steps(board, index, sizes)
    if amount.effect == "gains" and amount.role in (None, Role("new")) and (pay := _pay(board)):
        board.sheet.total(index, [(1, lot.node) for lot in pay], "parts", "sum", ("listed_parts",))
        return True
    without = sizes if _asks_before(board, amount, sizes) else frozenset()
    lots = lots_of(board, amount.kind, without)
    if len(lots) == 1 and _is_all_of(board, amount, lots[0].amount):
        board.sheet.total(like(board, index, lots[0].node), [(1, lots[0].node)], "identity", "identity")
        return True
    if without and (found := find(board, replace(amount, cues=amount.cues - {"start"}), without)):
        write(board, index, amount, found)
        return True
    return False


def _find_all_steps(board: Board, index: int, sizes: frozenset[int]) -> bool:
    """What several reductions save is what it all cost before, less what it costs after."""
    asked = board.story.amounts[index]
    ways = [SIGNS[role.way] for role in roles_of(board) if role.name]
    if max(ways) >= 0:
        if asked.role is not None and asked.role.way in ("charge", "off"):
            raise refuse("unsupported", labels.WHICH_ADJUSTMENT, asked.span)
        return False
    before, after = (joined(board, lots_of(board, asked.kind, without)) for without in (sizes, frozenset[int]()))
    board.sheet.total(like(board, index, before.node), [(1, before.node), (-1, after.node)], "parts", "discount")
    return True


def _asks_before(board: Board, asked: Amount, sizes: frozenset[int]) -> bool:
    """It says so, or it is what earned a cut, what a resold thing cost, or the price that only a charge is told of."""
    roles = roles_of(board)
    if any(role.way == "cut" for role in roles):
        return True
    if asked.role is not None:
        return _asked_stage(board) == "before"
    is_only_charged = all(role.way == "charge" for role in roles) and "total" not in asked.cues
    is_untold = all(lot.node in board.opened for lot in lots_of(board, asked.kind, sizes))
    return (Role("sold") in roles and asked.effect in ("price", "loses")) or (is_only_charged and is_untold)


def _is_all_of(board: Board, asked: Amount, told: Amount) -> bool:
    """Whether it can only be the one amount of its kind, and is no share of it, no multiple, and no stock."""
    is_per_alike = same_per(board.lexicon, told, asked) or (asked.role is not None and not asked.per)
    is_stock = asked.effect == "holds" and bool(asked.marks) and asked.role is None
    return is_per_alike and not is_stock and asked.cues.isdisjoint(("left", "extra"))


def _pay(board: Board) -> list[Lot]:
    """A cut and the wage beside it. A wage for a day or more that is not counted is for the period of the cut."""
    cuts = [lot for lot in board.lots if lot.amount.rule == "cut"]
    pay = [lot for lot in lots_of(board, cuts[0].amount.kind) if is_income(lot.amount)] if cuts else []
    for lot in pay:
        quantity = board.sheet.quantities[lot.node]
        if all((conversion(kind.unit, "day") or 0) >= 1 for kind in lot.amount.per):
            board.sheet.quantities[lot.node] = replace(quantity, measure=replace(quantity.measure, per=""))
    return pay
