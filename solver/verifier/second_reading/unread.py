"""Words that change a story and that no rule reads. Another reader may miss them too, so no value is given."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.kinds import Kind, size
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.mentions import is_each
from wordstep.solver.verifier.second_reading.scenes import Scene, within
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.words import listed


def has_unread_words(story: Story, want: Lot) -> bool:
    return (
        _repeats_a_deed(story, want)
        or _picks_an_extreme(story, want)
        or _makes_an_exception(story)
        or _adds_an_untold_amount(story)
        or _asks_in_a_number(story)
        or _has_a_range_of_days(story)
        or _has_an_unanswered_period(story, want)
    )


def _repeats_a_deed(story: Story, want: Lot) -> bool:
    """A deed is repeated, undone or multiplied with no number."""
    last = {draft.scene.sentence: draft.scene for draft in story.drafts if not draft.lot.has("implied")}
    told = [scene for scene in story.scenes if "question" not in scene.flags]
    bare = (
        scene for scene in told if scene.sentence >= min(last, default=0) and _is_bare(scene, last.get(scene.sentence))
    )
    is_multiplied = any(
        scene.verb in listed("multiplying") and not _is_of_one_stock(story, scene, want) for scene in told
    )
    return is_multiplied or any(not listed("repeating").isdisjoint(_words(scene)) for scene in bare)


def _is_of_one_stock(story: Story, scene: Scene, want: Lot) -> bool:
    """Whether "doubles them" plainly doubles one stock after it was told, and the question is of all of that."""
    told = [lot for lot in story.lots if not lot.has("implied")]
    kinds = {*(lot.kind for lot in told), *story.notes.plurals}
    owners = {lot.labels.slot("who") for lot in told if "who" in lot.labels.facets}
    is_one = sum(lot.is_state for lot in told) == len(kinds) == 1 and len(owners) < 2
    if "multiplied" not in scene.flags or not is_one or not told[0].is_state:
        return False
    return (told[0].has("past") or "past" not in scene.flags) and _asks_for_all_of(told[0], want)


def _asks_for_all_of(stock: Lot, want: Lot) -> bool:
    is_plain = want.is_state and not want.relation and not want.has("more")
    return is_plain and want.names - {""} <= stock.names


def _picks_an_extreme(story: Story, want: Lot) -> bool:
    is_compared = want.relation or any(lot.relation for lot in story.lots)
    return not is_compared and not listed("picking").isdisjoint(story.question_words - told_words(story))


def _is_bare(scene: Scene, last_told: Scene | None) -> bool:
    """A clause that leads up to an amount ("She went back and bought 4") is no deed of its own."""
    return last_told is None or (scene.start > last_told.start and scene.root is not last_told.root)


def _words(scene: Scene) -> set[str]:
    modifiers = (
        word for slot in scene.slots for inner in within(slot.phrase) for word in (*inner.modifiers, inner.head)
    )
    return {scene.verb, scene.particle, *(word.norm for word in (*scene.adverbs, *modifiers) if word)}


def told_words(story: Story) -> frozenset[str]:
    return frozenset().union(*(lot.cues for lot in story.lots if not lot.has("question")))


def _asks_in_a_number(story: Story) -> bool:
    """The "hundred" of "how many hundred eggs" is parsed as an amount, and is none."""
    asked = story.script.asked_phrase
    if asked is None or asked.head:
        return False
    return any(each.at == asked.span[1] + 1 and each.value >= 100 for each in story.script.figures)


def _has_a_range_of_days(story: Story) -> bool:
    """ "Monday to Friday" counts the occasions of a daily habit."""
    slots = (slot for scene in story.scenes for slot in scene.slots)
    days = [slot for slot in slots if slot.phrase.head and slot.phrase.head.sense in ("weekday", "weekdays")]
    is_daily = any(per.kind.noun == "day" for lot in story.lots for per in lot.per)
    is_a_habit = is_daily or any(is_each(slot.phrase) for slot in days)
    return is_a_habit and any(slot.key in ("through", "to") for slot in days)


def _has_an_unanswered_period(story: Story, want: Lot) -> bool:
    """The question is of a week or more, and the habits of the story are told with no time at all."""
    told = [lot for lot in story.lots if not lot.has("question")]
    periods = [lot.kind for lot in story.lots if lot.has("question") and lot.has("as in", "as for", "as over")]
    periods += [per.kind for per in want.per if per.is_period]
    is_long = any(kind.dimension == "time" and size(kind) > size(Kind("day", "time")) for kind in periods)
    has_habits = any(lot.has("present") and not lot.is_state and not lot.has("implied") for lot in told)
    return is_long and has_habits and not any(map(_speaks_of_time, told))


def _speaks_of_time(lot: Lot) -> bool:
    return "when" in lot.labels.facets or "time" in (lot.kind.dimension, *(per.kind.dimension for per in lot.per))


def _makes_an_exception(story: Story) -> bool:
    """ "Except the last 2", "gets 1 free"."""
    told = [lot for lot in story.lots if lot.value]
    are_free = ("free" in lot.cues and not lot.is_state and not lot.kind.dimension for lot in told)
    return any(are_free) or any(lot.has("as except") for lot in told)


def _adds_an_untold_amount(story: Story) -> bool:
    """ "How many legs are there, including the farmer's?" """
    asking = (scene for scene in story.scenes if "question" in scene.flags)
    added = (each for scene in asking for each in scene.phrases("object" if scene.verb == "include" else "with"))
    return any(each.owner and not each.head for each in added)
