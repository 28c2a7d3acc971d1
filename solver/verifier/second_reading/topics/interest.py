"""Simple interest: principal times rate times time, solved for any of them."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import PERCENT, Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, number

_YEARS = Kind("year", "time")


def _is_interest(lot: Lot) -> bool:
    return not lot.cues.isdisjoint(("interest", "earn")) and lot.cues.isdisjoint(("deposit", "invest", "borrow"))


def interest(sheet: Sheet) -> Answer | None:
    story, unknown = sheet.story, sheet.equations.unknown
    if "interest" not in story.words or story.asked is None or not story.words.isdisjoint(("compound", "compounded")):
        return None
    rates = [lot for lot in sheet.lots if lot.has("percent") and lot.relation]
    sums = [lot for lot in sheet.lots if lot.kind.dimension == "money" and lot.term.used and not lot.has("percent")]
    if len(rates) > 1 or not 0 < len(sums) < 3 or (not rates and "rate" not in story.question_words):
        return None
    rate = rates[0].relation.factor if rates and rates[0].relation else unknown()
    period = next((per.kind for lot in rates for per in lot.per if per.kind.dimension == "time"), _YEARS)
    spans = [
        converted(lot.term, lot.kind, period)
        for lot in sheet.lots
        if lot.kind.dimension == "time" and not lot.has("percent")
    ]
    want = story.asked.lot
    time = spans[-1] if spans else unknown() if want.kind.dimension in ("time", "length") else ONE
    principal, earned = _principal_and_interest(sheet, sums, is_alone=bool(rates) and not time.unknowns)
    sheet.equations.equate(principal * rate * time, earned)
    if not rates:
        return measure(rate * number(100), PERCENT)
    if time.unknowns:
        return measure(
            converted(time, period, want.kind) if want.kind.noun else time, want.kind if want.kind.noun else period
        )
    if principal.unknowns:
        return measure(principal, sums[0].kind)
    is_interest_asked = "interest" in want.cues or (want.verb == "earn" and "total" not in want.marks)
    return measure(earned if is_interest_asked else principal + earned, sums[0].kind)


def _principal_and_interest(sheet: Sheet, sums: list[Lot], is_alone: bool) -> tuple[Term, Term]:
    if len(sums) == 2:
        small, large = sorted(sums, key=lambda lot: lot.term.value)
        return (large.term, small.term) if _is_interest(small) else (small.term, large.term - small.term)
    if not is_alone:
        raise Stuck
    is_earned = (
        _is_interest(sums[0]) and not sums[0].has("as on") and "interest" not in sheet.story.asked.lot.cues
        if sheet.story.asked
        else False
    )
    return (sheet.equations.unknown(), sums[0].term) if is_earned else (sums[0].term, sheet.equations.unknown())
