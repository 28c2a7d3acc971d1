"""A ratio that is told makes its sides multiples of one unknown. One that is asked is a quotient."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.goals import quantity
from wordstep.solver.verifier.second_reading.kinds import UNNAMED, converted
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, within
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, total
from wordstep.solver.verifier.second_reading.words import listed, measured_by


def _figures(sheet: Sheet, scene: Scene) -> list[Term]:
    term = sheet.story.notes.term
    for phrase in (inner for slot in scene.slots for inner in within(slot.phrase)):
        if phrase.amount and phrase.amount.number and phrase.amount.factor:
            return [term(phrase.amount.number), term(phrase.amount.factor)]
        if phrase.conjunction and phrase.conjunction.sense == "ratio":
            return [term(each.amount.number) for each in phrase.conjuncts if each.amount and each.amount.number]
    return []


def _sides(scenes: list[Scene], count: int) -> list[Phrase]:
    """The things that a ratio is between: named with it, or listed nearby."""
    for scene in scenes:
        for phrase in (inner for slot in scene.slots for inner in within(slot.phrase)):
            if head_of(phrase) == "ratio" and phrase.of and not phrase.of.amount and scene.phrases("to"):
                return [phrase.of, *scene.phrases("to")]
            if len(phrase.conjuncts) == count and not any(each.amount for each in phrase.conjuncts):
                return list(phrase.conjuncts)
    return []


def _described(sheet: Sheet, phrase: Phrase, others: list[Phrase]) -> Lot:
    cast = sheet.story.notes.cast
    while phrase.of and (head_of(phrase) in listed("counting") or measured_by(head_of(phrase))):
        phrase = phrase.of
    told = [lot for lot in sheet.lots if not lot.has("implied")]
    kind, labels = kind_of(phrase), Labels().adding("who", cast.owner(phrase)).adding("sort", [cast.sorts(phrase)])
    if phrase.head and "name" in phrase.head.traits:
        kind, labels = UNNAMED, Labels().adding("who", cast.describe(phrase))
    elif measured_by(kind.noun):
        kind = UNNAMED
    elif not any(sheet.fits(kind, lot.kind) or kind_of(others[-1]).noun == lot.kind.noun for lot in told):
        if any(lot.kind.dimension for lot in told) or (phrase.head and phrase.head.sense != "plural"):
            kind, labels = UNNAMED, labels.adding("sort", [frozenset({kind.noun})])
    if kind == UNNAMED and told:
        kind = told[0].kind._replace(stuff="")
    return Lot(sheet.story.notes.new_id(), 0, 0, kind, labels=labels, verb="have", act="have")


def _tells(sheet: Sheet, lot: Lot, side: Lot) -> bool:
    facets = side.labels.facets.values()
    is_joint = any(len(facet) > 1 for facet in lot.labels.facets.values()) or lot.has("total", "implied")
    return not is_joint and not lot.relation and sheet.fits(lot.kind, side.kind) and all(map(lot.labels.says, facets))


def ratios(sheet: Sheet) -> Answer | None:
    story = sheet.story
    if "ratio" not in story.words or story.asked is None:
        return None
    scene = next((scene for scene in story.scenes if _figures(sheet, scene)), None)
    if scene:
        _enter(sheet, scene, _figures(sheet, scene))
    if head_of(story.asked.mention.phrase) != "ratio":
        return None
    relate(sheet)
    phrases = _sides([story.asked.scene], 2)
    if len(phrases) != 2:
        raise Stuck
    one, other = (quantity(sheet, _described(sheet, phrase, phrases)) for phrase in phrases)
    settle(sheet, one / other)
    return Answer(one / other, "ratio")


def _enter(sheet: Sheet, scene: Scene, figures: list[Term]) -> None:
    bits = total(figures).used
    sheet.lots = [lot for lot in sheet.lots if not (lot.term.used | (lot.relation.used if lot.relation else 0)) & bits]
    phrases = _sides([scene, *sheet.story.scenes], len(figures))
    if len(phrases) != len(figures):
        _enter_unnamed(sheet, figures)
        return
    unit, told = sheet.equations.unknown(), list(sheet.lots)
    sides = [_described(sheet, phrase, phrases) for phrase in phrases]
    assert sheet.story.asked is not None
    asked = sheet.story.asked.lot
    for side, figure in zip(sides, figures, strict=True):
        same = [lot for lot in told if _tells(sheet, lot, side)]
        if same:
            sheet.equations.equate(figure * unit, converted(same[0].term, same[0].kind, side.kind))
        else:
            sheet.add(replace(side, value=figure * unit, verb=asked.verb, act=asked.act, at=asked.at - 1))
    wholes = [lot for lot in told if not lot.relation and not lot.has("implied", "vague")]
    if sheet.value(unit) is None and wholes:
        sheet.equations.equate(total(figures) * unit, wholes[-1].term)
        sheet.remove(wholes[-1])


def _enter_unnamed(sheet: Sheet, figures: list[Term]) -> None:
    """ "Cut in the ratio 2:3. How long is the longer piece?" """
    words, told = sheet.story.question_words, [lot for lot in sheet.lots if lot.term.used and not lot.has("implied")]
    if not told or words.isdisjoint(listed("greatest") | listed("least")):
        raise Stuck
    whole = max(told, key=lambda lot: lot.term.value)
    figure = (min if words.isdisjoint(listed("greatest")) else max)(figures, key=lambda term: term.value)
    assert sheet.story.asked is not None
    sheet.excuse(told)
    sheet.lots = []
    sheet.add(
        replace(sheet.story.asked.lot, kind=whole.kind, value=whole.term / total(figures) * figure, marks=frozenset())
    )
