"""The text as a row of words and figures. Topics tell what a figure is by the words that stand nearest to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from operator import attrgetter

import msgspec

from wordstep.frames.base import Span
from wordstep.frames.syntax import Clause, Number, Part, Phrase, Sentence, Word
from wordstep.lexicon.units import rate_unit
from wordstep.solver.verifier.second_reading.kinds import PERCENT, UNNAMED, Kind
from wordstep.solver.verifier.second_reading.mentions import is_each, kind_of
from wordstep.solver.verifier.second_reading.terms import Term
from wordstep.solver.verifier.second_reading.words import listed

_LINKING = frozenset({"be", "measure", "equal", "total", "come"})
_SETTING = frozenset({"if", "when", "ing", "after", "since", "because"})
_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_PERIODS |= {"annual": "year", "annually": "year"}
_MAX_NEAR = 24
_AT, _FORMS = attrgetter("at"), attrgetter("forms")


class Spot(msgspec.Struct, frozen=True):
    """A word, and where it stands."""

    word: Word
    forms: frozenset[str]
    passage: Passage
    key: str  # subject, object, asked, verb, the kind of its part, or its preposition
    is_head: bool
    at: int


@dataclass(eq=False)
class Passage:
    """One clause. A gap has the verb of the clause that it repeats."""

    clause: Clause
    sentence: int
    verb: str
    spots: list[Spot] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    phrases: list[tuple[str, Phrase]] = field(default_factory=list)  # inner ones too, each with its key
    words: frozenset[str] = frozenset()
    repeated: list[Spot] = field(default_factory=list)  # the verb that a gap leaves out


@dataclass(eq=False)
class Figure:
    """A number of the text."""

    term: Term
    kind: Kind
    at: int
    passage: Passage
    key: str
    phrase: Phrase
    outers: tuple[Phrase, ...]  # the phrases that hold it, the nearest first
    is_factor: bool = False
    per: Kind | None = None  # UNNAMED after a bare "each"
    called: tuple[str, ...] = ()  # the words that name it: "width" in "a width of 5", "5 wide" and "the width is 5"
    near: tuple[str, ...] = ()  # those, and then the other words of its clause, the nearest first

    @property
    def value(self) -> Fraction:
        return self.term.value

    @property
    def sentence(self) -> int:
        return self.passage.sentence

    @property
    def is_money(self) -> bool:
        return self.kind.dimension == "money"

    @property
    def is_percent(self) -> bool:
        return self.kind == PERCENT

    @property
    def is_listed(self) -> bool:
        return bool(self.outers and self.outers[0].conjuncts)

    @property
    def is_size(self) -> bool:
        """The 5 of "a $5 pen"."""
        return bool(self.outers) and self.outers[0].size is self.phrase

    @property
    def verb(self) -> str:
        return self.passage.verb

    def is_called(self, words: Iterable[str]) -> bool:
        return not frozenset(words).isdisjoint(self.called)

    def is_near(self, words: Iterable[str]) -> bool:
        return not frozenset(words).isdisjoint(self.near)

    def role(self, roles: Mapping[str, str]) -> str:
        return role_in(self.near, roles)


def role_in(words: Iterable[str], roles: Mapping[str, str]) -> str:
    """The role of the first word that has one."""
    return next((roles[word] for word in words if word in roles), "")


def forms_of(spots: Iterable[Spot]) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(sorted, map(_FORMS, spots))))


def inside(spots: Iterable[Spot], span: Span) -> list[Spot]:
    return [spot for spot in spots if span[0] <= spot.at < span[1]]


def outside(spots: Iterable[Spot], spans: Sequence[Span]) -> list[Spot]:
    return [spot for spot in spots if not any(start <= spot.at < end for start, end in spans)]


def _forms(word: Word) -> frozenset[str]:
    """The square of "square feet" is no shape, so a unit stays whole."""
    if "unit" in word.traits or word.norm.isalpha():
        return frozenset((word.norm, word.lemma))
    parts = word.norm.replace("-", " ").split()
    return frozenset((word.norm, word.lemma, *(part for part in parts if part not in ("up", "down"))))


class Script:
    def __init__(self, sentences: Sequence[Sentence], term: Callable[[Number], Term]) -> None:
        self._term = term
        self.passages: list[Passage] = []
        for index, sentence in enumerate(sentences):
            for clause in sentence:
                self._read_clause(clause, index)
        for passage in self.passages:
            _describe(passage)
        self.spots = sorted((spot for each in self.passages for spot in each.spots), key=_AT)
        self.words = frozenset[str]().union(*map(_FORMS, self.spots))
        self.numbers = sorted((one for each in self.passages for one in each.figures), key=lambda figure: figure.at)
        self.figures = [figure for figure in self.numbers if not _is_an_article(figure)]
        self.question = _question(self.passages)
        self.asking = self._asking()
        self.asked = forms_of(self.asking)
        self._asked_words = frozenset(self.asked)
        self._question_phrases = [pair for each in self._from_question() for pair in each.phrases]
        # The phrase with "how many", "how long" or "what time".
        self.asked_phrase = next((phrase for _, phrase in self._question_phrases if _is_asked(phrase)), None)

    def has(self, words: Iterable[str]) -> bool:
        return not self.words.isdisjoint(words)

    def asks(self, words: Iterable[str]) -> bool:
        return not self._asked_words.isdisjoint(words)

    def is_in_question(self, figure: Figure) -> bool:
        return self.question is not None and figure.sentence == self.question.sentence

    def between(self, start: int, end: int) -> tuple[str, ...]:
        return forms_of(inside(self.spots, (start, end)))

    def sentence_words(self, sentence: int) -> frozenset[str]:
        return frozenset().union(*(each.words for each in self.passages if each.sentence == sentence))

    @property
    def asking_verb(self) -> str:
        return self.question.verb if self.question else ""

    def units_asked(self) -> list[Kind]:
        """ "How many feet", "in feet"."""
        phrases = self._question_phrases
        bare = (one for key, one in phrases if _is_asked(one) or (key == "in" and not (one.amount or one.determiner)))
        return [kind._replace(stuff="") for kind in map(kind_of, bare) if kind.dimension and kind.noun]

    def _from_question(self) -> list[Passage]:
        return [each for each in self.passages if self.question and each.sentence >= self.question.sentence]

    def _asking(self) -> list[Spot]:
        """The words of the question, without its conditions."""
        question = self.question
        if question is None:
            return []
        start = question.clause.span[0]
        later = (each for each in self.passages if each.clause.span[0] > start)
        ends = (
            each.clause.span[0]
            for each in later
            if each.sentence > question.sentence or (each.clause.link in ("if", "when") and each.figures)
        )
        end = min(ends, default=self.spots[-1].at + 1)
        return inside(self.spots, (start, end))

    def _read_clause(self, clause: Clause, sentence: int) -> None:
        repeated = self.passages[-1].verb if clause.link == "gap" and self.passages else ""
        passage = Passage(clause, sentence, clause.verb.lemma if clause.verb else repeated)
        if repeated:
            passage.repeated = [*self.passages[-1].repeated, *(s for s in self.passages[-1].spots if s.key == "verb")]
        self.passages.append(passage)
        self._note(passage, "verb", clause.verb, is_head=True)
        self._note(passage, "joiner", *clause.joiners, *clause.auxiliaries, clause.negation)
        if clause.negation:
            passage.spots[-1] = msgspec.structs.replace(passage.spots[-1], forms=frozenset({"not"}))
        if clause.subject:
            self._read_phrase(clause.subject, passage, "subject", ())
        for part in (*clause.fronted, *clause.parts):
            self._read_part(part, passage)

    def _note(self, passage: Passage, key: str, *words: Word | None, is_head: bool = False) -> None:
        for word in filter(None, words):
            passage.spots.append(Spot(word, _forms(word), passage, key, is_head, word.span[0]))

    def _read_part(self, part: Part, passage: Passage) -> None:
        self._note(passage, part.kind, part.word)
        if part.phrase:
            key = "per" if part.word and part.word.sense == "per" else part.word.norm if part.word else part.kind
            self._read_phrase(part.phrase, passage, key, ())

    def _read_phrase(self, phrase: Phrase, passage: Passage, key: str, outers: tuple[Phrase, ...]) -> None:
        passage.phrases.append((key, phrase))
        self._note(passage, key, phrase.head, is_head=True)
        self._note(passage, key, phrase.determiner, *phrase.modifiers, phrase.scale, phrase.conjunction)
        if amount := phrase.amount:
            self._note(passage, key, amount.degree, amount.quantifier, amount.hedge, *amount.cues)
            for told in filter(None, (amount.number, amount.factor)):
                kind = PERCENT if told.percent else _kind(phrase, outers)
                figure = Figure(self._term(told), kind, told.span[0], passage, key, phrase, outers)
                figure.is_factor = told is amount.factor
                passage.figures.append(figure)
        for inner in filter(None, (phrase.owner, phrase.size, *phrase.conjuncts, phrase.of)):
            self._read_phrase(inner, passage, key, (phrase, *outers))
        for part in phrase.parts:
            self._read_part(part, passage)
        if phrase.relative:
            self._read_clause(phrase.relative, passage.sentence)


def _is_asked(phrase: Phrase) -> bool:
    return bool((phrase.amount and phrase.amount.asked) or (phrase.determiner and phrase.determiner.norm == "what"))


def _is_an_article(figure: Figure) -> bool:
    """ "One train" and "both taps" only point at things."""
    amount = figure.phrase.amount
    is_bare = not figure.phrase.head and (figure.is_listed or bool(amount and amount.factor))
    return figure.value == 1 and not figure.kind.dimension and not is_bare


def _kind(phrase: Phrase, outers: tuple[Phrase, ...]) -> Kind:
    """ "6, 9 and 12 points" gives the last noun to all."""
    if phrase.head is None and phrase.of is None and outers and phrase in outers[0].conjuncts:
        return kind_of(outers[0].conjuncts[-1])
    if phrase.head and phrase.head.lemma in ("number", "numbers"):
        return Kind("number")
    return kind_of(phrase)


def _asks_whose(passage: Passage) -> bool:
    return passage.clause.link == "main" and any(spot.word.norm == "whose" for spot in passage.spots)


def _question(passages: list[Passage]) -> Passage | None:
    asking = [each for each in passages if each.clause.question or each.clause.link == "embedded" or _asks_whose(each)]
    asking = [each for each in asking if each.clause.link not in _SETTING] or asking
    orders = [each for each in passages if each.verb in listed("finding") and each.clause.subject is None]
    found = asking or [each for each in orders if each.clause.link == "command"][:1] or orders[:1]
    return next((each for each in found if each.sentence == found[-1].sentence), None)


def _describe(passage: Passage) -> None:
    passage.spots.sort(key=_AT)
    passage.figures.sort(key=lambda figure: figure.at)
    passage.words = frozenset([passage.verb]).union(*map(_FORMS, passage.spots))
    for figure in passage.figures:
        others = [other for other in passage.figures if not _is_an_article(other) and other.phrase is not figure.phrase]
        start = max((other.phrase.span[1] for other in others if other.at < figure.at), default=0)
        end = min((other.at for other in others if other.at > figure.at), default=passage.clause.span[1])
        before = inside(passage.spots, (start, figure.at))[-_MAX_NEAR:]
        after = inside(passage.spots, (figure.phrase.span[1], end))[:_MAX_NEAR]
        figure.called = tuple(_called(figure, after))
        figure.near = (*figure.called, *forms_of(reversed(before)), *forms_of(after), passage.verb)
        figure.per = _per(figure, start, end)


def _naming(phrase: Phrase) -> Iterator[str]:
    for word in (phrase.scale, phrase.amount.degree if phrase.amount else None, *phrase.modifiers, phrase.head):
        yield from sorted(_forms(word)) if word else ()


def _called(figure: Figure, after: list[Spot]) -> Iterator[str]:
    passage, phrase = figure.passage, figure.phrase
    yield from _naming(phrase)
    for spot in after:
        is_gloss = spot.key in ("in", "as") or spot.forms & {"in", "as"}
        if spot.key not in ("adjective", "particle", "degree") and not is_gloss:
            break
        yield from sorted(spot.forms)
    for other in (*filter(None, [phrase.of]), *figure.outers):
        yield from _naming(other)
    subject = passage.clause.subject
    if subject and passage.verb in _LINKING and figure.key == ("to" if passage.verb == "come" else "object"):
        yield from _naming(subject)
        yield from _naming(subject.of) if subject.of and not subject.head else ()


def _per(figure: Figure, start: int, end: int) -> Kind | None:
    passage, head = figure.passage, figure.phrase.head
    if speed := rate_unit(head.lemma if head else ""):
        return Kind(speed[1].name, speed[1].dimension)
    markers = [phrase for key, phrase in passage.phrases if _is_a_denominator(key, phrase)]
    if following := next((one for one in markers if figure.at < one.span[0] < end), None):
        return kind_of(following)
    spots = inside(passage.spots, (start, end))
    if period := role_in(forms_of(spots), _PERIODS):
        return Kind(period, "time")
    if not start and markers and markers[0].span[0] < figure.at and markers[0] is not figure.phrase:
        return kind_of(markers[0])
    eaches = (spot for spot in spots if spot.key == "adverb" and spot.forms & {"each", "apiece"})
    return UNNAMED if any(spot.at > figure.at or not start for spot in eaches) else None


def _is_a_denominator(key: str, phrase: Phrase) -> bool:
    """Not "each other", nor "with every seat filled"."""
    is_marked = key in ("per", "a", "an", "each", "every") or (is_each(phrase) and key != "with")
    return is_marked and kind_of(phrase).noun != "other"
