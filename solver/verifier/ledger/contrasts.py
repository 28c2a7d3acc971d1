"""Whether a number that the proof leaves out plainly belongs to no chain that reaches the question."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.story import Story


class Description(NamedTuple):
    """All that could tell one amount from another."""

    sort: set[str]
    holder: set[str]
    occasion: set[str]
    deed: set[str]

    @property
    def words(self) -> set[str]:
        return self.sort | self.holder | self.occasion | self.deed


def describe(mention: Mention) -> Description:
    saying = mention.saying
    sort: set[str] = set()
    occasion: set[str] = set()
    for other in (each for member in saying.family for each in member.mentions):
        if other.top is mention.top:
            sort |= other.sorts | ({other.noun} if "name" in other.traits else set())
        elif not other.top.numbers and other.place != "subject" and not _hangs_on_another(other, mention):
            occasion |= other.sorts | {other.noun}
    subject = saying.subject
    is_own_subject = subject is None or subject.amount is not None or bool(subject.conjuncts)
    holder = set() if is_own_subject else {saying.holder}
    if subject is not None and not is_own_subject:
        occasion |= {word.lemma for word in (*subject.modifiers, subject.owner and subject.owner.head) if word}
    deed = {member.lemma for member in saying.family}
    return Description(sort, holder - {""}, occasion - HARMLESS["modifiers"] - {""}, deed - {""})


def _hangs_on_another(other: Mention, mention: Mention) -> bool:
    outer = other.top.outer
    return outer is not None and bool(outer.top.numbers) and outer.top is not mention.top


def dimension_of(noun: str) -> str:
    return unit.dimension if (unit := unit_of(noun)) else ""


class Contrasts:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.asked = story.asked_lemmas
        described = [describe(mention) for mention in story.terms.values()]
        # The words by which the question picks out the amounts that the proof uses.
        self.picks = Description(*({w for each in described for w in each[slot]} & self.asked for slot in range(4)))

    def excuse(self, mention: Mention) -> str:
        """The name of the contrast, or nothing."""
        story, saying = self.story, mention.saying
        if saying.asks:
            return ""
        own = describe(mention)
        if any(
            other.place not in (mention.place, "apposition") and mention.place != "apposition" and story.is_used(other)
            for other in saying.numbered
        ):
            return "other_measure" if self._is_side_measure(mention) else ""
        if self._is_other_kind(mention):
            return "other_kind"
        if self._is_asked_of_one(mention):
            return "asked_of_one"
        if self._is_superseded(mention):
            return "superseded"
        if self._compares_another(mention, own):
            return "other_holder"
        return "" if _scales(mention) else self._other_description(mention, own)

    def _other_description(self, mention: Mention, own: Description) -> str:
        if mention.kind in self._linked and not self._is_like_a_term(mention):
            return ""
        for slot in ("sort", "holder", "occasion"):
            picked, mine = getattr(self.picks, slot), getattr(own, slot)
            if picked - own.words and mine - self.asked and not (slot == "holder" and self._may_reach(mention.saying)):
                return f"other_{slot}"
        return "other_event" if self._is_other_event(mention.saying, own) else ""

    def _is_like_a_term(self, mention: Mention) -> bool:
        return not mention.kind or mention.kind in self.story.kinds

    def _may_reach(self, saying: Saying) -> bool:
        """Someone else's deed may be done to the one who is asked about."""
        return any("pronoun" in each.traits and each.place != "subject" for each in saying.mentions)

    @cached_property
    def _linked(self) -> set[str]:
        """The nouns that the question or a used clause mentions, other than as one of a list."""
        mentions = [each for saying in self.story.live for each in saying.mentions]
        return {
            each.kind
            for each in mentions
            if each.saying.asks
            or self.story.is_used(each.top)
            or (each.top.slot != "conjunct" and not each.top.numbers)
        } | self.story.kinds

    @cached_property
    def _timed(self) -> set[str]:
        """The dimensions that the proof or the question has, as a measure or as the base of a rate."""
        story = self.story
        per = {dimension_of(measure.per) for measure in story.proof.measures}
        return story.dimensions | per | {dimension_of(lemma) for lemma in self.asked}

    def _is_other_kind(self, mention: Mention) -> bool:
        story, kind = self.story, mention.kind
        if not kind or (_scales(mention) and not self.asked & story.kinds):
            return False
        if dimension := dimension_of(kind):
            return dimension not in self._timed and story.proof.asked.dimension == "count"
        if kind in self._linked or any(story.lexicon.may_be(kind, noun) for noun in self._gathered):
            return False
        return story.proof.asked.dimension == "count" or not self.asked.isdisjoint(
            story.kinds - {story.proof.asked.unit}
        )

    @cached_property
    def _gathered(self) -> list[str]:
        return [kind for kind in sorted(self.story.kinds) if not dimension_of(kind)]

    def _is_side_measure(self, mention: Mention) -> bool:
        """ "$382 in 44 days" and "4 mugs for $12 in all" give a whole, however long or many."""
        if mention.slot in ("in", "over", "during", "after") and dimension_of(mention.noun) == "time":
            return "time" not in self._timed
        if mention.slot == "during" and mention.is_definite:
            return mention.noun not in self.asked and "multiplication" not in self.story.proof.names
        return bool(mention.saying.says("total")) and "multiplication" not in self.story.proof.names

    def _is_asked_of_one(self, mention: Mention) -> bool:
        """ "How many in each box" does not turn on how many boxes there are, where the text too says "each box"."""
        sayings = [
            each.saying.asks
            for saying in self.story.live
            for each in saying.mentions
            if each.noun == mention.noun and each.phrase.determiner and each.phrase.determiner.sense == "each"
        ]
        return len(set(sayings)) == 2

    def _is_superseded(self, mention: Mention) -> bool:
        """A count from before an untold change, where the proof has a count from after it."""
        story, start = self.story, mention.phrase.span[0]
        if mention.saying.lemma not in GROUPS["stative"] or not any(each.says("now") for each in story.question):
            return False
        counts = [each for each in story.terms.values() if each.kind == mention.kind]
        recount = min(counts, key=lambda each: each.phrase.span, default=None)
        if recount is None or recount.saying.lemma not in GROUPS["stative"]:
            return False
        return any(start < place < recount.phrase.span[0] for place in self._vague_places)

    @cached_property
    def _vague_places(self) -> list[int]:
        return [each.phrase.span[0] for saying in self.story.sayings for each in saying.mentions if each.vague]

    def _compares_another(self, mention: Mention, own: Description) -> bool:
        """It compares someone who is neither asked about nor needed."""
        saying, story = mention.saying, self.story
        standards = [each for each in saying.dependents if each.link == "than"]
        parties = {each.noun for member in standards for each in member.mentions if "name" in each.traits}
        if not standards or not self.picks.holder:
            return False
        return bool((parties | own.holder) - story.counted_lemmas - self.asked)

    def _is_other_event(self, saying: Saying, own: Description) -> bool:
        story = self.story
        asked = [each for each in story.question if each.lemma in self.picks.deed]
        if not asked or not own.deed.isdisjoint(self.picks.deed - GROUPS["stative"]):
            return False
        if any(each.says("left") for each in story.question):
            return False
        if all(each.lemma in GROUPS["stative"] for each in asked):
            return any(story.verb_class(each) in ("act", "want", "need") for each in saying.family)
        if saying.lemma in GROUPS["stative"]:
            return True
        directions = {story.direction(each) for each in asked}
        is_loose = not GROUPS["generic"].isdisjoint(own.deed | self.picks.deed)
        return not is_loose or story.direction(saying) not in {"", *directions}


def _scales(mention: Mention) -> bool:
    """A factor, a percentage or a fraction of something."""
    amount = mention.phrase.amount
    is_share = any(number.percent or (number.value < 1 and "unit" not in mention.traits) for number in mention.numbers)
    return is_share or (amount is not None and amount.factor is not None)
