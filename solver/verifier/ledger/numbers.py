"""Every number is used by the proof, or is excused by a named rule."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from wordstep.frames.syntax import Number
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.tokens import Token
from wordstep.solver.verifier.ledger.clauses import Mention, dimension_of
from wordstep.solver.verifier.ledger.contrasts import Contrasts
from wordstep.solver.verifier.ledger.entries import WordUse, judged
from wordstep.solver.verifier.ledger.story import Story


def spend_numbers(story: Story) -> Iterator[WordUse]:
    tokens, excuses = story.text.tokens, _Excuses(story)
    framed = set(story.given_at)
    for place in story.given_at:
        yield WordUse(tokens[place].span, "number", "given")
    for mention in story.numbered:
        for number in mention.numbers:
            framed.update(story.text.within(number.span))
            if story.quantity_of(number) is None:
                yield judged(number.span, excuses.of(mention, number), "unused_number", "aside")
    for place, token in enumerate(tokens):
        if place not in framed and _is_figure(token):
            excuse = "other_question" if place in story.asked_elsewhere else _as_name(story, place)
            yield judged(token.span, excuse, "unused_number")


def _is_figure(token: Token) -> bool:
    return token.kind in ("number", "clock") or (token.kind == "word" and is_number_word(token.norm))


def _as_name(story: Story, place: int) -> str:
    """A figure that the grammar takes for no amount: "Room 12", "the red one", "at 3:00"."""
    token, saying = story.text.tokens[place], story.owners[place]
    if saying is None or token.kind == "word":
        return "not_an_amount" if saying else ""
    if token.kind == "clock":
        return "" if "time" in story.dimensions or "timeofday" in story.proof.names else "not_an_amount"
    label = story.text.tokens[place - 1].norm
    is_counted = place > 0 and label in story.kinds and not story.text.tokens[place - 1].text.istitle()
    return "" if is_counted and saying in story.live and not dimension_of(label) else "not_an_amount"


class _Excuses:
    def __init__(self, story: Story) -> None:
        self.story = story

    def of(self, mention: Mention, number: Number) -> str:
        if self._is_article(mention, number):
            return "article"
        if not self._checked.isdisjoint(self.story.text.within(number.span)):
            return "redundant"
        if not self.story.asked_elsewhere.isdisjoint(self.story.text.within(number.span)):
            return "other_question"
        if mention.is_definite and (mention.noun, number.value) in self._told:
            return "retold"
        return self._contrasts.excuse(mention) or "count_of_terms" * self._counts_terms(mention, number)

    @cached_property
    def _contrasts(self) -> Contrasts:
        return Contrasts(self.story)

    @cached_property
    def _checked(self) -> set[int]:
        proof, checked = self.story.proof, self.story.proof.checked()
        spans = [span for given in proof.graph.givens if given.quantity in checked for span in given.spans]
        return {place for span in spans for place in self.story.text.within(span)}

    @cached_property
    def _told(self) -> set[tuple[str, Fraction | None]]:
        proof = self.story.proof
        return {(proof.graph.quantities[each].measure.unit, proof.values[each]) for each in proof.quantities}

    @cached_property
    def _lengths(self) -> set[int]:
        """How many terms each sum adds."""
        sums = [terms for _, terms in self.story.proof.sums]
        sides = {sum(term.sign == sign for term in terms) for terms in sums for sign in (1, -1)}
        return sides | set(map(len, sums)) | ({2} if "comparison" in self.story.proof.names else set())

    @cached_property
    def _names(self) -> int:
        sayings = self.story.live
        return len({each.noun for saying in sayings for each in saying.mentions if "name" in each.traits})

    @cached_property
    def _priced(self) -> set[str]:
        """The "adults" of "$5 for adults", for each of whom it is."""
        mentions = [each for saying in self.story.counted for each in saying.mentions]
        return {each.noun for each in mentions if each.slot == "for" and not each.numbers and not each.is_definite}

    @cached_property
    def _bases(self) -> set[str]:
        return {measure.per for measure in self.story.proof.measures}

    def _is_article(self, mention: Mention, number: Number) -> bool:
        """ "One day", and "one box holds 6"; but "he ate one" is an amount."""
        amount = mention.phrase.amount
        if number.value != 1 or number.percent or amount is None or amount.factor:
            return False
        if amount.degree and (not mention.kind or mention.kind in self.story.kinds) and mention.place == "object":
            return False
        if mention.slot == "time" or any(other is not mention for other in mention.saying.numbered if
                                         other.place != mention.place):  # fmt: skip
            return True
        if mention.saying.asks or mention.place not in ("object", "subject"):
            return True
        return bool(mention.kind) and mention.kind not in self.story.kinds and "money" not in self.story.dimensions

    def _counts_terms(self, mention: Mention, number: Number) -> bool:
        """ "In the two days", where the sum has a term for each."""
        story = self.story
        if number.value < 2 or number.value.denominator != 1 or mention.scales or mention.noun == "time":
            return False
        if not GROUPS["tabled"].isdisjoint(story.proof.names) and not dimension_of(mention.noun):
            return number.value in {2, *(len(relation.operands) for relation in story.proof.relations)}
        if (
            "person" in mention.traits
            and number.value == self._names
            and not mention.saying.asks
            and mention.saying not in story.counted
            and mention.kind not in story.kinds
            and mention.noun not in self._bases
        ):
            return True
        refers_back = mention.is_definite or (not mention.noun and mention.phrase.of is not None)
        if mention.noun in self._bases or (mention.noun == story.proof.asked.unit and not refers_back):
            return False
        stands_alone = mention.saying.asks or not any(map(story.is_used, mention.saying.numbered))
        stands_alone = stands_alone and mention.kind not in story.kinds and mention.noun not in self._priced
        return number.value in self._lengths and (refers_back or stands_alone)
