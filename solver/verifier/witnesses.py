"""What a text itself shows to be wrong with it, read off its clause frames."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal
from wordstep.frames.syntax import Word, cover
from wordstep.lexicon.harmless import GROUPS, WITNESSES
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.units import constant, rate_unit
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.story import Story


class Witnesses:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.told = [mention for saying in story.sayings if not saying.asks for mention in saying.mentions]
        self.asking = [mention for saying in story.question for mention in saying.mentions]

    def _quote(self, span: Span) -> str:
        return f'"{self.story.text.text[span[0] : span[1]]}"'

    def impossible(self) -> Iterator[Refusal]:
        for mention in self.story.numbered:
            value, amount = mention.numbers[0].value, mention.phrase.amount
            standards = [each for each in mention.saying.dependents if each.link == "than"]
            if amount and amount.degree and standards and value <= 0:
                message = f"One amount cannot be {value} more or fewer than another."
                yield Refusal("impossible", message, mention.numbers[0].span)
            elif amount and amount.degree and any(_is_self(mention.saying, each) for each in standards):
                span = cover(mention.saying.span, standards[0].span)
                yield Refusal("impossible", "The text compares an amount with itself.", span)
            elif value < 0 and self._cannot_be_negative(mention):
                span = mention.phrase.span
                yield Refusal("impossible", f"{self._quote(span)} is less than zero, which it cannot be.", span)

    def _cannot_be_negative(self, mention: Mention) -> bool:
        if not mention.noun or not WITNESSES["signed"].isdisjoint(self.story.told_lemmas | self.story.asked_lemmas):
            return False
        return dimension_of(mention.noun) not in ("temperature", "angle")

    def clashes(self) -> Iterator[Refusal]:
        """One count is told twice in the same words, with two numbers and nothing in between."""
        for first, second in pairwise(self.story.sayings):
            if self._is_same_count(first, second) and _value(first) != _value(second):
                message = f"{self._quote(first.span)} and {self._quote(second.span)} cannot both be true."
                yield Refusal("contradiction", message, second.span)

    def _is_same_count(self, first: Saying, second: Saying) -> bool:
        are_counts = all(each.lemma in GROUPS["stative"] and len(each.numbered) == 1 for each in (first, second))
        are_whole = first.sentence != second.sentence and not first.host and not second.dependents
        return are_counts and are_whole and bool(first.holder) and self._wording(first) == self._wording(second)

    def _wording(self, saying: Saying) -> list[str]:
        text, number = self.story.text, self.story.text.within(saying.numbered[0].numbers[0].span)
        return [text.tokens[place].norm for place in text.within(saying.span) if place not in number]

    def vague(self) -> Iterator[Refusal]:
        """Amounts that are left open, where there are more of them than the text and the question could settle."""
        loose = [(each, word) for each in self.told if (word := _loose_word(each)) and self._bears_on_answer(each)]
        loose = [(each, word) for each, word in loose if not self._is_detailed(each)]
        unasked = [(each, word) for each, word in loose if not self._is_asked_for(each)]
        if len(loose) > self._outcomes and (unasked or len(loose) > 1):
            for mention, word in unasked or loose:
                span = cover(word.span, mention.numbers[0].span) if mention.numbers else word.span
                message = f"The text gives no exact amount in {self._quote(mention.phrase.span)}. Put a number there."
                yield Refusal("underdetermined", message, span)

    @cached_property
    def _kinds(self) -> set[str]:
        """What is counted, asked for, or has a rate."""
        story = self.story
        kinds = {noun for each in (*story.numbered, *self.asking) for noun in (each.kind, each.noun)}
        return kinds | {noun for saying in story.sayings for _, noun in saying.bases} | {""}

    def _bears_on_answer(self, mention: Mention) -> bool:
        is_measure = (
            "unit" in mention.traits and mention.phrase.head is not None and mention.phrase.head.norm != mention.noun
        )
        return is_measure or bool(mention.numbers) or mention.kind in self._kinds or any(mention.saying.bases)

    def _is_detailed(self, mention: Mention) -> bool:
        """ "Al bought some figs" only opens the story, if it goes on to say how many he bought."""
        saying = mention.saying
        if mention.numbers or saying.numbered or "unit" in mention.traits:
            return False
        if mention.slot == "shift" or mention.noun in self._singled_out:
            return True
        return saying.link == "to" or any(
            each.phrase.span > mention.phrase.span
            and each.kind in (mention.kind, "")
            and (each.is_definite or (each.saying.lemma, each.saying.holder) == (saying.lemma, saying.holder))
            for each in self.story.numbered
        )

    @cached_property
    def _singled_out(self) -> set[str]:
        """The nouns of "the first bowl" and "the second"."""
        return {each.noun for each in self.told if any(read_ordinal(word.norm) for word in each.phrase.modifiers)}

    def _is_asked_for(self, mention: Mention) -> bool:
        story, saying = self.story, mention.saying
        if mention.numbers or not any(each.kind in (mention.kind, "") for each in self.asking if each.is_asked):
            return False
        if "unit" not in mention.traits and all(each.kind not in (mention.kind, "") for each in story.numbered):
            return True
        return any(
            each.lemma == saying.lemma and each.holder == saying.holder and not each.says("left", "now", "total")
            for each in story.question
        )

    @cached_property
    def _outcomes(self) -> int:
        """How many amounts are told as the outcome of others, so that each could settle an unknown."""
        return sum(
            bool(saying.says("left", "now", "total", "end", "still"))
            or not WITNESSES["outcomes"].isdisjoint(saying.lemmas)
            for saying in self.story.sayings
            if any(not _loose_word(each) for each in saying.numbered) and not saying.asks
        )

    def only_asked(self) -> Iterator[Refusal]:
        """What only the question names."""
        for mention in self.asking:
            head = mention.phrase.head
            if head is not None and mention.noun not in self._words and self._is_unheard_of(mention):
                message = f"The question asks about {self._quote(head.span)}, of which the text says nothing."
                yield Refusal("underdetermined", message, head.span)
        asked = self.story.proof.asked.dimension
        if asked in ("money", "time", "mass", "length") and self.story.numbered and asked not in self._dimensions:
            message = f"The question asks for an amount of {asked}, and the text gives none."
            yield Refusal("underdetermined", message, self.story.proof.graph.question)

    @cached_property
    def _words(self) -> set[str]:
        story = self.story
        told = [
            token.norm
            for token, owner in zip(story.text.tokens, story.owners, strict=True)
            if not (owner and owner.asks)
        ]
        return {*told, *story.told_lemmas}

    @cached_property
    def _dimensions(self) -> set[str]:
        story = self.story
        found = {
            "time" if token.kind == "clock" else dimension_of(token.norm)
            for token, owner in zip(story.text.tokens, story.owners, strict=True)
            if not (owner and owner.asks and not owner.numbered)
        }
        for token in story.text.tokens:
            found.update(unit.dimension for unit in rate_unit(token.norm) or ())
        if any(not each.noun or each.phrase.scale for each in story.numbered):
            return {"money", "time", "mass", "length"}
        return found | ({"length"} if found & {"area", "volume", "speed"} else set())

    def _is_unheard_of(self, mention: Mention) -> bool:
        story, lexicon = self.story, self.story.lexicon
        if "name" in mention.traits:
            names = [each.noun for each in self.told if "name" in each.traits]
            return (
                mention.slot in ("subject", "owner", "object")
                and bool(names)
                and self._words.isdisjoint(mention.noun.split())
                and not any(name[:3] == mention.noun[:3] for name in names)
            )
        if (
            not mention.is_asked
            or dimension_of(mention.noun)
            or mention.noun in GROUPS["counting"] | WITNESSES["abstract"]
        ):
            return False
        counted = {each.kind for each in story.numbered}
        return (
            "" not in counted
            and mention.kind not in self._words
            and mention.phrase.head.sense == "plural"
            and not any(
                lexicon.may_be(kind, mention.noun)
                or lexicon.may_be(mention.noun, kind)
                or constant(f"{kind}/{mention.noun}")
                for kind in counted
            )
            and not any(each.numbers for each in self.asking)
            and not any(any(s.bases) for s in story.sayings)
        )


def _value(saying: Saying) -> Fraction:
    return saying.numbered[0].numbers[0].value


def _loose_word(mention: Mention) -> Word | None:
    amount = mention.phrase.amount
    if amount is None or amount.asked or mention.saying.clause.negation:
        return None
    word = amount.hedge or amount.quantifier
    return word if word and word.norm in WITNESSES["vague"] else None


def _is_self(saying: Saying, standard: Saying) -> bool:
    """ "Al has 3 more figs than Al", with no word to tell the two apart."""
    names = [each for each in standard.mentions if "name" in each.traits and each.noun == saying.holder]
    return bool(names) and standard.lemmas <= {saying.holder, saying.lemma, "do"} and len(saying.parts) == 1
