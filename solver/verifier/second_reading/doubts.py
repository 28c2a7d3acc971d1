"""Signs that the general rules missed what a story means. Another reader may miss it too, so no value is given."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.equations import Linear
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.scenes import Scene, within
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.words import listed


def has_unread_words(story: Story) -> bool:
    """A deed that is repeated or undone with no number, or a question that picks an extreme."""
    told = [draft.scene for draft in story.drafts if not draft.lot.has("implied")]
    last = {scene.sentence: scene for scene in told}
    began = min(last, default=0)
    bare = (scene for scene in story.scenes if scene.sentence >= began and _is_bare(scene, last.get(scene.sentence)))
    if any(not listed("repeating").isdisjoint(_words(scene)) for scene in bare if "question" not in scene.flags):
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
    is_of_the_asked = lot.kind[:2] == asked.kind[:2] or not asked.kind.noun
    return is_of_the_asked and (lot.is_rate or (lot.has("more") and asked.has("total")))
