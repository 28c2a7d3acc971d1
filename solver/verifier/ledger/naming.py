"""Where the question names the very amounts that the proof uses, a number that lacks such a name is not meant."""

from __future__ import annotations

from functools import cached_property

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.solver.verifier.ledger.clauses import Mention
from wordstep.solver.verifier.ledger.rivals import Rivals
from wordstep.solver.verifier.ledger.story import Story

_IDLE = GROUPS["asking"] | GROUPS["plain"] | GROUPS["stative"] | HARMLESS["modifiers"]


class Naming:
    def __init__(self, story: Story, rivals: Rivals) -> None:
        self.story, self.rivals = story, rivals
        self.asked = rivals.asked - _IDLE - {""}

    def excuse(self, mention: Mention) -> str:
        if self._compares_an_outsider(mention):
            return "other_holder"
        if not self._is_grounded or self._may_change_the_asked(mention) or mention.scales:
            return ""
        own = self._description(mention)
        flat = set().union(*own.values())
        slots = [
            self._sets_apart(self._description(each), own, flat) for each in self.story.used if self._is_named(each)
        ]
        is_foreign = bool(own["other_holder"] - self.rivals.told)
        return next(filter(None, slots), "") if all(slots) or (is_foreign and mention.saying.is_state) else ""

    def _description(self, mention: Mention) -> dict[str, set[str]]:
        deeds = {each.lemma for each in mention.saying.family} - GROUPS["stative"] - {""}
        return {**self.rivals.words[mention], "other_event": deeds}

    def _is_named(self, used: Mention) -> bool:
        return not used.saying.asks and not used.scales

    def _sets_apart(self, used: dict[str, set[str]], own: dict[str, set[str]], flat: set[str]) -> str:
        """The slot in which the used number has a word of the question, and this one has another word."""
        for slot, words in used.items():
            names, rivals = (words & self.asked) - flat, own[slot] - words
            if names and rivals and not any(self._may_mean(slot, one, other) for one in rivals for other in names):
                return slot
        return ""

    def _may_mean(self, slot: str, word: str, name: str) -> bool:
        """To get may be to earn, and a rose may be one of the flowers."""
        lexicon = self.story.lexicon
        if slot == "other_event":
            ways = {self.story.way_of(each) for each in (word, name)}
            is_loose = not GROUPS["generic"].isdisjoint((word, name)) and (len(ways) == 1 or "" in ways)
            return is_loose or lexicon.same_verb(word, name) or word in GROUPS["phases"] | {"do"}
        return (
            word in GROUPS["anything"]
            or lexicon.is_a(word, name)
            or (slot == "other_kind" and lexicon.may_be(word, name))
        )

    @cached_property
    def _is_grounded(self) -> bool:
        """Every word of the question is one that a used number is told with."""
        story = self.story
        return story.proof.computes and self.asked <= story.counted_lemmas and not story.question.is_denied

    def _may_change_the_asked(self, mention: Mention) -> bool:
        question, saying = self.story.question, mention.saying
        asks_stock = question.is_state or question.says("left", "still", "now") or "remain" in question.lemmas
        is_a_rate_s_count = bool(saying.bases) or any(each.saying.bases for each in self.story.used)
        counts_doers = bool(mention.noun) and any(each.saying.holder == mention.noun for each in self.story.used)
        is_same_way = question.says("total") and mention.kind in self.story.kinds | {""} and not saying.is_state
        return (
            (asks_stock and not saying.is_state)
            or (is_a_rate_s_count and mention.slot == "subject")
            or counts_doers
            or is_same_way
        )

    def _compares_an_outsider(self, mention: Mention) -> bool:
        """It only tells, by a comparison, what someone has who is not asked about."""
        story, saying = self.story, mention.saying
        asks_of_one = not story.question.says("total") and not story.names.isdisjoint(story.question.lemmas)
        is_outsider = saying.holder in story.names - story.question.lemmas
        return asks_of_one and is_outsider and bool(saying.standards) and mention.slot == "object"
