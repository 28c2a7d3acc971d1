"""Which of the story's counts a rate holds for."""

from __future__ import annotations

from functools import reduce
from operator import or_

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import (
    Kind,
    size,
)
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Per, is_one_list
from wordstep.solver.verifier.second_reading.matching import LOSSES, clash, narrow
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import is_progress, remainder
from wordstep.solver.verifier.second_reading.words import listed

_DAY = size(Kind("day", "time"))


def _by_own_words(sheet: Sheet, rate: Lot, counts: list[Lot]) -> list[Lot]:
    """Of several like rates, each goes with the counts that have a word that only it has."""
    rivals = [lot for lot in sheet.lots if lot.id != rate.id and lot.kind[:2] == rate.kind[:2] and lot.per]
    own = rate.names.difference(*(lot.names for lot in rivals))
    return [count for count in counts if rivals and own & count.names] or counts


def counted_among(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    """A rate holds for the counts that it names, for what remains of the first, or for what has gone from it."""
    counts = _by_own_words(sheet, rate, counts) if not any(count.has("part", "not") for count in counts) else counts
    if len(counts) == 1 or _is_told_of_them_all(rate, per, counts):
        return counts
    way = sheet.choose(("counts", rate.id, per.kind), _ways_to_count(sheet, rate, per, counts))
    if way == "first":
        return sheet.keep(counts, counts[:1])
    if way != "named":
        left = remainder(sheet, counts) if way == "left" else counts[0].term - counts[-1].term
        if left is None:
            raise Stuck
        sources = reduce(or_, (count.sources for count in counts))
        labels = counts[0].labels.without("sort").adding("sort", [per.sorts])
        return [replace(counts[0], value=left, sources=sources, verb="", labels=labels, marks=frozenset())]
    labels = rate.labels.without("sort", "for").adding("sort", [per.sorts - {rate.kind.noun}])
    counts = narrow(sheet, counts, replace(rate, id=-rate.id, labels=labels))[0]
    return counts if len(counts) == 1 else sheet.choose(("group", rate.id, per.kind), _groupings(rate, counts))


def _ways_to_count(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[tuple[str, int]]:
    asked, words, later = sheet.story.asked, sheet.story.question_words, counts[1:]
    if later[-1].is_state and later[-1].has("left", "now") and not (asked and asked.lot.has("left", "now")):
        return [("gone", 0), ("named", 1)]
    if not listed("rest").isdisjoint(words - {"other"}) and not later[-1].has("rest"):
        return [("left", 0), ("named", 1)]
    if asked and (way := _way_under_a_total(asked.lot, counts)):
        return [(way, 0)]
    if all(is_progress(count, counts[0]) for count in later):
        return [("first" if listed("finishing").isdisjoint(words) else "left", 0)]
    is_named = any(not count.has("not", "free") and _names(rate, per, count) for count in counts)
    return [("left", 0), ("named", 1)] if any(map(_dwindles, later)) and not is_named else [("named", 0), ("left", 2)]


def _dwindles(count: Lot) -> bool:
    return count.has("part", "not", "unreal", "free") or count.act in ("consume", "leave", "remove")


def _way_under_a_total(want: Lot, counts: list[Lot]) -> str:
    """After "sold 90 in all, 40 at the fair", the question is of all, of the fair, or of elsewhere."""
    whole, *parts = counts
    if not whole.has("total") or any(lot.verb != whole.verb or lot.has("total", "more", "part") for lot in parts):
        return ""
    said = want.labels.only("place", "when", "hour").words
    return "first" if not said else "named" if said <= parts[0].labels.words else "left"


def _names(rate: Lot, per: Per, count: Lot) -> bool:
    is_same_deed = count.verb == rate.verb and not rate.is_state
    is_named_part = count.has("part") and per.kind.noun in count.labels.slot("sort")
    return (
        is_same_deed or is_named_part or bool(per.sorts & count.labels.words) or count.verb in rate.labels.slot("doing")
    )


def _groupings(rate: Lot, counts: list[Lot]) -> list[tuple[list[Lot], int]]:
    """A rate may hold for each of several counts, for those of its own verb, or for one."""
    alike = [count for count in counts if count.verb == rate.verb and not rate.is_state and not count.has("not")]
    has_parts = any(count.has("part", "whole") or (count.has("total") and count is counts[-1]) for count in counts)
    options = [(counts, int(bool(alike)) + 2 * has_parts), *(([count], 2) for count in counts[:4])]
    parts = [count for count in counts if count.has("part")] or (counts[:-1] if counts[-1].has("total") else [])
    return [*options, (alike or parts, 0)] if alike or parts else options


def _eligible(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    """Not those of another sort, nor those that are spoken for. Parts stay, since the rate may hold for the rest."""
    if rate.has("single") and per.sorts & listed("ordinals"):
        return [count for count in counts if per.sorts <= count.names]
    barred, sorted_as = _spoken_for(sheet, rate, per) - {per.count}, Labels().adding("sort", [per.sorts])
    free = [count for count in counts if count.id not in barred]
    if any(count.has("part") for count in counts) or (
        counts and not free and _is_a_second_rate(sheet, rate, per, counts)
    ):
        return counts
    return [count for count in free if count.id == per.count or not count.labels.clashes("sort", sorted_as)]


def _is_a_second_rate(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> bool:
    """ "4 tires at $85 each, and $12 a tire to fit them"."""
    is_of_any = not (per.soft or per.count or per.kind.dimension or per.sorts)
    are_sorted = any(count.kind.stuff or "sort" in count.labels.facets for count in counts)
    return is_of_any and sheet.prefer(("second rate", rate.id), not are_sorted, 1)


def _spoken_for(sheet: Sheet, rate: Lot, per: Per) -> set[int | None]:
    """The counts with such a rate of their own, and minutes where days are counted."""
    rivals = (other for other in sheet.lots if other.id != rate.id and other.kind[:2] == rate.kind[:2])
    barred = {each.count for other in rivals for each in other.per}
    if per.kind.dimension == "time" and size(per.kind) >= _DAY:
        barred |= {lot.id for lot in sheet.lots if lot.kind.dimension == "time" and 0 < size(lot.kind) < _DAY}
    elif per.kind.dimension == "time" and any(
        0 < size(lot.kind) < _DAY for lot in sheet.lots if lot.kind.dimension == "time"
    ):
        barred |= {lot.id for lot in sheet.lots if lot.kind.dimension == "time" and size(lot.kind) >= _DAY}
    return barred


def _own_or_asked(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    """A count in the rate's own clause comes first, and then one that the question gives."""
    own = next((count for count in counts if count.id == per.count), None)
    asked_about = [count for count in counts if count.has("question")]
    if 0 < len(asked_about) < len(counts) and sheet.prefer(("asked count", per.kind), own is None, 1):
        return asked_about
    return _with_its_changes(sheet, rate, own, [count for count in counts if count is not own]) if own else counts


def _with_its_changes(sheet: Sheet, rate: Lot, own: Lot, others: list[Lot]) -> list[Lot]:
    """A rate's own count, with later losses of those things if a stock is asked, or with more of them."""
    asked = sheet.story.asked
    later = [count for count in others if count.order > own.order]
    is_a_stock = asked and asked.lot.is_state and not asked.lot.has("start")
    if is_a_stock and later == others and all(count.act in LOSSES for count in later):
        return [own, *later]
    if own.has("gap") and rate.verb != own.verb:  # "9 in the morning and 6 at noon, charging $7 a car"
        return [*(count for count in others if (count.sentence, count.verb) == (own.sentence, own.verb)), own]
    more = [count for count in later if count.has("more")]
    return [own, *more] if more and sheet.allow(("more counts", rate.id), 1) else [own]


def candidate_counts(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    counts = [
        count for count in _eligible(sheet, rate, per, counts) if not (per.soft and _is_a_recap(sheet, count, rate))
    ]
    if units := [count for count in counts if count.has("unit") and (count.kind.noun == per.kind.noun or not per.soft)]:
        return sheet.keep(counts, units)
    if per.is_period and listed("pauses").isdisjoint(rate.cues):
        counts = sheet.keep(counts, [count for count in counts if not _is_a_pause(count)] or counts)
    counts = _firmest(_taking_the_rest(sheet, rate, counts) if rate.has("asked") else counts)
    return _own_or_asked(sheet, rate, per, counts) if len(counts) > 1 else counts


def _taking_the_rest(sheet: Sheet, rate: Lot, counts: list[Lot]) -> list[Lot]:
    """After "9 in one jar and the rest in 3 jars", "each jar" is one of the 3."""
    rests = {lot.clause for lot in sheet.lots if lot.has("rest") and lot.kind[:2] == rate.kind[:2]}
    return [count for count in counts if count.clause in rests] or counts


def _is_a_pause(lot: Lot) -> bool:
    return not listed("pauses").isdisjoint((*lot.heads, lot.verb))


def _firmest(counts: list[Lot]) -> list[Lot]:
    counts = [count.unmarked("implied") if _is_one_gone(count, counts[0]) else count for count in counts]
    for weak in ("vague", "generic", "implied"):
        counts = [count for count in counts if not count.has(weak) or count.has("question", "asked")] or counts
    return [count for count in counts if not (count.has("typical") and count.verb == "be")] or counts


def _is_one_gone(count: Lot, first: Lot) -> bool:
    """After "has 3 boxes", "gives a box away" is one box fewer."""
    is_lost = count.act in ("give", "consume") and count.has("as object") and not count.has("joined by to")
    return is_lost and count.clause > first.clause and not first.has("implied")


def _is_a_recap(sheet: Sheet, count: Lot, rate: Lot) -> bool:
    """ "The two drums" are those whose prices were told one by one."""
    told = sum(lot.kind[:2] == rate.kind[:2] for lot in sheet.lots if not lot.has("implied"))
    return count.marks >= {"question", "definite"} and count.term.value == told > 1


def _is_told_of_them_all(rate: Lot, per: Per, counts: list[Lot]) -> bool:
    """The rate follows a row of like deeds in their own sentence."""
    is_a_row = all(count.sentence == rate.sentence and count.verb == counts[0].verb != rate.verb for count in counts)
    return is_a_row and per.count == counts[-1].id and not any(count.has("part", "whole") for count in counts)


def is_another_rates(sheet: Sheet, rate: Lot, count: Lot) -> bool:
    """After "14 pages an hour in French and 30 in English", 3 hours of French are no hours of English."""
    asked = sheet.story.asked
    if not count.kind.dimension or count.has("unit", "implied") or not asked or asked.lot.relation:
        return False
    said, own = count.labels.words, rate.labels.words
    rivals = (lot for lot in sheet.lots if lot.per and is_one_list(rate, lot) | is_one_list(lot, rate))
    named = (lot for lot in rivals if said & (lot.labels.words - own) and not said & (own - lot.labels.words))
    return any(clash(lot, rate, ("sort", "place", "for")) and lot.sentence == rate.sentence for lot in named)
