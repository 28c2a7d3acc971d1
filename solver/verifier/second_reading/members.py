"""The story names several, and one of them has no amount."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.solver.verifier.second_reading.labels import NO_WORDS
from wordstep.solver.verifier.second_reading.lots import is_one_list
from wordstep.solver.verifier.second_reading.mentions import is_single
from wordstep.solver.verifier.second_reading.scenes import head_of, is_counted, within
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.words import listed
from wordstep.solver.verifier.second_reading.working import Working


def _leaves_out_a_listed_one(working: Working) -> bool:
    """Of "red, blue and green" or "Monday, Tuesday and Friday", all but one have an amount."""
    if not working.is_plain_sum:
        return False
    counted = NO_WORDS.union(*(lot.names for lot in working.story.lots if not lot.has("implied")))
    summed = NO_WORDS.union(*(lot.names for lot in working.used))
    for members in _lists(working.story):
        missing = members - counted
        is_asked = bool(missing & working.story.question_words) or (members & summed).isdisjoint(
            working.story.question_words
        )
        if len(members & summed) > 1 and missing and is_asked:
            return True
    return False


def _lists(story: Story) -> Iterator[set[str]]:
    for phrase in (inner for scene in story.scenes for slot in scene.slots for inner in within(slot.phrase)):
        if phrase.conjuncts and not is_counted(phrase):
            yield {
                head_of(each)
                for each in phrase.conjuncts
                if each.head and not each.modifiers and (is_single(each) or not each.determiner)
            }
        if any("and" in word.norm.split() for word in phrase.modifiers):
            yield {part for word in phrase.modifiers for part in word.norm.split()} - {"and"}


def _leaves_out_a_later_one(working: Working) -> bool:
    """Of 3 tests, only the first and the second are told."""
    used, ordinals = working.used, listed("ordinals") - {"other", "last"}
    if (
        not working.is_plain_sum
        or not all(ordinals & lot.cues for lot in used)
        or ordinals & working.story.question_words
    ):
        return False
    counts = (
        lot for lot in working.story.lots if lot.value and lot not in used and not (lot.kind.dimension or lot.per)
    )
    return any(lot.kind != used[0].kind and lot.term.value == len(used) + 1 for lot in counts)


def leaves_out_a_member(working: Working) -> bool:
    signs = _leaves_out_a_listed_one, _leaves_out_a_later_one, _gives_one_the_share_of_two, _leaves_out_a_vague_one
    return any(sign(working) for sign in (*signs, _takes_a_mixture_for_one_kind))


def _takes_a_mixture_for_one_kind(working: Working) -> bool:
    """ "24 apples and pears" are not 24 apples."""
    mixtures = (lot.labels.slot("sort") for lot in working.used if len(lot.labels.facets.get("sort", ())) > 1)
    is_of_one = not working.is_solved and not working.want.labels.has_list
    return is_of_one and any(working.want.kind.noun in kinds for kinds in mixtures)


def _gives_one_the_share_of_two(working: Working) -> bool:
    """A total for a hat, a bag and a belt, less the hat, is not the bag."""
    is_a_rest = working.is_solved and len({lot.kind[:2] for lot in working.used}) == 1
    if not is_a_rest or any(lot.relation or lot.is_rate for lot in working.story.lots):
        return False
    singly = (lot for lot in working.story.lots if not (lot.has("implied", "total") or lot.labels.has_list))
    counted, asked = NO_WORDS.union(*(lot.names for lot in singly)), working.want.names
    return any(
        members & counted - asked and members & asked and members - counted - asked for members in _lists(working.story)
    )


def _leaves_out_a_vague_one(working: Working) -> bool:
    """$15 for "some pens and 3 pads" is not for the pads alone."""
    vague = [lot for lot in working.story.lots if lot.has("vague") and not lot.has("question")]
    counts = [lot for lot in working.used if not lot.kind.dimension and not lot.per]
    is_shared_out = working.is_solved and bool(working.want.per) and len(working.used) == 2
    return is_shared_out and any(
        one.kind != other.kind and one.clause == other.clause and is_one_list(one, other)
        for one in vague
        for other in counts
    )
