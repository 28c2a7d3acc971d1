"""A text beside one proof of it: which numbers the proof uses, and so which clauses count."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from wordstep.frames.base import Span
from wordstep.frames.syntax import Number, Sentence, Word
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, sayings_of
from wordstep.solver.verifier.ledger.descriptions import Description, describe
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.tokens import TokenizedText

_DIRECTIONS = {
    "get": "in", "take": "in", "make": "in", "bring": "in", "arrive": "in", "put": "in", "rise": "in",
    "give": "out", "pay": "out", "consume": "out", "remove": "out", "leave": "out", "fall": "out", "share": "out",
    "have": "held", "need": "held", "want": "held",
}  # fmt: skip


class Story:
    def __init__(
        self,
        text: TokenizedText,
        sentences: Sequence[Sentence],
        proof: Proof,
        lexicon: Lexicon,
        siblings: Sequence[Proof] = (),
    ) -> None:
        self.text, self.proof, self.lexicon = text, proof, lexicon
        self.sayings = sayings_of(sentences)
        self._siblings = siblings
        self.given_at: dict[int, int] = {}  # the place of a token -> the used quantity that it gives a value
        for given in proof.givens.values():
            for span in given.spans if given.source != "listed" else ():
                self.given_at.update(dict.fromkeys(text.touching(span), given.quantity))
        self.owners: list[Saying | None] = [None] * len(text.tokens)  # for each token, its innermost clause
        for saying in self.sayings:
            for place in text.within(saying.span):
                self.owners[place] = saying
        self.numbered = [mention for saying in self.sayings for mention in saying.numbered]
        self.terms = {
            quantity: mention
            for mention in self.numbered
            for number in mention.numbers
            if (quantity := self.quantity_of(number)) is not None
        }
        self.question = [saying for saying in self.sayings if saying.asks]
        self.unknown_sayings = {mention.saying for mention in self.unknowns.values()}
        self.counted = {saying for place in self.given_at if (saying := self.owners[place])} | self._derived()
        self.live = {member for saying in (*self.counted, *self.question) for member in saying.family}

    @cached_property
    def asked_elsewhere(self) -> set[int]:
        """The places of the numbers that later questions use."""
        spans = [span for other in self._siblings for given in other.givens.values() for span in given.spans]
        return {place for span in spans for place in self.text.touching(span)}

    def quantity_of(self, number: Number) -> int | None:
        return next((self.given_at[place] for place in self.text.touching(number.span) if place in self.given_at), None)

    def has_given(self, span: Span) -> bool:
        places = self.text.within(span)
        return any(place in self.given_at or place in self._listed for place in places)

    @cached_property
    def _listed(self) -> set[int]:
        spans = [span for given in self.proof.givens.values() if given.source == "listed" for span in given.spans]
        return {place for span in spans for place in self.text.within(span)}

    @cached_property
    def counts_further(self) -> bool:
        """Whether the proof has a count of the further ones, to go with a rate for "each additional hour"."""
        is_told = any(word.lemma in GROUPS["further"] for each in self.terms.values() for word in each.phrase.modifiers)
        return (
            is_told
            or "subtraction" in self.proof.names
            or any(each.phrase.amount and each.phrase.amount.degree for each in self.terms.values())
        )

    def is_used(self, mention: Mention) -> bool:
        return any(self.quantity_of(number) is not None for number in mention.numbers)

    def _derived(self) -> set[Saying]:
        """The clauses that tell an unknown of the proof. A span counts only at its ends, so width gains nothing."""
        quantities = self.proof.graph.quantities
        spans = [span for each in self.proof.quantities - self.proof.givens.keys() for span in quantities[each].spans]
        places = [self.text.within(span) for span in spans]
        ends = {self.owners[place] for within in places if within for place in (within[0], within[-1])}
        return {saying for saying in ends if saying is not None and not saying.asks}

    def verb_class(self, saying: Saying) -> str:
        has_object = bool(saying.objects) or saying.clause.passive or saying.link == "gap"
        found = self.lexicon.verb_class(saying.lemma, saying.particle, has_object)
        return found or self.lexicon.verb_class(saying.lemma, "", has_object) or ""

    def may_be_counted(self, mention: Mention) -> bool:
        """Whether a phrase could stand for what the proof counts: "the figs", "them", "the rest", "the last"."""
        head, is_money = mention.phrase.head, "money" in self.dimensions
        if head is not None and "pronoun" in head.traits:
            is_free = is_money and head.sense == "nothing" and mention.slot == "for"
            return is_free or (head.sense in ("thing", "plural", "something", "owned") and mention.place != "subject")
        if not mention.noun:
            return not mention.phrase.conjuncts
        is_portion = mention.noun in GROUPS["portions"] or (is_money and mention.noun in GROUPS["money"])
        return is_portion or (mention.noun in self.kinds and mention.slot != "time")

    def is_superlative(self, word: Word) -> bool:
        is_spelt_out = word.norm.startswith(("most ", "least "))
        return is_spelt_out or any(found.form == "superlative" for found in self.lexicon.analyses(word.norm))

    def direction(self, saying: Saying) -> str:
        """Which way the verb moves an amount: "in", "out", "held", or nothing if that is not known."""
        return _DIRECTIONS.get(self.verb_class(saying), "")

    @cached_property
    def used_places(self) -> dict[Saying, set[str]]:
        """The slots of each clause in which the proof uses a number."""
        return {saying: {each.place for each in saying.numbered if self.is_used(each)} for saying in self.sayings}

    @cached_property
    def mentioned(self) -> Counter[str]:
        return Counter(mention.noun for saying in self.sayings for mention in saying.mentions)

    @cached_property
    def vague_starts(self) -> list[int]:
        return sorted(each.phrase.span[0] for saying in self.sayings for each in saying.mentions if each.vague)

    @cached_property
    def unknowns(self) -> dict[int, Mention]:
        """The quantities of the proof that the text tells with a word such as "some"."""
        vague = {word.span[0]: each for saying in self.sayings for each in saying.mentions if (word := each.vague)}
        spans = [(each, self.proof.graph.quantities[each].vague) for each in sorted(self.proof.quantities)]
        return {each: vague[span[0]] for each, span in spans if span and span[0] in vague}

    @cached_property
    def embedders(self) -> set[Saying]:
        """The clauses whose verb says how a counted one is meant: "tries to sell 5", "says that she has 4"."""
        found = set()
        for saying in self.counted:
            inner, host = saying, saying.host
            while host and inner.link in ("to", "ing", "relative") and self._embeds(host, inner):
                found.add(host)
                inner, host = host, host.host
        return found

    def _embeds(self, host: Saying, inner: Saying) -> bool:
        if host.numbered or host.asks or host.verb is None or host in self.unknown_sayings:
            return False
        if host.lemma == "be":
            return inner.link == "to" and any(part.kind == "adjective" for part in host.parts)
        own = [each for each in host.mentions if each.slot not in ("subject", "time") and each.outer is None]
        has_own = any(each.phrase.span > host.verb.span for each in own)
        return not has_own or (inner.link == "to" and host.lemma in GROUPS["urging"])

    @cached_property
    def changes(self) -> set[Saying]:
        """The clauses whose number the proof takes for a change to a stock."""
        moved = [each.operands[1:] for each in self.proof.relations if each.schema in ("change", "transfer")]
        return {self.terms[each].saying for operands in moved for each in operands if each in self.terms}

    @cached_property
    def described(self) -> dict[Mention, Description]:
        return {mention: describe(mention) for mention in self.terms.values()}

    @cached_property
    def occasions(self) -> set[str]:
        """The days on which the proof's numbers are told."""
        heads = [
            each.phrase.head
            for saying in self.counted
            if not saying.asks
            for each in saying.mentions
            if each.slot in ("on", "time")
        ]
        return {head.lemma for head in heads if head and head.sense == "weekday"} if not self.asks_state else set()

    @cached_property
    def first_term(self) -> Mention | None:
        return min(self.terms.values(), key=lambda mention: mention.phrase.span, default=None)

    @cached_property
    def last_outcome(self) -> int:
        """Where the last used count or total is told."""
        outcomes = [each for each in self.terms.values() if self._is_outcome(each.saying)]
        return max((each.phrase.span[0] for each in outcomes), default=-1)

    def _is_outcome(self, saying: Saying) -> bool:
        is_count = saying.lemma in GROUPS["stative"] or self.verb_class(saying) in ("remain", "need")
        return is_count or bool(saying.says("left", "total", "now")) or "total" in saying.lemmas

    @cached_property
    def asked_mentions(self) -> list[Mention]:
        return [mention for saying in self.question for mention in saying.mentions]

    @cached_property
    def asks_state(self) -> bool:
        return bool(self.question) and self.question[0].lemma in GROUPS["stative"]

    @cached_property
    def suppositions(self) -> set[int]:
        """The sentences that say what would be, other than the question."""
        would = [each for each in self.sayings if any(word.norm in ("would", "'d") for word in each.clause.auxiliaries)]
        return {each.sentence for each in would if not each.numbered} - {each.sentence for each in self.question}

    @cached_property
    def asks_start(self) -> bool:
        return any(each.says("start", "earlier") or each.clause.form == "past" for each in self.question)

    @cached_property
    def denying(self) -> set[bool]:
        """For the negations of the clauses that count, whether each is in the question."""
        return {saying.asks for saying in self.live if saying.clause.negation}

    @cached_property
    def names(self) -> set[str]:
        mentions = [each for saying in self.sayings if not saying.asks for each in saying.mentions]
        return {each.noun for each in mentions if "name" in each.traits}

    @cached_property
    def singled_out(self) -> Counter[str]:
        """How often each noun is told with a modifier."""
        return Counter(each.noun for saying in self.sayings for each in saying.mentions if each.sorts)

    @cached_property
    def asked_norms(self) -> set[str]:
        return {self.text.tokens[place].norm for each in self.question for place in self.text.within(each.span)}

    @cached_property
    def told_norms(self) -> set[str]:
        return {
            token.norm for token, owner in zip(self.text.tokens, self.owners, strict=True) if not (owner and owner.asks)
        }

    @cached_property
    def leaves_out(self) -> bool:
        return not all(map(self.is_used, self.numbered))

    @cached_property
    def asked_lemmas(self) -> set[str]:
        return {lemma for saying in self.question for lemma in saying.lemmas} - {""}

    @cached_property
    def counted_lemmas(self) -> set[str]:
        """The words of the clauses, outside the question, that the proof rests on."""
        return {lemma for saying in self.live if not saying.asks for lemma in saying.lemmas} - {""}

    @cached_property
    def told_lemmas(self) -> set[str]:
        return {lemma for saying in self.sayings if not saying.asks for lemma in saying.lemmas} - {""}

    @cached_property
    def kinds(self) -> set[str]:
        """The nouns that the proof counts."""
        counted = {measure.unit for measure in self.proof.measures if measure.dimension == "count"}
        return ({mention.kind for mention in self.terms.values()} | counted) - {""}

    @cached_property
    def dimensions(self) -> set[str]:
        return {measure.dimension for measure in self.proof.measures}
