"""In a clause that counts, each quantifier, hedge, superlative, ordinal and qualifier of a unit is accounted for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import GROUPS, INTERPRETED
from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, is_ordinal
from wordstep.solver.verifier.ledger.entries import WordUse, interpreted, judged, listed, unspent
from wordstep.solver.verifier.ledger.story import Story

_RANKING = frozenset(name for _, names in INTERPRETED["most"] for name in names)


class Phrases:
    def __init__(self, story: Story) -> None:
        self.story, self.does = story, story.proof.does
        self.sorted = Counter(each.noun for saying in story.sayings for each in saying.mentions if each.sorts)
        rates = [each.operands[0] for each in story.proof.relations if each.rule == "each"]
        self.rates = {story.terms[each].saying for each in rates if each in story.terms}
        self.solved = set(story.unknowns.values())
        self.counts_further = any(each.amount.degree or each.modifiers & GROUPS["further"] for each in story.used)

    def spend(self) -> Iterator[WordUse]:
        story = self.story
        for saying in story.sayings:
            is_counted = saying in story.counted and not saying.asks
            levels = [
                word for each in saying.mentions for word in each.phrase.modifiers if self._is_a_level(each, word)
            ]
            yield from (unspent(word.span, "selector") for word in levels)
            yield from self._rests(saying)
            yield from self._steps(saying)
            yield from self._standards(saying)
            if saying in self.rates and saying.subject and self._is_one_of_those_told(saying.subject):
                yield unspent(saying.subject.span, "selector")
            for mention in saying.mentions if saying in story.live else ():
                yield from self._amount(mention)
                yield from filter(None, (self._modifier(mention, word) for word in mention.phrase.modifiers))
                if is_counted and mention.amount.quantifier and not mention.amount.asked:
                    yield from self._quantifier(mention, mention.amount.quantifier)
                if is_counted and saying.numbered and self._is_further_amount(mention):
                    yield unspent(mention.span, "uncounted_thing")

    def _rests(self, saying: Saying) -> Iterator[WordUse]:
        """Where the one who is asked about gets "the rest", something is taken from something."""
        question = self.story.question
        wholes = [each for each in saying.mentions if each.slot == "of" and each.outer and each.outer.noun == "rest"]
        if saying in self.story.counted and "rest" not in question.lemmas and not self.does("addition", "subtraction"):
            yield from (
                unspent(each.span, "laden_word")
                for each in wholes
                if each.noun in question.lemmas and each.place in ("on", "for")
            )
        if (
            not saying.asks
            and (saying.holder == question.holder != "" or saying.link == "ing")
            and any(saying.lemma == each.lemma for each in question.sayings)
        ):
            rests = [each for each in saying.objects if each.noun in ("rest", "remainder")]
            yield from (interpreted(each.span, self.does("subtraction", "remainder"), "laden_word") for each in rests)

    def _is_one_of_those_told(self, one: Mention) -> bool:
        """After "3 bags", that "one bag has 7" says nothing of the others."""
        saying = one.saying
        is_one = [each.value for each in one.numbers] == [1] and saying.lemma == "have" and not saying.bases
        is_counted = any(each.noun == one.noun and each.span < one.span for each in self.story.used)
        return is_one and is_counted and saying.link != "if"

    def _standards(self, saying: Saying) -> Iterator[WordUse]:
        """ "Twice as long as bleaching" is not twice some amount that is told of no bleaching."""
        host, story = saying.host, self.story
        if host in story.counted and saying.link == "ing" and _follows_a_comparison(story, saying):
            others = [each for each in story.told if each in story.live and each not in (saying, host)]
            is_told = any(saying.lemma in each.lemmas for each in others)
            yield interpreted(saying.span, is_told or self.does("division"), "laden_word")

    def _steps(self, saying: Saying) -> Iterator[WordUse]:
        """A rate that is "$1 more per mile", or a day's count that "grows by 5 each day", is told against another."""
        story = self.story
        if saying not in self.rates or not saying.bases:
            return
        degrees = [part.word for part in saying.parts if part.kind == "degree" and part.word]
        yield from (interpreted(word.span, self.does("comparison"), "laden_word") for word in degrees)
        is_first = any(
            each.is_placed and each.noun in self.story.proof.bases for other in story.counted for each in other.mentions
        )
        if saying.verb and story.verb_class(saying) in ("rise", "fall") and is_first:
            is_one_asked = any(each.is_placed for each in story.question.mentions)
            yield interpreted(saying.verb.span, is_one_asked and self.does("subtraction", "pattern"), "laden_word")

    def _amount(self, mention: Mention) -> Iterator[WordUse]:
        amount, conjunction = mention.amount, mention.phrase.conjunction
        if conjunction and conjunction.sense == "or" and any(each.amount for each in mention.phrase.conjuncts):
            yield unspent(conjunction.span, "alternative")
        if self._is_some_part(mention):
            yield unspent(mention.span, "vague_amount")
        if mention.saying.asks and mention.slot == "object" and self._asks_both(mention):
            yield unspent(mention.span, "overlap")
        if amount.degree and mention in self.story.used:
            yield self._degree(mention, amount.degree)
        if amount.hedge and mention in self.story.used:
            is_capacity = amount.hedge.norm in GROUPS["capacity"] and mention.saying.clause.form == "modal"
            yield judged(amount.hedge.span, "listed" * is_capacity, "hedge")

    def _degree(self, mention: Mention, word: Word) -> WordUse:
        saying = mention.saying
        is_of_asked = any(each.slot == "of" and each.noun in self.story.question.lemmas for each in saying.mentions)
        if word.norm == "short" and is_of_asked and self._is_below_a_given():
            return unspent(word.span, "direction")
        is_bare_rate = saying in self.rates and bool(saying.bases) and mention.dimension != ""
        is_relative = is_bare_rate and word.sense != "extra" and saying.lemma != "add"
        return interpreted(word.span, not is_relative or self.does("comparison"), "laden_word")

    def _is_below_a_given(self) -> bool:
        proof = self.story.proof
        return any((proof.values[proof.graph.asked] or 0) < each.value for each in proof.givens.values())

    def _is_some_part(self, mention: Mention) -> bool:
        """To read "part of it" is to read some. Two parts of a sum that a topic solves for are another matter."""
        whole = mention.outer if mention.slot == "conjunct" and mention.outer else mention
        is_part = mention.noun in ("part", "portion") and not mention.is_definite
        is_part = is_part and (mention.phrase.of or whole.phrase.of) is not None
        return is_part and not (mention.phrase.amount or mention.saying.asks or self.does(*GROUPS["tabled"]))

    def _asks_both(self, things: Mention) -> bool:
        """Those who "do both", or get both a collar and a tag, are no sum or difference of those who do either."""
        text, subject = self.story.text, things.saying.subject
        places = text.within(things.span)
        is_both = any(token.norm == "both" for token in text.tokens[places.start - 1 : places.start + 1])
        return is_both and subject is not None and subject.amount.asked and not self.does("lcm", "overlap")

    def _quantifier(self, mention: Mention, word: Word) -> Iterator[WordUse]:
        story = self.story
        if word.norm == "both" and mention.saying.numbered:
            is_of_each = mention.slot in ("to", "from") or (mention.has("time") and not mention.saying.is_total)
            if is_of_each or (mention.slot == "subject" and not story.proof.computes):
                yield interpreted(word.span, self.does("multiplication"), "rate")
            elif mention.slot == "object" and not (mention.noun or mention.numbers or mention.phrase.conjuncts):
                yield interpreted(word.span, self.does("subtraction"), "overlap")
        may_count = mention.kind in story.kinds or not mention.kind or mention.dimension in story.dimensions
        may_count = (
            may_count or mention.noun == "time" or (mention.dimension == "time" and "average" in mention.saying.lemmas)
        )
        if word.sense == "vague" and word.norm != "enough" and may_count:
            yield interpreted(word.span, self._is_settled(mention), "vague_amount")

    def _is_settled(self, vague: Mention) -> bool:
        """The proof solves for it. A start, or some of a whole, needs a later count to be solved from."""
        if vague not in self.solved:
            return "ratio" in self.story.told_words
        if vague.slot in ("in", "after") and vague.dimension == "time" and vague.saying.lemma == "be":
            return self.does("ages", "change")  # "In a few years" says when, and is not the amount that is told.
        needs_count = self.story.question.says("start", "earlier") or vague.phrase.of is not None
        first = self.story.first_term
        is_a_change = (
            first is not None
            and first.span < vague.span
            and vague.place == "object"
            and not vague.saying.bases
            and not first.saying.is_total
        )
        if self.does("comparison", "shortfall") or self.story.last_outcome > vague.span[0]:
            return True
        return not (is_a_change and self.story.direction(vague.saying) in ("in", "out") and self.does("rest")) and (
            not needs_count or self.does("multiplication")
        )

    def _is_further_amount(self, mention: Mention) -> bool:
        """Beside a number there is more with none: "5 pens and a notebook", "after the first", "with their babies"."""
        story, phrase = self.story, mention.phrase
        if mention.slot == "with" and mention in story.used:
            return self._leaves_out_host(mention)
        is_one_piece = (
            mention.article == "indefinite"
            and mention.slot == "conjunct"
            and mention.noun in story.kinds | GROUPS["numerous"] | {each.noun for each in story.used}
        )
        if phrase.amount or phrase.size or (phrase.of and not is_one_piece) or story.has_given(mention.span):
            return False
        if _is_as_much_again(mention):
            return not self.does("comparison", "division")
        if mention.slot == "conjunct" and mention.outer and (mention.place == "object" or mention.has("person")):
            return self._is_listed_with_number(mention, mention.outer)
        if mention.slot == "with":
            return story.question.is_state and self._comes_with(mention)
        return self._is_set_apart(mention)

    def _is_set_apart(self, mention: Mention) -> bool:
        """As in "after the first" and "among the others"."""
        is_elliptical = mention.noun == "other" or (mention.phrase.head is None and bool(mention.sorts))
        is_exception = mention.slot in ("after", "before") and not self.does("subtraction")
        return is_elliptical and (is_exception or mention.slot == "among")

    def _is_listed_with_number(self, mention: Mention, whole: Mention) -> bool:
        is_priced = self.story.proof.asked.dimension == "money" and not mention.dimension
        is_beside_number = any(each.amount and each.amount.number for each in whole.phrase.conjuncts)
        are_people = mention.has("person") and any(each.has("person") for each in self.story.used)
        is_a_number = mention.noun in GROUPS["numerous"] and self.does("addition")
        return is_beside_number and (is_priced or are_people or is_a_number or self.story.may_be_counted(mention))

    def _leaves_out_host(self, company: Mention) -> bool:
        """One who goes "with her 3 children" makes 4."""
        is_company = company.has("person") and (company.article == "possessive" or company.amount.degree is not None)
        has_host = any(given.source == "listed" for given in self.story.proof.givens.values())
        is_of_them = company.noun in self.story.question.lemmas
        return is_company and self.does("multiplication") and not has_host and not is_of_them

    def _comes_with(self, mention: Mention) -> bool:
        """People come with those who are counted, or something other than money pays."""
        counted = mention.saying.numbered[0]
        if self.story.verb_class(mention.saying) in ("buy", "pay"):
            return mention.noun in GROUPS["tokens"]
        return (
            mention.has("person") and counted.has("person") and counted.slot == "subject" and bool(self.story.changes)
        )

    def _modifier(self, mention: Mention, word: Word) -> WordUse | None:
        is_asked = word.lemma in self.story.question.lemmas
        is_placing = is_ordinal(word) or (word.norm == "final" and mention.slot in ("on", "in", "time", "during"))
        selects = is_placing or self.story.is_superlative(word)
        if mention.saying.asks and (selects or self._picks_by_degree(mention, word)):
            return self._asked_selector(mention, word, is_placing)
        if selects and self._stands_for_all(mention):
            return interpreted(word.span, False, "selector", is_asked)
        if word.lemma in GROUPS["unequal"] and mention.noun in GROUPS["measures"] and self.does("division"):
            return unspent(word.span, "laden_word")
        is_base = mention.article == "each" or mention.slot in ("per", "a", "an")
        if word.lemma in GROUPS["further"] and is_base:
            return interpreted(word.span, self.counts_further or self.does("subtraction"), "selector", is_asked)
        return self._qualifier(mention, word) if mention.numbers or is_base else None

    def _asked_selector(self, mention: Mention, word: Word, is_placing: bool) -> WordUse:
        if is_placing and mention.place == "between":  # Gaps are one fewer than their ends.
            return interpreted(word.span, self.does("subtraction", "addition", "comparison"), "selector")
        return interpreted(word.span, self._selects(is_placing), "selector", word.lemma in self.story.counted_lemmas)

    def _is_a_level(self, mention: Mention, word: Word) -> bool:
        """Where floors are counted, "the 9th floor" is a number of them."""
        is_far = (read_ordinal(word.norm) or 0) > len(self.story.used) + 1
        return (
            is_far
            and mention.noun in self.story.kinds
            and not self.story.has_given(word.span)
            and not self.does("pattern", "mean")
        )

    def _selects(self, by_place: bool) -> bool:
        """Whether the proof could find "the third" of several, or "the largest"."""
        if by_place:
            return self.does(*GROUPS["placing"]) or (self.does("comparison") and not self.does("addition"))
        return self.does(*_RANKING)

    def _picks_by_degree(self, mention: Mention, word: Word) -> bool:
        """ "The dearer item" is one of two, and no sum of them."""
        is_comparative = any(found.form == "comparative" for found in self.story.lexicon.analyses(word.norm))
        return is_comparative and mention.is_definite and not self.does("subtraction", "comparison", "multiplication")

    def _qualifier(self, mention: Mention, word: Word) -> WordUse | None:
        """A "school week" or a "nautical mile" need not convert as a week or a mile does."""
        if not (mention.has("unit") and self.does("conversion")):
            return None
        return judged(word.span, listed("unit_qualifiers", word.lemma) or listed("modifiers", word.lemma), "unlisted")

    def _stands_for_all(self, mention: Mention) -> bool:
        """What is said of "the first ticket" or "every second day" is taken for a rate over all of them."""
        if mention.article == "each":
            is_only_sort = self.sorted[mention.noun] == 1 == len(mention.sorts) and mention.noun in self.story.kinds
            return not mention.numbers and (mention.dimension == "time" or is_only_sort)
        if mention.noun in self.story.proof.bases and mention.saying.bases and not mention.numbers:
            return not self.does("subtraction")
        is_only_one = self.sorted[mention.noun] == 1 and mention.slot == "subject"
        return is_only_one and mention.saying in self.rates and not mention.saying.bases


def _follows_a_comparison(story: Story, saying: Saying) -> bool:
    first = story.text.within(saying.span)[0]
    return any(token.norm in ("as", "than") for token in story.text.tokens[first - 1 : first + 1])


def _is_as_much_again(mention: Mention) -> bool:
    """As "and the same number at night" and ", the same as last year" are."""
    head = mention.phrase.head
    is_same = "same" in mention.modifiers or (head is not None and head.norm == "same")
    return is_same and mention.slot in ("conjunct", "apposition") and mention.noun in {"", "same", *GROUPS["counting"]}
