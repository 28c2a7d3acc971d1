"""Times of day: the time between two of them, and the one that a span of time leads to."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Compared, TimeOfDay
from wordstep.frames.statements import Amount, Kind, Mark
from wordstep.frames.syntax import Number, Phrase
from wordstep.lexicon.clock import HALF_DAY, Clock, read_clock
from wordstep.lexicon.signs import CALENDARS, shows
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import unit_kind
from wordstep.reader.compose.phrases import as_object, has, has_number, is_each, norm, noun
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import resolve
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, equate, known, numbers_told, within, words_of, worked

_MINUTES, _HOURS = unit_kind("minute"), unit_kind("hour")
_SAID = {"beginning": "the starting time", "ending": "the ending time", "": "the time"}
_BY_PREPOSITION = {"from": "beginning", "since": "beginning", "to": "ending", "until": "ending", "till": "ending"}
_WAYS = ("earlier", "later")


def _clock(draft: Draft, phrase: Phrase) -> Clock | None:
    if phrase.head is None or not has(phrase, "time") or phrase.amount is not None:
        return None
    start, end = phrase.head.span
    return read_clock([token.norm for token in draft.tokens if start <= token.span[0] and token.span[1] <= end])


def _role(predication: Predication) -> str:
    return wordings.one_of(predication, "beginning", "ending")


def _way(words: frozenset[str]) -> str:
    ways = [way for way in _WAYS if shows(words, way)]
    return ways[0] if len(ways) == 1 else ""


def _moments(draft: Draft) -> list[Told]:
    return [each for each in numbers_told(draft, excused=True) if each.amount.kind.dimension == "clock"]


def _subject_mark(draft: Draft, predication: Predication) -> tuple[Mark, ...]:
    referent = resolve(draft, predication.subject) if predication.subject and not predication.subject.amount else None
    return (Mark("agent", referent),) if referent else ()


def _keys(marks: Sequence[Mark]) -> set[str]:
    return {mark.referent.key for mark in marks if mark.slot == "agent" and "person" in mark.referent.classes}


def _note_moments(draft: Draft, predication: Predication) -> None:
    for phrase in within(predication):
        if (
            (clock := _clock(draft, phrase))
            and phrase.head
            and all(phrase.head.span != each.span for each in _moments(draft))
        ):
            prepositions = {part.phrase.span: norm(part.word) for part in wordings.parts_of(predication) if part.phrase}
            role = _BY_PREPOSITION.get(prepositions.get(phrase.span, "")) or _role(predication)
            moment = worked(draft, _SAID[role], Kind(dimension="clock", unit=clock.dial), predication.span, role)
            draft.signs |= {"clock"}
            draft.revise(moment, marks=_subject_mark(draft, predication))
            wordings.excuse(draft, draft.state(moment, Number(Fraction(clock.minutes), phrase.head.span)))


def clock(draft: Draft, predication: Predication) -> bool:
    _note_moments(draft, predication)
    if "clock" not in draft.signs:
        return False
    moments = _moments(draft)
    asked = wordings.asked_phrase(predication) if predication.question else None
    is_when = asked is not None and any(noun(each) == "time" and each.amount is None for each in predication.phrases)
    if is_when and len(moments) == 1:
        _tell_spans(draft, predication)
        _ask_when(draft, predication, moments[0])
        return True
    if predication.question and asked is None and len(moments) == 2 and _asks_if_in_time(predication):
        return _in_time(draft, predication, moments)
    if asked is not None and len(moments) == 2 and norm(asked.head) != "times":
        return _between(draft, predication, asked, moments)
    return not predication.question and bool(_way(words_of(predication))) and _tell_spans(draft, predication)


def _asks_if_in_time(question: Predication) -> bool:
    return any(norm(part.word) in ("on", "in") and noun(part.phrase) == "time" for part in question.parts)


def _in_time(draft: Draft, question: Predication, moments: Sequence[Told]) -> bool:
    """Whether the spans fit between the earlier time and the later."""
    start, end = sorted(moments, key=lambda each: each.value)
    if question.denied or end.value - start.value >= HALF_DAY // 2 or start.amount.kind != end.amount.kind:
        return False
    spare = worked(draft, "the time between", _MINUTES, question.span)
    equate(draft, "sum", spare, (end.id, start.id), "clock", "", (1, -1))
    draft.form = Compared((draft.ask(spare, question.span), _all_spans(draft, question.span)), ">=")
    return True


def _is_span(phrase: Phrase | None) -> bool:
    is_timed = phrase is not None and all(
        has(each, "unit") and has(each, "time") for each in phrase.conjuncts or [phrase]
    )
    return is_timed and has_number(phrase) and not is_each(phrase)


def _tell_spans(draft: Draft, predication: Predication) -> bool:
    """Tells the spans of time alone, each with the way that it runs, if the predication says."""
    spans = [each for each in predication.phrases if _is_span(each)]
    is_ahead = predication.question and any(norm(part.word) in ("in", "from") for part in predication.parts)
    way = _way(words_of(predication)) or ("later" if is_ahead else "")
    for phrase in spans:
        plain = Predication(predication.span, parts=[as_object(replace(phrase, parts=()))]).with_verb("last")
        index = tell(draft, plain)[0]
        marks = () if predication.question else _subject_mark(draft, predication)
        name = "the time that passes"
        draft.revise(index, rule=way or "amount", marks=marks, label=wordings.label(name, draft.amounts[index].kind))
    return bool(spans)


def _spans(draft: Draft) -> list[Amount]:
    return [
        each
        for each in draft.amounts
        if each.kind.dimension == "time" and each.status == "told" and "weak" not in each.cues
    ]


def _all_spans(draft: Draft, span: Span) -> int:
    label = wordings.label("the time that passes", _MINUTES)
    if len(spans := _spans(draft)) == 1 and not spans[0].unders:
        draft.revise(draft.amounts.index(spans[0]), label=wordings.label(label.subject, spans[0].kind))
    return draft.add(Amount(_MINUTES, label, span, "all told", "referred", draft.event))


def _direction(draft: Draft, question: Predication, moment: Amount) -> int:
    """1 if the asked time is the later, -1 if it is the earlier, and 0 if the text does not show which."""
    spans, asked, told = _spans(draft), _role(question), moment.rule
    subject = _subject_mark(draft, question)
    if any(each.rule in _WAYS for each in spans):
        sign = _direction_said(spans, _keys(subject), _keys(moment.marks), told)
        return -sign if shows(words_of(question), "scheduled") else sign  # What is late was due before it came.
    if subject and not _keys(subject) and not _keys(moment.marks) and any(_keys(each.marks) for each in spans):
        return 0  # What someone does for a while says nothing of when a film ends.
    is_stay = all(shows(frozenset({each.verb}), "staying") for each in spans)
    if shows(words_of(question), "leaving") and (told == "ending" or is_stay):
        return 1 if is_stay else -1
    if asked == told:
        return -1 if asked == "beginning" and question.mode == "needed" else 0
    return 1 if asked == "ending" or told == "beginning" else -1


def _direction_said(spans: Sequence[Amount], asked_of: set[str], told_of: set[str], role: str) -> int:
    """ "Bo came at 3, 20 minutes after Al" runs backward to Al."""
    if len(spans) > 1:
        return int(role == "beginning" and all(each.rule != "earlier" for each in spans))
    is_of_the_told = bool(told_of and asked_of) and _keys(spans[0].marks) == told_of != asked_of
    return 1 if (spans[0].rule == "later") != is_of_the_told else -1


def _stops_short(draft: Draft, question: Predication, sign: int) -> bool:
    """Whether the question names a stage on the way, and not the far end of all the spans."""
    spans = _spans(draft)
    named = wordings.telling_apart(draft, spans, words_of(*wordings.with_asides(question)))
    return bool(named) and named.isdisjoint(wordings.concepts_of(spans[-1 if sign > 0 else 0]))


def _ask_when(draft: Draft, predication: Predication, moment: Told) -> None:
    span, sign = predication.span, _direction(draft, predication, moment.amount)
    if not sign or _stops_short(draft, predication, sign):
        raise wordings.beyond("a time of day that lies before or after another", span)
    kind = moment.amount.kind
    draft.revise(moment.id, label=wordings.label(_SAID["beginning" if sign > 0 else "ending"], kind))
    asked = draft.ask(worked(draft, _SAID["ending" if sign > 0 else "beginning"], kind, span), span)
    equate(draft, "sum", asked, (moment.id, _all_spans(draft, span)), "clock", "", (1, sign))
    draft.form = TimeOfDay(kind.unit)  # type: ignore[arg-type]


def _between(draft: Draft, predication: Predication, asked: Phrase, moments: Sequence[Told]) -> bool:
    """The time between is the answer, less any pauses; or else it is told, for a rate to be taken over."""
    span, spans = predication.span, _spans(draft)
    is_asked_for = has(asked, "time") or norm(asked.scale) == "long"
    is_rated = any(under.dimension == "time" for each in draft.amounts for under in each.per)
    are_pauses = all(
        shows(each.keys | {each.verb} | {c for m in each.marks for c in m.referent.concepts}, "pause") for each in spans
    )
    if not (is_asked_for or is_rated) or not are_pauses or any(map(has_number, predication.phrases)):
        return False
    if not _are_one_stretch(draft, predication, *moments):
        raise wordings.beyond("the time from one start to its end within a day", span)
    elapsed, minutes = _elapsed(draft, moments, span)
    if spans:
        rest = worked(draft, "the time without the breaks", _MINUTES, span)
        elapsed = equate(draft, "sum", rest, (elapsed, _all_spans(draft, span)), "clock", "", (1, -1))
    if not is_asked_for:
        draft.revise(elapsed, status="told", effect="none", event=moments[1].amount.event)
        return False
    kind = wordings.asked_unit(predication) or (_HOURS if minutes % 60 == 0 and not spans else _MINUTES)
    total = draft.ask(worked(draft, "the time between", kind, span), span)
    draft.equate("same", "identity", "identity", total, (elapsed,), span)
    return True


def _are_rivals(first: Told, second: Told) -> bool:
    """The like times of different people, neither of which need come first."""
    return first.amount.rule == second.amount.rule and _keys(first.amount.marks) != _keys(second.amount.marks)


def _are_one_stretch(draft: Draft, question: Predication, first: Told, second: Told) -> bool:
    """Two people's departures bound nothing, and another day may be a whole day further on."""
    is_other_day = len(draft.signs & {*CALENDARS[0]}) > 1 or shows(draft.signs, "another_day")
    is_gap = wordings.has_degree(question) or shows(words_of(question), "apart", "waiting", *_WAYS)
    return (is_gap or not _are_rivals(first, second)) and not (is_other_day and second.value > first.value)


def _elapsed(draft: Draft, moments: Sequence[Told], span: Span) -> tuple[int, Fraction]:
    """From the one that begins to the next time that the clock shows the other."""
    start, end = sorted(moments, key=lambda each: ("beginning", "", "ending").index(each.amount.rule))
    if _are_rivals(start, end) and start.value > end.value:
        start, end = end, start
    is_half = "12" in (start.amount.kind.unit, end.amount.kind.unit) and "24" not in (
        start.amount.kind.unit,
        end.amount.kind.unit,
    )
    period = HALF_DAY if is_half else 2 * HALF_DAY
    turns = (period - (end.value - start.value)) // period
    terms = {end.id: 1, start.id: -1} | ({known(draft, f"number/{period}", span, _MINUTES): turns} if turns else {})
    elapsed = worked(draft, "the time between", _MINUTES, span)
    equate(draft, "sum", elapsed, [*terms], "clock", "", [*terms.values()])
    return elapsed, end.value - start.value + turns * period
