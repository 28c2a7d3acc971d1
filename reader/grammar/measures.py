"""Sizes and measures: "5-pound bag", "4 feet 7 inches", "5 cm by 3 cm", "a rope 8 m long"."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Part, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.features import (
    degree_of,
    first_member,
    has_trait,
    is_bare,
    is_figure,
    is_money,
    is_person,
    is_quantified,
    is_time,
    lemma_is,
    number_of,
    numeral_of,
    word_is,
)
from wordstep.reader.grammar.noun_phrases import as_scale
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.grammar.subjects import with_part
from wordstep.reader.rules import Family, Marked

RULES = Family()


_SIDES = ("length", "width", "height")

# Before the noun


@RULES.rule("Size -> Number -? Noun", good=["5-pound", "ten dollar"], bad=["5 shells"])
def size(count: Number, hyphen: Word | None, unit: Word) -> Marked | None:
    plural = unit.sense == "plural" or unit.norm.endswith("s")
    if (plural and "unit" not in unit.traits) or unit.norm == "percent":
        return None
    mark = 4 if plural else -2 if hyphen else 0 if "unit" in unit.traits else 4
    return Marked(Phrase((count.span[0], unit.span[1]), unit, amount=Amount(count)), mark)


RULES.alias("Size -> Money", mark=1)


@RULES.rule("Size -> Percent", good=["20%"])
def percent_size(count: Number) -> Phrase:
    return Phrase(count.span, amount=Amount(count))


@RULES.rule("Size -> Number - VERB|ADJECTIVE", mark=-2, good=["six-sided", "3-legged"], bad=["3-eats"])
def size_in_parts(count: Number, _hyphen: Word, parted: Word) -> Phrase | None:
    """A "six-sided" die has 6 sides."""
    if not parted.norm.endswith("ed") or "participle" in parted.traits:
        return None
    stem = parted.norm.removesuffix("ed")
    lemma = parted.lemma if parted.lemma != parted.norm else stem[:-1] if stem[-2:] == stem[-1:] * 2 else stem
    part = Word(parted.span, parted.text, parted.norm, lemma, "singular")
    return Phrase((count.span[0], part.span[1]), part, amount=Amount(count))


@RULES.rule("Size -> Number sided", mark=-1, good=["3 sided"])
def size_in_sides(count: Number, sided: Word) -> Phrase:
    side = Word(sided.span, sided.text, sided.norm, "side", "singular")
    return Phrase((count.span[0], side.span[1]), side, amount=Amount(count))


@RULES.rule("Size -> Size - ADJECTIVE", mark=-1, good=["5-year-old", "10-foot-long"], bad=["5-year-red"])
def size_on_scale(measure: Phrase, _hyphen: Word, scale: Word) -> Phrase | None:
    if scale.lemma not in NOUN_FRAMES["extents"] or measure.scale:
        return None
    return replace(measure, span=(measure.span[0], scale.span[1]), scale=as_scale(scale))


@RULES.rule("Size -> Size -? off", mark=2, good=["40% off", "$5-off"], bad=["5-pound off"])
def size_off(measure: Phrase, _hyphen: Word | None, off: Word) -> Phrase | None:
    if measure.parts or not (measure.head is None or is_money(measure)):
        return None
    return replace(measure, span=(measure.span[0], off.span[1]), parts=(Part("particle", off),))


@RULES.rule("Size -> Size per|/ Noun", mark=3, good=["30 mile per hour", "$6/hour"], bad=["$6 per shell"])
def size_per(measure: Phrase, per: Word, unit: Word) -> Phrase | None:
    rate = Part("preposition", replace(per, sense="per"), Phrase(unit.span, unit))
    fits = "unit" in unit.traits and not measure.parts
    return replace(measure, span=(measure.span[0], unit.span[1]), parts=(rate,)) if fits else None


@RULES.rule("Nominal -> Size -? Nominal", good=["5-pound bag", "$20 bill"])
def sized(measure: Phrase, _hyphen: Word | None, phrase: Phrase) -> Phrase | None:
    if phrase.size or (has_trait(phrase, "unit") and not has_trait(phrase, "time")):
        return None
    if phrase.modifiers and phrase.modifiers[0].norm in ("last", "next"):
        return None  # "2 pounds last month"
    return replace(phrase, span=(measure.span[0], phrase.span[1]), size=measure)


@RULES.rule("Nominal -> Number -? NOUN", good=["12 pack", "six-packs"], bad=["12 shell", "12 packs"])
def pack_of(count: Number, hyphen: Word | None, pack: Word) -> Marked | None:
    """A "12-pack" is a pack of size 12."""
    if pack.lemma != "pack" or (pack.sense == "plural" and not hyphen) or count.value <= 1:
        return None
    return Marked(Phrase((count.span[0], pack.span[1]), pack, size=percent_size(count)), 0 if hyphen else 1)


# Measures of several numbers


@RULES.rule("Measures -> Number Noun Number Noun", good=["4 feet 7 inches"], bad=["7 inches 4 feet", "4 feet 7 days"])
def two_part_measure(count: Number, unit: Word, rest: Number, small: Word) -> Phrase | None:
    first = Phrase((count.span[0], unit.span[1]), unit, amount=Amount(count))
    return longer_measure(Phrase(first.span, conjuncts=(first,)), rest, small)


@RULES.rule("Measures -> Number Noun , Number Noun", mark=1, good=["5 feet, 2 inches"], bad=["2 hours, 5 minutes"])
def measure_with_comma(count: Number, unit: Word, _comma: Word, rest: Number, small: Word) -> Phrase | None:
    """Only heights and weights are written so; "2 hours, 30 minutes for ..." may begin a new clause."""
    customary = (unit.lemma, small.lemma) in (("foot", "inch"), ("pound", "ounce"))
    return two_part_measure(count, unit, rest, small) if customary else None


@RULES.rule("Measures -> Measures Number Noun", good=["1 hour 20 minutes 5 seconds"])
def longer_measure(measures: Phrase, count: Number, unit: Word) -> Phrase | None:
    before = measures.conjuncts[-1].head
    large, small = before and unit_of(before.lemma), unit_of(unit.lemma)
    if not large or not small or large.dimension != small.dimension or large.size <= small.size or small.coin:
        return None
    last = Phrase((count.span[0], unit.span[1]), unit, amount=Amount(count))
    return Phrase((measures.span[0], last.span[1]), conjuncts=(*measures.conjuncts, last))


RULES.alias("Core -> Measures", mark=-3)


@RULES.rule("Inches -> Number in")
def inches(count: Number, sign: Word) -> Phrase:
    """With no dot, "in" is the unit only where a length is looked for."""
    unit = replace(sign, lemma="inch", sense="both", traits=frozenset({"unit", "length"}))
    return Phrase((count.span[0], unit.span[1]), unit, amount=Amount(count))


@RULES.rule("Measures -> Number ft Inches", good=["5 ft 2 in"])
def feet_and_inches(count: Number, sign: Word, rest: Phrase) -> Phrase:
    foot = replace(sign, lemma="foot", sense="both", traits=frozenset({"unit", "length"}))
    first = Phrase((count.span[0], foot.span[1]), foot, amount=Amount(count))
    return Phrase((first.span[0], rest.span[1]), conjuncts=(first, rest))


@RULES.rule("NP -> Core of Inches", mark=-1, good=["a width of 3 in"], bad=["a box of 3 in"])
def measure_in_inches(aspect: Phrase, _of: Word, length: Phrase) -> Phrase | None:
    fits = lemma_is(aspect, *NOUN_FRAMES["measures"]) and aspect.of is None
    return replace(aspect, span=(aspect.span[0], length.span[1]), of=length) if fits else None


@RULES.rule("Parts -> Inches ADJECTIVE", good=["5 in long"])
def inches_long(length: Phrase, scale: Word) -> Parts | None:
    fits = scale.lemma in NOUN_FRAMES["extents"]
    return (Part("object", phrase=length), Part("adjective", scale)) if fits else None


@RULES.rule("Side -> Number -? Noun?")
def side(count: Number, hyphen: Word | None, unit: Word | None) -> Phrase | None:
    if ("length" not in unit.traits) if unit else hyphen:
        return None
    return Phrase((count.span[0], (unit or count).span[1]), unit, amount=Amount(count))


@RULES.rule("Sides -> Side by|x|× Side", good=["6 feet by 10 feet", "6 by 10 feet"], bad=["6 figs by 10 feet"])
@RULES.rule("Sides -> Sides by|x|× Side", mark=-2, good=["5 cm by 3 cm by 2 cm"])
def dimensions(before: Phrase, by: Word, last: Phrase) -> Phrase | None:
    sides = (*(before.conjuncts or (before,)), last)
    if len(sides) > len(_SIDES):
        return None
    named_sides = tuple(
        replace(side, head=side.head or last.head, scale=side.scale or replace(by, lemma=name, sense="aspect"))
        for side, name in zip(sides, _SIDES, strict=False)
    )
    return Phrase((before.span[0], last.span[1]), conjuncts=named_sides)


@RULES.rule("NP -> Sides", mark=-2, good=["6 feet by 10 feet"], bad=["6 by 10"])
def measured_sides(sides: Phrase) -> Phrase | None:
    return sides if sides.conjuncts[-1].head else None


RULES.alias("Size -> Sides", mark=-1, good=["7 foot by 8 foot", "4 by 6"])

# After the noun


@RULES.rule("Extent -> Counted|Measures ADJECTIVE")
def extent(measure: Phrase, scale: Word) -> Phrase | None:
    if scale.lemma not in NOUN_FRAMES["extents"] or not has_trait(first_member(measure), "length"):
        return None
    return replace(measure, span=(measure.span[0], scale.span[1]), scale=as_scale(scale))


@RULES.rule("Extents -> Extent|Extents ,? and|by Extent", mark=-2, good=["8 m long and 5 m wide"])
@RULES.rule("Extents -> Extent , Extent", good=["8 m long, 5 m wide"], bad=["8 m long, 5 m long"])
def extents(before: Phrase, *rest: Word | Phrase | None) -> Phrase | None:
    last = rest[-1]
    assert isinstance(last, Phrase)
    members = (*((before,) if before.scale else before.conjuncts), last)
    scales = {member.scale.lemma for member in members if member.scale}
    return Phrase((before.span[0], last.span[1]), conjuncts=members) if len(scales) == len(members) else None


@RULES.rule(
    "NP -> Core Extent|Extents|Sides",
    good=["a rope 54 feet long", "a lawn 7 yards by 6 yards"],
    bad=["a rope 54 figs long"],
)
def measured_thing(thing: Phrase, measure: Phrase) -> Marked | None:
    new = is_quantified(thing) or (is_bare(thing) and number_of(thing) == "plural")
    if measure.conjuncts and measure.conjuncts[-1].head is None:
        return None  # "2 figs 3 by 4"
    if thing.size or thing.head is None or not new or is_person(thing) or has_trait(thing, "unit"):
        return None
    return Marked(replace(thing, span=(thing.span[0], measure.span[1]), size=measure), -is_bare(thing))


@RULES.rule(
    "Subject -> Subject Counted PP|apart|away", mark=1, good=["two trains 90 miles apart", "a diver 8 m below it"]
)
def distant_subject(thing: Phrase, distance: Phrase, where: Part | Word) -> Phrase | None:
    if isinstance(where, Word):
        where = Part("particle", where)
    if not has_trait(distance, "length") or not word_is(where, "apart", "away", "above", "below", "from", "under"):
        return None
    placed = with_part(thing, Part("extent", phrase=distance))
    return placed and with_part(placed, where)


@RULES.rule(
    "NP -> Nominal Counted|Measures|List",
    good=["radius 4 cm", "legs 6 m and 8 m", "side length 8 m"],
    bad=["rope 4 cm"],
)
def named_measure(aspect: Phrase, measure: Phrase) -> Phrase | None:
    """ "with radius 4 cm" is "with a radius of 4 cm"."""
    value = first_member(measure)
    if not lemma_is(aspect, *NOUN_FRAMES["measures"]) or not numeral_of(value) or degree_of(value):
        return None
    if measure.conjunction and not (number_of(aspect) == "plural" and all(map(numeral_of, measure.conjuncts))):
        return None
    plain = has_trait(value, "unit") or is_figure(value)
    return replace(aspect, span=(aspect.span[0], measure.span[1]), of=measure) if plain else None


@RULES.rule("NP -> Number Noun DEGREE Nominal", mark=-1, good=["5 liters more water"], bad=["5 figs more water"])
def measure_more_of(count: Number, unit: Word, degree: Word, stuff: Phrase) -> Phrase | None:
    """ "5 liters more water" is "5 more liters of water"."""
    if "unit" not in unit.traits or is_time(stuff) or stuff.size:
        return None
    return Phrase((count.span[0], stuff.span[1]), unit, amount=Amount(count, degree), of=stuff)


@RULES.rule("Core -> Money DEGREE money|cash", mark=-1, good=["$30 more money"])
def more_money(price: Phrase, degree: Word, money: Word) -> Phrase:
    return replace(price, span=(price.span[0], money.span[1]), amount=Amount(numeral_of(price), degree, cues=(money,)))


@RULES.rule("Counted -> half - Noun", mark=1, good=["half-hour"], bad=["half-time"])
def half_unit(half: Word, _hyphen: Word, unit: Word) -> Phrase | None:
    count = Number(Fraction(1, 2), half.span)
    fits = "unit" in unit.traits and not unit.norm.endswith("s")
    return Phrase((half.span[0], unit.span[1]), unit, amount=Amount(count)) if fits else None
