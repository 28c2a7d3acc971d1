"""Clause frames: what the grammar makes of one sentence.

They are flat. Prepositional phrases stay unattached in their clause, and a sentence is a row of clauses joined by
links, so that one meaning has one form and the chart can merge equal values.
"""

from __future__ import annotations

from fractions import Fraction

import msgspec

from wordstep.frames.base import Span


class Word(msgspec.Struct, frozen=True, gc=False):
    span: Span
    text: str
    norm: str
    lemma: str
    sense: str = ""  # a closed word's sense, or an open word's form ("plural", "past")
    traits: frozenset[str] = frozenset()  # noun classes, "unit", "name", "also_verb"; a verb's frames and particles


class Number(msgspec.Struct, frozen=True, gc=False):
    value: Fraction
    span: Span
    percent: bool = False


class Amount(msgspec.Struct, frozen=True, gc=False):
    """How much: "5", "5 more", "twice as many", "3 more than twice as many", "some", "how many"."""

    number: Number | None = None
    degree: Word | None = None  # more, less, extra or another; or a comparative adjective
    factor: Number | None = None
    quantifier: Word | None = None  # some, no, all; or, with the sense `letter`, the x of "x apples"
    hedge: Word | None = None  # about, at least
    asked: bool = False
    total: bool = False
    cues: tuple[Word, ...] = ()  # the other words of the construction, and the "only" of "for only $5"


class Phrase(msgspec.Struct, frozen=True, gc=False):
    """A noun phrase. With no head and no conjuncts, its noun is left out ("5 more", "the first").

    Conjuncts with no conjunction are one measure ("4 feet 7 inches"), the sides of a shape, each with its `scale`
    ("5 cm by 3 cm", "8 m long and 5 m wide"), or a list with no "and". A conjunction of the sense `ratio` joins three
    or more terms ("1:2:4"); two terms are an amount's number and factor.
    """

    span: Span
    head: Word | None = None
    modifiers: tuple[Word, ...] = ()
    determiner: Word | None = None
    owner: Phrase | None = None
    amount: Amount | None = None
    of: Phrase | None = None
    size: Phrase | None = None  # "5-pound" in "a 5-pound bag"
    scale: Word | None = None  # "old" in "twice as old" and "how old"
    conjuncts: tuple[Phrase, ...] = ()
    conjunction: Word | None = None
    # A subject, or a fronted or asked phrase, takes these two. Elsewhere only an apposition stays inside.
    parts: tuple[Part, ...] = ()
    relative: Clause | None = None  # its link is relative, or ing or to: "the cost of painting it", "the time to dry"


class Part(msgspec.Struct, frozen=True, gc=False):
    """Something beside the verb. `kind` is one of these.

    object, asked, apposition, time, extent                      a phrase
    preposition, shift ("3 years ago"), than                     a word and a phrase
    adverb, period, manner, particle, adjective, degree          a word
    """

    kind: str
    word: Word | None = None
    phrase: Phrase | None = None

    @property
    def span(self) -> Span:
        word, phrase = self.word, self.phrase
        if word is None or phrase is None:
            only = word or phrase
            assert only is not None
            return only.span
        return cover(word.span, phrase.span) if self.kind == "shift" else (word.span[0], phrase.span[1])


class Clause(msgspec.Struct, frozen=True, gc=False):
    """`link` says how it joins the clause before it.

    main, and, or, or a subordinator's sense    a clause of its own, perhaps with the subject left out
    gap         only the parts, parallel to those of the clause before ("and 4 to Ravi")
    to, ing     an infinitive or a participle
    relative    it describes the phrase before it, or is the object of a verb such as "notice"
    than        the standard of a comparison
    command, embedded       "Find how many are left."

    A question with no asked phrase wants yes or no, unless its subject is "who". "When" is asked as "what time".
    """

    span: Span
    link: str = "main"
    joiners: tuple[Word, ...] = ()
    subject: Phrase | None = None
    verb: Word | None = None
    auxiliaries: tuple[Word, ...] = ()
    form: str = ""  # of the first verb: base, s, present, past, modal, participle or ing
    passive: bool = False
    negation: Word | None = None
    fronted: tuple[Part, ...] = ()
    parts: tuple[Part, ...] = ()
    question: bool = False


Sentence = tuple[Clause, ...]


def cover(first: Span, last: Span) -> Span:
    return min(first[0], last[0]), max(first[1], last[1])
