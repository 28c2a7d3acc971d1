"""Signs that a derivation is not grounded in the words, though its arithmetic comes out."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from operator import or_

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.equations import Linear
from wordstep.solver.verifier.second_reading.kinds import ANYHOW
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term
from wordstep.solver.verifier.second_reading.unread import told_words
from wordstep.solver.verifier.second_reading.words import listed


def is_doubtful(story: Story, answer: Linear, unexplained: int) -> bool:
    """Nothing of the text is in it, it is a zero that equations forced, or a number that must matter is left out."""
    is_forced_zero = answer.grounds and not answer.constant and "all" not in story.words
    if not answer.used or is_forced_zero or unexplained & ~_numbers_read(story):
        return True
    return any(_cannot_be_idle(lot, story) for lot in story.lots if lot.value and lot.term.used & unexplained)


def _numbers_read(story: Story) -> int:
    """Those that some lot took. Of any other number, nothing is known that could show it to be idle."""
    parts = (part for lot in story.lots for part in (lot.value, lot.shift, lot.relation, *(p.size for p in lot.per)))
    return reduce(or_, (part.used for part in parts if part), 0)


def _cannot_be_idle(lot: Lot, story: Story) -> bool:
    asked = story.asked.lot if story.asked else lot
    if lot.clause == asked.clause and not lot.has("definite", "size") and not lot.kind.dimension:
        return True
    if lot.verb and not lot.is_state and any(_is_one_such_deed(other, lot) for other in story.lots):
        return True
    is_of_the_asked = lot.kind[:2] == asked.kind[:2] or not asked.kind.noun
    return is_of_the_asked and (lot.is_rate or (lot.has("more") and asked.has("total")))


def _is_one_such_deed(one: Lot, several: Lot) -> bool:
    """What it takes "to fill a jar" is taken again for each of "fill 4 bottles"."""
    return one.marks >= {"implied", "joined by to"} and one.verb == several.verb and not several.kind.dimension


def comes_out_in_bits(sheet: Sheet, answer: Answer, form: Linear, strain: int) -> bool:
    """Whole numbers lead to a part of a thing that is counted, or to a measure with no end to its decimals."""
    story = sheet.story
    if form.constant.denominator == 1 or not listed("fractional").isdisjoint(story.words):
        return False
    told = [lot.term.value for lot in story.lots if lot.value and (lot.kind.dimension or not lot.relation)]
    are_whole = all(value.denominator == 1 for value in told)
    if strain > 1 and are_whole:
        return True
    if not answer.unit:
        return are_whole and bool(told) and not _may_be_cut_up(story)
    is_endless = not _is_decimal(form.constant) and all(map(_is_decimal, told))
    return is_endless and form.used.bit_count() > 2 and not _is_a_system(story)


def has_an_absurd_count(sheet: Sheet, value: Fraction) -> bool:
    """A count that the text does not tell comes out in bits, or only leads back to a number of the text."""
    is_told = any(lot.value and lot.term.value == value for lot in sheet.story.lots)
    return any(is_told or _is_broken(sheet, count) for count in sheet.unit_counts.values())


def _is_broken(sheet: Sheet, count: Lot) -> bool:
    value = sheet.value(count.term)
    return value is not None and not count.kind.dimension and (value.denominator > 1 or value < 0)


def _is_decimal(value: Fraction) -> bool:
    return 10**6 % value.denominator == 0


def _may_be_cut_up(story: Story) -> bool:
    """Things that are shared, asked for with "how much", or counted by the hour."""
    is_a_rate = story.asked and any(per.kind.dimension for per in story.asked.lot.per)
    return bool(is_a_rate) or not story.script.asks({"many", "number"}) or any(lot.act == "share" for lot in story.lots)


def is_too_free(story: Story, steps: int, strain: int) -> bool:
    """A great liberty is believable in one or two plain steps. In a longer working it hides a miss."""
    return strain > 3 and bool(_factors(story) or steps > 1 + (not _has_rates(story)))


def spares_too_much(story: Story, steps: int, strain: int, unused: int, unexplained: int) -> bool:
    """So is a spare number. `unexplained` are those of the `unused` that the text gives no reason to pass over."""
    is_compared = any(lot.relation for lot in story.lots)
    if unexplained and (unused.bit_count() > 2 or (strain and is_compared)):
        return True
    if factors := _factors(story):
        return bool(strain or factors & unused or unexplained or steps > 1)
    if not steps:
        return _may_be_made_of_them(story, unexplained) or bool(
            strain or (_has_rates(story) and (unexplained or unused.bit_count() > 2))
        )
    longest = 3 if not unexplained else 1 if strain else 2
    return strain > 2 or steps > longest


def spares_too_much_for_a_topic(story: Story, unexplained: int) -> bool:
    """A topic may pass over one count of things that are only there: "a room of two rectangles"."""
    idle = [lot for lot in story.lots if lot.value and lot.is_state and not (lot.kind.dimension or lot.per)]
    return bool(unexplained) and all(lot.term.used != unexplained for lot in idle)


def _factors(story: Story) -> int:
    return sum({lot.relation.factor.used for lot in story.lots if lot.relation})


def _has_rates(story: Story) -> bool:
    return any(lot.is_rate for lot in story.lots)


def misses_the_question(sheet: Sheet, want: Lot, term: Term) -> bool:
    return (
        _is_a_sum_unasked(sheet.story, want, term)
        or _adds_a_part_to_its_whole(sheet, term)
        or _leaves_out_a_fellow(sheet, want, term)
        or _misses_the_start_of_a_change(sheet, want)
    )


def _misses_the_start_of_a_change(sheet: Sheet, want: Lot) -> bool:
    """A rise "by 25%" is a share of the start. If that is asked for, some unknown lot must stand for it."""
    is_changed = any(lot.relation and lot.relation.how == "share" and lot.has("as by") for lot in sheet.lots)
    return want.has("start") and is_changed and not any(lot.has("unstated", "vague") for lot in sheet.lots)


def _is_a_sum_unasked(story: Story, want: Lot, term: Term) -> bool:
    """The question asks for a difference or an average, and the working only adds."""
    if term.op != "sum" or len(_addends(term)) < len(term.args):
        return False
    if story.script.asks(listed("averaging")) and not want.per:
        return True
    return not want.has("total") and story.script.asks(listed("differing") - told_words(story))


def _is_a_system(story: Story) -> bool:
    """A total and a comparison of its parts, which need not come out even."""
    return any(lot.is_joint for lot in story.lots) and all(lot.is_joint or lot.is_compared for lot in story.lots)


def _adds_a_part_to_its_whole(sheet: Sheet, term: Term) -> bool:
    added = _addends(term)
    return any(part in added and first in added for part, whole in sheet.parts for first in _addends(whole)[:1])


def _addends(term: Term) -> list[Term]:
    return [each for each in (term.args if term.op == "sum" else (term,)) if each.op != "minus"]


def _leaves_out_a_fellow(sheet: Sheet, want: Lot, term: Term) -> bool:
    """The question is of all together, and an amount that is compared with one in the sum is missing from it."""
    names_its_terms = want.labels.has_list and not want.is_dated
    if not want.has("total") or want.has("need") or want.relation or names_its_terms:
        return False
    fellows = [lot for lot in sheet.lots if lot.is_compared and not lot.per and not lot.is_joint]
    left_out = [lot for lot in fellows if not (lot.term.unknowns & term.unknowns or lot.term.used & term.used)]
    return len(left_out) < len(fellows) and any(_is_covered(sheet, want, lot, fellows) for lot in left_out)


def _is_covered(sheet: Sheet, want: Lot, lot: Lot, fellows: list[Lot]) -> bool:
    """Whether no word of the question shuts the lot out."""
    story = sheet.story
    is_of_one_time = any(len(want.labels.facets.get(slot, ())) == 1 for slot in ("when", "hour"))
    is_of_one = is_of_one_time or want.labels.slot("who") in story.notes.cast.names
    if (is_of_one and clash(lot, want)) or lot.labels.clashes("sort", want.labels):
        return False
    noun = story.asked.lot.kind.noun if story.asked else ""
    is_of_one_kind = noun == want.kind.noun and any(each.kind.noun == noun for each in fellows)
    return not is_of_one_kind or sheet.fits(lot.kind, want.kind, ANYHOW)


def _may_be_made_of_them(story: Story, unexplained: int) -> bool:
    """A stock is not simply unchanged when something was made meanwhile."""
    return any(lot.act == "make" and lot.value and lot.term.used & unexplained for lot in story.lots[1:])
