"""Arithmetic in words: "the sum of twice a number and 7 is 19", and ratios.

An expression is a phrase whose head has the sense `operation` and whose conjuncts are its operands.
"""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase, Word
from wordstep.reader.grammar.amounts import Spanned
from wordstep.reader.rules import Family

RULES = Family()

_NAMED = {"sum": "add", "total": "add", "difference": "subtract", "product": "multiply", "quotient": "divide"}
_INFIX = {
    "plus": "add", "+": "add", "increased": "add", "added": "add", "minus": "subtract", "decreased": "subtract",
    "diminished": "subtract", "reduced": "subtract", "multiplied": "multiply", "divided": "divide",
}  # fmt: skip


def _operation(name: str, word: Word, *operands: Phrase) -> Phrase:
    spans = [word.span, *(operand.span for operand in operands)]
    span = min(start for start, _ in spans), max(end for _, end in spans)
    return Phrase(span, replace(word, lemma=name, sense="operation"), conjuncts=operands)


def _constant(number: Number) -> Phrase:
    return Phrase(number.span, amount=Amount(number))


def has_unknown(phrase: Phrase) -> bool:
    return (phrase.head is not None and phrase.head.sense == "unknown") or any(map(has_unknown, phrase.conjuncts))


@RULES.rule(
    "Unknown -> a|the|this|that|one|another|some certain|same|unknown|original? Which? number|integer",
    good=["a number", "the larger number"],
)
def unknown_number(opening: Word, _vague: Word | None, which: Word | None, noun: Word) -> Phrase:
    which = which or (opening if opening.norm in ("one", "another") else None)
    return Phrase((opening.span[0], noun.span[1]), replace(noun, sense="unknown"), (which,) if which else ())


@RULES.rule("Unknown -> the Which one?", mark=1, good=["the other", "the smaller one"])
def unknown_by_place(opening: Word, which: Word, one: Word | None) -> Phrase:
    return Phrase((opening.span[0], (one or which).span[1]), replace(which, sense="unknown"), (which,))


@RULES.rule("Unknown -> the Which of them|Unknowns", good=["the largest of the numbers"])
def unknown_of_them(opening: Word, which: Word, _of: Word, among: Word | Phrase) -> Phrase:
    return Phrase(
        (opening.span[0], among.span[1]),
        replace(which, sense="unknown"),
        (which,),
        of=among if isinstance(among, Phrase) else None,
    )


@RULES.rule("Unknown -> one of them|Unknowns", good=["one of the numbers"])
def one_of_them(one: Word, _of: Word, among: Word | Phrase) -> Phrase:
    return unknown_of_them(one, one, _of, among)


RULES.alias("Which -> larger|smaller|greater|lesser|bigger|largest|smallest|greatest|biggest|least")
RULES.alias("Which -> other|first|second|third|middle")


@RULES.rule(
    "Unknowns -> the|these? Number? consecutive? even|odd? positive|whole|natural? numbers|integers",
    good=["three consecutive odd numbers"],
)
def unknown_numbers(article: Word | None, count: Number | None, *words: Word | None) -> Phrase | None:
    *modifiers, noun = filter(None, words)
    first = article or count
    if first is None:
        return None
    return Phrase(
        (first.span[0], noun.span[1]),
        replace(noun, sense="unknown", lemma="numbers"),
        tuple(modifiers),
        amount=Amount(count) if count else None,
    )


RULES.alias("Operand -> Unknown")
RULES.rule("Operand -> Number", good=["7"])(_constant)


@RULES.rule("Operand -> itself|it", mark=1)
def same_number(word: Word) -> Phrase:
    return Phrase(word.span, replace(word, sense="unknown"))


@RULES.rule("Operand -> Factor|Share of? Operand", good=["twice a number", "one third of a number"], bad=["twice 3"])
def multiple(factor: Spanned, _of: Word | None, operand: Phrase) -> Phrase | None:
    amount, span = factor
    if amount.factor is None or not has_unknown(operand):
        return None
    word = amount.cues[0] if amount.cues else Word(span, "", "", "")
    return _operation("multiply", word, _constant(amount.factor), operand)


@RULES.rule(
    "Operand -> the? sum|total|difference|product|quotient of|between Expression and Expression",
    good=["the sum of a number and 15"],
)
def named_operation(_article: Word | None, name: Word, _of: Word, left: Phrase, _and: Word, right: Phrase) -> Phrase:
    return _operation(_NAMED[name.norm], name, left, right)


@RULES.rule("Operand -> the? sum|total|difference of|between Unknowns", good=["the sum of two numbers"])
def operation_on_all(_article: Word | None, name: Word, _of: Word, numbers: Phrase) -> Phrase:
    return _operation(_NAMED[name.norm], name, numbers)


@RULES.rule("Operand -> their sum|difference", good=["their sum"])
def their_operation(their: Word, name: Word) -> Phrase:
    return _operation(_NAMED[name.norm], name, Phrase(their.span, replace(their, sense="unknown", lemma="numbers")))


RULES.alias("Expression -> Operand")


@RULES.rule("Infix -> plus|minus|+")
@RULES.rule("Infix -> increased|decreased|diminished|reduced|multiplied|divided by")
@RULES.rule("Infix -> added to|with")
def infix(word: Word, _by: Word | None = None) -> Word:
    return word


@RULES.rule(
    "Expression -> Operand ,? Infix Operand", mark=-1, good=["a number plus 7", "twice a number decreased by 3"]
)
def infix_operation(left: Phrase, _comma: Word | None, word: Word, right: Phrase) -> Phrase:
    return _operation(_INFIX[word.norm], word, left, right)


@RULES.rule(
    "Expression -> Number more|less|greater|larger|smaller|fewer than Operand", good=["3 less than twice a number"]
)
def more_than(number: Number, degree: Word, than: Word, operand: Phrase) -> Phrase:
    word = replace(degree, span=(degree.span[0], than.span[1]))
    return _operation(
        "subtract" if degree.norm in ("less", "smaller", "fewer") else "add", word, operand, _constant(number)
    )


@RULES.rule("Equals -> is|equals|gives|was|are")
@RULES.rule("Equals -> is equal to")
@RULES.rule("Equals -> is the same as")
def equals(*words: Word) -> Word:
    return Word((words[0].span[0], words[-1].span[1]), words[0].text, "is", "be", "equation")


@RULES.rule("Plain -> Expression Equals Expression", mark=-8, good=["twice a number is 14"], bad=["twice is 14 number"])
def equation(left: Phrase, verb: Word, right: Phrase) -> Clause | None:
    if not (has_unknown(left) or has_unknown(right)) or all(_is_vague(side) for side in (left, right)):
        return None
    return Clause(
        (left.span[0], right.span[1]), subject=left, verb=verb, form="present", parts=(Part("object", phrase=right),)
    )


def _is_vague(phrase: Phrase) -> bool:
    """ "the first is 5" may be about anything; it takes the word "number" to make it a puzzle."""
    if phrase.head is not None and phrase.head.norm in ("number", "numbers", "integer", "integers"):
        return False
    return phrase.of is None and all(map(_is_vague, phrase.conjuncts))


@RULES.rule("Worked -> Operand is Infix Operand", good=["a number is increased by 7"])
def passive_operation(left: Phrase, _is: Word, word: Word, right: Phrase) -> Phrase:
    return infix_operation(left, None, word, right)


@RULES.rule("Worked -> Operand is subtracted from Operand", good=["5 is subtracted from a number"])
def passive_subtraction(right: Phrase, _is: Word, word: Word, _from: Word, left: Phrase) -> Phrase:
    return _operation("subtract", word, left, right)


@RULES.rule(
    "Plain -> if|when Worked ,? the result|answer|sum Equals Expression",
    mark=-8,
    good=["if 3 is added to a number, the result is 9"],
)
def result_equation(
    opening: Word, left: Phrase, _comma: Word | None, _the: Word, _result: Word, verb: Word, right: Phrase
) -> Clause | None:
    clause = equation(left, verb, right)
    return clause and replace(clause, span=(opening.span[0], right.span[1]))


@RULES.rule("Subject -> the? ratio of Subject to Subject", mark=-6, good=["the ratio of boys to girls"])
def ratio_of(article: Word | None, ratio: Word, _of: Word, first: Phrase, _to: Word, second: Phrase) -> Phrase:
    head = replace(ratio, sense="singular", traits=frozenset({"pronoun", "label"}))
    return Phrase(((article or ratio).span[0], second.span[1]), head, conjuncts=(first, second))


@RULES.rule("Core -> Number : Number", mark=-3, good=["5:3"])
def ratio_figures(first: Number, sign: Word, second: Number) -> Phrase | None:
    if first.span[1] != sign.span[0] and sign.span[1] == second.span[0]:
        return None
    return Phrase(
        (first.span[0], second.span[1]), amount=Amount(first, factor=second, cues=(replace(sign, sense="ratio"),))
    )
