"""Numbers and amounts: "two and a half", "5 more", "twice as many", "some", "how many"."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.syntax import Amount, Number, Word
from wordstep.lexicon.numbers import read_number, word_value
from wordstep.reader.rules import Family, Marked

RULES = Family()

MAX_NUMERAL_WORDS = 24
"""Enough for any number below a quadrillion, written out."""

Numeral = tuple[Word, ...]
Spanned = tuple[Amount, Span]


def _spanned(amount: Amount, *pieces: Word | Number | None) -> Spanned:
    spans = [piece.span for piece in pieces if piece is not None]
    return amount, (spans[0][0], spans[-1][1])


@RULES.rule("Numeral -> a|negative? NUMBER")
def first_numeral(before: Word | None, word: Word) -> Numeral | None:
    if before is None:
        return (word,)
    return (before, word) if read_number((before.norm, word.norm)) is not None else None


@RULES.rule("Numeral -> Numeral and? a? NUMBER")
def longer_numeral(numeral: Numeral, *more: Word | None) -> Numeral | None:
    return (*numeral, *filter(None, more)) if len(numeral) < MAX_NUMERAL_WORDS else None


@RULES.rule("Number -> Numeral", good=["7", "a hundred and five", "2 1/2", "half a dozen"], bad=["3 4", "3 and 4"])
def number(numeral: Numeral) -> Marked | None:
    value = read_number([word.norm for word in numeral])
    if value is None:
        return None
    # The longest numeral wins, but "two quarters" are as likely coins, and "a third" an ordinal.
    doubtful = numeral[-1].norm.startswith("quarter") or (numeral[0].norm == "a" and value < 1)
    mark = 0 if doubtful and len(numeral) == 2 else 2 * (1 - len(numeral))
    if numeral[-1].norm == "halves" and value == 1:
        mark = 3  # "two halves" are things.
    return Marked(Number(value, (numeral[0].span[0], numeral[-1].span[1])), mark)


@RULES.rule("Percent -> Number %|percent", good=["25%", "ten percent"])
def percent(count: Number, sign: Word) -> Number:
    return Number(count.value, (count.span[0], sign.span[1]), percent=True)


@RULES.rule("Factor -> MULTIPLE", good=["twice", "triple"])
def multiple(word: Word) -> Spanned | None:
    value = word_value(word.norm)
    return None if value is None else _spanned(Amount(factor=Number(value, word.span)), word)


@RULES.rule("Factor -> Number times", mark=-1, good=["3 times"])
def times(count: Number, word: Word) -> Spanned:
    return _spanned(Amount(factor=count, cues=(word,)), count, word)


@RULES.rule("Factor -> how many times", mark=-1, good=["how many times"])
def asked_times(*words: Word) -> Spanned:
    return _spanned(Amount(asked=True, cues=words), *words)


@RULES.rule("Share -> Number|Percent", good=["half", "3/4", "20%"], bad=["3"])
def share(count: Number) -> Spanned | None:
    return _spanned(Amount(factor=count), count) if count.percent or count.value.denominator > 1 else None


@RULES.rule("Amount -> Number|Percent DEGREE|EXTRA?", good=["5", "5 more", "3 fewer", "20% less", "2 extra"])
def counted(count: Number, degree: Word | None) -> Spanned | Marked:
    amount = _spanned(Amount(count, degree), count, degree)
    return Marked(amount, -1) if degree else amount


@RULES.rule("Amount -> another Number|Percent?", good=["another", "another 6", "another 10%"])
def another(word: Word, count: Number | None) -> Spanned:
    return _spanned(Amount(count or Number(Fraction(1), word.span), replace(word, sense="extra")), word, count)


@RULES.rule("Amount -> yet another Number|Percent?", mark=-1, good=["yet another"])
def yet_another(yet: Word, word: Word, count: Number | None) -> Spanned:
    amount, span = another(word, count)
    return amount, (yet.span[0], span[1])


@RULES.rule("Amount -> an|a EXTRA Number|Percent", mark=-2, good=["an additional 4"])
def additional(article: Word, extra: Word, count: Number) -> Spanned:
    return _spanned(Amount(count, extra), article, count)


@RULES.rule("Amount -> additional|extra Number", mark=2, good=["extra 19"])
def additional_without_article(extra: Word, count: Number) -> Spanned:
    return _spanned(Amount(count, extra), extra, count)


@RULES.rule("Amount -> QUANTIFIER DEGREE?", good=["some", "a few more", "no", "all"])
def quantified(quantifier: Word, degree: Word | None) -> Spanned:
    return _spanned(Amount(quantifier=quantifier, degree=degree), quantifier, degree)


@RULES.rule("Amount -> DEGREE", mark=1, good=["more"])
def just_more(degree: Word) -> Spanned:
    return _spanned(Amount(degree=degree), degree)


@RULES.rule("Amount -> all but|except Number|Percent", mark=-2, good=["all but 6"])
def all_but(every: Word, but: Word, count: Number) -> Spanned:
    return _spanned(Amount(count, quantifier=replace(every, sense="all_but"), cues=(but,)), every, count)


@RULES.rule("Amount -> Number or|to Number", mark=2, good=["7 or 8"])
def number_range(low: Number, word: Word, high: Number) -> Spanned:
    return _spanned(Amount(low, hedge=replace(word, span=(word.span[0], high.span[1]))), low, high)


@RULES.rule("As -> Factor|Share? as")
def as_degree(factor: Spanned | None, word: Word) -> Marked:
    amount, span = factor or (Amount(), word.span)
    return Marked((replace(amount, degree=replace(word, sense="as")), (span[0], word.span[1])), 0 if factor else 1)


@RULES.rule("Amount -> As many|much", mark=-1, good=["twice as many", "half as much", "as many"], bad=["3 as many"])
def as_many(degree: Spanned, many: Word) -> Spanned:
    return replace(degree[0], cues=(*degree[0].cues, many)), (degree[1][0], many.span[1])


@RULES.rule("Amount -> Factor DEGREE", mark=-1, good=["3 times more"])
def times_more(factor: Spanned, degree: Word) -> Spanned:
    return replace(factor[0], degree=degree), (factor[1][0], degree.span[1])


@RULES.rule("Amount -> how many|much DEGREE|EXTRA?", mark=-1, good=["how many", "how much more"], bad=["how"])
def asked(how: Word, many: Word, degree: Word | None) -> Marked:
    return Marked(_spanned(Amount(degree=degree, asked=True, cues=(how, many)), how, many, degree), -bool(degree))


@RULES.rule("Amount -> HEDGE Amount", mark=-1, good=["about 24", "more than twice as many"], bad=["about some"])
def hedged(hedge: Word, inner: Spanned) -> Spanned | None:
    amount, span = inner
    if (
        amount.hedge
        or (amount.asked and amount.cues[0].text == "How")
        or not (amount.number or amount.factor or amount.asked)
    ):
        return None
    return replace(amount, hedge=hedge), (hedge.span[0], span[1])
