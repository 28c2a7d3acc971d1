"""When a left-out number may bear on the answer, whatever contrast the text draws."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.story import Story

_MOST_LEFT_OUT = 2
"""Beside a product. A text with more spare numbers than that has a step that was missed."""


class Bearing:
    def __init__(self, story: Story) -> None:
        self.story, self.multiplies = story, story.proof.does("multiplication")

    def may_bear(self, mention: Mention) -> bool:
        saying = mention.saying
        is_inclusive = not GROUPS["including"].isdisjoint(saying.lemmas) and (
            saying.lemma != "count" or saying.link == "ing"
        )
        is_listed_first = any(
            _is_other(each) and each.slot == "conjunct" for each in saying.numbered if each in self.story.used
        )
        if (
            is_inclusive
            or is_listed_first
            or (len(self._spare) > len(self.story.used) + 1 and self._are_of_several_kinds)
        ):  # In "4 clamps and 7 other tools", the clamps are tools.
            return True
        return self._may_scale(mention) or self._comes_on_top(mention) or self._holds_the_counted(mention)

    def may_be_a_step(self, mention: Mention) -> bool:
        """Beside a product, a spare number that has no twin is left out only as a lone fact or as a supply."""
        return self.multiplies and not (self._are_few and (self._stands_alone(mention) or self._is_supply(mention)))

    def _may_scale(self, mention: Mention) -> bool:
        """It says how often or how long, in a story that tells an amount for a stretch of time."""
        is_occasions = (
            mention.noun in GROUPS["occasions"] and mention.slot != "subject" and mention.noun not in self.story.kinds
        )
        if not (is_occasions or mention.dimension == "time") or (
            mention.saying.lemma in self._verbs and mention.place == "object"
        ):
            return False
        if mention.slot == "in" and mention.saying in self.story.counted:
            return self.story.proof.asked.dimension == "time" or not self.story.proof.computes
        return any(map(_is_for_a_stretch, self.story.counted - {mention.saying})) and "old" not in mention.saying.lemmas

    def _comes_on_top(self, mention: Mention) -> bool:
        """ "25 more" of what is counted, and not of someone else's."""
        story, saying = self.story, mention.saying
        is_extra = not mention.modifiers.isdisjoint(("additional", "extra")) or mention.amount.degree is not None
        is_counted = mention.kind in story.kinds or mention.dimension in story.dimensions - {"count"}
        is_anothers = saying.holder in story.names - story.question.lemmas
        asks_all = story.question.is_state or story.question.says("total")
        is_wished = any(story.verb_class(each) == "want" for each in saying.family)
        is_other_sort = any(
            each.sorts & self._written and each.sorts.isdisjoint(mention.sorts) and mention.sorts for each in story.used
        )
        is_apart = (
            is_anothers or is_wished or bool(saying.standards) or (is_other_sort and not story.question.says("total"))
        )
        return is_extra and is_counted and asks_all and not is_apart

    def _holds_the_counted(self, mention: Mention) -> bool:
        """As "3 sets of pots" does, where pots are counted."""
        inner = mention.phrase.of.head if mention.phrase.of else None
        is_lot = mention.has("group", "container") and mention.noun not in self.story.kinds | self._written
        return is_lot and inner is not None and inner.lemma in self.story.kinds

    @cached_property
    def _are_few(self) -> bool:
        return len(self._spare) <= _MOST_LEFT_OUT

    @cached_property
    def _spare(self) -> list[Mention]:
        return [each for each in self.story.numbered if each not in self.story.used]

    @cached_property
    def _are_of_several_kinds(self) -> bool:
        """Spare numbers that are all told alike are a list to pick from. Told in several ways, they are a story."""
        return len({each.saying.lemma for each in self._spare}) > 2

    def _is_supply(self, mention: Mention) -> bool:
        """It is what there was to sell, where the question is what the sales brought."""
        sold = [each for each in self.story.used if self.story.verb_class(each.saying) == "sell"]
        return any(each.noun == mention.noun and mention.span < each.span for each in sold)

    def _stands_alone(self, mention: Mention) -> bool:
        """Nothing else in the text speaks of such things, or of what they are said per."""
        saying = mention.saying
        is_plain = not mention.scales and all(each.numbered for each in saying.dependents if each.link == "relative")
        is_measured = bool(mention.dimension) and mention.dimension in self.story.dimensions
        is_new = self._nouns[mention.noun] == 1 or bool(mention.dimension) or mention.has("place")
        return is_plain and bool(mention.noun) and is_new and not is_measured

    @cached_property
    def _verbs(self) -> set[str]:
        return {each.saying.lemma for each in self.story.used}

    @cached_property
    def _written(self) -> set[str]:
        return {word.lemma for saying in self.story.question.sayings for word in saying.words}

    @cached_property
    def _nouns(self) -> Counter[str]:
        return Counter(mention.noun for saying in self.story.sayings for mention in saying.mentions)


def _is_for_a_stretch(saying: Saying) -> bool:
    return any(each.dimension == "time" and each.slot in ("in", "per", "a", "an") for each in saying.mentions)


def _is_other(mention: Mention) -> bool:
    return "other" in mention.modifiers or (mention.amount.degree is not None and mention.amount.degree.norm == "other")
