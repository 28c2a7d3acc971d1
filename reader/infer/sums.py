"""The rule of sums: what is done in several goes, or held in several parts, adds up."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.statements import STATES, Amount
from wordstep.lexicon.meanings import VERBS
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import LIKELY, closeness, concepts, relate, select

_OUTLAYS = ("loses", "price")
_GOING_ON = ("none", "unknown", "measures")


def doings(board: Board, wanted: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """The lots in which what `wanted` tells of is done."""
    done = [lot for lot in lots if _is_same_deed(board, wanted, lot.amount)]
    if wanted.mode == "needed" and not is_lack(wanted) and len(done) == 1 and is_lack(done[0].amount):
        return []  # What is still needed is only a part of what is needed.
    done = done or [lot for lot in lots if _is_same_way(wanted, lot.amount)]
    done = _without_the_only_held(select(board, wanted, outermost(_in_mode(wanted, done))))
    kept = distinct(board, done)
    return kept + [lot for lot in done if lot.amount.denies and lot not in kept]


def _in_mode(wanted: Amount, lots: list[Lot]) -> list[Lot]:
    """What is planned adds to what is done only in a question that looks ahead."""
    if "future" in wanted.cues or ("total" in wanted.cues and "past" not in wanted.cues):
        return lots
    return [lot for lot in lots if (lot.amount.mode == "actual") == (wanted.mode == "actual")] or lots


def _without_the_only_held(lots: list[Lot]) -> list[Lot]:
    """A rate is earned on the things that are worked on, and on those that are held only if some are excepted."""
    if any(is_exception(lot.amount) for lot in lots):
        return lots
    worked = {node for lot in lots if len(lot.sources) > 1 and "held" not in lot.amount.cues for node in lot.sources}
    return [lot for lot in lots if "held" not in lot.amount.cues or worked.isdisjoint(lot.sources)]


def overrides_a_rate(board: Board, lots: Sequence[Lot]) -> bool:
    """What the third night costs is told apart from the rate for 3 nights, so the two do not add."""
    amounts = board.story.amounts
    factors = [node for lot in lots if len(lot.sources) > 1 for node in lot.sources & board.stated.keys()]
    sizes = {amounts[node].kind.singular: board.stated[node] for node in factors if not amounts[node].per}
    since = min((amounts[node].event for node in factors), default=0)
    later = [lot.amount for lot in lots if len(lot.sources) == 1 and not lot.amount.per and lot.amount.event > since]
    times = [time for amount in later for time in amount.marked("time", "agent")]
    places = [(time.noun, each[1:]) for time in times for each in time.concepts if each.startswith("#")]
    return any(place.isdecimal() and int(place) <= sizes.get(noun, 0) for noun, place in places)


def is_exception(amount: Amount) -> bool:
    return "held" in amount.cues and (bool(amount.denies) or "left" in amount.cues)


def _is_same_deed(board: Board, wanted: Amount, amount: Amount) -> bool:
    if wanted.verb in amount.denies and "held" not in amount.cues:
        return wanted.verb in wanted.denies
    if (
        board.lexicon.same_verb(wanted.verb, amount.verb)
        or wanted.verb in concepts(amount)
        or wanted.kind.stuff == amount.verb != ""
    ):
        return True
    if wanted.verb.partition(" ")[0] == amount.verb and wanted.effect == amount.effect:
        return True  # To pull figs from a bag is to pull them out.
    picked = wanted.kind.sorts or {wanted.kind.noun}
    if amount.whole and amount.effect == "holds" and picked <= amount.kind.sorts:
        return True  # A part shares in what was done with its whole.
    if wanted.mode == "needed" and amount.mode == "needed":
        return True
    classes = [board.lexicon.verb_class(each.verb.partition(" ")[0]) for each in (wanted, amount)]
    is_other_way = classes == ["give", "consume"] or (classes == ["get", "make"] and wanted.kind.dimension != "money")
    return "generic" in wanted.cues and _is_same_way(wanted, amount) and not is_other_way


def _is_same_way(wanted: Amount, amount: Amount) -> bool:
    """Whether both move things in one direction, though the verbs differ."""
    if wanted.kind.dimension == "money" and wanted.effect in _OUTLAYS:
        return amount.effect in _OUTLAYS or (wanted.effect == "price" and bool(amount.per))
    if wanted.kind.dimension == "time" and not wanted.kind.aspect and wanted.effect in _GOING_ON:
        return amount.effect in _GOING_ON
    is_covered = wanted.effect == "none" or (wanted.verb in VERBS["progress"] and "past" in wanted.cues)
    if wanted.kind.dimension == "length" and is_covered and not wanted.firm:
        return amount.effect in ("none", "unknown")
    if wanted.effect == "gains":
        return amount.effect in ("gains", "price") or _has_party(wanted, amount, gains=True)
    if wanted.effect == "loses":
        return amount.effect in ("loses", "removes") or _has_party(wanted, amount, gains=False)
    return wanted.effect == amount.effect and wanted.effect in ("puts", "removes", "measures", "price")


def _has_party(wanted: Amount, amount: Amount, gains: bool) -> bool:
    party = amount.flow.gainer if gains else amount.flow.loser
    return party is not None and any(party.keys <= agent.keys for agent in wanted.marked("agent"))


def distinct(board: Board, lots: Sequence[Lot]) -> list[Lot]:
    """Drops each lot that lies within another, so that nothing is counted twice."""
    wholes = [lot for lot in lots if sums_up(lot.amount)]
    is_plain = any(not lot.amount.whole for lot in lots)
    return [
        lot
        for lot in lots
        if not (lot.amount.whole and is_plain and _is_part_among(board, lot, lots))
        and not any(is_within(board, lot, whole) for whole in wholes)
    ]


def _is_part_among(board: Board, part: Lot, lots: Sequence[Lot]) -> bool:
    amount = part.amount
    if "left" in amount.cues and amount.rule != "rest":
        return False
    board.budget.spend(len(lots))
    return any(
        not lot.amount.whole
        and lot.amount.event <= amount.event
        and (amount.effect in STATES or _is_whole_of(lot, part))
        for lot in lots
    )


def _is_whole_of(lot: Lot, part: Lot) -> bool:
    return lot.amount.verb != part.amount.verb or not lot.sources.isdisjoint(part.amount.whole)


def sums_up(amount: Amount) -> bool:
    """Whether the text gives it as a total of other amounts."""
    is_joint = any(referent.members for referent in amount.marked("agent", "time", "place", "thing", "purpose"))
    return "total" in amount.cues or bool(amount.kind.options) or is_joint


def is_within(board: Board, lot: Lot, whole: Lot) -> bool:
    amount, total = lot.amount, whole.amount
    if (
        not lot.sources.isdisjoint(whole.sources)
        or "left" in amount.cues
        or (amount.event == total.event != -1 and len(lot.sources) == 1)
    ):
        return False
    standing = "apart" if _is_an_outsiders(amount, total) else relate(board, amount, total)
    if standing == "apart" or (sums_up(amount) and standing != "inside" and amount.event > total.event):
        return False
    if total.effect in STATES and total.effect != "price":
        is_later = not total.cues.isdisjoint(("now", "left")) or _changes_after(board, amount, total)
        return amount.effect in STATES and not (is_later and standing == "same")
    return _is_same_deed(board, total, amount) or _is_same_way(total, amount)


def _is_an_outsiders(amount: Amount, total: Amount) -> bool:
    """What Cy has is no part of what Al and Bo have together."""
    groups = [group for group in total.marked("agent") if "listed" in group.classes]
    is_named = bool(groups) and all("name" in member.classes for member in groups[0].members)
    owners = [each for each in amount.marked("agent") if {"name", "person"} <= each.classes]
    return (
        is_named
        and (amount.effect in STATES or amount.verb == total.verb)
        and any(each.key not in groups[0].keys for each in owners)
    )


def _changes_after(board: Board, count: Amount, total: Amount) -> bool:
    """Whether the stock changes between a count and a later total, which then counts it again."""
    changes = [lot.amount for lot in board.lots if lot.amount.effect not in STATES and lot.amount.event > count.event]
    between = [each for each in changes if each.event < total.event or "untimed" in each.cues]
    return count.event < total.event and any(each.kind.noun == count.kind.noun for each in between)


def is_lack(amount: Amount) -> bool:
    return amount.mode == "needed" and "extra" in amount.cues


def merge_retold_parts(board: Board) -> None:
    """ "Half are girls. There are 12 girls": a share and a later count with its description are one amount."""
    shares = [lot for lot in board.lots if lot.amount.rule in ("share", "rest") and lot.node not in board.stated]
    for share in shares:
        for lot in board.lots:
            if (
                lot.node in board.stated
                and lot.amount.event > share.amount.event
                and _retells(board, lot.amount, share.amount)
            ):
                board.sheet.identify(share.node, lot.node)
                board.lots = [each for each in board.lots if each is not lot]
                break


def _retells(board: Board, count: Amount, share: Amount) -> bool:
    whole = board.story.amounts[share.whole[0]] if share.whole and share.whole[0] >= 0 else share
    telling = concepts(share) - concepts(whole) - {share.verb} - {each.key for each in share.marked("agent")}
    is_same_deed = share.verb == count.verb or (share.effect in STATES and count.effect in STATES)
    if count.per or count.cues & {"extra", "later", "left", "now"} or not is_same_deed:
        return False
    is_of_kind = closeness(board.lexicon, count.kind, share.kind) <= LIKELY
    return is_of_kind and frozenset() < telling <= concepts(count) and relate(board, count, share) != "apart"
