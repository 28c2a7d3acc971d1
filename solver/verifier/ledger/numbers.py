"""Every number is used by the proof, or is excused by a named rule."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from wordstep.frames.syntax import Number
from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.tokens import Token
from wordstep.solver.verifier.ledger.bearing import Bearing
from wordstep.solver.verifier.ledger.clauses import Mention, dimension_of
from wordstep.solver.verifier.ledger.contrasts import Contrasts
from wordstep.solver.verifier.ledger.entries import WordUse, judged
from wordstep.solver.verifier.ledger.naming import Naming
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.ledger.rivals import Rivals
from wordstep.solver.verifier.ledger.story import Story


def spend_numbers(story: Story) -> Iterator[WordUse]:
    tokens, framed = story.text.tokens, set(story.given_at)
    yield from (WordUse(tokens[place].span, "number", "given") for place in story.given_at)
    unused = []
    for mention in story.numbered:
        for number in mention.numbers:
            framed.update(story.text.within(number.span))
            unused += [(mention, number)] if story.quantity_of(number) is None else []
    figures = [place for place, token in enumerate(tokens) if place not in framed and _is_figure(token)]
    if unused or figures:
        excuses = _Excuses(story)
        yield from (judged(n.span, excuses.of(mention, n), "unused_number", "aside") for mention, n in unused)
        yield from (judged(tokens[place].span, excuses.of_figure(place), "unused_number") for place in figures)


def _is_figure(token: Token) -> bool:
    return token.kind in ("number", "clock") or (token.kind == "word" and is_number_word(token.norm))


def _is_scenery(share: Mention) -> bool:
    """As in "half of the sky was cloudy"."""
    is_described = share.slot == "subject" and share.saying.has_part("adjective") and not share.noun
    return share.scales and is_described and share.kind in HARMLESS["scene_objects"]


def _is_no_heading(count: Mention) -> bool:
    """ "3 of each", "3 other people" and "2 at $5 each" count things that no term stands for."""
    of = count.phrase.of
    is_of_each = of is not None and of.determiner is not None and of.determiner.sense == "each"
    is_further = "other" in count.modifiers or count.amount.degree is not None
    return is_of_each or (is_further and not count.is_definite) or (bool(count.saying.bases) and count.slot == "object")


class _Excuses:
    def __init__(self, story: Story) -> None:
        self.story, proof = story, story.proof
        checked = proof.checked()
        self.redundant = story.places_of(given for given in proof.graph.givens if given.quantity in checked)
        later = [Proof(graph, None) for graph in story.reading.siblings]
        self.asked_later = story.places_of(given for other in later for given in other.givens.values())
        self.known = {(proof.graph.quantities[each].measure.unit, proof.values[each]) for each in proof.quantities}
        self.bases = proof.bases

    def of(self, mention: Mention, number: Number) -> str:
        places = self.story.text.within(number.span)
        if number.value == 1 and not mention.scales and self._is_article(mention):
            return "article"
        if not self.redundant.keys().isdisjoint(places):
            return "redundant"
        if not self.asked_later.keys().isdisjoint(places):
            return "other_question"
        if mention.is_definite and (mention.noun, number.value) in self.known:
            return "retold"
        is_count = number.value > 1 and number.value.denominator == 1 and not mention.scales and mention.noun != "time"
        is_of_terms = is_count and self._counts_terms(mention, int(number.value))
        return self._contrast(mention) or "count_of_terms" * is_of_terms

    def _contrast(self, mention: Mention) -> str:
        if _is_scenery(mention) and mention.kind not in self.story.counted_lemmas | self.story.question.lemmas:
            return "other_kind"
        if mention.saying.asks or all(each.saying.asks for each in self.story.used) or self._bearing.may_bear(mention):
            return ""
        rule = self._rivals.excuse(mention)
        if self.story.proof.is_involved:  # Here a number that is left out is nearly always a step that was missed.
            return rule * (rule in ("other_kind", "other_sort"))
        if rule or self._rivals.is_dead_end(mention) or self._rivals.is_a_strangers_measure(mention):
            return rule or "other_kind"
        rule = "" if self._bearing.may_be_a_step(mention) else self._contrasts.excuse(mention)
        return rule or self._naming.excuse(mention)

    @cached_property
    def _naming(self) -> Naming:
        return Naming(self.story, self._rivals)

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals(self.story)

    def of_figure(self, place: int) -> str:
        """One that the grammar takes for no amount: "Room 12", "the red one", "at 3:00"."""
        story = self.story
        token, saying, label = story.text.tokens[place], story.owners[place], story.text.tokens[place - 1]
        if place in self.asked_later:
            return "other_question"
        if token.kind == "clock":
            may_count = "time" in story.dimensions or story.proof.does("timeofday")
        else:  # "From page 3 to page 9" bears on a count of pages.
            may_count = token.kind != "word" and label.text in story.kinds and not dimension_of(label.norm)
            is_dated = not story.question.lemmas.isdisjoint(("old", "bear"))
            is_year = token.kind == "number" and len(token.text) == 4 and is_dated
            may_count = (may_count or is_year) and saying in story.live
        return "" if saying is None or may_count else "not_an_amount"

    @cached_property
    def _contrasts(self) -> Contrasts:
        return Contrasts(self.story)

    @cached_property
    def _bearing(self) -> Bearing:
        return Bearing(self.story)

    def _is_article(self, mention: Mention) -> bool:
        """As in "one day" and "one box holds 6"; but "he ate one" is an amount."""
        may_count = not mention.kind or mention.kind in self.story.kinds
        if mention.amount.degree and mention.place == "object" and (may_count or self._may_hold_some(mention)):
            return False
        if mention.dimension in self.story.dimensions - {"count"} and mention.slot in ("size", "object"):
            return mention.saying in self.story.counted  # "A 1 hour stop" is as long as it says.
        saying = mention.saying
        is_what_for = saying.link == "to" and may_count and self.story.proof.does("rate")  # "to make one pie"
        is_beside_another = is_what_for or any(other.place != mention.place for other in saying.numbered)
        if is_beside_another or mention.saying.asks or mention.place not in ("object", "subject"):
            return True
        return not may_count and "money" not in self.story.dimensions

    def _may_hold_some(self, one: Mention) -> bool:
        is_a_lot = one.has("group", "classifier", "container") or one.kind in GROUPS["occasions"]
        return is_a_lot or not self.story.kinds.isdisjoint(one.sorts)

    def _counts_terms(self, mention: Mention, count: int) -> bool:
        """As in "over the two days", where the sum has a term for each."""
        story = self.story
        if story.proof.does(*GROUPS["tabled"]) and not mention.dimension:
            return count in self._operand_counts
        if (mention.noun and mention.noun in self.bases | self._priced) or _is_no_heading(mention):
            return False
        count += len(mention.outer.phrase.conjuncts) - 1 if mention.slot == "conjunct" and mention.outer else 0
        if mention.dimension == "time" and mention.is_definite:
            return count in (self._sum_counts if story.question.says("total") else self._term_counts)
        if mention.is_definite or (
            not mention.noun and mention.phrase.of is not None and not mention.saying.says("also")
        ):
            return count in self._term_counts
        return self._heads_the_terms(mention, count)

    def _heads_the_terms(self, mention: Mention, count: int) -> bool:
        """As in "three friends went fishing", before the catch of each."""
        story, saying = self.story, mention.saying
        if mention.kind in story.kinds or mention.noun == story.proof.asked.unit:
            return False
        is_apart = story.used.isdisjoint(saying.numbered)
        if not saying.asks and all(each.saying.sentence < saying.sentence for each in story.used):
            return False  # A heading comes first.
        if saying.link == "gap" or mention.slot == "conjunct":
            return False  # It is one of a list of amounts.
        is_cast = mention.has("person") and is_apart and not saying.asks and count == self._cast
        return is_cast or (count in self._term_counts and (saying.asks or is_apart))

    @cached_property
    def _operand_counts(self) -> set[int]:
        return {2, *(len(relation.operands) for relation in self.story.proof.relations)}

    @cached_property
    def _term_counts(self) -> set[int]:
        """A comparison has two sides."""
        return self._sum_counts | ({2} if self.story.proof.does("comparison") else set())

    @cached_property
    def _sum_counts(self) -> set[int]:
        """How many terms each sum has, in all and of each sign."""
        proof = self.story.proof
        shares = {
            each.result for each in proof.relations if each.operation == "percent" and each.schema != "comparison"
        }
        sums = [terms for relation, terms in proof.sums if relation.rule not in ("increase", "discount")]
        sums = [terms for terms in sums if len(terms) > 2 or terms[-1].quantity not in shares]
        sides = {sum(term.sign == sign for term in terms) for terms in sums for sign in (1, -1)}
        return sides | set(map(len, sums))

    @cached_property
    def _cast(self) -> int:
        return len({each.noun for saying in self.story.live for each in saying.mentions if each.has("name")})

    @cached_property
    def _priced(self) -> set[str]:
        """The "adults" of "$5 for adults", for each of whom it is."""
        mentions = [each for saying in self.story.counted for each in saying.mentions]
        return {each.noun for each in mentions if each.slot == "for" and not each.numbers and not each.is_definite}
