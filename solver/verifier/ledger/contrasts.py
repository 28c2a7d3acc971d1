"""Whether a number that the proof leaves out plainly belongs to no chain that reaches the question."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from functools import cached_property

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.descriptions import Description, describe
from wordstep.solver.verifier.ledger.story import Story


class Contrasts:
    def __init__(self, story: Story) -> None:
        self.story, self.question, self.asked = story, story.question, story.question.lemmas
        described = story.described.values()
        # The words by which the question picks out the amounts that the proof uses.
        self.picks = Description(*({word for each in described for word in each[n]} & self.asked for n in range(4)))
        written = {word.lemma for saying in self.question.sayings for word in saying.words}
        self.picks = self.picks._replace(holder=self.picks.holder & (written | story.names))
        self.picked_nouns = {each.noun for each in story.used if each.kind in self.asked}  # "cup", if it asks for flour
        self.verbs = {each.saying.lemma for each in story.used} - {""}
        self.subjects = {each.saying.holder for each in story.used} - {""}
        self.has_rate = story.proof.does("rate", "sharing")
        self.has_factor = any(each.scales for each in story.used)
        self.each = {(noun, saying.asks) for saying in story.live for _, noun in saying.bases if noun}
        self.dimensions = story.dimensions | set(map(dimension_of, (*story.proof.bases, *self.asked)))

    def excuse(self, mention: Mention) -> str:
        """The name of the contrast, or nothing."""
        saying = mention.saying
        places = self._used_places[saying]
        if places and not places & {mention.place, "apposition"} and mention.place != "apposition":
            return "other_measure" * (self._is_side_measure(mention) or self._is_side_count(mention))
        if self._is_beside_the_deed(mention):
            return "other_event"
        if {(mention.noun, True), (mention.noun, False)} <= self.each:
            return "asked_of_one"
        if self._is_other_kind(mention):
            return "other_kind"
        if self._is_superseded(mention):
            return "superseded"
        own = describe(mention)
        if self._compares_another(mention, own):
            return "other_holder"
        is_linked = mention.kind in self._linked - self.story.kinds - {""}
        return "" if mention.scales or is_linked else self._other_description(mention, own)

    def _is_beside_the_deed(self, mention: Mention) -> bool:
        """The proof adds up what was done, as asked. What became of it, or how long it took, is no part of that."""
        story, saying = self.story, mention.saying
        if not self._sums_one_deed or saying.lemma in self.verbs or saying.bases or mention.scales:
            return False
        if mention.dimension == "time" and "time" not in self.dimensions:
            return not any(each.bases for each in story.sayings)
        return self._goes_out(saying) and saying.particle != "back" and not any(map(self._goes_out, story.counted))

    def _goes_out(self, saying: Saying) -> bool:
        return self.story.direction(saying) == "out" or self.story.verb_class(saying) == "sell"

    @cached_property
    def _sums_one_deed(self) -> bool:
        """Money that is "made" or "saved" may be what is left of it, so that is no such sum."""
        question, proof = self.question, self.story.proof
        is_past_deed = not question.is_state and "past" in question.forms and not question.adverbs - {"total"}
        only_adds = proof.does("addition") and not proof.does("subtraction", "multiplication", "comparison")
        may_be_net = proof.asked.dimension == "money" and not self.verbs.isdisjoint(GROUPS["netting"])
        return is_past_deed and only_adds and self.verbs == {question.sayings[0].lemma} and not may_be_net

    @cached_property
    def _used_places(self) -> dict[Saying, set[str]]:
        used = self.story.used
        return {saying: {each.place for each in saying.numbered if each in used} for saying in self.story.sayings}

    def _is_side_measure(self, mention: Mention) -> bool:
        """Both "$382 in 44 days" and "4 mugs for $12 in all" give a whole, however long or many."""
        if mention.slot in ("in", "over", "during", "after") and mention.dimension == "time":
            return "time" not in self.dimensions
        if mention.slot == "during" and mention.is_definite:
            return mention.noun not in self.asked and not self.has_rate
        return mention.saying.says("total") and not self.story.proof.does("multiplication")

    def _is_side_count(self, mention: Mention) -> bool:
        """In "a hotel with 22 rooms washed 38 sheets", nothing else speaks of rooms. But doers and times multiply."""
        saying, noun = mention.saying, mention.noun
        is_traded = self.story.verb_class(saying) in ("buy", "sell") and mention.place == "object"
        is_repeat = noun in GROUPS["occasions"] or (
            mention.slot in ("for", "time", "extent") and noun in GROUPS["periods"]
        )
        if mention.slot == "subject" or mention.scales or is_repeat or not self.story.proof.computes:
            return False
        if is_traded:
            return saying.is_total and not saying.bases
        if mention.dimension:
            return mention.dimension not in self.dimensions
        is_company = mention.has("person") and mention.slot in ("with", "to")
        return bool(noun) and self._nouns[noun] == 1 and not is_company and not self._may_be_counted(noun)

    def _is_parallel(self, saying: Saying) -> bool:
        """It is told in the same breath as a used number, or with the same verb."""
        return saying in self.story.counted or saying.lemma in self.verbs

    def _is_wanted(self, saying: Saying) -> bool:
        return any(self.story.verb_class(each) in ("need", "want") for each in saying.family)

    def _is_other_kind(self, mention: Mention) -> bool:
        story, kind, asks_count = self.story, mention.kind, self.story.proof.asked.dimension == "count"
        if not mention.scales and dimension_of(kind):
            return self._is_other_dimension(mention)
        if not self._is_unrelated(mention):
            return False
        is_like_measure = mention.dimension in story.dimensions
        is_picked = mention.noun in self.picked_nouns if is_like_measure else bool(self.picked_nouns)
        if mention.scales:
            return kind != "percent" and is_picked and self.has_factor
        if is_picked and (is_like_measure or self._is_parallel(mention.saying)):
            return True
        return (asks_count or self._has_no_measure(mention)) and not is_like_measure and not self._is_tied(mention)

    def _is_unrelated(self, mention: Mention) -> bool:
        kind = mention.kind
        if kind in ("", "one") or kind in GROUPS["occasions"] or kind in self._linked:
            return False
        return not self._may_be_counted(kind) or self._is_listed_apart(mention)

    def _is_listed_apart(self, mention: Mention) -> bool:
        """To say "photos and videos" is to say that the videos are not among the photos."""
        fellows = [each for each in mention.saying.numbered if each in self.story.used and each.place == mention.place]
        return any(each.noun and each.kind in self.asked for each in fellows)

    def _has_no_measure(self, mention: Mention) -> bool:
        """People may each pay, and what is traded has a price. Other things bear on no amount of money or time."""
        is_traded = self.story.verb_class(mention.saying) in ("buy", "sell", "pay", "need", "want", "cost")
        is_people = mention.has("person") or "person" in self.story.lexicon.noun_classes(mention.kind)
        works = self.story.proof.does("addition", "subtraction", "multiplication")
        return works and not (is_traded or is_people or mention.saying.bases)

    def _is_other_dimension(self, mention: Mention) -> bool:
        """A measure may be a step to another measure, as miles are to dollars. To a count, or as an age, it is not."""
        proof = self.story.proof
        if {mention.noun, proof.asked.unit} <= GROUPS["coins"] and not proof.does("conversion"):
            return mention.noun != proof.asked.unit and proof.asked.unit in self.asked
        is_apart = proof.asked.dimension == "count" or "old" in mention.saying.lemmas
        return is_apart and proof.computes and dimension_of(mention.kind) not in self.dimensions

    @cached_property
    def _linked(self) -> set[str]:
        """The nouns that the question or a used clause mentions, other than as one of a list."""
        story = self.story
        mentions = [each for saying in story.live for each in saying.mentions]
        alone = [each for each in mentions if each.top.slot != "conjunct" and not each.top.numbers]
        kept = [each for each in mentions if each.saying.asks or each.top in story.used]
        return {each.kind for each in (*alone, *kept)} | story.kinds

    def _may_be_counted(self, kind: str) -> bool:
        return any(self.story.lexicon.may_be(kind, noun) for noun in self._counted_nouns)

    @cached_property
    def _counted_nouns(self) -> list[str]:
        return [noun for noun in sorted(self.story.kinds) if not dimension_of(noun)]

    def _is_tied(self, mention: Mention) -> bool:
        """Its clause joins it to the proof: "6 adults ride bicycles", where a used number is said of bicycles."""
        saying = mention.saying
        objects = {each.noun for each in saying.objects if mention.slot == "subject" and not each.numbers}
        if saying.lemma == "do" and _comes_on_top(mention):
            return True  # "She did another set."
        return not objects.isdisjoint(self.subjects) or (self._is_wanted(saying) and self.story.proof.does("shortfall"))

    def _is_superseded(self, mention: Mention) -> bool:
        """A count from before an untold change, where the proof has a count from after it."""
        recount = self._first_terms.get(mention.kind)
        if recount is None or not (mention.saying.is_state and recount.saying.is_state and self.question.says("now")):
            return False
        return bisect(self._vague_spans, mention.span) < bisect(self._vague_spans, recount.span)

    @cached_property
    def _first_terms(self) -> dict[str, Mention]:
        return {each.kind: each for each in sorted(self.story.used, key=lambda each: each.span, reverse=True)}

    @cached_property
    def _vague_spans(self) -> list[tuple[int, int]]:
        return sorted(each.span for saying in self.story.sayings for each in saying.mentions if each.vague)

    def _compares_another(self, mention: Mention, own: Description) -> bool:
        """It compares someone who is neither asked about nor needed."""
        standards = mention.saying.standards
        parties = own.holder | {each.noun for each in standards if each.has("name")}
        is_idle = any(party not in self.story.counted_lemmas and party not in self.asked for party in parties)
        return is_idle and bool(standards and self.picks.holder) and mention.slot == "object"

    def _other_description(self, mention: Mention, own: Description) -> str:
        saying = mention.saying
        if self.has_rate and "buy" in self.asked and "past" not in self.question.forms:
            return ""  # What one can buy, or needs to, turns on all that is had and spent.
        if _comes_on_top(mention) and not self._is_parallel(saying) and not self._is_wanted(saying):
            return ""
        return "other_event" * self._is_other_event(mention, own)

    @cached_property
    def _nouns(self) -> Counter[str]:
        return Counter(mention.noun for saying in self.story.sayings for mention in saying.mentions)

    def _is_other_event(self, mention: Mention, own: Description) -> bool:
        story, saying = self.story, mention.saying
        if self._is_supply(mention):
            return True
        asked = [each for each in self.question.sayings if each.lemma in self.picks.deed]
        if not asked or self.question.says("left") or (self.question.says("now") and not self.question.is_state):
            return False
        if all(each.is_state for each in asked):
            is_idle = any(story.verb_class(each) in ("act", "want", "need") for each in saying.family)
            return is_idle or self._is_state_of_some(mention)
        picked, mine = self.picks.deed - GROUPS["stative"] - own.deed, own.deed - self.asked
        if not picked or not mine or any(story.lexicon.same_verb(one, other) for one in picked for other in mine):
            return False
        if saying.is_state or self._asks_a_difference():
            return story.proof.computes
        return self._goes_another_way(saying, asked, GROUPS["generic"].isdisjoint(picked | mine))

    def _asks_a_difference(self) -> bool:
        return self.story.proof.does("comparison") and any(each.amount.degree for each in self.question.mentions)

    def _is_supply(self, mention: Mention) -> bool:
        """What there was to spend or sell does not bear on how much was spent or sold."""
        story, question, saying = self.story, self.question, mention.saying
        asks_deed = not question.is_state and "past" in question.forms and not question.says("left", "start", "earlier")
        is_first = story.first_term is not None and mention.span < story.first_term.span
        if not (asks_deed and is_first and story.proof.computes) or not self.asked.isdisjoint(("keep", "save", "need")):
            return False
        is_stock = saying.is_state or (story.verb_class(saying) == "make" and mention.dimension != "money")
        return is_stock and not saying.bases and not saying.is_total and self._only_go_out

    @cached_property
    def _only_go_out(self) -> bool:
        story = self.story
        return all(
            story.direction(m.saying) == "out" or story.verb_class(m.saying) in ("buy", "sell") for m in story.used
        )

    def _goes_another_way(self, saying: Saying, asked: list[Saying], are_specific: bool) -> bool:
        """Two specific verbs tell two events, but "get" and "earn" may tell one kind."""
        way, ways = self.story.direction(saying), set(map(self.story.direction, asked))
        if are_specific and (not way or "" not in ways):
            return self.story.proof.computes or way not in ways
        return "" not in (way, *ways) and way not in ways

    def _is_state_of_some(self, mention: Mention) -> bool:
        """With "and 9 were torn", the text tells what some are like, and the question asks about them all."""
        story, saying = self.story, mention.saying
        is_state = saying.is_state or (saying.clause.passive and not story.verb_class(saying) and not saying.particle)
        is_aside = saying.link in ("and", "main") and mention.slot == "subject" and not mention.noun
        return is_state and is_aside and story.proof.computes and self.asked - GROUPS["plain"] <= story.counted_lemmas


def _comes_on_top(mention: Mention) -> bool:
    is_extra = any(not each.modifiers.isdisjoint(("additional", "extra")) for each in mention.saying.mentions)
    return is_extra or mention.amount.degree is not None
