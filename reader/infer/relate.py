"""How a lot stands to a description, and so which lots a description is about.

A word of the description tells lots apart only where the story draws a contrast: some lot has it, or a rival to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from wordstep.frames.statements import STATES, Amount, Kind, Mark, Referent
from wordstep.lexicon.units import conversion
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.board import Board, Lot

Verdict = Literal["inside", "apart", "unknown"]

SURE, LIKELY, ANY, UNFIT = range(4)
"""How surely the things of one kind are of another."""

_RANKS = frozenset({"person", "day"})  # A morning is no rival to Monday, nor a box to Bo.
_HOLDING = ("agent", "place")


class Feature(NamedTuple):
    key: str
    judge: Callable[[Amount], Verdict]
    specific: bool  # it cannot be a cover term for its rivals, as "the week" is for Monday and Tuesday
    carries_on: bool  # once said, it holds of what follows until the text says otherwise
    has_siblings: bool = False  # it names one of the ways in which a whole is split
    takes_all: bool = False  # it describes a total, so only a rival is left out


def closeness(lexicon: Lexicon, kind: Kind, wanted: Kind) -> int:
    if wanted.options:
        return min(closeness(lexicon, kind, option) for option in wanted.options)
    if kind.options:
        return max(closeness(lexicon, option, wanted) for option in kind.options)
    if wanted.dimension != "count":
        return _measure_closeness(kind, wanted)
    if kind.dimension != "count":
        return LIKELY if wanted.unit and kind.dimension == "money" else UNFIT
    return _count_closeness(lexicon, kind, wanted)


def _count_closeness(lexicon: Lexicon, kind: Kind, wanted: Kind) -> int:
    if not wanted.noun or not kind.noun or lexicon.is_a(kind.noun, wanted.noun):
        return SURE
    if kind.stuff and lexicon.is_a(kind.stuff, wanted.noun) and _is_portion(lexicon, kind):
        return LIKELY
    if wanted.stuff and lexicon.is_a(kind.noun, wanted.stuff) and _is_portion(lexicon, wanted):
        return LIKELY if kind.noun == wanted.stuff else SURE
    is_named_by_sort = wanted.noun in kind.sorts or kind.noun in wanted.sorts
    return LIKELY if is_named_by_sort or lexicon.may_be(kind.noun, wanted.noun) else ANY


def _is_portion(lexicon: Lexicon, kind: Kind) -> bool:
    return "classifier" in lexicon.noun_classes(kind.noun)


def _measure_closeness(kind: Kind, wanted: Kind) -> int:
    if kind.unit and wanted.unit:
        return SURE if kind.unit == wanted.unit or conversion(kind.unit, wanted.unit) else UNFIT
    return SURE if kind.dimension == wanted.dimension else UNFIT


def same_per(lexicon: Lexicon, amount: Amount, wanted: Amount) -> bool:
    if not amount.per and not wanted.per:
        return True
    own, other = amount.per or amount.unders[: len(wanted.per)], wanted.per or wanted.unders[: len(amount.per)]
    return len(own) == len(other) and all(
        any(min(closeness(lexicon, a, b), closeness(lexicon, b, a)) <= LIKELY for a in own) for b in other
    )


def of_kind(board: Board, wanted: Amount, lots: Sequence[Lot], reach: int = LIKELY) -> list[Lot]:
    """The lots that count the wanted kind as surely as any does."""
    board.budget.spend(len(lots))
    lexicon, kind = board.lexicon, wanted.kind
    ranked = [(fitness(lexicon, lot.amount, kind), lot) for lot in lots if same_per(lexicon, lot.amount, wanted)]
    is_named = kind.noun in wanted.firm - {""} or any(_is_named(lot.amount, kind) for _, lot in ranked)
    limit = SURE if is_named and kind.dimension == "count" and not kind.unit and reach < ANY else reach
    fitting = [lot for rank, lot in ranked if rank <= limit]
    fitting = fitting or [lot for rank, lot in ranked if rank <= LIKELY and kind.noun in lot.amount.kind.sorts]
    return _apart_from_wider(kind, fitting) if is_named and not kind.options else fitting


def _apart_from_wider(kind: Kind, lots: list[Lot]) -> list[Lot]:
    """ "4 birds and 3 storks": where the text lists a kind beside a wider one, it is not meant to be of it."""
    if all(lot.amount.kind.noun == kind.noun for lot in lots):
        return lots
    named = {lot.amount.event for lot in lots if lot.amount.kind.noun == kind.noun and len(lot.sources) == 1}
    beside = {lot.amount.kind.noun for lot in lots if lot.amount.event in named and "beside" not in lot.amount.cues}
    return [lot for lot in lots if lot.amount.kind.noun in (kind.noun, "") or lot.amount.kind.noun not in beside]


def _is_named(amount: Amount, kind: Kind) -> bool:
    """Of 30 guests, "12 are women" counts women as surely as "12 women" would."""
    return amount.kind.noun == kind.noun or ("sorted" in amount.cues and kind.noun in amount.kind.sorts)


def fitness(lexicon: Lexicon, amount: Amount, kind: Kind) -> int:
    return SURE if kind.noun and _is_named(amount, kind) and not kind.unit else closeness(lexicon, amount.kind, kind)


def concepts(amount: Amount) -> frozenset[str]:
    """Every concept that holds of the amount, whatever its slot."""
    kind = amount.kind
    held = {kind.noun, kind.stuff, amount.verb, *kind.sorts}
    for mark in amount.marks:
        held |= mark.referent.concepts
    for each in amount.unders + kind.options:
        held.update(each.sorts, (each.noun, each.stuff))
    held.discard("")
    return frozenset(held)


def _judge_sort(lexicon: Lexicon, sort: str, wanted: Amount, amount: Amount) -> Verdict:
    held = concepts(amount)
    if sort in amount.denies:
        return "apart"
    if sort in held or (amount.kind.stuff and lexicon.is_a(amount.kind.stuff, sort)):
        return "inside"
    if sort == wanted.kind.stuff:
        return "apart" if amount.kind.stuff and not lexicon.may_be(amount.kind.stuff, sort) else "unknown"
    own = amount.kind.sorts.union(*(each.sorts for each in amount.per))
    return "apart" if own - concepts(wanted) else "unknown"


def covers(wanted: Referent, referent: Referent) -> bool:
    if wanted.key == referent.key and not referent.members:
        return True
    if referent.keys <= wanted.keys or any(covers(member, referent) for member in wanted.members):
        return True
    is_described = bool(wanted.concepts) and "name" not in wanted.classes and wanted.concepts <= referent.concepts
    return is_described and (wanted.owner == referent.owner or "" in (wanted.owner, referent.owner))


def _judge_mark(mark: Mark, wanted: Amount, amount: Amount) -> Verdict:
    slot, referent = mark
    if slot == "agent" and wanted.effect not in STATES:
        return _judge_agent(referent, wanted, amount)
    if (whose := _judge_whose(referent, wanted, amount)) != "unknown":
        return whose
    if _bears(amount, mark):
        return "inside"
    if slot == "place" and "name" in referent.classes:
        return "apart" if amount.marked("place") else "unknown"
    slots = _HOLDING if slot in _HOLDING and amount.effect in STATES else (slot,)
    rivals = [other for other in amount.marked(*slots) if other.classes & _RANKS == referent.classes & _RANKS]
    return "apart" if rivals else "unknown"


def _judge_whose(things: Referent, wanted: Amount, amount: Amount) -> Verdict:
    """Her friends' rings are those that were made for her friends."""
    people = [each for each in amount.marked("purpose") if "person" in each.classes]
    is_anothers = things.owner and all(things.owner not in agent.keys for agent in wanted.marked("agent"))
    if not (people and is_anothers and things.concepts <= concepts(amount)) or "person" in things.classes:
        return "unknown"
    return "inside" if any(things.owner in each.keys for each in people) else "apart"


def _bears(amount: Amount, mark: Mark) -> bool:
    """Whether the amount is marked so, in any slot that could mean the same."""
    slot, referent = mark
    others = [each.referent for each in amount.marks if each.slot != "agent" or slot in (*_HOLDING, "thing")]
    if slot == "source" and amount.flow.loser:
        others.append(amount.flow.loser)
    if any(covers(referent, other) or (slot == "agent" and _belongs(other, referent)) for other in others):
        return True
    return not referent.owner and frozenset() < referent.concepts <= concepts(amount)


def _judge_agent(agent: Referent, wanted: Amount, amount: Amount) -> Verdict:
    parties = amount.marked("agent")
    if wanted.effect == "gains" and amount.flow.gainer:
        parties = [amount.flow.gainer]
    elif wanted.effect == "loses" and amount.flow.loser:
        parties = [amount.flow.loser]
    if any(covers(agent, party) for party in parties):
        return "inside"
    if frozenset() < agent.concepts <= concepts(amount) and "name" not in agent.classes:
        return "apart" if _is_anothers(agent, parties) else "inside"
    is_rival = any(("person" in party.classes) == ("person" in agent.classes) for party in parties)
    return "apart" if is_rival and (amount.effect != "price" or wanted.effect == "price") else "unknown"


def _judge_aspect(aspect: str, amount: Amount) -> Verdict:
    return "inside" if amount.kind.aspect == aspect else "apart" if amount.kind.aspect else "unknown"


def features(lexicon: Lexicon, wanted: Amount) -> Iterator[Feature]:
    kind = wanted.kind
    if kind.aspect:
        yield Feature(kind.aspect, partial(_judge_aspect, kind.aspect), True, True)
    sorts = kind.sorts.union([kind.stuff], *(each.sorts for each in wanted.per)) - {""}
    for sort in sorted(sorts):
        yield Feature(sort, partial(_judge_sort, lexicon, sort, wanted), True, True, takes_all=sort == kind.stuff)
    if any(option.sorts or option.stuff for option in kind.options):
        yield Feature(kind.plural, partial(_judge_options, lexicon, kind.options), True, False)
    for mark in wanted.marks:
        specific = not mark.referent.classes.isdisjoint(("name", "specific"))
        carries_on = mark.slot != "agent" or wanted.effect not in STATES
        is_total = "total" in wanted.cues and not specific
        is_split = mark.slot != "agent" and "total" not in wanted.cues and not mark.referent.members
        yield Feature(mark.referent.key, partial(_judge_mark, mark, wanted), specific, carries_on, is_split, is_total)


def select(board: Board, wanted: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """Those of the lots that the description is about."""
    kept = _of_the_listed(wanted, [lot for lot in lots if not is_joint_with_others(lot.amount, wanted)])
    members = [member for group in wanted.marked("agent") for member in group.members]
    for feature in features(board.lexicon, wanted):
        board.budget.spend(len(lots))
        verdicts = {lot.node: feature.judge(lot.amount) for lot in lots}
        if feature.key == wanted.kind.aspect and "apart" not in verdicts.values() and wanted.marks:
            continue  # The story has only the one measure, though it does not always name it.
        narrowed = _narrow(kept, verdicts, feature, wanted)
        if feature.specific or _doers(members, narrowed) == _doers(members, kept):
            kept = narrowed
    return [lot for lot in kept if lot.amount.denies == wanted.denies or not wanted.denies]


def _of_the_listed(wanted: Amount, lots: list[Lot]) -> list[Lot]:
    """Where the description lists things and each has its lot, a lot for some other thing is not meant."""
    for slot, group in wanted.marks:
        if "listed" in group.classes and slot != "time" and "person" not in group.members[0].classes:
            met = [[lot for lot in lots if _bears(lot.amount, Mark("thing", each))] for each in group.members]
            if all(met):
                lots = [lot for lot in lots if not lot.amount.marks or any(lot in each for each in met)]
    return lots


def _narrow(lots: list[Lot], verdicts: dict[int, Verdict], feature: Feature, wanted: Amount) -> list[Lot]:
    inside = [lot for lot in lots if verdicts[lot.node] == "inside"]
    has_rival = "apart" in verdicts.values()
    if feature.key in wanted.firm or (has_rival and "inside" in verdicts.values()):
        return inside
    if inside:
        return lots if feature.takes_all else _carried_on(lots, inside, feature, wanted)
    if has_rival and verdicts[min(verdicts)] == "unknown" and feature.has_siblings:
        return []  # "10 came, 3 of them from Bo": those from Al are a part that the story does not tell.
    return [lot for lot in lots if verdicts[lot.node] != "apart" or not feature.specific]


def _carried_on(lots: list[Lot], inside: list[Lot], feature: Feature, wanted: Amount) -> list[Lot]:
    """The lots that have a feature, and the later ones that say nothing against it."""
    since = min(lot.amount.event for lot in inside)
    later = [lot for lot in lots if lot.amount.event > since and (feature.carries_on or not lot.amount.marks)]
    later = [lot for lot in later if not any(_is_other_row(lot, each, wanted) for each in inside[:3])]
    if any(lot.amount.whole for lot in inside):  # A later count may be of the whole.
        later = [lot for lot in later if lot.amount.effect not in STATES or "left" in lot.amount.cues]
    kept = {lot.node for lot in (*inside, *later)}
    return [lot for lot in lots if lot.node in kept]


def _is_other_row(lot: Lot, meant: Lot, wanted: Amount) -> bool:
    """Two products are told alike, and this one has a word of its own: the senior teams beside the junior ones."""
    are_alike = len(lot.sources) == len(meant.sources) > 1 and lot.amount.verb == meant.amount.verb
    return are_alike and bool(concepts(lot.amount) - concepts(meant.amount) - concepts(wanted))


def relate(board: Board, amount: Amount, other: Amount) -> Literal["same", "inside", "apart", "unknown"]:
    """How `amount` stands to `other`, by their descriptions alone."""
    lexicon = board.lexicon
    board.budget.spend(1)
    if closeness(lexicon, amount.kind, other.kind) > LIKELY or not same_per(lexicon, amount, other):
        return "apart"
    verdicts = [(feature, feature.judge(amount)) for feature in features(lexicon, other)]
    if any(verdict == "apart" and feature.specific for feature, verdict in verdicts):
        return "apart"
    if any(verdict == "apart" for _, verdict in verdicts):
        return "unknown"
    is_narrower = closeness(lexicon, other.kind, amount.kind) > SURE or amount.denies != other.denies
    if is_narrower or not amount.kind.sorts <= concepts(other) or _has_narrower_agent(amount, other):
        return "inside"
    return "same"


def _has_narrower_agent(amount: Amount, other: Amount) -> bool:
    return any(own.keys < wider.keys for own in amount.marked("agent") for wider in other.marked("agent"))


def _judge_options(lexicon: Lexicon, options: Sequence[Kind], amount: Amount) -> Verdict:
    held = concepts(amount) | {""}
    fitting = [option for option in options if closeness(lexicon, amount.kind, option) <= LIKELY]
    return "inside" if any(option.sorts | {option.stuff} <= held for option in fitting) else "apart"


def is_grounded(board: Board, wanted: Amount, lots: Sequence[Lot]) -> bool:
    """Whether the lots answer to every word of the description that they could have answered to."""
    verdicts = [{feature.judge(lot.amount) for lot in lots} for feature in features(board.lexicon, wanted)]
    is_of_kind = any(fitness(board.lexicon, lot.amount, wanted.kind) == SURE for lot in lots)
    return is_of_kind and all("inside" in each for each in verdicts)


def _belongs(thing: Referent, holder: Referent) -> bool:
    """What is in Bo's box is Bo's, but what Bo's friend has is not."""
    return thing.owner in holder.keys and "person" not in thing.classes


def _doers(members: Sequence[Referent], lots: Sequence[Lot]) -> int:
    """How many of a group have a lot. A word that would leave one of them out was not meant to tell them apart."""
    agents = [agent for lot in lots for agent in lot.amount.marked("agent")] if members else []
    return sum(any(covers(member, agent) for agent in agents) for member in members)


def is_joint_with_others(amount: Amount, wanted: Amount) -> bool:
    """What a shirt and a cap cost together is not what the cap costs."""
    groups = [mark.referent for mark in amount.marks if "listed" in mark.referent.classes]
    if wanted.effect != "price":
        is_side = wanted.effect == "holds" and bool(wanted.firm)
        groups = [
            group for group in groups if is_side or (wanted.effect == "measures" and "person" not in group.classes)
        ]
    met = [
        [any(covers(each.referent, member) for each in wanted.marks) for member in group.members] for group in groups
    ]
    return any(any(each) and not all(each) for each in met)


def _is_anothers(thing: Referent, parties: Sequence[Referent]) -> bool:
    """Whether "Bo's goats" is asked of, and the parties are Al or Al's."""
    owners = {party.owner or party.key for party in parties if party.owner or "name" in party.classes}
    return bool(thing.owner and owners) and all(thing.owner not in each.split(" + ") for each in owners)


def may_be_of_sort(lexicon: Lexicon, amount: Amount, wanted: Amount) -> bool:
    """Whether nothing shows it to be of another sort or stuff than is wanted, whoever has it."""
    sorts = (wanted.kind.sorts | {wanted.kind.stuff}) - {""}
    return all(_judge_sort(lexicon, sort, wanted, amount) != "apart" for sort in sorts)
