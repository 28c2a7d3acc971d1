"""All the lots of one kind: those that the text gives, and those that its rates make of other lots."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_

from msgspec.structs import replace

from wordstep.lexicon.units import constant, unit_of
from wordstep.solver.verifier.second_reading.choices import MAX_STRAIN, Stuck
from wordstep.solver.verifier.second_reading.kinds import (
    ANYHOW,
    CERTAINLY,
    OCCASION,
    POSSIBLY,
    Kind,
    converted,
    factor,
    size,
)
from wordstep.solver.verifier.second_reading.labels import Labels, Words
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.matching import LOSSES, narrow
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import is_progress, remainder
from wordstep.solver.verifier.second_reading.terms import number
from wordstep.solver.verifier.second_reading.words import listed

_DAY = size(Kind("day", "time"))
_MAX_CHAIN = 5


def lots_of(sheet: Sheet, kind: Kind, looseness: int = CERTAINLY, chain: tuple[int, ...] = ()) -> list[Lot]:
    """In the order of events, in the unit of `kind`. No lot of the text enters by two routes."""
    sheet.spend(len(sheet.lots))
    found: list[Lot] = []
    consumed = 0
    fitting = [lot for lot in sheet.lots if lot.id not in chain and sheet.is_of(lot, kind, looseness)]
    for lot in sorted((lot for lot in fitting if lot.per), key=lambda lot: size(lot.kind)):
        if not consumed >> lot.id & 1 and len(chain) < _MAX_CHAIN and not _is_finer(lot, kind, chain):
            made = _multiplied(sheet, lot, (*chain, lot.id))
            found += made
            for each in made:
                consumed |= each.sources
    found += [lot for lot in fitting if not lot.per and not consumed >> lot.id & 1]
    found = [_in_unit(lot, kind) for lot in found] + _by_common_knowledge(sheet, kind, chain, consumed)
    return sorted(found, key=lambda lot: (lot.at, lot.id))


def _is_finer(rate: Lot, kind: Kind, chain: tuple[int, ...]) -> bool:
    """ "2 hours a day" says nothing of how many days there are."""
    periods = [size(per.kind) for per in rate.per if per.kind.dimension == "time"]
    return bool(chain) and kind.dimension == "time" and any(period <= size(kind) for period in periods)


def _in_unit(lot: Lot, kind: Kind) -> Lot:
    if not kind.dimension or lot.kind.noun == kind.noun or not kind.noun:
        return lot
    return replace(lot, value=converted(lot.term, lot.kind, kind), kind=kind)


def _by_common_knowledge(sheet: Sheet, kind: Kind, chain: tuple[int, ...], consumed: int) -> list[Lot]:
    """Coins are money, dogs have legs, and a pair is two."""
    made = []
    for other in dict.fromkeys(lot.kind for lot in sheet.lots if not lot.kind.dimension and lot.kind != kind):
        unit = unit_of(other.noun)
        if unit and unit.coin and kind.dimension == "money":
            each = factor(other, kind if kind.noun else Kind("dollar"))
        elif (
            other.noun in ("pair", "dozen", "couple")
            and other.stuff == kind.noun
            and not (chain and not sheet.told(other))
        ):
            each = constant(other.noun)
        else:
            each = None if kind.dimension or unit else constant(f"{other.noun}/{kind.noun}")
        if each is not None and 0 not in chain:
            counts = [lot for lot in lots_of(sheet, other, CERTAINLY, (*chain, 0)) if lot.kind == other]
            made += [
                replace(lot, kind=kind, value=lot.term * number(each), labels=_naming(lot)).marked("derived")
                for lot in counts
                if not consumed >> lot.id & 1
            ]
    return made


def _naming(lot: Lot) -> Labels:
    return lot.labels.adding("for", [frozenset({lot.kind.noun})])


def _multiplied(sheet: Sheet, rate: Lot, chain: tuple[int, ...]) -> list[Lot]:
    lots = [replace(rate, per=())]
    for per in rate.per:
        is_of_all = per.soft and rate.has("content", "particular") and sheet.allow(("of all", rate.id), 2)
        counts = [] if is_of_all else counts_for(sheet, rate, per, chain)
        if counts is None:
            return []
        if not counts:
            is_unmentioned = rate.act == "cost" and sheet.story.mentions[per.kind.noun] < 2
            is_unmentioned = is_unmentioned and not (rate.has("particular") or rate.relation)
            lots = [
                lot.marked("generic", "unmentioned" if is_unmentioned else "", "" if per.soft else "uncounted")
                for lot in lots
            ]
        elif not any(lot.sources & count.sources for lot in lots for count in counts):
            lots = [_product(lot, per, count) for lot in lots for count in counts]
            sheet.spend(len(lots))
    return lots


def _product(rate: Lot, per: Per, count: Lot) -> Lot:
    """The deed is the count's when the rate only says how things stand: 3 pens bought, at $2 each, are $6 paid."""
    is_standing = rate.act in ("have", "cost") or rate.has("size", "content") or not rate.verb
    is_priced_only = rate.act == "cost" and count.act not in ("sell", "buy", "get", "pay")
    count_leads = is_standing and bool(count.verb) and not count.has("question") and not is_priced_only
    leader, other = (count, rate) if count_leads else (rate, count)
    act = leader.act
    if count_leads and (rate.kind.dimension == "money" or rate.act == "cost"):
        act = {"sell": "get", "buy": "pay", "get": "pay" if rate.act == "cost" else "get"}.get(act, act)
    marks = (
        (leader.marks - {"implied", "asked", "" if count.has("implied") else "total"})
        | {"derived"}
        | (other.marks & {"not", "unreal"})
    )
    marks |= {"sought"} if count.has("asked") else set()
    marks |= (count.marks & {"total", "question", "need", "already"}) | (rate.marks & {"more"})
    value, sources = rate.term * count.term / per.size, rate.sources | count.sources
    labels = _product_labels(rate, count, count_leads)
    at = count.at if count.has("asked") else leader.at
    return Lot(rate.id, at, rate.clause, rate.kind, value, (), labels, leader.verb, act, marks, sources=sources)


def _product_labels(rate: Lot, count: Lot, count_leads: bool) -> Labels:
    told = count.labels if count.kind.dimension else _naming(count)
    if not count.labels.slot("sort") <= {rate.kind.noun, ""} and not count.kind.stuff:
        told = told.without("sort").adding("for", told.facets["sort"])  # a sort of box is no sort of pen
    if (count.has("question") or count.kind.dimension == "time") and "who" in rate.labels.facets:
        told = told.without("who")
    facets = rate.labels.facets | told.facets if count_leads else told.facets | rate.labels.facets
    return Labels(facets, told.words | rate.labels.words)


def counts_for(sheet: Sheet, rate: Lot, per: Per, chain: tuple[int, ...]) -> list[Lot] | None:
    """How many there are of a rate's denominator. Empty when the rate stands for one, None when it is idle."""
    if sheet.is_long and (own := [lot for lot in sheet.lots if lot.id == per.count and not lot.per]):
        return own
    counts = _candidates(sheet, rate, per, lots_of(sheet, per.kind, CERTAINLY, chain))
    is_weak = all(count.has("implied") and not count.has("question", "unit") for count in counts)
    if not counts or (is_weak and sheet.allow(("not just one", per.kind), 0 if per.is_one else 1)):
        return _uncounted(sheet, rate, per, chain)
    return _among(sheet, rate, per, counts)


def _by_own_words(sheet: Sheet, rate: Lot, counts: list[Lot]) -> list[Lot]:
    """Of several like rates, each goes with the counts that have a word that only it has."""
    rivals = [lot for lot in sheet.lots if lot.id != rate.id and lot.kind[:2] == rate.kind[:2] and lot.per]
    own = rate.names.difference(*(lot.names for lot in rivals))
    return [count for count in counts if rivals and own & count.names] or counts


def _among(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    """A rate holds for the counts that it names, for what remains of the first, or for what has gone from it."""
    counts = _by_own_words(sheet, rate, counts) if not any(count.has("part", "not") for count in counts) else counts
    if len(counts) == 1:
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
    asked, later = sheet.story.asked, counts[1:]
    if later[-1].is_state and later[-1].has("left", "now") and not (asked and asked.lot.has("left", "now")):
        return [("gone", 0), ("named", 1)]
    if not listed("rest").isdisjoint(sheet.story.question_words - {"other"}) and not later[-1].has("rest"):
        return [("left", 0), ("named", 1)]
    if (
        asked
        and counts[0].has("total")
        and all(count.verb == counts[0].verb and not count.has("total", "more", "part") for count in later)
    ):
        said = asked.lot.labels.only("place", "when", "hour").words
        return [("first" if not said else "named" if said <= later[0].labels.words else "left", 0)]
    if all(is_progress(count, counts[0]) for count in later):
        is_to_finish = not listed("finishing").isdisjoint(sheet.story.question_words)
        return [("left" if is_to_finish else "first", 0), ("named", 2)]
    is_named = any(not count.has("not", "free") and _names(rate, per, count) for count in counts)
    is_dwindling = any(
        count.has("part", "not", "unreal", "free") or count.act in ("consume", "leave", "remove") for count in later
    )
    return [("left", 0), ("named", 1)] if is_dwindling and not is_named else [("named", 0), ("left", 2)]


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
    if any(count.has("part") for count in counts) or (rate.has("more") and all(each.id in barred for each in counts)):
        return counts
    if (
        counts
        and not per.soft
        and per.count is None
        and all(each.id in barred for each in counts)
        and not per.kind.dimension
        and not per.sorts
    ):
        barred = (
            set()
            if sheet.prefer(
                ("second rate", rate.id), not any(each.kind.stuff or "sort" in each.labels.facets for each in counts), 1
            )
            else barred
        )
    free = (count for count in counts if count.id not in barred)
    return [count for count in free if count.id == per.count or not count.labels.clashes("sort", sorted_as)]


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
    own = [count for count in counts if count.id == per.count]
    asked_about = [count for count in counts if count.has("question")]
    if 0 < len(asked_about) < len(counts) and sheet.prefer(("asked count", per.kind), not own, 1):
        return asked_about
    asked = sheet.story.asked
    are_lost = (
        all(count.act in LOSSES and count.order > own[0].order for count in counts if count not in own)
        if own
        else False
    )
    if not own or (are_lost and asked and asked.lot.is_state and not asked.lot.has("start")):
        return counts
    if rate.has("past", "present") and own[0].has("gap") and rate.verb != own[0].verb:
        return [
            count for count in counts if count.sentence == own[0].sentence and count.verb == own[0].verb
        ]  # "6 in May and 4 in June, at $2 each"
    more = [count for count in counts if count.has("more") and count.order > own[0].order and count.id != per.count]
    return own + more if more and sheet.allow(("more counts", rate.id), 1) else own


def _other_names(sheet: Sheet, rate: Lot, per: Per, chain: tuple[int, ...]) -> Iterator[tuple[Kind, int]]:
    """The counted kinds that may be the denominator under another name."""
    denominators = [each.kind for lot in sheet.lots for each in lot.per if not each.soft]
    for kind in dict.fromkeys(lot.kind for lot in sheet.lots if not lot.has("implied") and lot.id not in chain):
        if not sheet.fits(kind, per.kind, ANYHOW) or kind.dimension or sheet.fits(kind, rate.kind):
            continue
        if (
            kind.noun in per.sorts
            or (per.soft and kind.noun in rate.labels.slot("for"))
            or _is_done_to(sheet, kind, per)
        ):
            yield kind, 0
        elif sheet.fits(kind, per.kind, POSSIBLY) or kind.stuff == per.kind.noun:
            yield kind, int(per.soft)
        elif not per.soft or per.is_one:
            yield kind, 3 if kind in denominators else 1


def _is_done_to(sheet: Sheet, kind: Kind, per: Per) -> bool:
    """ "She rode the wheel twice" counts rides on the wheel."""
    return kind == OCCASION and any(lot.kind == kind and per.kind.noun in (*lot.names, lot.verb) for lot in sheet.lots)


def _candidates(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    counts = [
        count for count in _eligible(sheet, rate, per, counts) if not (per.soft and _is_a_recap(sheet, count, rate))
    ]
    if units := [count for count in counts if count.has("unit") and (count.kind.noun == per.kind.noun or not per.soft)]:
        return sheet.keep(counts, units)
    if per.is_period and listed("pauses").isdisjoint(rate.cues):
        counts = sheet.keep(counts, [count for count in counts if not _is_a_pause(count)] or counts)
    rests = {
        lot.clause for lot in sheet.lots if lot.has("rest") and lot.kind[:2] == rate.kind[:2] and rate.has("asked")
    }
    counts = _firmest([count for count in counts if count.clause in rests] or counts)
    return _own_or_asked(sheet, rate, per, counts) if len(counts) > 1 else counts


def _is_a_pause(lot: Lot) -> bool:
    return not listed("pauses").isdisjoint((*lot.heads, lot.verb))


def _firmest(counts: list[Lot]) -> list[Lot]:
    for weak in ("vague", "generic", "implied"):
        counts = [count for count in counts if not count.has(weak) or count.has("question", "asked")] or counts
    return [count for count in counts if not (count.has("typical") and count.verb == "be")] or counts


def _strain_of_one(sheet: Sheet, per: Per) -> int:
    """A story that is all about one period need not count it."""
    asked = sheet.story.asked
    kinds = [*(lot.kind for lot in sheet.lots if not lot.per), *([asked.lot.kind] if asked else [])]
    periods = {each.kind for lot in sheet.lots for each in lot.per if each.kind.dimension == "time"}
    is_frame = periods == {per.kind} and not any(
        kind.dimension == "time" and size(kind) >= size(per.kind) for kind in kinds
    )
    if asked and per.is_period and not asked.lot.per and _is_longer(asked.lot.labels.slot("when"), per):
        return MAX_STRAIN + 1
    return 0 if per.soft or (is_frame and asked and asked.lot.kind.noun) else 1 if is_frame else 2


def _is_passed_over(sheet: Sheet, rate: Lot, per: Per) -> bool:
    """Of two like rates, the question counts the things of the other: "How many campers fit in 5 rafts?"."""
    asked = sheet.story.asked
    if not asked or asked.lot.kind != rate.kind or per.kind.dimension:
        return False
    given = {lot.kind for lot in sheet.lots if lot.has("question") and not lot.has("implied")} - {per.kind}
    return any(
        each.kind in given for lot in sheet.lots if lot.kind == rate.kind and lot.verb == rate.verb for each in lot.per
    )


def _is_longer(when: Words, per: Per) -> bool:
    """Whether the question is about a longer time than the rate's: "in April", "this year"."""
    periods = (Kind("month" if word in listed("months") else word, "time") for word in when)
    return any(size(period) > size(per.kind) for period in periods)


def _uncounted(sheet: Sheet, rate: Lot, per: Per, chain: tuple[int, ...]) -> list[Lot] | None:
    options: list[tuple[Kind | str, int]] = [
        ("one", _strain_of_one(sheet, per)),
        *_other_names(sheet, rate, per, chain),
    ]
    if not rate.has("paired") or per.kind.dimension:
        options.append(("unknown", 1 + (per.soft and not per.is_one)))
    options.append(("idle", 1 + per.soft + (per.soft and rate.act != "cost")))
    names = [
        name
        for name in sheet.story.notes.cast.names
        if rate.act not in ("give", "pay") or name != rate.labels.slot("who")
    ]
    people = len(names) if len(names) > 1 else sheet.story.notes.cast.party
    if people > 1 and not per.soft and "person" in sheet.lexicon.noun_classes(per.kind.noun):
        options.append(("names", 0))
    if _is_passed_over(sheet, rate, per) and not sheet.allow(("not passed over", rate.id), 1):
        sheet.excuse([rate])
        return None
    way = sheet.choose(("uncounted", per.kind, per.sorts, per.soft), options)
    if isinstance(way, Kind):
        per = replace(per, kind=way, sorts=per.sorts | {per.kind.noun} if way == OCCASION else per.sorts)
        counts = _candidates(sheet, rate, per, lots_of(sheet, way, CERTAINLY, chain))
        return _among(sheet, rate, per, counts) if counts else None
    if way == "names":
        return [Lot(0, rate.at, rate.clause, per.kind, number(people))]
    if way == "unknown":
        key = per.kind[:2], per.sorts
        if key not in sheet.unit_counts:
            sheet.unit_counts[key] = Lot(0, rate.at, rate.clause, per.kind, sheet.equations.unknown())
        return [sheet.unit_counts[key]]
    return [] if way == "one" else None


def _is_a_recap(sheet: Sheet, count: Lot, rate: Lot) -> bool:
    """ "The two drums" are those whose prices were told one by one."""
    told = sum(lot.kind[:2] == rate.kind[:2] for lot in sheet.lots if not lot.has("implied"))
    return count.marks >= {"question", "definite"} and count.term.value == told > 1
