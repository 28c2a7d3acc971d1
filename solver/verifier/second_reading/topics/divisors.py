"""Greatest common divisors, least common multiples, and what an even sharing still lacks."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, total
from wordstep.solver.verifier.second_reading.wanting import wanted
from wordstep.solver.verifier.second_reading.words import listed


def _sizes(sheet: Sheet) -> list[tuple[Term, Kind]]:
    """The amounts that a common measure is sought for: periods if the story has several, or else its lots."""
    periods = sheet.story.notes.periods
    if len(periods) > 1:
        return periods
    lots = [lot for lot in sheet.lots if lot.term.used and not lot.has("implied") and lot.term.value > 1]
    sized = [lot for lot in lots if lot.per]
    measures = [lot for lot in lots if lot.kind.dimension]
    kept = sized if sized[1:] else measures if measures[1:] else lots
    if len(kept) > 2 and kept[0].term.value == len(kept) - 1:  # "two ropes, of 12 and 18 feet"
        kept = kept[1:]
    return [(lot.term, lot.kind) for lot in kept]


def divisors(sheet: Sheet) -> Answer | None:
    story = sheet.story
    if story.asked is None or story.words.isdisjoint(listed("alike")):
        return None
    is_greatest = not story.question_words.isdisjoint(listed("greatest"))
    is_least = not story.question_words.isdisjoint(listed("least")) or {"again", "next"} & story.question_words
    sizes = _sizes(sheet) if is_greatest or is_least else []
    if len(sizes) < 2 or _is_a_packing(sheet):
        return None
    kind = sizes[0][1]
    terms = [converted(term, each, kind) for term, each in sizes]
    common = apply("gcd" if is_greatest else "lcm", *terms)
    sheet.excused = story.numbers
    want = story.asked.lot
    packs = [lot for lot in sheet.lots if any(per.kind.noun == want.kind.noun for per in lot.per)]
    if is_least and packs and not want.kind.dimension:
        own = [
            lot for lot in packs if lot.kind.noun in want.labels.words or lot.labels.words & want.labels.slot("sort")
        ]
        common = total(common / lot.term for lot in own or packs)
    return measure(common, kind)


def _is_a_packing(sheet: Sheet) -> bool:
    """One rate and a supply for it is a division, whatever superlative asks for it."""
    rates = [lot for lot in sheet.lots if lot.term.used and (lot.is_rate or lot.act == "cost" or lot.per)]
    return len(rates) == 1 and not sheet.story.notes.periods


def uneven_sharing(sheet: Sheet) -> Answer | None:
    """ "How many more, so that each gets the same?" """
    story = sheet.story
    if story.asked is None or not story.asked.lot.has("more") or not story.asked.lot.has("need"):
        return None
    lots = [lot for lot in sheet.lots if lot.term.used and not lot.has("implied") and not lot.kind.dimension]
    if len(lots) != 2 or lots[0].kind == lots[1].kind or story.words.isdisjoint(("same", "equal", "equally", "evenly")):
        return None
    want = replace(wanted(sheet, story.asked), relation=None)
    things, groups = sorted(lots, key=lambda lot: (not sheet.fits(lot.kind, want.kind), -lot.term.value))
    return Answer(groups.term - apply("remainder", things.term, groups.term))
