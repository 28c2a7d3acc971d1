"""A sum needs a licence: the description must say that it takes in several amounts, or they must be told alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.frames.graph import Schema
from wordstep.frames.statements import STATES, Amount, Equal
from wordstep.reader.infer.board import Board, Lot, Signed
from wordstep.reader.infer.relate import LIKELY, closeness, features
from wordstep.reader.infer.sums import is_lack, sums_up


def is_licensed(board: Board, wanted: Amount, schema: Schema, terms: Sequence[Signed]) -> bool:
    added = [lot for sign, lot in terms if sign > 0]
    if wanted.status != "referred":
        return len(added) < 2 or not _adds_a_sort_to_all(wanted, added)
    if schema in ("parts", "identity") and _leaves_a_side_out(board, wanted, added):
        return False
    if len(terms) == 1:
        return _may_be_the_same(wanted, terms[0][1].amount)
    if len(added) > 1 and (_adds_a_part_to_its_rest(wanted, added) or _adds_both_ends(board, added)):
        return False
    if _adds_an_idle_rule(board, added):
        return False
    if schema != "parts":
        return schema != "change" or _is_a_change(board, wanted, terms)
    is_one_sum = _covers_several(wanted) or _are_alike(board, wanted, added)
    return len(added) == 1 or (is_one_sum and not _mixes_rates(board, added))


def _is_a_change(board: Board, wanted: Amount, terms: Sequence[Signed]) -> bool:
    added = [lot for sign, lot in terms if sign > 0]
    return not (_asks_a_gap(wanted) or _takes_from_elsewhere(board, terms) or _leaves_its_whole(wanted, added))


def _leaves_a_side_out(board: Board, wanted: Amount, added: Sequence[Lot]) -> bool:
    """A total of all that takes in one side of a comparison takes in the other."""
    agents = wanted.marked("agent")
    is_of_all = "total" in wanted.cues or (len(added) > 1 and any("plural" in each.classes for each in agents))
    is_picked = any(each.specific for each in features(board.lexicon, wanted)) or bool(wanted.kind.options)
    if not is_of_all or is_picked or wanted.event < board.story.events or any(each.members for each in agents):
        return False
    leader, amounts = board.sheet.leader, board.story.amounts
    taken = {leader(node) for lot in added for node in (lot.node, *lot.sources)}
    for sides in _compared(board):
        left_out = [amounts[node] for node in sides if leader(node) not in taken]
        if len(left_out) < len(sides) and any(_is_a_fellow(board, wanted, side, added) for side in left_out):
            return True
    return False


def _is_a_fellow(board: Board, wanted: Amount, side: Amount, added: Sequence[Lot]) -> bool:
    """It is no sum of the terms, but another such."""
    is_single = "total" not in side.cues and not sums_up(side) and not side.per and side.rule != "whole"
    is_of_kind = closeness(board.lexicon, side.kind, wanted.kind) <= LIKELY
    return is_single and is_of_kind and any(lot.amount.verb == side.verb and len(lot.sources) == 1 for lot in added)


def _takes_from_elsewhere(board: Board, terms: Sequence[Signed]) -> bool:
    """A share goes out of the stock that it is a share of, and a rest is no gain beside its own stock."""
    leader = board.sheet.leader
    nodes = {leader(node) for _, lot in terms for node in (lot.node, *lot.sources)}
    wholes = [
        leader(whole) for sign, lot in terms if sign < 0 and lot.amount.rule == "share" for whole in lot.amount.whole
    ]
    stated = {leader(node) for node, value in board.stated.items() if value != 1}
    is_rest_added = any(sign > 0 and _is_an_own_rest(lot.amount) for sign, lot in terms[1:])
    sums = [board.sheet.members(each) for each in board.sheet.relations if each.schema == "parts"]
    wider = {result for result, *parts in sums if not nodes.issuperset(parts) and not nodes.isdisjoint(parts)}
    return any(whole in (stated | wider) - nodes for whole in wholes) or (
        is_rest_added and terms[0][1].node in board.stated
    )


def _is_an_own_rest(amount: Amount) -> bool:
    """The rest that Bo gives to Al is no rest of Al's."""
    return amount.rule == "rest" and (amount.effect != "loses" or amount.flow.gainer is None)


def _may_be_the_same(wanted: Amount, told: Amount) -> bool:
    """What is lacking is not what is had, and an age today is not next year's."""
    is_other_age = wanted.kind.aspect == told.kind.aspect and wanted.kind.dimension == "time" and bool(told.kind.aspect)
    is_other_age = is_other_age and "future" in told.cues - wanted.cues and bool(told.marked("time"))
    return not is_other_age and (not is_lack(wanted) or told.mode != "actual" or "extra" in told.cues)


def _adds_a_part_to_its_rest(wanted: Amount, added: Sequence[Lot]) -> bool:
    """The blue ones are not added to all that there are, in finding the rest."""
    first, *others = (lot.amount for lot in added)
    is_rest = wanted.rule == "whole" and "left" in wanted.cues
    return is_rest and any(each.effect in STATES and each.kind.sorts > first.kind.sorts for each in others)


def _adds_both_ends(board: Board, added: Sequence[Lot]) -> bool:
    """What a stall began with and what it ended with are not two lots to be sold."""
    nodes = {lot.node for lot in added}
    counts = [each.counted.amount for each in board.products if each.node in nodes]
    stocks = [each for each in counts if each.effect == "holds"]
    starts = {(each.kind, *each.marked("agent")) for each in stocks if "start" in each.cues}
    return any((each.kind, *each.marked("agent")) in starts for each in stocks if each.cues & {"now", "left"})


def _asks_a_gap(wanted: Amount) -> bool:
    """ "How many more does Bo have" asks for a gap, and no stock is one."""
    return "extra" in wanted.cues and wanted.effect == "holds" and wanted.mode == "actual" and bool(wanted.marks)


def _mixes_rates(board: Board, added: Sequence[Lot]) -> bool:
    """Beside amounts that are multiplied out, a habit has missed its count, and so has what is compared with a rate."""
    plain = [lot for lot in added if len(lot.sources) == 1]
    leader = board.sheet.leader
    rates = {
        leader(product.rate.node)
        for product in board.products
        if any(product.rate.sources < lot.sources for lot in added)
    }
    for sides in _compared(board):
        if not rates.isdisjoint(map(leader, sides)) and any(leader(lot.node) in map(leader, sides) for lot in plain):
            return True
    is_habit = [each.amount.effect == "none" and each.amount.cues.isdisjoint(("past", "extra")) for each in plain]
    return len(plain) < len(added) and any(is_habit)


def _adds_an_idle_rule(board: Board, added: Sequence[Lot]) -> bool:
    """Where long rafts are counted, what "a short raft holds" is a rule too, and tells of no raft that is there."""
    nodes = {lot.node for lot in added}
    rules = [each.rate.amount for each in board.products if each.node in nodes]
    ways = {(each.verb, each.typical.noun) for each in rules if each.typical}
    plain = [lot.amount for lot in added if len(lot.sources) == 1 and "past" not in lot.amount.cues]
    general = [each for each in plain if any("indefinite" in agent.classes for agent in each.marked("agent"))]
    return any(each.typical is not None and (each.verb, each.typical.noun) in ways for each in general)


def _compared(board: Board) -> Iterator[list[int]]:
    """The sides of each comparison."""
    for each in board.story.statements:
        if isinstance(each, Equal) and each.schema == "comparison":
            yield [node for node in (each.result, *each.operands) if board.story.amounts[node].status != "bare"]


def _covers_several(wanted: Amount) -> bool:
    is_of_several = any("plural" in agent.classes for agent in wanted.marked("agent"))
    return sums_up(wanted) or is_of_several or wanted.rule == "whole"


def _are_alike(board: Board, wanted: Amount, added: Sequence[Lot]) -> bool:
    """They are of one deed, and are not the two sides of a comparison of which the description names one."""
    amounts = [lot.amount for lot in added]
    subjects = {agent.key for each in amounts if each.effect != "price" for agent in each.marked("agent")[:1]}
    named = subjects & {agent.key for agent in wanted.marked("agent", "place")}
    if subjects > named > set() and any(each.rule == "comparison" for each in amounts):
        return False
    ways = {"loses" if each.effect == "price" else each.effect for each in amounts}
    is_one_deed = all(board.lexicon.same_verb(each.verb, amounts[0].verb) for each in amounts)
    if wanted.event < board.story.events and wanted.effect not in STATES and "generic" not in wanted.cues:
        return all(board.lexicon.same_verb(each.verb, wanted.verb) for each in amounts)
    return is_one_deed or (len(ways) == 1 and wanted.event == board.story.events)


def _leaves_its_whole(wanted: Amount, added: Sequence[Lot]) -> bool:
    """The share of an order that arrives is not added to the order, and what is left of one lot is not left of two."""
    nodes = {lot.node for lot in added}
    shares = [lot.amount for lot in added if lot.amount.rule == "share" and lot.amount.effect == "puts"]
    is_added_back = any(not nodes.isdisjoint(each.whole) and "extra" not in each.cues for each in shares)
    first = added[0].amount if added else wanted
    is_dated = bool(wanted.whole) and not nodes.isdisjoint(wanted.whole) and bool(first.marked("time"))
    return is_added_back or (is_dated and added[0].node not in wanted.whole)


def _adds_a_sort_to_all(product: Amount, added: Sequence[Lot]) -> bool:
    """The seats that "were empty" are among the seats."""
    unsorted = {lot.amount.kind.noun for lot in added if not lot.amount.kind.sorts and product.rule == "each"}
    return any("sorted" in lot.amount.cues and lot.amount.kind.noun in unsorted for lot in added)
