"""A text beside one proof of it: which numbers the proof uses, and so which clauses count."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from wordstep.frames.base import Span
from wordstep.frames.graph import Given
from wordstep.frames.reading import Reading
from wordstep.frames.syntax import Number, Word
from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of, sayings_of
from wordstep.solver.verifier.ledger.descriptions import Description, Question, describe
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.tokens import TokenizedText

_DIRECTIONS = {
    "get": "in", "take": "in", "make": "in", "bring": "in", "arrive": "in", "put": "in", "rise": "in",
    "give": "out", "pay": "out", "consume": "out", "remove": "out", "leave": "out", "fall": "out", "share": "out",
    "have": "held", "need": "held", "want": "held",
}  # fmt: skip


class Story:
    """A clause is `counted` if it tells a quantity of the proof, and `live` if it is part of one or of the question."""

    def __init__(self, reading: Reading, text: TokenizedText, proof: Proof, lexicon: Lexicon) -> None:
        self.reading, self.text, self.proof, self.lexicon = reading, text, proof, lexicon
        self.sayings = sayings_of([parses[0] for parses in reading.frames])
        self.told = [saying for saying in self.sayings if not saying.asks]
        self.question = Question([saying for saying in self.sayings if saying.asks])
        self.owners = self._owners()
        self.given_at = self.places_of(given for given in proof.givens.values() if given.source != "listed")
        self.numbered = [mention for saying in self.sayings for mention in saying.numbered]
        self.terms = dict(self._terms())
        self.used = set(self.terms.values())
        self.first_term = min(self.used, key=lambda mention: mention.span, default=None)
        self.counted = {saying for place in self.given_at if (saying := self.owners[place])} | self._derived()
        self.live = {member for saying in (*self.counted, *self.question.sayings) for member in saying.family}
        self.counted_lemmas = {lemma for saying in self.live if not saying.asks for lemma in saying.lemmas}
        self.kinds = ({mention.kind for mention in self.used} | proof.nouns) - {""}
        self.dimensions = {measure.dimension for measure in proof.measures}

    def _owners(self) -> list[Saying | None]:
        """For each token, its innermost clause."""
        owners: list[Saying | None] = [None] * len(self.text.tokens)
        for saying in self.sayings:
            for place in self.text.within(saying.span):
                owners[place] = saying
        return owners

    def _terms(self) -> Iterator[tuple[int, Mention]]:
        for mention in self.numbered:
            for quantity in map(self.quantity_of, mention.numbers):
                if quantity is not None:
                    yield quantity, mention

    def places_of(self, givens: Iterable[Given]) -> dict[int, int]:
        """The place of each token that states one of the givens -> its quantity."""
        return {place: given.quantity for given in givens for span in given.spans for place in self.text.touching(span)}

    def quantity_of(self, number: Number) -> int | None:
        return next((self.given_at[place] for place in self.text.touching(number.span) if place in self.given_at), None)

    def has_given(self, span: Span) -> bool:
        """Whether the words hold a number of the proof, or a thing that it counts as one of a list."""
        return any(place in self._given_or_listed for place in self.text.within(span))

    @cached_property
    def _given_or_listed(self) -> dict[int, int]:
        return self.places_of(self.proof.givens.values())

    def _derived(self) -> set[Saying]:
        """The clauses that tell an unknown of the proof. A span counts only at its ends, so width gains nothing."""
        quantities = self.proof.graph.quantities
        spans = [span for each in self.proof.quantities - self.proof.givens.keys() for span in quantities[each].spans]
        ends = {
            self.owners[end] for places in map(self.text.within, spans) if places for end in (places[0], places[-1])
        }
        return {saying for saying in ends if saying is not None and not saying.asks}

    def verb_class(self, saying: Saying) -> str:
        has_object = bool(saying.objects) or saying.clause.passive or saying.link == "gap"
        particle = saying.particle or ("" if has_object else _boarding(saying))
        found = self.lexicon.verb_class(saying.lemma, particle, has_object)
        return found or self.lexicon.verb_class(saying.lemma, "", has_object) or ""

    def direction(self, saying: Saying) -> str:
        """Which way the verb moves an amount: "in", "out", "held", or nothing if that is not known."""
        return _DIRECTIONS.get(self.verb_class(saying), "")

    def way_of(self, verb: str) -> str:
        name = self.lexicon.verb_class(verb, "", True) or ""
        return {**_DIRECTIONS, "sell": "out", "buy": "in"}.get(name, "")

    def is_superlative(self, word: Word) -> bool:
        is_spelt_out = word.norm.startswith(("most ", "least "))
        return is_spelt_out or any(found.form == "superlative" for found in self.lexicon.analyses(word.norm))

    def may_be_counted(self, mention: Mention) -> bool:
        """Whether a phrase could stand for what the proof counts: "the figs", "them", "the rest", "the last"."""
        is_money = "money" in self.dimensions
        if mention.pronoun == "nothing":
            return is_money and mention.slot == "for"
        if mention.has("pronoun"):
            return mention.pronoun in ("thing", "plural", "something", "owned") and mention.place != "subject"
        if not mention.noun:
            return not mention.phrase.conjuncts
        is_portion = mention.noun in GROUPS["portions"] or (is_money and mention.noun in GROUPS["money"])
        is_measured = bool(mention.vague) and any(
            dimension_of(self.lexicon.singular(each)) in self.dimensions for each in mention.modifiers
        )
        return is_portion or is_measured or (mention.noun in self.kinds and mention.slot != "time")

    @cached_property
    def unknowns(self) -> dict[int, Mention]:
        """The quantities of the proof that the text tells with a word such as "some"."""
        vague = {word.span[0]: each for saying in self.sayings for each in saying.mentions if (word := each.vague)}
        spans = [(each, self.proof.graph.quantities[each].vague) for each in sorted(self.proof.quantities)]
        return {each: vague[span[0]] for each, span in spans if span and span[0] in vague}

    @cached_property
    def embedders(self) -> set[Saying]:
        """The clauses whose verb says how a counted one is meant: "tries to sell 5", "says that she has 4"."""
        found, vague = set(), {mention.saying for mention in self.unknowns.values()}
        for inner in self.counted:
            while inner.host and inner.host not in vague and _embeds(inner.host, inner):
                inner = inner.host
                found.add(inner)
        return found

    @cached_property
    def changes(self) -> set[Saying]:
        """The clauses whose number the proof takes for a change to a stock."""
        moved = [each.operands[1:] for each in self.proof.relations if each.schema in ("change", "transfer")]
        return {self.terms[each].saying for operands in moved for each in operands if each in self.terms}

    @cached_property
    def described(self) -> dict[Mention, Description]:
        return {mention: describe(mention) for mention in self.terms.values()}

    @cached_property
    def last_outcome(self) -> int:
        """Where the last used count or total is told, from which an earlier unknown can be solved."""
        return max((each.span[0] for each in self.used if self._is_outcome(each.saying)), default=-1)

    def _is_outcome(self, saying: Saying) -> bool:
        is_count = saying.is_state or saying.lemma == "count" or self.verb_class(saying) in ("remain", "need")
        is_ended_with = saying.lemma in ("end", "finish") and any(each.slot == "with" for each in saying.numbered)
        return is_count or is_ended_with or saying.is_total or saying.says("left", "now")

    @cached_property
    def openings(self) -> dict[int, Saying]:
        """The first clause of each sentence."""
        return {saying.sentence: saying for saying in reversed(self.sayings)}

    @cached_property
    def names(self) -> set[str]:
        return {each.noun for saying in self.told for each in saying.mentions if each.has("name")}

    @cached_property
    def told_words(self) -> set[str]:
        """Every word outside the question, as written and as its lemma."""
        tokens = zip(self.text.tokens, self.owners, strict=True)
        written = {token.norm for token, owner in tokens if not (owner and owner.asks)}
        return written.union(*(saying.lemmas for saying in self.told))


def _embeds(host: Saying, inner: Saying) -> bool:
    if inner.link not in ("to", "ing", "relative") or host.numbered or host.asks or host.verb is None:
        return False
    if host.lemma == "be":
        return inner.link == "to" and host.has_part("adjective")
    own = [each for each in host.mentions if each.slot not in ("subject", "time") and each.outer is None]
    has_own = any(each.span > host.verb.span for each in own)
    return not has_own or (inner.link == "to" and host.lemma in GROUPS["urging"])


def _boarding(saying: Saying) -> str:
    """The "on" of "get on the tram" and the "off" of "hop off the bus" belong to the verb."""
    ways = {"on": "on", "onto": "on", "off": "off", "off of": "off", "in": "in", "into": "in", "out of": "out"}
    after = [each.slot for each in saying.mentions if each.outer is None and each.span > (saying.verb or saying).span]
    return ways.get(after[0], "") if after else ""
