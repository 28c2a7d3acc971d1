"""What is asked of a list of values: its mean, median, mode, range and extremes, or the value that it lacks."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.signs import SIGNS, shows
from wordstep.lexicon.units import conversion
from wordstep.reader import labels
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import has, is_asked, is_measured, is_named, is_plural, modifiers, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, noted, numbers_told, with_asides, within, words_of, worked

_OVER_THE_LIST: dict[str, Operation] = {"median": "median", "mode": "mode", "greatest": "largest", "least": "smallest"}
_STATISTICS = ("mean", "median", "mode", "range", "greatest", "least")
_MEAN = "The mean is the total divided by the number of values."


def _statistic(words: frozenset[str]) -> str:
    if "most" in words and shows(words, "often"):
        return "mode"
    return next((name for name in _STATISTICS if shows(words, name)), "")


def stated(draft: Draft, predication: Predication) -> bool:
    """ "The mean of 4 numbers is 10", "has a range of 37": a statistic that the text gives, for a question to use."""
    named = next((each for each in predication.phrases if _names(each) in ("mean", "range")), None)
    if named is None and shows(draft.signs, "range") and predication.subject and _names(predication.subject):
        named = predication.subject
    is_verb = predication.lemma == "average"
    if predication.question or not (named or is_verb) or any(map(_is_rate, wordings.parts_of(predication))):
        return False
    numbered = [each for each in within(predication) if number(each)]
    values = [each for each in numbered if each in predication.objects or (named and each is named.of is not None)]
    counts = [each for each in numbered if not values or each is not values[-1]]
    if not values or len(counts) > 1:
        return False
    name, value = _names(named) if named else "mean", values[-1]
    kind = unit_kind(noun(value)) if has(value, "unit") else NUMBER
    give(draft, worked(draft, kind, labels.named(f"the {name}", kind), predication.span, name), value)
    for count in counts:
        give(draft, worked(draft, NUMBER, labels.named("the number of values", NUMBER), count.span, "count"), count)
    return True


def _names(phrase: Phrase) -> str:
    return _statistic(frozenset({noun(phrase), *modifiers(phrase)}))


def _is_rate(part: object) -> bool:
    return getattr(getattr(part, "word", None), "sense", "") == "per"


def asked(draft: Draft, predication: Predication) -> bool:
    if not predication.question or not any(is_asked(each) or _is_which(each) for each in predication.phrases):
        return False
    if predication.standard or any(part.kind == "degree" for part in predication.parts):
        return False
    name, span = _statistic(words_of(*with_asides(predication))), predication.span
    told = numbers_told(draft)
    known = {each.amount.rule: each for each in told if each.amount.rule in (*_STATISTICS, "count")}
    data = values_among([each for each in told if each not in known.values()], predication)
    if "range" in known and name in ("greatest", "least"):
        return _other_extreme(draft, known, name, span)
    if "mean" in known:
        return _from_mean(draft, predication, known, data)
    is_plain = name in _STATISTICS[:4] or _asks_an_extreme(predication, data)
    if not name or len(data) < 2 or not is_plain or any(map(_is_which, predication.phrases)) != (name == "mode" and "mode" not in draft.signs):
        return False
    kind = wordings.asked_unit(predication) or _kind_of(data)
    draft.ask(statistic(draft, name, [each.id for each in data], kind, span), span)
    wordings.take_over_asides(predication)
    return True


def _is_which(phrase: Phrase) -> bool:
    return phrase.determiner is not None and phrase.determiner.norm == "which"


def _asks_an_extreme(predication: Predication, data: Sequence[Told]) -> bool:
    """ "The most that she can buy" is no value of a list."""
    is_possible = any(each.cues & {"able", "future"} or each.mode != "actual" for each in with_asides(predication))
    return len({each.amount.verb for each in data}) == 1 and not is_possible and predication.lemma == "be"


def _kind_of(data: Sequence[Told]) -> Kind:
    kind = data[-1].amount.kind
    return replace(kind, sorts=frozenset(), aspect="") if kind.noun or kind.unit else NUMBER


def values_among(told: Sequence[Told], question: Predication) -> list[Told]:
    """The longest run of values of one kind. None of them may be a rate, or be said of several things at once."""
    groups: dict[str, list[Told]] = {}
    for each in told:
        kind = each.amount.kind
        like = next((unit for unit in groups if conversion(unit, kind.unit)), kind.unit or kind.noun)
        groups.setdefault(like, []).append(each)
    words = words_of(*with_asides(question))
    data = max(groups.values(), key=lambda group: (len(group), group[0].amount.kind.noun in words), default=[])
    if any(each.amount.per or each.amount.status != "told" for each in data):
        return []
    return data


def statistic(draft: Draft, name: str, values: Sequence[int], kind: Kind, span: Span, whose: str = "the") -> int:
    said = {"greatest": "largest value", "least": "smallest value"}.get(name, name)
    result = worked(draft, kind, labels.named(f"{whose} {said}", kind), span, name)
    draft.revise(result, signed=True)
    if name == "mean":
        count = wordings.listed(draft, _spans(draft, values), labels.named("the number of values", NUMBER), span)
        draft.equate("product", "formula", "mean", _total(draft, values, kind, span), (result, count), span)
        noted(draft, _MEAN)
    elif name == "range":
        ends = [statistic(draft, end, values, kind, span) for end in ("greatest", "least")]
        draft.equate("sum", "formula", "range", result, ends, span, (1, -1))
        noted(draft, "The range is the largest value less the smallest.")
    else:
        draft.equate(_OVER_THE_LIST[name], "parts", name, result, values, span)
    return result


def _spans(draft: Draft, values: Sequence[int]) -> list[Span]:
    spans = {each.amount: each.spans[0] for each in draft.statements if hasattr(each, "value") and each.spans}
    return [spans[index] for index in values]


def _total(draft: Draft, values: Sequence[int], kind: Kind, span: Span) -> int:
    total = worked(draft, kind, labels.named("the total", kind), span, "sum")
    draft.revise(total, signed=True)
    return draft.equate("sum", "parts", "sum", total, values, span, [1] * len(values)) if values else total


def _other_extreme(draft: Draft, known: dict[str, Told], name: str, span: Span) -> bool:
    kind = known["range"].amount.kind
    ends = {end: known[end].id for end in ("greatest", "least") if end in known and end != name}
    if not ends:
        return False
    ends[name] = draft.ask(worked(draft, kind, labels.named(f"the {name} value", kind), span, name), span)
    draft.revise(ends[name], signed=True)
    draft.equate("sum", "formula", "range", known["range"].id, (ends["greatest"], ends["least"]), span, (1, -1))
    noted(draft, "The range is the largest value less the smallest.")
    return True


def _from_mean(draft: Draft, predication: Predication, known: dict[str, Told], data: Sequence[Told]) -> bool:
    """The total of the values, or the one value that the text does not list."""
    span, mean, words = predication.span, known["mean"], words_of(predication)
    if sum(each.amount.rule == "mean" for each in numbers_told(draft)) > 1 or shows(words, "mean"):
        return False
    kind = mean.amount.kind if mean.amount.kind.unit or not data else _kind_of(data)
    is_total = shows(words, "total")
    count = known.get("count")
    if (is_total and (count is None or data)) or (not is_total and (not data or (count and count.value != len(data) + 1))):
        return False
    result = worked(draft, kind, labels.named("the total" if is_total else "the missing value", kind), span, "mean")
    total = result if is_total else _total(draft, [*(each.id for each in data), result], kind, span)
    label = labels.named("the number of values", NUMBER)
    size = count.id if count else wordings.listed(draft, [*_spans(draft, [each.id for each in data]), _asking(predication)], label, span)
    draft.equate("product", "formula", "mean", total, (mean.id, size), span)
    noted(draft, "The total is the mean times the number of values.")
    draft.ask(result, span)
    return True


def _asking(predication: Predication) -> Span:
    return (wordings.asked_phrase(predication) or predication).span
