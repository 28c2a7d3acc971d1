"""A figure is a number, or the place of one that is asked for, with the words that stand nearest to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.meanings import ATTRIBUTES, NOUNS, SCALES
from wordstep.lexicon.units import rate_unit
from wordstep.reader.compose.kinds import PERCENT, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_asked,
    is_attribute,
    is_each,
    is_plural,
    is_time,
    is_what,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.pronouns import POSSESSORS

_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annual": "year"}


def words_in(*items: Phrase | Part | Word | None, links: bool = True) -> list[Word]:
    """`links` are the prepositions, adverbs and words of amount; without them, only words that describe."""
    words: list[Word] = []
    _gather(items, links, words)
    return words


def _gather(items: Iterable[Phrase | Part | Word | None], links: bool, words: list[Word]) -> None:
    for item in items:
        if item is None:
            continue
        if isinstance(item, Word):
            words.append(item)
        elif isinstance(item, Part):
            _gather((item.word if links or item.kind == "adjective" else None, item.phrase), links, words)
        elif not (item.owner or item.of or item.conjuncts or item.parts or item.amount):
            words += (item.head, *item.modifiers) if item.head else item.modifiers
        else:
            degrees = (item.amount.degree, item.amount.quantifier) if item.amount and links else ()
            inner = (item.owner, item.of, *item.conjuncts, *item.parts)
            _gather((item.head, *item.modifiers, *inner, *degrees), links, words)


def said(*items: Phrase | Part | Word | None) -> frozenset[str]:
    """The words, as written and as lemmas, to be looked up in the lexicon's lists."""
    return frozenset([form for word in words_in(*items) for form in (word.norm, word.lemma)])


def said_by(predication: Predication) -> frozenset[str]:
    """All its words, with those of the clauses that only describe it."""
    asides = [said_by(aside) for aside in predication.asides if not aside.is_measured]
    return said(predication.subject, predication.verb, *predication.parts).union(*asides)


@dataclass(eq=False)
class Figure:
    says: Predication
    phrase: Phrase
    part: Part | None  # the part that holds it; None in the subject
    hosts: tuple[Phrase, ...]  # the phrases that it lies in, the outermost first
    after: list[Part] = field(default_factory=list)  # the parts between it and the next figure

    @property
    def value(self) -> Fraction | None:
        count = number(self.phrase)
        return count.value if count else None

    @property
    def is_asked(self) -> bool:
        return is_asked(self.phrase)

    @property
    def is_size(self) -> bool:
        """ "A 20% solution", "a $5 bill"."""
        return bool(self.hosts) and self.hosts[-1].size is self.phrase

    @property
    def word(self) -> str:
        return norm(self.part.word) if self.part else ""

    @cached_property
    def title(self) -> Phrase | None:
        """What it is said to be: "the tax" in "the tax is $4"."""
        says = self.says
        if says.lemma not in ("be", "equal", "total") or (self.part is not None and self.part.kind != "object"):
            return None
        return says.subject if self.part else next(iter(says.objects), None)

    @cached_property
    def own(self) -> frozenset[str]:
        """The words of its phrase and of its title."""
        outer = [word for host in (*self.hosts, self.title) if host for word in (host.head, *host.modifiers)]
        return said(self.phrase, *outer, self.title.of if self.title else None)

    @cached_property
    def near(self) -> frozenset[str]:
        return self.own | said(*self.after, self.part.word if self.part else None)

    @cached_property
    def around(self) -> frozenset[str]:
        return said_by(self.says)

    @cached_property
    def degree(self) -> Word | None:
        """The "more", "older" or "as" that makes it a comparison."""
        own = self.phrase.amount.degree if self.phrase.amount else None
        words = [own, *(part.word for part in self.after if part.kind == "degree")]
        return next((word for word in words if word and word.norm != "another"), None)

    @cached_property
    def per(self) -> Phrase | None:
        parts = [part for part in self.after if norm(part.word) != "with"]
        return next((part.phrase for part in parts if sense(part.word) == "per" or is_each(part.phrase)), None)

    @cached_property
    def period(self) -> str:
        """The unit of time that it is said per."""
        if rate := rate_unit(noun(self._measure)):
            return rate[1].name
        if is_time(self.per) and has(self.per, "unit"):
            return unit_kind(noun(self.per)).unit
        periods = [part.word.sense for part in self.after if part.kind == "period" and part.word]
        return next(iter(periods + [_PERIODS[word] for word in sorted(self.own) if word in _PERIODS]), "")

    @property
    def _measure(self) -> Phrase:
        """An asked amount may name its unit later: "how fast, in miles per hour"."""
        named = [p.phrase for p in self.after if norm(p.word) == "in" and p.phrase and _is_bare_unit(p.phrase)]
        return named[0] if named and self.is_asked else self.phrase

    @cached_property
    def unit(self) -> Kind | None:
        count, name = number(self.phrase), noun(self._measure)
        if (count is not None and count.percent) or name in ("percent", "percentage"):
            return PERCENT
        if rate := rate_unit(name):
            return unit_kind(rate[0].name)
        return unit_kind(name) if has(self._measure, "unit") and not has(self._measure, "coin") else None

    @cached_property
    def dimension(self) -> str:
        """Its unit's, or "percent", "speed" or "count"; empty when nothing says."""
        if self.unit is not None:
            is_speed = self.unit.dimension == "length" and self.period
            return "percent" if self.unit is PERCENT else "speed" if is_speed else self.unit.dimension
        scale = self.phrase.scale or self.degree
        if scale is not None and scale.lemma in SCALES:
            return SCALES[scale.lemma].dimension
        for name in (noun(self.phrase), noun(self.title)):
            if name in ATTRIBUTES:
                return ATTRIBUTES[name].dimension
        return "count" if self.phrase.conjuncts or noun(self.phrase) not in ("", "what") else ""

    @property
    def column(self) -> str:
        """Its dimension where things move or work, so that "how long" is a time."""
        return "time" if self.unit is None and "long" in said(self.phrase.scale) else self.dimension

    @property
    def is_fraction(self) -> bool:
        return self.phrase.head is None and self.value is not None and self.value < 1 and self.unit is None

    @property
    def is_comparing(self) -> bool:
        """ "3 more than", "twice as old", "half of Bo's age"."""
        amount, is_share = self.phrase.amount, self.is_fraction and self.phrase.of is not None
        return amount is not None and (self.degree is not None or amount.factor is not None or is_share)

    @cached_property
    def doer(self) -> Phrase | None:
        """Whose figure it is: "Bo" in "Bo runs", "Bo's speed", "it takes Bo" and "and Bo at"."""
        who = self._holder
        while who is not None and is_attribute(who):
            who = who.of or who.owner or possessor(who)
        return who

    @property
    def _holder(self) -> Phrase | None:
        says = self.says
        named = [each for each in says.objects if not has(each, "unit") and each is not self.phrase]
        named = [each for each in named if each.span[0] >= says.span[0]]
        if says.lemma in ("take", "last") and says.subject is not None and sense(says.subject.head) == "thing":
            named += [part.phrase for part in says.parts if norm(part.word) == "for" and part.phrase]
            return next(iter(named + [each.subject for each in says.asides if each.subject is not says.subject]), None)
        is_gapped = says.verb is not None and says.verb.span[1] <= says.span[0]
        if is_gapped and named and named[0].span < self.phrase.span and number(named[0]) is None:
            return named[0]
        return self.title or says.subject

    @property
    def is_of_all(self) -> bool:
        """Whether it is said of no one in particular: of "them", of "each", or of "it"."""
        return self.doer is None or is_plural(self.doer) or is_each(self.doer)


def whose(phrase: Phrase, says: Predication) -> Phrase:
    """Bo, for "what Bo earns" or "the amount that Bo earns"; any other phrase is itself."""
    is_bare = noun(phrase) in NOUNS["counting"] and phrase.of is None
    return next((each.subject for each in says.asides if is_bare and each.subject), phrase)


def possessor(phrase: Phrase) -> Phrase | None:
    """ "Her" in "her age", as a pronoun of its own."""
    word = phrase.determiner
    if word is None or word.norm not in POSSESSORS:
        return None
    return Phrase(word.span, replace(word, sense=POSSESSORS[word.norm], traits=frozenset({"pronoun"})))


def _is_bare_unit(phrase: Phrase) -> bool:
    return has(phrase, "unit") and phrase.determiner is None


def figures_of(predication: Predication) -> list[Figure]:
    """In the order of the text."""
    places = list(_places([(predication.subject, None), *((part.phrase, part) for part in predication.parts)]))
    figures = [Figure(predication, own, part, hosts) for phrase, part in places for own, hosts in _numbered(phrase, ())]
    figures = [figure for figure in figures if predication.link != "relative" or not is_what(figure.phrase)]
    figures.sort(key=lambda figure: figure.phrase.span)
    measured = [figure.part for figure in figures]
    for part in (part for _, part in places if part is not None and part not in measured):
        earlier = [figure for figure in figures if figure.phrase.span[0] <= part.span[0]]
        outer = [figure for figure in earlier if not figure.is_size or len(earlier) == 1] or earlier or figures[:1]
        for figure in outer[-1:]:
            figure.after.append(part)
    return figures


def _places(outer: Iterable[tuple[Phrase | None, Part | None]]) -> Iterator[tuple[Phrase | None, Part | None]]:
    for phrase, part in outer:
        yield phrase, part
        for holder in (phrase, phrase.of, *phrase.conjuncts) if phrase else ():
            if holder is not None and holder.parts:
                yield from _places((inner.phrase, inner) for inner in holder.parts)


def _numbered(phrase: Phrase | None, hosts: tuple[Phrase, ...]) -> Iterator[tuple[Phrase, tuple[Phrase, ...]]]:
    if phrase is None:
        return
    amount = phrase.amount
    if (is_asked(phrase) and not (hosts and is_what(phrase))) or (
        amount is not None and (amount.number or amount.factor or sense(amount.degree) == "as")
    ):
        yield phrase, hosts
    for inner in filter(None, (phrase.size, phrase.of, *phrase.conjuncts)):
        yield from _numbered(inner, (*hosts, phrase))
