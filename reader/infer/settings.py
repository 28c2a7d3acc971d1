"""Ways to take a whole story that its sentences leave open. Each gives the story retold, or None."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.statements import Amount, Discourse, Equal, Kind, Stated
from wordstep.reader import labels
from wordstep.reader.infer.relate import concepts


def within_one_period(story: Discourse) -> Discourse | None:
    """A story with rates for one period that it never counts is the story of one such period."""
    periods = {under.unit for amount in story.amounts for under in amount.per if under.dimension == "time"}
    times = [each for each in story.amounts if each.kind.dimension == "time" and each.status == "told"]
    uncounted = periods - {each.kind.unit for each in times if "weak" not in each.cues}
    if story.asked is not None and _is_dated(story.amounts[story.asked], uncounted):
        return None
    if len(uncounted) != 1 or any(_is_beyond(periods, each) for each in times):
        return None
    amounts = (replace(each, per=tuple(k for k in each.per if k.unit not in uncounted)) for each in story.amounts)
    return replace(story, amounts=tuple(amounts))


def _is_beyond(periods: set[str], time: Amount) -> bool:
    """Whether it tells of more than one period: a time in some other unit, or "a few days a week"."""
    return time.vague is not None if time.per else time.kind.unit not in periods


def spread_over_counts(story: Discourse) -> Discourse | None:
    """What counted things are said to hold or measure, each of them does: "4 boxes with 5 pens"."""
    counts = [each for each in story.amounts if each.status == "told" and each.kind.dimension == "count"]
    amounts = tuple(_spread(amount, counts) for amount in story.amounts)
    return replace(story, amounts=amounts) if amounts != story.amounts else None


def _spread(amount: Amount, counts: list[Amount]) -> Amount:
    if amount.status != "told" or amount.per or not amount.cues.isdisjoint(("total", "weak")):
        return amount
    over = _priced(amount, counts) if amount.effect == "price" else _holding(amount, counts)
    return replace(amount, per=(over[-1].kind,), typical=None) if over else amount


def _priced(price: Amount, counts: list[Amount]) -> list[Amount]:
    """ "Adult tickets cost $2" is said of any tickets, or adults, that are counted elsewhere."""
    named = {word for mark in price.marks if "generic" in mark.referent.classes for word in mark.referent.concepts}
    counted = [each for each in counts if each.kind.noun in named and each.event != price.event]
    return [each for each in counted if each.kind.sorts <= concepts(price)]


def _holding(amount: Amount, counts: list[Amount]) -> list[Amount]:
    if amount.effect not in ("holds", "measures") or amount.kind.dimension in ("money", "time"):
        return []
    holders = [referent for slot, referent in amount.marks if slot != "purpose" and "plural" in referent.classes]
    named = {each.noun for each in holders} - {amount.kind.noun}
    if amount.typical is not None and amount.typical.noun in {each.noun for each in amount.marked("thing")}:
        named &= {amount.typical.noun}  # The 2 beds of "3 sisters share a room with 2 beds" are the room's.
    return [
        each for each in counts if each.event <= amount.event and each.kind.noun in named and "weak" not in each.cues
    ]


def of_one_whole(story: Discourse) -> Discourse | None:
    """A story of shares that counts nothing is reckoned in the whole itself, which is 1, or 100 percent."""
    stated = {each.amount: each for each in story.statements if isinstance(each, Stated)}
    shares = [each for each in story.statements if isinstance(each, Equal) and _is_share_of_whole(story, each)]
    if len({share.operation for share in shares}) != 1 or _counts_something(story, stated):
        return None
    is_percent = shares[0].operation == "percent"
    amounts, asked, whole = list(story.amounts), story.asked, len(story.amounts)
    kind = amounts[shares[0].operands[1]].kind
    statements = [each for each in story.statements if each not in shares]
    for share in shares:
        factor, pointer = share.operands
        amounts[pointer] = replace(amounts[pointer], status="bare")
        amounts[share.result] = replace(amounts[share.result], whole=(whole,))
        asked = share.result if factor == asked else asked
        if factor in stated:
            statements[statements.index(stated[factor])] = replace(stated[factor], amount=share.result)
    value = Fraction(100 if is_percent else 1)
    amounts.append(Amount(kind, labels.WHOLE, story.question, "whole", cues=frozenset({"start"})))
    statements.append(Stated(whole, value, (), "constant", f"number/{value}"))
    amounts = [_in_shares(each, is_percent) if each.kind.noun == kind.noun else each for each in amounts]
    return replace(story, amounts=tuple(amounts), statements=tuple(statements), asked=asked)


def _is_share_of_whole(story: Discourse, equal: Equal) -> bool:
    return equal.rule == "share" and "left" not in story.amounts[equal.operands[1]].cues


def _in_shares(amount: Amount, is_percent: bool) -> Amount:
    if amount.kind.dimension == "number":
        return amount
    kind = replace(amount.kind, dimension="number", unit="percent" if is_percent else "")
    label = labels.as_share(amount.label, amount.kind, is_percent)
    return replace(amount, kind=kind, label=label, status="bare" if "weak" in amount.cues else amount.status)


def _counts_something(story: Discourse, stated: dict[int, Stated]) -> bool:
    counts = [story.amounts[index] for index, each in stated.items() if each.value >= 1]
    return any(each.status != "bare" and "weak" not in each.cues for each in counts)


def _is_dated(asked: Amount, periods: set[str]) -> bool:
    """A question about April is not about one day."""
    return any(
        (time.noun not in periods and "unit" in time.classes) or "name" in time.classes for time in asked.marked("time")
    )


def of_the_counted_things(story: Discourse) -> Discourse:
    """In "an album holds 6 on a page", the rule is for any page, if it is pages that the story counts."""
    counted = {each.kind.noun: each.kind for each in story.amounts if each.kind.noun and "weak" not in each.cues}
    return replace(story, amounts=tuple(_of_one_counted(each, counted) for each in story.amounts))


def _of_one_counted(amount: Amount, counted: dict[str, Kind]) -> Amount:
    typical = amount.typical
    if typical is None or typical.dimension != "count" or typical.noun in counted or amount.status != "told":
        return amount
    if amount.per or not amount.cues.isdisjoint(("past", "total", "weak")):
        return amount
    ones = [each for each in amount.marked("place", "purpose", "thing") if "plural" not in each.classes]
    nouns = [each.noun for each in ones if "indefinite" in each.classes and each.noun != amount.kind.noun]
    kinds = [replace(counted[noun], sorts=frozenset(), stuff="") for noun in nouns if noun in counted]
    return replace(amount, typical=kinds[0]) if len(kinds) == 1 else amount
