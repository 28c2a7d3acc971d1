"""What stands around a problem: how to round or write the answer, a question's letter, and lettered options."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.forms import Directed, Direction, Notation, Offered, Rounding
from wordstep.frames.literal import UNKNOWNS, Term
from wordstep.frames.syntax import Sentence, Word
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import span_of
from wordstep.reader.grammar.operations import Operands
from wordstep.reader.grammar.sentences import sentence
from wordstep.reader.rules import Family, Marked

RULES = Family()

_MAX_PLACES = 30
_ONES = ("whole", "integer", "ones", "unit", "units")


def _place_value(norms: list[str]) -> Fraction | None:
    """ "hundred" is 100, "ten thousands" 10,000 and "hundredth" 1/100."""
    *head, last = norms
    last = last.removesuffix("s")
    if last.endswith("th"):
        return None if head else read_number(["one", last])
    return read_number([*head, last])


@RULES.rule("Step -> NUMBER? NUMBER|tens|hundreds|thousands", good=["hundred", "ten thousand", "tenth", "0.01", "half"])
def place_number(first: Word | None, last: Word) -> Rounding | None:
    value = _place_value([word.norm for word in (first, last) if word])
    is_coin = last.norm.startswith("quarter")
    return Rounding(span_of(first, last), value) if value and value > 0 and not is_coin else None


@RULES.rule("Place -> Step place?", good=["tenths place"])
def plain_place(step: Rounding, noun: Word | None) -> Rounding:
    return replace(step, span=(step.span[0], noun.span[1])) if noun else step


@RULES.rule("Place -> whole number?")
@RULES.rule("Place -> integer|ones|unit place?")
def whole_place(word: Word, noun: Word | None) -> Rounding:
    return Rounding(span_of(word, noun), Fraction(1))


RULES.alias("RoundedUnit -> Noun")


@RULES.rule("Place -> whole? RoundedUnit", mark=1, good=["cent", "whole percent"], bad=["whole hundred"])
def unit_place(whole: Word | None, unit: Word) -> Rounding | None:
    if unit.norm in (*_ONES, "number") or _place_value([unit.norm]) is not None:
        return None
    return Rounding(span_of(whole, unit), Fraction(1), unit.lemma)


@RULES.rule("Place -> Step OfA? RoundedUnit", good=["tenth of a mile", "ten dollars", "half inch"])
def part_of_unit(step: Rounding, _of: Word | None, unit: Word) -> Rounding | None:
    return None if unit.norm == "place" else Rounding((step.span[0], unit.span[1]), step.place, unit.lemma)


RULES.rule("OfA -> of a|an")(fuse)
RULES.alias("OfA -> -")


@RULES.rule("Place -> CURRENCY Constant", good=["$10"])
def money_place(sign: Word, count: Term) -> Rounding | None:
    return Rounding(span_of(sign, count), count.value, sign.lemma) if count.value and count.value > 0 else None


@RULES.rule(
    "Rounding -> up|down? to the? nearest|closest Place", good=["to the nearest tenth", "up to the nearest dollar"]
)
def to_the_nearest(way: Word | None, to: Word, _the: Word | None, _nearest: Word, place: Rounding) -> Rounding:
    return replace(place, span=((way or to).span[0], place.span[1]), way=way.norm if way else "nearest")


@RULES.rule("Rounding -> to the Step place", good=["to the hundredths place"])
def to_the_place(to: Word, _the: Word, step: Rounding, noun: Word) -> Rounding:
    return replace(step, span=span_of(to, noun))


@RULES.rule(
    "Rounding -> to Constant decimal place|places?", good=["to two decimal places"], bad=["to 1/2 decimal places"]
)
@RULES.rule("Rounding -> to Constant decimals|dp|d.p places?", good=["to 2 d.p."])
def to_decimal_places(to: Word, count: Term, word: Word, noun: Word | None) -> Rounding | None:
    places = count.value
    if places is None or places.denominator > 1 or not 0 <= places <= _MAX_PLACES:
        return None
    return Rounding(span_of(to, word, noun), Fraction(1, 10**places.numerator))


@RULES.rule("NotationName -> SIMPLEST? form? improper|proper? WAY form|number?", good=["simplified fraction"])
def way_name(*words: Word | None) -> Word:
    return fuse(*words, sense=words[3].sense if words[3] else "")


@RULES.rule("NotationName -> SIMPLEST? whole|mixed number", good=["mixed number"])
def number_name(simplest: Word | None, kind: Word, noun: Word) -> Word:
    return fuse(simplest, kind, noun, sense=kind.norm)


@RULES.rule("NotationName -> SIMPLEST possible? form|term|terms|number|fraction", mark=1, good=["lowest terms"])
def simplest_name(*words: Word | None) -> Word:
    return fuse(*words, sense="simplest")


@RULES.rule("Notation -> as|in|to|into|with a|an|the|its? NotationName", good=["as a decimal", "in simplest form"])
def notation(link: Word, _article: Word | None, name: Word) -> Notation:
    return Notation(span_of(link, name), (name.sense,))


@RULES.rule("Notation -> Notation ,? or as? a|an? NotationName", good=["as a fraction or a whole number"])
def other_notation(first: Notation, *words: Word | None) -> Notation | None:
    name = words[-1]
    return Notation((first.span[0], name.span[1]), (*first.ways, name.sense)) if name else None


@RULES.rule("Direction -> answer|answers in UnitName", good=["answer in minutes"])
def in_a_unit(_answer: Word, link: Word, unit: Word) -> Notation:
    return Notation(span_of(_answer, link, unit), unit=unit.lemma)


RULES.alias("Direction -> Rounding|Notation")


# Around the clauses of a story

Directions = tuple[Direction, ...]

RULES.rule("Writing -> round|give|write|express|state|leave your|the final? answer|result")(fuse)
RULES.rule("Writing -> rounded|round|correct|expressed|simplified|written off|it?")(fuse)


@RULES.rule("Manner -> Writing? Rounding|Notation", good=["rounded to the nearest cent", "in simplest form"])
def manner(writing: Word | None, direction: Direction) -> Directions | None:
    """ "her score as a percent" asks for another amount than "her score", so that is left to the story."""
    is_about_the_answer = writing is not None and writing.norm.endswith(("answer", "result"))
    if isinstance(direction, Notation) and direction.ways != ("simplest",) and not is_about_the_answer:
        return None
    is_a_thing = (
        isinstance(direction, Rounding) and direction.unit not in ("", "percent") and not unit_of(direction.unit)
    )
    return None if is_a_thing and writing is None else (direction,)  # "the way to the nearest shop"


def _directed(chain: Sentence, directions: Directions, asks: bool | None) -> Marked | None:
    whole = sentence(chain, None, asks)
    span = min(_start_of(chain)), max(clause.span[1] for clause in chain)
    return whole and Marked(Directed(chain, span, directions), whole.mark)


def _start_of(chain: Sentence) -> list[int]:
    first = chain[0]
    return [first.span[0], *(word.span[0] for word in first.joiners), *(part.span[0] for part in first.fronted)]


@RULES.rule("Directed -> OPTION? Chain ,? and? Manner Stop?", good=["How far is it, to the nearest mile?"])
def closing_manner(
    _letter: Word | None,
    chain: Sentence,
    _comma: Word | None,
    _and: Word | None,
    directions: Directions,
    asks: bool | None,
) -> Marked | None:
    return _directed(chain, directions, asks)


@RULES.rule("Directed -> OPTION? Chain ( Manner ) Stop?", good=["How far is it (to the nearest mile)?"])
def bracketed_manner(
    _letter: Word | None, chain: Sentence, _open: Word, directions: Directions, _close: Word, asks: bool | None
) -> Marked | None:
    return _directed(chain, directions, asks)


@RULES.rule("Directed -> OPTION? Manner , Chain Stop?", good=["To the nearest mile, how far is it?"])
def opening_manner(
    _letter: Word | None, directions: Directions, _comma: Word, chain: Sentence, asks: bool | None
) -> Marked | None:
    return _directed(chain, directions, asks)


@RULES.rule("Directed -> OPTION Chain ,? Stop?", good=["(a) How much does she spend?"])
def lettered(_letter: Word, chain: Sentence, _comma: Word | None, asks: bool | None) -> Marked | None:
    return _directed(chain, (), asks)


@RULES.rule("Exercise -> OPTION Exercise", good=["(a) What is 3 + 4?"])
def lettered_exercise(_letter: Word, exercise: object) -> object:
    return exercise


# Options


@RULES.rule("Offer -> OPTION Formula Nominal? ,|;|.?", good=["A) 84", "(A) 35 ÷ 5", "A) 12 red pens"])
def offered_term(_letter: Word, term: Term, things: object, _stop: Word | None) -> Marked | None:
    if term.has(*UNKNOWNS, "earlier", "them") or (things and term.op != "figure"):
        return None
    return Marked(Offered(term), 2 * bool(things))


@RULES.rule("Offer -> OPTION Formula Noun? per Noun ,|;|.?", good=["A) 60 miles per hour", "A) $3 per pen"])
def offered_rate(_letter: Word, term: Term, things: Word | None, *_words: Word | None) -> Marked | None:
    return Marked(Offered(term), 2 * bool(things)) if term.op in ("figure", "measure") else None


@RULES.rule("Offer -> OPTION Variable = Constant ,|;|.?", good=["A) x = 7"])
def offered_solution(_letter: Word, _variable: Term, _sign: Word, term: Term, _stop: Word | None) -> Offered:
    return Offered(term)


@RULES.rule("Offer -> OPTION Measurements ,|;|.?", good=["A) 2 feet 3 inches"])
def offered_measure(_letter: Word, measures: Operands, _stop: Word | None) -> Offered | None:
    return Offered(Term("convert", span_of(*measures), measures, name=measures[-1].name)) if len(measures) > 1 else None


@RULES.rule("Offer -> OPTION Wording", mark=9, good=["A) 2:15 p.m.", "A) none of these"])
def offered_words(_letter: Word, _words: bool) -> Offered:
    return Offered()


@RULES.rule("Wording -> Wording? WORD|FIGURE|,|;|.|-|(|)")
def wording(_before: bool | None, _word: Word) -> bool:
    return True
