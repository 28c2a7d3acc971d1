"""One job: workers who join forces add their rates, and more workers take less time in proportion."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.kinds import converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, apply, total
from wordstep.solver.verifier.second_reading.words import listed


def work(sheet: Sheet) -> Answer | None:
    story = sheet.story
    told = [lot for lot in sheet.lots if lot.term.used and not lot.has("implied")]
    times = [lot for lot in told if lot.kind.dimension == "time" and not lot.is_rate]
    others = [lot for lot in told if lot.kind.dimension != "time"]
    if story.asked is None or not times or any(lot.relation or lot.is_rate for lot in sheet.lots):
        return None
    want = story.asked.lot
    is_time_asked = want.kind.dimension == "time" or "long" in story.question_words
    if is_time_asked and len(times) > 1 and all(lot.term.value in (1, len(times)) for lot in others):
        return _joint(sheet, want, times, others)
    return _inverse(sheet, want, times, others, is_time_asked)


def _joint(sheet: Sheet, want: Lot, times: list[Lot], others: list[Lot]) -> Answer | None:
    story = sheet.story
    is_alone_asked = "alone" in story.question_words and "together" in story.words
    is_job = all(lot.has("as in", "able") or lot.verb in ("take", "need") for lot in times)
    is_joint = not story.question_words.isdisjoint(("together", "both")) and any(
        lot.has("as in", "able") or "alone" in story.words or "work" in story.question_words for lot in times
    )
    if not is_job or not (is_joint or is_alone_asked):
        return None
    sheet.excuse(others)
    kind = want.kind if want.kind.noun else times[0].kind
    rates = [ONE / converted(lot.term, lot.kind, kind) for lot in times]
    if is_alone_asked:
        return measure(ONE / apply("abs", rates[0] - total(rates[1:])), kind)
    signed = (
        -rate if lot.verb in listed("draining") and times[0].verb not in listed("draining") else rate
        for lot, rate in zip(times, rates, strict=True)
    )
    return measure(ONE / total(signed), kind)


def _inverse(sheet: Sheet, want: Lot, times: list[Lot], others: list[Lot], is_time_asked: bool) -> Answer | None:
    crews = [lot for lot in others if _works(sheet, lot)]
    if len(crews) != len(others) or not crews or crews[0].clause != times[0].clause:
        return None
    labour = crews[0].term * times[0].term
    if is_time_asked and len(crews) == 2 and len(times) == 1 and sheet.fits(crews[1].kind, crews[0].kind):
        first, second = crews
        crew = (
            first.term - second.term
            if second.act == "leave"
            else first.term + second.term
            if second.has("more") or second.act == "arrive"
            else second.term
        )
        kind = want.kind if want.kind.noun else times[0].kind
        return measure(converted(labour / crew, times[0].kind, kind), kind)
    if len(crews) == 1 and len(times) == 2 and sheet.fits(crews[0].kind, want.kind):
        crew = labour / converted(times[1].term, times[1].kind, times[0].kind)
        return Answer(crew - crews[0].term if want.has("more") else crew)
    return None


def _works(sheet: Sheet, lot: Lot) -> bool:
    """Whether the things counted do the job, and are not what is done."""
    is_agent = "person" in sheet.lexicon.noun_classes(lot.kind.noun) or lot.kind.noun in listed("workers")
    return is_agent and (lot.has("as subject") or lot.verb in ("take", "last", "feed") or lot.has("question"))
