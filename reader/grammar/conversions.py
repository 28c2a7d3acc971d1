"""Questions that are a whole computation: "how many inches are in 3 feet", "how much more is 12 than 5"."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.literal import Term
from wordstep.frames.syntax import Word
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.units import conversion, unit_of
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import figure, is_percentage, made, span_of, unbracketed
from wordstep.reader.grammar.operations import PLACE_VALUES, Operands
from wordstep.reader.rules import Family, Marked

RULES = Family()


RULES.alias("Measurement -> Measured")


@RULES.rule("Measurement -> a|an UnitName", good=["an hour"])
def one_unit(article: Word, unit: Word) -> Term:
    return Term("measure", span_of(article, unit), (figure(Fraction(1), article.span, "1"),), name=unit.lemma)


@RULES.rule("Measurement -> Constant of? a|an UnitName", good=["half an hour", "3/4 of a mile"], bad=["3 a day"])
def part_of_a_unit(part: Term, _of: Word | None, _article: Word, unit: Word) -> Term | None:
    is_part = part.value is not None and 0 < part.value < 1
    return Term("measure", span_of(part, unit), (part,), name=unit.lemma) if is_part else None


@RULES.rule("Measurement -> CURRENCY Constant", good=["$3"])
def sum_of_money(sign: Word, count: Term) -> Term:
    return Term("measure", span_of(sign, count), (count,), name=sign.lemma)


@RULES.rule("Measurements -> Measurement")
def first_measurement(term: Term) -> Operands:
    return (term,)


@RULES.rule("Measurements -> Measurements ,|and? Measured", good=["2 hours and 15 minutes"], bad=["2 feet and 3 feet"])
def smaller_measurement(larger: Operands, _and: Word | None, term: Term) -> Operands | None:
    above, below = unit_of(larger[-1].name), unit_of(term.name)
    is_signed = any(each.operands[0].value is None or each.operands[0].value < 0 for each in (*larger, term))
    if above is None or below is None or is_signed or above.dimension != below.dimension or above.size <= below.size:
        return None
    return (*larger, term)


def converted(measures: Operands, unit: Word, *words: Word | None) -> Term:
    """Beside a liquid measure, an ounce is a fluid one."""
    is_liquid = any(conversion(name, "fluid ounce") for name in (unit.lemma, *(each.name for each in measures)))
    renamed = {"ounce": "fluid ounce"} if is_liquid else {}
    measures = tuple(replace(each, name=renamed.get(each.name, each.name)) for each in measures)
    return Term("convert", span_of(*measures, unit, *words), measures, name=renamed.get(unit.lemma, unit.lemma))


@RULES.rule("Converted -> Measurements to|into|in UnitName", good=["132 inches to feet"])
def converted_to(measures: Operands, _to: Word, unit: Word) -> Term:
    return converted(measures, unit)


@RULES.rule("Converted -> Measurements =|is|equals HowMany UnitName", good=["3 km = __ m", "2 feet is how many inches"])
def converted_blank(measures: Operands, _is: Word, _blank: Word, unit: Word) -> Term:
    return converted(measures, unit)


@RULES.rule("Converted -> HowMany UnitName AreIn Measurements", good=["how many inches are there in 3 feet"])
def converted_question(asking: Word, unit: Word, _are: Word, measures: Operands) -> Term:
    return converted(measures, unit, asking)


RULES.rule("HowMany -> how many")(fuse)
RULES.rule("HowMany -> the? number of")(fuse)
RULES.alias("HowMany -> _")
RULES.rule("AreIn -> are|is? there? in")(fuse)
RULES.rule("AreIn -> are|is equal|equivalent to")(fuse)
RULES.alias("AreIn -> is|are|make|equal|equals|=")


@RULES.rule(
    "Converted -> how many times does|can Multiplicand go into Multiplicand", good=["how many times can 4 go into 8"]
)
def goes_into(how: Word, _many: Word, _times: Word, _does: Word, part: Term, _go: Word, _in: Word, whole: Term) -> Term:
    return made("fits", "named", (whole, part), how)


@RULES.rule("Converted -> how much BEYOND is Formula than Formula", good=["how much less is 5 than 12"])
@RULES.rule("Converted -> how much BEYOND than Formula is Formula", good=["how much more than 5 is 12"])
def how_much_more(how: Word, _much: Word, way: Word, link: Word, first: Term, _link: Word, second: Term) -> Term | None:
    if is_percentage(first) or is_percentage(second):
        return None
    is_first_larger = (way.sense == "add") == (link.norm == "is")
    return made("excess", "named", (first, second) if is_first_larger else (second, first), how)


@RULES.rule(
    "Converted -> what percent|percentage|fraction is Multiplicand of Multiplicand", good=["what percent is 3 of 4"]
)
def what_share(what: Word, way: Word, _is: Word, part: Term, _of: Word, whole: Term) -> Marked:
    return Marked(made("divide" if way.norm == "fraction" else "in_percent", "named", (part, whole), what), 1)


@RULES.rule("Converted -> by how much is Multiplicand BEYOND than Formula", good=["by how much is 82 greater than 47"])
def by_how_much(
    by: Word, _how: Word, much: Word, link: Word, first: Term, way: Word, than: Word, second: Term
) -> Term | None:
    return how_much_more(by, much, way, link, first, than, second)


@RULES.rule(
    "Converted -> how many NUMBER|ones|tens|hundreds|thousands AreIn Constant", good=["how many thirds are in 4"]
)
def how_many_parts(how: Word, _many: Word, name: Word, _are: Word, whole: Term) -> Term | None:
    pair = read_number(["two", name.norm]) if name.norm.endswith("s") else None
    size = pair / 2 if pair else PLACE_VALUES.get(name.norm)
    return made("fits", "named", (whole, figure(size, name.span, name.norm)), how) if size else None


@RULES.rule("Converted -> the? value of the? digit? Constant in Atom", mark=-1, good=["the value of the 6 in 3,642"])
def digit_value(*pieces: Word | Term | None) -> Term | None:
    digit, number = (unbracketed(piece) for piece in pieces if isinstance(piece, Term))
    numeral = number.name.replace(",", "")
    is_once = len(digit.name) == 1 and numeral.count(digit.name) == 1 and numeral.replace(".", "", 1).isdigit()
    if not is_once or number.op != "figure":
        return None
    return made("digit", "named", (digit, number), *(piece for piece in pieces if isinstance(piece, Word)))
