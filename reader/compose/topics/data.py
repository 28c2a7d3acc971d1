"""What is asked of a list of values: its mean, median, mode, range and extremes, or the value that it lacks."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.signs import shows
from wordstep.lexicon.units import conversion
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import has, is_asked, modifiers, norm, noun, number, sense
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, equate, numbers_told, with_asides, within, words_of, worked

_OVER_THE_LIST: dict[str, Operation] = {"median": "median", "mode": "mode", "greatest": "largest", "least": "smallest"}
_EXTREMES = ("greatest", "least")
_STATISTICS = ("mean", "median", "mode", "range", *_EXTREMES)
_SAID = {"greatest": "largest value", "least": "smallest value"}
_RANGE = "The range is the largest value less the smallest."


def _statistic(words: frozenset[str]) -> str:
    if "most" in words and shows(words, "often"):
        return "mode"
    return next((name for name in _STATISTICS if shows(words, name)), "")


def _names(phrase: Phrase | None) -> str:
    return _statistic(frozenset({noun(phrase), *modifiers(phrase)})) if phrase else ""


def stated(draft: Draft, predication: Predication) -> bool:
    """ "The mean of 4 numbers is 10", "has a range of 37": a statistic that the text gives, for a question to use."""
    names = ("mean", "range", *_EXTREMES) if shows(draft.signs, "range") else ("mean",)
    named = next((each for each in predication.phrases if _names(each) in names), None)
    is_rate = any(sense(part.word) == "per" for part in wordings.parts_of(predication))
    if predication.question or is_rate or not (named or predication.lemma == "average"):
        return False
    numbered = [each for each in within(predication) if number(each)]
    values = [each for each in numbered if each in predication.objects or (named and each is named.of)]
    if not values or len(numbered) > 2 or not _is_value(values[-1], predication):
        return False
    name, value = _names(named) or "mean", values[-1]
    kind = unit_kind(noun(value)) if has(value, "unit") else NUMBER
    give(draft, worked(draft, f"the {_SAID.get(name, name)}", kind, predication.span, name), value)
    for count in (each for each in numbered if each is not value):
        give(draft, worked(draft, "the number of values", NUMBER, count.span, "count"), count)
    return True


def _is_value(phrase: Phrase, predication: Predication) -> bool:
    """ "Read an average of 20 pages" tells of pages that are read, and is left to the rules for those."""
    return phrase.head is None or predication.lemma in ("be", "have", "average")


def asked(draft: Draft, predication: Predication) -> bool:
    picked = [each for each in predication.phrases if norm(each.determiner) == "which"]
    if not predication.question or predication.standard or not (picked or wordings.asked_phrase(predication)):
        return False
    for aside in predication.asides:  # "to have an average of 90"
        if stated(draft, aside):
            aside.rule = "taken over"
    name, told = _statistic(words_of(*with_asides(predication))), numbers_told(draft)
    known = {each.amount.rule: each for each in told if each.amount.rule in (*_STATISTICS, "count")}
    data = values_among([each for each in told if each not in known.values()])
    if "range" in known and name in _EXTREMES:
        return _other_extreme(draft, known, name, predication.span)
    if "mean" in known:
        return not shows(words_of(predication), "mean") and _from_mean(draft, predication, known, data)
    if len(data) < 2 or not _is_of_the_list(name, predication, data) or (picked and name != "mode"):
        return False
    kind = wordings.asked_unit(predication) or kind_among(data)
    draft.ask(statistic(draft, name, data, kind, predication.span), predication.span)
    wordings.take_over_asides(predication)
    return True


def _is_of_the_list(name: str, predication: Predication, data: Sequence[Told]) -> bool:
    """ "The most that she can buy" is no value of a list, nor is an average speed a mean."""
    clauses = with_asides(predication)
    if any(part.kind == "degree" for part in predication.parts) or shows(words_of(*clauses), "pace"):
        return False
    is_possible = any(each.cues & {"able", "future"} or each.mode != "actual" for each in clauses)
    is_extreme = len({each.amount.verb for each in data}) == 1 and not is_possible and predication.lemma == "be"
    return is_extreme if name in _EXTREMES else bool(name)


def kind_among(data: Sequence[Told]) -> Kind:
    kind = data[-1].amount.kind
    return replace(kind, sorts=frozenset(), aspect="") if kind.noun or kind.unit else NUMBER


def values_among(told: Sequence[Told]) -> list[Told]:
    """The longest run of values of one kind, unless another is as long. None of them may be a rate."""
    groups: dict[str, list[Told]] = {}
    for each in told:
        kind = each.amount.kind
        like = next((unit for unit in groups if conversion(unit, kind.unit)), kind.unit or kind.noun)
        groups.setdefault(like, []).append(each)
    data, second, *_ = [*sorted(groups.values(), key=len, reverse=True), [], []]
    main = [each for each in data if "beside" not in each.amount.cues]
    data = main if len(main) == len(data) - 1 and any(each.value == len(main) for each in data) else data
    is_plain = all(not each.amount.per and each.amount.status == "told" for each in data)
    return data if is_plain and len(second) < max(len(data), 2) else []


def statistic(draft: Draft, name: str, data: Sequence[Told], kind: Kind, span: Span, whose: str = "the") -> int:
    result, values = worked(draft, f"{whose} {_SAID.get(name, name)}", kind, span, name), [each.id for each in data]
    count = wordings.tally(draft, [each.span for each in data], "the number of values", span, values)
    if name == "mean":
        note = "The mean is the total divided by the number of values."
        equate(draft, "product", _total(draft, values, kind, span), (result, count), "mean", note)
    elif name == "range":
        ends = [statistic(draft, end, data, kind, span) for end in _EXTREMES]
        equate(draft, "sum", result, ends, "range", _RANGE, (1, -1))
    else:
        draft.equate(_OVER_THE_LIST[name], "parts", name, result, values, span)
    return result


def _total(draft: Draft, values: Sequence[int], kind: Kind, span: Span) -> int:
    return draft.equate("sum", "parts", "sum", worked(draft, "the total", kind, span), values, span, [1] * len(values))


def _other_extreme(draft: Draft, known: dict[str, Told], name: str, span: Span) -> bool:
    ends = {end: known[end].id for end in _EXTREMES if end in known and end != name}
    if not ends:
        return False
    ends[name] = draft.ask(worked(draft, f"the {_SAID[name]}", known["range"].amount.kind, span), span)
    equate(draft, "sum", known["range"].id, [ends[end] for end in _EXTREMES], "range", _RANGE, (1, -1))
    return True


def _from_mean(draft: Draft, predication: Predication, known: dict[str, Told], data: Sequence[Told]) -> bool:
    """The total of the values, or the one value that the text does not list."""
    span, mean, count = predication.span, known["mean"], known.get("count")
    is_total = shows(words_of(predication), "total")
    is_complete = count is not None and not data if is_total else data and (not count or count.value == len(data) + 1)
    if not is_complete or sum(each.amount.rule == "mean" for each in numbers_told(draft)) > 1:
        return False
    kind = mean.amount.kind if mean.amount.kind.unit or not data else kind_among(data)
    total = result = draft.ask(worked(draft, "the total" if is_total else "the missing value", kind, span), span)
    size = count.id if count else 0
    if not is_total:
        spans, values = [each.span for each in data], [each.id for each in data]
        wordings.tally(draft, spans, "the number of values so far", span, values)
        spans.append(next(filter(is_asked, predication.phrases), predication).span)
        total = _total(draft, [*values, result], kind, span)
        size = count.id if count else wordings.tally(draft, spans, "the number of values", span, values)
    equate(draft, "product", total, (mean.id, size), "mean", "The total is the mean times the number of values.")
    return True
