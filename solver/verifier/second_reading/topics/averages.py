"""The mean, median, mode, range, greatest and least of a list, and the value that a told mean leaves missing."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, accounting_for, apply, number, total
from wordstep.solver.verifier.second_reading.words import listed

_MEANS = frozenset({"average", "mean", "on average", "on an average"})


def _is_mean(lot: Lot) -> bool:
    return bool(lot.heads & _MEANS) or lot.verb == "average" or lot.has("average")


def data_of(sheet: Sheet) -> tuple[list[Lot], list[Lot]]:
    """The lots of the commonest kind, in one unit, and the lots that count them."""
    lots = [lot for lot in sheet.lots if not lot.has("implied", "vague") and not _is_mean(lot)]
    if not lots:
        return [], []
    kind = Counter(lot.kind[:2] for lot in reversed(lots)).most_common(1)[0][0]
    first = next(lot for lot in lots if lot.kind[:2] == kind)
    data = [lot for lot in lots if sheet.fits(lot.kind, first.kind) or lot.kind.noun == "" == lot.kind.dimension]
    if len(data) > 2 and data[0].term.value == len(data) - 1 and not data[0].has("guessed") and data[1].has("guessed"):
        data = data[1:]
    others = [lot for lot in lots if all(lot.id != each.id for each in data)]
    return [replace(lot, value=converted(lot.term, lot.kind, first.kind), kind=first.kind) for lot in data], others


def _value(sheet: Sheet, lot: Lot) -> Fraction:
    value = sheet.value(lot.term)
    if value is None:
        raise Stuck
    return value


def averages(sheet: Sheet) -> Answer | None:
    asked = sheet.story.asked
    if asked is None:
        return None
    want = asked.lot
    means = [
        lot for lot in sheet.lots if _is_mean(lot) and lot.term.used and not lot.is_rate and not lot.has("content")
    ]
    if means and not any(lot.is_rate for lot in sheet.lots) and not sheet.allow("plain mean", 2):
        return _from_mean(sheet, want, means)
    named = want.heads & (_MEANS | {"median", "mode", "range"} | listed("extremes"))
    is_mean = bool(named & _MEANS) or want.has("average")
    if not (named or is_mean or "often" in sheet.story.question_words) or "speed" in want.heads:
        return None
    relate(sheet)
    data, others = data_of(sheet)
    if len(data) < 2 or (not is_mean and want.heads & listed("counting")):
        return None if (len(data) < 2 and not others) or not is_mean else _shared_out(sheet, data, others)
    sheet.excuse(lot for lot in others if lot.term.value == len(data))
    data = narrow(sheet, data, replace(want, labels=want.labels.without("sort", "when", "for")), ("who",))[0]
    term = _mean(sheet, data, others) if is_mean else _statistic(sheet, data, named)
    return Answer(term, data[0].kind.noun if data[0].kind.dimension else "", signed=True)


def _shared_out(sheet: Sheet, data: list[Lot], others: list[Lot]) -> Answer | None:
    asked = sheet.story.asked
    if asked is None or asked.lot.is_rate or len(data) + len(others) != 2:
        return None
    whole, count = sorted([*data, *others], key=lambda lot: (not sheet.fits(lot.kind, asked.lot.kind), -lot.term.value))
    return measure(whole.term / count.term, whole.kind)


def _mean(sheet: Sheet, data: list[Lot], others: list[Lot]) -> Term:
    whole = total(lot.term for lot in lots_of(sheet, data[0].kind)) if any(lot.is_rate for lot in data) else None
    counts = [lot for lot in others if lot.term.value > 0]
    if counts and sheet.prefer("counted mean", whole is not None or len(counts) == len(data), 1):
        return (whole or total(lot.term for lot in data)) / total(lot.term for lot in counts)
    return total(lot.term for lot in data) / number(len(data))


def _statistic(sheet: Sheet, data: list[Lot], named: frozenset[str]) -> Term:
    sheet.excuse(data)
    terms = [lot.term for lot in sorted(data, key=lambda lot: _value(sheet, lot))]
    used = total(terms).used
    if "median" in named:
        middle = len(terms) // 2
        return accounting_for(
            terms[middle] if len(terms) % 2 else (terms[middle - 1] + terms[middle]) / number(2), used
        )
    if "range" in named or "difference" in sheet.story.question_words:
        return apply("max", *terms) - apply("min", *terms)
    if named - {"mode"}:
        return apply("max" if named & listed("greatest") else "min", *terms)
    (value, count), *rivals = Counter(_value(sheet, lot) for lot in data).most_common(2)
    if rivals and rivals[0][1] == count:
        raise Stuck
    return number(value, used)


def _from_mean(sheet: Sheet, want: Lot, means: list[Lot]) -> Answer | None:
    data, others = data_of(sheet)
    kind = means[0].kind
    if _is_mean(want):
        counts = [lot for lot in (*data, *others) if any(lot.clause == mean.clause for mean in means)]
        if len(counts) != len(means) or len(means) < 2:
            return None
        weighted = total(mean.term * count.term for mean, count in zip(means, counts, strict=True))
        return measure(weighted / total(count.term for count in counts), kind)
    if len(means) == 1 and len(data) == 1 and not others:
        return measure(means[0].term * data[0].term, kind)
    if len(means) != 1 or len(data) < 2:
        return None
    sheet.excuse(lot for lot in others if lot.term.value - len(data) in (0, 1))
    return measure(means[0].term * number(len(data) + 1) - total(lot.term for lot in data), data[0].kind)
