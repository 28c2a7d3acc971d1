"""The rule of change: a stock is an earlier count, plus what came in, less what went out."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.statements import STATES, UNNAMED, Amount, Referent
from wordstep.lexicon.meanings import VERBS
from wordstep.reader.infer.board import Board, Lot, Signed
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import covers, may_be_of_sort, relate, select
from wordstep.reader.infer.sums import distinct


class Stock:
    """The counts and changes of the stock that `wanted` describes, among lots of its kind."""

    def __init__(self, board: Board, wanted: Amount, lots: Sequence[Lot]) -> None:
        self.board, self.wanted = board, wanted
        self._asks_rest = "left" in wanted.cues
        lots = outermost(lots)
        states = _states(wanted, lots)
        held = select(board, wanted, states) or _from_before(board, wanted, lots, states)
        self._parts = _parts(wanted, lots, states, held)
        self.counts = distinct(board, [lot for lot in held if lot not in self._parts])
        self._holders = [*_holders(wanted), *(holder for lot in self.counts for holder in _holders(lot.amount))]
        others = (holder for lot in states if lot not in held for holder in _holders(lot.amount))
        self._others = [holder for holder in others if holder not in self._holders]
        counted = {lot.node for lot in states}
        self._events = [lot for lot in lots if lot.node not in counted and self._concerns(lot.amount)]
        self._events.sort(key=lambda lot: lot.amount.event)
        self.openings = [lot for lot in self.counts if not self.is_recount(lot)]

    def is_recount(self, lot: Lot) -> bool:
        """Whether it counts the stock after a change, and not as it first was."""
        amount = lot.amount
        if "start" in amount.cues:
            return False
        earlier = [each for each in self.counts if each.amount.event < amount.event or "start" in each.amount.cues]
        if any(self._repeats(lot, each) for each in earlier):
            return True
        if "left" in amount.cues:
            return True
        before = [each.amount for each in self._events if each.amount.event < amount.event and self._sign(each)]
        if not earlier and self._asks_rest_of(amount):
            return False
        is_later = not amount.cues.isdisjoint(("now", "total")) or "past" not in amount.cues
        return bool(before) and (is_later or not earlier) and len(lot.sources) == 1

    def _asks_rest_of(self, count: Amount) -> bool:
        """The only count is the first, wherever it is told, when the question is what is left of it."""
        is_about_it = "left" in self.wanted.cues or (self.wanted.rule == "whole" and not count.marked("agent"))
        return self.wanted.status == "referred" and is_about_it and "now" not in count.cues

    def _repeats(self, lot: Lot, earlier: Lot) -> bool:
        if any("untimed" in each.amount.cues for each in self._events):  # What changed between two dates is asked.
            lot, earlier = (each._replace(amount=undated(each.amount)) for each in (lot, earlier))
        if (
            len(lot.sources) > 1
            or "extra" in lot.amount.cues
            or _is_anothers_count(lot.amount, earlier.amount)
            or (
                not lot.amount.firm.isdisjoint(agent.key for agent in lot.amount.marked("agent"))
                and _holders(lot.amount) != _holders(earlier.amount)
            )
            or (lot.amount.effect == "measures" and not lot.amount.marks and "now" not in lot.amount.cues)
            or relate(self.board, earlier.amount, lot.amount) != "same"
        ):
            return False
        return relate(self.board, lot.amount, earlier.amount) in ("same", "unknown")

    def _concerns(self, event: Amount) -> bool:
        if is_own_measure(self.wanted) and event.kind.stuff:
            return False
        if event.mode != "actual" and self.wanted.cues.isdisjoint(("future", "left")):
            return False
        if event.mode == "planned" and "task" in event.cues and event.effect == "gains":
            return False  # What was then made takes the place of what was planned.
        if event.mode != "actual" and event.effect in STATES:
            return (
                (event.mode == "needed" or event.effect == "price")
                and "left" in self.wanted.cues
                and "extra" not in event.cues
            )
        is_part = bool(event.whole) and self.wanted.rule == "whole"
        return is_part or may_be_of_sort(self.board.lexicon, event, self.wanted)

    def _is_holder(self, party: Referent | None, holders: Sequence[Referent]) -> bool:
        return party is not None and any(covers(holder, party) or covers(party, holder) for holder in holders)

    def _sign(self, lot: Lot) -> int | None:
        """What an event does to this stock; None when the reader cannot tell."""
        event, flow = lot.amount, lot.amount.flow
        gains, loses = (self._is_holder(party, self._holders) for party in (flow.gainer, flow.loser))
        if self._is_shared_with_others(flow.loser) or self._falls_into_it(event):
            return None
        if self._asks_rest and (event.whole or event.effect == "holds") and not gains:
            return -1
        if any(self._is_got_already(event, index) for index in event.whole):
            return -self._asks_rest  # It only tells a part of what was got.
        if event.effect == "puts":
            sign = self._sign_of_putting(event, gains, loses)
            is_poured_out = len(lot.sources) > 1 and event.flow.gainer is None and "extra" not in event.cues
            is_taken_out = bool(event.whole) or is_poured_out
            return None if sign == 1 and is_taken_out and not gains and "generic" not in event.cues else sign
        return gains - loses if gains or loses else self._sign_without_holder(lot)

    def _is_shared_with_others(self, loser: Referent | None) -> bool:
        """What Al and Bo eat together need not come out of Al's stock."""
        members = loser.members if loser else ()
        return any(each in self._others for each in members) and any(each in self._holders for each in members)

    def _falls_into_it(self, event: Amount) -> bool:
        """What is lost in a place that no count is of may be the very stock of that place."""
        places = set(event.marked("place")) & set(self.wanted.marked("place"))
        is_counted_there = any(not places.isdisjoint(_holders(lot.amount)) for lot in self.counts)
        return event.effect == "loses" and bool(places and event.whole) and not is_counted_there and not self._asks_rest

    def _sign_without_holder(self, lot: Lot) -> int | None:
        """The event names the stock's holder as neither gaining nor losing."""
        event, flow = lot.amount, lot.amount.flow
        if any(self._is_holder(party, self._others) for party in (flow.gainer, flow.loser, *event.marked("agent"))):
            return 0
        if event.effect in ("none", "unknown"):
            return self._sign_of_plain_deed(lot)
        if event.effect == "gains" and self._is_for_another(event):
            return 0
        if event.effect == "loses" and (sign := self._sign_of_anothers_loss(event)) != -1:
            return sign
        if "extra" in event.cues and event.flow.drift == -1 and "total" in self.wanted.cues:
            return None  # Extra chairs that someone takes may be taken away, or be brought in.
        is_taken = self._asks_rest and event.effect == "gains" and "extra" not in event.cues and bool(self.counts)
        return -1 if is_taken else flow.drift

    def _sign_of_anothers_loss(self, event: Amount) -> int | None:
        if any(map(self._is_an_outsiders, event.marked("source"))):
            return None
        if not event.whole and self._is_between_others(event):
            return 0 if event.flow.gainer else None
        return 1 if "extra" in event.cues and self._is_anothers_gift(event) else -1

    def _is_an_outsiders(self, place: Referent) -> bool:
        """It is "his garden" or "her own plate", and the stock is someone else's."""
        owners = {key for holder in self._holders for key in (holder.owner, *holder.keys)}
        return bool(place.owner and owners - {""}) and place.owner not in owners

    def _sign_of_plain_deed(self, lot: Lot) -> int | None:
        """Its verb has no known direction, so the rest of the story must give one."""
        event, asks_rest = lot.amount, self._asks_rest
        if self._is_anothers_own(event):
            return 0
        if any(each.amount.verb == event.verb for each in self.counts) or "extra" in event.cues:
            is_task = any(each.amount.mode != "actual" for each in self.counts)
            is_more_made = event.effect == "none" or (self.wanted.rule != "whole" and "extra" not in event.cues)
            return 1 if not asks_rest or (is_more_made and not is_task) else -1
        if sign := self._sign_by_recount(lot):
            return sign
        if asks_rest:
            return -1
        is_share_of_total = "total" in self.wanted.cues and event.effect == "unknown" and not event.whole
        return self._sign_in_total(event) if is_share_of_total else event.flow.drift

    def _is_got_already(self, event: Amount, whole: int) -> bool:
        """ "Bo bought 8 of them" adds nothing, if they are among those that he bought or has."""
        told = self.board.story.amounts[whole] if whole >= 0 else None
        if told is None or told.whole or event.effect != "gains":
            return False
        is_own = (
            told.effect == "holds"
            and told.status == "told"
            and self._is_holder(event.flow.gainer, told.marked("agent"))
        )
        return told.verb == event.verb or is_own

    def _is_anothers_own(self, event: Amount) -> bool:
        """The stock is what Al dug, and this is what Bo dug."""
        doers, asked = event.marked("agent"), self.wanted.marked("agent")
        is_other = bool(doers and asked) and not self._is_holder(doers[0], asked)
        return is_other and any(each.amount.verb == event.verb for each in self.counts)

    def _is_for_another(self, event: Amount) -> bool:
        """What someone gets for themselves, or beside one who has no stock to take it from, leaves that one's alone."""
        gainer = event.flow.gainer
        if (
            gainer is None
            or event.whole
            or "extra" in event.cues
            or not any("person" in holder.classes for holder in self._holders)
        ):
            return False
        is_held = any(lot.amount.effect in STATES for lot in self.counts)
        if not is_held and not _holders(self.wanted) and not self._asks_rest:
            return False  # What is asked of no one in particular takes in what anyone got.
        return "person" in gainer.classes and (not is_held or gainer in event.marked("purpose"))

    def _is_between_others(self, event: Amount) -> bool:
        """What Zoe gives to Abby, or what a neighbor sells, is not out of Yan's stock."""
        giver, owners = event.flow.loser, self.wanted.marked("agent")
        is_handed_on = "traded" in event.cues or (
            event.flow.gainer is not None and "person" in event.flow.gainer.classes
        )
        is_of_one_person = len(owners) == 1 and {"name", "person"} <= owners[0].classes
        return (
            is_handed_on
            and is_of_one_person
            and giver is not None
            and "person" in giver.classes
            and owners[0].key not in giver.keys
            and not event.marked("source")
        )

    def _is_anothers_gift(self, event: Amount) -> bool:
        """Someone who "sends some more", and has no stock of their own, sends them to the one who has."""
        giver = event.flow.loser
        is_first = all(each.amount.verb != event.verb for each in self._events if each.amount.event < event.event)
        is_gift = self.board.lexicon.verb_class(event.verb) == "give" and event.flow.gainer is None
        return is_gift and is_first and giver is not None and bool(self._holders) and not self._asks_rest

    def _sign_in_total(self, event: Amount) -> int | None:
        """What another holder is said to do with things of its own adds to the total of all."""
        return 1 if event.marked("agent") and not self._is_holder(event.marked("agent")[0], self._holders) else None

    def _sign_by_recount(self, lot: Lot) -> int:
        """When the one change is of no known amount or direction, the counts before and after show its direction."""
        stated, wanted = self.board.stated, self.wanted
        before = [
            stated[each.node] for each in self.counts if each.node in stated and each.amount.event != wanted.event
        ]
        told = [(self.board.story.amounts[node], value) for node, value in stated.items()]
        after = [value for each, value in told if (each.event, each.kind) == (wanted.event, wanted.kind)]
        if lot.node in stated or len(self._events) > 1 or not before or not after:
            return 0
        return 1 if after[0] > sum(before) else -1

    def _sign_of_putting(self, event: Amount, into_stock: bool, from_stock: bool) -> int | None:
        goal = event.flow.gainer
        if self._is_holder(goal, self._others) and not into_stock:
            return -from_stock
        if into_stock or (from_stock and event.verb in VERBS["unloading"]):
            return 1 if into_stock else -1
        if goal is not None and not from_stock and self._is_an_outsiders(goal):
            return None
        if event.flow.drift is None:  # It is only moved, and not to this stock.
            return -1 if from_stock else self._sign_of_moving(event)
        is_own_place = goal is None or any(goal.owner in holder.keys for holder in self._holders)
        if "left" in self.wanted.cues and "extra" not in event.cues and "generic" not in event.cues:
            return -1
        return -1 if from_stock and not is_own_place and "generic" not in event.cues else 1

    def _sign_of_moving(self, event: Amount) -> int | None:
        """What Flo tosses into the batter is not left to her, but what she tosses into her basket may be."""
        if self.wanted.marked("place"):
            return 0
        goal, is_own = event.flow.gainer, any(self._is_holder(each, self._holders) for each in event.marked("agent"))
        return -1 if self._asks_rest and is_own and goal is not None and not goal.owner else None

    def terms(self) -> list[Signed] | None:
        """The lots that make up the wanted count, in order; None if a change is of unknown effect."""
        if "start" in self.wanted.cues:
            return [(1, lot) for lot in self._at_first()]
        if dated := self._dated():
            return [(1, lot) for lot in dated]
        base, since = self._base()
        events = [lot for lot in self._events if since < lot.amount.event and self._is_before(lot.amount)]
        base = base or self._open_with_gains(events)
        if self._starts_unknown(base, events):
            return None
        changes = self._changes([lot for lot in events if lot not in base], since) if base else []
        return None if changes is None else [(1, lot) for lot in base] + changes

    def _at_first(self) -> list[Lot]:
        """The whole that a share is taken of also has what came in before anything went out."""
        first = self.openings or self._first_gains()
        later = [lot for lot in self._events if lot not in first and lot.amount.event < self.wanted.event]
        if self.wanted.rule != "whole" or not first or any(lot.amount.whole or self._sign(lot) != 1 for lot in later):
            return first
        return first + [lot for lot in later if "extra" in lot.amount.cues]

    def _starts_unknown(self, base: Sequence[Lot], events: Sequence[Lot]) -> bool:
        """The base is only a part of an untold whole, or it came on top of a stock, or after some had gone."""
        if not base:
            return False
        first = base[0].amount
        if self.wanted.rule == "whole" and self._asks_rest and all(lot.amount.whole == UNNAMED for lot in base):
            return True
        gone = [lot.amount for lot in events if lot.amount.event < first.event and self._sign(lot) == -1]
        is_drawn_on = any("later" in first.cues or each.effect == "removes" or first.effect == "puts" for each in gone)
        return first.effect not in STATES and (is_drawn_on or ("extra" in first.cues and not self.wanted.firm))

    def _open_with_gains(self, events: list[Lot]) -> list[Lot]:
        base = self._first_gains()
        self.counts = [*self.counts, *base]
        self._holders += [holder for lot in base for holder in _holders(lot.amount)]
        if self.wanted.marks:
            self._others += self._with_stocks_of_their_own([lot for lot in events if lot not in base])
        return base

    def _changes(self, events: list[Lot], since: int) -> list[Signed] | None:
        signs = [self._sign(lot) for lot in events]
        changes = [(sign, lot) for sign, lot in zip(signs, events, strict=True) if sign]
        parts = [lot for lot in self._parts if since < lot.amount.event < self.wanted.event and self._excludes(lot)]
        return None if None in signs else _in_order([(-1, lot) for lot in parts] + changes)

    def _dated(self) -> list[Lot]:
        """The counts that the text gives for the very time that is asked about."""
        times = _times(self.wanted) if self.wanted.status == "referred" and "left" not in self.wanted.cues else []
        dated = [lot for lot in self.counts if times and _times(lot.amount) == times]
        return dated if all(_times(event.amount) not in ([], times) for event in self._events) else []

    def _with_stocks_of_their_own(self, events: Sequence[Lot]) -> list[Referent]:
        """Those who get things for themselves spend from those, and not from the stock that is asked about."""
        gainers = [lot.amount.flow.gainer for lot in events if lot.amount.effect == "gains" and not self._sign(lot)]
        return [each for each in gainers if each is not None]

    def _excludes(self, part: Lot) -> bool:
        """What is left is without the parts told so far, and the sound ones are without those that failed."""
        wanted = self.wanted
        if part.amount.denies and part.amount.marked("agent") and wanted.rule != "whole" and self._asks_rest:
            return False  # What Bo did not eat is not gone.
        return "left" in wanted.cues or (bool(part.amount.denies) and bool(wanted.kind.sorts or "now" in wanted.cues))

    def _is_before(self, event: Amount) -> bool:
        """A past event that is told after the last count came before it, unless the question asks for a later one."""
        story, wanted = self.board.story, self.wanted
        if event.event < wanted.event or "untimed" in event.cues:
            return True
        is_last = wanted.status == "told" and all(each.amount.event <= wanted.event for each in self.counts)
        asks_later = any(
            each.status == "referred" and each.effect == "holds" and "past" not in each.cues for each in story.amounts
        )
        return is_last and "past" in event.cues and event.cues.isdisjoint(("later", "extra")) and not asks_later

    def _base(self) -> tuple[list[Lot], int]:
        """The counts to work on from, and the event that they are from."""
        recounts = [lot for lot in self.counts if lot not in self.openings and lot.amount.event <= self.wanted.event]
        if not recounts:
            return self.openings, -2
        last = max(lot.amount.event for lot in recounts)
        latest = [lot for lot in recounts if lot.amount.event == last]
        is_whole = all(
            any(relate(self.board, opening.amount, lot.amount) != "apart" for lot in latest)
            for opening in self.openings
        )
        return (latest, last) if is_whole else (self.openings, -2)

    def _first_gains(self) -> list[Lot]:
        """With no count to start from, what first came in or was first seen is the stock."""
        asked = [holder for holder in self.wanted.marked("agent") if "name" in holder.classes]
        for lot in self._events:
            event = lot.amount
            if event.event >= self.wanted.event:
                break
            is_seen = event.effect in ("none", "unknown", "gains", "puts") and not event.whole
            party = event.flow.gainer or next(iter(event.marked("agent")), None)
            is_theirs = not asked or party is None or self._is_holder(party, asked)
            if (is_seen and is_theirs) or self._sign(lot) == 1:
                return [each for each in self._events if each.amount.event == event.event]
        return [] if asked else self._funds()

    def _funds(self) -> list[Lot]:
        """What those who spend were given, wherever the story tells of it."""
        spenders = [flow.loser for lot in self._events if (flow := lot.amount.flow).loser and not flow.gainer]
        funds = [lot for lot in self._events if self._is_holder(lot.amount.flow.gainer, spenders)]
        self._holders += filter(None, (lot.amount.flow.gainer for lot in funds))
        return funds[:1]


def _is_count(amount: Amount, wanted: Amount) -> bool:
    if "price" in (amount.effect, wanted.effect):
        return amount.effect == wanted.effect
    if amount.mode != "actual":
        return "left" in wanted.cues and "extra" not in amount.cues and amount.mode == "needed" and not amount.whole
    return amount.effect in STATES and not is_only_room(amount, wanted)


def is_only_room(amount: Amount, wanted: Amount) -> bool:
    """What a shelf can hold is not what is on it."""
    is_there = wanted.effect == "holds" and wanted.mode == "actual" and bool(wanted.marked("place"))
    return is_there and not wanted.cues and amount.effect == "holds" and "able" in amount.cues


def is_own_measure(amount: Amount) -> bool:
    """A person's weight or height, which the stuff that they handle is no part of."""
    is_of_person = any("person" in agent.classes for agent in amount.marked("agent"))
    return amount.effect == "measures" and is_of_person and not amount.kind.stuff and amount.kind.dimension != "time"


def _is_split_off(lot: Lot, held: Sequence[Lot], lots: Sequence[Lot]) -> bool:
    """Whether it is a part of the stock, and not the stock."""
    amount = lot.amount
    if not amount.whole or ("left" in amount.cues and amount.rule != "rest"):
        return False
    is_of_a_deed = len(held) > 0 and any(
        each.node in amount.whole and each.amount.effect not in STATES for each in lots
    )
    return bool(amount.denies) or lot not in held or any(not each.amount.whole for each in held) or is_of_a_deed


def _holders(amount: Amount) -> list[Referent]:
    return amount.marked("agent", "place", "source")


def _times(amount: Amount) -> list[str]:
    return [time.key for time in amount.marked("time")]


def _in_order(changes: list[Signed]) -> list[Signed]:
    """Changes that all go on at steady rates go on together, so what comes in is counted first."""
    if all(len(lot.sources) > 1 for _, lot in changes):
        return sorted(changes, key=lambda change: -change[0])
    return sorted(changes, key=lambda change: change[1].amount.event)


def _states(wanted: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """The counts of any holder. What is needed is one only where nothing is had or got."""
    states = [lot for lot in lots if _is_count(lot.amount, wanted)]
    is_got = any(lot.amount.effect == "gains" and len(lot.sources) > 1 for lot in lots)
    return [lot for lot in states if lot.amount.mode == "actual"] or [
        lot for lot in states if not (is_got and len(lot.sources) > 1)
    ]


def _parts(wanted: Amount, lots: Sequence[Lot], states: Sequence[Lot], held: Sequence[Lot]) -> list[Lot]:
    """The counts that are split off from the stock. A part that the description picks out is the stock itself."""
    parts = [lot for lot in lots if lot.amount.effect in STATES and _is_split_off(lot, held, lots)]
    picks_out = bool(wanted.kind.sorts or wanted.marked("deed", "thing")) and len(held) < len(states)
    return [lot for lot in parts if lot not in held or lot.amount.denies] if picks_out else parts


def undated(amount: Amount) -> Amount:
    return replace(amount, marks=tuple(mark for mark in amount.marks if mark.slot != "time"))


def _from_before(board: Board, wanted: Amount, lots: Sequence[Lot], states: Sequence[Lot]) -> list[Lot]:
    """The stock at the time of the last change comes of the count from before the changes, whatever its date."""
    last = max(lots, key=lambda lot: lot.amount.event, default=None)
    is_then = last is not None and last not in states and _times(last.amount) == _times(wanted) != []
    return select(board, undated(wanted), states) if is_then and wanted.status == "referred" else []


def _is_anothers_count(count: Amount, earlier: Amount) -> bool:
    """After what "one" has, what "the other" has is no new count of it."""
    return not earlier.marks and any("specific" in each.classes and not each.gender for each in count.marked("agent"))
