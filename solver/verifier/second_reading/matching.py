"""Picks the lots that a description is about. A word counts only where the story draws a contrast."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.labels import Words
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.words import listed

FIRM_SLOTS = ("sort", "who", "when", "hour")
_SLOTS = (*FIRM_SLOTS, "aspect", "to", "from", "for", "place", "doing", "owner", "with")
GAINS = frozenset({"get", "take", "buy", "make", "bring", "arrive", "rise"})
LOSSES = frozenset({"give", "sell", "pay", "consume", "remove", "leave", "fall"})
_OTHER_PARTY = {
    ("give", "get"): "to",
    ("pay", "get"): "to",
    ("sell", "buy"): "to",
    ("get", "give"): "from",
    ("buy", "sell"): "from",
}


def clash(lot: Lot, want: Lot, slots: tuple[str, ...] = FIRM_SLOTS) -> bool:
    return any(lot.labels.clashes(slot, want.labels) for slot in slots)


def is_rival(sheet: Sheet, lot: Lot, want: Lot, slot: str) -> bool:
    """Whether the lot has another word in the slot. A person and a thing are no rivals."""
    if not lot.labels.clashes(slot, want.labels):
        return False
    if slot == "sort" and want.labels.slot(slot) == {want.kind.stuff} and not lot.kind.stuff:
        return False
    return slot != "who" or sheet.is_person(lot.labels.facets[slot][0]) == sheet.is_person(want.labels.facets[slot][0])


def is_wider(lot: Lot, want: Lot) -> bool:
    """Whether the lot is of the wanted one and others together: "Ida and Bo have 30"."""
    lists = (
        facet for facet in lot.labels.facets.values() if len(facet) > 1 and (lot.has("total") or not lot.has("derived"))
    )
    return any(
        0 < sum(bool(words & want.labels.words - frozenset.intersection(*facet)) for words in facet) < len(facet)
        for facet in lists
    )


def says(lot: Lot, want: Lot, slot: str) -> bool:
    facet = want.labels.facets[slot]
    if slot == "who" and "who" in lot.labels.facets and want.act not in ("get", "have", "cost", ""):
        return any(words <= lot.labels.slot("who") for words in facet)
    return lot.labels.says(facet) or any(words <= lot.labels.words | {lot.kind.noun, lot.verb} for words in facet)


def _narrow_slot(sheet: Sheet, lots: list[Lot], want: Lot, slot: str) -> tuple[list[Lot], int]:
    hits: list[Lot] = []
    rivals: list[Lot] = []
    silent: list[Lot] = []
    for lot in lots:
        (hits if says(lot, want, slot) else rivals if is_rival(sheet, lot, want, slot) else silent).append(lot)
    if hits:
        hits = [lot for lot in hits if not is_wider(lot, want)]
        if not hits:
            raise Stuck
        return _with_hits(sheet, want, slot, hits, rivals, silent) or lots, 0
    if not silent:
        return _nearest(sheet, lots, want.labels.slot(slot), slot)
    if rivals and slot in FIRM_SLOTS:
        return silent, 2
    return silent if rivals and not sheet.allow(("rivals", want.id, slot), 1) else lots, 0


def _with_hits(sheet: Sheet, want: Lot, slot: str, hits: list[Lot], rivals: list[Lot], silent: list[Lot]) -> list[Lot]:
    """The lots to keep when some have the wanted word; none, when the word is to tell nothing apart."""
    stands = _slot_of(hits[0], want.labels.slot(slot), slot)
    is_firm = slot in FIRM_SLOTS or stands == "who"  # "in the barn" picks what the barn has, "from Bo" what Bo gives
    if want.has("total") and not is_firm and not _are_parallel(hits, rivals):
        return [] if sheet.prefer(("all of them", want.id, slot), True, 1) else hits
    if stands != slot:  # a word that stands in another slot has that slot's rivals
        others = rivals + silent
        rivals = [lot for lot in others if lot.labels.clashes(stands, hits[0].labels)]
        silent = [lot for lot in others if not lot.labels.clashes(stands, hits[0].labels)]
    sheet.excuse(rivals if stands == slot or is_firm or stands not in FIRM_SLOTS else ())
    return _with_silent(sheet, want, slot, hits, silent)


def _with_silent(sheet: Sheet, want: Lot, slot: str, hits: list[Lot], silent: list[Lot]) -> list[Lot]:
    addable = [lot for lot in silent if not lot.has("total")]
    is_stuff = slot == "sort" and want.labels.slot(slot) == {want.kind.stuff}
    is_telling = slot in ("sort", "doing") and not is_stuff
    is_likely = is_stuff or (not is_telling and (want.has("total") or _share_a_setting(hits, addable, want, slot)))
    if addable and sheet.prefer(("silent", want.id, slot), is_likely, 3 if is_telling else 1):
        return sorted([*hits, *addable], key=lambda lot: lot.order)
    return hits


def _share_a_setting(hits: list[Lot], silent: list[Lot], want: Lot, slot: str) -> bool:
    """The place of "At a cafe, 7 order tea and 8 order soup" holds for both deeds."""
    first = hits[0]
    is_a_place = _slot_of(first, want.labels.slot(slot), slot) == "place"
    follow_it = all((lot.sentence, lot.verb) == (first.sentence, first.verb) and lot.id > first.id for lot in silent)
    return is_a_place and follow_it and not any("place" in lot.labels.facets for lot in silent)


def _are_parallel(hits: list[Lot], rivals: list[Lot]) -> bool:
    """Whether the story sets them against each other, in clauses of one verb."""
    return any(lot.verb == hit.verb for lot in rivals for hit in hits[:1])


def _slot_of(lot: Lot, words: Words, likely: str) -> str:
    return next((slot for slot in (likely, *lot.labels.facets) if words & lot.labels.slot(slot)), likely)


def _nearest(sheet: Sheet, lots: list[Lot], wanted: Words, slot: str) -> tuple[list[Lot], int]:
    """When every lot has another word in the slot. Several such are likely the parts of what is wanted."""
    if covered := _of_the_class(sheet.lexicon, lots, wanted, slot):
        return sheet.keep(lots, covered), 0
    is_general = all(sheet.lexicon.is_a(word, general) for general in wanted for word in lots[0].labels.slot(slot))
    is_general = is_general or (
        slot == "who" and wanted not in sheet.story.notes.cast.names and (len(lots) > 1 or lots[0].has("derived"))
    )
    return lots, 0 if slot not in FIRM_SLOTS or is_general else 2 if lots[1:] else 3


def narrow(sheet: Sheet, lots: list[Lot], want: Lot, slots: tuple[str, ...] = _SLOTS) -> tuple[list[Lot], int]:
    """The lots that fit best, and the strain of the words that none of them bears out."""
    named = [slot for slot in slots if slot in want.labels.facets]
    sheet.spend(len(lots) * len(named))
    if len(named) > 1 and len(lots) > 1:
        drawn = [slot for slot in named if any(says(lot, want, slot) for lot in lots)]
        unrivalled = [
            lot for lot in lots if all(says(lot, want, s) or not is_rival(sheet, lot, want, s) for s in drawn)
        ]
        lots = sheet.keep(lots, unrivalled or lots)
    strain = 0
    for slot in named if lots else ():
        lots, more = _narrow_slot(sheet, lots, want, slot)
        strain += more
    return lots, strain


def likeness(sheet: Sheet, lot: Lot, want: Lot) -> int:
    """3 for the same deed, 2 for one of its class, 1 for one in the same direction, -1 for one that is not."""
    if _is_in_another_mode(lot, want):
        return -1
    if {lot.act, want.act} == {"arrive", "leave"}:
        return 0
    is_named = want.verb in lot.labels.words or lot.verb in want.labels.slot("doing")
    if is_named or sheet.lexicon.same_verb(lot.verb, want.verb) or {lot.act, want.act} <= {"pay", "cost"}:
        return 3
    if _is_seen_from_the_other_side(lot, want):
        return 3
    if want.kind.dimension == "time" and want.verb in listed("lasting"):
        return 3
    if lot.act and (lot.act == want.act or (want.act == "get" and lot.act == "cost")):
        return 2
    return int({lot.act, want.act} <= GAINS or {lot.act, want.act} <= LOSSES)


def _is_in_another_mode(lot: Lot, want: Lot) -> bool:
    """What is denied, wanted or only planned was not done."""
    if lot.has("not", "unreal") != want.has("not") or (lot.act == "want" and want.act != "want"):
        return True
    return lot.has("plan", "unsure") and want.has("past") and not want.has("plan", "need") and lot.verb == want.verb


def _is_seen_from_the_other_side(lot: Lot, want: Lot) -> bool:
    """What is given or sold to Bo is what Bo gets or buys, and the other way round."""
    side = _OTHER_PARTY.get((lot.act, want.act))
    return bool(side and lot.labels.slot(side) & want.labels.slot("who"))


def _is_contrary(lots: list[Lot], want: Lot) -> int:
    """The strain of taking gains or holdings for a loss, losses for a gain, or two views of a stock for a deed."""
    if any(lot.has("whole") for lot in lots) and not want.is_state:
        return 1
    opposite = GAINS | {"have"} if want.act in LOSSES else LOSSES if want.act in GAINS else frozenset()
    told = [lot for lot in lots if not lot.has("derived")]
    views = [lot for lot in told if lot.is_state]
    return 2 * (
        any(lot.act in opposite for lot in told) or (len(views) > 1 and _is_seen_again(views[0], views[-1], want))
    )


def _is_seen_again(first: Lot, last: Lot, want: Lot) -> bool:
    if last.has("now", "left", "future", "end", "start") or first.has("start") or want.act in ("rise", "fall"):
        return True
    is_later = first.sentence != last.sentence or (not want.is_dated and clash(last, first, ("when", "hour")))
    return is_later and not clash(last, first, ("who", "sort", "place", "for"))


def _takes_any_deed(lots: list[Lot], want: Lot) -> bool:
    return want.has("total") and not _is_contrary(lots, want) and not any(lot.is_state for lot in lots)


def _are_outcomes(lots: list[Lot], want: Lot) -> bool:
    """Games won and games lost are all games played."""
    verbs = {lot.verb for lot in lots}
    return len(verbs) > 1 and verbs <= listed("outcomes") and want.verb in listed("attempts")


def _ranks(sheet: Sheet, lots: list[Lot], want: Lot) -> list[int]:
    """What is left is no part of a deed that is told, unless the question is of all that there will be."""
    ranks = [likeness(sheet, lot, want) for lot in lots]
    if max(ranks) < 3 and _are_outcomes(lots, want):
        return [3] * len(lots)
    if max(ranks) < 3 or want.is_state or want.has("total", "future"):
        return ranks
    return [-1 if lot.is_state and lot.has("left") else rank for lot, rank in zip(lots, ranks, strict=True)]


def by_deed(sheet: Sheet, lots: list[Lot], want: Lot) -> tuple[list[Lot], int]:
    """The lots of the wanted verb; failing that, of the nearest to it, at a strain."""
    if not want.verb or not lots:
        return lots, 0
    ranks = _ranks(sheet, lots, want)
    levels = sorted({rank for rank in ranks if rank >= 0}, reverse=True)
    if not levels:
        return [], 0

    is_open = _takes_any_deed(lots, want)
    widenings = [(level, 0 if level == levels[0] else 1 if level or is_open else 3) for level in levels]
    least = sheet.choose(("deed", want.id), widenings)
    ranked = list(zip(lots, ranks, strict=True))
    sheet.excuse(
        lot
        for lot, rank in ranked
        if rank < 0
        or (rank == 0 < least and lot.act and (want.act or (lot.is_state and ranks.count(3) > 1)) and not is_open)
    )
    kept = [lot for lot, rank in ranked if rank >= least]
    return kept, (1 + _is_contrary(kept, want), 1, 0, 0)[levels[0]]


def _of_the_class(lexicon: Lexicon, lots: list[Lot], wanted: Words, slot: str) -> list[Lot]:
    """What is spent "on fruit" is what is spent on figs and on plums, if nothing else could be fruit."""

    def has_a_word(lot: Lot, relation: Callable[[str, str], bool]) -> bool:
        return any(relation(word, general) for general in wanted for word in lot.labels.slot(slot))

    covered = [lot for lot in lots if has_a_word(lot, lexicon.is_a)]
    is_unsure = any(has_a_word(lot, lexicon.may_be) for lot in lots if lot not in covered)
    return covered if len(covered) > 1 and not is_unsure else []
