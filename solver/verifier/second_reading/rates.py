"""All the lots of one kind: those that the text gives, and those that its rates make of other lots."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from wordstep.lexicon.units import constant, unit_of
from wordstep.solver.verifier.second_reading.choices import MAX_STRAIN
from wordstep.solver.verifier.second_reading.counts import candidate_counts, counted_among, is_another_rates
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
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import number
from wordstep.solver.verifier.second_reading.words import listed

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
    made = []
    for other in dict.fromkeys(lot.kind for lot in sheet.lots if not lot.kind.dimension and lot.kind != kind):
        each = _known_rate(other, kind, is_one_thing=bool(chain) and not sheet.told(other))
        if each is not None and 0 not in chain:
            counts = [lot for lot in lots_of(sheet, other, CERTAINLY, (*chain, 0)) if lot.kind == other]
            made += [
                replace(lot, kind=kind, value=lot.term * number(each), labels=_naming(lot)).marked("derived")
                for lot in counts
                if not consumed >> lot.id & 1
            ]
    return made


def _known_rate(thing: Kind, kind: Kind, is_one_thing: bool) -> Fraction | None:
    """Coins are money, dogs have legs, and a pair is two; but "a pair of shoes" has the one price of "the shoes"."""
    unit = unit_of(thing.noun)
    if unit and unit.coin and kind.dimension == "money":
        return factor(thing, kind if kind.noun else Kind("dollar"))
    if thing.noun in ("pair", "dozen", "couple") and thing.stuff == kind.noun and not is_one_thing:
        return constant(thing.noun)
    return None if kind.dimension or unit else constant(f"{thing.noun}/{kind.noun}")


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
    is_standing = is_standing or (rate.verb in ("sell", "charge") and count.act == "buy")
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
    counts = candidate_counts(sheet, rate, per, lots_of(sheet, per.kind, CERTAINLY, chain))
    if counts and all(is_another_rates(sheet, rate, count) for count in counts):
        sheet.excuse([rate])
        return None
    is_weak = all(count.has("implied") and not count.has("question", "unit") for count in counts)
    if not counts or (is_weak and sheet.allow(("not just one", per.kind), 0 if per.is_one else 1)):
        return _uncounted(sheet, rate, per, chain)
    return counted_among(sheet, rate, per, counts)


def _other_names(sheet: Sheet, rate: Lot, per: Per, chain: tuple[int, ...]) -> Iterator[tuple[Kind, int]]:
    """The counted kinds that may be the denominator under another name."""
    if _covers_everybody(sheet, per, chain):
        yield Kind("person"), 0
        return
    denominators = [each.kind for lot in sheet.lots for each in lot.per if not each.soft]
    for kind in dict.fromkeys(lot.kind for lot in sheet.lots if not lot.has("implied") and lot.id not in chain):
        if not sheet.fits(kind, per.kind, ANYHOW) or kind.dimension or sheet.fits(kind, rate.kind):
            continue
        if _is_its_content(sheet, rate, per, kind):
            continue
        if _is_named_by(rate, per, kind) or _is_done_to(sheet, kind, per):
            yield kind, 0
        elif sheet.fits(kind, per.kind, POSSIBLY) or kind.stuff == per.kind.noun:
            yield kind, int(per.soft)
        elif not per.soft or per.is_one:
            yield kind, 3 if kind in denominators else 1


def _is_its_content(sheet: Sheet, rate: Lot, per: Per, kind: Kind) -> bool:
    """The price of "a box of 6 buns" is not that of a bun."""
    contents = (lot for lot in sheet.lots if lot.clause == rate.clause and lot.kind == kind and lot.has("content"))
    return any(each.kind == per.kind for lot in contents for each in lot.per)


def _covers_everybody(sheet: Sheet, per: Per, chain: tuple[int, ...]) -> bool:
    """ "Every guest", in a story of adults and children."""
    people = {lot.kind for lot in sheet.told(Kind("person")) if lot.id not in chain}
    return len(people) > 1 and sheet.fits(per.kind, Kind("person")) and not per.soft


def _is_named_by(rate: Lot, per: Per, kind: Kind) -> bool:
    """The rate's own words name the kind: as the sort of its denominator, or as what it is for."""
    return kind.noun in per.sorts or (per.soft and kind.noun in rate.labels.slot("for"))


def _is_done_to(sheet: Sheet, kind: Kind, per: Per) -> bool:
    """ "She rode the wheel twice" counts rides on the wheel."""
    return kind == OCCASION and any(lot.kind == kind and per.kind.noun in (*lot.names, lot.verb) for lot in sheet.lots)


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
    people = _people_named(sheet, rate)
    if people > 1 and not per.soft and "person" in sheet.lexicon.noun_classes(per.kind.noun):
        options.append(("names", 0))
    way = sheet.choose(("uncounted", per.kind, per.sorts, per.soft), options)
    if isinstance(way, Kind):
        per = replace(per, kind=way, sorts=per.sorts | {per.kind.noun} if way == OCCASION else per.sorts)
        counts = candidate_counts(sheet, rate, per, lots_of(sheet, way, CERTAINLY, chain))
        return counted_among(sheet, rate, per, counts) if counts else None
    if way == "names":
        return [Lot(0, rate.at, rate.clause, per.kind, number(people))]
    if way == "unknown":
        key = per.kind[:2], per.sorts
        if key not in sheet.unit_counts:
            sheet.unit_counts[key] = Lot(0, rate.at, rate.clause, per.kind, sheet.equations.unknown())
        return [sheet.unit_counts[key]]
    return [] if way == "one" else None


def _people_named(sheet: Sheet, rate: Lot) -> int:
    cast = sheet.story.notes.cast
    names = [name for name in cast.names if rate.act not in ("give", "pay") or name != rate.labels.slot("who")]
    return len(names) if len(names) > 1 else cast.party
