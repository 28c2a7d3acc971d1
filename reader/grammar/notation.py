"""Amounts as people type them: "4k", "USD 90", "5 to 8 plums", "an hour and a quarter", "metric tons".

Each ends as a plain number, a unit of its own, or an amount with a hedge.
"""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Phrase, Word
from wordstep.lexicon.numbers import MONEY_SCALES, SHORT_SCALES, read_around_unit, read_numeral, read_shortened
from wordstep.lexicon.units import Unit, unit_of
from wordstep.reader.grammar.amounts import Numeral, Spanned
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.rules import Family, Marked

RULES = Family()

_STRONG = -6
"""The words of these forms also parse one by one, into a reading that no one means."""


def _as_unit(word: Word, unit: Unit) -> Word:
    return replace(word, lemma=unit.name, sense="both", traits=frozenset({"unit", unit.dimension}))


@RULES.rule("Noun -> QUALIFIER NOUN", mark=_STRONG, good=["metric tons", "Canadian dollars"], bad=["metric hours"])
@RULES.rule("Noun -> new|hong QUALIFIER NOUN", mark=2 * _STRONG, good=["New Zealand dollars"])
def qualified_unit(*words: Word) -> Word | None:
    unit = unit_of(f"{words[-2].norm} {words[-1].norm}")
    is_pronoun = words[-2].text == "us"
    return None if unit is None or is_pronoun else _as_unit(fuse(*words), unit)


# Scales cut short


def _shortened(digits: Word, scale: Word) -> Number | None:
    value = read_shortened((digits.norm, scale.norm))
    return None if value is None else Number(value, (digits.span[0], scale.span[1]))


@RULES.rule(
    f"Counted -> NUMBER {'|'.join(scale for scale in SHORT_SCALES if scale != 'grand')} Nominal",
    mark=_STRONG,
    good=["4k stamps", "2 mn people"],
)
def shortened_count(digits: Word, scale: Word, things: Phrase) -> Phrase | None:
    """A bare "5k" may be a distance, so only what is counted in the plural shows a thousand."""
    count = _shortened(digits, scale)
    if count is None or things.head is None or things.head.sense == "singular":
        return None
    return replace(things, span=(digits.span[0], things.span[1]), amount=Amount(count))


@RULES.rule(f"Money -> CURRENCY NUMBER {'|'.join(MONEY_SCALES)}", mark=_STRONG, good=["$5k", "£2.5m"])
def shortened_money(sign: Word, digits: Word, scale: Word) -> Phrase | None:
    count = _shortened(digits, scale)
    return None if count is None else Phrase((sign.span[0], scale.span[1]), sign, amount=Amount(count))


@RULES.rule("CURRENCY -> usd|eur|gbp|inr|jpy|rs|cad|aud", mark=-1, good=["USD"])
def currency_code(code: Word) -> Word | None:
    unit = unit_of(code.norm)
    return None if unit is None else _as_unit(code, unit)


_DOLLAR_PREFIXES = {"us": "us", "c": "canadian", "ca": "canadian", "a": "australian", "au": "australian", "nz": "nz",
                    "hk": "hk", "s": "singapore"}  # fmt: skip


@RULES.rule(f"CURRENCY -> {'|'.join(_DOLLAR_PREFIXES)} $", mark=_STRONG, good=["US$", "C$"], bad=["a $"])
def national_dollar(prefix: Word, sign: Word) -> Word | None:
    unit = unit_of(f"{_DOLLAR_PREFIXES[prefix.norm]} dollar")
    return _as_unit(fuse(prefix, sign), unit) if unit and prefix.span[1] == sign.span[0] else None


# Fractions that are spaced or bracketed


@RULES.rule("Number -> NUMBER / NUMBER", mark=_STRONG, good=["3 / 4"], bad=["3 / 0", "three / 4"])
def spaced_fraction(above: Word, _slash: Word, below: Word) -> Number | None:
    value = read_numeral(f"{above.norm}/{below.norm}")
    return None if value is None else Number(value, (above.span[0], below.span[1]))


@RULES.rule("Bracketed -> ( NUMBER )", good=["(3/4)"], bad=["(3)"])
def bracketed_fraction(_open: Word, digits: Word, _close: Word) -> Number | None:
    value = read_numeral(digits.norm) if "/" in digits.norm else None
    return None if value is None else Number(value, digits.span)


@RULES.rule("Bracketed -> ( NUMBER / NUMBER )", mark=_STRONG, good=["(3 / 4)"])
def bracketed_spaced_fraction(_open: Word, above: Word, slash: Word, below: Word, _close: Word) -> Number | None:
    return spaced_fraction(above, slash, below)


RULES.alias("Number -> Bracketed", mark=-2)


# A mixed number around its unit


@RULES.rule(
    "MixedMeasure -> Numeral|a|an Noun and Numeral",
    good=["an hour and a quarter", "2 miles and a half"],
    bad=["2 figs and a half", "2 dollars and three quarters", "2 cups and half", "2 miles and 3"],
)
def mixed_measure(whole: Numeral | Word, unit: Word, conjunction: Word, part: Numeral) -> Phrase | None:
    words = (*(whole if isinstance(whole, tuple) else (whole,)), unit, conjunction, *part)
    may_be_coins = "money" in unit.traits and part[-1].norm.startswith("quarter")
    if "unit" not in unit.traits or may_be_coins or " " in unit.norm or part[0].norm == "half" or "/" in part[0].norm:
        return None
    span, value = (words[0].span[0], words[-1].span[1]), read_around_unit([word.norm for word in words])
    return None if value is None else Phrase(span, unit, amount=Amount(Number(value, span)))


@RULES.rule("NP -> MixedMeasure", mark=_STRONG, good=["an hour and a half"])
@RULES.rule("NP -> MixedMeasure of Nominal", mark=_STRONG, good=["a pound and a half of flour"])
def mixed_measure_of(measure: Phrase, _of: Word | None = None, stuff: Phrase | None = None) -> Phrase:
    """Only a bare noun may follow, since "2 miles and a third of the rest" is two amounts."""
    return replace(measure, span=(measure.span[0], stuff.span[1]), of=stuff) if stuff else measure


# Ranges, and other amounts that are left open


def _open_amount(low: Number, link: Word, end: int) -> Amount:
    return Amount(low, hedge=replace(link, span=(link.span[0], end), sense="hedge"))


@RULES.rule("Amount -> Number - Number", mark=_STRONG, good=["5-8", "thirty-forty"], bad=["8-5", "5 - 8"])
def dashed_range(low: Number, dash: Word, high: Number) -> Spanned | None:
    if low.value >= high.value or (low.span[1], high.span[0]) != dash.span:
        return None
    return _open_amount(low, dash, high.span[1]), (low.span[0], high.span[1])


@RULES.rule("Amount -> between Number and Number", mark=-2, good=["between 5 and 8"], bad=["between 8 and 5"])
def range_between(between: Word, low: Number, link: Word, high: Number) -> Spanned | None:
    return (_open_amount(low, link, high.span[1]), (between.span[0], high.span[1])) if low.value < high.value else None


@RULES.rule("Amount -> Number or so|more|less|fewer", mark=-3, good=["20 or so", "20 or more"])
@RULES.rule("Amount -> Number -? odd|ish|something|plus|+", mark=_STRONG, good=["20-odd", "20+"], bad=["20 odd"])
def open_ended(low: Number, link: Word | None, last: Word) -> Spanned | None:
    first = link or last
    if first.norm != "or" and first.span[0] != low.span[1]:
        return None
    return _open_amount(low, first, last.span[1]), (low.span[0], last.span[1])


@RULES.rule("HEDGE -> ~|≈", good=["~"])
def roughly(sign: Word) -> Word:
    return replace(sign, sense="hedge")


@RULES.rule("Range -> Number|Money to|or Counted|Money", good=["5 to 8 plums", "$5 to $8"], bad=["$5 to 8 friends"])
@RULES.rule("Range -> Money - Money", good=["$5-$8"], bad=["8 to 5 plums"])
def worded_range(low: Number | Phrase, link: Word, high: Phrase) -> Phrase | None:
    least = low if isinstance(low, Number) else low.amount and low.amount.number
    most = high.amount and high.amount.number
    if high.head is None or not least or not most or least.value >= most.value:
        return None
    if isinstance(low, Phrase) and (low.head is None or low.head.lemma != high.head.lemma):
        return None
    return replace(high, span=(low.span[0], high.span[1]), amount=_open_amount(least, link, most.span[1]))


@RULES.rule("Core -> Range", good=["5 to 8 plums"])
def range_of_things(things: Phrase) -> Marked:
    """ "gives 2 to 3 friends" may well say to whom, so both readings stand."""
    may_receive = things.head is not None and not things.head.traits.isdisjoint({"person", "animal"})
    return Marked(things, 1 if may_receive else -2)
