"""Sharing and grouping: an unknown count or rate is the one whose product uses up what there is."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import Operation, Relation
from wordstep.frames.statements import STATES, Amount
from wordstep.lexicon.meanings import BE, HAVE
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import countless, outermost, products_of
from wordstep.reader.infer.finding import Found, available, candidates, find, write
from wordstep.reader.infer.relate import ANY, SURE, closeness, concepts, select
from wordstep.reader.infer.shortfall import shortfall


def use_all(board: Board, unknown: set[int], done: set[tuple[str, int]]) -> bool:
    factors = [lot for lot in board.lots if len(lot.sources) == 1 and board.sheet.leader(lot.node) in unknown]
    for factor in factors:
        for product in products_of(board.lots, factor.node):
            if ("all", product.node) in done or board.sheet.leader(product.node) not in unknown:
                continue
            alike = _of_the_holder(board, _about(board, _open_products(board, product, unknown)))
            done.update(("all", each.node) for each in alike)
            is_one_way = len({lot.amount.effect == "gains" for lot in alike}) == 1
            if is_one_way and (found := _whole(board, factor, alike)) and not _is_other_outlay(product, found):
                _share_out(board, alike, found)
                return True
    return False


def _open_products(board: Board, product: Lot, unknown: set[int]) -> list[Lot]:
    lots = outermost(candidates(board, product.amount, frozenset()))
    return [lot for lot in lots if len(lot.sources) > 1 and board.sheet.leader(lot.node) in unknown] or [product]


def _whole(board: Board, factor: Lot, products: Sequence[Lot]) -> Found | None:
    """What the products use up: a shortfall, an amount told in the same event, a rest, or all that there is."""
    taken = frozenset().union(*(lot.sources for lot in products))
    wanted, lots = _supplies(board, products[0].amount, taken)
    if not lots:
        return None
    found = _lack(board, replace(wanted, event=factor.amount.event), lots)
    if found := found or _told_with(board, factor, taken, lots) or _rest_of_deed(wanted, lots):
        return found
    lots = _owed_to(factor.amount, lots) or lots
    narrowed = select(board, replace(factor.amount, kind=wanted.kind, per=wanted.per), lots)
    return available(board, wanted, narrowed if len({lot.amount.verb for lot in lots}) == 1 and narrowed else lots)


def _owed_to(count: Amount, lots: list[Lot]) -> list[Lot]:
    """What came "from haircuts" is for the haircuts to use up, and what came in some other way is not."""
    return [lot for lot in lots if any(source.noun == count.kind.noun != "" for source in lot.amount.marked("source"))]


def _supplies(board: Board, wanted: Amount, taken: frozenset[int]) -> tuple[Amount, list[Lot]]:
    """The lots of the products' kind, whoever has them, and the products' description without an idle stuff."""
    lots = [lot for lot in candidates(board, wanted, taken) if "weak" not in lot.amount.cues]
    lots = lots or _of_another_kind(board, wanted, taken)
    if any(lot.amount.event == board.story.events for lot in lots):  # The prices of other things are no funds.
        lots = [
            lot
            for lot in lots
            if not (lot.amount.effect == "price" and lot.amount.typical and lot.amount.event < board.story.events)
        ]
    if len({lot.amount.kind.stuff for lot in lots}) == 1:
        wanted = replace(wanted, kind=replace(wanted.kind, stuff=""))
    return wanted, select(board, replace(wanted, marks=(), kind=replace(wanted.kind, aspect="")), outermost(lots))


def _lack(board: Board, wanted: Amount, lots: list[Lot]) -> Found | None:
    is_saving = wanted.effect in ("gains", "puts") and any(lot.amount.effect in ("holds", "gains") for lot in lots)
    is_task = wanted.mode == "needed" and {lot.amount.mode for lot in lots} == {"needed", "actual"}
    terms = shortfall(board, wanted, lots) if is_saving or is_task else []
    has_goal = bool(terms) and (terms[0][1].amount.effect == "price" or terms[0][1].amount.mode != "actual")
    return Found(terms, "shortfall", "shortfall") if has_goal else None


def _told_with(board: Board, factor: Lot, taken: frozenset[int], lots: list[Lot]) -> Found | None:
    """The rest that was last named, or else what is shared out in the very event that tells of the groups."""
    last = max(lots, key=lambda lot: lot.amount.event)
    if last.amount.rule == "rest" and len(last.sources) == 1:
        return Found([(1, last)], "parts", "sum")
    counts = [factor.amount, *(board.story.amounts[node] for node in taken if node < len(board.story.amounts))]
    own = [lot for lot in lots if any(lot.amount.event == each.event for each in counts)]
    if not own or any(len(lot.sources) > 1 for lot in lots if lot not in own):
        return None
    latest = max(lot.amount.event for lot in own)
    if any("doing" in each.cues for each in counts) and _goes_on(last.amount, own[0].amount, latest):
        return None
    return Found([(1, lot) for lot in own if lot.amount.event == latest], "parts", "sum")


def _goes_on(later: Amount, first: Amount, since: int) -> bool:
    """What "2 sisters earn" is not yet what they share, if they go on to earn or spend more."""
    return later.event > since and later.marked("agent") == first.marked("agent")


def _rest_of_deed(wanted: Amount, lots: list[Lot]) -> Found | None:
    """What was done in all, less the other products that went into it."""
    told = [lot for lot in lots if len(lot.sources) == 1]
    is_one_deed = wanted.effect not in STATES and all(lot.amount.effect == wanted.effect for lot in lots)
    if not (len(told) == 1 < len(lots) and is_one_deed):
        return None
    return Found([(1, told[0]), *((-1, lot) for lot in lots if lot is not told[0])], "parts", "rest")


def _share_out(board: Board, products: Sequence[Lot], found: Found) -> None:
    sheet, first = board.sheet, products[0]
    if len(products) == 1 and len(found.terms) == 1:
        source = sheet.convert(found.terms[0][1].node, sheet.quantities[first.node].measure)
        sheet.identify(first.node, source)
        return
    node = first.node
    if len(products) > 1:
        node = sheet.like(first.node, labels.total(first.amount.kind))
        sheet.total(node, [(1, lot.node) for lot in products], "parts", "sum", ("listed_parts",))
    is_reduced = any(sign < 0 for sign, _ in found.terms)
    label = (labels.remaining if is_reduced else labels.total)(first.amount.kind)
    sheet.quantities[node] = replace(sheet.quantities[node], label=label)
    write(board, node, first.amount, found)


def round_groups(board: Board, asked: int, wanted: Amount) -> bool:
    """A count of groups that does not come out even is rounded, when the wording says which way. True if it was."""
    if wanted.kind.dimension != "count":
        return False
    sheet = board.sheet
    uses = [each for each in sheet.relations if sheet.leader(asked) in sheet.members(each)]
    if len(uses) != 1 or uses[0].operation != "product" or sheet.leader(uses[0].result) == sheet.leader(asked):
        return False
    relation = uses[0]
    divisor = next((node for node in relation.operands if sheet.leader(node) != sheet.leader(asked)), None)
    values = sheet.values()
    whole, size = (values.get(sheet.leader(node)) if node is not None else None for node in (relation.result, divisor))
    if divisor is None or whole is None or not size or whole < size or Fraction(whole / size).denominator == 1:
        return False
    if operation := _rounding(wanted):
        rounded = Relation(
            operation, "sharing", asked, (relation.result, divisor), (), relation.spans, rule="whole groups"
        )
        sheet.relations[sheet.relations.index(relation)] = rounded
    elif wanted.per and wanted.per[0].dimension == "count":
        sheet.quantities[asked] = replace(sheet.quantities[asked], domain="count" if board.is_whole else "amount")
    return operation is not None


def _rounding(wanted: Amount) -> Operation | None:
    if "least" in wanted.cues:
        return "ceiling"
    if "full" in wanted.cues or "able" in wanted.cues:
        return "floor"
    return "ceiling" if wanted.mode == "needed" else None


def left_over(board: Board, asked: int, wanted: Amount) -> bool:
    """What is left when as many equal groups are made as can be, or what one more group would lack."""
    is_lack = wanted.mode == "needed" and "extra" in wanted.cues
    sizes = _divisors(board, wanted)
    if not ("left" in wanted.cues or is_lack) or len(sizes) != 1 or not _is_group_size(board, sizes[0].amount):
        return False
    lots = [lot for lot in candidates(board, wanted, sizes[0].sources) if not _rests_on_unknown(board, lot)]
    if not lots or not (found := available(board, wanted, lots)):
        return False
    sheet, spans = board.sheet, (sizes[0].amount.span, wanted.span)
    whole, measure = found.terms[0][1].node, sheet.quantities[asked].measure
    if len(found.terms) > 1:
        whole = sheet.like(asked, labels.total(wanted.kind))
        write(board, whole, wanted, found)
    size = sheet.convert(sizes[0].node, replace(measure, per=sheet.quantities[sizes[0].node].measure.per))
    rest = sheet.like(asked, labels.remaining(wanted.kind)) if is_lack else asked
    sheet.relate("remainder", "sharing", "whole groups", rest, (sheet.convert(whole, measure), size), spans)
    if is_lack:
        full = sheet.like(asked, labels.one_round(wanted.kind))
        sheet.givens += [replace(given, quantity=full) for given in sheet.givens if given.quantity == size]
        sheet.total(asked, [(1, full), (-1, rest)], "shortfall", "whole groups")
    values = sheet.values()
    had, step = values.get(sheet.leader(whole), 0), values.get(size) or 1
    return bool(had % step) if is_lack else had >= step


def _rests_on_unknown(board: Board, lot: Lot) -> bool:
    amounts = board.story.amounts
    return any(node < len(amounts) and _is_untold_share(board, node) for node in lot.sources) or bool(lot.amount.vague)


def _is_untold_share(board: Board, index: int) -> bool:
    amount = board.story.amounts[index]
    return bool(amount.per) and "equal" in amount.cues and index not in board.stated


def _divisors(board: Board, wanted: Amount) -> list[Lot]:
    """The size of a group, or else the number of equal groups."""
    shared = [amount.per[0].noun for index, amount in enumerate(board.story.amounts) if _is_untold_share(board, index)]
    counts = [lot for lot in board.lots if lot.node in board.stated and not lot.amount.per]
    counts = [lot for lot in counts if "equal" in lot.amount.cues or lot.amount.kind.noun in shared]
    others = [lot for lot in counts if closeness(board.lexicon, lot.amount.kind, wanted.kind) > SURE]
    return _group_sizes(board, wanted) or others


def _group_sizes(board: Board, wanted: Amount) -> list[Lot]:
    """What "each tin" holds comes before what "a baker" has."""
    rates = [rate for rate, under in countless(board) if under.dimension == "count" and rate.amount.effect != "loses"]
    sizes = [rate for rate in rates if closeness(board.lexicon, rate.amount.kind, wanted.kind) <= SURE]
    return [lot for lot in [rate for rate in sizes if rate.amount.per] or sizes if lot.node in board.stated]


def _about(board: Board, products: list[Lot]) -> list[Lot]:
    """The products of the sort that the question names, if it names one: "how long will the soda last"."""
    named = concepts(board.story.amounts[board.story.asked or 0])
    return [
        lot for lot in products if frozenset() < lot.amount.kind.sorts | {lot.amount.kind.stuff} - {""} <= named
    ] or products


def _of_another_kind(board: Board, wanted: Amount, taken: frozenset[int]) -> list[Lot]:
    """One of something for each of something else. If people are counted, it is one for each of them."""
    lots = [lot for lot in candidates(board, wanted, taken, ANY) if "weak" not in lot.amount.cues]
    return [lot for lot in lots if "person" in board.lexicon.noun_classes(lot.amount.kind.noun)] or lots


def net_counts(board: Board) -> None:
    """Where a rate has counts that came and went, it is said of those that are then there."""
    for rate, under in countless(board):
        wanted = Amount(under, labels.remaining(under), rate.amount.span, "rest", "referred", rate.amount.event, HAVE)
        wanted = replace(wanted, cues=frozenset({"left", "future"}))
        found = find(board, wanted, rate.sources) if under.dimension == "count" else None
        if found is not None and len(found.terms) > 1 and found.schema == "change":
            lot = board.unknown(replace(wanted, status="told", event=rate.amount.event, cues=frozenset()))
            board.opened.discard(lot.node)
            write(board, lot.node, wanted, found)
            board.lots = [each for each in board.lots if all(each is not term for _, term in found.terms)] + [lot]


def equal_shares(board: Board) -> None:
    """What is shared out equally is a stock of each, where the story goes on to change it."""
    for count in [lot for lot in board.lots if "equal" in lot.amount.cues and lot.node in board.stated]:
        told = [lot for lot in board.lots if lot.node in board.stated]
        changes = [lot.amount for lot in told if [under.noun for under in lot.amount.per] == [count.amount.kind.noun]]
        kinds = {each.kind.noun for each in changes if each.effect not in STATES and each.event > count.amount.event}
        wholes = [lot for lot in board.lots if lot.amount.kind.noun in kinds and not lot.amount.per]
        if len(wholes) == 1 and wholes[0].amount.event <= count.amount.event:
            whole, per = wholes[0].amount, count.amount.kind
            label = labels.each(whole.kind, per, False)
            share = board.unknown(Amount(whole.kind, label, whole.span, "each", event=count.amount.event, per=(per,)))
            board.opened.discard(share.node)
            board.sheet.relate("product", "sharing", "each", wholes[0].node, (share.node, count.node), (whole.span,))
            board.lots = [lot for lot in board.lots if lot is not wholes[0]] + [share]


def _is_group_size(board: Board, size: Amount) -> bool:
    """What one wallet or one shelf holds is no size of groups, unless the story packs things into such."""
    if size.per or "equal" in size.cues or size.effect != "holds" or "able" in size.cues or size.typical is None:
        return True
    return size.verb != HAVE and size.verb != BE


def _of_the_holder(board: Board, products: list[Lot]) -> list[Lot]:
    """What the goat has is used up by the goat, and not by the llama."""
    kind = products[0].amount.kind
    held = [lot.amount for lot in board.lots if lot.amount.effect == "holds" and lot.node in board.stated]
    holders = {
        agent
        for each in held
        if (each.kind.noun, each.kind.unit) == (kind.noun, kind.unit) and not each.per
        for agent in each.marked("agent")
    }
    return [lot for lot in products if not holders.isdisjoint(lot.amount.marked("agent"))] or products


def _is_other_outlay(product: Lot, found: Found) -> bool:
    """What the televisions cost is no sum for the figurines to use up."""
    own = product.amount
    outlays = [lot.amount for _, lot in found.terms if len(lot.sources) > 1 and lot.amount.kind.dimension == "money"]
    is_alike = all(each.effect == own.effect == "loses" and each.flow == own.flow for each in outlays)
    return len(outlays) == len(found.terms) and is_alike
