"""What every topic does with figures: converts them, sets them aside, and writes the answer in the asked unit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import UNNAMED, Kind, converted, factor, size
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, number, total
from wordstep.solver.verifier.second_reading.topics.cues import roles
from wordstep.solver.verifier.second_reading.words import measured_by

DOLLARS = Kind("dollar", "money")


def declines(sheet: Sheet, topic: str, strain: int = 3) -> bool:
    """Whether this run leaves to the general rules a story that looks like the topic's."""
    if is_declined := sheet.allow(("not", topic), strain):
        sheet.declined += strain
    return is_declined


def in_unit(figure: Figure, kind: Kind) -> Term:
    """A bare "degree" is of whichever scale the story uses."""
    is_comparable = factor(figure.kind, kind) is not None or "degree" in (figure.kind.noun, kind.noun)
    if figure.kind.dimension and kind.dimension and not is_comparable:
        raise Stuck
    return converted(figure.term, figure.kind, kind)


def summed(figures: Iterable[Figure], kind: Kind) -> Term:
    return total(in_unit(figure, kind) for figure in figures)


def product(terms: Iterable[Term]) -> Term:
    return reduce(Term.__mul__, terms, ONE)


def joined(figures: Sequence[Figure]) -> list[list[Figure]]:
    """Each amount, as its figures: "2 hours 30 minutes" has two."""
    amounts: list[list[Figure]] = []
    for figure in figures:
        last = amounts[-1][-1] if amounts else None
        is_listed = last and last.is_listed and figure.is_listed and last.outers[0] is figure.outers[0]
        if last and is_listed and not last.phrase.scale and size(last.kind) > size(figure.kind) > 0:
            amounts[-1].append(figure)
        else:
            amounts.append([figure])
    return amounts


def measuring(figures: Iterable[Figure], dimension: str) -> list[Figure]:
    return [figure for figure in figures if figure.kind.dimension == dimension]


def without(figures: Iterable[Figure], *groups: Iterable[Figure | None]) -> list[Figure]:
    taken = {figure for group in groups for figure in group}
    return [figure for figure in figures if figure not in taken]


def distinct(figures: Iterable[Figure]) -> list[Figure]:
    """Without those that say an earlier amount again."""
    return list({(figure.value, figure.kind): figure for figure in reversed(list(figures))}.values())[::-1]


def is_one_period(figure: Figure) -> bool:
    return figure.kind.dimension == "time" and figure.value == 1


def terms_of(figures: Iterable[Figure]) -> list[Term]:
    return [figure.term for figure in figures]


def by_value(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: figure.value)


def rated(figures: Iterable[Figure]) -> list[Figure]:
    """Those that are for each of something."""
    return [figure for figure in figures if figure.per is not None]


def in_question(script: Script, figures: Iterable[Figure]) -> list[Figure]:
    return list(filter(script.is_in_question, figures))


def set_aside(sheet: Sheet, figures: Iterable[Figure]) -> None:
    for figure in figures:
        sheet.excused |= figure.term.used


def numbers_of(lot: Lot) -> int:
    return (lot.value.used if lot.value else 0) | (lot.relation.used if lot.relation else 0)


def withdraw(sheet: Sheet, figures: Iterable[Figure]) -> None:
    """Takes the lots of these figures off the sheet."""
    used = total(figure.term for figure in figures).used
    sheet.lots = [lot for lot in sheet.lots if not numbers_of(lot) & used]


def value_of(sheet: Sheet, term: Term) -> Fraction:
    value = sheet.value(term)
    if value is None:
        raise Stuck
    return value


def asked_kind(script: Script) -> Kind:
    """What "how many" counts, or the dimension of "how far"."""
    phrase = script.asked_phrase
    if phrase is None:
        return UNNAMED
    return kind_of(phrase) if phrase.head or not phrase.scale else Kind("", measured_by(phrase.scale.lemma))


def asks_count(script: Script) -> bool:
    return script.asks({"many"}) and not asked_kind(script).dimension


def asks_duration(script: Script) -> bool:
    return asked_kind(script).dimension == "time" or script.asks({"long"}) or "time" in script.asked[:6]


def asks_percent(script: Script) -> bool:
    later = (each for each in script.passages if script.question and each.sentence >= script.question.sentence)
    return any(each.words & {"percent", "percentage"} for each in later)


def asks_which(script: Script) -> bool:
    if script.question is None or script.asks({"how", "often"}):
        return False
    is_choice = script.asks({"or"}) and script.asks(roles("extreme")) and not script.asks({"what"})
    return is_choice or not {"who", "which", "whose"}.isdisjoint(script.asked[:3])


def asks_whether(script: Script) -> bool:
    is_open = (
        script.asks({"what", "when", "where", "which", "who", "whose"}) or script.has({"how"}) or asks_which(script)
    )
    return script.question is not None and script.question.clause.question and not is_open


def in_percent(share: Term) -> Answer:
    return Answer(share * number(100), "percent")


def as_asked(script: Script, share: Term) -> Answer:
    return in_percent(share) if asks_percent(script) else Answer(share)


def reply(sheet: Sheet, term: Term, kind: Kind, signed: bool = False) -> Answer:
    units = (unit for unit in sheet.story.script.units_asked() if unit.dimension == kind.dimension)
    unit = next((unit for unit in units if factor(kind, unit) is not None), kind)
    answer = measure(converted(term, kind, unit), unit)
    return answer._replace(signed=answer.signed or signed)


def several(terms: Sequence[Term], kind: Kind) -> Answer:
    if not terms:
        raise Stuck
    return Answer(terms[0], "several", beside=tuple(terms[1:])) if terms[1:] else measure(terms[0], kind)
