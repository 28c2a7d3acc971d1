"""All the lots of one kind: those that the text gives, and those that its rates make of other lots."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.lexicon.units import constant, unit_of
from wordstep.solver.verifier.second_reading.kinds import ANYHOW, CERTAINLY, POSSIBLY, Kind, factor, size
from wordstep.solver.verifier.second_reading.labels import Labels, labels_of
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.matching import narrow
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import remainder
from wordstep.solver.verifier.second_reading.terms import number, scaled

_DAY = size(Kind("day", "time"))
_MAX_CHAIN = 5


def lots_of(sheet: Sheet, kind: Kind, looseness: int = CERTAINLY, chain: tuple[int, ...] = ()) -> list[Lot]:
    """In the order of events, in the unit of `kind`. No lot of the text enters by two routes."""
    sheet.spend(len(sheet.lots))
    found: list[Lot] = []
    consumed = 0
    fitting = [lot for lot in sheet.lots if lot.id not in chain and sheet.fits(lot.kind, kind, looseness)]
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
    return replace(lot, value=scaled(lot.term, factor(lot.kind, kind) or number(1).value), kind=kind)


def _by_common_knowledge(sheet: Sheet, kind: Kind, chain: tuple[int, ...], consumed: int) -> list[Lot]:
    """Coins are money, dogs have legs, and a pair is two."""
    made = []
    for other in dict.fromkeys(lot.kind for lot in sheet.lots if not lot.kind.dimension and lot.kind != kind):
        unit = unit_of(other.noun)
        if unit and unit.coin and kind.dimension == "money":
            each = factor(other, kind if kind.noun else Kind("dollar"))
        elif other.noun in ("pair", "dozen", "couple") and other.stuff == kind.noun:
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
        counts = counts_for(sheet, rate, per, chain)
        if counts:
            lots = [_product(lot, per, count) for lot in lots for count in counts]
            sheet.spend(len(lots))
        elif counts is None:
            return []
    return lots


def _product(rate: Lot, per: Per, count: Lot) -> Lot:
    told = count.labels if count.kind.dimension else _naming(count)
    is_standing = rate.act in ("have", "cost") or rate.has("size", "content") or not rate.verb
    leader, other = (count, rate) if is_standing and count.verb and not count.has("question") else (rate, count)
    if rate.act == "cost" and count.act not in ("sell", "buy", "get", "pay"):
        leader, other = rate, count
    facets = rate.labels.facets | told.facets if leader is count else told.facets | rate.labels.facets
    labels = labels_of(facets)
    labels = Labels(labels.facets, labels.words | told.words | rate.labels.words)
    act = leader.act
    if rate.kind.dimension == "money" and leader is count:
        act = {"sell": "get", "buy": "pay", "get": "pay" if rate.act == "cost" else "get"}.get(act, act)
    marks = (leader.marks - {"implied", "total", "asked"}) | {"derived"} | (other.marks & {"not", "unreal"})
    marks |= count.marks & {"total", "question"}
    value = rate.term * count.term / per.size
    sources = rate.sources | count.sources
    return Lot(rate.id, leader.at, rate.clause, rate.kind, value, (), labels, leader.verb, act, marks, sources=sources)


def counts_for(sheet: Sheet, rate: Lot, per: Per, chain: tuple[int, ...]) -> list[Lot] | None:
    """How many there are of a rate's denominator. Empty when the rate stands for one, None when it is idle."""
    counts = _candidates(sheet, rate, per, lots_of(sheet, per.kind, CERTAINLY, chain))
    if not counts:
        return _uncounted(sheet, rate, per, chain)
    if len(counts) == 1:
        return counts
    want = replace(rate, id=-rate.id, labels=rate.labels.without("sort").adding("sort", [per.sorts]))
    counts = narrow(sheet, counts, want)[0]
    alike = [count for count in counts if count.verb == rate.verb and not rate.is_state]
    if len(counts) == 1:
        return counts
    options = [(counts, 1 if alike or _is_dwindling(counts) else 0)]
    options += [(alike, 0)] if alike else []
    options += [([count], 2) for count in counts[:4]]
    left = remainder(sheet, counts)
    if left:
        lumped = replace(counts[0], value=left, sources=sum({count.sources for count in counts}), verb="")
        options.append(([lumped], 0 if _is_dwindling(counts) and not alike else 2))
    return sheet.choose(("counts", rate.id, per.kind), options)


def _is_dwindling(counts: list[Lot]) -> bool:
    return any(count.has("part", "not", "unreal") or count.act in ("consume", "leave") for count in counts[1:])


def _candidates(sheet: Sheet, rate: Lot, per: Per, counts: list[Lot]) -> list[Lot]:
    if per.kind.dimension == "time" and size(per.kind) >= _DAY:
        short = sum(1 << lot.id for lot in sheet.lots if lot.kind.dimension == "time" and 0 < size(lot.kind) < _DAY)
        counts = [count for count in counts if not short >> count.id & 1]
    claimed = {
        other_per.count
        for other in sheet.lots
        if other.id != rate.id and other.kind[:2] == rate.kind[:2]
        for other_per in other.per
    } - {None, per.count}
    sorted_as = Labels().adding("sort", [per.sorts])
    counts = [count for count in counts if count.id == per.count or not count.labels.clashes("sort", sorted_as)]
    counts = [count for count in counts if not count.has("vague") or count.has("asked")] or counts
    asked_about = [count for count in counts if count.has("question") and count.id not in claimed]
    own = [count for count in counts if count.id == per.count]
    told = [count for count in counts if not count.has("implied") and count.id not in claimed]
    if asked_about and len(asked_about) < len(counts):
        is_bound = bool(own) and not own[0].has("implied")
        if sheet.choose(("asked count", per.kind), ((True, int(is_bound)), (False, 1 - is_bound))):
            return asked_about
    if own and not (own[0].has("implied") and told):
        more = [count for count in told if count.id != per.count and count.at > own[0].at]
        return own + more if more and sheet.allow(("more counts", rate.id), 1) else own
    return told or [count for count in counts if count.id not in claimed] or ([] if per.soft else counts)


def _uncounted(sheet: Sheet, rate: Lot, per: Per, chain: tuple[int, ...]) -> list[Lot] | None:
    options: list[tuple[object, int]] = [("one", 0 if per.soft else 2), ("unknown", 1), ("idle", 1)]
    denominators = [each.kind for lot in sheet.lots for each in lot.per if not each.soft]
    for kind in dict.fromkeys(lot.kind for lot in sheet.lots if not lot.has("implied") and lot.id not in chain):
        if per.kind.dimension or kind.dimension or not sheet.fits(kind, per.kind, ANYHOW):
            continue
        if not sheet.fits(kind, rate.kind):
            is_near = sheet.fits(kind, per.kind, POSSIBLY) or kind.stuff == per.kind.noun or kind.noun in per.sorts
            options.append((kind, (0 if is_near else 1) + per.soft + 2 * (kind in denominators and not is_near)))
    names = sheet.story.notes.cast.names
    if len(names) > 1 and "person" in sheet.lexicon.noun_classes(per.kind.noun):
        options.append(("names", 1))
    way = sheet.choose(("uncounted", rate.id, per.kind), options)
    if isinstance(way, Kind):
        return _candidates(sheet, rate, replace(per, kind=way), lots_of(sheet, way, CERTAINLY, chain)) or None
    if way == "names":
        return [Lot(0, rate.at, rate.clause, per.kind, number(len(names)))]
    if way == "unknown":
        key = per.kind[:2], per.sorts
        if key not in sheet.unit_counts:
            sheet.unit_counts[key] = Lot(0, rate.at, rate.clause, per.kind, sheet.equations.unknown())
        return [sheet.unit_counts[key]]
    return [] if way == "one" else None
