"""Signs that the general rules missed what a story means. Another reader may miss it too, so no value is given."""

from __future__ import annotations

from fractions import Fraction

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.equations import Linear
from wordstep.solver.verifier.second_reading.kinds import ANYHOW, Kind, size
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash
from wordstep.solver.verifier.second_reading.mentions import is_each
from wordstep.solver.verifier.second_reading.scenes import Scene, within
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term
from wordstep.solver.verifier.second_reading.words import listed


def has_unread_words(story: Story) -> bool:
    """A deed that is repeated or undone with no number, or a question that picks an extreme."""
    told = [draft.scene for draft in story.drafts if not draft.lot.has("implied")]
    last = {scene.sentence: scene for scene in told}
    began = min(last, default=0)
    bare = (scene for scene in story.scenes if scene.sentence >= began and _is_bare(scene, last.get(scene.sentence)))
    if any(not listed("repeating").isdisjoint(_words(scene)) for scene in bare if "question" not in scene.flags):
        return True
    if _has_an_unread_calendar(story) or _has_an_unread_offer(story):
        return True
    is_compared = any(lot.relation for lot in story.lots) or not story.asked or story.asked.lot.relation
    return not is_compared and not listed("picking").isdisjoint(story.question_words - _told_words(story))


def _is_bare(scene: Scene, last_told: Scene | None) -> bool:
    """A clause that leads up to an amount ("She went back and bought 4") is no deed of its own."""
    return last_told is None or (scene.start > last_told.start and scene.root is not last_told.root)


def _words(scene: Scene) -> set[str]:
    modifiers = (
        word for slot in scene.slots for inner in within(slot.phrase) for word in (*inner.modifiers, inner.head)
    )
    return {scene.verb, scene.particle, *(word.norm for word in (*scene.adverbs, *modifiers) if word)}


def _told_words(story: Story) -> frozenset[str]:
    return frozenset().union(*(lot.cues for lot in story.lots if not lot.has("question")))


def is_doubtful(story: Story, answer: Linear, unexplained: int) -> bool:
    """Nothing of the text is in it, it is a zero that equations forced, or a rate or an addition is left out."""
    is_forced_zero = answer.grounds and not answer.constant and "all" not in story.words
    if not answer.used or is_forced_zero:
        return True
    return any(_cannot_be_idle(lot, story) for lot in story.lots if lot.value and lot.term.used & unexplained)


def _cannot_be_idle(lot: Lot, story: Story) -> bool:
    asked = story.asked.lot if story.asked else lot
    if lot.clause == asked.clause and not lot.has("definite", "size") and not lot.kind.dimension:
        return True
    is_of_the_asked = lot.kind[:2] == asked.kind[:2] or not asked.kind.noun
    return is_of_the_asked and (lot.is_rate or (lot.has("more") and asked.has("total")))


def comes_out_in_bits(sheet: Sheet, answer: Answer, form: Linear) -> bool:
    """Whole numbers lead to a part of a thing that is counted, or to a measure with no end to its decimals."""
    story = sheet.story
    if any(_is_broken(sheet, lot) for lot in sheet.unit_counts.values()):
        return True
    if sheet.unit_counts and any(lot.value and lot.term.value == form.constant for lot in story.lots):
        return True  # the unknown count only led back to a number of the text
    if form.constant.denominator == 1 or not listed("fractional").isdisjoint(story.words):
        return False
    told = [lot.term.value for lot in story.lots if lot.value and (lot.kind.dimension or not lot.relation)]
    if sheet.strain() > 1 and all(value.denominator == 1 for value in told):
        return True
    if answer.unit:
        return (
            not _is_decimal(form.constant)
            and all(map(_is_decimal, told))
            and form.used.bit_count() > 2
            and not _is_a_system(story)
        )
    is_rate = bool(story.asked and any(per.kind.dimension for per in story.asked.lot.per))
    return all(value.denominator == 1 for value in told) and bool(told) and not is_rate and not _is_cut_up(story)


def _is_broken(sheet: Sheet, count: Lot) -> bool:
    value = sheet.value(count.term)
    return value is not None and not count.kind.dimension and (value.denominator > 1 or value < 0)


def _is_decimal(value: Fraction) -> bool:
    return 10**6 % value.denominator == 0


def _is_cut_up(story: Story) -> bool:
    """Whether the question asks "how much" of things, which are then such as can be cut."""
    return not story.script.asks({"many", "number"}) or any(lot.act == "share" for lot in story.lots)


def is_too_free(story: Story, answer: Linear, unused: int, unexplained: int, strain: int) -> bool:
    """A liberty or a spare number is believable beside one or two plain steps. In a longer working it hides a miss."""
    factors = sum({lot.relation.factor.used for lot in story.lots if lot.relation})
    has_rates = any(lot.is_rate for lot in story.lots)
    steps = answer.used.bit_count() - 1
    if not unused:
        return strain > 3 and bool(factors or steps > 1 + (not has_rates))
    if unexplained and (unused.bit_count() > 2 or (strain and any(lot.relation for lot in story.lots))):
        return True
    if factors:
        return bool(strain or factors & unused or unexplained or steps > 1)
    if not steps:
        return bool(strain or (has_rates and (unexplained or unused.bit_count() > 2)))
    return steps > 3 or strain > 2 or (steps > 1 and bool(unexplained) and (strain > 0 or steps > 2))


def _has_an_unread_calendar(story: Story) -> bool:
    """Named days that count the occasions of a habit, or a period in the question that no rate answers to."""
    if story.asked is None:
        return False
    habits = [lot for lot in story.lots if not lot.has("implied", "question")]
    days = [
        slot
        for scene in story.scenes
        for slot in scene.slots
        if slot.phrase.head and slot.phrase.head.sense in ("weekday", "weekdays")
    ]
    is_daily = any(per.kind.noun == "day" for lot in habits for per in lot.per)
    if any(slot.key in ("through", "to") for slot in days) and (is_daily or any(is_each(slot.phrase) for slot in days)):
        return True
    periods = [
        lot.kind
        for lot in story.lots
        if lot.has("question", "asked") and lot.has("as in", "as for", "as over") and lot.kind.dimension == "time"
    ]
    periods += [per.kind for per in story.asked.lot.per if per.is_period]
    is_timeless = not any(lot.kind.dimension == "time" for lot in story.lots if not lot.has("question")) and not any(
        (lot.kind.dimension == "time" and size(lot.kind) >= size(Kind("day", "time")))
        or "when" in lot.labels.facets
        or any(per.kind.dimension == "time" for per in lot.per)
        for lot in habits
    )
    return (
        is_timeless
        and any(size(kind) > size(Kind("day", "time")) for kind in periods)
        and any(lot.has("present") and not lot.is_state for lot in habits)
    )


def _has_an_unread_offer(story: Story) -> bool:
    """A word that makes an exception, or multiplies with no number."""
    scenes = [scene for scene in story.scenes if "question" not in scene.flags]
    if any(scene.verb in listed("multiplying") for scene in scenes):
        return True
    return any(
        lot.has("as except") or ("free" in lot.cues and not lot.is_state and not lot.kind.dimension)
        for lot in story.lots
        if lot.value
    )


def ignores_the_question(sheet: Sheet, want: Lot, term: Term) -> bool:
    """The question asks for a difference or an average, and the working is a plain sum."""
    story = sheet.story
    is_plain_sum = term.op == "sum" and all(arg.op != "minus" for arg in term.args)
    if story.script.asks(listed("averaging")) and not want.per:
        return is_plain_sum
    told = _told_words(story)
    return (
        is_plain_sum
        and not want.has("total")
        and any(word not in told for word in listed("differing").intersection(story.script.asked))
    )


def _is_a_system(story: Story) -> bool:
    """A total and a comparison of its parts, which need not come out even."""
    return any(lot.is_joint for lot in story.lots) and all(lot.is_joint or lot.is_compared for lot in story.lots)


def adds_a_part_to_its_whole(sheet: Sheet, term: Term) -> bool:
    added = _addends(term)
    return any(part in added and _addends(whole)[:1] and _addends(whole)[0] in added for part, whole in sheet.parts)


def _addends(term: Term) -> list[Term]:
    return [each for each in (term.args if term.op == "sum" else (term,)) if each.op != "minus"]


def leaves_out_a_fellow(sheet: Sheet, want: Lot, term: Term) -> bool:
    """The question is of all together, and an amount that is compared with one in the sum is missing from it."""
    is_of_one = (
        any(len(want.labels.facets.get(slot, ())) == 1 for slot in ("when", "hour"))
        or want.labels.slot("who") in sheet.story.notes.cast.names
    )
    if not want.has("total") or want.has("need") or want.relation or (want.labels.has_list and not want.is_dated):
        return False
    fellows = [lot for lot in sheet.lots if lot.is_compared and not lot.per and not lot.is_joint]
    left_out = [lot for lot in fellows if not (lot.term.unknowns & term.unknowns or lot.term.used & term.used)]
    if len(left_out) == len(fellows):
        return False
    is_told_kind = any(lot.kind.noun == want.kind.noun for lot in fellows) and want.kind.noun == (
        sheet.story.asked and sheet.story.asked.lot.kind.noun
    )
    return any(
        not (is_of_one and clash(lot, want))
        and not lot.labels.clashes("sort", want.labels)
        and (not is_told_kind or sheet.fits(lot.kind, want.kind, ANYHOW))
        for lot in left_out
    )
