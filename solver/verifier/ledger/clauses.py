"""The clause frames laid flat: each clause with its host, its subject, and every noun phrase where it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from wordstep.frames.base import Span
from wordstep.frames.syntax import Clause, Number, Part, Phrase, Sentence, Word
from wordstep.lexicon.harmless import GROUPS, HARMLESS
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.units import unit_of

DEPENDENT = frozenset({"to", "ing", "relative", "than"})
_GENDERS = ("male", "female")


@dataclass(eq=False)
class Mention:
    """A noun phrase. Its slot is `subject`, a part's kind or preposition, or how it hangs on the phrase `outer`."""

    phrase: Phrase
    saying: Saying
    slot: str
    outer: Mention | None = None

    def __post_init__(self) -> None:
        head, amount = self.phrase.head, self.phrase.amount
        self.noun = head.lemma if head and "pronoun" not in head.traits else ""
        self.traits = head.traits if head else frozenset()
        self.numbers: list[Number] = [each for each in (amount.number, amount.factor) if each] if amount else []
        self.sorts = {sort for word in self.phrase.modifiers for sort in _lemmas(word)} - HARMLESS["modifiers"]
        self.top: Mention = self.outer.top if self.outer and self.slot in ("of", "size", "owner") else self

    @property
    def place(self) -> str:
        """The slot of the whole list, for one of a list."""
        return self.top.outer.place if self.top.slot == "conjunct" and self.top.outer else self.top.slot

    @property
    def is_asked(self) -> bool:
        return self.phrase.amount is not None and self.phrase.amount.asked

    @property
    def is_definite(self) -> bool:
        determiner, amount = self.phrase.determiner, self.phrase.amount
        is_all = amount is not None and amount.quantifier is not None and amount.quantifier.sense == "all"
        return is_all or bool(self.phrase.owner) or (determiner is not None and determiner.sense in _DEFINITE)

    @property
    def is_each(self) -> bool:
        return self.phrase.determiner is not None and self.phrase.determiner.sense == "each"

    @property
    def is_placed(self) -> bool:
        """Whether an ordinal picks it out."""
        return any(read_ordinal(word.norm) or word.norm in GROUPS["ordinals"] for word in self.phrase.modifiers)

    @property
    def is_self(self) -> bool:
        return self.phrase.head is not None and self.phrase.head.sense == "self"

    @property
    def is_they(self) -> bool:
        return self.phrase.head is not None and "pronoun" in self.traits and self.phrase.head.sense == "plural"

    @property
    def scales(self) -> bool:
        """Whether its number is a factor, a percentage or a fraction of something."""
        is_share = any(each.percent or (each.value < 1 and "unit" not in self.traits) for each in self.numbers)
        return is_share or (self.phrase.amount is not None and self.phrase.amount.factor is not None)

    @property
    def vague(self) -> Word | None:
        word = self.phrase.amount.quantifier if self.phrase.amount else None
        return word if word and word.sense == "vague" else None

    @cached_property
    def kind(self) -> str:
        """What it counts: "flour" in "3 cups of flour", and "marble" in "3 blue and 4 red marbles"."""
        inner = self.phrase.of
        if inner and inner.head and "pronoun" not in inner.head.traits and self._only_measures():
            return inner.head.lemma
        if not self.noun and self.slot == "conjunct" and self.outer:
            last = self.outer.phrase.conjuncts[-1].head
            return last.lemma if last else ""
        return self.noun

    def _only_measures(self) -> bool:
        return not self.noun or self.noun in GROUPS["counting"] or not self.traits.isdisjoint(("unit", "classifier"))


_DEFINITE = ("definite", "possessive")


class Saying:
    """One clause. A gap takes its verb from its host, and a clause with no subject takes the one before."""

    def __init__(self, clause: Clause, sentence: int, host: Saying | None) -> None:
        self.clause, self.sentence, self.host = clause, sentence, host
        self.span, self.link = clause.span, clause.link
        self.verb: Word | None = clause.verb or (host.verb if host and clause.link == "gap" else None)
        self.lemma = self.verb.lemma if self.verb else ""
        self.asks: bool = clause.question or clause.link in ("command", "embedded") or bool(host and host.asks)
        self.subject = clause.subject
        self.holder = ""  # the subject's noun or name, with "he" and "she" resolved
        self.dependents: list[Saying] = []
        self.mentions: list[Mention] = []
        self.parts: list[Part] = []
        if clause.subject:
            self._mention(clause.subject, "subject", None)
        self._add_parts((*clause.fronted, *clause.parts), None)
        self.numbered = [each for each in self.mentions if each.numbers]
        if host:
            host.dependents.append(self)

    def _add_parts(self, parts: Sequence[Part], outer: Mention | None) -> None:
        self.parts += parts
        for part in parts:
            if part.phrase:
                self._mention(part.phrase, part.word.norm if part.word else part.kind, outer)

    def _mention(self, phrase: Phrase, slot: str, outer: Mention | None) -> None:
        self.mentions.append(mention := Mention(phrase, self, slot, outer))
        for name, inner in (("owner", phrase.owner), ("of", phrase.of), ("size", phrase.size)):
            if inner:
                self._mention(inner, name, mention)
        for member in phrase.conjuncts:
            self._mention(member, "conjunct", mention)
        self._add_parts(phrase.parts, mention)

    @property
    def objects(self) -> list[Mention]:
        return [each for each in self.mentions if each.slot in ("object", "asked")]

    @property
    def particle(self) -> str:
        return next((part.word.norm for part in self.parts if part.kind == "particle" and part.word), "")

    @cached_property
    def words(self) -> list[Word]:
        """Its verb, and the words of its parts and phrases."""
        words = [self.verb, *(part.word for part in self.parts)]
        for mention in self.mentions:
            words += (mention.phrase.head, mention.phrase.scale, *mention.phrase.modifiers)
        return [word for word in words if word]

    @cached_property
    def lemmas(self) -> set[str]:
        return {lemma for word in self.words for lemma in _lemmas(word)} | {self.holder}

    @cached_property
    def bases(self) -> list[tuple[Span, str]]:
        """Each word that distributes, with the noun that it distributes over, if it names one."""
        determiners = [(each.phrase.determiner, each.noun) for each in self.mentions]
        bases = [(word.span, noun) for word, noun in determiners if word and word.sense == "each"]
        for part in self.parts:
            if part.word and part.word.sense in ("per", "each"):
                bases.append((part.word.span, part.phrase.head.lemma if part.phrase and part.phrase.head else ""))
            elif part.word and part.kind == "period":
                bases.append((part.word.span, part.word.sense))
        return bases

    def says(self, *senses: str) -> Word | None:
        """An adverb of one of these senses."""
        return next((p.word for p in self.parts if p.kind == "adverb" and p.word and p.word.sense in senses), None)

    @cached_property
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
    cast = _Cast()
    for index, sentence in enumerate(sentences):
        own = list(_flatten(sentence, index, None))
        subject = next((each.subject for each in own if each.subject), None)
        for saying in own:
            if saying.subject is None:
                saying.subject = subject
            elif saying.link not in DEPENDENT:
                subject = saying.subject
            saying.holder = cast.name(saying.subject)
        sayings += own
    return sayings


def _flatten(clauses: Sequence[Clause], sentence: int, last: Saying | None) -> Iterator[Saying]:
    model = None
    for clause in clauses:
        host = model or last if clause.link == "gap" else last if clause.link in DEPENDENT else None
        yield (last := Saying(clause, sentence, host))
        if clause.link != "gap" and clause.verb and last.numbered:
            model = last
        for mention in last.mentions:
            if mention.phrase.relative:
                yield from _flatten((mention.phrase.relative,), sentence, last)


@dataclass
class _Cast:
    """The latest subject that "he" or "she" could stand for."""

    latest: dict[str, str] = field(default_factory=dict)

    def name(self, subject: Phrase | None) -> str:
        head = subject.head if subject else None
        if head is None or "pronoun" in head.traits:
            return self.latest.get(head.sense, "") if head else ""
        is_relative = (
            subject is not None and subject.determiner is not None and subject.determiner.sense == "possessive"
        )
        if head.sense != "plural" and not is_relative and not head.traits.isdisjoint(("name", "person")):
            self.latest.update(dict.fromkeys(head.traits.intersection(_GENDERS) or _GENDERS, head.lemma))
        return head.lemma


def _lemmas(word: Word) -> list[str]:
    """ "Red and green" is one word of the frames."""
    if word.sense != "coordinated":
        return [word.lemma]
    return [each for each in word.lemma.replace(",", " ").split() if each not in ("and", "or")]


def dimension_of(noun: str) -> str:
    return unit.dimension if (unit := unit_of(noun)) else ""
