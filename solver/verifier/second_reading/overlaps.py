"""Amounts that do not add up or scale: one thing told twice, a part and its whole, a measure that is no heap."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.kinds import AGE
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.words import listed
from wordstep.solver.verifier.second_reading.working import Working


def adds_what_does_not_add(working: Working) -> bool:
    return _scales_what_does_not_scale(working) or (working.is_plain_sum and any(sign(working) for sign in _SIGNS))


def _adds_what_is_set_against(working: Working) -> bool:
    """ "Ordered 12, but only 9 came" and "8 instead of 5" tell one amount in two ways."""
    cut_short = (lot for lot in working.used if lot.has("joined by but") and "only" in working.story.words)
    is_another_deed = any(lot.verb != working.used[0].verb for lot in cut_short)
    first, second = working.used[0], working.used[-1]
    is_fulfilled = first.verb in listed("requesting") and second.verb in ("come", "arrive", "receive", "show", "attend")
    if is_fulfilled and first.kind == second.kind and not second.has("more", "also"):
        return True
    return is_another_deed or any(lot.has("as instead of", "as rather than") for lot in working.used)


def _adds_the_possible_to_the_done(working: Working) -> bool:
    """What one can eat, or ought to bring, takes in what one does."""
    modes = {lot.has("able", "need", "unsure") for lot in working.used}
    is_of_one = len({(lot.labels.slot("who"), lot.labels.slot("sort")) for lot in working.used}) == 1
    is_on_top = any(lot.has("more", "still", "left") for lot in working.used)
    return len(modes) > 1 and is_of_one and not is_on_top and not working.want.has("total", "future", "need", "able")


def _adds_then_to_now(working: Working) -> bool:
    """ "It was $50. Now it is $35": one thing, at two times."""
    if len(working.used) != 2 or not all(lot.act in ("have", "cost") and not lot.has("more") for lot in working.used):
        return False
    one, other = working.used
    if one.kind != other.kind or clash(one, other, ("who", "sort", "place", "for")):
        return False
    if one.has("past") != other.has("past") and not working.want.has("total"):
        return True
    is_of_a_thing = "who" in one.labels.facets and ("aspect" in one.labels.facets or one.verb in ("weigh", "cost"))
    is_asked_of_one = any(
        facet == other.labels.facets.get(slot)
        for slot, facet in working.want.labels.only("when", "hour").facets.items()
    )
    return (is_of_a_thing or is_asked_of_one) and clash(one, other, ("when", "hour"))


def _adds_a_part_to_its_whole(working: Working) -> bool:
    """45 animals take in 12 monkeys, and 15 picked take in "6 of them"."""
    whole, *others = working.used
    lexicon, noun = working.story.notes.lexicon, whole.kind.stuff if whole.kind.noun == "piece" else whole.kind.noun
    if any(lot.has("of them") and lot.verb == whole.verb for lot in others) and not whole.has("part"):
        return not any(lot.has("more") for lot in others)
    states = (lot for lot in others if lot.is_state and not lot.has("more", "also") and lot.clause != whole.clause)
    inner = (lot for lot in states if not clash(lot, whole, ("who", "place", "when")))
    is_general = whole.is_state and not whole.kind.dimension and whole.labels.slot("sort") <= {noun}
    return is_general and any(_is_a_sort_of(lexicon, lot, noun) for lot in inner)


def _is_a_sort_of(lexicon: Lexicon, lot: Lot, general: str) -> bool:
    noun = lot.kind.noun
    if noun == general:
        return bool(lot.labels.slot("sort") - {"new"})
    return not lexicon.is_a(general, noun) and (lexicon.is_a(noun, general) or lexicon.may_be(noun, general))


def _adds_a_gloss(working: Working) -> bool:
    """ "That is 300 centimeters" says the same again."""
    scenes = map(working.scene_of, working.used[1:])
    return any(scene.verb == "be" and _is_just_that(scene.subject) for scene in scenes)


def _is_just_that(phrase: Phrase | None) -> bool:
    word = phrase and (phrase.head or phrase.determiner)
    return bool(word and word.norm in ("that", "this"))


def _adds_a_time_to_one_inside_it(working: Working) -> bool:
    """9 miles on Saturday may take in 4 "before noon", and $30 in March $10 "that month"."""
    whole, *others = working.used
    if working.want.has("total") or "when" not in whole.labels.facets or "hour" in whole.labels.facets:
        return False
    alike = [
        lot
        for lot in others
        if lot.verb == whole.verb and not lot.has("more", "also", "later") and not clash(lot, whole, ("who", "sort"))
    ]
    is_asked = working.want.labels.facets.get("when") == whole.labels.facets["when"]
    return is_asked and any(lot.sentence > whole.sentence and _is_inside(working, lot) for lot in alike)


def _is_inside(working: Working, lot: Lot) -> bool:
    times = working.scene_of(lot).phrases("time", "in", "during", "on")
    points_back = any(each.determiner and each.determiner.norm == "that" for each in times)
    return points_back or ("hour" in lot.labels.facets and "when" not in lot.labels.facets)


def _adds_two_things_for_one(working: Working) -> bool:
    """ "The bike" is the old bike or the new one, and not both."""
    asked = working.question.scene.subject
    if not (asked and asked.head and asked.head.sense == "singular") or working.want.has("total"):
        return False
    subjects = [working.scene_of(lot).subject for lot in working.used]
    sorts = {tuple(word.norm for word in each.modifiers) for each in subjects if each and each.modifiers}
    return len(sorts) == len(subjects) > 1 and all(head_of(each) == asked.head.lemma for each in subjects)


def _adds_degrees(working: Working) -> bool:
    """Two temperatures or two ages make no third, unless their sum is asked for."""
    are_levels = all(
        lot.is_state and lot.kind.dimension in ("temperature", "age") and not lot.has("more") for lot in working.used
    )
    return are_levels and not working.want.has("total", "future")


def _scales_what_does_not_scale(working: Working) -> bool:
    """Nothing grows in step with an age."""
    if working.term.op not in ("×", "÷") or working.has_rates or working.is_solved:
        return False
    ages = [lot for lot in working.used if lot.kind == AGE]
    return len(ages) == 2 == len(working.used) - 1 and working.want.kind != AGE


_SIGNS = (
    _adds_what_is_set_against,
    _adds_the_possible_to_the_done,
    _adds_then_to_now,
    _adds_a_part_to_its_whole,
    _adds_a_gloss,
    _adds_a_time_to_one_inside_it,
    _adds_two_things_for_one,
    _adds_degrees,
)
