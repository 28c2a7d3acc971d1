"""When a left-out number may bear on the answer, whatever contrast the text draws."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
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
        if is_inclusive or (len(self._spare) > len(self.story.used) + 1 and self._are_of_several_kinds):
            return True
        return any(bears(mention) for bears in self._ways_to_bear)

    @property
    def _ways_to_bear(self) -> tuple[Callable[[Mention], bool], ...]:
        return (
            self._may_scale, self._comes_on_top, self._holds_the_counted, self._counts_a_base, self._is_listed_with,
            self._is_a_rival_pace, self._is_within_a_total, self._leads_to_the_asked,
            self._may_be_covered, self._qualifies_a_term, self._counts_an_overlap, self._is_a_surcharge,
            self._may_be_some_of_them, self._may_be_an_extent, self._sizes_a_rival_offer,
            self._fills_one_more,
        )  # fmt: skip

    def _fills_one_more(self, mention: Mention) -> bool:
        """Where full boxes are counted, what "an open box" holds may be there as well."""
        box = mention.saying.subject
        if box is None or box.article != "indefinite" or not mention.saying.is_state or box.noun in self._written:
            return False
        return box.noun in self.story.proof.bases and mention.kind in self.story.kinds | {""}

    def _may_be_an_extent(self, mention: Mention) -> bool:
        """What goes 20 yards and then goes "6 fields" goes the length of those."""
        verbs = {each.saying.lemma for each in self.story.used if each.dimension == "length" and not each.phrase.of}
        is_alike = mention.saying.lemma in verbs and mention.slot == "object"
        return is_alike and not (mention.dimension or mention.saying.is_state)

    def _sizes_a_rival_offer(self, mention: Mention) -> bool:
        """Where pens are paid for one by one, "a pack of 10" that has a price is another way to buy them."""
        story, pack = self.story, mention.outer
        if mention.slot != "of" or pack is None or pack.noun in self._written or mention.kind not in story.kinds | {""}:
            return False
        prices = [each.saying for each in self._spare if each.dimension == "money"]
        return self.multiplies and any(each.sentence == mention.saying.sentence for each in prices)

    def _may_be_some_of_them(self, mention: Mention) -> bool:
        """ "Pieces" and "items" are no kind of their own, so those that come or go may be what is counted."""
        is_unpacked = mention.kind in GROUPS["vessels"] and mention.phrase.of is None and self.multiplies
        is_of_any_kind = is_unpacked or mention.kind in GROUPS["anything"] - {"one"}
        return is_of_any_kind and not mention.saying.is_state and self.story.proof.asked.dimension == "count"

    def _is_a_surcharge(self, mention: Mention) -> bool:
        is_charged = not GROUPS["surcharges"].isdisjoint(mention.saying.lemmas) and mention.dimension == "money"
        return is_charged and self.story.proof.asked.dimension == "money" and self.multiplies

    def _counts_an_overlap(self, mention: Mention) -> bool:
        """Those who are "on both lists" are in two terms of a sum."""
        words = [each.amount.quantifier for each in mention.saying.mentions if each.top is not mention.top]
        is_twofold = mention.saying.is_state and mention.saying.says("also") and mention.phrase.of is not None
        return mention.slot == "subject" and (is_twofold or any(each and each.norm == "both" for each in words))

    def _counts_a_base(self, mention: Mention) -> bool:
        """It counts what a used number is told of, one at a time: "$5 for a repair", "a field is 90 yards"."""
        if mention.scales or mention.dimension or mention.numbers[0].value <= 1:
            return False
        words = {mention.noun, *mention.sorts, *(each.noun for each in mention.saying.objects), mention.saying.lemma}
        is_of_each = self.story.question.is_of_each or not self.story.question.lemmas.isdisjoint(self._bases)
        return not is_of_each and not self._bases.isdisjoint(words)

    @cached_property
    def _bases(self) -> set[str]:
        """The things that used numbers are said of as a rule, where the proof does not multiply those numbers."""
        story = self.story
        plain = {each.saying for quantity, each in story.terms.items() if quantity not in story.proof.multiplied}
        habits = [each for each in plain if (each.host or each).clause.form in ("s", "present", "base")]
        mentions = [each for saying in habits for each in saying.mentions if each.slot in ("subject", "for", "of")]
        purposes = [each for saying in habits for each in saying.dependents if each.link == "to"]
        tasks = {each.lemma for each in purposes if any(thing.article == "indefinite" for thing in each.objects)}
        return ({each.noun for each in mentions if each.article in ("indefinite", "each")} | tasks) - {""}

    def _is_listed_with(self, mention: Mention) -> bool:
        """Of "3 ferns and 7 pot plants", both are plants; and what "7 hats and 4 caps" cost is the cost of both."""
        saying = mention.saying
        used = [each for each in saying.numbered if each in self.story.used]
        mates = [each for each in used if each.slot == mention.slot == "conjunct" and each.place == mention.place]
        is_one_sort = [
            each.noun in self._written
            and bool(each.sorts - mention.sorts)
            and each.sorts.isdisjoint(self.story.question.lemmas)
            for each in mates
        ]
        has_whole = any(each.place != mention.place and each.dimension == "money" for each in used) and saying.is_total
        return (
            any(is_one_sort)
            or (bool(mates) and self._shares_one_sum(saying))
            or (has_whole and mention.slot == "conjunct" and self.story.proof.computes)
        )

    def _shares_one_sum(self, saying: Saying) -> bool:
        """The $215 of "made $215 by selling 5 shirts and 3 caps" is not all for the shirts."""
        host = saying.host or saying
        sums = [each for each in host.numbered if each in self.story.used and each.dimension == "money"]
        return self.story.proof.does("division") and not host.bases and any(each.slot != "conjunct" for each in sums)

    def _is_a_rival_pace(self, mention: Mention) -> bool:
        """Where the question is how long something takes, a second pace of that kind works with it or against it."""
        if self.story.proof.asked.dimension != "time" or not self.story.proof.does("division"):
            return False
        paces = [each for each in self.story.used if _is_a_pace(each)]
        is_sorted = any(each.sorts for each in mention.saying.mentions if each.top is mention.top)
        return _is_a_pace(mention) and not is_sorted and any(each.noun == mention.noun for each in paces)

    def _may_be_covered(self, mention: Mention) -> bool:
        """The question names the used things by a wider word, which may well take this one in too."""
        story, asked = self.story, self.story.proof.asked
        kinds = {name for each in story.used if not each.scales for name in (each.kind, each.noun)}
        is_wider = (
            asked.dimension == "count"
            and asked.unit in self._written - GROUPS["anything"]
            and kinds.isdisjoint((asked.unit, ""))
        )
        is_alike = any(
            each.saying.lemma == mention.saying.lemma and each.saying.holder == mention.saying.holder
            for each in story.used
        )
        return (
            is_wider
            and is_alike
            and bool(mention.kind)
            and mention.kind not in kinds
            and (mention.kind.endswith(asked.unit) or story.lexicon.may_be(mention.kind, asked.unit))
        )

    def _qualifies_a_term(self, mention: Mention) -> bool:
        """A used number is told in its unit ("2 pound bags"), or of each of its things ("9 dogs that eat 4 a day")."""
        used = self.story.used
        is_in_its_unit = bool(mention.dimension) and any(mention.noun in each.modifiers for each in used)
        relative = mention.phrase.relative
        rates = [each.saying for each in used if each.saying.bases and each.saying.link == "relative"]
        is_antecedent = any(each.clause is relative or _follows(each, mention) for each in rates)
        is_antecedent = is_antecedent or any(_tells_of_each(each.saying, mention) for each in used)
        asked_of = {noun for saying in self.story.question.sayings for _, noun in saying.bases}
        return is_in_its_unit or (is_antecedent and all(map(dimension_of, asked_of)))

    def _is_within_a_total(self, mention: Mention) -> bool:
        """The answer only restates a total, and this is told as a part of it would be."""
        story = self.story
        totals = [each for each in story.used if each.saying.is_total or _is_over_a_range(each.saying)]
        asks_part = not story.proof.computes and not story.question.says("total")
        return asks_part and any(
            each.saying.lemma == mention.saying.lemma and each.saying is not mention.saying for each in totals
        )

    def _leads_to_the_asked(self, mention: Mention) -> bool:
        """It is told with the question, and a rate of the text turns such things into those that are asked for."""
        story = self.story
        if mention.saying.sentence not in story.question.sentences or not mention.kind:
            return False
        asked = story.proof.asked.unit
        rates = [each for each in self._spare if each.kind == mention.kind and each.saying is not mention.saying]
        return any(
            each.saying.subject
            and each.saying.subject.noun == asked
            and each.saying.subject.article in ("indefinite", "each")
            for each in rates
        )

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
        is_counted = not story.kinds.isdisjoint(
            {mention.kind, *map(story.lexicon.singular, mention.sorts)}
        ) or mention.dimension in story.dimensions - {"count"}
        is_counted = is_counted or any(mention.kind in each.sorts for each in story.used)
        is_anothers = saying.holder in story.names - story.question.lemmas
        asks_all = story.question.is_state or story.question.says("total", "now")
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
        return len({each.saying.lemma for each in self._spare}) > 1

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


def _is_a_pace(mention: Mention) -> bool:
    return any(dimension_of(noun) == "time" or noun in GROUPS["periods"] for _, noun in mention.saying.bases)


def _is_over_a_range(saying: Saying) -> bool:
    slots = {each.slot for each in saying.mentions if each.has("time") or each.has("name")}
    return "from" in slots and not slots.isdisjoint(("through", "to", "until"))


def _tells_of_each(saying: Saying, count: Mention) -> bool:
    """As "each one of which is 20 minutes long" does, of the things before it."""
    heads = [each.phrase.head for each in saying.mentions if each.top is saying.subject and each.slot == "of"]
    is_of_which = any(head is not None and head.norm in ("which", "whom") for head in heads)
    return is_of_which and saying.sentence == count.saying.sentence and count.span < saying.span


def _follows(relative: Saying, count: Mention) -> bool:
    return relative.host is count.saying and relative.clause.subject is None and count is count.saying.numbered[-1]
