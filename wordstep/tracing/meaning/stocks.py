"""The counts and rates that stand after each sentence. A long story is carried on from them, and not from its start."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.graph import Label
from wordstep.frames.statements import STATES, Amount, Discourse, Equal, Kind, Stated
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.relate import LIKELY, closeness
from wordstep.tracing.meaning.statements import Step

MOST_TOUCHED = 8
MOST_RECALLED = 16
"""The stocks that a sentence may bear on, and those looked through for them: of whom it names, and then the latest."""


class Stock(NamedTuple):
    amount: Amount
    value: Fraction | None
    is_sum: bool = False  # of other stocks
    is_changed: bool = False  # since it was first told


Stocks = Mapping[Hashable, Stock]


def key_of(amount: Amount) -> Hashable:
    return amount.effect, amount.kind.noun, amount.kind.unit, amount.unders, amount.keys


def stands(amount: Amount) -> bool:
    """Whether it says how things are, until something changes them."""
    is_whole = not amount.whole and not amount.denies and amount.cues.isdisjoint(("weak", "extra"))
    return amount.effect in STATES and amount.mode == "actual" and amount.status != "bare" and is_whole


def is_count(amount: Amount) -> bool:
    return amount.effect == "holds" and not amount.per


def touched(stocks: Stocks, new: Sequence[Amount], lexicon: Lexicon) -> dict[Hashable, Stock]:
    """Those of the kinds that the sentence tells of, or that a rate turns them into: pens bought touch money."""
    kinds = {kind for amount in new if amount.status != "bare" for kind in (amount.kind, *amount.per)}
    named = {key for amount in new for mark in amount.marks for key in mark.referent.keys}
    keys = sorted(stocks, key=lambda key: not named.isdisjoint(stocks[key].amount.keys))[::-1][:MOST_RECALLED]

    @cache
    def is_alike(own: Kind) -> bool:
        return any(min(closeness(lexicon, own, kind), closeness(lexicon, kind, own)) <= LIKELY for kind in kinds)

    rates = [key for key in keys if any(map(is_alike, stocks[key].amount.unders))]
    made = {(stocks[key].amount.kind.noun, stocks[key].amount.kind.dimension) for key in rates}

    def is_touched(own: Kind) -> bool:
        return (own.noun, own.dimension) in made or is_alike(own)

    return dict(islice(((key, stocks[key]) for key in keys if is_touched(stocks[key].amount.kind)), MOST_TOUCHED))


def may_move(stock: Stock, new: Sequence[Amount]) -> bool:
    """A sentence that only counts other things leaves a known stock as it was."""
    is_deed = any(each.unders or (each.effect not in STATES and each.status != "bare") for each in new)
    return is_deed or stock.value is None or stock.is_sum or key_of(stock.amount) in map(key_of, new)


def is_bystander(count: Amount, new: Sequence[Amount]) -> bool:
    """Whether the stock is of one named person, and the sentence tells only of others."""
    own = {each.key for each in count.marked("agent") if "name" in each.classes}
    told = [mark.referent for amount in new for mark in amount.marks]
    is_named = any(own & {*each.keys, each.owner} for each in told)
    return bool(own) and not is_named and any("name" in each.classes for each in told)


def present(count: Amount, story: Discourse) -> Amount:
    """The same stock, as a question after the story would describe it."""
    holder = next(iter(count.marked("agent")), None)
    place = count.label.tail if count.marked("place") and count.cues.isdisjoint(("start", "left", "now")) else ""
    subject, verb = "there", "are"
    if holder is not None:
        is_many = bool(holder.members) or "plural" in holder.classes or holder.words in ("I", "you", "we", "they")
        subject, verb = holder.words, "have" if is_many else "has"
    label = Label(subject, verb, count.kind.singular, count.kind.plural, place)
    unlinked = replace(count, over=None, unlike=None, vague=None, firm=frozenset())
    return replace(unlinked, label=label, status="referred", event=story.events + 2, cues=frozenset({"now"}))


def shortened(step: Step, stocks: Iterable[Stock]) -> Step | None:
    """The step, with these stocks in place of all that came before. None if the sentence reaches further back."""
    kept = [stock for stock in stocks if not stock.is_sum]
    new = [step.after.amounts[index] for index in step.amounts]
    links = [link for amount in new for link in (amount.over, amount.unlike, *amount.whole) if link is not None]
    links += [member for each in step.statements for member in _members(each)]
    if any(link not in step.amounts for link in links) or any(map(_looks_back, new)):
        return None
    shift = len(kept) - step.amounts.start
    values = [Stated(place, s.value, (s.amount.span,)) for place, s in enumerate(kept) if s.value is not None]
    before = Discourse(amounts=tuple(_as_first_told(stock.amount) for stock in kept), statements=tuple(values))
    amounts = (*before.amounts, *(_moved(amount, shift) for amount in new))
    statements = (*before.statements, *(_renumbered(each, shift) for each in step.statements))
    asked = step.after.asked + shift if step.after.asked is not None and step.after.asked in step.amounts else None
    return Step(before, step.parse, replace(step.after, amounts=amounts, statements=statements, asked=asked, form=None))


def _looks_back(amount: Amount) -> bool:
    points_at_an_event = amount.status == "referred" and amount.effect not in STATES
    return points_at_an_event or "start" in amount.cues


def _members(statement: Stated | Equal) -> tuple[int, ...]:
    return (statement.amount,) if isinstance(statement, Stated) else (statement.result, *statement.operands)


def _as_first_told(amount: Amount) -> Amount:
    return replace(amount, status="told", event=0, over=None, unlike=None, cues=amount.cues & {"past"})


def _moved(amount: Amount, shift: int) -> Amount:
    over, unlike = (None if link is None else link + shift for link in (amount.over, amount.unlike))
    return replace(amount, over=over, unlike=unlike, whole=tuple(link + shift for link in amount.whole))


def _renumbered(statement: Stated | Equal, shift: int) -> Stated | Equal:
    if isinstance(statement, Stated):
        return replace(statement, amount=statement.amount + shift)
    return replace(statement, result=statement.result + shift, operands=tuple(n + shift for n in statement.operands))
