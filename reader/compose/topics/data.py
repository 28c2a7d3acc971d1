"""What is asked of a list of values: its mean, median, mode, range and extremes, or the value that it lacks."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import NOUNS
from wordstep.lexicon.signs import SIGNS, shows
from wordstep.lexicon.units import conversion
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import has, modifiers, norm, noun, number, sense
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, equate, numbers_told, with_asides, within, words_of, worked

_OVER_THE_LIST: dict[str, Operation] = {"median": "median", "mode": "mode", "greatest": "largest", "least": "smallest"}
_EXTREMES = ("greatest", "least")
_STATISTICS = ("mean", "median", "mode", "range", *_EXTREMES)
_KNOWN = (*_STATISTICS, "count")
_SAID = {"greatest": "largest value", "least": "smallest value"}
_TOTAL = "The total is the mean times the number of values."
_RANGE = "The range is the largest value less the smallest."


def _statistic(words: frozenset[str]) -> str:
    if "most" in words and shows(words, "often"):
        return "mode"
    if shows(words, "apart") and all(shows(words, end) for end in _EXTREMES):
        return "range"
    return next((name for name in _STATISTICS if shows(words, name)), "")


def _names(phrase: Phrase | None) -> str:
    return _statistic(frozenset({noun(phrase), *modifiers(phrase)})) if phrase else ""


def lists(draft: Draft, predication: Predication) -> bool:
    """Notes a bare row of numbers, which may be data whatever else the sentence makes of it."""
    for row in (each.conjuncts for each in within(predication) if len(each.conjuncts) > 2):
        if all(number(each) and each.head is None for each in row[:-1]) and number(row[-1]):
            kind = unit_kind(noun(row[-1])) if has(row[-1], "unit") else NUMBER
            for each in row:
                wordings.excuse(draft, give(draft, worked(draft, "", kind, predication.span, "datum"), each))
    return False


def stated(draft: Draft, predication: Predication) -> bool:
    """Notes "the mean of 4 numbers is 10" or "a range of 37" for a question. Other rules still read it."""
    if not (shows(draft.signs, "range") or shows(words_of(predication), "mean") or predication.lemma == "average"):
        return False
    names = ("mean", "range", *_EXTREMES) if shows(draft.signs, "range") else ("mean",)
    named = next((each for each in predication.phrases if _names(each) in names), None)
    if not (named or predication.lemma == "average"):
        return False
    numbered = [each for each in within(predication) if number(each)]
    if len(numbered) > 2 or (value := _value_of(predication, named)) is None:
        return False
    name, kind = _names(named) or "mean", unit_kind(noun(value)) if has(value, "unit") else NUMBER
    given = worked(draft, f"the {_SAID.get(name, name)}", kind, predication.span, name)
    wordings.excuse(draft, give(draft, given, value))
    for count in (each for each in numbered if each is not value):
        wordings.excuse(draft, give(draft, worked(draft, "the number of values", NUMBER, count.span, "count"), count))
    return False


def _known(draft: Draft) -> list[Told]:
    return [each for each in numbers_told(draft, excused=True) if each.amount.rule in _KNOWN]


def _value_of(predication: Predication, named: Phrase | None) -> Phrase | None:
    """ "Read an average of 20 pages" and "20 pages a day" tell of pages, and are left to the rules for those."""
    goals = [part.phrase for part in predication.parts if norm(part.word) == "to"]
    value = next(filter(number, (*predication.objects[::-1], named and named.of, *goals)), None)
    is_rate = any(sense(part.word) == "per" for part in wordings.parts_of(predication))
    is_plain = value is not None and (value.head is None or predication.lemma in ("be", "have", "average"))
    is_asked_for = predication.question and predication.lemma == "be"  # "What is the mean of the 2 scores?"
    return value if is_plain and not (is_rate or is_asked_for) else None


def asked(draft: Draft, predication: Predication) -> bool:
    if not predication.question or predication.standard:
        return False
    is_picked = any(map(wordings.is_wh, predication.phrases))
    if not (is_picked or wordings.asked_phrase(predication)):
        return False
    for aside in predication.asides:  # "to have an average of 90"
        stated(draft, aside)
    name, span = _statistic(words_of(*with_asides(predication))), predication.span
    known = {each.amount.rule: each for each in _known(draft)}
    if "range" in known and name in _EXTREMES:
        return _other_extreme(draft, known, name, span)
    if "mean" in known:
        return _from_mean(draft, predication, known)
    data = _those_asked_of(draft, _data(draft), words_of(*with_asides(predication))) if name else []
    if len(data) < 2 or not _is_of_the_list(name, predication, data) or (is_picked and name != "mode"):
        return False
    kind = wordings.asked_unit(predication) or (NUMBER if _is_one_value_each(draft, data) else kind_among(data))
    draft.ask(statistic(draft, name, data, kind, span), span)
    return True


def _is_one_value_each(draft: Draft, data: Sequence[Told]) -> bool:
    """After "4 games", a bare row of four numbers has a value for each game, and does not count games."""
    told, kind = numbers_told(draft, excused=True), data[-1].amount.kind
    is_bare = any(each.amount.rule == "datum" and each.span == data[-1].span for each in told)
    counts = [each for each in told if each.amount.kind == kind and each not in data]
    return is_bare and kind.dimension == "count" and any(each.value == len(data) for each in counts)


def _those_asked_of(draft: Draft, data: list[Told], words: frozenset[str]) -> list[Told]:
    """Bo's mean is of Bo's values. A text that ranks the values besides does more with them than is read here."""
    shown = {name for name in (*_STATISTICS, "ranking") if shows(draft.signs, name)}
    is_range = shown == {*_EXTREMES} and shows(words, "apart")
    if len(shown - {"greatest"} if shows(words, "often") else shown) > 1 and not is_range and not _is_described(data):
        return []
    named = wordings.telling_apart(draft, [each.amount for each in data], words)
    return [each for each in data if not named or named & wordings.concepts_of(each.amount)]


def _is_described(data: Sequence[Told]) -> bool:
    """ "The highest temperatures were" only says what the values are."""
    return all(shows(wordings.concepts_of(each.amount), *_EXTREMES, "ranking", "mean") for each in data)


def _data(draft: Draft) -> list[Told]:
    told = numbers_told(draft, excused=True)
    row = [each for each in told if each.amount.rule == "datum"]
    taken = {each.span for each in _known(draft)}
    data = values_among([each for each in numbers_told(draft) if each.span not in taken])
    is_one_row = len({each.amount.span for each in row}) == 1
    return row if is_one_row and not {each.span for each in row} <= {each.span for each in data} else data


def _is_of_the_list(name: str, predication: Predication, data: Sequence[Told]) -> bool:
    """ "The most that she can buy" is no value of a list, nor is an average speed a mean."""
    clauses = with_asides(predication)
    is_only_a_sort = any(shows(frozenset(modifiers(each)), "range") for each in within(predication))  # "range increase"
    if wordings.has_degree(predication) or shows(words_of(*clauses), "pace") or is_only_a_sort:
        return False
    is_possible = any(each.cues & {"able", "future"} or each.mode != "actual" for each in clauses)
    is_extreme = len({each.amount.verb for each in data}) == 1 and not is_possible and predication.lemma == "be"
    return is_extreme if name in _EXTREMES else bool(name)


def kind_among(data: Sequence[Told]) -> Kind:
    kind = data[-1].amount.kind
    return (
        replace(kind, sorts=frozenset(), aspect="")
        if kind.unit or kind.noun not in ("", *NOUNS["counting"])
        else NUMBER
    )


def values_among(told: Sequence[Told]) -> list[Told]:
    """The longest run of values of one kind, unless another is as long. None of them may be a rate."""
    groups: dict[str, list[Told]] = {}
    for each in told:
        kind = each.amount.kind
        like = next((unit for unit in groups if conversion(unit, kind.unit)), kind.unit or kind.noun)
        groups.setdefault(like, []).append(each)
    ranked: list[list[Told]] = [*sorted(groups.values(), key=len, reverse=True), [], []]
    data, second = ranked[:2]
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


def _from_mean(draft: Draft, predication: Predication, known: dict[str, Told]) -> bool:
    """The total of the values, the one value that the text does not list, or what one more does to the mean."""
    span, data, count = predication.span, _data(draft), known.get("count")
    is_goal = known["mean"].amount.span == span  # "What score would give him a mean of 74?"
    words = words_of(predication) - (SIGNS["mean"] if is_goal else frozenset())
    means = [each.id for each in _known(draft) if each.amount.rule == "mean"]
    kind = known["mean"].amount.kind if known["mean"].amount.kind.unit or not data else kind_among(data)
    if count is not None and len(means) + len(data) == 2 and shows(words, "mean") == bool(data) and count.value > 2:
        asked = _one_more(draft, means, count.id, data, kind, span)
    elif len(means) > 1 or shows(words, "mean"):
        return False
    elif count is not None and not data and shows(words, "total"):
        asked = equate(draft, "product", worked(draft, "the total", kind, span), (means[0], count.id), "mean", _TOTAL)
    elif data and not shows(words, "total") and (count is None or count.value == len(data) + 1):
        asked = _missing(draft, predication, means[0], count, data, kind)
    else:
        return False
    draft.ask(asked, span)
    return True


def _missing(draft: Draft, question: Predication, mean: int, count: Told | None, data: list[Told], kind: Kind) -> int:
    span, spans, values = question.span, [each.span for each in data], [each.id for each in data]
    missing = worked(draft, "the missing value", kind, span)
    wordings.tally(draft, spans, "the number of values so far", span, values)
    spans.append((wordings.asked_phrase(question) or question).span)
    size = count.id if count else wordings.tally(draft, spans, "the number of values", span)
    equate(draft, "product", _total(draft, [*values, missing], kind, span), (mean, size), "mean", _TOTAL)
    return missing


def _one_more(draft: Draft, means: list[int], count: int, data: list[Told], kind: Kind, span: Span) -> int:
    asked = worked(draft, "the new mean" if data else "the new value", kind, span)
    value, new_mean = (data[0].id, asked) if data else (asked, means[1])
    before = equate(draft, "product", worked(draft, "the total so far", kind, span), (means[0], count), "mean", _TOTAL)
    size = worked(draft, "the new number of values", NUMBER, span)
    equate(draft, "sum", size, (count, wordings.known(draft, "number/1", span)), "mean")
    equate(draft, "product", _total(draft, (before, value), kind, span), (new_mean, size), "mean")
    return asked
