"""Finds the amount that a description points at, as a sum of lots, and writes that down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.graph import Schema
from wordstep.frames.statements import STATES, Amount, Cue, Mark
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot, Signed
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.licences import is_licensed
from wordstep.reader.infer.relate import ANY, LIKELY, concepts, covers, is_joint_with_others, of_kind, select
from wordstep.reader.infer.shortfall import shortfall
from wordstep.reader.infer.stocks import Stock, is_only_room
from wordstep.reader.infer.sums import distinct, doings, is_exception, overrides_a_rate


class Found(NamedTuple):
    terms: Sequence[Signed]
    schema: Schema
    rule: str
    assumptions: tuple[str, ...] = ()


def candidates(board: Board, wanted: Amount, without: frozenset[int], reach: int = LIKELY) -> list[Lot]:
    lots = of_kind(board, wanted, [lot for lot in board.lots if lot.sources.isdisjoint(without)], reach)
    lots = [lot for lot in lots if "weak" not in lot.amount.cues or len(lots) > 1]
    return _over_own_counts(board, wanted, [lot for lot in lots if not _is_price_of_more(board, lot, wanted)])


def _over_own_counts(board: Board, wanted: Amount, lots: list[Lot]) -> list[Lot]:
    """Where the description has counts of its own ("in 4 weeks"), a rate is taken over those and no others."""
    products = [lot for lot in lots if len(lot.sources) > 1]
    if not products:
        return lots
    own = {lot.node for lot in board.lots if lot.amount.event == wanted.event and len(lot.sources) == 1}
    over_own = [lot for lot in products if not own.isdisjoint(lot.sources)]
    rates = {node for lot in over_own for node in lot.sources}
    return [lot for lot in lots if lot in over_own or lot.sources.isdisjoint(rates)]


def find(board: Board, wanted: Amount, without: frozenset[int]) -> Found | None:
    lots = _without_heading(candidates(board, wanted, without))
    if unfinished := _unfinished(wanted, lots):
        return unfinished
    if wanted.rule == "whole":
        lots = [
            lot for lot in lots if lot.amount.event <= wanted.event or lot.amount.kind.noun in (wanted.kind.noun, "")
        ]
    lots = _said_of_one(wanted, lots)
    if wanted.unlike is not None:
        return _rival(board, wanted, lots)
    if parts := _named_parts(wanted, lots):
        return _parts(wanted, parts)
    if _is_lack(wanted, lots) and (terms := shortfall(board, wanted, lots)):
        return Found(terms, "shortfall", "shortfall")
    if wanted.effect in ("holds", "measures") and wanted.mode == "actual" and not wanted.denies:
        return _stock(board, wanted, lots)
    if wanted.effect == "price" and (found := _stock(board, wanted, lots)) and found.schema == "change":
        return found
    return None if overrides_a_rate(board, lots) else _parts(wanted, doings(board, wanted, lots))


def _said_of_one(wanted: Amount, lots: list[Lot]) -> list[Lot]:
    """What a thing costs is the rate for one."""
    is_shared_out = any("equal" in lot.amount.cues and lot.amount.per for lot in lots)
    is_of_one = wanted.typical is not None and (wanted.effect == "price" or is_shared_out)
    return [lot for lot in lots if lot.amount.per and is_of_one] or lots


def _is_price_of_more(board: Board, lot: Lot, wanted: Amount) -> bool:
    """What "some balls" or "a shirt and a cap" cost is not what one ball, or the cap, costs."""
    if wanted.effect != "price" or wanted.typical is None or lot.amount.per:
        return False
    beside = [each for each in board.story.amounts if each.event == lot.amount.event and each.vague]
    return is_joint_with_others(lot.amount, wanted) or any(each.kind.noun == wanted.typical.noun for each in beside)


def _is_lack(wanted: Amount, lots: Sequence[Lot]) -> bool:
    """What someone must get or do is what they lack; what they must pay or give is not, unless they set out to."""
    is_aimed_at = any(lot.amount.mode == "planned" and lot.amount.verb == wanted.verb for lot in lots)
    is_to_come = not wanted.cues.isdisjoint(("extra", "left", "now")) or wanted.effect not in (*STATES, "loses")
    is_set = any(lot.amount.mode == "needed" and lot.amount.verb == wanted.verb for lot in lots)
    if is_set and "total" in wanted.cues and wanted.cues.isdisjoint(("extra", "left", "now")):
        return False
    if {"able", "extra"} <= wanted.cues and any("able" in lot.amount.cues for lot in lots):
        return True
    return wanted.mode == "needed" and (is_to_come or is_aimed_at) and not wanted.per


def _stock(board: Board, wanted: Amount, lots: Sequence[Lot]) -> Found | None:
    stock = Stock(board, wanted, lots)
    terms = stock.terms()
    if not terms or not _has_every_member(wanted, [lot for _, lot in terms]):
        return None
    if all(sign == 1 and lot.amount.effect in STATES for sign, lot in terms):
        return _parts(wanted, [lot for _, lot in terms])
    from_nothing = ("starts_at_zero",) if terms[0][1].amount.effect not in STATES else ()
    return Found(terms, "change", "change", ("no_untold_changes", *from_nothing, *_planned(terms)))


def _planned(terms: Sequence[Signed]) -> tuple[str, ...]:
    return ("plan_carried_out",) if any(lot.amount.mode == "planned" for _, lot in terms) else ()


def _parts(wanted: Amount, lots: Sequence[Lot]) -> Found | None:
    if not lots or not _has_every_member(wanted, lots) or len({lot.amount.kind.aspect for lot in lots} - {""}) > 1:
        return None
    terms = [(-1 if _is_excepted(lot.amount, wanted) and len(lots) > 1 else 1, lot) for lot in lots]
    return Found(terms, "parts", "sum", ("listed_parts",)) if len(lots) > 1 else Found(terms, "identity", "identity")


def _has_every_member(wanted: Amount, lots: Sequence[Lot]) -> bool:
    """Whether each of the people that the description lists has a lot, where any of them has."""
    holders = [
        each
        for lot in lots
        for each in (*lot.amount.marked("agent", "time", "place", "thing"), lot.amount.flow.gainer)
        if each
    ]
    for group in wanted.marked("agent", "time", "thing"):
        if "listed" in group.classes:
            met = [
                any(covers(member, each) or member.key in each.keys | {each.owner} for each in holders)
                for member in group.members
            ]
            if any(met) and not all(met):
                return False
    return True


def _rival(board: Board, wanted: Amount, lots: Sequence[Lot]) -> Found | None:
    """The other of two amounts, when a comparison names only one."""
    assert wanted.unlike is not None
    named = find(board, board.story.amounts[wanted.unlike], frozenset({wanted.unlike}))
    taken = [lot for _, lot in named.terms] if named else [lot for lot in lots if wanted.unlike in lot.sources]
    others = [lot for lot in outermost(lots) if lot not in taken and "weak" not in lot.amount.cues]
    agents = {tuple(agent.key for agent in lot.amount.marked("agent")) for lot in others}
    is_one_rival = (
        len(agents) == 1
        and agents != {()}
        and not any(lot.amount.marked("agent") == others[0].amount.marked("agent") for lot in taken)
    )
    return _parts(wanted, others) if len(others) == 1 or is_one_rival else None


def in_other_words(board: Board, wanted: Amount, without: frozenset[int]) -> Found | None:
    """The story's amount of the kind, when the description shares no verb or no noun with it."""
    lots = candidates(board, wanted, without)
    if _unfinished(wanted, lots) or overrides_a_rate(board, lots):
        return None
    if not lots:
        lots = candidates(board, wanted, without, ANY)
    if _has_a_counted_stock(board, wanted, without):
        return None
    lots = _of_its_deed(board, wanted, lots) or lots
    is_one_stuff = len({lot.amount.kind.stuff for lot in lots}) == 1
    wanted = replace(wanted, kind=replace(wanted.kind, stuff="")) if is_one_stuff else wanted
    found = available(board, wanted, select(board, _without_bystanders(board, wanted), lots))
    if found is None or _contradicts(wanted, found) or _leaves_nothing(wanted, found):
        return None
    return found._replace(assumptions=(*found.assumptions, "same_things"))


def _without_bystanders(board: Board, wanted: Amount) -> Amount:
    earlier = [mark.referent for each in board.story.amounts if each.event < wanted.event for mark in each.marks]
    known = frozenset().union(*(referent.keys for referent in earlier))
    return replace(wanted, marks=tuple(m for m in wanted.marks if m.referent.key in known or not _is_bystander(m)))


def _contradicts(wanted: Amount, found: Found) -> bool:
    """What someone had or got is not what they went on to lose, and a total leaves no sort out."""
    taken = {cue for sign, lot in found.terms if sign < 0 for cue in lot.amount.cues}
    is_unknown = any(sign < 0 and lot.amount.effect == "unknown" for sign, lot in found.terms)
    if "total" in wanted.cues and (is_unknown or not taken.isdisjoint(("sorted", "extra"))):
        return True
    if "now" in wanted.cues and any(sign > 0 and _is_lost_by(lot.amount, wanted) for sign, lot in found.terms):
        return True
    if all(is_only_room(lot.amount, wanted) for _, lot in found.terms):
        return True
    is_loss = wanted.effect in ("loses", "removes") and "past" in wanted.cues and wanted.mode == "actual"
    return is_loss and all(len(lot.sources) == 1 and lot.amount.effect in ("holds", "gains") for _, lot in found.terms)


def _leaves_nothing(wanted: Amount, found: Found) -> bool:
    """Those who stay are no product of the groups that go."""
    return "left" in wanted.cues and all(sign > 0 and lot.amount.rule == "each" for sign, lot in found.terms)


def _is_lost_by(change: Amount, stock: Amount) -> bool:
    return (
        stock.effect == "holds"
        and (loser := change.flow.loser) is not None
        and any(covers(each, loser) for each in stock.marked("agent"))
    )


def available(board: Board, wanted: Amount, lots: Sequence[Lot]) -> Found | None:
    """All that there is of a kind, once the story's changes are made."""
    ways = {(each.effect, each.mode, each.verb if each.effect == "unknown" else "") for each, *_ in lots}
    are_stocks = any(each.effect in ("holds", "measures") and each.mode == "actual" for each, *_ in lots)
    if len(outermost(lots)) == 1 or (len(ways) == 1 and not are_stocks):
        return _parts(wanted, distinct(board, outermost(lots)))
    cues: frozenset[Cue] = frozenset({"left", "future"})
    anywhere = replace(wanted, marks=(), cues=cues, effect="holds", mode="actual", event=board.story.events + 1)
    return _stock(board, replace(anywhere, status="referred"), lots)


def write(board: Board, node: int, wanted: Amount, found: Found) -> None:
    """Relates a quantity to the lots that it was found to be, a change at a time."""
    sheet = board.sheet
    terms = [(sign, lot.node) for sign, lot in found.terms]
    if len(terms) == 1 and found.terms[0][1].amount.per and not wanted.per:  # What one thing has is the rate.
        own, rate = sheet.quantities[node], sheet.quantities[terms[0][1]]
        sheet.quantities[node] = replace(own, measure=replace(own.measure, per=rate.measure.per), domain=rate.domain)
    if _is_only_suggested(wanted, found):
        board.doubted.add(node)
    if not is_licensed(board, wanted, found.schema, found.terms):
        board.barred.add(node)
    if found.schema != "change":
        sheet.total(node, terms, found.schema, found.rule, found.assumptions)
        return
    first = next(
        (place for place, (sign, lot) in enumerate(found.terms) if sign < 0 or lot.amount.effect not in STATES), 0
    )
    running = terms[0][1]
    if first > 1:
        running = sheet.total(
            sheet.like(node, labels.total(wanted.kind)), terms[:first], "parts", "sum", ("listed_parts",)
        )
    changes = list(zip(terms, found.terms, strict=True))[max(first, 1) :]
    for place, (term, (_, lot)) in enumerate(changes, 1):
        after = node if place == len(changes) else sheet.like(node, labels.midway(wanted))
        is_transfer = lot.amount.flow.gainer is not None and lot.amount.flow.loser is not None
        running = sheet.total(
            after, [(1, running), term], "transfer" if is_transfer else "change", "change", found.assumptions
        )
    if not changes:
        sheet.total(node, [(1, running)], "identity", "identity", found.assumptions)


def _is_excepted(amount: Amount, wanted: Amount) -> bool:
    """Of things that are counted for a deed, those that are left, or that it is denied of, do not count."""
    return wanted.effect not in ("holds", "measures") and not wanted.denies and is_exception(amount)


def the_one_meant(board: Board, wanted: Amount, index: int) -> Found | None:
    """One side of a comparison is the only amount that the story gives its person or thing, in any verb."""
    lots = select(board, wanted, candidates(board, wanted, frozenset({index}))) if wanted.firm else []
    lots = [lot for lot in outermost(lots) if "extra" not in lot.amount.cues]
    if wanted.effect == "holds":  # A stock is not a change that comes after it.
        lots = [lot for lot in lots if lot.amount.event <= wanted.event or lot.amount.effect in STATES]
    if len(lots) != 1 or not _may_be_one_deed(board, wanted, lots[0].amount):
        return None
    return Found([(1, lots[0])], "identity", "identity", ("same_things",))


def _may_be_one_deed(board: Board, wanted: Amount, told: Amount) -> bool:
    effects = {wanted.effect, told.effect}
    if any(
        each.key in wanted.firm for each in wanted.marked("agent", "time") if each.classes & {"person", "name", "time"}
    ):
        return effects.isdisjoint(("loses", "removes", "price")) and not effects.isdisjoint((*STATES, "unknown"))
    is_unheard = all(each.verb != wanted.verb for each in board.story.amounts if each.status == "told")
    return is_unheard and "generic" in wanted.cues and told.effect not in STATES


def _named_parts(wanted: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """The parts that the description names and nothing else answers to: the pages "with text", the figs "kept"."""
    wholes = [lot for lot in lots if not lot.amount.whole]
    telling = concepts(wanted).difference(*(concepts(lot.amount) for lot in wholes))
    telling &= frozenset().union(*(concepts(lot.amount) for lot in lots))
    parts = [lot for lot in lots if lot.amount.whole and frozenset() < telling <= concepts(lot.amount)]
    if len(parts) != 1 or not wholes or wanted.denies or parts[0].amount.denies or parts[0] is not lots[-1]:
        return []
    part = parts[0].amount
    is_alike = part.verb == wanted.verb or (
        wanted.effect == "holds" and wanted.cues.isdisjoint(("left", "now", "total"))
    )
    return parts if is_alike and part.rule == "rest" else []


def _without_heading(lots: list[Lot]) -> list[Lot]:
    """ "Some eggs", where the only others are so many in each of so many baskets, are those very eggs."""
    others = [lot for lot in lots if not lot.amount.vague]
    is_heading = len(lots) == 2 and len(others) == 1 and lots[0] is not others[0] and len(others[0].sources) > 1
    return (
        others
        if is_heading
        and others[0].amount.effect in ("gains", lots[0].amount.effect)
        and "extra" not in others[0].amount.cues
        else lots
    )


def _unfinished(wanted: Amount, lots: Sequence[Lot]) -> Found | None:
    """What a task that is partly done still takes is what all of it takes, less what the part took."""
    is_ahead = "past" not in wanted.cues and not wanted.cues.isdisjoint(("extra", "future", "left"))
    tasks = [lot for lot in outermost(lots) if "task" in lot.amount.cues]
    done = [lot for lot in outermost(lots) if lot not in tasks]
    if not is_ahead or (wanted.effect == "holds" and wanted.mode == "actual") or len(tasks) != 1:
        return None
    if not done or any(len(lot.sources) == 1 or lot.sources.isdisjoint(tasks[0].sources) for lot in done):
        return None
    if "total" in wanted.cues:
        return _parts(wanted, tasks)  # The part that is done is in it already.
    return Found([(1, tasks[0]), *((-1, lot) for lot in done)], "shortfall", "shortfall")


def _is_bystander(mark: Mark) -> bool:
    """ "The vet", whom only the question brings in."""
    referent = mark.referent
    return mark.slot == "agent" and "name" not in referent.classes and not referent.owner and not referent.members


def _is_only_suggested(wanted: Amount, found: Found) -> bool:
    """A whole is taken to have no other parts, or a stock is changed by deeds of no known direction."""
    if found.schema != "change":
        return found.rule == "rest" and found.schema == "parts" and all(sign > 0 for sign, _ in found.terms)
    added = [lot.amount for sign, lot in found.terms[1:] if sign > 0 and len(lot.sources) == 1]
    is_reworded = "same_things" in found.assumptions and wanted.cues.isdisjoint(("left", "extra"))
    is_reworded = is_reworded and not any(is_exception(lot.amount) for _, lot in found.terms)
    return is_reworded or any(
        each.effect in ("measures", "none", "unknown", "removes") and "extra" not in each.cues for each in added
    )


def _has_a_counted_stock(board: Board, wanted: Amount, without: frozenset[int]) -> bool:
    is_held = wanted.effect == "holds" and wanted.mode == "actual"
    return is_held and bool(Stock(board, wanted, candidates(board, wanted, without)).counts)


def _of_its_deed(board: Board, wanted: Amount, lots: list[Lot]) -> list[Lot]:
    """Those told with the description's verb, unless they are all someone else's."""
    done = [lot for lot in lots if lot.amount.verb == wanted.verb and wanted.effect not in STATES]
    return done if select(board, _without_bystanders(board, wanted), done) else []
