"""The equations that the text implies and does not state. Each is written only for a quantity that is still open."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wordstep.frames.statements import STATES, Amount
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import are_one_stock, outermost
from wordstep.reader.infer.finding import Found, candidates, find, write
from wordstep.reader.infer.groups import use_all
from wordstep.reader.infer.reach import Reach
from wordstep.reader.infer.relate import concepts, may_be_of_sort, relate
from wordstep.reader.infer.shortfall import shortfall
from wordstep.reader.infer.stocks import Stock, undated
from wordstep.reader.infer.sums import distinct, is_within, sums_up

Closer = Callable[[Board, set[int], set[tuple[str, int]]], bool]
"""Writes one equation about some of the open quantities, if it can. It notes what it has done, to do it only once."""


def close(board: Board) -> Reach:
    """Writes implied equations, the surest first, until the asked quantity is fixed or none is left."""
    done: set[tuple[str, int]] = set()
    while True:
        reach = Reach(board.sheet)
        unknown = {node for wanted in board.story.wanted for node in reach.open_near(wanted)}
        if not unknown or not any(closer(board, unknown, done) for closer in _CLOSERS):
            return reach


def _touches(board: Board, unknown: set[int], lot: Lot, found: Found) -> bool:
    return any(board.sheet.leader(each.node) in unknown for each in (lot, *(term for _, term in found.terms)))


def _by(rule: str, equation: Callable[[Board, Lot], Found | None]) -> Closer:
    def closer(board: Board, unknown: set[int], done: set[tuple[str, int]]) -> bool:
        for lot in board.lots:
            if (rule, lot.node) in done or not (found := equation(board, lot)):
                continue
            members = frozenset(term.node for _, term in found.terms) | {lot.node}
            if _touches(board, unknown, lot, found) and ("members", hash(members)) not in done:
                done.update(((rule, lot.node), ("members", hash(members))))
                write(board, lot.node, lot.amount, found)
                return True
        return False

    return closer


def recounted(board: Board, lot: Lot) -> Found | None:
    """A later count of a stock is what the earlier count and the changes make it."""
    amount = lot.amount
    if amount.effect not in STATES or amount.mode != "actual" or "start" in amount.cues or amount.rule == "rest":
        return None
    lots = candidates(board, amount, frozenset())
    if any("untimed" in each.amount.cues for each in lots):
        amount = undated(amount)
    stock = Stock(board, amount, lots)
    if lot not in stock.counts or not stock.is_recount(lot):
        return None
    later = {each.node for each in stock.counts if each.amount.event >= amount.event and each not in stock.openings}
    found = find(board, amount, frozenset(later | lot.sources))
    if found is None or (amount.effect == "price" and found.schema != "change"):
        return None
    return None if _is_another_stock(board, lot, found) else found


def _is_another_stock(board: Board, count: Lot, found: Found) -> bool:
    """Whether the terms are about other things than the count, or are one stock twice over."""
    terms = [each for _, each in found.terms]
    is_doubled = count.node in board.opened and are_one_stock(terms)
    is_elsewhere = any(
        each.node == board.story.asked and _is_held_elsewhere(each.amount, count.amount) for each in terms
    )
    return is_doubled or is_elsewhere or any(_are_others(count.amount, each.amount) for each in terms)


def _is_held_elsewhere(one: Amount, other: Amount) -> bool:
    places = set(one.marked("place")), set(other.marked("place"))
    return one.effect == "holds" and all(places) and places[0].isdisjoint(places[1])


def _are_others(one: Amount, other: Amount) -> bool:
    """Nothing says that those who are singing are among those who were dancing."""
    is_going_on = all(
        each.effect == "holds" and each.verb in {d.key for d in each.marked("deed")} for each in (one, other)
    )
    return is_going_on and one.verb != other.verb


def _is_apart_from(part: Amount, whole: Amount) -> bool:
    """What is added to a stock is no part of it, nor is what is left to read a part of what was read."""
    if whole.effect in STATES:
        return _adds_to(part, whole) or "extra" in part.cues or _are_others(part, whole)
    if whole.effect == "loses" and "traded" in whole.cues and part.effect in ("gains", "removes"):
        return part.marked("agent") == whole.marked("agent")  # What is sold is no longer the seller's to take.
    return "left" in part.cues and whole.effect == "none" and "past" in whole.cues


def totalled(board: Board, lot: Lot) -> Found | None:
    """A total is the sum of the amounts within it."""
    if not sums_up(lot.amount) or len(lot.sources) > 1:
        return None
    lots = outermost(candidates(board, lot.amount, lot.sources))
    parts = distinct(board, _of_its_holders(lot.amount, [each for each in lots if is_within(board, each, lot)]))
    is_split = len(parts) > 1 or any(len(each.sources) > 1 for each in parts)
    return Found([(1, each) for each in parts], "parts", "sum", ("listed_parts",)) if is_split else None


def lacking(board: Board, lot: Lot) -> Found | None:
    """What is said to be still needed is the goal, less what is there."""
    amount = lot.amount
    if amount.mode != "needed" or amount.cues.isdisjoint(("extra", "left")):
        return None
    terms = shortfall(board, amount, candidates(board, amount, lot.sources))
    return Found(terms, "shortfall", "shortfall") if terms else None


def split(board: Board, lot: Lot) -> Found | None:
    """A whole is its parts, on the shown assumption that it has no others."""
    whole = lot.amount
    if len(lot.sources) > 1 and whole.per:
        return None
    lots = outermost(candidates(board, whole, lot.sources))
    parts = [each for each in lots if _is_part(board, each, lot)]
    if _asks_what_remains(board, whole) and any(each.amount.effect not in STATES for each in parts):
        return None
    parts = [each for each in parts if not any(other.node in each.amount.whole for other in parts)]
    if _may_retell(board, parts) or any(_is_the_stock(board, each) for each in parts):
        return None
    parts = _with_what_is_denied(board, parts)
    return Found([(1, each) for each in parts], "parts", "rest", ("listed_parts",)) if len(parts) > 1 else None


def _with_what_is_denied(board: Board, parts: list[Lot]) -> list[Lot]:
    """The untold part that is "not red" splits the whole with the red ones alone."""
    denied = next((each for each in parts if each.amount.denies and each.node not in board.stated), None)
    if denied is None:
        return parts
    return [denied, *(each for each in parts if not denied.amount.denies.isdisjoint(concepts(each.amount)))]


def _is_part(board: Board, part: Lot, whole: Lot) -> bool:
    amount = part.amount
    if whole.amount.whole and whole.node not in amount.whole:
        return False
    if amount.whole:
        return amount.event >= whole.amount.event
    if amount.denies:
        return True
    if _is_apart_from(amount, whole.amount):
        return False
    standing = relate(board, amount, whole.amount)
    is_later = amount.event > whole.amount.event
    is_inside = standing == "inside" and (is_later or whole.amount.effect in STATES or sums_up(whole.amount))
    return is_inside or (standing != "apart" and is_later and _is_narrower(amount, whole.amount))


def _is_narrower(part: Amount, whole: Amount) -> bool:
    """Whether it is told as the whole is and then some, or is something done with a whole that is there."""
    slots = {mark.slot for mark in part.marks} - {mark.slot for mark in whole.marks}
    if part.mode != "actual" or (part.kind.dimension != "count" and part.verb != whole.verb and part.effect != "loses"):
        return False
    return part.verb != whole.verb or bool(slots) or "total" in whole.cues or bool(part.kind.sorts - whole.kind.sorts)


def split_of_sum(board: Board, unknown: set[int], done: set[tuple[str, int]]) -> bool:
    """The parts of a whole that is itself a sum: "they picked 23 and 5, and 12 were good"."""
    sheet = board.sheet
    for part in board.lots:
        if sheet.leader(part.node) not in unknown or ("whole", part.node) in done or not _may_be_rest(board, part):
            continue
        done.add(("whole", part.node))
        wholes, siblings = _family(board, part)
        if any(_is_in_its_place(each.amount, part.amount) for each in siblings):
            continue
        if siblings and wholes:
            node = sheet.like(part.node, labels.total(part.amount.kind))
            sheet.total(node, [(1, lot.node) for lot in wholes], "parts", "sum", ("listed_parts",))
            terms = [(1, node), *((-1, lot.node) for lot in siblings)]
            board.doubted |= {node} if len(wholes) > 1 or (len(siblings) > 1 and not part.amount.denies) else set()
            sheet.total(part.node, terms, "parts", "rest", ("listed_parts",))
            return True
    return False


def _may_be_rest(board: Board, lot: Lot) -> bool:
    """What someone has or owns, with no word to narrow it, is the whole and no part."""
    amount = lot.amount
    is_part = bool(amount.whole or amount.denies) or lot.node in board.opened
    is_a_need = amount.mode == "needed" and not amount.denies
    return is_part and not (is_a_need or "left" in amount.cues or amount.vague or _is_the_stock(board, lot))


def _is_the_stock(board: Board, lot: Lot) -> bool:
    amount = lot.amount
    counts = [each.amount for each in board.lots if each.amount.effect == "holds" and each.node in board.stated]
    is_plain = amount.effect == "holds" and not amount.denies and amount.cues.isdisjoint(("sorted", "ongoing"))
    return (
        is_plain
        and lot.node == board.story.asked
        and any(
            relate(board, amount, each) == "same" and not each.whole and amount.keys <= each.keys for each in counts
        )
    )


def _family(board: Board, part: Lot) -> tuple[list[Lot], list[Lot]]:
    """The lots that make up the whole of a part, and its fellow parts."""
    amount = part.amount
    general: Amount = replace(amount, kind=replace(amount.kind, sorts=frozenset()), denies=frozenset(), marks=())
    lots = outermost(candidates(board, general, part.sources))
    if amount.denies:  # The white tiles that are not laid are no part of the blue ones.
        lots = [
            lot
            for lot in lots
            if may_be_of_sort(board.lexicon, lot.amount, amount) or not amount.denies.isdisjoint(lot.amount.kind.sorts)
        ]
    opposites = [lot for lot in lots if not amount.denies.isdisjoint(concepts(lot.amount))]
    wholes = [lot for lot in lots if not lot.amount.whole and not lot.amount.denies]
    is_split = (
        bool(wholes) and min(wholes, key=lambda lot: lot.amount.event) not in opposites
    )  # Else the opposites are among the things added up.
    return distinct(board, [lot for lot in wholes if not (is_split and lot in opposites)]), opposites or [
        lot for lot in lots if lot not in wholes
    ]


_CLOSERS: tuple[Closer, ...] = (
    _by("change", recounted),
    _by("sum", totalled),
    _by("shortfall", lacking),
    use_all,
    split_of_sum,
    _by("rest", split),
)


def _asks_what_remains(board: Board, whole: Amount) -> bool:
    """Then the changes are not to be taken as using up the whole."""
    asked = board.story.amounts[board.story.asked or 0]
    return asked.effect == "holds" and not asked.whole and relate(board, asked, whole) == "same"


def _adds_to(change: Amount, stock: Amount) -> bool:
    """What is got adds to someone's stock, but is taken from one that is no one's."""
    if change.effect == "loses" and change.flow.gainer in stock.marked("agent") and "untimed" not in change.cues:
        return True
    return change.effect == "gains" and (bool(stock.marked("agent")) or not change.marked("agent"))


def _of_its_holders(total: Amount, parts: list[Lot]) -> list[Lot]:
    """What the buses have in all is made of what each bus has, and not of what each van has."""
    nouns = {
        agent.noun for agent in total.marked("agent") if "plural" in agent.classes and "person" not in agent.classes
    }
    own = [lot for lot in parts if len(lot.sources) > 1 and not nouns.isdisjoint(concepts(lot.amount) - {""})]
    return own or parts


def _may_retell(board: Board, parts: Sequence[Lot]) -> bool:
    """What was "used" may be the very sheets that were printed, and not those that were not."""
    asked = [lot.amount for lot in parts if lot.node == board.story.asked and "generic" in lot.amount.cues]
    told = [lot.amount for lot in parts if lot.node != board.story.asked]
    is_unheard = bool(asked) and all(each.verb != asked[0].verb for each in told) and not asked[0].denies
    return (
        is_unheard
        and asked[0].effect == "loses"
        and all(each.effect not in STATES or "held" in each.cues for each in told)
        and any(each.effect == "unknown" for each in told)
    )


def _is_in_its_place(part: Amount, rest: Amount) -> bool:
    """What is on the roof is not the rest of what fell on the roof."""
    places = set(rest.marked("place"))
    return part.effect == "loses" and not rest.denies and not places.isdisjoint(part.marked("place"))
