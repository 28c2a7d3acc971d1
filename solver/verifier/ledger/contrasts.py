"""Whether a number that the proof leaves out plainly belongs to no chain that reaches the question."""

from __future__ import annotations

from bisect import bisect
from functools import cached_property

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.descriptions import Description, describe
from wordstep.solver.verifier.ledger.story import Story


class Contrasts:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.asked = story.asked_lemmas
        self.described = story.described
        # The words by which the question picks out the amounts that the proof uses.
        self.picks = Description(
            *({word for each in self.described.values() for word in each[slot]} & self.asked for slot in range(4))
        )
        self.verbs = {mention.saying.lemma for mention in self.described}
        self.multiplies = "rate" in story.proof.names or "sharing" in story.proof.names

    def excuse(self, mention: Mention) -> str:
        """The name of the contrast, or nothing."""
        saying = mention.saying
        if saying.asks or saying.lemma in GROUPS["including"]:
            return ""
        if not self.story.used_places[saying] <= {mention.place, "apposition"} and mention.place != "apposition":
            return "other_measure" if self._is_side_measure(mention) else ""
        if self._is_asked_of_one(mention):
            return "asked_of_one"
        if self._is_other_kind(mention):
            return "other_kind"
        if self._is_superseded(mention):
            return "superseded"
        own = describe(mention)
        if self._compares_another(mention, own):
            return "other_holder"
        return "" if mention.scales else self._other_description(mention, own)

    def _is_parallel(self, saying: Saying) -> bool:
        """It is told in the same breath as a used number, or with the same verb."""
        return saying in self.story.counted or (saying.lemma in self.verbs and bool(saying.lemma))

    def _other_description(self, mention: Mention, own: Description) -> str:
        story, saying = self.story, mention.saying
        if mention.kind in self._linked and mention.kind and mention.kind not in story.kinds:
            return ""
        if self._is_dead_end(saying):
            return "other_kind"
        if self._buys_or_needs_more():
            return ""
        if self.picks.sort - own.words and own.sort - self.asked and self._all_are_sorted(mention.kind):
            return "other_sort"
        if self.picks.holder - own.words and own.holder - self.asked and not _may_reach(saying):
            return "other_holder"
        if _comes_on_top(mention) and not self._is_parallel(saying) and not self._is_wanted(saying):
            return ""
        if (
            self.picks.occasion - own.words
            and own.occasion - self.asked
            and self._is_rival_occasion(saying)
            and self._changes_are_placed
        ):
            return "other_occasion"
        return "other_event" if self._is_other_event(mention, own) else ""

    def _is_rival_occasion(self, saying: Saying) -> bool:
        is_in_kind = saying.lemma in GROUPS["stative"] and any(
            each.lemma in GROUPS["stative"] for each in self.story.counted
        )
        return self._is_parallel(saying) or (is_in_kind and "multiplication" not in self.story.proof.names)

    @cached_property
    def _changes_are_placed(self) -> bool:
        """Where there are two stocks, a change that names neither place may be to either."""
        changes = [each for mention, each in self.described.items() if mention.saying in self.story.changes]
        return not self.story.asks_state or all(not each.words.isdisjoint(self.picks.occasion) for each in changes)

    def _buys_or_needs_more(self) -> bool:
        """What one can buy, or needs to, turns on all that is spent and had."""
        is_open = any(each.lemma == "buy" and each.clause.form != "past" for each in self.story.question)
        return is_open and self.multiplies

    def _all_are_sorted(self, kind: str) -> bool:
        """Where there are two sorts, an amount that names neither may be of either."""
        return all(
            each.sort or not mention.noun or mention.is_definite
            for mention, each in self.described.items()
            if mention.kind == kind
        )

    def _is_dead_end(self, saying: Saying) -> bool:
        """ "There are 5 boxes in a case", where nothing else speaks of cases."""
        holders = [each for each in saying.mentions if each.slot in ("in", "per") and not each.is_definite]
        return saying.lemma == "be" and any(
            "container" in each.traits and self.story.mentioned[each.noun] == 1 for each in holders
        )

    @cached_property
    def _linked(self) -> set[str]:
        """The nouns that the question or a used clause mentions, other than as one of a list."""
        story = self.story
        mentions = [each for saying in story.live for each in saying.mentions]
        alone = [each for each in mentions if each.top.slot != "conjunct" and not each.top.numbers]
        kept = [each for each in mentions if each.saying.asks or story.is_used(each.top)]
        return {each.kind for each in (*alone, *kept)} | story.kinds

    @cached_property
    def _dimensions(self) -> set[str]:
        """Those that the proof or the question has, as a measure or as the base of a rate."""
        story = self.story
        per = {dimension_of(measure.per) for measure in story.proof.measures}
        return story.dimensions | per | {dimension_of(lemma) for lemma in self.asked}

    def _is_other_kind(self, mention: Mention) -> bool:
        story, kind, asks_count = self.story, mention.kind, self.story.proof.asked.dimension == "count"
        if not mention.scales and (dimension := dimension_of(kind)):
            is_apart = asks_count or "old" in mention.saying.lemmas
            return dimension not in self._dimensions and is_apart and story.proof.computes
        if not kind or kind in GROUPS["occasions"] or kind in self._linked or self._may_be_counted(kind):
            return False
        is_like_measure = dimension_of(mention.noun) in story.dimensions
        is_picked = mention.noun in self._picked_nouns if is_like_measure else bool(self._picked_nouns)
        if mention.scales:
            return is_picked and kind != "percent" and any(each.scales for each in self.described)
        if is_picked and (is_like_measure or self._is_parallel(mention.saying)):
            return True
        return asks_count and not is_like_measure and not self._ties(mention)

    @cached_property
    def _picked_nouns(self) -> set[str]:
        """The nouns of the used numbers whose kind the question names: "cup", if it asks for flour."""
        return {each.noun for each in self.described if each.kind in self.asked}

    def _may_be_counted(self, kind: str) -> bool:
        nouns = [noun for noun in self.story.kinds if not dimension_of(noun)]
        return any(self.story.lexicon.may_be(kind, noun) for noun in nouns)

    def _ties(self, mention: Mention) -> bool:
        """Its clause joins it to something that a used number is said of: "6 adults ride bicycles"."""
        is_doer = mention.slot == "subject"
        objects = {each.noun for each in mention.saying.objects if is_doer and not each.numbers}
        return not objects.isdisjoint(self._subjects) or (self._is_wanted(mention.saying) and self._asks_need)

    @cached_property
    def _subjects(self) -> set[str]:
        return {mention.saying.holder for mention in self.described} - {""}

    def _is_wanted(self, saying: Saying) -> bool:
        return any(self.story.verb_class(each) in ("need", "want") for each in saying.family)

    @cached_property
    def _asks_need(self) -> bool:
        return "shortfall" in self.story.proof.names

    def _is_side_measure(self, mention: Mention) -> bool:
        """ "$382 in 44 days" and "4 mugs for $12 in all" give a whole, however long or many."""
        if mention.slot in ("in", "over", "during", "after") and dimension_of(mention.noun) == "time":
            return "time" not in self._dimensions
        if mention.slot == "during" and mention.is_definite:
            return mention.noun not in self.asked and not self.multiplies
        return bool(mention.saying.says("total")) and "multiplication" not in self.story.proof.names

    def _is_asked_of_one(self, mention: Mention) -> bool:
        """ "How many in each box" does not turn on how many boxes there are, where the text too says "each box"."""
        return (mention.noun, True) in self._each and (mention.noun, False) in self._each

    @cached_property
    def _each(self) -> set[tuple[str, bool]]:
        return {(noun, saying.asks) for saying in self.story.live for _, noun in saying.bases if noun}

    def _is_superseded(self, mention: Mention) -> bool:
        """A count from before an untold change, where the proof has a count from after it."""
        recount = self._first_terms.get(mention.kind)
        if recount is None or not GROUPS["stative"].issuperset((mention.saying.lemma, recount.saying.lemma)):
            return False
        starts = self.story.vague_starts
        is_between = bisect(starts, mention.phrase.span[0]) < bisect(starts, recount.phrase.span[0])
        return is_between and any(each.says("now") for each in self.story.question)

    @cached_property
    def _first_terms(self) -> dict[str, Mention]:
        return {mention.kind: mention for mention in reversed(self.described)}

    def _compares_another(self, mention: Mention, own: Description) -> bool:
        """It compares someone who is neither asked about nor needed."""
        standards = [each for each in mention.saying.dependents if each.link == "than"]
        parties = {each.noun for member in standards for each in member.mentions if "name" in each.traits}
        is_stranger = bool((parties | own.holder) - self.story.counted_lemmas - self.asked)
        return bool(standards and self.picks.holder) and is_stranger and mention.slot == "object"

    def _is_other_event(self, mention: Mention, own: Description) -> bool:
        story, saying = self.story, mention.saying
        asked = [each for each in story.question if each.lemma in self.picks.deed]
        if not asked or any(each.says("left") for each in story.question):
            return False
        if all(each.lemma in GROUPS["stative"] for each in asked):
            is_idle = any(story.verb_class(each) in ("act", "want", "need") for each in saying.family)
            return is_idle or self._is_state_of_some(mention)
        picked, mine = self.picks.deed - GROUPS["stative"] - own.deed, own.deed - self.asked
        if not picked or not mine or any(story.lexicon.same_verb(one, other) for one in picked for other in mine):
            return False
        if saying.lemma in GROUPS["stative"]:
            return story.proof.computes
        if "comparison" in story.proof.names and "than" in {each.link for each in story.question}:
            return True
        if GROUPS["generic"].isdisjoint(picked | mine) and (
            not story.direction(saying) or all(map(story.direction, asked))
        ):
            return story.proof.computes or story.direction(saying) not in {story.direction(each) for each in asked}
        return story.direction(saying) not in {"", *map(story.direction, asked)} and all(map(story.direction, asked))

    def _is_state_of_some(self, mention: Mention) -> bool:
        """ "And 9 were torn" tells what some are like, and the question asks about them all."""
        saying = mention.saying
        is_state = saying.lemma in GROUPS["stative"] or (saying.clause.passive and not self.story.verb_class(saying))
        is_aside = saying.link == "and" and mention.slot == "subject" and not mention.noun and not saying.particle
        return (
            is_state
            and is_aside
            and self.story.proof.computes
            and self.asked <= self.story.counted_lemmas | GROUPS["plain"]
        )


def _comes_on_top(mention: Mention) -> bool:
    """ "An additional 5" is to be added to something."""
    amount = mention.phrase.amount
    return (amount is not None and amount.degree is not None) or any(
        word.lemma in ("additional", "extra") for each in mention.saying.mentions for word in each.phrase.modifiers
    )


def _may_reach(saying: Saying) -> bool:
    """Someone else's deed may be done to the one who is asked about."""
    return any("pronoun" in each.traits and each.place != "subject" and not each.is_self for each in saying.mentions)
