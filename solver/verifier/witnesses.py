"""What a text itself shows to be wrong with it, read off its clause frames."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal
from wordstep.frames.syntax import Word, cover
from wordstep.lexicon.harmless import WITNESSES
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.units import constant, rate_unit
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.kinds import is_below_nothing
from wordstep.solver.verifier.ledger.story import Story

_MEASURES = {"money": "an amount of money", "time": "a time", "mass": "a weight", "length": "a length"}


class Witnesses:
    def __init__(self, story: Story) -> None:
        self.story, self.question = story, story.question
        self.told = [mention for saying in story.told for mention in saying.mentions]
        self.counted_kinds = {mention.kind for mention in story.numbered}

    def __iter__(self) -> Iterator[Refusal]:
        yield from self._impossible_numbers()
        yield from self._clashing_counts()
        yield from self._vague_amounts()
        yield from self._only_asked()

    def _quote(self, span: Span) -> str:
        return self.story.text.quote(span)

    def _impossible_numbers(self) -> Iterator[Refusal]:
        for mention in self.story.numbered:
            number, saying = mention.numbers[0], mention.saying
            standards = saying.standards if mention.amount.degree else []
            if standards and number.value <= 0 and not mention.amount.factor:
                message = f"One amount cannot be {format_number(number.value)} more or fewer than another."
                yield Refusal("impossible", message, number.span)
            elif standards and _is_own_standard(saying, standards[0]):
                span = cover(saying.span, standards[0].saying.span)
                yield Refusal("impossible", "The text compares an amount with itself.", span)
            elif is_below_nothing(self.story, mention):
                message = f"{self._quote(mention.span)} is less than zero, which it cannot be."
                yield Refusal("impossible", message, mention.span)

    def _clashing_counts(self) -> Iterator[Refusal]:
        """One count is told twice in the same words, with two numbers and nothing in between."""
        for first, second in pairwise(self.story.told):
            are_counts = all(each.is_state and each.holder and len(each.numbered) == 1 for each in (first, second))
            are_whole = first.sentence != second.sentence and not first.host and not second.dependents
            if are_counts and are_whole and self._wording(first) == self._wording(second):
                values = {each.numbered[0].numbers[0].value for each in (first, second)}
                message = f"{self._quote(first.span)} and {self._quote(second.span)} cannot both be true."
                yield from [Refusal("contradiction", message, second.span)] if len(values) > 1 else ()

    def _wording(self, saying: Saying) -> list[str]:
        text = self.story.text
        number = text.within(saying.numbered[0].numbers[0].span)
        return [text.tokens[place].norm for place in text.within(saying.span) if place not in number]

    def _vague_amounts(self) -> Iterator[Refusal]:
        """Amounts that are left open, where there are more of them than told outcomes that could settle them."""
        loose = [(each, word) for each in self.told if (word := _loose_word(each)) and self._is_wanting(each)]
        unasked = [(each, word) for each, word in loose if not self._is_asked_for(each)]
        if len(loose) > sum(map(_is_outcome, self.story.told)) and (unasked or len(loose) > 1):
            for mention, word in unasked or loose:
                span = cover(word.span, mention.numbers[0].span) if mention.numbers else word.span
                message = f"The text gives no exact amount in {self._quote(mention.span)}. Put a number there."
                yield Refusal("underdetermined", message, span)

    def _is_wanting(self, vague: Mention) -> bool:
        """It is a measure, or of a kind that the problem is about, and the story does not go on to detail it."""
        head, saying = vague.phrase.head, vague.saying
        is_measure = vague.has("unit") and head is not None and head.norm != head.lemma
        if not (is_measure or vague.numbers or saying.bases or vague.kind in self._kinds):
            return False
        if saying.numbered or vague.has("unit"):
            return not self._is_only_how_long(vague)
        if vague.slot == "shift" or saying.link == "to" or vague.noun in self._placed:
            return False
        tellings = [(kind, teller) for kind in (vague.kind, "") for teller in ((saying.lemma, saying.holder), None)]
        return all(self._last_told.get(each, vague.span) <= vague.span for each in tellings)

    def _is_only_how_long(self, vague: Mention) -> bool:
        """What is done in a day does not depend on its going on "for a few weeks"."""
        periods = {noun for _, noun in vague.saying.bases if dimension_of(noun) == "time"}
        asked = {each.noun for each in self.question.mentions if each.article in ("indefinite", "each")}
        asked |= {noun for saying in self.question.sayings for _, noun in saying.bases}
        return vague.slot == "for" and vague.dimension == "time" and bool((periods - {vague.noun}) & asked)

    @cached_property
    def _kinds(self) -> set[str]:
        """What is counted, is asked for, or has a rate."""
        kinds = {noun for each in (*self.story.numbered, *self.question.mentions) for noun in (each.kind, each.noun)}
        return kinds | {noun for saying in self.story.sayings for _, noun in saying.bases} | {""}

    @cached_property
    def _placed(self) -> set[str]:
        return {each.noun for each in self.told if each.is_placed}

    @cached_property
    def _last_told(self) -> dict[tuple[str, tuple[str, str] | None], Span]:
        """Where each kind last has a number: with a verb and a subject, or as "the 12 figs"."""
        return {
            (each.kind, None if each.is_definite else (each.saying.lemma, each.saying.holder)): each.span
            for each in self.story.numbered
        }

    def _is_asked_for(self, vague: Mention) -> bool:
        kinds, saying = {vague.kind, ""}, vague.saying
        if vague.numbers or not any(each.kind in kinds for each in self.question.mentions if each.amount.asked):
            return False
        if vague.kind and not vague.has("unit") and not saying.bases and kinds.isdisjoint(self.counted_kinds):
            return True
        is_same_event = any(
            (each.lemma, each.holder) == (saying.lemma, saying.holder) for each in self.question.sayings
        )
        return is_same_event and not self.question.says("left", "now", "total")

    def _only_asked(self) -> Iterator[Refusal]:
        """What only the question names."""
        for mention in self.question.mentions:
            head = mention.phrase.head
            if head is None or not self.story.told_words.isdisjoint((mention.kind, *mention.noun.split())):
                continue
            if self._is_new_name(mention) or (head.sense == "plural" and self._is_new_kind(mention)):
                message = f"The question asks about {self._quote(head.span)}, of which the text says nothing."
                yield Refusal("underdetermined", message, head.span)
        asked = self.story.proof.asked.dimension
        if asked in _MEASURES and self.story.numbered and not self._may_be_told(asked):
            message = f"The question asks for {_MEASURES[asked]}, and the text gives none."
            yield Refusal("underdetermined", message, self.story.proof.graph.question)

    def _is_new_name(self, mention: Mention) -> bool:
        """Other people are named, and this is no other spelling of one of them."""
        starts = {name[:3] for name in self.story.names}
        is_party = mention.has("name") and not mention.has("label") and mention.slot in ("subject", "owner", "object")
        return is_party and bool(starts) and mention.noun[:3] not in starts

    def _is_new_kind(self, mention: Mention) -> bool:
        """Nothing that is counted may be one of these, or have them, and no rate could give them."""
        noun, may_be = mention.noun, self.story.lexicon.may_be
        is_thing = any(self.story.lexicon.is_a(noun, kind) for kind in ("item", "animal", "person"))
        if not (mention.amount.asked and is_thing) or mention.dimension or noun in WITNESSES["abstract"]:
            return False
        has_rate = any(saying.bases or (saying.asks and saying.numbered) for saying in self.story.sayings)
        kinds = sorted(self.counted_kinds - {""})
        is_near = any(may_be(kind, noun) or may_be(noun, kind) or constant(f"{kind}/{noun}") for kind in kinds)
        is_near = is_near or any(self.story.lexicon.complements(noun, word) for word in self.story.told_words)
        is_person = ["person" in self.story.lexicon.noun_classes(each) for each in (noun, *kinds)]
        stand_for_people = is_person[0] and not any(is_person[1:])  # as seats and tickets do
        return bool(kinds) and not has_rate and not is_near and not stand_for_people

    def _may_be_told(self, dimension: str) -> bool:
        story = self.story
        if any(not each.noun or each.phrase.scale for each in story.numbered):
            return True
        found: set[str] = set()
        for token, owner in zip(story.text.tokens, story.owners, strict=True):
            found.update(unit.dimension for unit in rate_unit(token.norm) or ())
            if not (owner and owner.asks and not owner.numbered):
                found.add("time" if token.kind == "clock" else dimension_of(token.norm))
        if story.proof.asked.unit == "ounce" and "volume" in found:
            return True  # They may be fluid ounces.
        return dimension in found or (dimension == "length" and not found.isdisjoint(("area", "volume", "speed")))


def _loose_word(mention: Mention) -> Word | None:
    word = mention.amount.hedge or mention.amount.quantifier
    saying, amount = mention.saying, mention.amount
    is_denied = saying.clause.negation is not None or (
        saying.subject is not None and saying.subject.pronoun == "nothing"
    )
    is_compared = bool(saying.standards) and amount.quantifier is not None and amount.quantifier.norm == "many"
    is_told = not (
        amount.asked
        or is_denied
        or is_compared
        or (saying.subject and saying.subject.pronoun == "hearer" and saying.link == "if")
    )
    return word if word and is_told and word.norm in WITNESSES["vague"] else None


def _is_outcome(saying: Saying) -> bool:
    is_marked = saying.says("left", "now", "total", "end", "still") or bool(saying.lemmas & WITNESSES["outcomes"])
    return is_marked and not all(map(_loose_word, saying.numbered))


def _is_own_standard(saying: Saying, standard: Mention) -> bool:
    """As in "Al has 3 more figs than Al", with no word to tell the two apart."""
    is_same = standard.has("name") and standard.noun == saying.holder and saying.link != "relative"
    return is_same and standard.saying.lemmas <= {saying.holder, saying.lemma, "do"} and len(saying.parts) == 1
