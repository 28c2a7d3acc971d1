"""The clause frames laid flat: each clause with its host and its subject, and every noun phrase where it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.frames.base import Span
from wordstep.frames.syntax import Amount, Clause, Part, Phrase, Sentence, Word
from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.units import unit_of

DEPENDENT = frozenset({"to", "ing", "relative", "than"})
_GENDERS = ("male", "female")
_NO_AMOUNT = Amount()


class Mention:
    """A noun phrase. Its slot is `subject`, a part's kind or preposition, or how it hangs on the phrase `outer`."""

    def __init__(self, phrase: Phrase, saying: Saying, slot: str, outer: Mention | None) -> None:
        self.phrase, self.span, self.saying, self.slot, self.outer = phrase, phrase.span, saying, slot, outer
        self.top: Mention = outer.top if outer and slot in ("of", "size", "owner") else self
        head, holder = phrase.head, self.top.outer
        self.place: str = holder.place if holder and self.top.slot == "conjunct" else self.top.slot  # of a whole list
        self.traits = head.traits if head else frozenset()
        self.pronoun = head.sense if head and "pronoun" in self.traits else ""
        self.noun = head.lemma if head and "pronoun" not in self.traits else ""
        self.article = phrase.determiner.sense if phrase.determiner else ""
        self.amount = phrase.amount or _NO_AMOUNT
        self.numbers = [number for number in (self.amount.number, self.amount.factor) if number]
        self.modifiers = {lemma for word in phrase.modifiers for lemma in _lemmas(word)}
        self.sorts = self.modifiers - HARMLESS["modifiers"]
        self.kind = self._kind()

    def _kind(self) -> str:
        """What it counts: "flour" in "3 cups of flour", and "marble" in "3 blue and 4 red marbles"."""
        inner = self.phrase.of.head if self.phrase.of else None
        only_measures = not self.noun or self.noun in GROUPS["counting"] or self.has("unit", "classifier")
        if inner and only_measures and "pronoun" not in inner.traits:
            return inner.lemma
        last = self.outer.phrase.conjuncts[-1].head if self.outer and self.slot == "conjunct" else None
        return self.noun or (last.lemma if last else "")

    def has(self, *traits: str) -> bool:
        return not self.traits.isdisjoint(traits)

    @property
    def dimension(self) -> str:
        return dimension_of(self.noun)

    @property
    def is_definite(self) -> bool:
        is_all = self.amount.quantifier is not None and self.amount.quantifier.sense == "all"
        return is_all or self.phrase.owner is not None or self.article in ("definite", "possessive")

    @property
    def is_placed(self) -> bool:
        return any(map(is_ordinal, self.phrase.modifiers))

    @property
    def scales(self) -> bool:
        """Whether its number is a factor, a percentage or a fraction of something."""
        is_share = any(each.percent or (each.value < 1 and not self.has("unit")) for each in self.numbers)
        return is_share or self.amount.factor is not None

    @property
    def vague(self) -> Word | None:
        word = self.amount.quantifier
        return word if word and word.sense == "vague" else None


class Saying:
    """One clause. A gap takes its verb from its host, and a clause with no subject takes the one before."""

    def __init__(self, clause: Clause, sentence: int, host: Saying | None) -> None:
        self.clause, self.sentence, self.host, self.span, self.link = clause, sentence, host, clause.span, clause.link
        self.verb: Word | None = clause.verb or (host.verb if host and clause.link == "gap" else None)
        self.lemma = self.verb.lemma if self.verb else ""
        self.is_state = self.lemma in GROUPS["stative"]
        self.asks: bool = clause.question or clause.link in ("command", "embedded") or bool(host and host.asks)
        self.subject: Mention | None = None
        self.holder = ""  # the subject's noun or name, with "he" and "she" resolved
        self.dependents: list[Saying] = []
        self.mentions: list[Mention] = []
        self.parts: list[Part] = []
        if clause.subject:
            self.subject = self._mention(clause.subject, "subject", None)
        self._add_parts((*clause.fronted, *clause.parts), None)
        self.numbered = [each for each in self.mentions if each.numbers]
        self.objects = [each for each in self.mentions if each.slot in ("object", "asked")]
        self.particle = next((word.norm for word in self._part_words("particle")), "")
        self.adverbs = {word.sense for word in self._part_words("adverb")}
        self.joiners = {word.norm for word in clause.joiners}
        self.words = list(filter(None, self._words()))
        self.lemmas = {lemma for word in self.words for lemma in _lemmas(word)}
        self.is_total = "total" in self.adverbs or "total" in self.lemmas
        self.bases = list(self._bases())
        if host:
            host.dependents.append(self)

    def _add_parts(self, parts: Sequence[Part], outer: Mention | None) -> None:
        self.parts += parts
        for part in parts:
            if part.phrase:
                self._mention(part.phrase, part.word.norm if part.word else part.kind, outer)

    def _mention(self, phrase: Phrase, slot: str, outer: Mention | None) -> Mention:
        self.mentions.append(mention := Mention(phrase, self, slot, outer))
        for name, inner in (("owner", phrase.owner), ("of", phrase.of), ("size", phrase.size)):
            if inner:
                self._mention(inner, name, mention)
        for member in phrase.conjuncts:
            self._mention(member, "conjunct", mention)
        self._add_parts(phrase.parts, mention)
        return mention

    def _part_words(self, kind: str) -> list[Word]:
        return [part.word for part in self.parts if part.kind == kind and part.word]

    def _words(self) -> Iterator[Word | None]:
        yield self.verb
        yield from (part.word for part in self.parts)
        for mention in self.mentions:
            yield from (mention.phrase.head, mention.phrase.scale, *mention.phrase.modifiers)

    def _bases(self) -> Iterator[tuple[Span, str]]:
        """Each word that distributes, with the noun that it distributes over, if it names one."""
        for mention in self.mentions:
            if mention.phrase.determiner and mention.article == "each":
                yield mention.phrase.determiner.span, mention.noun
        for part in self.parts:
            if part.word and part.word.sense in ("per", "each"):
                yield part.word.span, part.phrase.head.lemma if part.phrase and part.phrase.head else ""
            elif part.word and part.kind == "period":
                yield part.word.span, part.word.sense

    def says(self, *senses: str) -> bool:
        """Whether it has an adverb of one of these senses."""
        return not self.adverbs.isdisjoint(senses)

    def has_part(self, kind: str) -> bool:
        return any(part.kind == kind for part in self.parts)

    @property
    def standards(self) -> list[Mention]:
        """What follows its "than"."""
        return [each for member in self.dependents if member.link == "than" for each in member.mentions]

    @property
    def family(self) -> list[Saying]:
        """Itself, and the clauses with no number that lead up to it or hang on it."""
        family = [self]
        for member in family:
            family += [each for each in member.dependents if each.link != "gap" and not each.numbered]
        host = self.host
        while host and not host.numbered:
            family.append(host)
            host = host.host
        return family


def sayings_of(sentences: Sequence[Sentence]) -> list[Saying]:
    sayings: list[Saying] = []
    latest: dict[str, str] = {}  # for "he" and for "she", the last subject that it could stand for
    for index, sentence in enumerate(sentences):
        own = list(_flatten(sentence, index, None))
        subject = next((each.subject for each in own if each.subject), None)
        for saying in own:
            if saying.subject is None:
                saying.subject = subject
            elif saying.link not in DEPENDENT:
                subject = saying.subject
            if saying.subject and (holder := _resolve(saying.subject, latest)):
                saying.holder = holder
                saying.lemmas.add(holder)
        sayings += own
    return sayings


def _flatten(clauses: Sequence[Clause], sentence: int, last: Saying | None) -> Iterator[Saying]:
    model = None
    for clause in clauses:
        host = (model or last) if clause.link == "gap" else last if clause.link in DEPENDENT else None
        yield (last := Saying(clause, sentence, host))
        if clause.verb and last.numbered:
            model = last
        for mention in last.mentions:
            if mention.phrase.relative:
                yield from _flatten((mention.phrase.relative,), sentence, last)


def _resolve(subject: Mention, latest: dict[str, str]) -> str:
    if subject.pronoun:
        return latest.get(subject.pronoun, "")
    is_one = subject.phrase.head is not None and subject.phrase.head.sense != "plural"
    if is_one and subject.has("name", "person") and subject.article != "possessive":
        latest.update(dict.fromkeys(subject.traits.intersection(_GENDERS) or _GENDERS, subject.noun))
    return subject.noun


def _lemmas(word: Word) -> list[str]:
    """The frames make one word of "red and green"."""
    if word.sense != "coordinated":
        return [word.lemma]
    return [each for each in word.lemma.replace(",", " ").split() if each not in ("and", "or")]


def is_ordinal(word: Word) -> bool:
    return word.norm in GROUPS["ordinals"] or bool(read_ordinal(word.norm))


def dimension_of(noun: str) -> str:
    return unit.dimension if (unit := unit_of(noun)) else ""
