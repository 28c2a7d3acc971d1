"""What somebody or some place holds, as gains and losses change it."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Words
from wordstep.solver.verifier.second_reading.lots import Lot, is_one_list
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, total
from wordstep.solver.verifier.second_reading.words import listed

_GAINS = dict.fromkeys(("get", "take", "buy", "make", "bring", "arrive", "rise"), 1)
_LOSSES = dict.fromkeys(("give", "sell", "pay", "cost", "consume", "remove", "leave", "fall", "share"), -1)
_FOR_AGENT = _GAINS | _LOSSES
_FOR_PLACE = _FOR_AGENT | {"put": 1, "take": -1}
_FOR_BYSTANDER = {"consume": -1, "take": -1, "remove": -1, "leave": -1, "put": 1, "arrive": 1, "cost": -1}


class Level(NamedTuple):
    term: Term | None
    sightings: list[tuple[Term, Term, bool]]  # what the changes come to, what was seen, and whether a start was told


def remainder(sheet: Sheet, lots: list[Lot]) -> Term | None:
    """The first lot, with later gains added and all else taken from it."""
    first, *later = lots
    if first.has("part"):
        return None
    signs = [1 if _adds_to(lot, first) else -1 for lot in later]
    term = total([first.term, *(lot.term if sign > 0 else -lot.term for lot, sign in zip(later, signs, strict=True))])
    value = sheet.value(term)
    return term if value is None or value >= 0 else None


def _adds_to(lot: Lot, first: Lot) -> bool:
    if lot.has("part", "not", "unreal"):
        return False
    is_sibling = lot.clause == first.clause or (lot.verb == first.verb and not lot.is_state)
    is_sibling = is_sibling and not is_progress(lot, first)
    return is_sibling or lot.has("more") or (_FOR_AGENT.get(lot.act, 0) > 0 and not first.has("need"))


def is_progress(lot: Lot, first: Lot) -> bool:
    """Whether it is a part done of what is to be done."""
    is_done = lot.verb in ("finish", "complete", "do") and "doing" in first.labels.facets
    is_task = (
        is_done or lot.verb in first.labels.slot("doing") or (lot.verb == first.verb and first.has("need", "plan"))
    )
    if lot.has("more", "not", "unreal"):
        return False
    if (
        lot.verb == first.verb
        and first.has("progressive")
        and first.has("present")
        and not lot.has("progressive")
        and lot.has("as object")
    ):
        return True  # "is knitting 13 hats" and "has knitted 5"
    return is_task and not lot.has("need", "plan") and (first.is_state or first.has("need", "plan"))


def holder_of(sheet: Sheet, lots: list[Lot], want: Lot) -> Words:
    """Whose stock is meant; empty for that of a place, or of everybody."""
    who = want.labels.slot("who")
    if any(who & (lot.labels.slot("who") | lot.labels.slot("to") | lot.labels.slot("from")) for lot in lots):
        return who
    return NO_WORDS


def _keeper_named(sheet: Sheet, lots: list[Lot], want: Lot) -> Words:
    """What is "on the shelf" is what "the shelf has"."""
    place = want.labels.slot("place")
    keepers = (lot.labels.slot("who") for lot in lots if lot.is_state and not want.labels.slot("who"))
    return next(
        (who for who in keepers if place and who and (place <= who or who <= place) and not sheet.is_person(who)),
        NO_WORDS,
    )


def _names(lot: Lot, slot: str, holder: Words) -> bool:
    return any(words <= holder or holder <= words for words in lot.labels.facets.get(slot, ()))


def _is_same_stock(lot: Lot, first: Lot) -> bool:
    if lot.has("part", "also", "already") or (lot.has("derived") and not lot.has("total")):
        return False
    if any(lot.labels.clashes(slot, first.labels) for slot in ("sort", "who", "place")):
        return False
    return lot.kind.noun == first.kind.noun or lot.has("total", "guessed")


def _is_gathered(lot: Lot) -> bool:
    """Picked, caught or collected, and so taken from where it was."""
    return lot.act == "get" and lot.verb not in ("get", "receive", "gain")


def _came_before(deed: Lot, state: Lot) -> bool:
    """ "She has 9 now. She lost 2", "She has 9. She lost 2 yesterday"."""
    is_dated_back = not deed.labels.slot("when").isdisjoint(("yesterday", "last"))
    is_earlier = deed.has("beforehand") or (deed.has("past") and (is_dated_back or state.has("now")))
    return is_earlier and state.has("present") and not state.has("past")


class _Walk:
    def __init__(self, sheet: Sheet, lots: list[Lot], want: Lot) -> None:
        self.sheet, self.want = sheet, want
        self.holder = holder_of(sheet, lots, want) or _keeper_named(sheet, lots, want)
        self.places = want.labels.slot("place")
        self.keepers = {lot.labels.slot("who") for lot in lots if lot.is_state} - {NO_WORDS}
        self.later_changes = any(not lot.is_state for lot in lots[1:])
        self.signs: dict[tuple[str, str], int] = {}  # by verb and class
        self.first: Lot | None = None
        self.changed = False

    def is_own(self, lot: Lot) -> bool:
        who = lot.labels.slot("who")
        if not self.holder or not who or _names(lot, "who", self.holder):
            return True
        return not self.sheet.is_person(who) and (who not in self.keepers or self.sheet.is_person(self.holder))

    def is_sighting(self, lot: Lot) -> bool:
        """Whether a state tells the same stock again, after it changed."""
        first = self.first
        if first is None or not lot.is_state or lot.has("more", "start") or not self.is_own(lot):
            return False
        if lot.verb == "keep" and self.want.has("rest"):
            return False
        if lot.has("left", "now", "end", "still", "outcome") and lot.clause != first.clause:
            return self.changed or lot.marks & {"left", "now"} != first.marks & {"left", "now"}
        if not _is_same_stock(lot, first):
            return False
        if not self.changed:
            return (first.has("past") and lot.has("present")) or lot.has("total")
        return first.is_state or lot.has("total", "later", "present") or lot.has("guessed")

    def sign(self, lot: Lot) -> int:
        is_denied = lot.has("not") and not (lot.has("part") and self.want.has("left", "rest"))
        if lot.has("unreal") or lot.act in ("want", "need") or is_denied:
            return self._unreal_sign(lot)
        if lot.has("plan", "future", "need") and not self.want.has("future", "left", "rest") and self.want.has("now"):
            return 0
        if self._is_outside_the_present(lot):
            return 0
        if lot.is_state:
            return self._state_sign(lot)
        if self.holder:
            giver, taker = _names(lot, "who", self.holder), _names(lot, "to", self.holder)
            if self._is_done_at_the_holder(lot):
                return self._own_sign(lot)
            if taker:
                return 0 if giver and lot.act == "give" else 1
            if _names(lot, "from", self.holder):
                return 0 if giver else -1
            if not self.is_own(lot):
                return self._bystander_sign(lot)
        return self._own_sign(lot)

    def _is_outside_the_present(self, lot: Lot) -> bool:
        """What one has is not changed by what may yet happen, nor by what happened before it was told."""
        first, want = self.first, self.want
        if first is None or not first.is_state or lot.is_state or lot.has("asked", "sought"):
            return False
        if not want.has("present") or want.has("future", "would", "need", "able"):
            return False
        if lot.has("unsure"):
            return True
        if want.has("left", "rest", "still", "total"):
            return False
        return (lot.has("plan", "future", "able", "going to") and want.verb == "have") or _came_before(lot, first)

    def is_open_change(self, lot: Lot) -> bool:
        """Whether it is the asked deed, and not the holder's own gain or loss."""
        first = self.first
        if first is None or not first.is_state or lot.is_state or not lot.has("asked", "sought"):
            return False
        is_the_holders = lot.act in _FOR_AGENT and lot.labels.slot("who") & first.labels.slot("who")
        return lot.act not in ("consume", "leave", "arrive", "rise", "fall") and (
            not is_the_holders or lot.act == "take"
        )

    def open_sign(self, lot: Lot) -> int:
        """The stock before and after tells which way it went: the other sign gives an amount below zero."""
        likely = self.sign(lot) or -1
        return self.sheet.choose(("way", lot.id), ((likely, 0), (-likely, 1)))

    def _is_done_at_the_holder(self, lot: Lot) -> bool:
        """Whatever is done with the things of a shelf, and names no other place, is done to the shelf's stock."""
        is_routed = lot.labels.slot("to") | lot.labels.slot("from")
        return (
            bool(self.places & self.holder)
            and not is_routed
            and lot.labels.slot("who") not in self.keepers - {self.holder}
        )

    def _unreal_sign(self, lot: Lot) -> int:
        if self.first is None:
            return int(not lot.has("unreal", "not") and self.want.has("left", "still", "rest"))
        return -1 if self.want.has("left", "rest") and not lot.has("unreal", "not", "more") else 0

    def _state_sign(self, lot: Lot) -> int:
        if not self.is_own(lot):
            return 0
        if self.first and self.want.has("vacant") and lot.clause != self.first.clause:
            return -1
        if self.first and (lot.has("part") or lot.verb == "keep"):
            return -1 if self.want.has("rest") or (self.want.has("left") and not self.later_changes) else 0
        if (
            self.first
            and self.want.has("rest")
            and lot.clause != self.first.clause
            and not is_one_list(self.first, lot)
        ):
            return -1
        return 1

    def _bystander_sign(self, lot: Lot) -> int:
        if lot.labels.slot("who") in self.keepers or ("to" in lot.labels.facets and lot.act == "give"):
            return 0
        if self._is_their_own_affair(lot):
            return 0
        if _names(lot, "owner", self.holder) or lot.has("part"):
            return 1 if lot.act in ("give", "put") else -1
        if lot.verb == "borrow" and lot.labels.facets.keys().isdisjoint(("from", "place")):
            return -1
        sign = (_FOR_BYSTANDER | {"give": 1, "bring": 1}).get(lot.act, 0)
        if sign:
            return sign
        if lot.act in ("get", "buy") and not self.sheet.is_person(self.holder) and self.first and self.first.is_state:
            return self.sheet.choose(("sign", lot.id), ((-1, 0), (1, int(self.want.has("left") or lot.act == "get"))))
        likely = -1 if self.want.has("left", "still") else 1
        is_likely = likely < 0 and lot.act not in _GAINS
        return likely if self.sheet.prefer(("bystander", lot.id), is_likely, 2) else 0

    def _is_their_own_affair(self, lot: Lot) -> bool:
        """Another person loses, spends and buys for themselves, and takes from where the clause says."""
        if not self.sheet.is_person(self.holder) or lot.has("part") or _names(lot, "owner", self.holder):
            return False
        return lot.verb in ("lose", "spend", "sell") or (lot.act == "consume" and "from" in lot.labels.facets)

    def _own_sign(self, lot: Lot) -> int:
        first = self.first
        if first is None:
            return -1 if lot.act in _LOSSES and lot.act not in ("cost", "share") else 1
        if self._tells_where_some_came_from(lot, first):
            return 0
        if lot.relation and lot.has("part") and self.want.has("left", "rest") and not lot.has("more", "size"):
            return -1
        if lot.labels.slot("to") and lot.labels.slot("to") == first.labels.slot("who"):
            return 1
        if sign := self._sign_of_its_route(lot) or self._sign_as_before(lot, first):
            return sign
        return self._sign_of_its_class(lot, first)

    def _sign_of_its_route(self, lot: Lot) -> int:
        """What drives out of the garage leaves it, what falls on the pile joins it, and what is just poured is gone."""
        here = self.places or (NO_WORDS if self.sheet.is_person(self.holder) else self.holder)
        goal = lot.labels.slot("to") | lot.labels.slot("place")
        if lot.act == "travel" and here & lot.labels.slot("from"):
            return -1
        if lot.verb in listed("landing") and here & goal and not (lot.has("part") or lot.kind.dimension):
            return 1
        return -1 if lot.verb == "pour" and self.want.has("left") and not (goal or lot.has("more")) else 0

    def _tells_where_some_came_from(self, lot: Lot, first: Lot) -> bool:
        """ "She has 14. She found 5 of them on Sunday"."""
        is_own_gain = lot.act in ("get", "buy", "make") and lot.labels.slot("who") == first.labels.slot("who")
        is_told_after = first.is_state and first.has("present") and lot.has("past") and lot.has("part")
        return is_told_after and (is_own_gain or lot.act == "arrive") and not self.want.has("left", "rest", "not")

    def _sign_of_its_class(self, lot: Lot, first: Lot) -> int:
        is_place = not self.sheet.is_person(self.holder or first.labels.slot("who")) or bool(self.places)
        sign = (_FOR_PLACE if is_place else _FOR_AGENT).get(lot.act, 0)
        if self._is_drawn_from(lot, first, is_place):
            return self.sheet.choose(("sign", lot.id), ((-1, 0), (1, 1)))
        if not sign:
            return self._unclassed_sign(lot)
        is_doubtful = lot.act in ("take", "put", "bring", "make") or (is_place and lot.act in ("give", "buy"))
        is_doubtful = is_doubtful or (lot.has("passive") and sign > 0)
        return self.sheet.choose(("sign", lot.id), ((sign, 0), (-sign, 2))) if is_doubtful else sign

    def _sign_as_before(self, lot: Lot, first: Lot) -> int:
        """For a verb that the stock has met already; otherwise 0."""
        if is_progress(lot, first) and lot.act not in _GAINS:
            return -1
        if (
            (lot.verb, lot.act) == (first.verb, first.act)
            and first.act not in _LOSSES
            and (first.has("part") or not lot.has("part"))
        ):
            return 1
        return self.signs.get((lot.verb, lot.act), 0) if not lot.act or (not self.holder and lot.has("guessed")) else 0

    def _is_drawn_from(self, lot: Lot, first: Lot, is_place: bool) -> bool:
        """Whether a verb of getting empties the stock: "picked 4 from the tree", "3 of them were bought"."""
        if lot.verb in listed("gaining") and lot.kind.dimension in ("mass", "volume") and first.is_state:
            return True
        if lot.act not in ("get", "take", "buy", "make", "put") or lot.has("more"):
            return False
        is_keepers = self.sheet.is_person(lot.labels.slot("who")) and lot.labels.slot("who") == first.labels.slot("who")
        is_caught = bool(self.places) and _is_gathered(lot) and first.labels.slot("who") != lot.labels.slot("who")
        is_emptied = (self.want.has("left") or is_caught) and is_place and lot.act != "put" and first.is_state
        return lot.has("part") or (is_emptied and not (is_keepers and lot.act in ("buy", "make")))

    def _unclassed_sign(self, lot: Lot) -> int:
        is_fetched = "from" in lot.labels.facets and bool(self.places - lot.labels.slot("from"))
        if lot.has("more") or lot.verb == "add" or (is_fetched and not lot.has("part")):
            return self.sheet.choose(("sign", lot.id), ((1, 0), (-1, 1)))
        is_owning = self.want.verb == "have" and not self.want.has("left", "rest", "still")
        if is_owning and lot.marks >= {"passive", "part"} and not lot.labels.slot("who") and lot.act != "put":
            return self.sheet.choose(("sign", lot.id), ((0, 0), (-1, 1)))  # "4 were torn" says how they are
        if is_owning and lot.act == "act":
            return 0 if "doing" not in self.want.labels.facets else -1
        is_aimless = not (
            lot.act
            or lot.has("as subject")
            or self.want.has("total")
            or self.want.verb == lot.verb
            or "to" in lot.labels.facets
        )
        return self.sheet.choose(
            ("sign", lot.id), ((-1, 0), (1, 2)) if self._dwindles(lot) else ((-1, 1), (1, int(is_aimless)))
        )

    def _dwindles(self, lot: Lot) -> bool:
        is_asked = self.want.has("left", "rest", "still") or self.want.verb in ("stay", "remain")
        goal = lot.labels.slot("to")
        is_sent_off = bool(goal and self.holder) and not goal & (self.holder | self.places)
        return is_asked or is_sent_off or lot.has("part", "off") or lot.act == "put" or lot.verb in listed("lessening")


def _is_the_base(lot: Lot, lots: list[Lot], want: Lot) -> bool:
    """Whether a state comes before changes that were told first: a present height, or a budget after the prices."""
    if (
        not lot.is_state
        or lot is lots[0]
        or lot.has("left", "part")
        or lot is not next(each for each in lots if each.is_state)
    ):
        return False
    before = lots[: next(index for index, each in enumerate(lots) if each is lot)]
    if want.has("left") and lot.has("total") and all(each.verb in lot.labels.slot("doing") for each in before):
        return True  # "graded 27" and "has 65 to grade in all"
    if lot.has("now"):
        return want.has("future") and all(each.has("derived") for each in before)
    return want.has("left") and all(each.act == "cost" or each.has("derived") for each in before)


def level(sheet: Sheet, lots: list[Lot], want: Lot) -> Level:
    """The stock that `want` describes, after all the lots."""
    sheet.spend(len(lots))
    lots = sorted(lots, key=lambda lot: not (lot.has("start") or _is_the_base(lot, lots, want)))
    if len(lots) > 1 and lots[0].has("after") and lots[1].is_state and not lots[1].has("after"):
        lots[1] = lots[1].marked("outcome")
    walk = _Walk(sheet, lots, want)
    terms: list[Term] = []
    sightings: list[tuple[Term, Term, bool]] = []
    is_started, seen = False, None
    for lot in lots:
        if seen and lot.clause == seen.clause and lot.is_state:
            terms.append(lot.term)
            sightings[-1] = sightings[-1][0], total(terms), sightings[-1][2]
        elif walk.is_sighting(lot):
            sightings.append((total(terms), lot.term, is_started))
            terms, seen, is_started, walk.changed = [lot.term], lot, True, False
        elif sign := walk.sign(lot) if not walk.is_open_change(lot) else walk.open_sign(lot):
            terms.append(lot.term if sign > 0 else -lot.term)
            is_started = is_started or lot.is_state or (walk.first is None and sign > 0)
            walk.changed = walk.changed or not lot.is_state
            walk.signs[lot.verb, lot.act] = sign
            walk.first = walk.first or lot
        else:
            sheet.excuse([lot])
    return Level(total(terms) if terms else None, sightings)
