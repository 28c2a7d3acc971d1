"""Rates that the text gives by example ("8 pages in 20 minutes"), or that everybody knows ("a dog has 4 legs")."""

from __future__ import annotations

from itertools import permutations

from msgspec.structs import replace

from wordstep.frames.graph import Given
from wordstep.frames.statements import Amount, Kind
from wordstep.lexicon.units import constant
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import has_numbered_fellow
from wordstep.reader.infer.relate import LIKELY, closeness


def take_samples(board: Board, wanted: Amount) -> bool:
    """Turns each event with two measures into a steady rate, which then stands in their place."""
    events: dict[int, list[Lot]] = {}
    for lot in board.lots:
        if not lot.amount.per and lot.amount.event != wanted.event and lot.amount.vague is None:
            events.setdefault(lot.amount.event, []).append(lot)
    samples = [pair for lots in events.values() for pair in _pairs(board, wanted, lots)]
    samples = samples or _pairs(board, wanted, _example_in_two_clauses(board, events))
    taken = {lot.node for pair in samples for lot in pair}
    board.lots = [lot for lot in board.lots if lot.node not in taken]
    for top, under in samples:
        board.lots.append(_rate(board, top, under))
    return bool(samples)


def _pairs(board: Board, wanted: Amount, lots: list[Lot]) -> list[tuple[Lot, Lot]]:
    """The measures of one event as (top, denominator): the denominator is what the story counts elsewhere."""
    board.budget.spend(len(lots) ** 2 * len(board.lots) // 8)
    return _fitting_pairs(board, wanted, lots) if len(lots) > 1 else []


def _are_told_apart(top: Amount, under: Amount) -> bool:
    are_two_purchases = "traded" in top.cues & under.cues and top.effect == under.effect
    return "beside" in top.cues | under.cues or (top.event != under.event and not are_two_purchases)


def _fitting_pairs(board: Board, wanted: Amount, lots: list[Lot]) -> list[tuple[Lot, Lot]]:
    others = [lot.amount.kind for lot in board.lots if lot not in lots] + list(wanted.unders)

    def fits(lot: Lot, kinds: list[Kind]) -> bool:
        return any(closeness(board.lexicon, kind, lot.amount.kind) <= LIKELY for kind in kinds)

    pairs = [(top, under) for top, under in permutations(lots, 2) if not fits(top, [under.amount.kind])]
    pairs = [(top, under) for top, under in pairs if _are_told_apart(top.amount, under.amount)]
    pairs = [
        (top, under) for top, under in pairs if fits(under, others) and top.amount.cues.isdisjoint(("weak", "echo"))
    ]
    pairs = [(top, under) for top, under in pairs if not _may_be_of_each(top.amount, under.amount)]
    pairs = [pair for pair in pairs if not has_numbered_fellow(board, pair[0].amount, pair[1].amount.kind)]
    pairs = [pair for pair in pairs if all(board.stated.get(lot.node) != 0 for lot in pair)]
    direct = [(top, under) for top, under in pairs if fits(top, [wanted.kind])]
    return direct or pairs[:1]


def _may_be_of_each(one: Amount, other: Amount) -> bool:
    """ "6 stamps worth 5 cents" may be worth that each or together, so they give no rate."""
    return any(
        a.effect == "holds" and (b.effect, b.kind.dimension) == ("measures", "money")
        for a, b in permutations((one, other))
    )


def _rate(board: Board, top: Lot, under: Lot) -> Lot:
    told = top.amount
    amount = replace(
        told, typical=None, per=(under.amount.kind,), label=labels.rate(told.kind, under.amount.kind), event=-1
    )
    if "weak" in under.amount.cues:
        return Lot(amount, top.node, top.sources)
    node = board.quantity(amount)
    spans = (told.span, under.amount.span)
    board.doubted |= {node} if told.event != under.amount.event else set()
    board.sheet.relate("product", "rate", "steady rate", top.node, (node, under.node), spans, (), ("steady_rate",))
    return Lot(amount, node, frozenset({node}))


def add_known_rates(board: Board, wanted: Amount) -> None:
    """Adds the lexicon's number of parts, where the story counts wholes and the parts are asked for or told."""
    amounts = (wanted, *board.story.amounts)
    parts = {under.noun: replace(amount, kind=under) for amount in amounts for under in amount.unders}
    parts |= {amount.kind.noun: amount for amount in amounts if not amount.per}
    told = {(amount.kind.noun, under.noun) for amount in board.story.amounts for under in amount.unders}
    for whole in {lot.amount.kind.noun: lot.amount.kind for lot in board.lots}.values():
        board.budget.spend(len(parts))
        for part, amount in parts.items():
            name = whole.noun if whole.stuff == part else f"{whole.noun}/{part}"
            if (
                whole.dimension == "count"
                and not whole.unit
                and (part, whole.noun) not in told
                and (value := constant(name))
            ):
                kind = replace(amount.kind, sorts=whole.sorts if whole.stuff == part else frozenset())
                rate = Amount(
                    kind,
                    labels.nouns(kind),
                    amount.span,
                    "known rate",
                    event=-1,
                    per=(Kind(whole.noun, singular=whole.singular),),
                )
                node = board.quantity(rate)
                board.sheet.givens.append(Given(node, value, "constant", (), name))
                board.lots.append(Lot(rate, node, frozenset({node})))


def _example_in_two_clauses(board: Board, events: dict[int, list[Lot]]) -> list[Lot]:
    """ "A recipe makes 12 buns and takes 3 eggs"."""
    told = [
        lot for lots in events.values() for lot in lots if "weak" not in lot.amount.cues and lot.node in board.stated
    ]
    if len(told) not in (2, 3) or told[0].amount.event == told[1].amount.event:
        return []
    if all(_is_a_possession(lot.amount) for lot in told[:2]):
        return []
    return told[:2] if len(told) == 2 or told[0].amount.marked("agent") == told[1].amount.marked("agent") else []


def _is_a_possession(amount: Amount) -> bool:
    """That Bo has 9 pens and has 5 kites gives no rate of kites to pens."""
    return amount.effect == "holds" and any("person" in agent.classes for agent in amount.marked("agent"))
