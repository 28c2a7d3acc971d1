"""The rule of equal parts: a rate times a count is a lot like any other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wordstep.frames.graph import Measure
from wordstep.frames.statements import STATES, Amount, Cue, Discourse, Effect, Flow, Kind, Mark, Slot
from wordstep.lexicon.meanings import VERBS
from wordstep.lexicon.units import conversion
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot, Product
from wordstep.reader.infer.relate import LIKELY, SURE, closeness, concepts, covers, fitness

_RIVAL_SLOTS: tuple[Slot, ...] = ("agent", "time", "place", "thing", "deed", "purpose")


def multiply_out(board: Board) -> None:
    """Adds every product that is not yet there."""
    made = {lot.sources for lot in board.lots}
    while fresh := [pair for pair in _pairs(board) if pair[0].sources | pair[2].sources not in made]:
        for rate, under, count in fresh:
            if (sources := rate.sources | count.sources) not in made:
                made.add(sources)
                board.lots.append(product(board, rate, under, count))


def _pairs(board: Board) -> Iterator[tuple[Lot, Kind, Lot]]:
    offers = [
        (rate, under, count)
        for rate in board.lots
        for under in rate.amount.unders
        for count in counts_for(board, rate, under)
    ]
    by_count: dict[int, list[Lot]] = {}
    for rate, _, count in offers:
        by_count.setdefault(count.node, []).append(rate)
    for rate, under, count in offers:
        board.budget.spend(len(by_count[count.node]))
        rivals = [other for other in by_count[count.node] if _compete(board, rate, other)]
        if all(_affinity(rate, count) >= _affinity(other, count) for other in rivals):
            yield rate, under, count


def _compete(board: Board, rate: Lot, other: Lot) -> bool:
    """Whether two rates say the same thing of a count, so that only one of them can hold."""
    own, rival = rate.amount.kind, other.amount.kind
    if (_is_own_deed(rate.amount) and _is_own_deed(other.amount)) or _is_another_go(rate.amount, other.amount):
        return False
    alike = own.dimension == rival.dimension and (own.dimension != "count" or own.noun == rival.noun)
    return alike and rate.sources.isdisjoint(other.sources) and rate.amount.event != -1


def _is_another_go(rate: Amount, other: Amount) -> bool:
    """The same deed by someone else or at another hour, or a second outlay on the same things."""
    if rate.effect in STATES or other.effect in STATES:
        return False
    if rate.verb != other.verb:
        return rate.kind.dimension == "money" and rate.effect == other.effect == "loses" and rate.per == other.per
    is_daily = all(under.dimension == "time" for under in rate.per + other.per) and bool(rate.per and other.per)
    return _clash(rate, other) or (
        is_daily and (rate.marked("agent") != other.marked("agent") or rate.per[0].singular != other.per[0].singular)
    )


def _is_own_deed(rate: Amount) -> bool:
    """The boys who each got $6 for lunch may each get $2 for fares as well."""
    is_by_each = any(agent.noun == under.noun != "" for agent in rate.marked("agent") for under in rate.per[:1])
    return is_by_each and rate.effect in ("gains", "loses") and bool(rate.marked("time", "purpose"))


def _affinity(rate: Lot, count: Lot) -> tuple[bool, bool, int]:
    amount, counted = rate.amount, count.amount
    is_tied = amount.over in count.sources or amount.event == counted.event
    named = frozenset().union(*(each.sorts | {each.noun, each.stuff} for each in amount.unders))
    return is_tied, not _clash(amount, counted), len((named - {""}) & concepts(counted))


def _clash(rate: Amount, count: Amount) -> bool:
    """Whether each names another person, time or occasion."""
    if "shared" in count.cues or {mark.slot for mark in rate.marks}.isdisjoint(mark.slot for mark in count.marks):
        return False
    held, counted = concepts(rate), concepts(count)
    ranged = {under.noun for under in rate.unders} - {""}  # "each guest" is whoever is counted
    for slot in _RIVAL_SLOTS:
        own, other = [each for each in rate.marked(slot) if each.noun not in ranged], count.marked(slot)
        agree = any(
            covers(a, b) or covers(b, a) or a.concepts <= counted or b.concepts <= held for a in own for b in other
        )
        if own and other and not agree:
            return True
    return False


def counts_for(board: Board, rate: Lot, under: Kind) -> list[Lot]:
    """The lots that say how many there are of a rate's denominator."""
    amount, counts = rate.amount, _counts_of(board, rate, under)
    own = [lot for lot in counts if lot.amount.event == amount.event]
    if amount.over is not None and under is amount.unders[0]:
        own = [_lot_of(board, amount.over)]
    if own:
        return own + [lot for lot in counts if lot not in own and _is_like(lot.amount, own[0].amount, amount)]
    if counts and _is_done_for_the_rest(amount, counts[-1].amount):
        return counts[-1:]
    return _unless_unclear(amount, under, [lot for lot in counts if not _clash(amount, lot.amount)] or counts)


def _is_done_for_the_rest(rate: Amount, last: Amount) -> bool:
    return last.rule == "rest" and last.event < rate.event and rate.effect not in STATES


def _counts_of(board: Board, rate: Lot, under: Kind) -> list[Lot]:
    """The lots that count things of the denominator's kind as surely as any does."""
    free = [lot for lot in board.lots if _is_free(rate, under, lot)]
    board.budget.spend(1 + len(board.lots) // 16 + 4 * len({lot.amount.kind.noun for lot in free}))
    ranked = [(fitness(board.lexicon, lot.amount, under), lot) for lot in free]
    best = min((rank for rank, _ in ranked), default=SURE)
    counts = [lot for rank, lot in ranked if rank == best <= LIKELY]
    counts = [lot for lot in counts if _sorts_agree(board, rate.amount, under, lot.amount)]
    if has_numbered_fellow(board, rate.amount, under):
        counts = [lot for lot in counts if lot.amount.event == rate.amount.event]
    if under is rate.amount.typical:
        counts = [lot for lot in counts if _is_surely_of(board, lot.amount.kind, under)]
    return [lot for lot in counts if "weak" not in lot.amount.cues or lot.amount.kind.unit] or counts


def _unless_unclear(rate: Amount, under: Kind, counts: list[Lot]) -> list[Lot]:
    """Those of the counts that a rate with none of its own surely holds of."""
    if all(lot.amount.denies for lot in counts) or any(_may_leave_one_out(rate, under, lot.amount) for lot in counts):
        return []
    if rate.effect == "gains" and are_one_stock(counts):
        return []
    if rate.effect in STATES or rate.kind.dimension == "money" or len(counts) < 2:
        return counts
    if done := [lot for lot in counts if lot.amount.verb in concepts(rate)]:
        return done if under.dimension == "time" else counts
    is_gone = {lot.amount.effect in ("loses", "removes") for lot in counts}
    return counts if len(is_gone) == 1 else []  # Some came and some went, so it is for `net_counts` to say.


def _may_leave_one_out(rate: Amount, under: Kind, count: Amount) -> bool:
    """ "Each person" may take in Bo beside "his 3 friends", and "9 more baskets" come beside the one first told of."""
    if under is rate.typical:
        return (
            "extra" in count.cues
            and not rate.per
            and rate.rule != "contents"
            and any(each.noun == under.noun for each in rate.marked("thing"))
        )
    is_company = "extra" in count.cues or bool(count.marked("source"))
    return under.noun != count.kind.noun and under.dimension == "count" and is_company and not count.per


def are_one_stock(counts: list[Lot]) -> bool:
    """What a stall had in the morning and what it had at night are not two lots to be sold."""
    amounts = [lot.amount for lot in counts]
    is_dated = all(each.effect == "holds" and each.marked("time") and "extra" not in each.cues for each in amounts)
    holders = {(each.kind, *each.marked("agent", "place")) for each in amounts}
    times = {time.key for each in amounts for time in each.marked("time")}
    return len(times) > 1 and is_dated and len(holders) == 1


def _is_like(count: Amount, own: Amount, rate: Amount) -> bool:
    """ "3 more boxes" and "2 of the boxes" are like those that a rate was said of, and so is the rest of a list."""
    if count.event < rate.event:
        return rate.over is None and rate.verb != own.verb == count.verb and count.event == own.event - 2
    is_taken_up = "extra" in count.cues or bool(count.whole) or count.effect in ("loses", "removes")
    return count.status == "told" and is_taken_up and rate.effect in STATES


def _lot_of(board: Board, index: int) -> Lot:
    return next((lot for lot in board.lots if lot.node == index), None) or board.lot(index)


def _is_free(rate: Lot, under: Kind, lot: Lot) -> bool:
    amount = lot.amount
    if amount.kind.dimension != under.dimension and not amount.kind.unit:
        return False
    if amount.kind.noun == rate.amount.kind.noun != "" or ("weak" in amount.cues and under is rate.amount.typical):
        return "weak" in amount.cues and amount.kind.dimension == "time"
    if "echo" in amount.cues and under is rate.amount.typical and "past" in rate.amount.cues:
        return False  # What "a class" and "another class" collected is not what each of the two classes did.
    if rate.amount.kind.dimension == under.dimension == "time" and (conversion(amount.kind.unit, under.unit) or 1) < 1:
        return False  # Beside "20 minutes a day", 140 minutes are such minutes, and no part of a day.
    taken = {(each.noun, each.unit) for each in (under, rate.amount.kind)}
    return lot.sources.isdisjoint(rate.sources) and all((each.noun, each.unit) not in taken for each in amount.per)


def _sorts_agree(board: Board, rate: Amount, under: Kind, count: Amount) -> bool:
    """A rate for one sort holds of a count of no sort only if the story has no other sort."""
    if (
        under.stuff
        and count.kind.stuff
        and closeness(board.lexicon, Kind(count.kind.stuff), Kind(under.stuff)) > LIKELY
    ):
        return False
    if not under.sorts.isdisjoint(count.denies):
        return False
    if under.sorts <= concepts(count) or under.noun in count.kind.sorts:
        return True
    kinds = [kind for lot in board.lots for kind in (lot.amount.kind, *lot.amount.unders) if kind.noun == under.noun]
    return all(kind.sorts <= under.sorts or under.sorts <= kind.sorts for kind in kinds)


def product(board: Board, rate: Lot, under: Kind, count: Lot) -> Lot:
    amount = _described(rate.amount, under, count.amount)
    sheet, sources = board.sheet, rate.sources | count.sources
    is_just_one = "weak" in count.amount.cues and count.amount.kind.unit == under.unit and len(count.sources) == 1
    if is_just_one and amount.typical is None and amount.kind.dimension != "time":
        return Lot(amount, sheet.total(board.quantity(amount), [(1, rate.node)], "identity", "each"), sources)
    node = board.quantity(amount)
    times = sheet.convert(count.node, Measure(under.unit, under.dimension, sheet.quantities[count.node].measure.per))
    assumed = ("equal_groups",) if rate.node in board.opened and "equal" not in rate.amount.cues else ()
    spans = (rate.amount.span, count.amount.span)
    board.products.append(Product(rate, count, node))
    sheet.relate("product", "rate", "each", node, (rate.node, times), spans, (), assumed)
    return Lot(amount, node, sources)


def _described(rate: Amount, under: Kind, count: Amount) -> Amount:
    """What happens to the count happens to the product, unless the rate tells an event of its own."""
    counted_per = {(each.noun, each.unit) for each in (*count.per, under)}
    per = (*count.per, *(each for each in rate.per if (each.noun, each.unit) not in counted_per))
    doer = count if rate.effect in STATES and rate.mode == "actual" else rate
    effect, flow = _outcome(rate, count, doer)
    held = frozenset({count.kind.noun, count.kind.stuff} - {""})
    held_cue: set[Cue] = {"held"} if count.effect in STATES and count.mode == "actual" else set()
    other = rate if doer is count else count
    marks = _joint_marks(doer, other, under)
    deeds = (
        set()
        if other is count
        and "beside" in count.cues
        and count.kind.dimension == "time"
        and rate.effect in ("none", "unknown")
        and rate.marked("agent") != count.marked("agent")
        else {other.verb}
    )
    return replace(
        doer,
        kind=rate.kind,
        label=labels.product(rate, count, per),
        span=rate.span,
        rule="each",
        status="told",
        effect=effect,
        flow=flow,
        marks=(*marks, labels.thing_mark(held | count.kind.sorts | under.sorts | deeds - {""}, count.kind)),
        per=per,
        over=count.over if count.per else None,
        typical=count.typical or (rate.typical if rate.typical is not under else None),
        cues=(doer.cues - {"weak", "total", "left"})
        | (count.cues & ({"left"} if "beside" in count.cues else {"left", "total", "task"}))
        | held_cue,
        whole=count.whole,
        denies=count.denies,
        vague=None,
    )


def _outcome(rate: Amount, count: Amount, doer: Amount) -> tuple[Effect, Flow]:
    if rate.effect == "price" and "traded" in count.cues:
        paid = Flow(count.flow.loser, count.flow.gainer, -1 if count.effect == "gains" else 1)
        return "loses" if count.effect == "gains" else "gains", paid
    if rate.effect == "price" or (
        rate.effect == "measures" and count.verb == rate.verb and rate.kind.dimension != "time"
    ):
        return rate.effect, rate.flow
    if rate.effect == "measures" and rate.kind.dimension == "time" and count.effect not in STATES:
        return "none", Flow()
    if (
        rate.effect == "measures"
        and count.effect == "gains"
        and rate.verb != count.verb
        and rate.kind.dimension == "count"
    ):
        return "loses", Flow(None, count.flow.gainer, -1)  # What a thing takes is used up in making it.
    return doer.effect, doer.flow


def countless(board: Board) -> list[tuple[Lot, Kind]]:
    """The rates that the text gives no count for."""
    told = [lot for lot in board.lots if len(lot.sources) == 1]
    rates = [
        (rate, under)
        for rate in told
        for under in rate.amount.unders
        if under in rate.amount.per or _is_general(rate.amount, under, board.story)
    ]
    return [(rate, under) for rate, under in rates if not counts_for(board, rate, under)]


def _is_general(amount: Amount, under: Kind, story: Discourse) -> bool:
    """Whether what is said of one thing reads as a rule for all such: "a box holds 6", but not "a box held 6"."""
    if amount.effect in ("price", "measures"):
        return True
    asked = story.amounts[story.asked or 0]
    is_asked_of = under.noun in (asked.kind.noun, *(each.noun for each in asked.per)) or under.dimension != "count"
    is_chained = any(under.noun == kind.noun for each in story.amounts for kind in each.per)
    is_anothers = amount.verb not in VERBS["existing"] and amount.marked("agent") != asked.marked("agent")
    is_filled = "left" in asked.cues and is_anothers
    return "past" not in amount.cues and (is_asked_of or is_chained or is_filled)


def products_of(lots: Sequence[Lot], node: int) -> list[Lot]:
    return outermost([lot for lot in lots if node in lot.sources and len(lot.sources) > 1])


def outermost(lots: Sequence[Lot]) -> list[Lot]:
    """Drops each lot that is only a step on the way to another."""
    products = [lot for lot in lots if len(lot.sources) > 1]
    return (
        [lot for lot in lots if not any(_is_step_to(lot, product) for product in products)] if products else list(lots)
    )


def _is_step_to(lot: Lot, product: Lot) -> bool:
    """The hens that each have 5 chicks are counted beside the chicks, but the boxes that each hold 5 are not."""
    if not lot.sources < product.sources:
        return False
    return bool(lot.amount.per) or not lot.is_alive or lot.amount.kind.noun == product.amount.kind.noun


def _joint_marks(doer: Amount, other: Amount, under: Kind) -> tuple[Mark, ...]:
    """The marks of both, with one agent. "Each goat" is no agent of its own, and gives way to whoever has the goats."""
    own = tuple(
        mark for mark in doer.marks if mark.slot != "agent" or not under.noun or mark.referent.noun != under.noun
    )
    # A period that is told beside another amount has that amount's marks, which do not describe this one.
    is_period = "beside" in other.cues and other.kind.dimension == "time"
    filled = {mark.slot for mark in own if mark.slot == "agent" or is_period}
    return own + tuple(mark for mark in other.marks if mark.slot not in filled)


def _is_surely_of(board: Board, kind: Kind, typical: Kind) -> bool:
    """What is said of one thing holds only of things that are named as it is."""
    if typical.dimension != "count":
        return True
    names = {kind.noun, kind.stuff, *kind.sorts} - {""}
    return not names.isdisjoint((typical.noun, typical.stuff)) or (
        bool(kind.noun) and board.lexicon.is_a(kind.noun, typical.noun)
    )


def has_numbered_fellow(board: Board, rate: Amount, under: Kind) -> bool:
    """Where "the next month" or "the other mill" has an amount of its own, the rate does not hold of them all."""
    name, kind = under.noun or under.unit, (rate.kind.noun, rate.kind.unit)
    others = [
        each for each in board.story.amounts if each.status != "bare" and rate.event != each.event < board.story.events
    ]
    fellows = [each for each in others if not each.per and (each.kind.noun, each.kind.unit) == kind]
    alike = [each for each in fellows if each.verb == rate.verb and rate.effect != "price"]
    places = [mark.referent for each in alike for mark in each.marks]
    return any(each.noun == name and any(concept[0] == "#" for concept in each.concepts) for each in places)
