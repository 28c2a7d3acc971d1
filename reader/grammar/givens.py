"""Values that a story gives with a sign: "π = 3.14", "1 inch = 5 miles"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase, Word
from wordstep.reader.grammar.features import has_trait, numeral_of
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.rules import Family

RULES = Family()


def _pi(word: Word) -> Phrase:
    return Phrase(word.span, replace(word, sense="singular"))


@RULES.rule("Parts -> pi|π =|≈ Number", good=["π = 3.14"], bad=["x = 3.14"])
def value_for_pi(pi: Word, sign: Word, value: Number) -> Parts:
    """ "Use π = 3.14" is "use 3.14 for π"."""
    stands_for = Word((pi.span[0], sign.span[1]), sign.text, "for", "for", "for")
    figure = Phrase((pi.span[0], value.span[1]), amount=Amount(value))
    return Part("object", phrase=figure), Part("preposition", stands_for, replace(_pi(pi), span=figure.span))


@RULES.rule("Plain -> pi|π =|≈ Number", good=["π = 22/7"])
def pi_is(pi: Word, sign: Word, value: Number) -> Clause:
    return _equal(_pi(pi), sign, Phrase(value.span, amount=Amount(value)))


@RULES.rule("Plain -> Counted = Counted", good=["1 inch = 5 miles"], bad=["2 = 5 miles"])
def measures_equal(left: Phrase, sign: Word, right: Phrase) -> Clause | None:
    measured = all(numeral_of(side) and has_trait(side, "unit") for side in (left, right))
    return _equal(left, sign, right) if measured else None


def _equal(left: Phrase, sign: Word, right: Phrase) -> Clause:
    verb, parts = replace(sign, lemma="be", sense="present"), (Part("object", phrase=right),)
    return Clause((left.span[0], right.span[1]), subject=left, verb=verb, form="present", parts=parts)


@RULES.rule("Core -> ∠ LETTER", good=["∠A"])
def angle(sign: Word, letter: Word) -> Phrase:
    """ "∠A" is "angle A"."""
    name = f"angle {letter.norm}"
    span = sign.span[0], letter.span[1]
    return Phrase(span, Word(span, f"angle {letter.text}", name, name, "", frozenset({"name"})))


@RULES.rule("Plain -> ∠ LETTER = Counted", good=["∠A = 33°"])
def angle_is(sign: Word, letter: Word, equals: Word, size: Phrase) -> Clause:
    return _equal(angle(sign, letter), equals, size)


@RULES.rule("Core -> + Counted|Money", mark=1, good=["+3"], bad=["+ 3"])
def positive(plus: Word, phrase: Phrase) -> Phrase | None:
    count = numeral_of(phrase)
    if count is None or phrase.amount is None or plus.span[1] != phrase.span[0]:
        return None
    amount = replace(phrase.amount, number=replace(count, span=(plus.span[0], count.span[1])))
    return replace(phrase, span=(plus.span[0], phrase.span[1]), amount=amount)
