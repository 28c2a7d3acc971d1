"""The rule of adjustment: a step is a rate of a base, and the base and the step make what comes after."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Flow, Kind, Role
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import counts_for, multiply_out, outermost, product
from wordstep.reader.infer.finding import find, write
from wordstep.reader.infer.relate import LIKELY, closeness, concepts

_SIGNS = {"down": -1, "loss": -1, "off": -1, "up": 1, "gain": 1, "charge": 1, "cut": 0, "either": 0}
_OF_ANYTHING = ("up", "down", "either")


@dataclass
class _Adjustment:
    role: Role
    rate: int | None = None
    step: int | None = None

    @property
    def amounts(self) -> frozenset[int]:
        return frozenset(index for index in (self.rate, self.step) if index is not None)


def _parts(board: Board, lot: Lot) -> set[str]:
    told = [board.story.amounts[index] for index in lot.sources if index < len(board.story.amounts)]
    return {each.role.part for each in told if each.role and each.kind.dimension == lot.amount.kind.dimension}


def _adjustments(board: Board) -> list[_Adjustment]:
    """A rate and a step are of one adjustment if they have one name, or go one way. Charges come last."""
    sized = [(index, each.role) for index, each in enumerate(board.story.amounts) if each.role and each.role.name]
    found = [_Adjustment(role, rate=index) for index, role in sized if role.part == "rate" and index in board.stated]
    for index, role in sized:
        if role.part == "step" or index not in board.stated:
            free = [each for each in found if getattr(each, role.part) is None]
            alike = [each for each in free if role.way == "either" or _SIGNS[each.role.way] == _SIGNS[role.way]]
            alike = [each for each in alike if each.role.name == role.name] or [
                each for each in alike if {role.way, each.role.way} & set(_OF_ANYTHING)
            ]
            if len(alike) != 1:
                found.append(_Adjustment(role))
            setattr(alike[0] if len(alike) == 1 else found[-1], role.part, index)
    is_told_plainly = all(each.rate is None for each in found)
    kept = [each for each in found if each.rate is not None or _stands_alone(board, each, is_told_plainly)]
    is_ordered = any("later" in board.story.amounts[index].cues for each in kept for index in each.amounts)
    return sorted(kept, key=lambda each: min(each.amounts) if is_ordered else each.role.way == "charge")


def _stands_alone(board: Board, adjustment: _Adjustment, is_told_plainly: bool) -> bool:
    """A step with no rate is an amount like any other, unless it comes off a price or lies between two told ends."""
    roles = [amount.role for amount in board.story.amounts if amount.role]
    parts = {role.part for role in roles}
    if adjustment.role.way in ("gain", "loss") and sum(role.way in ("gain", "loss") for role in roles) > 1:
        return False  # Several gains and losses add up like any other amounts.
    if adjustment.step in board.stated:
        return adjustment.role.way in ("off", "gain", "loss") and not board.story.amounts[adjustment.step].per
    if adjustment.role.way in ("gain", "loss"):
        return "sold" in parts
    return is_told_plainly and "before" in parts and not parts.isdisjoint(("after", "new"))


def _lots(board: Board, kind: Kind) -> list[Lot]:
    lots = [lot for lot in board.lots if closeness(board.lexicon, lot.amount.kind, kind) <= LIKELY]
    return [lot for lot in outermost(lots) if "weak" not in lot.amount.cues and lot.node != board.story.asked]


def _kind(board: Board, adjustments: Sequence[_Adjustment]) -> Kind | None:
    """What is adjusted: money, or else what was last told before the first rise or fall."""
    first = min(index for each in adjustments for index in each.amounts)
    told = [(index, each) for index, each in enumerate(board.story.amounts) if each.status == "told"]
    told = [(index, each) for index, each in told if "weak" not in each.cues]
    if any(each.role.way not in _OF_ANYTHING for each in adjustments):
        told = [(index, each) for index, each in told if each.kind.dimension == "money"]
    staged = [each for _, each in told if each.role]
    kinds = [
        each.kind for each in (*staged, *(each for index, each in told[::-1] if index < first), *dict(told).values())
    ]
    return replace(kinds[0], sorts=frozenset()) if kinds else None


def adjust_told(board: Board) -> None:
    """Adjusts at once if all that comes before is told outright, so that what comes after can point at the outcome."""
    last = max(_sizes(_adjustments(board)), default=0)
    if all(
        each.status != "referred" or index == board.story.asked for index, each in enumerate(board.story.amounts[:last])
    ):
        _adjust(board)


def adjust_found(board: Board) -> bool:
    sizes = _sizes(_adjustments(board))
    if all(sizes.isdisjoint(lot.sources) or lot.node in sizes for lot in board.lots):
        _adjust(board)
    return any(len(lot.sources) > 1 and sizes & lot.sources for lot in board.lots) and _find_asked(board, sizes)


def _sizes(adjustments: Sequence[_Adjustment]) -> frozenset[int]:
    return frozenset().union(*(each.amounts for each in adjustments))


def _adjust(board: Board) -> None:
    """Adds the lot that each adjustment leaves. It has the base among its sources, and so stands in its place."""
    adjustments = _adjustments(board)
    if not adjustments or (kind := _kind(board, adjustments)) is None:
        return
    sizes = _sizes(adjustments)
    board.lots = [lot for lot in board.lots if lot.node not in sizes]
    multiply_out(board)
    _sell_what_was_bought(board)
    ends = _ends(board, adjustments, _prices(board, kind))
    board.lots = [
        lot
        for lot in board.lots
        if all(lot.sources.isdisjoint(end.sources) or lot.amount.kind.dimension != kind.dimension for end in ends)
    ]
    if not _prices(board, kind):
        model = (
            ends[0].amount
            if ends
            else board.story.amounts[min(sizes, key=lambda index: board.story.amounts[index].status == "bare")]
        )
        board.lots.append(board.unknown(replace(model, kind=kind, label=labels.unadjusted(kind), role=None)))
    last, uncharged = None, None
    for each in adjustments:
        base = _base(board, each, _prices(board, kind))
        is_beside = (
            each.role.way == "charge" and each.rate is not None and "later" not in board.story.amounts[each.rate].cues
        )
        last = _apply(board, each, base, uncharged if is_beside else None)
        uncharged = uncharged or (base if each.role.way == "charge" else None)
    if ends and last is not None:
        end = _like(board, _joined(board, ends).node, last.node)
        board.sheet.identify(last.node, board.sheet.convert(end, board.sheet.quantities[last.node].measure))


def _like(board: Board, node: int, model: int) -> int:
    """What is said of an amount per thing is per thing too: "scarves at $8 each ... sold for $14"."""
    quantity = board.sheet.quantities[node]
    measure = replace(quantity.measure, per=quantity.measure.per or board.sheet.quantities[model].measure.per)
    board.sheet.quantities[node] = replace(quantity, measure=measure)
    return node


def _sell_what_was_bought(board: Board) -> None:
    """A buying price and a selling price hold of one count, where the story gives only one."""
    rates = [lot for lot in outermost(board.lots) if lot.amount.kind.dimension == "money" and lot.amount.unders]
    if any("sold" in _parts(board, lot) for lot in board.lots):
        for rate in rates:
            counts = counts_for(board, rate, rate.amount.unders[0])
            board.lots += [product(board, rate, rate.amount.unders[0], count) for count in counts if len(counts) == 1]


def _prices(board: Board, kind: Kind) -> list[Lot]:
    """What could be adjusted. Money that is only held or handed over is not, where there is other."""
    lots = _lots(board, kind)
    is_paid = any(amount.role and amount.role.part == "change" for amount in board.story.amounts)
    lots = [lot for lot in lots if not (is_paid and _parts(board, lot) & {"tender", "change"})]
    return [lot for lot in lots if lot.amount.effect != "holds" or kind.dimension != "money"] or lots


def _ends(board: Board, adjustments: Sequence[_Adjustment], lots: list[Lot]) -> list[Lot]:
    """The lots that tell how it came out."""
    ways = {each.role.way for each in adjustments}
    marks = {"after"} | (set() if ways <= {"charge", "cut"} else {"new", "sold"})
    ends = [lot for lot in lots if _parts(board, lot) & marks] if "cut" not in ways else []
    asked = board.story.amounts[board.story.asked or 0].role
    if any(not each.amounts & board.stated.keys() for each in adjustments):
        others = [lot for lot in lots if "before" not in _parts(board, lot)]
        return ends if 0 < len(ends) < len(lots) else others[-1:] if len(lots) == 2 else []
    if asked is not None and asked.part == "before" and not _is_marked_up(board):
        return ends or lots
    is_asked_after = asked is not None and asked.part in ("after", "new", "sold")
    return ends if len(ends) == len(lots) and not is_asked_after else []


def _is_marked_up(board: Board) -> bool:
    """A list price comes before a discount, but after a markup on a cost that is told as the original."""
    roles = [each.role for each in board.story.amounts if each.role and each.status != "referred"]
    return {(role.part, role.way) for role in roles} == {("before", "either"), ("rate", "gain")}


def _base(board: Board, adjustment: _Adjustment, lots: list[Lot]) -> Lot:
    """The lots that it names, or else all of them; but a rise or a fall is of the one last told."""
    told = board.story.amounts[min(adjustment.amounts)]
    people = {each.key for each in told.marked("agent", "recipient") if "name" in each.classes}
    payers = [{each.key for each in lot.amount.marked("agent") if "name" in each.classes} for lot in lots]
    if any(people & each for each in payers):
        lots = [lot for lot, each in zip(lots, payers, strict=True) if people & each or not each]
    named = frozenset().union(*(each.concepts for slot, each in told.marks if slot != "agent"))
    scores = [len(named & concepts(lot.amount)) for lot in lots]
    if adjustment.role.way == "cut":
        scores = [len(_parts(board, lot) & {"sold", "new"}) or -_is_income(lot.amount) for lot in lots]
    lots = [lot for lot, score in zip(lots, scores, strict=True) if score == max(scores)]
    if adjustment.role.way in _OF_ANYTHING:
        lots = [lot for lot in lots if lot.amount.event <= told.event][-1:] or lots[:1]
    return _joined(board, lots)


def _joined(board: Board, lots: Sequence[Lot]) -> Lot:
    if len(lots) == 1:
        return lots[0]
    first = min(lots, key=lambda lot: lot.amount.effect == "price").amount
    marks = tuple(dict.fromkeys(mark for lot in lots for mark in lot.amount.marks))
    amount = replace(first, label=labels.subtotal(first.kind), marks=marks, typical=None, per=(), role=None)
    node = board.sheet.total(board.quantity(amount), [(1, lot.node) for lot in lots], "parts", "sum", ("listed_parts",))
    return Lot(amount, node, frozenset().union(*(lot.sources for lot in lots)))


def _apply(board: Board, adjustment: _Adjustment, base: Lot, uncharged: Lot | None) -> Lot:
    sheet, role, amount = board.sheet, adjustment.role, base.amount
    spans = [board.story.amounts[index].span for index in sorted(adjustment.amounts)]
    step = sheet.like(base.node, labels.step(role.name, amount))
    if adjustment.step is not None:
        own = sheet.quantities[_like(board, adjustment.step, step)].measure
        if own.unit == sheet.quantities[step].measure.unit or own.dimension == "count":
            step = adjustment.step
        else:
            sheet.total(adjustment.step, [(1, step)], "identity", role.name)
    sheet.quantities[step] = replace(sheet.quantities[step], domain="amount")
    if adjustment.rate is not None:
        is_percent = board.story.amounts[adjustment.rate].kind.unit == "percent"
        operands, assumed = (adjustment.rate, (uncharged or base).node), ("same_base",) if uncharged else ()
        sheet.relate("percent" if is_percent else "product", "fraction", role.name, step, operands, spans, (), assumed)
    sources = base.sources | adjustment.amounts
    if role.way == "cut":
        earned = replace(
            amount, rule="cut", effect="gains", verb="", marks=(), flow=Flow(drift=1), per=(), typical=None
        )
        board.lots.append(Lot(earned, step, sources))
        return board.lots[-1]
    is_income = amount.effect == "gains" and amount.kind.dimension == "money" and "sold" not in _parts(board, base)
    sign = -1 if role.way == "charge" and is_income else _SIGNS[role.way]
    after = replace(amount, label=labels.adjusted(role.name, amount), cues=amount.cues - {"start"}, role=None)
    node = board.quantity(after)
    if sign:
        sheet.relate("sum", "change", role.name, node, (base.node, step), spans, (1, sign))
    else:
        sheet.relate("distance", "comparison", role.name, step, (node, base.node), spans)
    board.lots.append(Lot(after, node, sources))
    return board.lots[-1]


def _is_income(amount: Amount) -> bool:
    return amount.effect == "gains" or (bool(amount.marked("recipient")) and not amount.marked("agent"))


def _pay(board: Board) -> list[Lot]:
    """A cut and the wage beside it. A wage for a period that is not counted is for the period of the cut."""
    cuts = [lot for lot in board.lots if lot.amount.rule == "cut"]
    pay = [lot for lot in _lots(board, cuts[0].amount.kind) if _is_income(lot.amount)] if cuts else []
    for lot in pay:
        quantity = board.sheet.quantities[lot.node]
        if all(kind.unit not in ("hour", "minute") and kind.unit for kind in lot.amount.per):
            board.sheet.quantities[lot.node] = replace(quantity, measure=replace(quantity.measure, per=""))
    return pay


def _find_asked(board: Board, sizes: frozenset[int]) -> bool:
    """Finds what is asked of an adjustment: its step, what it started from, or what it leaves."""
    index = board.story.asked or 0
    amount = board.story.amounts[index]
    if amount.status != "referred" or (amount.role is not None and amount.role.part == "change"):
        return False
    if index in sizes:
        return True
    if amount.role is not None and amount.role.way in ("charge", "off"):
        raise refuse("unsupported", labels.WHICH_ADJUSTMENT, amount.span)
    if amount.effect == "gains" and amount.role in (None, Role("new")) and (pay := _pay(board)):
        board.sheet.total(index, [(1, lot.node) for lot in pay], "parts", "sum", ("listed_parts",))
        return True
    roles = [each.role for each in board.story.amounts[:index] if each.role]
    is_resold = any(role.part == "sold" for role in roles) and amount.effect in ("price", "loses")
    is_before = amount.role.part == "before" and not _is_marked_up(board) if amount.role else is_resold
    is_before = is_before or any(role.way == "cut" for role in roles)
    bases = [
        lot
        for lot in board.lots
        if sizes.isdisjoint(lot.sources) and lot.amount.kind.dimension == amount.kind.dimension
    ]
    is_only_charged = all(role.way == "charge" for role in roles if role.name) and "total" not in amount.cues
    if all(lot.node in board.opened for lot in bases) and amount.role is None and is_only_charged:
        is_before = all(role.name for role in roles)  # Only the charge is told, so it is the price that is asked for.
    lots = [lot for lot in board.lots if closeness(board.lexicon, lot.amount.kind, amount.kind) <= LIKELY]
    lots = outermost([lot for lot in lots if not is_before or sizes.isdisjoint(lot.sources)])
    is_whole = len(lots) == 1 and len(amount.per) <= len(lots[0].amount.unders) and not amount.cues & {"left", "extra"}
    is_whole = is_whole and bool(amount.unders or amount.role or not lots[0].amount.per)
    if is_whole and not amount.marked("agent")[1:] and (amount.role or amount.effect != "holds" or not amount.marks):
        board.sheet.total(_like(board, index, lots[0].node), [(1, lots[0].node)], "identity", "identity")
        return True
    found = find(board, replace(amount, cues=amount.cues - {"start"}), sizes) if is_before else None
    if found is not None:
        write(board, index, amount, found)
    return found is not None


def put_tender_by(board: Board) -> None:
    """The note that is paid with is no part of what is paid, so it has a place only where there is change."""
    roles = [amount.role.part for amount in board.story.amounts if amount.role]
    if "change" not in roles and "left" not in board.story.amounts[board.story.asked or 0].cues:
        notes = [lot for lot in board.lots if _parts(board, lot) == {"tender"} and "beside" in lot.amount.cues]
        others = [lot for lot in board.lots if lot not in notes]
        board.lots = others if any(lot.amount.kind.dimension == "money" for lot in others) else board.lots


def give_change(board: Board) -> bool:
    """The change is what is handed over, less what it all costs."""
    story = board.story
    changes = [index for index, each in enumerate(story.amounts) if each.role and each.role.part == "change"]
    if len(changes) != 1 or story.amounts[changes[0]].kind.dimension != "money":
        return False
    change = changes[0]
    multiply_out(board)
    lots = [lot for lot in _lots(board, story.amounts[change].kind) if lot.node != change]
    tenders = [lot for lot in lots if "tender" in _parts(board, lot)][-1:]
    tenders = tenders or [lot for lot in lots if lot.amount.effect == "holds"]
    costs = [lot for lot in lots if lot not in tenders and lot.amount.effect not in ("holds", "gains")]
    if not tenders or not (costs or change in board.stated) or any(lot.amount.per for lot in costs):
        return False
    board.lots = [lot for lot in board.lots if lot.node != change and lot not in tenders]
    paid, wanted = _joined(board, tenders), story.amounts[story.asked or 0]
    is_cost_asked = change in board.stated and wanted.kind.dimension == "money" and not wanted.per
    costs += [board.lot(story.asked or 0)] if is_cost_asked else []
    if costs:
        board.sheet.total(change, [(1, paid.node), (-1, _joined(board, costs).node)], "parts", "change from a bill")
    return is_cost_asked or change == story.asked
