"""A division that does not come out even: the full groups, the groups needed, what is left, what is lacking."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.kinds import factor
from wordstep.solver.verifier.second_reading.script import Figure, Script, forms_of, outside, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asked_kind,
    asks_count,
    asks_whether,
    declines,
    distinct,
    in_unit,
    reply,
    set_aside,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles


def _is_a_group_size(figure: Figure) -> bool:
    """ "8 each", "packs of 8", "tickets cost $8", "a van holds 8"."""
    holder = figure.outers[0] if figure.outers else figure.passage.clause.subject if figure.is_money else None
    is_of_several = holder is not None and holder.head is not None and holder.head.sense == "plural"
    return (
        figure.per is not None
        or is_of_several
        or figure.verb in cue("holding_groups")
        or figure.is_near(cue("grouping"))
    )


def _is_alike(sheet: Sheet, size: Figure, things: Figure) -> bool:
    """Whether the two count one thing, so that one may be divided by the other."""
    if size.kind.dimension or things.kind.dimension:
        return size.kind.dimension == things.kind.dimension and factor(size.kind, things.kind) is not None
    are_people = all("person" in sheet.lexicon.noun_classes(each.kind.noun) for each in (size, things))
    return not size.kind.noun or are_people or sheet.fits(size.kind, things.kind) or sheet.fits(things.kind, size.kind)


def _asked_part(script: Script, things: Figure) -> str:
    """lacking, left, needed, full, or empty if the question does not say."""
    noun, phrase = asked_kind(script).noun, script.asked_phrase
    is_of_things = noun in ("", things.kind.noun, things.kind.stuff)
    if script.asks({"empty"}) or (is_of_things and script.asks({"more"}) and script.has(cue("evening_out"))):
        return "lacking"
    if is_of_things and script.asks(cue("left_over")) and (script.asks({"left"}) or not script.asks({"each", "per"})):
        return "left"
    if (is_of_things and noun) or script.asks({"more", "much", "left", "cost"}):
        return ""
    if script.asks({"full", "whole", "complete", "completely"}):
        return "full"
    return role_in(
        forms_of(outside(script.asking, [phrase.span] if phrase and noun == "can" else [])), roles("rounding")
    )


def _is_dealt_out(sheet: Sheet, things: Figure) -> bool:
    """Things that nobody cuts up, shared equally."""
    script, noun = sheet.story.script, things.kind.noun
    is_whole = not things.kind.dimension and not any(sheet.lexicon.is_a(noun, stuff) for stuff in cue("divisible"))
    return is_whole and script.asks({"each"}) and asks_count(script)


def _part_meant(sheet: Sheet, size: Figure, things: Figure) -> str:
    script = sheet.story.script
    part = _asked_part(script, things)
    if _is_alike(sheet, size, things):
        return (
            part
            if _is_a_group_size(size) and (part in ("left", "lacking") or asked_kind(script).noun != size.kind.noun)
            else ""
        )
    if size.kind.dimension or size.per is not None or not script.has({"equally", "evenly", "equal", "same", "among"}):
        return ""
    return part if part in ("left", "lacking") else "full" if _is_dealt_out(sheet, things) else ""


def grouping(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    figures = distinct(script.figures)
    if len(figures) != 2 or any(each.is_factor or each.is_percent or each.value <= 0 for each in figures):
        return None
    if any(lot.is_compared for lot in sheet.lots):
        return None
    size, things = sorted(figures, key=lambda each: each.value * (factor(each.kind, figures[0].kind) or 1))
    part = "" if things.per is not None or asks_whether(script) else _part_meant(sheet, size, things)
    if not part:
        return None
    group = in_unit(size, things.kind)
    if not value_of(sheet, apply("remainder", things.term, group)) or declines(sheet, "grouping", 1):
        return None
    set_aside(sheet, without(script.figures, figures))
    term = _part(part, things.term, group)
    return reply(sheet, term, things.kind) if part in ("left", "lacking") else Answer(term)


def _part(part: str, whole: Term, group: Term) -> Term:
    if part in ("left", "lacking"):
        left = apply("remainder", whole, group)
        return left if part == "left" else group - left
    return apply("floor" if part == "full" else "ceiling", whole / group)
