"""The mean, median, mode, range, greatest and least of a list, and what a told mean or range leaves missing."""

from __future__ import annotations

from collections import Counter

from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import UNNAMED, Kind
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.script import Figure, Script, outside, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, accounting_for, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    declines,
    in_unit,
    joined,
    rated,
    reply,
    set_aside,
    summed,
    terms_of,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.contrasts import contrasts
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles


def _statistic_of(figure: Figure) -> str:
    if figure.passage.verb == "average" and figure.key == "object":
        return "mean"
    is_set_to = figure.key in ("to", "object") and not figure.is_listed and figure.passage.verb in cue("setting")
    is_count = figure.key == "subject" and bool(figure.kind.noun) and not figure.kind.dimension
    return "" if is_count else role_in(figure.near if is_set_to else figure.called, roles("statistic"))


def _family(figure: Figure) -> str:
    return figure.kind.dimension or figure.kind.noun


def _split(figures: list[Figure]) -> tuple[list[Figure], list[Figure]]:
    """The values, and the figures that count them."""
    listed = [each for each in figures if each.is_listed]
    families = Counter(filter(None, map(_family, reversed(listed or figures))))
    family = families.most_common(1)[0][0] if families else ""
    loose = [each for each in without(figures, listed) if _family(each) in (family, "")]
    counts = [each for each in loose if _counts_values(each, listed)]
    values = sorted([*listed, *without(loose, counts)], key=lambda each: each.at)
    if len(values) == 2 and not listed and values[0].key != values[1].key:
        values = values[:1]
    return values, without(figures, values)


def _counts_values(figure: Figure, listed: list[Figure]) -> bool:
    """ "Four of them are ...", "the ages of 5 children"."""
    is_their_number = figure.value == len(listed) > 0 and not figure.kind.dimension and figure.at < listed[0].at
    return is_their_number or (figure.key == "subject" and bool(listed or figure.phrase.of))


def _kind(values: list[Figure]) -> Kind:
    return next((each.kind for each in reversed(values) if each.kind.dimension), UNNAMED)


def averages(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not script.has(roles("statistic")) or script.asks({"speed"}):
        return None
    figures = [each for each in script.numbers if each in script.figures or each.key == "object"]
    told = [each for each in figures if _statistic_of(each) in ("mean", "range") and not each.is_listed]
    asked = _asked_statistic(script, told)
    if not told:
        return _of_list(sheet, figures, asked) if asked else None
    if any(each.per and each.per.dimension for each in told) or contrasts(script):
        return None
    if declines(sheet, "told mean", 2):
        return None
    if _statistic_of(told[0]) == "range":
        return _from_range(sheet, told[0], without(figures, told))
    return _from_mean(sheet, told, without(figures, told), asked)


def _of_one_owner(sheet: Sheet, values: list[Figure]) -> list[Figure]:
    """Of several people's lists, the one whose owner the question names."""
    script = sheet.story.script
    names = {spot.word.lemma for spot in script.asking if "name" in spot.word.traits}
    own = [each for each in values if names & script.sentence_words(each.sentence)]
    others = without(values, own)
    if len(names) != 1 or len(own) < 2 or not all(_names_somebody(script, each.sentence) for each in others):
        return values
    set_aside(sheet, others)
    return own


def _names_somebody(script: Script, sentence: int) -> bool:
    return any(
        "name" in spot.word.traits and spot.key == "subject"
        for spot in script.spots
        if spot.passage.sentence == sentence
    )


def _of_list(sheet: Sheet, figures: list[Figure], asked: str) -> Answer | None:
    script = sheet.story.script
    values, counts = _split(figures)
    values = _of_one_owner(sheet, values)
    if asked in ("max", "min") and any(map(read_ordinal, script.asked)):
        raise Stuck
    if asked in ("max", "min") and not _is_a_plain_list(script, values):
        return None
    if asked == "mean" and declines(sheet, "mean", 1 if script.asks({"on average"}) else 4):
        return None
    if asked == "mean" and (contrasts(script) or rated(values)):
        return _mean_of_lots(sheet, counts)
    kind = _kind(values)
    terms = [summed(each, kind) for each in joined(values)]
    if len(terms) < 2:
        return _shared_out(sheet, figures) if asked == "mean" else None
    tallies = [each for each in counts if each.value == len(terms)]
    if asked == "mean" and len(counts) == len(terms) and not tallies:
        return reply(sheet, total(terms) / total(terms_of(counts)), kind, signed=True)
    set_aside(sheet, tallies)
    return reply(sheet, _statistic(sheet, terms, asked), kind, signed=True)


def _asked_statistic(script: Script, told: list[Figure]) -> str:
    spans = [(each.outers[-1] if each.outers else each.phrase).span for each in told]
    spans += [each.passage.clause.span for each in told if each.verb == "average"]
    spots = outside(script.asking, spans)
    names = [roles("statistic")[form] for spot in spots for form in sorted(spot.forms) if form in roles("statistic")]
    if {"max", "min"} <= set(names):
        return "range" if script.asks(cue("gap")) else "sum" if script.asks({"sum"}) else ""
    kinds = list(dict.fromkeys(name for name in names if name not in ("max", "min")))
    return " ".join(kinds or names[:1])


def _is_a_plain_list(script: Script, values: list[Figure]) -> bool:
    is_parallel = len({each.passage.verb for each in values}) == 1 and not any(each.per for each in values)
    return len(values) > 2 and is_parallel and not contrasts(script) and not script.has(cue("evenly"))


def _statistic(sheet: Sheet, terms: list[Term], name: str) -> Term:
    if " " in name:
        one, other, *more = (_statistic(sheet, terms, each) for each in name.split())
        if more or not sheet.story.script.asks(cue("gap") | {"exceed"}):
            raise Stuck
        return apply("abs", one - other)
    if name == "mean":
        return total(terms) / number(len(terms))
    if name in ("range", "sum"):
        least = apply("min", *terms)
        return apply("max", *terms) + (least if name == "sum" else -least)
    if name in ("max", "min"):
        return apply(name, *terms)
    used, ranked = total(terms).used, sorted(terms, key=lambda term: value_of(sheet, term))
    if name == "median":
        middle = len(terms) // 2
        halfway = (ranked[middle - 1] + ranked[middle]) / number(2)
        return accounting_for(ranked[middle] if len(terms) % 2 else halfway, used)
    (value, count), *rivals = Counter(value_of(sheet, term) for term in terms).most_common(2)
    if rivals and rivals[0][1] == count:
        raise Stuck
    return number(value, used)


def _shared_out(sheet: Sheet, figures: list[Figure]) -> Answer | None:
    """ "96 points in 8 games"."""
    if len(figures) != 2 or (sheet.story.script.asks({"per", "each", "a"}) and not declines(sheet, "rate", 1)):
        return None
    count, whole = sorted(figures, key=lambda each: (each.key == "object", bool(each.kind.dimension), abs(each.value)))
    return reply(sheet, whole.term / count.term, whole.kind, signed=True)


def _mean_of_lots(sheet: Sheet, counts: list[Figure]) -> Answer | None:
    """Values that rates or comparisons give."""
    asked = sheet.story.asked
    if asked is None or (asked.lot.is_rate and not declines(sheet, "rate", 1)):
        return None
    relate(sheet)
    told = [lot for lot in sheet.lots if not lot.has("implied", "vague")]
    kind = next((lot.kind for lot in told if lot.is_rate or lot.relation), UNNAMED)
    lots = [lot for lot in lots_of(sheet, kind) if not lot.has("implied", "vague")]
    if any(lot.has("derived") for lot in lots) and counts:
        return reply(sheet, total(lot.term for lot in lots) / total(each.term for each in counts), kind)
    if len(lots) < 2:
        raise Stuck
    set_aside(sheet, (each for each in counts if each.value == len(lots)))
    return reply(sheet, total(lot.term for lot in lots) / number(len(lots)), kind)


def _from_range(sheet: Sheet, spread: Figure, others: list[Figure]) -> Answer:
    ends = [each for each in others if _statistic_of(each) in ("max", "min")]
    if len(ends) != 1:
        raise Stuck
    step = in_unit(spread, ends[0].kind)
    return reply(sheet, ends[0].term + (-step if _statistic_of(ends[0]) == "max" else step), ends[0].kind, signed=True)


def _count_of(mean: Figure, others: list[Figure]) -> Figure | None:
    """ "The mean of 5 scores", "10 boys have an average"."""
    beside = [each for each in others if each.passage is mean.passage or each.sentence == mean.sentence]
    counts = [each for each in beside if each.kind.noun and each.kind != mean.kind and not each.is_listed]
    counts = [each for each in counts if each.kind.dimension in ("", "time") and each.value.denominator == 1]
    return min(counts, key=lambda each: (each.passage is not mean.passage, abs(each.at - mean.at)), default=None)


def _from_mean(sheet: Sheet, means: list[Figure], others: list[Figure], asked: str) -> Answer:
    """Each told mean is a sum in disguise."""
    script, kind = sheet.story.script, _kind(means)
    counts = [_count_of(mean, others) for mean in means]
    values, tallies = _split(without(others, counts))
    told = summed(values, kind)
    if len(means) == 1 and asked != "mean":
        return reply(sheet, _missing(sheet, means[0], counts[0], values, tallies), kind, signed=True)
    if counts[0] is None:
        raise Stuck
    sizes = [each.term if each else counts[0].term + number(1) for each in counts]
    sums = [in_unit(mean, kind) * size for mean, size in zip(means, sizes, strict=True)]
    if asked == "mean" and not script.asks({"must", "need", "should"}):
        if values and script.has(cue("removing")):
            return reply(sheet, (total(sums) - told) / (total(sizes) - number(len(values))), kind)
        return reply(sheet, (total(sums) + told) / (total(sizes) + number(len(values))), kind)
    if len(sums) != 2 or values:
        raise Stuck
    return reply(sheet, apply("abs", sums[1] - sums[0]), kind)


def _missing(sheet: Sheet, mean: Figure, count: Figure | None, values: list[Figure], tallies: list[Figure]) -> Term:
    script = sheet.story.script
    if not values or (len(values) == 1 and count is None):
        size = count or next(iter(values or tallies), None)
        if size is None or not script.asks(cue("in_all")):
            raise Stuck
        return size.term / mean.term if size.is_called(cue("in_all")) else mean.term * size.term
    if count and count.value != len(values) + 1:
        raise Stuck
    set_aside(sheet, (each for each in tallies if each.value - len(values) in (0, 1)))
    return mean.term * (count.term if count else number(len(values) + 1)) - summed(values, mean.kind)
