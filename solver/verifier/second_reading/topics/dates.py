"""The years between two calendar years: an age, or how long something lasted."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import number
from wordstep.solver.verifier.second_reading.topics.amounts import asked_kind


def dates(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    years = [spot.word.norm for spot in script.spots if len(spot.word.norm) == 4 and spot.word.norm.isdecimal()]
    is_asked = script.asks({"old", "long"}) or asked_kind(script).noun == "year"
    if script.figures or len(years) != 2 or not is_asked:
        return None
    first, last = sorted(map(int, years))
    return Answer(number(last) - number(first), "year")
